package asset

import (
	"maps"
	"slices"

	"github.com/bearing/bearing/space/space64"
)

// Report counts what [Asset.Convert] changed.
type Report struct {
	Nodes              int `json:"nodes"`              // whose own pose changed
	Meshes             int `json:"meshes"`             // whose vertices or winding were converted
	MorphTargets       int `json:"morphTargets"`       // in all primitives
	ReversedPrimitives int `json:"reversedPrimitives"` // whose triangles were reversed for a mirror
	Skins              int `json:"skins"`              // whose inverse bind matrices were converted
	Channels           int `json:"channels"`           // of animations
	InstancedNodes     int `json:"instancedNodes"`     // whose instances were converted
	Cameras            int `json:"cameras"`            // whose distances or sizes were scaled
	Lights             int `json:"lights"`             // whose range or intensity was scaled
	Materials          int `json:"materials"`          // whose volume was scaled
	Accessors          int `json:"accessors"`          // written anew, added ones included

	AddedNodes     int `json:"addedNodes"`     // leaves that took over a camera or light
	AddedAccessors int `json:"addedAccessors"` // new indices, and copies for uses that differ

	// PassedExtensions names the asset's extensions that needed no change.
	PassedExtensions []string `json:"passedExtensions,omitempty"`

	// CopiedAttributes names the application's own attributes, such as _VELOCITY.
	// glTF does not say what they mean, so any coordinates in them are still the old ones.
	CopiedAttributes []string `json:"copiedAttributes,omitempty"`
}

// Convert bakes c into the asset: at every time of every animation, a vertex that was
// drawn at p is then drawn at c.Point(p). There is no correcting root. Each local pose
// M becomes c.Matrix(M), a mirror reverses the triangles, and everything keeps its
// index and name. Converted accessors hold floats, even if they were quantised.
//
// Cameras and lights look at the same things with the same top. Since they always
// look down -Z, one that needs a turn moves to a new child of its node. Their lengths
// and those of volumes scale by c's unit, and point and spot intensities by its square.
//
// Convert returns an error, and leaves the asset as it was, for an extension or an
// animation target that it does not know, for a malformed part that it must change,
// and for a number that is not finite or would not be.
func (a *Asset) Convert(c space64.Conversion) (Report, error) {
	b := newBaker(a, c)
	for _, step := range []func(){
		b.checkExtensions,
		b.convertNodes,
		b.convertLengths,
		b.addLeaves,
		b.convertMeshes,
		b.convertAnimations,
		b.convertAccessors,
	} {
		if step(); b.err != nil {
			return Report{}, b.err
		}
	}
	b.report.CopiedAttributes = slices.Sorted(maps.Keys(b.custom))
	*a = *b.asset
	return b.report, nil
}

// A baker converts a draft of an asset, which shares only bytes with the original.
// It first goes through the document, noting how each accessor is used, and then
// converts the accessors.
type baker struct {
	asset     *Asset
	root      object
	accessors []any // those that the original has
	rules     map[quantity]rule
	mirrors   bool

	uses       map[int][]reference // by accessor
	newIndices map[[2]int]any      // the accessor made for unindexed primitives, by quantity and count

	report Report
	custom map[string]bool // the names of the application's own attributes
	place  string          // what is being converted, for errors
	err    error           // the first fault
}

func newBaker(a *Asset, c space64.Conversion) *baker {
	draft := *a
	draft.doc, _ = copyJSON(a.doc).(object)
	draft.views = slices.Clone(a.views)
	draft.work, draft.made = 0, 0
	b := &baker{
		asset: &draft, root: draft.doc, rules: rulesOf(c), mirrors: c.Mirrors(),
		uses: map[int][]reference{}, newIndices: map[[2]int]any{}, custom: map[string]bool{},
	}
	draft.accessors, b.err = getObjects(draft.doc, "accessors")
	b.accessors = b.list(b.root, "accessors")
	return b
}
