package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/ints"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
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
		return m.IntValue(ints.Invert(m.Builder, x))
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
		return m.power(a, b)
	case "/":
		return m.trueDivide(x, y)
	case "&", "|", "^":
		return m.bitwise(op, a, b)
	case "<<", ">>":
		return m.shift(op, x, y)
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

func (m intModel) trueDivide(x, y *logic.Term) symbolic.Value {
	m.raiseIf(m.Eq(y, m.Int(0)), "ZeroDivisionError", "the divisor is zero")
	quotient, overflows := m.Floats.Ratio(x, y)
	m.overflowIf(overflows, "a quotient is too large for a float")
	return m.FloatValue(quotient)
}

// power is a float if the exponent is negative. That it is not is a guess, which keeps floats out of most proofs.
func (m intModel) power(a, b symbolic.Atom) symbolic.Value {
	natural := m.Le(m.Int(0), m.intOf(b))
	whole := func() symbolic.Value { return m.IntValue(ints.Power(m.Builder, m.intOf(a), m.intOf(b))) }
	if guess := m.place() + " natural exponent"; natural != m.False && !m.options.Dropped[guess] {
		m.guessing(guess, func() { m.within(natural, "an int to a power that may be negative") })
		return whole()
	}
	return m.branch(natural, whole, func() symbolic.Value { return m.floatPower(m.floatOf(a), m.floatOf(b)) })
}

// bitwise gives a bool if both operands are bools.
func (m intModel) bitwise(op string, a, b symbolic.Atom) symbolic.Value {
	x, y := m.truth(a), m.truth(b)
	truth := m.Not(m.Eq(x, y))
	switch op {
	case "&":
		truth = m.And(x, y)
	case "|":
		truth = m.Or(x, y)
	}
	if a.Kind() == types.Bool && b.Kind() == types.Bool {
		return m.BoolValue(truth)
	}
	result := ints.Bitwise(m.Builder, op, m.intOf(a), m.intOf(b))
	return m.Just(symbolic.Atom{Type: types.IntType, Term: result, IsBool: m.And(m.isBool(a), m.isBool(b))})
}

func (m intModel) isBool(a symbolic.Atom) *logic.Term {
	if a.Kind() == types.Bool {
		return m.True
	}
	return a.IsBool
}

func (m intModel) shift(op string, x, places *logic.Term) symbolic.Value {
	m.raiseIf(m.Lt(places, m.Int(0)), "ValueError", "the shift count is negative")
	factor := ints.PowerOfTwo(m.Builder, places)
	if op == "<<" {
		return m.IntValue(m.Mul(x, factor))
	}
	quotient, _ := ints.DivMod(m.Builder, x, factor)
	return m.IntValue(quotient)
}

func (m intModel) attribute(a symbolic.Atom, name string) symbolic.Value {
	switch name {
	case "real", "numerator":
		return m.IntValue(m.intOf(a))
	case "imag":
		return m.IntValue(m.Int(0))
	case "denominator":
		return m.IntValue(m.Int(1))
	}
	return m.lacking.attribute(a, name)
}

func (m intModel) method(a symbolic.Atom, name string, call *syntax.Node) (result symbolic.Value) {
	switch x := m.intOf(a); name {
	case "bit_length":
		result = m.IntValue(ints.BitLength(m.Builder, x))
	case "bit_count":
		result = m.IntValue(ints.BitCount(m.Builder, x))
	case "conjugate":
		result = m.IntValue(x)
	case "as_integer_ratio":
		result = m.TupleValue(m.IntValue(x), m.IntValue(m.Int(1)))
	default:
		return m.lacking.method(a, name, call)
	}
	m.plainArguments(call, 0, 0)
	return result
}
