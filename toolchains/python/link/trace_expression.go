package link

import (
	"slices"
	"strconv"

	"axbuild/toolchains/python/syntax"
)

// value follows an expression, which may be nil.
func (t *tracer) value(n *syntax.Node) value {
	if n == nil {
		return value{}
	}
	switch n.Kind {
	case syntax.Int, syntax.Float, syntax.Complex, syntax.Str, syntax.Bytes, syntax.True, syntax.False, syntax.None, syntax.Ellipsis, syntax.LoopIndex:
		return value{}
	case syntax.Name:
		if t.lost {
			return t.scope.get(n.Text).join(unknownValue())
		}
		return t.scope.get(n.Text)
	case syntax.Result:
		return t.scope.get(resultName)
	case syntax.Ref:
		return t.global(n)
	case syntax.Attribute:
		return t.attribute(n, t.value(n.Kids[0]), n.Text)
	case syntax.Subscript:
		return t.subscript(n)
	case syntax.Call:
		return t.call(n)
	case syntax.Binary:
		return t.binary(n, t.value(n.Kids[0]), t.value(n.Kids[1]))
	case syntax.Unary:
		return t.unary(n)
	case syntax.Compare:
		return t.compare(n)
	case syntax.BoolOp:
		left := t.test(n.Kids[0])
		t.maybe(func() { left = left.join(t.test(n.Kids[1])) })
		return left
	case syntax.IfExp:
		t.test(n.Kids[0])
		var either value
		t.maybe(func() { either = t.value(n.Kids[1]).join(t.value(n.Kids[2])) })
		return either
	case syntax.Named:
		named := t.value(n.Kids[1])
		t.assign(n.Kids[0], named)
		return named
	case syntax.Tuple, syntax.List, syntax.Set, syntax.Dict:
		return t.display(n)
	case syntax.ListComp, syntax.SetComp, syntax.DictComp, syntax.Generator, syntax.Forall, syntax.Exists:
		return t.comprehension(n)
	case syntax.Lambda:
		t.lambda(n, unknownValue())
		return value{sketch: unknownSketch()}
	case syntax.Old, syntax.Where, syntax.Keyword:
		return t.value(n.Kids[0])
	default:
		return t.other(n)
	}
}

// other follows the expressions that give a scalar, or nothing known.
func (t *tracer) other(n *syntax.Node) value {
	for _, operand := range n.Kids {
		v := t.value(operand)
		t.implicit(n, implicitCalls(n), v)
		if n.Kind == syntax.IsValid && v.sketch != nil {
			for _, class := range slices.Concat(v.sketch.classes, v.sketch.instances) {
				t.guard(class)
			}
		}
	}
	if isKind(n, syntax.FString, syntax.Format, syntax.Slice, syntax.Implies, syntax.Iff, syntax.Fresh, syntax.ReMatch, syntax.IsShape, syntax.IsValid) {
		return value{}
	}
	return unknownValue()
}

// test follows an expression whose truth is tested.
func (t *tracer) test(n *syntax.Node) value {
	v := t.value(n)
	t.special(n, truthMethods, v)
	return v
}

func (t *tracer) lambda(n *syntax.Node, argument value) (result value) {
	t.closure(n.Kids[0], n.Kids[1], argument, func() { result = t.value(n.Kids[1]) })
	return result
}

func (t *tracer) global(n *syntax.Node) value {
	symbol := n.Text
	switch {
	case fileOf(symbol) == "":
		if givesScalar(symbol) {
			return value{}
		}
		return value{sketch: vagueSketch()}
	case t.isFunction(symbol):
		// Whoever gets it may call it.
		t.record(callSite{n, ""}, []string{symbol}, arguments{spread: unknownValue()}, nil)
		return value{sketch: unknownSketch()}
	case t.class(symbol) != nil:
		return value{sketch: &sketch{classes: []string{symbol}}}
	}
	global := VariableStep.Get(t.workspace, symbol)
	v := value{alias: aliasOf(symbol)}.as(t.variable(global.Sealed.Variable))
	if t.acting[symbol] {
		t.actor.Edges = append(t.actor.Edges, symbol)
		if holdsFunctions(global.Sealed.Variable.Value, t.atlas) {
			t.actor.Plain = append(t.actor.Plain, symbol)
		}
	}
	if global.Mutable && !v.sketch.isFlat() {
		t.actor.Globals = append(t.actor.Globals, symbol)
	}
	return v
}

// holdsFunctions tells a table of functions from a value that was merely computed by calls.
func holdsFunctions(table *syntax.Node, a *atlas) bool {
	return isTable(table) && findNode(table, func(n *syntax.Node) bool { return n.Kind == syntax.Lambda || a.isFunction(symbolOf(n)) }) != nil
}

func (t *tracer) subscript(n *syntax.Node) value {
	container, index := t.value(n.Kids[0]), t.value(n.Kids[1])
	if container.sketch == nil {
		return value{}
	}
	if n.Kids[1].Kind == syntax.Slice {
		return t.special(n, " __getitem__ ", container).join(t.copyOf(container))
	}
	if i, err := strconv.Atoi(n.Kids[1].Text); err == nil && n.Kids[1].Kind == syntax.Int && container.sketch.hasItems() && i < len(container.sketch.items) {
		t.special(n, " __getitem__ ", container)
		return container.item(i)
	}
	return t.index(n, container, index)
}

func (t *tracer) index(n *syntax.Node, container, index value) value {
	if container.sketch == nil {
		return value{}
	}
	t.implicit(n, equalityMethods+" __index__ ", index)
	element := container.inner(container.sketch.element)
	if len(container.sketch.classes) > 0 {
		element = element.join(value{sketch: &sketch{classes: container.sketch.classes, instances: container.sketch.classes}})
	}
	return element.join(t.special(n, " __getitem__ ", container, index))
}

// inner gives any element of a collection.
func (v value) inner(element *sketch) value {
	if v.sketch.unknown {
		element = element.join(unknownSketch())
	} else if v.sketch.vague {
		element = element.join(vagueSketch())
	}
	if element.isFlat() {
		return value{sketch: element}
	}
	return value{element, v.alias.step(inside)}
}

// iterate gives what a loop over a value yields.
func (t *tracer) iterate(n *syntax.Node, v value) value {
	if v.sketch == nil {
		return value{}
	}
	element := v.inner(v.sketch.each())
	if len(v.sketch.classes) > 0 {
		element.sketch = element.sketch.join(&sketch{instances: v.sketch.classes}) // the members of an enum
	}
	if iterator := t.special(n, iterationMethods, v); !iterator.sketch.isFlat() {
		element = element.join(unknownValue())
		t.special(n, " __next__ ", iterator)
	}
	return element
}

// listOf gives a new container of such elements. No annotation fixes what else may be put in it.
func listOf(element value) value {
	return value{sequenceSketch(element.sketch.join(vagueSketch()), true), element.held("")}
}

func dictOf(key, element value) value {
	return value{mappingSketch(key.sketch.join(vagueSketch()), element.sketch.join(vagueSketch())), element.held("").join(key.held(""))}
}

// viewOf gives a new collection of such elements that cannot change.
func viewOf(element value) value {
	return value{sequenceSketch(element.sketch, false), element.held("")}
}

func tupleOf(items ...value) value {
	var tuple value
	sketches := make([]*sketch, len(items))
	for i, item := range items {
		sketches[i], tuple.alias = item.sketch, tuple.alias.join(item.held(position(i)))
	}
	tuple.sketch = tupleSketch(sketches...)
	return tuple
}

// position is the Via of what a new tuple holds.
func position(i int) string { return "[" + strconv.Itoa(i) + "]" }

// copyOf gives a shallow copy of the builtin collections that a value may be.
func (t *tracer) copyOf(v value) value {
	if v.sketch == nil || !v.sketch.collection && !v.sketch.unknown && !v.sketch.vague {
		return value{}
	}
	copied := *v.sketch
	copied.instances, copied.classes, copied.items = nil, nil, nil
	return value{&copied, v.inner(copied.element.join(copied.key)).held("")}
}

func (t *tracer) display(n *syntax.Node) value {
	var key, element value
	items := make([]value, 0, len(n.Kids))
	for _, item := range n.Kids {
		k, v := t.entry(item)
		key, element, items = key.join(k), element.join(v), append(items, v)
	}
	switch {
	case n.Kind == syntax.Tuple && isFlatSequence(n) && len(items) <= maxPlaces:
		return tupleOf(items...)
	case n.Kind == syntax.Tuple:
		return viewOf(element)
	}
	return t.collect(n, key, element)
}

// entry follows an item of a display, or the element of a comprehension.
func (t *tracer) entry(n *syntax.Node) (key, element value) {
	switch n.Kind {
	case syntax.Pair:
		return t.value(n.Kids[0]), t.value(n.Kids[1])
	case syntax.Starred:
		return value{}, t.iterate(n, t.value(n.Kids[0]))
	case syntax.DoubleStarred:
		mapping := t.value(n.Kids[0])
		return t.iterate(n, mapping), t.index(n, mapping, value{})
	default:
		return value{}, t.value(n)
	}
}

func (t *tracer) collect(n *syntax.Node, key, element value) value {
	if isKind(n, syntax.Dict, syntax.DictComp) {
		t.implicit(n, equalityMethods, key)
		return dictOf(key, element)
	}
	if isKind(n, syntax.Set, syntax.SetComp) {
		t.implicit(n, equalityMethods, element)
	}
	return listOf(element)
}

func (t *tracer) comprehension(n *syntax.Node) value {
	own := map[string]bool{}
	for _, loop := range n.Kids[1:] {
		syntax.Bindings(syntax.New(syntax.Delete, "", loop.Kids[0]), func(name string, _ *syntax.Node) { own[name] = true })
	}
	var key, element value
	follow := func() {
		for _, loop := range n.Kids[1:] {
			t.assign(loop.Kids[0], t.iterate(loop, t.value(loop.Kids[1])))
			for _, condition := range loop.Kids[2:] {
				t.test(condition)
			}
		}
		key, element = t.entry(n.Kids[0])
	}
	switch {
	case contains(n, syntax.Named):
		t.loop(n, func() { t.apart(own, follow) })
	case n.Kind == syntax.Generator:
		t.later(own, follow)
	default:
		t.apart(own, follow)
	}
	switch n.Kind {
	case syntax.Forall, syntax.Exists:
		t.special(n, truthMethods, element)
		return value{}
	case syntax.Generator:
		return viewOf(element)
	default:
		return t.collect(n, key, element)
	}
}

// binary follows an operator, or the operator of an augmented assignment.
func (t *tracer) binary(n *syntax.Node, left, right value) value {
	if left.sketch == nil && right.sketch == nil {
		return value{}
	}
	name := operatorName(n.Text)
	forward := words(" __" + name + "__ ")
	if n.Kind == syntax.AugAssign {
		forward += words("__i" + name + "__ ")
	}
	result := t.special(n, forward, left, right).join(t.special(n, words(" __r"+name+"__ "), right, left))
	t.implicit(n, remainderFormats(n.Text), right)
	if words(" | & - ^ ").has(n.Text) {
		t.implicit(n, equalityMethods, t.copyOf(left), t.copyOf(right))
	}
	if n.Text == "*" || left.sketch != nil && right.sketch != nil {
		result = result.join(t.copyOf(left)).join(t.copyOf(right))
	}
	return result
}

func (t *tracer) unary(n *syntax.Node) value {
	if n.Text == "not" {
		t.test(n.Kids[0])
		return value{}
	}
	return t.special(n, unaryMethods(n), t.value(n.Kids[0]))
}

func (t *tracer) compare(n *syntax.Node) (result value) {
	left := t.value(n.Kids[0])
	for _, comparand := range n.Kids[1:] {
		right := t.value(comparand.Kids[0])
		t.implicit(comparand, comparisonMethods(comparand.Text), left, right)
		left = right
	}
	return result
}
