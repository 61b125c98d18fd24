package homing

import "github.com/go-gl/mathgl/mgl32"

// Bullet2 is a bullet in 2D, in the same space as its target.
type Bullet2 struct {
	Position mgl32.Vec2
	Heading  mgl32.Vec2 // the direction of flight, of any length but zero; a step normalises it
	Speed    float32    // in lengths a second, zero or more
}

// Bullet3 is [Bullet2] in 3D.
type Bullet3 struct {
	Position mgl32.Vec3
	Heading  mgl32.Vec3
	Speed    float32
}

// Target2 is a disc that bullets chase, in the same space as they are.
type Target2 struct {
	Position mgl32.Vec2 // at the start of the step; moving it is up to you
	Velocity mgl32.Vec2 // in lengths a second
	Radius   float32    // zero or more; add the bullet's own
}

// Target3 is [Target2] in 3D: a ball.
type Target3 struct {
	Position mgl32.Vec3
	Velocity mgl32.Vec3
	Radius   float32
}

// Guide says how bullets home. It holds no state, so any number of bullets and
// goroutines can share one. The zero Guide flies straight.
type Guide struct {
	_ struct{} // so that literals name their fields, and fields can be added

	// TurnRate is the fastest turn, in radians a second. +Inf is no limit, and so is
	// math.MaxFloat32, which unlike +Inf can be written as JSON.
	TurnRate float32

	// LockAngle, unless zero, is the greatest angle in radians between the bullet's
	// heading and the target. Beyond it the bullet is Lost and flies straight, whatever
	// AvoidOrbit would do.
	LockAngle float32

	// Lead steers for the point where the bullet can meet the moving target, if there is
	// one, rather than for the target's position. It aims at most 0.9 × LockAngle away
	// from the target, so that the bullet does not become Lost. A target that crosses
	// faster than the bullet can turn is still lost.
	Lead bool

	// AvoidOrbit flies straight while the point aimed at is inside the bullet's tightest
	// turning circle. Turning toward it there would orbit it for ever.
	AvoidOrbit bool

	// TurnAxis, in 3D, is the axis to turn about when the target is exactly behind. If
	// it is zero or along the heading, +Z is used, and failing that +Y.
	TurnAxis mgl32.Vec3

	// Acceleration, in lengths a second squared, moves the speed toward TopSpeed, from
	// above or below, even while the bullet is Lost or has no target. At zero the
	// speed stays as it is. A TopSpeed of zero is no limit.
	Acceleration, TopSpeed float32

	// MaxLateral, unless zero, is the greatest sideways acceleration. It lowers the
	// turn rate to MaxLateral / speed where that is less than TurnRate, so a faster
	// bullet turns wider. AvoidOrbit goes by the lowered rate.
	MaxLateral float32

	// Navigation, unless zero, is the gain of proportional navigation, usually 3 to 5:
	// the bullet turns that many times as fast as its line of sight to the target does,
	// within the turn rate. It replaces Lead and AvoidOrbit. While the target is more
	// than 90° from the heading, or is not getting nearer, the bullet steers for the
	// target's position instead, and AvoidOrbit applies.
	Navigation float32
}

// Step2 flies b for dt seconds toward t.
//
// A bullet that turns as fast as it can moves along a true arc, so its path does not
// depend on the frame rate. One that needs a smaller turn makes it at once and flies
// straight. The whole step is tested against the moving target, so a bullet cannot
// jump over it. A bullet that hits stops where it touches, and one that starts inside
// does not move. A zero dt neither moves nor turns, and at zero speed a bullet turns
// on the spot.
//
// A bullet that accelerates flies and turns at its mean speed over the step, and is
// left with its speed at the end of the step, or at the contact.
//
// The status is [Invalid], and b stays as it was, if the input holds a NaN, or an
// infinity anywhere but in TurnRate, LockAngle, TopSpeed or MaxLateral. The same goes
// for a zero heading, for a position or speed that would overflow, and for a negative
// dt, speed, radius or field of g other than TurnAxis.
func (g Guide) Step2(b *Bullet2, t Target2, dt float32) Status {
	var p plan
	p.prepare(&g, dt)
	return p.step2(b, &t, p.reach2(&t))
}

// Step3 is [Guide.Step2] in 3D.
func (g Guide) Step3(b *Bullet3, t Target3, dt float32) Status {
	var p plan
	p.prepare(&g, dt)
	return p.step3(b, &t, p.reach3(&t))
}
