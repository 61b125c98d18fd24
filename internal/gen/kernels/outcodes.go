package kernels

import "github.com/bearing/bearing/internal/gen/lanes"

var outcodeKernels = []lanes.Kernel{
	{Package: "shape", Name: "outcodesKernel", Params: "dst *outcode, points *mgl32.Vec3, n int, filter *rayFilter",
		Doc: "is rayFilter.outcodes for n points.", Body: outcodes},
}

// outcodes is a filter: it sets only the bits that its rounding cannot have changed.
func outcodes(k *lanes.Builder) {
	filter := k.Pointer("filter")
	origin, ahead := filter.Field("origin").Vector(), filter.Field("ahead").Vector()
	normals, levels := filter.Field("normals").Vector(), filter.Field("levels").Vector()

	k.Blocks(k.Count("n"), func(b lanes.Block) {
		p, zero := b.Of(k.Pointer("points")).Vector(), k.Number(0)
		q := p.Sub(origin)
		margin := q.Magnitudes().MulAdd(k.Const("filterMargin"), k.Const("filterUnderflow"))
		code := lanes.OrZero(q.FusedDot(ahead).Less(zero), k.IntConst("behindOrigin"))
		for i, plane := range []string{"First", "Second"} {
			height := q.FusedDot(normals[3*i:])
			side := lanes.ChooseBySign(height, k.IntConst("below"+plane), k.IntConst("above"+plane))
			code = code.Or(lanes.OrZero(height.Abs().Greater(margin), side))
			code = code.Or(lanes.OrZero(height.Equal(levels[i]), k.IntConst("in"+plane)))
		}
		b.Of(k.Pointer("dst")).StoreByte(lanes.Choose(finiteOrNaN(p).Equal(zero), code, k.IntConst("notFinite")))
	})
}
