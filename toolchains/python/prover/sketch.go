package prover

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/lower"
	"axbuild/toolchains/smt"
)

// A failing is where to look for a counterexample, and the variables to show of it.
type failing struct {
	lowered  *lower.Lowered
	violated *logic.Term
	locals   []lower.Binding
}

// sketch lowers a function again for short collections, which takes its quantifiers
// away. A solver finds a model of that at once, where it might spend its whole
// budget on the original. It is nil if there is nothing to gain.
func (s *search) sketch(lowered *lower.Lowered) *lower.Lowered {
	if !lowered.World.Series.Used() && !slices.ContainsFunc(lowered.Steps, func(step logic.Step) bool { return step.Formula.Quantified }) {
		return nil
	}
	options := lowered.Options
	options.Small = true
	if sketch := lower.Lower(s.unit, options); sketch.Refusal == nil {
		return sketch
	}
	return nil
}

// smallFailure is how an obligation of the original fails in its sketch, or nil if that is not seen.
func (s *search) smallFailure(sketch *lower.Lowered, o lower.Obligation) *failing {
	if sketch == nil {
		return nil
	}
	same := func(other lower.Obligation) bool {
		return other.Guess == "" && other.Kind == o.Kind && other.Site == o.Site && other.Via == o.Via && other.Message() == o.Message()
	}
	violated := sketch.World.And(sketch.Bounds, violation(sketch, same))
	if s.refine(sketch, violated, s.quick(), candidateRounds).Status != smt.Sat {
		return nil
	}
	return &failing{sketch, violated, sketch.Obligations[slices.IndexFunc(sketch.Obligations, same)].Locals}
}
