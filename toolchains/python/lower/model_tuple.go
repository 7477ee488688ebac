package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

type tupleModel struct{ sequenceModel }

// listedLength bounds the tuples that are kept item by item.
const listedLength = 256

func (l *lowerer) tupleDisplay(n *syntax.Node) symbolic.Value { return l.newTuple(l.spread(n.Kids)) }

func (l *lowerer) newTuple(s *symbolic.Sequence) symbolic.Value {
	if n, known := s.Length.Small(); known && n <= listedLength {
		return l.TupleValue(l.firstItems(s, n)...)
	}
	return l.Just(symbolic.Atom{Type: types.New(types.VarTuple, "", l.elementType(s)), Sequence: s})
}

func (l *lowerer) firstItems(s *symbolic.Sequence, n int) []symbolic.Value {
	items := make([]symbolic.Value, n)
	for i := range items {
		items[i] = s.At(l.Int(i))
	}
	return items
}

func (m tupleModel) binary(op string, a, b symbolic.Atom) symbolic.Value {
	if op != "+" {
		return m.l.badOperands(op, a, b)
	}
	return m.l.newTuple(m.l.Concat(m.l.itemsOf(a), m.l.itemsOf(b)))
}

func (m tupleModel) repeat(a symbolic.Atom, times *logic.Term) symbolic.Value {
	return m.l.newTuple(m.l.Repeat(m.l.itemsOf(a), times))
}

func (m tupleModel) item(a symbolic.Atom, at subscript) symbolic.Value {
	if at.bounds != nil {
		return m.l.newTuple(m.l.slice(m.l.itemsOf(a), at.bounds))
	}
	return m.l.element(m.l.itemsOf(a), at.index)
}

func (m tupleModel) setItem(a symbolic.Atom, at subscript, _ symbolic.Value) { m.deleteItem(a, at) }

func (m tupleModel) deleteItem(symbolic.Atom, subscript) {
	m.l.raise("TypeError", "a tuple cannot be changed")
}
