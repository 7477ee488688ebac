// Package tree lists the files of a workspace: all that lies under its root but
// hidden folders, virtual environments, other workspaces and what git ignores.
package tree

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"axbuild/actions/run"
	"axbuild/engine/source"
	"axbuild/rules/label"
	"axbuild/toolchains/coq"
)

// The files that mark a workspace and a package.
const (
	WorkspaceFile = "WORKSPACE.star"
	BuildFile     = "BUILD.star"
)

const projectFile = "pyproject.toml"

// A Tree is the listing of a workspace.
type Tree struct {
	Root *Folder
	// Unread lists the modules, and the __init__.py of the packages, that are left out of the listed folders.
	Unread []string
	// Links lists the files that are symbolic links.
	Links []string

	source  source.Source
	folders map[string]*Folder
	options Options
}

// A Scope says how a workspace lies in its surroundings.
type Scope struct {
	// InRepository is the path to the root from the top of the git repository around it, if it lies below that.
	InRepository string
	// Only, if not empty, names the entries of the root that belong to the workspace.
	Only []string
}

// Options say what a walk must know.
type Options struct {
	Scope
	// Exclude holds globs of the paths to leave out.
	Exclude []string
	Warn    func(message string)
}

// A Folder is one folder of a Tree.
type Folder struct {
	// Path is from the workspace root, and empty for the root.
	Path string
	// Files holds the sorted names of its files, and Python those of its modules and stubs that are not tests.
	Files, Python []string
	Folders       []*Folder
	// Tests says that it is, or lies in, a folder of tests.
	Tests bool
}

// Walk lists a workspace.
func Walk(src source.Source, options Options) (*Tree, error) {
	t := &Tree{Root: &Folder{}, source: src, folders: map[string]*Folder{}, options: options}
	entries, err := src.ReadDir(".")
	if err != nil {
		return nil, err
	}
	if len(options.Only) > 0 {
		entries = slices.DeleteFunc(slices.Clone(entries), func(e source.Entry) bool { return !slices.Contains(options.Only, e.Name) })
	}
	t.fill(t.Root, entries, ignoresAbove(src, options.InRepository))
	return t, nil
}

// Below lists a folder that the tree may have left out, as if it were a workspace of its own.
func (t *Tree) Below(path string) (*Folder, error) {
	if folder := t.folders[path]; folder != nil {
		return folder, nil
	}
	entries, err := t.source.ReadDir(path)
	if err != nil {
		return nil, err
	}
	apart := &Tree{Root: &Folder{Path: path}, source: t.source, folders: map[string]*Folder{}, options: Options{Warn: t.options.Warn}}
	apart.fill(apart.Root, entries, nil)
	return apart.Root, nil
}

func (t *Tree) fill(folder *Folder, entries []source.Entry, ignored ignores) {
	t.folders[folder.Path] = folder
	if holds(entries, ignoreFile) {
		ignored = ignored.with(t.source, strings.TrimSuffix(label.Join(t.options.InRepository, folder.Path), "/"), label.Join(folder.Path, ignoreFile))
	}
	for _, entry := range entries {
		name := label.Join(folder.Path, entry.Name)
		switch {
		case ignored.match(label.Join(t.options.InRepository, name), entry.Dir) || matchesAny(t.options.Exclude, name):
			t.leaveOut(name, entry.Dir)
		case !entry.Dir:
			folder.Files = append(folder.Files, entry.Name)
			if entry.Link {
				t.Links = append(t.Links, name)
			}
			if IsPython(entry.Name) && !folder.Tests && !isTestFile(entry.Name) {
				folder.Python = append(folder.Python, entry.Name)
			}
		case entry.Link:
			t.leaveOut(name, true)
		case !IsForeign(entry.Name):
			t.descend(folder, entry.Name, ignored)
		}
	}
}

func (t *Tree) descend(parent *Folder, name string, ignored ignores) {
	folder := &Folder{Path: label.Join(parent.Path, name), Tests: parent.Tests || isTestFolder(name)}
	entries, err := t.source.ReadDir(folder.Path)
	switch {
	case err != nil && !source.IsAbsent(err):
		t.options.Warn(fmt.Sprintf("the folder %s is left out: %v", folder.Path, err))
	case holds(entries, WorkspaceFile):
		t.leaveOut(folder.Path, true)
	case err == nil && !holds(entries, "pyvenv.cfg") && !holds(entries, "conda-meta"):
		parent.Folders = append(parent.Folders, folder)
		t.fill(folder, entries, ignored)
	}
}

// leaveOut notes an entry that Python could still import.
func (t *Tree) leaveOut(path string, isFolder bool) {
	if isFolder {
		path = label.Join(path, "__init__.py")
		if _, err := t.source.ReadFile(path); source.IsAbsent(err) {
			return
		}
	}
	if strings.HasSuffix(path, ".py") {
		t.Unread = append(t.Unread, path)
	}
}

// IsForeign reports whether tools, not people, fill the folders of this name.
func IsForeign(name string) bool {
	return name[0] == '.' || name == run.OutputFolder || name == "__pycache__" || name == "node_modules" || HoldsLibraries(name)
}

// HoldsLibraries reports whether Python's installers put libraries in the folders of this name.
func HoldsLibraries(name string) bool { return name == "site-packages" || name == "dist-packages" }

func holds(entries []source.Entry, name string) bool {
	_, found := slices.BinarySearchFunc(entries, name, func(e source.Entry, name string) int { return strings.Compare(e.Name, name) })
	return found
}

// IsPython reports whether a file is a module or a stub. An editor's hidden files are neither.
func IsPython(path string) bool {
	_, name := label.Split(path)
	return (strings.HasSuffix(name, ".py") || strings.HasSuffix(name, ".pyi")) && name[0] != '.'
}

// IsTest reports whether a file is a test, or lies in a folder of tests.
func IsTest(path string) bool {
	folder, name := label.Split(path)
	return isTestFile(name) || slices.ContainsFunc(strings.Split(folder, "/"), isTestFolder)
}

func isTestFolder(name string) bool { return name == "tests" || name == "test" }

// testGlobs matches the names that pytest, unittest or Django take for tests. Each has one star at most.
var testGlobs = [...]string{"*_test.py", "conftest.py", "test_*.py", "tests.py"}

// TestGlobs returns the patterns of the names of test files.
func TestGlobs() []string { return slices.Clone(testGlobs[:]) }

func isTestFile(name string) bool {
	return slices.ContainsFunc(testGlobs[:], func(glob string) bool {
		prefix, suffix, starred := strings.Cut(glob, "*")
		return name == glob || starred && strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix)
	})
}

// Folder returns the folder at a path, or nil.
func (t *Tree) Folder(path string) *Folder { return t.folders[path] }

// Exists reports whether there is a file at a path, even one that the tree leaves out.
func (t *Tree) Exists(path string) bool {
	folder, name := label.Split(path)
	if listed := t.folders[folder]; listed != nil && listed.Has(name) {
		return true
	}
	entries, _ := t.source.ReadDir(cmp.Or(folder, "."))
	return slices.ContainsFunc(entries, func(e source.Entry) bool { return e.Name == name && !e.Dir })
}

// ImportRoots lists the root, each folder with a pyproject.toml, and the src folders in those.
func (t *Tree) ImportRoots() []string {
	var roots []string
	for folder := range t.Root.All() {
		if folder == t.Root || folder.Has(projectFile) && !folder.Tests {
			roots = append(roots, cmp.Or(folder.Path, "."))
			if src := t.folders[label.Join(folder.Path, "src")]; src != nil && !src.Has(projectFile) {
				roots = append(roots, src.Path)
			}
		}
	}
	return roots
}

// Has reports whether the folder holds a file.
func (f *Folder) Has(name string) bool {
	_, found := slices.BinarySearch(f.Files, name)
	return found
}

// IsPackage reports whether the folder has targets, be they declared or implicit.
func (f *Folder) IsPackage() bool { return len(f.Python) > 0 || f.Has(BuildFile) }

// All yields the folder, and then those below it.
func (f *Folder) All() iter.Seq[*Folder] {
	return func(yield func(*Folder) bool) { f.visit(yield) }
}

func (f *Folder) visit(yield func(*Folder) bool) bool {
	return yield(f) && !slices.ContainsFunc(f.Folders, func(child *Folder) bool { return !child.visit(yield) })
}

// Sources lists the paths of the modules and stubs in and below the folder.
// It leaves out tests, unless the folder is itself one of tests.
func (f *Folder) Sources() []string {
	var paths []string
	for folder := range f.All() {
		names := folder.Python
		if f.Tests {
			names = slices.DeleteFunc(slices.Clone(folder.Files), func(name string) bool { return !IsPython(name) })
		}
		for _, name := range names {
			paths = append(paths, label.Join(folder.Path, name))
		}
	}
	return paths
}

// Shapes reports whether a file of this name bears on a build even if no rule names it.
func Shapes(name string) bool {
	return IsPython(name) || IsStarlark(name) || strings.HasSuffix(name, coq.ProofsSuffix) || name == ignoreFile || name == projectFile
}

// IsStarlark reports whether a file's name is that of a BUILD.star, a WORKSPACE.star or what they load.
func IsStarlark(name string) bool { return strings.HasSuffix(name, ".star") && name[0] != '.' }
