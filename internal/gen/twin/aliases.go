package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"strings"
)

// aliases returns a file of t's twin that passes on what some of t's files export.
func aliases(t twin, files []*ast.File) string {
	w := aliasWriter{pkg: t.name()}
	fmt.Fprintf(&w.Builder, "package %s64\n\nimport %q\n", t.name(), module+"/"+t.dir)
	for _, file := range files {
		for _, declaration := range file.Decls {
			switch d := declaration.(type) {
			case *ast.FuncDecl:
				w.function(d)
			case *ast.GenDecl:
				w.group(d)
			}
		}
	}
	return w.String()
}

type aliasWriter struct {
	strings.Builder
	pkg string
}

func (w *aliasWriter) comment(c *ast.CommentGroup) {
	if c == nil {
		return
	}
	w.WriteString("\n")
	for _, line := range c.List {
		fmt.Fprintln(&w.Builder, line.Text)
	}
}

func (w *aliasWriter) function(d *ast.FuncDecl) {
	if d.Recv != nil || !d.Name.IsExported() {
		return
	}
	var arguments []string
	for _, field := range d.Type.Params.List {
		for _, name := range field.Names {
			arguments = append(arguments, name.Name)
		}
	}
	w.comment(d.Doc)
	fmt.Fprintf(&w.Builder, "func %s%s { return %s.%[1]s(%[4]s) }\n",
		d.Name, strings.TrimPrefix(types.ExprString(d.Type), "func"), w.pkg, strings.Join(arguments, ", "))
}

// group writes what a declaration of types, constants or variables exports.
func (w *aliasWriter) group(d *ast.GenDecl) {
	var values aliasWriter
	for _, spec := range d.Specs {
		switch s := spec.(type) {
		case *ast.TypeSpec:
			if s.Name.IsExported() {
				w.comment(cmp.Or(s.Doc, d.Doc))
				fmt.Fprintf(&w.Builder, "//\n// It is the very type [%s.%s], which lists its methods.\ntype %[2]s = %[1]s.%[2]s\n", w.pkg, s.Name)
			}
		case *ast.ValueSpec:
			values.value(w.pkg, s)
		}
	}
	if values.Len() > 0 {
		w.comment(d.Doc)
		fmt.Fprintf(&w.Builder, "%s (\n%s)\n", d.Tok, values.String())
	}
}

func (w *aliasWriter) value(pkg string, s *ast.ValueSpec) {
	for _, name := range s.Names {
		if !name.IsExported() {
			continue
		}
		w.comment(s.Doc)
		fmt.Fprintf(&w.Builder, "%s = %s.%[1]s", name, pkg)
		if s.Comment != nil {
			w.WriteString(" " + s.Comment.List[0].Text)
		}
		w.WriteString("\n")
	}
}
