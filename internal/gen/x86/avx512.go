package x86

import (
	"fmt"

	"github.com/bearing/bearing/internal/gen/lanes"
	"github.com/bearing/bearing/internal/gen/lower"
	"github.com/bearing/bearing/internal/gen/machine"
)

// avx512 is the back end for AVX-512 F, DQ, BW and VL. It has AVX2's arithmetic on longer
// vectors, and twice as many of them. Its masks have registers of their own.
type avx512 struct{ *target }

// AVX512 returns that back end, writing into f.
func AVX512(f *lower.Function) lower.Target {
	return avx512{&target{Function: f, vectorBytes: AVX512Bytes}}
}

func (t avx512) Registers(class machine.Class) []int {
	switch class {
	case machine.Vector:
		return numbers(0, 32)
	case machine.Mask:
		return numbers(1, 8) // K0 stands for no mask
	}
	return t.target.Registers(class)
}

func (t avx512) Move(to, from machine.Location) string {
	if to.Class == machine.Mask {
		return fmt.Sprintf("KMOVW %s, %s", t.name(from, ""), t.name(to, ""))
	}
	return t.target.Move(to, from)
}

// mask emits an instruction whose result is a mask.
func (t avx512) mask(text func(out, in []machine.Location) string, in ...register) register {
	return t.Result(machine.Mask, machine.Instruction{Text: text, In: in})
}

func (t avx512) compare(mnemonic string, a, b register) register {
	return t.Result(machine.Mask, machine.Instruction{Text: t.text("%s {1}, {0}, {out}", mnemonic), In: []register{a, b}, Memory: true})
}

func (t avx512) Lanewise(code lanes.Code, in ...register) register {
	bits := t.byWidth("W", "B") // of a mask: 16 or 8
	switch code {
	case lanes.Less, lanes.AtMost, lanes.Equal:
		return t.compare(floatComparison(code, in[0], in[1]))
	case lanes.IntLess:
		return t.compare(t.byWidth("VPCMPGTD", "VPCMPGTQ"), in[1], in[0])
	case lanes.And, lanes.Or:
		if in[0].Class == machine.Mask {
			return t.mask(t.text("%s%s {1}, {0}, {out}", map[lanes.Code]string{lanes.And: "KAND", lanes.Or: "KOR"}[code], bits), in...)
		}
	case lanes.AndNot:
		return t.mask(t.text("KANDN%s {0}, {1}, {out}", bits), in...)
	case lanes.Not:
		return t.mask(t.text("KNOT%s {0}, {out}", bits), in...)
	case lanes.Where:
		return t.Result(machine.Vector, machine.Instruction{Text: t.text("VMOVUP*.Z {1}, {0}, {out}"), In: in, Memory: true})
	case lanes.SelectBySign:
		return t.Lanewise(lanes.Select, t.mask(t.text("%s {0}, {out}", t.byWidth("VPMOVD2M", "VPMOVQ2M")), in[0]), in[1], in[2])
	case lanes.Select:
		return t.Result(machine.Vector, machine.Instruction{
			Text: t.text("VBLENDMP* {2}, {1}, {0}, {out}"), In: []register{in[0], in[2], in[1]}, Memory: true,
		})
	}
	return t.target.Lanewise(code, in...)
}

func (t avx512) MaskBits(mask register) register { return t.general(t.text("KMOVW {0}, {out}"), mask) }
