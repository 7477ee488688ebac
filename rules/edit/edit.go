// Package edit writes and formats Starlark files.
package edit

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/bazelbuild/buildtools/build"
	"github.com/bazelbuild/buildtools/tables"

	"axbuild/rules"
	"axbuild/rules/tree"
)

// Format lays a file out as buildifier does, with its comments. Unlike buildifier it
// sorts no list, since the order of a list may matter to a user's rule.
func Format(file string, text []byte) ([]byte, error) {
	if err := rules.CheckLimits(file, text); err != nil {
		return nil, err
	}
	parsed, err := build.Parse(path.Base(file), rules.Text(text))
	if malformed := (build.ParseError{}); errors.As(err, &malformed) {
		return nil, &rules.Error{Message: malformed.Message, Stack: []rules.Frame{{File: file, Line: malformed.Pos.Line, Column: malformed.Pos.LineRune}}}
	} else if err != nil {
		return nil, err
	}
	return layOut(parsed), nil
}

func layOut(file *build.File) []byte {
	return build.FormatWithRewriter(&build.Rewriter{NamePriority: tables.NamePriority}, file)
}

// Workspace returns a new WORKSPACE.star.
func Workspace(name string) []byte {
	return layOut(&build.File{Type: build.TypeWorkspace, Stmt: []build.Expr{call("workspace", argument("name", text(name)))}})
}

// Build returns a BUILD.star that declares the targets which a folder has without one.
func Build(folder *tree.Folder) []byte {
	load := &build.LoadStmt{Module: text("@axbuild//python.star"), ForceCompact: true}
	file := &build.File{Type: build.TypeBuild, Stmt: []build.Expr{load}}
	declare := func(rule, name string, arguments ...build.Expr) {
		load.From, load.To = append(load.From, &build.Ident{Name: rule}), append(load.To, &build.Ident{Name: rule})
		file.Stmt = append(file.Stmt, call(rule, append(arguments, argument("name", text(name)))...))
	}
	library := []build.Expr{argument("srcs", call("glob", texts("*.py"), argument("exclude", texts(tree.TestGlobs()...))))}
	if slices.ContainsFunc(folder.Python, func(name string) bool { return strings.HasSuffix(name, ".pyi") }) {
		declare("py_stubs", "stubs", argument("srcs", call("glob", texts("*.pyi"))))
		library = append(library, argument("stubs", texts(":stubs")))
	}
	declare("py_library", "lib", library...)
	declare("py_verify", "verify", argument("deps", texts(":lib")))
	return layOut(file)
}

func call(function string, arguments ...build.Expr) *build.CallExpr {
	return &build.CallExpr{X: &build.Ident{Name: function}, List: arguments}
}

func argument(name string, value build.Expr) build.Expr {
	return &build.AssignExpr{LHS: &build.Ident{Name: name}, Op: "=", RHS: value}
}

func text(value string) *build.StringExpr { return &build.StringExpr{Value: value} }

func texts(values ...string) *build.ListExpr {
	list := &build.ListExpr{}
	for _, value := range values {
		list.List = append(list.List, text(value))
	}
	return list
}
