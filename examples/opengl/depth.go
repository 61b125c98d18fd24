package main

import (
	"errors"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/bearing/bearing/space"
)

// setDepth makes OpenGL read depth as the projection writes it. A matrix cannot
// show which clip space it is for, so the picture has to say.
func (r *renderer) setDepth(depth space.Depth) error {
	span, farthest, nearer := uint32(gl.ZERO_TO_ONE), 1.0, uint32(gl.LESS)
	switch depth {
	case space.DepthMinusOneToOne:
		span = gl.NEGATIVE_ONE_TO_ONE
	case space.DepthOneToZero:
		farthest, nearer = 0, gl.GREATER
	}
	if r.hasClipControl {
		gl.ClipControl(gl.LOWER_LEFT, span)
	} else if span != gl.NEGATIVE_ONE_TO_ONE {
		return errors.New("a reversed depth needs GL_ARB_clip_control, which this driver lacks")
	}
	gl.ClearDepth(farthest)
	gl.DepthFunc(nearer)
	return nil
}

func hasExtension(name string) bool {
	var count int32
	gl.GetIntegerv(gl.NUM_EXTENSIONS, &count)
	for i := range uint32(count) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) == name {
			return true
		}
	}
	return false
}
