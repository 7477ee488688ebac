package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
)

// expandedLength bounds the domains of known size that are spelt out element by element.
const expandedLength = 8

// quantifierIn returns the node that has the body and the CompFors, if n is a quantifier in any spelling.
func (l *lowerer) quantifierIn(n *syntax.Node) (syntax.Kind, *syntax.Node) {
	switch {
	case n.Kind == syntax.Forall, n.Kind == syntax.Exists:
		return n.Kind, n
	case n.Kind != syntax.Call || len(n.Kids) != 2 || n.Kids[1].Kind != syntax.Generator:
	case calls(n, "builtins.all"):
		return syntax.Forall, n.Kids[1]
	case calls(n, "builtins.any"):
		return syntax.Exists, n.Kids[1]
	}
	return syntax.Invalid, nil
}

// calls reports whether n is a call of the symbol.
func calls(n *syntax.Node, symbol string) bool {
	return n.Kind == syntax.Call && n.Kids[0].Kind == syntax.Ref && n.Kids[0].Text == symbol
}

func (l *lowerer) judgeQuantifier(supposing *logic.Term, n *syntax.Node, exists bool) judgement {
	j := l.judgeFor(supposing, n.Kids[1:], func(supposing *logic.Term) judgement {
		if exists {
			return l.judge(supposing, n.Kids[0]).negated()
		}
		return l.judge(supposing, n.Kids[0])
	})
	if slices.ContainsFunc(j.raises, func(t thrown) bool { return l.Types.Derives(t.class, "builtins.StopIteration") }) {
		unsupported("StopIteration inside a generator")
	}
	if exists {
		return j.negated()
	}
	return j
}

// judgeFor says whether body is true for all that the CompFors run through.
func (l *lowerer) judgeFor(supposing *logic.Term, loops []*syntax.Node, body func(supposing *logic.Term) judgement) judgement {
	if len(loops) == 0 {
		return body(supposing)
	}
	loop := loops[0]
	if loop.Text != "" {
		unsupported("`async for`")
	}
	return l.judgeAfter(supposing, func() judgement {
		return l.judgeEach(l.iterable(loop.Kids[1]), func(item symbolic.Value) judgement {
			return l.judgeAfter(l.True, func() judgement {
				l.bindLocally(loop.Kids[0], item)
				passes := judgement{l.True, l.False, l.True, nil}
				for _, filter := range loop.Kids[2:] {
					passes = l.both(l.True, passes, filter, false)
				}
				return l.then(passes, l.judgeFor(passes.yes, loops[1:], body).negated()).negated()
			})
		})
	})
}

// judgeAfter runs f aside, and counts what it raises on the way to its judgement.
func (l *lowerer) judgeAfter(supposing *logic.Term, f func() judgement) judgement {
	var next judgement
	ok, raises := l.aside(supposing, func() { next = f() })
	return l.then(judgement{ok, l.False, ok, raises}, next)
}

// bindLocally assigns to the variables of a comprehension or a quantifier. It is for use aside.
func (l *lowerer) bindLocally(target *syntax.Node, v symbolic.Value) {
	l.shadowed = slices.Concat(l.shadowed, assignedNames(target, true))
	l.assign(target, v)
}

// judgeEach says whether body is true of every item, stopping at the first of which it is not.
func (l *lowerer) judgeEach(it iterator, body func(item symbolic.Value) judgement) judgement {
	length := it.length()
	if n, ok := length.Small(); ok && n <= expandedLength && !it.unordered {
		all := judgement{l.True, l.False, l.True, nil}
		for i := 0; i < n && all.yes != l.False; i++ {
			var next judgement
			l.aside(all.yes, func() { next = body(it.at(l.Int(i))) })
			all = l.then(all, next)
		}
		return all
	}
	// The keys of a table are better variables than their positions, which shift when it changes.
	if it.table != nil && !l.options.Small {
		if variables, key := l.AnyKey(it.table); variables != nil {
			return l.judgeWhere(variables, it.table.Find(variables).Present, func() judgement { return body(it.under(key)) })
		}
	}
	// Quantifying over the numbers of a range, not their positions, keeps arithmetic out of triggers.
	if it.low != nil {
		return l.judgeBetween(it.low, it.high, func(k *logic.Term) judgement { return body(l.IntValue(k)) })
	}
	return l.judgeBetween(l.Int(0), length, func(k *logic.Term) judgement { return body(it.at(k)) })
}

// judgeBetween says whether body is true for all low <= k < high.
func (l *lowerer) judgeBetween(low, high *logic.Term, body func(k *logic.Term) judgement) judgement {
	if l.options.Small && len(l.Bound) == 0 && l.Sub(high, low).Value == nil {
		return l.judgeFew(low, high, body)
	}
	k, inside := l.indexBetween(low, high)
	return l.judgeWhere([]*logic.Term{k}, inside, func() judgement { return body(k) })
}

// few is how many items Options.Small allows.
const few = 3

// judgeFew is judgeBetween for Options.Small.
func (l *lowerer) judgeFew(low, high *logic.Term, body func(k *logic.Term) judgement) judgement {
	l.out.Bounds = l.And(l.out.Bounds, l.here(l.Le(high, l.Plus(low, few))))
	all := judgement{l.True, l.False, l.True, nil}
	for i := range few {
		k := l.Plus(low, i)
		inside := l.Lt(k, high)
		var next judgement
		l.aside(inside, func() { next = body(k) })
		all = l.then(all, l.then(judgement{inside, l.Not(inside), l.True, nil}, next.negated()).negated())
	}
	return all
}

// judgeWhere says whether body is true for all values of the variables that are inside.
func (l *lowerer) judgeWhere(variables []*logic.Term, inside *logic.Term, body func() judgement) judgement {
	var each judgement
	l.forAll(variables, inside, func() { each = body() })
	some := func(condition *logic.Term) *logic.Term { return l.Exists(variables, l.And(inside, condition)) }
	all := judgement{yes: l.Forall(variables, l.Implies(inside, each.yes)), raises: each.raises}
	if each.ok == l.True {
		all.no, all.ok = l.Not(all.yes), l.True
		return all
	}
	// If one item raises and another is false, it is left open which comes first.
	safe, fails := l.Not(some(l.Not(each.ok))), some(each.no)
	stopsFirst := l.And(fails, l.Maybe())
	all.no, all.ok = l.Or(l.And(fails, safe), stopsFirst), l.Or(safe, stopsFirst)
	return all
}

// forIndex runs f aside for all low <= k < high at once. It returns the
// variable, which is free in what f made, and the condition on it.
func (l *lowerer) forIndex(low, high *logic.Term, f func(k *logic.Term)) (k, inside *logic.Term) {
	k, inside = l.indexBetween(low, high)
	l.forAll([]*logic.Term{k}, inside, func() { f(k) })
	return k, inside
}

func (l *lowerer) indexBetween(low, high *logic.Term) (k, inside *logic.Term) {
	k = l.NewVariable("k", logic.Int)
	k.Natural = low.Natural
	return k, l.Within(low, k, high)
}

// forAll runs f aside for all values of the variables that are inside, at once.
func (l *lowerer) forAll(variables []*logic.Term, inside *logic.Term, f func()) {
	l.Bound = append(l.Bound, variables...)
	l.aside(inside, f)
	l.Bound = l.Bound[:len(l.Bound)-len(variables)]
}

// everyIndex tests each position of a sequence of that length in turn, until one fails.
func (l *lowerer) everyIndex(length *logic.Term, test func(i *logic.Term) *logic.Term) *logic.Term {
	positions := iterator{length: func() *logic.Term { return length }, at: l.IntValue}
	return l.settle(l.judgeEach(positions, func(i symbolic.Value) judgement {
		return l.judgeBy(l.True, func() *logic.Term { return test(i[0].Term) })
	}))
}

// someIndex tests each position in turn, until one passes.
func (l *lowerer) someIndex(length *logic.Term, test func(i *logic.Term) *logic.Term) *logic.Term {
	return l.Not(l.everyIndex(length, func(i *logic.Term) *logic.Term { return l.Not(test(i)) }))
}

// firstIndex is the first position that passes a test, or length if none does. The test may not raise.
func (l *lowerer) firstIndex(length *logic.Term, test func(i *logic.Term) *logic.Term) *logic.Term {
	first := l.NaturalFrom(l.NewSource("first"))
	var before judgement
	found := l.judgeBy(l.Lt(first, length), func() *logic.Term { return test(first) })
	k, inside := l.forIndex(l.Int(0), l.Min(first, length), func(k *logic.Term) {
		before = l.judgeBy(l.True, func() *logic.Term { return test(k) })
	})
	if found.ok != l.True || before.ok != l.True {
		unsupported("a search with a comparison that may raise")
	}
	l.assume(l.And(l.Le(first, length), l.Implies(l.Lt(first, length), found.yes), l.Forall([]*logic.Term{k}, l.Implies(inside, before.no))))
	return first
}
