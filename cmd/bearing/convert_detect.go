package main

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// isAssetFile reports whether name is a glTF file, by its content or, so that a damaged
// one gets the right error, by its suffix. It leaves a pipe unread.
func isAssetFile(name string) bool {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(name)
	if err != nil {
		return false // the reader of poses will say why
	}
	defer func() { _ = file.Close() }() // it was only read
	return isAsset(file) || hasAssetSuffix(name)
}

func hasAssetSuffix(name string) bool {
	suffix := strings.ToLower(filepath.Ext(name))
	return suffix == ".glb" || suffix == ".gltf"
}

// isAsset reports whether r starts as a .glb or a .gltf does. Of JSON it reads only
// as far as the first key that tells glTF from NeRF.
func isAsset(r io.Reader) bool {
	const enough = 64 << 20
	text := bufio.NewReader(transform.NewReader(io.LimitReader(r, enough), unicode.BOMOverride(transform.Nop)))
	if magic, _ := text.Peek(4); string(magic) == "glTF" {
		// A title above a table may start so too, but has no zero bytes, as a .glb's version has.
		header, _ := text.Peek(8)
		return len(header) < 8 || header[7] == 0
	}
	decoder := json.NewDecoder(text)
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return false
	}
	for {
		key, err := decoder.Token()
		switch key {
		case "asset", "accessors", "animations", "bufferViews", "buffers", "extensionsUsed", "materials", "meshes", "nodes", "scenes":
			return true
		case "frames":
			return false
		}
		if err != nil || decoder.Decode(new(json.RawMessage)) != nil {
			return false
		}
	}
}
