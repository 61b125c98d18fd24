package homing64

// What depends on the width of the floats.
const (
	// roundoff is the greatest relative error of one rounding.
	roundoff = 0x1p-53

	// splitFactor times a bound on some numbers is so large that adding it rounds them to
	// a grid of at least 2⁻²⁵ of the bound. Products of two such numbers are exact, and so
	// are their sums up to twice the product of the bounds.
	splitFactor = 0x1p29

	// minRelativeRadius is the least radius of a target, as a share of the bullet's largest
	// coordinate plus both travels. It is 32u, with u = 2⁻⁵³. A bullet stops half of
	// it inside the surface. Rounding its position takes √3·u of that sum, as in
	// the narrower width, and the sweep, which has no wider floats to work in, up to
	// 14u: 3u for its direction, 4u and 5u for the distances along and off it, and 2u
	// for the share of the step.
	minRelativeRadius = 0x1p-48

	// unitSlack is how far from 1 the squared length of a unit heading may be: 16u,
	// of which a step's rounding takes 10u, as in the narrower width.
	unitSlack = 0x1p-49

	// The fast path takes squared lengths in this range, and limits on angles
	// down to minAngle, so that none of its products overflows or underflows.
	minSquare, maxSquare = 0x1p-400, 0x1p+400
	minAngle             = 0x1p-200

	// seriesTerms is how many terms of sineSeries and versineSeries leave out less than
	// u, up to an angle of smallArc. The next is x¹²/13!, or 0.1u.
	seriesTerms, smallArc = 6, 0.25
)

// What the radar's filters depend on.
const (
	floatBytes = 8

	// radarSlack is 128u. It covers the 27u that the narrower width derives, and the
	// rounding of the definitions themselves, which have no wider floats to work in:
	// up to 14u each for Observer.Sees and for a sweep.
	radarSlack = 0x1p-46

	// The filters take lengths up to radarLimit, whose squares cannot overflow, and add
	// radarTiny to them, whose square covers all that underflow can lose.
	radarLimit, radarTiny = 0x1p+320, 0x1p-400
)
