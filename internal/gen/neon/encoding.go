package neon

import (
	"fmt"
	"strings"

	"github.com/bearing/bearing/internal/gen/machine"
)

// Go 1.24's assembler lacks most vector instructions, so they are written as words,
// each with its text in Arm's own syntax. A test holds the two to each other.

// An encoding is an instruction on vector registers d, n and perhaps m. Its word has
// zeros for them, and is for lanes of 32 bits.
type encoding struct {
	word uint32
	text string
}

// wideBit turns an instruction on lanes of 32 bits, marked .T, into one on lanes of 64.
const wideBit = 1 << 22

var (
	fadd  = encoding{0x4e20d400, "fadd vD.T, vN.T, vM.T"}
	fsub  = encoding{0x4ea0d400, "fsub vD.T, vN.T, vM.T"}
	fmul  = encoding{0x6e20dc00, "fmul vD.T, vN.T, vM.T"}
	fdiv  = encoding{0x6e20fc00, "fdiv vD.T, vN.T, vM.T"}
	fmla  = encoding{0x4e20cc00, "fmla vD.T, vN.T, vM.T"}
	fsqrt = encoding{0x6ea1f800, "fsqrt vD.T, vN.T"}
	fneg  = encoding{0x6ea0f800, "fneg vD.T, vN.T"}
	fabs  = encoding{0x4ea0f800, "fabs vD.T, vN.T"}

	fcmeq    = encoding{0x4e20e400, "fcmeq vD.T, vN.T, vM.T"}
	fcmge    = encoding{0x6e20e400, "fcmge vD.T, vN.T, vM.T"}
	fcmgt    = encoding{0x6ea0e400, "fcmgt vD.T, vN.T, vM.T"}
	cmgt     = encoding{0x4ea03400, "cmgt vD.T, vN.T, vM.T"}
	cmltZero = encoding{0x4ea0a800, "cmlt vD.T, vN.T, #0"}

	and = encoding{0x4e201c00, "and vD.16b, vN.16b, vM.16b"}
	bic = encoding{0x4e601c00, "bic vD.16b, vN.16b, vM.16b"}
	orr = encoding{0x4ea01c00, "orr vD.16b, vN.16b, vM.16b"}
	mvn = encoding{0x6e205800, "mvn vD.16b, vN.16b"}
	bit = encoding{0x6ea01c00, "bit vD.16b, vN.16b, vM.16b"}

	zip1Words   = encoding{0x4e803800, "zip1 vD.4s, vN.4s, vM.4s"}
	zip2Words   = encoding{0x4e807800, "zip2 vD.4s, vN.4s, vM.4s"}
	zip1Doubles = encoding{0x4ec03800, "zip1 vD.2d, vN.2d, vM.2d"}
	zip2Doubles = encoding{0x4ec07800, "zip2 vD.2d, vN.2d, vM.2d"}
	dupWord     = encoding{0x4e040400, "dup vD.4s, vN.s[0]"}
	dupDouble   = encoding{0x4e080400, "dup vD.2d, vN.d[0]"}
	addWords    = encoding{0x4eb1b800, "addv sD, vN.4s"}
	addDoubles  = encoding{0x5ef1b800, "addp dD, vN.2d"}

	widenWords    = encoding{0x0f20a400, "sxtl vD.2d, vN.2s"}
	narrowDoubles = encoding{0x0ea12800, "xtn vD.2s, vN.2d"}
	narrowWords   = encoding{0x0e612800, "xtn vD.4h, vN.4s"}
	narrowHalves  = encoding{0x0e212800, "xtn vD.8b, vN.8h"}
)

// encode returns e as a line of assembly. If it has only n, m is zero.
func (t *target) encode(e encoding, d, n, m int) string {
	word, lanes := e.word|uint32(d|n<<5|m<<16), "4s"
	if t.FloatSize == 8 && strings.Contains(e.text, ".T") {
		word, lanes = word|wideBit, "2d"
	}
	text := strings.NewReplacer("D", fmt.Sprint(d), "N", fmt.Sprint(n), "M", fmt.Sprint(m), "T", lanes).Replace(e.text)
	return fmt.Sprintf("WORD $%#08x // %s", word, text)
}

// do emits e on n and perhaps m, and returns d.
func (t *target) do(e encoding, in ...register) register {
	return t.vector(func(out, in []machine.Location) string {
		in = append(in, machine.Location{})
		return t.encode(e, out[0].Register, in[0].Register, in[1].Register)
	}, in...)
}

// update emits an e that also reads d, and returns d's new value.
func (t *target) update(e encoding, d, n, m register) register {
	return t.Result(machine.Vector, machine.Instruction{In: []register{d, n, m}, Tied: true, Text: func(out, in []machine.Location) string {
		return t.encode(e, out[0].Register, in[1].Register, in[2].Register)
	}})
}

// byWidth returns the first for float32, and the second for float64.
func byWidth[T any](t *target, narrow, wide T) T {
	if t.FloatSize == 4 {
		return narrow
	}
	return wide
}
