package poses

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"
)

// What nerfstudio's converter adds to a COLMAP image: a folder before its name, and a key for its id.
const (
	imageFolder = "images/"
	imageIDKey  = "colmap_im_id"
)

// writeNeRF writes s as a transforms.json, and returns notes on its placeholders.
func writeNeRF(w io.Writer, s *Set, o WriteOptions) (notes []string, err error) {
	names, notes := imageNames(s.Poses)
	scene, folder := &nerfScene{frames: make([]nerfFrame, len(s.Poses))}, ""
	switch a := s.Attachment.(type) {
	case *nerfScene:
		scene = a
	case *colmapModel:
		var more []string
		scene, more = a.nerfScene()
		folder, notes = imageFolder, append(notes, more...)
	default:
		scene.before, _ = placeholderCamera.nerfKeys()
		notes = append(notes, placeholderCameraNote)
	}
	if len(scene.frames) != len(s.Poses) {
		return nil, errAttachmentCount
	}
	if i := slices.IndexFunc(names, func(name string) bool { return !utf8.ValidString(name) }); i >= 0 {
		return nil, fmt.Errorf("the name %.80q is not UTF-8, which JSON needs", names[i])
	}

	out := &nerfWriter{Writer: bufio.NewWriter(w)}
	out.open("{")
	out.members(scene.before)
	out.key("frames")
	out.open("[")
	for i, frame := range scene.frames {
		o.report(i+1, len(s.Poses))
		out.item()
		out.open("{")
		out.members(object{{"file_path", quoteJSON(folder + names[i])}})
		out.matrix("transform_matrix", s.Poses[i].Matrix(), 4)
		for _, p := range frame.shutter {
			out.matrix(p.key, p.matrix, 4)
		}
		out.members(frame.keys)
		out.close("}")
	}
	out.close("]")
	if scene.applied != nil {
		out.matrix("applied_transform", *scene.applied, scene.appliedRows)
	}
	out.members(scene.after)
	out.close("}\n")
	return notes, errors.Join(out.err, out.Flush())
}

// nerfScene returns what nerfstudio's converter keeps of m, and notes on the rest of its intrinsics.
func (m *colmapModel) nerfScene() (scene *nerfScene, notes []string) {
	scene = &nerfScene{frames: make([]nerfFrame, len(m.images))}
	if m.applied != mgl64.Ident4() {
		scene.applied, scene.appliedRows = &m.applied, 3
	}
	cameras := m.cameras
	if len(cameras) == 0 {
		cameras, notes = []camera{placeholderCamera}, []string{placeholderCameraNote}
	}
	keys, partial := map[uint32]object{}, map[string]bool{}
	for _, c := range cameras {
		var complete bool
		if keys[c.id], complete = c.nerfKeys(); !complete && !partial[c.model] {
			partial[c.model] = true
			notes = append(notes, fmt.Sprintf("NeRF cannot hold all the parameters of a %.40s camera: undistort the images in COLMAP first", c.model))
		}
	}
	if len(cameras) == 1 {
		scene.before, keys = keys[cameras[0].id], nil
	}
	for i, image := range m.images {
		scene.frames[i].keys.addNumber(imageIDKey, float64(image.id))
		scene.frames[i].keys = append(scene.frames[i].keys, keys[image.camera]...)
	}
	return scene, notes
}

// A nerfWriter writes indented JSON as it goes, with a matrix's row on each line. Its
// Writer keeps the first error for Flush.
type nerfWriter struct {
	*bufio.Writer
	depth int
	empty bool // whether the innermost object or list has no item yet
	err   error
}

func (w *nerfWriter) text(s string) { _, _ = w.WriteString(s) }

func (w *nerfWriter) newLine() {
	w.text("\n")
	for range w.depth {
		w.text("  ")
	}
}

func (w *nerfWriter) open(bracket string) {
	w.text(bracket)
	w.depth, w.empty = w.depth+1, true
}

func (w *nerfWriter) close(bracket string) {
	w.depth, w.empty = w.depth-1, false
	w.newLine()
	w.text(bracket)
}

func (w *nerfWriter) item() {
	if !w.empty {
		w.text(",")
	}
	w.empty = false
	w.newLine()
}

func (w *nerfWriter) key(key string) {
	w.item()
	_, _ = w.Write(quoteJSON(key))
	w.text(": ")
}

func (w *nerfWriter) members(o object) {
	for _, m := range o {
		w.key(m.key)
		_, _ = w.Write(m.value)
	}
}

func (w *nerfWriter) matrix(key string, m mgl64.Mat4, rows int) {
	if !allFinite(m[:]) {
		w.err = fmt.Errorf("a %s is not finite", key)
	}
	w.key(key)
	w.open("[")
	for i := range rows {
		w.item()
		line := append(w.AvailableBuffer(), '[')
		for k, x := range m.Row(i) {
			if k > 0 {
				line = append(line, ", "...)
			}
			line = appendNumber(line, x)
		}
		_, _ = w.Write(append(line, ']'))
	}
	w.close("]")
}
