package text

import (
	"strings"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/syntax"
)

const (
	containsKey = "contains"
	countKey    = "count"
	findKey     = "find"
	findLastKey = "rfind"
)

// loneCharacter is the set of the one character of a literal.
func loneCharacter(s *logic.Term) (Set, bool) {
	codes, _ := codesOf(s)
	return setOf(codes), len(codes) == 1
}

// Contains is `needle in s`.
func (t *Theory) Contains(s, needle *logic.Term) *logic.Term {
	if known, ok := spellings(s, needle); ok {
		return t.Bool(strings.Contains(known[0], known[1]))
	}
	if set, lone := loneCharacter(needle); lone {
		return t.Not(t.MadeOf(s, set.Complement()))
	}
	codes, listed := codesOf(s)
	if listed && t.single(needle) == t.True {
		return t.MadeOf(needle, setOf(codes))
	}
	return t.ruled(t.defined(containsKey, logic.Bool, terms(s, needle), func(has *logic.Term) []*logic.Term {
		facts := terms(t.Eq(has, t.Op("str.contains", logic.Bool, s, needle)), t.Implies(has, t.Le(t.Length(needle), t.Length(s))))
		if listed {
			facts = append(facts, t.Implies(t.single(needle), t.Eq(has, t.MadeOf(needle, setOf(codes)))))
		}
		return facts
	}), t.containsLemma)
}

func (t *Theory) bareContains(s, needle *logic.Term) *logic.Term {
	if set, lone := loneCharacter(needle); lone {
		return t.Not(t.only(s, set.Complement()))
	}
	return t.Function(containsKey, logic.Bool, s, needle)
}

func (t *Theory) containsLemma(has *logic.Term, found *survey) *logic.Term {
	s, needle := has.Args[0], has.Args[1]
	lemma := t.forSets(found, func(only predicate) *logic.Term { return t.Implies(t.And(has, only(s)), only(needle)) })
	switch {
	case s.Is("ite"):
		return t.And(lemma, t.Eq(has, t.Ite(s.Args[0], t.Contains(s.Args[1], needle), t.Contains(s.Args[2], needle))))
	case s.Is("str.substr") || t.substrings[s.Op]:
		return t.And(lemma, t.Implies(has, t.Contains(s.Args[0], needle)))
	}
	return lemma
}

// substring notes that a function gives a run of characters from its first argument.
func (t *Theory) substring(application *logic.Term) *logic.Term {
	put(&t.substrings, application.Op, true)
	return t.ruled(application, func(piece *logic.Term, found *survey) *logic.Term {
		s := piece.Args[0]
		return t.And(t.pieceOfFirst(piece, found), t.Le(t.Length(piece), t.Length(s)), t.Function(containsKey, logic.Bool, s, piece))
	})
}

// Find is s.find(needle), or s.rfind(needle) if last.
func (t *Theory) Find(s, needle *logic.Term, last bool) *logic.Term {
	key, index := findKey, strings.Index
	if last {
		key, index = findLastKey, strings.LastIndex
	}
	if known, ok := spellings(s, needle); ok {
		if at := index(known[0], known[1]); at >= 0 {
			return t.Int(len(syntax.Runes(known[0][:at])))
		}
		return t.Int(-1)
	}
	return t.defined(key, logic.Int, terms(s, needle), func(at *logic.Term) []*logic.Term {
		before, _ := t.Cut(s, needle, last)
		facts := terms(t.Eq(at, t.Ite(t.Contains(s, needle), t.Length(before), t.Int(-1))))
		if !last {
			facts = append(facts, t.Le(at, t.Function(findLastKey, logic.Int, s, needle)))
		}
		return facts
	})
}

// Cut is what comes before and after the first needle in s, or the last.
// If there is none, all of s is on the side where the search started.
func (t *Theory) Cut(s, needle *logic.Term, last bool) (before, after *logic.Term) {
	empty := t.literal()
	if at := t.constantFind(s, needle, last); at != nil {
		return t.Part(s, t.Int(0), at), t.From(s, t.Add(at, t.Length(needle)))
	}
	side := "first"
	if last {
		side = "last"
	}
	before, after = t.substring(t.Function("before "+side, logic.String, s, needle)), t.substring(t.Function("after "+side, logic.String, s, needle))
	fact := func() *logic.Term {
		near, far, overlap := before, after, t.Concat(before, t.Part(needle, t.Int(0), t.Plus(t.Length(needle), -1)))
		if last {
			near, far, overlap = after, before, t.Concat(t.From(needle, t.Int(1)), after)
		}
		has := t.Contains(s, needle)
		nearest := t.Ite(t.Empty(needle), t.Eq(near, empty), t.And(t.Not(t.Contains(overlap, needle)), t.Not(t.bareContains(near, needle))))
		return t.And(t.Ite(has, t.And(t.Eq(s, t.Concat(before, needle, after)), nearest), t.And(t.Eq(near, s), t.Eq(far, empty))), t.countsCut(s, needle, far))
	}
	put(&t.lemmas, before, func(_ *logic.Term, found *survey) *logic.Term {
		return t.asSum(s, found, func(sum *logic.Term) *logic.Term { return t.cutOfSum(before, after, sum, needle, last) })
	})
	return t.Describe(before, fact), t.Describe(after, fact)
}

// constantFind is where a needle is, if it is evident that it is there.
func (t *Theory) constantFind(s, needle *logic.Term, last bool) *logic.Term {
	if known, ok := spellings(s, needle); ok && strings.Contains(known[0], known[1]) {
		return t.Find(s, needle, last)
	}
	return nil
}

// countsCut says that cutting at a needle leaves one fewer. Counting from either end gives the same number.
func (t *Theory) countsCut(s, needle, rest *logic.Term) *logic.Term {
	count := func(s *logic.Term) *logic.Term { return t.Function(countKey, logic.Int, s, needle) }
	fewer := t.Eq(count(s), t.Ite(t.Contains(s, needle), t.Plus(count(rest), 1), t.Int(0)))
	return t.Or(t.Empty(needle), t.And(fewer, t.Le(t.Int(0), count(rest)), t.Eq(t.bareContains(rest, needle), t.Lt(t.Int(0), count(rest)))))
}

// Occurrences is s.count(needle).
func (t *Theory) Occurrences(s, needle *logic.Term) *logic.Term {
	if known, ok := spellings(s, needle); ok && known[1] != "" {
		return t.Int(strings.Count(known[0], known[1]))
	}
	count := t.defined(countKey, logic.Int, terms(s, needle), func(count *logic.Term) []*logic.Term {
		covered := count
		if length := t.Length(needle); length.Value != nil {
			covered = t.Mul(count, length)
		}
		return terms(t.Le(t.Int(0), count), t.Ite(t.Empty(needle), t.Eq(count, t.Plus(t.Length(s), 1)),
			t.And(t.Le(covered, t.Length(s)), t.Eq(t.Lt(t.Int(0), count), t.Contains(s, needle)))))
	})
	count.Natural = true
	t.evaluated(count, s, func(literal *logic.Term) *logic.Term { return t.Occurrences(literal, needle) })
	return t.ruled(count, t.countLemma)
}

// countLemma adds up the counts of one character over the parts of a string.
func (t *Theory) countLemma(count *logic.Term, found *survey) *logic.Term {
	s, needle := count.Args[0], count.Args[1]
	in := func(part *logic.Term) *logic.Term {
		if t.single(part) == t.True {
			return t.Count(t.Eq(part, needle))
		}
		return t.Occurrences(part, needle)
	}
	var sum *logic.Term
	switch {
	case s.Is("str.++"), found.original[count] && found.sums[s] != nil:
		return t.Implies(t.single(needle), t.asSum(s, found, func(whole *logic.Term) *logic.Term {
			total := t.Int(0)
			for _, piece := range piecesOf(whole) {
				total = t.Add(total, in(piece))
			}
			return t.Eq(count, total)
		}))
	case s.Is("ite"):
		sum = t.Ite(s.Args[0], in(s.Args[1]), in(s.Args[2]))
	case t.applies(s, reverseKey):
		sum = in(s.Args[0])
	case s.Is("str.substr") && found.original[count]:
		return t.Implies(t.single(needle), t.tallied(count, s.Args[0], s.Args[1], t.Add(s.Args[1], s.Args[2])))
	default:
		return t.True
	}
	return t.Implies(t.single(needle), t.Eq(count, sum))
}

// tallied says that the count in s[start:end] is the difference of two running counts.
func (t *Theory) tallied(count, s, start, end *logic.Term) *logic.Term {
	needle, zero := count.Args[1], t.Int(0)
	upTo := func(i *logic.Term) *logic.Term { return t.Function("running count", logic.Int, s, needle, i) }
	whole := t.Occurrences(s, needle)
	step := t.Eq(upTo(end), t.Add(upTo(t.Plus(end, -1)), t.Count(t.Eq(t.Char(s, t.Plus(end, -1)), needle))))
	return t.Implies(t.And(t.Le(zero, start), t.Le(start, end), t.Le(end, t.Length(s))), t.And(
		t.Eq(count, t.Sub(upTo(end), upTo(start))), t.Eq(upTo(zero), zero), t.Eq(upTo(t.Length(s)), whole), t.Le(count, whole),
		t.Implies(t.Lt(zero, end), step),
	))
}

// Replace is s.replace(old, with).
func (t *Theory) Replace(s, old, with *logic.Term) *logic.Term {
	if known, ok := spellings(s, old, with); ok && known[1] != "" && len(known[0])*len(known[2]) <= longestFolded {
		return t.Str(strings.ReplaceAll(known[0], known[1], known[2]))
	}
	replaced := t.defined("replace", logic.String, terms(s, old, with), func(r *logic.Term) []*logic.Term {
		has, growth := t.Contains(s, old), t.Sub(t.Length(with), t.Length(old))
		return terms(
			t.Ite(t.And(has, t.Not(t.Eq(old, with))), t.bareContains(r, with), t.Eq(r, s)),
			t.Eq(t.Length(r), t.Add(t.Length(s), t.Mul(t.Occurrences(s, old), growth))),
			t.Implies(t.And(t.single(old), t.Not(t.Contains(with, old))), t.Not(t.bareContains(r, old))),
		)
	})
	t.evaluated(replaced, s, func(literal *logic.Term) *logic.Term { return t.Replace(literal, old, with) })
	return t.ruled(replaced, t.replaceLemma)
}

func (t *Theory) replaceLemma(r *logic.Term, found *survey) *logic.Term {
	s, old, with := r.Args[0], r.Args[1], r.Args[2]
	removed, lone := loneCharacter(old)
	if !lone {
		removed = nil
	}
	return all(t, found.sets, func(set Set) *logic.Term {
		return t.And(t.substituted(r, with, removed, set, found), t.Implies(t.And(t.only(r, set), t.only(old, set)), t.only(s, set)))
	})
}

// Rewritten is s with a replacement for each match of something, which is at
// least shortest long. No character of the removed set is left but in a replacement.
func (t *Theory) Rewritten(key string, s, with, matches *logic.Term, removed Set, shortest int) *logic.Term {
	rewritten := t.defined("rewritten "+key, logic.String, terms(s, with), func(r *logic.Term) []*logic.Term {
		return terms(t.Or(matches, t.Eq(r, s)), t.Implies(t.Le(t.Length(with), t.Int(shortest)), t.Le(t.Length(r), t.Length(s))))
	})
	return t.ruled(rewritten, func(r *logic.Term, found *survey) *logic.Term {
		return all(t, found.sets, func(set Set) *logic.Term { return t.substituted(r, r.Args[1], removed, set, found) })
	})
}

// substituted says when r is made of a set, given that it is made of a replacement and of what its first argument has outside removed.
func (t *Theory) substituted(r, with *logic.Term, removed, set Set, found *survey) *logic.Term {
	kept := t.Bool(removed.Complement().subsetOf(set))
	for _, source := range found.sets {
		if source.Without(removed).subsetOf(set) {
			kept = t.Or(kept, t.only(r.Args[0], source))
		}
	}
	return t.Implies(t.And(kept, t.only(with, set)), t.only(r, set))
}
