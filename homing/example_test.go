package homing_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/homing"
)

// A game that runs in ticks: the bullet turns at most 5 degrees a tick.
func ExampleSteer2() {
	position, velocity := mgl32.Vec2{0, 0}, mgl32.Vec2{4, 0}
	player := mgl32.Vec2{-100, 200}

	ticks := 0
	for ; player.Sub(position).Len() > 8; ticks++ {
		velocity = homing.Steer2(velocity, player.Sub(position), mgl32.DegToRad(5))
		position = position.Add(velocity)
	}
	fmt.Println("hit after", ticks, "ticks")
	// Output: hit after 70 ticks
}

// A game with a real clock: the frame rate does not change the outcome.
func ExampleGuide() {
	guide := homing.Guide{TurnRate: mgl32.DegToRad(180), Lead: true, AvoidOrbit: true}
	for _, fps := range []float32{30, 240} {
		missile := homing.Bullet2{Heading: mgl32.Vec2{-1, 0}, Speed: 300}
		enemy := homing.Target2{Position: mgl32.Vec2{400, 100}, Velocity: mgl32.Vec2{0, 120}, Radius: 10}

		dt := 1 / fps
		for guide.Step2(&missile, enemy, dt) == homing.Flying {
			enemy.Position = enemy.Position.Add(enemy.Velocity.Mul(dt))
		}
		fmt.Printf("%v fps: hit within 10 of (390, 390): %v\n", fps, missile.Position.Sub(mgl32.Vec2{390, 390}).Len() < 10)
	}
	// Output:
	// 30 fps: hit within 10 of (390, 390): true
	// 240 fps: hit within 10 of (390, 390): true
}

// Each bullet chases a target of its own. The last has lost its target, and coasts.
func ExampleGuide_StepEach3() {
	guide := homing.Guide{TurnRate: 2}
	targets := []homing.Target3{{Position: mgl32.Vec3{0, 0, -5}, Radius: 1}, {Position: mgl32.Vec3{50, 0, 0}, Radius: 1}}
	bullets := make([]homing.Bullet3, 3)
	for i := range bullets {
		bullets[i] = homing.Bullet3{Heading: mgl32.Vec3{0, 0, -1}, Speed: 60}
	}
	statuses := make([]homing.Status, len(bullets))
	guide.StepEach3(statuses, bullets, targets, []int32{0, 1, -1}, 0.1)
	fmt.Println(statuses)
	// Output: [hit flying lost]
}

// A missile leaves the rail slowly, speeds up, and navigates to a crossing plane.
func ExampleGuide_missile() {
	guide := homing.Guide{TurnRate: 3, Acceleration: 200, TopSpeed: 300, MaxLateral: 400, Navigation: 4}
	missile := homing.Bullet3{Heading: mgl32.Vec3{0, 0, -1}, Speed: 20}
	plane := homing.Target3{Position: mgl32.Vec3{0, 200, -800}, Velocity: mgl32.Vec3{150, 0, 0}, Radius: 5}

	const dt = 1.0 / 60
	time := dt
	for ; guide.Step3(&missile, plane, dt) == homing.Flying; time += dt {
		plane.Position = plane.Position.Add(plane.Velocity.Mul(dt))
	}
	fmt.Printf("hit after %.1f s, at a speed of %v\n", time, missile.Speed)
	// Output: hit after 4.1 s, at a speed of 300
}

func ExampleIntercept2() {
	plane := homing.Target2{Position: mgl32.Vec2{100, 0}, Velocity: mgl32.Vec2{0, 30}}
	fmt.Println(homing.Intercept2(mgl32.Vec2{0, 0}, 50, plane))
	// Output: [100 75] 2.5 true
}
