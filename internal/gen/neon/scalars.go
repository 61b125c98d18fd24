package neon

import (
	"fmt"
	"math/bits"

	"github.com/bearing/bearing/internal/gen/lower"
	"github.com/bearing/bearing/internal/gen/machine"
)

// The instructions that load and store an integer, by its size.
var (
	loads  = map[int]string{1: "MOVBU", 4: "MOVW", 8: "MOVD"}
	stores = map[int]string{1: "MOVB", 2: "MOVH", 4: "MOVW", 8: "MOVD"}
)

func (t *target) Argument(name string, offset int) register {
	return t.general(t.text("MOVD %s+%d(FP), {out}", name, offset))
}

func (t *target) SetResult(name string, offset, size int, v register) {
	t.effect(t.text("%s {0}, %s+%d(FP)", stores[size], name, offset), v)
}

func (t *target) Integer(x int) register { return t.general(t.text("MOVD $%d, {out}", x)) }

func (t *target) ConstantAddress(offset int) register {
	return t.general(t.text("ADD $%d, %s, {out}", offset, constantsBase))
}

func (t *target) FrameAddress() register {
	t.usesFrame = true
	return t.general(t.text("ADD $%d, RSP, {out}", frameStart))
}

func (t *target) Increase(v register, by int) {
	text := t.text("ADD $%d, {out}", by)
	if by < 0 {
		text = t.text("SUB $%d, {out}", -by)
	}
	t.Emit(machine.Instruction{Text: text, Out: []register{v}, In: []register{v}, Tied: true})
}

func (t *target) Subtract(a, b register) register {
	return t.general(t.text("SUB {1}, {0}, {out}"), a, b)
}
func (t *target) BitwiseAnd(a, b register) register {
	return t.general(t.text("AND {1}, {0}, {out}"), a, b)
}

func (t *target) BitwiseOr(a, b register) register {
	return t.general(t.text("ORR {1}, {0}, {out}"), a, b)
}

func (t *target) ShiftLeft(v register, by int) register {
	return t.general(t.text("LSL $%d, {0}, {out}", by), v)
}

func (t *target) Element(base, index register, size int) register {
	if bits.OnesCount(uint(size)) == 1 {
		return t.general(t.text("ADD {1}<<%d, {0}, {out}", bits.TrailingZeros(uint(size))), base, index)
	}
	return t.general(t.text("MADD {2}, {0}, {1}, {out}"), base, index, t.Integer(size))
}

// AtLeastZero clears every bit if the sign is set.
func (t *target) AtLeastZero(v register) register {
	return t.general(t.text("BIC {0}->63, {0}, {out}"), v)
}

func (t *target) LoadScalar(a lower.Address, size int) register {
	return t.general(t.text("%s %d({0}), {out}", loads[size], a.Offset), a.Base)
}

func (t *target) StoreScalar(a lower.Address, size int, v register) {
	t.effect(t.text("%s {1}, %d({0})", stores[size], a.Offset), a.Base, v)
}

func (t *target) Prefetch(a lower.Address) {
	t.effect(t.text("PRFM %d({0}), PLDL1KEEP", a.Offset&^7), a.Base) // the offset counts in words
}

func (t *target) Compare(c lower.Comparison, a, b register) machine.Test {
	return t.test(c, "{1}", a, b)
}

func (t *target) CompareWith(c lower.Comparison, a register, x int) machine.Test {
	return t.test(c, fmt.Sprint("$", x), a)
}

func (t *target) test(c lower.Comparison, second string, in ...register) machine.Test {
	jumps := map[lower.Comparison]string{lower.Equal: "BEQ", lower.NotEqual: "BNE", lower.Less: "BLT", lower.AtLeast: "BGE"}
	jumpsOnZero := map[lower.Comparison]string{lower.Equal: "CBZ", lower.NotEqual: "CBNZ"}
	return machine.Test{In: in, Text: func(in []machine.Location, holds bool, label string) string {
		c := c
		if !holds {
			c = c.Opposite()
		}
		if jump, ok := jumpsOnZero[c]; ok && second == "$0" {
			return t.text("%s {0}, %s", jump, label)(nil, in)
		}
		return t.text("CMP %s, {0}\n%s %s", second, jumps[c], label)(nil, in)
	}}
}
