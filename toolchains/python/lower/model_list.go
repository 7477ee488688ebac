package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

type listModel struct{ sequenceModel }

func (l *lowerer) listDisplay(n *syntax.Node) symbolic.Value { return l.newList(l.spread(n.Kids)) }

// newList makes a list at the current node.
func (l *lowerer) newList(items *symbolic.Sequence) symbolic.Value {
	if l.dead() {
		return nil
	}
	t := l.displayType(types.New(types.List, "", l.elementType(items)))
	return l.Just(l.allocate(t, symbolic.Contents{Sequence: l.admitAll(items, t, 0)}))
}

func (m listModel) replace(a symbolic.Atom, items *symbolic.Sequence) {
	m.overwrite(a, symbolic.Contents{Sequence: items}, false)
}

func (m listModel) binary(op string, a, b symbolic.Atom) symbolic.Value {
	if op != "+" {
		return m.badOperands(op, a, b)
	}
	return m.newList(m.Concat(m.itemsOf(a), m.itemsOf(b)))
}

func (m listModel) repeat(a symbolic.Atom, times *logic.Term) symbolic.Value {
	return m.newList(m.Repeat(m.itemsOf(a), times))
}

func (m listModel) inPlace(op string, a symbolic.Atom, operand symbolic.Value) (symbolic.Value, bool) {
	switch op {
	case "+":
		m.extend(a, m.collect(m.iterator(operand)))
	case "*":
		times := m.index(operand)
		m.replace(a, m.Repeat(m.itemsOf(a), times))
	default:
		return nil, false
	}
	return m.Just(a), true
}

func (m listModel) extend(a symbolic.Atom, more *symbolic.Sequence) {
	m.replace(a, m.Concat(m.itemsOf(a), m.admitAll(more, a.Type, 0)))
}

func (m listModel) item(a symbolic.Atom, at subscript) symbolic.Value {
	if at.bounds != nil {
		return m.newList(m.slice(m.itemsOf(a), at.bounds))
	}
	return m.element(m.itemsOf(a), at.index)
}

func (m listModel) setItem(a symbolic.Atom, at subscript, v symbolic.Value) {
	if at.bounds != nil {
		m.setSlice(a, at.bounds, m.admitAll(m.collect(m.iterator(v)), a.Type, 0))
		return
	}
	items := m.itemsOf(a)
	position := m.position(m.index(at.index), items.Length)
	m.overwrite(a, symbolic.Contents{Sequence: m.Update(items, position, m.admit(v, a.Type, 0))}, true)
}

func (m listModel) setSlice(a symbolic.Atom, bounds []symbolic.Value, others *symbolic.Sequence) {
	items := m.itemsOf(a)
	w := m.window(bounds, items.Length)
	m.within(m.Eq(w.step, m.Int(1)), "changing a slice that has a step")
	m.replace(a, m.Splice(items, w.start, m.Add(w.start, w.length), others))
}

func (m listModel) deleteItem(a symbolic.Atom, at subscript) {
	if at.bounds != nil {
		m.setSlice(a, at.bounds, m.SequenceOf())
		return
	}
	m.take(a, m.position(m.index(at.index), m.length(a)))
}

// take removes the item at a position, and returns it.
func (m listModel) take(a symbolic.Atom, position *logic.Term) symbolic.Value {
	items := m.itemsOf(a)
	m.replace(a, m.Splice(items, position, m.Plus(position, 1), m.SequenceOf()))
	return items.At(position)
}

func (m listModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	switch name {
	case "append":
		m.extend(a, m.SequenceOf(m.positional(call, 1, 1)...))
	case "extend":
		var more *symbolic.Sequence
		m.operandFor(a, call, func() { more = m.pack(m.drain(m.plainArguments(call, 1, 1)[0])) })
		m.extend(a, more)
	case "insert":
		args := m.positional(call, 2, 2)
		items := m.itemsOf(a)
		position := m.clamp(m.index(args[0]), items.Length)
		m.replace(a, m.Splice(items, position, position, m.SequenceOf(m.admit(args[1], a.Type, 0))))
	case "pop":
		index := append(m.positional(call, 0, 1), m.IntValue(m.Int(-1)))[0]
		return m.take(a, m.position(m.index(index), m.length(a)))
	case "remove":
		wanted := m.positional(call, 1, 1)[0]
		m.take(a, m.find(m.itemsOf(a), wanted))
	case "clear":
		m.positional(call, 0, 0)
		m.replace(a, m.SequenceOf())
	case "copy":
		m.positional(call, 0, 0)
		return m.newList(m.itemsOf(a))
	case "reverse":
		m.positional(call, 0, 0)
		m.overwrite(a, symbolic.Contents{Sequence: m.Reverse(m.itemsOf(a))}, true)
	case "sort":
		m.sortInPlace(a, call)
	default:
		return m.sequenceModel.method(a, name, call)
	}
	return m.NoneValue()
}
