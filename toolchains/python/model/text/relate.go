package text

import (
	"slices"

	"axbuild/toolchains/logic"
)

// Bounds on what lemmas range over, which keep their number linear in the size of a proof.
const (
	mostSets     = 12
	mostLiterals = 12
	mostPeers    = 6
	// rounds is how often lemmas are given to the terms that lemmas bring in.
	rounds = 3
)

// A survey is what a proof mentions.
type survey struct {
	sets     []Set
	literals []*logic.Term
	// parts, firsts and lasts are the slices of each string, and the searches in it from either end.
	parts, firsts, lasts map[*logic.Term][]*logic.Term
	// languages is the patterns that each string is matched against.
	languages map[*logic.Term][]*logic.Term
	// sums is the concatenations that each string is compared with.
	sums map[*logic.Term][]sum
	// mirrored holds the strings that are reversed.
	mirrored map[*logic.Term]bool
	// indexed holds the strings of which a character is read.
	indexed map[*logic.Term]bool
	// quantified says that some quantifier ranges over characters.
	quantified bool
	// original holds the terms that no lemma brought in.
	original map[*logic.Term]bool
}

// Relate gives the terms of a finished proof the lemmas that join them up.
// Solvers cannot tell that a slice of a string of digits is made of digits, say.
// Only now is it known which sets of characters, literals and slices matter.
func (t *Theory) Relate(steps []logic.Step) {
	if t.rules == nil && t.lemmas == nil && t.compositions == nil {
		return
	}
	var pending []*logic.Term
	seen := map[*logic.Term]bool{}
	var visit func(term *logic.Term)
	visit = func(term *logic.Term) {
		if !seen[term] {
			seen[term] = true
			pending = append(pending, term)
			for _, next := range slices.Concat(term.Args, term.Facts) {
				visit(next)
			}
		}
	}
	for _, step := range steps {
		visit(step.Formula)
	}
	found := &survey{}
	for _, condition := range t.takenApart(pending) {
		whole, lemma := t.compositions[condition].spell()
		note(&found.sums, t.compositions[condition].subject, sum{whole, condition})
		t.Attach(condition, lemma)
		visit(lemma)
	}
	for _, term := range pending {
		t.record(found, term)
	}
	for range rounds {
		batch := pending
		pending = nil
		for _, term := range batch {
			lemma := t.lemma(term, found)
			t.Attach(term, lemma)
			visit(lemma)
		}
	}
}

// takenApart lists the compositions of the strings that are indexed, sliced or searched.
func (t *Theory) takenApart(mentioned []*logic.Term) (conditions []*logic.Term) {
	opened := map[*logic.Term]bool{}
	for _, term := range mentioned {
		if term.Is("str.substr") || t.substrings[term.Op] || t.applies(term, charKey) || t.applies(term, countKey) {
			opened[term.Args[0]] = true
		}
	}
	for _, term := range mentioned {
		if opened[t.compositions[term].subject] {
			conditions = append(conditions, term)
		}
	}
	return conditions
}

func (t *Theory) record(found *survey, term *logic.Term) {
	put(&found.original, term, true)
	switch set, isSet := t.sets[term.Op]; {
	case isSet && len(found.sets) < mostSets && !slices.ContainsFunc(found.sets, func(s Set) bool { return slices.Equal(s, set) }):
		found.sets = append(found.sets, set)
	case term.Is("=") && term.Args[0].Sort == logic.String:
		found.compared(term, term.Args[0], term.Args[1])
		found.compared(term, term.Args[1], term.Args[0])
	case t.applies(term, charKey):
		put(&found.indexed, term.Args[0], true)
		found.quantified = found.quantified || len(term.Args[1].Free) > 0
	case len(term.Free) > 0:
	case term.Is("str.in_re"):
		note(&found.languages, term.Args[0], term.Args[1])
	case term.Is("str.substr"):
		note(&found.parts, term.Args[0], term)
	case t.applies(term, findKey):
		note(&found.firsts, term.Args[0], term)
	case t.applies(term, findLastKey):
		note(&found.lasts, term.Args[0], term)
	case t.applies(term, reverseKey):
		put(&found.mirrored, term.Args[0], true)
	}
}

func note[T any](peers *map[*logic.Term][]T, s *logic.Term, peer T) {
	if len((*peers)[s]) < mostPeers {
		put(peers, s, append((*peers)[s], peer))
	}
}

func (found *survey) compared(equation, s, other *logic.Term) {
	switch {
	case other.Is("str.++") && len(equation.Free) == 0:
		note(&found.sums, s, sum{other, equation})
	case other.Form == logic.Literal && len(found.literals) < mostLiterals && !slices.Contains(found.literals, other):
		found.literals = append(found.literals, other)
	}
}

func (t *Theory) lemma(term *logic.Term, found *survey) *logic.Term {
	lemma := t.True
	if term.Form == logic.Operator {
		lemma = t.operatorLemma(term, found)
	}
	for _, r := range []rule{t.rules[term.Op], t.lemmas[term]} {
		if r != nil {
			lemma = t.And(lemma, r(term, found))
		}
	}
	return lemma
}

func (t *Theory) operatorLemma(term *logic.Term, found *survey) *logic.Term {
	args := term.Args
	switch {
	case term.Is("str.substr"):
		return t.And(t.pieceOfFirst(term, found), t.partLemma(term, found))
	case term.Is("str.++"):
		return t.forSets(found, func(only predicate) *logic.Term { return t.Eq(only(term), t.And(only(args[0]), only(args[1]))) })
	case term.Is("ite") && term.Sort == logic.String:
		return t.forSets(found, func(only predicate) *logic.Term {
			return t.Eq(only(term), t.Ite(args[0], only(args[1]), only(args[2])))
		})
	case term.Is("str.prefixof"), term.Is("str.suffixof"):
		return t.And(t.affixLemma(term, found),
			t.forSets(found, func(only predicate) *logic.Term { return t.Implies(t.And(term, only(args[1])), only(args[0])) }))
	case term.Is("str.in_re"):
		return t.inclusionLemma(term, found)
	case term.Is("str.to_code"):
		return t.codeLemma(term, found)
	}
	return t.True
}

// codeLemma ties the code of a character to the sets that it is in, and the literals that it may be.
func (t *Theory) codeLemma(code *logic.Term, found *survey) *logic.Term {
	c := code.Args[0]
	inSets := all(t, found.sets, func(set Set) *logic.Term { return t.Eq(t.bareOnly(c, set), t.among(code, set)) })
	return t.Implies(t.single(c), t.And(inSets, all(t, found.literals, func(literal *logic.Term) *logic.Term {
		if t.single(literal) != t.True {
			return t.True
		}
		return t.Eq(t.Eq(c, literal), t.Eq(code, t.Code(literal)))
	})))
}

// A predicate says that a string is made of the characters of some set.
type predicate func(s *logic.Term) *logic.Term

func (t *Theory) forSets(found *survey, lemma func(only predicate) *logic.Term) *logic.Term {
	return all(t, found.sets, func(set Set) *logic.Term {
		return lemma(func(s *logic.Term) *logic.Term { return t.only(s, set) })
	})
}

// pieceOfFirst is the rule for a string whose characters all come from its first argument.
func (t *Theory) pieceOfFirst(piece *logic.Term, found *survey) *logic.Term {
	return t.forSets(found, func(only predicate) *logic.Term { return t.Implies(only(piece.Args[0]), only(piece)) })
}

// partLemma relates a slice to the searches in its string, and to a slice that is one character shorter.
func (t *Theory) partLemma(part *logic.Term, found *survey) *logic.Term {
	s, start, length := part.Args[0], part.Args[1], part.Args[2]
	end := t.Add(start, length)
	lemma := t.outsideSearches(s, start, end, found, func(needle *logic.Term) *logic.Term { return t.Not(t.bareContains(part, needle)) })
	lemma = t.And(lemma, t.asSum(s, found, func(sum *logic.Term) *logic.Term { return t.alignedPart(part, sum) }))
	if !found.indexed[s] || !found.original[part] {
		return lemma
	}
	return t.And(lemma, all(t, found.parts[s], func(shorter *logic.Term) *logic.Term {
		if shorter == part || shorter.Args[1] != start {
			return t.True
		}
		grown := t.And(t.Eq(length, t.Plus(shorter.Args[2], 1)), t.Le(t.Int(0), start), t.Within(t.Plus(start, 1), end, t.Plus(t.Length(s), 1)))
		return t.Implies(grown, t.Eq(part, t.Concat(shorter, t.Char(s, t.Plus(end, -1)))))
	}))
}

// outsideSearches says that what was searched for is absent from s[start:end], if that is before the first or after the last.
func (t *Theory) outsideSearches(s, start, end *logic.Term, found *survey, absent func(needle *logic.Term) *logic.Term) *logic.Term {
	unless := func(outside, search *logic.Term) *logic.Term {
		return t.Implies(t.And(outside, t.Le(t.Int(0), start), t.Le(end, t.Length(s)), t.Not(t.Empty(search.Args[1]))), absent(search.Args[1]))
	}
	return t.And(
		all(t, found.firsts[s], func(first *logic.Term) *logic.Term { return unless(t.Le(end, first), first) }),
		all(t, found.lasts[s], func(last *logic.Term) *logic.Term { return unless(t.Lt(last, start), last) }),
	)
}
