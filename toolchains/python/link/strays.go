package link

import (
	"path"
	"slices"
	"strings"
)

// Strays lists what a top-level name could mean if other folders were import roots. No proof
// rests on such a guess. It serves to find the subclasses and changes that the importer may make.
type Strays struct {
	// Found has an empty Path for a namespace package.
	Found []Stray
	// Claimed says that an import root has a namespace package of the name.
	Claimed bool
}

// A Stray is a module or a package, with the folder from which it can be imported.
type Stray struct {
	Folder, Path string
	// Nested says that the folder is itself a package.
	Nested bool
}

// StraysStep takes a name without dots.
var StraysStep = Step[Strays]{"strays", func(w Workspace, name string) *Strays {
	layout, strays := w.Layout(), &Strays{}
	module, inside, seen := "/"+name+".py", "/"+name+"/", map[string]bool{}
	add := func(folder string) {
		if seen[folder] {
			return
		}
		seen[folder] = true
		stray := Stray{Folder: folder, Nested: layout.has(folder + "/__init__.py")}
		for _, file := range []string{folder + module, folder + inside + "__init__.py"} {
			if layout.has(file) {
				stray.Path = file
			}
		}
		strays.Found = append(strays.Found, stray)
		strays.Claimed = strays.Claimed || slices.Contains(layout.Roots, folder)
	}
	for _, file := range layout.Files {
		strays.Claimed = strays.Claimed || strings.HasPrefix(file, inside[1:])
		if folder, _, found := strings.Cut(file, inside); found {
			add(folder)
		}
		if folder, found := strings.CutSuffix(file, module); found {
			add(folder)
		}
	}
	return strays
}}

// stray guesses at a module that no import root has: the one beside the importer, as for
// a script; else the nearest in a folder above it; else a top-level package anywhere.
func (r *resolver) stray(importer, name string) moduleRef {
	strays := StraysStep.Get(r.workspace, name)
	var best Stray
	bestRank := 0
	for _, s := range strays.Found {
		rank := 0
		switch {
		case s.Path != "" && s.Folder == path.Dir(importer):
			return moduleAt(s.Path)
		case s.Nested || strays.Claimed:
		case strings.HasPrefix(importer, s.Folder+"/"):
			rank = 1 + len(s.Folder)
		case isPackage(s.Path):
			rank = 1
		}
		if rank > bestRank {
			best, bestRank = s, rank
		}
	}
	if best.Path != "" {
		return moduleAt(best.Path)
	}
	return moduleRef{name: name, strayIn: best.Folder}
}

// strayChild is submodule for a package that may be a namespace package in a folder, or else lie outside.
func (r *resolver) strayChild(parent moduleRef, name, importer string) moduleRef {
	dotted := parent.name + "." + name
	if child := r.find("/"+path.Join(parent.strayIn, strings.ReplaceAll(dotted, ".", "/")), importer); child.isSource() {
		return child
	}
	child := r.find(dotted, importer)
	child.strayIn = parent.strayIn
	return child
}
