package floats

import (
	"math"
	"math/big"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/ints"
)

func (t *Theory) size(x Float) *logic.Term { return t.Ite(x.Minus, t.Neg(x.units), x.units) }

func (t *Theory) signed(nan, minus, size *logic.Term) Float {
	return newFloat(nan, minus, t.Ite(minus, t.Neg(size), size))
}

// withZero is the float that has these units, and that sign if they are 0.
func (t *Theory) withZero(nan, units, minusZero *logic.Term) Float {
	return newFloat(nan, t.Ite(t.Eq(units, t.zero()), minusZero, t.Lt(units, t.zero())), units)
}

func (t *Theory) differ(x, y *logic.Term) *logic.Term { return t.Not(t.Eq(x, y)) }

// Negate is -x.
func (t *Theory) Negate(x Float) Float {
	negated := newFloat(x.NaN, t.Not(x.Minus), t.Neg(x.units))
	if x.ratio != nil {
		negated.ratio = &ratio{t.Neg(x.ratio.dividend), x.ratio.divisor}
	}
	return negated
}

// WithSign is x with another sign bit.
func (t *Theory) WithSign(x Float, minus *logic.Term) Float { return t.signed(x.NaN, minus, t.size(x)) }

// Magnitude is abs(x).
func (t *Theory) Magnitude(x Float) Float { return t.WithSign(x, t.False) }

// Sum is x + y.
func (t *Theory) Sum(x, y Float) Float {
	r := t.nearest(t.Add(x.units, y.units), t.Int(1))
	for _, operand := range []*logic.Term{x.units, y.units} {
		twice := t.Mul(t.Int(2), operand)
		t.know(r, t.And(t.faithful(r, operand), t.Implies(t.bounded(twice), t.faithful(r, twice))))
	}
	nan := t.Or(x.NaN, y.NaN, t.And(t.IsInf(x), t.IsInf(y), t.differ(x.Minus, y.Minus)))
	units := t.Ite(t.bounded(x.units), t.Ite(t.bounded(y.units), r.result, y.units), x.units)
	return t.withZero(nan, units, t.And(x.Minus, y.Minus))
}

// Difference is x - y.
func (t *Theory) Difference(x, y Float) Float { return t.Sum(x, t.Negate(y)) }

// Product is x * y.
func (t *Theory) Product(x, y Float) Float {
	if x.units.Value != nil && y.units.Value == nil {
		x, y = y, x
	}
	a, b := t.size(x), t.size(y)
	var r rounded
	if b.Value != nil {
		r = t.scaledFloat(a, b.Value, t.one().Value)
	} else {
		r = t.nearest(t.times(a, b), t.one())
		t.know(r, t.faithful(r, b))
	}
	t.know(r, t.faithful(r, a))
	nan := t.Or(x.NaN, y.NaN, t.And(t.IsInf(x), t.IsZero(y)), t.And(t.IsZero(x), t.IsInf(y)))
	return t.signed(nan, t.differ(x.Minus, y.Minus), t.Ite(t.And(t.bounded(x.units), t.bounded(y.units)), r.result, t.infinity()))
}

// times is the exact product of two sizes, kept from the solver's nonlinear arithmetic.
func (t *Theory) times(a, b *logic.Term) *logic.Term {
	if a.ID > b.ID {
		a, b = b, a
	}
	p := t.mark(t.Function("float product", logic.Int, a, b), product)
	return t.Describe(p, func() *logic.Term {
		return t.And(t.tangent(p, t.zero(), t.zero()), t.againstFactor(p, a, b, t.one()), t.againstFactor(p, b, a, t.one()))
	})
}

// againstFactor compares a product p of a and b with a constant times b.
func (t *Theory) againstFactor(p, a, b, constant *logic.Term) *logic.Term {
	other := t.Mul(constant, b)
	return t.Implies(t.Le(t.zero(), b), t.And(t.Implies(t.Le(a, constant), t.Le(p, other)), t.Implies(t.Le(constant, a), t.Le(other, p))))
}

// tangent gives the sign of (a - u) * (b - v), for a product p of a and b and two constants.
func (t *Theory) tangent(p, u, v *logic.Term) *logic.Term {
	a, b := p.Args[0], p.Args[1]
	plane := t.Sub(t.Add(t.Mul(v, a), t.Mul(u, b)), t.Mul(u, v))
	return t.Ite(t.Or(t.Eq(a, u), t.Eq(b, v)), t.Eq(p, plane), t.Ite(t.Eq(t.Lt(a, u), t.Lt(b, v)), t.Lt(plane, p), t.Lt(p, plane)))
}

// Quotient is x / y. It means nothing where y is 0.
func (t *Theory) Quotient(x, y Float) Float {
	a, b := t.size(x), t.size(y)
	var r rounded
	if b.Value != nil && b.Value.Sign() > 0 {
		r = t.scaledFloat(a, t.one().Value, b.Value)
	} else {
		r = t.nearest(t.Mul(t.one(), a), b)
	}
	t.know(r, t.Implies(t.Le(t.zero(), a), t.shrinks(r, a, t.Le(t.one(), b), t.Le(b, t.one()))))
	nan := t.Or(x.NaN, y.NaN, t.And(t.IsInf(x), t.IsInf(y)))
	size := t.Ite(t.bounded(x.units), t.Ite(t.bounded(y.units), r.result, t.zero()), t.infinity())
	return t.signed(nan, t.differ(x.Minus, y.Minus), size)
}

// shrinks compares a quotient with its dividend.
func (t *Theory) shrinks(r rounded, dividend, byOneOrMore, byOneOrLess *logic.Term) *logic.Term {
	return t.And(t.Implies(byOneOrMore, t.Le(r.result, dividend)), t.Implies(byOneOrLess, t.Le(dividend, r.result)))
}

// Modulo is x % y. It means nothing where y is 0.
func (t *Theory) Modulo(x, y Float) Float {
	_, exact := ints.DivMod(t.Builder, x.units, y.units)
	r := t.nearest(exact, t.Int(1))
	t.know(r, t.faithful(r, y.units))
	// Only where the signs differ is the divisor added, which rounds.
	units := t.Ite(t.Or(t.Eq(x.Minus, y.Minus), t.IsZero(x)), exact, t.Ite(t.bounded(y.units), r.result, y.units))
	defined := t.And(t.IsFinite(x), t.Not(y.NaN), t.Not(t.IsZero(y)))
	return t.withZero(t.Not(defined), t.Ite(defined, units, t.zero()), y.Minus)
}

// Remainder is C's fmod, whose result has the sign of x.
func (t *Theory) Remainder(x, y Float) Float {
	return t.WithSign(t.Modulo(t.Magnitude(x), t.Magnitude(y)), x.Minus)
}

// FloorQuotient is x // y. It means nothing where y is 0.
func (t *Theory) FloorQuotient(x, y Float) Float {
	// CPython rounds twice on the way, which cannot move a quotient this small to another whole number.
	const exactBits = 50
	quotient, _ := ints.DivMod(t.Builder, x.units, y.units)
	exact := t.Mul(t.one(), quotient)
	large := t.Arbitrary(t.Function("float floor quotient", logic.Int, x.units, y.units))
	isSmall := t.atMost(quotient, t.twoTo(exactBits))
	t.Describe(large, func() *logic.Term {
		near := t.atMost(t.Mul(t.twoTo(exactBits-2), t.Sub(large, exact)), t.Abs(exact))
		huge := t.And(t.Le(t.units(0x1p1022), t.Abs(large)), t.Eq(t.Lt(large, t.zero()), t.Lt(exact, t.zero())))
		return t.And(t.atMost(large, t.infinity()), t.Implies(t.Not(isSmall), t.Ite(t.atMost(exact, t.units(0x1p1023)), near, huge)))
	})
	return t.withZero(t.Or(t.Not(t.IsFinite(x)), y.NaN), t.Ite(isSmall, exact, large), t.differ(x.Minus, y.Minus))
}

// Sqrt is the square root. It means nothing where x is below 0.
func (t *Theory) Sqrt(x Float) Float {
	size := t.size(x)
	if size.Value != nil {
		return t.signed(x.NaN, x.Minus, t.Big(rootOf(size.Value)))
	}
	r := t.mark(t.Function("float root", logic.Int, size), root)
	t.Describe(r, func() *logic.Term {
		return t.Implies(t.between(t.zero(), size, t.infinity()), t.And(
			t.between(t.Min(size, t.one()), r, t.Max(size, t.one())),
			t.Ite(t.bounded(size), t.Le(r, t.units(0x1p512)), t.Eq(r, t.infinity())),
			t.Implies(t.Eq(size, t.zero()), t.Eq(r, t.zero()))))
	})
	return t.signed(x.NaN, x.Minus, r)
}

func rootOf(units *big.Int) *big.Int { return unitsOf(math.Sqrt(math.Abs(Decode(units)))) }

// IsClose is math.isclose, for tolerances that are not negative.
func (t *Theory) IsClose(x, y, relative, absolute Float) *logic.Term {
	distance := t.Magnitude(t.Difference(y, x))
	within := func(z Float) *logic.Term { return t.Compare("<=", distance, t.Magnitude(t.Product(relative, z))) }
	return t.Or(t.Compare("==", x, y),
		t.And(t.Not(t.IsInf(x)), t.Not(t.IsInf(y)), t.Or(within(y), within(x), t.Compare("<=", distance, absolute))))
}
