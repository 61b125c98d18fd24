package x86

import (
	"fmt"

	"github.com/bearing/bearing/internal/gen/lower"
	"github.com/bearing/bearing/internal/gen/machine"
)

// The instructions that load and store an integer, by its size.
var (
	loads  = map[int]string{1: "MOVBQZX", 4: "MOVLQSX", 8: "MOVQ"}
	stores = map[int]string{1: "MOVB", 4: "MOVL", 8: "MOVQ"}
)

// overwriting emits an instruction whose result replaces its first input.
func (t *target) overwriting(text func(out, in []machine.Location) string, in ...register) register {
	return t.Result(in[0].Class, machine.Instruction{Text: text, In: in, Tied: true})
}

func (t *target) Argument(name string, offset int) register {
	return t.general(t.text("MOVQ %s+%d(FP), {out}", name, offset))
}

func (t *target) SetResult(name string, offset, size int, v register) {
	t.effect(t.text("%s {0}, %s+%d(FP)", stores[size], name, offset), v)
}

func (t *target) Integer(x int) register { return t.general(t.text("MOVQ $%d, {out}", x)) }

func (t *target) ConstantAddress(offset int) register {
	return t.general(t.text("LEAQ %s+%d(SB), {out}", lower.ConstantsSymbol, offset))
}

func (t *target) FrameAddress() register {
	t.usesFrame = true
	return t.general(t.text("MOVQ %s, {out}", frameBase))
}

func (t *target) Increase(v register, by int) {
	t.Emit(machine.Instruction{Text: t.text("ADDQ $%d, {out}", by), Out: []register{v}, In: []register{v}, Tied: true})
}

func (t *target) Subtract(a, b register) register {
	return t.overwriting(t.text("SUBQ {1}, {out}"), a, b)
}

func (t *target) BitwiseAnd(a, b register) register {
	return t.overwriting(t.text("ANDQ {1}, {out}"), a, b)
}

func (t *target) BitwiseOr(a, b register) register {
	return t.overwriting(t.text("ORQ {1}, {out}"), a, b)
}

func (t *target) ShiftLeft(v register, by int) register {
	return t.overwriting(t.text("SHLQ $%d, {out}", by), v)
}

func (t *target) Element(base, index register, size int) register {
	if size != 1 && size != 2 && size != 4 && size != 8 { // the sizes that an address can scale by
		index, size = t.general(t.text("IMUL3Q $%d, {0}, {out}", size), index), 1
	}
	return t.general(t.text("LEAQ ({0})({1}*%d), {out}", size), base, index)
}

func (t *target) AtLeastZero(v register) register {
	return t.overwriting(t.text("TESTQ {1}, {1}\nCMOVQGT {1}, {out}"), t.Integer(0), v)
}

func (t *target) LoadScalar(a lower.Address, size int) register {
	return t.general(t.text("%s %d({0}), {out}", loads[size], a.Offset), a.Base)
}

func (t *target) StoreScalar(a lower.Address, size int, v register) {
	t.effect(t.text("%s {1}, %d({0})", stores[size], a.Offset), a.Base, v)
}

func (t *target) Prefetch(a lower.Address) { t.effect(t.text("PREFETCHT0 %d({0})", a.Offset), a.Base) }

func (t *target) Compare(c lower.Comparison, a, b register) machine.Test {
	return t.test(c, "{1}", a, b)
}

func (t *target) CompareWith(c lower.Comparison, a register, x int) machine.Test {
	return t.test(c, fmt.Sprint("$", x), a)
}

func (t *target) test(c lower.Comparison, second string, in ...register) machine.Test {
	jumps := map[lower.Comparison]string{lower.Equal: "JEQ", lower.NotEqual: "JNE", lower.Less: "JLT", lower.AtLeast: "JGE"}
	return machine.Test{In: in, Text: func(in []machine.Location, holds bool, label string) string {
		jump := jumps[c]
		if !holds {
			jump = jumps[c.Opposite()]
		}
		return t.text("CMPQ {0}, %s\n%s %s", second, jump, label)(nil, in)
	}}
}
