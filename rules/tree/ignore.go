package tree

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"axbuild/engine/source"
	"axbuild/rules/label"
)

const ignoreFile = ".gitignore"

// ignores holds the lines of the .gitignore files in and above a folder. The last that matches decides.
type ignores []ignore

type ignore struct {
	// folder is where the .gitignore is, from the top of the repository, with its slash.
	folder string
	glob   string
	// anchored is set if the glob is for the path from the folder, not for the last name.
	anchored, negated, foldersOnly bool
}

// ignoresAbove reads what git's files outside a workspace say of the paths in it. If git
// ignores the workspace as a whole, then it is no part of the repository, and they say nothing.
func ignoresAbove(src source.Source, inRepository string) ignores {
	var steps []string
	if inRepository != "" {
		steps = strings.Split(inRepository, "/")
	}
	list := ignores{}.with(src, "", strings.Repeat("../", len(steps))+".git/info/exclude")
	folder := ""
	for i, step := range steps {
		list = list.with(src, folder, strings.Repeat("../", len(steps)-i)+ignoreFile)
		if folder = label.Join(folder, step); list.match(folder, true) {
			return nil
		}
	}
	return list
}

// with adds the lines of a file that speaks of a folder. As in git, one that cannot be read has none.
func (list ignores) with(src source.Source, folder, file string) ignores {
	text, _ := src.ReadFile(file)
	list = slices.Clip(list)
	for line := range strings.Lines(strings.TrimPrefix(string(text), "\uFEFF")) {
		if rule, ok := readIgnore(strings.TrimRight(line, "\r\n")); ok {
			rule.folder = label.Join(folder, "")
			list = append(list, rule)
		}
	}
	return list
}

func readIgnore(line string) (rule ignore, ok bool) {
	for strings.HasSuffix(line, " ") && !strings.HasSuffix(line, `\ `) {
		line = line[:len(line)-1]
	}
	if strings.HasPrefix(line, "#") {
		return rule, false
	}
	line, rule.negated = strings.CutPrefix(line, "!")
	line, rule.foldersOnly = strings.CutSuffix(line, "/")
	rule.anchored = strings.Contains(line, "/")
	// To git, braces are plain characters, and "a/**" is what lies in a, not a itself.
	rule.glob = strings.ReplaceAll(strings.ReplaceAll(strings.TrimPrefix(line, "/"), "{", `\{`), "}", `\}`)
	if strings.HasSuffix(rule.glob, "/**") {
		rule.glob += "/*"
	}
	return rule, rule.glob != "" && doublestar.ValidatePattern(rule.glob)
}

func (list ignores) match(path string, isFolder bool) bool {
	_, name := label.Split(path)
	for _, rule := range slices.Backward(list) {
		subject := name
		if rule.anchored {
			subject = path[len(rule.folder):]
		}
		if (isFolder || !rule.foldersOnly) && doublestar.MatchUnvalidated(rule.glob, subject) {
			return !rule.negated
		}
	}
	return false
}
