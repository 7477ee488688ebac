package graph

import (
	"maps"
	"math"
	"slices"

	"axbuild/engine/source"
	"axbuild/engine/trace"
)

// stampBatch is how many inputs a worker checks at a time.
const stampBatch = 128

// sweep pushes the changes since the snapshot up the stored graph.
func (c *Context) sweep() error {
	defer trace.Span(c, "graph", "sweep")()
	r := c.run
	level, err := c.doubtedInputs()
	if err != nil {
		return err
	}
	queue := map[int][]*node{}
	for r.swept = 0; ; level = queue[r.swept] {
		delete(queue, r.swept)
		if err := c.sweepLevel(level, queue); err != nil {
			return err
		}
		if len(queue) == 0 {
			r.swept = math.MaxInt
			return nil
		}
		r.swept = slices.Min(slices.Collect(maps.Keys(queue)))
	}
}

// doubtedInputs returns the inputs of the snapshot for which no stamp vouches.
func (c *Context) doubtedInputs() ([]*node, error) {
	r := c.run
	doubted := make([]bool, len(r.snapshot.inputs))
	err := c.Parallel((len(doubted)+stampBatch-1)/stampBatch, func(c *Context, batch int) error {
		for i := batch * stampBatch; i < min((batch+1)*stampBatch, len(doubted)); i++ {
			in := &r.snapshot.inputs[i]
			_, key := r.graph.split(in.Name)
			doubted[i] = in.Stamp == source.Stamp{} || in.Stamp != r.source.Stamp(key)
		}
		return c.Err()
	})
	var nodes []*node
	r.changed = map[string]bool{}
	for i, in := range r.snapshot.inputs {
		if doubted[i] {
			r.changed[in.Name] = true
			nodes = append(nodes, r.nodeNamed(in.Name))
		}
	}
	return nodes, err
}

// sweepLevel settles what it may of the flagged nodes of one height, and queues their dependents.
func (c *Context) sweepLevel(level []*node, queue map[int][]*node) error {
	r := c.run
	err := c.Parallel(len(level), func(c *Context, i int) error {
		n := level[i]
		if n.kind.has(Input) || !n.deferred && !n.kind.has(OnDemand) && len(r.dependents(n.name)) > 0 {
			_ = c.settle(n) // a node that fails stays dirty, and fails again for whoever needs it
		}
		return r.interrupted(c)
	})
	if err != nil {
		return err
	}
	moved := append(slices.DeleteFunc(level, (*node).isSettled), r.moved...)
	r.moved = nil
	for _, n := range moved {
		for _, name := range r.dependents(n.name) {
			r.flag(r.nodeNamed(name), n, queue)
		}
	}
	return r.interrupted(c)
}

func (r *run) flag(dependent, dependency *node, queue map[int][]*node) {
	stored := r.load(dependent)
	if stored == nil || dependent.isSettled() {
		return
	}
	if dependent.flagged == nil {
		dependent.flagged = map[string]bool{}
		// The edges above a node that was already dirty need no more marks.
		if !stored.dirty() {
			queue[stored.Height] = append(queue[stored.Height], dependent)
		}
	}
	dependent.flagged[dependency.name] = true
	dependent.deferred = dependent.deferred || !dependency.isSettled()
}

func (r *run) noteSettled(n *node) {
	if r.swept == math.MaxInt || n.stored == nil {
		return
	}
	if n.current.Digest != n.stored.Digest || n.current.Height > n.stored.Height || n.isDirty {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.moved = append(r.moved, n)
	}
}
