package engine_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/bearing/bearing/compare/engine"
)

// A Go engine checks itself. Here the engine is mathgl.
func ExampleRecord() {
	capture := engine.Record(engine.Subject{
		Look: func(position, target, up [3]float64) [16]float64 { return mgl64.LookAtV(position, target, up).Inv() },
		ScreenX: func(position, target, up, point [3]float64) float64 {
			return mgl64.TransformCoordinate(point, mgl64.Perspective(1, 1, 0.1, 100).Mul4(mgl64.LookAtV(position, target, up))).X()
		},
		Perspective: func(fov, aspect, near, far float64) [16]float64 { return mgl64.Perspective(fov, aspect, near, far) },
	})
	opengl, _ := engine.ParseProfile("opengl")
	report := engine.Verify(capture, opengl)
	fmt.Println(report.Err())
	fmt.Println(report.Pin())
	// Output:
	// <nil>
	// RUB; 12,13,14; -1..1; far_plane finite; view_forward -z; clip_up +y; fov_unit radians
}

// One look row shows forward and up, but no algebra shows the hand.
func ExampleInfer() {
	capture, err := engine.Read(strings.NewReader(
		`{"kind":"look", "position":[1,2,3], "target":[5,2,3], "up":[0,1,0], "matrix":[0,0,-1,0, 0,1,0,0, 1,0,0,0, 1,2,3,1]}`))
	if err != nil {
		log.Fatal(err)
	}
	found := engine.Infer(capture)
	fmt.Println(found.Forward.Value, found.Up.Value, found.Right.Possible)
	fmt.Println(found.Handedness.Next)
	// Output:
	// +z +y [+x -x]
	// add one screen row: algebra cannot show handedness
}

// A recorded capture can be saved for the bearing command.
func ExampleCapture_WriteTo() {
	capture := engine.Record(engine.Subject{Up: [3]float64{0, 0, 1}, Forward: [3]float64{0, 1, 0}})
	if _, err := capture.WriteTo(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output: {"kind":"axes","up":[0,0,1],"forward":[0,1,0]}
}

// This quaternion was measured, so its last three digits are noise.
func ExampleCapture_WithTolerance() {
	capture, err := engine.Read(strings.NewReader(`{"kind":"euler", "angles":[-50,28,39], "rotation":[-0.313912,0.343107,0.390455,0.794521]}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(engine.Infer(capture).Faults[0])
	if capture, err = capture.WithTolerance(0.001); err != nil {
		log.Fatal(err)
	}
	fmt.Println(engine.Infer(capture).Eulers)
	// Output:
	// line 1: no formula makes this rotation of the angles [-50 28 39]; if the numbers are noisy, try --tolerance 0.001
	// [Ry(a1)*Rx(a0)*Rz(a2) deg]
}
