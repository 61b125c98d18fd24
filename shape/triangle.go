package shape

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/internal/exact"
	"github.com/bearing/bearing/internal/vec"
)

// HitTriangle returns where r meets the triangle a, b, c, from either side. Whether it
// does is decided exactly, edges and corners included. The distance is 0 from a point on
// the triangle. A ray in its plane misses it, and a triangle with no area is never hit.
func (r Ray) HitTriangle(a, b, c mgl32.Vec3) (Hit, bool) {
	if !usable(&r) {
		return Hit{}, false
	}
	s := search{origin: vec.Read3(&r.Origin), direction: vec.Read3(&r.Direction)}
	s.try(0, &a, &b, &c)
	return s.hit, s.found
}

// A search keeps the nearest of the triangles that a usable ray hits.
type search struct {
	origin, direction vec.Vec3

	found bool
	hit   Hit
}

// try keeps a triangle if it is hit, and nearer than the nearest so far.
//
// The ray's line passes an edge from p to q on the side given by the sign of
// (p-origin)×(q-p)·direction. The three edges' products sum to (b-a)×(c-a)·direction, called facing, and
// the line goes
// through the triangle if none has the opposite sign. Two triangles see exactly opposite
// signs for the edge that they share, so nothing slips between them.
func (s *search) try(triangle int, pa, pb, pc *mgl32.Vec3) {
	a, b, c := vec.Read3(pa), vec.Read3(pb), vec.Read3(pc)
	sides := [3]int{
		exact.QuickTripleSign(a.Sub(s.origin), b.Sub(a), s.direction),
		exact.QuickTripleSign(b.Sub(s.origin), c.Sub(b), s.direction),
	}
	if sides[0]*sides[1] < 0 {
		return
	}
	sides[2] = exact.QuickTripleSign(c.Sub(s.origin), a.Sub(c), s.direction)
	if sides[2]*(sides[0]+sides[1]) < 0 || !a.Finite() || !b.Finite() || !c.Finite() {
		return
	}

	corners := [3]vec.Vec3{a, b, c}
	facing := sides[0]
	if sides != [3]int{1, 1, 1} && sides != [3]int{-1, -1, -1} {
		if facing = s.settle(&corners, &sides); facing == 0 {
			return
		}
	}
	s.measure(triangle, a, b, c, facing)
}

// settle decides the sides that rounding left at 0. It returns the sign of facing if the
// ray's line passes through the triangle, and otherwise 0.
func (s *search) settle(corners *[3]vec.Vec3, sides *[3]int) (facing int) {
	a, direction := corners[0], exact.Diff{To: s.direction}
	if facing = exact.TripleSign(exact.Diff{To: corners[1], From: a}, exact.Diff{To: corners[2], From: a}, direction); facing == 0 {
		return 0
	}
	for i, side := range sides {
		if side == 0 {
			side = exact.TripleSign(s.to(corners[i]), s.to(corners[(i+1)%3]), direction)
		}
		if side == -facing {
			return 0
		}
	}
	return facing
}

func (s *search) to(p vec.Vec3) exact.Diff { return exact.Diff{To: p, From: s.origin} }

// measure keeps a triangle that the ray's line passes through, if it is ahead and the nearest.
// By Cramer's rule, the distance, U and V are each a triple product over facing.
func (s *search) measure(triangle int, a, b, c vec.Vec3, facing int) {
	ab, ac, way, direction := exact.Diff{To: b, From: a}, exact.Diff{To: c, From: a}, s.to(a), exact.Diff{To: s.direction}
	whole := denominator{a: &ab, b: &ac, c: &direction}
	whole.rough, whole.bound = quickTriple(&ab, &ac, &direction)
	distance, sign := whole.share(&ab, &ac, &way)
	if sign == -facing || !(distance <= largest) || s.found && distance >= s.hit.Distance {
		return
	}
	u, _ := whole.share(&way, &ac, &direction)
	v, _ := whole.share(&way, &ab, &direction)
	// Rounding must not move the point out of the triangle.
	if u > v {
		u = min(u, 1-v)
	} else {
		v = min(v, 1-u)
	}
	s.found, s.hit = true, Hit{Distance: distance, U: u, V: v, Triangle: triangle, Front: facing < 0}
}

// A denominator is (a×b)·c, which is not zero.
type denominator struct {
	a, b, c      *exact.Diff
	rough, bound float64
	fine         exact.Value // zero until it is needed
}

// share returns the magnitude of (a×b)·c over d, and the sign of (a×b)·c. Plain float64
// serves where both ends of the quotient's error interval round to one float.
func (d *denominator) share(a, b, c *exact.Diff) (magnitude float32, sign int) {
	rough, bound := quickTriple(a, b, c)
	if top, bottom := vec.Abs(rough), vec.Abs(d.rough); top > bound && bottom > d.bound {
		if low := float32((top - bound) / (bottom + d.bound)); low == float32((top+bound)/(bottom-d.bound)) {
			return low, int(rough / top)
		}
	}
	if d.fine.Sign() == 0 {
		d.fine = exact.Triple(d.a, d.b, d.c)
	}
	fine := exact.Triple(a, b, c)
	return float32(vec.Abs(fine.Over(d.fine))), fine.Sign()
}

func quickTriple(a, b, c *exact.Diff) (product, bound float64) {
	return exact.QuickTriple(a.To.Sub(a.From), b.To.Sub(b.From), c.To.Sub(c.From))
}
