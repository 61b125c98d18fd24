package asset

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"strings"

	"github.com/bearing/bearing/internal/whole"
)

// WriteFile saves the asset as one self-contained file, a .glb or a .gltf by the
// suffix of path. It writes the whole file or nothing, and refuses a path that is one
// of [Asset.Files], by any name or link.
func (a *Asset) WriteFile(path string) error {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".glb":
		return whole.WriteFile(path, a.files, a.WriteGLB)
	case ".gltf":
		return whole.WriteFile(path, a.files, a.WriteGLTF)
	}
	return fmt.Errorf("cannot write %s: its name must end in .glb or .gltf", path)
}

// WriteGLB writes the asset as a .glb, with its images inside. Its buffers become
// one, without the views that no accessor or image uses.
func (a *Asset) WriteGLB(w io.Writer) error {
	out, err := a.pack()
	if err != nil {
		return err
	}
	text, err := encodeJSON(out.doc)
	if err != nil {
		return err
	}
	text = append(text, "   "[:aligned(len(text))-len(text)]...)
	header := glbHeader{Magic: [4]byte([]byte(glbMagic)), Version: 2, First: chunkHeader{uint32(len(text)), [4]byte([]byte(jsonChunk))}}
	if out.size > 0 {
		text = append(binary.LittleEndian.AppendUint32(text, uint32(out.size)), binaryChunk...)
	}
	header.Length = uint32(int64(binary.Size(header)+len(text)) + out.size)
	if err := binary.Write(w, binary.LittleEndian, header); err != nil {
		return err
	}
	if _, err := w.Write(text); err != nil {
		return err
	}
	return out.writeBuffer(w)
}

// WriteGLTF is like [Asset.WriteGLB], but writes JSON with the buffer in a data URI.
func (a *Asset) WriteGLTF(w io.Writer) error {
	out, err := a.pack()
	if err != nil {
		return err
	}
	mark := rand.Text() // where the buffer goes, so that its base64 is never in memory
	out.buffer["uri"] = "data:application/octet-stream;base64," + mark
	text, err := encodeJSON(out.doc)
	if err != nil {
		return err
	}
	before, after, _ := bytes.Cut(text, []byte(mark))
	if _, err := w.Write(before); err != nil {
		return err
	}
	encoder := base64.NewEncoder(base64.StdEncoding, w)
	if err := cmp.Or(out.writeBuffer(encoder), encoder.Close()); err != nil {
		return err
	}
	_, err = w.Write(after)
	return err
}

func encodeJSON(doc object) ([]byte, error) {
	var text bytes.Buffer
	e := json.NewEncoder(&text)
	e.SetEscapeHTML(false)
	err := e.Encode(doc)
	return text.Bytes(), err
}

// output is an asset laid out in one buffer. It shares what it does not change with the asset.
type output struct {
	asset  *Asset
	doc    object
	buffer object
	placed map[int]int // a view's index here, by its index in the asset
	parts  [][]byte    // each view's bytes
	size   int64       // of the buffer, with each view padded to four bytes
	err    error
}

func (a *Asset) pack() (*output, error) {
	if err := checkViewUsers(a.doc, ""); err != nil {
		return nil, err
	}
	out := &output{asset: a, doc: maps.Clone(a.doc), buffer: object{}, placed: map[int]int{}}
	for _, key := range []string{"accessors", "images"} {
		users, err := getObjects(a.doc, key)
		if err != nil {
			return nil, err
		}
		if len(users) > 0 {
			delete(out.doc, key)
		}
		for _, user := range users {
			user = out.withView(user)
			if listed, ok := user["sparse"].(object); ok && key == "accessors" {
				indices, _ := listed["indices"].(object)
				values, _ := listed["values"].(object)
				listed = maps.Clone(listed)
				listed["indices"], listed["values"] = out.withView(indices), out.withView(values)
				user["sparse"] = listed
			}
			appendObject(out.doc, key, user)
		}
	}
	if out.size > 0 {
		maps.Copy(out.buffer, a.buffer)
		out.buffer["byteLength"] = out.size
		out.doc["buffers"] = []any{out.buffer}
	}
	return out, out.err
}

// withView returns a copy of user whose bufferView, if it has one, is in the output.
func (out *output) withView(user object) object {
	user = maps.Clone(user)
	i, ok := asInt(user["bufferView"])
	if !ok {
		return user
	}
	if _, ok := out.placed[i]; !ok {
		a := out.asset
		fields, data := maps.Clone(a.views[i].fields), a.views[i].data
		fields["buffer"], fields["byteOffset"], fields["byteLength"] = 0, out.size, len(data)
		out.placed[i] = appendObject(out.doc, "bufferViews", fields)
		out.parts = append(out.parts, data)
		out.err = cmp.Or(out.err, a.spend(&out.size, int64(aligned(len(data))), a.dataAllowance()))
	}
	user["bufferView"] = out.placed[i]
	return user
}

func (out *output) writeBuffer(w io.Writer) error {
	var zeros [3]byte
	for _, data := range out.parts {
		if _, err := w.Write(data); err != nil {
			return err
		}
		if _, err := w.Write(zeros[:aligned(len(data))-len(data)]); err != nil {
			return err
		}
	}
	return nil
}

// checkViewUsers refuses an extension that refers to buffer views, which pack would
// drop or renumber under it. extension names the one that value is in, or is "".
func checkViewUsers(value any, extension string) (err error) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			err = cmp.Or(err, checkViewUsers(item, extension))
		}
	case object:
		for key, member := range value {
			switch {
			case extension != "" && (key == "bufferView" || key == "propertyTables"):
				return fmt.Errorf("its extension %.80q has buffer views of its own, which bearing cannot carry over", extension)
			case key == "extensions":
				named, _ := member.(object)
				for name, content := range named {
					err = cmp.Or(err, checkViewUsers(content, name))
				}
			case key != "extras":
				err = cmp.Or(err, checkViewUsers(member, extension))
			}
		}
	}
	return err
}
