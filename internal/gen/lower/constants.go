package lower

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/bearing/bearing/internal/gen/machine"
)

// ConstantsSymbol is the name of a file's constants in assembly.
const ConstantsSymbol = "constants<>"

// Constants are the read-only data of one file of kernels, all of one width.
type Constants struct {
	vectorBytes, floatSize int
	data                   []byte
}

// NewConstants returns empty data for a target's vectors.
func NewConstants(vectorBytes, floatSize int) *Constants {
	return &Constants{vectorBytes: vectorBytes, floatSize: floatSize}
}

// Lanes returns the number of floats in a vector.
func (c *Constants) Lanes() int { return c.vectorBytes / c.floatSize }

// Table returns the offset of some integers of this size, aligned as a vector.
func (c *Constants) Table(size int, values ...uint64) int {
	var data []byte
	for _, v := range values {
		data = append(data, binary.LittleEndian.AppendUint64(nil, v)[:size]...)
	}
	for offset := 0; offset < len(c.data); offset += c.vectorBytes {
		if bytes.HasPrefix(c.data[offset:], data) {
			return offset
		}
	}
	offset := len(c.data)
	c.data = append(c.data, data...)
	for len(c.data)%c.vectorBytes != 0 {
		c.data = append(c.data, 0)
	}
	return offset
}

// Pattern returns a vector whose lanes have these bits, repeated as often as needed.
func (f *Function) Pattern(bits ...uint64) Register {
	values := make([]uint64, f.Lanes())
	for i := range values {
		values[i] = bits[i%len(bits)]
	}
	return f.Constant(f.FloatSize, values...)
}

// Constant returns a vector that starts with some integers of this size.
func (f *Function) Constant(size int, values ...uint64) Register {
	offset := f.Table(size, values...)
	if f.patterns[offset] == nil {
		f.patterns[offset] = machine.Constant(offset)
	}
	return f.patterns[offset]
}

// AllBits has every bit of a lane set.
const AllBits = math.MaxUint64

// SignBit returns the bits of the float -0.
func (c *Constants) SignBit() uint64 { return 1 << (8*c.floatSize - 1) }

func (c *Constants) floatBits(x float64) uint64 {
	if c.floatSize == 4 {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

// String returns the data as assembly.
func (c *Constants) String() string {
	var text strings.Builder
	for offset := 0; offset < len(c.data); offset += 8 {
		fmt.Fprintf(&text, "DATA %s+%d(SB)/8, $%#016x\n", ConstantsSymbol, offset, binary.LittleEndian.Uint64(c.data[offset:]))
	}
	fmt.Fprintf(&text, "GLOBL %s(SB), RODATA|NOPTR, $%d\n", ConstantsSymbol, len(c.data))
	return text.String()
}
