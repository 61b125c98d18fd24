package kernels

import (
	"fmt"

	"github.com/bearing/bearing/internal/gen/lanes"
)

// speeds is motor.speeds, where the motor is on.
func (s stepper) speeds(first lanes.Float) (mean, last lanes.Float) {
	mean, last = lanes.Variable(first), lanes.Variable(first)
	s.If(s.flag("motor.on"), func() {
		boost, top := s.plan.Float("motor.boost"), s.plan.Float("motor.top")
		gain := top.Sub(first).Min(boost).Max(boost.Neg())
		lanes.Set(last, top.Min(first.Add(boost)).Max(first.Sub(boost)))
		lanes.Set(mean, last.Sub(gain.Mul(gain.Abs().Mul(s.plan.Float("motor.halfPerBoost")))))
	})
	return mean, last
}

// lowerTurn returns the plan's limit, with fastPlan.lowerTurn in the lanes that need it.
func (s stepper) lowerTurn(f *flight, plan turnLimit) turnLimit {
	arc, diameter := map[string]lanes.Float{}, lanes.Variable(plan.diameter)
	for _, name := range moveFields {
		arc[name] = lanes.Variable(plan.arc[name])
	}
	step, two := s.plan.Float("lateralStep"), s.Number(2)
	lowered := step.Less(s.plan.Float("lateralBelow").Mul(f.speed))
	s.If(lowered.Any(), func() {
		lower := func(variable, to lanes.Float) { lanes.Set(variable, lanes.Choose(lowered, to, variable)) }
		quarter := step.Mul(s.Number(0.25)).Div(f.speed)
		lanes.Set(f.sure, f.sure.AndNot(lowered.AndNot(quarter.AtLeast(s.Const("minAngle")))))
		sinc := s.sinc(quarter.Mul(quarter))
		sin := sinc.Mul(quarter)
		sinSquare := sin.Mul(sin)
		cos := s.one.Sub(sinSquare).Sqrt()
		halfSin, halfCos := two.Mul(sin).Mul(cos), s.one.Sub(two.Mul(sinSquare))

		chord, twice := sinc.Mul(s.plan.Float("atOnce.across")).Mul(cos), two.Mul(halfSin)
		lower(arc["cos"], s.one.Sub(twice.Mul(halfSin)))
		lower(arc["sin"], twice.Mul(halfCos))
		lower(arc["along"], chord.Mul(halfCos))
		lower(arc["across"], chord.Mul(halfSin))
		lower(diameter, s.plan.Float("lateralDiameter").Mul(f.speed))
	})
	sin, cos := arc["sin"], arc["cos"]
	return turnLimit{arc, sin.Mul(sin), cos.Mul(cos.Abs()), lanes.Choose(lowered, s.zero, plan.arrivalBias), diameter}
}

// sinc sums the first sincTerms of sincSeries.
func (s stepper) sinc(square lanes.Float) lanes.Float {
	terms := map[int]int{4: 5, 8: 8}[s.FloatSize()]
	series := []lanes.Float{s.one}
	for n, divisor := int64(2), int64(1); len(series) < terms; n += 2 {
		divisor *= -n * (n + 1)
		series = append(series, s.Const(fmt.Sprintf("1.0/(%d)", divisor)))
	}
	sum := series[terms-1]
	for i := terms - 2; i >= 0; i-- {
		sum = series[i].Add(sum.Mul(square))
	}
	return sum
}

// navigate replaces aim, the way to the target, in the lanes that navigate. It updates
// aim's square, and clears the diameter so that they ignore AvoidOrbit.
func (s stepper) navigate(f *flight, aim lanes.Vector, square lanes.Float, velocity lanes.Vector, diameter lanes.Float) {
	h, time := f.heading, s.plan.Float("navigationTime")
	factor, travel := lanes.Variable(time.Div(square)), time.Mul(f.speed)
	near := travel.Mul(travel).Greater(square)
	s.If(near.Any(), func() { lanes.Set(factor, lanes.Choose(near, s.one.Div(square.Sqrt().Mul(f.speed)), factor)) })

	relative, ahead := velocity.Sub(h.Scale(f.speed)), h.Dot(aim)
	navigates := ahead.AtLeast(s.zero).And(aim.Dot(relative).Less(s.zero))
	spin := relative.Scale(ahead).Sub(aim.Scale(h.Dot(relative)))
	aim.Set(navigates.Choose(h.Add(spin.Scale(factor)), aim))
	lanes.Set(square, aim.Dot(aim))
	lanes.Set(diameter, lanes.Choose(navigates, s.zero, diameter))
	lanes.Set(f.sure, f.sure.And(relative.Dot(relative).AtMost(s.Const("maxSquare"))).And(s.inRange(square)))
}
