package homing_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/classify"
	"github.com/bearing/bearing/homing"
)

func ExampleRadar3() {
	var radar homing.Radar3
	radar.Set([]homing.Target3{
		{Position: mgl32.Vec3{0, 0, 2}, Radius: 1},   // nearest, but behind
		{Position: mgl32.Vec3{0, 0, -4}, Radius: -1}, // dead
		{Position: mgl32.Vec3{3, 0, -6}, Radius: 1},
		{Position: mgl32.Vec3{0, 0, -9}, Radius: 1},
	})
	forward, seeker := mgl32.Vec3{0, 0, -1}, classify.Cone{HalfAngle: mgl32.DegToRad(30), Range: 20}

	fmt.Println(radar.Nearest(mgl32.Vec3{}, forward, seeker))
	fmt.Println(radar.Within(nil, mgl32.Vec3{}, forward, seeker))
	fmt.Println(radar.FirstHit(mgl32.Vec3{}, forward.Mul(16), 1))
	// Output:
	// 2
	// [2 3]
	// 3 0.5
}
