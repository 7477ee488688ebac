package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// sequenceModel is what lists and tuples share.
type sequenceModel struct{ lacking }

// itemsOf is what a list or a tuple holds now.
func (l *lowerer) itemsOf(a symbolic.Atom) *symbolic.Sequence {
	switch a.Kind() {
	case types.Tuple:
		return l.SequenceOf(a.Items...)
	case types.VarTuple:
		return a.Sequence
	}
	return l.contents(a).Sequence
}

func (m sequenceModel) length(a symbolic.Atom) *logic.Term { return m.l.itemsOf(a).Length }

func (m sequenceModel) truth(a symbolic.Atom) *logic.Term { return m.l.Lt(m.l.Int(0), m.length(a)) }

func (m sequenceModel) equal(a, b symbolic.Atom) *logic.Term {
	x, y := m.l.itemsOf(a), m.l.itemsOf(b)
	if x == y {
		return m.l.True
	}
	length := x.Length
	if y.Length.Value != nil {
		length = y.Length
	}
	sameLength, sameItems := m.l.Eq(x.Length, y.Length), m.l.False
	m.l.when(sameLength, func() {
		sameItems = m.l.everyIndex(length, func(i *logic.Term) *logic.Term { return m.l.matches(x.At(i), y.At(i)) })
	})
	return m.l.And(sameLength, sameItems)
}

// order compares the first items that differ, or else the lengths.
func (m sequenceModel) order(op string, a, b symbolic.Atom) *logic.Term {
	x, y := m.l.itemsOf(a), m.l.itemsOf(b)
	common := m.l.Min(x.Length, y.Length)
	differ := func(i *logic.Term) *logic.Term { return m.l.Not(m.l.matches(x.At(i), y.At(i))) }
	byItem := func(i *logic.Term) func() symbolic.Value {
		return func() symbolic.Value { return m.l.BoolValue(m.l.compare(op, x.At(i), y.At(i))) }
	}
	byLength := func() symbolic.Value { return m.l.BoolValue(m.l.orderInts(op, x.Length, y.Length)) }

	n, known := common.Small()
	if !known || n > expandedLength {
		first := m.l.firstIndex(common, differ)
		return m.l.condition(m.l.branch(m.l.Lt(first, common), byItem(first), byLength))
	}
	var from func(i int) symbolic.Value
	from = func(i int) symbolic.Value {
		if i == n {
			return byLength()
		}
		return m.l.branch(differ(m.l.Int(i)), byItem(m.l.Int(i)), func() symbolic.Value { return from(i + 1) })
	}
	return m.l.condition(from(0))
}

func (m sequenceModel) contains(a symbolic.Atom, item symbolic.Value) *logic.Term {
	s := m.l.itemsOf(a)
	return m.l.someIndex(s.Length, func(i *logic.Term) *logic.Term { return m.l.matches(s.At(i), item) })
}

func (m sequenceModel) iterate(a symbolic.Atom) iterator {
	return iterator{
		length: func() *logic.Term { return m.length(a) },
		at:     func(i *logic.Term) symbolic.Value { return m.l.itemsOf(a).At(i) },
	}
}

// element is s[index].
func (l *lowerer) element(s *symbolic.Sequence, index symbolic.Value) symbolic.Value {
	i := l.index(index)
	position := l.position(i, s.Length)
	if len(i.Free) > 0 && position.Is("ite") && !i.Natural {
		// A solver's trigger cannot have an if inside it.
		return l.Merge(l.Lt(i, l.Int(0)), s.At(l.Add(i, s.Length)), s.At(i))
	}
	return s.At(position)
}

func (m sequenceModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	switch name {
	case "index":
		args := m.l.positional(call, 1, 3)
		items := m.l.itemsOf(a)
		if len(args) == 1 {
			return m.l.IntValue(m.l.find(items, args[0]))
		}
		bounds := []symbolic.Value{m.l.NoneValue(), m.l.NoneValue(), m.l.NoneValue()}
		for i, bound := range args[1:] {
			bounds[i] = m.l.IntValue(m.l.index(bound))
		}
		w := m.l.window(bounds, items.Length)
		return m.l.IntValue(m.l.Add(w.start, m.l.find(m.l.Stride(items, w.start, w.length, w.step), args[0])))
	case "count":
		wanted := m.l.positional(call, 1, 1)[0]
		return m.l.IntValue(m.l.occurrences(m.l.itemsOf(a), wanted))
	}
	return m.lacking.method(a, name, call)
}

// find is the position of a value, which must be there.
func (l *lowerer) find(s *symbolic.Sequence, wanted symbolic.Value) *logic.Term {
	first := l.firstIndex(s.Length, func(i *logic.Term) *logic.Term { return l.matches(s.At(i), wanted) })
	l.raiseIf(l.Eq(first, s.Length), "ValueError", "the value is not there")
	return first
}

// spread evaluates the items of a display, some of which may be starred.
func (l *lowerer) spread(items []*syntax.Node) *symbolic.Sequence {
	all := l.SequenceOf()
	var run []symbolic.Value
	for _, item := range items {
		if item.Kind != syntax.Starred {
			run = append(run, l.eval(item))
			continue
		}
		all, run = l.Concat(l.Concat(all, l.SequenceOf(run...)), l.pack(l.drain(item.Kids[0]))), nil
	}
	return l.Concat(all, l.SequenceOf(run...))
}

// elementType is the least type of the items of a sequence.
func (l *lowerer) elementType(s *symbolic.Sequence) *types.Type {
	if s.Length == l.Int(0) {
		return types.NeverType
	}
	return symbolic.TypeOf(s.At(l.Function("any index", logic.Int)))
}
