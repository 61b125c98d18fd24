package kernels

import (
	"fmt"

	"github.com/bearing/bearing/internal/gen/lanes"
)

// speeds is motor.speeds. The order of Max's operands gives zeros the sign that Go does.
func (s stepper) speeds(first lanes.Float) (mean, last lanes.Float) {
	boost, top := s.plan.Float("motor.boost"), s.plan.Float("motor.top")
	gain := boost.Neg().Max(top.Sub(first).Min(boost))
	last = first.Sub(boost).Max(top.Min(first.Add(boost)))
	return last.Sub(gain.Mul(gain.Abs().Mul(s.plan.Float("motor.halfPerBoost")))), last
}

// turnAt is fastPlan.turnAt. The lanes that navigate ignore AvoidOrbit.
func (s stepper) turnAt(speed lanes.Float, navigates lanes.Mask) turnLimit {
	angle := s.plan.Float("lateralStep").Div(speed).Min(s.plan.Float("mostAngle"))
	chord, bias := s.smallChord(angle).Variable(), lanes.Variable(s.zero)
	large := angle.Greater(s.Const("smallArc"))
	s.Rarely(large.Any(), func() {
		chord.Set(large.Choose(s.largeChord(angle), chord))
		lanes.Set(bias, lanes.OrZero(angle.AtLeast(s.Const("maxArc")), s.Infinity()))
	})
	dt, sin, cos := s.plan.Float("atOnce.across"), chord[0].Mul(angle), s.one.Sub(chord[1].Mul(angle))
	return turnLimit{
		arc:       map[string]lanes.Float{"cos": cos, "sin": sin, "along": chord[0].Mul(dt), "across": chord[1].Mul(dt)},
		sinSquare: sin.Mul(sin), cosSquare: cos.Mul(cos.Abs()), arrivalBias: bias,
		diameter: func() lanes.Float {
			return lanes.OrZero(angle.Less(s.Const("maxArc")).AndNot(navigates), s.plan.Float("orbitStep").Div(angle))
		},
	}
}

func (s stepper) smallChord(angle lanes.Float) lanes.Vector {
	square := angle.Mul(angle)
	return lanes.Vector{s.series(square, 1), s.series(square, 2).Mul(angle)}
}

func (s stepper) largeChord(angle lanes.Float) lanes.Vector {
	angle = angle.Mul(s.Number(0.0625))
	chord := s.smallChord(angle)
	for range 4 {
		sin, cos := chord[0].Mul(angle), s.one.Sub(chord[1].Mul(angle))
		chord, angle = lanes.Vector{cos, sin}.Scale(chord[0]), angle.Add(angle)
	}
	return chord
}

// series sums seriesTerms terms of 1/n! - square/(n+2)! + ..., for an n of 1 or 2.
func (s stepper) series(square lanes.Float, n int64) lanes.Float {
	count := map[int]int{4: 4, 8: 6}[s.FloatSize()]
	var terms []lanes.Float
	for divisor := n; len(terms) < count; n += 2 {
		terms = append(terms, s.Const(fmt.Sprintf("1.0/(%d)", divisor)))
		divisor *= -(n + 1) * (n + 2)
	}
	pair := func(i int) lanes.Float { return terms[i].Add(terms[i+1].Mul(square)) }
	sum, fourth := pair(count-2), square.Mul(square)
	for i := count - 4; i >= 0; i -= 2 {
		sum = pair(i).Add(sum.Mul(fourth))
	}
	return sum
}

// navigate replaces aim, the way to the target, in the lanes that navigate. It updates
// aim's square, and returns those lanes.
func (s stepper) navigate(f *flight, aim lanes.Vector, square lanes.Float, velocity lanes.Vector) lanes.Mask {
	h, time := f.heading, s.plan.Float("navigationTime")
	factor, travel := lanes.Variable(time.Div(square)), time.Mul(f.speed)
	near := travel.Mul(travel).Greater(square)
	s.Rarely(near.Any(), func() { lanes.Set(factor, lanes.Choose(near, s.one.Div(square.Sqrt().Mul(f.speed)), factor)) })

	relative := velocity.Sub(h.Scale(f.speed))
	navigates := h.Dot(aim).AtLeast(s.zero).And(aim.Dot(relative).Less(s.zero))
	var swerve lanes.Vector
	if spin := aim.Cross(relative); len(h) == 2 {
		swerve = lanes.Vector{h[1].Neg(), h[0]}.Scale(spin[0].Mul(factor))
	} else {
		swerve = spin.Cross(h).Scale(factor)
	}
	aim.Set(navigates.Choose(h.Add(swerve), aim))
	lanes.Set(square, aim.Dot(aim))
	lanes.Set(f.sure, f.sure.And(s.inRange(square)))
	return navigates
}
