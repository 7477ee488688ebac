package units

import (
	"maps"
	"slices"

	"axbuild/toolchains/python/syntax"
)

type locals map[string]value

// merge gives the state after either of two, and says whether that differs from the first.
func (c *checker) merge(a, b locals) (locals, bool) {
	if a == nil {
		return maps.Clone(b), b != nil
	}
	merged, changed := maps.Clone(a), false
	for _, name := range slices.Sorted(maps.Keys(b)) {
		joined, differs := c.join(a[name], b[name])
		merged[name], changed = joined, changed || differs
	}
	c.steps += len(b) / 8
	return merged, changed
}

// leave ends the current path, and adds its state to those that go somewhere.
func (c *checker) leave(to *locals) {
	*to, _ = c.merge(*to, c.locals)
	c.locals = nil
}

func (c *checker) statement(n *syntax.Node) {
	if c.locals == nil || !c.spend() {
		return
	}
	switch n.Kind {
	case syntax.Block:
		for _, kid := range n.Kids {
			c.statement(kid)
			if c.raises != nil {
				c.raises, _ = c.merge(c.raises, c.locals)
			}
		}
	case syntax.If:
		c.eval(n.Kids[0])
		c.branches(n.Kids[1:], c.statement)
	case syntax.While:
		c.loop(n.Kids[1], n.Kids[2], func() { c.eval(n.Kids[0]) })
	case syntax.For:
		iterable := c.eval(n.Kids[1])
		c.loop(n.Kids[2], n.Kids[3], func() { c.assign(n.Kids[0], c.element(iterable)) })
	case syntax.Try:
		c.try(n)
	case syntax.With:
		for _, item := range n.Kids[1:] {
			c.eval(item.Kids[0])
			c.assign(item.Kids[1], unfollowed("a context manager"))
		}
		c.statement(n.Kids[0])
	case syntax.Match:
		c.match(n)
	default:
		c.simpleStatement(n)
	}
}

func (c *checker) simpleStatement(n *syntax.Node) {
	switch n.Kind {
	case syntax.ExprStmt, syntax.Assert:
		c.evalAll(n.Kids)
	case syntax.Assign:
		v := c.eval(n.Kids[0])
		for _, target := range n.Kids[1:] {
			c.assign(target, v)
		}
	case syntax.AnnAssign:
		if n.Kids[2] != nil {
			c.assign(n.Kids[0], c.eval(n.Kids[2]))
		}
	case syntax.AugAssign:
		c.augment(n)
	case syntax.Return:
		c.returns(n)
	case syntax.Raise:
		c.evalAll(n.Kids)
		c.locals = nil
	case syntax.Break:
		c.leave(&c.breaks)
	case syntax.Continue:
		c.leave(&c.continues)
	case syntax.Pass, syntax.Delete, syntax.Global, syntax.Import, syntax.FromImport, syntax.GhostAssert, syntax.Proof:
		// These compute nothing that has a dimension.
	default:
		c.unsupported(n, "this statement has no model")
	}
}

func (c *checker) returns(n *syntax.Node) {
	v := c.eval(n.Kids[0])
	if c.via == nil {
		c.conform(n, v, declared(c.function, ""), "returns %s where %s is declared")
	} else {
		c.returned = c.joinAll(c.returned, v)
	}
	c.locals = nil
}

func (c *checker) augment(n *syntax.Node) {
	left, right := c.eval(n.Kids[0]), c.eval(n.Kids[1])
	if left.items != nil && (n.Text == "+" || n.Text == "|" || n.Text == "^") {
		c.extend(n, left, right)
		return
	}
	c.assign(n.Kids[0], c.binary(n, left, right))
}

func (c *checker) branches(choices []*syntax.Node, run func(*syntax.Node)) {
	before := c.locals
	var after locals
	for _, choice := range choices {
		c.locals = maps.Clone(before)
		run(choice)
		c.leave(&after)
	}
	c.locals = after
}

func (c *checker) loop(body, otherwise *syntax.Node, enter func()) {
	outerBreaks, outerContinues := c.breaks, c.continues
	c.breaks = nil
	head := c.locals
	for changed := true; changed && c.spend(); {
		c.locals, c.continues = maps.Clone(head), nil
		enter()
		entered := maps.Clone(c.locals)
		c.statement(body)
		c.leave(&c.continues)
		head, changed = c.merge(head, c.continues)
		c.locals, _ = c.merge(head, entered)
	}
	breaks := c.breaks
	c.breaks, c.continues = outerBreaks, outerContinues
	c.statement(otherwise)
	c.locals, _ = c.merge(c.locals, breaks)
}

func (c *checker) try(n *syntax.Node) {
	outer := c.raises
	c.raises = maps.Clone(c.locals)
	c.statement(n.Kids[0])
	raised := c.raises
	var after locals
	c.statement(n.Kids[1])
	c.leave(&after)
	for _, handler := range n.Kids[3:] {
		c.locals = maps.Clone(raised)
		c.assign(handler.Kids[1], unfollowed("an exception"))
		c.statement(handler.Kids[2])
		c.leave(&after)
	}
	if len(n.Kids[2].Kids) > 0 {
		// The finally block also runs on the way out of the try by any other route.
		c.locals = maps.Clone(c.raises)
		c.statement(n.Kids[2])
		for _, route := range []*locals{&c.breaks, &c.continues} {
			if *route != nil {
				*route, _ = c.merge(*route, c.locals)
			}
		}
	}
	if raised, c.raises = c.raises, nil; outer != nil {
		c.raises, _ = c.merge(outer, raised)
	}
	c.locals = after
	c.statement(n.Kids[2])
}

func (c *checker) match(n *syntax.Node) {
	subject := c.eval(n.Kids[0])
	choices := n.Kids[1:]
	if last := choices[len(choices)-1]; last.Kids[1] != nil || last.Kids[0].Kind != syntax.MatchAs || last.Kids[0].Kids[0] != nil {
		choices = append(slices.Clip(choices), nil)
	}
	c.branches(choices, func(choice *syntax.Node) {
		if choice != nil {
			c.pattern(choice.Kids[0], subject)
			c.eval(choice.Kids[1])
			c.statement(choice.Kids[2])
		}
	})
}

func (c *checker) pattern(n *syntax.Node, subject value) {
	switch {
	case n == nil:
	case n.Kind == syntax.MatchAs:
		c.pattern(n.Kids[0], subject)
		c.assign(n.Kids[1], subject)
	case n.Kind == syntax.MatchOr:
		c.branches(n.Kids, func(choice *syntax.Node) { c.pattern(choice, subject) })
	case n.Kind < syntax.MatchAs:
		c.require(n, subject.scalar(), c.eval(n).scalar(), comparesWith)
	case subject.isPlain():
		syntax.Bindings(n, func(name string, _ *syntax.Node) { c.locals[name] = opaque() })
	default:
		c.unsupported(n, "they cannot be followed into this pattern")
	}
}

// assign takes a nil target for one that is absent.
func (c *checker) assign(target *syntax.Node, v value) {
	if target == nil {
		return
	}
	switch target.Kind {
	case syntax.Name:
		c.locals[target.Text] = v
	case syntax.Tuple, syntax.List:
		c.unpack(target.Kids, v)
	case syntax.Starred:
		c.assign(target.Kids[0], c.container(target, v))
	case syntax.Attribute:
		c.assignField(target, c.eval(target.Kids[0]), v)
	case syntax.Subscript:
		c.assignItem(target, c.eval(target.Kids[0]), v)
	case syntax.Ref:
		c.store(target, c.variable(target), v)
	default:
		c.unsupported(target, "this target has no model")
	}
}

func (c *checker) unpack(targets []*syntax.Node, v value) {
	inOrder := len(v.parts) == len(targets) && v.items == nil && v.unknown == ""
	for i, target := range targets {
		if inOrder {
			c.assign(target, v.parts[i])
		} else {
			c.assign(target, c.element(v))
		}
	}
}

func (c *checker) assignField(target *syntax.Node, object, v value) {
	if _, called := c.callMethod(target, target.Text+".setter", object, arguments{positional: []value{v}}); called {
		return
	}
	if object.fields == nil {
		c.unsupported(target, "it is not known which object this is")
		return
	}
	c.store(target, fieldOf(object.fields, target.Text), v)
}

func (c *checker) assignItem(target *syntax.Node, container, v value) {
	index := c.eval(target.Kids[1])
	if target.Kids[1].Kind == syntax.Slice {
		v = c.element(v)
	}
	if container.keys != nil {
		c.store(target, container.keys, index)
	}
	if container.items == nil {
		c.require(target, v.scalar(), container.dimension, "stores %s among %s")
		return
	}
	c.store(target, container.items, v)
}
