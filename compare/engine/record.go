package engine

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"
)

// Subject holds a Go engine's functions, for [Record]. They work on plain arrays, so
// that the order of the numbers can be seen. Pass numbers through in the engine's own
// order and units. Nil functions and zero axes are skipped.
type Subject struct {
	// Right, Up and Forward are the engine's named constants.
	Right, Up, Forward [3]float64

	// Compose returns the world matrix of a pose.
	Compose func(position [3]float64, rotation [4]float64, scale [3]float64) [16]float64

	// Euler returns the quaternion of three angles, and Angles the reverse.
	Euler  func(angles [3]float64) [4]float64
	Angles func(rotation [4]float64) [3]float64

	// Look returns the world matrix of a thing that faces target: not a view matrix.
	Look func(position, target, up [3]float64) [16]float64

	// ToLocal returns a world point in the local space of a world matrix.
	ToLocal func(matrix [16]float64, point [3]float64) [3]float64

	// Perspective returns the projection for a vertical field of view.
	Perspective func(fov, aspect, near, far float64) [16]float64

	// ScreenX returns where a camera that faces target draws a world point: -1 is
	// the picture's left edge, and +1 its right.
	ScreenX func(position, target, up, point [3]float64) float64
}

// Record calls each of s's functions twelve times, on inputs that are the same in every
// run, and returns the results as a capture. A result that is not finite becomes a
// [Fault]. Record passes varying up vectors, so the capture does not decide the world's
// up. [Capture.WriteTo] saves it for the bearing command.
func Record(s Subject) Capture {
	r := recorder{Rand: rand.New(rand.NewPCG(1, 0))}
	named := func(v [3]float64) []float64 {
		if v == [3]float64{} {
			return nil
		}
		return v[:]
	}
	if s.Right != [3]float64{} || s.Up != [3]float64{} || s.Forward != [3]float64{} {
		r.add(kindAxes, named(s.Right), named(s.Up), named(s.Forward))
	}
	for i := range 12 {
		r.poses(s)
		r.turns(s, i)
		r.cameras(s, i)
	}
	return r.Capture
}

type recorder struct {
	Capture
	*rand.Rand
}

// add appends a row, with numbers in the order of keysOf.
func (r *recorder) add(kind string, numbers ...[]float64) *row {
	added := row{index: len(r.rows), line: len(r.rows) + 1, kind: kind}
	for _, n := range numbers {
		added.fields = append(added.fields, field{numbers: n, precision: precision{17, 17}})
	}
	r.rows = append(r.rows, added)
	return &r.rows[len(r.rows)-1]
}

// between returns a number that single precision holds exactly.
func (r *recorder) between(low, high float64) float64 {
	return float64(float32(low + (high-low)*r.Float64()))
}

func (r *recorder) point(low, high float64) mgl64.Vec3 {
	return mgl64.Vec3{r.between(low, high), r.between(low, high), r.between(low, high)}
}

// rotation returns a unit quaternion, which it is in either order.
func (r *recorder) rotation() mgl64.Vec4 {
	return mgl64.Vec4{r.NormFloat64(), r.NormFloat64(), r.NormFloat64(), r.NormFloat64()}.Normalize()
}

func (r *recorder) poses(s Subject) {
	position, rotation, scale, point := r.point(-10, 10), r.rotation(), r.point(0.5, 2), r.point(-10, 10)
	matrix := rotation.Quat().Mat4() // without a translation, it is a pose in either layout
	if s.Compose != nil {
		matrix = s.Compose(position, rotation, scale)
		r.add(kindCompose, position[:], rotation[:], scale[:], matrix[:])
	}
	if s.ToLocal != nil {
		local := s.ToLocal(matrix, point)
		r.add(kindLocal, matrix[:], point[:], local[:])
	}
}

func (r *recorder) turns(s Subject, i int) {
	size := [...]float64{1.4, 80}[i%2] // within a quarter turn, in one unit or the other
	angles, rotation := r.point(-size, size), r.rotation()
	if s.Euler != nil {
		made := s.Euler(angles)
		r.add(kindEuler, angles[:], made[:])
	}
	if s.Angles != nil {
		made := s.Angles(rotation)
		r.add(kindAngles, made[:], rotation[:])
	}
}

func (r *recorder) cameras(s Subject, i int) {
	position, frame := r.point(-10, 10), r.rotation().Quat().Mat4().Mat3()
	ahead, up, aside := frame.Cols()
	target := position.Add(ahead.Mul(r.between(5, 15)))
	if i%2 == 1 { // half of the looks are level, which is all that some look-ats get right
		up = up.Add(ahead.Mul(r.between(-1, 1))).Normalize()
	}
	if s.Look != nil {
		matrix := s.Look(position, target, up)
		r.add(kindLook, position[:], target[:], up[:], matrix[:])
	}
	if point := target.Add(aside.Mul(float64(i/2%2*2-1) * r.between(1, 2))); s.ScreenX != nil {
		x := s.ScreenX(position, target, up, point)
		r.add(kindScreen, position[:], target[:], up[:], point[:]).side = x / math.Abs(x)
	}
	if s.Perspective != nil {
		p := []float64{r.between(0.6, 1.6), r.between(1.2, 2), r.between(0.6, 2), r.between(10, 100)} // a field of view in either unit
		matrix := s.Perspective(p[0], p[1], p[2], p[3])
		r.add(kindPerspective, p[:1], p[1:2], p[2:3], p[3:], matrix[:])
	}
}
