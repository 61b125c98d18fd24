package asset

import (
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// poseMembers are the members of a node, and the paths of an animation
// channel, that make up a pose.
var poseMembers = []struct {
	key, instanceKey string
	quantity         quantity
}{
	{"translation", "TRANSLATION", asPoint},
	{"rotation", "ROTATION", asRotation},
	{"scale", "SCALE", asScale},
}

func (b *baker) convertNodes() {
	for node := range b.each(b.root, "nodes") {
		changed := b.convertMember(node, "matrix", asMatrix)
		for _, m := range poseMembers {
			changed = b.convertMember(node, m.key, m.quantity) || changed
		}
		if changed {
			b.report.Nodes++
		}
		b.convertInstances(b.child(node, "extensions", instancingExtension, "attributes"))
	}
	for skin := range b.each(b.root, "skins") {
		if b.use(skin, "inverseBindMatrices", role{quantity: asMatrix}) {
			b.report.Skins++
		}
	}
}

func (b *baker) convertInstances(attributes object) {
	changed := false
	for _, m := range poseMembers {
		changed = b.use(attributes, m.instanceKey, role{quantity: m.quantity}) || changed
	}
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		if name != "TRANSLATION" && name != "ROTATION" && name != "SCALE" {
			b.use(attributes, name, role{})
			b.noteCustom(name)
		}
	}
	if changed {
		b.report.InstancedNodes++
	}
}

// convertLengths scales what cameras, lights and materials measure in lengths.
func (b *baker) convertLengths() {
	for camera := range b.each(b.root, "cameras") {
		perspective := b.scaleLengths(b.child(camera, "perspective"), "znear", "zfar")
		orthographic := b.scaleLengths(b.child(camera, "orthographic"), "znear", "zfar", "xmag", "ymag")
		if perspective || orthographic {
			b.report.Cameras++
		}
	}
	for light := range b.each(b.child(b.root, "extensions", lightsExtension), "lights") {
		changed := b.scaleLengths(light, "range")
		if light["type"] != "directional" && b.rules[asIntensity].changes() {
			if light["intensity"] == nil {
				light["intensity"] = jsonInt(1) // The default must scale too.
			}
			changed = b.convertMember(light, "intensity", asIntensity) || changed
		}
		if changed {
			b.report.Lights++
		}
	}
	for material := range b.each(b.root, "materials") {
		if b.scaleLengths(b.child(material, "extensions", volumeExtension), "thicknessFactor", "attenuationDistance") {
			b.report.Materials++
		}
	}
}

func (b *baker) scaleLengths(o object, keys ...string) (changed bool) {
	for _, key := range keys {
		changed = b.convertMember(o, key, asLength) || changed
	}
	return changed
}

// addLeaves moves each camera and light that the conversion would misaim to a
// new child of its node. Both look down their node's -Z whatever the world's
// axes, and turning the node itself would turn its mesh and children too.
func (b *baker) addLeaves() {
	turn := leafTurn(b.rules[asDirection])
	if turn == mgl64.Ident3() {
		return
	}
	lights := b.list(b.child(b.root, "extensions", lightsExtension), "lights")
	for node := range b.each(b.root, "nodes") {
		leaf := object{}
		if node["camera"] != nil {
			leaf["camera"] = node["camera"]
			delete(node, "camera")
		}
		// A point light has no aim. The others keep their top too, which orients a shadow map.
		if reference := b.child(node, "extensions", lightsExtension); reference != nil {
			if light, _ := b.follow(reference, "light", lights); light["type"] != "point" {
				leaf["extensions"] = object{lightsExtension: reference}
				extensions := b.child(node, "extensions")
				delete(extensions, lightsExtension)
				if len(extensions) == 0 {
					delete(node, "extensions")
				}
			}
		}
		if len(leaf) > 0 {
			leaf["rotation"] = quarterTurnsJSON(turn)
			node["children"] = append(b.list(node, "children"), jsonInt(appendObject(b.root, "nodes", leaf)))
			b.report.AddedNodes++
		}
	}
}

// leafTurn returns the rotation that takes a camera's -Z and +Y where axes
// does. A mirror is undone along X, which keeps both.
func leafTurn(axes rule) (turn mgl64.Mat3) {
	for to, t := range axes {
		turn.Set(to, t.from, t.factor)
	}
	if turn.Det() < 0 {
		turn.SetCol(0, turn.Col(0).Mul(-1))
	}
	return turn
}

// quarterTurnsJSON returns the quaternion of a rotation that takes axes to
// axes. The squares of its components are multiples of 1/4, and rounding to
// those gives the same digits on every processor.
func quarterTurnsJSON(turn mgl64.Mat3) []any {
	q := mgl64.Mat4ToQuat(turn.Mat4())
	xyzw := []float64{q.X(), q.Y(), q.Z(), q.W}
	for i, x := range xyzw {
		xyzw[i] = math.Copysign(math.Sqrt(math.Round(4*x*x)/4), x)
	}
	return jsonNumbers(xyzw...)
}
