package link

import (
	"slices"

	"axbuild/toolchains/python/syntax"
)

func (t *tracer) annotatedAssign(n *syntax.Node) {
	if n.Kids[2] == nil {
		return
	}
	assigned := t.value(n.Kids[2])
	if declared := t.annotated(n.Kids[1]); declared == nil || !declared.unknown {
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
	for i, part := range t.parts(target, v) {
		if inner := target.Kids[i]; inner.Kind == syntax.Starred {
			t.assign(inner.Kids[0], listOf(part))
		} else {
			t.assign(inner, part)
		}
	}
}

// parts gives the element that each kid of a sequence of targets or patterns may get.
func (t *tracer) parts(n *syntax.Node, v value) []value {
	parts := slices.Repeat([]value{t.iterate(n, v)}, len(n.Kids))
	isStar := func(kid *syntax.Node) bool { return isKind(kid, syntax.Starred, syntax.MatchStar) }
	if v.sketch.hasItems() && len(v.sketch.items) == len(parts) && !slices.ContainsFunc(n.Kids, isStar) {
		for i := range parts {
			parts[i] = v.item(i)
		}
	}
	return parts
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
	t.noteRebinding(object, target.Text, v)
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
