package text

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"testing"

	"axbuild/toolchains/logic"
)

// randomLanguage gives a language over a, b and others, and the same in the syntax of package regexp.
func randomLanguage(t *Theory, chance *rand.Rand, depth int) (*logic.Term, string) {
	if depth == 0 {
		n := chance.IntN(6)
		return terms(t.oneOf("a"), t.oneOf("ab"), t.One(Any), t.Anything(), t.Nothing(), t.Exactly(t.Str("ba")))[n], []string{"a", "[ab]", ".", ".*", "", "ba"}[n]
	}
	x, first := randomLanguage(t, chance, depth-1)
	y, second := randomLanguage(t, chance, chance.IntN(depth))
	switch fewest := chance.IntN(2); chance.IntN(4) {
	case 0:
		return t.Either(x, y), "(" + first + "|" + second + ")"
	case 1:
		return t.Times(x, fewest, Unbounded), fmt.Sprintf("(%s){%d,}", first, fewest)
	case 2:
		return t.Times(x, fewest, 2), fmt.Sprintf("(%s){%d,2}", first, fewest)
	}
	return t.Then(x, y), first + second
}

func TestComparingLanguagesAgreesWithMatchingShortStrings(t *testing.T) {
	samples := []string{""}
	for i := 0; len(samples[i]) < 5; i++ {
		samples = append(samples, samples[i]+"a", samples[i]+"b", samples[i]+"c")
	}
	theory, chance, settled := NewTheory(logic.NewBuilder()), rand.New(rand.NewPCG(3, 4)), 0
	for range 500 {
		x, first := randomLanguage(theory, chance, 2)
		y, second := randomLanguage(theory, chance, 2)
		included, apart := compare(automatonOf(x), automatonOf(y))
		if !included && !apart {
			continue
		}
		settled++
		inFirst, inSecond := regexp.MustCompile("^"+first+"$"), regexp.MustCompile("^"+second+"$")
		for _, s := range samples {
			if inFirst.MatchString(s) && inSecond.MatchString(s) != included {
				t.Fatalf("%s and %s: included is %v and apart is %v, but see %q", first, second, included, apart, s)
			}
		}
	}
	if settled < 100 {
		t.Errorf("only %d pairs were settled", settled)
	}
}
