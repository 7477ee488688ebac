package graph

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"axbuild/engine/digest"
	"axbuild/engine/trace"
)

// A Context records what one computation reads. Use Parallel to spread its work.
type Context struct {
	context.Context
	run *run
	// node is nil outside any computation.
	node *node
	*reads
}

// reads is shared by the goroutines of one computation.
type reads struct {
	mu        sync.Mutex
	edges     []edge
	seen      map[*node]bool
	height    int
	transient bool
	unstamped bool
}

func (c *Context) enter(n *node) *Context {
	return &Context{c.Context, c.run, n, &reads{}}
}

// Computing reports whether reads become the edges of a node.
func (c *Context) Computing() bool { return c.node != nil }

// Transient says that the value being computed, such as a timeout, holds for
// this run alone. It is not stored, and nothing derived from it is trusted later.
func (c *Context) Transient() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.transient = true
}

// Restart returns an error that makes the run begin again, because an input has changed under it.
func (c *Context) Restart() error {
	return c.run.abandon()
}

// Digests is GetAll for a caller that needs only to know whether values changed.
func (k *kind) Digests(c *Context, keys []string) ([]digest.Digest, error) {
	digests := make([]digest.Digest, len(keys))
	err := c.read(k, keys, func(_ *Context, i int, n *node) error {
		digests[i] = n.current.Digest
		return nil
	})
	return digests, err
}

// Ready reports whether a node's value is likely to be had without computing. It records no edge,
// so it is for choosing between nodes that would give the same answer, outside any computation.
func (k *kind) Ready(c *Context, key string) bool {
	n := c.run.node(k, key)
	stored := c.run.load(n)
	return n.isSettled() || stored != nil && n.flagged == nil && !stored.dirty()
}

// Refreshed lists the keys of the nodes that were new or dirty, and that this
// run has brought up to date. It must not be called during a computation.
func (k *kind) Refreshed(c *Context) []string {
	var keys []string
	for _, n := range c.run.nodes {
		if n.kind == k && n.isSettled() && (n.stored == nil || n.flagged != nil || n.stored.dirty()) {
			keys = append(keys, n.key)
		}
	}
	slices.Sort(keys)
	return keys
}

func (c *Context) read(k *kind, keys []string, use func(*Context, int, *node) error) error {
	nodes := make([]*node, len(keys))
	err := c.Parallel(len(keys), func(c *Context, i int) error {
		nodes[i] = c.run.node(k, keys[i])
		if err := c.settle(nodes[i]); err != nil {
			return err
		}
		return use(c, i, nodes[i])
	})
	if err != nil {
		// A caller that goes on has seen something that no edge records.
		c.Transient()
	} else if c.node != nil {
		c.record(nodes)
	}
	return err
}

func (r *reads) record(nodes []*node) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.seen == nil {
		r.seen = make(map[*node]bool, len(nodes))
	}
	r.edges = slices.Grow(r.edges, len(nodes))
	first := len(r.edges)
	for _, n := range nodes {
		if !r.seen[n] {
			r.seen[n] = true
			r.edges = append(r.edges, n.edge(len(r.edges) > first))
			r.height = max(r.height, n.current.Height+1)
		}
	}
}

// Parallel calls do for each index below count, on as many of the run's workers
// as are or become free. It starts no more calls after an error, and returns
// that of the lowest index.
func (c *Context) Parallel(count int, do func(c *Context, i int) error) error {
	if count == 1 {
		return do(c, 0)
	}
	l := loop{count: count, do: do, failedAt: count}
	for l.remaining() > 0 {
		l.recruit(c)
		l.step(c)
	}
	c.run.idly(l.helpers.Wait)
	return l.err
}

type loop struct {
	count   int
	do      func(*Context, int) error
	next    atomic.Int64
	helpers sync.WaitGroup

	mu       sync.Mutex
	err      error
	failedAt int
}

func (l *loop) remaining() int {
	return l.count - int(l.next.Load())
}

func (l *loop) recruit(c *Context) {
	for spare := l.remaining() - 1; spare > 0 && c.run.hire(); spare-- {
		l.helpers.Go(func() {
			defer c.run.busy.Add(-1)
			ctx, done := trace.Fork(c.Context)
			defer done()
			helper := &Context{ctx, c.run, c.node, c.reads}
			for l.remaining() > 0 && c.run.busy.Load() <= c.run.jobs {
				l.recruit(helper)
				l.step(helper)
			}
		})
	}
}

func (l *loop) step(c *Context) {
	i := int(l.next.Add(1)) - 1
	if i >= l.count {
		return
	}
	if err := Guard(func() error { return l.do(c, i) }); err != nil {
		l.next.Store(int64(l.count))
		l.mu.Lock()
		defer l.mu.Unlock()
		if i < l.failedAt {
			l.err, l.failedAt = err, i
		}
	}
}

func (r *run) hire() bool {
	busy := r.busy.Load()
	return busy < r.jobs && r.busy.CompareAndSwap(busy, busy+1)
}

// idly lends the caller's place among the workers while it waits.
func (r *run) idly(wait func()) {
	r.busy.Add(-1)
	defer r.busy.Add(1)
	wait()
}
