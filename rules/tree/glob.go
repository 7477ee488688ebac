package tree

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"axbuild/rules/label"
)

// Glob returns the sorted paths, from the folder, of the files that match a pattern in
// include and none in exclude. It does not look into a folder with a BUILD.star of its own.
func (f *Folder) Glob(include, exclude []string) ([]string, error) {
	if err := CheckGlobs(slices.Concat(include, exclude)); err != nil {
		return nil, err
	}
	deep := slices.ContainsFunc(include, func(pattern string) bool { return pattern == "**" || strings.Contains(pattern, "/") })
	var paths []string
	var search func(folder *Folder, prefix string)
	search = func(folder *Folder, prefix string) {
		for _, name := range folder.Files {
			if path := prefix + name; matchesAny(include, path) && !matchesAny(exclude, path) && !hiddenFrom(include, name) {
				paths = append(paths, path)
			}
		}
		for _, child := range folder.Folders {
			if _, name := label.Split(child.Path); deep && !child.Has(BuildFile) {
				search(child, prefix+name+"/")
			}
		}
	}
	search(f, "")
	slices.Sort(paths)
	return paths, nil
}

// hiddenFrom keeps files such as an editor's ".#a.py" from patterns that do not ask for a dot, as a shell does.
func hiddenFrom(patterns []string, name string) bool {
	return name[0] == '.' && !slices.ContainsFunc(patterns, func(pattern string) bool { return strings.Contains("/"+pattern, "/.") })
}

// CheckGlobs reports the first pattern that is malformed or leaves its folder.
func CheckGlobs(patterns []string) error {
	for _, pattern := range patterns {
		if !fs.ValidPath(pattern) {
			return fmt.Errorf(`the pattern %q must be a relative path with no ".", ".." or empty part`, pattern)
		}
		if !doublestar.ValidatePattern(pattern) {
			return fmt.Errorf("the pattern %q has an unclosed bracket", pattern)
		}
	}
	return nil
}

func matchesAny(patterns []string, path string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, path) })
}
