package kernels

import "github.com/bearing/bearing/internal/gen/lanes"

// A turn is made at once toward a vector, or at the full rate toward one that is
// square to the heading. To fly straight is to turn at once toward the heading.
type turn struct {
	atOnce    lanes.Mask
	toward    lanes.Vector
	perLength lanes.Float            // the factor that brings toward to length 1
	arc       map[string]lanes.Float // the full-rate move, by its fields' names
}

// A turnLimit is each lane's turn at the full rate.
type turnLimit struct {
	arc                               map[string]lanes.Float
	sinSquare, cosSquare, arrivalBias lanes.Float
	diameter                          func() lanes.Float // worked out only where it is needed
}

// planLimit returns the limit that the plan gives every bullet.
func (s stepper) planLimit() turnLimit {
	field := func(name string) lanes.Float { return s.plan.Float("limit." + name) }
	limit := turnLimit{map[string]lanes.Float{}, field("sinSquare"), field("cosSquare"), field("arrivalBias"),
		func() lanes.Float { return field("diameter") }}
	for _, name := range []string{"cos", "sin", "along", "across"} {
		limit.arc[name] = field("arc." + name)
	}
	return limit
}

// A direction is a point as the heading sees it: how far ahead, times the magnitude
// of that, and how far aside, squared.
type direction struct {
	pivot        lanes.Vector
	ahead, aside lanes.Float
}

func directionOf(h, point lanes.Vector) direction {
	ahead, pivot := h.Dot(point), h.Cross(point)
	return direction{pivot, ahead.Mul(ahead.Abs()), pivot.Dot(pivot)}
}

// steer chooses each bullet's turn toward a target at d, and sets its status.
func (s stepper) steer(f *flight, t target, d lanes.Vector, square lanes.Float) turn {
	h, aim := f.heading, d.Variable()
	square = lanes.Variable(square)
	var navigates lanes.Mask
	if s.missile {
		lanes.Set(f.sure, f.sure.And(f.speed.AtMost(s.plan.Float("mostSpeed"))))
		navigates = lanes.Variable(s.one.Less(s.zero))
		s.If(s.flag("navigates"), func() { lanes.Set(navigates, s.navigate(f, aim, square, t.velocity)) })
	}
	s.If(s.flag("lead"), func() { s.lead(f, aim, square, t.velocity) })

	to := directionOf(h, aim)
	var side lanes.Vector
	sideSquare := s.one
	if len(h) == 2 {
		side = lanes.Vector{h[1].Neg(), h[0]}
	} else {
		side, sideSquare = to.pivot.Cross(h).Variable(), lanes.Variable(to.aside)
		behind := to.aside.Less(square.Mul(s.Const("unitSlack"))).And(to.ahead.Less(s.zero))
		s.Rarely(behind.Any(), func() { s.turnAbout(f, behind, side, sideSquare, square) })
	}
	limit := s.planLimit()
	if s.missile {
		limit = s.turnAt(f.speed, navigates)
	}
	arrives := to.ahead.Mul(limit.sinSquare).Add(limit.arrivalBias).Greater(to.aside.Mul(limit.cosSquare))
	atOnce, toward := lanes.Variable(arrives), arrives.Choose(aim, side).Variable()
	towardSquare := lanes.Variable(lanes.Choose(arrives, square, sideSquare))

	flyStraight := func(lanesThatDo lanes.Mask) {
		lanes.Set(atOnce, atOnce.Or(lanesThatDo))
		toward.Set(lanesThatDo.Choose(h, toward))
		lanes.Set(towardSquare, lanes.Choose(lanesThatDo, s.one, towardSquare))
	}
	s.If(s.flag("restricted"), func() {
		lost := lanes.Variable(s.lost(to))
		s.If(s.flag("leadsWithinLock"), func() { lanes.Set(lost, s.lost(directionOf(h, t.position.Sub(f.position)))) })
		lanes.Set(f.status, lanes.OrZero(lost, s.IntConst("Lost")))
		diameter := limit.diameter().Mul(f.speed)
		orbits := square.Mul(square).Less(diameter.Mul(diameter).Mul(to.aside).Add(s.plan.Float("straightBias")))
		flyStraight(lost.Or(orbits))
	})
	if t.none != nil {
		lanes.Set(f.status, lanes.Choose(*t.none, s.IntConst("Lost"), f.status))
		flyStraight(*t.none)
	}

	sign := s.one
	if len(h) == 2 {
		sign = lanes.Choose(to.pivot[0].Less(s.zero).AndNot(atOnce), s.Number(-1), s.one)
	}
	return turn{atOnce, toward, sign.Div(towardSquare.Sqrt()), limit.arc}
}

func (s stepper) lost(to direction) lanes.Mask {
	return to.aside.Mul(s.plan.Float("lockCosSquare")).Greater(to.ahead.Mul(s.plan.Float("lockSinSquare")))
}

// lead moves aim along the target's path by fastPlan.leadTime, and updates its square.
func (s stepper) lead(f *flight, aim lanes.Vector, square lanes.Float, velocity lanes.Vector) {
	dv, vv, ss := aim.Dot(velocity), velocity.Dot(velocity), f.speed.Mul(f.speed)
	ok := s.inRange(vv.Add(ss)).Or(f.speed.Equal(s.zero).And(vv.Equal(s.zero)))
	discriminant := lanes.Variable(dv.Mul(dv).Sub(vv.Sub(ss).Mul(square)))
	meets := discriminant.AtLeast(s.zero).And(dv.Less(s.zero).Or(vv.Less(ss)))
	s.If(s.flag("leadsWithinLock"), func() {
		crossing := aim.Cross(velocity)
		lanes.Set(discriminant, crossing.Dot(crossing).Mul(s.plan.Float("leadCotSquare")).Max(discriminant))
	})
	closing := discriminant.Sqrt().Sub(dv)
	time := lanes.OrZero(meets.And(closing.Greater(s.zero)), square.Div(closing))
	aim.Set(aim.Add(velocity.Scale(time)))
	lanes.Set(square, aim.Dot(aim))
	lanes.Set(f.sure, f.sure.And(ok).And(s.inRange(square)))
}

// turnAbout is fastPlan.turnAbout, for the lanes whose aim is nearly behind.
func (s stepper) turnAbout(f *flight, behind lanes.Mask, side lanes.Vector, sideSquare, square lanes.Float) {
	h := f.heading
	measured := side.Dot(side)
	lanes.Set(sideSquare, lanes.Choose(behind, measured, sideSquare))
	exactly := behind.And(measured.Less(square.Mul(s.Const("behindSquare"))))

	given := s.Pointer("plan").Field("axis").Vector().Cross(h)
	aboutZ, aboutY := lanes.Vector{h[1].Neg(), h[0], s.zero}, lanes.Vector{h[2], s.zero, h[0].Neg()}
	fallback := aboutZ.Dot(aboutZ).AtLeast(s.Const("minSquare")).Choose(aboutZ, aboutY)
	givenSquare := given.Dot(given)
	usable, none := givenSquare.AtLeast(s.Const("unitSlack")), givenSquare.Equal(s.zero)
	chosen := usable.Choose(given, fallback)

	side.Set(exactly.Choose(chosen, side))
	lanes.Set(sideSquare, lanes.Choose(exactly, chosen.Dot(chosen), sideSquare))
	lanes.Set(f.sure, f.sure.AndNot(exactly.AndNot(usable.Or(none))))
}
