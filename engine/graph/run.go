package graph

import (
	"cmp"
	"context"
	"errors"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"axbuild/engine/source"
	"axbuild/engine/trace"
)

// Options configure one run.
type Options struct {
	// Jobs is the number of workers, or 0 for one a core.
	Jobs int
	// Peek leaves the stored graph as it is, unless the run did enough to be worth keeping.
	Peek bool
}

// errOutdated ends an attempt whose stored graph no longer matches the store or the files.
var errOutdated = errors.New("the stored graph is out of date")

// attempts is how often a run tries the stored graph before it does without.
const attempts = 3

// A run is one attempt to use the graph on one state of the source.
type run struct {
	graph  *Graph
	source source.Source
	jobs   int64
	busy   atomic.Int64
	// outdated is set once anything has returned errOutdated.
	outdated atomic.Bool

	disk
	// changed holds the names of the snapshot's inputs that must be computed again.
	changed map[string]bool
	// swept is the height up to which edges have been flagged.
	swept int

	mu    sync.Mutex
	nodes map[string]*node
	waits map[*node][]*node
	// moved lists the stored nodes whose dependents the sweep has yet to flag.
	moved []*node
}

// Run brings the graph up to date with a source, calls use, and stores the
// result if use succeeds. All that use sees comes from one reading of each file.
// If a file or the store changes under it, use is called again.
func (g *Graph) Run(ctx context.Context, src source.Source, options Options, use func(*Context) error) error {
	for attempt := 1; ; attempt++ {
		r := &run{
			graph: g, source: src, jobs: int64(cmp.Or(options.Jobs, runtime.GOMAXPROCS(0))),
			swept: math.MaxInt, nodes: map[string]*node{}, waits: map[*node][]*node{},
		}
		r.busy.Store(1)
		r.open(attempt <= attempts)
		c := &Context{ctx, r, nil, &reads{}}
		err := c.sweep()
		if err == nil {
			err = use(c)
		}
		if r.outdated.Load() && attempt <= attempts {
			if g.store != nil {
				g.store.Insist()
			}
			continue
		}
		if err == nil {
			defer trace.Span(ctx, "graph", "commit")()
			r.commit(options.Peek)
		}
		return err
	}
}

func (r *run) abandon() error {
	r.outdated.Store(true)
	return errOutdated
}

func (r *run) interrupted(ctx context.Context) error {
	if r.outdated.Load() {
		return errOutdated
	}
	return ctx.Err()
}
