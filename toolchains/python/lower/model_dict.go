package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

type dictModel struct{ tableModel }

func isDict(a symbolic.Atom) bool { return a.Kind() == types.Dict }

// newDict makes a dict of pairs at the current node.
func (l *lowerer) newDict(pairs sieve) symbolic.Value {
	return l.newTable(types.Dict, l.batchOfPairs(pairs))
}

// batchOfPairs reads items that are known to be pairs.
func (l *lowerer) batchOfPairs(pairs sieve) batch {
	pairs = l.ordered(pairs)
	return batch{keys: column(pairs.items(), 0), values: column(pairs.items(), 1), filled: l.filled(pairs)}
}

func (l *lowerer) batchOfDict(v symbolic.Value) batch {
	v = l.Convert(v, func(a symbolic.Atom) symbolic.Value { return l.Just(l.asDict(a)) })
	if a, ok := l.soleAtom(v, isDict, "a mapping"); ok {
		return l.batchOf(l.tableOf(a))
	}
	return l.batchOf(l.EmptyTable(types.NeverType))
}

// batchOfValue reads a dict, or else an iterable of pairs.
func (l *lowerer) batchOfValue(v symbolic.Value) batch {
	if slices.ContainsFunc(v, func(c symbolic.Case) bool {
		return isDict(c.Atom) || l.familyOf(c.Atom) == custom && c.Type.Facade != types.Sequence && c.Type.Facade != types.Deque
	}) {
		return l.batchOfDict(v)
	}
	return l.batchOfItems(l.sieveOf(l.iterator(v)))
}

func (l *lowerer) batchOfItems(items sieve) batch {
	return l.batchOfPairs(l.transform(items, func(item symbolic.Value) symbolic.Value {
		isPair := func(a symbolic.Atom) bool { return a.Kind() == types.Tuple && len(a.Items) == 2 }
		if pair, ok := l.soleAtom(item, isPair, "an entry"); ok {
			return l.TupleValue(pair.Items...)
		}
		return nil
	}))
}

// dictArguments evaluates the arguments of dict or of update.
func (l *lowerer) dictArguments(call *syntax.Node) (batches []batch) {
	positional, keywords := splitArguments(call)
	if len(positional) > 1 || len(positional) == 1 && positional[0].Kind == syntax.Starred {
		unsupported("`%s` with these arguments", call.Kids[0])
	}
	for _, n := range positional {
		if isLazy(n) {
			batches = append(batches, l.batchOfItems(l.drain(n)))
		} else {
			batches = append(batches, l.batchOfValue(l.eval(n)))
		}
	}
	if len(keywords) == 0 {
		return batches
	}
	pairs := make([]symbolic.Value, len(keywords))
	l.neverRaising("an exception in a keyword argument of a dict", func() {
		for i, keyword := range keywords {
			pairs[i] = l.TupleValue(l.StrValue(keyword.Text), l.option(keyword.Kids[0]))
		}
	})
	return append(batches, l.batchOfPairs(l.full(l.SequenceOf(pairs...))))
}

func (l *lowerer) fromKeys(call *syntax.Node) symbolic.Value {
	args := append(l.plainArguments(call, 1, 2), syntax.New(syntax.None, ""))
	run := l.open(args[0])
	value := l.option(args[1])
	b := l.batchOfKeys(l.ordered(run()))
	b.values = b.keys.Map(func(symbolic.Value) symbolic.Value { return value })
	return l.newTable(types.Dict, b)
}

func (m dictModel) equal(a, b symbolic.Atom) *logic.Term {
	x, y := m.l.tableOf(a), m.l.tableOf(b)
	if x == y {
		return m.l.True
	}
	sameKeys, sameValues := m.l.And(m.l.inclusions(x, y)), m.l.False
	m.l.when(sameKeys, func() {
		sameValues = m.l.everyKey(x, func(key symbolic.Value) *logic.Term {
			return m.l.matches(m.l.Lookup(x, key).Value, m.l.Lookup(y, key).Value)
		})
	})
	return m.l.And(sameKeys, sameValues)
}

func (m dictModel) order(op string, a, b symbolic.Atom) *logic.Term {
	return m.l.condition(m.l.badOperands(op, a, b))
}

func (m dictModel) binary(op string, a, b symbolic.Atom) symbolic.Value {
	if op != "|" {
		return m.l.badOperands(op, a, b)
	}
	return m.l.newTable(types.Dict, m.l.batchOf(m.l.tableOf(a)), m.l.batchOf(m.l.tableOf(b)))
}

func (m dictModel) inPlace(op string, a symbolic.Atom, operand symbolic.Value) (symbolic.Value, bool) {
	if op != "|" {
		return nil, false
	}
	m.update(a, m.l.batchOfValue(operand))
	return m.l.Just(a), true
}

func (m dictModel) update(a symbolic.Atom, batches ...batch) {
	for _, b := range batches {
		m.replace(a, m.l.merged(m.l.tableOf(a), m.l.admitted(b, a.Type)))
	}
}

func keyIn(at subscript) symbolic.Value {
	if at.bounds != nil {
		unsupported("a slice as the key of a dict")
	}
	return at.index
}

// valueOr is the value of an entry, or else the fallback; with none, the key must be there.
func (m dictModel) valueOr(entry symbolic.Entry, fallback []symbolic.Value) symbolic.Value {
	if len(fallback) > 0 {
		return m.l.Merge(entry.Present, entry.Value, fallback[0])
	}
	m.l.raiseIf(m.l.Not(entry.Present), "KeyError", "the key is not there")
	return entry.Value
}

func (m dictModel) item(a symbolic.Atom, at subscript) symbolic.Value {
	return m.valueOr(m.l.Lookup(m.l.tableOf(a), m.l.hashed(keyIn(at))), nil)
}

func (m dictModel) setItem(a symbolic.Atom, at subscript, v symbolic.Value) {
	m.store(a, m.l.Insert(m.l.tableOf(a), m.l.keyFor(a, keyIn(at)), m.l.admit(v, a.Type, 1)))
}

func (m dictModel) deleteItem(a symbolic.Atom, at subscript) { m.take(a, m.l.hashed(keyIn(at)), nil) }

func (m dictModel) take(a symbolic.Atom, key symbolic.Value, fallback []symbolic.Value) symbolic.Value {
	t := m.l.tableOf(a)
	v := m.valueOr(m.l.Lookup(t, key), fallback)
	m.store(a, m.l.Remove(t, key))
	return v
}

func (m dictModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	switch name {
	case "get":
		args := append(m.l.positional(call, 1, 2), m.l.NoneValue())
		return m.valueOr(m.l.Lookup(m.l.tableOf(a), m.l.hashed(args[0])), args[1:])
	case "setdefault":
		args := append(m.l.positional(call, 1, 2), m.l.NoneValue())
		entry := m.l.Lookup(m.l.tableOf(a), m.l.hashed(args[0]))
		return m.l.branch(entry.Present, func() symbolic.Value { return entry.Value }, func() symbolic.Value {
			m.setItem(a, subscript{index: args[0]}, args[1])
			return args[1]
		})
	case "pop":
		// An empty dict does not hash the key, so one that cannot be hashed is left to be refused.
		args := m.l.positional(call, 1, 2)
		return m.take(a, m.l.Narrow(args[0], m.l.state.known), args[1:])
	case "popitem":
		m.l.positional(call, 0, 0)
		m.l.raiseIf(m.l.Not(m.truth(a)), "KeyError", "the dict is empty")
		key := m.l.tableOf(a).Keys.At(m.l.Plus(m.length(a), -1))
		return m.l.TupleValue(key, m.take(a, key, nil))
	case "update":
		var batches []batch
		m.l.operandFor(a, call, func() { batches = m.l.dictArguments(call) })
		m.update(a, batches...)
		return m.l.NoneValue()
	case "keys", "values", "items":
		return unsupported("a view from `.%s()` that is not used at once", name)
	}
	return m.tableModel.method(a, name, call)
}
