// Package avx2 is the back end for amd64 with AVX2 and FMA.
package avx2

import (
	"fmt"
	"strings"

	"github.com/bearing/bearing/internal/gen/lower"
	"github.com/bearing/bearing/internal/gen/machine"
)

// VectorBytes is the size of a vector.
const VectorBytes = 32

// generalNames are the general registers that a kernel may use. Of the others, BP is
// the frame pointer, dynamic linking overwrites R15, and R13 is frameBase.
var generalNames = []string{"AX", "BX", "CX", "DX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R14"}

// frameBase points to the frame's first slot, which is aligned as a vector.
const frameBase = "R13"

type register = lower.Register

type target struct {
	*lower.Function
	usesFrame, streams bool
}

// New returns the back end, writing into f.
func New(f *lower.Function) lower.Target { return &target{Function: f} }

func (t *target) VectorBytes() int { return VectorBytes }

func (t *target) Registers(class machine.Class) (all []int) {
	count := 16
	if class == machine.General {
		count = len(generalNames)
	}
	for i := range count {
		all = append(all, i)
	}
	return all
}

// name writes an operand. The letter x asks for the low half of a vector.
func (t *target) name(l machine.Location, letter string) string {
	switch {
	case l.Kind == machine.InFrame:
		t.usesFrame = true
		return fmt.Sprintf("%d(%s)", l.Offset, frameBase)
	case l.Kind == machine.InConstants:
		return fmt.Sprintf("%s+%d(SB)", lower.ConstantsSymbol, l.Offset)
	case l.Class == machine.General:
		return generalNames[l.Register]
	case letter == "x":
		return fmt.Sprint("X", l.Register)
	}
	return fmt.Sprint("Y", l.Register)
}

// text is machine.Template after fmt.Sprintf. In a mnemonic, "*" is S or D by the width.
func (t *target) text(format string, args ...any) func(out, in []machine.Location) string {
	mnemonic, operands, _ := strings.Cut(fmt.Sprintf(format, args...), " ")
	suffix := map[int]string{4: "S", 8: "D"}[t.FloatSize]
	return machine.Template(strings.TrimSpace(strings.Replace(mnemonic, "*", suffix, 1)+" "+operands), t.name)
}

// general, vector and effect emit an instruction with a result of that class, or none.
func (t *target) general(text func(out, in []machine.Location) string, in ...register) register {
	return t.Result(machine.General, machine.Instruction{Text: text, In: in})
}

func (t *target) vector(text func(out, in []machine.Location) string, in ...register) register {
	return t.Result(machine.Vector, machine.Instruction{Text: text, In: in})
}

func (t *target) effect(text func(out, in []machine.Location) string, in ...register) {
	t.Emit(machine.Instruction{Text: text, In: in, Effect: true})
}

func (t *target) Move(to, from machine.Location) string {
	mnemonic := "VMOVUPS"
	if to.Class == machine.General {
		mnemonic = "MOVQ"
	}
	return fmt.Sprintf("%s %s, %s", mnemonic, t.name(from, ""), t.name(to, ""))
}

func (t *target) Prologue(frame int) ([]string, int) {
	if !t.usesFrame {
		return nil, 0
	}
	return []string{
		fmt.Sprintf("LEAQ %d(SP), %s", VectorBytes-1, frameBase),
		fmt.Sprintf("ANDQ $%d, %s", -VectorBytes, frameBase),
	}, frame + VectorBytes
}

func (t *target) Return() {
	t.effect(func(_, _ []machine.Location) string {
		if t.streams {
			return "SFENCE\nVZEROUPPER\nRET"
		}
		return "VZEROUPPER\nRET"
	})
}
