package engine

import (
	"math"
	"slices"

	"github.com/bearing/bearing/internal/euler"
	"github.com/bearing/bearing/internal/vec"
	"github.com/bearing/bearing/space"
)

// An eulerWay is a formula, and the order in which its quaternion is written.
type eulerWay struct {
	formula euler.Formula
	order   int // in bothOrders
}

// A turnRow is an euler or angles row, prepared for trying every way.
type turnRow struct {
	*row
	rotation  [2]vec.Quat     // by order
	halves    [2]euler.Halves // as radians and as degrees
	radians   [2][3]float64   // the angles, likewise
	tolerance [2]float64      // on a component, likewise
}

func (q *inference) turnRows(kind string) (rows []*turnRow) {
	for _, r := range q.ofKind(kind) {
		t, angles := &turnRow{row: r}, r.get("angles")
		var uncertainty float64
		for i, order := range bothOrders {
			turn, b := r.rotation(order)
			t.rotation[i], uncertainty = vec.Quat{W: turn.W, V: vec.Wide3(turn.V)}, b
		}
		// Nobody prints radians with one decimal: those are round numbers.
		asRadians := angles
		if angles.decimals == 1 {
			asRadians.precision = angles.finer(r.get("rotation").precision)
		}
		t.tolerance = [2]float64{uncertainty + 2*asRadians.uncertainty(), uncertainty + 2*angles.uncertainty()*math.Pi/180}
		t.halves = [2]euler.Halves{euler.Halve(angles.vec3(), false), euler.Halve(angles.vec3(), true)}
		t.radians = [2][3]float64{angles.vec3(), angles.vec3().Mul(math.Pi / 180)}
		rows = append(rows, t)
	}
	return rows
}

func fitsTurn(t *turnRow, way eulerWay) bool {
	unit := 0
	if way.formula.Degrees {
		unit = 1
	}
	got, want := way.formula.Quat(&t.halves[unit]), t.rotation[way.order]
	want = want.Scale(math.Copysign(1, got.Dot(want)))
	off := max(math.Abs(got.W-want.W), got.V.Sub(want.V).Largest())
	if off <= t.tolerance[unit] || t.kind == kindEuler || off > 0.1 {
		return off <= t.tolerance[unit]
	}
	// Engines take an arcsine, which loses digits toward gimbal lock, and some snap
	// to the lock from a few degrees away.
	if fromLock := math.Abs(math.Cos(t.radians[unit][way.formula.Factors[1].Argument])); fromLock > 0.06 {
		return off <= t.tolerance[unit]/fromLock
	}
	return off <= t.tolerance[unit]+0.06
}

// findEuler decides the formula, given the quaternion orders left.
func (q *inference) findEuler(orders []string) {
	var ways []eulerWay
	for _, formula := range euler.All() {
		for _, order := range orders {
			ways = append(ways, eulerWay{formula, slices.Index(bothOrders, order)})
		}
	}
	there := vote(q.turnRows(kindEuler), ways, fitsTurn)
	for _, t := range there.misfits {
		q.fault(t.line, allEuler, "no formula makes this rotation of the angles %.6g%s", t.get("angles").numbers, amongOthers(len(there.misfits), there.support))
	}
	back := vote(q.turnRows(kindAngles), there.winners, fitsTurn)
	for _, t := range back.misfits {
		if there.support == 0 {
			q.fault(t.line, allEuler, "no formula makes this rotation of the angles %.6g%s", t.get("angles").numbers, amongOthers(len(back.misfits), back.support))
			continue
		}
		way := slices.Concat(back.winners, there.winners)[0]
		q.fault(t.line, allEuler, "angles does not undo euler: the rotation of %.4g comes back as %.4g",
			vec.Round3[float64](way.formula.Angles(t.rotation[way.order], 0)), t.get("angles").numbers)
	}
	// What the engine makes of angles stands, whatever it makes of rotations.
	left, evidence := back.winners, joinEvidence(there.evidence(kindEuler), back.evidence(kindAngles))
	if there.support > 0 && len(back.misfits) > 0 {
		left, evidence = there.winners, there.evidence(kindEuler)
	}

	const next = "add one euler row with three different angles, none a multiple of 45 degrees"
	q.found.EulerFormula = conclude(left, func(w eulerWay) string { return w.formula.Product() }, evidence, next)
	q.found.EulerUnit = conclude(left, func(w eulerWay) string { return unitName(w.formula.Degrees) }, evidence, next)
	if evidence == "" {
		return
	}
	for _, text := range distinct(left, func(w eulerWay) string { return w.formula.String() }) {
		e, _ := space.ParseEuler(text) // it is a formula's own text
		q.found.Eulers = append(q.found.Eulers, e)
	}
	if order := conclude(left, func(w eulerWay) string { return bothOrders[w.order] }, evidence, ""); len(orders) > 1 && order.Value != "" {
		q.found.Quaternion = order
	}
}

// amongOthers qualifies a fault in a row that was not polled alone.
func amongOthers(misfits, support int) string {
	if misfits+support > 1 {
		return " and fits most other rows too"
	}
	return ""
}

func unitName(degrees bool) string {
	if degrees {
		return "degrees"
	}
	return "radians"
}
