package transform_test

import (
	"fmt"
	"log"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/space"
	"github.com/bearing/bearing/transform"
)

// A reversed depth with no far plane, for Vulkan.
func ExamplePerspective() {
	clip := space.Clip{Depth: space.DepthOneToZero, YDown: true}
	projection, err := transform.Perspective(clip, mgl32.DegToRad(90), 2, 0.1, float32(math.Inf(1)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n", mgl32.TransformCoordinate(mgl32.Vec3{5, 5, -10}, projection))
	// Output: [0.25 -0.50 0.01]
}

func ExampleAxisAngle() {
	quarter, err := transform.AxisAngle(mgl32.Vec3{0, 0, 5}, math.Pi/2)
	if err != nil {
		log.Fatal(err)
	}
	v := mgl32.Vec3{1, 2, 3}
	fmt.Printf("%.0f %.0f\n", transform.Rotate(quarter, v), transform.Rotate(transform.MulQuat(quarter, quarter), v))
	// Output: [-2 1 3] [-1 -2 3]
}

func ExampleSpin() {
	wheel := transform.Spin(mgl32.QuatIdent(), mgl32.Vec3{0, 3, 4}, 0.5)
	axis, angle := transform.ToAxisAngle(wheel)
	fmt.Printf("%.1f %.1f\n", axis, angle)
	// Output: [0.0 0.6 0.8] 2.5
}

// A forearm may twist by 45° at most.
func ExampleSwingTwist() {
	bone, limit := mgl32.Vec3{0, 1, 0}, mgl32.DegToRad(45)
	wanted := mgl32.Quat{W: 0.6124, V: mgl32.Vec3{0.3536, 0.6124, 0.3536}}
	swing, twist := transform.SwingTwist(wanted, bone)
	allowed, err := transform.AxisAngle(bone, mgl32.Clamp(twist, -limit, limit))
	if err != nil {
		log.Fatal(err)
	}
	joint := transform.MulQuat(swing, allowed)
	fmt.Printf("twisted %.0f°, held back %.0f°\n", mgl32.RadToDeg(twist), mgl32.RadToDeg(transform.Angle(joint, wanted)))
	// Output: twisted 90°, held back 45°
}

func ExampleToYawPitchRoll() {
	c := space.OpenGL()
	yaw, pitch, roll := transform.ToYawPitchRoll(c, transform.YawPitchRoll(c, 2, -0.5, 1))
	fmt.Printf("%.1f %.1f %.1f\n", yaw, pitch, roll)
	// Output: 2.0 -0.5 1.0
}

// The target is 45° to the right in the world, but the stretched hull widens every turn.
func ExampleYawPitchToward() {
	hull, err := transform.NewFrame(mgl32.Scale3D(2, 1, 1))
	if err != nil {
		log.Fatal(err)
	}
	turret := transform.Identity()
	yaw, _, ok := transform.YawPitchToward(space.OpenGL(), hull.ToLocal(mgl32.Vec3{1, 0, -1}).Sub(turret.Position))
	fmt.Printf("%.2f %v\n", mgl32.RadToDeg(yaw), ok)
	// Output: 26.57 true
}

// Two half-lives close three quarters of the gap, at any frame rate.
func ExampleDamping() {
	goal := transform.At(mgl32.Vec3{8, 0, 0})
	for _, rate := range []int{30, 240} {
		camera := transform.Identity()
		for range rate {
			camera = transform.Interpolate(camera, goal, transform.Damping(0.5, 1/float32(rate)))
		}
		fmt.Printf("%.3f\n", camera.Position.X())
	}
	// Output:
	// 6.000
	// 6.000
}

func ExampleTransform_Mul() {
	hand := transform.At(mgl32.Vec3{10, 1, 0})
	hand.Rotation = transform.YawPitch(space.OpenGL(), math.Pi/2, 0)
	sword, err := hand.Mul(transform.At(mgl32.Vec3{1, 1, -2}))
	if err != nil {
		log.Fatal(err)
	}
	grip, err := sword.RelativeTo(hand)
	fmt.Printf("%.0f %.0f %v\n", sword.Position, grip.Position, err)
	// Output: [12 2 1] [1 1 -2] <nil>
}

func ExampleDecompose2() {
	position, angle, scale, err := transform.Decompose2(transform.Compose2(mgl32.Vec2{3, 4}, 0.5, mgl32.Vec2{-2, 1}))
	fmt.Printf("%.0f %.1f %.0f %v\n", position, angle, scale, err)
	// Output: [3 4] 0.5 [-2 1] <nil>
}
