package kernels

import (
	"slices"

	"github.com/bearing/bearing/internal/gen/lanes"
)

var matrixKernels = []lanes.Kernel{
	{Package: "transform", Name: "matricesKernel", Params: "dst *mgl32.Mat4, src *Transform, n int",
		Doc: "is a batch.Kernel for Transform.Matrix.", Body: matrices},
	{Package: "transform", Name: "matrixKernel", Params: "dst *mgl32.Mat4, src *Transform", Only: "amd64",
		Doc: "is Transform.Matrix for a quaternion in range, and otherwise leaves dst alone.\n" +
			"Plain Go stores a matrix a float at a time and then copies it four at a time, which\n" +
			"stalls the processor for longer than the arithmetic takes.", Body: matrix},
}

// A quat is the parts of a quaternion.
type quat struct {
	w lanes.Float
	v lanes.Vector
}

func rotationOf(pose lanes.Record) quat {
	return quat{pose.Float("Rotation.W"), pose.Vector("Rotation.V")}
}

func (q quat) square() lanes.Float {
	return q.w.Mul(q.w).Add(q.v[0].Mul(q.v[0])).Add(q.v[1].Mul(q.v[1]).Add(q.v[2].Mul(q.v[2])))
}

func quatInRange(k *lanes.Builder, square lanes.Float) lanes.Mask {
	return square.Within(k.Const("minQuatSquare"), k.Const("maxQuatSquare"))
}

// usableRotation returns q and its square, with no rotation for a zero quaternion. It
// doubts the lanes in which q would have to be normalised first.
func usableRotation(k *lanes.Builder, b lanes.Block, q quat) (quat, lanes.Float) {
	q = quat{lanes.Variable(q.w), q.v.Variable()}
	square := lanes.Variable(q.square())
	inRange := quatInRange(k, square)
	k.Rarely(inRange.NotAll(), func() {
		zero, one := k.Number(0), k.Number(1)
		isZero, isNumber := q.v.Magnitudes().Add(q.w.Abs()).Equal(zero), square.AtLeast(zero)
		b.Doubt(isNumber.AndNot(inRange.Or(isZero)))
		q.v.Set(isZero.Choose(lanes.Vector{zero, zero, zero}, q.v))
		lanes.Set(q.w, lanes.Choose(isZero, one, q.w))
		lanes.Set(square, lanes.Choose(isZero, one, square))
	})
	return q, square
}

// rotationColumns is the rotation in Transform.matrix.
func rotationColumns(k *lanes.Builder, q quat, square lanes.Float) [3]lanes.Vector {
	one, x, y, z := k.Number(1), q.v[0], q.v[1], q.v[2]
	scaled := q.v.Scale(k.Number(2).Div(square))
	kx, ky, kz := scaled[0], scaled[1], scaled[2]
	xx, yy, zz := x.Mul(kx), y.Mul(ky), z.Mul(kz)
	xy, xz, yz := x.Mul(ky), x.Mul(kz), y.Mul(kz)
	wx, wy, wz := q.w.Mul(kx), q.w.Mul(ky), q.w.Mul(kz)
	return [3]lanes.Vector{
		{one.Sub(yy.Add(zz)), xy.Add(wz), xz.Sub(wy)},
		{xy.Sub(wz), one.Sub(xx.Add(zz)), yz.Add(wx)},
		{xz.Add(wy), yz.Sub(wx), one.Sub(xx.Add(yy))},
	}
}

// poseMatrix is Transform.matrix, given the pose's rotation and its square.
func poseMatrix(k *lanes.Builder, pose lanes.Record, q quat, square lanes.Float) (m lanes.Vector) {
	for i, column := range rotationColumns(k, q, square) {
		m = slices.Concat(m, column.Scale(pose.Vector("Scale")[i]), lanes.Vector{k.Number(0)})
	}
	return slices.Concat(m, pose.Vector("Position"), lanes.Vector{k.Number(1)})
}

func matrices(k *lanes.Builder) {
	k.Blocks(k.Count("n"), func(b lanes.Block) {
		src := b.Of(k.Pointer("src"))
		src.Prefetch()
		pose := src.Load()
		q, square := usableRotation(k, b, rotationOf(pose))
		b.Of(k.Pointer("dst")).Store(poseMatrix(k, pose, q, square))
	})
}

func matrix(k *lanes.Builder) {
	pose := k.Pointer("src").Load()
	q := rotationOf(pose)
	square := q.square()
	k.If(quatInRange(k, square).All(), func() { k.Pointer("dst").Store(poseMatrix(k, pose, q, square)) })
}
