package x86

import (
	"fmt"

	"github.com/bearing/bearing/internal/gen/lower"
	"github.com/bearing/bearing/internal/gen/machine"
)

func (t avx512) RepeatQuad(a lower.Address) register {
	return t.load(t.byWidth("VBROADCASTF32X4", "VBROADCASTF64X4"), a)
}

func (t avx512) spread(i int) string {
	return fmt.Sprintf("%s $%#x,", t.byWidth("VPERMILPS", "VPERMPD"), 0x55*i)
}

func (t avx512) SpreadQuads(a lower.Address, i int) register { return t.load(t.spread(i), a) }

func (t avx512) SpreadLoaded(v register, i int) register {
	return t.vector(t.text("%s {0}, {out}", t.spread(i)), v)
}

func (t avx512) LoadInt32s(a lower.Address) register {
	return t.load(t.byWidth("VMOVDQU32", "VPMOVSXDQ"), a)
}

func (t avx512) StoreBytes(a lower.Address, v register) {
	t.effect(t.text("%s {1}, %d({0})", t.byWidth("VPMOVDB", "VPMOVQB"), a.Offset), a.Base, v)
}

// StoreChosenIndices packs in a register, since some processors are slow to pack into memory.
func (t avx512) StoreChosenIndices(a lower.Address, first, mask register) {
	size := t.byWidth("", "y") // an int32 for each of 8 lanes is half a vector
	var laneNumbers []uint64
	for lane := range uint64(t.Lanes()) {
		laneNumbers = append(laneNumbers, lane)
	}
	firsts := t.vector(t.text("VPBROADCASTD {0}, {%sout}", size), first)
	indices := t.Result(machine.Vector, machine.Instruction{
		Text: t.text("VPADDD {%s1}, {%[1]s0}, {%[1]sout}", size), In: []register{firsts, t.Constant(4, laneNumbers...)}, Memory: true,
	})
	packed := t.vector(t.text("VPCOMPRESSD.Z {%s0}, {1}, {%[1]sout}", size), indices, mask)
	t.effect(t.text("VMOVUPS {%s1}, %d({0})", size, a.Offset), a.Base, packed)
}

func (t avx512) CountBits(v register) register { return t.general(t.text("POPCNTQ {0}, {out}"), v) }

func (t avx512) LoadRows(rows []lower.Address, bytes int) register {
	v := t.loadRow(rows[0], bytes)
	for i := 1; i < len(rows); i++ {
		if bytes == lower.RowBytes {
			v = t.vector(t.text("VINSERTF32X4 $%d, %d({0}), {1}, {out}", i, rows[i].Offset), rows[i].Base, v)
		} else {
			v = t.vector(t.text("VINSERTF32X4 $%d, {x0}, {1}, {out}", i), t.loadRow(rows[i], bytes), v)
		}
	}
	return v
}

func (t avx512) StoreRows(rows []lower.Address, bytes int, v register) {
	t.storeRow(rows[0], bytes, v)
	for i := 1; i < len(rows); i++ {
		if bytes == lower.RowBytes {
			t.effect(t.text("VEXTRACTF32X4 $%d, {1}, %d({0})", i, rows[i].Offset), rows[i].Base, v)
		} else {
			t.storeRow(rows[i], bytes, t.vector(t.text("VEXTRACTF32X4 $%d, {0}, {xout}", i), v))
		}
	}
}

// gather returns a vector whose lane i is float number from(i) of three vectors, counted
// through them all. One permutation takes from the first two, and another from the third.
func (t avx512) gather(v []register, from func(lane int) int) register {
	n := t.Lanes()
	first, second := make([]uint64, n), make([]uint64, n)
	for lane := range n {
		if i := from(lane); i < 2*n {
			first[lane], second[lane] = uint64(i), uint64(lane)
		} else {
			second[lane] = uint64(i - n)
		}
	}
	permute := func(a, b register, indices []uint64) register {
		return t.overwriting(t.text("VPERMT2P* {2}, {1}, {out}"), a, t.Pattern(indices...), b)
	}
	return permute(permute(v[0], v[1], first), v[2], second)
}

func (t avx512) LoadTriples(a lower.Address) (components []register) {
	v := []register{t.Load(a), t.Load(a.Plus(AVX512Bytes)), t.Load(a.Plus(2 * AVX512Bytes))}
	for component := range 3 {
		components = append(components, t.gather(v, func(item int) int { return 3*item + component }))
	}
	return components
}

// StoreTriples always goes through the cache: batch.StreamAlignment is too little for more.
func (t avx512) StoreTriples(a lower.Address, v []register, _ bool) {
	for i := range 3 {
		t.Store(a.Plus(i*AVX512Bytes), t.gather(v, func(lane int) int {
			float := i*t.Lanes() + lane
			return float%3*t.Lanes() + float/3
		}))
	}
}
