package link

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// Conduct says what the code of a file calls and changes. Code that does neither is left out.
type Conduct struct {
	Actors []*Actor `cbor:",omitempty"`
}

// An Actor is a node of the call graph: a function, or under a symbol with one of
// the suffixes below a part of a definition, or a constant that holds functions.
type Actor struct {
	_  struct{} `cbor:",toarray"`
	ID string
	// Function marks a function, Opaque one with a postcondition, and Declared one whose Effects are all it has.
	Function, Opaque, Declared bool
	// Method is the name under which a call on something of unknown type reaches it.
	Method string
	// Edges lists all that it may run or rely on, and Guards the class invariants among that.
	Edges, Guards []string
	// Params is in the order of the signature.
	Params []Param
	// Plain lists the callees that get nothing old and give nothing that matters; Calls has the others.
	Plain   []string
	Calls   []Call
	Effects []Effect
	Returns Alias
	// Globals lists the module variables that it names and that may hold something mutable.
	Globals []string
	// Habits is that of its own code.
	Habits program.Habits
}

const (
	contractSuffix  = " contract"
	invariantSuffix = " invariant"
	defaultsSuffix  = " defaults"
)

// A Param is a parameter.
type Param struct {
	_    struct{} `cbor:",toarray"`
	Name string
	Kind syntax.Kind
	// Shared says that its default may be mutable.
	Shared bool
}

// A Call is a call of any one of several callees.
type Call struct {
	_          struct{} `cbor:",toarray"`
	Callees    []string
	Positional []Alias
	Keywords   map[string]Alias
	// Spread may go to any parameter.
	Spread Alias
}

// An Effect is a change to something that was there before the call.
type Effect struct {
	_     struct{} `cbor:",toarray"`
	Kind  effectKind
	Place Place
	// Fields holds the names, with spaces between, of the fields that change.
	Fields string
}

type effectKind uint8

const (
	storesField effectKind = iota
	changesContents
	changesObject // any field; an empty Fields stands for unknown ones
	rebindsVariable
	changesEverything
)

func compareEffects(a, b Effect) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), comparePlaces(a.Place, b.Place), cmp.Compare(a.Fields, b.Fields))
}

// ConductStep takes a file's path.
var ConductStep = Step[Conduct]{"conduct", func(w Workspace, path string) *Conduct {
	s := &stage{
		atlas:     &atlas{workspace: w, shapes: map[string]*Shapes{}, members: map[site]*members{}, aliases: map[string]*sketch{}, clans: map[string]*clan{}},
		variables: map[string]*sketch{}, acting: map[string]bool{},
	}
	definitions := DefinitionsStep.Get(w, path)
	for _, f := range definitions.Functions {
		s.function(f)
	}
	for _, outline := range definitions.Classes {
		s.classParts(&outline.Class)
	}
	return &Conduct{Actors: s.actors}
}}

// A stage collects the actors of one file.
type stage struct {
	*atlas
	actors []*Actor
	// variables has the type of each module variable met so far.
	variables map[string]*sketch
	acting    map[string]bool
}

// finish adds an actor, if it does anything.
func (s *stage) finish(t *tracer) {
	actor := t.actor
	actor.Edges, actor.Guards = sortedSet(actor.Edges), sortedSet(actor.Guards)
	actor.Plain, actor.Globals = sortedSet(actor.Plain), sortedSet(actor.Globals)
	habits := &actor.Habits
	habits.Rebinds, habits.Adopts = sortedSet(habits.Rebinds), sortedSet(habits.Adopts)
	actor.Effects = slices.SortedFunc(maps.Keys(t.effects), compareEffects)
	passes := len(actor.Calls)+len(actor.Effects) > 0 || !actor.Returns.isEmpty()
	if !passes {
		actor.Params = nil
	}
	if passes || len(actor.Edges)+len(actor.Guards)+len(actor.Plain)+len(actor.Globals)+len(habits.Rebinds)+len(habits.Adopts) > 0 || habits.NewResult {
		s.actors, s.acting[actor.ID] = append(s.actors, actor), true
	}
}

func (s *stage) function(f *program.Function) {
	inherited := inheritanceOf(s.workspace, f)
	clauses := s.newTracer(f.ID+contractSuffix, f)
	for _, variant := range append([]*program.Function{f}, f.Overloads...) {
		clauses.run(func() { clauses.enter(variant); eachClause(&variant.Contract, clauses.clause) })
	}
	clauses.keepOnlyEdges()
	s.finish(clauses)

	t := s.newTracer(f.ID, f)
	actor := t.actor
	actor.Function, actor.Opaque, actor.Declared = true, isOpaque(f, inherited), f.Contract.Frame.Declared || f.Stub
	t.run(func() { t.body(f) })
	if s.acting[clauses.actor.ID] {
		actor.Edges = append(actor.Edges, clauses.actor.ID)
	}
	if f.Owner != "" {
		t.method(f, inherited)
	}
	if actor.Declared {
		t.declare(f)
	}
	if result := s.annotated(f.Returns); methodName(f.ID) != "__init__" && (actor.Opaque || f.Cached || result.isFlat()) {
		actor.Habits.NewResult = f.Body != nil && !hasNoCode(f.Body) && !f.Cached && !result.isFlat() && len(actor.Returns.Is) == 0
		actor.Returns = promisedResult(f, result, actor.Habits.NewResult && len(inherited.overriders) == 0)
	}
	s.finish(t)
}

// method adds what a function has to do with its class and the methods that it overrides.
func (t *tracer) method(f *program.Function, inherited inheritance) {
	t.actor.Method = methodName(f.ID)
	for _, overridden := range inherited.overrides {
		t.actor.Edges = append(t.actor.Edges, overridden+contractSuffix)
	}
	if inherited.guarded {
		t.guard(f.Owner)
	}
	if len(inherited.overriders) > 0 && t.actor.Opaque {
		// Callers know only this method's frame, so it must cover those of its overrides.
		call := Call{Callees: inherited.overriders, Keywords: map[string]Alias{}}
		for _, param := range t.actor.Params {
			if param.Kind == syntax.KeywordParam {
				call.Keywords[param.Name] = aliasOf(param.Name)
			} else {
				call.Positional = append(call.Positional, aliasOf(param.Name))
			}
		}
		t.actor.Calls = append(t.actor.Calls, call)
	}
}

// promisedResult is what callers know of the result of a function whose body they do not see.
func promisedResult(f *program.Function, result *sketch, isNew bool) Alias {
	isFresh := func(n *syntax.Node) bool { return n.Kind == syntax.Fresh && n.Kids[0].Kind == syntax.Result }
	switch {
	case result.isFlat() && len(f.Overloads) == 0:
		return Alias{}
	case isNew, slices.ContainsFunc(f.Contract.Ensures, func(c program.Clause) bool { return findNode(c.Condition, isFresh) != nil }):
		return aliasOf(anywhere).heldVia("", false)
	}
	return aliasOf(anywhere)
}

// declare replaces the effects of the body with those that the contract allows.
func (t *tracer) declare(f *program.Function) {
	clear(t.effects)
	for _, variant := range append([]*program.Function{f}, f.Overloads...) {
		t.scope = &variables{}
		t.enter(variant)
		for _, path := range variant.Contract.Frame.Paths {
			t.allow(path)
		}
		for _, param := range variant.Params.Kids {
			if f.Stub && !variant.Contract.Frame.Declared {
				t.reachable(t.scope.get(param.Text))
			}
		}
	}
}

func (t *tracer) allow(path *syntax.Node) {
	named := t.value(path)
	t.contents(named)
	switch path.Kind {
	case syntax.Attribute:
		t.change(storesField, t.value(path.Kids[0]).alias, path.Text)
	case syntax.Ref:
		t.change(rebindsVariable, aliasOf(path.Text), "")
		t.fields(named)
	default:
		t.fields(named)
	}
}

// contents lets a container and those inside it change.
func (t *tracer) contents(v value) {
	for depth := 0; depth < 2 && !v.sketch.isFlat(); depth++ {
		if v.sketch.mayBeContainer() {
			t.change(changesContents, v.alias, "")
		}
		v = v.part(inside, v.sketch.element)
	}
}

// fields lets an object's fields and their containers change, and gives those fields.
func (t *tracer) fields(v value) (fields []value) {
	if v.sketch == nil {
		return nil
	}
	if v.sketch.unknown {
		t.change(changesObject, v.alias, "")
	}
	for _, class := range v.sketch.instances {
		names := t.clan(class).fields
		if shape := t.class(class); len(names) == 0 || shape.Flavor == program.Enum || shape.Flavor == program.IntEnum {
			continue
		}
		t.change(changesObject, v.alias, strings.Join(names, " "))
		for _, name := range names {
			field := v.part("."+name, t.member(class, name, "").field)
			t.contents(field)
			fields = append(fields, field)
		}
	}
	return fields
}

// reachable lets everything change that can be reached from a value.
func (t *tracer) reachable(v value) {
	t.contents(v)
	beyond := t.fields(v)
	if v.sketch != nil && v.sketch.collection {
		beyond = append(beyond, v.part(inside, v.sketch.element))
	}
	for _, part := range beyond {
		s := part.sketch
		for depth := 0; s != nil && s.collection && depth < maxSketchDepth; depth++ {
			s = s.element
		}
		if !s.isFlat() && !part.alias.isEmpty() {
			t.change(changesEverything, part.alias, "")
		}
	}
}

// classParts adds the actors for a class's invariants, and for the defaults of its fields.
func (s *stage) classParts(class *program.Class) {
	invariants := s.newTracer(class.ID+invariantSuffix, nil)
	invariants.run(func() {
		invariants.scope.set("self", value{sketch: instanceSketch(class.ID)})
		for _, invariant := range class.Invariants {
			invariants.clause(invariant)
		}
	})
	invariants.keepOnlyEdges()
	s.finish(invariants)
	defaults := s.newTracer(class.ID+defaultsSuffix, nil)
	defaults.run(func() {
		for _, field := range class.Fields {
			defaults.value(field.Value)
		}
	})
	s.finish(defaults)
}

// variable gives the type of a module variable, and adds an actor if its value holds functions.
func (s *stage) variable(v *program.Variable) *sketch {
	if known, found := s.variables[v.ID]; found {
		return known
	}
	s.variables[v.ID] = s.annotated(v.Type)
	if v.Value != nil {
		t := s.newTracer(v.ID, nil)
		t.run(func() {
			if evident := t.value(v.Value).sketch; v.Type == nil {
				s.variables[v.ID] = evident
			}
		})
		s.finish(t)
	}
	return s.variables[v.ID]
}
