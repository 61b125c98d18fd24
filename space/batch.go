package space

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/internal/batch"
)

// Points sets dst[i] to c.Point(src[i]), bit for bit, and does not allocate. The
// slices may be the same, but must not otherwise overlap. It panics if their
// lengths differ.
func (c Conversion) Points(dst, src []mgl32.Vec3) {
	batch.SameLength("space: Points", len(dst), len(src))
	c.convertAllScaled(c.factor(), dst, src)
}

// Directions sets dst[i] to c.Direction(src[i]), on the terms of [Conversion.Points].
func (c Conversion) Directions(dst, src []mgl32.Vec3) {
	batch.SameLength("space: Directions", len(dst), len(src))
	c.convertAllScaled(1, dst, src)
}

func (c Conversion) convertAllScaled(k float32, dst, src []mgl32.Vec3) {
	x, y, z := c.source(0), c.source(1), c.source(2)
	kx, ky, kz := c.signed(0, k), c.signed(1, k), c.signed(2, k)
	for i := convertBlocks(dst, src, &[3]int{x, y, z}, &[3]float32{kx, ky, kz}); i < len(src); i++ {
		p, out := &src[i], &dst[i]
		out[0], out[1], out[2] = p[x]*kx, p[y]*ky, p[z]*kz
	}
}
