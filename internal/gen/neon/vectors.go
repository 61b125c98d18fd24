package neon

import (
	"fmt"

	"github.com/bearing/bearing/internal/gen/lanes"
	"github.com/bearing/bearing/internal/gen/lower"
	"github.com/bearing/bearing/internal/gen/machine"
)

// A mask is a vector with all of a lane's bits set where it holds.

var (
	// direct are the operations that are one instruction on their inputs, in order.
	direct = map[lanes.Code]encoding{
		lanes.Add: fadd, lanes.Sub: fsub, lanes.Mul: fmul, lanes.Div: fdiv, lanes.Sqrt: fsqrt, lanes.Neg: fneg, lanes.Abs: fabs,
		lanes.Equal: fcmeq, lanes.And: and, lanes.Or: orr, lanes.AndNot: bic, lanes.Not: mvn, lanes.Where: and,
	}

	// reversed are the comparisons that NEON has only the other way round.
	reversed = map[lanes.Code]encoding{lanes.Less: fcmgt, lanes.AtMost: fcmge, lanes.IntLess: cmgt}
)

func (t *target) Lanewise(code lanes.Code, in ...register) register {
	if e, ok := direct[code]; ok {
		return t.do(e, in...)
	}
	if e, ok := reversed[code]; ok {
		return t.do(e, in[1], in[0])
	}
	switch code {
	case lanes.Min: // NEON's own minimum and maximum differ for a NaN and for zeros
		return t.Lanewise(lanes.Select, t.do(fcmgt, in[1], in[0]), in[0], in[1])
	case lanes.Max:
		return t.Lanewise(lanes.Select, t.do(fcmgt, in[0], in[1]), in[0], in[1])
	case lanes.MulAdd:
		return t.update(fmla, in[2], in[0], in[1])
	case lanes.Select:
		return t.update(bit, in[2], in[1], in[0])
	case lanes.SelectBySign:
		return t.update(bit, in[2], in[1], t.do(cmltZero, in[0]))
	}
	panic(fmt.Sprint("neon: no instruction for operation ", code))
}

func (t *target) MaskBits(mask register) register {
	sum := t.do(byWidth(t, addWords, addDoubles), t.do(and, mask, t.Pattern(1, 2, 4, 8)))
	return t.general(t.text("FMOVS {0}, {out}"), sum)
}

// rowMoves move the first bytes of a vector.
var rowMoves = map[int]string{4: "FMOVS", 8: "FMOVD", 16: "FMOVQ"}

func (t *target) load(a lower.Address, bytes int) register {
	if bytes == 12 {
		return t.do(zip1Doubles, t.load(a, 8), t.load(a.Plus(8), 4))
	}
	return t.vector(t.text("%s %d({0}), {out}", rowMoves[bytes], a.Offset), a.Base)
}

func (t *target) store(a lower.Address, bytes int, v register) {
	if bytes == 12 {
		t.store(a, 8, v)
		t.store(a.Plus(8), 4, t.do(zip2Doubles, v, v))
		return
	}
	t.effect(t.text("%s {1}, %d({0})", rowMoves[bytes], a.Offset), a.Base, v)
}

func (t *target) Load(a lower.Address) register                         { return t.load(a, VectorBytes) }
func (t *target) Store(a lower.Address, v register)                     { t.store(a, VectorBytes, v) }
func (t *target) LoadRows(rows []lower.Address, bytes int) register     { return t.load(rows[0], bytes) }
func (t *target) StoreRows(rows []lower.Address, bytes int, v register) { t.store(rows[0], bytes, v) }

func (t *target) Broadcast(a lower.Address) register {
	return t.do(byWidth(t, dupWord, dupDouble), t.load(a, t.FloatSize))
}

func (t *target) LoadInt32s(a lower.Address) register {
	if t.FloatSize == 4 {
		return t.Load(a)
	}
	return t.do(widenWords, t.load(a, 8))
}

func (t *target) StoreBytes(a lower.Address, v register) {
	if t.FloatSize == 8 {
		v = t.do(narrowDoubles, v)
	}
	v = t.do(narrowHalves, t.do(narrowWords, v))
	if t.FloatSize == 4 {
		t.store(a, 4, v)
	} else {
		t.StoreScalar(a, 2, t.general(t.text("FMOVS {0}, {out}"), v))
	}
}

func (t *target) StoreIndices(a, offsets lower.Address, first register) {
	words := t.vector(t.text("VUXTL {v0}.B8, {vout}.H8\nVUXTL {vout}.H4, {vout}.S4"), t.load(offsets, 4))
	firsts := t.vector(t.text("VDUP {0}, {vout}.S4"), first)
	t.store(a, 4*t.Lanes(), t.vector(t.text("VADD {v1}.S4, {v0}.S4, {vout}.S4"), firsts, words))
}

func (t *target) Transpose(v []register) []register {
	if t.FloatSize == 8 {
		return []register{t.do(zip1Doubles, v[0], v[1]), t.do(zip2Doubles, v[0], v[1])}
	}
	var result []register
	for _, interleave := range []encoding{zip1Words, zip2Words} {
		first, second := t.do(interleave, v[0], v[1]), t.do(interleave, v[2], v[3])
		result = append(result, t.do(zip1Doubles, first, second), t.do(zip2Doubles, first, second))
	}
	return result
}

// One instruction loads or stores a block of triples, but it needs three registers in
// a row, and an address without an offset.
var loadedTriples, storedTriples = []int{26, 27, 28}, []int{29, 30, 31}

func (t *target) tripleOperands(a lower.Address, registers []int) (base register, list string) {
	if base = a.Base; a.Offset != 0 {
		base = t.general(t.text("ADD $%d, {0}, {out}", a.Offset), a.Base)
	}
	return base, fmt.Sprintf("[V%d.%[4]s, V%[2]d.%[4]s, V%[3]d.%[4]s]", registers[0], registers[1], registers[2], byWidth(t, "S4", "D2"))
}

func (t *target) LoadTriples(a lower.Address) []register {
	base, list := t.tripleOperands(a, loadedTriples)
	v := []register{{Class: machine.Vector}, {Class: machine.Vector}, {Class: machine.Vector}}
	t.Emit(machine.Instruction{Text: t.text("VLD3 ({0}), %s", list), Out: v, In: []register{base}, FixedOut: loadedTriples})
	return v
}

func (t *target) StoreTriples(a lower.Address, v []register, _ bool) {
	base, list := t.tripleOperands(a, storedTriples)
	in := []register{v[0], v[1], v[2], base}
	for i := 1; i < len(v); i++ {
		if v[i] == v[0] || v[i] == v[1] && i == 2 { // one value cannot be in two registers
			in[i] = t.Copy(v[i])
		}
	}
	t.Emit(machine.Instruction{Text: t.text("VST3 %s, ({3})", list), In: in, FixedIn: storedTriples, Effect: true})
}
