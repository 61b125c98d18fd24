package x86

import (
	"fmt"

	"github.com/bearing/bearing/internal/gen/lanes"
	"github.com/bearing/bearing/internal/gen/lower"
	"github.com/bearing/bearing/internal/gen/machine"
)

// In AVX2, a mask is a vector with all of a lane's bits set where it holds.

// binaries are the operations that are one instruction on a and b, in that order.
var binaries = map[lanes.Code]struct {
	mnemonic string
	commutes bool
}{
	lanes.Add: {"VADDP*", true}, lanes.Sub: {"VSUBP*", false}, lanes.Mul: {"VMULP*", true}, lanes.Div: {"VDIVP*", false},
	lanes.Min: {"VMINP*", false}, lanes.Max: {"VMAXP*", false},
	lanes.And: {"VANDPS", true}, lanes.Or: {"VORPS", true}, lanes.Where: {"VANDPS", true},
}

// predicates are the comparisons that fail for a NaN: of a with b, and of b with a.
var predicates = map[lanes.Code][2]int{lanes.Less: {0x11, 0x1e}, lanes.AtMost: {0x12, 0x1d}, lanes.Equal: {0, 0}}

// floatComparison returns the instruction that compares a with b, and its operands. Only
// the second may be in memory, where a constant probably is.
func floatComparison(code lanes.Code, a, b register) (mnemonic string, first, second register) {
	if a.IsConstant() {
		return fmt.Sprintf("VCMPP* $%#x,", predicates[code][1]), b, a
	}
	return fmt.Sprintf("VCMPP* $%#x,", predicates[code][0]), a, b
}

// binary emits an instruction on a and b. Go writes operands in the reverse of Intel's order.
func (t *target) binary(mnemonic string, commutes bool, a, b register) register {
	return t.Result(machine.Vector, machine.Instruction{
		Text: t.text("%s {1}, {0}, {out}", mnemonic), In: []register{a, b}, Memory: true, Commutes: commutes,
	})
}

func (t *target) Lanewise(code lanes.Code, in ...register) register {
	if b, ok := binaries[code]; ok {
		return t.binary(b.mnemonic, b.commutes, in[0], in[1])
	}
	switch code {
	case lanes.Less, lanes.AtMost, lanes.Equal:
		mnemonic, a, b := floatComparison(code, in[0], in[1])
		return t.binary(mnemonic, false, a, b)
	case lanes.IntLess:
		return t.binary(t.byWidth("VPCMPGTD", "VPCMPGTQ"), false, in[1], in[0])
	case lanes.Sqrt:
		return t.vector(t.text("VSQRTP* {0}, {out}"), in[0])
	case lanes.Neg:
		return t.binary("VXORPS", true, in[0], t.Pattern(t.SignBit()))
	case lanes.Abs:
		return t.binary("VANDPS", true, in[0], t.Pattern(t.SignBit()-1))
	case lanes.Not:
		return t.binary("VXORPS", true, in[0], t.Pattern(lower.AllBits))
	case lanes.AndNot:
		return t.binary("VANDNPS", false, in[1], in[0])
	case lanes.MulAdd:
		return t.Result(machine.Vector, machine.Instruction{
			Text: t.text("VFMADD231P* {2}, {1}, {out}"), In: []register{in[2], in[0], in[1]}, Tied: true, Memory: true, Commutes: true,
		})
	case lanes.Select, lanes.SelectBySign:
		return t.Result(machine.Vector, machine.Instruction{
			Text: t.text("VBLENDVP* {0}, {2}, {1}, {out}"), In: []register{in[0], in[2], in[1]}, Memory: true,
		})
	}
	panic(fmt.Sprint("x86: no instruction for operation ", code))
}

func (t *target) MaskBits(mask register) register {
	return t.general(t.text("VMOVMSKP* {0}, {out}"), mask)
}
