// Package assure has the actions that test what a proof is worth: whether
// the model agrees with CPython, and whether the contract rejects wrong code.
package assure

import (
	"fmt"
	"strconv"

	"axbuild/actions"
	"axbuild/actions/prove"
	"axbuild/actions/replay"
	"axbuild/engine/codec"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	"axbuild/engine/memo"
	"axbuild/engine/trace"
	"axbuild/toolchains/python/differential"
	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/mutation"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/prover"
	"axbuild/toolchains/python/runtime"
)

// An Action borrows the solvers and interpreters of the others.
type Action struct {
	Table  *memo.Table
	Prove  *prove.Action
	Replay *replay.Action
}

// A Job is one function, as it is proved and as it is replayed.
type Job struct {
	Entry, Whole *link.Entry
	Prove        prove.Options
	Replay       replay.Options
}

// A Result is an action's answer.
type Result[T any] struct {
	Value T
	// Fault says why there is no Value: a solver, an interpreter or axbuild broke.
	Fault string
	// Ran says that no cache had it.
	Ran bool `cbor:"-"`
}

// Difftest compares so many calls of a function with the encoding that its proof ended with.
func (a Action) Difftest(c *graph.Context, job Job, lowering program.Lowering, proved bool, runs int) (Result[differential.Result], error) {
	options := fmt.Sprintf("%d %t %x", runs, proved, codec.Encode(lowering))
	return resolve(a, c, "difftest", job, options, func(c *graph.Context, p *prover.Prover, python *runtime.Replayer) (differential.Result, bool, error) {
		result, err := differential.Test(c, differential.Subject{
			Unit: job.Entry.Unit(), Whole: job.Whole.Unit(), Lowering: lowering, Holds: proved,
			Budget: job.Prove.Budget, Hunt: job.Replay.Hunt, Prover: p, Python: python,
		}, runs)
		return result, result.Volatile, err
	})
}

// Mutate judges at most so many mutants of a proved function.
func (a Action) Mutate(c *graph.Context, job Job, limit int) (Result[mutation.Result], error) {
	return resolve(a, c, "mutate", job, strconv.Itoa(limit), func(c *graph.Context, p *prover.Prover, python *runtime.Replayer) (mutation.Result, bool, error) {
		parallel := func(count int, do func(int) error) error {
			return c.Parallel(count, func(_ *graph.Context, i int) error { return graph.Guard(func() error { return do(i) }) })
		}
		result, err := mutation.Judge(c, mutation.Subject{
			Unit: job.Entry.Unit(), Whole: job.Whole.Unit(), Budget: job.Prove.Budget, Hunt: job.Replay.Hunt,
			Prover: p, Python: python, Parallel: parallel,
		}, limit)
		return result, result.Volatile, err
	})
}

// resolve keys a computation by all that it reads: both units, both programs, and its options.
func resolve[T any](a Action, c *graph.Context, name string, job Job, options string,
	compute func(*graph.Context, *prover.Prover, *runtime.Replayer) (value T, volatile bool, err error),
) (result Result[T], err error) {
	solver, err := a.Prove.Identity(c, job.Prove.Solver)
	if err != nil {
		return result, err
	}
	python, err := a.Replay.Replayer(c, job.Replay.Python)
	if err != nil {
		return result, err
	}
	key := digest.OfParts(name, actions.Semantics().Raw(), prove.Key(job.Entry.Digest, solver, job.Prove.Budget).Raw(),
		digest.Digest(job.Whole.Digest).Raw(), python.Python.Identity(), strconv.FormatBool(job.Replay.Hunt), options)
	found, err := a.Table.Resolve(c, "", []digest.Digest{key}, func(c *graph.Context, _ int) (data []byte, volatile bool, err error) {
		defer trace.Span(c, name, job.Entry.ID)()
		p, err := a.Prove.Prover(c, job.Prove.Solver, solver)
		if err != nil {
			return nil, false, err
		}
		var made Result[T]
		if err := graph.Guard(func() (err error) {
			made.Value, volatile, err = compute(c, p, python)
			return err
		}); err != nil {
			made, volatile = Result[T]{Fault: err.Error()}, true
		}
		return codec.Encode(made), volatile, c.Err()
	})
	if err != nil {
		return result, err
	}
	result, err = codec.Decode[Result[T]](found[0].Data)
	result.Ran = found[0].Origin == memo.Ran
	return result, err
}
