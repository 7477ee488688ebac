package rules

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"axbuild/rules/label"
	"axbuild/rules/tree"
	"axbuild/rules/value"
)

// packageKey is the thread-local name of the package that is being declared.
const packageKey = "package"

// A Package holds the targets of one folder, or those of WORKSPACE.star.
type Package struct {
	Name string
	// Targets is in the order of declaration.
	Targets []*Target

	// owners maps the name of each target, and of each output that an attribute names, to the target.
	owners map[string]*Target
	// folder is set for a folder's package, and settings for that of WORKSPACE.star.
	folder   *tree.Folder
	settings *Settings
	err      error
}

func currentPackage(thread *starlark.Thread, function string) (*Package, error) {
	pkg, ok := thread.Local(packageKey).(*Package)
	if !ok {
		return nil, fmt.Errorf("%s: only a %s file, or a macro that it calls, can call this", function, tree.BuildFile)
	}
	return pkg, nil
}

func (p *Package) add(target *Target) error {
	if target.Label.Name == "" {
		return errors.New(`the attribute "name" is missing`)
	}
	if err := label.CheckName(target.Label.Name); err != nil {
		return fmt.Errorf("name: %w", err)
	}
	names := []string{target.Label.Name}
	for i, a := range target.rule.attributes {
		if outputs := target.settings[i].labels; a.kind == attrOutput && len(outputs) > 0 {
			if outputs[0].Package != p.Name {
				return fmt.Errorf("%s: %s is in another package", a.name, outputs[0])
			}
			names = append(names, outputs[0].Name)
		}
	}
	for _, name := range names {
		if other := p.owners[name]; other != nil {
			return fmt.Errorf("the name %q is taken by the %s at line %d", name, other.Kind(), other.declared[0].Line)
		}
		p.owners[name] = target
	}
	p.Targets = append(p.Targets, target)
	return nil
}

func (p *Package) names() []string { return slices.Sorted(maps.Keys(p.owners)) }

// packageName is the Starlark function `package_name()`.
func packageName(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	pkg, err := currentPackage(thread, b.Name())
	if err != nil {
		return nil, err
	}
	return starlark.String(pkg.Name), starlark.UnpackArgs(b.Name(), args, kwargs)
}

// glob is the Starlark function `glob(include, exclude, allow_empty)`.
func glob(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var include, exclude value.Strings
	allowEmpty := true
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "include", &include, "exclude?", &exclude, "allow_empty?", &allowEmpty); err != nil {
		return nil, err
	}
	pkg, err := currentPackage(thread, b.Name())
	if err != nil {
		return nil, err
	}
	if pkg.folder == nil {
		return nil, fmt.Errorf("glob: %s has no files of its own", tree.WorkspaceFile)
	}
	names, err := pkg.folder.Glob(include, exclude)
	if err != nil {
		return nil, fmt.Errorf("glob: %w", err)
	}
	if len(names) == 0 && !allowEmpty {
		return nil, fmt.Errorf("glob: no file matches %s", include.List())
	}
	return value.Strings(names).List(), nil
}

// load returns the package of a folder, or nil if it has none.
func (w *Workspace) load(ctx context.Context, name string) (*Package, error) {
	if pkg, ok := w.packages[name]; ok {
		return pkg, pkg.err
	}
	folder := w.Tree.Folder(name)
	if folder == nil || !folder.IsPackage() {
		return nil, nil
	}
	pkg := &Package{Name: name, owners: map[string]*Target{}, folder: folder}
	if folder.Has(tree.BuildFile) {
		_, pkg.err = w.interpreter.run(ctx, label.Join(name, tree.BuildFile), pkg)
	} else {
		pkg.err = w.declareImplicit(ctx, pkg)
	}
	w.packages[name] = pkg
	return pkg, pkg.err
}

func (w *Workspace) declareImplicit(ctx context.Context, pkg *Package) error {
	python, err := w.interpreter.load(ctx, builtinPrefix+"python.star")
	if err != nil {
		return err
	}
	var modules, stubs starlark.Tuple
	for _, name := range pkg.folder.Python {
		file := value.Label{Label: label.Label{Package: pkg.Name, Name: name}}
		if strings.HasSuffix(name, ".pyi") {
			stubs = append(stubs, file)
		} else {
			modules = append(modules, file)
		}
	}
	args := starlark.Tuple{starlark.String("verify"), modules, stubs}
	if _, err := starlark.Call(w.interpreter.thread(ctx, pkg), python["py_package"], args, nil); err != nil {
		return explain(err)
	}
	return nil
}
