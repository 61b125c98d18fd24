package homing

import (
	"math"

	"github.com/bearing/bearing/internal/trig"
	"github.com/bearing/bearing/internal/vec"
)

// A plan is what one Guide and dt give every bullet, worked out once a call.
type plan struct {
	fastPlan

	valid           bool
	dt, theta, lock float64 // theta is a full-rate turn, and lock is +Inf for never
	along, across   float64 // the arc's chord at speed 1, along the heading and across it
	diameter        float64 // of the turning circle at speed 1, or 0 if it is not avoided
	leadCot         float64 // the cotangent of the greatest lead, or 0 for any
	turnAxis        vec.Vec3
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
	p.dt, p.lead, p.turnAxis = float64(dt), g.Lead, vec.Wide3(g.TurnAxis)
	p.valid = dt >= 0 && vec.Finite(dt) && g.TurnRate >= 0 && g.LockAngle >= 0 && p.turnAxis.Finite()
	p.stride = float32(math.NaN())
	if !p.valid {
		return
	}
	p.prepareTurn(g, dt)
	p.prepareLock(float64(g.LockAngle))
	if !p.turnAxis.IsZero() {
		p.axis = vec.Round3[float32](vec.Unit(p.turnAxis))
	}
	if (p.theta == 0 || p.theta >= minAngle) && p.lock >= minAngle {
		p.stride = vec.Mul(dt, reachPadding)
	}
}

func (p *plan) prepareTurn(g *Guide, dt float32) {
	c := &p.fastPlan
	c.atOnce.sin, c.atOnce.across, c.newton = 1, dt, newtonFor(dt)
	if dt > 0 {
		p.theta = vec.Mul(float64(g.TurnRate), p.dt)
	}
	switch {
	case p.theta == 0:
		c.straightBias, c.restricted = float32(math.Inf(1)), true
	case p.theta >= math.Pi:
		c.arrivalBias = float32(math.Inf(1))
	default:
		halfSin, halfCos := trig.Sincos(vec.Mul(p.theta, 0.5))
		sin, versine := vec.Mul(2*halfSin, halfCos), vec.Mul(2*halfSin, halfSin)
		p.along, p.across = vec.Mul(p.dt, sin/p.theta), vec.Mul(p.dt, versine/p.theta)
		c.arc.cos, c.arc.sin, c.arc.along, c.arc.across = float32(1-versine), float32(sin), float32(p.along), float32(p.across)
		c.sinSquare, c.cosSquare = signedSquare(c.arc.sin), signedSquare(c.arc.cos)
		if g.AvoidOrbit {
			p.diameter = 2 / float64(g.TurnRate)
			c.diameter, c.restricted = float32(p.diameter), true
		}
	}
}

func (p *plan) prepareLock(angle float64) {
	if angle == 0 || angle >= math.Pi {
		p.lock = math.Inf(1)
		return
	}
	c := &p.fastPlan
	sin, cos := trig.Sincos(angle)
	p.lock, c.lockSinSquare, c.lockCosSquare = angle, signedSquare(float32(sin)), signedSquare(float32(cos))
	c.restricted, c.leadsWithinLock = true, c.lead
	// No intercept needs a lead of over a quarter turn.
	if most := vec.Mul(angle, leadShare); c.lead && most < math.Pi/2 {
		sin, cos = trig.Sincos(most)
		p.leadCot = cos / sin
		c.leadCotSquare = float32(p.leadCot * p.leadCot)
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
