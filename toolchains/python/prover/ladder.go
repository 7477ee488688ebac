package prover

import (
	"context"
	"errors"
	"maps"
	"slices"

	"axbuild/toolchains/python/lower"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/smt"
)

// loweringOf records how to come by the same obligations again.
func loweringOf(lowered *lower.Lowered) program.Lowering {
	o := lowered.Options
	return program.Lowering{Eager: o.Eager, Inventive: o.Inventive, Dropped: slices.Sorted(maps.Keys(o.Dropped)), Checksum: checksum(lowered)}
}

// checksum tells lowerings of one unit apart, since terms are numbered in the order in which they are made.
func checksum(lowered *lower.Lowered) (sum uint32) {
	const prime = 16777619
	for _, step := range lowered.Steps {
		sum = sum*prime ^ uint32(step.Formula.ID)
	}
	return sum
}

// OptionsOf gives the options with which a proof ended.
func OptionsOf(record program.Lowering) lower.Options {
	options := lower.Options{Eager: record.Eager, Inventive: record.Inventive, Dropped: map[string]bool{}}
	for _, guess := range record.Dropped {
		options.Dropped[guess] = true
	}
	return options
}

// relower makes the obligations of an outcome again. Each goal among the steps is one of them.
func relower(unit *program.Unit, outcome *program.Outcome) (*lower.Lowered, error) {
	record := outcome.Lowering
	lowered := lower.Lower(unit, OptionsOf(record))
	var goals []int
	for i, step := range lowered.Steps {
		if step.Goal {
			goals = append(goals, i)
		}
	}
	covered := slices.EqualFunc(goals, lowered.Obligations, func(step int, o lower.Obligation) bool { return o.Step == step })
	if lowered.Refusal != nil || !covered || len(goals) != len(outcome.Obligations) || checksum(lowered) != record.Checksum {
		return nil, errors.New("internal error: the obligations are not those that the first prover had")
	}
	return lowered, nil
}

// Worthwhile reports whether another prover could close what is open in an outcome.
func Worthwhile(outcome *program.Outcome) bool {
	return slices.ContainsFunc(outcome.Obligations, isOpen) && !slices.ContainsFunc(outcome.Obligations, func(o program.Obligation) bool { return o.Countered })
}

func isOpen(o program.Obligation) bool { return !o.Holds }

// Unfinished reports whether the search stopped before it had tried every obligation.
func Unfinished(outcome *program.Outcome) bool {
	return len(slices.DeleteFunc(slices.Clone(outcome.Obligations), func(o program.Obligation) bool { return o.Holds })) > len(outcome.Failures)
}

// Finish tries the obligations that Prove did not get to, with the same solver.
func (p *Prover) Finish(ctx context.Context, unit *program.Unit, outcome *program.Outcome, budget int64) (*program.Outcome, error) {
	return p.resume(ctx, unit, outcome, budget, len(outcome.Failures))
}

// Resume tries each obligation that another prover left open.
func (p *Prover) Resume(ctx context.Context, unit *program.Unit, outcome *program.Outcome, budget int64) (*program.Outcome, error) {
	return p.resume(ctx, unit, outcome, budget, 0)
}

// resume passes over the first few open obligations, and stops at one that is false.
func (p *Prover) resume(ctx context.Context, unit *program.Unit, before *program.Outcome, budget int64, skipped int) (*program.Outcome, error) {
	lowered, err := relower(unit, before)
	if err != nil {
		return nil, err
	}
	s := &search{Prover: p, ctx: ctx, unit: unit, budget: budget}
	obligations := slices.Clone(before.Obligations)
	for i := range obligations {
		o := &obligations[i]
		if o.Holds {
			continue
		} else if skipped--; skipped >= 0 {
			continue
		}
		status := s.refine(lowered, only(lowered, lowered.Obligations[i]), budget, proofRounds).Status
		if o.Holds, o.Countered = status == smt.Unsat, status == smt.Sat; o.Countered {
			break
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	after := revised(before, lowered, obligations, nil)
	after.Overran = s.overruns > 0
	return after, nil
}

// revised is an outcome in which other obligations hold. Its failures keep
// what was said of them, unless hints has something for the obligation's index.
func revised(before *program.Outcome, lowered *lower.Lowered, obligations []program.Obligation, hints map[int]string) *program.Outcome {
	var open []openObligation
	var indexes []int
	for i, o := range obligations {
		if !o.Holds && (len(open) < mostFailures || o.Countered) {
			open, indexes = append(open, openObligation{Obligation: lowered.Obligations[i]}), append(indexes, i)
		}
	}
	after := outcomeOf(lowered, open)
	after.Obligations = obligations
	for n, i := range indexes {
		failure := &after.Failures[n]
		if known := slices.IndexFunc(before.Failures, func(f program.Failure) bool {
			return f.Kind == failure.Kind && f.Site == failure.Site && f.Via == failure.Via && f.Message == failure.Message
		}); known >= 0 {
			*failure = before.Failures[known]
		}
		if hints[i] != "" {
			failure.Hint = hints[i]
		}
	}
	return after
}
