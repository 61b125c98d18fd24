package kernels

import "github.com/bearing/bearing/internal/gen/lanes"

var sideKernels = []lanes.Kernel{
	{Package: "classify", Name: "sidesKernel", Params: "dst *Side, targets *mgl32.Vec3, n int, filter *laneFilter",
		Doc: "is a batch.Kernel for Observer.Side.", Body: sides},
}

// sides is a filter: it doubts whatever its rounding could have changed.
func sides(k *lanes.Builder) {
	filter := k.Pointer("filter")
	position, outer, underflow := filter.Field("position").Vector(), filter.Field("outer").Float(), k.Const("laneUnderflow")
	normals := filter.Field("normals").Vector()
	positive := []lanes.Int{k.IntConst("Front"), k.IntConst("Right"), k.IntConst("Above")}
	negative := []lanes.Int{k.IntConst("Behind"), k.IntConst("Left"), k.IntConst("Below")}

	k.Blocks(k.Count("n"), func(b lanes.Block) {
		targets := b.Of(k.Pointer("targets"))
		targets.Prefetch()
		d := targets.Vector().Sub(position)
		dd := d.FusedDot(d)
		side, xx := make([]lanes.Int, 3), make(lanes.Vector, 3)
		for i := range xx {
			x := d.FusedDot(normals[3*i:])
			side[i], xx[i] = lanes.ChooseBySign(x, negative[i], positive[i]), x.Mul(x)
		}
		high := dd.MulAdd(outer, underflow)
		result := lanes.Variable(side[0].Or(side[1]).Or(side[2]))

		// Mostly, every target is clear of all three planes. Otherwise, each axis must
		// be clearly outside its dead zone or clearly inside.
		k.Rarely(xx.Fold(lanes.Float.Min).Greater(high).NotAll(), func() {
			low := dd.Mul(filter.Field("inner").Float()).Sub(underflow)
			decided, sure := make([]lanes.Mask, 3), dd.Less(k.Infinity())
			for i := range xx {
				outside := xx[i].Greater(high)
				side[i], decided[i] = lanes.OrZero(outside, side[i]), outside.Or(xx[i].Less(low))
				sure = sure.And(decided[i])
			}
			lanes.Set(result, side[0].Or(side[1]).Or(side[2]))
			k.If(sure.NotAll(), func() { b.Doubt(exactSides(k, filter, targets, decided, dd, result).Not()) })
		})
		b.Of(k.Pointer("dst")).StoreByte(result)
	})
}

// exactSides settles the targets that are not finite, and the axes on which every
// term of the dot product is exactly zero. It returns the lanes that are then sure.
func exactSides(k *lanes.Builder, filter, targets lanes.Ref, decided []lanes.Mask, dd lanes.Float, result lanes.Int) lanes.Mask {
	target, zero := targets.Vector(), k.Number(0)
	distances := target.Sub(filter.Field("position").Vector()).Map(lanes.Float.Abs)
	sure := dd.Less(k.Infinity())
	for i := range decided {
		onPlane := distances.Dot(filter.Field("supports").Elem(i).Vector()).Equal(zero)
		sure = sure.And(decided[i].Or(onPlane))
	}
	finite := finiteOrNaN(target).Equal(zero)
	lanes.Set(result, lanes.Choose(finite, result, k.IntConst("Invalid")))
	return sure.Or(finite.Not())
}

// finiteOrNaN returns zero where v is finite, and NaN elsewhere.
func finiteOrNaN(v lanes.Vector) lanes.Float { return v.Sub(v).Fold(lanes.Float.Add) }
