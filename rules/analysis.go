package rules

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"axbuild/actions/pipeline"
	"axbuild/rules/label"
	"axbuild/rules/value"
)

// An Analysis is what a target's rule made of it. It is also the value that
// the rules of other targets see. A file that an attribute names has one too.
type Analysis struct {
	value.Opaque
	Label label.Label
	// Target is nil for a file.
	Target *Target
	// Deps lists what the attributes name. For a generated file, it is the target that makes it.
	Deps []*Analysis
	// Files is what building the target makes or gathers.
	Files  []value.File
	Proofs []Proof
	// Builtin is nil unless the target runs a built-in tool.
	Builtin *Builtin

	fileSet *value.Depset
	records []*starlarkstruct.Struct
}

// Kind is the name of the target's rule, or else "source file" or "generated file".
func (a *Analysis) Kind() string {
	switch {
	case a.Target != nil:
		return a.Target.Kind()
	case a.Files[0].Generated():
		return "generated file"
	}
	return "source file"
}

// A Proof is the action that fans out into one proof for each function of some files.
type Proof struct {
	Sources []value.File
	// Imports lists further files that the sources may import.
	Imports []value.File
	// Budget is 0 for the default.
	Budget int64
	// All takes in the functions that have no contract.
	All     bool
	Provers pipeline.Provers
}

// Analyse runs the rule of a target, after those of its dependencies.
func (w *Workspace) Analyse(ctx context.Context, target *Target) (*Analysis, error) {
	if analysis, started := w.analyses[target]; analysis != nil {
		return analysis, nil
	} else if started {
		err := cycleError("dependency", w.analysing, target.Label.String())
		err.Stack = target.declared
		return nil, err
	}
	w.analyses[target] = nil
	w.analysing = append(w.analysing, target.Label.String())
	analysis, err := w.analyse(ctx, target)
	w.analysing = w.analysing[:len(w.analysing)-1]
	if w.analyses[target] = analysis; err != nil {
		delete(w.analyses, target)
	}
	return analysis, err
}

func (w *Workspace) analyse(ctx context.Context, target *Target) (*Analysis, error) {
	analysis := &Analysis{Label: target.Label, Target: target}
	rc := &ruleContext{workspace: w, analysis: analysis, inputs: make([][]*Analysis, len(target.settings))}
	for i := range target.settings {
		if err := rc.bind(ctx, i); err != nil {
			return nil, err
		}
	}
	result, err := starlark.Call(w.interpreter.thread(ctx, nil), target.rule.implementation, starlark.Tuple{rc}, nil)
	if err != nil {
		return nil, explain(err, target.declared...)
	}
	if err := rc.finish(); err != nil {
		return nil, target.errorf("%v", err)
	}
	if err := analysis.accept(result); err != nil {
		return nil, target.errorf("the result of %s: %v", target.rule.implementation.Name(), err)
	}
	return analysis, nil
}

// accept keeps the records that a rule's implementation returned.
func (a *Analysis) accept(result starlark.Value) (err error) {
	result.Freeze()
	if value.ProviderOf(result) != nil {
		result = starlark.Tuple{result}
	}
	records, err := value.Elements[*starlarkstruct.Struct](result, "providers' records")
	if err != nil {
		return err
	}
	for _, record := range records {
		if provider := value.ProviderOf(record); provider == nil {
			return fmt.Errorf("no provider made %s", record)
		} else if a.record(provider) != nil {
			return fmt.Errorf("%s is there twice", provider)
		}
		a.records = append(a.records, record)
	}
	if info := a.record(defaultInfo); info != nil {
		files, _ := info.Attr("files")
		a.fileSet, _ = files.(*value.Depset)
		if a.Files, err = value.Elements[value.File](files, "files"); err != nil {
			return fmt.Errorf("DefaultInfo: files: %w", err)
		}
	}
	return nil
}

func (a *Analysis) record(provider *value.Provider) *starlarkstruct.Struct {
	for _, record := range a.records {
		if value.ProviderOf(record) == provider {
			return record
		}
	}
	return nil
}

// resolve finds what a label in an attribute names: a target, a generated file or a source file.
func (w *Workspace) resolve(ctx context.Context, name label.Label, from *Target) (*Analysis, error) {
	pkg, err := w.load(ctx, name.Package)
	if err != nil {
		return nil, err
	}
	if pkg != nil && pkg.owners[name.Name] != nil {
		owner, err := w.Analyse(ctx, pkg.owners[name.Name])
		if err != nil || owner.Label == name {
			return owner, err
		}
		return &Analysis{Label: name, Deps: []*Analysis{owner}, Files: []value.File{generatedFile(name)}}, nil
	}
	if file := name.Path(); pkg != nil && pkg.folder.Has(name.Name) || w.Tree.Exists(file) {
		return &Analysis{Label: name, Files: []value.File{value.SourceFile(file)}}, nil
	}
	missing := w.noPackage(label.Pattern{Package: name.Package, Name: name.Name})
	if pkg != nil {
		missing = noTarget(name, append(pkg.names(), pkg.folder.Files...))
	}
	missing.Message, missing.Stack = from.Label.String()+": "+missing.Message, from.declared
	return nil, missing
}

// admit checks a dependency against an attribute, and returns why it does not fit.
func (a *attribute) admit(dep *Analysis) error {
	if dep.Target == nil && !a.files.allowed {
		return fmt.Errorf("%s is a file, not a target", dep.Label)
	}
	for _, provider := range a.providers {
		if dep.Target != nil && provider != defaultInfo && dep.record(provider) == nil {
			return fmt.Errorf("%s is a %s, which gives no %s", dep.Label, dep.Target.Kind(), provider)
		}
	}
	if a.single && len(dep.Files) != 1 {
		return fmt.Errorf("%s gives %d files, want one", dep.Label, len(dep.Files))
	}
	fits := slices.ContainsFunc(dep.Files, a.files.accepts)
	if len(dep.Files) > 0 && !fits && (dep.Target == nil || len(a.providers) == 0) {
		return fmt.Errorf("%s gives no file that ends in %s", dep.Label, strings.Join(a.files.endings, " or "))
	}
	return nil
}

func (f fileFilter) accepts(file value.File) bool {
	return f.endings == nil || slices.ContainsFunc(f.endings, func(ending string) bool { return strings.HasSuffix(file.Path, ending) })
}

func (a *Analysis) String() string { return "<target " + a.Label.String() + ">" }

// Type implements starlark.Value.
func (*Analysis) Type() string { return "Target" }

// AttrNames implements starlark.HasAttrs.
func (*Analysis) AttrNames() []string { return []string{"files", "label"} }

// Attr implements starlark.HasAttrs.
func (a *Analysis) Attr(name string) (starlark.Value, error) {
	switch name {
	case "files":
		return a.depset(), nil
	case "label":
		return value.Label{Label: a.Label}, nil
	}
	return nil, nil
}

// Get implements `target[Provider]` and `Provider in target`.
func (a *Analysis) Get(key starlark.Value) (starlark.Value, bool, error) {
	provider, ok := key.(*value.Provider)
	if !ok {
		return nil, false, fmt.Errorf("a target is indexed by a provider, not by %s", key.Type())
	}
	if provider == defaultInfo {
		return starlarkstruct.FromStringDict(defaultInfo, starlark.StringDict{"files": a.depset()}), true, nil
	}
	record := a.record(provider)
	return record, record != nil, nil
}

func (a *Analysis) depset() *value.Depset {
	if a.fileSet == nil {
		a.fileSet = value.FileSet(a.Files...)
	}
	return a.fileSet
}
