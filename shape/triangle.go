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
	return s.result()
}

// A search keeps the nearest of the triangles that a usable ray hits.
type search struct {
	origin, direction vec.Vec3

	found   bool
	hit     Hit // without U and V
	corners [3]vec.Vec3
	facing  exact.Value // (b-a)×(c-a)·direction
}

// try keeps a triangle if it is hit, and nearer than the nearest so far.
//
// The ray's line passes an edge from p to q on the side given by the sign of
// (p-origin)×(q-p)·direction. The three edges' products sum to facing, and the line goes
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

	ab, ac := exact.Diff{To: b, From: a}, exact.Diff{To: c, From: a}
	facing := exact.Triple(&ab, &ac, &exact.Diff{To: s.direction})
	if facing.Sign() == 0 {
		return
	}
	corners := [3]vec.Vec3{a, b, c}
	for i, side := range sides {
		if side == 0 {
			side = s.edge(corners[i], corners[(i+1)%3]).Sign()
		}
		if side == -facing.Sign() {
			return
		}
	}
	depth := exact.Triple(&ab, &ac, &exact.Diff{To: a, From: s.origin})
	if depth.Sign() == -facing.Sign() {
		return // It lies behind the origin.
	}
	if distance, ok := asDistance(depth.Over(facing)); ok && (!s.found || distance < s.hit.Distance) {
		s.found, s.corners, s.facing = true, corners, facing
		s.hit = Hit{Distance: distance, Triangle: triangle, Front: facing.Sign() < 0}
	}
}

// edge returns the product for the edge from p to q. Its share of facing is the weight
// of the opposite corner.
func (s *search) edge(p, q vec.Vec3) exact.Value {
	return exact.Triple(&exact.Diff{To: p, From: s.origin}, &exact.Diff{To: q, From: s.origin}, &exact.Diff{To: s.direction})
}

// result returns the nearest hit, with its place in the triangle.
func (s *search) result() (Hit, bool) {
	if !s.found {
		return Hit{}, false
	}
	hit, a, b, c := s.hit, s.corners[0], s.corners[1], s.corners[2]
	// Rounding must not move the point out of the triangle.
	hit.U = min(float32(vec.Abs(s.edge(c, a).Over(s.facing))), 1)
	hit.V = min(float32(vec.Abs(s.edge(a, b).Over(s.facing))), 1)
	if hit.U > hit.V {
		hit.U = min(hit.U, 1-hit.V)
	} else {
		hit.V = min(hit.V, 1-hit.U)
	}
	return hit, true
}
