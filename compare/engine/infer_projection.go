package engine

import (
	"fmt"
	"math"
)

// A depthRule is what a projection does along the view axis.
type depthRule struct {
	view      float64 // the sign of Z ahead of the camera
	near, far float64 // the depths that the two planes get
	infinite  bool    // whether the far plane is at infinity
}

var allDepths = func() (rules []depthRule) {
	for _, view := range []float64{-1, 1} {
		for _, ends := range [][2]float64{{-1, 1}, {0, 1}, {1, 0}, {1, -1}} {
			rules = append(rules, depthRule{view, ends[0], ends[1], false}, depthRule{view, ends[0], ends[1], true})
		}
	}
	return rules
}()

func (q *inference) findProjection(layouts []layout) {
	rows := q.ofKind(kindPerspective)
	depths := vote(rows, inLayouts(layouts, allDepths), fitsDepth)
	for _, r := range depths.misfits {
		q.fault(r.line, 1<<depth|1<<farPlane|1<<viewForward, "the matrix takes near and far to the ends of no depth range%s%s",
			amongOthers(len(depths.misfits), depths.support), transposedNote(r, layouts))
	}
	const next = "add one perspective row, with near about 1 and far about 10"
	evidence := depths.evidence(kindPerspective)
	q.found.Depth = conclude(depths.winners, func(c withLayout[depthRule]) string { return fmt.Sprint(c.rest.near, "..", c.rest.far) }, evidence, next)
	q.found.FarPlane = conclude(depths.winners, func(c withLayout[depthRule]) string {
		if c.rest.infinite {
			return "infinite"
		}
		return "finite"
	}, evidence, next)
	q.found.ViewForward = conclude(depths.winners, func(c withLayout[depthRule]) string {
		if c.rest.view > 0 {
			return "+z"
		}
		return "-z"
	}, evidence, next)

	ups := vote(rows, []string{"+y", "-y"}, func(r *row, up string) bool {
		flipped := r.get("matrix").numbers[5] < 0
		return flipped == (up == "-y")
	})
	for _, r := range ups.misfits {
		q.fault(r.line, 1<<clipUp, "this projection is upside down against the others")
	}
	q.found.ClipUp = conclude(ups.winners, func(up string) string { return up }, ups.evidence(kindPerspective), next)

	bothUnits := []bool{false, true}
	units := vote(rows, bothUnits, func(r *row, degrees bool) bool { return fitsFOV(r, degrees, 5) })
	for _, r := range units.misfits {
		problem := "the matrix does not have this vertical field of view and aspect, in any unit" + amongOthers(len(units.misfits), units.support)
		switch {
		case r.get("matrix").numbers[0] < 0:
			problem = "the projection mirrors the picture: its first element is negative"
		case fitsSome(r, bothUnits, func(r *row, degrees bool) bool { return fitsFOV(r, degrees, 0) }):
			problem = "fov is the horizontal field of view, where the vertical one is needed"
		}
		q.fault(r.line, 1<<fovUnit, "%s", problem)
	}
	q.found.FOVUnit = conclude(units.winners, unitName, units.evidence(kindPerspective), next)
}

// fitsFOV reports whether a row's field of view gives the diagonal element at an
// index: 5 for a vertical one. Y may be flipped, as it is for Vulkan.
func fitsFOV(r *row, degrees bool, index int) bool {
	fov, aspect, m := r.get("fov"), r.get("aspect"), r.get("matrix")
	half, uncertainty := fov.numbers[0]/2, fov.uncertainty()/2
	if degrees {
		half, uncertainty = half*math.Pi/180, uncertainty*math.Pi/180
	}
	x, y, got := m.numbers[0], math.Abs(m.numbers[5]), math.Abs(m.numbers[index])
	return half > 0 && half < math.Pi/2 &&
		math.Abs(got-1/math.Tan(half)) <= 2*(m.tolerance(got)+uncertainty/math.Pow(math.Sin(half), 2)) &&
		math.Abs(x*aspect.numbers[0]-y) <= 2*(m.tolerance(x)*aspect.numbers[0]+x*aspect.uncertainty()+m.tolerance(y))
}

func fitsDepth(r *row, c withLayout[depthRule]) bool {
	m, matrix, nearPlane, farPlane, rule := r.matrix(c.layout), r.get("matrix"), r.get("near"), r.get("far"), c.rest
	n, f, farUncertainty := nearPlane.numbers[0], farPlane.numbers[0], 0.0
	switch {
	case rule.infinite:
		f = math.Inf(1)
	case f <= 0 || math.IsInf(f, 0): // how engines ask for no far plane
		return false
	default:
		farUncertainty = farPlane.uncertainty()
	}
	// At distance d, the depth is a + b/d.
	solve := func(n, f float64) (a, b float64) {
		b = (rule.near - rule.far) / (1/n - 1/f)
		return rule.far - b/f, b
	}
	a, b := solve(n, f)
	a1, b1 := solve(n+nearPlane.uncertainty(), f)
	a2, b2 := solve(n, f+farUncertainty)
	others := []float64{m[1], m[2], m[3], m[4], m[6], m[7], m[8], m[9], m[11] - rule.view, m[12], m[13], m[15]}
	return n > 0 && largest(others) <= min(matrix.tolerance(1), 0.01) &&
		math.Abs(m[10]*rule.view-a) <= 2*(matrix.tolerance(max(math.Abs(a), 1))+math.Abs(a1-a)+math.Abs(a2-a)) &&
		math.Abs(m[14]-b) <= 2*(matrix.tolerance(math.Abs(b))+math.Abs(b1-b)+math.Abs(b2-b))
}
