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
)

// Power is base ** exponent. It means nothing where the exponent is negative.
func Power(b *logic.Builder, base, exponent *logic.Term) *logic.Term {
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
		))
	})
}
