package session

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"axbuild/engine/source"
	"axbuild/rules"
	"axbuild/rules/label"
	"axbuild/rules/tree"
	"axbuild/toolchains/python/module"
)

// Complete lists the patterns, paths and ids that start with a word, up to the next "/" or ":".
// With onlyIDs, a file is offered as the start of an id. It evaluates Starlark, which cannot
// reach outside the workspace, and runs no program. What is broken has no completions.
func (l Location) Complete(ctx context.Context, word string, onlyIDs bool) []string {
	var candidates []string
	switch file, _, hasColon := strings.Cut(word, ":"); {
	case hasColon && tree.IsPython(file):
		candidates = l.idsIn(file)
	case strings.HasPrefix(word, "-"):
		for _, candidate := range l.patternsLike(ctx, word[1:]) {
			candidates = append(candidates, "-"+candidate)
		}
	case strings.HasPrefix(word, "//") || hasColon:
		candidates = l.patternsLike(ctx, word)
	default:
		candidates = pathsLike(word, onlyIDs)
	}
	candidates = slices.DeleteFunc(candidates, func(candidate string) bool { return !strings.HasPrefix(candidate, word) })
	slices.Sort(candidates)
	return slices.Compact(candidates)
}

func (l Location) idsIn(file string) (ids []string) {
	text, err := os.ReadFile(file)
	if err != nil {
		text, _ = source.Disk(l.Root).ReadFile(file)
	}
	parsed, _, _ := module.Parse(file, text)
	for _, function := range parsed.Functions {
		// A "#" marks a definition that a later one replaces.
		if !function.Local && !strings.Contains(function.ID, "#") {
			ids = append(ids, file+"::"+function.ID)
		}
	}
	return ids
}

func pathsLike(word string, onlyIDs bool) (paths []string) {
	folder, start := filepath.Split(word)
	entries, _ := os.ReadDir(folder + ".")
	for _, entry := range entries {
		path := folder + entry.Name()
		if !strings.HasPrefix(entry.Name(), start) || start == "" && tree.IsForeign(entry.Name()) {
			continue
		}
		switch info, err := os.Stat(path); {
		case err != nil:
		case info.IsDir():
			paths = append(paths, path+"/")
		case tree.IsPython(path) && onlyIDs:
			paths = append(paths, path+"::")
		case tree.IsPython(path):
			paths = append(paths, path)
		}
	}
	return paths
}

func (l Location) patternsLike(ctx context.Context, word string) (patterns []string) {
	workspace, err := rules.Open(ctx, source.Disk(l.Root), l.scope, func(string) {})
	if err != nil {
		return nil
	}
	if pkg, _, named := strings.Cut(word, ":"); named {
		all, err := label.ParsePattern(pkg+":all", l.Package())
		if err != nil {
			return nil
		}
		targets, _ := workspace.MatchAll(ctx, []label.Pattern{all})
		for _, target := range targets {
			if patterns = append(patterns, pkg+":all"); !all.Recursive {
				patterns = append(patterns, pkg+":"+target.Label.Name)
			}
		}
		return patterns
	}
	parent, _ := label.Split(strings.TrimPrefix(word, "//"))
	folder := workspace.Tree.Folder(parent)
	if folder == nil {
		return nil
	}
	patterns = append(patterns, "//"+label.Join(parent, "..."))
	if parent == "" && folder.IsPackage() {
		patterns = append(patterns, "//:")
	}
	for _, child := range folder.Folders {
		for below := range child.All() {
			if below == child && child.IsPackage() {
				patterns = append(patterns, "//"+child.Path+":")
			} else if below.IsPackage() {
				patterns = append(patterns, "//"+child.Path+"/")
				break
			}
		}
	}
	return patterns
}
