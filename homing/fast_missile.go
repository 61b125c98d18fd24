package homing

import (
	"math"

	"github.com/bearing/bearing/internal/vec"
)

// This file has what a missile adds to the fast path.

// A motor moves a speed toward top by at most boost in a step.
type motor struct {
	boost, top   float32
	halfPerBoost float32 // 0.5/boost
	on           bool
}

func motorFor(boost, top float32) motor {
	m := motor{boost, top, 0.5 / boost, boost > 0}
	if !vec.Finite(m.halfPerBoost) {
		m.halfPerBoost = 0 // the boost is below the least normal float, and so is this error
	}
	return m
}

// speeds is [plan.speedOver] for a whole step. The mean is not finite if last is not.
func (m *motor) speeds(first float32) (mean, last float32) {
	gain := max(min(m.top-first, m.boost), -m.boost)
	last = max(min(m.top, first+m.boost), first-m.boost)
	return last - float32(gain*(vec.Abs(gain)*m.halfPerBoost)), last
}

// maxLateralTurn is π less 32u of it. Up to there, the cosine of half the angle is over
// 50u, which is more than lowerTurn's rounding, so the angle's sine stays positive.
const maxLateralTurn = math.Pi * (1 - 2*unitSlack)

// sincSeries is the Taylor series of sin(x)/x, in x².
var sincSeries = [...]float32{1, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000}

// lowersTurn reports whether MaxLateral allows less than the plan's limit at this speed.
func (c *fastPlan) lowersTurn(speed float32) bool { return c.lateralStep < c.lateralBelow*speed }

// lowerTurn sets l to what MaxLateral allows at this speed, and reports whether that
// is enough for the fast path. It takes the sine of a quarter of the angle, where the
// series is short and the cosine is an accurate root, and doubles the angle twice.
func (c *fastPlan) lowerTurn(l *turnLimit, speed float32) bool {
	quarter := float32(c.lateralStep*0.25) / speed
	square, sinc := quarter*quarter, sincSeries[sincTerms-1]
	for i := sincTerms - 2; i >= 0; i-- {
		sinc = sincSeries[i] + float32(sinc*square)
	}
	sin := sinc * quarter
	sinSquare := float32(sin * sin)
	cos := vec.Sqrt(1 - sinSquare)
	halfSin, halfCos := float32(2*sin)*cos, 1-float32(2*sinSquare)

	// The chord points half way round the turn.
	chord, twice := sinc*c.atOnce.across*cos, float32(2*halfSin)
	l.arc = move{cos: 1 - float32(twice*halfSin), sin: twice * halfCos, along: chord * halfCos, across: chord * halfSin}
	l.sinSquare, l.cosSquare = l.arc.sin*l.arc.sin, signedSquare(l.arc.cos)
	l.diameter = c.lateralDiameter * speed
	return quarter >= minAngle
}

// navigationFactor returns the time of [plan.navigate] over the target's squared
// distance. It scales (d×relative)×h, which is relative·(h·d) - d·(h·relative).
func (c *fastPlan) navigationFactor(square, speed float32) float32 {
	if travel := c.navigationTime * speed; travel*travel > square {
		return 1 / (vec.Sqrt(square) * speed)
	}
	return c.navigationTime / square
}
