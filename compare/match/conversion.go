package match

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/bearing/bearing/port/poses"
	"github.com/bearing/bearing/space/space64"
)

// axisMatrix returns the matrix from coordinates in from to coordinates in to.
func axisMatrix(from, to space64.Convention) mgl64.Mat3 {
	c := space64.Between(from, to)
	return mgl64.Mat3FromCols(c.Direction(mgl64.Vec3{1, 0, 0}), c.Direction(mgl64.Vec3{0, 1, 0}), c.Direction(mgl64.Vec3{0, 0, 1}))
}

// nearestAxes returns the convention that m most nearly carries from into, and how many degrees m is off.
func nearestAxes(from space64.Convention, m mgl64.Mat3) (to space64.Convention, degrees float64) {
	trace := func(c space64.Convention) float64 {
		if rest := axisMatrix(c, from).Mul3(m); rest.Det() > 0 {
			return rest.Trace()
		}
		return -3
	}
	to = slices.MaxFunc(space64.Conventions(), func(a, b space64.Convention) int { return cmp.Compare(trace(a), trace(b)) })
	return to, mgl64.RadToDeg(math.Acos(min(1, (trace(to)-1)/2)))
}

// conversion returns the change of axes and unit that does what a does, or nil.
// That change must fit the pairs within twice a's errors, as a rival would.
func (r *Result) conversion(a Answer, samples func(hypothesis) *sample) *poses.Options {
	axes, degrees := nearestAxes(space64.OpenGL(), a.World)
	if a.Reordered != None || degrees > max(2*a.Degrees, leastDegrees) {
		return nil
	}
	exact := a
	exact.World, exact.Offset, exact.Scale = axisMatrix(space64.OpenGL(), axes), mgl64.Vec3{}, 1
	s := samples(a.hypothesis())
	if a.spread == 0 && s.from.centre.Len() > 0 {
		a.Scale = s.to.centre.Len() / s.from.centre.Len()
	}
	for _, exact.Scale = range likelyScales(a) {
		if s.measure(&exact); r.fits(exact) && exact.within(2, a) {
			return r.options(exact)
		}
	}
	return nil
}

// likelyScales returns the ratio of two usual units, if a's scale is within its errors of one, and then that scale.
func likelyScales(a Answer) (scales []float64) {
	metres := []float64{1, 0.01, 0.001, 1000, 0.3048, 0.0254}
	for _, from := range metres {
		for _, to := range metres {
			if len(scales) == 0 && math.Abs(a.Scale*to/from-1) <= max(a.Distance, 1e-6) {
				scales = append(scales, rounded(from/to))
			}
		}
	}
	if a.Scale >= 1e-18 && a.Scale <= 1e18 { // the units that convert takes
		scales = append(scales, rounded(a.Scale))
	}
	return scales
}

// rounded drops the last two digits of x, where arithmetic leaves its dust.
func rounded(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', 14, 64), 64) // it reads whatever was formatted
	return x
}

// options spells out a change of axes and unit. It returns nil if that would give mirrored poses.
func (r *Result) options(a Answer) *poses.Options {
	if a.Inverted == Second { // (W·M·L⁻¹)⁻¹ is L·M⁻¹·W⁻¹
		a.World, a.Local = a.Local, a.World
	}
	mirrors := a.World.Det()*a.Local.Det() < 0
	if slices.ContainsFunc(r.first.Poses, func(p poses.Pose) bool { return p.Mirrored != mirrors }) {
		return nil
	}
	o := &poses.Options{Format: r.second.Format, Invert: a.Inverted != None}
	o.From = poses.Frame{World: cmp.Or(r.first.World, space64.OpenGL()), Metres: a.Scale}
	o.From.Local = cmp.Or(r.first.Local, o.From.World)
	o.To.World, _ = nearestAxes(o.From.World, a.World)
	o.To.Local, _ = nearestAxes(o.From.Local, a.Local)
	o.To.Metres = 1
	return o
}
