// Package source reads the types and constants of the project's packages, so that a
// kernel takes its offsets and limits from the Go code that it must agree with.
package source

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
)

// Module is the project's import path.
const Module = "github.com/bearing/bearing"

// Sizes is the layout of Go's types, which is the same on every target.
var Sizes = types.SizesFor("gc", "amd64")

// A Package is one package of the project at one width.
type Package struct {
	*types.Package
	Dir       string // from the project's root
	FloatSize int    // 4 or 8 bytes
}

// Eval returns the type and value of an expression in p's scope. It is written for
// float32: in a twin, float32, mgl32 and the core's packages stand for their twins.
func (p *Package) Eval(expression string) (types.TypeAndValue, error) {
	return types.Eval(token.NewFileSet(), p.Package, token.NoPos, expression)
}

// A Loader reads packages, each once.
type Loader struct {
	root      string
	positions *token.FileSet
	loaded    map[string]*types.Package
}

// NewLoader returns a Loader for the project in the folder root.
func NewLoader(root string) *Loader {
	return &Loader{root, token.NewFileSet(), map[string]*types.Package{}}
}

// Load reads the package in dir or, for floats of 8 bytes, its twin.
func (l *Loader) Load(dir string, floatSize int) (*Package, error) {
	if floatSize == 8 {
		dir += "/" + path.Base(dir) + "64"
	}
	pkg, err := l.Import(Module + "/" + dir)
	if err != nil {
		return nil, err
	}
	for _, imported := range pkg.Imports() {
		name := strings.TrimSuffix(strings.Replace(imported.Name(), "mgl64", "mgl32", 1), "64")
		if floatSize == 4 || name != imported.Name() || !strings.HasPrefix(imported.Path(), Module) || strings.Contains(imported.Path(), "/internal/") {
			pkg.Scope().Insert(types.NewPkgName(token.NoPos, pkg, name, imported))
		}
	}
	if floatSize == 8 {
		pkg.Scope().Insert(types.NewTypeName(token.NoPos, pkg, "float32", types.Typ[types.Float64]))
	}
	return &Package{pkg, dir, floatSize}, nil
}

// Import checks a package's declarations. It passes over errors, since the package
// may use kernels that are yet to be written. A kernel cannot use what they spoil.
func (l *Loader) Import(importPath string) (*types.Package, error) {
	if pkg, ok := l.loaded[importPath]; ok {
		return pkg, nil
	}
	dir, err := l.find(importPath)
	if err != nil {
		return nil, err
	}
	context := build.Default
	context.BuildTags = []string{"purego"}
	listed, err := context.ImportDir(dir, 0)
	if err != nil {
		return nil, err
	}
	var files []*ast.File
	for _, name := range listed.GoFiles {
		file, err := parser.ParseFile(l.positions, filepath.Join(dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	config := types.Config{Importer: l, Sizes: Sizes, IgnoreFuncBodies: true, Error: func(error) {}}
	l.loaded[importPath], _ = config.Check(importPath, l.positions, files, nil)
	return l.loaded[importPath], nil
}

// find returns a package's folder. Of the standard library, kernels need only math.
func (l *Loader) find(importPath string) (string, error) {
	if dir, ok := strings.CutPrefix(importPath, Module); ok {
		return filepath.Join(l.root, dir), nil
	}
	if importPath != "math" && !strings.Contains(importPath, "/mathgl/") && !strings.HasSuffix(importPath, "/f32") && !strings.HasSuffix(importPath, "/f64") {
		return "", fmt.Errorf("%s is not read", importPath)
	}
	list := exec.Command("go", "list", "-f", "{{.Dir}}", importPath)
	list.Dir = l.root
	dir, err := list.Output()
	return strings.TrimSpace(string(dir)), err
}
