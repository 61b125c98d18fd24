package asset

import (
	"fmt"
	"math"
)

// MaxJSON is the most bytes of JSON that a .gltf, or the first chunk of a .glb, may have.
const MaxJSON = 512 << 20

// ErrJSONSize is the error for more JSON than [MaxJSON].
var ErrJSONSize = fmt.Errorf("its JSON is larger than the limit of %d MiB: export it as .glb", MaxJSON>>20)

const (
	maxNodes = 2_000_000

	// The limits on a whole asset. ReadNodes keeps too little to need them.
	maxBytes    = math.MaxInt32 // of its binary data, read or written
	maxDepth    = 200           // of nested lists and objects
	maxWeight   = 768 << 20     // the memory that its decoded JSON is estimated to take
	maxViewless = 1 << 26       // items in an accessor without a buffer view
)

func checkNodeCount(n int) error {
	if n > maxNodes {
		return fmt.Errorf("it has %d nodes, more than the limit of %d million", n, maxNodes/1_000_000)
	}
	return nil
}

// Accessors and views may overlap, and an accessor may have no bytes at all, so a
// small file can describe any amount of data. These allowances tie memory and time to
// the input's size. A real asset grows most when its positions are bytes, which become
// floats, and a mirror adds indices to them.
func (a *Asset) dataAllowance() int64 { return min(128<<20+8*a.size, maxBytes) }
func (a *Asset) workAllowance() int64 { return 1<<30 + 16*a.size }

// spend adds n bytes to a running total, unless that would pass its allowance.
func (a *Asset) spend(total *int64, n, allowance int64) error {
	if *total+n > allowance {
		return fmt.Errorf("the asset's accessors and views come to more than %d MiB, the limit for an asset of %d bytes", allowance>>20, a.size)
	}
	*total += n
	return nil
}
