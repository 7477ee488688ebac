package floats

import (
	"math"
	"math/big"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/ints"
)

// A rounded says that result is the float nearest to numerator / denominator,
// all in units. It says nothing unless the denominator is positive.
type rounded struct{ result, numerator, denominator *logic.Term }

// exactly is a float as the rounding of itself.
func (t *Theory) exactly(units *logic.Term) rounded { return rounded{units, units, t.Int(1)} }

// nearest rounds a fraction of units to a float, with ties to even.
func (t *Theory) nearest(numerator, denominator *logic.Term) rounded {
	if numerator.Value != nil && denominator.Value != nil && denominator.Value.Sign() > 0 {
		return rounded{t.units(nearestTo(numerator.Value, denominator.Value)), numerator, denominator}
	}
	r := rounded{t.mark(t.Function("nearest float", logic.Int, numerator, denominator), rounding), numerator, denominator}
	t.Describe(r.result, func() *logic.Term {
		fact := t.And(t.atMost(r.result, t.infinity()), t.cut(r, math.MaxFloat64), t.cut(r, math.Inf(-1)))
		if denominator.Value != nil {
			fact = t.And(fact, t.accurate(r))
		}
		if denominator != t.Int(1) {
			fact = t.And(fact, t.cut(r, 0), t.cut(r, -math.SmallestNonzeroFloat64), t.faithful(r, t.one()))
		}
		return t.Implies(t.Lt(t.zero(), denominator), fact)
	})
	return r
}

// know adds a fact about a rounding.
func (t *Theory) know(r rounded, fact *logic.Term) {
	t.Attach(r.result, t.Implies(t.Lt(t.zero(), r.denominator), fact))
}

// accurate bounds the error by half a unit in the last place.
func (t *Theory) accurate(r rounded) *logic.Term {
	slack := t.Abs(r.numerator)
	if r.denominator != t.Int(1) {
		slack = t.Add(slack, t.Mul(t.twoTo(precision-1), r.denominator))
	}
	excess := t.Sub(t.Mul(r.result, r.denominator), r.numerator)
	return t.Implies(t.bounded(r.result), t.atMost(t.Mul(t.twoTo(precision), excess), slack))
}

func above(f float64) float64 { return math.Nextafter(f, math.Inf(1)) }
func below(f float64) float64 { return math.Nextafter(f, math.Inf(-1)) }

// gap says that a float is not strictly between f and the next one.
func (t *Theory) gap(units *logic.Term, f float64) *logic.Term {
	return t.Or(t.Le(units, t.units(f)), t.Le(t.units(above(f)), units))
}

// cut says exactly when the result is at most f.
func (t *Theory) cut(r rounded, f float64) *logic.Term {
	if math.IsInf(f, 1) {
		return t.True
	}
	low, high := t.units(f), t.units(above(f))
	twice, middle := t.Mul(t.Int(2), r.numerator), t.Mul(t.Add(low, high), r.denominator)
	down := t.Lt(twice, middle)
	if math.Float64bits(f)%2 == 0 {
		down = t.Le(twice, middle)
	}
	return t.Ite(down, t.Le(r.result, low), t.Le(high, r.result))
}

// faithful says that rounding does not cross a float.
func (t *Theory) faithful(r rounded, units *logic.Term) *logic.Term {
	return t.And(t.ordered(r, t.exactly(units)), t.ordered(t.exactly(units), r))
}

// ordered says that rounding keeps r <= s, as far as that can be said linearly.
func (t *Theory) ordered(r, s rounded) *logic.Term {
	return t.Implies(t.precedes(r, s), t.Le(r.result, s.result))
}

func (t *Theory) precedes(r, s rounded) *logic.Term {
	defined := t.And(t.Lt(t.zero(), r.denominator), t.Lt(t.zero(), s.denominator))
	if isLinear(r.numerator, s.denominator) && isLinear(s.numerator, r.denominator) {
		return t.And(defined, t.Le(t.Mul(r.numerator, s.denominator), t.Mul(s.numerator, r.denominator)))
	}
	return t.And(defined, t.between(t.zero(), r.numerator, s.numerator), t.Le(s.denominator, r.denominator))
}

func isLinear(x, y *logic.Term) bool { return x.Value != nil || y.Value != nil }

// keepsHalves says that rounding crosses no multiple of 0.5 that is small enough to be a float.
func (t *Theory) keepsHalves(r rounded) *logic.Term {
	half := t.units(0.5)
	halves, _ := ints.DivMod(t.Builder, r.numerator, t.Mul(half, r.denominator))
	low := t.Mul(half, halves)
	return t.Implies(t.Within(t.Neg(t.twoTo(precision)), halves, t.twoTo(precision)),
		t.And(t.faithful(r, low), t.Le(r.result, t.Add(low, half))))
}

// scaled rounds units * numerator / denominator, for a constant fraction.
func (t *Theory) scaled(units *logic.Term, numerator, denominator *big.Int) rounded {
	factor := new(big.Rat).SetFrac(numerator, denominator)
	return t.nearest(t.Mul(t.Big(factor.Num()), units), t.Big(factor.Denom()))
}

// scaledFloat is scaled for a size of a float, which a power of two changes without error in the normal range.
func (t *Theory) scaledFloat(size *logic.Term, numerator, denominator *big.Int) rounded {
	r := t.scaled(size, numerator, denominator)
	if isPowerOfTwo(numerator) && isPowerOfTwo(denominator) {
		normal := t.Le(t.Mul(t.units(0x1p-1022), r.denominator), r.numerator)
		if r.denominator == t.Int(1) {
			normal = t.True
		}
		t.know(r, t.Implies(t.And(normal, t.bounded(r.result)), t.Eq(t.Mul(r.result, r.denominator), r.numerator)))
	}
	return r
}

func isPowerOfTwo(n *big.Int) bool { return n.Sign() > 0 && int(n.TrailingZeroBits()) == n.BitLen()-1 }
