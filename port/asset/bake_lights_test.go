package asset_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

// lightMembers has a spot light on an animated node, a sun below it, and a point light.
const lightMembers = `,"extensions":{"KHR_lights_punctual":{"lights":[{"type":"spot","spot":{}},{"type":"directional"},{"type":"point"}]}},
	"nodes":[{"translation":[0,1,5],"rotation":[0,0.6,0,0.8],"children":[1],"extensions":{"KHR_lights_punctual":{"light":0}}},
	{"translation":[2,0,1],"rotation":[0.6,0,0,0.8],"extensions":{"KHR_lights_punctual":{"light":1}}},
	{"translation":[3,4,5],"extensions":{"KHR_lights_punctual":{"light":2}}}]`

// lights returns the world matrix of each light, by the light's index.
func (d *drawing) lights(u float64) map[int]mgl64.Mat4 {
	lights := map[int]mgl64.Mat4{}
	for i, node := range d.Nodes {
		if reference, ok := node.Extensions["KHR_lights_punctual"]; ok {
			lights[reference.Light] = d.world(i, u)
		}
	}
	return lights
}

func TestLightsKeepTheirAimAndTop(t *testing.T) {
	const pointLight = 2
	for _, c := range []struct {
		conversion string
		w          mgl64.Mat3
		leaves     int
	}{
		{"(x, -z, y)", mgl64.Mat3{1, 0, 0, 0, 0, 1, 0, -1, 0}, 2},
		{"(x, y, -z)", mgl64.Mat3{1, 0, 0, 0, 1, 0, 0, 0, -1}, 2},
		// These keep Z, so only a light's top can go wrong.
		{"(-y, x, z)", mgl64.Mat3{0, 1, 0, -1, 0, 0, 0, 0, 1}, 2},
		{"(x, -y, z)", mgl64.Mat3{1, 0, 0, 0, -1, 0, 0, 0, 1}, 2},
		{"(-x, y, z)", mgl64.Mat3{-1, 0, 0, 0, 1, 0, 0, 0, 1}, 0},
	} {
		before, after := drawingOf(hardAsset(lightMembers)), drawingOf(baked(hardAsset(lightMembers), c.conversion))
		if added := len(after.Nodes) - len(before.Nodes); added != c.leaves {
			t.Errorf("%s: %d nodes added, want %d", c.conversion, added, c.leaves)
		}
		for _, u := range []float64{-1, 0.3} {
			for light := range 3 {
				for what, column := range map[string]int{"top": 1, "aim": 2, "place": 3} {
					if light == pointLight && what != "place" {
						continue
					}
					got, want := after.lights(u)[light].Col(column).Vec3(), c.w.Mul3x1(before.lights(u)[light].Col(column).Vec3())
					if !(got.Sub(want).Len() <= 1e-5) {
						t.Errorf("%s: light %d's %s is %v, want %v", c.conversion, light, what, got, want)
					}
				}
			}
		}
	}
}
