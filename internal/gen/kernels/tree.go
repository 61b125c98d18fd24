package kernels

import "github.com/bearing/bearing/internal/gen/lanes"

// A tree's nodes get their local matrices a block at a time. They are then multiplied
// by their parents' one at a time, since each may be the parent of the next.
var treeKernels = []lanes.Kernel{
	{Package: "transform", Name: "localRowsKernel", Params: "worlds *affine, locals *record, slots *int32, n int",
		Doc: "is a batch.Kernel that sets the worlds of some slots to their local\nmatrices. It reads every record as a Transform.", Body: localRows},
	{Package: "transform", Name: "timesParentKernel", Params: "worlds *affine, locals *record, forms *form, parents, slots *int32, n int",
		Doc: "finishes Tree.recomputeOne for n slots, after localRowsKernel.", Body: timesParent},
}

func localRows(k *lanes.Builder) {
	k.Blocks(k.Count("n"), func(b lanes.Block) {
		slots := b.Of(k.Pointer("slots"))
		record := k.Pointer("locals").Pick(slots).Vector()
		position, scale := record[4:7], record[8:11]
		q, square := usableRotation(k, b, quat{record[3], record[0:3]})
		columns := rotationColumns(k, q, square)
		var rows lanes.Vector
		for i := range 3 {
			rows = append(rows, columns[0][i].Mul(scale[0]), columns[1][i].Mul(scale[1]), columns[2][i].Mul(scale[2]), position[i])
		}
		k.Pointer("worlds").Pick(slots).Store(rows)
	})
}

func timesParent(k *lanes.Builder) {
	k.Each(k.Count("n"), func(i lanes.Scalar) {
		slot := k.Pointer("slots").At(i).Scalar()
		own, record := k.Pointer("worlds").At(slot), k.Pointer("locals").At(slot)
		own.Prefetch() // slots mostly count upward
		record.Prefetch()
		k.Rarely(k.Pointer("forms").At(slot).Scalar().Nonzero(), func() { own.StoreQuads(record.Quads()) })

		parent := k.Pointer("worlds").At(k.Pointer("parents").At(slot).Scalar())
		rows := parent.Spread(0).Mul(own.Repeat(0))
		for j := 1; j < 3; j++ {
			rows = rows.Add(parent.Spread(j).Mul(own.Repeat(j)))
		}
		own.StoreQuads(rows.Add(parent.Quads().Last()))
	})
}
