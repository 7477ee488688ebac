package prover

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/lower"
	"axbuild/toolchains/python/witness"
	"axbuild/toolchains/smt"
)

// Limits on how often one question is asked again with more facts about floats.
const (
	linearRounds    = 8
	nonlinearRounds = 4
)

// ask puts a formula to the solver. While its model rounds floats wrongly, the
// facts that it broke are added and it is asked again. A model that is left may still be wrong.
func (s *search) ask(lowered *lower.Lowered, formula *logic.Term, budget int64, probes ...*logic.Term) smt.Answer {
	w := lowered.World
	var last smt.Answer
	for round := range linearRounds + nonlinearRounds {
		review := w.Floats.Review(formula)
		if review == nil {
			return s.askOnce(lowered, formula, budget, probes)
		}
		question, allowed := formula, budget
		if round >= linearRounds {
			question, allowed = w.And(review.Nonlinear(), formula), s.quick()
		}
		answer := s.askOnce(lowered, question, allowed, slices.Concat(probes, review.Probes))
		switch {
		case answer.Status == smt.Unknown && round > 0:
			return last
		case len(answer.Values) == 0:
			return answer
		}
		last = answer
		last.Values = answer.Values[:len(probes)]
		if !review.Correct(witness.Integers(answer.Values[len(probes):])) {
			break
		}
	}
	return last
}
