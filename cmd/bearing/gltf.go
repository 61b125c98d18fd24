package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	glbMagic = "glTF"

	// The limits on a scene. A .glb's binary part is passed over, at any size.
	maxSceneJSON  = 512 << 20
	maxSceneNodes = 2_000_000
)

var errSceneSize = fmt.Errorf("its JSON is larger than the limit of %d MiB: export it as .glb", maxSceneJSON>>20)

// sceneNode is a node of a glTF scene, in world space.
type sceneNode struct {
	name    string // or "#12" for the unnamed node of that index
	world   mgl32.Mat4
	skinned bool // whether it has a mesh and a skin
}

// readScene reads the nodes of a .gltf or .glb file. It decodes nothing else, so
// it opens no other file and is not upset by what it does not need.
func readScene(in io.Reader) ([]sceneNode, error) {
	document, err := sceneJSON(bufio.NewReader(in))
	if err != nil {
		return nil, err
	}
	var outline sceneOutline
	err = json.Unmarshal(document, &outline)
	var syntax *json.SyntaxError
	switch unsupported := outline.checkSupported(); {
	case len(bytes.TrimSpace(document)) == 0:
		return nil, errors.New("it is empty")
	case errors.As(err, &syntax) && syntax.Offset >= int64(len(document)):
		return nil, errors.New("it is cut off: its JSON does not end")
	case errors.As(err, &syntax):
		return nil, fmt.Errorf("line %d is not glTF's JSON: %w", 1+bytes.Count(document[:syntax.Offset], []byte("\n")), err)
	case unsupported != nil: // before err, since another version has other types
		return nil, unsupported
	case err != nil:
		return nil, fmt.Errorf("it is not glTF 2: %w", err)
	case len(outline.Nodes) == 0:
		return nil, errors.New("it has no nodes")
	case len(outline.Nodes) > maxSceneNodes:
		return nil, fmt.Errorf("it has %s, more than the limit of %s", counted(len(outline.Nodes), "node"), grouped(maxSceneNodes))
	}
	var listed struct{ Nodes []json.RawMessage }
	if err := json.Unmarshal(document, &listed); err != nil {
		return nil, err
	}
	nodes := make([]gltfNode, len(listed.Nodes))
	for i, raw := range listed.Nodes {
		if nodes[i], err = decodeNode(raw); err != nil {
			return nil, fmt.Errorf("node %d: %w", i, err)
		}
	}
	return placeNodes(nodes, outline.Scenes)
}

// sceneOutline is what a document says around its nodes.
type sceneOutline struct {
	Asset              struct{ Version, MinVersion string }
	ExtensionsRequired []string
	Scenes             []gltfScene
	Nodes              []struct{} // counted before they take any memory
}

// harmlessExtension matches the extensions that do not move nodes: those of
// materials, textures, geometry, lights and animation.
var harmlessExtension = regexp.MustCompile(`^(KHR|EXT|MSFT|ADOBE)_(materials|texture|mesh|meshopt|draco|lights|animation|techniques|xmp)_|^KHR_(node_visibility|gaussian_splatting)$`)

// checkSupported refuses a document that a reader of glTF 2.0's nodes would misread.
// A later minor version is readable unless it names itself as the minimum.
func (o *sceneOutline) checkSupported() error {
	if major, _, _ := strings.Cut(o.Asset.Version, "."); o.Asset.Version != "" && major != "2" {
		return fmt.Errorf("it is glTF %.20q, not 2", o.Asset.Version)
	}
	if o.Asset.MinVersion != "" && o.Asset.MinVersion != "2.0" {
		return fmt.Errorf("its minVersion is %.20q, and bearing reads glTF 2.0", o.Asset.MinVersion)
	}
	for _, name := range o.ExtensionsRequired {
		if !harmlessExtension.MatchString(name) {
			return fmt.Errorf("it requires the extension %.80q, which bearing does not know and which may move its nodes", name)
		}
	}
	return nil
}

func isGLB(in *bufio.Reader) bool {
	magic, _ := in.Peek(len(glbMagic)) // an error shows again at the next read
	return string(magic) == glbMagic
}

// sceneJSON returns a .gltf file's text, or the JSON chunk of a .glb.
func sceneJSON(in *bufio.Reader) ([]byte, error) {
	var document []byte
	var err error
	if isGLB(in) {
		document, err = glbJSON(in)
	} else if document, err = io.ReadAll(io.LimitReader(in, maxSceneJSON+1)); len(document) > maxSceneJSON {
		err = errSceneSize
	}
	if err != nil {
		return nil, err
	}
	document, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), document)
	return bytes.TrimRight(document, "\x00"), err // some exporters pad the chunk with zeros
}

func glbJSON(in io.Reader) ([]byte, error) {
	var header struct {
		Magic, Version, Length, ChunkLength uint32
		ChunkType                           [4]byte
	}
	switch err := binary.Read(in, binary.LittleEndian, &header); {
	case err != nil:
		return nil, fmt.Errorf("it is cut off in its header: %w", err)
	case header.Version != 2:
		return nil, fmt.Errorf("it is glTF %d, not 2", header.Version)
	case string(header.ChunkType[:]) != "JSON":
		return nil, errors.New("its first chunk is not JSON")
	case header.ChunkLength > maxSceneJSON:
		return nil, errSceneSize
	}
	document, err := io.ReadAll(io.LimitReader(in, int64(header.ChunkLength)))
	if err != nil {
		return nil, err
	}
	start := int64(binary.Size(header))
	length := max(int64(header.Length), start+int64(header.ChunkLength))
	rest, err := io.Copy(io.Discard, io.LimitReader(in, length-start-int64(len(document))))
	if got := start + int64(len(document)) + rest; err == nil && got < length {
		err = fmt.Errorf("it is cut off: it has %d bytes of %d", got, length)
	}
	return document, err
}
