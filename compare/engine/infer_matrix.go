package engine

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

var bothLayouts = []layout{byColumns, byRows}

// findLayout decides where the translation is, and returns the layouts left.
func (q *inference) findLayout() []layout {
	// A translation shows the layout outright, even in a row with a fault. Without
	// one, it shows only in which way round the rows make sense. A look row cannot
	// show it that way, since a view matrix would pass for a pose in the other layout.
	bySense := func(r *row, l layout) bool { return r.kind != kindLook && makesSense(r, l) }
	for _, fits := range []func(*row, layout) bool{isAffine, bySense} {
		var telling []*row
		for i := range q.rows {
			if r := &q.rows[i]; slices.Contains(keysOf[r.kind], "matrix") && fits(r, byColumns) != fits(r, byRows) {
				telling = append(telling, r)
			}
		}
		if len(telling) == 0 {
			continue
		}
		p := vote(telling, bothLayouts, fits)
		support := map[string]int{}
		for _, r := range telling {
			if len(p.winners) > 0 && fits(r, p.winners[0]) {
				support[r.kind]++
			}
		}
		var evidence []string
		for _, kind := range []string{kindCompose, kindLook, kindLocal, kindPerspective} {
			evidence = append(evidence, evidenceOf(support[kind], kind))
		}
		q.found.TranslationAt = conclude(p.winners, func(l layout) string { return string(l) }, joinEvidence(evidence...), "")
		if len(p.winners) > 0 {
			return p.winners // the rows of the other layout will fit nothing
		}
		q.fault(p.misfits[0].line, 1<<translationAt, "half of the matrices are listed by rows, and half by columns")
		return bothLayouts
	}
	q.found.TranslationAt.Next = "add one compose or look row with a position that is not zero"
	return bothLayouts
}

// isAffine reports whether a row's matrix has the bottom row of a pose.
func isAffine(r *row, l layout) bool {
	bottom := r.matrix(l).Row(3)
	return r.kind != kindPerspective && near(bottom[:], []float64{0, 0, 0, 1}, 1e-5+min(r.get("matrix").tolerance(1), 0.01))
}

// makesSense reports whether a row fits any candidate at all in a layout.
func makesSense(r *row, l layout) bool {
	only := []layout{l}
	switch r.kind {
	case kindCompose:
		return fitsSome(r, inLayouts(only, bothOrders), fitsCompose)
	case kindLook:
		return fitsSome(r, inLayouts(only, allAims), fitsLook)
	case kindPerspective:
		return fitsSome(r, inLayouts(only, allDepths), fitsDepth)
	}
	return fitsLocal(r, l)
}

// transposedNote tells why a misfit is one, if that is its layout.
func transposedNote(r *row, layouts []layout) string {
	other := map[layout]layout{byColumns: byRows, byRows: byColumns}[layouts[0]]
	if len(layouts) == 1 && !makesSense(r, layouts[0]) && makesSense(r, other) {
		return ": it is transposed against the other rows"
	}
	return ""
}

var bothOrders = []string{wLast, wFirst}

// findQuaternion decides the order of the components, and returns the orders left.
func (q *inference) findQuaternion(layouts []layout) []string {
	p := vote(q.ofKind(kindCompose), inLayouts(layouts, bothOrders), fitsCompose)
	for _, r := range p.misfits {
		q.fault(r.line, 1<<quaternion|1<<translationAt,
			"the matrix is not translation × rotation × scale, in any order of the quaternion that fits the other rows%s", transposedNote(r, layouts))
	}
	order := func(c withLayout[string]) string { return c.rest }
	q.found.Quaternion = conclude(p.winners, order, p.evidence(kindCompose), "add one compose row with a rotation about a slanted axis, as a list in the engine's order")
	if len(p.winners) == 0 {
		return bothOrders
	}
	return distinct(p.winners, order)
}

func fitsCompose(r *row, c withLayout[string]) bool {
	m, matrix, position, scale := r.matrix(c.layout), r.get("matrix"), r.get("position"), r.get("scale")
	turn, uncertainty := r.rotation(c.rest)
	want := turn.Mat4()
	for i, s := range scale.numbers {
		column, size := want.Col(i).Mul(s), mgl64.Abs(s)
		if !near(m[4*i:][:3], column[:3], 2*(matrix.tolerance(size)+scale.tolerance(size)+2*size*uncertainty)) {
			return false
		}
	}
	return isAffine(r, c.layout) && near(m[12:15], position.numbers, 2*(matrix.tolerance(largest(position.numbers))+position.uncertainty()))
}

// checkLocals finds the local rows that do not add up. They decide nothing but the layout.
func (q *inference) checkLocals(layouts []layout) {
	for _, r := range q.ofKind(kindLocal) {
		if !fitsSome(r, layouts, fitsLocal) {
			q.fault(r.line, 1<<translationAt, "the matrix does not take the local coordinates back to the point%s", transposedNote(r, layouts))
		}
	}
}

func fitsLocal(r *row, l layout) bool {
	m := r.matrix(l)
	back := m.Mul4x1(r.get("local").vec3().Vec4(1))
	return isAffine(r, l) && near(back[:3], r.get("point").numbers, r.localTolerance(m))
}

// localTolerance returns how far a local row's matrix may leave its local coordinates
// from its point, in world space.
func (r *row) localTolerance(m mgl64.Mat4) float64 {
	linear, matrix, local := m.Mat3(), r.get("matrix"), r.get("local")
	size := largest(linear[:])
	return 4 * (matrix.tolerance(size)*largest(local.numbers) + size*local.uncertainty() + matrix.uncertainty() + r.get("point").uncertainty())
}
