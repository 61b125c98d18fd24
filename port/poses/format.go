package poses

import (
	"fmt"
	"strings"

	"github.com/bearing/bearing/space/space64"
)

// Format is a kind of pose file. The empty Format leaves the choice to the call
// that takes it.
type Format string

// The formats.
const (
	CSV    Format = "csv"    // object to world, in columns named by a header
	TUM    Format = "tum"    // camera to world: time, position and quaternion
	KITTI  Format = "kitti"  // camera to world: a 3×4 matrix, by rows
	COLMAP Format = "colmap" // world to camera: a folder of text or binary files
	NeRF   Format = "nerf"   // camera to world: transforms.json
)

// ParseFormat returns the format with this name, in any letter case, or an error
// that lists the names.
func ParseFormat(name string) (Format, error) {
	switch f := Format(strings.ToLower(strings.TrimSpace(name))); f {
	case CSV, TUM, KITTI, COLMAP, NeRF:
		return f, nil
	}
	return "", fmt.Errorf("%q is not a format of poses: give csv, tum, kitti, colmap or nerf", name)
}

// Axes returns the axes that f's world is taken to have, and those of its cameras.
// Both are zero for CSV, which defines none, and for an unknown format.
func (f Format) Axes() (world, local space64.Convention) {
	switch f {
	case TUM, KITTI, COLMAP:
		return letters("RDF"), letters("RDF")
	case NeRF:
		return letters("RFU"), letters("RUB")
	}
	return world, local
}

func (f Format) storesInverse() bool { return f == COLMAP }

// letters returns the convention that a constant spells.
func letters(s string) space64.Convention {
	c, err := space64.ParseConvention(s)
	if err != nil {
		panic(err)
	}
	return c
}
