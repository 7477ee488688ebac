package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

func (l *lowerer) collectionFunction(symbol string) builtin {
	switch symbol {
	case "builtins.list":
		return func(call *syntax.Node) symbolic.Value { return l.newList(l.itemsGiven(call)) }
	case "builtins.tuple":
		return func(call *syntax.Node) symbolic.Value { return l.newTuple(l.itemsGiven(call)) }
	case "builtins.set":
		return func(call *syntax.Node) symbolic.Value { return l.builtinSet(types.Set, call) }
	case "builtins.frozenset":
		return func(call *syntax.Node) symbolic.Value { return l.builtinSet(types.FrozenSet, call) }
	case "builtins.dict":
		return func(call *syntax.Node) symbolic.Value { return l.newTable(types.Dict, l.dictArguments(call)...) }
	case "collections.deque":
		return l.newDeque
	case "collections.defaultdict":
		return l.newDefaultDict
	case "collections.Counter":
		return l.newCounter
	case "builtins.sum":
		return l.builtinSum
	case "builtins.sorted":
		return l.builtinSorted
	case "builtins.next":
		return l.builtinNext
	}
	return nil
}

func (l *lowerer) itemsGiven(call *syntax.Node) *symbolic.Sequence {
	if args := l.plainArguments(call, 0, 1); len(args) == 1 {
		return l.pack(l.drain(args[0]))
	}
	return l.SequenceOf()
}

func (l *lowerer) builtinSet(kind types.Kind, call *syntax.Node) symbolic.Value {
	if args := l.plainArguments(call, 0, 1); len(args) == 1 {
		return l.newTable(kind, l.members(args[0]))
	}
	return l.newTable(kind)
}

func (l *lowerer) builtinSum(call *syntax.Node) symbolic.Value {
	args, options := l.namedArguments(call, 1, 2, "start")
	run, start := l.open(args[0]), l.IntValue(l.Int(0))
	if given := append(args[1:], options["start"])[0]; given != nil {
		start = l.option(given)
	}
	items := run()
	t := types.Join(l.elementType(items.items()), symbolic.TypeOf(start))
	if slices.ContainsFunc(t.Members(), func(member *types.Type) bool { return member.Kind == types.Float }) {
		return l.sumOfFloats(items, start)
	}
	number := func(v symbolic.Value) symbolic.Value {
		return l.each(v, func(a symbolic.Atom) symbolic.Value {
			if a = l.plain(a); !isInt(a) {
				l.within(l.False, "a sum of values of type `%s`", a.Type)
				return l.stop()
			}
			return l.IntValue(l.intOf(a))
		})
	}
	items = l.transform(items, number)
	filled, numbers := l.filled(items), items.items()
	total := l.Series.Sum(numbers.Length, func(i *logic.Term) *logic.Term {
		if v := numbers.At(i); len(v) > 0 {
			return l.Ite(filled(i), v[0].Term, l.Int(0))
		}
		return l.Int(0)
	})
	sum := l.IntValue(l.Add(l.index(number(start)), total))
	if len(start) == 1 && start[0].IsBool == l.False {
		return sum
	}
	// With nothing to add, a bool stays one.
	return l.Merge(l.hasItems(items), sum, start)
}

func (l *lowerer) hasItems(s sieve) *logic.Term {
	filled := l.filled(s)
	if filled(l.Function("any index", logic.Int)) == l.True {
		return l.Lt(l.Int(0), s.slots.Length)
	}
	return l.someIndex(s.slots.Length, filled)
}

// occurrences is s.count(wanted).
func (l *lowerer) occurrences(s *symbolic.Sequence, wanted symbolic.Value) *logic.Term {
	matched := l.transform(l.full(s), func(item symbolic.Value) symbolic.Value { return l.BoolValue(l.matches(item, wanted)) }).items()
	return l.Series.Sum(matched.Length, func(i *logic.Term) *logic.Term { return l.Count(l.condition(matched.At(i))) })
}

// builtinNext takes the first item of a generator or an iterator that is made on the spot.
func (l *lowerer) builtinNext(call *syntax.Node) symbolic.Value {
	args := l.plainArguments(call, 1, 2)
	source, loop := args[0], (*syntax.Node)(nil)
	switch {
	case calls(source, "builtins.iter"):
		source = l.plainArguments(source, 1, 1)[0]
	case source.Kind == syntax.Generator && len(source.Kids) == 2 && source.Kids[1].Text == "":
		loop, source = source.Kids[1], source.Kids[1].Kids[1]
	case !isLazy(source) || isView(source) || calls(source, "builtins.range"):
		unsupported("`next` of an iterator that is not made on the spot")
	}
	it := l.inOrder(l.iterable(source))
	exhausted := func() symbolic.Value { return l.raise("StopIteration", "there is no item") }
	if len(args) == 2 {
		fallback := l.option(args[1])
		exhausted = func() symbolic.Value { return fallback }
	}
	if loop == nil {
		return l.branch(l.more(it, l.Int(0)), func() symbolic.Value { return it.at(l.Int(0)) }, exhausted)
	}
	return l.firstYielded(it, args[0].Kids[0], loop, exhausted)
}

// firstYielded runs a generator with one `for` up to the first item that its filters do not simply reject.
func (l *lowerer) firstYielded(it iterator, element, loop *syntax.Node, exhausted func() symbolic.Value) symbolic.Value {
	passes := func(i *logic.Term) *logic.Term {
		l.bindLocally(loop.Kids[0], it.at(i))
		return l.passesAll(loop.Kids[2:])
	}
	first := l.firstIndex(it.length(), func(i *logic.Term) *logic.Term {
		return l.Not(l.judgeBy(l.True, func() *logic.Term {
			l.catching = true
			return passes(i)
		}).no)
	})
	return l.branch(l.Lt(first, it.length()), func() (v symbolic.Value) {
		l.inOwnScope(func() {
			l.asGenerator(func() {
				passed := passes(first)
				l.assume(passed)
				l.learn(passed)
				v = l.produce(element)
			})
		})
		return v
	}, exhausted)
}
