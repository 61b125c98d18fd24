// Package lower turns a kernel's program into assembly. It does what is the same for
// every processor: loops, tails, addresses, and gathering items into lanes. A
// [Target] supplies the instructions, and package machine the registers.
package lower

import (
	"github.com/bearing/bearing/internal/gen/lanes"
	"github.com/bearing/bearing/internal/gen/machine"
)

// Register is a virtual register.
type Register = *machine.Register

// An Address is a general register plus some bytes.
type Address struct {
	Base   Register
	Offset int
}

// Plus returns the address some bytes further on.
func (a Address) Plus(bytes int) Address { return Address{a.Base, a.Offset + bytes} }

// RowBytes is the size of a row: the part of a vector within which processors shuffle
// cheaply. A vector is one row or several.
const RowBytes = 16

// A Function is what a Target emits into.
type Function struct {
	machine.Code
	*Constants
	FloatSize int

	patterns map[int]Register // by offset, so that equal constants share a register
}

// A Target is the back end for one kind of processor, writing one function.
type Target interface {
	machine.Processor
	Scalars
	Vectors

	// Prologue returns the lines that start the function, and its whole frame's size,
	// given the bytes that its body uses.
	Prologue(frame int) (lines []string, size int)
	Return()
}

// Comparison says how a Test compares two signed integers.
type Comparison int

// The comparisons.
const (
	Equal Comparison = iota
	NotEqual
	Less
	AtLeast
)

// Opposite returns the comparison that holds where c fails.
func (c Comparison) Opposite() Comparison { return [...]Comparison{NotEqual, Equal, AtLeast, Less}[c] }

// Scalars are a target's instructions on general registers.
type Scalars interface {
	Argument(name string, offset int) Register
	SetResult(name string, offset, size int, v Register)
	Integer(x int) Register
	ConstantAddress(offset int) Register
	FrameAddress() Register // of a vector's worth of memory to use at will

	Increase(v Register, by int) // in place
	Subtract(a, b Register) Register
	Element(base, index Register, size int) Register // base + index·size
	AtLeastZero(v Register) Register
	BitwiseAnd(a, b Register) Register
	BitwiseOr(a, b Register) Register
	ShiftLeft(v Register, by int) Register

	LoadScalar(a Address, size int) Register // a byte, an int32 or an int
	StoreScalar(a Address, size int, v Register)
	Prefetch(a Address)

	Compare(c Comparison, a, b Register) machine.Test
	CompareWith(c Comparison, a Register, x int) machine.Test
}

// Vectors are a target's instructions on lanes.
type Vectors interface {
	// Lanewise does one of the operations from lanes.Add to lanes.Where.
	Lanewise(code lanes.Code, in ...Register) Register
	MaskBits(mask Register) Register // bit i for lane i

	Broadcast(a Address) Register
	Load(a Address) Register
	Store(a Address, v Register)
	LoadInt32s(a Address) Register
	StoreBytes(a Address, v Register)

	// LoadTriples and StoreTriples take a block of items of three floats.
	LoadTriples(a Address) []Register
	StoreTriples(a Address, v []Register, pastCache bool)

	// LoadRows and StoreRows take the first bytes of each of a vector's first rows.
	LoadRows(rows []Address, bytes int) Register
	StoreRows(rows []Address, bytes int, v Register)

	// Transpose takes as many vectors as a row has floats. In each row, float i of
	// vector j changes places with float j of vector i.
	Transpose(v []Register) []Register
}

// WideQuads are the further instructions of a target whose vectors hold several
// groups of four floats.
type WideQuads interface {
	RepeatQuad(a Address) Register
	SpreadQuads(a Address, i int) Register
	SpreadLoaded(v Register, i int) Register
}

// A target lists the indices of a mask's lanes in one of two ways.
type (
	// TableIndices looks the lanes' numbers up in a table.
	TableIndices interface {
		// StoreIndices stores an int32 for each lane: first plus one of the 8 bytes at offsets.
		StoreIndices(a, offsets Address, first Register)
	}

	// PackedIndices has instructions for it, and too many lanes for a table.
	PackedIndices interface {
		// StoreChosenIndices stores an int32 for each lane. The first ones are first plus
		// the numbers of the mask's lanes.
		StoreChosenIndices(a Address, first, mask Register)
		CountBits(v Register) Register
	}
)
