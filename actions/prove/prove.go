// Package prove is the action that decides a unit, once for each unit, prover and budget.
package prove

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"

	"axbuild/actions"
	"axbuild/engine/codec"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	"axbuild/engine/memo"
	"axbuild/engine/store"
	"axbuild/engine/trace"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/prover"
	"axbuild/toolchains/smt"
)

// maxFailuresInARow is how often solvers may crash or fall silent, with no
// answer in between, before the build gives up on them.
const maxFailuresInARow = 8

// Options are what a proof depends on besides its unit.
type Options struct {
	Budget int64
	Solver Solver
}

// A Job is one unit to prove.
type Job struct {
	ID     string
	Digest digest.Digest
	// Unit is called only if no cache has the outcome.
	Unit func() *program.Unit
}

// A Result is the answer to a Job.
type Result struct {
	memo.Result
	answer
	Key    digest.Digest
	Prover string
}

// An Executor proves a unit. Given the same unit and budget, any that has the
// identity must give the same outcome. Local does it on this machine.
type Executor func(ctx context.Context, unit *program.Unit, budget int64, identity string, local *prover.Prover) (*program.Outcome, error)

// An Action proves units for the computations of one graph.
type Action struct {
	// MayStart says whether a solver may be started to learn its version.
	MayStart func(Solver) bool
	// MayRunProofs says whether Coq may be given text from the checkout.
	MayRunProofs func() bool
	// Execute proves on this machine unless it is replaced.
	Execute Executor
	// Delegate, if set, is offered each proof before Execute.
	Delegate Delegate

	table    *memo.Table
	files    *graph.Kind[graph.File]
	store    *store.Store
	identity *graph.Kind[string]
	failures atomic.Int32
	provers  sync.Map

	mu        sync.Mutex
	installed map[Solver]*installation
}

// New adds the action to a graph.
func New(g *graph.Graph, s *store.Store, table *memo.Table) *Action {
	a := &Action{table: table, files: g.Files, store: s, installed: map[Solver]*installation{}}
	a.MayStart = func(Solver) bool { return true }
	a.MayRunProofs = func() bool { return false }
	a.Execute = func(ctx context.Context, unit *program.Unit, budget int64, _ string, local *prover.Prover) (*program.Outcome, error) {
		return local.Prove(ctx, unit, budget)
	}
	a.identity = graph.Define(g, "solver", a.identify, graph.Input)
	return a
}

// Close stops the solvers.
func (a *Action) Close() {
	for _, in := range a.installed {
		in.pool.Close()
	}
}

// Key names the proof of a unit. It holds nothing of this machine or checkout.
func Key(unit digest.Digest, identity string, budget int64) digest.Digest {
	return digest.OfParts("prove", actions.Semantics().Raw(), identity, strconv.FormatInt(budget, 10), unit.Raw())
}

// Prove answers the jobs of one module.
func (a *Action) Prove(c *graph.Context, module string, jobs []Job, options Options) ([]Result, error) {
	if len(jobs) == 0 {
		return nil, nil
	}
	identity, err := a.Identity(c, options.Solver)
	if err != nil {
		return nil, err
	}
	keys := make([]digest.Digest, len(jobs))
	for i, job := range jobs {
		keys[i] = Key(job.Digest, identity, options.Budget)
	}
	found, err := a.table.ResolveTogether(c, module, keys, func(due []int) (memo.Action, error) {
		delegated, err := a.delegate(c, jobs, due, options, identity)
		return func(c *graph.Context, i int) (data []byte, transient bool, err error) {
			var got answer
			if delegated[i] != nil {
				got.Outcome = *delegated[i]
			} else {
				got, err = a.run(c, jobs[i], options, identity)
			}
			return codec.Encode(got), got.Fault != "" || got.Outcome.Overran, err
		}, err
	})
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(jobs))
	for i := range results {
		results[i] = Result{Result: found[i], Key: keys[i], Prover: identity}
		if results[i].answer, err = readAnswer(&results[i].Result, jobs[i].ID); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func (a *Action) run(c *graph.Context, job Job, options Options, identity string) (answer, error) {
	pool, err := a.start(c, options.Solver, identity)
	if err != nil {
		return answer{}, err
	}
	defer trace.Span(c, "prove", job.ID)()
	var outcome program.Outcome
	err = graph.Guard(func() error {
		found, err := a.Execute(c, job.Unit(), options.Budget, identity, a.proverOn(pool))
		if err == nil {
			outcome = *found
		}
		return err
	})
	_, panicked := errors.AsType[*graph.PanicError](err)
	switch {
	case c.Err() != nil:
		return answer{}, c.Err()
	case err == nil:
		a.failures.Store(0)
		return answer{Outcome: outcome}, nil
	case !panicked && a.failures.Add(1) >= maxFailuresInARow:
		return answer{}, &ToolError{fmt.Errorf("%s keeps failing: %w", pool.Path, err)}
	}
	return answer{Fault: err.Error()}, nil
}

// Prover starts the solver that has an identity, for another action's questions.
func (a *Action) Prover(c *graph.Context, solver Solver, identity string) (*prover.Prover, error) {
	pool, err := a.start(c, solver, identity)
	if err != nil {
		return nil, err
	}
	return a.proverOn(pool), nil
}

// proverOn shares one prover among the proofs that use a pool, as it remembers answers.
func (a *Action) proverOn(pool *smt.Pool) *prover.Prover {
	shared, _ := a.provers.LoadOrStore(pool, &prover.Prover{Solver: pool})
	return shared.(*prover.Prover)
}

// Axioms returns the claims that a unit's own function admits. They do not depend on any solver's answers.
func Axioms(ctx context.Context, unit *program.Unit) ([]string, error) {
	outcome, err := (&prover.Prover{Solver: undecided{}}).Prove(ctx, unit, prover.DefaultBudget)
	if err != nil {
		return nil, err
	}
	return outcome.Axioms, nil
}

// undecided is a solver that decides nothing.
type undecided struct{}

func (undecided) Solve(ctx context.Context, _ smt.Query) (smt.Answer, error) {
	return smt.Answer{}, ctx.Err()
}
