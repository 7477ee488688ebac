package logic

import "math/big"

// Int makes an integer literal.
func (b *Builder) Int(value int) *Term { return b.Big(big.NewInt(int64(value))) }

// Big makes an integer literal, and keeps value.
func (b *Builder) Big(value *big.Int) *Term {
	text := value.String()
	if value.Sign() < 0 {
		text = "(- " + text[1:] + ")"
	}
	t := b.Literal(text, Int)
	t.Value, t.Natural = value, value.Sign() >= 0
	return t
}

var zero = new(big.Int)

// offset splits t into a term, which is nil for a literal, and a constant added to it.
func offset(t *Term) (*Term, *big.Int) {
	switch {
	case t.Value != nil:
		return nil, t.Value
	case t.Is("+") && t.Args[1].Value != nil:
		return t.Args[0], t.Args[1].Value
	}
	return t, zero
}

// difference is x - y if that is evidently constant, and otherwise nil.
func difference(x, y *Term) *big.Int {
	baseX, addedX := offset(x)
	baseY, addedY := offset(y)
	if baseX != baseY {
		return nil
	}
	return new(big.Int).Sub(addedX, addedY)
}

func (b *Builder) shifted(base *Term, by *big.Int) *Term {
	switch {
	case base == nil:
		return b.Big(by)
	case by.Sign() == 0:
		return base
	}
	return b.arithmetic("+", base, b.Big(by))
}

func (b *Builder) arithmetic(op string, x, y *Term) *Term {
	t := b.Op(op, Int, x, y)
	t.Natural = x.Natural && y.Natural
	return t
}

// Add is x + y.
func (b *Builder) Add(x, y *Term) *Term {
	baseX, addedX := offset(x)
	baseY, addedY := offset(y)
	switch {
	case baseX == nil:
		baseX = baseY
	case baseY == nil:
	case baseY.Is("-") && baseY.Args[1] == baseX:
		baseX = baseY.Args[0]
	case baseX.Is("-") && baseX.Args[1] == baseY:
		baseX = baseX.Args[0]
	default:
		baseX = b.arithmetic("+", baseX, baseY)
	}
	return b.shifted(baseX, new(big.Int).Add(addedX, addedY))
}

// Sub is x - y.
func (b *Builder) Sub(x, y *Term) *Term {
	baseX, addedX := offset(x)
	baseY, addedY := offset(y)
	switch {
	case baseX == baseY:
		baseX = nil
	case baseY == nil:
	case baseX == nil:
		baseX = b.Op("-", Int, b.Int(0), baseY)
	default:
		baseX = b.Op("-", Int, baseX, baseY)
	}
	return b.shifted(baseX, new(big.Int).Sub(addedX, addedY))
}

// Neg is -x.
func (b *Builder) Neg(x *Term) *Term { return b.Sub(b.Int(0), x) }

// Plus is x + n.
func (b *Builder) Plus(x *Term, n int) *Term { return b.Add(x, b.Int(n)) }

// foldedBits bounds the literals that multiplication makes, or repeated squaring would fill memory.
const foldedBits = 1 << 16

// Mul is x * y.
func (b *Builder) Mul(x, y *Term) *Term {
	if y.Value != nil {
		x, y = y, x
	}
	switch n, small := x.Small(); {
	case small && n == 0:
		return x
	case small && n == 1:
		return y
	case small && n == -1:
		return b.Neg(y)
	case y.Value != nil && x.Value.BitLen()+y.Value.BitLen() <= foldedBits:
		return b.Big(new(big.Int).Mul(x.Value, y.Value))
	}
	b.Nonlinear = b.Nonlinear || x.Value == nil
	return b.arithmetic("*", x, y)
}

// Le is x <= y.
func (b *Builder) Le(x, y *Term) *Term {
	if gap := difference(x, y); gap != nil {
		return b.Bool(gap.Sign() <= 0)
	}
	return b.Op("<=", Bool, x, y)
}

// Lt is x < y.
func (b *Builder) Lt(x, y *Term) *Term { return b.Not(b.Le(y, x)) }

// Within is low <= x < high.
func (b *Builder) Within(low, x, high *Term) *Term { return b.And(b.Le(low, x), b.Lt(x, high)) }

// Below is 0 <= x < high.
func (b *Builder) Below(x, high *Term) *Term { return b.Within(b.Int(0), x, high) }

// Min is the smaller of x and y.
func (b *Builder) Min(x, y *Term) *Term { return b.Ite(b.Le(x, y), x, y) }

// Max is the larger of x and y.
func (b *Builder) Max(x, y *Term) *Term { return b.Ite(b.Le(x, y), y, x) }

// Abs is the magnitude of x.
func (b *Builder) Abs(x *Term) *Term { return b.Ite(b.Le(b.Int(0), x), x, b.Neg(x)) }

// AtLeastZero is x, or 0 if x is negative.
func (b *Builder) AtLeastZero(x *Term) *Term {
	if x.Natural {
		return x
	}
	t := b.Max(b.Int(0), x)
	t.Natural = true
	return t
}

// Count is 1 if the condition holds, and otherwise 0.
func (b *Builder) Count(condition *Term) *Term { return b.Ite(condition, b.Int(1), b.Int(0)) }
