// Package neon is the back end for arm64.
package neon

import (
	"fmt"

	"github.com/bearing/bearing/internal/gen/lower"
	"github.com/bearing/bearing/internal/gen/machine"
)

// VectorBytes is the size of a vector.
const VectorBytes = 16

const (
	// A kernel may use R0 to R15. R16 to R18 belong to the linker and the system, and
	// R27 on to Go.
	generalCount = 16

	// constantsBase points to the file's constants.
	constantsBase = "R26"

	// frameStart is where the frame's slots start: after the link register, and aligned.
	frameStart = 16
)

type register = lower.Register

type target struct {
	*lower.Function
	usesFrame bool
}

// New returns the back end, writing into f.
func New(f *lower.Function) lower.Target { return &target{Function: f} }

func (t *target) VectorBytes() int { return VectorBytes }

func (t *target) Registers(class machine.Class) (all []int) {
	count := 32
	if class == machine.General {
		count = generalCount
	}
	for i := range count {
		all = append(all, i)
	}
	return all
}

// name writes an operand. A vector is F0 to Go's loads and stores, and the letter v
// asks for V0.
func (t *target) name(l machine.Location, letter string) string {
	switch {
	case l.Kind == machine.InFrame:
		t.usesFrame = true
		return fmt.Sprintf("%d(RSP)", frameStart+l.Offset)
	case l.Kind == machine.InConstants:
		return fmt.Sprintf("%d(%s)", l.Offset, constantsBase)
	case l.Class == machine.General:
		return fmt.Sprint("R", l.Register)
	case letter == "v":
		return fmt.Sprint("V", l.Register)
	}
	return fmt.Sprint("F", l.Register)
}

// text is machine.Template after fmt.Sprintf.
func (t *target) text(format string, args ...any) func(out, in []machine.Location) string {
	return machine.Template(fmt.Sprintf(format, args...), t.name)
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
	switch {
	case to.Class == machine.General:
		return fmt.Sprintf("MOVD %s, %s", t.name(from, ""), t.name(to, ""))
	case to.Kind == machine.InRegister && from.Kind == machine.InRegister:
		return fmt.Sprintf("VMOV V%d.B16, V%d.B16", from.Register, to.Register)
	}
	return fmt.Sprintf("FMOVQ %s, %s", t.name(from, ""), t.name(to, ""))
}

func (t *target) Prologue(frame int) ([]string, int) {
	lines := []string{fmt.Sprintf("MOVD $%s(SB), %s", lower.ConstantsSymbol, constantsBase)}
	if !t.usesFrame {
		return lines, 0
	}
	return lines, frameStart + frame
}

func (t *target) Return() { t.effect(t.text("RET")) }
