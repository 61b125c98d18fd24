package kernels

import "github.com/bearing/bearing/internal/gen/lanes"

var orientKernels = []lanes.Kernel{
	{Package: "homing", Name: "orientKernel", Params: "poses *transform.Transform, bullets *Bullet3, n int, model *modelAxes",
		Doc: "is a batch.Kernel for modelAxes.orient.", Body: orient},
}

// An orienter writes homing's modelAxes.orient, in its order and under its names.
// A quaternion is a vector of four, with W first.
type orienter struct {
	*lanes.Builder
	forward, up lanes.Vector
	zero, one   lanes.Float
}

func orient(k *lanes.Builder) {
	model := k.Pointer("model").Load()
	o := orienter{k, model.Vector("forward"), model.Vector("up"), k.Number(0), k.Number(1)}
	k.LongBlocks(k.Count("n"), o.block)
}

func (o orienter) block(b lanes.Block) {
	poses, bullet := b.Of(o.Pointer("poses")), b.Of(o.Pointer("bullets")).Load()
	position, h := bullet.Vector("Position").Variable(), bullet.Vector("Heading")
	q := poses.Field("Rotation").Vector().Variable()
	hh, qq := lanes.Variable(h.Dot(h)), lanes.Variable(o.dot(q, q))

	placed := finiteOrNaN(position).Equal(o.zero)
	usable := lanes.Variable(placed.And(o.inRange(hh, qq)))
	o.Rarely(usable.NotAll(), func() {
		unset := q.Magnitudes().Equal(o.zero)
		lanes.Set(q[0], lanes.Choose(unset, o.one, q[0]))
		lanes.Set(qq, lanes.Choose(unset, o.one, qq))
		lanes.Set(hh, lanes.Choose(h.Magnitudes().Equal(o.zero), o.one, hh))
		lanes.Set(usable, placed.And(o.inRange(hh, qq)))
	})

	heading := append(lanes.Vector{hh.Sqrt()}, h...)
	r := o.project(heading, q, o.timesVector(q, o.forward)).Variable()
	rr := lanes.Variable(o.dot(r, r))
	astern := rr.Less(hh.Mul(qq).Mul(o.Const("sternSquare")))
	o.Rarely(astern.Any(), func() {
		r.Set(astern.Choose(o.turnAstern(heading, q, qq), r))
		lanes.Set(rr, o.dot(r, r))
	})
	rotation := r.Scale(o.one.Div(rr.Sqrt())).Variable()

	o.Rarely(usable.NotAll(), func() {
		before, bullet := poses.Load(), b.Of(o.Pointer("bullets")).Load()
		finite := finiteOrNaN(position).Add(finiteOrNaN(bullet.Vector("Heading"))).Equal(o.zero)
		position.Set(usable.Choose(position, before.Vector("Position")))
		rotation.Set(usable.Choose(rotation, before.Vector("Rotation")))
		b.Doubt(finite.AndNot(usable))
	})
	poses.StoreFields(map[string]lanes.Vector{"Position": position, "Rotation": rotation})
}

func (o orienter) inRange(hh, qq lanes.Float) lanes.Mask {
	low, high := o.Const("minOrientSquare"), o.Const("maxOrientSquare")
	return hh.Within(low, high).And(qq.Within(low, high))
}

func (o orienter) project(heading, q, qf lanes.Vector) lanes.Vector {
	length, h := heading[0], heading[1:]
	w := length.Mul(q[0]).Add(h.Dot(qf[1:]))
	return append(lanes.Vector{w}, q[1:].Scale(length).Sub(h.Scale(qf[0])).Sub(h.Cross(qf[1:]))...)
}

func (o orienter) turnAstern(heading, q lanes.Vector, qq lanes.Float) lanes.Vector {
	size, qf := qq.Sqrt(), o.timesVector(q, o.forward)
	headingHigh, headingLow := o.split(heading, heading[0])
	small := o.project(headingLow, q, qf)
	qHigh, qLow := o.split(q, size)
	qfHigh, qfLow := o.split(qf, size)
	small = small.Add(o.project(headingHigh, qLow, qfLow))
	r := o.project(headingHigh, qHigh, qfHigh).Add(small).Scale(o.one.Div(size.Mul(heading[0])))

	q = q.Scale(o.one.Div(size))
	along := o.dot(r, q)
	deadAstern := o.dot(r, r).Sub(along.Mul(along)).AtMost(o.Const("deadAsternSquare"))
	r = deadAstern.Choose(o.timesVector(q, o.up), r)
	return o.project(heading, r, o.timesVector(r, o.forward))
}

func (orienter) dot(q, r lanes.Vector) lanes.Float { return q[0].Mul(r[0]).Add(q[1:].Dot(r[1:])) }

func (orienter) timesVector(q, v lanes.Vector) lanes.Vector {
	return append(lanes.Vector{q[1:].Dot(v).Neg()}, v.Scale(q[0]).Add(q[1:].Cross(v))...)
}

func (o orienter) split(q lanes.Vector, bound lanes.Float) (high, low lanes.Vector) {
	shift := bound.Mul(o.Const("splitFactor"))
	high = q.Map(func(x lanes.Float) lanes.Float { return x.Add(shift).Sub(shift) })
	return high, q.Sub(high)
}
