package files

import (
	"bytes"
	"regexp"
	"testing"

	"github.com/bearing/bearing/internal/gen/kernels"
	"github.com/bearing/bearing/internal/gen/lanes"
	"github.com/bearing/bearing/internal/gen/source"
)

// eachPackage calls f for each package that has kernels, at each width.
func eachPackage(t *testing.T, f func(*source.Package, []lanes.Kernel)) {
	loader := source.NewLoader("../../..")
	for dir, described := range kernels.ByPackage() {
		for _, floatSize := range []int{4, 8} {
			pkg, err := loader.Load(dir, floatSize)
			must(t, err)
			f(pkg, described)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestGenerationIsDeterministic(t *testing.T) {
	eachPackage(t, func(pkg *source.Package, described []lanes.Kernel) {
		first, err := For(pkg, described)
		must(t, err)
		again, err := For(pkg, described)
		must(t, err)
		for name := range first {
			if !bytes.Equal(first[name], again[name]) {
				t.Errorf("%s/%s differs from one run to the next", pkg.Dir, name)
			}
		}
	})
}

// Go's assembler takes the further registers silently, and encodes them for AVX-512.
func TestAVX2UsesOnlyItsOwnRegisters(t *testing.T) {
	further := regexp.MustCompile(`\b([XY](1[6-9]|[2-9]\d)|[ZK]\d+)\b`)
	eachPackage(t, func(pkg *source.Package, described []lanes.Kernel) {
		written, err := For(pkg, described)
		must(t, err)
		text := written["kernels_amd64.s"]
		if found := further.Find(text); found != nil || !bytes.Contains(text, []byte("Y0")) {
			t.Errorf("%s uses %q, or no vector at all", pkg.Dir, found)
		}
	})
}
