package prover

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/lower"
	"axbuild/toolchains/smt"
)

// dropGuesses adds guesses that cannot be proved to dropped. If it adds none,
// and reports false, then every guess has been proved.
func (s *search) dropGuesses(lowered *lower.Lowered, dropped map[string]bool) bool {
	before := len(dropped)
	// The guesses with no quantifier go together, since one model can refute many of them.
	together := func(o lower.Obligation) bool { return o.Guess != "" && !lowered.Steps[o.Step].Formula.Quantified }
	var batch []lower.Obligation
	var probes []*logic.Term
	for _, o := range lowered.Obligations {
		if together(o) {
			batch, probes = append(batch, o), append(probes, lowered.Steps[o.Step].Formula)
		}
	}
	answer := s.ask(lowered, violation(lowered, together), s.quick(), probes...)
	if answer.Status == smt.Sat {
		dropRefuted(batch, answer.Values, dropped)
	}
	if len(dropped) > before {
		return true
	}
	for _, o := range lowered.Obligations {
		if o.Guess == "" || dropped[o.Guess] || together(o) && answer.Status == smt.Unsat {
			continue
		}
		if s.ask(lowered, only(lowered, o), s.quick()).Status != smt.Unsat {
			dropped[o.Guess] = true
		}
	}
	return len(dropped) > before
}

// dropRefuted drops the first guess that is false in a model, and the false ones
// that follow it with no other step between. The model says nothing of later steps.
func dropRefuted(batch []lower.Obligation, values []smt.Sexp, dropped map[string]bool) {
	found := false
	for i, o := range batch {
		if found && o.Step != batch[i-1].Step+1 {
			return
		}
		if values[i].Atom == "false" {
			dropped[o.Guess], found = true, true
		}
	}
}
