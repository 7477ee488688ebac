package graph

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"axbuild/engine/digest"
	"axbuild/engine/source"
)

// separator joins a kind's name and a key into a node's name.
const separator = ": "

// A record is what the store keeps about a node, apart from its value.
type record struct {
	_      struct{} `cbor:",toarray"`
	Digest digest.Digest
	// Height is above that of every node reached by a clean edge. Inputs are at 0.
	Height    int
	Transient bool
	// Edges are in the order of reading, since each read may decide the next.
	Edges []edge
}

type edge struct {
	_      struct{} `cbor:",toarray"`
	Name   string
	Digest digest.Digest
	// Together says that the node was read at once with the one before.
	Together bool
	// Dirty says that Digest may be out of date. Every edge into a node with a
	// dirty edge is dirty too.
	Dirty bool
}

func (r *record) dirty() bool {
	return r.Transient || slices.ContainsFunc(r.Edges, func(e edge) bool { return e.Dirty })
}

func (r *record) equal(other *record) bool {
	return r == other || other != nil && r.Digest == other.Digest && r.Height == other.Height &&
		r.Transient == other.Transient && slices.Equal(r.Edges, other.Edges)
}

// A node is the state of one key during one run.
type node struct {
	kind      *kind
	key, name string

	loading sync.Once
	stored  *record
	// flagged names the dependencies that this run's sweep found changed or left dirty.
	flagged map[string]bool
	// deferred is set when the sweep must not compute the node.
	deferred bool

	// settling finds current, which is the record that holds for this run.
	settling task
	current  *record
	isDirty  bool
	stamp    source.Stamp
	encoded  []byte

	// fetching finds the value of a node that settled without being computed.
	fetching task
	value    any
}

func (n *node) isSettled() bool {
	return n.settling.finished.Load() && n.settling.err == nil
}

func (n *node) edge(together bool) edge {
	return edge{Name: n.name, Digest: n.current.Digest, Together: together, Dirty: n.isDirty}
}

func (r *run) node(k *kind, key string) *node {
	return r.nodeNamed(k.name + separator + key)
}

func (r *run) nodeNamed(name string) *node {
	r.mu.Lock()
	defer r.mu.Unlock()
	n := r.nodes[name]
	if n == nil {
		k, key := r.graph.split(name)
		n = &node{kind: k, key: key, name: name}
		r.nodes[name] = n
	}
	return n
}

func (g *Graph) split(name string) (*kind, string) {
	kindName, key, _ := strings.Cut(name, separator)
	if g.kinds[kindName] == nil {
		// A stored graph can name a kind that this process never defined.
		return &kind{name: kindName, compute: func(*Context, string) (any, error) { return nil, errOutdated }}, key
	}
	return g.kinds[kindName], key
}

// A task is work on a node that is done once, by the first goroutine to need it.
type task struct {
	finished atomic.Bool
	err      error
	done     chan struct{}
}

// A CycleError lists the names of nodes that each need the next, and the last the first.
type CycleError []string

func (e CycleError) Error() string {
	return "cycle: " + strings.Join(e, " → ") + " → " + e[0]
}

// once runs or awaits a task of n on behalf of the caller's node.
func (c *Context) once(n *node, t *task, work func() error) error {
	if t.finished.Load() {
		return t.err
	}
	r := c.run
	r.mu.Lock()
	started := t.done != nil
	if !started {
		t.done = make(chan struct{})
	} else if cycle := r.waitPath(n, c.node, map[*node]bool{}); cycle != nil && !t.finished.Load() {
		r.mu.Unlock()
		slices.Reverse(cycle)
		return cycle
	}
	r.waits[c.node] = append(r.waits[c.node], n)
	r.mu.Unlock()
	defer r.stopWaiting(c.node, n)

	if started {
		r.idly(func() { <-t.done })
		return t.err
	}
	t.err = Guard(work)
	t.finished.Store(true)
	close(t.done)
	return t.err
}

func (r *run) stopWaiting(waiter, n *node) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if waits := r.waits[waiter]; len(waits) == 1 {
		delete(r.waits, waiter)
	} else {
		i := slices.Index(waits, n)
		r.waits[waiter] = slices.Delete(waits, i, i+1)
	}
}

// waitPath returns, last first, the nodes by which from is waiting for to.
func (r *run) waitPath(from, to *node, seen map[*node]bool) CycleError {
	if from == to {
		return CycleError{from.name}
	}
	seen[from] = true
	for _, next := range r.waits[from] {
		if !seen[next] {
			if path := r.waitPath(next, to, seen); path != nil {
				return append(path, from.name)
			}
		}
	}
	return nil
}
