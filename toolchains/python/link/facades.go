package link

import (
	"strings"

	"axbuild/toolchains/python/types"
)

// implementedBy lists the facades whose values may be instances of a class that has a base, or is registered with it.
func implementedBy(base string) words {
	module, name := base[:max(strings.LastIndex(base, "."), 0)], base[strings.LastIndex(base, ".")+1:]
	switch {
	case !words(" typing collections collections.abc ").has(module):
	case words(" Sequence MutableSequence UserList UserString ").has(name):
		return " Sequence Collection "
	case words(" Mapping MutableMapping UserDict ChainMap ").has(name):
		return " Mapping Collection "
	case words(" Collection AbstractSet MutableSet KeysView ValuesView ItemsView ").has(name), base == "collections.abc.Set":
		return " Collection "
	case types.FacadeOf(base) == types.Deque:
		return " deque Sequence Collection "
	case types.FacadeOf(base) != "" && !types.FacadeOf(base).Abstract():
		return words(" " + types.FacadeOf(base) + " ")
	}
	return ""
}

// ifDerived is the Depth of a useImplement whose base is only passed on. It counts if some class has a base that is not known.
const ifDerived = 1

func (s *survey) implement(base string, depth int) {
	for facade := range strings.FieldsSeq(string(implementedBy(base))) {
		s.add(Use{Kind: useImplement, Name: facade, Depth: depth})
	}
}

// isCollection reports whether something with these members is a Collection, whatever its bases.
func isCollection(has func(member string) bool) bool {
	return has("__len__") && has("__iter__") && has("__contains__")
}

// ImplementedStep takes no key, and gives the facades of which the verified sources define a class,
// and the built-in exceptions of which they define one that formats itself.
var ImplementedStep = Step[[]string]{"implemented", func(w Workspace, _ string) *[]string {
	return &HierarchyStep.Get(w, "").Implemented
}}
