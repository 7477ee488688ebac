package link

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/module"
	"axbuild/toolchains/python/syntax"
)

// A Scope is a file's interface: what it binds at its top level.
type Scope struct {
	Unreadable bool `cbor:",omitempty"`
	// Names also has each class inside another, under its key.
	Names map[string]*Binding
	// Stars holds the star imports, in order.
	Stars []*Binding `cbor:",omitempty"`
	// Loads has an entry for each thing that its imports are sure to load.
	Loads []*Binding `cbor:",omitempty"`
	// All is `__all__`, if Exports says that it is listed.
	All     []string `cbor:",omitempty"`
	Exports exports  `cbor:",omitempty"`
}

// exports says what a star import takes from a module.
type exports uint8

const (
	exportsPublic exports = iota
	exportsListed
	exportsUnknown
)

// A Binding is what a name means once its module has run.
type Binding struct {
	_    struct{} `cbor:",toarray"`
	Kind bindingKind
	// At numbers the file's bindings in the order in which they run, from 1.
	At int
	// Module and Name are what an import names.
	Module, Name string
	// Value is set for a variable that is bound just once, whatever happens.
	Value *syntax.Node
	// Type is a variable's annotation.
	Type *syntax.Node
	// Imported marks a variable that an import also binds.
	Imported bool
	// Enum marks a class with a base that is spelt like an enum.
	Enum bool
	// Conditional marks a binding that may not run.
	Conditional bool
	// TypeOnly marks a binding under `if TYPE_CHECKING`.
	TypeOnly bool
	// Implication marks a function that is the one-line definition of `implies`.
	Implication bool
	// Stores lists the parameters that a helper stores to.
	Stores []StoredParam
}

type bindingKind uint8

const (
	bindsVariable bindingKind = iota
	bindsAlias                // a `type` statement
	bindsFunction
	bindsClass
	bindsModule
	bindsMember
	bindsUnsettled // a function, class or module that may also be something else
)

func (b *Binding) isImport() bool { return b.Kind == bindsModule || b.Kind == bindsMember }

func (b *Binding) sameImport(other *Binding) bool {
	return b.isImport() && b.Kind == other.Kind && b.Module == other.Module && b.Name == other.Name
}

// ScopeStep takes a file's path.
var ScopeStep = Step[Scope]{"scope", func(w Workspace, path string) *Scope {
	return readScope(w.Source(path).Module).scope
}}

// A scopeReader collects every binding of each top-level name.
type scopeReader struct {
	module    *module.Module
	functions map[string]*module.Function
	classes   map[string]*module.Class
	scope     *Scope
	count     int
	history   map[string][]*Binding
	// later holds the names that functions and classes bind through `global`.
	later       map[string]bool
	annotations map[string]*syntax.Node
	// positions gives the At of each top-level def and class, by key.
	positions map[string]int
	// lost holds the imports whose names come to mean something else.
	lost []*Binding
}

func readScope(m *module.Module) *scopeReader {
	s := &scopeReader{
		module:      m,
		functions:   make(map[string]*module.Function, len(m.Functions)),
		classes:     map[string]*module.Class{},
		scope:       &Scope{Unreadable: m.Unreadable, Names: map[string]*Binding{}},
		history:     map[string][]*Binding{},
		later:       map[string]bool{},
		annotations: map[string]*syntax.Node{},
		positions:   map[string]int{},
	}
	for _, f := range m.Functions {
		s.functions[f.ID] = f
		s.globalStores(f.Body)
	}
	for _, class := range m.Classes {
		s.classes[class.ID] = class
		s.globalStores(class.Body)
		if class.Owner != "" && !isSuperseded(class.ID) {
			s.scope.Names[class.ID] = &Binding{Kind: bindsClass}
		}
	}
	s.block(m.Body, Binding{})
	for name := range s.later {
		s.settle(name)
	}
	for name := range s.annotations {
		s.settle(name)
	}
	for name := range s.history {
		s.settle(name)
	}
	s.readExports()
	return s
}

// isSuperseded reports whether a later definition has the same name.
func isSuperseded(key string) bool { return strings.Contains(key, "#") }

func (s *scopeReader) bind(name string, binding Binding) {
	s.count++
	binding.At = s.count
	if name == "*" {
		s.scope.Stars = append(s.scope.Stars, &binding)
		return
	}
	s.history[name] = append(s.history[name], &binding)
}

// block reads statements; place has the flags that their bindings get.
func (s *scopeReader) block(block *syntax.Node, place Binding) {
	if block == nil {
		return
	}
	for _, statement := range block.Kids {
		s.statement(statement, place)
	}
}

func (s *scopeReader) statement(n *syntax.Node, place Binding) {
	switch n.Kind {
	case syntax.Defined:
		s.definition(n.Text, place)
	case syntax.Import, syntax.FromImport:
		eachImport(n, place, s.bind)
		if !place.Conditional && !place.TypeOnly {
			s.loads(n)
		}
	case syntax.TypeAlias:
		place.Kind, place.Value = bindsAlias, n
		s.bind(n.Kids[0].Text, place)
	case syntax.Assign:
		s.other(n.Kids[0])
		for _, target := range n.Kids[1:] {
			s.assign(target, n.Kids[0], len(n.Kids) > 2, place)
		}
	case syntax.AnnAssign:
		s.annotated(n.Kids[0], n.Kids[1], n.Kids[2], place)
	case syntax.If:
		s.other(n.Kids[0])
		then, otherwise := place, place
		then.TypeOnly = place.TypeOnly || isTypeChecking(n.Kids[0])
		then.Conditional, otherwise.Conditional = place.Conditional || !isTypeChecking(n.Kids[0]), true
		s.block(n.Kids[1], then)
		s.block(n.Kids[2], otherwise)
	default:
		s.compound(n)
	}
}

func (s *scopeReader) loads(statement *syntax.Node) {
	for _, alias := range statement.Kids {
		load := &Binding{Module: statement.Text, Name: alias.Text}
		if statement.Kind == syntax.Import {
			load = &Binding{Module: alias.Text}
		}
		s.scope.Loads = append(s.scope.Loads, load)
	}
}

// compound reads a statement whose bindings are all conditional.
func (s *scopeReader) compound(n *syntax.Node) {
	var blocks []*syntax.Node
	var hollow func(n *syntax.Node) *syntax.Node
	hollow = func(n *syntax.Node) *syntax.Node {
		if n.Kind != syntax.Block {
			return syntax.Rewrite(n, hollow)
		}
		blocks = append(blocks, n)
		return syntax.New(syntax.Block, "")
	}
	s.other(hollow(n))
	for _, block := range blocks {
		s.block(block, Binding{Conditional: true})
	}
}

// other notes the names that a node binds, or unbinds, to no known value.
func (s *scopeReader) other(n *syntax.Node) {
	syntax.Bindings(n, func(name string, _ *syntax.Node) { s.bind(name, Binding{Conditional: true}) })
}

func (s *scopeReader) definition(key string, place Binding) {
	if class := s.classes[key]; class != nil {
		place.Kind = bindsClass
		place.Enum = slices.ContainsFunc(class.Header.Kids[0].Kids, func(base *syntax.Node) bool { return words(" Enum IntEnum StrEnum ").has(base.Text) })
	}
	if f := s.functions[key]; f != nil {
		place.Kind, place.Implication = bindsFunction, f.Name == "implies" && isImplication(f)
		place.Stores = storedParams(f)
		s.other(f.Params)
	}
	name, _, _ := strings.Cut(key, "#")
	s.bind(name, place)
	s.positions[key] = s.count
}

func (s *scopeReader) annotated(target, annotation, value *syntax.Node, place Binding) {
	if target.Kind == syntax.Name {
		s.annotations[target.Text] = annotation
	}
	if value != nil {
		s.other(value)
		s.assign(target, value, false, place)
	}
}

// assign binds a target. A shared value also goes to other targets.
func (s *scopeReader) assign(target, value *syntax.Node, shared bool, place Binding) {
	switch {
	case target.Kind == syntax.Name:
		if (!shared || isScalarLiteral(value)) && (!s.module.Stub || value.Kind != syntax.Ellipsis) {
			place.Value = value
		}
		s.bind(target.Text, place)
	case isFlatSequence(target) && isFlatSequence(value) && len(target.Kids) == len(value.Kids):
		for i, element := range target.Kids {
			s.assign(element, value.Kids[i], shared, place)
		}
	default:
		s.other(syntax.New(syntax.Assign, "", syntax.New(syntax.None, ""), target))
	}
}

// globalStores notes what a body, or any scope inside it, binds through `global`.
func (s *scopeReader) globalStores(body *syntax.Node) {
	if !contains(body, syntax.Global) {
		return
	}
	declared := declaredGlobal(body)
	syntax.Walk(body, func(n *syntax.Node) bool {
		if n.Kind == syntax.Def || n.Kind == syntax.AsyncDef || n.Kind == syntax.ClassDef {
			s.globalStores(bodyOf(n))
			return false
		}
		return true
	})
	syntax.Bindings(body, func(name string, _ *syntax.Node) {
		if declared[name] {
			s.later[name] = true
		}
	})
}

// settle decides what a name means from all its bindings.
func (s *scopeReader) settle(name string) {
	if s.scope.Names[name] != nil {
		return
	}
	history, later := s.history[name], s.later[name]
	final := settled(history)
	if final == nil || later {
		final = unsettled(history, later)
	}
	if final.Kind == bindsVariable {
		final.Type = s.annotations[name]
	}
	for _, binding := range history {
		if binding.isImport() && !binding.sameImport(final) {
			s.lost = append(s.lost, binding)
		}
	}
	s.scope.Names[name] = final
}

// settled gives the binding that is sure to stand at the end, or nil.
func settled(history []*Binding) *Binding {
	if len(history) == 0 {
		return nil
	}
	last := history[len(history)-1]
	if last.isImport() && !slices.ContainsFunc(history, func(b *Binding) bool { return !b.sameImport(last) }) {
		for _, binding := range history {
			if !binding.Conditional && !binding.TypeOnly {
				return binding
			}
		}
		return last
	}
	if last.Conditional || len(history) > 1 && (last.Kind <= bindsAlias || last.TypeOnly) {
		return nil
	}
	return last
}

func unsettled(history []*Binding, later bool) *Binding {
	final := &Binding{}
	assigned := later || len(history) == 0
	for _, binding := range history {
		final.At, final.Imported = binding.At, final.Imported || binding.isImport()
		assigned = assigned || binding.Kind == bindsVariable
		if binding.Kind != bindsVariable && binding.Kind != bindsMember {
			final.Kind = bindsUnsettled
		}
	}
	if !assigned {
		final.Kind = bindsUnsettled
	}
	return final
}

// readExports trusts `__all__` only if it is one list of strings that nothing else mentions.
func (s *scopeReader) readExports() {
	binding := s.scope.Names["__all__"]
	if binding == nil {
		return
	}
	s.scope.Exports = exportsUnknown
	mentions := 0
	count := func(n *syntax.Node) bool {
		if n.Kind == syntax.Name && n.Text == "__all__" {
			mentions++
		}
		return true
	}
	syntax.Walk(s.module.Body, count)
	for _, f := range s.module.Functions {
		syntax.Walk(f.Body, count)
	}
	if mentions != 1 || binding.Value == nil || !isFlatSequence(binding.Value) {
		return
	}
	names := make([]string, len(binding.Value.Kids))
	for i, element := range binding.Value.Kids {
		if element.Kind != syntax.Str {
			return
		}
		names[i] = element.Text
	}
	s.scope.Exports, s.scope.All = exportsListed, sortedSet(names)
}

// eachImport gives the binding of each name that an import statement binds.
func eachImport(n *syntax.Node, place Binding, bind func(name string, binding Binding)) {
	for _, alias := range n.Kids {
		name := alias.Text
		place.Kind, place.Module, place.Name = bindsMember, n.Text, alias.Text
		if n.Kind == syntax.Import {
			place.Kind, place.Module, place.Name = bindsModule, alias.Text, ""
		}
		if renamed := kid(alias, 0); renamed != nil {
			name = renamed.Text
		} else if n.Kind == syntax.Import {
			name, _, _ = strings.Cut(name, ".")
			place.Module = name
		}
		if place.Module == "typing_extensions" {
			place.Module = "typing"
		}
		bind(name, place)
	}
}

func isTypeChecking(test *syntax.Node) bool {
	return test.Text == "TYPE_CHECKING" && (test.Kind == syntax.Name || test.Kind == syntax.Attribute)
}

func isImplication(f *module.Function) bool {
	if len(f.Params.Kids) != 2 || f.Body == nil || len(f.Body.Kids) != 1 || len(f.Decorators) > 0 {
		return false
	}
	statement, p, q := f.Body.Kids[0], f.Params.Kids[0].Text, f.Params.Kids[1].Text
	return statement.Kind == syntax.Return && kid(statement, 0) != nil && slices.Contains(
		[]string{"not " + p + " or " + q, q + " or not " + p, q + " if " + p + " else True"},
		syntax.Print(statement.Kids[0]))
}
