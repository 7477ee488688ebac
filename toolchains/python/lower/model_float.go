package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/floats"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// floatModel is the model of float. One of two operands may be an int.
type floatModel struct{ indivisible }

// floatOf is the float that a number is converted to for arithmetic.
func (l *lowerer) floatOf(a symbolic.Atom) floats.Float {
	if a.Kind() == types.Float {
		return l.Floats.Unpack(a.Term)
	}
	x, overflows := l.Floats.FromInt(l.intOf(a))
	l.overflowIf(overflows, "an int is too large for a float")
	return x
}

func (l *lowerer) overflowIf(condition *logic.Term, reason string) {
	l.sizesMatter = l.sizesMatter || condition != l.False
	l.raiseIf(condition, "OverflowError", reason)
}

func (m floatModel) truth(a symbolic.Atom) *logic.Term {
	return m.l.Not(m.l.Floats.IsZero(m.l.floatOf(a)))
}

func (m floatModel) equal(a, b symbolic.Atom) *logic.Term { return m.order("==", a, b) }

func (m floatModel) order(op string, a, b symbolic.Atom) *logic.Term {
	switch {
	case isInt(a):
		return m.order(mirrored(op), b, a)
	case isInt(b):
		return m.l.Floats.CompareInt(op, m.l.floatOf(a), m.l.intOf(b))
	}
	return m.l.Floats.Compare(op, m.l.floatOf(a), m.l.floatOf(b))
}

// mirrored is the comparison that means the same with its operands exchanged.
func mirrored(op string) string {
	switch op[0] {
	case '<':
		return ">" + op[1:]
	case '>':
		return "<" + op[1:]
	}
	return op
}

func (m floatModel) unary(op string, a symbolic.Atom) symbolic.Value {
	switch op {
	case "+":
		return m.l.Just(a)
	case "-":
		return m.l.FloatValue(m.l.Floats.Negate(m.l.floatOf(a)))
	case "abs":
		return m.l.FloatValue(m.l.Floats.Magnitude(m.l.floatOf(a)))
	}
	return m.l.raise("TypeError", "`"+op+"` is applied to a float")
}

func (m floatModel) binary(op string, a, b symbolic.Atom) symbolic.Value {
	switch op {
	case "+":
		return m.l.FloatValue(m.l.Floats.Sum(m.l.floatOf(a), m.l.floatOf(b)))
	case "-":
		return m.l.FloatValue(m.l.Floats.Difference(m.l.floatOf(a), m.l.floatOf(b)))
	case "*":
		return m.l.FloatValue(m.l.Floats.Product(m.l.floatOf(a), m.l.floatOf(b)))
	case "/", "//", "%", "divmod":
		return m.divide(op, m.l.floatOf(a), m.l.floatOf(b))
	case "**":
		return m.l.floatPower(m.l.floatOf(a), m.l.floatOf(b))
	}
	return m.l.badOperands(op, a, b)
}

func (m floatModel) divide(op string, x, y floats.Float) symbolic.Value {
	m.l.raiseIf(m.l.Floats.IsZero(y), "ZeroDivisionError", "the divisor is zero")
	switch op {
	case "/":
		return m.l.FloatValue(m.l.Floats.Quotient(x, y))
	case "//":
		return m.l.FloatValue(m.l.Floats.FloorQuotient(x, y))
	case "%":
		return m.l.FloatValue(m.l.Floats.Modulo(x, y))
	}
	return m.l.TupleValue(m.l.FloatValue(m.l.Floats.FloorQuotient(x, y)), m.l.FloatValue(m.l.Floats.Modulo(x, y)))
}

func (l *lowerer) floatPower(x, y floats.Float) symbolic.Value {
	power := l.Floats.Pow(x, y)
	l.raiseIf(power.DividesByZero, "ZeroDivisionError", "zero is raised to a negative power")
	l.within(l.Not(power.Complex), "a complex number, which is what a negative number to a fractional power is")
	l.overflowIf(power.Overflows, "a power is too large for a float")
	return l.FloatValue(power.Float)
}

func (m floatModel) attribute(a symbolic.Atom, name string) symbolic.Value {
	switch name {
	case "real":
		return m.l.Just(a)
	case "imag":
		return m.l.FloatValue(m.l.Floats.Constant(0))
	}
	return m.lacking.attribute(a, name)
}

func (m floatModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	switch name {
	case "is_integer":
		m.l.plainArguments(call, 0, 0)
		return m.l.BoolValue(m.l.Floats.IsInteger(m.l.floatOf(a)))
	case "conjugate":
		m.l.plainArguments(call, 0, 0)
		return m.l.Just(a)
	}
	return m.lacking.method(a, name, call)
}
