package pasted

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bearing/bearing/internal/check"
)

func FuzzParse(f *testing.F) {
	for _, text := range []string{
		"-1.5,2,3", "new Vector3(-1.5f, 2f, 3f)", "<Euler (x=-1.5, y=2.0, z=3.0), order='XYZ'>", "P=10 Y=20 R=30", `{"z": 3, "x": -1.5, "y": 2}`,
		"-1,5; 2; 3", "1,000; 2; 3", "{4 [1 2 3]}", "glm::quat(4, 1, 2, 3)", "\u221215e-1 +2 3.\u00b0", "1e99 0 0", "x=1 2 3",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := Parse(text)
		if err != nil {
			return
		}
		check.Equal(t, "texts", len(n.Texts), len(n.Values))
		check.Equal(t, "all have labels, or none", n.Labels == nil || len(n.Labels) == len(n.Values), true)
		for i, x := range n.Values {
			check.Equal(t, "in float32's range", math.Abs(x) <= math.MaxFloat32, true)
			check.Equal(t, n.Texts[i], check.Must(strconv.ParseFloat(n.Texts[i], 64)), x)
		}
		again, err := Parse(strings.Join(n.Texts, ", "))
		check.Is(t, "written plainly", err, nil)
		check.Equal(t, fmt.Sprint(again.Values, " against ", n.Values), slices.Equal(again.Values, n.Values), true)
		if ordered, err := n.Ordered("x", "y", "z"); err == nil && len(n.Values) == 3 {
			check.Near(t, "the same numbers in order", slices.Sorted(slices.Values(ordered.Values)), slices.Sorted(slices.Values(n.Values)), 0)
		}
	})
}
