// Package runtime turns contracts into Python run-time checks, and runs
// candidate counterexamples against them on CPython.
package runtime

import (
	"context"
	"errors"

	"axbuild/toolchains/python/program"
)

// A Request asks whether some call breaks the contract of a unit's target.
type Request struct {
	// Unit is a replay unit: every function that the target may reach has its body.
	Unit *program.Unit
	// Candidates are tried first, in order. With none, only small inputs are tried.
	Candidates []program.Candidate
	// Hunt permits importing and calling code outside the unit, and searches longer.
	Hunt bool
}

// A Result depends only on the Request and the Interpreter's Identity, unless it is Volatile.
type Result struct {
	// Failure is the confirmed failure, with its Counterexample, or nil.
	Failure *program.Failure
	// Reason says why nothing was confirmed, and Detail says so in a sentence for the user.
	Reason Reason
	Detail string
	// Callee is the symbol of the function at fault, for CalleeFault.
	Callee string
	// Volatile forbids caching: a clock cut the run short, or it imported a package of unknown version.
	Volatile bool
}

// Reason says why a replay confirmed nothing.
type Reason string

// The reasons.
const (
	// RanFine: the call kept the contract, so an invariant or a callee's contract is too weak.
	RanFine Reason = "ran-fine"
	// Rejected: no input had the annotated types and met the precondition.
	Rejected Reason = "rejected"
	// CalleeFault: an opaque callee or a stub broke its own contract.
	CalleeFault Reason = "callee-fault"
	// Inconclusive: the run reached a limit, the guard, or something that cannot be run.
	Inconclusive Reason = "inconclusive"
)

// A Replayer runs requests in long-lived interpreters, started as concurrent calls need them.
type Replayer struct {
	Python Interpreter
}

// Replay is safe for concurrent use. An error is a crash or a cancellation, and must not be cached.
func (r *Replayer) Replay(ctx context.Context, request Request) (Result, error) {
	return Result{}, errors.ErrUnsupported
}

// Close kills the interpreters, and returns when they are gone.
func (r *Replayer) Close() {}
