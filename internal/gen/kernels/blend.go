package kernels

import (
	"slices"

	"github.com/bearing/bearing/internal/gen/lanes"
)

var blendKernels = []lanes.Kernel{
	{Package: "transform", Name: "blendKernel", Params: "dst, from, to *Transform, n int, share *float32",
		Doc: "is blend for n poses.", Body: blend},
	{Package: "transform", Name: "blendEachKernel", Params: "dst, a, b *Transform, amounts *float32, n int",
		Doc: "is BlendEach for n poses.", Body: blendEach},
}

func blend(k *lanes.Builder) {
	share := k.Pointer("share").Float()
	k.LongBlocks(k.Count("n"), func(b lanes.Block) {
		dst, from, to := b.Of(k.Pointer("dst")), b.Of(k.Pointer("from")), b.Of(k.Pointer("to"))
		rotation := blendRotations(k, from.Field("Rotation").Vector(), to.Field("Rotation").Vector(), share)
		// It is quicker to blend all ten floats where they lie, and then replace the
		// rotations, than to gather the other six into lanes.
		dst.StoreZip(from, to, lerp(share))
		dst.Field("Rotation").Store(rotation)
	})
}

func blendEach(k *lanes.Builder) {
	k.Blocks(k.Count("n"), func(block lanes.Block) {
		a, b := block.Of(k.Pointer("a")).Load(), block.Of(k.Pointer("b")).Load()
		amount := block.Of(k.Pointer("amounts")).Float()
		swap := amount.Greater(k.Number(0.5))
		share := lanes.Choose(swap, k.Number(1).Sub(amount), amount)
		ends := func(field string) (from, to lanes.Vector) {
			return swap.Choose(b.Vector(field), a.Vector(field)), swap.Choose(a.Vector(field), b.Vector(field))
		}
		straight := func(field string) lanes.Vector {
			from, to := ends(field)
			return from.Zip(to, lerp(share))
		}
		position, scale := straight("Position"), straight("Scale")
		from, to := ends("Rotation")
		block.Of(k.Pointer("dst")).Store(slices.Concat(position, blendRotations(k, from, to, share), scale))
	})
}

func lerp(share lanes.Float) func(from, to lanes.Float) lanes.Float {
	return func(from, to lanes.Float) lanes.Float { return from.Add(to.Sub(from).Mul(share)) }
}

// quatDot is quatParts.dot.
func quatDot(p, q lanes.Vector) lanes.Float { return p[:2].Dot(q[:2]).Add(p[2:].Dot(q[2:])) }

// blendRotations is the rotation in transform's blend.
func blendRotations(k *lanes.Builder, p, q lanes.Vector, share lanes.Float) lanes.Vector {
	p, q = p.Variable(), q.Variable()
	pp, qq := lanes.Variable(quatDot(p, p)), lanes.Variable(quatDot(q, q))
	k.Rarely(quatInRange(k, pp).And(quatInRange(k, qq)).NotAll(), func() {
		bringInRange(k, p, pp)
		bringInRange(k, q, qq)
	})
	one := k.Number(1)
	side := lanes.Choose(quatDot(p, q).Less(k.Number(0)), k.Number(-1), one)
	r := p.Zip(q.Scale(pp.Div(qq).Sqrt().Mul(side)), lerp(share))
	return r.Scale(one.Div(quatDot(r, r).Sqrt()))
}

// bringInRange is quatParts.inRange, on the variables for a quaternion and its square,
// in the lanes that need it. Zero comes first, and is cheap, since games do hold it.
func bringInRange(k *lanes.Builder, q lanes.Vector, square lanes.Float) {
	one, largest := k.Number(1), q.Map(lanes.Float.Abs).Fold(lanes.Float.Max)
	isZero := largest.Add(square).Equal(k.Number(0)) // the square keeps a NaN, which Max may drop
	lanes.Set(q[0], lanes.Choose(isZero, one, q[0]))
	lanes.Set(square, lanes.Choose(isZero, one, square))
	inRange := quatInRange(k, square)
	k.Rarely(inRange.NotAll(), func() {
		divisor := lanes.Choose(inRange, one, largest)
		q.Set(q.Map(func(x lanes.Float) lanes.Float { return x.Div(divisor) }))
		lanes.Set(square, quatDot(q, q))
	})
}
