package kernels

import "github.com/bearing/bearing/internal/gen/lanes"

var cullKernels = []lanes.Kernel{
	{Package: "classify", Name: "spheresKernel", Params: "dst *int32, first int, spheres *shape.Sphere, n int, f *frustum",
		Doc: "lists the spheres that frustum.seesSphere sees, numbered from first.", Body: spheres},
	{Package: "classify", Name: "boxesKernel", Params: "dst *int32, first int, boxes *shape.Box, n int, f *frustum",
		Doc: "lists the boxes that frustum.seesBox sees, numbered from first.", Body: boxes},
	{Package: "classify", Name: "instancesKernel", Params: "dst *int32, first int, worlds *mgl32.Mat4, n int, f *frustum, local *localBox",
		Doc: "lists the matrices that frustum.seesInstance sees, numbered from first.", Body: instances},
}

// A frustum is classify's, in every lane.
type frustum struct {
	origin        lanes.Vector
	planes        [6]lanes.Record
	shrink, slack lanes.Float // the slack is negated
}

func loadFrustum(k *lanes.Builder) *frustum {
	from := k.Pointer("f")
	f := &frustum{origin: from.Field("origin").Vector(), shrink: k.Const("shrink"), slack: k.Const("-cullSlack")}
	for i := range f.planes {
		f.planes[i] = from.Field("planes").Elem(i).Load()
	}
	return f
}

func (f *frustum) relative(p lanes.Vector) lanes.Vector { return p.Scale(f.shrink).Sub(f.origin) }

// outside returns the lanes in which some plane's height is below lowest. It compares the
// least alone, which comes to the same: where a height is NaN, lowest is -Inf or NaN.
func (f *frustum) outside(lowest lanes.Float, height func(plane lanes.Record) lanes.Float) lanes.Mask {
	least := height(f.planes[0])
	for _, plane := range f.planes[1:] {
		least = least.Min(height(plane))
	}
	return least.Less(lowest)
}

func heightAbove(plane lanes.Record, point lanes.Vector) lanes.Float {
	return plane.Vector("normal").Dot(point).Add(plane.Float("offset"))
}

// cull lists the items of the array called shapes for which seen holds.
func cull(k *lanes.Builder, shapes string, seen func(shape lanes.Ref) lanes.Mask) {
	k.Blocks(k.Count("n"), func(b lanes.Block) {
		shape := b.Of(k.Pointer(shapes))
		shape.Prefetch()
		b.AppendIndices(k.Pointer("dst"), k.Count("first"), seen(shape))
	})
}

func spheres(k *lanes.Builder) {
	f := loadFrustum(k)
	cull(k, "spheres", func(shape lanes.Ref) lanes.Mask {
		sphere := shape.Load()
		center, radius := f.relative(sphere.Vector("Center")), sphere.Float("Radius")
		span := center.Magnitudes()
		sound := radius.AtLeast(k.Number(0)).And(span.Less(k.Infinity()))
		lowest := span.Mul(f.slack).Sub(radius.Mul(k.Const("shrink * (1 + cullSlack)")))
		return sound.AndNot(f.outside(lowest, func(plane lanes.Record) lanes.Float { return heightAbove(plane, center) }))
	})
}

func boxes(k *lanes.Builder) {
	f := loadFrustum(k)
	cull(k, "boxes", func(shape lanes.Ref) lanes.Mask {
		box := shape.Load()
		low, high := box.Vector("Min"), box.Vector("Max")
		ordered := low[0].AtMost(high[0]).And(low[1].AtMost(high[1])).And(low[2].AtMost(high[2]))
		low, high = f.relative(low), f.relative(high)
		var farthest lanes.Vector
		for i := range low {
			farthest = append(farthest, low[i].Abs().Max(high[i]))
		}
		lowest := farthest.Fold(lanes.Float.Add).Mul(f.slack)
		return ordered.AndNot(f.outside(lowest, func(plane lanes.Record) lanes.Float {
			var corner lanes.Vector
			for i, component := range plane.Vector("normal") {
				corner = append(corner, lanes.ChooseBySign(component, low[i], high[i]))
			}
			return heightAbove(plane, corner)
		}))
	})
}

func instances(k *lanes.Builder) {
	f, local := loadFrustum(k), k.Pointer("local").Load()
	middle, half := local.Vector("center"), local.Vector("half")
	cull(k, "worlds", func(shape lanes.Ref) lanes.Mask {
		m := shape.Vector()
		x, y, z, position := m[0:3], m[4:7], m[8:11], f.relative(m[12:15])
		lengths, distance := lanes.Vector{x.Magnitudes(), y.Magnitudes(), z.Magnitudes()}, position.Magnitudes()
		rest := distance.Add(lanes.Vector{m[3], m[7], m[11], m[15]}.Fold(lanes.Float.Add))
		sound := lengths.Fold(lanes.Float.Add).AtLeast(k.Number(0)).And(rest.Abs().Less(k.Infinity()))
		lowest := lengths.Dot(local.Vector("reach")).Add(distance).Mul(f.slack)
		center := x.Mix(middle[0], y, middle[1]).Add(z.Scale(middle[2])).Add(position)
		x, y, z = x.Scale(half[0]), y.Scale(half[1]), z.Scale(half[2])
		return sound.AndNot(f.outside(lowest, func(plane lanes.Record) lanes.Float {
			n := plane.Vector("normal")
			return heightAbove(plane, center).Add(lanes.Vector{n.Dot(x), n.Dot(y), n.Dot(z)}.Magnitudes())
		}))
	})
}
