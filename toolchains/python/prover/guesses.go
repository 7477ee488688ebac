package prover

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/lower"
	"axbuild/toolchains/smt"
)

// inferenceShare is the percentage of the budget that inventing invariants may spend in all.
const inferenceShare = 150

// On many unrelated products, Z3's usual arithmetic runs far past its budget. These settings do not.
const (
	modestArithmetic = "(set-option :smt.arith.nl.nra false)(set-option :smt.arith.nl.grobner false)"
	olderArithmetic  = "(set-option :smt.arith.solver 2)"
)

// settle drops guesses until those that are left are proved, or the whole function is.
// It returns the last lowering, which is nil if inventing has cost too much.
func (s *search) settle(options lower.Options) (lowered *lower.Lowered, holds bool) {
	limit := s.cost + s.budget*inferenceShare/100
	affordable := func() bool { return s.err == nil && (!options.Inventive || s.cost < limit) }
	if options.Inventive {
		// Most guesses fail on small inputs, where the solver needs no quantifiers to see it.
		small := options
		small.Small = true
		for again := true; again && affordable(); {
			lowered = lower.Lower(s.unit, small)
			again = lowered.Refusal == nil && s.dropRefuted(lowered, small) == smt.Sat
		}
	}
	for affordable() {
		if lowered = lower.Lower(s.unit, options); lowered.Refusal != nil {
			return lowered, false
		}
		if holds, dropped := s.try(lowered, options, affordable); !dropped && affordable() || holds {
			return lowered, holds
		}
	}
	return nil, false
}

// try asks for a proof of the whole function, and failing that drops the guesses
// that cannot be proved. If it drops none, they have all been proved.
func (s *search) try(lowered *lower.Lowered, options lower.Options, affordable func() bool) (holds, dropped bool) {
	arithmetic := ""
	if options.Inventive {
		arithmetic = olderArithmetic
	}
	if s.askWith(arithmetic, lowered, violation(lowered, func(lower.Obligation) bool { return true })).Status == smt.Unsat {
		return true, false
	}
	batch := s.dropRefuted(lowered, options)
	if batch == smt.Sat {
		return false, true
	}
	for _, o := range lowered.Obligations {
		if o.Guess == "" || options.Dropped[o.Guess] || batch == smt.Unsat && inBatch(lowered, o) || !affordable() {
			continue
		}
		if !s.provesGuess(lowered, o) {
			options.Dropped[o.Guess], dropped = true, true
		}
	}
	return false, dropped
}

// provesGuess asks about one guess. With products about, each arithmetic proves some that the other does not.
func (s *search) provesGuess(lowered *lower.Lowered, o lower.Obligation) bool {
	violated := only(lowered, o)
	status := s.askWith(olderArithmetic, lowered, violated).Status
	if status == smt.Unknown && lowered.World.Nonlinear {
		status = s.ask(lowered, violated, s.quick()).Status
	}
	return status == smt.Unsat
}

// askWith is a quick ask that uses another arithmetic if there are products.
func (s *search) askWith(arithmetic string, lowered *lower.Lowered, formula *logic.Term, probes ...*logic.Term) smt.Answer {
	if !lowered.World.Nonlinear || formula == lowered.World.False {
		return s.ask(lowered, formula, s.quick(), probes...)
	}
	query := smt.Print(lowered.World.Builder, formula, probes)
	query.Budget, query.Options = s.quick(), arithmetic
	return s.solve(query)
}

// inBatch reports whether an obligation is a guess whose truth can be read from a model.
func inBatch(lowered *lower.Lowered, o lower.Obligation) bool {
	return o.Guess != "" && !lowered.Steps[o.Step].Formula.Quantified
}

// dropRefuted asks for one model in which some guesses in the batch fail, and drops them.
// It is Sat if it dropped any, and Unsat if they all hold.
func (s *search) dropRefuted(lowered *lower.Lowered, options lower.Options) smt.Status {
	w := lowered.World
	// A guess is not assumed after its check, so that one model can refute many.
	// Each flag implies all that is assumed up to its point.
	flags, reached, pending, someFails := w.True, w.True, w.True, w.False
	var guesses []string
	var probes []*logic.Term
	obligations := lowered.Obligations
	for i, step := range lowered.Steps {
		var o lower.Obligation
		if step.Goal && len(obligations) > 0 && obligations[0].Step == i {
			o, obligations = obligations[0], obligations[1:]
		}
		switch {
		case o.Guess == "":
			pending = w.And(pending, step.Formula)
		case inBatch(lowered, o):
			if pending != w.True {
				flag := w.Maybe()
				flags, reached, pending = w.And(flags, w.Implies(flag, w.And(reached, pending))), flag, w.True
			}
			fails := w.And(reached, w.Not(step.Formula))
			guesses, probes, someFails = append(guesses, o.Guess), append(probes, fails), w.Or(someFails, fails)
		}
	}
	violated := w.And(someFails, flags, lowered.Bounds)
	answer := s.askWith(olderArithmetic, lowered, violated, probes...)
	if answer.Status == smt.Unknown && w.Nonlinear && options.Small {
		answer = s.askWith(modestArithmetic, lowered, violated, probes...)
	}
	if answer.Status != smt.Sat {
		return answer.Status
	}
	status := smt.Unknown
	for i, value := range answer.Values {
		if value.Atom == "true" {
			options.Dropped[guesses[i]], status = true, smt.Sat
		}
	}
	return status
}
