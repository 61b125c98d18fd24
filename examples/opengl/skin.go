package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/shape"
)

// jointBoxes returns, for each of so many joints, the box of the vertices that it moves.
func (m *mesh) jointBoxes(joints int) []shape.Box {
	moved := make([][]mgl32.Vec3, joints)
	for i, p := range m.positions {
		for k, joint := range m.joints[i] {
			if m.weights[i][k] > 0 {
				moved[int(joint)] = append(moved[int(joint)], p)
			}
		}
	}
	boxes := make([]shape.Box, joints)
	for joint, points := range moved {
		boxes[joint] = shape.BoxOf(points)
	}
	return boxes
}

// posedBounds covers a skinned mesh without touching a vertex. Each joint carries
// a vertex to somewhere in its own moved box, and the vertex is drawn between
// those places, so it is inside the box round them all.
func posedBounds(jointBoxes []shape.Box, skin []mgl32.Mat4) shape.Box {
	bounds := shape.BoxOf(nil) // empty
	for joint, box := range jointBoxes {
		bounds = bounds.Union(box.Transformed(skin[joint]))
	}
	return bounds
}

// posed returns m's vertices as mesh.vert skins them, in the character's space.
// Only a click needs them, and only for the few characters whose bounds it meets.
func (m *mesh) posed(skin []mgl32.Mat4) []mgl32.Vec3 {
	positions := make([]mgl32.Vec3, len(m.positions))
	for i, p := range m.positions {
		for k, joint := range m.joints[i] {
			moved := mgl32.TransformCoordinate(p, skin[int(joint)])
			positions[i] = positions[i].Add(moved.Mul(m.weights[i][k]))
		}
	}
	return positions
}
