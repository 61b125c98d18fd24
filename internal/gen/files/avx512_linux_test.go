package files

import (
	"bytes"
	"encoding/gob"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/bearing/bearing/internal/gen/lanes"
	"github.com/bearing/bearing/internal/gen/source"
)

var withAVX512 = flag.String("avx512", "", "a command that runs the shell script named run in a given folder, with AVX-512")

// scripts/test-avx512 runs this. An emulator for AVX-512 has to boot, so all the
// trials go into one folder, and run in one go.
func TestAVX512RunsAsInterpreted(t *testing.T) {
	if *withAVX512 == "" {
		t.Skip("scripts/test-avx512 runs this")
	}
	folder, script := t.TempDir(), "set -e\n"
	var names []string
	var trials []trial
	add := func(name string, pkg *source.Package, kernels []lanes.Kernel, float func(*rand.Rand) float64) {
		tr := avx512.newTrial(pkg, kernels, fewLengths(avx512.vectorBytes/pkg.FloatSize), float)
		must(t, os.Rename(avx512.build(t, pkg, kernels), filepath.Join(folder, name)))
		must(t, os.WriteFile(filepath.Join(folder, name+".calls"), tr.withSums(t), 0o644))
		script += fmt.Sprintf("./%s <%[1]s.calls\n", name)
		names, trials = append(names, name), append(trials, tr)
	}
	eachPackage(t, func(pkg *source.Package, described []lanes.Kernel) {
		if _, wide := splitWide(pkg, described); len(wide) > 0 {
			add(pkg.Name(), pkg, wide, ordinaryFloat)
		}
	})
	eachRandomPackage(t, func(pkg *source.Package, kernels []lanes.Kernel) {
		add(fmt.Sprint("random", 8*pkg.FloatSize), pkg, kernels, awkwardFloat)
	})
	must(t, os.WriteFile(filepath.Join(folder, "run"), []byte(script), 0o644))

	run := exec.Command(*withAVX512, folder)
	run.Stderr = os.Stderr
	output, err := run.Output()
	if err != nil {
		t.Fatalf("%v, and the output ends with %q", err, output[max(len(output)-1000, 0):])
	}
	results := bytes.NewReader(output)
	for i, tr := range trials {
		t.Run(names[i], func(t *testing.T) {
			var ended []call
			must(t, gob.NewDecoder(results).Decode(&ended))
			tr.restore(ended)
			tr.judge(t, ended)
		})
	}
}

// fewLengths returns every length of tail, and some lengths of several blocks.
func fewLengths(laneCount int) (lengths []int) {
	for n := 1; n <= laneCount+1; n++ {
		lengths = append(lengths, n)
	}
	return append(lengths, 2*laneCount, 2*laneCount+3, 4*laneCount-1, 4*laneCount+1)
}

// withSums returns the runner's input, with the checksum that each array should end
// with. The runner then leaves out the arrays that match, since an emulator's output is slow.
func (tr trial) withSums(t *testing.T) []byte {
	castagnoli := crc32.MakeTable(crc32.Castagnoli)
	for i, want := range tr.want {
		for _, array := range want.Arrays {
			tr.calls[i].Sums = append(tr.calls[i].Sums, crc32.Checksum(array, castagnoli))
		}
	}
	var input bytes.Buffer
	must(t, gob.NewEncoder(&input).Encode(tr.calls))
	return input.Bytes()
}

// restore puts back the arrays that the runner left out.
func (tr trial) restore(ended []call) {
	for i, c := range ended {
		for j, array := range c.Arrays {
			if len(array) == 0 {
				c.Arrays[j] = tr.want[i].Arrays[j]
			}
		}
	}
}
