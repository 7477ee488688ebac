package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// A ranking is items and the keys that they are compared by.
type ranking struct {
	items, keys *symbolic.Sequence
	filled      func(i *logic.Term) *logic.Term
	// total says that the keys are in a total order, which a NaN spoils.
	total *logic.Term
	// unordered says that a tie may go either way.
	unordered bool
}

// rank works out the key of each item. Which pairs CPython compares is not modelled, so no pair may raise.
func (l *lowerer) rank(s sieve, key func(symbolic.Value) symbolic.Value) ranking {
	pairs := l.transform(s, func(item symbolic.Value) symbolic.Value {
		return l.TupleValue(item, l.each(key(item), func(a symbolic.Atom) symbolic.Value { return l.Just(l.plain(a)) }))
	})
	r := ranking{column(pairs.items(), 0), column(pairs.items(), 1), l.filled(pairs), l.True, s.unordered}
	t := l.elementType(r.keys)
	if !isOrderable(t, true) {
		unsupported("ordering values of type `%s`", t)
	}
	if slices.ContainsFunc(t.Members(), func(member *types.Type) bool { return member.Kind == types.Float }) {
		r.total = l.everyIndex(r.keys.Length, func(i *logic.Term) *logic.Term {
			return l.Implies(r.filled(i), l.equal(r.keys.At(i), r.keys.At(i)))
		})
	}
	return r
}

// isOrderable reports whether `<` on a type runs no code of the user's, and is transitive but for NaN at the top.
func isOrderable(t *types.Type, top bool) bool {
	switch t.Kind {
	case types.None, types.Bool, types.Int, types.Str, types.Bytes:
		return true
	case types.Float:
		return top
	case types.Union, types.Tuple:
		return !slices.ContainsFunc(t.Args, func(arg *types.Type) bool { return !isOrderable(arg, top && t.Kind == types.Union) })
	}
	return false
}

// before says that the item at one index goes before that at another: by its key, or else by coming first.
func (l *lowerer) before(r ranking, op string, i, j *logic.Term) (holds *logic.Term) {
	holds = l.True
	l.when(l.Not(l.Eq(i, j)), func() {
		l.neverRaising("ordering values that may not be comparable", func() {
			x, y := r.keys.At(i), r.keys.At(j)
			holds = l.And(l.Not(l.compare(op, y, x)), l.Or(l.Bool(r.unordered), l.Lt(i, j), l.compare(op, x, y)))
		})
	})
	return l.Or(l.Eq(i, j), holds)
}

// everyPair tests all positions i < j below a length.
func (l *lowerer) everyPair(length *logic.Term, test func(i, j *logic.Term) *logic.Term) *logic.Term {
	return l.everyIndex(length, func(j *logic.Term) *logic.Term {
		return l.everyIndex(j, func(i *logic.Term) *logic.Term { return test(i, j) })
	})
}

// extremeOfIterable is min or max with one iterable, or with a key.
func (l *lowerer) extremeOfIterable(op string, call *syntax.Node) symbolic.Value {
	positional, keywords := splitArguments(call)
	var run func() sieve
	if len(positional) == 1 && positional[0].Kind != syntax.Starred {
		run = l.open(positional[0])
	} else {
		items := l.spread(positional)
		l.within(l.Le(l.Int(2), items.Length), "`%s` with fewer than two values", call.Kids[0])
		run = func() sieve { return l.full(items) }
	}
	key := l.unaryFunction(nil)
	empty := func() symbolic.Value { return l.raise("ValueError", "there is no item to choose from") }
	for _, keyword := range keywords {
		switch {
		case keyword.Text == "key":
			key = l.unaryFunction(keyword.Kids[0])
		case keyword.Text == "default" && len(positional) == 1 && positional[0].Kind != syntax.Starred:
			fallback := l.option(keyword.Kids[0])
			empty = func() symbolic.Value { return fallback }
		default:
			unsupported("`%s` with these arguments", call.Kids[0])
		}
	}
	s := run()
	var best symbolic.Value
	l.interleaved(s, func() {
		r := l.rank(s, key)
		best = l.branch(l.hasItems(s), func() symbolic.Value { return l.best(r, op) }, empty)
	})
	return best
}

// best is the item that goes before all others. There must be one.
func (l *lowerer) best(r ranking, op string) symbolic.Value {
	n, best := r.keys.Length, l.NaturalFrom(l.NewSource("best"))
	l.assume(l.And(l.Lt(best, n), r.filled(best)))
	l.assume(l.Implies(r.total, l.everyIndex(n, func(i *logic.Term) *logic.Term {
		beats := l.True
		l.when(r.filled(i), func() { beats = l.before(r, op, best, i) })
		return l.Implies(r.filled(i), beats)
	})))
	return r.items.At(best)
}

// sortOptions evaluates the keywords of sort and sorted.
func (l *lowerer) sortOptions(call *syntax.Node) (key func(symbolic.Value) symbolic.Value, reverse *logic.Term) {
	key, reverse = l.unaryFunction(nil), l.False
	_, keywords := splitArguments(call)
	for _, keyword := range keywords {
		if keyword.Text == "key" {
			key = l.unaryFunction(keyword.Kids[0])
		} else if flag, ok := l.soleAtom(l.option(keyword.Kids[0]), isInt, "`reverse`"); ok {
			reverse = l.truth(l.Just(flag))
		}
	}
	return key, reverse
}

func (l *lowerer) builtinSorted(call *syntax.Node) symbolic.Value {
	args, options := l.namedArguments(call, 1, 1, "key", "reverse")
	run := l.open(args[0])
	key, reverse := l.sortOptions(call)
	s := run()
	// The members of a set have no ties, so their order is of no account.
	if options["key"] != nil || isGenerator(args[0]) {
		s = l.ordered(s)
	}
	return l.newList(l.sorted(l.filter(s), key, reverse))
}

func (l *lowerer) sortInPlace(a symbolic.Atom, call *syntax.Node) {
	l.namedArguments(call, 0, 0, "key", "reverse")
	key, reverse := l.sortOptions(call)
	items := l.itemsOf(a)
	l.feeding(a, func() { items = l.sorted(items, key, reverse) })
	l.overwrite(a, symbolic.Contents{Sequence: items}, true)
}

// sorted is a stable sort. As its result depends on the keys alone, they name the permutation.
func (l *lowerer) sorted(items *symbolic.Sequence, key func(symbolic.Value) symbolic.Value, reverse *logic.Term) *symbolic.Sequence {
	r, n, k := l.rank(l.full(items), key), items.Length, l.NewVariable("k", logic.Int)
	family := l.Series.FamilyOf(k, append(symbolic.Terms(r.keys.At(k)), reverse)...)
	source := l.Series.Permute(family, "sorted "+l.elementType(r.keys).Key(), n, symbolic.CuesOf(items))
	inOrder := func(op string) func() symbolic.Value {
		return func() symbolic.Value {
			l.assume(l.everyPair(n, func(i, j *logic.Term) *logic.Term { return l.before(r, op, source(i), source(j)) }))
			already := l.everyIndex(l.AtLeastZero(l.Plus(n, -1)), func(i *logic.Term) *logic.Term { return l.before(r, op, i, l.Plus(i, 1)) })
			l.assume(l.Implies(already, l.everyIndex(n, func(i *logic.Term) *logic.Term { return l.Eq(source(i), i) })))
			return nil
		}
	}
	if len(l.elementType(r.keys).Members()) > 1 {
		// A NaN spoils the order, but the items are compared all the same.
		l.when(l.Not(r.total), func() { l.everyPair(n, func(i, j *logic.Term) *logic.Term { l.before(r, "<", i, j); return l.True }) })
	}
	l.when(r.total, func() { l.branch(reverse, inOrder(">"), inOrder("<")) })
	return l.Rearrange(items, source)
}
