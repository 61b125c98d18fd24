package interpret

import (
	"math"

	"github.com/bearing/bearing/internal/gen/lanes"
)

const signBit = 1 << 63

// An operation gives one lane's result from its inputs, of which it may use fewer.
type operation func(m *interpreter, a, b, c uint64) uint64

var lanewise = [...]operation{
	lanes.Add:    arithmetic(func(a, b float64) float64 { return a + b }),
	lanes.Sub:    arithmetic(func(a, b float64) float64 { return a - b }),
	lanes.Mul:    arithmetic(func(a, b float64) float64 { return a * b }),
	lanes.Div:    arithmetic(func(a, b float64) float64 { return a / b }),
	lanes.Sqrt:   arithmetic(func(a, _ float64) float64 { return math.Sqrt(a) }),
	lanes.Neg:    bitwise(func(a, _, _ uint64) uint64 { return a ^ signBit }),
	lanes.Abs:    bitwise(func(a, _, _ uint64) uint64 { return a &^ signBit }),
	lanes.Min:    bitwise(func(a, b, _ uint64) uint64 { return choose(float(a) < float(b), a, b) }),
	lanes.Max:    bitwise(func(a, b, _ uint64) uint64 { return choose(float(a) > float(b), a, b) }),
	lanes.MulAdd: (*interpreter).mulAdd,

	lanes.Less:    comparison(func(a, b uint64) bool { return float(a) < float(b) }),
	lanes.AtMost:  comparison(func(a, b uint64) bool { return float(a) <= float(b) }),
	lanes.Equal:   comparison(func(a, b uint64) bool { return float(a) == float(b) }),
	lanes.IntLess: comparison(func(a, b uint64) bool { return int64(a) < int64(b) }),

	lanes.And:    bitwise(func(a, b, _ uint64) uint64 { return a & b }),
	lanes.Or:     bitwise(func(a, b, _ uint64) uint64 { return a | b }),
	lanes.AndNot: bitwise(func(a, b, _ uint64) uint64 { return a &^ b }),
	lanes.Not:    bitwise(func(a, _, _ uint64) uint64 { return ^a }),

	lanes.Select:       bitwise(func(a, b, c uint64) uint64 { return choose(a != 0, b, c) }),
	lanes.SelectBySign: bitwise(func(a, b, c uint64) uint64 { return choose(a&signBit != 0, b, c) }),
	lanes.Where:        bitwise(func(a, b, _ uint64) uint64 { return choose(a != 0, b, 0) }),
}

// arithmetic works in float64 at both widths. That has more than twice the digits of
// a float32, so rounding twice gives what rounding once would.
func arithmetic(f func(a, b float64) float64) operation {
	return func(m *interpreter, a, b, _ uint64) uint64 { return m.round(f(float(a), float(b))) }
}

func bitwise(f func(a, b, c uint64) uint64) operation {
	return func(_ *interpreter, a, b, c uint64) uint64 { return f(a, b, c) }
}

func comparison(f func(a, b uint64) bool) operation {
	return func(_ *interpreter, a, b, _ uint64) uint64 { return choose(f(a, b), math.MaxUint64, 0) }
}

func float(word uint64) float64 { return math.Float64frombits(word) }

func choose(holds bool, yes, no uint64) uint64 {
	if holds {
		return yes
	}
	return no
}

// round returns x at the program's width, as a word.
func (m *interpreter) round(x float64) uint64 {
	if m.floatSize == 4 {
		x = float64(float32(x))
	}
	return math.Float64bits(x)
}

func (m *interpreter) mulAdd(a, b, c uint64) uint64 {
	if m.floatSize == 8 {
		return m.round(math.FMA(float(a), float(b), float(c)))
	}
	// The product is exact. An inexact sum is rounded to its odd neighbour, which
	// cannot be mistaken for a tie between two float32s.
	product := float(a) * float(b)
	sum := product + float(c)
	part := sum - product
	lost := (product - (sum - part)) + (float(c) - part)
	if math.Abs(lost) > 0 && math.Float64bits(sum)&1 == 0 {
		sum = math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return m.round(sum)
}

func (m *interpreter) eachLane(op *lanes.Op) {
	input := func(i int) []uint64 { return m.words(op.In[min(i, len(op.In)-1)]) }
	f, out, a, b, c := lanewise[op.Code], m.words(op.Out[0]), input(0), input(1), input(2)
	for i := range out {
		out[i] = f(m, a[i], b[i], c[i])
	}
}
