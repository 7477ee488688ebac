package lower

import (
	"strings"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
)

type noneModel struct{ indivisible }

func (m noneModel) truth(symbolic.Atom) *logic.Term { return m.l.False }

func (m noneModel) equal(_, _ symbolic.Atom) *logic.Term { return m.l.True }

func (m noneModel) order(op string, a, b symbolic.Atom) *logic.Term {
	return m.l.condition(m.l.badOperands(op, a, b))
}

func (m noneModel) unary(op string, _ symbolic.Atom) symbolic.Value {
	return m.l.raise("TypeError", "`"+op+"` is applied to None")
}

func (m noneModel) binary(op string, a, b symbolic.Atom) symbolic.Value {
	return m.l.badOperands(op, a, b)
}

func (m noneModel) attribute(a symbolic.Atom, name string) symbolic.Value {
	if strings.HasPrefix(name, "__") {
		return m.lacking.attribute(a, name)
	}
	return m.l.raise("AttributeError", "None has no attribute `"+name+"`")
}

func (m noneModel) setAttribute(a symbolic.Atom, name string, _ symbolic.Value) { m.attribute(a, name) }

func (m noneModel) method(a symbolic.Atom, name string, _ *syntax.Node) symbolic.Value {
	return m.attribute(a, name)
}
