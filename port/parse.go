package port

import (
	"cmp"
	"errors"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/bearing/bearing/internal/euler"
	"github.com/bearing/bearing/internal/pasted"
	"github.com/bearing/bearing/internal/vec"
	"github.com/bearing/bearing/transform/transform64"
)

// ParseVector reads three numbers as people paste them, such as "1,2,3", "X=1 Y=2 Z=3" or
// "array([1., 2., 3.], dtype=float32)". Like every parser here, it refuses text that names
// another kind of value or has an unknown name that could change the reading, a number beyond
// float32's range, and more than 8,192 bytes.
func ParseVector(text string) (mgl64.Vec3, error) {
	n, err := pasted.Parse(text)
	if err != nil {
		return mgl64.Vec3{}, err
	}
	return vectorOf(n, pasted.Vector, "x", "y", "z")
}

func vectorOf(n pasted.Numbers, kind pasted.Kind, labels ...string) (mgl64.Vec3, error) {
	if err := n.Expect(kind, 3); err != nil {
		return mgl64.Vec3{}, err
	}
	n, err := n.Ordered(labels...)
	if err != nil {
		return mgl64.Vec3{}, err
	}
	return mgl64.Vec3(n.Values), nil
}

// ParseRotation reads a rotation in s's axes. If the text shows its own order or unit,
// that is used, as in "Eigen::Quaterniond(0.8, 0, 0.6, 0)", "Euler((0, 1, 2), 'ZXY')"
// or "90° 0° 0°". Otherwise four numbers are a quaternion in s's order, three are s's
// Euler angles, and three rows of three are a matrix. The result has length 1, and a
// zero quaternion is no rotation.
func (s System) ParseRotation(text string) (mgl64.Quat, error) {
	byCount := map[int]pasted.Kind{3: pasted.Angles, 9: pasted.Matrix}
	n, err := pasted.Parse(text)
	if err != nil {
		return mgl64.Quat{}, err
	}
	switch cmp.Or(n.Kind, byCount[len(n.Values)]) {
	case pasted.Angles:
		return s.anglesRotation(n)
	case pasted.RotationVector:
		return ParseRotationVector(text)
	case pasted.Matrix:
		return matrixRotation(n)
	default:
		return s.quaternion(n)
	}
}

func (s System) quaternion(n pasted.Numbers) (mgl64.Quat, error) {
	if err := n.Expect(pasted.Quaternion, 4); err != nil {
		return mgl64.Quat{}, err
	}
	if n.Unit != "" {
		return mgl64.Quat{}, errors.New("it has a unit of angle, which a quaternion has not")
	}
	if n.Labels == nil && s.Quaternion == "wxyz" {
		n.Labels = []string{"w", "x", "y", "z"}
	}
	n, err := n.Ordered("x", "y", "z", "w")
	if err != nil {
		return mgl64.Quat{}, err
	}
	return quatOf(vec.Rotation(n.Values[3], [3]float64(n.Values))), nil
}

func (s System) anglesRotation(n pasted.Numbers) (mgl64.Quat, error) {
	text, names := s.Euler.String(), strings.Split(cmp.Or(s.AngleNames, unnamedAngles), ", ")
	if n.Product != "" {
		text, n.Labels = n.Product+" rad", nil // the values are in the product's order already
	}
	formula, err := euler.Parse(text)
	if err != nil {
		return mgl64.Quat{}, ErrNoEuler
	}
	if _, err := n.Ordered("x", "y", "z"); err == nil && s.AngleNames == "roll, pitch, yaw" {
		names = []string{"x", "y", "z"} // as Unreal's editor labels them
	}
	angles, err := vectorOf(n, pasted.Angles, names...)
	if err != nil {
		return mgl64.Quat{}, err
	}
	halves := euler.Halve(angles, n.Unit == "deg" || n.Unit == "" && formula.Degrees)
	return quatOf(formula.Quat(&halves)), nil
}

// ErrNoEuler is the error for Euler angles whose order neither the system nor the text gives.
var ErrNoEuler = errors.New("the order of the Euler angles is not known")

func matrixRotation(n pasted.Numbers) (mgl64.Quat, error) {
	m, err := matrixOf(n, AnyLayout)
	if err != nil {
		return mgl64.Quat{}, err
	}
	t, err := transform64.Decompose(m)
	if err != nil || t.Position != (mgl64.Vec3{}) || t.Scale.Sub(mgl64.Vec3{1, 1, 1}).Len() > 1e-5 {
		return mgl64.Quat{}, errors.New("the matrix is more than a rotation: it also moves, scales, mirrors or shears")
	}
	return t.Rotation, nil
}

// ParseRotationVector reads an axis whose length is the angle to turn about it, as OpenCV's
// Rodrigues and scipy's from_rotvec take it. The angle is in radians unless the text says
// degrees, and a zero vector is no rotation.
func ParseRotationVector(text string) (mgl64.Quat, error) {
	n, err := pasted.Parse(text)
	if err != nil {
		return mgl64.Quat{}, err
	}
	axis, err := vectorOf(n, pasted.RotationVector, "x", "y", "z")
	if err != nil {
		return mgl64.Quat{}, err
	}
	angle := vec.Len(vec.Wide3(axis))
	if angle == 0 {
		return mgl64.QuatIdent(), nil
	}
	if n.Unit == "deg" {
		angle *= math.Pi / 180
	}
	return transform64.AxisAngle(axis, angle)
}

func quatOf(q vec.Quat) mgl64.Quat { return mgl64.Quat{W: q.W, V: vec.Round3[float64](q.V)} }
