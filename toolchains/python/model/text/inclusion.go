package text

import (
	"encoding/binary"
	"fmt"
	"slices"

	"axbuild/toolchains/logic"
)

// Bounds on the work of comparing two languages. Past them the question is left to the solver.
const (
	mostStates = 600
	mostPairs  = 3000
)

// An automaton accepts in state 1, and starts in state 0.
type automaton struct {
	steps [][]step
	// links are the moves that read nothing.
	links [][]int
}

type step struct {
	Range
	to int
}

// automatonOf is nil if the language is too large.
func automatonOf(language *logic.Term) *automaton {
	a := &automaton{}
	if !a.connect(a.newState(), a.newState(), language) {
		return nil
	}
	return a
}

func (a *automaton) newState() int {
	a.steps, a.links = append(a.steps, nil), append(a.links, nil)
	return len(a.steps) - 1
}

func (a *automaton) link(from, to int) { a.links[from] = append(a.links[from], to) }

// connect adds the paths of a language between two states, and none into the first or out of the second.
func (a *automaton) connect(from, to int, language *logic.Term) bool {
	args, ok := language.Args, len(a.steps) < mostStates
	advance := func(part *logic.Term) {
		next := a.newState()
		ok, from = ok && a.connect(from, next, part), next
	}
	read := func(r Range) {
		next := a.newState()
		a.steps[from], from = append(a.steps[from], step{r, next}), next
	}
	switch language.Op {
	case "re.none":
		return ok
	case "re.union":
		return ok && !slices.ContainsFunc(args, func(choice *logic.Term) bool { return !a.connect(from, to, choice) })
	case "re.allchar":
		read(Any[0])
	case "re.range":
		read(Range{unquote(args[0].Op)[0], unquote(args[1].Op)[0]})
	case "str.to_re":
		codes, known := codesOf(args[0])
		ok = ok && known
		for _, code := range codes {
			read(Range{code, code})
		}
	case "re.++":
		for _, part := range args {
			advance(part)
		}
	case "re.all", "re.*":
		hub := a.newState()
		a.link(from, hub)
		if from = hub; len(args) == 0 {
			read(Any[0])
		} else {
			advance(args[0])
		}
		a.link(from, hub)
		from = hub
	default:
		var fewest, most int
		if _, err := fmt.Sscanf(language.Op, loopOperator, &fewest, &most); err != nil {
			return false
		}
		for n := 0; n < most && ok; n++ {
			if n >= fewest {
				a.link(from, to)
			}
			advance(args[0])
		}
	}
	a.link(from, to)
	return ok
}

// closure lists, in order, the states that links lead to from some.
func (a *automaton) closure(states []int) []int {
	reached := map[int]bool{}
	var closed []int
	for ; len(states) > 0; states = states[1:] {
		if s := states[0]; !reached[s] {
			reached[s], closed, states = true, append(closed, s), append(states, a.links[s]...)
		}
	}
	slices.Sort(closed)
	return closed
}

func (a *automaton) after(states []int, code rune) (next []int) {
	for _, s := range states {
		for _, move := range a.steps[s] {
			if move.Low <= code && code <= move.High {
				next = append(next, move.to)
			}
		}
	}
	return a.closure(next)
}

// boundaries lists the codes at which the moves out of some states change.
func (a *automaton) boundaries(states []int) (codes []rune) {
	for _, s := range states {
		for _, move := range a.steps[s] {
			codes = append(codes, move.Low, move.High+1)
		}
	}
	return codes
}

// compare runs two automata side by side. It reports whether the second accepts all
// that the first does, and whether it accepts none of that. Both are false if it gives up.
func compare(x, y *automaton) (included, apart bool) {
	type pair struct{ x, y []int }
	included, apart = true, true
	seen := map[string]bool{}
	for pending := []pair{{x.closure([]int{0}), y.closure([]int{0})}}; len(pending) > 0 && (included || apart); pending = pending[1:] {
		p := pending[0]
		var key []byte
		for _, s := range slices.Concat(p.x, []int{-1}, p.y) {
			key = binary.AppendVarint(key, int64(s))
		}
		if len(p.x) == 0 || seen[string(key)] {
			continue
		}
		if seen[string(key)] = true; len(seen) > mostPairs {
			return false, false
		}
		if accepted := slices.Contains(p.y, 1); slices.Contains(p.x, 1) {
			included, apart = included && accepted, apart && !accepted
		}
		for _, code := range slices.Compact(slices.Sorted(slices.Values(append(x.boundaries(p.x), y.boundaries(p.y)...)))) {
			pending = append(pending, pair{x.after(p.x, code), y.after(p.y, code)})
		}
	}
	return included, apart
}

// inclusionLemma says which other patterns a match implies or rules out. Solvers
// are quick to see that only until the string is also indexed or measured.
func (t *Theory) inclusionLemma(in *logic.Term, found *survey) *logic.Term {
	s, language := in.Args[0], in.Args[1]
	return all(t, found.languages[s], func(other *logic.Term) *logic.Term {
		if other == language || !slices.Contains(found.languages[s], language) {
			return t.True
		}
		x, y := automatonOf(language), automatonOf(other)
		if x == nil || y == nil {
			return t.True
		}
		switch included, apart := compare(x, y); {
		case included:
			return t.Implies(in, t.In(s, other))
		case apart:
			return t.Implies(in, t.Not(t.In(s, other)))
		}
		return t.True
	})
}
