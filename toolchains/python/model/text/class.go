package text

import (
	"axbuild/toolchains/logic"
)

// MadeOf says that every character of a string is in the set.
func (t *Theory) MadeOf(s *logic.Term, set Set) *logic.Term {
	only := t.only(s, set)
	if only.Form != logic.Symbol {
		return only
	}
	t.evaluated(only, s, func(literal *logic.Term) *logic.Term { return t.only(literal, set) })
	return t.Describe(only, func() *logic.Term { return t.Eq(only, t.In(s, t.Many(set))) })
}

// only is MadeOf, without the regular language that defines it.
func (t *Theory) only(s *logic.Term, set Set) *logic.Term {
	if codes, known := codesOf(s); known {
		return t.Bool(setOf(codes).subsetOf(set))
	}
	if t.single(s) == t.True {
		return t.among(t.Code(s), set)
	}
	return t.bareOnly(s, set)
}

func (t *Theory) bareOnly(s *logic.Term, set Set) *logic.Term {
	only := t.Function("only "+set.key(), logic.Bool, s)
	put(&t.sets, only.Op, set)
	return t.ruled(only, t.onlyLemma)
}

func (t *Theory) among(code *logic.Term, set Set) *logic.Term {
	inside := t.False
	for _, r := range set {
		inside = t.Or(inside, t.And(t.Le(t.Int(int(r.Low)), code), t.Le(code, t.Int(int(r.High)))))
	}
	return inside
}

// onlyLemma compares a set with the others, and names a character that is outside it.
func (t *Theory) onlyLemma(only *logic.Term, found *survey) *logic.Term {
	s, set := only.Args[0], t.sets[only.Op]
	lemma := t.Implies(t.Empty(s), only)
	if !found.original[only] {
		return lemma
	}
	if (found.quantified || s.Is("str.substr") && found.sums[s.Args[0]] != nil) && len(s.Free) == 0 {
		at := t.Function("outside "+set.key(), logic.Int, s)
		lemma = t.Or(only, t.And(t.Below(at, t.Length(s)), t.Not(t.only(t.Char(s, at), set))))
	}
	return t.And(lemma, all(t, found.sets, func(other Set) *logic.Term {
		switch also := t.bareOnly(s, other); {
		case set.subsetOf(other):
			return t.Implies(only, also)
		case other.subsetOf(set):
			return t.Implies(also, only)
		case set.subsetOf(other.Complement()):
			return t.Implies(t.And(only, also), t.Empty(s))
		}
		return t.True
	}))
}

// A Summary is what all the strings of a language have in common.
type Summary struct {
	Alphabet          Set
	Shortest, Longest int
	// Complete says that the language has every such string.
	Complete bool
}

// Summarised is In for a language with a summary, which spares the solver most work on it.
func (t *Theory) Summarised(s, language *logic.Term, summary Summary) *logic.Term {
	if summary.Complete && t.single(s) == t.True {
		return t.fits(s, summary)
	}
	in := t.In(s, language)
	return t.Describe(in, func() *logic.Term {
		if summary.Complete {
			return t.Eq(in, t.fits(s, summary))
		}
		return t.Implies(in, t.fits(s, summary))
	})
}

func (t *Theory) fits(s *logic.Term, summary Summary) *logic.Term {
	fits := t.Le(t.Int(summary.Shortest), t.Length(s))
	if summary.Longest != Unbounded {
		fits = t.And(fits, t.Le(t.Length(s), t.Int(summary.Longest)))
	}
	if Any.subsetOf(summary.Alphabet) {
		return fits
	}
	return t.And(fits, t.only(s, summary.Alphabet))
}

var wholeStringTests = map[string]Property{
	"isalnum": Alphanumeric, "isalpha": Alphabetic, "isdecimal": Decimal, "isdigit": Digit, "isnumeric": Numeric, "isspace": Space,
}

// A Charset says which characters have properties: all of Unicode for a str, and ASCII for bytes.
type Charset bool

// The charsets.
const (
	OfStr   Charset = false
	OfBytes Charset = true
)

// Having is the characters of the charset with any of the properties.
func (c Charset) Having(properties ...Property) Set {
	switch {
	case c == OfStr:
		return having(properties...)
	case properties[0] == Space:
		return Blanks
	}
	return having(properties...).Within(ASCII)
}

// Test is a predicate method such as isdigit. It is nil if there is no such method.
func (t *Theory) Test(method string, s *logic.Term, c Charset) *logic.Term {
	if c == OfBytes && (method == "isdecimal" || method == "isnumeric" || method == "isprintable" || method == "isidentifier") {
		return nil
	}
	cased := func(wanted Property, others ...Property) *logic.Term {
		return t.And(t.MadeOf(s, c.Having(others...).Complement()), t.Not(t.MadeOf(s, c.Having(wanted).Complement())))
	}
	switch property, whole := wholeStringTests[method]; {
	case whole:
		return t.And(t.Not(t.Empty(s)), t.MadeOf(s, c.Having(property)))
	case method == "isascii":
		return t.MadeOf(s, ASCII)
	case method == "isupper":
		return cased(Upper, Lower, Title)
	case method == "islower":
		return cased(Lower, Upper, Title)
	case method == "istitle":
		word, gap := t.Then(t.One(c.Having(Upper, Title)), t.Many(c.Having(Lower))), c.Having(Upper, Title, Lower).Complement()
		return t.In(s, t.Then(t.Many(gap), word, t.Times(t.Then(t.Some(gap), word), 0, Unbounded), t.Many(gap)))
	case method == "isprintable":
		return t.knownForASCII(method, s, Set{{' ', '~'}}, t.True)
	case method == "isidentifier":
		word := OfBytes.Having(Alphanumeric).Union(Set{{'_', '_'}})
		return t.knownForASCII(method, s, word, t.And(t.Not(t.Empty(s)), t.Not(t.MadeOf(t.Char(s, t.Int(0)), digits))))
	}
	return nil
}

// knownForASCII is a test that needs a condition, and allows those ASCII characters and unknown others.
func (t *Theory) knownForASCII(key string, s *logic.Term, allowed Set, needed *logic.Term) *logic.Term {
	beyond := t.And(t.MadeOf(s, allowed.Union(ASCII.Complement())), t.Function(key, logic.Bool, s))
	return t.And(needed, t.Or(t.MadeOf(s, allowed), beyond))
}
