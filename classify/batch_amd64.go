//go:build !purego

package classify

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/internal/batch"
	"github.com/bearing/bearing/internal/vec"
)

// laneMargin is the filter's margin in float32 lanes, derived as margin is, with
// u = 2⁻²⁴. The position is exact, and the normals' float64 errors are too small to count.
//
// The sine is off by 1u for the rounded normal, 1u for d and 3u for the dot product.
// In proportion to it come 1.5u from |d|², and 0.5u each from (n·d)², the rounded
// threshold, its product with |d|² and the allowance for underflow. Those 3.5u of a
// sine of at most 1/2 bring the sum to 6.75u.
const laneMargin = 0x1p-21 // 8u

// laneFilter is an Observer as the kernel reads it.
type laneFilter struct {
	position, front, right, above [3]float32
	inner, outer                  float32
}

// sidesBlocks does the whole blocks of a batch, if the processor can, and
// returns where the plain loop takes over.
func sidesBlocks(o *Observer, dst []Side, targets []mgl32.Vec3) int {
	if len(targets) < batch.Lanes || !batch.Vector() {
		return 0
	}
	var f laneFilter
	round(&f.position, o.position)
	round(&f.front, o.front)
	round(&f.right, o.right)
	round(&f.above, o.above)
	inner, outer := max(o.zone.sine-laneMargin, 0), o.zone.sine+laneMargin
	f.inner, f.outer = float32(inner*inner), float32(outer*outer)
	return batch.Run(len(targets), func(i, n int) (int, uint8) {
		return sidesAVX2((*uint8)(&dst[i]), &targets[i][0], n, &f.position[0])
	}, func(i int) { dst[i] = o.Side(targets[i]) })
}

func round(dst *[3]float32, v vec.Vec3) {
	dst[0], dst[1], dst[2] = float32(v.X), float32(v.Y), float32(v.Z)
}
