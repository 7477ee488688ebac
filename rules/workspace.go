// Package rules runs a workspace's Starlark, and turns targets into a plan of what to run and prove.
//
// Loading runs WORKSPACE.star and a package's BUILD.star, which declare targets.
// Analysis runs each target's rule, which declares actions. Both are lazy and
// neither runs a program. The built-in rules are the .star files beside this one.
package rules

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"axbuild/actions/pipeline"
	"axbuild/actions/prove"
	"axbuild/actions/run"
	"axbuild/engine/source"
	"axbuild/rules/tree"
	"axbuild/rules/value"
)

// A Workspace is one state of a tree of packages. It is not safe for concurrent use.
type Workspace struct {
	Settings
	Tree *tree.Tree
	// Toolchains has the provers that WORKSPACE.star declares.
	Toolchains map[prove.Kind]pipeline.Solver

	warn        func(message string)
	interpreter *interpreter
	packages    map[string]*Package
	analyses    map[*Target]*Analysis
	// analysing is the chain of targets whose dependencies are being analysed.
	analysing []string
	// producers holds the action that makes each generated file, by path.
	producers map[string]*run.Action
}

// Settings holds the arguments of `workspace` and `remote_cache`.
type Settings struct {
	// ImportRoots lists the folders that absolute imports start from; "." is the workspace root.
	ImportRoots []string
	RemoteCache string
	exclude     []string
	called      bool
}

// Open runs WORKSPACE.star, if there is one, and lists the workspace's files.
// Warnings, and what Starlark prints, go to warn.
func Open(ctx context.Context, src source.Source, scope tree.Scope, warn func(message string)) (*Workspace, error) {
	w := &Workspace{
		warn: warn, interpreter: newInterpreter(src.ReadFile, warn),
		packages: map[string]*Package{}, analyses: map[*Target]*Analysis{}, producers: map[string]*run.Action{},
	}
	top := &Package{owners: map[string]*Target{}, settings: &w.Settings}
	if _, err := src.ReadFile(tree.WorkspaceFile); !source.IsAbsent(err) {
		if _, err := w.interpreter.run(ctx, tree.WorkspaceFile, top); err != nil {
			return nil, err
		}
	}
	var err error
	if w.Tree, err = tree.Walk(src, tree.Options{Scope: scope, Exclude: w.exclude, Warn: warn}); err != nil {
		return nil, err
	}
	for _, root := range w.ImportRoots {
		if root != "." && w.Tree.Folder(root) == nil {
			warn(fmt.Sprintf("%s: the import root %q is not a folder of the workspace", tree.WorkspaceFile, root))
		}
	}
	if w.ImportRoots == nil {
		w.ImportRoots = w.Tree.ImportRoots()
	}
	return w, w.register(ctx, top.Targets)
}

// configure is the Starlark function `workspace(name, import_roots, exclude)`.
func configure(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	pkg, _ := thread.Local(packageKey).(*Package)
	if pkg == nil || pkg.settings == nil || pkg.settings.called {
		return nil, fmt.Errorf("workspace: only %s can call this, and only once", tree.WorkspaceFile)
	}
	s := pkg.settings
	s.called = true
	var name string // It is for people alone.
	err := starlark.UnpackArgs(b.Name(), args, kwargs, "name?", &name,
		"import_roots?", (*value.Strings)(&s.ImportRoots), "exclude?", (*value.Strings)(&s.exclude))
	if err != nil {
		return nil, err
	}
	for i, root := range s.ImportRoots {
		if s.ImportRoots[i] = path.Clean(root); !fs.ValidPath(s.ImportRoots[i]) {
			return nil, fmt.Errorf("workspace: import_roots: %q is not a path inside the workspace", root)
		}
	}
	if err := tree.CheckGlobs(s.exclude); err != nil {
		return nil, fmt.Errorf("workspace: exclude: %w", err)
	}
	return starlark.None, nil
}

// register reads the toolchains that WORKSPACE.star declares.
func (w *Workspace) register(ctx context.Context, targets []*Target) error {
	w.Toolchains = map[prove.Kind]pipeline.Solver{}
	for _, target := range targets {
		analysis, err := w.Analyse(ctx, target)
		if err != nil {
			return err
		}
		info := analysis.record(toolchainInfo)
		name := textField(info, "type")
		kind := prove.Kind(slices.Index(prove.KindNames, name))
		_, seen := w.Toolchains[kind]
		switch {
		case info == nil:
			return target.errorf("%s declares only toolchains; move this to a %s", tree.WorkspaceFile, tree.BuildFile)
		case !slices.Contains(prove.KindNames, name):
			return target.errorf("there is no toolchain of type %q", name)
		case seen:
			return target.errorf("there is a %s toolchain already", kind)
		}
		w.Toolchains[kind] = pipeline.Solver{Kind: kind, Program: textField(info, "path"), MinVersion: textField(info, "min_version")}
	}
	return nil
}

func textField(record *starlarkstruct.Struct, name string) string {
	if record == nil {
		return ""
	}
	field, _ := record.Attr(name)
	text, _ := starlark.AsString(field)
	return text
}
