package text

import "axbuild/toolchains/logic"

// comparedCharacters is how far into a literal a comparison is spelt out.
const comparedCharacters = 12

// Less is x < y. The solver's own order is of no use, as its codes are not in
// the order of the characters. But a countable order fits into the reals.
func (t *Theory) Less(x, y *logic.Term) *logic.Term {
	if known, ok := spellings(x, y); ok {
		return t.Bool(known[0] < known[1])
	}
	if t.And(t.single(x), t.single(y)) == t.True {
		return t.Lt(t.Ord(x), t.Ord(y))
	}
	atLeast := t.Le(t.rank(y), t.rank(x))
	less := t.Not(atLeast)
	switch {
	case x.Form == logic.Literal || y.Form == logic.Literal:
		spelt := t.lessFrom(x, y, 0, comparedCharacters, less)
		t.Attach(atLeast, t.Eq(less, spelt))
		if len(less.Free) > 0 {
			return spelt
		}
	case len(less.Free) == 0:
		t.Describe(atLeast, func() *logic.Term {
			return t.And(t.Eq(less, t.lessFrom(x, y, 0, 1, less)), t.startsOrder(x, y), t.startsOrder(y, x))
		})
	}
	return less
}

func (t *Theory) rank(s *logic.Term) *logic.Term {
	return t.defined("rank", "Real", terms(s), func(rank *logic.Term) []*logic.Term {
		return terms(t.Eq(t.Function("ranked", logic.String, rank), s))
	})
}

// startsOrder says that a string that was built on another, or cut from it, does not come before its own start.
func (t *Theory) startsOrder(start, whole *logic.Term) *logic.Term {
	if !whole.Is("str.++") && !start.Is("str.substr") {
		return t.True
	}
	return t.Implies(t.StartsWith(whole, start), t.Le(t.rank(start), t.rank(whole)))
}

// lessFrom is x < y, given that they agree before position i. If they agree up to end too, it is beyond.
func (t *Theory) lessFrom(x, y *logic.Term, i, end int, beyond *logic.Term) *logic.Term {
	at := t.Int(i)
	xEnds, yEnds := t.Le(t.Length(x), at), t.Le(t.Length(y), at)
	rest := beyond
	if i < end && t.Or(xEnds, yEnds) != t.True {
		a, b := t.Ord(t.Char(x, at)), t.Ord(t.Char(y, at))
		rest = t.Ite(t.Eq(a, b), t.lessFrom(x, y, i+1, end, beyond), t.Lt(a, b))
	}
	return t.And(t.Not(yEnds), t.Or(xEnds, rest))
}
