package match_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/bearing/bearing/compare/match"
	"github.com/bearing/bearing/port/poses"
)

func ExampleFind() {
	// Two sets, as poses.Open would return them. The second holds OpenGL's view matrices.
	truth, mine := &poses.Set{Format: poses.KITTI}, &poses.Set{Format: poses.KITTI}
	truth.World, truth.Local = poses.KITTI.Axes()
	mine.World, mine.Local = poses.KITTI.Axes()
	for _, p := range []mgl64.Vec3{{1, 0, 2}, {2, 1, 0}, {0, 3, 1}, {-1, 1, 4}} {
		camera := poses.Pose{Position: p, Rotation: mgl64.QuatRotate(p.X(), p.Normalize())}
		truth.Poses = append(truth.Poses, camera)
		camera.Rotation = camera.Rotation.Mul(mgl64.Quat{V: mgl64.Vec3{1, 0, 0}})
		mine.Poses = append(mine.Poses, camera.Inverse())
	}

	found, err := match.Find(truth, mine)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found.Cause())
	if found.Decided() {
		fmt.Println("mirrored:", found.Answers[0].Mirrored())
	}
	// Output:
	// The second file stores world to camera, and its cameras look along -Z (with +Y up and +X right).
	// mirrored: false
}
