package shape

import "github.com/go-gl/mathgl/mgl32"

// Ray is the points Origin + distance·Direction, for distances from 0 up.
// Distances count in Directions, so they are the same in every space.
type Ray struct{ Origin, Direction mgl32.Vec3 }

// Plane is the points p with Normal·p = Offset. Normal may have any length but zero.
type Plane struct {
	Normal mgl32.Vec3
	Offset float32
}

// Hit says where a ray meets a triangle with the corners a, b and c.
type Hit struct {
	_ struct{}
	// Distance counts in the ray's Directions. The point is a + U(b-a) + V(c-a).
	Distance, U, V float32
	// Triangle counts the triangles of a mesh from 0.
	Triangle int
	// Front is true if the ray runs against (b-a)×(c-a).
	Front bool
}

// At returns the point at a distance along r. A NaN passes through.
func (r Ray) At(distance float32) mgl32.Vec3 {
	return mgl32.Vec3{
		r.Origin[0] + float32(distance*r.Direction[0]),
		r.Origin[1] + float32(distance*r.Direction[1]),
		r.Origin[2] + float32(distance*r.Direction[2]),
	}
}
