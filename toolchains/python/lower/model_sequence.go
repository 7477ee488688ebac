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

func (m sequenceModel) length(a symbolic.Atom) *logic.Term { return m.itemsOf(a).Length }

func (m sequenceModel) truth(a symbolic.Atom) *logic.Term { return m.Lt(m.Int(0), m.length(a)) }

func (m sequenceModel) equal(a, b symbolic.Atom) *logic.Term {
	x, y := m.itemsOf(a), m.itemsOf(b)
	if x == y {
		return m.True
	}
	length := x.Length
	if y.Length.Value != nil {
		length = y.Length
	}
	sameLength, sameItems := m.Eq(x.Length, y.Length), m.False
	m.when(sameLength, func() {
		sameItems = m.everyIndex(length, func(i *logic.Term) *logic.Term { return m.matches(x.At(i), y.At(i)) })
	})
	return m.And(sameLength, sameItems)
}

// order compares the first items that differ, or else the lengths.
func (m sequenceModel) order(op string, a, b symbolic.Atom) *logic.Term {
	x, y := m.itemsOf(a), m.itemsOf(b)
	common := m.Min(x.Length, y.Length)
	differ := func(i *logic.Term) *logic.Term { return m.Not(m.matches(x.At(i), y.At(i))) }
	byItem := func(i *logic.Term) func() symbolic.Value {
		return func() symbolic.Value { return m.BoolValue(m.compare(op, x.At(i), y.At(i))) }
	}
	byLength := func() symbolic.Value { return m.BoolValue(m.orderInts(op, x.Length, y.Length)) }

	n, known := common.Small()
	if !known || n > expandedLength {
		first := m.firstIndex(common, differ)
		return m.condition(m.branch(m.Lt(first, common), byItem(first), byLength))
	}
	var from func(i int) symbolic.Value
	from = func(i int) symbolic.Value {
		if i == n {
			return byLength()
		}
		return m.branch(differ(m.Int(i)), byItem(m.Int(i)), func() symbolic.Value { return from(i + 1) })
	}
	return m.condition(from(0))
}

func (m sequenceModel) contains(a symbolic.Atom, item symbolic.Value) *logic.Term {
	s := m.itemsOf(a)
	return m.someIndex(s.Length, func(i *logic.Term) *logic.Term { return m.matches(s.At(i), item) })
}

func (m sequenceModel) iterate(a symbolic.Atom) iterator {
	return iterator{
		length: func() *logic.Term { return m.length(a) },
		at:     func(i *logic.Term) symbolic.Value { return m.itemsOf(a).At(i) },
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
		args := m.positional(call, 1, 3)
		items := m.itemsOf(a)
		if len(args) == 1 {
			return m.IntValue(m.find(items, args[0]))
		}
		bounds := []symbolic.Value{m.NoneValue(), m.NoneValue(), m.NoneValue()}
		for i, bound := range args[1:] {
			bounds[i] = m.IntValue(m.index(bound))
		}
		w := m.window(bounds, items.Length)
		return m.IntValue(m.Add(w.start, m.find(m.Stride(items, w.start, w.length, w.step), args[0])))
	case "count":
		wanted := m.positional(call, 1, 1)[0]
		return m.IntValue(m.occurrences(m.itemsOf(a), wanted))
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
