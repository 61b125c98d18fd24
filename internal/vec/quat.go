package vec

import "math"

// Quat is a quaternion in float64.
type Quat struct {
	W float64
	V Vec3
}

// Rotation returns the unit quaternion that a mathgl quaternion's parts stand
// for, at any magnitude. Zero stands for no rotation.
func Rotation[F Float](w F, v [3]F) Quat { return Quat{float64(w), Wide3(v)}.Unit() }

// Unit returns q at length 1, or the identity if q is zero.
func (q Quat) Unit() Quat {
	size := max(math.Abs(q.W), q.V.Largest())
	if size == 0 {
		return Quat{W: 1}
	}
	q = q.Scale(safeScale(size))
	length := math.Sqrt(q.Dot(q))
	return Quat{q.W / length, q.V.Div(length)}
}

// Scale returns k·q.
func (q Quat) Scale(k float64) Quat { return Quat{Mul(q.W, k), q.V.Scale(k)} }

// Dot returns the dot product of q and r as 4D vectors.
func (q Quat) Dot(r Quat) float64 { return Mul(q.W, r.W) + q.V.Dot(r.V) }

// Conjugate returns the inverse of the unit quaternion q.
func (q Quat) Conjugate() Quat { return Quat{q.W, q.V.Scale(-1)} }

// Mul returns the Hamilton product q·r, which turns by r first.
func (q Quat) Mul(r Quat) Quat {
	return Quat{Mul(q.W, r.W) - q.V.Dot(r.V), r.V.Scale(q.W).Add(q.V.Scale(r.W)).Add(q.V.Cross(r.V))}
}

// Rotate returns v turned by the unit quaternion q.
func (q Quat) Rotate(v Vec3) Vec3 {
	t := q.V.Cross(v).Scale(2)
	return v.Add(t.Scale(q.W)).Add(q.V.Cross(t))
}

// Mat3 returns the matrix of the unit quaternion q.
func (q Quat) Mat3() Mat3 {
	return Mat3{q.Rotate(Vec3{X: 1}), q.Rotate(Vec3{Y: 1}), q.Rotate(Vec3{Z: 1})}
}

// Quat returns the unit quaternion of the rotation matrix m, with W >= 0.
func (m Mat3) Quat() Quat {
	// Each candidate is the quaternion times four of its own components. The
	// largest component gives the one that loses no digits.
	var q Quat
	x, y, z := m.X.X, m.Y.Y, m.Z.Z
	switch trace := x + y + z; max(trace, x, y, z) {
	case trace:
		q = Quat{1 + trace, Vec3{m.Y.Z - m.Z.Y, m.Z.X - m.X.Z, m.X.Y - m.Y.X}}
	case x:
		q = Quat{m.Y.Z - m.Z.Y, Vec3{1 + x - y - z, m.X.Y + m.Y.X, m.X.Z + m.Z.X}}
	case y:
		q = Quat{m.Z.X - m.X.Z, Vec3{m.X.Y + m.Y.X, 1 - x + y - z, m.Y.Z + m.Z.Y}}
	default:
		q = Quat{m.X.Y - m.Y.X, Vec3{m.X.Z + m.Z.X, m.Y.Z + m.Z.Y, 1 - x - y + z}}
	}
	if q.W < 0 {
		q = q.Scale(-1)
	}
	return q.Unit()
}

// NearUnit reports whether a mathgl quaternion's parts have length 1 up to a few
// times roundoff, so that normalising would only move their last bits.
func NearUnit[F Float](w F, v [3]F, roundoff float64) bool {
	q := Quat{float64(w), Wide3(v)}
	return math.Abs(q.Dot(q)-1) <= Mul(4, roundoff)
}

// Between returns the least rotation that takes the direction of a to that of b.
// Neither may be zero. If they are opposite, it is a half turn about the part of
// fallback that lies across a.
func Between(a, b, fallback Vec3) Quat {
	a, b = Rescaled(a), Rescaled(b)
	cross, dot, lengths := AccurateCross(a, b), a.Dot(b), Mul(Len(a), Len(b))
	switch {
	case !(dot < 0):
		return Quat{lengths + dot, cross}.Unit()
	case cross.IsZero():
		return Quat{V: UnitPerpendicular(a, fallback)}
	}
	// This equals lengths + dot, which here would cancel.
	return Quat{cross.Dot(cross) / (lengths - dot), cross}.Unit()
}
