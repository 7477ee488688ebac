package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/text"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/types"
)

func (m textModel) separator(a symbolic.Atom, v symbolic.Value) *logic.Term {
	separator := m.l.textOf(a.Type, v)
	m.l.raiseIf(m.l.Text.Empty(separator), "ValueError", "the separator is empty")
	return separator
}

func (m textModel) partition(a symbolic.Atom, separator *logic.Term, last bool) symbolic.Value {
	t := m.l.Text
	before, after := t.Cut(a.Term, separator, last)
	middle := m.l.Ite(t.Contains(a.Term, separator), separator, t.Str(""))
	return m.l.TupleValue(m.l.Scalar(a.Type, before), m.l.Scalar(a.Type, middle), m.l.Scalar(a.Type, after))
}

// split takes the separator and the most cuts to make, each nil if it is not given.
func (m textModel) split(a symbolic.Atom, name string, args []symbolic.Value) symbolic.Value {
	cuts, known := -1, true
	if args[1] != nil {
		cuts, known = m.l.index(args[1]).Small()
	}
	if args[0] == nil {
		args[0] = m.l.NoneValue()
	}
	return m.l.each(args[0], func(separator symbolic.Atom) symbolic.Value {
		switch t, byBlanks := m.l.Text, separator.Kind() == types.None; {
		case !known:
		case byBlanks && cuts < 0:
			return m.l.listOf(a, t.Words(a.Term, charsetOf(a)))
		case byBlanks:
		case name == "split" && cuts < 0:
			return m.l.listOf(a, t.Split(a.Term, m.separator(a, m.l.Just(separator))))
		case name == "split" && cuts <= text.MostCuts:
			return m.l.listOf(a, t.SplitAtMost(a.Term, m.separator(a, m.l.Just(separator)), cuts))
		case name == "rsplit" && cuts == 1:
			return m.l.listOf(a, t.SplitLast(a.Term, m.separator(a, m.l.Just(separator))))
		}
		return unsupported("`%s` with this `maxsplit`", name)
	})
}

// listOf makes a list of pieces of a str or of bytes.
func (l *lowerer) listOf(a symbolic.Atom, pieces text.Pieces) symbolic.Value {
	return l.newList(symbolic.NewSequence(pieces.Length, func(i *logic.Term) symbolic.Value { return l.Scalar(a.Type, pieces.At(i)) }))
}

func (m textModel) joinItems(a symbolic.Atom, items *symbolic.Sequence) symbolic.Value {
	t := m.l.Text
	if n, known := items.Length.Small(); known && n <= listedLength {
		joined := t.Str("")
		for i, item := range m.l.firstItems(items, n) {
			if i > 0 {
				joined = t.Concat(joined, a.Term)
			}
			joined = t.Concat(joined, m.l.textOf(a.Type, item))
		}
		return m.l.Scalar(a.Type, joined)
	}
	m.l.everyIndex(items.Length, func(i *logic.Term) *logic.Term {
		m.l.textOf(a.Type, items.At(i))
		return m.l.True
	})
	k, item := m.l.NewVariable("k", logic.Int), t.Str("")
	for i, c := range items.At(k) {
		switch atom := m.l.plain(c.Atom); {
		case atom.Kind() != a.Kind():
		case i == 0:
			item = atom.Term
		default:
			item = m.l.Ite(c.When, atom.Term, item)
		}
	}
	return m.l.Scalar(a.Type, t.Join(a.Term, items.Length, k, item))
}
