package link

import (
	"cmp"
	"maps"
	"slices"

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
	// Depth is how far inside a table the part that is let out lies. It is 1 for a
	// module that is only a member of one that is let out. For a store it is 0, or one of the constants below.
	Depth int
	// Code says that the value stored is a function or a descriptor.
	Code bool
	// Instance is the class of a value that is stored on a class, which says whether it is a descriptor.
	Instance string
	Type     storedType
}

type useKind uint8

// The Owner is a module for the first four kinds, and then a class's symbol.
const (
	useRebind useKind = iota
	useLeak           // changes a part of a variable's value, or passes it or a function on
	useAssign         // stores to a variable in its own module
	useExpose         // passes the module on
	useStore          // stores to an attribute of something of unknown type; no Owner
	useStoreOnClass
	useStoreOnInstance
	usePassClass
	useSubclass    // derives a class that linking cannot read
	useRegister    // may register a virtual subclass
	useLocalMethod // defines a method in a class inside a function; no Owner
	useImplement   // defines a class of the facade in Name; no Owner
)

const anything = "*"

// What the Depth of a store says of its object.
const (
	notOnClass  = 1 + iota // it goes through __dict__ or object.__setattr__, which no class allows
	charged                // it is a helper's parameter, for which each call of the helper has a store of its own
	constructed            // it is what a call of the class gave
)

// UsesStep takes a file's path.
var UsesStep = Step[Uses]{"uses", func(w Workspace, path string) *Uses {
	s := &survey{resolver: newSurveyor(w), file: path, found: map[Use]bool{}, opened: map[string]bool{}, computed: map[*syntax.Node]bool{}}
	if source := w.Source(path); source.Traces != nil {
		s.guess(source.Traces)
	} else if !source.Module.Stub {
		s.module(source.Module)
	}
	return &Uses{List: slices.SortedFunc(maps.Keys(s.found), compareUses)}
}}

func compareUses(a, b Use) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Owner, b.Owner), cmp.Compare(a.Name, b.Name),
		cmp.Compare(a.Depth, b.Depth), cmp.Compare(bit(a.Code), bit(b.Code)), cmp.Compare(a.Type, b.Type))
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
	// atTop says that the code in hand is the module's own body.
	atTop bool
	// receivers and annotations have what is known of the parameters of the function in hand.
	receivers   map[string]Use
	annotations map[string]*syntax.Node
	// charged has those that its callers answer for, and made gives the class of its locals that hold new instances.
	charged []StoredParam
	made    func() map[string]string
	// computed holds the expressions in the definition in hand that are some module, or the dict of its names.
	computed map[*syntax.Node]bool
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
	case meansFunction:
		file, key := Split(found.text)
		s.add(Use{Kind: useLeak, Owner: file, Name: key})
		if len(s.storedBy(found.text)) > 0 {
			s.add(Use{Kind: useStore, Name: anything})
		}
	case meansClass:
		s.add(Use{Kind: usePassClass, Owner: found.text})
	case meansModule:
		s.add(Use{Kind: useExpose, Owner: found.module.owner(), Depth: depth})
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
		found := s.global(m.file, name)
		s.letOut(found, int(bit(found.kind == meansModule)))
	}
	for _, star := range scope.Stars {
		s.letOutMembers(s.importModule(m.file, star.Module))
	}
	for _, child := range s.children(m) {
		s.letOut(meaning{kind: meansModule, module: moduleAt(child)}, 1)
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
