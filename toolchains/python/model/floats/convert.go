package floats

import (
	"math/big"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/ints"
)

// FromInt is the float nearest to an int, and says when that is too large.
func (t *Theory) FromInt(n *logic.Term) (x Float, overflows *logic.Term) {
	r := t.nearest(t.Mul(t.one(), n), t.Int(1))
	units := t.Ite(t.atMost(n, t.twoTo(precision)), r.numerator, r.result)
	return newFloat(t.False, t.Lt(n, t.zero()), units), t.Not(t.Lt(t.Abs(n), t.Big(firstOverflow())))
}

// firstOverflow is the least int that rounds to infinity.
func firstOverflow() *big.Int {
	return new(big.Int).Lsh(big.NewInt(1<<(precision+1)-1), infinityBits-unitBits-precision-1)
}

// Ratio is m / n for two ints, rounded once. It means nothing where n is 0.
func (t *Theory) Ratio(m, n *logic.Term) (x Float, overflows *logic.Term) {
	dividend, divisor := t.Abs(m), t.Abs(n)
	r := t.nearest(t.Mul(t.one(), dividend), divisor)
	t.know(r, t.Implies(t.Le(dividend, t.twoTo(precision)), t.Le(r.result, r.numerator)))
	x = t.signed(t.False, t.differ(t.Lt(m, t.zero()), t.Lt(n, t.zero())), r.result)
	x.ratio = &ratio{m, n}
	return x, t.Le(t.Mul(t.Big(firstOverflow()), divisor), dividend)
}

// Floor is math.floor. Like Ceil, Trunc and Round, it means nothing unless x is finite.
func (t *Theory) Floor(x Float) *logic.Term {
	whole, _ := ints.DivMod(t.Builder, x.units, t.one())
	if x.ratio == nil {
		return whole
	}
	// For ints this small the error is less than 1 / divisor, so it reaches no whole number.
	m, n, limit := x.ratio.dividend, x.ratio.divisor, t.Plus(t.twoTo(precision), -1)
	exact, _ := ints.DivMod(t.Builder, m, n)
	return t.Ite(t.And(t.atMost(m, limit), t.between(t.Int(1), n, limit)), exact, whole)
}

// Ceil is math.ceil.
func (t *Theory) Ceil(x Float) *logic.Term { return t.Neg(t.Floor(t.Negate(x))) }

// Trunc is int(x).
func (t *Theory) Trunc(x Float) *logic.Term { return t.Ite(x.Minus, t.Ceil(x), t.Floor(x)) }

// Round is round(x).
func (t *Theory) Round(x Float) *logic.Term { return ints.Nearest(t.Builder, x.units, t.one()) }

// IsInteger is x.is_integer().
func (t *Theory) IsInteger(x Float) *logic.Term {
	return t.And(t.IsFinite(x), t.Eq(x.units, t.Mul(t.one(), t.Floor(x))))
}

// Beyond these numbers of digits, round() changes nothing or leaves nothing.
const (
	mostDigits   = 323
	fewestDigits = -308
)

// RoundTo is round(x, digits), and says when that is too large.
func (t *Theory) RoundTo(x Float, digits *logic.Term) (result Float, overflows *logic.Term) {
	var size *logic.Term
	switch n, small := digits.Small(); {
	case !small:
		size = t.roundToAny(t.size(x), digits)
	case n > mostDigits:
		size = t.size(x)
	case n < fewestDigits:
		size = t.zero()
	default:
		step := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(n, -n))), nil))
		if n > 0 {
			step.Inv(step)
		}
		step.Mul(step, new(big.Rat).SetInt(t.one().Value))
		steps := ints.Nearest(t.Builder, t.Mul(t.Big(step.Denom()), t.size(x)), t.Big(step.Num()))
		size = t.scaled(steps, step.Num(), step.Denom()).result
	}
	overflows = t.And(t.Lt(digits, t.zero()), t.IsFinite(x), t.Not(t.bounded(size)))
	return t.Choose(t.IsFinite(x), t.signed(t.False, x.Minus, size), x), overflows
}

// roundToAny knows that rounding to decimal places crosses no whole number, and that no rounding more than doubles.
func (t *Theory) roundToAny(size, digits *logic.Term) *logic.Term {
	r := t.Arbitrary(t.Function("float to digits", logic.Int, size, digits))
	return t.Describe(r, func() *logic.Term {
		x := newFloat(t.False, t.False, size)
		return t.Implies(t.IsFinite(x), t.Implies(t.Le(t.zero(), size), t.And(
			t.between(t.zero(), r, t.Min(t.Mul(t.Int(2), size), t.infinity())),
			t.Implies(t.Le(t.zero(), digits), t.between(t.Mul(t.one(), t.Floor(x)), r, t.Mul(t.one(), t.Ceil(x)))))))
	})
}
