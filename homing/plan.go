package homing

import (
	"math"

	"github.com/bearing/bearing/internal/trig"
	"github.com/bearing/bearing/internal/vec"
)

// The moves that a step can make.
const (
	straight = iota
	atOnce   // turn to the point steered for, then fly straight
	arc      // turn at the full rate
)

// A plan is what one Guide and dt give every bullet, worked out once a call.
type plan struct {
	fastPlan

	valid           bool
	dt, theta, lock float64 // theta is a full-rate turn, and lock is +Inf for never
	along, across   float64 // the arc's chord at speed 1, along the heading and across it
	diameter        float64 // of the turning circle at speed 1, or 0 if it is not avoided
	lead            bool
	leadCot         float64 // the cotangent of the greatest lead, or 0 for any
	turnAxis        vec.Vec3
}

// fastPlan is the plan as the fast path and its kernels read it.
type fastPlan struct {
	// For a heading h and a unit vector w toward the turn, move i takes the heading
	// to keep[i]·h + side[i]·w, and travels speed·(along[i]·h + across[i]·w).
	keep, side, along, across [4]float32

	// A point that lies ahead and aside is within the limit if sin·ahead + bias >
	// cos·aside, and Lost if lockCos·aside > lockSin·ahead.
	sin, cos, bias   float32
	lockSin, lockCos float32

	diameter float32

	// stride is a little more than dt, or NaN to keep every bullet off this path.
	stride float32

	leadCotSquare float32
}

// reachPadding is the factor that keeps a bullet that could hit off the fast path.
// With u = 2⁻²⁴, and far less in float64, it must cover 25u:
//
//   - 8u because the least radius grows with the distance and with both travels,
//     by minRelativeRadius of each, which the reach leaves out;
//   - 8u for a heading that is too long by half of unitSlack;
//   - 2.5u for the rounding of the distance, and 6.5u for that of the reach.
const reachPadding = 1 + 0x1p-18 // 64u

// leadShare is how much of the lock angle Lead may use. The rest is room for the
// line of sight to move between steps.
const leadShare = 0.9

func (p *plan) prepare(g *Guide, dt float32) {
	p.dt, p.lock, p.lead, p.turnAxis = float64(dt), float64(g.LockAngle), g.Lead, vec.Wide3(g.TurnAxis)
	p.valid = dt >= 0 && vec.Finite(dt) && g.TurnRate >= 0 && g.LockAngle >= 0 && p.turnAxis.Finite()
	c := &p.fastPlan
	c.stride = float32(math.NaN())
	if !p.valid {
		return
	}
	if dt > 0 {
		p.theta = vec.Mul(float64(g.TurnRate), p.dt)
	}

	c.keep[straight], c.along[straight] = 1, dt
	c.side[atOnce], c.across[atOnce] = 1, dt
	switch {
	case p.theta == 0: // every bullet "arrives", by a move that does not turn
		c.bias = float32(math.Inf(1))
		c.keep[atOnce], c.side[atOnce], c.along[atOnce], c.across[atOnce] = 1, 0, dt, 0
	case p.theta >= math.Pi:
		c.bias = float32(math.Inf(1))
	default:
		halfSin, halfCos := trig.Sincos(vec.Mul(p.theta, 0.5))
		sin, versine := vec.Mul(2*halfSin, halfCos), vec.Mul(2*halfSin, halfSin)
		p.along, p.across = vec.Mul(p.dt, sin/p.theta), vec.Mul(p.dt, versine/p.theta)
		c.sin, c.cos = float32(sin), float32(1-versine)
		c.keep[arc], c.side[arc], c.along[arc], c.across[arc] = c.cos, c.sin, float32(p.along), float32(p.across)
		if g.AvoidOrbit {
			p.diameter = 2 / float64(g.TurnRate)
			c.diameter = float32(p.diameter)
		}
	}

	if p.lock == 0 || p.lock >= math.Pi {
		p.lock = math.Inf(1)
	} else {
		sin, cos := trig.Sincos(p.lock)
		c.lockSin, c.lockCos = float32(sin), float32(cos)
		// No intercept needs a lead of over a quarter turn.
		if most := vec.Mul(p.lock, leadShare); p.lead && most < math.Pi/2 {
			sin, cos = trig.Sincos(most)
			p.leadCot = cos / sin
			c.leadCotSquare = float32(p.leadCot * p.leadCot)
		}
	}
	if dt > 0 && (p.theta == 0 || p.theta >= minAngle) && p.lock >= minAngle {
		c.stride = vec.Mul(dt, reachPadding)
	}
}

// reach2 returns a distance from t beyond which a bullet at rest cannot be hit in
// this step. It is NaN or infinite for a bad target.
func (p *plan) reach2(t *Target2) float32 {
	return p.reach(t.Radius, vec.Abs(t.Position[0])+vec.Abs(t.Position[1]), vec.Abs(t.Velocity[0])+vec.Abs(t.Velocity[1]))
}

func (p *plan) reach3(t *Target3) float32 {
	return p.reach(t.Radius,
		vec.Abs(t.Position[0])+vec.Abs(t.Position[1])+vec.Abs(t.Position[2]),
		vec.Abs(t.Velocity[0])+vec.Abs(t.Velocity[1])+vec.Abs(t.Velocity[2]))
}

// reach takes sums of magnitudes, which are no less than the lengths.
func (p *plan) reach(radius, position, velocity float32) float32 {
	if radius < 0 {
		return float32(math.NaN())
	}
	return vec.Mul(radius+vec.Mul(position, minRelativeRadius), reachPadding) + vec.Mul(velocity, p.stride)
}
