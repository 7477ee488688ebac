// Package pipeline ties the actions into one build, and answers questions about it.
package pipeline

import (
	"context"
	"errors"

	"axbuild/engine/store"
	"axbuild/toolchains/python/program"
)

// A Session works on one checkout. Its methods must not be called concurrently.
type Session struct{}

// Open starts a session on the checkout at an absolute path. The caller closes the store.
func Open(root string, cache *store.Store) *Session { return &Session{} }

// Close stops the solvers and interpreters.
func (s *Session) Close() {}

// Build gives a verdict on each wanted function, and on all that those rely on.
func (s *Session) Build(ctx context.Context, request Request) (*Report, error) {
	return nil, errors.ErrUnsupported
}

// An Inspected is a wanted function as the prover would see it.
type Inspected struct {
	ID    string
	Place Place
	// Checked says that it has a contract.
	Checked bool
	Unit    *program.Unit
	// Failures is what keeps it outside the fragment.
	Failures []Failure
}

// Inspect links the wanted functions, and starts no program.
func (s *Session) Inspect(ctx context.Context, request Request) ([]Inspected, []FileError, error) {
	return nil, nil, errors.ErrUnsupported
}

// A Comparison says what Impacted compares with. The zero value is the last build.
type Comparison struct {
	// Base is the workspace at another revision, with its own Source.
	Base *Request
	// IfChanged lists the functions whose contracts are supposed to change.
	IfChanged []string
}

// An Impact is what a change reaches.
type Impact struct {
	// Functions is sorted by id.
	Functions []Impacted
	// Targets lists the labels of the wanted targets that hold those, sorted.
	Targets []string
	// The rest lists function ids and axioms, sorted, and only against a Base.
	ChangedContracts, DeletedContracts, NewAxioms []string
}

// An Impacted is a function that a change reaches.
type Impacted struct {
	ID     string
	Effect Effect
	// Because has a chain for each cause, such as "tax.py::vat: postcondition changed → bill.py::total".
	Because []string
}

// An Effect is what a change does to a function.
type Effect string

// The effects, as reports spell them.
const (
	Reprove  Effect = "reprove"
	Evidence Effect = "evidence"
	Removed  Effect = "removed"
)

// Impacted says which wanted functions are stale, and why. It starts no program.
func (s *Session) Impacted(ctx context.Context, request Request, against Comparison) (*Impact, error) {
	return nil, errors.ErrUnsupported
}

// An Explanation is all that is known of one function's proof.
type Explanation struct {
	Function
	Obligations []Obligation
	Inferred    []Inferred
	// Cost and Budget are in the solver's resource units.
	Cost, Budget int64
	// Relies lists the functions whose contracts the proof assumed.
	Relies []string
	// Key is the digest of Parts.
	Key   string
	Parts []Part
	// Changed says how the key differed the last time that it did, such as "tax.py::vat: postcondition changed".
	Changed []string
}

// An Obligation is one thing that had to be shown.
type Obligation struct {
	Kind  program.Kind
	Place Place
	Holds bool
}

// Inferred is a clause that the prover supplied.
type Inferred struct {
	Place  Place
	Clause string
}

// A Part is one input of a proof.
type Part struct {
	Name, Value string
}

// Explain builds one function, whichever targets are wanted, and describes its proof.
func (s *Session) Explain(ctx context.Context, request Request, id string) (*Explanation, error) {
	return nil, errors.ErrUnsupported
}

// Script returns the SMT-LIB query of one function. It starts no program.
func (s *Session) Script(ctx context.Context, request Request, id string) (string, error) {
	return "", errors.ErrUnsupported
}

// A Vertex is a function in the call graph.
type Vertex struct {
	ID, File      string
	Checked, Stub bool
	// Callees lists the functions that its proof reads.
	Callees []string
}

// CallGraph lists every function of the workspace, sorted by id. It starts no program.
func (s *Session) CallGraph(ctx context.Context, request Request) ([]Vertex, error) {
	return nil, errors.ErrUnsupported
}

// An Audit is the result of proving again what the cache had answered.
type Audit struct {
	// Checked counts the cached proofs; Wrong lists the functions for which the cache disagreed, and is now put right.
	Checked int
	Wrong   []string
}

// Audit builds from nothing, and compares with what the cache holds.
func (s *Session) Audit(ctx context.Context, request Request) (*Audit, error) {
	return nil, errors.ErrUnsupported
}
