package classify

import "math"

// The filter decides nearly every side in float64, and knows when it cannot. It
// compares the sine n·d/(|n||d|), squared, with the dead zone's. Let u = 2⁻⁵³.
//
// An error of e in each component turns a vector by at most e, and moves the sine
// by as much. The worst normal is the dot/cross method's "above", right × front:
//
//	 3u  right: 2u from cross, and 1u from scaling it to length 1
//	 1u  front, from scaling it
//	 3u  their cross product: √2·u from the products, and 1u from the differences
//	 1u  d, a rounded difference
//	 3u  the dot product, whose terms pass through three roundings
//	11u
//
// Other errors are in proportion to the sine, and a square's counts half:
//
//	 12u  the length of "above": 4.5u for each unit factor (1.5u from its square,
//	      and 1u each from the root, the reciprocal and the scaling), and 3u as before.
//	      One-off calls compute |n|² instead, which costs 2u.
//	1.5u  |d|²
//	2.5u  1u from sine ± margin, and 0.5u each from its square, the product and (n·d)²
//	 16u  of a sine that is at most 1/2 at the dead zone's edge, so 8u
//
// That makes 19u, to first order. A sine further than margin from the edge is
// therefore on the side of it where it seems to be.
const margin = 0x1p-48 // 32u

// The bound needs squared lengths in this range, where underflow costs nothing
// that matters and the product of two cannot overflow.
const minSquare, maxSquare = 0x1p-400, 0x1p+400

// defaultSine is what SetDeadZone(1e-4) gives.
const defaultSine = float64(float32(0x1.a36e2ea609cc8p-14))

// uncertain marks an answer that the filter could not decide. It never leaves the package.
const uncertain Side = 1 << 7

func inRange(square float64) bool { return square >= minSquare && square <= maxSquare }

// zone is a dead zone. A squared sine above outer is certainly outside it, and
// one below inner certainly inside.
type zone struct{ sine, inner, outer float64 }

func defaultZone() zone { return newZone(defaultSine) }

func newZone(sine float64) zone {
	inner, outer := max(sine-margin, 0), sine+margin
	return zone{sine, inner * inner, outer * outer}
}

// sideIfCertain returns the side on one axis for x = n·d and square = |n|²|d|²:
// positive, the side opposite it, neither, or uncertain.
func (z zone) sideIfCertain(x, square float64, positive Side) Side {
	switch xx := x * x; {
	case xx > z.outer*square:
		return oppositeIfNegative(positive, x)
	case xx < z.inner*square:
		return 0
	}
	return uncertain
}

// oppositeIfNegative returns Front, Right or Above as it is, or its opposite if x
// is negative. The opposite is the next bit up, so a shift by x's sign bit finds
// it without a branch, which targets all around would mispredict.
func oppositeIfNegative(positive Side, x float64) Side {
	signBit := math.Float64bits(x) >> 63
	return positive << signBit
}
