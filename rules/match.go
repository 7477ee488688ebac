package rules

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"axbuild/rules/label"
	"axbuild/rules/suggest"
	"axbuild/rules/tree"
)

// manualTag keeps a target out of the patterns that do not name it.
const manualTag = "manual"

// Match returns the targets that some patterns stand for, sorted.
func (w *Workspace) Match(ctx context.Context, patterns []label.Pattern) ([]*Target, error) {
	return w.match(ctx, patterns, false)
}

// MatchAll is like Match, but takes in the targets that are tagged manual.
func (w *Workspace) MatchAll(ctx context.Context, patterns []label.Pattern) ([]*Target, error) {
	return w.match(ctx, patterns, true)
}

func (w *Workspace) match(ctx context.Context, patterns []label.Pattern, manual bool) ([]*Target, error) {
	matched := map[*Target]bool{}
	for i, pattern := range patterns {
		if pattern.Negative {
			if w.Tree.Folder(pattern.Package) == nil {
				w.warn(strings.TrimSuffix(fmt.Sprintf("`%s` takes nothing away; %s", pattern, w.noPackage(pattern).Hint), "; "))
			}
			maps.DeleteFunc(matched, func(t *Target, _ bool) bool { return pattern.Matches(t.Label) })
			continue
		}
		targets, err := w.expand(ctx, pattern, patterns[i+1:])
		if err != nil {
			return nil, err
		}
		for _, target := range targets {
			if manual || pattern.Name != "" || !slices.Contains(target.Tags, manualTag) {
				matched[target] = true
			}
		}
	}
	return slices.SortedFunc(maps.Keys(matched), func(a, b *Target) int { return label.Compare(a.Label, b.Label) }), nil
}

// expand does not load a package that a later pattern takes away whole, so that a broken one can be skipped.
func (w *Workspace) expand(ctx context.Context, pattern label.Pattern, later []label.Pattern) ([]*Target, error) {
	folder := w.Tree.Folder(pattern.Package)
	if folder == nil || !pattern.Recursive && !folder.IsPackage() {
		return nil, w.noPackage(pattern)
	}
	var targets []*Target
	for f := range folder.All() {
		if !pattern.Covers(f.Path) {
			break
		}
		if !f.IsPackage() || slices.ContainsFunc(later, skipping(f.Path)) {
			continue
		}
		pkg, err := w.load(ctx, f.Path)
		switch {
		case err != nil:
			return nil, err
		case pattern.Name == "":
			targets = append(targets, pkg.Targets...)
		case pkg.owners[pattern.Name] == nil:
			return nil, noTarget(label.Label{Package: pkg.Name, Name: pattern.Name}, pkg.names())
		default:
			targets = append(targets, pkg.owners[pattern.Name])
		}
	}
	return targets, nil
}

// skipping returns a test for the patterns that take away a whole package.
func skipping(pkg string) func(label.Pattern) bool {
	return func(p label.Pattern) bool { return p.Negative && p.Name == "" && p.Covers(pkg) }
}

func (w *Workspace) noPackage(pattern label.Pattern) *Error {
	err := &Error{Message: fmt.Sprintf("no such package `//%s`", pattern.Package)}
	if folder := w.Tree.Folder(pattern.Package); folder != nil {
		err.Message += fmt.Sprintf(": the folder has no %s, and no Python files but tests", tree.BuildFile)
		err.Hint = fmt.Sprintf("`%s` stands for the packages below it", label.Pattern{Package: folder.Path, Recursive: true})
		return err
	}
	if _, absent := w.Tree.Below(pattern.Package); absent == nil {
		err.Hint = "the folder is left out of the workspace: it is hidden, excluded, ignored by git, a link, an environment or another workspace"
		return err
	}
	var known []string
	for folder := range w.Tree.Root.All() {
		if folder != w.Tree.Root && (pattern.Recursive || folder.IsPackage()) {
			known = append(known, folder.Path)
		}
	}
	if pattern.Package = suggest.Nearest(pattern.Package, known); pattern.Package != "" {
		err.Hint = suggest.Ask(pattern.String())
	}
	return err
}

func noTarget(missing label.Label, names []string) *Error {
	err := &Error{Message: fmt.Sprintf("no such target `%s`", missing)}
	if name := suggest.Nearest(missing.Name, names); name != "" {
		err.Hint = suggest.Ask(label.Label{Package: missing.Package, Name: name}.String())
	} else {
		err.Hint = fmt.Sprintf("`axbuild query //%s:all` lists the package's targets", missing.Package)
	}
	return err
}
