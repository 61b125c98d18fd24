package homing

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/internal/vec"
)

// Intercept2 returns where and when a shot that leaves from now, and flies
// straight at speed, first meets the centre of t, which keeps its velocity. All
// are in one space. It ignores t's radius and any turning.
//
// It is not ok if the shot can never meet t, or not within the floats' range, for
// a negative speed, or if a position, velocity or the speed is not finite.
func Intercept2(from mgl32.Vec2, speed float32, t Target2) (point mgl32.Vec2, time float32, ok bool) {
	p, time, ok := Intercept3(from.Vec3(0), speed, Target3{Position: t.Position.Vec3(0), Velocity: t.Velocity.Vec3(0)})
	return p.Vec2(), time, ok
}

// Intercept3 is [Intercept2] in 3D.
func Intercept3(from mgl32.Vec3, speed float32, t Target3) (point mgl32.Vec3, time float32, ok bool) {
	position, velocity := vec.Wide3(t.Position), vec.Wide3(t.Velocity)
	when, ok := interceptTime(position.Sub(vec.Wide3(from)), velocity, float64(speed))
	point, time = vec.Round3[float32](position.Add(velocity.Scale(when))), float32(when)
	if !ok || !(speed >= 0) || !vec.Finite(speed) || !vec.Finite(time) || !vec.Wide3(point).Finite() {
		return mgl32.Vec3{}, 0, false
	}
	return point, time, true
}

// interceptTime returns the least t >= 0 with |d + velocity·t| = speed·t. It
// solves the quadratic in the forms that do not cancel.
func interceptTime(d, velocity vec.Vec3, speed float64) (t float64, ok bool) {
	dd, receding, across := d.Dot(d), d.Dot(velocity), vec.AccurateCross(d, velocity)
	root := math.Sqrt(vec.Mul(vec.Mul(speed, speed), dd) - across.Dot(across))
	switch {
	case d.IsZero():
		return 0, true
	case receding < 0:
		t = dd / (root - receding)
	default:
		t = (root + receding) / (vec.Mul(speed, speed) - velocity.Dot(velocity))
	}
	return t, t > 0 && vec.Finite(t)
}
