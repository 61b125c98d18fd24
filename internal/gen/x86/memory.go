package x86

import (
	"fmt"

	"github.com/bearing/bearing/internal/gen/lower"
)

func (t *target) load(mnemonic string, a lower.Address) register {
	return t.vector(t.text("%s %d({0}), {out}", mnemonic, a.Offset), a.Base)
}

func (t *target) Broadcast(a lower.Address) register  { return t.load("VBROADCASTS*", a) }
func (t *target) Load(a lower.Address) register       { return t.load("VMOVUPS", a) }
func (t *target) RepeatQuad(a lower.Address) register { return t.load("VBROADCASTF128", a) }

func (t *target) SpreadQuads(a lower.Address, i int) register {
	return t.load(fmt.Sprintf("VPERMILPS $%#x,", 0x55*i), a)
}

func (t *target) SpreadLoaded(v register, i int) register { return t.shuffle(v, i, i, v, i, i) }

func (t *target) Store(a lower.Address, v register) {
	t.effect(t.text("VMOVUPS {1}, %d({0})", a.Offset), a.Base, v)
}

func (t *target) LoadInt32s(a lower.Address) register {
	return t.load(t.byWidth("VMOVDQU", "VPMOVSXDQ"), a)
}

func (t *target) highRow(v register) register {
	return t.vector(t.text("VEXTRACTF128 $1, {0}, {xout}"), v)
}

func (t *target) StoreBytes(a lower.Address, v register) {
	pack := func(mnemonic string, low, high register) register {
		return t.vector(t.text("%s {x1}, {x0}, {xout}", mnemonic), low, high)
	}
	v, store := pack("VPACKSSDW", v, t.highRow(v)), "VMOVQ"
	if t.FloatSize == 8 {
		v, store = pack("VPACKSSDW", v, v), "VMOVD"
	}
	t.effect(t.text("%s {x1}, %d({0})", store, a.Offset), a.Base, pack("VPACKSSWB", v, v))
}

func (t *target) StoreIndices(a, offsets lower.Address, first register) {
	firsts := t.vector(t.text("VMOVQ {0}, {xout}\nVPBROADCASTD {xout}, {out}"), first)
	indices := t.binary("VPADDD", true, firsts, t.load("VPMOVZXBD", offsets))
	if t.FloatSize == 4 {
		t.Store(a, indices)
	} else {
		t.storeRow(a, lower.RowBytes, indices)
	}
}

// rowMoves move the first bytes of a row. The third float of 12 bytes goes by itself.
var rowMoves = map[int]string{4: "VMOVSS", 8: "VMOVSD", 12: "VMOVSD", 16: "VMOVUPS"}

func (t *target) loadRow(a lower.Address, bytes int) register {
	v := t.vector(t.text("%s %d({0}), {xout}", rowMoves[bytes], a.Offset), a.Base)
	if bytes == 12 {
		v = t.vector(t.text("VINSERTPS $0x20, %d({0}), {x1}, {xout}", a.Offset+8), a.Base, v)
	}
	return v
}

func (t *target) storeRow(a lower.Address, bytes int, v register) {
	t.effect(t.text("%s {x1}, %d({0})", rowMoves[bytes], a.Offset), a.Base, v)
	if bytes == 12 {
		t.effect(t.text("VEXTRACTPS $2, {x1}, %d({0})", a.Offset+8), a.Base, v)
	}
}

func (t *target) LoadRows(rows []lower.Address, bytes int) register {
	low := t.loadRow(rows[0], bytes)
	switch {
	case len(rows) == 1:
		return low
	case bytes == lower.RowBytes:
		return t.vector(t.text("VINSERTF128 $1, %d({0}), {1}, {out}", rows[1].Offset), rows[1].Base, low)
	}
	return t.vector(t.text("VINSERTF128 $1, {x0}, {1}, {out}"), t.loadRow(rows[1], bytes), low)
}

func (t *target) StoreRows(rows []lower.Address, bytes int, v register) {
	t.storeRow(rows[0], bytes, v)
	switch {
	case len(rows) == 1:
	case bytes == lower.RowBytes:
		t.effect(t.text("VEXTRACTF128 $1, {1}, %d({0})", rows[1].Offset), rows[1].Base, v)
	default:
		t.storeRow(rows[1], bytes, t.highRow(v))
	}
}

// shuffle returns a[i], a[j], b[m] and b[n] in each row of float32.
func (t *target) shuffle(a register, i, j int, b register, m, n int) register {
	return t.binary(fmt.Sprintf("VSHUFPS $%#x,", i|j<<2|m<<4|n<<6), false, a, b)
}

// pair returns a[i] and b[j] in each row of float64.
func (t *target) pair(a register, i int, b register, j int) register {
	if i == 0 && j == 1 && t.vectorBytes == AVX2Bytes { // a blend can use more of the processor's ports
		return t.binary("VBLENDPD $0xa,", false, a, b)
	}
	everyRow := 0b01010101 >> (8 - t.Lanes())
	return t.binary(fmt.Sprintf("VSHUFPD $%#x,", (i|j<<1)*everyRow), false, a, b)
}

func (t *target) Transpose(v []register) []register {
	if t.FloatSize == 8 {
		return []register{t.pair(v[0], 0, v[1], 0), t.pair(v[0], 1, v[1], 1)}
	}
	var result []register
	for _, interleave := range []string{"VUNPCKLPS", "VUNPCKHPS"} {
		first, second := t.binary(interleave, false, v[0], v[1]), t.binary(interleave, false, v[2], v[3])
		result = append(result, t.shuffle(first, 0, 1, second, 0, 1), t.shuffle(first, 2, 3, second, 2, 3))
	}
	return result
}

// A block of triples is six rows. The first three go to the low rows of a, b and c, and
// the others to their high rows, so that both halves of the block are rearranged alike.
func tripleRows(a lower.Address, i int) []lower.Address {
	return []lower.Address{a.Plus(i * lower.RowBytes), a.Plus((i + 3) * lower.RowBytes)}
}

func (t *target) LoadTriples(from lower.Address) []register {
	load := func(i int) register { return t.LoadRows(tripleRows(from, i), lower.RowBytes) }
	a, b, c := load(0), load(1), load(2)
	if t.FloatSize == 8 { // x0 y0, z0 x1, y1 z1
		return []register{t.pair(a, 0, b, 1), t.pair(a, 1, c, 0), t.pair(b, 0, c, 1)}
	}
	// x0 y0 z0 x1, y1 z1 x2 y2, z2 x3 y3 z3
	xy := t.shuffle(b, 2, 3, c, 1, 2) // x2 y2 x3 y3
	yz := t.shuffle(a, 1, 2, b, 0, 1) // y0 z0 y1 z1
	return []register{t.shuffle(a, 0, 3, xy, 0, 2), t.shuffle(yz, 0, 2, xy, 1, 3), t.shuffle(yz, 1, 3, c, 0, 3)}
}

// interleave undoes the shuffles of LoadTriples.
func (t *target) interleave(x, y, z register) (a, b, c register) {
	if t.FloatSize == 8 {
		return t.pair(x, 0, y, 0), t.pair(z, 0, x, 1), t.pair(y, 1, z, 1)
	}
	xy := t.shuffle(x, 0, 2, y, 0, 2) // x0 x2 y0 y2
	yz := t.shuffle(y, 1, 3, z, 1, 3) // y1 y3 z1 z3
	zx := t.shuffle(z, 0, 2, x, 1, 3) // z0 z2 x1 x3
	return t.shuffle(xy, 0, 2, zx, 0, 2), t.shuffle(yz, 0, 2, xy, 1, 3), t.shuffle(zx, 1, 3, yz, 1, 3)
}

func (t *target) StoreTriples(to lower.Address, v []register, pastCache bool) {
	a, b, c := t.interleave(v[0], v[1], v[2])
	if !pastCache {
		for i, rows := range []register{a, b, c} {
			t.StoreRows(tripleRows(to, i), lower.RowBytes, rows)
		}
		return
	}
	t.streams = true
	for i, whole := range []register{
		t.binary("VPERM2F128 $0x20,", false, a, b), t.binary("VBLENDPS $0xf0,", false, c, a), t.binary("VPERM2F128 $0x31,", false, b, c),
	} {
		t.effect(t.text("VMOVNTPS {1}, %d({0})", to.Offset+i*AVX2Bytes), to.Base, whole)
	}
}
