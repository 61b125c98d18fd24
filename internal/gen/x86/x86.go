// Package x86 has the back ends for amd64: AVX2 with FMA, and AVX-512, which builds on it.
package x86

import (
	"fmt"
	"strings"

	"github.com/bearing/bearing/internal/gen/lower"
	"github.com/bearing/bearing/internal/gen/machine"
)

// The sizes of a vector.
const (
	AVX2Bytes   = 32
	AVX512Bytes = 64
)

// generalNames are the general registers that a kernel may use. Of the others, BP is
// the frame pointer, dynamic linking overwrites R15, and R13 is frameBase.
var generalNames = []string{"AX", "BX", "CX", "DX", "SI", "DI", "R8", "R9", "R10", "R11", "R12", "R14"}

// frameBase points to the frame's first slot, which is aligned as a vector.
const frameBase = "R13"

type register = lower.Register

// target is the back end for AVX2.
type target struct {
	*lower.Function
	vectorBytes        int
	usesFrame, streams bool
}

// AVX2 returns that back end, writing into f.
func AVX2(f *lower.Function) lower.Target { return &target{Function: f, vectorBytes: AVX2Bytes} }

func (t *target) VectorBytes() int { return t.vectorBytes }

func (t *target) Registers(class machine.Class) []int {
	if class == machine.General {
		return numbers(0, len(generalNames))
	}
	return numbers(0, 16)
}

func numbers(start, end int) (all []int) {
	for i := start; i < end; i++ {
		all = append(all, i)
	}
	return all
}

// name writes an operand. The letter x asks for a vector's first 16 bytes, and y for its first 32.
func (t *target) name(l machine.Location, letter string) string {
	switch {
	case l.Kind == machine.InFrame:
		t.usesFrame = true
		return fmt.Sprintf("%d(%s)", l.Offset, frameBase)
	case l.Kind == machine.InConstants:
		return fmt.Sprintf("%s+%d(SB)", lower.ConstantsSymbol, l.Offset)
	case l.Class == machine.General:
		return generalNames[l.Register]
	case l.Class == machine.Mask:
		return fmt.Sprint("K", l.Register)
	case letter == "x":
		return fmt.Sprint("X", l.Register)
	case letter == "y" || t.vectorBytes == AVX2Bytes:
		return fmt.Sprint("Y", l.Register)
	}
	return fmt.Sprint("Z", l.Register)
}

// text is machine.Template after fmt.Sprintf. In a mnemonic, "*" is S or D by the width.
func (t *target) text(format string, args ...any) func(out, in []machine.Location) string {
	mnemonic, operands, _ := strings.Cut(fmt.Sprintf(format, args...), " ")
	suffix := t.byWidth("S", "D")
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
		fmt.Sprintf("LEAQ %d(SP), %s", t.vectorBytes-1, frameBase),
		fmt.Sprintf("ANDQ $%d, %s", -t.vectorBytes, frameBase),
	}, frame + t.vectorBytes
}

func (t *target) Return() {
	t.effect(func(_, _ []machine.Location) string {
		if t.streams {
			return "SFENCE\nVZEROUPPER\nRET"
		}
		return "VZEROUPPER\nRET"
	})
}

// byWidth returns the first for float32, and the second for float64.
func (t *target) byWidth(narrow, wide string) string {
	if t.FloatSize == 4 {
		return narrow
	}
	return wide
}
