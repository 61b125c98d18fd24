package classify

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/internal/trig"
	"github.com/bearing/bearing/internal/vec"
)

// Cone is a field of view about an observer's forward axis, in world space. The
// zero Cone sees nothing.
//
// JSON cannot hold +Inf. In a Cone that is to be saved, math.MaxFloat32 serves
// for an unlimited Range.
type Cone struct {
	HalfAngle float32 // radians from the axis to the edge; π or more is all round
	Range     float32 // the greatest distance; +Inf is unlimited
}

// Sees reports whether the world point target lies in o's cone c, edge and apex
// included. It is false for a NaN, an infinite target, a negative HalfAngle, a
// Range that is not positive, and the zero Observer.
func (o *Observer) Sees(c Cone, target mgl32.Vec3) bool {
	d := vec.Wide3(target).Sub(o.position)
	if o.hand == 0 || !d.Finite() || !(c.Range > 0 && float32(vec.Len(d)) <= c.Range) {
		return false
	}
	forward, d := vec.Rescaled(o.forward), vec.Rescaled(d)
	return float32(trig.Atan2(vec.Len(forward.Cross(d)), forward.Dot(d))) <= c.HalfAngle
}
