package floats

import (
	"math"
	"math/big"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/ints"
)

// Limits on the whole exponents for which the exact power is worked out.
const (
	highestProduct = 4
	// constantBits bounds the numerator and the denominator of a power of a constant.
	constantBits = 1 << 15
)

// A Power is what C's pow gives, and when Python refuses that.
type Power struct {
	Float
	// DividesByZero, Complex and Overflows exclude each other.
	DividesByZero, Complex, Overflows *logic.Term
}

// Pow is x ** y.
func (t *Theory) Pow(x, y Float) Power {
	size, whole := t.size(x), t.IsInteger(y)
	_, parity := ints.DivMod(t.Builder, t.Floor(y), t.Int(2))
	isOne := t.Or(t.IsZero(y), t.Is(x, "==", 1))
	nan := t.And(t.Not(isOne), t.Or(x.NaN, y.NaN))
	ordinary := t.And(t.IsFinite(x), t.Not(t.IsZero(x)), t.IsFinite(y))
	limit := t.Ite(t.Eq(t.Lt(t.one(), size), t.Lt(t.zero(), y.units)), t.infinity(), t.zero())
	result := t.Ite(t.Or(isOne, t.Eq(size, t.one())), t.one(), t.Ite(ordinary, t.raise(size, y.units), limit))
	isComplex := t.And(ordinary, x.Minus, t.Not(whole))
	return Power{
		Float:         t.signed(nan, t.And(x.Minus, whole, t.Eq(parity, t.Int(1))), result),
		DividesByZero: t.And(t.IsZero(x), t.IsFinite(y), t.Is(y, "<", 0)),
		Complex:       isComplex,
		Overflows:     t.And(ordinary, t.Not(isComplex), t.Not(t.bounded(result))),
	}
}

// raise is pow for a positive base, where both arguments are finite.
func (t *Theory) raise(base, exponent *logic.Term) *logic.Term {
	low, high := t.bracketPower(base, exponent)
	if low == high {
		return low
	}
	power := t.Arbitrary(t.Function("float power", logic.Int, base, exponent))
	return t.Describe(power, func() *logic.Term {
		one := t.one()
		fact := t.And(
			t.between(low, power, high),
			t.Implies(t.Eq(t.Lt(one, base), t.Lt(t.zero(), exponent)), t.Le(one, power)),
			t.Implies(t.differ(t.Lt(one, base), t.Lt(t.zero(), exponent)), t.Le(power, one)),
			t.Implies(t.between(t.zero(), exponent, one), t.between(t.Min(base, one), power, t.Max(base, one))),
			t.Implies(t.Le(one, exponent), t.Ite(t.Le(one, base), t.Le(base, power), t.Le(power, base))),
			t.powerInRange(power, base, exponent),
		)
		if exponent == t.units(0.5) {
			root := t.Sqrt(newFloat(t.False, t.False, base)).units
			fact = t.And(fact, t.atMost(t.Mul(t.twoTo(precision-1), t.Sub(power, root)), root))
		}
		applies := t.And(t.Lt(t.zero(), base), t.bounded(base), t.bounded(exponent), t.differ(exponent, t.zero()))
		return t.And(t.between(t.zero(), power, t.infinity()), t.Implies(applies, fact))
	})
}

// powerInRange says for some sizes of base which exponents lead neither to overflow nor to 0.
func (t *Theory) powerInRange(power, base, exponent *logic.Term) *logic.Term {
	const safeBits = 1000
	fact := t.True
	for _, bits := range []int{1, 2, 4, 10, 20, 50, 100, 250, 500} {
		small, large := t.Le(base, t.units(math.Ldexp(1, bits))), t.Le(t.units(math.Ldexp(1, -bits)), base)
		positive := t.Lt(t.zero(), exponent)
		fact = t.And(fact, t.Implies(t.atMost(exponent, t.units(float64(safeBits/bits))), t.And(
			t.Implies(t.Ite(positive, small, large), t.Le(power, t.units(math.Ldexp(1, safeBits)))),
			t.Implies(t.Ite(positive, large, small), t.Le(t.units(math.Ldexp(1, -safeBits)), power)))))
	}
	return fact
}

// bracketPower gives floats on either side of a power, as close as it can.
func (t *Theory) bracketPower(base, exponent *logic.Term) (low, high *logic.Term) {
	n := 0
	if exponent.Value != nil {
		if f := Decode(exponent.Value); f == math.Floor(f) && math.Abs(f) <= constantBits {
			n = int(f)
		}
	}
	switch {
	case n != 0 && base.Value != nil && base.Value.Sign() > 0:
		value, times := new(big.Rat).SetFrac(base.Value, t.one().Value), max(n, -n)
		if n < 0 {
			value.Inv(value)
		}
		if max(value.Num().BitLen(), value.Denom().BitLen())*times <= constantBits {
			raised := func(x *big.Int) *big.Int { return new(big.Int).Exp(x, big.NewInt(int64(times)), nil) }
			return t.bracket(t.Mul(t.one(), t.Big(raised(value.Num()))), raised(value.Denom()))
		}
	case 2 <= n && n <= highestProduct:
		exact := base
		for range n - 1 {
			exact = t.times(exact, base)
		}
		return t.bracket(exact, t.twoTo(uint(n-1)*unitBits).Value)
	}
	return t.zero(), t.infinity()
}

// bracket gives the least and the greatest result of a C library whose error is at most three
// quarters of a unit in the last place. They round the exact value, moved by a quarter each way.
func (t *Theory) bracket(numerator *logic.Term, denominator *big.Int) (low, high *logic.Term) {
	const quarterBits = precision + 1
	divisor := t.Big(new(big.Int).Lsh(denominator, quarterBits))
	exact, quarter := t.Mul(t.twoTo(quarterBits), numerator), t.Max(numerator, t.Big(new(big.Int).Lsh(denominator, precision-1)))
	return t.nearest(t.Sub(exact, quarter), divisor).result, t.nearest(t.Add(exact, quarter), divisor).result
}
