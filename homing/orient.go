package homing

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/bearing/bearing/internal/axis"
	"github.com/bearing/bearing/internal/batch"
	"github.com/bearing/bearing/internal/vec"
	"github.com/bearing/bearing/space"
	"github.com/bearing/bearing/transform"
)

const (
	// Headings and quaternions whose squared lengths are in this range, which holds lengths
	// from 1e-9 to 1e9, can be multiplied as they are. The rest go to transform.Follow.
	minOrientSquare, maxOrientSquare = 0x1p-60, 0x1p+60

	// A heading that is δ radians from dead astern leaves about δ of a projection's terms,
	// and so multiplies their rounding by 1/δ. Below this δ², more digits are used.
	sternSquare = 1.0 / 64

	// Up to this δ², transform.Follow takes a heading to be dead astern.
	deadAsternSquare = 16 * roundoff * roundoff
)

// Orient3 puts poses[i] at the position of b[i], and gives it the least turn that makes
// a model with the own axes c face along the bullet's heading. Up to rounding, the new
// rotation is [transform.Follow] of the old one, so keep the poses from frame to frame.
// They are in the same space as the bullets, and keep their scales.
//
// Headings and rotations may have any length. A zero heading does not turn its pose,
// and a position or heading that is not finite leaves its pose alone. A NaN in a rotation
// passes through. It panics for the zero Convention, or if poses and b differ in length.
func Orient3(c space.Convention, poses []transform.Transform, b []Bullet3) {
	batch.SameLength("homing: Orient3", len(poses), len(b))
	if c == (space.Convention{}) {
		panic("homing: Orient3: the zero Convention is invalid")
	}
	m := modelAxes{forward: axisVector(c.Forward()), up: axisVector(c.Up())}
	if batch.UseKernel(len(b)) {
		batch.Run(len(b),
			func(i, n int) (int, uint32) { return orientKernel(&poses[i], &b[i], n, &m) },
			func(i int) { m.orient(c, &poses[i], &b[i]) })
		return
	}
	for i := range b {
		m.orient(c, &poses[i], &b[i])
	}
}

// modelAxes are unit vectors in a model's own space.
type modelAxes struct{ forward, up vec.Triple[float32] }

func axisVector(a space.Axis) vec.Triple[float32] {
	v := axis.Vector(a)
	return vec.Triple[float32]{X: float32(v.X), Y: float32(v.Y), Z: float32(v.Z)}
}

// orient is Orient3 for one bullet, and the definition of its kernel.
//
// A rotation q points the model's forward f along a = q·f·q⁻¹, and the least turn from a
// to the heading h is a multiple of |h| - h·a, in quaternion products. So the new rotation
// is a multiple of |h|·q - h·q·f. That is a projection of q onto the plane of quaternions
// that take f to h, and it needs neither q nor h to be of length 1.
func (m *modelAxes) orient(c space.Convention, pose *transform.Transform, b *Bullet3) {
	position, h := vec.Load3((*[3]float32)(&b.Position)), vec.Load3((*[3]float32)(&b.Heading))
	if !position.Finite() || !h.Finite() {
		return
	}
	position.Store((*[3]float32)(&pose.Position))

	q := readQuaternion(&pose.Rotation)
	hh, qq := h.Dot(h), q.dot(q)
	if h.IsZero() {
		hh = 1 // the projection is then q itself
	}
	if q == (quaternion{}) {
		q.w, qq = 1, 1
	}
	if !(hh >= minOrientSquare && hh <= maxOrientSquare && qq >= minOrientSquare && qq <= maxOrientSquare) {
		pose.Rotation = transform.Follow(c, pose.Rotation, b.Heading)
		return
	}

	heading := quaternion{vec.Sqrt(hh), h}
	r := project(heading, q, q.timesVector(m.forward))
	rr := r.dot(r)
	if rr < float32(hh*qq)*sternSquare {
		r = m.turnAstern(heading, q, qq)
		rr = r.dot(r)
	}
	r.scale(1 / vec.Sqrt(rr)).write(&pose.Rotation)
}

// project returns |h|·q - h·qf, where heading holds |h| and h, and qf is q·f.
// It is linear in heading, and in q and qf together.
func project(heading, q, qf quaternion) quaternion {
	length, h := heading.w, heading.v
	return quaternion{
		float32(length*q.w) + h.Dot(qf.v),
		q.v.Scale(length).Sub(h.Scale(qf.w)).Sub(h.Cross(qf.v)),
	}
}

// turnAstern is the projection for a heading that is nearly opposite to the model's,
// where the terms cancel. It splits the factors so that the large terms are exact.
func (m *modelAxes) turnAstern(heading, q quaternion, qq float32) quaternion {
	size, qf := vec.Sqrt(qq), q.timesVector(m.forward)
	headingHigh, headingLow := heading.split(heading.w)
	qHigh, qLow := q.split(size)
	qfHigh, qfLow := qf.split(size)
	small := project(headingLow, q, qf).add(project(headingHigh, qLow, qfLow))
	r := project(headingHigh, qHigh, qfHigh).add(small).scale(1 / float32(size*heading.w))

	// What is left of the error comes from rounding |h|, and lies along q. It is left out
	// of δ², and a second projection takes it out of the result.
	q = q.scale(1 / size)
	if along := r.dot(q); r.dot(r)-float32(along*along) <= deadAsternSquare {
		r = q.timesVector(m.up)
	}
	return project(heading, r, r.timesVector(m.forward))
}

// A quaternion has any length, and unlike mathgl's stays in registers.
type quaternion struct {
	w float32
	v vec.Triple[float32]
}

func readQuaternion(q *mgl32.Quat) quaternion {
	return quaternion{q.W, vec.Load3((*[3]float32)(&q.V))}
}

func (q quaternion) write(dst *mgl32.Quat) {
	dst.W, dst.V[0], dst.V[1], dst.V[2] = q.w, q.v.X, q.v.Y, q.v.Z
}

func (q quaternion) add(r quaternion) quaternion { return quaternion{q.w + r.w, q.v.Add(r.v)} }

func (q quaternion) scale(k float32) quaternion { return quaternion{float32(q.w * k), q.v.Scale(k)} }

func (q quaternion) dot(r quaternion) float32 { return float32(q.w*r.w) + q.v.Dot(r.v) }

// timesVector returns the product q·v, which is exact if v lies along an axis at length 1.
func (q quaternion) timesVector(v vec.Triple[float32]) quaternion {
	return quaternion{-q.v.Dot(v), v.Scale(q.w).Add(q.v.Cross(v))}
}

// split returns the leading digits of q, whose parts are at most bound, and the exact rest.
func (q quaternion) split(bound float32) (high, low quaternion) {
	shift := float32(bound * splitFactor)
	shifts := vec.Triple[float32]{X: shift, Y: shift, Z: shift}
	high = quaternion{(q.w + shift) - shift, q.v.Add(shifts).Sub(shifts)}
	return high, quaternion{q.w - high.w, q.v.Sub(high.v)}
}
