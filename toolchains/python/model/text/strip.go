package text

import (
	"strconv"

	"axbuild/toolchains/logic"
)

// Strip takes the characters of a set off the left of a string, the right, or both.
func (t *Theory) Strip(s *logic.Term, set Set, left, right bool) *logic.Term {
	if codes, known := codesOf(s); known {
		for left && len(codes) > 0 && set.Has(codes[0]) {
			codes = codes[1:]
		}
		for right && len(codes) > 0 && set.Has(codes[len(codes)-1]) {
			codes = codes[:len(codes)-1]
		}
		return t.literal(codes...)
	}
	key := "strip " + strconv.FormatBool(left) + strconv.FormatBool(right) + set.key()
	// bare says that a string, which is not empty, has nothing to take off.
	bare := func(s *logic.Term) *logic.Term {
		kept := func(stripped bool, at *logic.Term) *logic.Term {
			return t.Not(t.And(t.Bool(stripped), t.only(t.Char(s, at), set)))
		}
		return t.And(kept(left, t.Int(0)), kept(right, t.Plus(t.Length(s), -1)))
	}
	margin := func(stripped bool, side string) *logic.Term {
		if !stripped {
			return t.literal()
		}
		return t.Function(side+key, logic.String, s)
	}
	stripped := t.substring(t.defined(key, logic.String, terms(s), func(r *logic.Term) []*logic.Term {
		before, after := margin(left, "before "), margin(right, "after ")
		return terms(
			t.Eq(s, t.Concat(before, r, after)), t.MadeOf(before, set), t.MadeOf(after, set),
			t.Eq(t.Empty(r), t.only(s, set)), t.Or(t.Empty(r), bare(r)),
			t.Implies(t.Or(t.only(s, set.Complement()), bare(s)), t.Eq(r, s)), t.Eq(t.Function(key, logic.String, r), r),
		)
	}))
	return t.evaluated(stripped, s, func(literal *logic.Term) *logic.Term { return t.Strip(literal, set, left, right) })
}

// CharactersOf is the set of the characters of a literal.
func CharactersOf(s *logic.Term) (Set, bool) {
	codes, known := codesOf(s)
	return setOf(codes), known
}

// SomeSubstring is a run of characters from s that depends only on the arguments.
func (t *Theory) SomeSubstring(key string, s *logic.Term, others ...*logic.Term) *logic.Term {
	return t.substring(t.Function("substring by "+key, logic.String, append(terms(s), others...)...))
}
