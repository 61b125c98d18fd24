package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/spf13/cobra"

	"github.com/bearing/bearing/internal/pasted"
	"github.com/bearing/bearing/internal/preset"
	"github.com/bearing/bearing/space"
)

// numbersFlag is a flag that takes numbers as people paste them.
type numbersFlag struct {
	count      int // of numbers in each value
	usage      string
	repeatable bool
	given      []pasted.Numbers
}

// numbersType is how such a flag's value is named in the help.
const numbersType = "numbers"

func numbers(cmd *cobra.Command, name, usage string, count int) *numbersFlag {
	f := &numbersFlag{count: count, usage: usage}
	cmd.Flags().Var(f, name, usage)
	return f
}

func (f *numbersFlag) repeated() *numbersFlag {
	f.repeatable = true
	return f
}

func (f *numbersFlag) String() string { return "" }
func (f *numbersFlag) Type() string   { return numbersType }

func (f *numbersFlag) Set(text string) error {
	n, err := pasted.Parse(text)
	switch {
	case err != nil:
		return err
	case f.isSet() && !f.repeatable:
		return errors.New("it is given twice")
	case len(n.Values) != f.count:
		return fmt.Errorf("it has %s, not %d (%s)", counted(len(n.Values), "number"), f.count, f.usage)
	}
	f.given = append(f.given, n)
	return nil
}

func (f *numbersFlag) isSet() bool { return len(f.given) > 0 }

// vectors returns every value of a flag that takes x, y and z, or fewer.
func (f *numbersFlag) vectors() (all []mgl32.Vec3, err error) {
	for _, n := range f.given {
		if n, err = n.Ordered([]string{"x", "y", "z"}[:len(n.Values)]...); err != nil {
			return nil, err
		}
		var v mgl32.Vec3
		copy(v[:], toFloat32(n.Values))
		all = append(all, v)
	}
	return all, nil
}

// vector returns the flag's value, or fallback if it is not set. An error is kept
// in first, unless that holds one already.
func (f *numbersFlag) vector(fallback mgl32.Vec3, first *error) mgl32.Vec3 {
	all, err := f.vectors()
	if *first == nil {
		*first = err
	}
	if len(all) == 0 {
		return fallback
	}
	return all[0]
}

// quaternion returns the flag's value, read in an order such as "xyzw" unless it
// has labels.
func (f *numbersFlag) quaternion(order string) (mgl32.Quat, error) {
	n, err := f.given[0].Ordered(strings.Split(order, "")...)
	if err != nil {
		return mgl32.Quat{}, err
	}
	v := toFloat32(n.Values)
	at := func(letter string) float32 { return v[strings.Index(order, letter)] }
	return mgl32.Quat{W: at("w"), V: mgl32.Vec3{at("x"), at("y"), at("z")}}, nil
}

// matrixFlag is --matrix, and the --layout that says how to read it.
type matrixFlag struct {
	*numbersFlag
	layout *string
}

func newMatrixFlag(cmd *cobra.Command, usage string) matrixFlag {
	return matrixFlag{numbers(cmd, "matrix", usage, 16),
		cmd.Flags().String("layout", "", "columns or rows: how --matrix is listed, where no translation shows it")}
}

func (f matrixFlag) matrix() (mgl32.Mat4, error) {
	m := mgl32.Mat4(toFloat32(f.given[0].Values))
	byColumns, byRows := m.Row(3).Vec3().Len() <= 1e-5, m.Col(3).Vec3().Len() <= 1e-5
	switch layout := strings.TrimSuffix(strings.ToLower(*f.layout), "s"); {
	case layout == "row", layout == "" && byRows && !byColumns:
		return m.Transpose(), nil
	case layout != "" && layout != "column":
		return m, fmt.Errorf("--layout is %q, not columns or rows", *f.layout)
	case layout == "" && byRows && m != m.Transpose():
		return m, errors.New("the matrix has no translation to show how it is listed: give --layout columns " +
			"(as mathgl stores it) or --layout rows (as Unity and Blender print it)")
	}
	return m, nil
}

func toFloat32(values []float64) []float32 {
	narrow := make([]float32, len(values))
	for i, x := range values {
		narrow[i] = float32(x)
	}
	return narrow
}

// joinVectors rejoins a vector that the shell split, as in --target 1 -2 3.
func joinVectors(root *cobra.Command, args []string) []string {
	cmd, _, err := root.Find(args)
	if err != nil {
		return args
	}
	joined := []string{}
	for i := 0; i < len(args); i++ {
		joined = append(joined, args[i])
		name, _, hasValue := strings.Cut(args[i], "=")
		flag := cmd.Flags().Lookup(strings.TrimPrefix(name, "--"))
		if !strings.HasPrefix(name, "--") || flag == nil || flag.Value.Type() != numbersType {
			continue
		}
		if !hasValue && i+1 < len(args) {
			i++
			joined = append(joined, args[i])
		}
		words := []string{joined[len(joined)-1]}
		for i+1 < len(args) && pasted.Continues(args[i+1]) {
			i++
			words = append(words, args[i])
		}
		joined[len(joined)-1] = strings.Join(words, " ")
	}
	return joined
}

// describe returns a convention's letters and what they mean.
func describe(c space.Convention) string {
	return fmt.Sprintf("%v (%s-handed: right %v, up %v, forward %v)", c, handOf(c), c.Right(), c.Up(), c.Forward())
}

func handOf(c space.Convention) string {
	if c.RightHanded() {
		return "right"
	}
	return "left"
}

// exclusive refuses a flag beside any of those that say the same another way.
func exclusive(cmd *cobra.Command, flag string, others ...string) error {
	for _, other := range others {
		if cmd.Flags().Changed(flag) && cmd.Flags().Changed(other) {
			return fmt.Errorf("give --%s or --%s, not both", flag, other)
		}
	}
	return nil
}

// quaternionUsage says in which order a flag takes a quaternion.
func quaternionUsage() string {
	scalarFirst := preset.Names(func(p preset.Preset) bool { return p.Quaternion == "wxyz" })
	return "x,y,z,w or with labels, but w,x,y,z for " + scalarFirst
}

// quaternionOrder returns how the named engine writes a quaternion.
func quaternionOrder(engine string) string {
	p, _ := preset.Find(engine)
	return cmp.Or(p.Quaternion, "xyzw")
}
