package transform

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/internal/axis"
	"github.com/bearing/bearing/internal/vec"
	"github.com/bearing/bearing/space"
)

// LookAt returns the pose of a thing that stands at position and faces target,
// with its top toward up, all in the parent's or world space. It is a pose, not
// a view matrix: for a camera, pass its Matrix to [View].
//
// c gives the thing's own axes, which need not be the world's: a glTF character
// takes space.GLTFModel(). A parallel up and the errors are as in [LookRotation];
// a target at position gets [ErrNoDirection].
func LookAt(c space.Convention, position, target, up mgl32.Vec3) (Transform, error) {
	forward, top, err := sight(c, "target - position", vec.Wide3(target).Sub(vec.Wide3(position)), vec.Wide3(up))
	if err != nil {
		return Transform{}, err
	}
	t := At(position)
	t.Rotation = roundQuat(facing(c, forward, top).Quat())
	return t, nil
}

// LookRotation returns the rotation that turns a thing with the own axes c to
// face along forward, with its top as near to up as can be. Both are in the
// parent's or world space, and may have any length.
//
// If they are parallel, it pitches from c's forward without yaw or roll: looking
// down, the top points along c's forward, and looking up, against it. Where that
// axis is parallel too, the top points along c's up.
//
// It returns [ErrNoDirection] for a zero vector, [ErrNotFinite], or
// [space.ErrConvention] for the zero Convention.
func LookRotation(c space.Convention, forward, up mgl32.Vec3) (mgl32.Quat, error) {
	ahead, top, err := sight(c, "forward", vec.Wide3(forward), vec.Wide3(up))
	if err != nil {
		return mgl32.Quat{}, err
	}
	return roundQuat(facing(c, ahead, top).Quat()), nil
}

// sight checks the arguments of a look, and returns its forward and top as unit
// vectors square to each other. Errors call the direction name.
func sight(c space.Convention, name string, direction, up vec.Vec3) (forward, top vec.Vec3, err error) {
	if err := cmp.Or(checkConvention(c), checkDirection(name, direction), checkDirection("up", up)); err != nil {
		return forward, top, err
	}
	forward = vec.Unit(direction)
	if parallel(forward, vec.Unit(up)) {
		lookingUp := forward.Dot(vec.Unit(up)) > 0
		switch up = axis.Vector(c.Forward()); {
		case parallel(forward, up):
			up = axis.Vector(c.Up())
		case lookingUp:
			up = up.Scale(-1)
		}
	}
	return forward, vec.UnitPerpendicular(direction, up), nil
}

// parallel reports whether two unit vectors lie along one line, up to rounding.
func parallel(a, b vec.Vec3) bool {
	cross := a.Cross(b)
	return cross.Dot(cross) <= 4*roundoff*roundoff
}

// facing returns the rotation that takes c's forward and up to forward and top,
// unit vectors square to each other.
func facing(c space.Convention, forward, top vec.Vec3) vec.Mat3 {
	own := basis(axis.Vector(c.Forward()), axis.Vector(c.Up()))
	return basis(forward, top).Mul(own.Transpose())
}

// basis returns the rotation that takes +X and +Y to the unit vectors x and y.
func basis(x, y vec.Vec3) vec.Mat3 { return vec.Mat3{X: x, Y: y, Z: x.Cross(y)} }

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
		return mgl32.Mat4{}, fmt.Errorf("the view overflows: %w", ErrNotFinite)
	}
	return view, nil
}
