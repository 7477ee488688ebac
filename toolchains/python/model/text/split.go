package text

import (
	"slices"
	"strings"

	"axbuild/toolchains/logic"
)

const (
	fieldKey = "field"
	// MostCuts bounds the fields that are followed one by one from the start of a string.
	MostCuts = 6
)

// Pieces is a list of strings. At means nothing outside 0 <= i < Length.
type Pieces struct {
	Length *logic.Term
	At     func(i *logic.Term) *logic.Term
}

// Split is s.split(separator), for a separator that is not empty.
func (t *Theory) Split(s, separator *logic.Term) Pieces {
	count := t.Occurrences(s, separator)
	return Pieces{t.Plus(count, 1), func(i *logic.Term) *logic.Term {
		known, constant := spellings(s, separator)
		if n, small := i.Small(); constant && small && known[1] != "" && 0 <= n && n <= strings.Count(known[0], known[1]) {
			return t.Str(strings.Split(known[0], known[1])[n])
		}
		field := t.substring(t.defined(fieldKey, logic.String, terms(s, separator, i), func(field *logic.Term) []*logic.Term {
			return terms(t.Or(t.Empty(separator), t.Not(t.bareContains(field, separator))), t.Implies(t.And(t.Eq(i, t.Int(0)), t.Eq(count, i)), t.Eq(field, s)))
		}))
		isSubstring := t.rules[field.Op]
		return t.ruled(field, func(field *logic.Term, found *survey) *logic.Term {
			return t.And(isSubstring(field, found), t.whichField(field))
		})
	}}
}

// whichField spells out one of the first fields, or the last.
func (t *Theory) whichField(field *logic.Term) *logic.Term {
	s, separator, i := field.Args[0], field.Args[1], field.Args[2]
	if n, known := i.Small(); known && 0 <= n && n <= MostCuts {
		before, _ := t.Cut(t.afterCuts(s, separator, n), separator, false)
		return t.Eq(field, before)
	}
	if i == t.Occurrences(s, separator) {
		_, after := t.Cut(s, separator, true)
		return t.And(t.Implies(t.single(separator), t.Eq(field, after)), t.Or(t.Empty(separator), t.EndsWith(s, field)))
	}
	return t.True
}

func (t *Theory) afterCuts(s, separator *logic.Term, cuts int) *logic.Term {
	for range cuts {
		_, s = t.Cut(s, separator, false)
	}
	return s
}

// SplitAtMost is s.split(separator, cuts), for at most MostCuts.
func (t *Theory) SplitAtMost(s, separator *logic.Term, cuts int) Pieces {
	fields := t.Split(s, separator)
	return Pieces{t.Min(fields.Length, t.Int(cuts+1)), func(i *logic.Term) *logic.Term {
		return t.Ite(t.Lt(i, t.Int(cuts)), fields.At(i), t.afterCuts(s, separator, cuts))
	}}
}

// SplitLast is s.rsplit(separator, 1).
func (t *Theory) SplitLast(s, separator *logic.Term) Pieces {
	has := t.Contains(s, separator)
	before, after := t.Cut(s, separator, true)
	return Pieces{t.Plus(t.Count(has), 1), func(i *logic.Term) *logic.Term { return t.Ite(t.And(has, t.Eq(i, t.Int(0))), before, after) }}
}

// Words is s.split().
func (t *Theory) Words(s *logic.Term, c Charset) Pieces {
	space := c.Having(Space)
	return t.separated("word", s, space, 1, func(count *logic.Term) *logic.Term {
		return t.And(t.Eq(t.Eq(count, t.Int(0)), t.MadeOf(s, space)), t.Le(t.Mul(t.Int(2), count), t.Plus(t.Length(s), 1)))
	})
}

// Lines is s.splitlines().
func (t *Theory) Lines(s *logic.Term, c Charset) Pieces {
	breaks := setOf([]rune("\n\r"))
	if c == OfStr {
		breaks = breaks.Union(setOf([]rune("\v\f\x1c\x1d\x1e\u0085"))).Union(Between('\u2028', '\u2029', false))
	}
	return t.separated("line", s, breaks, 0, func(count *logic.Term) *logic.Term {
		return t.And(t.Eq(t.Eq(count, t.Int(0)), t.Empty(s)), t.Le(count, t.Length(s)))
	})
}

// separated is the pieces of s between characters of a set.
func (t *Theory) separated(key string, s *logic.Term, separators Set, shortest int, counted func(count *logic.Term) *logic.Term) Pieces {
	key += " " + separators.key()
	others := separators.Complement()
	whole := t.And(t.Not(t.Empty(s)), t.only(s, others))
	count := t.defined(key+" count", logic.Int, terms(s), func(count *logic.Term) []*logic.Term {
		return terms(t.Le(t.Int(0), count), counted(count), t.Implies(whole, t.Eq(count, t.Int(1))))
	})
	count.Natural = true
	return Pieces{count, func(i *logic.Term) *logic.Term {
		return t.substring(t.defined(key, logic.String, terms(s, i), func(piece *logic.Term) []*logic.Term {
			return terms(t.only(piece, others), t.Implies(t.Below(i, count), t.And(t.Le(t.Int(shortest), t.Length(piece)), t.Implies(whole, t.Eq(piece, s)))))
		}))
	}}
}

// Join is separator.join(items), for so many items. The one at the variable k is item.
func (t *Theory) Join(separator, count, k, item *logic.Term) *logic.Term {
	if t.applies(item, fieldKey) && item.Args[2] == k && !item.Args[0].Has(k) && !item.Args[1].Has(k) {
		s, cut := item.Args[0], item.Args[1]
		if count == t.Split(s, cut).Length {
			return t.Replace(s, cut, separator)
		}
	}
	shape, holes := logic.Abstract(k, item)
	upTo := func(n *logic.Term) *logic.Term {
		return t.Function("join"+shape, logic.String, slices.Concat(terms(separator, n), holes)...)
	}
	at := func(i *logic.Term) *logic.Term { return t.Substitution(k, i)(item) }
	joined := upTo(count)
	// unless says that a condition holds, or else some item has a fault.
	unless := func(why string, condition *logic.Term, fault func(item *logic.Term) *logic.Term) *logic.Term {
		i := t.Function(why+shape, logic.Int, joined.Args...)
		return t.Or(condition, t.And(t.Below(i, count), fault(at(i))))
	}
	put(&t.lemmas, joined, func(_ *logic.Term, found *survey) *logic.Term {
		return all(t, found.sets, func(set Set) *logic.Term {
			clean := t.Implies(t.only(separator, set), t.only(joined, set))
			return unless("outside "+set.key(), clean, func(item *logic.Term) *logic.Term { return t.Not(t.only(item, set)) })
		})
	})
	return t.Describe(joined, func() *logic.Term {
		zero, one, last := t.Int(0), t.Int(1), t.Plus(count, -1)
		filled := t.Sub(t.Length(joined), t.Mul(last, t.Length(separator)))
		several := t.And(t.Eq(joined, t.Concat(upTo(last), separator, at(last))), t.Implies(t.Eq(last, one), t.Eq(upTo(last), at(zero))), t.StartsWith(joined, at(zero)))
		return t.Ite(t.Le(count, zero), t.Eq(joined, t.literal()), t.And(
			t.Ite(t.Eq(count, one), t.Eq(joined, at(zero)), several),
			t.Le(zero, filled),
			unless("empty", t.Le(count, filled), t.Empty),
			unless("long", t.Le(filled, count), func(item *logic.Term) *logic.Term { return t.Lt(one, t.Length(item)) }),
		))
	})
}
