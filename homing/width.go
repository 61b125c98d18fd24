package homing

// What depends on the width of the floats.
const (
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
)
