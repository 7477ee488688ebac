package text

import (
	"slices"
	"strconv"

	"axbuild/toolchains/logic"
)

var (
	capitals = Set{{'A', 'Z'}}
	smalls   = Set{{'a', 'z'}}
	letters  = capitals.Union(smalls)
)

const (
	caseGap = 'a' - 'A'
	// longestCased is the most characters that changing the case of one can give.
	longestCased = 3
)

// A casing is what a method does to ASCII letters: those in from may move to the other case.
type casing struct {
	from Set
	// uniform says that all of them move, wherever they stand.
	uniform bool
}

var casings = map[string]casing{
	"upper": {smalls, true}, "lower": {capitals, true}, "casefold": {capitals, true}, "swapcase": {letters, true},
	"title": {letters, false}, "capitalize": {letters, false},
}

func (c casing) oneWay() bool { return len(c.from) == 1 }

// image is the characters that those of a set may become. Beyond ASCII it is known only that they stay there, or become letters.
func (c casing) image(set Set) Set {
	image := set
	if c.uniform {
		image = set.Without(c.from)
	}
	for _, r := range set.Within(c.from) {
		image = image.Union(Set{{r.Low ^ caseGap, r.High ^ caseGap}})
	}
	if !set.subsetOf(ASCII) {
		image = image.Union(letters).Union(ASCII.Complement())
	}
	if c.oneWay() {
		return image.Without(c.from)
	}
	return image
}

// ChangeCase is a method such as upper. It is nil if there is no such method.
func (t *Theory) ChangeCase(method string, s *logic.Term, charset Charset) *logic.Term {
	c, ok := casings[method]
	if !ok || charset == OfBytes && method == "casefold" {
		return nil
	}
	if codes, known := codesOf(s); known && (charset == OfBytes || setOf(codes).subsetOf(ASCII)) {
		return t.literal(changeCase(method, codes)...)
	}
	key := method + " " + strconv.FormatBool(bool(charset))
	changed := t.defined(key, logic.String, terms(s), func(r *logic.Term) []*logic.Term { return t.caseFacts(key, method, r, charset) })
	t.evaluated(changed, s, func(literal *logic.Term) *logic.Term { return t.ChangeCase(method, literal, charset) })
	return t.ruled(changed, func(r *logic.Term, found *survey) *logic.Term {
		return all(t, found.sets, func(source Set) *logic.Term {
			image := c.image(source)
			return t.Implies(t.only(r.Args[0], source), all(t, found.sets, func(set Set) *logic.Term { return t.Implies(t.Bool(image.subsetOf(set)), t.only(r, set)) }))
		})
	})
}

func (t *Theory) caseFacts(key, method string, r *logic.Term, charset Charset) []*logic.Term {
	c, s := casings[method], r.Args[0]
	plain := t.Or(t.Bool(charset == OfBytes), t.only(s, ASCII))
	first, moves := t.Code(t.Char(s, t.Int(0))), c.from
	if !c.uniform {
		moves = smalls
	}
	moved := t.Ite(t.among(first, moves), t.Ite(t.among(first, smalls), t.Plus(first, -caseGap), t.Plus(first, caseGap)), first)
	facts := terms(
		t.Le(t.Length(s), t.Length(r)), t.Le(t.Length(r), t.Mul(t.Int(longestCased), t.Length(s))),
		t.Implies(plain, t.Eq(t.Length(r), t.Length(s))),
		t.Implies(t.only(s, ASCII.Without(c.from)), t.Eq(r, s)),
		t.Implies(t.And(t.Not(t.Empty(s)), t.among(first, ASCII)), t.And(t.Eq(t.Code(t.Char(r, t.Int(0))), moved), t.Implies(t.single(s), t.single(r)))),
	)
	if c.oneWay() {
		facts = append(facts, t.only(r, c.from.Complement()), t.Eq(t.Function(key, logic.String, r), r))
	}
	return facts
}

func changeCase(method string, codes []rune) []rune {
	changed := slices.Clone(codes)
	for i, code := range codes {
		from := casings[method].from
		if !casings[method].uniform {
			if from = capitals; i == 0 || method == "title" && !letters.Has(codes[i-1]) {
				from = smalls
			}
		}
		if from.Has(code) {
			changed[i] ^= caseGap
		}
	}
	return changed
}
