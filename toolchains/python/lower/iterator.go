package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
)

// An iterator is something being iterated over. Its functions look at the
// current state, because a loop sees changes to the list that it runs through.
//
// Lazy iterables such as range and zip are never values. They have a model only
// where they are consumed at once, so that none can be half used or used twice.
type iterator struct {
	length func() *logic.Term
	at     func(i *logic.Term) symbolic.Value

	// The rest is optional.

	// has says that there is an item after i others, where that is not simply i < length.
	has func(i *logic.Term) *logic.Term
	// low and high are the bounds of a range with no step.
	low, high *logic.Term
	// counter is the number of a range, or the index of enumerate, after i items.
	counter func(i *logic.Term) *logic.Term
	// steady says that a dict or set has the keys that it had at the start.
	steady func() *logic.Term
	// unordered says that at gives the items in an order of its own; see inOrder.
	unordered bool
	// forwardOnly says that it may have no reverse.
	forwardOnly bool
	// table is set if there is one item for each of its keys, and under gives that item.
	table *symbolic.Table
	under func(key symbolic.Value) symbolic.Value
}

func (l *lowerer) over(s *symbolic.Sequence) iterator {
	return iterator{length: func() *logic.Term { return s.Length }, at: s.At}
}

func (l *lowerer) more(it iterator, i *logic.Term) *logic.Term {
	if it.has != nil {
		return it.has(i)
	}
	return l.Lt(i, it.length())
}

// isLazy reports whether an expression makes an iterable that has no model as a value.
func isLazy(n *syntax.Node) bool {
	return isGenerator(n) || calls(n, "builtins.range") || calls(n, "builtins.enumerate") ||
		calls(n, "builtins.zip") || calls(n, "builtins.reversed") || calls(n, "itertools.pairwise") || isView(n)
}

// iterable starts to iterate over an expression.
func (l *lowerer) iterable(n *syntax.Node) (it iterator) {
	if l.dead() {
		return l.over(l.SequenceOf())
	}
	l.pointAt(n, func() {
		switch {
		case isGenerator(n):
			it = l.generator(n)
		case calls(n, "builtins.range"):
			it = l.rangeOf(n)
		case calls(n, "builtins.enumerate"):
			it = l.enumerate(n)
		case calls(n, "builtins.zip"):
			it = l.zip(n)
		case calls(n, "builtins.reversed"):
			it = l.reversed(n)
		case calls(n, "itertools.pairwise"):
			it = l.pairwise(n)
		case isView(n):
			it = l.view(n)
		default:
			it = l.iterator(l.eval(n))
		}
	})
	return it
}

// iterator starts to iterate over a value.
func (l *lowerer) iterator(v symbolic.Value) iterator {
	return l.iterateEach(v, func(a symbolic.Atom) iterator { return l.modelOf(a).iterate(a) })
}

// iterateEach starts an iterator for each atom that a value may be, and combines them.
func (l *lowerer) iterateEach(v symbolic.Value, start func(symbolic.Atom) iterator) iterator {
	whole, started := l.over(l.SequenceOf()), false
	v = l.Narrow(v, l.state.known)
	for _, c := range v {
		l.when(c.When, func() {
			switch it := start(c.Atom); {
			case l.dead():
			case started:
				whole = l.either(c.When, it, whole)
			default:
				whole, started = it, true
			}
		})
	}
	return whole
}

func (l *lowerer) either(condition *logic.Term, x, y iterator) iterator {
	if x.table != nil && x.steady != nil || y.table != nil && y.steady != nil || x.has != nil || y.has != nil {
		unsupported("iteration over a value that may be one of several kinds of container")
	}
	it := iterator{
		length:    func() *logic.Term { return l.Ite(condition, x.length(), y.length()) },
		at:        func(i *logic.Term) symbolic.Value { return l.Merge(condition, x.at(i), y.at(i)) },
		unordered: x.unordered || y.unordered, forwardOnly: x.forwardOnly || y.forwardOnly,
	}
	if x.steady != nil || y.steady != nil {
		// A list that grows would keep the loop going, so here both must keep their length.
		length := it.length()
		holds := func(part iterator) *logic.Term {
			if part.steady == nil {
				return l.True
			}
			return part.steady()
		}
		it.steady = func() *logic.Term { return l.And(l.Eq(it.length(), length), l.Ite(condition, holds(x), holds(y))) }
	}
	return it
}

// inOrder gives an unordered iterator some order about which nothing is known.
func (l *lowerer) inOrder(it iterator) iterator {
	if !it.unordered {
		return it
	}
	shuffled := l.over(l.Shuffle(l.snapshot(it)))
	shuffled.steady = it.steady
	return shuffled
}

// collect is the items that an iterator gives if it is run to its end now.
func (l *lowerer) collect(it iterator) *symbolic.Sequence { return l.snapshot(l.inOrder(it)) }

// snapshot is collect for a consumer to which order does not matter.
func (l *lowerer) snapshot(it iterator) *symbolic.Sequence {
	length := it.length()
	if n, known := length.Small(); known && n <= listedLength {
		items := make([]symbolic.Value, n)
		for i := range items {
			items[i] = it.at(l.Int(i))
		}
		return l.SequenceOf(items...)
	}
	var item symbolic.Value
	k, _ := l.forIndex(l.Int(0), length, func(k *logic.Term) { item = it.at(k) })
	return l.tabulate(length, k, item)
}

func (l *lowerer) rangeOf(call *syntax.Node) iterator {
	var bounds []*logic.Term
	for _, v := range l.positional(call, 1, 3) {
		bounds = append(bounds, l.index(v))
	}
	if len(bounds) == 1 {
		bounds = []*logic.Term{l.Int(0), bounds[0]}
	}
	start, stop, step := bounds[0], bounds[1], append(bounds, l.Int(1))[2]
	l.raiseIf(l.Eq(step, l.Int(0)), "ValueError", "the step of a range is zero")
	it := iterator{
		length:  func() *logic.Term { return l.steps(start, stop, step) },
		counter: func(i *logic.Term) *logic.Term { return l.Add(start, l.Mul(step, i)) },
	}
	it.at = func(i *logic.Term) symbolic.Value { return l.IntValue(it.counter(i)) }
	it.has = func(i *logic.Term) *logic.Term {
		return l.Ite(l.Lt(l.Int(0), step), l.Lt(it.counter(i), stop), l.Lt(stop, it.counter(i)))
	}
	if step == l.Int(1) {
		it.low, it.high = start, stop
	}
	return it
}

func (l *lowerer) enumerate(call *syntax.Node) iterator {
	args, options := l.namedArguments(call, 1, 2, "start")
	inner := l.inOrder(l.iterable(args[0]))
	start := l.Int(0)
	if given := append(args[1:], options["start"])[0]; given != nil {
		start = l.index(l.option(given))
	}
	it := iterator{length: inner.length, has: inner.has, steady: inner.steady}
	it.counter = func(i *logic.Term) *logic.Term { return l.Add(start, i) }
	it.at = func(i *logic.Term) symbolic.Value { return l.TupleValue(l.IntValue(it.counter(i)), inner.at(i)) }
	return it
}

func (l *lowerer) zip(call *syntax.Node) iterator {
	args, options := l.namedArguments(call, 1, len(call.Kids), "strict")
	parts := make([]iterator, len(args))
	for i, arg := range args {
		if start := func() { parts[i] = l.inOrder(l.iterable(arg)) }; i == 0 {
			start()
		} else {
			l.undisturbed(arg, start)
		}
	}
	fold := func(start *logic.Term, add func(whole *logic.Term, part iterator) *logic.Term) *logic.Term {
		for _, part := range parts {
			start = add(start, part)
		}
		return start
	}
	it := iterator{
		length: func() *logic.Term {
			return fold(parts[0].length(), func(least *logic.Term, part iterator) *logic.Term { return l.Min(least, part.length()) })
		},
		has: func(i *logic.Term) *logic.Term {
			return fold(l.True, func(all *logic.Term, part iterator) *logic.Term { return l.And(all, l.more(part, i)) })
		},
		at: func(i *logic.Term) symbolic.Value {
			items := make([]symbolic.Value, len(parts))
			for j, part := range parts {
				items[j] = part.at(i)
			}
			return l.TupleValue(items...)
		},
	}
	strict := l.False
	if options["strict"] != nil {
		strict = l.truth(l.option(options["strict"]))
	}
	even := func() *logic.Term {
		return l.Implies(strict, fold(l.True, func(all *logic.Term, part iterator) *logic.Term {
			return l.And(all, l.Eq(part.length(), parts[0].length()))
		}))
	}
	l.within(even(), "a strict `zip` of iterables whose lengths may differ")
	it.steady = func() *logic.Term {
		return fold(even(), func(all *logic.Term, part iterator) *logic.Term {
			if part.steady == nil {
				return all
			}
			return l.And(all, part.steady())
		})
	}
	return it
}

func (l *lowerer) reversed(call *syntax.Node) iterator {
	operand := l.plainArguments(call, 1, 1)[0]
	inner := l.iterable(operand)
	if inner.unordered || inner.forwardOnly || isLazy(operand) && !calls(operand, "builtins.range") && !isView(operand) {
		unsupported("`reversed` of something that has no order to reverse")
	}
	length := inner.length()
	from := func(i *logic.Term) *logic.Term { return l.Sub(l.Plus(length, -1), i) }
	return iterator{
		length: func() *logic.Term { return length },
		has:    func(i *logic.Term) *logic.Term { return l.And(l.Lt(i, length), l.Lt(from(i), inner.length())) },
		at:     func(i *logic.Term) symbolic.Value { return inner.at(from(i)) },
		steady: inner.steady,
	}
}

// pairwise holds on to each item for a pass, so what it runs through must not change.
func (l *lowerer) pairwise(call *syntax.Node) iterator {
	operand := l.plainArguments(call, 1, 1)[0]
	if isLazy(operand) {
		unsupported("`pairwise` of an iterator")
	}
	v := l.eval(operand)
	items := l.collect(l.iterator(v))
	start := l.state.heap
	it := l.over(symbolic.NewSequence(l.AtLeastZero(l.Plus(items.Length, -1)), func(i *logic.Term) symbolic.Value {
		return l.TupleValue(items.At(i), items.At(l.Plus(i, 1)))
	}))
	it.steady = func() *logic.Term {
		return l.Not(l.Test(v, func(a symbolic.Atom) *logic.Term {
			if a = a.Inner(); !a.Type.Mutable() {
				return l.False
			}
			return l.Or(l.peek(a).Stale, l.Written(l.state.heap, start, symbolic.Place{Type: a.Type}, a.Term))
		}))
	}
	return it
}

// among is `item in operand`, for a lazy operand.
func (l *lowerer) among(item symbolic.Value, operand *syntax.Node) *logic.Term {
	if isView(operand) {
		return l.inView(item, operand)
	}
	it := l.iterable(operand)
	if it.low != nil && len(item) == 1 && isInt(item[0].Atom) {
		return l.Within(it.low, l.intOf(item[0].Atom), it.high)
	}
	return l.someIndex(it.length(), func(i *logic.Term) *logic.Term { return l.matches(it.at(i), item) })
}
