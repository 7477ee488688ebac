package prover

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/lower"
	"axbuild/toolchains/python/witness"
	"axbuild/toolchains/smt"
)

// Limits on how often one question is asked, with more facts about floats each time.
const (
	proofRounds     = 12
	candidateRounds = 3
	// nonlinearRound is the one round that is also given the facts with products of variables.
	nonlinearRound = 8
	nonlinearShare = 40
)

// refine is ask, but while the model rounds floats wrongly it adds the facts that
// were broken and asks again. If the rounds run out, the last model is only a guess.
func (s *search) refine(lowered *lower.Lowered, formula *logic.Term, budget int64, rounds int, probes ...*logic.Term) smt.Answer {
	w := lowered.World
	var guess smt.Answer
	for round := range rounds {
		review := w.Floats.Review(formula)
		if review == nil {
			return s.ask(lowered, formula, budget, probes...)
		}
		if round == nonlinearRound {
			if more := review.Nonlinear(); more != w.True && s.ask(lowered, w.And(more, formula), max(1, budget/nonlinearShare)).Status == smt.Unsat {
				return smt.Answer{Status: smt.Unsat}
			}
		}
		answer := s.ask(lowered, formula, budget, slices.Concat(probes, review.Probes)...)
		switch {
		case answer.Status == smt.Unsat:
			return answer
		case len(answer.Values) == 0:
			return guess
		}
		guess.Values = answer.Values[:len(probes)]
		if !review.Correct(witness.Integers(answer.Values[len(probes):])) {
			answer.Values = guess.Values
			return answer
		}
		budget = min(budget, s.quick())
	}
	return guess
}
