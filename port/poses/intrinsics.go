package poses

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A camera is a set of intrinsics, as COLMAP holds them.
type camera struct {
	id            uint32
	model         string
	width, height uint64
	params        []float64
}

// placeholderCamera stands in where the output needs intrinsics and the input has none.
var placeholderCamera = camera{id: 1, model: "PINHOLE", width: 1920, height: 1080, params: []float64{1500, 1500, 960, 540}}

const placeholderCameraNote = "the input lacks intrinsics, so placeholders stand in: 1920×1080 pixels and a focal length of 1500"

// A cameraModel names its parameters by NeRF's keys. "f" is both focal lengths, and "-"
// is a distortion that NeRF has no key for.
type cameraModel struct {
	name    string
	params  []string
	fisheye bool
}

// cameraModels are COLMAP's, by their numbers in a binary file.
var cameraModels = []cameraModel{
	{"SIMPLE_PINHOLE", strings.Fields("f cx cy"), false},
	{"PINHOLE", strings.Fields("fl_x fl_y cx cy"), false},
	{"SIMPLE_RADIAL", strings.Fields("f cx cy k1"), false},
	{"RADIAL", strings.Fields("f cx cy k1 k2"), false},
	{"OPENCV", strings.Fields("fl_x fl_y cx cy k1 k2 p1 p2"), false},
	{"OPENCV_FISHEYE", strings.Fields("fl_x fl_y cx cy k1 k2 k3 k4"), true},
	{"FULL_OPENCV", strings.Fields("fl_x fl_y cx cy k1 k2 p1 p2 k3 - - -"), false},
	{"FOV", strings.Fields("fl_x fl_y cx cy -"), false},
	{"SIMPLE_RADIAL_FISHEYE", strings.Fields("f cx cy k1"), true},
	{"RADIAL_FISHEYE", strings.Fields("f cx cy k1 k2"), true},
	{"THIN_PRISM_FISHEYE", strings.Fields("fl_x fl_y cx cy k1 k2 - - k3 k4 - -"), true},
	{"RAD_TAN_THIN_PRISM_FISHEYE", strings.Fields("fl_x fl_y cx cy k1 k2 k3 k4 - - - - - - - -"), true},
}

// modelNumber returns the index of a model in cameraModels, or -1.
func modelNumber(name string) int {
	return slices.IndexFunc(cameraModels, func(m cameraModel) bool { return m.name == name })
}

// intrinsicKeys are the keys of a NeRF file that nerfCamera reads.
var intrinsicKeys = strings.Fields("w h fl_x fl_y cx cy k1 k2 k3 k4 p1 p2 camera_angle_x camera_angle_y camera_model is_fisheye")

// nerfKeys returns c as nerfstudio writes it, and whether those keys hold all of c.
func (c camera) nerfKeys() (keys object, complete bool) {
	keys.addNumber("w", float64(c.width))
	keys.addNumber("h", float64(c.height))
	number := modelNumber(c.model)
	if number < 0 {
		return keys, false
	}
	model, values := cameraModels[number], map[string]float64{}
	complete = true
	for i, name := range model.params {
		values[name] = c.params[i]
		if name == "-" && c.params[i] != 0 {
			complete = false
		}
	}
	if f, single := values["f"]; single {
		values["fl_x"], values["fl_y"] = f, f
	}
	written := cameraModels[modelNumber("OPENCV")]
	if model.fisheye {
		written = cameraModels[modelNumber("OPENCV_FISHEYE")]
	}
	for _, name := range written.params {
		keys.addNumber(name, values[name])
	}
	if !model.fisheye && values["k3"] != 0 {
		keys.addNumber("k3", values["k3"])
	}
	keys.addString("camera_model", written.name)
	return keys, complete
}

// nerfCamera returns the camera that a NeRF file's keys describe, without an id. Of two
// equal keys the later one counts. The note says what it made up or left out, if anything.
func nerfCamera(keys object) (c camera, note string, err error) {
	values, kind, fisheye := map[string]float64{}, "", false
	for _, m := range keys {
		switch {
		case m.key == "camera_model":
			err = json.Unmarshal(m.value, &kind)
		case m.key == "is_fisheye":
			err = json.Unmarshal(m.value, &fisheye)
		case string(m.value) != "null":
			values[m.key], err = parseNumber(strings.Trim(string(m.value), `"`))
		}
		if err != nil {
			return c, "", fmt.Errorf("%s: %w", m.key, err)
		}
	}
	if number := modelNumber(kind); number >= 0 {
		fisheye = fisheye || cameraModels[number].fisheye
	} else if kind != "" {
		return placeholderCamera, fmt.Sprintf("COLMAP has no camera model %.40q, so a placeholder stands in", kind), nil
	}
	if cmp.Or(values["fl_x"], values["fl_y"], values["camera_angle_x"], values["camera_angle_y"]) == 0 {
		return placeholderCamera, placeholderCameraNote, nil
	}
	if note, err = completePinhole(values); err != nil {
		return c, "", err
	}

	c = camera{model: "PINHOLE", width: uint64(values["w"]), height: uint64(values["h"])}
	switch {
	case fisheye:
		c.model = "OPENCV_FISHEYE"
	case values["k3"] != 0:
		c.model = "FULL_OPENCV"
	case cmp.Or(values["k1"], values["k2"], values["p1"], values["p2"]) != 0:
		c.model = "OPENCV"
	}
	names := cameraModels[modelNumber(c.model)].params
	for _, name := range names {
		c.params = append(c.params, values[name])
	}
	for _, name := range []string{"k4", "p1", "p2"} {
		if values[name] != 0 && !slices.Contains(names, name) {
			note = strings.TrimPrefix(fmt.Sprintf("%s; COLMAP's %s camera cannot hold the distortion %s", note, c.model, name), "; ")
		}
	}
	return c, note, nil
}

// completePinhole adds the size, focal lengths and principal point that values imply but lack.
func completePinhole(values map[string]float64) (note string, err error) {
	if values["w"] == 0 || values["h"] == 0 {
		const side = 800 // of the original NeRF's pictures, whose files give no size
		values["w"] = cmp.Or(values["w"], math.Round(2*values["cx"]), side)
		values["h"] = cmp.Or(values["h"], math.Round(2*values["cy"]), side)
		note = fmt.Sprintf("the input lacks the images' size, so a placeholder stands in: %g×%g pixels", values["w"], values["h"])
	}
	for _, axis := range [][2]string{{"x", "w"}, {"y", "h"}} {
		size := values[axis[1]]
		if size < 1 || size > math.MaxUint32 || size != math.Trunc(size) {
			return "", fmt.Errorf("%s is %g, which is no number of pixels", axis[1], size)
		}
		if angle := values["camera_angle_"+axis[0]]; values["fl_"+axis[0]] == 0 && angle != 0 {
			if angle < 1e-9 || angle >= math.Pi {
				return "", fmt.Errorf("camera_angle_%s is %g, which is no field of view in radians", axis[0], angle)
			}
			values["fl_"+axis[0]] = size / 2 / math.Tan(angle/2)
		}
		if _, given := values["c"+axis[0]]; !given {
			values["c"+axis[0]] = size / 2
		}
	}
	values["fl_x"], values["fl_y"] = cmp.Or(values["fl_x"], values["fl_y"]), cmp.Or(values["fl_y"], values["fl_x"])
	return note, nil
}
