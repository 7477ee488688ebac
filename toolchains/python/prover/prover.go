// Package prover decides a unit: it lowers the function to obligations, asks a
// solver, and turns what stays open into failures and candidate counterexamples.
package prover

import (
	"context"
	"errors"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/smt"
)

// DefaultBudget is the solver resource units that one query may spend.
const DefaultBudget = 2_000_000

// A Prover proves units. It is safe for concurrent use.
type Prover struct {
	Solver smt.Solver
}

// Prove is a pure function of the unit, the budget and the solver's identity.
// An error is the solver's, and must not be cached.
func (p *Prover) Prove(ctx context.Context, unit *program.Unit, budget int64) (*program.Outcome, error) {
	return nil, errors.ErrUnsupported
}

// Check returns what keeps a unit outside the fragment, or nil. It runs no solver.
func Check(unit *program.Unit) []program.Failure {
	return nil
}
