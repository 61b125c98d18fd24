package main

import (
	"go/ast"
	"go/build/constraint"
	"go/format"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var widths = strings.NewReplacer("float32", "float64", "Float32", "Float64", "mgl32", "mgl64")

// widen rewrites the imports, identifiers and comments of one of t's files, and
// returns its source. Strings stay as they are, except that a message which starts
// with the package's name, as in "space: ...", gets the twin's.
func (t twin) widen(positions *token.FileSet, file *ast.File, all []twin) (string, error) {
	renamed := widenImports(file, all)
	t.widenCode(file, renamed)
	t.widenComments(file, all)

	var source strings.Builder
	if err := format.Node(&source, positions, file); err != nil {
		return "", err
	}
	if file.Doc == nil || file.Name.Name != t.name()+"64" {
		return source.String(), nil
	}
	clause := "\npackage " + file.Name.Name + "\n"
	note := "\n//\n// This is the float64 twin of [" + module + "/" + t.dir + "]."
	return strings.Replace(source.String(), clause, note+clause, 1), nil
}

// widenImports points file at the twins, and returns the packages whose names
// change with that.
func widenImports(file *ast.File, all []twin) (renamed []string) {
	for _, spec := range file.Imports {
		spec.Path.Value = strings.Replace(spec.Path.Value, "/mgl32", "/mgl64", 1)
		for _, other := range all {
			if spec.Path.Value != strconv.Quote(module+"/"+other.dir) {
				continue
			}
			spec.Path.Value = strconv.Quote(module + "/" + other.wideDir())
			if spec.Name == nil {
				renamed = append(renamed, other.name())
			}
		}
	}
	return renamed
}

func (t twin) widenCode(file *ast.File, renamed []string) {
	file.Name.Name = strings.Replace(file.Name.Name, t.name(), t.name()+"64", 1)
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Ident:
			n.Name = widths.Replace(n.Name)
		case *ast.SelectorExpr:
			// The parser gives an Obj to a variable that shadows the package.
			if x, ok := n.X.(*ast.Ident); ok && x.Obj == nil && slices.Contains(renamed, x.Name) {
				x.Name += "64"
			}
		case *ast.BasicLit:
			if message, ok := strings.CutPrefix(n.Value, `"`+t.name()+": "); ok {
				n.Value = `"` + t.name() + "64: " + message
			}
		}
		return true
	})
}

func (t twin) widenComments(file *ast.File, all []twin) {
	var names []string
	for _, other := range all {
		names = append(names, other.name())
	}
	qualified := regexp.MustCompile(`\b(` + strings.Join(names, "|") + `)(\.[A-Z])`)
	packageDoc := regexp.MustCompile(`^// Package ` + t.name() + `\b`)
	for _, group := range file.Comments {
		for _, c := range group.List {
			if constraint.IsGoBuild(c.Text) {
				continue
			}
			c.Text = qualified.ReplaceAllString(widths.Replace(c.Text), "${1}64$2")
			c.Text = packageDoc.ReplaceAllString(c.Text, "${0}64")
		}
	}
}
