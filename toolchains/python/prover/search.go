package prover

import (
	"context"
	"errors"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/lower"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/smt"
)

// mostFailures is how many open obligations are looked for before the rest is left untried.
const mostFailures = 3

// mostOverruns is how often the solver may have to be stopped before no more is asked of it.
const mostOverruns = 2

// A search is the work on one unit.
type search struct {
	*Prover
	ctx    context.Context
	unit   *program.Unit
	budget int64
	cost   int64
	// err is the solver's first error. After it, every answer is Unknown.
	err      error
	overruns int
	// probing tries every obligation, and looks for no counterexample.
	probing bool
	// routine marks the next query as the first about the whole function.
	routine bool
}

func (s *search) quick() int64 { return max(1, s.budget/quickShare) }

func (s *search) ask(lowered *lower.Lowered, formula *logic.Term, budget int64, probes ...*logic.Term) smt.Answer {
	if formula == lowered.World.False {
		return smt.Answer{Status: smt.Unsat}
	}
	query := smt.Print(lowered.World.Builder, formula, probes)
	query.Budget = budget
	if outline := lowered.World.Text.OutlineOf(formula); outline != nil {
		return s.askOfLongStrings(lowered.World.Text, outline, query, probes)
	}
	return s.solve(query)
}

func (s *search) solve(query smt.Query) smt.Answer {
	if s.err != nil || s.overruns >= mostOverruns {
		return smt.Answer{}
	}
	query.Routine, s.routine = s.routine, false
	answer, err := s.Solver.Solve(s.ctx, query)
	if errors.Is(err, smt.ErrSilent) || errors.Is(err, smt.ErrMemory) {
		// Z3 does not count all of its work. If it can answer at all, this query was merely too hard.
		if _, trivial := s.Solver.Solve(s.ctx, smt.Query{Budget: s.quick()}); trivial == nil {
			s.overruns++
			return smt.Answer{}
		}
	}
	if s.err = err; err != nil {
		return smt.Answer{}
	}
	s.cost += answer.Cost
	return answer
}

func (s *search) run() *program.Outcome {
	options := lower.Options{Dropped: map[string]bool{}}
	lowered := lower.Lower(s.unit, options)
	if lowered.Refusal == nil && s.contradictory(lowered) {
		return s.vacuous()
	}
	if s.unit.Functions[s.unit.Target].Stub && (lowered.Refusal == nil || lowered.Refusal.Kind != program.KindInvalid) {
		return &program.Outcome{Status: program.Assumed}
	}
	if lowered.Refusal != nil {
		return refused(*lowered.Refusal)
	}
	s.routine = true
	holds, dropped := s.try(lowered, options, func() bool { return true })
	if dropped {
		lowered, holds = s.settle(options)
	}
	for _, harder := range []lower.Options{{Eager: true}, {Eager: true, Inventive: true}} {
		if lowered == nil || holds || !lowered.HasLoops && (harder.Inventive || !lowered.Unfolds) {
			break
		}
		harder.Dropped = map[string]bool{}
		if settled, proved := s.settle(harder); settled != nil && settled.Refusal == nil {
			lowered, holds = settled, proved
		}
	}
	switch {
	case s.err != nil:
		return nil
	case lowered.Refusal != nil:
		return refused(*lowered.Refusal)
	case holds:
		return outcomeOf(lowered, nil)
	}
	return s.oneByOne(lowered)
}

func refused(failure program.Failure) *program.Outcome {
	outcome := &program.Outcome{Status: program.Unsupported, Failures: []program.Failure{failure}}
	if failure.Kind == program.KindInvalid {
		outcome.Status = program.Invalid
	}
	return outcome
}

// contradictory reports whether what the function may assume at entry can never hold.
func (s *search) contradictory(lowered *lower.Lowered) bool {
	w := lowered.World
	assumed := w.True
	for _, step := range lowered.Steps[:lowered.Admitted] {
		if !step.Goal {
			assumed = w.And(assumed, step.Formula)
		}
	}
	if assumed.Form == logic.Literal {
		return assumed == w.False
	}
	query := smt.Print(w.Builder, assumed, nil)
	query.Budget = max(1, s.quick()/4)
	type question struct {
		script string
		budget int64
	}
	known, ok := s.preconditions.Load(question{query.Script, query.Budget})
	if ok {
		s.cost += known.(smt.Answer).Cost
	} else if known = s.solve(query); s.err == nil && s.overruns == 0 {
		s.preconditions.Store(question{query.Script, query.Budget}, known)
	}
	return known.(smt.Answer).Status == smt.Unsat
}

func (s *search) vacuous() *program.Outcome {
	fn := s.unit.Functions[s.unit.Target]
	failure := program.Failure{Kind: program.KindInvalid, Site: program.Site{Symbol: fn.ID}, Message: "the precondition can never hold"}
	if fn.Stub {
		failure.Message = "the contract of this stub can never hold"
	} else if clauses := fn.Contract.Requires; len(clauses) > 0 {
		failure.Site.Node = clauses[len(clauses)-1].Condition.ID
	}
	return refused(failure)
}

// oneByOne gives each of the user's obligations the whole budget. The guesses that are left have all been proved.
func (s *search) oneByOne(lowered *lower.Lowered) *program.Outcome {
	var open []openObligation
	tried, sketch := 0, s.sketch(lowered)
	for _, o := range lowered.Obligations {
		if !s.probing && (len(open) == mostFailures || len(open) > 0 && open[len(open)-1].status == smt.Unknown) {
			break
		}
		if tried++; o.Guess != "" {
			continue
		}
		if small := s.smallFailure(sketch, o); small != nil {
			open = append(open, openObligation{o, smt.Sat, small})
		} else if status := s.refine(lowered, only(lowered, o), s.budgetFor(lowered, o), proofRounds).Status; status != smt.Unsat {
			open = append(open, openObligation{o, status, &failing{lowered, only(lowered, o), o.Locals}})
		}
	}
	outcome := outcomeOf(lowered, open)
	for i := tried; i < len(outcome.Obligations); i++ {
		outcome.Obligations[i].Holds = false
	}
	if len(open) > 0 && !s.probing {
		s.explain(outcome, lowered, open)
	}
	return outcome
}

func only(lowered *lower.Lowered, o lower.Obligation) *logic.Term {
	return lowered.World.Violation(lowered.Steps[:o.Step+1], func(step int) bool { return step == o.Step })
}

type openObligation struct {
	lower.Obligation
	status smt.Status
	*failing
}

func outcomeOf(lowered *lower.Lowered, open []openObligation) *program.Outcome {
	outcome := &program.Outcome{Status: program.Holds, Relies: lowered.Relies, Axioms: lowered.Axioms, Inferred: lowered.Inferred}
	outcome.Lowering = loweringOf(lowered)
	for _, o := range lowered.Obligations {
		holds := len(open) == 0 || open[0].Step != o.Step
		outcome.Obligations = append(outcome.Obligations, program.Obligation{
			Kind: o.Kind, Site: o.Site, Holds: holds, Guessed: o.Guess != "", Countered: !holds && open[0].status == smt.Sat,
		})
		if holds {
			continue
		}
		open = open[1:]
		outcome.Failures = append(outcome.Failures, program.Failure{Kind: o.Kind, Site: o.Site, Via: o.Via, Message: o.Message()})
		if outcome.Status = program.Open; outcome.Failures[0].Kind == program.KindUnsupported {
			outcome.Status = program.Unsupported
		}
	}
	return outcome
}
