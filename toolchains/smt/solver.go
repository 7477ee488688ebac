// Package smt puts questions to an SMT solver.
package smt

import "context"

// A Solver answers queries. An answer depends on the query alone, never on what
// was asked before, but for the cost of a Routine one. An error is a crash, a silence or a cancellation, and
// says nothing about the query.
type Solver interface {
	Solve(ctx context.Context, query Query) (Answer, error)
}

// A Query asks whether some assertions can all hold.
type Query struct {
	// Options are set-option commands for this query alone.
	Options string
	// Script is SMT-LIB declarations and assertions, without check-sat.
	Script string
	// Budget limits the solver's resource units.
	Budget int64
	// Probes are terms whose values are wanted if there is a model.
	Probes []string
	// Linear says that the script has only linear integer arithmetic and
	// uninterpreted functions, with no quantifier. Z3 decides that logic.
	Linear bool
	// Routine says that Unsat is expected, and that nothing depends on its cost.
	Routine bool
}

// Status is a solver's reply to check-sat.
type Status uint8

// The statuses. The zero value claims nothing.
const (
	Unknown Status = iota
	Sat
	Unsat
)

// An Answer is the reply to a Query.
type Answer struct {
	Status Status
	// Values matches Query.Probes. It is set for Sat, and for Unknown if the solver has a guess.
	Values []Sexp
	// Cost is the resource units spent.
	Cost int64
}

// A Sexp is an atom, spelt as the solver wrote it, or a list.
type Sexp struct {
	Atom string
	List []Sexp
}
