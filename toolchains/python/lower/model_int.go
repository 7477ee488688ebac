package lower

import (
	"cmp"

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
	return m.l.Not(m.l.Eq(a.Term, m.l.Int(0)))
}

func (m intModel) equal(a, b symbolic.Atom) *logic.Term {
	if a.Kind() == b.Kind() {
		return m.l.Eq(a.Term, b.Term)
	}
	return m.l.Eq(m.l.intOf(a), m.l.intOf(b))
}

func (m intModel) order(op string, a, b symbolic.Atom) *logic.Term {
	return m.l.orderInts(op, m.l.intOf(a), m.l.intOf(b))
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
	switch x := m.l.intOf(a); op {
	case "+":
		return m.l.IntValue(x)
	case "-":
		return m.l.IntValue(m.l.Neg(x))
	case "~":
		return m.l.IntValue(ints.Invert(m.l.Builder, x))
	case "abs":
		return m.l.IntValue(m.l.Abs(x))
	}
	return m.lacking.unary(op, a)
}

func (m intModel) binary(op string, a, b symbolic.Atom) symbolic.Value {
	switch x, y := m.l.intOf(a), m.l.intOf(b); op {
	case "+":
		return m.l.IntValue(m.l.Add(x, y))
	case "-":
		return m.l.IntValue(m.l.Sub(x, y))
	case "*":
		return m.l.IntValue(m.l.Mul(x, y))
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
	return m.l.badOperands(op, a, b)
}

func (m intModel) divide(op string, x, y *logic.Term) symbolic.Value {
	m.l.raiseIf(m.l.Eq(y, m.l.Int(0)), "ZeroDivisionError", "the divisor is zero")
	quotient, remainder := ints.DivMod(m.l.Builder, x, y)
	switch op {
	case "//":
		return m.l.IntValue(quotient)
	case "%":
		return m.l.IntValue(remainder)
	}
	return m.l.TupleValue(m.l.IntValue(quotient), m.l.IntValue(remainder))
}

func (m intModel) trueDivide(x, y *logic.Term) symbolic.Value {
	m.l.raiseIf(m.l.Eq(y, m.l.Int(0)), "ZeroDivisionError", "the divisor is zero")
	quotient, overflows := m.l.Floats.Ratio(x, y)
	m.l.overflowIf(overflows, "a quotient is too large for a float")
	return m.l.FloatValue(quotient)
}

// power is a float if the exponent is negative. That it is not is a guess, which keeps floats out of most proofs.
func (m intModel) power(a, b symbolic.Atom) symbolic.Value {
	natural := m.l.Le(m.l.Int(0), m.l.intOf(b))
	whole := func() symbolic.Value { return m.l.IntValue(m.l.intPower(m.l.intOf(a), m.l.intOf(b))) }
	// Inside another guess, a negative exponent just makes that one fail.
	if guess := cmp.Or(m.l.guess, m.l.place()+" natural exponent"); natural != m.l.False && !m.l.options.Dropped[guess] {
		m.l.guessing(guess, func() { m.l.within(natural, "an int to a power that may be negative") })
		return whole()
	}
	return m.l.branch(natural, whole, func() symbolic.Value { return m.l.floatPower(m.l.floatOf(a), m.l.floatOf(b)) })
}

// bitwise gives a bool if both operands are bools.
func (m intModel) bitwise(op string, a, b symbolic.Atom) symbolic.Value {
	x, y := m.truth(a), m.truth(b)
	truth := m.l.Not(m.l.Eq(x, y))
	switch op {
	case "&":
		truth = m.l.And(x, y)
	case "|":
		truth = m.l.Or(x, y)
	}
	if a.Kind() == types.Bool && b.Kind() == types.Bool {
		return m.l.BoolValue(truth)
	}
	result := ints.Bitwise(m.l.Builder, op, m.l.intOf(a), m.l.intOf(b))
	return m.l.Just(symbolic.Atom{Type: types.IntType, Term: result, IsBool: m.l.And(m.isBool(a), m.isBool(b))})
}

func (m intModel) isBool(a symbolic.Atom) *logic.Term {
	if a.Kind() == types.Bool {
		return m.l.True
	}
	return a.IsBool
}

func (m intModel) shift(op string, x, places *logic.Term) symbolic.Value {
	m.l.raiseIf(m.l.Lt(places, m.l.Int(0)), "ValueError", "the shift count is negative")
	factor := ints.PowerOfTwo(m.l.Builder, places)
	if op == "<<" {
		return m.l.IntValue(m.l.Mul(x, factor))
	}
	quotient, _ := ints.DivMod(m.l.Builder, x, factor)
	return m.l.IntValue(quotient)
}

func (m intModel) attribute(a symbolic.Atom, name string) symbolic.Value {
	switch name {
	case "real", "numerator":
		return m.l.IntValue(m.l.intOf(a))
	case "imag":
		return m.l.IntValue(m.l.Int(0))
	case "denominator":
		return m.l.IntValue(m.l.Int(1))
	}
	return m.lacking.attribute(a, name)
}

func (m intModel) method(a symbolic.Atom, name string, call *syntax.Node) (result symbolic.Value) {
	switch x := m.l.intOf(a); name {
	case "bit_length":
		result = m.l.IntValue(ints.BitLength(m.l.Builder, x))
	case "bit_count":
		result = m.l.IntValue(ints.BitCount(m.l.Builder, x))
	case "conjugate":
		result = m.l.IntValue(x)
	case "as_integer_ratio":
		result = m.l.TupleValue(m.l.IntValue(x), m.l.IntValue(m.l.Int(1)))
	default:
		return m.lacking.method(a, name, call)
	}
	m.l.plainArguments(call, 0, 0)
	return result
}

// intPower is base ** exponent, for an exponent that is not negative.
func (l *lowerer) intPower(base, exponent *logic.Term) *logic.Term {
	switch {
	case !l.options.Inventive || exponent.Value != nil:
		return ints.Power(l.Builder, base, exponent)
	case !l.options.Small || len(l.Bound) > 0:
		return ints.InductivePower(l.Builder, base, exponent)
	}
	l.out.Bounds = l.And(l.out.Bounds, l.here(l.Le(exponent, l.Int(few+1))))
	power := l.Int(1)
	for n := 1; n <= few+1; n++ {
		power = l.Ite(l.Eq(exponent, l.Int(n)), ints.Power(l.Builder, base, l.Int(n)), power)
	}
	return power
}
