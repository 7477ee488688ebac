package link

import (
	"slices"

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
	// declared has the annotations of locals, and narrowed the classes that the code tests for.
	declared map[string]*sketch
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

func (t *tracer) annotatedAssign(n *syntax.Node) {
	if target := n.Kids[0]; target.Kind == syntax.Name {
		if declared := t.annotated(n.Kids[1]); declared == nil || !declared.unknown {
			if t.declared == nil {
				t.declared = map[string]*sketch{}
			}
			t.declared[target.Text] = declared
		}
	}
	if n.Kids[2] == nil {
		return
	}
	assigned := t.value(n.Kids[2])
	if declared, found := t.declared[n.Kids[0].Text]; found && n.Kids[0].Kind == syntax.Name {
		assigned = assigned.as(declared)
	}
	t.assign(n.Kids[0], assigned)
}

func (t *tracer) assign(target *syntax.Node, v value) {
	switch target.Kind {
	case syntax.Name:
		t.scope.set(target.Text, v)
	case syntax.Ref:
		t.value(target)
		t.change(rebindsVariable, aliasOf(target.Text), "")
	case syntax.Tuple, syntax.List:
		t.unpack(target, v)
	case syntax.Attribute:
		t.storeField(target, v)
	case syntax.Subscript:
		container, index := t.value(target.Kids[0]), t.value(target.Kids[1])
		if target.Kids[1].Kind == syntax.Slice {
			v = t.iterate(target, v)
		}
		t.special(target, " __setitem__ ", container, index, v)
		t.implicit(target, equalityMethods+" __index__ ", index)
		t.mutate(target.Kids[0], container, v, index)
	default:
	}
}

func (t *tracer) unpack(target *syntax.Node, v value) {
	element := t.iterate(target, v)
	for i, inner := range target.Kids {
		switch {
		case inner.Kind == syntax.Starred:
			t.assign(inner.Kids[0], listOf(element))
		case isFlatSequence(target) && v.sketch.hasItems() && len(v.sketch.items) == len(target.Kids):
			t.assign(inner, v.item(i))
		default:
			t.assign(inner, element)
		}
	}
}

// item gives an element of a tuple of known length. A new tuple holds each under its position.
func (v value) item(i int) value {
	old, made := Alias{Is: v.alias.Is}, Alias{Holds: v.alias.Holds}
	item := v.sketch.items[i]
	if v.sketch.vague {
		item = item.join(vagueSketch())
	}
	return value{alias: old.step(inside).join(made.step(position(i)))}.as(item)
}

func (t *tracer) storeField(target *syntax.Node, v value) {
	object := t.value(target.Kids[0])
	setters, other := t.lookup(object.sketch, target.Text+".setter")
	t.record(callSite{target, "setter"}, setters, arguments{positional: []value{object, v}}, nil)
	if len(setters) > 0 && !other {
		if _, isField := t.fieldOf(object.sketch, target.Text); !isField {
			return
		}
	}
	if object.sketch != nil && len(object.sketch.classes) > 0 && object.alias.isEmpty() {
		object.alias = aliasOf(anywhere)
	}
	t.change(storesField, object.alias, target.Text)
	t.remember(target, v)
}

// mutate notes that a container changes, and may then hold an element under a key.
func (t *tracer) mutate(n *syntax.Node, container, element, key value) {
	if !container.sketch.mayBeContainer() {
		return
	}
	t.change(changesContents, container.alias, "")
	if element.sketch != nil || key.sketch != nil {
		grown := &sketch{collection: true, element: element.sketch, key: key.sketch, mapping: container.sketch.mapping}
		t.remember(n, value{grown, element.held("").join(key.held(""))})
	}
}

// remember notes that what an expression names may now be the value too.
func (t *tracer) remember(n *syntax.Node, v value) {
	switch {
	case v.sketch == nil:
	case n.Kind == syntax.Name:
		t.scope.set(n.Text, t.scope.get(n.Text).join(v))
	case n.Kind == syntax.Attribute:
		t.remember(n.Kids[0], value{&sketch{}, v.held("." + n.Text)})
	case n.Kind == syntax.Subscript:
		t.remember(n.Kids[0], value{&sketch{element: v.sketch}, v.held("")})
	case n.Kind == syntax.Call && n.Kids[0].Kind == syntax.Attribute:
		t.remember(n.Kids[0].Kids[0], value{&sketch{element: v.sketch}, v.held("")})
	}
}

func (t *tracer) change(kind effectKind, alias Alias, fields string) {
	for _, place := range alias.Is {
		if kind != changesContents || !place.Solid {
			t.effects[Effect{Kind: kind, Place: Place{Root: place.Root, Steps: place.Steps}, Fields: fields}] = true
		}
	}
}

func (t *tracer) augmented(n *syntax.Node) {
	left, right := t.value(n.Kids[0]), t.value(n.Kids[1])
	result := t.binary(n, left, right)
	inPlace := words(" + * | & - ^ ").has(n.Text) && left.sketch != nil &&
		(left.sketch.mutable && (right.sketch != nil || n.Text == "*" || n.Text == "+") || left.sketch.unknown && right.sketch != nil && right.sketch.collection)
	if inPlace {
		t.mutate(n.Kids[0], left, t.iterate(n, right), value{})
		result = result.join(left)
	}
	t.assign(n.Kids[0], result)
}

func (t *tracer) delete(target *syntax.Node) {
	switch target.Kind {
	case syntax.Subscript:
		t.special(target, " __delitem__ ", t.value(target.Kids[0]), t.value(target.Kids[1]))
	case syntax.Tuple, syntax.List:
		for _, inner := range target.Kids {
			t.delete(inner)
		}
		return
	default:
	}
	t.assign(target, value{})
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

func (t *tracer) match(n *syntax.Node) {
	subject := t.value(n.Kids[0])
	for _, alternative := range n.Kids[1:] {
		t.maybe(func() {
			t.pattern(alternative.Kids[0], subject)
			t.test(alternative.Kids[1])
			t.block(alternative.Kids[2])
		})
	}
}

func (t *tracer) pattern(n *syntax.Node, subject value) {
	if n == nil {
		return
	}
	switch n.Kind {
	case syntax.MatchAs:
		t.pattern(n.Kids[0], subject)
		t.capture(n.Kids[1], subject)
	case syntax.MatchStar:
		t.capture(n.Kids[0], listOf(subject))
	case syntax.MatchOr:
		for _, alternative := range n.Kids {
			t.maybe(func() { t.pattern(alternative, subject) })
		}
	case syntax.MatchSequence:
		for _, inner := range n.Kids {
			t.pattern(inner, t.iterate(n, subject))
		}
	case syntax.MatchMapping:
		t.capture(n.Kids[0], subject)
		for _, pair := range n.Kids[1:] {
			t.pattern(pair.Kids[1], t.index(pair, subject, t.value(pair.Kids[0])))
		}
	case syntax.MatchClass:
		t.classPattern(n, subject)
	default:
		t.implicit(n, " __eq__ ", subject, t.value(n))
	}
}

func (t *tracer) capture(target *syntax.Node, v value) {
	if target != nil {
		t.assign(target, v)
	}
}

func (t *tracer) classPattern(n *syntax.Node, subject value) {
	class := symbolOf(n.Kids[0])
	t.narrow(n.Kids[0])
	positional := subject
	if t.class(class) != nil {
		subject.sketch, positional = instanceSketch(class), value{}
		for _, name := range t.fieldNames(class) {
			positional = positional.join(t.attribute(n, subject, name))
		}
		if ownField(t.class(class), "__match_args__") != nil {
			positional = positional.join(t.everyProperty(n, subject, class))
		}
	}
	for _, inner := range n.Kids[1:] {
		if inner.Kind == syntax.Keyword {
			t.pattern(inner.Kids[0], t.attribute(inner, subject, inner.Text))
		} else {
			t.pattern(inner, positional)
		}
	}
}

func (t *tracer) everyProperty(n *syntax.Node, subject value, class string) (joined value) {
	syntax.Walk(ownField(t.class(class), "__match_args__").Value, func(name *syntax.Node) bool {
		if name.Kind == syntax.Str {
			joined = joined.join(t.attribute(n, subject, name.Text))
		}
		return true
	})
	return joined
}

// narrow notes the classes in a test of an object's class.
func (t *tracer) narrow(classes *syntax.Node) {
	syntax.Walk(classes, func(n *syntax.Node) bool {
		if symbol := symbolOf(n); t.class(symbol) != nil && !slices.Contains(t.narrowed, symbol) {
			t.narrowed = append(t.narrowed, symbol)
		}
		return true
	})
}
