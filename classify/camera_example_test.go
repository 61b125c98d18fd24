package classify_test

import (
	"fmt"
	"log"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/classify"
	"github.com/bearing/bearing/shape"
	"github.com/bearing/bearing/space"
)

func ExampleCamera_VisibleSpheres() {
	view := mgl32.LookAtV(mgl32.Vec3{0, 0, 10}, mgl32.Vec3{0, 0, 0}, mgl32.Vec3{0, 1, 0})
	camera, err := classify.NewCamera(space.Clip{}, view, mgl32.Perspective(math.Pi/2, 1, 1, 100))
	if err != nil {
		log.Fatal(err)
	}
	bounds := []shape.Sphere{
		{Center: mgl32.Vec3{0, 0, 0}, Radius: 1},
		{Center: mgl32.Vec3{0, 0, 20}, Radius: 1}, // behind the camera
		{Center: mgl32.Vec3{11, 0, 0}, Radius: 1}, // reaches in from the right
		{Radius: -1}, // a dead slot
	}
	var visible []int32 // keep it from frame to frame
	visible = camera.VisibleSpheres(visible[:0], bounds)
	fmt.Println(visible)
	// Output: [0 2]
}

func ExampleCamera_Ray() {
	camera, err := classify.NewCamera(space.Clip{}, mgl32.Ident4(), mgl32.Perspective(math.Pi/2, 800.0/600, 1, 100))
	if err != nil {
		log.Fatal(err)
	}
	window := classify.Viewport{Width: 800, Height: 600}
	ray, _ := camera.Ray(window, mgl32.Vec2{600, 150})
	pixel, _ := camera.Pixel(window, ray.At(10))
	fmt.Printf("%.3f %.0f\n", ray.Direction, pixel)
	// Output: [0.512 0.384 -0.768] [600 150]
}

func ExampleCamera_Corners() {
	camera, err := classify.NewCamera(space.Clip{}, mgl32.Ident4(), mgl32.Perspective(math.Pi/2, 2, 1, 100))
	if err != nil {
		log.Fatal(err)
	}
	corners, _ := camera.Corners(1, 20)
	fmt.Printf("%.0f %.0f\n", corners[0], corners[7])
	// Output: [-2 -1 -1] [40 20 -20]
}
