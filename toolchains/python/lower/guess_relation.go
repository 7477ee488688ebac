package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/infer"
	"axbuild/toolchains/python/syntax"
)

// How many runs of a loop are simulated, and for how many passes.
const (
	sampledRuns   = 24
	sampledPasses = 6
	// The first run is longer, or a polynomial would fit any few points.
	longestRun = 32
	// A run ends before its numbers can overflow.
	largestSample = 1 << 40
)

// A transition says what one pass does to a loop's quantities. The first of them do not move.
type transition struct {
	quantities        []*syntax.Node
	fixed             int
	entry, head, next []*logic.Term
}

// newTransition is nil unless relations are still to be guessed.
func (l *lowerer) newTransition(lp *loop, e *effects) *transition {
	if !l.options.Inventive || e.related || lp.facts == nil || len(lp.facts.Moving) == 0 {
		return nil
	}
	t := &transition{quantities: slices.Clone(lp.facts.Fixed)}
	for _, q := range lp.facts.Moving {
		t.quantities = append(t.quantities, q.Start)
	}
	t.fixed = len(t.quantities)
	if lp.facts.Progress != nil {
		t.quantities = append(t.quantities, lp.facts.Progress)
	}
	for _, q := range lp.facts.Moving {
		t.quantities = append(t.quantities, q.Now)
	}
	t.entry = l.observe(t, lp, l.Int(0))
	return t
}

// observe evaluates the quantities at the head, after so many passes.
func (l *lowerer) observe(t *transition, lp *loop, passes *logic.Term) (values []*logic.Term) {
	l.atHead(lp, passes, func() {
		for _, quantity := range t.quantities {
			value := l.quietly(quantity)
			if value == nil {
				value = l.Unknown("unobserved", logic.Int)
			}
			values = append(values, value)
		}
	})
	return values
}

// relations runs a transition on made-up numbers, whatever the loop's test says, and guesses what stays true.
func (l *lowerer) relations(t *transition, lp *loop, passes *logic.Term, epoch int) []*syntax.Node {
	firstMoving := len(t.quantities) - len(lp.facts.Moving)
	var states [][]int64
	moves := make([][]int64, len(t.quantities))
	for run := range sampledRuns {
		sample := logic.Sample{Seed: run, From: epoch}
		state := sample.All(t.entry, nil)
		for n := 0; (n < sampledPasses || run == 0 && n < longestRun) && max(slices.Max(state), -slices.Min(state)) < largestSample; n++ {
			given := map[*logic.Term]int64{passes: int64(n)}
			for i := firstMoving; i < len(state); i++ {
				given[t.head[i]] = state[i]
			}
			sample.Step = n
			next := sample.All(t.next, given)
			for i := range next {
				moves[i] = append(moves[i], next[i]-state[i])
			}
			states, state = append(states, state), next
		}
	}
	guesses := infer.Relations(t.quantities, t.fixed, states)
	for i, q := range lp.facts.Moving {
		guesses = append(guesses, infer.Stride(q, moves[firstMoving+i])...)
	}
	return guesses
}
