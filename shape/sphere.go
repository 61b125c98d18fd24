package shape

import "github.com/go-gl/mathgl/mgl32"

// Sphere is the points within Radius of Center, its surface included. It is
// empty if Radius is negative, or if it holds a NaN.
type Sphere struct {
	Center mgl32.Vec3
	Radius float32
}

// Empty reports whether s holds no point.
func (s Sphere) Empty() bool {
	return !(s.Radius >= 0) || s.Center != s.Center //nolint:staticcheck // Only a NaN differs from itself.
}
