package prover

import (
	"context"

	"axbuild/toolchains/python/lower"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/smt"
)

// Probe is Prove for a search that tries many variants of a unit: it lists every failure, and no counterexample.
func (p *Prover) Probe(ctx context.Context, unit *program.Unit, budget int64) (*program.Outcome, error) {
	s := &search{Prover: p, ctx: ctx, unit: unit, budget: budget, probing: true}
	outcome := s.run()
	if s.err != nil {
		return nil, s.err
	}
	outcome.Cost, outcome.Overran = s.cost, s.overruns > 0
	return outcome, nil
}

// Glance looks among short runs on small inputs for one in which a chosen obligation fails.
// It needs no invariant, so it is quick, and it proves nothing.
func (p *Prover) Glance(ctx context.Context, unit *program.Unit, budget int64, chosen func(program.Failure) bool) (fails bool, cost int64, err error) {
	lowered := lower.Lower(unit, lower.Options{Unroll: 3, Small: true})
	if lowered.Refusal != nil {
		return false, 0, nil
	}
	violated := violation(lowered, func(o lower.Obligation) bool {
		return o.Guess == "" && chosen(program.Failure{Kind: o.Kind, Site: o.Site, Via: o.Via})
	})
	s := &search{Prover: p, ctx: ctx, unit: unit, budget: budget}
	answer := s.refine(lowered, lowered.World.And(violated, lowered.Bounds), s.quick(), candidateRounds)
	return answer.Status == smt.Sat, s.cost, s.err
}
