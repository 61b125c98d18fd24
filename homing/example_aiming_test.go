package homing_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/homing"
	"github.com/bearing/bearing/space"
	"github.com/bearing/bearing/transform"
)

// The short way to the target leads through the stop, so the turret swings round the front.
func ExampleSwivel() {
	yaw := homing.Swivel{Min: mgl32.DegToRad(-135), Max: mgl32.DegToRad(135), Rate: mgl32.DegToRad(100)}
	angle, onTarget := mgl32.DegToRad(120), false
	for !onTarget {
		angle, onTarget = yaw.Turn(angle, mgl32.DegToRad(-120), 1)
		fmt.Printf("%.0f %v\n", mgl32.RadToDeg(angle), onTarget)
	}
	// Output:
	// 20 false
	// -80 false
	// -120 true
}

func ExampleBallistic3() {
	tank := homing.Target3{Position: mgl32.Vec3{100, 0, 0}, Velocity: mgl32.Vec3{0, 0, 10}}
	if low, high, ok := homing.Ballistic3(mgl32.Vec3{}, 50, mgl32.Vec3{0, -10, 0}, tank); ok {
		fmt.Printf("direct: %.1f for %.1f s\n", low.Velocity, low.Time)
		fmt.Printf("lobbed: %.1f for %.1f s\n", high.Velocity, high.Time)
	}
	// Output:
	// direct: [47.9 10.4 10.0] for 2.1 s
	// lobbed: [10.4 47.9 10.0] for 9.6 s
}

// A model that faces -Z turns a quarter turn to the left, to fly along -X.
func ExampleOrient3() {
	bullets := []homing.Bullet3{{Position: mgl32.Vec3{1, 2, 3}, Heading: mgl32.Vec3{-1, 0, 0}}}
	poses := []transform.Transform{transform.Identity()}
	homing.Orient3(space.OpenGL(), poses, bullets)
	fmt.Printf("at %v, W %.3f, Y %.3f\n", poses[0].Position, poses[0].Rotation.W, poses[0].Rotation.Y())
	// Output: at [1 2 3], W 0.707, Y 0.707
}
