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
	m.l.overwrite(a, symbolic.Contents{Sequence: items}, false)
}

func (m listModel) binary(op string, a, b symbolic.Atom) symbolic.Value {
	if op != "+" {
		return m.l.badOperands(op, a, b)
	}
	return m.l.newList(m.l.Concat(m.l.itemsOf(a), m.l.itemsOf(b)))
}

func (m listModel) repeat(a symbolic.Atom, times *logic.Term) symbolic.Value {
	return m.l.newList(m.l.Repeat(m.l.itemsOf(a), times))
}

func (m listModel) inPlace(op string, a symbolic.Atom, operand symbolic.Value) (symbolic.Value, bool) {
	switch op {
	case "+":
		m.extend(a, m.l.collect(m.l.iterator(operand)))
	case "*":
		times := m.l.index(operand)
		m.replace(a, m.l.Repeat(m.l.itemsOf(a), times))
	default:
		return nil, false
	}
	return m.l.Just(a), true
}

func (m listModel) extend(a symbolic.Atom, more *symbolic.Sequence) {
	m.replace(a, m.l.Concat(m.l.itemsOf(a), m.l.admitAll(more, a.Type, 0)))
}

func (m listModel) item(a symbolic.Atom, at subscript) symbolic.Value {
	if at.bounds != nil {
		return m.l.newList(m.l.slice(m.l.itemsOf(a), at.bounds))
	}
	return m.l.element(m.l.itemsOf(a), at.index)
}

func (m listModel) setItem(a symbolic.Atom, at subscript, v symbolic.Value) {
	if at.bounds != nil {
		m.setSlice(a, at.bounds, m.l.admitAll(m.l.collect(m.l.iterator(v)), a.Type, 0))
		return
	}
	items := m.l.itemsOf(a)
	position := m.l.position(m.l.index(at.index), items.Length)
	m.l.overwrite(a, symbolic.Contents{Sequence: m.l.Update(items, position, m.l.admit(v, a.Type, 0))}, true)
}

func (m listModel) setSlice(a symbolic.Atom, bounds []symbolic.Value, others *symbolic.Sequence) {
	items := m.l.itemsOf(a)
	w := m.l.window(bounds, items.Length)
	m.l.within(m.l.Eq(w.step, m.l.Int(1)), "changing a slice that has a step")
	m.replace(a, m.l.Splice(items, w.start, m.l.Add(w.start, w.length), others))
}

func (m listModel) deleteItem(a symbolic.Atom, at subscript) {
	if at.bounds != nil {
		m.setSlice(a, at.bounds, m.l.SequenceOf())
		return
	}
	m.take(a, m.l.position(m.l.index(at.index), m.length(a)))
}

// take removes the item at a position, and returns it.
func (m listModel) take(a symbolic.Atom, position *logic.Term) symbolic.Value {
	items := m.l.itemsOf(a)
	m.replace(a, m.l.Splice(items, position, m.l.Plus(position, 1), m.l.SequenceOf()))
	return items.At(position)
}

func (m listModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	switch name {
	case "append":
		m.extend(a, m.l.SequenceOf(m.l.positional(call, 1, 1)...))
	case "extend":
		var more *symbolic.Sequence
		m.l.operandFor(a, call, func() { more = m.l.pack(m.l.drain(m.l.plainArguments(call, 1, 1)[0])) })
		m.extend(a, more)
	case "insert":
		args := m.l.positional(call, 2, 2)
		items := m.l.itemsOf(a)
		position := m.l.clamp(m.l.index(args[0]), items.Length)
		m.replace(a, m.l.Splice(items, position, position, m.l.SequenceOf(m.l.admit(args[1], a.Type, 0))))
	case "pop":
		index := append(m.l.positional(call, 0, 1), m.l.IntValue(m.l.Int(-1)))[0]
		return m.take(a, m.l.position(m.l.index(index), m.length(a)))
	case "remove":
		wanted := m.l.positional(call, 1, 1)[0]
		m.take(a, m.l.find(m.l.itemsOf(a), wanted))
	case "clear":
		m.l.positional(call, 0, 0)
		m.replace(a, m.l.SequenceOf())
	case "copy":
		m.l.positional(call, 0, 0)
		return m.l.newList(m.l.itemsOf(a))
	case "reverse":
		m.l.positional(call, 0, 0)
		m.l.overwrite(a, symbolic.Contents{Sequence: m.l.Reverse(m.l.itemsOf(a))}, true)
	case "sort":
		m.l.sortInPlace(a, call)
	default:
		return m.sequenceModel.method(a, name, call)
	}
	return m.l.NoneValue()
}
