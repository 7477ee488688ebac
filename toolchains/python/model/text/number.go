package text

import (
	"math/big"
	"strconv"
	"strings"

	"axbuild/toolchains/logic"
)

// measuredDigits is the longest numeral whose length is tied to its size.
const measuredDigits = 12

// Numeral spells the magnitude of n in base 2, 8, 10 or 16.
func (t *Theory) Numeral(n *logic.Term, base int, inCapitals bool) *logic.Term {
	if n.Value != nil {
		spelling := new(big.Int).Abs(n.Value).Text(base)
		if inCapitals {
			spelling = strings.ToUpper(spelling)
		}
		return t.Str(spelling)
	}
	key, used := "numeral "+strconv.Itoa(base), digitsOf(base).Without(capitals)
	if inCapitals {
		key, used = key+" in capitals", digitsOf(base).Without(smalls)
	}
	size := t.Abs(n)
	numeral := t.defined(key, logic.String, terms(size), func(s *logic.Term) []*logic.Term {
		zero := t.Str("0")
		facts := terms(
			t.In(s, t.Either(t.Exactly(zero), t.Then(t.One(used.Without(Set{{'0', '0'}})), t.Many(used)))),
			t.only(s, used), t.Not(t.Empty(s)), t.reads(s, base, size), t.Eq(t.Eq(size, t.Int(0)), t.Eq(s, zero)),
		)
		for digits := 1; digits <= measuredDigits; digits++ {
			facts = append(facts, t.Eq(t.Le(t.Length(s), t.Int(digits)), t.Lt(size, t.power(base, digits))))
		}
		return facts
	})
	put(&t.lemmas, numeral, func(_ *logic.Term, found *survey) *logic.Term {
		lemma := t.Implies(t.Lt(size, t.Int(min(base, 10))), t.Eq(t.Code(numeral), t.Plus(size, '0')))
		if !found.indexed[numeral] {
			lemma = t.True
		}
		return t.And(lemma, all(t, found.literals, func(literal *logic.Term) *logic.Term {
			spelling, _ := Spelling(literal)
			value, isNumber := new(big.Int).SetString(spelling, base)
			if !isNumber {
				return t.True
			}
			return t.Eq(t.Eq(size, t.Big(value.Abs(value))), t.Eq(numeral, t.Numeral(t.Big(value), base, inCapitals)))
		}))
	})
	return numeral
}

// reads says that int(s, base) is n.
func (t *Theory) reads(s *logic.Term, base int, n *logic.Term) *logic.Term {
	return t.And(t.Function(acceptedKey(base), logic.Bool, s), t.Eq(t.Function(valueKey(base), logic.Int, s), n))
}

func valueKey(base int) string { return "value in base " + strconv.Itoa(base) }

func (t *Theory) power(base, exponent int) *logic.Term {
	return t.Big(new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(exponent)), nil))
}

// Sign is "-" before a negative number, and otherwise the given text.
func (t *Theory) Sign(n *logic.Term, otherwise string) *logic.Term {
	return t.Ite(t.Le(t.Int(0), n), t.Str(otherwise), t.Str("-"))
}

// OfInt is str(n).
func (t *Theory) OfInt(n *logic.Term) *logic.Term {
	numeral := t.Numeral(n, 10, false)
	negative := t.Concat(t.Str("-"), numeral)
	put(&t.numerals, numeral, t.Abs(n))
	put(&t.numerals, negative, t.Neg(t.Abs(n)))
	t.Attach(negative, t.reads(negative, 10, t.Neg(t.Abs(n))))
	return t.Ite(t.Le(t.Int(0), n), numeral, negative)
}
