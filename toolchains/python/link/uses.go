package link

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"axbuild/toolchains/python/syntax"
)

// Uses lists, sorted, what a file does that may change the meaning of a name or a class.
type Uses struct {
	List []Use `cbor:",omitempty"`
}

// A Use is one such thing. Its Owner or Name is anything if it is "*".
type Use struct {
	_           struct{} `cbor:",toarray"`
	Kind        useKind
	Owner, Name string
	// Depth is how far inside a table the part that is let out lies.
	Depth int
	// Code says that the value stored is a function or a descriptor.
	Code bool
}

type useKind uint8

// The Owner is a module for the first three kinds, and then a class's symbol.
const (
	useRebind useKind = iota
	useLeak           // changes a part of a variable's value, or passes it on
	useExpose         // passes the module on
	useStore          // stores to an attribute of something of unknown type; no Owner
	useStoreOnClass
	useStoreOnInstance
	usePassClass
	useSubclass    // derives a class that linking cannot read
	useRegister    // may register a virtual subclass
	useLocalMethod // defines a method in a class inside a function; no Owner
)

const anything = "*"

// UsesStep takes a file's path.
var UsesStep = Step[Uses]{"uses", func(w Workspace, path string) *Uses {
	s := &survey{resolver: newSurveyor(w), file: path, found: map[Use]bool{}, opened: map[string]bool{}}
	if source := w.Source(path); source.Traces != nil {
		s.guess(source.Traces)
	} else if !source.Module.Stub {
		s.module(source.Module)
	}
	return &Uses{List: slices.SortedFunc(maps.Keys(s.found), compareUses)}
}}

func compareUses(a, b Use) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Owner, b.Owner), cmp.Compare(a.Name, b.Name),
		cmp.Compare(a.Depth, b.Depth), cmp.Compare(bit(a.Code), bit(b.Code)))
}

// A survey collects the uses of one file.
type survey struct {
	*resolver
	file  string
	found map[Use]bool
	// opened holds the files whose members have all been let out.
	opened map[string]bool
	notes  *notes
	// path holds the ancestors of the node in hand, and then that node.
	path []*syntax.Node
	// receivers has what is known of the parameters of the function in hand.
	receivers map[string]Use
	// unknownModule is set once the definition in hand gets hold of a module by a computed name.
	unknownModule bool
	// stored has the attributes that the definition in hand stores to on unknown things.
	stored []string
}

func (s *survey) add(use Use) { s.found[use] = true }

// letOut notes that what a name means reaches code that the survey does not follow.
func (s *survey) letOut(found meaning, depth int) {
	switch found.kind {
	case meansConstant:
		file, name := Split(found.text)
		if b := s.scope(file).Names[name]; b != nil && b.Value != nil && isTable(b.Value) {
			s.add(Use{Kind: useLeak, Owner: file, Name: name, Depth: depth})
		}
	case meansClass:
		s.add(Use{Kind: usePassClass, Owner: found.text})
	case meansModule:
		s.add(Use{Kind: useExpose, Owner: found.module.owner()})
		s.letOutMembers(found.module)
	default:
	}
}

func (s *survey) letOutMembers(m moduleRef) {
	if !m.isSource() || s.opened[m.file] {
		return
	}
	s.opened[m.file] = true
	scope := s.scope(m.file)
	for _, name := range sortedKeys(scope.Names) {
		s.letOut(s.global(m.file, name), 0)
	}
	for _, star := range scope.Stars {
		s.letOutMembers(s.importModule(m.file, star.Module))
	}
	for _, child := range s.children(m) {
		s.letOut(meaning{kind: meansModule, module: moduleAt(child)}, 0)
	}
}

// localImports follows the import statements of one scope, for a survey.
func (c code) localImports(body *syntax.Node) (imports map[string]meaning) {
	if !c.surveying {
		return nil
	}
	syntax.WalkScope(body, func(n *syntax.Node) {
		if !isKind(n, syntax.Import, syntax.FromImport) {
			return
		}
		if imports == nil {
			imports = map[string]meaning{}
		}
		eachImport(n, Binding{}, func(name string, b Binding) {
			found := c.imported(c.file, &b, nil)
			if earlier, again := imports[name]; again && earlier != found {
				c.notes.lost = append(c.notes.lost, earlier)
			}
			imports[name] = found
		})
	})
	for name := range declaredGlobal(body) {
		if found, ok := imports[name]; ok {
			c.notes.lost = append(c.notes.lost, found)
		}
	}
	return imports
}

// Changed is what the verified sources do to the names of one module.
type Changed struct {
	// Rebound lists names, sorted.
	Rebound []string `cbor:",omitempty"`
	// Exposed says that the module itself is passed on.
	Exposed bool `cbor:",omitempty"`
	// Leaks gives the least depth at which a part of each table is changed or passed on.
	Leaks map[string]int `cbor:",omitempty"`
}

func (c *Changed) rebinds(name string) bool {
	return inSorted(c.Rebound, name) || inSorted(c.Rebound, anything)
}

// Changes has an entry for each module that something is done to.
type Changes struct {
	Modules map[string]*Changed
}

// ChangesStep takes no key.
var ChangesStep = Step[Changes]{"changes", func(w Workspace, _ string) *Changes {
	modules := map[string]*Changed{}
	var stored []string
	for _, uses := range UsesStep.each(w, w.Layout().Files) {
		for _, use := range uses.List {
			if use.Kind == useStore {
				stored = append(stored, use.Name)
			}
			if use.Kind > useExpose {
				continue
			}
			if modules[use.Owner] == nil {
				modules[use.Owner] = &Changed{Leaks: map[string]int{}}
			}
			modules[use.Owner].apply(use)
		}
	}
	stored = sortedSet(stored)
	for _, changed := range modules {
		if changed.Exposed {
			changed.Rebound = append(changed.Rebound, stored...)
		}
		changed.Rebound = sortedSet(changed.Rebound)
	}
	return &Changes{Modules: modules}
}}

func (c *Changed) apply(use Use) {
	switch depth, leaks := c.Leaks[use.Name]; {
	case use.Kind == useRebind:
		c.Rebound = append(c.Rebound, use.Name)
	case use.Kind == useExpose:
		c.Exposed = true
	case !leaks || use.Depth < depth:
		c.Leaks[use.Name] = use.Depth
	}
}

// ChangedStep takes a file's path, or the name of a module outside the workspace.
var ChangedStep = Step[Changed]{"changed", func(w Workspace, owner string) *Changed {
	modules := ChangesStep.Get(w, "").Modules
	var changed Changed
	if own := modules[owner]; own != nil {
		changed = *own
	}
	if everywhere := modules[anything]; everywhere != nil && strings.HasSuffix(owner, ".py") {
		changed.Rebound = sortedSet(slices.Concat(changed.Rebound, everywhere.Rebound))
	}
	return &changed
}}
