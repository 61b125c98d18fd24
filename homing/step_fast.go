package homing

import "github.com/bearing/bearing/internal/vec"

// A step takes one of two paths, whose bits differ, so the test between them is
// part of the result. The fast path is here, in the bullets' own width. It needs
// no swept hit, since it takes only bullets that cannot reach their target in this
// step, with a unit heading and lengths in a safe range. Where there are vector
// kernels, they do the same operations in the same order. All other bullets take the general path.

func inRange(square float32) bool { return square >= minSquare && square <= maxSquare }

// ordinary reports whether a bullet may take the fast path, given the squares of
// its heading and of its distance, and its target's reach.
func (c *fastPlan) ordinary(hh, dd, speed, reach float32) bool {
	reach += float32(speed * c.stride)
	return hh >= 1-unitSlack && hh <= 1+unitSlack && speed >= 0 && dd > reach*reach && inRange(dd)
}

// leadTime returns how far ahead in time to steer for a target at d, or 0 if the
// bullet cannot meet it. It takes d·d, d·velocity, velocity·velocity and the square
// of d×velocity. It is not ok if the speeds are out of range.
func (c *fastPlan) leadTime(dd, dv, vv, crossSquare, speed float32) (time float32, ok bool) {
	// The meeting is at dd/(√discriminant - dv). See leadPoint for the time at which the
	// target is as far off the line of sight as it may be, which has the same form.
	ss := float32(speed * speed)
	discriminant := float32(dv*dv) - float32((vv-ss)*dd)
	if discriminant >= 0 && (dv < 0 || vv < ss) {
		if closing := vec.Sqrt(max(discriminant, c.leadCotSquare*crossSquare)) - dv; closing > 0 {
			time = dd / closing
		}
	}
	return time, inRange(vv + ss)
}

// arrives reports whether a point that lies ahead and aside is within one step's turn.
func (c *fastPlan) arrives(ahead, aside float32) bool {
	return float32(c.sin*ahead)+c.bias > float32(c.cos*aside)
}

// lost reports whether a target that lies ahead and aside is beyond the lock angle.
func (c *fastPlan) lost(ahead, aside float32) bool { return c.lockCos*aside > c.lockSin*ahead }

// overrule returns the move to make instead of a turn toward a point, and the status.
func (c *fastPlan) overrule(move int, lost bool, aside, square, speed float32) (int, Status) {
	if lost {
		return straight, Lost
	}
	if square < float32(c.diameter*speed)*aside {
		return straight, Flying
	}
	return move, Flying
}

// renormalising returns the factor that brings a heading of nearly unit length back to it.
func renormalising(square float32) float32 { return 1.5 - float32(0.5*square) }

func (p *plan) step2(b *Bullet2, t *Target2, reach float32) Status {
	c := &p.fastPlan
	position, h, speed := vec.Load2((*[2]float32)(&b.Position)), vec.Load2((*[2]float32)(&b.Heading)), b.Speed
	aim := vec.Load2((*[2]float32)(&t.Position)).Sub(position)
	square := aim.Dot(aim)
	if !c.ordinary(h.Dot(h), square, speed, reach) {
		return p.stepGeneral2(b, t)
	}
	lost := c.lost(h.Dot(aim), vec.Abs(h.Cross(aim)))
	if p.lead {
		velocity := vec.Load2((*[2]float32)(&t.Velocity))
		crossing := aim.Cross(velocity)
		time, ok := c.leadTime(square, aim.Dot(velocity), velocity.Dot(velocity), crossing*crossing, speed)
		aim = aim.Add(velocity.Scale(time))
		if square = aim.Dot(aim); !ok || !inRange(square) {
			return p.stepGeneral2(b, t)
		}
	}

	// w, times k, is the unit vector toward the turn.
	ahead, cross := h.Dot(aim), h.Cross(aim)
	aside := vec.Abs(cross)
	move, w, k := arc, h.Perp(), signOf(cross)
	if c.arrives(ahead, aside) {
		move, w, k = atOnce, aim, 1/vec.Sqrt(square)
	}
	move, status := c.overrule(move, lost, aside, square, speed)

	move &= 3 // changes nothing, but lets the compiler drop four bounds checks
	position.Add(h.Scale(c.along[move] * speed).Add(w.Scale(float32(c.across[move]*k) * speed))).Store((*[2]float32)(&b.Position))
	h = h.Scale(c.keep[move]).Add(w.Scale(c.side[move] * k))
	h.Scale(renormalising(h.Dot(h))).Store((*[2]float32)(&b.Heading))
	return status
}

// signOf returns -1 for a negative x, and +1 for any other, zero included.
func signOf(x float32) float32 {
	var negative int
	if x < 0 {
		negative = 1 // this needs no branch, which would be mispredicted half the time
	}
	return float32(1 - 2*negative)
}

func (p *plan) step3(b *Bullet3, t *Target3, reach float32) Status {
	c := &p.fastPlan
	position, h, speed := vec.Load3((*[3]float32)(&b.Position)), vec.Load3((*[3]float32)(&b.Heading)), b.Speed
	aim := vec.Load3((*[3]float32)(&t.Position)).Sub(position)
	square := aim.Dot(aim)
	if !c.ordinary(h.Dot(h), square, speed, reach) {
		return p.stepGeneral(b, t, p.turnAxis)
	}
	offNose := h.Cross(aim)
	lost := c.lost(h.Dot(aim), vec.Sqrt(offNose.Dot(offNose)))
	if p.lead {
		velocity := vec.Load3((*[3]float32)(&t.Velocity))
		crossing := aim.Cross(velocity)
		time, ok := c.leadTime(square, aim.Dot(velocity), velocity.Dot(velocity), crossing.Dot(crossing), speed)
		aim = aim.Add(velocity.Scale(time))
		if square = aim.Dot(aim); !ok || !inRange(square) {
			return p.stepGeneral(b, t, p.turnAxis)
		}
	}

	ahead, pivot := h.Dot(aim), h.Cross(aim)
	asideSquare := pivot.Dot(pivot)
	if asideSquare < unitSlack*square && ahead < 0 { // so nearly behind that the pivot is mostly rounding
		return p.stepGeneral(b, t, p.turnAxis)
	}
	aside := vec.Sqrt(asideSquare)
	move, w, length := arc, pivot.Cross(h), aside
	if c.arrives(ahead, aside) {
		move, w, length = atOnce, aim, vec.Sqrt(square)
	}
	move, status := c.overrule(move, lost, aside, square, speed)

	move &= 3 // changes nothing, but lets the compiler drop four bounds checks
	k := 1 / length
	position.Add(h.Scale(c.along[move] * speed).Add(w.Scale(float32(c.across[move]*k) * speed))).Store((*[3]float32)(&b.Position))
	h = h.Scale(c.keep[move]).Add(w.Scale(c.side[move] * k))
	h.Scale(renormalising(h.Dot(h))).Store((*[3]float32)(&b.Heading))
	return status
}
