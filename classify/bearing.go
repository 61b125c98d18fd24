package classify

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/internal/trig"
	"github.com/bearing/bearing/internal/vec"
	"github.com/bearing/bearing/space"
)

// Bearing is the way to a target from an observer, in the same terms in every
// convention. Its angles and length are those of world space, so the observer's
// scale does not bend them.
type Bearing struct {
	Azimuth   float32 // radians from forward toward the observer's own right, from -π to π
	Elevation float32 // radians toward its up, from -π/2 to π/2
	Distance  float32
}

// Bearing returns the way to the world point target. Its signs agree with
// [Observer.Side], mirrored or not, unless o is sheared. Straight above or below,
// the azimuth is 0, and dead behind it is +π. It is not ok at distance zero, for
// a target or distance that is not finite, or for the zero Observer.
func (o *Observer) Bearing(target mgl32.Vec3) (b Bearing, ok bool) {
	d := vec.Wide3(target).Sub(o.position)
	distance := float32(vec.Len(d))
	if o.hand == 0 || distance == 0 || !vec.Finite(distance) {
		return Bearing{}, false
	}
	d = vec.Rescaled(d)
	forward, up := o.axes()
	level := vec.Vec2{X: forward.Dot(d), Y: o.right.Dot(d)}
	// What is only the rounding of the axes must not choose between ±π.
	if noise := vec.Mul(0x1p-51, d.Largest()); math.Abs(level.Y) <= noise {
		if level.Y = 0; math.Abs(level.X) <= noise {
			level.X = 0
		}
	}
	return Bearing{float32(trig.Atan2(level.Y, level.X)), float32(trig.Atan2(up.Dot(d), math.Sqrt(level.Dot(level)))), distance}, true
}

// axes returns o's forward and up as unit vectors square to each other.
func (o *Observer) axes() (forward, up vec.Vec3) {
	if o.rightColumn.IsZero() {
		return o.front, o.above
	}
	forward = vec.Unit(o.forward)
	return forward, o.right.Cross(forward).Scale(o.hand)
}

// Level returns o without its pitch and roll, for a compass or a damage
// indicator: it faces o's way along the ground, whose normal is up in world
// space. Looking straight down, it faces the way of o's top, and looking straight
// up, the opposite way. It keeps o's dead zone and, if o is mirrored, its right.
//
// It returns [ErrZeroObserver], or the errors of [FromVectors] for a bad up.
func (o *Observer) Level(up mgl32.Vec3) (level Observer, err error) {
	if o.hand == 0 {
		return level, ErrZeroObserver
	}
	vertical := vec.Unit(vec.Wide3(up))
	if vertical.IsZero() {
		return level, errZeroUp
	}
	forward, top := o.axes()
	// So near the vertical, what is left of forward is rounding, and may point backward.
	if vec.Len(forward.Cross(vertical)) <= 64*roundoff {
		forward = top.Scale(-forward.Dot(vertical))
	}
	forward = vec.UnitPerpendicular(vec.Wide3(up), forward)
	if err := level.fromVectors(o.hand, o.position, vec.Wide3(vec.Round3[float32](forward)), vec.Wide3(up)); err != nil {
		return level, err
	}
	level.zone = o.zone
	return level, nil
}

// Cone is a field of view about an observer's forward axis, in world space. The
// zero Cone sees nothing.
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

// Azimuth2 returns the angle from forward to target for an observer at position,
// all in 2D world space: in radians from -π to π, positive toward its right, and
// +π dead behind. It is not ok at distance zero, for a zero forward, a number
// that is not finite, or an invalid c.
func Azimuth2(c space.Convention2, position, forward, target mgl32.Vec2) (azimuth float32, ok bool) {
	f, d := vec.Rescaled(vec.Wide2(forward).Lift()), vec.Rescaled(vec.Wide2(target).Sub(vec.Wide2(position)).Lift())
	sign := rightOf(c)
	if sign == 0 || f.IsZero() || d.IsZero() || !f.Finite() || !d.Finite() {
		return 0, false
	}
	return float32(trig.Atan2(vec.Mul(sign, vec.AccurateCross(f, d).Z), f.Dot(d))), true
}

// Sector returns in which of n equal sectors around an observer an azimuth lies.
// Sector 0 is centred straight ahead and they count to the right, so with n = 12
// it gives the hour of "three o'clock". Any finite azimuth will do. It returns -1
// for one that is not finite, or if n < 1.
func Sector(azimuth float32, n int) int {
	angle := float64(azimuth)
	if n < 1 || !vec.Finite(angle) {
		return -1
	}
	if math.Abs(angle) > 4 {
		angle = trig.Atan2(trig.Sincos(angle))
	}
	// The product is within ±0.64n, so it fits an int.
	sector := int(math.Floor(vec.Mul(angle/(2*math.Pi), float64(n)) + 0.5))
	if sector < 0 {
		sector += n
	}
	return sector % n
}
