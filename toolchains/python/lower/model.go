package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// A model gives the operations on one kind of value. An operation on two
// operands goes to the model that modelOfPair picks, with the operands in order.
type model interface {
	truth(a symbolic.Atom) *logic.Term
	equal(a, b symbolic.Atom) *logic.Term
	// order is <, <=, > or >=; for an object, != too.
	order(op string, a, b symbolic.Atom) *logic.Term
	// unary is -, +, ~ or "abs".
	unary(op string, a symbolic.Atom) symbolic.Value
	binary(op string, a, b symbolic.Atom) symbolic.Value
	// inPlace is an augmented assignment, if that differs from the plain operator.
	inPlace(op string, a symbolic.Atom, operand symbolic.Value) (symbolic.Value, bool)
	repeat(a symbolic.Atom, times *logic.Term) symbolic.Value

	length(a symbolic.Atom) *logic.Term
	contains(a symbolic.Atom, item symbolic.Value) *logic.Term
	iterate(a symbolic.Atom) iterator
	item(a symbolic.Atom, at subscript) symbolic.Value
	setItem(a symbolic.Atom, at subscript, v symbolic.Value)
	deleteItem(a symbolic.Atom, at subscript)

	attribute(a symbolic.Atom, name string) symbolic.Value
	setAttribute(a symbolic.Atom, name string, v symbolic.Value)
	// method evaluates the arguments of a call of that attribute, and calls it.
	method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value
}

func (l *lowerer) modelOf(a symbolic.Atom) model {
	base := lacking{l}
	switch a.Kind() {
	case types.None:
		return noneModel{indivisible{base}}
	case types.Bool, types.Int:
		return intModel{indivisible{base}}
	case types.Float:
		return floatModel{indivisible{base}}
	case types.Str, types.Bytes:
		return textModel{base}
	case types.Tuple, types.VarTuple:
		if a.Type.Name != "" {
			return namedTupleModel{tupleModel{sequenceModel{base}}}
		}
		return tupleModel{sequenceModel{base}}
	case types.List:
		return listModel{sequenceModel{base}}
	case types.Dict:
		return dictModel{tableModel{base}}
	case types.Set, types.FrozenSet:
		return setModel{tableModel{base}}
	}
	return l.modelOfCustom(a)
}

// lacking is the model that has no operations. Every other one starts from it.
// The lowerer is not embedded, or the compiler would wrap each of its methods for each model.
type lacking struct{ l *lowerer }

// refuseForeignType blames the type, if that is why nothing can be done with a value.
func refuseForeignType(a symbolic.Atom) {
	if a.Type.Foreign != nil && a.Type.Facade == "" {
		unsupported("%v", a.Type.Foreign)
	}
}

func lacks(what string, a symbolic.Atom) symbolic.Value {
	refuseForeignType(a)
	return unsupported("%s on a value of type `%s`", what, a.Type)
}

func lacksPair(op string, a, b symbolic.Atom) symbolic.Value {
	refuseForeignType(a)
	refuseForeignType(b)
	return unsupported("`%s %s %s`", a.Type, op, b.Type)
}

func (m lacking) truth(a symbolic.Atom) *logic.Term { return m.l.condition(lacks("a truth test", a)) }

func (m lacking) equal(a, b symbolic.Atom) *logic.Term { return m.l.condition(lacksPair("==", a, b)) }

func (m lacking) order(op string, a, b symbolic.Atom) *logic.Term {
	return m.l.condition(lacksPair(op, a, b))
}

func (lacking) unary(op string, a symbolic.Atom) symbolic.Value { return lacks("`"+op+"`", a) }

func (lacking) binary(op string, a, b symbolic.Atom) symbolic.Value { return lacksPair(op, a, b) }

func (lacking) inPlace(string, symbolic.Atom, symbolic.Value) (symbolic.Value, bool) {
	return nil, false
}

func (lacking) repeat(a symbolic.Atom, _ *logic.Term) symbolic.Value { return lacks("`*`", a) }

func (m lacking) length(a symbolic.Atom) *logic.Term { return m.l.condition(lacks("`len`", a)) }

func (m lacking) contains(a symbolic.Atom, _ symbolic.Value) *logic.Term {
	return m.l.condition(lacks("`in`", a))
}

func (lacking) iterate(a symbolic.Atom) iterator {
	lacks("iteration", a)
	return iterator{}
}

func (lacking) item(a symbolic.Atom, _ subscript) symbolic.Value { return lacks("`[...]`", a) }

func (lacking) setItem(a symbolic.Atom, _ subscript, _ symbolic.Value) { lacks("`[...] =`", a) }

func (lacking) deleteItem(a symbolic.Atom, _ subscript) { lacks("`del [...]`", a) }

func (lacking) attribute(a symbolic.Atom, name string) symbolic.Value {
	return lacks("`."+name+"`", a)
}

func (lacking) setAttribute(a symbolic.Atom, name string, _ symbolic.Value) {
	lacks("`."+name+" =`", a)
}

func (lacking) method(a symbolic.Atom, name string, _ *syntax.Node) symbolic.Value {
	return lacks("`."+name+"()`", a)
}

// indivisible is the start of the models of values that are no containers.
type indivisible struct{ lacking }

func (m indivisible) noContainer(a symbolic.Atom) symbolic.Value {
	return m.l.raise("TypeError", a.Type.String()+" is used as a container")
}

func (m indivisible) length(a symbolic.Atom) *logic.Term {
	m.noContainer(a)
	return m.l.Int(0)
}

func (m indivisible) contains(a symbolic.Atom, _ symbolic.Value) *logic.Term {
	return m.l.condition(m.noContainer(a))
}

func (m indivisible) iterate(a symbolic.Atom) iterator {
	m.noContainer(a)
	return m.l.over(m.l.SequenceOf())
}

func (m indivisible) item(a symbolic.Atom, _ subscript) symbolic.Value { return m.noContainer(a) }

func (m indivisible) setItem(a symbolic.Atom, _ subscript, _ symbolic.Value) { m.noContainer(a) }

func (m indivisible) deleteItem(a symbolic.Atom, _ subscript) { m.noContainer(a) }
