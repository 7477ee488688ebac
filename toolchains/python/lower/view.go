package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// viewName is "keys", "values" or "items" if n calls that method, and otherwise empty.
func viewName(n *syntax.Node) string {
	if n.Kind != syntax.Call || len(n.Kids) != 1 || n.Kids[0].Kind != syntax.Attribute || calls(n.Kids[0].Kids[0], "builtins.super") {
		return ""
	}
	if name := n.Kids[0].Text; name == "keys" || name == "values" || name == "items" {
		return name
	}
	return ""
}

func isView(n *syntax.Node) bool { return viewName(n) != "" }

// view iterates over what keys, values or items gives.
func (l *lowerer) view(call *syntax.Node) iterator {
	return l.iterateEach(l.eval(call.Kids[0].Kids[0]), func(a symbolic.Atom) iterator {
		if dict := l.asDict(a); isDict(dict) {
			it := l.entries(dict, viewName(call))
			it.forwardOnly = a.Type.Facade == types.Mapping
			return it
		}
		return l.iterator(l.modelOf(a).method(a, viewName(call), call))
	})
}

// entries iterates over the keys, the values or the items of a dict or a set.
func (l *lowerer) entries(a symbolic.Atom, view string) iterator {
	start := l.tableOf(a)
	item := func(key symbolic.Value, value func(now *symbolic.Table) symbolic.Value) symbolic.Value {
		switch view {
		case "keys":
			return key
		case "values":
			return value(l.tableOf(a))
		}
		return l.TupleValue(key, value(l.tableOf(a)))
	}
	it := l.keysOf(start)
	it.unordered = !isDict(a)
	it.under = func(key symbolic.Value) symbolic.Value {
		return item(key, func(now *symbolic.Table) symbolic.Value { return l.Lookup(now, key).Value })
	}
	it.at = func(i *logic.Term) symbolic.Value {
		if l.tableOf(a).Edits != start.Edits {
			return it.under(start.Keys.At(i))
		}
		return item(start.Keys.At(i), func(now *symbolic.Table) symbolic.Value { return now.Values.At(i) })
	}
	if a.Type.Mutable() {
		it.steady = func() *logic.Term { return l.unedited(start, l.tableOf(a)) }
	}
	return it
}

// unedited says that a container has neither gained nor lost a key between two of its tables.
func (l *lowerer) unedited(start, now *symbolic.Table) *logic.Term {
	same := l.Eq(start.Edits, now.Edits)
	if start.Keys != now.Keys {
		l.when(same, func() {
			l.assume(l.And(l.Eq(start.Keys.Length, now.Keys.Length), l.included(now, start), l.everyKey(start, func(key symbolic.Value) *logic.Term {
				entry := l.Lookup(now, key)
				return l.And(entry.Present, l.Eq(entry.Position, l.Lookup(start, key).Position))
			})))
		})
	}
	return same
}

// inView is `item in view`.
func (l *lowerer) inView(item symbolic.Value, call *syntax.Node) *logic.Term {
	view := viewName(call)
	return l.eachTest(l.eval(call.Kids[0].Kids[0]), func(a symbolic.Atom) *logic.Term {
		if a = l.asDict(a); !isDict(a) {
			return l.compare("in", item, l.modelOf(a).method(a, view, call))
		}
		t := l.tableOf(a)
		switch view {
		case "keys":
			return l.Lookup(t, l.hashed(item)).Present
		case "values":
			return l.Not(l.everyKey(t, func(key symbolic.Value) *logic.Term { return l.Not(l.matches(l.Lookup(t, key).Value, item)) }))
		}
		return l.eachTest(item, func(pair symbolic.Atom) *logic.Term {
			l.within(l.Bool(pair.Kind() == types.Tuple && len(pair.Items) == 2), "a `%s` among the items of a dict", pair.Type)
			if len(pair.Items) != 2 {
				return l.False
			}
			entry, same := l.Lookup(t, l.hashed(pair.Items[0])), l.False
			l.when(entry.Present, func() { same = l.matches(entry.Value, pair.Items[1]) })
			return l.And(entry.Present, same)
		})
	})
}

var setOperators = []string{"&", "|", "-", "^", "==", "!=", "<", "<=", ">", ">="}

// takesKeysAsSet reports whether n is one operator of sets with a call of keys on either side.
func takesKeysAsSet(n *syntax.Node) bool {
	if n.Kind != syntax.Binary && (n.Kind != syntax.Compare || len(n.Kids) != 2) {
		return false
	}
	left, op, right := operatorParts(n)
	return (viewName(left) == "keys" || viewName(right) == "keys") && slices.Contains(setOperators, op)
}

func operatorParts(n *syntax.Node) (left *syntax.Node, op string, right *syntax.Node) {
	if n.Kind == syntax.Compare {
		return n.Kids[0], n.Kids[1].Text, n.Kids[1].Kids[0]
	}
	return n.Kids[0], n.Text, n.Kids[1]
}

// keysAsSet evaluates an expression of which takesKeysAsSet is true.
func (l *lowerer) keysAsSet(n *syntax.Node) symbolic.Value {
	left, op, right := operatorParts(n)
	var views [2]bool
	var operands [2]symbolic.Value
	for i, side := range []*syntax.Node{left, right} {
		if views[i] = viewName(side) == "keys"; !views[i] {
			operands[i] = l.eval(side)
			continue
		}
		operands[i] = l.each(l.eval(side.Kids[0].Kids[0]), func(a symbolic.Atom) symbolic.Value {
			if isDict(a) {
				return l.Just(a)
			}
			views[i] = false
			return l.modelOf(a).method(a, "keys", side)
		})
	}
	if !views[0] && !views[1] {
		unsupported("`.keys()` of something that may not be a dict beside `%s`", op)
	}
	return l.eachPair(operands[0], operands[1], func(a, b symbolic.Atom) symbolic.Value {
		if !views[0] && l.familyOf(a) != sets || !views[1] && l.familyOf(b) != sets {
			return lacksPair(op, a, b)
		}
		m := setModel{tableModel{lacking{l}}}
		switch {
		case n.Kind == syntax.Binary:
			return m.combine(op, types.Set, l.tableOf(a), l.tableOf(b))
		case op == "==" || op == "!=":
			return l.BoolValue(l.Eq(m.equal(a, b), l.Bool(op == "==")))
		}
		return l.BoolValue(m.order(op, a, b))
	})
}
