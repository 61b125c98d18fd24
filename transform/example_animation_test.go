package transform_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/transform"
)

// One matrix for each instance, from its mesh straight to the eye.
func ExampleMulMatrices() {
	view := mgl32.Translate3D(0, 0, -10)
	worlds := []mgl32.Mat4{mgl32.Translate3D(1, 0, 0), mgl32.Translate3D(0, 2, 0)}
	transform.MulMatrices(worlds, view, worlds)
	fmt.Println(worlds[0].Col(3), worlds[1].Col(3))
	// Output: [1 0 -10 1] [0 2 -10 1]
}

// A quarter of the way from standing to crouching.
func ExampleBlend() {
	standing := []transform.Transform{transform.At(mgl32.Vec3{0, 1, 0})}
	crouching := []transform.Transform{transform.At(mgl32.Vec3{0, 0.5, 0})}
	pose := make([]transform.Transform, 1)
	transform.Blend(pose, standing, crouching, 0.25)
	fmt.Println(pose[0].Position)
	// Output: [0 0.875 0]
}

// The first joint keeps its pose, and the second takes another.
func ExampleBlendEach() {
	pose := []transform.Transform{transform.Identity(), transform.Identity()}
	raised := []transform.Transform{transform.At(mgl32.Vec3{0, 1, 0}), transform.At(mgl32.Vec3{0, 2, 0})}
	transform.BlendEach(pose, pose, raised, []float32{0, 1})
	fmt.Println(pose[0].Position, pose[1].Position)
	// Output: [0 0 0] [0 2 0]
}

// An arm along +X bends at its elbow, and its fingertip goes up.
func ExampleSkeleton() {
	arm, err := transform.NewSkeleton([]int32{-1, 0}, []mgl32.Mat4{mgl32.Ident4(), mgl32.Translate3D(-1, 0, 0)})
	if err != nil {
		log.Fatal(err)
	}
	shoulder, elbow := transform.Identity(), transform.At(mgl32.Vec3{1, 0, 0})
	elbow.Rotation = mgl32.QuatRotate(mgl32.DegToRad(90), mgl32.Vec3{0, 0, 1})

	matrices := make([]mgl32.Mat4, arm.Len())
	arm.Models(matrices, []transform.Transform{shoulder, elbow})
	arm.Skin(matrices, matrices)
	fmt.Printf("%.1f\n", mgl32.TransformCoordinate(mgl32.Vec3{2, 0, 0}, matrices[1]))
	// Output: [1.0 1.0 0.0]
}
