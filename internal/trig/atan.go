package trig

import "math"

// A step is a tangent and its angle, as a float64 and what that leaves out. Where
// there is no step, none is 1.
type step struct{ tangent, head, tail, none float64 }

// steps holds the step for each k/8 from 0 to 1. Up to 3/16 the series needs none.
var steps = [...]step{
	{none: 1}, {none: 1},
	{2.0 / 8, 0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57, 0},
	{3.0 / 8, 0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56, 0},
	{4.0 / 8, 0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56, 0},
	{5.0 / 8, 0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58, 0},
	{6.0 / 8, 0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56, 0},
	{7.0 / 8, 0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56, 0},
	{8.0 / 8, 0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55, 0},
}

// octants turns the angle a from the nearer axis into head + tail + sign·a, the angle
// from +X. Bit 0 of the index is set if that axis is Y, and bit 1 if x is negative.
var octants = [...]struct{ head, tail, sign float64 }{
	{0, 0, 1}, {math.Pi / 2, piTail / 2, -1}, {math.Pi, piTail, -1}, {math.Pi / 2, piTail / 2, 1},
}

const piTail = 0x1.1a62633145c07p-53 // π - float64(π)

// Atan2 returns the angle from +X to (x, y), from -π to π. The sign of a zero
// does not count: the origin gives 0, and the negative X axis +π. A NaN, or two
// infinities, give NaN.
func Atan2(y, x float64) float64 {
	// Magnitudes are in the order of their bits. Directions are hard to predict, so
	// integers and tables stand in for branches.
	ax, ay := math.Float64bits(x)&^(1<<63), math.Float64bits(y)&^(1<<63)
	if ax|ay == 0 {
		return 0
	}
	t := math.Float64frombits(min(ax, ay)) / math.Float64frombits(max(ax, ay))
	if math.IsNaN(t) {
		return t
	}
	o, sign := &octants[bit(ay > ax)+2*bit(x < 0)], signs[bit(y < 0)]

	// Step to the nearest tabulated angle, and cover the rest, whose tangent is r, with
	// the Taylor series. Without a step, r is the largest term, and belongs in the head.
	s := &steps[int(float64(t*8)+0.5)]
	r := (t - s.tangent) / (1 + float64(t*s.tangent))
	z := float64(r * r)
	late := -1.0/15 + float64(z*(1.0/17+float64(z*(-1.0/19+float64(z*(1.0/21))))))
	beyond := float64(float64(r*z) * series(z, -1.0/3, 1.0/5, -1.0/7, 1.0/9, -1.0/11, 1.0/13, late, 0)) // atan(r) - r
	first := float64(r * s.none)
	head, tail := s.head+first, (r-first)+(s.tail+beyond)
	return float64(sign * (o.head + float64(o.sign*(head+(float64(o.sign*o.tail)+tail)))))
}

var signs = [...]float64{1, -1}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
