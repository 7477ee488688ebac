package text

import (
	"fmt"

	"axbuild/toolchains/logic"
)

// Unbounded is the upper bound of a repetition that has none.
const Unbounded = -1

const loopOperator = "(_ re.loop %d %d)"

// In says that a string is in a regular language.
func (t *Theory) In(s, language *logic.Term) *logic.Term {
	return t.Op("str.in_re", logic.Bool, s, language)
}

// Exactly is the language of one string.
func (t *Theory) Exactly(s *logic.Term) *logic.Term { return t.Op("str.to_re", logic.Regex, s) }

// Nothing is the language of the empty string.
func (t *Theory) Nothing() *logic.Term { return t.Exactly(t.literal()) }

// Anything is the language of all strings.
func (t *Theory) Anything() *logic.Term { return t.Literal("re.all", logic.Regex) }

// One is the language of single characters from a set.
func (t *Theory) One(set Set) *logic.Term {
	choices := make([]*logic.Term, len(set))
	for i, r := range set {
		switch r {
		case Any[0]:
			choices[i] = t.Literal("re.allchar", logic.Regex)
		case Range{r.Low, r.Low}:
			choices[i] = t.Exactly(t.literal(r.Low))
		default:
			choices[i] = t.Op("re.range", logic.Regex, t.literal(r.Low), t.literal(r.High))
		}
	}
	return t.Either(choices...)
}

// Many is the language of any number of characters from a set.
func (t *Theory) Many(set Set) *logic.Term { return t.Times(t.One(set), 0, Unbounded) }

// Some is Many without the empty string.
func (t *Theory) Some(set Set) *logic.Term { return t.Times(t.One(set), 1, Unbounded) }

// Either is the union of languages.
func (t *Theory) Either(choices ...*logic.Term) *logic.Term {
	switch len(choices) {
	case 0:
		return t.Literal("re.none", logic.Regex)
	case 1:
		return choices[0]
	}
	return t.Op("re.union", logic.Regex, choices...)
}

// Then is the concatenation of languages.
func (t *Theory) Then(parts ...*logic.Term) *logic.Term {
	var kept []*logic.Term
	for _, part := range parts {
		switch last := len(kept) - 1; {
		case part == t.Nothing():
		case last >= 0 && part.Is("str.to_re") && kept[last].Is("str.to_re"):
			kept[last] = t.Exactly(t.Concat(kept[last].Args[0], part.Args[0]))
		default:
			kept = append(kept, part)
		}
	}
	switch len(kept) {
	case 0:
		return t.Nothing()
	case 1:
		return kept[0]
	}
	return t.Op("re.++", logic.Regex, kept...)
}

// Times repeats a language from fewest to most times.
func (t *Theory) Times(language *logic.Term, fewest, most int) *logic.Term {
	switch {
	case most == 0:
		return t.Nothing()
	case most == Unbounded && fewest == 0:
		return t.Op("re.*", logic.Regex, language)
	case most == Unbounded:
		return t.Then(t.Times(language, fewest, fewest), t.Times(language, 0, Unbounded))
	case most == 1 && fewest == 1:
		return language
	case most == 1:
		return t.Either(t.Nothing(), language)
	}
	return t.Op(fmt.Sprintf(loopOperator, fewest, most), logic.Regex, language)
}
