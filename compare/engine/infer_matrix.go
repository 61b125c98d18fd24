package engine

import (
	"math"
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
		q.fault(p.misfits[0].line, 1<<translationAt, "as many matrices are listed by rows as by columns")
		return bothLayouts
	}
	q.found.TranslationAt.Next = "add one compose or look row with a position that is not zero"
	return bothLayouts
}

// isAffine reports whether a row's matrix has the bottom row of a pose.
func isAffine(r *row, l layout) bool {
	bottom := r.matrix(l).Row(3)
	return r.kind != kindPerspective && near(bottom[:], []float64{0, 0, 0, 1}, 1e-5+r.get("matrix").fixedTolerance())
}

// makesSense reports whether a row fits any candidate at all in a layout.
func makesSense(r *row, l layout) bool {
	only := []layout{l}
	switch r.kind {
	case kindCompose:
		return fitsSome(r, inLayouts(only, soundCompositions), fitsCompose)
	case kindLook:
		return fitsSome(r, inLayouts(only, allAims), fitsLook)
	case kindPerspective:
		return fitsSome(r, inLayouts(only, allDepths), fitsDepth)
	}
	return fitsLocal(r, l)
}

// transposedNote tells why a misfit is one, if that is its layout.
func transposedNote(r *row, layouts []layout) string {
	if len(layouts) == 1 && !makesSense(r, layouts[0]) && makesSense(r, layouts[0].other()) {
		return ": it is transposed against the other rows"
	}
	return ""
}

// checkLocals finds the local rows that do not add up. They decide nothing but the layout.
func (q *inference) checkLocals(layouts []layout) {
	for _, r := range q.ofKind(kindLocal) {
		if !fitsSome(r, layouts, fitsLocal) {
			q.misfit(r, 1<<translationAt, "the matrix does not take the local coordinates back to the point%s", transposedNote(r, layouts))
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
	exact := matrix.withoutNoise()
	rounding := 4 * (exact.tolerance(size)*largest(local.numbers) + size*local.uncertainty() + exact.uncertainty() + r.get("point").uncertainty())
	// The noise of three elements is multiplied by the coordinates, and the translation's is added.
	reach := math.Abs(local.numbers[0]) + math.Abs(local.numbers[1]) + math.Abs(local.numbers[2])
	return rounding + matrix.noise*(max(size, 1)*reach+max(largest(m[12:15]), 1))
}
