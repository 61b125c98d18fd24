// Command gen writes the kernels of package kernels as assembly, for every target and
// both widths. Run it with "go generate" in the project's root, after the twins.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/bearing/bearing/internal/gen/files"
	"github.com/bearing/bearing/internal/gen/kernels"
	"github.com/bearing/bearing/internal/gen/source"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: gen ROOT")
	}
	if err := generate(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func generate(root string) error {
	loader := source.NewLoader(root)
	for dir, described := range kernels.ByPackage() {
		for _, floatSize := range []int{4, 8} {
			pkg, err := loader.Load(dir, floatSize)
			if err != nil {
				return err
			}
			written, err := files.For(pkg, described)
			if err != nil {
				return err
			}
			if err := replace(filepath.Join(root, pkg.Dir), written); err != nil {
				return err
			}
		}
	}
	return nil
}

// replace makes files the only kernels in dir.
func replace(dir string, files map[string][]byte) error {
	present, err := filepath.Glob(filepath.Join(dir, "kernels_*"))
	for _, name := range present {
		if files[filepath.Base(name)] == nil && !strings.HasSuffix(name, "_test.go") {
			err = errors.Join(err, os.Remove(name))
		}
	}
	for name, text := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), text, 0o644))
	}
	return err
}
