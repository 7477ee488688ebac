package text

import (
	"math/big"
	"strconv"
	"strings"

	"axbuild/toolchains/logic"
)

// spelledDigits is the longest numeral whose digits are tied to its value.
const spelledDigits = 3

func acceptedKey(base int) string { return "is an int in base " + strconv.Itoa(base) }

// margin is the white space that int and float allow around a number.
func (t *Theory) margin(c Charset) *logic.Term {
	return t.Many(c.Having(Space).Without(Set{{0x1c, 0x1f}}))
}

func (t *Theory) optional(parts ...*logic.Term) *logic.Term { return t.Times(t.Then(parts...), 0, 1) }

func (t *Theory) oneOf(chars string) *logic.Term { return t.One(setOf([]rune(chars))) }

// grouped is digits with single underscores between them.
func (t *Theory) grouped(digit Set) *logic.Term {
	return t.Then(t.Some(digit), t.Times(t.Then(t.oneOf("_"), t.Some(digit)), 0, Unbounded))
}

// ParseInt is int(s, base), and the condition that it succeeds. The base is from 2 to 36.
func (t *Theory) ParseInt(s *logic.Term, base int, c Charset) (value, ok *logic.Term) {
	if c == OfBytes {
		value, ok = t.ParseInt(s, base, OfStr)
		return value, t.And(ok, t.MadeOf(s, ASCII))
	}
	return t.parseInt(s, base, lookDepth)
}

func (t *Theory) parseInt(s *logic.Term, base, depth int) (value, ok *logic.Term) {
	if n := t.numerals[s]; n != nil && base == 10 {
		return n, t.True
	}
	if s.Is("ite") && depth > 0 {
		first, firstOK := t.parseInt(s.Args[1], base, depth-1)
		second, secondOK := t.parseInt(s.Args[2], base, depth-1)
		return t.Ite(s.Args[0], first, second), t.Ite(s.Args[0], firstOK, secondOK)
	}
	if spelling, known := Spelling(s); known {
		plain := strings.Trim(spelling, " \t\n")
		if n, read := new(big.Int).SetString(plain, base); read {
			return t.Big(n), t.True
		}
	}
	ok = t.defined(acceptedKey(base), logic.Bool, terms(s), func(ok *logic.Term) []*logic.Term { return t.intSyntax(ok, s, base) })
	value = t.defined(valueKey(base), logic.Int, terms(s), func(value *logic.Term) []*logic.Term {
		return terms(t.Implies(ok, t.And(t.valueFacts(value, s, base)...)))
	})
	return t.evaluated(value, s, func(literal *logic.Term) *logic.Term {
		value, _ := t.parseInt(literal, base, 0)
		return value
	}), ok
}

// digitsOf is the ASCII digits of a base.
func digitsOf(base int) Set {
	if base <= 10 {
		return Set{{'0', '0' + rune(base) - 1}}
	}
	return Set{digits[0], {'A', 'A' + rune(base) - 11}, {'a', 'a' + rune(base) - 11}}
}

var basePrefixes = map[int]string{2: "bB", 8: "oO", 16: "xX"}

func (t *Theory) intSyntax(ok, s *logic.Term, base int) []*logic.Term {
	written := func(digit Set) *logic.Term {
		prefix := t.Nothing()
		if marks, has := basePrefixes[base]; has {
			prefix = t.optional(t.oneOf("0"), t.oneOf(marks), t.optional(t.oneOf("_")))
		}
		return t.In(s, t.Then(t.margin(OfStr), t.optional(t.oneOf("+-")), prefix, t.grouped(digit), t.margin(OfStr)))
	}
	// Below base 10, whether a digit from beyond ASCII will do depends on its value.
	sure := digitsOf(base)
	possible := sure.Union(having(Decimal).Without(ASCII))
	if base >= 10 {
		sure = possible
	}
	return terms(t.Implies(written(sure), ok), t.Implies(ok, t.And(written(possible), t.Not(t.Empty(s)))),
		t.Implies(t.And(t.Not(t.Empty(s)), t.only(s, sure)), ok))
}

func (t *Theory) valueFacts(value, s *logic.Term, base int) []*logic.Term {
	zero, length := t.Int(0), t.Length(s)
	facts := terms(t.Ite(t.Contains(s, t.Str("-")), t.Le(value, zero), t.Le(zero, value)))
	digit := func(i int) *logic.Term {
		code := t.Code(t.Char(s, t.Int(i)))
		if base <= 10 {
			return t.Plus(code, -'0')
		}
		return t.Sub(code, t.Ite(t.among(code, smalls), t.Int('a'-10), t.Ite(t.among(code, capitals), t.Int('A'-10), t.Int('0'))))
	}
	plain, sum := t.only(s, digitsOf(base)), zero
	for n := 1; n <= measuredDigits; n++ {
		facts = append(facts, t.Implies(t.Le(length, t.Int(n)), t.Lt(t.Abs(value), t.power(base, n))))
		if n <= spelledDigits {
			sum = t.Add(t.Mul(t.Int(base), sum), digit(n-1))
			facts = append(facts, t.Implies(t.And(plain, t.Eq(length, t.Int(n))), t.Eq(value, sum)))
		}
		facts = append(facts, t.Implies(t.And(plain, t.Le(t.Int(n), length)), t.Le(t.Mul(t.power(base, n-1), digit(0)), value)))
	}
	return facts
}

// FloatSyntax says that float accepts a str.
func (t *Theory) FloatSyntax(s *logic.Term) *logic.Term {
	word := func(smallLetters string) *logic.Term {
		var parts []*logic.Term
		for _, letter := range smallLetters {
			parts = append(parts, t.One(setOf([]rune{letter, letter - caseGap})))
		}
		return t.Then(parts...)
	}
	number, point, sign := t.grouped(having(Decimal)), t.oneOf("."), t.optional(t.oneOf("+-"))
	finite := t.Then(t.Either(t.Then(number, t.optional(point, t.optional(number))), t.Then(point, number)), t.optional(word("e"), sign, number))
	return t.In(s, t.Then(t.margin(OfStr), sign, t.Either(finite, word("inf"), word("infinity"), word("nan")), t.margin(OfStr)))
}
