package transform_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/transform"
)

func ExampleTree_SetLocals() {
	var tree transform.Tree
	arm, _ := tree.Add(transform.Node{}, transform.Identity())
	hand, _ := tree.Add(arm, transform.Identity())
	nodes, worlds := []transform.Node{arm, hand}, make([]mgl32.Mat4, 2)

	poses := []transform.Transform{transform.At(mgl32.Vec3{0, 2, 0}), transform.At(mgl32.Vec3{1, 0, 0})}
	if err := tree.SetLocals(nodes, poses); err != nil {
		log.Fatal(err)
	}
	if err := tree.Worlds(worlds, nodes); err != nil {
		log.Fatal(err)
	}
	fmt.Println(worlds[1].Col(3))
	// Output: [1 2 0 1]
}

func ExampleTree_SetWorldPosition() {
	var tree transform.Tree
	ship, _ := tree.Add(transform.Node{}, transform.At(mgl32.Vec3{0, 0, 10}))
	crate, _ := tree.Add(ship, transform.Identity())
	if err := tree.SetWorldPosition(crate, mgl32.Vec3{1, 0, 12}); err != nil {
		log.Fatal(err)
	}
	local, _ := tree.Local(crate)
	fmt.Println(local.Position)
	// Output: [1 0 2]
}

func ExampleTree_UnmarshalBinary() {
	var tree, loaded transform.Tree
	ship, _ := tree.Add(transform.Node{}, transform.At(mgl32.Vec3{0, 0, 10}))
	data, _ := tree.MarshalBinary()

	fmt.Println(loaded.UnmarshalBinary(data[:40]))
	if err := loaded.UnmarshalBinary(data); err != nil {
		log.Fatal(err)
	}
	ship, _ = loaded.Node(ship.ID())
	fmt.Println(loaded.WorldPosition(ship))
	// Output:
	// the saved tree cannot be loaded: it is cut short
	// [0 0 10] <nil>
}
