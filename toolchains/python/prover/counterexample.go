package prover

import (
	"reflect"
	"slices"
	"strings"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/lower"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/types"
	"axbuild/toolchains/python/witness"
	"axbuild/toolchains/smt"
)

// mostUnrolledTerms bounds a lowering whose loops are unrolled.
const mostUnrolledTerms = 20_000

// replayable reports whether a run on CPython can show that an obligation fails.
func replayable(o lower.Obligation) bool {
	return o.Kind != program.KindTermination && o.Kind != program.KindUnsupported
}

// unrolled follows loops from entry, further and further, in search of a real failure.
func (s *search) unrolled() *program.Candidate {
	for _, options := range []lower.Options{{Unroll: 3, Small: true}, {Unroll: 6}, {Unroll: 24}} {
		lowered := lower.Lower(s.unit, options)
		if lowered.Refusal != nil || lowered.World.Size() > mostUnrolledTerms {
			break
		}
		if candidate, _ := s.candidate(lowered, lowered.World.And(violation(lowered, replayable), lowered.Bounds), nil); candidate != nil {
			return candidate
		}
	}
	return nil
}

// explain adds hints, states and candidate calls to an outcome that has failures.
func (s *search) explain(outcome *program.Outcome, lowered *lower.Lowered, open []openObligation) {
	add := func(candidate *program.Candidate) {
		if candidate != nil && !slices.ContainsFunc(outcome.Candidates, func(c program.Candidate) bool { return reflect.DeepEqual(c, *candidate) }) {
			outcome.Candidates = append(outcome.Candidates, *candidate)
		}
	}
	for i, o := range open {
		candidate, state := s.candidate(o.lowered, o.violated, o.locals)
		add(candidate)
		outcome.Failures[i].State, outcome.Failures[i].Hint = state, hint(lowered, o)
	}
	if lowered.HasLoops {
		add(s.unrolled())
	}
	if len(outcome.Candidates) == 0 {
		// Replay then tries small inputs of its own.
		add(&program.Candidate{})
	}
}

// candidate looks for a model of a violation, a small one if it can, and reads the inputs and some locals from it.
func (s *search) candidate(lowered *lower.Lowered, violated *logic.Term, locals []lower.Binding) (*program.Candidate, []string) {
	w := lowered.World
	reader := witness.NewReader(w)
	inputs := func(bindings []lower.Binding) func() []program.Binding {
		plans := make([]witness.Plan, len(bindings))
		for i, b := range bindings {
			plans[i] = reader.Input(b.Value)
		}
		return func() (values []program.Binding) {
			for i, plan := range plans {
				values = append(values, program.Binding{Name: bindings[i].Name, Value: plan()})
			}
			return values
		}
	}
	var args, globals func() []program.Binding
	if !witness.Try(func() { args, globals = inputs(lowered.Params), inputs(lowered.Globals) }) {
		return nil, nil
	}
	limits := slices.Compact([]*logic.Term{reader.Small, reader.Short, w.True})
	shown := make([]witness.Plan, len(locals))
	for i, local := range locals {
		shown[i] = reader.Scalar(local.Value)
	}
	for _, limit := range limits {
		answer := s.refine(lowered, w.And(limit, violated), s.quick(), candidateRounds, reader.Probes...)
		if answer.Status == smt.Unsat {
			continue
		}
		if len(answer.Values) != len(reader.Probes) {
			break
		}
		reader.Load(answer.Values)
		var state []string
		for i, plan := range shown {
			if plan != nil && answer.Status == smt.Sat {
				state = append(state, locals[i].Name+" = "+witness.Show(plan()))
			}
		}
		return &program.Candidate{Args: args(), Globals: globals()}, state
	}
	return nil, nil
}

// hint says what may be missing, in case no run of the function fails.
func hint(lowered *lower.Lowered, o openObligation) string {
	switch {
	case o.Kind == program.KindUnsupported:
		return "a precondition that rules this case out lets the proof go on"
	case o.Kind == program.KindTermination:
		return "write a `decreases` clause with an int that falls each time, or `decreases *` to admit termination"
	case o.status == smt.Unknown:
		return "the solver could not decide this within its budget; add an assert or a lemma as a stepping stone, or raise the budget"
	}
	var suspects []string
	if lowered.HasLoops {
		suspects = append(suspects, "a loop invariant")
	}
	const mostNamed = 3
	for _, callee := range lowered.Relies[:min(len(lowered.Relies), mostNamed)] {
		suspects = append(suspects, "the contract of `"+types.ShortName(callee)+"`")
	}
	if len(suspects) == 0 {
		return ""
	}
	return "if no call can fail here, then " + strings.Join(suspects, " or ") + " is too weak"
}
