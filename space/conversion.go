package space

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/internal/axis"
	"github.com/bearing/bearing/internal/vec"
)

// Conversion rewrites values from one convention's coordinates, the source, in
// another's, so that what was right, up and forward still is. It only moves and
// negates numbers, so nothing rounds unless it has a unit. A NaN passes through.
//
// The zero Conversion changes nothing. Conversions can be compared with ==.
//
// Gob saves a Conversion, but JSON writes it as {}. There, save the text that
// [Conversion.String] returns, and read it with [ParseConversion].
type Conversion struct {
	// GobState is exported for encoding/gob alone.
	GobState mapping `json:"-" xml:"-"`
}

// mapping is what a Conversion holds.
type mapping struct {
	// Coordinate i of a result is coordinate i+offset[i] of the source, negated
	// if negate[i]. With offsets, the zero value is the identity.
	offset [3]int8
	negate [3]bool

	// The factor on lengths and its reciprocal, or zeros for 1. Keeping both
	// lets Inverse undo itself exactly.
	unit, perUnit float32
}

// Between returns the conversion from coordinates in from to coordinates in to.
// Give it the axes of the two worlds, such as [Blender] and [GLTF]. It panics
// on the zero Convention.
func Between(from, to Convention) Conversion {
	if from == (Convention{}) || to == (Convention{}) {
		panic("space: Between: the zero Convention is invalid")
	}
	var c Conversion
	c.mapAxis(from.Right(), to.Right())
	c.mapAxis(from.Up(), to.Up())
	c.mapAxis(from.Forward(), to.Forward())
	return c
}

// mapAxis makes c take an axis of the source to an axis of the result.
func (c *Conversion) mapAxis(from, to Axis) {
	i := axis.Index(to)
	c.GobState.offset[i] = int8(axis.Index(from) - i)
	c.GobState.negate[i] = axis.Sign(from) != axis.Sign(to)
}

func validUnit(factor float32) bool { return factor > 0 && vec.Finite(factor) && vec.Finite(1/factor) }

// WithUnit returns c with its factor on lengths set: 0.01 from centimetres to
// metres. It panics unless the factor is positive, and it and its reciprocal
// are finite.
func (c Conversion) WithUnit(factor float32) Conversion {
	if !validUnit(factor) {
		panic(fmt.Sprintf("space: WithUnit: the unit must be positive and finite, not %v", factor))
	}
	c.GobState.unit, c.GobState.perUnit = factor, 1/factor
	if factor == 1 {
		c.GobState.unit, c.GobState.perUnit = 0, 0
	}
	return c
}

// Inverse returns the conversion back to c's source, unit included.
func (c Conversion) Inverse() Conversion {
	back := mapping{unit: c.GobState.perUnit, perUnit: c.GobState.unit}
	for i := range 3 {
		back.offset[c.source(i)] = -c.GobState.offset[i]
		back.negate[c.source(i)] = c.GobState.negate[i]
	}
	return Conversion{back}
}

// Mirrors reports whether c goes from one handedness to the other.
//
// It does not say whether to reverse a mesh's indices. A conversion keeps the
// picture, and with it the winding seen on screen: reverse them when the two
// engines disagree on which winding is the front.
func (c Conversion) Mirrors() bool {
	// Exchanging two axes mirrors, and so does negating one.
	oddOrder := (c.source(0)+1)%3 != c.source(1)
	oddNegations := c.GobState.negate[0] != c.GobState.negate[1] != c.GobState.negate[2]
	return oddOrder != oddNegations
}

func (c Conversion) source(i int) int { return i + int(c.GobState.offset[i]) }

// signed returns k, negated if coordinate i of a result is.
func (c Conversion) signed(i int, k float32) float32 {
	if c.GobState.negate[i] {
		return -k
	}
	return k
}

// factor returns the factor on lengths.
func (c Conversion) factor() float32 {
	if c.GobState.unit == 0 {
		return 1
	}
	return c.GobState.unit
}

// convertScaled converts v and multiplies it by k.
func (c Conversion) convertScaled(k float32, v mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{
		vec.Mul(v[c.source(0)], c.signed(0, k)),
		vec.Mul(v[c.source(1)], c.signed(1, k)),
		vec.Mul(v[c.source(2)], c.signed(2, k)),
	}
}

// Point converts a position, or anything else measured in lengths, such as a
// velocity. The unit applies.
func (c Conversion) Point(p mgl32.Vec3) mgl32.Vec3 { return c.convertScaled(c.factor(), p) }

// Direction converts a direction or a stored normal. The unit does not apply.
func (c Conversion) Direction(v mgl32.Vec3) mgl32.Vec3 { return c.convertScaled(1, v) }

// Axial converts a vector that stands for a turn, such as an angular velocity or
// the axis of an axis and angle. It flips when the hand does, so that the turn
// looks the same. The unit does not apply.
func (c Conversion) Axial(v mgl32.Vec3) mgl32.Vec3 { return c.convertScaled(c.determinantSign(), v) }

// determinantSign returns -1 if c mirrors, else 1.
func (c Conversion) determinantSign() float32 {
	if c.Mirrors() {
		return -1
	}
	return 1
}

// ScaleFactors converts a scale along the three axes. The factors change places
// but not signs, and the unit does not apply.
func (c Conversion) ScaleFactors(s mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{s[c.source(0)], s[c.source(1)], s[c.source(2)]}
}

// Quat converts a rotation, so that it turns converted points as q turned the
// originals. The result has length 1, and a zero q gives no rotation.
func (c Conversion) Quat(q mgl32.Quat) mgl32.Quat {
	if !vec.NearUnit(q.W, q.V, roundoff) {
		q = roundQuat(vec.Rotation(q.W, q.V))
	}
	return mgl32.Quat{W: q.W, V: c.Axial(q.V)}
}

// Tangent converts a mesh's tangent, whose w is the sign that makes normal ×
// tangent the bitangent. That sign flips when the hand does.
func (c Conversion) Tangent(t mgl32.Vec4) mgl32.Vec4 {
	return c.Direction(t.Vec3()).Vec4(vec.Mul(t[3], c.determinantSign()))
}

// Matrix converts the matrix of a thing whose mesh is converted with it, or any
// matrix that maps the source's space to itself. It is c.Pose(m, c).
func (c Conversion) Matrix(m mgl32.Mat4) mgl32.Mat4 { return c.Pose(m, c) }

// Pose converts the world matrix m of a thing whose own axes change by local
// while the world's change by c. It returns c·m·local⁻¹. A Blender camera, whose
// own axes are OpenGL's already, takes Between(BlenderCamera(), OpenGL()).
//
// Where the two units differ, their ratio becomes a scale. A bottom row within
// 1e-5 of (0, 0, 0, 1) comes back as exactly that.
func (c Conversion) Pose(m mgl32.Mat4, local Conversion) (pose mgl32.Mat4) {
	affine := vec.Affine((*[16]float32)(&m))
	ratio := float32(c.factor() / local.factor())
	for j := range 3 {
		from := m.Col(local.source(j))
		column := c.convertScaled(local.signed(j, ratio), from.Vec3())
		copy(pose[4*j:], column[:])
		if !affine {
			pose[4*j+3] = local.signed(j, from[3]) / local.factor()
		}
	}
	pose.SetCol(3, c.Point(m.Col(3).Vec3()).Vec4(1))
	if !affine {
		pose[15] = m[15]
	}
	return pose
}
