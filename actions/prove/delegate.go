package prove

import (
	"strings"

	"axbuild/engine/graph"
	"axbuild/engine/trace"
	"axbuild/toolchains/python/program"
)

// batchSize lets a cluster share out a large module, and still spreads the cost of a remote action over many proofs.
const batchSize = 64

// A Batch is some units to prove alike.
type Batch struct {
	Units  []*program.Unit
	Budget int64
	// Identity is the solver's name and version, and Solver is the path of this machine's.
	Identity, Solver string
}

// A Delegate proves a batch on another machine. It returns nothing, or an outcome for each unit, which may be nil.
type Delegate func(Batch) []*program.Outcome

// delegate returns, by index, the outcomes that the Delegate gives for the jobs that are due.
func (a *Action) delegate(c *graph.Context, jobs []Job, due []int, options Options, identity string) ([]*program.Outcome, error) {
	outcomes := make([]*program.Outcome, len(jobs))
	if a.Delegate == nil || len(due) == 0 {
		return outcomes, nil
	}
	pool, err := a.start(c, options.Solver, identity)
	if err != nil {
		return nil, err
	}
	identity, _, _ = strings.Cut(identity, namedMark)
	return outcomes, c.Parallel((len(due)+batchSize-1)/batchSize, func(c *graph.Context, n int) error {
		some := due[n*batchSize : min((n+1)*batchSize, len(due))]
		defer trace.Span(c, "delegate", jobs[some[0]].ID)()
		batch := Batch{Budget: options.Budget, Identity: identity, Solver: pool.Path}
		for _, i := range some {
			batch.Units = append(batch.Units, jobs[i].Unit())
		}
		for j, outcome := range a.Delegate(batch) {
			outcomes[some[j]] = outcome
		}
		return c.Err()
	})
}
