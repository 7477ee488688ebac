package prover

import (
	"context"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/lower"
	"axbuild/toolchains/python/program"
)

// mostEndings bounds the ways to end for which Inputs asks.
const mostEndings = 6

// Inputs suggests calls that meet the precondition, one for each way in which the body can end.
// Like Seek, it also reports whether the solver had to be stopped.
func (p *Prover) Inputs(ctx context.Context, unit *program.Unit, budget int64) (calls []program.Candidate, overran bool, err error) {
	s := &search{Prover: p, ctx: ctx, unit: unit, budget: budget}
	lowered := lower.Lower(unit, lower.Options{Unroll: 3, Small: true, Given: func(l *lower.Lowered) *logic.Term { return l.World.True }})
	if lowered.Refusal != nil || lowered.World.Size() > mostUnrolledTerms {
		return nil, false, nil
	}
	w := lowered.World
	wishes := []*logic.Term{holding(w, lowered.Steps[:lowered.Admitted])}
	for _, e := range lowered.Endings[:min(len(lowered.Endings), mostEndings)] {
		wishes = append(wishes, w.And(holding(w, lowered.Steps[:lowered.BodyEnd]), e.When))
	}
	for _, wish := range wishes {
		if call, _ := s.candidate(lowered, w.And(wish, lowered.Bounds), nil); call != nil {
			calls = append(calls, *call)
		}
	}
	return calls, s.overruns > 0, s.err
}

// Seek makes a short search for a call that breaks the contract, reading every body that the unit has.
// It suggests at most one. Finding none proves nothing.
func (p *Prover) Seek(ctx context.Context, unit *program.Unit, budget int64) (calls []program.Candidate, overran bool, err error) {
	s := &search{Prover: p, ctx: ctx, unit: unit, budget: budget}
	for _, small := range []bool{true, false} {
		lowered := lower.Lower(unit, lower.Options{Unroll: 3, Small: small, Expand: true})
		if lowered.Refusal != nil || lowered.World.Size() > mostUnrolledTerms {
			break
		}
		if call, _ := s.candidate(lowered, lowered.World.And(violation(lowered, replayable), lowered.Bounds), nil); call != nil {
			return []program.Candidate{*call}, s.overruns > 0, s.err
		}
		if lowered.HasLoops || lowered.Bounds == lowered.World.True {
			break
		}
	}
	return nil, s.overruns > 0, s.err
}
