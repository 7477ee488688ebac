package link

import (
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A value is what a tracer knows of an expression.
type value struct {
	sketch *sketch
	alias  Alias
}

func unknownValue() value { return value{unknownSketch(), aliasOf(anywhere)} }

func (v value) join(other value) value {
	return value{v.sketch.join(other.sketch), v.alias.join(other.alias)}
}

func (v value) equal(other value) bool {
	return v.sketch.equal(other.sketch) && v.alias.equal(other.alias)
}

// as gives the value another type. What cannot change needs no alias.
func (v value) as(s *sketch) value {
	if s.isFlat() {
		return value{sketch: s}
	}
	return value{s, v.alias}
}

// part gives a field or an element, which has the given type.
func (v value) part(step string, s *sketch) value {
	if s.isFlat() {
		return value{sketch: s}
	}
	return value{s, v.alias.step(step)}
}

// held gives the alias of a new object that holds the value.
func (v value) held(via string) Alias {
	if v.alias.isEmpty() {
		return Alias{}
	}
	return v.alias.heldVia(via, !v.sketch.mayBeContainer())
}

// variables holds the locals that one block has assigned.
type variables struct {
	outer *variables
	// now has their current values, and ever joins all that they have had in the block.
	now, ever map[string]value
}

func (v *variables) get(name string) value {
	for ; v != nil; v = v.outer {
		if found, ok := v.now[name]; ok {
			return found
		}
	}
	return value{}
}

func (v *variables) set(name string, to value) {
	if to.sketch == nil && v.get(name).sketch == nil {
		return
	}
	if v.now == nil {
		v.now, v.ever = map[string]value{}, map[string]value{}
	}
	v.now[name], v.ever[name] = to, v.ever[name].join(to)
}

func (v *variables) widen(others map[string]value) {
	for name, other := range others {
		v.set(name, v.get(name).join(other))
	}
}

// A tracer follows one piece of code, to find what it may call and change. It
// goes over the code again until what loops carry round has stopped growing.
type tracer struct {
	*stage
	actor *Actor
	// owner is the class of the method in hand, and self its first parameter.
	owner, self string
	scope       *variables
	// carried has what the locals may be when each loop, or under nil any closure, starts.
	carried  map[*syntax.Node]map[string]value
	grew     bool
	closures bool
	// lost is set when the passes did not settle, so that no local can be trusted.
	lost bool
	// narrowed has the classes that the code tests for.
	narrowed []string
	calls    map[callSite]int
	effects  map[Effect]bool
}

const maxPasses = 12

func (s *stage) newTracer(id string, f *program.Function) *tracer {
	t := &tracer{stage: s, actor: &Actor{ID: id}, effects: map[Effect]bool{}}
	if f != nil && f.Owner != "" && len(f.Params.Kids) > 0 && f.Role != program.StaticMethod {
		t.owner, t.self = f.Owner, f.Params.Kids[0].Text
	}
	return t
}

func (t *tracer) run(pass func()) {
	for passes := 1; ; passes++ {
		t.scope, t.grew, t.lost = &variables{}, false, passes > maxPasses
		pass()
		if t.closures {
			t.carry(nil, t.scope.ever)
		}
		if !t.grew || t.lost {
			return
		}
	}
}

func (t *tracer) carry(loop *syntax.Node, values map[string]value) {
	for name, v := range values {
		if joined := t.carried[loop][name].join(v); !joined.equal(t.carried[loop][name]) {
			if t.carried == nil {
				t.carried = map[*syntax.Node]map[string]value{}
			}
			if t.carried[loop] == nil {
				t.carried[loop] = map[string]value{}
			}
			t.carried[loop][name], t.grew = joined, true
		}
	}
}

// keepOnlyEdges is for clauses, which change nothing.
func (t *tracer) keepOnlyEdges() {
	t.actor = &Actor{ID: t.actor.ID, Edges: t.actor.Edges, Guards: t.actor.Guards}
	clear(t.effects)
}

// enter binds a function's parameters.
func (t *tracer) enter(f *program.Function) {
	t.actor.Params = nil
	for i, param := range f.Params.Kids {
		v := value{alias: aliasOf(param.Text)}
		declared := t.annotated(param.Kids[0])
		switch {
		case param.Kind == syntax.StarParam, param.Kind == syntax.DoubleStarParam:
			v = v.part(inside, declared)
			v = value{sequenceSketch(declared, param.Kind == syntax.DoubleStarParam), v.held("")}
		case i == 0 && t.self != "" && f.Role == program.ClassMethod:
			v = value{sketch: &sketch{classes: []string{t.owner}}}
		case i == 0 && t.self != "" && methodName(f.ID) == "__init__":
			v = value{sketch: t.named(t.owner)}
		case i == 0 && t.self != "":
			v.sketch = t.named(t.owner)
		default:
			v = v.as(declared)
		}
		t.scope.set(param.Text, v)
		t.actor.Params = append(t.actor.Params, Param{Name: param.Text, Kind: param.Kind, Shared: !t.value(param.Kids[1]).sketch.isFlat()})
	}
	t.scope.set(resultName, value{sketch: t.annotated(f.Returns)})
}

// resultName is the local that stands for `result`; no identifier is spelt so.
const resultName = "<result>"

func (t *tracer) body(f *program.Function) {
	t.enter(f)
	t.block(f.Body)
	if t.self != "" && methodName(f.ID) == "__init__" {
		t.actor.Returns = t.scope.ever[t.self].alias
	}
}

func (t *tracer) block(block *syntax.Node) {
	if block == nil {
		return
	}
	for _, statement := range block.Kids {
		t.statement(statement)
	}
}

// maybe follows code that may not run, or may stop anywhere.
func (t *tracer) maybe(follow func()) map[string]value {
	inner := &variables{outer: t.scope}
	t.scope = inner
	follow()
	t.scope = inner.outer
	t.scope.widen(inner.ever)
	return inner.ever
}

func (t *tracer) branch(block *syntax.Node) {
	if block != nil && len(block.Kids) > 0 {
		t.maybe(func() { t.block(block) })
	}
}

func (t *tracer) loop(n *syntax.Node, follow func()) {
	t.scope.widen(t.carried[n])
	t.carry(n, t.maybe(follow))
}

// apart follows code whose own names end with it.
func (t *tracer) apart(own map[string]bool, follow func()) {
	inner := &variables{outer: t.scope}
	t.scope = inner
	follow()
	t.scope = inner.outer
	for name := range own {
		delete(inner.ever, name)
	}
	t.scope.widen(inner.ever)
}

// later follows code that may run at any later time, and so sees every value of the locals around it.
func (t *tracer) later(own map[string]bool, follow func()) {
	t.closures = true
	outer := t.scope
	t.scope = &variables{outer: outer}
	t.scope.widen(t.carried[nil])
	t.apart(own, follow)
	t.scope = outer
}

func (t *tracer) statement(n *syntax.Node) {
	switch n.Kind {
	case syntax.Assign:
		assigned := t.value(n.Kids[0])
		for _, target := range n.Kids[1:] {
			t.assign(target, assigned)
		}
	case syntax.AnnAssign:
		t.annotatedAssign(n)
	case syntax.AugAssign:
		t.augmented(n)
	case syntax.Delete:
		for _, target := range n.Kids {
			t.delete(target)
		}
	case syntax.Return:
		t.actor.Returns = t.actor.Returns.join(t.value(kid(n, 0)).alias)
	case syntax.If:
		t.test(n.Kids[0])
		t.branch(n.Kids[1])
		t.branch(n.Kids[2])
	case syntax.While:
		t.loop(n, func() { t.block(n.Kids[3]); t.test(n.Kids[0]); t.block(n.Kids[1]) })
		t.branch(n.Kids[2])
	case syntax.For:
		element := t.iterate(n, t.value(n.Kids[1]))
		t.loop(n, func() { t.assign(n.Kids[0], element); t.block(n.Kids[4]); t.block(n.Kids[2]) })
		t.branch(n.Kids[3])
	case syntax.Try:
		t.try(n)
	case syntax.With:
		t.with(n)
	case syntax.Match:
		t.match(n)
	case syntax.Assert:
		t.test(n.Kids[0])
		t.implicit(n, formatMethods, t.value(n.Kids[1]))
	case syntax.Invariant, syntax.Decreases, syntax.GhostAssert, syntax.Proof:
		t.ghost(n)
	case syntax.Def, syntax.AsyncDef, syntax.ClassDef, syntax.Import, syntax.FromImport, syntax.Nonlocal, syntax.TypeAlias:
		t.local(n)
	case syntax.Raise:
		for _, raised := range n.Kids {
			t.passClasses(raised, t.value(raised))
		}
	case syntax.Global:
	default:
		for _, operand := range n.Kids {
			t.value(operand)
		}
	}
}

// ghost follows a statement that never runs, and so adds only edges.
func (t *tracer) ghost(n *syntax.Node) {
	clauses := *t
	clauses.actor, clauses.effects, clauses.calls = &Actor{}, map[Effect]bool{}, nil
	clauses.scope = &variables{outer: t.scope}
	for _, clause := range n.Kids {
		clauses.clause(clause)
	}
	t.actor.Edges = append(t.actor.Edges, clauses.actor.Edges...)
	t.actor.Guards = append(t.actor.Guards, clauses.actor.Guards...)
	t.narrowed, t.grew = clauses.narrowed, clauses.grew
	t.carried, t.closures = clauses.carried, clauses.closures
}

func (t *tracer) clause(n *syntax.Node) { t.test(n) }

// local follows a statement that binds names to things of unknown type.
func (t *tracer) local(n *syntax.Node) {
	if isKind(n, syntax.Def, syntax.AsyncDef, syntax.ClassDef) {
		t.nestedDefinition(n)
	}
	syntax.Bindings(n, func(name string, _ *syntax.Node) { t.scope.set(name, unknownValue()) })
	if n.Kind == syntax.Nonlocal {
		t.lost = true
	}
}

func (t *tracer) nestedDefinition(n *syntax.Node) {
	for _, decorator := range n.Kids[len(n.Kids)-2].Kids {
		t.value(decorator)
	}
	returns := t.actor.Returns
	if n.Kind == syntax.ClassDef {
		t.value(n.Kids[0])
		t.branch(n.Kids[1])
	} else {
		t.closure(n.Kids[0], n.Kids[2], unknownValue(), func() { t.block(n.Kids[2]) })
	}
	t.actor.Returns = returns
}

// closure follows a function inside the code, each of whose parameters may be the given value.
func (t *tracer) closure(params, body *syntax.Node, argument value, follow func()) {
	t.later(syntax.Locals(params, body), func() {
		for _, param := range params.Kids {
			given := argument.join(t.value(param.Kids[1]))
			if param.Kids[0] != nil && !isKind(param, syntax.StarParam, syntax.DoubleStarParam) {
				given = given.as(t.annotated(param.Kids[0]))
			}
			t.scope.set(param.Text, given)
		}
		follow()
	})
}

func (t *tracer) try(n *syntax.Node) {
	t.branch(n.Kids[0])
	for _, handler := range n.Kids[3:] {
		t.maybe(func() {
			if handler.Kids[1] != nil {
				t.assign(handler.Kids[1], value{sketch: t.caught(handler.Kids[0])})
			}
			t.block(handler.Kids[2])
		})
	}
	t.branch(n.Kids[1])
	t.branch(n.Kids[2])
}

func (t *tracer) caught(class *syntax.Node) *sketch {
	if t.class(symbolOf(class)) != nil {
		return instanceSketch(class.Text)
	}
	return vagueSketch()
}

func (t *tracer) with(n *syntax.Node) {
	for _, item := range n.Kids[1:] {
		manager := t.value(item.Kids[0])
		entered := t.special(item, " __enter__ ", manager)
		t.special(item, " __exit__ ", manager)
		if item.Kids[1] != nil {
			t.assign(item.Kids[1], entered)
		}
	}
	t.branch(n.Kids[0])
}
