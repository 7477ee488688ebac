// Package replay is the action that runs candidate counterexamples on CPython.
package replay

import (
	"context"
	"strconv"
	"sync"

	"axbuild/actions"
	"axbuild/engine/codec"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	"axbuild/engine/memo"
	"axbuild/engine/trace"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/runtime"
)

// Options are what a replay depends on besides its job.
type Options struct {
	// Python is the interpreter; empty means the one on PATH.
	Python string
	Hunt   bool
}

// Wanted reports whether running a function could say more than its outcome does.
func (o Options) Wanted(outcome *program.Outcome) bool {
	if o.Hunt {
		return outcome.Status == program.Open || outcome.Status == program.Unsupported
	}
	return outcome.Status == program.Open && len(outcome.Candidates) > 0
}

// A Job is one function to run. Its unit has every body that the function may reach.
type Job struct {
	ID         string
	Digest     digest.Digest
	Unit       func() *program.Unit
	Candidates []program.Candidate
}

// A Result is the answer to a Job.
type Result struct {
	runtime.Result
	// Fault says why there is no answer: Python is missing, or it or the replayer broke.
	Fault string
}

// An Action replays for the computations of one graph.
type Action struct {
	table    *memo.Table
	identity *graph.Kind[interpreter]

	mu        sync.Mutex
	replayers map[string]*runtime.Replayer
}

type interpreter struct {
	Identity, Fault string
}

// New adds the action to a graph.
func New(g *graph.Graph, table *memo.Table) *Action {
	a := &Action{table: table, replayers: map[string]*runtime.Replayer{}}
	a.identity = graph.Define(g, "python", a.identify, graph.OnDemand)
	return a
}

// Close stops the interpreters.
func (a *Action) Close() {
	for _, replayer := range a.replayers {
		replayer.Close()
	}
}

// identify asks in every session that has a replay, since no file's status shows
// which interpreter a version manager picks, or what is installed in it.
func (a *Action) identify(c *graph.Context, python string) (interpreter, error) {
	c.Transient()
	replayer, err := a.Replayer(c, python)
	if err != nil {
		return interpreter{Fault: err.Error()}, c.Err()
	}
	return interpreter{Identity: replayer.Python.Identity()}, nil
}

// Replayer finds an interpreter, once for each session.
func (a *Action) Replayer(ctx context.Context, python string) (*runtime.Replayer, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.replayers[python] == nil {
		found, err := runtime.FindPython(ctx, python)
		if err != nil {
			return nil, err
		}
		a.replayers[python] = &runtime.Replayer{Python: found}
	}
	return a.replayers[python], nil
}

// Replay answers a job.
func (a *Action) Replay(c *graph.Context, job Job, options Options) (Result, error) {
	python, err := a.identity.Get(c, options.Python)
	if err != nil || python.Fault != "" {
		return Result{Fault: python.Fault}, err
	}
	key := digest.OfParts("replay", actions.Semantics().Raw(), python.Identity,
		strconv.FormatBool(options.Hunt), job.Digest.Raw(), string(codec.Encode(job.Candidates)))
	found, err := a.table.Resolve(c, "", []digest.Digest{key}, func(c *graph.Context, _ int) ([]byte, bool, error) {
		result := a.run(c, job, options)
		return codec.Encode(result), result.Volatile || result.Fault != "", c.Err()
	})
	if err != nil {
		return Result{}, err
	}
	return codec.Decode[Result](found[0].Data)
}

func (a *Action) run(ctx context.Context, job Job, options Options) (result Result) {
	defer trace.Span(ctx, "replay", job.ID)()
	err := graph.Guard(func() error {
		replayer, err := a.Replayer(ctx, options.Python)
		if err == nil {
			result.Result, err = replayer.Replay(ctx, runtime.Request{Unit: job.Unit(), Candidates: job.Candidates, Hunt: options.Hunt})
		}
		return err
	})
	if err != nil {
		return Result{Fault: err.Error()}
	}
	return result
}
