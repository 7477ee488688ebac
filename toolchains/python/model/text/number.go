package text

import (
	"math/big"
	"strconv"
	"strings"

	"axbuild/toolchains/logic"
)

const (
	// measuredDigits is the longest numeral whose length is tied to its size.
	measuredDigits = 12
	// spelledDigits is the longest numeral whose digits are tied to its value.
	spelledDigits = 4
)

// Numeral spells the magnitude of n in base 2, 8, 10 or 16.
func (t Theory) Numeral(n *logic.Term, base int, capitals bool) *logic.Term {
	if n.Value != nil {
		spelling := new(big.Int).Abs(n.Value).Text(base)
		if capitals {
			spelling = strings.ToUpper(spelling)
		}
		return t.Str(spelling)
	}
	key, used := "numeral "+strconv.Itoa(base), Set{{'0', '0' + min(rune(base), 10) - 1}}
	if base == 16 && capitals {
		key, used = key+" in capitals", used.Union(Set{{'A', 'F'}})
	} else if base == 16 {
		used = used.Union(Set{{'a', 'f'}})
	}
	size := t.Abs(n)
	return t.defined(key, logic.String, terms(size), func(s *logic.Term) []*logic.Term {
		zero := t.Str("0")
		facts := terms(
			t.In(s, t.Either(t.Exactly(zero), t.Then(t.One(used.Without(Set{{'0', '0'}})), t.Many(used)))),
			t.Eq(t.Function(valueKey(base), logic.Int, s), size),
			t.Eq(t.Eq(size, t.Int(0)), t.Eq(s, zero)),
		)
		for digits := 1; digits <= measuredDigits; digits++ {
			facts = append(facts, t.Eq(t.Le(t.Length(s), t.Int(digits)), t.Lt(size, t.power(base, digits))))
		}
		return facts
	})
}

func valueKey(base int) string { return "value in base " + strconv.Itoa(base) }

func (t Theory) power(base, exponent int) *logic.Term {
	return t.Big(new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(exponent)), nil))
}

// Sign is "-" before a negative number, and otherwise the given text.
func (t Theory) Sign(n *logic.Term, otherwise string) *logic.Term {
	return t.Ite(t.Le(t.Int(0), n), t.Str(otherwise), t.Str("-"))
}

// OfInt is str(n).
func (t Theory) OfInt(n *logic.Term) *logic.Term {
	numeral := t.Numeral(n, 10, false)
	return t.Ite(t.Le(t.Int(0), n), numeral, t.Concat(t.Str("-"), numeral))
}
