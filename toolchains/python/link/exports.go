package link

import (
	"maps"
	"slices"
)

// ModuleName is the dotted name under which a file is imported.
func ModuleName(w Workspace, path string) string { return newSurveyor(w).moduleName(path) }

// Exports gives the symbol of each function and class that a file binds at its
// top level. Of what its star imports may bind, only some names are looked for.
func Exports(w Workspace, path string, starred []string) map[string]string {
	r, exports := newResolver(w), map[string]string{}
	names := slices.Sorted(maps.Keys(r.scope(path).Names))
	if len(r.scope(path).Stars) > 0 {
		names = append(names, starred...)
	}
	for _, name := range names {
		found := r.global(path, name)
		if (found.kind == meansFunction || found.kind == meansClass) && !found.typeOnly && !slices.Contains([]rune(name), '.') {
			exports[name] = found.text
		}
	}
	return exports
}
