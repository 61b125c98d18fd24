package homing

// What depends on the width of the floats.
const (
	// roundoff is the greatest relative error of one rounding.
	roundoff = 0x1p-24

	// splitFactor times a bound on some numbers is so large that adding it rounds them to
	// a grid of at least 2⁻¹¹ of the bound. Products of two such numbers are exact, and so
	// are their sums up to twice the product of the bounds.
	splitFactor = 0x1p14

	// minRelativeRadius is the least radius of a target, as a share of the bullet's largest
	// coordinate plus both travels. It is 4u, with u = 2⁻²⁴. A bullet stops half of
	// it inside the surface, and rounding its position moves it by at most √3·u of that
	// sum, so it stays inside.
	minRelativeRadius = 0x1p-22

	// unitSlack is how far from 1 the squared length of a unit heading may be: 16u.
	// A step leaves the length off by 3.5u (2.5u in the factor that renormalises it, and
	// 1u in the product), so its square by 7u, and computing the square adds 3u.
	unitSlack = 0x1p-20

	// The fast path takes squared lengths in this range, and limits on angles
	// down to minAngle, so that none of its products overflows or underflows.
	minSquare, maxSquare = 0x1p-50, 0x1p+50
	minAngle             = 0x1p-30

	// seriesTerms is how many terms of sineSeries and versineSeries leave out less than
	// u, up to an angle of smallArc. The next is x⁸/9!, or 0.2u.
	seriesTerms, smallArc = 4, 0.5
)

// What the radar's filters depend on.
const (
	floatBytes = 4

	// radarSlack, 64u, is the share by which the filters widen each length, squared
	// length and angle. The most that one must cover is 27u, in the test of a target's
	// squared cosine against a cone's: 16u from the way along the axis (3u for the unit
	// axis, 2u for d and 3u for the product, all twice), 5u from d·d, 2u from the
	// comparison, and 4u because Observer.Sees rounds the angle. A swept hit needs 4u for
	// the least radius, and under 20u for rounding, of the radius plus the move's size.
	radarSlack = 0x1p-18

	// The filters take lengths up to radarLimit, whose squares cannot overflow, and add
	// radarTiny to them, whose square covers all that underflow can lose.
	radarLimit, radarTiny = 0x1p+40, 0x1p-50
)
