package floats

import (
	"math"

	"axbuild/toolchains/logic"
)

// A span includes both of its ends.
type span struct{ low, high float64 }

// An Elementary is a function of one float that Python takes from the C library.
// Libraries differ in the last place, so only its domain and some bounds are known.
type Elementary struct {
	name string
	// domain holds the arguments, NaN apart, that raise no ValueError.
	domain span
	// bounds are pairs: an argument in the first span has a result in the second.
	bounds [][2]span
}

// ElementaryNamed finds a function of the math module.
func ElementaryNamed(name string) (Elementary, bool) {
	inf := math.Inf(1)
	const largest, tiny, right = math.MaxFloat64, math.SmallestNonzeroFloat64, math.Pi / 2
	all, finite, positive := span{-inf, inf}, span{-largest, largest}, span{tiny, inf}
	above, below, unit := span{0, inf}, span{-inf, 0}, span{-1, 1}
	keepsSign := [][2]span{{above, above}, {below, below}}
	logarithm := func(ofLargest float64, more ...[2]span) Elementary {
		return Elementary{name, positive, append(more,
			[2]span{{tiny, largest}, {-1.05 * ofLargest, ofLargest}}, [2]span{{inf, inf}, {inf, inf}},
			[2]span{{1, inf}, above}, [2]span{{0, 1}, below}, [2]span{{1 + 0x1p-52, inf}, positive}, [2]span{{0, 1 - 0x1p-53}, {-inf, -tiny}})}
	}
	switch name {
	case "exp":
		return Elementary{name, all, [][2]span{
			{below, {0, 1}}, {above, {1, inf}}, {{-inf, 709.78}, {0, largest}}, {{709.79, inf}, {inf, inf}},
			{{-745, inf}, positive}, {{-inf, -746}, {0, 0}}, {{-inf, 100}, {0, 3e43}}, {{-inf, 1}, {0, 2.72}},
		}}, true
	case "log":
		return logarithm(710, [2]span{{2, inf}, {0.69, inf}}), true
	case "log2":
		return logarithm(1024, [2]span{{2, inf}, {1, inf}}, [2]span{{0, 0x1p32}, {-inf, 32}}, [2]span{{0, 0x1p64}, {-inf, 64}}), true
	case "log10":
		return logarithm(309, [2]span{{10, inf}, {1, inf}}), true
	case "log1p":
		return Elementary{name, span{-1 + 0x1p-53, inf}, append(keepsSign, [2]span{finite, {-37, 710}})}, true
	case "expm1":
		return Elementary{name, all, append(keepsSign, [2]span{{-inf, 709.78}, {-1, largest}})}, true
	case "sin":
		return Elementary{name, finite, [][2]span{{all, unit}, {{0, math.Pi}, above}, {{-math.Pi, 0}, below}}}, true
	case "cos":
		return Elementary{name, finite, [][2]span{{all, unit}, {{-right, right}, positive}, {{0, 0}, {1, 1}}}}, true
	case "tan":
		return Elementary{name, finite, [][2]span{{all, finite}, {{0, right}, above}, {{-right, 0}, below}}}, true
	case "asin":
		return Elementary{name, unit, append(keepsSign, [2]span{all, {-right, right}})}, true
	case "acos":
		return Elementary{name, unit, [][2]span{{all, {0, math.Pi}}, {{1, 1}, {0, 0}}}}, true
	case "atan":
		return Elementary{name, all, append(keepsSign, [2]span{all, {-right, right}})}, true
	case "sinh":
		return Elementary{name, all, append(keepsSign, [2]span{{-710, 710}, finite})}, true
	case "cosh":
		return Elementary{name, all, [][2]span{{all, {1, inf}}, {{-710, 710}, finite}}}, true
	case "tanh":
		return Elementary{name, all, append(keepsSign, [2]span{all, unit})}, true
	case "erf":
		return Elementary{name, all, append(keepsSign, [2]span{all, unit})}, true
	}
	return Elementary{}, false
}

func (t *Theory) inSpan(units *logic.Term, s span) *logic.Term {
	return t.between(t.units(s.low), units, t.units(s.high))
}

// unknown is the result of a library function, about which the caller states what is known.
// The sign of a zero is left open, since it may depend on the signs of zeros in the arguments.
func (t *Theory) unknown(name string, nan *logic.Term, fact func(result *logic.Term) *logic.Term, args ...Float) Float {
	var units, packed []*logic.Term
	for _, x := range args {
		units, packed = append(units, x.units), append(packed, t.Pack(x))
	}
	if len(args) > 1 {
		units = packed
	}
	result := t.Arbitrary(t.Function("float "+name, logic.Int, units...))
	t.Describe(result, func() *logic.Term { return t.atMost(result, t.infinity()) })
	t.Attach(result, t.Implies(t.Not(nan), fact(result)))
	return t.withZero(nan, result, t.Function("sign of "+name, logic.Bool, packed...))
}

// Evaluate is f(x), and says when x is outside the domain and when the result is too large.
func (t *Theory) Evaluate(f Elementary, x Float) (result Float, undefined, overflows *logic.Term) {
	inside := t.inSpan(x.units, f.domain)
	result = t.unknown(f.name, x.NaN, func(result *logic.Term) *logic.Term {
		fact := t.True
		for _, bound := range f.bounds {
			fact = t.And(fact, t.Implies(t.inSpan(x.units, bound[0]), t.inSpan(result, bound[1])))
		}
		return t.Implies(inside, fact)
	}, x)
	return result, t.And(t.Not(x.NaN), t.Not(inside)), t.And(t.IsFinite(x), t.IsInf(result))
}

// LogOfHuge is a logarithm of an int that is too large for a float.
func (t *Theory) LogOfHuge(f Elementary, n *logic.Term) Float {
	result := t.Arbitrary(t.Function("float "+f.name+" of int", logic.Int, n))
	// No int that fits in memory has 2**70 digits.
	return newFloat(t.False, t.False, t.Describe(result, func() *logic.Term { return t.inSpan(result, span{308, 0x1p70}) }))
}

// Atan2 is math.atan2.
func (t *Theory) Atan2(y, x Float) Float {
	return t.unknown("atan2", t.Or(x.NaN, y.NaN), func(angle *logic.Term) *logic.Term {
		return t.And(
			t.Ite(y.Minus, t.inSpan(angle, span{-math.Pi, 0}), t.inSpan(angle, span{0, math.Pi})),
			t.Implies(t.Not(x.Minus), t.atMost(angle, t.units(math.Pi/2))))
	}, y, x)
}

// Hypot is math.hypot for two coordinates.
func (t *Theory) Hypot(x, y Float) Float {
	nan := t.And(t.Or(x.NaN, y.NaN), t.Not(t.IsInf(x)), t.Not(t.IsInf(y)))
	length := t.unknown("hypot", nan, func(length *logic.Term) *logic.Term {
		longer := t.Max(t.size(x), t.size(y))
		return t.between(longer, length, t.Mul(t.Int(2), longer))
	}, x, y)
	return t.Magnitude(length)
}
