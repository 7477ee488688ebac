// Package floats models IEEE 754 binary64.
//
// Every finite float is a whole number of units of 2**-1074, so the logic holds
// it exactly as an integer. Comparisons, with ints too, and floor and its kin are
// then exact and linear. An arithmetic operation is its exact result, rounded.
// Rounding is an uninterpreted function: it starts with a few true facts, and a
// Review adds those that a solver's model turns out to break.
package floats

import (
	"math"
	"math/big"
	"slices"

	"axbuild/toolchains/logic"
)

const (
	// unitBits is the number of binary places in a unit.
	unitBits = 1074
	// precision is the number of significant bits.
	precision = 53
	// An infinity is held as the power of two that follows the largest float.
	infinityBits = 1024 + unitBits
)

// A Theory makes the terms about floats for one Builder.
type Theory struct {
	*logic.Builder

	constants map[float64]*logic.Term
	unpacked  map[*logic.Term]Float
	// meanings says what each of our symbols stands for.
	meanings map[string]meaning
}

type meaning uint8

const (
	anyFloat meaning = iota + 1
	rounding
	product
	root
)

// NewTheory returns a Theory that has made no term.
func NewTheory(b *logic.Builder) *Theory { return &Theory{Builder: b} }

// A Float is a float taken apart.
type Float struct {
	NaN *logic.Term
	// Minus is the sign bit, which tells the zeros apart. It means nothing in a NaN.
	Minus *logic.Term
	// units is the signed value. In a NaN it is that of some other float.
	units *logic.Term
	// ratio is set if the float is known to come from dividing two ints.
	ratio *ratio
}

type ratio struct{ dividend, divisor *logic.Term }

func newFloat(nan, minus, units *logic.Term) Float {
	return Float{NaN: nan, Minus: minus, units: units}
}

// unitsOf is the value of any float but NaN.
func unitsOf(f float64) *big.Int {
	if math.IsInf(f, 0) {
		return new(big.Int).Lsh(big.NewInt(int64(math.Copysign(1, f))), infinityBits)
	}
	exact := big.NewFloat(f)
	units, _ := exact.SetMantExp(exact, unitBits).Int(nil)
	return units
}

// nearestTo rounds a fraction of units, whose denominator is positive.
func nearestTo(numerator, denominator *big.Int) float64 {
	f, _ := new(big.Rat).SetFrac(numerator, new(big.Int).Lsh(denominator, unitBits)).Float64()
	return f
}

// Decode is the float that a value of a packed term stands for, or else the nearest one.
func Decode(packed *big.Int) float64 {
	switch {
	case packed.CmpAbs(unitsOf(math.Inf(1))) <= 0:
		return nearestTo(packed, big.NewInt(1))
	case packed.Sign() > 0:
		return math.NaN()
	}
	return math.Copysign(0, -1)
}

func (t *Theory) units(f float64) *logic.Term {
	if t.constants[f] == nil {
		if t.constants == nil {
			t.constants = map[float64]*logic.Term{}
		}
		t.constants[f] = t.Big(unitsOf(f))
	}
	return t.constants[f]
}

func (t *Theory) zero() *logic.Term     { return t.units(0) }
func (t *Theory) one() *logic.Term      { return t.units(1) }
func (t *Theory) infinity() *logic.Term { return t.units(math.Inf(1)) }

func (t *Theory) twoTo(n uint) *logic.Term { return t.Big(new(big.Int).Lsh(big.NewInt(1), n)) }

// atMost is |x| <= bound.
func (t *Theory) atMost(x, bound *logic.Term) *logic.Term { return t.between(t.Neg(bound), x, bound) }

func (t *Theory) between(low, x, high *logic.Term) *logic.Term {
	return t.And(t.Le(low, x), t.Le(x, high))
}

func (t *Theory) mark(symbol *logic.Term, m meaning) *logic.Term {
	if t.meanings == nil {
		t.meanings = map[string]meaning{}
	}
	t.meanings[symbol.Op] = m
	return symbol
}

// Constant is a literal.
func (t *Theory) Constant(f float64) Float {
	if math.IsNaN(f) {
		return newFloat(t.True, t.False, t.zero())
	}
	return newFloat(t.False, t.Bool(math.Signbit(f)), t.units(f))
}

// Arbitrary makes an integer symbol, for all its arguments, stand for a packed float.
func (t *Theory) Arbitrary(symbol *logic.Term) *logic.Term { return t.mark(symbol, anyFloat) }

// Pack spells a float as one term, which differs for different floats.
// NaN comes just after infinity, and -0.0 just before its negation.
func (t *Theory) Pack(x Float) *logic.Term {
	minusZero := t.And(x.Minus, t.IsZero(x))
	packed := t.Ite(x.NaN, t.Plus(t.infinity(), 1), t.Ite(minusZero, t.Plus(t.units(math.Inf(-1)), -1), x.units))
	// A part that was folded away may have a bound variable, which must not turn up elsewhere.
	stray := slices.ContainsFunc(slices.Concat(x.Minus.Free, x.units.Free), func(v *logic.Term) bool { return !packed.Has(v) })
	if _, known := t.unpacked[packed]; !known && !stray && packed.Value == nil {
		t.remember(packed, x)
	}
	return packed
}

// Unpack undoes Pack.
func (t *Theory) Unpack(packed *logic.Term) Float {
	x, known := t.unpacked[packed]
	switch {
	case known:
		return x
	case packed.Is("ite"):
		x = t.Choose(packed.Args[0], t.Unpack(packed.Args[1]), t.Unpack(packed.Args[2]))
	default:
		x = newFloat(t.Lt(t.infinity(), packed), t.Lt(packed, t.zero()), t.Ite(t.atMost(packed, t.infinity()), packed, t.zero()))
		if t.meanings[packed.Op] == anyFloat && len(packed.Free) == 0 {
			t.Attach(packed, t.And(t.gap(packed, math.MaxFloat64), t.gap(packed, math.Inf(-1))))
		}
	}
	t.remember(packed, x)
	return x
}

func (t *Theory) remember(packed *logic.Term, x Float) {
	if t.unpacked == nil {
		t.unpacked = map[*logic.Term]Float{}
	}
	t.unpacked[packed] = x
}

// Choose is x if the condition holds, and otherwise y.
func (t *Theory) Choose(condition *logic.Term, x, y Float) Float {
	return newFloat(t.Ite(condition, x.NaN, y.NaN), t.Ite(condition, x.Minus, y.Minus), t.Ite(condition, x.units, y.units))
}

func (t *Theory) bounded(units *logic.Term) *logic.Term {
	return t.atMost(units, t.units(math.MaxFloat64))
}

// IsFinite is math.isfinite.
func (t *Theory) IsFinite(x Float) *logic.Term { return t.And(t.Not(x.NaN), t.bounded(x.units)) }

// IsInf is math.isinf.
func (t *Theory) IsInf(x Float) *logic.Term { return t.And(t.Not(x.NaN), t.Not(t.bounded(x.units))) }

// IsZero is x == 0.
func (t *Theory) IsZero(x Float) *logic.Term { return t.And(t.Not(x.NaN), t.Eq(x.units, t.zero())) }

// Compare is x op y, for ==, <, <=, > and >=.
func (t *Theory) Compare(op string, x, y Float) *logic.Term {
	return t.And(t.Not(x.NaN), t.Not(y.NaN), t.relate(op, x.units, y.units))
}

// CompareInt is x op n. As in CPython, the int is not rounded.
func (t *Theory) CompareInt(op string, x Float, n *logic.Term) *logic.Term {
	exact := t.Mul(t.one(), n)
	if t.bounded(exact) != t.True {
		exact = t.Ite(t.bounded(x.units), exact, t.zero())
	}
	return t.And(t.Not(x.NaN), t.relate(op, x.units, exact))
}

func (t *Theory) relate(op string, x, y *logic.Term) *logic.Term {
	if op[0] == '>' {
		x, y = y, x
	}
	switch op {
	case "==":
		return t.Eq(x, y)
	case "<=", ">=":
		return t.Le(x, y)
	}
	return t.Lt(x, y)
}

// Is compares with a constant.
func (t *Theory) Is(x Float, op string, constant float64) *logic.Term {
	return t.Compare(op, x, t.Constant(constant))
}

// IsRound says that a packed float is a multiple of a quarter, of at most that size.
func (t *Theory) IsRound(packed *logic.Term, size float64) *logic.Term {
	quarters := t.Function("quarters", logic.Int, packed)
	return t.And(t.Eq(packed, t.Mul(t.units(0.25), quarters)), t.atMost(quarters, t.Int(int(4*size))))
}
