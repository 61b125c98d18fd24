package main

import (
	"encoding/binary"
	"os"
	"strings"
	"testing"

	"github.com/bearing/bearing/internal/check"
)

// lampAsset has a triangle in a file beside it, a camera and a light.
const lampAsset = `{"extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "spot": {}}]}},
	"extensionsUsed": ["KHR_lights_punctual"], "asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
	"nodes": [{"mesh": 0, "translation": [100, 200, 300]}, {"camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}],
	"cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 10}}],
	"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
	"accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3, "min": [0, 0, 0], "max": [1, 1, 0]}],
	"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "lamp.bin", "byteLength": 36}]}`

func saveHere(t *testing.T, name, content string) {
	t.Helper()
	check.Is(t, name, os.WriteFile(name, []byte(content), 0o600), nil)
}

// saveAssetExamples writes the files that the manual's page on glTF converts.
func saveAssetExamples(t *testing.T) {
	saveHere(t, "lamp.bin", string(check.Must(binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0}))))
	saveHere(t, "lamp.gltf", lampAsset)
	says(t, "convert lamp.gltf -o house.glb", 0)
}

func TestAnAssetMovesAsAPointDoes(t *testing.T) {
	t.Chdir(t.TempDir())
	saveAssetExamples(t)
	saveHere(t, "no suffix", "\ufeff\r\n"+lampAsset)
	for flags, want := range map[string][3]float64{
		"":                              {100, 200, 300},
		"--from blender --from-unit cm": {1, 3, -2},
		"--to unity":                    {100, 200, -300},
		"--from gltf-model":             {-100, 200, -300},
		"--to unreal --to-unit cm":      {-30000, 10000, 20000},
	} {
		for _, input := range []string{"lamp.gltf", "house.glb", "no suffix"} {
			bearing(t, "", append([]string{"convert", input, "-o", "out.GLTF"}, strings.Fields(flags)...), 0)
			got := decode[struct {
				Nodes []struct{ Translation [3]float64 }
			}](t, readText("out.GLTF"))
			check.Equal(t, input+" "+flags, got.Nodes[0].Translation, want)
		}
	}
}

func TestTheReportOnAnAsset(t *testing.T) {
	t.Chdir(t.TempDir())
	saveAssetExamples(t)
	const line = "convert lamp.gltf --from unreal --from-unit cm -o out.glb"
	says(t, line, 0, "from unreal (FRU, unit 0.01 m) to gltf (RUB, unit 1 m)", "reversed for the mirror 1", "cameras scaled 1", "Epic's")
	says(t, "convert lamp.gltf -o out.glb", 0, "nothing moved")
	r := decode[assetReport](t, says(t, line+" --json", 0, `"mirrors": true`, `"output": "out.glb"`))
	check.Equal(t, "meshes, lights and added nodes", [3]int{r.Changed.Meshes, r.Changed.Lights, r.Changed.AddedNodes}, [3]int{1, 1, 1})
}

func TestARefusedAssetLeavesNoOutput(t *testing.T) {
	t.Chdir(t.TempDir())
	saveAssetExamples(t)
	saveHere(t, "draco.gltf", strings.Replace(lampAsset, `["KHR_lights_punctual"]`, `["KHR_draco_mesh_compression"]`, 1))
	saveHere(t, "outside.gltf", strings.Replace(lampAsset, "lamp.bin", "../lamp.bin", 1))
	saveHere(t, "cut.gltf", lampAsset[:300])
	saveHere(t, "cut.glb", readText("house.glb")[:100])
	saveHere(t, "empty.glb", "")
	check.Is(t, "linking", os.Link("lamp.bin", "link.glb"), nil)
	files, triangle := len(check.Must(os.ReadDir("."))), readText("lamp.bin")
	for line, cause := range map[string]string{
		"lamp.gltf":                               "-o",
		"lamp.gltf -o -":                          "-o",
		"lamp.gltf -o out.csv":                    ".glb",
		"lamp.gltf -o ./lamp.gltf":                "input",
		"lamp.gltf -o link.glb":                   "input",
		"lamp.gltf -o out.glb --from maya":        "maya",
		"lamp.gltf -o out.glb --to-unit league":   "--to-unit",
		"lamp.gltf -o out.glb --invert":           "--invert",
		"lamp.gltf -o out.glb --to-local RUB":     "--to-local",
		"lamp.gltf -o out.glb --from-euler unity": "--from-euler",
		"lamp.gltf -o out.glb --to-format csv":    "--to-format",
		"lamp.gltf -o out.glb --chart c.png":      "--chart",
		"lamp.gltf -o out.glb --point 1,2,3":      "--point",
		"draco.gltf -o out.glb":                   "KHR_draco_mesh_compression",
		"outside.gltf -o out.glb":                 "../lamp.bin",
		"cut.gltf -o out.glb":                     "cut.gltf: it is cut off",
		"cut.glb -o out.glb":                      "cut off",
		"empty.glb -o out.glb":                    "empty",
	} {
		says(t, "convert "+line, 2, cause)
		check.Equal(t, "files after "+line, len(check.Must(os.ReadDir("."))), files)
	}
	bearing(t, lampAsset, strings.Fields("convert - -o out.glb"), 2, "give its name")
	check.Equal(t, "the input", readText("lamp.gltf")+readText("lamp.bin"), lampAsset+triangle)
}

func TestPosesAreNotTakenForAnAsset(t *testing.T) {
	for _, text := range []string{"", "glTF cameras\nx,y,z", `{"w": 8, "frames": [], "asset": 1}`, `{"applied": {"nodes": []}}`, `["asset"]`, `{"a": `} {
		check.Equal(t, text, isAsset(strings.NewReader(text)), false)
	}
}
