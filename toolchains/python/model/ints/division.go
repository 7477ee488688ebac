// Package ints models the operations on Python's int that the logic lacks.
package ints

import (
	"math/big"

	"axbuild/toolchains/logic"
)

// DivMod is x // y and x % y. They mean nothing where y is 0.
func DivMod(b *logic.Builder, x, y *logic.Term) (quotient, remainder *logic.Term) {
	switch {
	case y.Value == nil || y.Value.Sign() == 0:
		return byVariable(b, x, y)
	case y.Value.Sign() < 0:
		quotient, remainder = DivMod(b, b.Neg(x), b.Neg(y))
		return quotient, b.Neg(remainder)
	case x.Value != nil:
		q, r := new(big.Int).DivMod(x.Value, y.Value, new(big.Int))
		return b.Big(q), b.Big(r)
	case y == b.Int(1):
		return x, b.Int(0)
	}
	// For a positive divisor, SMT-LIB rounds as Python does.
	quotient, remainder = b.Op("div", logic.Int, x, y), b.Op("mod", logic.Int, x, y)
	quotient.Natural, remainder.Natural = x.Natural, true
	return quotient, remainder
}

// byVariable gives both results one defining equation, with which solvers do
// better than with their own div and mod. The rest of the fact follows from it,
// and spares them nonlinear reasoning in the common cases.
func byVariable(b *logic.Builder, x, y *logic.Term) (q, r *logic.Term) {
	q, r = b.Function("quotient", logic.Int, x, y), b.Function("remainder", logic.Int, x, y)
	zero := b.Int(0)
	fact := b.Implies(b.Not(b.Eq(y, zero)), b.And(
		b.Eq(x, b.Add(b.Mul(y, q), r)),
		b.Ite(b.Lt(zero, y),
			b.And(
				b.Below(r, y),
				b.Ite(b.Le(zero, x), b.And(b.Le(zero, q), b.Le(q, x)), b.Within(x, q, zero)),
				b.Implies(b.Below(x, y), b.And(b.Eq(q, zero), b.Eq(r, x))),
				b.Implies(b.Within(b.Neg(y), x, zero), b.And(b.Eq(q, b.Int(-1)), b.Eq(r, b.Add(x, y)))),
				b.Implies(b.Below(b.Sub(x, y), y), b.And(b.Eq(q, b.Int(1)), b.Eq(r, b.Sub(x, y)))),
			),
			b.And(b.Lt(y, r), b.Le(r, zero))),
	))
	b.Attach(q, fact)
	b.Attach(r, fact)
	return q, r
}

// Nearest is x / y rounded to an int, with ties to even. It means nothing unless y is positive.
func Nearest(b *logic.Builder, x, y *logic.Term) *logic.Term {
	two := b.Int(2)
	up, excess := DivMod(b, b.Add(b.Mul(two, x), y), b.Mul(two, y))
	_, odd := DivMod(b, up, two)
	return b.Ite(b.Eq(excess, b.Int(0)), b.Sub(up, odd), up)
}

// RoundTo is round(x, digits).
func RoundTo(b *logic.Builder, x, digits *logic.Term) *logic.Term {
	step := Power(b, b.Int(10), b.AtLeastZero(b.Neg(digits)))
	return b.Ite(b.Le(b.Int(0), digits), x, b.Mul(step, Nearest(b, x, step)))
}
