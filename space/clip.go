package space

import "strconv"

// Depth is the range of depths in a clip space, from the near plane to the far one.
type Depth uint8

// The ranges of depth. Calls that take a [Clip] refuse any other value.
const (
	DepthMinusOneToOne Depth = iota // OpenGL and WebGL
	DepthZeroToOne                  // Vulkan, Direct3D, Metal and WebGPU
	DepthOneToZero                  // reversed, which makes the most of a float depth buffer
)

// String returns the range from near to far, such as "-1 to 1".
func (d Depth) String() string {
	switch d {
	case DepthMinusOneToOne:
		return "-1 to 1"
	case DepthZeroToOne:
		return "0 to 1"
	case DepthOneToZero:
		return "1 to 0"
	}
	return "Depth(" + strconv.Itoa(int(d)) + ")"
}

// Clip describes a clip space, which is what a projection matrix maps into. After
// the division by w, X runs from -1 at the left of the picture to 1 at its right.
//
// The zero Clip is OpenGL's, and Vulkan's is Clip{Depth: DepthZeroToOne, YDown: true}.
// A matrix cannot show which Clip it is for, so keep the two together.
type Clip struct {
	_ struct{} // fields must be named, so that more can be added

	// Depth is the range of Z from the near plane to the far one.
	Depth Depth

	// YDown puts Y = -1 at the top of the picture rather than at its bottom.
	YDown bool
}
