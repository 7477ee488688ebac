package rules

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"axbuild/actions/pipeline"
	"axbuild/actions/prove"
	"axbuild/actions/run"
	"axbuild/rules/label"
	"axbuild/rules/tree"
	"axbuild/rules/value"
)

// A Selection is what a user asks for.
type Selection struct {
	Patterns []label.Pattern
	Paths    []Path
	// Lenient passes over the patterns and paths that name nothing.
	Lenient bool
}

// A Plan is all that Starlark has to say about one build. It is plain data.
type Plan struct {
	// Sources lists the verified files, sorted. Here and in Targets, a generated file has its short path.
	Sources []string
	// Unread is as in tree.Tree.
	Unread      []string
	ImportRoots []string
	// Targets holds each proof that is wanted, and each other one that a BUILD.star declares.
	Targets []pipeline.Target
	// Toolchains is as in Workspace.
	Toolchains map[prove.Kind]pipeline.Solver
	// RemoteCache is the URL that the workspace suggests, if any.
	RemoteCache string
	// Labels lists the targets that the patterns matched.
	Labels []string
	// Outputs lists the generated files to make, and Actions what may be needed to make them.
	Outputs []string
	Actions []*run.Action
	// Builtins lists the built-in tools to run.
	Builtins []Builtin
	// Users lists, for each output, the labels of the targets whose proofs read it.
	Users map[string][]string
}

type planner struct {
	*Workspace
	plan *Plan
	// wanted holds the targets to build, and those that they depend on.
	wanted map[*Analysis]bool
	// others holds the rest of the targets that BUILD.star files declare, if they have proofs.
	others []*Analysis
	// outputs holds the paths of the generated files to make.
	outputs map[string]bool
}

// Plan loads and analyses what a selection needs.
func (w *Workspace) Plan(ctx context.Context, selection Selection) (*Plan, error) {
	p := &planner{Workspace: w, wanted: map[*Analysis]bool{}, outputs: map[string]bool{}, plan: &Plan{
		Sources: w.Tree.Root.Sources(), Unread: w.Tree.Unread, ImportRoots: w.ImportRoots,
		Toolchains: w.Toolchains, RemoteCache: w.RemoteCache, Users: map[string][]string{},
	}}
	if selection.Lenient {
		selection = w.existing(ctx, selection)
	}
	targets, err := w.Match(ctx, selection.Patterns)
	if err != nil {
		return nil, err
	}
	for _, target := range targets {
		analysis, err := w.Analyse(ctx, target)
		if err != nil {
			return nil, err
		}
		p.plan.Labels = append(p.plan.Labels, target.Label.String())
		p.generate(analysis.Files)
		p.want(analysis)
	}
	for _, pattern := range selection.Patterns {
		named := generatedFile(label.Label{Package: pattern.Package, Name: pattern.Name})
		if !pattern.Negative && w.producers[named.Path] != nil {
			p.outputs[named.Path] = true
		}
	}
	if err := p.findOthers(ctx, selection); err != nil {
		return nil, err
	}
	if err := p.wantPaths(selection); err != nil {
		return nil, err
	}
	p.finish()
	return p.plan, nil
}

func (w *Workspace) existing(ctx context.Context, selection Selection) Selection {
	return Selection{
		Patterns: slices.DeleteFunc(slices.Clone(selection.Patterns), func(p label.Pattern) bool {
			_, err := w.Match(ctx, []label.Pattern{p})
			return err != nil && !p.Recursive || w.Tree.Folder(p.Package) == nil
		}),
		Paths: slices.DeleteFunc(slices.Clone(selection.Paths), func(p Path) bool {
			return w.Tree.Folder(p.Name) == nil && !w.Tree.Exists(p.Name)
		}),
	}
}

func (p *planner) want(analysis *Analysis) {
	if analysis.Target == nil && analysis.Deps == nil || p.wanted[analysis] {
		return
	}
	p.wanted[analysis] = true
	for _, proof := range analysis.Proofs {
		for _, output := range p.generate(proof.Sources, proof.Imports) {
			p.plan.Users[output] = append(p.plan.Users[output], analysis.Label.String())
		}
		p.addProof(analysis, proof, true)
	}
	if analysis.Builtin != nil {
		p.addBuiltin(analysis.Builtin)
	}
	for _, dep := range analysis.Deps {
		p.want(dep)
	}
}

// generate asks for the generated files in some lists, and returns their paths.
func (p *planner) generate(lists ...[]value.File) (paths []string) {
	for _, files := range lists {
		for _, file := range files {
			if file.Generated() {
				p.outputs[file.Path], paths = true, append(paths, file.Path)
			}
		}
	}
	return paths
}

func (p *planner) addProof(owner *Analysis, proof Proof, wanted bool) {
	target := pipeline.Target{Label: owner.Label.String(), Wanted: wanted, All: proof.All, Budget: proof.Budget, Provers: proof.Provers}
	for _, file := range proof.Sources {
		if !file.Generated() || p.outputs[file.Path] {
			target.Files = append(target.Files, file.Short)
		}
	}
	p.plan.Targets = append(p.plan.Targets, target)
	if p.Tree.Folder(owner.Label.Package).Has(tree.BuildFile) {
		p.addSources(proof.Sources, proof.Imports)
	}
}

// addSources is for a BUILD.star, which may name a file that the tree leaves out, such as one that git ignores.
func (p *planner) addSources(lists ...[]value.File) {
	for _, file := range slices.Concat(lists...) {
		if !file.Generated() && tree.IsPython(file.Path) && !tree.IsTest(file.Path) {
			p.plan.Sources = append(p.plan.Sources, file.Path)
		}
	}
}

// findOthers analyses the BUILD.star files that nobody asked for, since they set the budgets of
// functions that the wanted ones may rely on. A mistake there stops only a build that names their files.
func (p *planner) findOthers(ctx context.Context, selection Selection) error {
	if len(p.plan.Targets)+len(p.plan.Builtins)+len(selection.Paths) == 0 {
		return nil
	}
	for folder := range p.Tree.Root.All() {
		if !folder.Has(tree.BuildFile) || slices.ContainsFunc(selection.Patterns, skipping(folder.Path)) && p.packages[folder.Path] == nil {
			continue
		}
		var mistake *Error
		named := func(path Path) bool { return path.touches(folder.Path) }
		if err := p.analyseOthers(ctx, folder.Path); errors.As(err, &mistake) && ctx.Err() == nil && !slices.ContainsFunc(selection.Paths, named) {
			p.warn(fmt.Sprintf("%s is left out: %s", label.Join(folder.Path, tree.BuildFile), mistake.Message))
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (p *planner) analyseOthers(ctx context.Context, name string) error {
	pkg, err := p.load(ctx, name)
	if err != nil {
		return err
	}
	for _, target := range pkg.Targets {
		analysis, err := p.Analyse(ctx, target)
		if err != nil {
			return err
		}
		if len(analysis.Proofs) > 0 && !p.wanted[analysis] {
			p.others = append(p.others, analysis)
		}
	}
	return nil
}

func (p *planner) finish() {
	for _, analysis := range p.others {
		for _, proof := range analysis.Proofs {
			p.addProof(analysis, proof, false)
		}
	}
	plan := p.plan
	plan.Outputs = slices.Sorted(maps.Keys(p.outputs))
	for _, output := range plan.Outputs {
		if short := run.ShortPath(output); tree.IsPython(short) && !tree.IsTest(short) {
			plan.Sources = append(plan.Sources, short)
		}
	}
	plan.Sources = sortedSet(plan.Sources)
	seen := map[*run.Action]bool{nil: true}
	for paths := slices.Clone(plan.Outputs); len(paths) > 0; paths = paths[1:] {
		if action := p.producers[paths[0]]; !seen[action] {
			seen[action] = true
			plan.Actions, paths = append(plan.Actions, action), append(paths, action.Inputs...)
		}
	}
}

func sortedSet(items []string) []string {
	slices.Sort(items)
	return slices.Compact(items)
}
