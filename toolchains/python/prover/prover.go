// Package prover decides a unit: it lowers the function to obligations, asks a
// solver, and turns what stays open into failures and candidate counterexamples.
package prover

import (
	"context"
	"errors"
	"maps"
	"sync"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/lower"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/smt"
)

// DefaultBudget is the solver resource units that one query may spend.
const DefaultBudget = 2_000_000

// quickShare divides the budget for a query that has a fallback.
const quickShare = 10

// A Prover proves units. It is safe for concurrent use.
type Prover struct {
	Solver smt.Solver

	// preconditions remembers the answers about preconditions, which many functions share.
	preconditions sync.Map
}

// Prove is a pure function of the unit, the budget and the solver's identity.
// An error is the solver's, and must not be cached.
func (p *Prover) Prove(ctx context.Context, unit *program.Unit, budget int64) (*program.Outcome, error) {
	for _, variant := range variants(unit) {
		s := &search{Prover: p, ctx: ctx, unit: variant, budget: budget}
		outcome := s.run()
		if s.err != nil {
			return nil, s.err
		}
		if outcome.Cost, outcome.Overran = s.cost, s.overruns > 0; outcome.Status != program.Assumed || outcome.Overran {
			return outcome, nil
		}
	}
	return &program.Outcome{Status: program.Assumed}, nil
}

// variants is the unit itself, or one unit for each @overload of a stub.
func variants(unit *program.Unit) []*program.Unit {
	target := unit.Functions[unit.Target]
	if len(target.Overloads) == 0 || len(target.Problems) > 0 {
		return []*program.Unit{unit}
	}
	var all []*program.Unit
	for _, overload := range target.Overloads {
		variant := *unit
		variant.Functions = maps.Clone(unit.Functions)
		variant.Functions[unit.Target] = overload
		all = append(all, &variant)
	}
	return all
}

// Check returns what keeps a unit outside the fragment, or nil. It runs no solver.
func Check(unit *program.Unit) []program.Failure {
	for _, variant := range variants(unit) {
		if refusal := lower.Lower(variant, lower.Options{}).Refusal; refusal != nil {
			return []program.Failure{*refusal}
		}
	}
	return nil
}

// Script is the first query about a unit. The function holds if it is unsatisfiable.
func Script(unit *program.Unit) (string, error) {
	lowered := lower.Lower(variants(unit)[0], lower.Options{})
	if lowered.Refusal != nil {
		return "", errors.New(lowered.Refusal.Message)
	}
	return smt.Print(lowered.World.Builder, violation(lowered, func(lower.Obligation) bool { return true }), nil).Script + "(check-sat)\n", nil
}

// violation says that one of the chosen obligations fails.
func violation(lowered *lower.Lowered, chosen func(lower.Obligation) bool) *logic.Term {
	steps := make([]bool, len(lowered.Steps))
	for _, o := range lowered.Obligations {
		steps[o.Step] = chosen(o)
	}
	return lowered.World.Violation(lowered.Steps, func(step int) bool { return steps[step] })
}
