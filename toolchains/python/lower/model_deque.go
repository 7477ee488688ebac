package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// dequeModel is the model of collections.deque.
type dequeModel struct{ facadeModel }

// maxlenOf is the most items that a deque keeps. It is negative if there is no limit.
func (l *lowerer) maxlenOf(a symbolic.Atom) *logic.Term {
	if limit := l.maxlens[a.Term]; limit != nil {
		return limit
	}
	return l.Function("maxlen", logic.Int, a.Term)
}

func (l *lowerer) newDeque(call *syntax.Node) symbolic.Value {
	args, options := l.namedArguments(call, 0, 2, "maxlen")
	if len(args) == 2 && options["maxlen"] != nil {
		unsupported("`deque` with these arguments")
	}
	run, limit := func() sieve { return l.full(l.SequenceOf()) }, l.Int(-1)
	if len(args) > 0 {
		run = l.open(args[0])
	}
	if given := append(args[min(1, len(args)):], options["maxlen"])[0]; given != nil {
		limit = l.index(l.each(l.option(given), l.readMaxlen))
	}
	made := l.inFront(types.Deque, l.newList(l.lastOf(l.pack(run()), limit)))
	l.eachDo(made, func(a symbolic.Atom) {
		l.assume(l.Eq(l.Function("maxlen", logic.Int, a.Term), limit))
		if l.maxlens == nil {
			l.maxlens = map[*logic.Term]*logic.Term{}
		}
		l.maxlens[a.Term] = limit
	})
	return made
}

func (l *lowerer) readMaxlen(a symbolic.Atom) symbolic.Value {
	switch {
	case a.Kind() == types.None:
		return l.IntValue(l.Int(-1))
	case !isInt(a):
		return lacks("use as `maxlen`", a)
	}
	l.raiseIf(l.Lt(l.intOf(a), l.Int(0)), "ValueError", "`maxlen` is negative")
	// Any other limit beyond a machine word is one of the interpreter's, which are assumed not to be hit.
	l.raiseIf(l.Bool(l.Le(l.Big(indexLimit), l.intOf(a)) == l.True), "OverflowError", "`maxlen` is too large")
	return l.IntValue(l.intOf(a))
}

// kept is how many of some items a deque has room for.
func (l *lowerer) kept(items *symbolic.Sequence, limit *logic.Term) *logic.Term {
	return l.Ite(l.Lt(limit, l.Int(0)), items.Length, l.Min(limit, items.Length))
}

func (l *lowerer) lastOf(items *symbolic.Sequence, limit *logic.Term) *symbolic.Sequence {
	if limit == l.Int(-1) {
		return items
	}
	return l.Between(items, l.Sub(items.Length, l.kept(items, limit)), items.Length)
}

// open gives the list behind a deque, and its model.
func (m dequeModel) open(a symbolic.Atom) (listModel, symbolic.Atom) {
	list, inner := listModel{sequenceModel{m.lacking}}, m.l.behind(a)
	limit := m.l.maxlenOf(a)
	m.l.assume(m.l.Or(m.l.Lt(limit, m.l.Int(0)), m.l.Le(list.length(inner), limit)))
	return list, inner
}

func (m dequeModel) attribute(a symbolic.Atom, name string) symbolic.Value {
	if name != "maxlen" {
		return m.lacking.attribute(a, name)
	}
	m.open(a)
	limit := m.l.maxlenOf(a)
	return m.l.Merge(m.l.Lt(limit, m.l.Int(0)), m.l.NoneValue(), m.l.IntValue(limit))
}

func (m dequeModel) setItem(a symbolic.Atom, at subscript, v symbolic.Value) {
	if at.bounds != nil {
		lacks("a slice", a)
	}
	list, inner := m.open(a)
	list.setItem(inner, at, v)
}

func (m dequeModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	l := m.l
	list, inner := m.open(a)
	var more *symbolic.Sequence
	switch name {
	case "append", "appendleft":
		more = l.SequenceOf(l.positional(call, 1, 1)...)
	case "extend":
		l.operandFor(inner, call, func() { more = l.pack(l.drain(l.plainArguments(call, 1, 1)[0])) })
	case "popleft":
		l.plainArguments(call, 0, 0)
		return list.take(inner, l.position(l.Int(0), list.length(inner)))
	case "pop", "clear", "reverse":
		l.plainArguments(call, 0, 0)
		fallthrough
	case "remove":
		return list.method(inner, name, call)
	default:
		return m.facadeModel.method(a, name, call)
	}
	if more = l.admitAll(more, inner.Type, 0); name == "appendleft" {
		all := l.Concat(more, l.itemsOf(inner))
		list.replace(inner, l.Between(all, l.Int(0), l.kept(all, l.maxlenOf(a))))
	} else {
		list.replace(inner, l.lastOf(l.Concat(l.itemsOf(inner), more), l.maxlenOf(a)))
	}
	return l.NoneValue()
}
