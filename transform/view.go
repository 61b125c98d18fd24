package transform

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/internal/axis"
	"github.com/bearing/bearing/internal/vec"
	"github.com/bearing/bearing/space"
)

// View returns the matrix from world space to OpenGL's eye space (+X right, +Y
// up, -Z ahead) for a camera with the world matrix camera and the own axes c.
// It suits mgl32.Perspective, whatever the world's convention.
//
// The camera's scale and shear are left out: the view is along its forward axis,
// with its up axis upright in the picture. A mirrored camera keeps its own right
// on the right, and so draws the world mirrored.
//
// It returns [ErrNotFinite], [ErrNotAffine], [ErrSingular], or
// [space.ErrConvention] for the zero Convention.
func View(c space.Convention, camera mgl32.Mat4) (mgl32.Mat4, error) {
	if err := cmp.Or(checkConvention(c), checkAffine(&camera)); err != nil {
		return mgl32.Mat4{}, err
	}
	linear, position := vec.Split(raw(&camera))
	if _, ok := linear.Inverse(singularRatio); !ok {
		return mgl32.Mat4{}, ErrSingular
	}
	forward := axis.Column(raw(&camera), c.Forward())
	top := vec.UnitPerpendicular(forward, axis.Column(raw(&camera), c.Up()))
	forward = vec.Unit(forward)
	right := forward.Cross(top)
	if right.Dot(vec.Rescaled(axis.Column(raw(&camera), c.Right()))) < 0 {
		right = right.Scale(-1)
	}
	toEye := vec.Mat3{X: right, Y: top, Z: forward.Scale(-1)}.Transpose()
	view := mgl32.Mat4(vec.Join[float32](toEye, vec.Vec3{}.Sub(toEye.Apply(position))))
	if !vec.Finite4x4(raw(&view)) {
		return mgl32.Mat4{}, errViewOverflow
	}
	return view, nil
}
