package link

import (
	"maps"
	"slices"
	"strings"
)

// Changed is what the verified sources do to the names of one module.
type Changed struct {
	// Rebound gives a file that may rebind each name, or anything.
	Rebound map[string]string `cbor:",omitempty"`
	// Exposed says that the module itself is passed on.
	Exposed bool `cbor:",omitempty"`
	// Leaks gives the least depth at which a part of each table is changed or passed on, and 0 for a function that is.
	Leaks map[string]int `cbor:",omitempty"`
	// Types has the types stored in each variable that is not constant, sorted.
	Types map[string][]storedType `cbor:",omitempty"`
}

func newChanged() *Changed {
	return &Changed{Rebound: map[string]string{}, Leaks: map[string]int{}, Types: map[string][]storedType{}}
}

// rebinder gives a file that may rebind a name, or "".
func (c *Changed) rebinder(name string) string {
	if file := c.Rebound[name]; file != "" {
		return file
	}
	return c.Rebound[anything]
}

func (c *Changed) rebinds(name string) bool { return c.rebinder(name) != "" }

func (c *Changed) rebind(name, file string, stored storedType) {
	if c.Rebound[name] == "" {
		c.Rebound[name] = file
	}
	c.Types[name] = withType(c.Types[name], stored)
}

func (c *Changed) apply(use Use, file string) {
	switch depth, leaks := c.Leaks[use.Name]; {
	case use.Kind == useRebind:
		c.rebind(use.Name, file, use.Type)
	case use.Kind == useAssign:
		c.Types[use.Name] = withType(c.Types[use.Name], use.Type)
	case use.Kind == useExpose:
		c.Exposed = c.Exposed || use.Depth == 0
	case !leaks || use.Depth < depth:
		c.Leaks[use.Name] = use.Depth
	}
}

// ChangesStep takes no key. It gives an entry for each module that something is
// done to, and one under anything for what may be done to every source file.
var ChangesStep = Step[map[string]*Changed]{"changes", func(w Workspace, _ string) *map[string]*Changed {
	modules, reachable := map[string]*Changed{}, map[string]bool{}
	unknown := newChanged() // what is done to things that may be modules
	files := w.Layout().Files
	for i, uses := range UsesStep.each(w, files) {
		for _, use := range uses.List {
			if use.Kind == useStore {
				unknown.rebind(use.Name, files[i], notEvident)
			}
			if use.Kind > useExpose {
				continue
			}
			if modules[use.Owner] == nil {
				modules[use.Owner] = newChanged()
			}
			modules[use.Owner].apply(use, files[i])
			if use.Kind == useExpose {
				reachable[use.Owner] = true
			}
		}
	}
	for owner := range reachable {
		for name, file := range unknown.Rebound {
			if mayReach(owner, modules[owner], name) {
				modules[owner].rebind(name, file, notEvident)
			}
		}
	}
	for part := range strings.FieldsSeq(string(functionParts)) {
		if file := unknown.Rebound[part]; file != "" {
			rebindLeaked(modules, file)
		}
	}
	return &modules
}}

// functionParts are the attributes that decide what a function does.
const functionParts words = " __code__ __defaults__ __kwdefaults__ "

// rebindLeaked charges a file with changing all that is passed on, since it stores to a part of some unknown function.
func rebindLeaked(modules map[string]*Changed, file string) {
	for _, changed := range modules {
		for name := range changed.Leaks {
			changed.rebind(name, file, notEvident)
		}
	}
}

// mayReach reports whether a store to something unknown is taken to reach a module that is let out.
func mayReach(owner string, changed *Changed, name string) bool {
	if owner == anything {
		return name != anything && name == strings.ToUpper(name) // it is spelt like a constant
	}
	return name != anything || changed.Exposed
}

// ChangedStep takes a file's path, or the name of a module outside the workspace.
var ChangedStep = Step[Changed]{"changed", func(w Workspace, owner string) *Changed {
	modules := *ChangesStep.Get(w, "")
	own, everywhere := modules[owner], modules[anything]
	if own == nil {
		own = &Changed{}
	}
	if everywhere == nil || !strings.HasSuffix(owner, ".py") {
		return own
	}
	changed := newChanged()
	changed.Exposed, changed.Leaks = own.Exposed, own.Leaks
	maps.Copy(changed.Rebound, own.Rebound)
	maps.Copy(changed.Types, own.Types)
	for name, file := range everywhere.Rebound {
		changed.Types[name] = slices.Clone(changed.Types[name])
		changed.rebind(name, file, notEvident)
	}
	return changed
}}
