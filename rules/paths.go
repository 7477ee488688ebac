package rules

import (
	"fmt"
	"io/fs"
	"slices"

	"axbuild/actions/pipeline"
	"axbuild/rules/label"
	"axbuild/rules/suggest"
	"axbuild/rules/tree"
)

// A Path asks for a file, a folder or a function, whichever targets hold it.
type Path struct {
	// Name is from the workspace root, and empty for the root.
	Name   string
	Folder bool
	// Function, if set, is the qualified name of one function in the file.
	Function string
}

// ID is the function's id.
func (p Path) ID() string { return p.Name + "::" + p.Function }

// touches reports whether the path asks for files of a folder.
func (p Path) touches(folder string) bool {
	parent, _ := label.Split(p.Name)
	return p.Folder && label.Within(folder, p.Name) || !p.Folder && parent == folder
}

// wantPaths asks for each file with the options of the declared proof that has the largest budget for it.
func (p *planner) wantPaths(selection Selection) error {
	declared := map[string]*Proof{}
	var generated []string
	for _, analysis := range p.others {
		for i, proof := range analysis.Proofs {
			for _, file := range proof.Sources {
				if other := declared[file.Short]; other == nil || other.Budget < proof.Budget {
					declared[file.Short] = &analysis.Proofs[i]
				}
				if file.Generated() {
					generated = append(generated, file.Short)
				}
			}
		}
	}
	for _, path := range selection.Paths {
		files, err := p.filesAt(path, generated)
		if err != nil {
			return err
		}
		p.wantFiles(path, slices.DeleteFunc(files, func(file string) bool {
			folder, _ := label.Split(file)
			return slices.ContainsFunc(selection.Patterns, skipping(folder))
		}), declared)
	}
	return nil
}

func (p *planner) filesAt(path Path, generated []string) ([]string, error) {
	if path.Folder {
		folder, err := p.Tree.Below(path.Name)
		if err != nil {
			return nil, err
		}
		inside := slices.DeleteFunc(slices.Clone(generated), func(file string) bool { return !label.Within(file, path.Name) })
		return sortedSet(append(folder.Sources(), inside...)), nil
	}
	switch {
	case !slices.Contains(generated, path.Name) && !p.Tree.Exists(path.Name):
		known := slices.Clone(p.plan.Sources)
		for folder := range p.Tree.Root.All() {
			if folder != p.Tree.Root {
				known = append(known, folder.Path)
			}
		}
		return nil, &Error{Message: fmt.Sprintf("no such file or folder %#q", path.Name), Hint: suggest.Hint(path.Name, known), Cause: fs.ErrNotExist}
	case !tree.IsPython(path.Name):
		return nil, &Error{Message: fmt.Sprintf("`%s` is not a .py or .pyi file", path.Name)}
	}
	return []string{path.Name}, nil
}

func (p *planner) wantFiles(path Path, files []string, declared map[string]*Proof) {
	groups := map[*Proof]int{}
	for _, file := range files {
		proof := declared[file]
		if _, ok := groups[proof]; !ok {
			target := pipeline.Target{Wanted: true}
			if path.Function != "" {
				target.Functions = []string{path.ID()}
			}
			if proof != nil {
				target.Budget, target.All = proof.Budget, proof.All
				p.generate(proof.Sources, proof.Imports)
			}
			groups[proof], p.plan.Targets = len(p.plan.Targets), append(p.plan.Targets, target)
		}
		target := &p.plan.Targets[groups[proof]]
		target.Files = append(target.Files, file)
	}
}
