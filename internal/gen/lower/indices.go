package lower

import "github.com/bearing/bearing/internal/gen/lanes"

// indexRowBytes is the length of a row of the first of indexTables.
const indexRowBytes = 8

// indexTables returns two tables of bytes, which a vector's mask indexes by its bits.
// The first has a row with the numbers of the mask's lanes. The second counts them.
func (l *lowering) indexTables() (rows, counts int) {
	numbers, lengths := make([]uint64, indexRowBytes<<l.Lanes()), make([]uint64, 1<<l.Lanes())
	for mask := range lengths {
		for lane := range l.Lanes() {
			if mask>>lane&1 != 0 {
				numbers[mask*indexRowBytes+int(lengths[mask])] = uint64(lane)
				lengths[mask]++
			}
		}
	}
	return l.Table(1, numbers...), l.Table(1, lengths...)
}

// appendIndices has no branch. A full vector stores an index for every lane, the wanted
// ones first, and a tail stores each lane's in turn. The list then grows by the wanted
// ones alone. It is never longer than the items before it, so there is room for both.
func (l *lowering) appendIndices(op *lanes.Op) {
	t, b := l.target, l.block
	var rows, counts int
	packer, packs := t.(PackedIndices)
	if !packs {
		rows, counts = l.indexTables()
	}
	end := func() Address { return Address{Base: t.Element(l.register(op.In[1]), l.appended, 4)} }
	grow := func(bits Register) {
		var count Register
		if packs {
			count = packer.CountBits(bits)
		} else {
			count = t.LoadScalar(Address{Base: t.Element(t.ConstantAddress(counts), bits, 1)}, 1)
		}
		l.Assign(l.appended, t.Element(l.appended, count, 1))
	}
	first := t.Element(l.register(op.In[2]), t.Subtract(b.count, b.left), 1)
	if b.items == nil {
		l.eachVector(func() {
			if b.vector > 0 {
				first = t.Element(first, t.Integer(l.Lanes()), 1)
			}
			bits := t.MaskBits(l.register(op.In[0]))
			if packs {
				packer.StoreChosenIndices(end(), first, l.register(op.In[0]))
			} else {
				t.(TableIndices).StoreIndices(end(), Address{Base: t.Element(t.ConstantAddress(rows), bits, indexRowBytes)}, first)
			}
			grow(bits)
		})
		return
	}
	bits := t.BitwiseAnd(t.MaskBits(l.register(op.In[0])), l.ownLanes(b))
	for lane := range l.Lanes() {
		t.StoreScalar(end(), 4, t.Element(first, t.LoadScalar(Address{b.items, 4 * lane}, 4), 1))
		grow(t.BitwiseAnd(t.Integer(1<<lane), bits))
	}
}
