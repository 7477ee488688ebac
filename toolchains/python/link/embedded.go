package link

import (
	"io/fs"
	"slices"
	"strings"

	"axbuild/toolchains/python/stdlib"
)

// Embedded gives the text of an embedded stub, if the path is that of one.
func Embedded(path string) (text []byte, found bool) {
	name, embedded := strings.CutPrefix(path, Stdlib)
	if !embedded {
		return nil, false
	}
	text, err := fs.ReadFile(stdlib.Stubs(), name)
	return text, err == nil
}

// InUseStep takes no key. It lists the files of the workspace, and then the embedded stubs that they use.
var InUseStep = Step[[]string]{"in use", func(w Workspace, _ string) *[]string {
	files := slices.Clone(w.Layout().Files)
	seen := map[string]bool{}
	for done := 0; done < len(files); {
		outlines := OutlinesStep.each(w, files[done:])
		done = len(files)
		for _, outline := range outlines {
			for _, stub := range outline.Embedded {
				if !seen[stub] {
					seen[stub] = true
					files = append(files, stub)
				}
			}
		}
	}
	return &files
}}

// embeddedRead lists the embedded stubs that the resolver has looked into.
func (r *resolver) embeddedRead() []string {
	return slices.DeleteFunc(sortedKeys(r.scopes), func(file string) bool { return !strings.HasPrefix(file, Stdlib) })
}
