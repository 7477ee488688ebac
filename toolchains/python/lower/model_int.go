package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/ints"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/types"
)

// intModel is the model of int and bool.
type intModel struct{ indivisible }

func isInt(a symbolic.Atom) bool { return a.Kind() == types.Int || a.Kind() == types.Bool }

// intOf is the number that an int or a bool stands for.
func (l *lowerer) intOf(a symbolic.Atom) *logic.Term {
	if a.Kind() == types.Bool {
		return l.Count(a.Term)
	}
	return a.Term
}

// index is a value where Python wants an integer, such as a subscript or a bound of a range.
func (l *lowerer) index(v symbolic.Value) *logic.Term {
	number := l.each(v, func(a symbolic.Atom) symbolic.Value {
		switch a = l.plain(a); {
		case isInt(a):
			return l.IntValue(l.intOf(a))
		case l.familyOf(a) == custom:
			return lacks("use as an integer", a)
		}
		return l.raise("TypeError", a.Type.String()+" is used as an integer")
	})
	if len(number) == 0 {
		return l.Int(0)
	}
	return number[0].Term
}

func (m intModel) truth(a symbolic.Atom) *logic.Term {
	if a.Kind() == types.Bool {
		return a.Term
	}
	return m.Not(m.Eq(a.Term, m.Int(0)))
}

func (m intModel) equal(a, b symbolic.Atom) *logic.Term {
	if a.Kind() == b.Kind() {
		return m.Eq(a.Term, b.Term)
	}
	return m.Eq(m.intOf(a), m.intOf(b))
}

func (m intModel) order(op string, a, b symbolic.Atom) *logic.Term {
	return m.orderInts(op, m.intOf(a), m.intOf(b))
}

func (l *lowerer) orderInts(op string, x, y *logic.Term) *logic.Term {
	if op[0] == '>' {
		x, y = y, x
	}
	if len(op) == 2 {
		return l.Le(x, y)
	}
	return l.Lt(x, y)
}

func (m intModel) unary(op string, a symbolic.Atom) symbolic.Value {
	switch x := m.intOf(a); op {
	case "+":
		return m.IntValue(x)
	case "-":
		return m.IntValue(m.Neg(x))
	case "~":
		return m.IntValue(m.Sub(m.Int(-1), x))
	case "abs":
		return m.IntValue(m.Abs(x))
	}
	return m.lacking.unary(op, a)
}

func (m intModel) binary(op string, a, b symbolic.Atom) symbolic.Value {
	switch x, y := m.intOf(a), m.intOf(b); op {
	case "+":
		return m.IntValue(m.Add(x, y))
	case "-":
		return m.IntValue(m.Sub(x, y))
	case "*":
		return m.IntValue(m.Mul(x, y))
	case "//", "%", "divmod":
		return m.divide(op, x, y)
	case "**":
		m.within(m.Le(m.Int(0), y), "an int to a power that may be negative")
		return m.IntValue(ints.Power(m.Builder, x, y))
	case "/":
		return m.trueDivide(x, y)
	case "&", "|", "^", "<<", ">>":
		return m.bitwise(op, a, b)
	}
	return m.badOperands(op, a, b)
}

func (m intModel) divide(op string, x, y *logic.Term) symbolic.Value {
	m.raiseIf(m.Eq(y, m.Int(0)), "ZeroDivisionError", "the divisor is zero")
	quotient, remainder := ints.DivMod(m.Builder, x, y)
	switch op {
	case "//":
		return m.IntValue(quotient)
	case "%":
		return m.IntValue(remainder)
	}
	return m.TupleValue(m.IntValue(quotient), m.IntValue(remainder))
}
