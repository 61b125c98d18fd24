package lower

import (
	"slices"

	"github.com/bearing/bearing/internal/gen/lanes"
)

// A block is the state of a Blocks while its body is lowered.
type block struct {
	doubtful Register // a bit a lane

	registers [][][]Register // lowering.registers for each of its vectors
	vector    int            // the one being written

	// items is nil for a full block. For the tail, it points to an int32 a lane,
	// which says which of the items left that lane has.
	items Register
}

func (l *lowering) each(op *lanes.Op) {
	i := l.target.Integer(0)
	l.eachVector(func() { l.define(op.Out[0], i) })
	l.While(l.target.Compare(Less, i, l.register(op.In[0])), func() {
		l.ops(op.Body)
		l.target.Increase(i, 1)
	})
}

// blocks writes the body twice: in a loop over the full blocks, and for the tail. The
// tail's items go in the last lanes, and its first item in the others too. So it
// reads and writes nothing beyond the items, and works in place.
func (l *lowering) blocks(op *lanes.Op) {
	t, n, outer, before := l.target, l.register(op.In[0]), l.block, l.registers
	left, doubts, length := l.Copy(n), hasDoubt(op.Body), op.Integer*l.Lanes()
	b := &block{doubtful: t.Integer(0)}
	for _, s := range op.Streams {
		l.define(s.Current, l.Copy(l.register(s.First)))
	}
	body := func() {
		b.registers = nil
		for range op.Integer {
			b.registers = append(b.registers, slices.Clone(before))
		}
		l.block, l.registers = b, b.registers[0]
		l.ops(op.Body)
		l.block, l.registers = outer, before
	}
	// report sets the results of a batch.Kernel, whose highest bit is the last lane.
	report := func(passed, doubtful Register) { l.setResults(passed, t.ShiftLeft(doubtful, 32-length)) }

	l.While(t.CompareWith(AtLeast, left, length), func() {
		body()
		for _, s := range op.Streams {
			t.Increase(l.register(s.Current), length*s.Stride)
		}
		t.Increase(left, -length)
		if doubts {
			l.If(t.CompareWith(NotEqual, b.doubtful, 0), true, func() {
				report(t.Subtract(n, left), b.doubtful)
				t.Return()
			})
		}
	})
	l.If(t.CompareWith(NotEqual, left, 0), false, func() {
		items, own := l.tailTables(length)
		b.items = t.Element(t.ConstantAddress(items), left, 4)
		body()
		ownLanes := t.LoadScalar(Address{Base: t.Element(t.ConstantAddress(own), left, 4)}, 4)
		l.Assign(b.doubtful, t.BitwiseAnd(b.doubtful, ownLanes))
	})
	if doubts {
		report(n, b.doubtful)
	}
}

// tailTables returns two tables of int32, which the length of a tail indexes. In the
// first, each lane's item starts there. The second has a bit for each item's own lane.
func (l *lowering) tailTables(blockLength int) (items, own int) {
	numbers, masks := make([]uint64, 2*blockLength), make([]uint64, blockLength)
	for i := range blockLength {
		numbers[blockLength+i] = uint64(i)
		masks[i] = (1<<i - 1) << (blockLength - i)
	}
	return l.Table(4, numbers...), l.Table(4, masks...)
}

func hasDoubt(ops []*lanes.Op) bool {
	return slices.ContainsFunc(ops, func(op *lanes.Op) bool { return op.Code == lanes.Doubt || hasDoubt(op.Body) })
}
