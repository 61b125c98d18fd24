package asset

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

const (
	lightsExtension     = "KHR_lights_punctual"
	instancingExtension = "EXT_mesh_gpu_instancing"
	volumeExtension     = "KHR_materials_volume"
	pointerExtension    = "KHR_animation_pointer"
)

// convertedExtensions hold coordinates or lengths that Convert knows.
var convertedExtensions = []string{
	lightsExtension, instancingExtension, volumeExtension, pointerExtension, "KHR_mesh_quantization",
}

// passedExtensions depend on neither the axes nor the unit. Anisotropy's
// direction is in tangent space, which moves with the tangents, and
// iridescence's thickness is in nanometres whatever the scene's unit.
var passedExtensions = []string{
	"EXT_texture_avif",
	"EXT_texture_webp",
	"KHR_materials_anisotropy",
	"KHR_materials_clearcoat",
	"KHR_materials_diffuse_transmission",
	"KHR_materials_dispersion",
	"KHR_materials_emissive_strength",
	"KHR_materials_ior",
	"KHR_materials_iridescence",
	"KHR_materials_pbrSpecularGlossiness",
	"KHR_materials_sheen",
	"KHR_materials_specular",
	"KHR_materials_transmission",
	"KHR_materials_unlit",
	"KHR_materials_variants",
	"KHR_texture_basisu",
	"KHR_texture_transform",
	"KHR_xmp_json_ld",
}

// checkExtensions refuses each extension that is neither converted nor passed,
// whether the asset declares it or only uses it.
func (b *baker) checkExtensions() {
	names := map[string]bool{}
	for _, key := range []string{"extensionsUsed", "extensionsRequired"} {
		declared, err := getStrings(b.root, key)
		b.ok(err)
		for _, name := range declared {
			names[name] = true
		}
	}
	findExtensions(b.root, names)

	var refused []string
	for _, name := range slices.Sorted(maps.Keys(names)) {
		switch {
		case slices.Contains(passedExtensions, name):
			b.report.PassedExtensions = append(b.report.PassedExtensions, name)
		case !slices.Contains(convertedExtensions, name):
			refused = append(refused, strconv.Quote(name))
		}
	}
	if len(refused) > 0 {
		b.failf("cannot convert what %s may hold: export the asset without it", strings.Join(refused, ", "))
	}
}

// findExtensions adds to names each extension that appears in v, outside the
// extras and metadata, whose keys are the user's own.
func findExtensions(v any, names map[string]bool) {
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			findExtensions(item, names)
		}
	case object:
		extensions, _ := v["extensions"].(object)
		for name := range extensions {
			names[name] = true
		}
		for key, item := range v {
			if key != "extras" && key != "KHR_xmp_json_ld" {
				findExtensions(item, names)
			}
		}
	}
}
