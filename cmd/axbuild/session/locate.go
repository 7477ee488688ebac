package session

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"axbuild/rules"
	"axbuild/rules/label"
	"axbuild/rules/tree"
)

// A Location says which workspace a command works on, and where in it the user stands.
type Location struct {
	// Root is absolute, and holds no symbolic link.
	Root string
	// Marked says that Root holds a WORKSPACE.star.
	Marked bool

	cwd   string
	scope tree.Scope
}

// Locate finds the workspace of some arguments: that of the first path among them, or else that
// of the current folder. Where no WORKSPACE.star marks one, the current folder is the root.
func Locate(args []string) (Location, error) {
	cwd, err := os.Getwd()
	if err == nil {
		cwd, err = filepath.EvalSymlinks(cwd)
	}
	if err != nil {
		return Location{}, fmt.Errorf("cannot find the current folder: %w", err)
	}
	return locateFrom(cwd, args), nil
}

// LocateFile finds the workspace of a file, which need not exist, as if the user stood in
// a folder, or nowhere if that is "". The paths are absolute. It also returns the file's name from the root.
func LocateFile(folder, file string) (l Location, name string) {
	file = resolve(file)
	nearestThere := nearest(file, func(path string) bool { return exists(path, "") })
	l = locateFrom(resolve(folder), []string{nearestThere})
	name, _ = l.relative(file)
	return l, name
}

// resolve follows the links among the folders of a path, as far as those exist.
func resolve(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return resolved
		}
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}

// Same reports whether two locations are of one workspace.
func (l Location) Same(other Location) bool {
	return l.Root == other.Root && slices.Equal(l.scope.Only, other.scope.Only)
}

// Chosen reports whether the root is marked or is where the user stands, rather than merely around some file.
func (l Location) Chosen() bool { return l.Marked || l.Root == l.cwd }

func locateFrom(cwd string, args []string) Location {
	l := Location{Root: cwd, cwd: cwd}
	paths, start := l.existing(args)
	holdsLibraries := func(folder string) bool { return tree.HoldsLibraries(filepath.Base(folder)) }
	if root := nearest(start, func(folder string) bool { return exists(folder, tree.WorkspaceFile) || holdsLibraries(folder) }); root != "" {
		l.Root, l.Marked = root, exists(root, tree.WorkspaceFile)
	} else if _, inside := l.relative(start); !inside {
		l.Root = nearest(start, func(folder string) bool { return !exists(folder, "__init__.py") || folder == "/" })
	}
	if holdsLibraries(l.Root) && !l.Marked {
		l.scope.Only = l.libraries(paths)
	}
	repository := Location{Root: nearest(l.Root, func(folder string) bool { return exists(folder, ".git") })}
	if name, inside := repository.relative(l.Root); inside {
		l.scope.InRepository = name
	}
	return l
}

// existing returns the absolute paths of the files and folders among some arguments, and the folder of the first.
func (l Location) existing(args []string) (paths []string, start string) {
	for _, arg := range args {
		path, info := l.stat(fileOf(arg))
		if IsPattern(arg) || info == nil {
			continue
		}
		if paths = append(paths, path); !info.IsDir() {
			path = filepath.Dir(path)
		}
		start = cmp.Or(start, path)
	}
	return paths, cmp.Or(start, l.cwd)
}

// libraries names the installed libraries that hold some paths. Those that merely lie beside them are not read.
func (l Location) libraries(paths []string) (names []string) {
	for _, path := range paths {
		name, _ := l.relative(path)
		if name, _, _ = strings.Cut(name, "/"); name == "" {
			return nil
		}
		names = append(names, name)
	}
	return names
}

// nearest returns the first folder, from start upwards, that passes a test, or "".
func nearest(start string, test func(folder string) bool) string {
	for folder := start; ; folder = filepath.Dir(folder) {
		if test(folder) {
			return folder
		} else if folder == filepath.Dir(folder) {
			return ""
		}
	}
}

func exists(folder, name string) bool {
	_, err := os.Stat(filepath.Join(folder, name))
	return err == nil
}

// stat makes a path absolute, and resolves the links among its folders. The status is nil if nothing is there.
func (l Location) stat(path string) (string, os.FileInfo) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(l.cwd, path)
	}
	folder, name := filepath.Split(filepath.Clean(path))
	info, _ := os.Stat(path)
	if info != nil && info.IsDir() {
		folder, name = path, ""
	}
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		folder = resolved
	}
	return filepath.Join(folder, name), info
}

// relative returns an absolute path from the root, which is itself "".
func (l Location) relative(path string) (string, bool) {
	name, err := filepath.Rel(l.Root, path)
	if name == "." {
		return "", true
	}
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

// Package is the current folder from the root, or the root if the user stands outside it.
func (l Location) Package() string {
	if name, inside := l.relative(l.cwd); inside {
		return name
	}
	return ""
}

// IsPattern tells a target pattern from a path or a function's id.
func IsPattern(arg string) bool {
	if strings.Contains(arg, "::") {
		return false
	}
	text := strings.TrimPrefix(arg, "-")
	return strings.HasPrefix(text, "//") || text == "..." || strings.HasSuffix(text, "/...") ||
		strings.Contains(text, ":") && !exists("", arg)
}

// Select reads arguments that may be patterns, paths or ids. Patterns that only take away start from "//...".
func (l Location) Select(args []string) (rules.Selection, error) {
	var selection rules.Selection
	for _, arg := range args {
		if IsPattern(arg) {
			pattern, err := label.ParsePattern(arg, l.Package())
			if err != nil {
				return selection, &rules.Error{Message: err.Error()}
			}
			selection.Patterns = append(selection.Patterns, pattern)
			continue
		}
		path, err := l.Path(arg)
		if err != nil {
			return selection, err
		}
		selection.Paths = append(selection.Paths, path)
	}
	if len(selection.Paths) == 0 && (len(selection.Patterns) == 0 || selection.Patterns[0].Negative) {
		selection.Patterns = slices.Insert(selection.Patterns, 0, label.Everything)
	}
	return selection, nil
}

// Path reads a path or an id. Reports give those from the root, so one that
// names nothing from the current folder is tried from there.
func (l Location) Path(arg string) (rules.Path, error) {
	file, function, isID := strings.Cut(arg, "::")
	if file == "" || isID && function == "" {
		return rules.Path{}, &rules.Error{Message: fmt.Sprintf("`%s` is neither a path nor an id", arg), Hint: idHint}
	}
	path, info := l.stat(file)
	if info == nil && !filepath.IsAbs(file) {
		if fromRoot, found := l.stat(filepath.Join(l.Root, file)); found != nil || isID {
			path, info = fromRoot, found
		}
	}
	name, inside := l.relative(path)
	isFolder := info != nil && info.IsDir()
	switch {
	case !inside && info == nil:
		return rules.Path{}, &rules.Error{Message: fmt.Sprintf("no such file or folder %#q", file), Cause: fs.ErrNotExist}
	case !inside:
		return rules.Path{}, &rules.Error{Message: fmt.Sprintf("`%s` is outside the workspace at %s", file, l.Root), Hint: "verify it in a command of its own", Cause: rules.ErrOutside}
	case isFolder && isID:
		return rules.Path{}, &rules.Error{Message: fmt.Sprintf("`%s` is a folder", file), Hint: idHint}
	}
	return rules.Path{Name: name, Folder: isFolder, Function: function}, nil
}

const idHint = "a function's id looks like billing/tax.py::Invoice.total"

// Function reads an id.
func (l Location) Function(arg string) (rules.Path, error) {
	if !strings.Contains(arg, "::") {
		return rules.Path{}, &rules.Error{Message: fmt.Sprintf("`%s` is not a function's id", arg), Hint: idHint}
	}
	return l.Path(arg)
}

// FromHere turns a path from the root into one from the current folder, or an absolute one if that is outside.
func (l Location) FromHere(file string) string {
	path := filepath.Join(l.Root, file)
	if _, inside := l.relative(l.cwd); inside || strings.HasPrefix(path, l.cwd+"/") {
		if relative, err := filepath.Rel(l.cwd, path); err == nil {
			return relative
		}
	}
	return path
}

// FromRepository turns a path from the root into one from the top of the git repository, as code hosts want it.
func (l Location) FromRepository(file string) string { return label.Join(l.scope.InRepository, file) }
