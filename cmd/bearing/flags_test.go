package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// extremesFor returns extreme values for a flag, or none if it takes no numbers.
func extremesFor(flag *pflag.Flag) (values []string) {
	extremes := []string{"0", "-1", "5e-324", "1e-45", "1e-7", "1e9", "-3.4e38", "1e308", "9223372036854775807", "NaN", "Inf"}
	if vector, ok := flag.Value.(*numbersFlag); ok {
		for _, x := range extremes {
			values = append(values, strings.Repeat(x+",", vector.count-1)+x, strings.Repeat("0,", vector.count-1)+x)
		}
		return values
	}
	if slices.Contains([]string{"float64", "int", "intSlice", "uint64"}, flag.Value.Type()) || strings.HasSuffix(flag.Name, "-unit") {
		return extremes
	}
	return nil
}

// Every flag that takes numbers must end in an answer or a refusal, whatever they are.
func TestExtremeFlags(t *testing.T) {
	t.Chdir(t.TempDir())
	for cmd, others := range map[*cobra.Command]map[string]string{
		chaseCommand():   {"target": "0,0", "kind": "leading", "duration": "1"},
		chaseCommand():   {"out": "", "duration": "1", "weave": "5", "acceleration": "10"},
		whereCommand():   {"target": "1,2,3"},
		convertCommand(): {"from": "unity", "to": "blender", "point": "1,2,3"},
		verifyCommand():  {"angles": "0,80,0", "rotation": "0,0.642788,0,0.766044"},
		compareCommand(): {"cases": "1", "convention": "RUB", "no-timing": "true"},
	} {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			for _, value := range extremesFor(flag) {
				if flag.Name == "cases" && value == "0" {
					continue // the default, which is no extreme
				}
				args := []string{cmd.Name(), "--" + flag.Name + "=" + value}
				for name, usual := range others {
					if name != flag.Name {
						args = append(args, "--"+name+"="+usual)
					}
				}
				var out, complaint strings.Builder
				status := run(t.Context(), args, strings.NewReader(""), &out, &complaint)
				if (status == 2) != (complaint.Len() > 0) || strings.Contains(out.String(), "NaN") || strings.Contains(out.String(), "Inf") {
					t.Errorf("%q exits with %d:\n%s%s", args, status, &out, &complaint)
				}
			}
		})
	}
}
