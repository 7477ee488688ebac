package ints

import (
	"math/big"
	"slices"

	"axbuild/toolchains/logic"
)

// PowerOfTwo is 1 << n. It means nothing where n is negative.
func PowerOfTwo(b *logic.Builder, n *logic.Term) *logic.Term { return Power(b, b.Int(2), n) }

func twoTo(b *logic.Builder, n int) *logic.Term {
	return b.Big(new(big.Int).Lsh(big.NewInt(1), uint(n)))
}

// Invert is ~x.
func Invert(b *logic.Builder, x *logic.Term) *logic.Term {
	if inverse := inverted(b, x); inverse != nil {
		return inverse
	}
	return b.Sub(b.Int(-1), x)
}

// inverted is y if x is evidently ~y, and otherwise nil.
func inverted(b *logic.Builder, x *logic.Term) *logic.Term {
	if x.Is("+") && x.Args[1] == b.Int(-1) && x.Args[0].Is("-") && x.Args[0].Args[0] == b.Int(0) {
		return x.Args[0].Args[1]
	}
	return nil
}

// Bitwise is x op y, for &, | and ^.
func Bitwise(b *logic.Builder, op string, x, y *logic.Term) *logic.Term {
	if x.Value != nil {
		x, y = y, x
	}
	if y.Value != nil {
		return fromAnd(b, op, x, y, mask(b, x, y.Value))
	}
	result := b.Function("bits "+op, logic.Int, x, y)
	return b.Describe(result, func() *logic.Term {
		return b.And(b.Eq(result, fromAnd(b, op, x, y, and(b, x, y))), normalForm(b, result))
	})
}

// fromAnd is x op y, given x & y.
func fromAnd(b *logic.Builder, op string, x, y, both *logic.Term) *logic.Term {
	switch op {
	case "|":
		return b.Sub(b.Add(x, y), both)
	case "^":
		return b.Sub(b.Add(x, y), b.Mul(b.Int(2), both))
	}
	return both
}

// operatorOf is the operator that Bitwise made a term with, or "".
func operatorOf(b *logic.Builder, t *logic.Term) string {
	for _, op := range []string{"&", "|", "^"} {
		if t.Form == logic.Symbol && t.Op == b.NameFor("bits "+op) {
			return op
		}
	}
	return ""
}

// field is the number that some adjacent bits of x make.
func field(b *logic.Builder, x, lowest, values *logic.Term) *logic.Term {
	shifted, _ := DivMod(b, x, lowest)
	_, bits := DivMod(b, shifted, values)
	return bits
}

// mask is x & m, exactly: the sum of a field for each run of ones.
func mask(b *logic.Builder, x *logic.Term, m *big.Int) *logic.Term {
	if m.Sign() < 0 {
		return b.Sub(x, mask(b, x, new(big.Int).Not(m)))
	}
	sum := b.Int(0)
	for low := 0; low < m.BitLen(); low++ {
		width := 0
		for m.Bit(low+width) == 1 {
			width++
		}
		switch {
		case width == 1:
			sum = b.Add(sum, b.Mul(twoTo(b, low), bit(b, x, twoTo(b, low))))
		case width > 1:
			sum = b.Add(sum, b.Mul(twoTo(b, low), field(b, x, twoTo(b, low), twoTo(b, width))))
		}
		low += width
	}
	return sum
}

// bit is 1 or 0 for the bit of x that has this weight.
func bit(b *logic.Builder, x, weight *logic.Term) *logic.Term {
	of := func(t *logic.Term) *logic.Term { return field(b, t, weight, b.Int(2)) }
	result := of(x)
	if e := expressionOf(b, x); len(e.operands) > 1 && len(e.operands) <= mostOperands {
		var cases func(first, set int) *logic.Term
		cases = func(first, set int) *logic.Term {
			if first == len(e.operands) {
				return b.Int(e.table >> set & 1)
			}
			return b.Ite(b.Eq(of(e.operands[first]), b.Int(1)), cases(first+1, set|1<<first), cases(first+1, set))
		}
		b.Attach(result, b.Eq(result, cases(0, 0)))
	}
	return result
}

// and is x & y for two variables, known by its bounds and its lowest bit.
func and(b *logic.Builder, x, y *logic.Term) *logic.Term {
	if x.ID > y.ID {
		x, y = y, x
	}
	both := b.Function("and", logic.Int, x, y)
	return b.Describe(both, func() *logic.Term {
		zero, two := b.Int(0), b.Int(2)
		either := b.Sub(b.Add(x, y), both)
		odd := func(t *logic.Term) *logic.Term { return b.Eq(field(b, t, b.Int(1), two), b.Int(1)) }
		fact := b.And(
			b.Eq(both, b.Function("and", logic.Int, y, x)),
			b.Eq(b.Lt(both, zero), b.And(b.Lt(x, zero), b.Lt(y, zero))),
			b.Eq(b.Lt(either, zero), b.Or(b.Lt(x, zero), b.Lt(y, zero))),
			b.Eq(b.Eq(x, y), b.Eq(both, either)),
			b.Eq(odd(both), b.And(odd(x), odd(y))),
			oneSided(b, both, x, y), oneSided(b, both, y, x),
		)
		for _, width := range []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16, 24, 31, 32, 63, 64, 128} {
			limit := twoTo(b, width)
			fact = b.And(fact, b.Implies(b.And(b.Below(x, limit), b.Below(y, limit)), b.Lt(either, limit)))
		}
		return fact
	})
}

// oneSided is what x & y is known to be from the range and the form of y.
func oneSided(b *logic.Builder, both, x, y *logic.Term) *logic.Term {
	zero := b.Int(0)
	fact := b.Implies(b.Or(b.Le(zero, y), b.Lt(x, zero)), b.Le(both, y))
	switch next := b.Plus(y, 1); {
	case isPowerOfTwo(b, y):
		return b.And(fact, b.Implies(b.Le(zero, y.Args[1]), b.Eq(both, b.Ite(b.Eq(field(b, x, y, b.Int(2)), zero), zero, y))))
	case isPowerOfTwo(b, next):
		return b.And(fact, b.Implies(b.Le(zero, next.Args[1]), b.Eq(both, field(b, x, b.Int(1), next))))
	}
	// A field that was shifted up has no bit in common with a number that fits below it.
	if step := evidentStep(y); step > 0 {
		return b.And(fact, b.Implies(b.Below(x, twoTo(b, step)), b.Eq(both, zero)))
	}
	return fact
}

func isPowerOfTwo(b *logic.Builder, t *logic.Term) bool {
	return t.Form == logic.Symbol && t.Op == b.NameFor("power") && t.Args[0] == b.Int(2)
}

// evidentStep counts the low bits of a term that are evidently 0.
func evidentStep(t *logic.Term) int {
	if t.Is("*") && t.Args[0].Value != nil {
		return int(t.Args[0].Value.TrailingZeroBits())
	}
	return 0
}

// mostOperands bounds the expressions that are put in normal form, and mostOperators those that are looked into.
const (
	mostOperands  = 4
	mostOperators = 16
)

// An expression is a function that works on each bit of its operands alike.
type expression struct {
	operands []*logic.Term
	// table has the function's value in bit n, where n has a bit for each operand that is 1.
	// It means nothing if there are more than mostOperands.
	table int
}

func expressionOf(b *logic.Builder, t *logic.Term) (e expression) {
	columns, operators := [mostOperands]int{0xaaaa, 0xcccc, 0xf0f0, 0xff00}, 0
	var table func(*logic.Term) int
	table = func(t *logic.Term) int {
		if inverse := inverted(b, t); inverse != nil {
			return ^table(inverse)
		}
		if op := operatorOf(b, t); op != "" && operators < mostOperators {
			operators++
			x, y := table(t.Args[0]), table(t.Args[1])
			return map[string]int{"&": x & y, "|": x | y, "^": x ^ y}[op]
		}
		if !slices.Contains(e.operands, t) {
			e.operands = append(e.operands, t)
		}
		return columns[slices.Index(e.operands, t)%mostOperands]
	}
	e.table = table(t)
	return e
}

// normalForm equates a nested expression with a sum of multiples of the
// conjunctions of its operands. Expressions that are always equal get the same sum.
func normalForm(b *logic.Builder, t *logic.Term) *logic.Term {
	e := expressionOf(b, t)
	if len(e.operands) > mostOperands || slices.Equal(e.operands, t.Args) {
		return b.True
	}
	weights := make([]int, 1<<len(e.operands))
	sum := b.Int(0)
	for set := range weights {
		weights[set] = e.table >> set & 1
		for subset := range set {
			if subset&set == subset {
				weights[set] -= weights[subset]
			}
		}
		if weights[set] != 0 {
			sum = b.Add(sum, b.Mul(b.Int(weights[set]), conjunction(b, e.operands, set)))
		}
	}
	return b.Eq(t, sum)
}

// conjunction is the & of a set of the operands, taken in one fixed order.
func conjunction(b *logic.Builder, operands []*logic.Term, set int) *logic.Term {
	var chosen []*logic.Term
	for i, operand := range operands {
		if set>>i&1 == 1 {
			chosen = append(chosen, operand)
		}
	}
	if len(chosen) == 0 {
		return b.Int(-1)
	}
	slices.SortFunc(chosen, func(x, y *logic.Term) int { return int(x.ID - y.ID) })
	all := chosen[0]
	for _, operand := range chosen[1:] {
		all = and(b, all, operand)
	}
	return all
}

// BitLength is x.bit_length().
func BitLength(b *logic.Builder, x *logic.Term) *logic.Term {
	size := b.Abs(x)
	if size.Value != nil {
		return b.Int(size.Value.BitLen())
	}
	length := b.Function("bit length", logic.Int, size)
	length.Natural = true
	return b.Describe(length, func() *logic.Term {
		limit := PowerOfTwo(b, length)
		half, _ := DivMod(b, size, b.Int(2))
		return b.Ite(b.Eq(size, b.Int(0)), b.Eq(length, b.Int(0)), b.And(
			b.Lt(b.Int(0), length), b.Lt(size, limit), b.Le(limit, b.Mul(b.Int(2), size)),
			b.Eq(length, b.Plus(b.Function("bit length", logic.Int, half), 1))))
	})
}

// BitCount is x.bit_count().
func BitCount(b *logic.Builder, x *logic.Term) *logic.Term {
	size := b.Abs(x)
	if size.Value != nil {
		count := 0
		for i := range size.Value.BitLen() {
			count += int(size.Value.Bit(i))
		}
		return b.Int(count)
	}
	count := b.Function("bit count", logic.Int, size)
	count.Natural = true
	return b.Describe(count, func() *logic.Term {
		half, last := DivMod(b, size, b.Int(2))
		return b.And(
			b.Le(b.Count(b.Lt(b.Int(0), size)), count), b.Le(count, BitLength(b, x)),
			b.Eq(count, b.Add(b.Function("bit count", logic.Int, half), last)))
	})
}
