package ints

import (
	"math/big"

	"axbuild/toolchains/logic"
)

const (
	// foldedBits bounds the constants that Power computes.
	foldedBits = 1 << 16
	// expandedExponent bounds the powers that are written out as products.
	expandedExponent = 8
	// tabledBits bounds the powers of a constant whose values the solver is told.
	tabledBits = 65
	// floatBits is the size beyond which an int is too large for a float.
	floatBits = 1024
)

// Power is base ** exponent. It means nothing where the exponent is negative.
func Power(b *logic.Builder, base, exponent *logic.Term) *logic.Term {
	return raise(b, base, exponent, base.Value)
}

// InductivePower is Power without the table of values, which slows down a proof that has many powers.
func InductivePower(b *logic.Builder, base, exponent *logic.Term) *logic.Term {
	return raise(b, base, exponent, nil)
}

func raise(b *logic.Builder, base, exponent *logic.Term, tabled *big.Int) *logic.Term {
	n, small := exponent.Small()
	switch {
	case small && n >= 0 && base.Value != nil && base.Value.BitLen()*n <= foldedBits:
		return b.Big(new(big.Int).Exp(base.Value, exponent.Value, nil))
	case small && 0 <= n && n <= expandedExponent:
		product := b.Int(1)
		for range n {
			product = b.Mul(product, base)
		}
		return product
	}
	power := b.Function("power", logic.Int, base, exponent)
	return b.Describe(power, func() *logic.Term {
		zero, one := b.Int(0), b.Int(1)
		previous := b.Function("power", logic.Int, base, b.Plus(exponent, -1))
		return b.Implies(b.Le(zero, exponent), b.And(
			b.Eq(power, b.Ite(b.Eq(exponent, zero), one, b.Mul(base, previous))),
			b.Implies(b.Eq(exponent, one), b.Eq(power, base)),
			b.Implies(b.Le(zero, base), b.Le(zero, power)),
			b.Implies(b.Le(one, base), b.And(b.Le(one, power), b.Implies(b.Le(one, exponent), b.Le(one, previous)))),
			b.Implies(b.Lt(one, base), b.Lt(exponent, power)),
			table(b, power, tabled, exponent),
		))
	})
}

// table places a power of a constant among the first ones, which is what sizes in bits
// or digits need, and says where it outgrows a float.
func table(b *logic.Builder, power *logic.Term, base *big.Int, exponent *logic.Term) *logic.Term {
	fact := b.True
	if base == nil || base.Cmp(big.NewInt(2)) < 0 {
		return fact
	}
	for n, value := 0, big.NewInt(1); value.BitLen() <= floatBits; n++ {
		next := new(big.Int).Mul(value, base)
		if value.BitLen() <= tabledBits || next.BitLen() > floatBits {
			fact = b.And(fact, b.Ite(b.Le(exponent, b.Int(n)), b.Le(power, b.Big(value)), b.Le(b.Big(next), power)))
		}
		value = next
	}
	return fact
}
