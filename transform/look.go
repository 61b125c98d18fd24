package transform

import (
	"cmp"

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
	forward, top, err := lookAxes(c, badTarget, vec.Wide3(target).Sub(vec.Wide3(position)), vec.Wide3(up))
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
	ahead, top, err := lookAxes(c, badForward, vec.Wide3(forward), vec.Wide3(up))
	if err != nil {
		return mgl32.Quat{}, err
	}
	return roundQuat(facing(c, ahead, top).Quat()), nil
}

// lookAxes checks the arguments of a look, and returns its forward and top as unit
// vectors square to each other. A bad direction gets one of errs.
func lookAxes(c space.Convention, errs *directionErrors, direction, up vec.Vec3) (forward, top vec.Vec3, err error) {
	if err := cmp.Or(checkConvention(c), checkDirection(errs, direction), checkDirection(badUp, up)); err != nil {
		return forward, top, err
	}
	forward = vec.Unit(direction)
	if parallel(forward, vec.Unit(up)) {
		lookingUp := forward.Dot(vec.Unit(up)) > 0
		up = axis.Vector(c.Forward())
		switch {
		case parallel(forward, up):
			up = axis.Vector(c.Up())
		case lookingUp:
			up = up.Scale(-1)
		}
	}
	return forward, vec.UnitPerpendicular(direction, up), nil
}

// parallel reports whether two unit vectors lie along one line, up to rounding.
// Each may be a roundoff from the truth, so the sine between them may be two.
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
