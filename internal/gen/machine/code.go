// Package machine holds a function's instructions on any number of virtual registers,
// and fits them to a processor's real ones. It knows no instruction set.
package machine

import (
	"regexp"
	"strconv"
)

// Class is a kind of register.
type Class int

// The classes.
const (
	General Class = iota
	Vector
	Mask // on a target whose masks are not vectors
)

// A Register is a virtual register.
type Register struct {
	Class Class

	constant bool // whether it is in the file's constants, and so never needs saving
	offset   int  // there or, once hasSlot, in the frame
	hasSlot  bool

	first, last int // the positions between which it is live
	uses        []use
	hints       []int // real registers that an instruction wants it in
}

// A Location is where an instruction finds an operand.
type Location struct {
	Class    Class
	Kind     LocationKind
	Register int // the real one, for InRegister
	Offset   int // in bytes, for the others
}

// LocationKind tells the kinds of Location apart.
type LocationKind int

// The kinds of Location.
const (
	InRegister LocationKind = iota
	InFrame
	InConstants
)

// An Instruction is one line of assembly.
type Instruction struct {
	Out, In []*Register
	Text    func(out, in []Location) string

	Effect   bool // it stays even if no output is used
	Memory   bool // the last input may be in memory
	Commutes bool // the last two inputs may change places
	Tied     bool // Out[0] overwrites In[0], and may be the same virtual register

	// FixedOut and FixedIn are the real registers that the first operands must be in.
	FixedOut, FixedIn []int
}

// A Test compares general registers, and jumps to a label if its result is holds.
type Test struct {
	In   []*Register
	Text func(in []Location, holds bool, label string) string
}

type statementKind int

const (
	plain statementKind = iota
	assignment
	conditional
	loop
)

// A statement is an instruction, or control flow around others.
type statement struct {
	kind statementKind
	Instruction
	test      Test
	rare      bool
	body      []*statement
	at, end   int
	invariant []*Register // of a loop: what it uses on every turn, and did not define
}

// Code is a function's body. The zero Code is empty and ready.
type Code struct{ body []*statement }

// Constant returns a vector register whose value lies in the file's constants.
func Constant(offset int) *Register { return &Register{Class: Vector, constant: true, offset: offset} }

// IsConstant reports whether r came from [Constant].
func (r *Register) IsConstant() bool { return r.constant }

// Emit adds an instruction.
func (c *Code) Emit(i Instruction) { c.body = append(c.body, &statement{Instruction: i}) }

// Result adds an instruction with one new output, and returns that.
func (c *Code) Result(class Class, i Instruction) *Register {
	i.Out = []*Register{{Class: class}}
	c.Emit(i)
	return i.Out[0]
}

// Assign gives to the value of from.
func (c *Code) Assign(to, from *Register) {
	c.body = append(c.body, &statement{kind: assignment, Instruction: Instruction{Out: []*Register{to}, In: []*Register{from}}})
}

// Copy returns a new register with the value of from.
func (c *Code) Copy(from *Register) *Register {
	to := &Register{Class: from.Class}
	c.Assign(to, from)
	return to
}

// If adds what body emits, to run if the test holds. A rare body goes after the
// function's end, and is the first to do without registers.
func (c *Code) If(test Test, rare bool, body func()) {
	c.nest(&statement{kind: conditional, test: test, rare: rare}, body)
}

// While adds what body emits, to run for as long as the test holds.
func (c *Code) While(test Test, body func()) { c.nest(&statement{kind: loop, test: test}, body) }

func (c *Code) nest(s *statement, body func()) {
	outer := c.body
	c.body = nil
	body()
	s.body, s.In, c.body = c.body, s.test.In, outer
	c.body = append(c.body, s)
}

var placeholder = regexp.MustCompile(`\{([a-z]?)(out|\d)\}`)

// Template returns an instruction's Text. In the template, {0} is the first input
// and {out} the output. A letter before either, as in {x0}, is passed on to name.
func Template(template string, name func(l Location, letter string) string) func(out, in []Location) string {
	return func(out, in []Location) string {
		return placeholder.ReplaceAllStringFunc(template, func(match string) string {
			parts := placeholder.FindStringSubmatch(match)
			if i, err := strconv.Atoi(parts[2]); err == nil {
				return name(in[i], parts[1])
			}
			return name(out[0], parts[1])
		})
	}
}
