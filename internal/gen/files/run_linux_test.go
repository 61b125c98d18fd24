package files

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bearing/bearing/internal/gen/interpret"
	"github.com/bearing/bearing/internal/gen/lanes"
	"github.com/bearing/bearing/internal/gen/source"
)

// The core's kernels run on arrays of just the right length, between guard pages.
func TestKernelsKeepWithinTheirArrays(t *testing.T) {
	eachPackage(t, func(pkg *source.Package, described []lanes.Kernel) {
		for _, target := range targets {
			t.Run(pkg.Name()+"/"+target.arch, func(t *testing.T) { target.check(t, pkg, described, ordinaryFloat) })
		}
	})
}

// check runs kernels for real, with every length of tail, against the interpreter.
func (t target) check(test *testing.T, pkg *source.Package, kernels []lanes.Kernel, float func(*rand.Rand) float64) {
	emulator := t.emulator(test)
	test.Parallel()
	kernels = slices.DeleteFunc(slices.Clone(kernels), func(k lanes.Kernel) bool { return !runsOn(k, t.arch) })
	laneCount, r := t.vectorBytes/pkg.FloatSize, rand.New(rand.NewPCG(1, 2))
	programs := map[string]*lanes.Program{}
	var calls []call
	for _, k := range kernels {
		programs[k.Name] = k.Build(pkg)
		for n := 1; n <= 4*laneCount+1; n++ {
			for _, atEnd := range []bool{false, true} {
				calls = append(calls, newCall(programs[k.Name], n, atEnd, r, float))
			}
		}
	}
	failed := map[string]bool{}
	for i, got := range execute(test, append(emulator, t.build(test, pkg, kernels)), calls) {
		want := calls[i]
		p := programs[want.Kernel]
		passed, doubtful := interpret.Run(p, laneCount, want.arguments()...)
		if p.Signature.Results().Len() > 0 {
			want.Passed, want.Doubtful = passed, doubtful
		}
		if difference := got.difference(want, p); difference != "" && !failed[p.Name] {
			failed[p.Name] = true
			test.Errorf("%s on %d items: %s", p.Name, want.N, difference)
		}
	}
}

// emulator returns the start of a command that runs a program for t.
func (t target) emulator(test *testing.T) []string {
	features, _ := os.ReadFile("/proc/cpuinfo")
	hasAVX2 := bytes.Contains(features, []byte(" avx2")) && bytes.Contains(features, []byte(" fma"))
	if t.arch == runtime.GOARCH && (t.arch != "amd64" || hasAVX2) {
		return nil
	}
	name := map[string]string{"amd64": "qemu-x86_64", "arm64": "qemu-aarch64"}[t.arch]
	if _, err := exec.LookPath(name); err != nil {
		if os.Getenv("CI") != "" {
			test.Fatal(err)
		}
		test.Skip(err)
	}
	return []string{name, "-cpu", "max"}
}

// build returns the path of testdata/runner, built with some kernels.
func (t target) build(test *testing.T, pkg *source.Package, kernels []lanes.Kernel) string {
	declared, table := "package main\n", ""
	for _, k := range kernels {
		signature, results := k.Build(pkg).Signature, ""
		if signature.Results().Len() > 0 {
			results = signature.Results().String()
		}
		declared += fmt.Sprintf("func %s(%s) %s\n", k.Name, strings.Repeat("uintptr, ", signature.Params().Len()), results)
		table += fmt.Sprintf("%q: %[1]s, ", k.Name)
	}
	dir := test.TempDir()
	must(test, os.CopyFS(dir, os.DirFS("testdata/runner")))
	for name, text := range map[string]string{
		"go.mod":     "module runner\ngo 1.24\n",
		"kernels.go": declared + "var kernels = map[string]any{" + table + "}\n",
		"kernels.s":  t.assembly(pkg, kernels),
	} {
		must(test, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	build := exec.Command("go", "build", "-ldflags=-w")
	build.Dir, build.Env = dir, append(os.Environ(), "GOARCH="+t.arch, "CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=")
	if output, err := build.CombinedOutput(); err != nil {
		test.Fatalf("%v\n%s", err, output)
	}
	return filepath.Join(dir, "runner")
}

func execute(t *testing.T, command []string, calls []call) (ended []call) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // a wrong loop may never end
	defer cancel()
	var in, out, messages bytes.Buffer
	must(t, gob.NewEncoder(&in).Encode(calls))
	run := exec.CommandContext(ctx, command[0], command[1:]...)
	run.Stdin, run.Stdout, run.Stderr = &in, &out, &messages
	if err := run.Run(); err != nil {
		t.Fatalf("%v\n%.1000s", err, &messages)
	}
	must(t, gob.NewDecoder(&out).Decode(&ended))
	if len(ended) != len(calls) {
		t.Fatalf("%d of %d calls ended", len(ended), len(calls))
	}
	return ended
}
