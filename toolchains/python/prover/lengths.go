package prover

import (
	"slices"
	"strconv"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/lower"
	"axbuild/toolchains/python/model/text"
	"axbuild/toolchains/smt"
)

// askOfLongStrings is ask for a query whose formula has an outline. The solver counts little of its
// work on long strings, so where a model needs one, only a query with no fallback is worth the wait.
// Otherwise the outline's model is a guess that a replay can try.
func (s *search) askOfLongStrings(t *text.Theory, outline *text.Outline, query smt.Query, probes []*logic.Term) smt.Answer {
	budget := min(query.Budget, s.quick())
	guess := s.askOutline(t, outline.Formula, budget, probes)
	switch {
	case guess.Status == smt.Unsat, guess.Status == smt.Sat && outline.Exact:
		return guess
	case guess.Status != smt.Sat, s.askOutline(t, t.And(outline.Formula, outline.Short), budget, nil).Status != smt.Unsat:
		return s.solve(query)
	case query.Budget > budget:
		query.Budget = budget
		return s.solve(query)
	}
	return smt.Answer{Status: smt.Unknown, Values: guess.Values}
}

// askOutline asks about an outline, and stretches the strings in the model to their lengths.
func (s *search) askOutline(t *text.Theory, formula *logic.Term, budget int64, probes []*logic.Term) smt.Answer {
	all := slices.Clone(probes)
	for _, probe := range probes {
		if probe.Sort == logic.String {
			all = append(all, t.OutlinedLength(probe))
		}
	}
	query := smt.Print(t.Builder, formula, all, text.OutlinedOperators()...)
	query.Budget = budget
	answer := s.solve(query)
	if len(answer.Values) != len(all) {
		return smt.Answer{Status: answer.Status}
	}
	values, lengths := slices.Clone(answer.Values[:len(probes)]), answer.Values[len(probes):]
	for i, probe := range probes {
		if probe.Sort == logic.String {
			// A negative length reads as 0. It belongs to a string that the formula does not mention.
			length, _ := strconv.Atoi(lengths[0].Atom)
			values[i], lengths = smt.Sexp{Atom: t.Stretch(values[i].Atom, length)}, lengths[1:]
		}
	}
	answer.Values = values
	return answer
}

// budgetFor is the whole budget, unless the obligation only puts a large bound on lengths, for which the outline will do.
func (s *search) budgetFor(lowered *lower.Lowered, o lower.Obligation) int64 {
	if lowered.World.Text.BoundsLongStrings(lowered.Steps[o.Step].Formula) {
		return s.quick()
	}
	return s.budget
}
