package link

import (
	"slices"

	"axbuild/toolchains/python/syntax"
)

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
		for i, part := range t.parts(n, subject) {
			t.pattern(n.Kids[i], part)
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
		for _, name := range t.clan(class).fields {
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
