package graph

import (
	"slices"

	"axbuild/engine/codec"
	"axbuild/engine/digest"
	"axbuild/engine/source"
	"axbuild/engine/trace"
)

// settle makes a node's record right for this run.
func (c *Context) settle(n *node) error {
	return c.once(n, &n.settling, func() error {
		current, err := c.enter(n).revalidate()
		if err == nil && current == nil {
			current, err = c.compute(n)
		}
		if err == nil {
			n.current, n.isDirty = current, current.dirty()
			c.run.noteSettled(n)
		}
		return err
	})
}

// revalidate returns the stored record, its edges cleaned, if all that the node read is as it was.
func (c *Context) revalidate() (*record, error) {
	n := c.node
	stored := c.run.load(n)
	if stored == nil || stored.Transient {
		return nil, nil
	}
	if n.kind.has(Input) {
		if c.run.changed[n.name] {
			return nil, nil
		}
		return stored, nil
	}
	// The sweep has not yet had the chance to flag the edges of a node above it.
	unswept := stored.Height > c.run.swept
	if !unswept && n.flagged == nil && !stored.dirty() {
		return stored, nil
	}
	current := *stored
	current.Edges = slices.Clone(stored.Edges)
	var doubted []*edge
	for i := range current.Edges {
		e := &current.Edges[i]
		if unswept || e.Dirty || n.flagged[e.Name] {
			doubted = append(doubted, e)
		}
		if i+1 == len(current.Edges) || !current.Edges[i+1].Together {
			if same, err := c.confirm(&current, doubted); !same {
				return nil, err
			}
			doubted = doubted[:0]
		}
	}
	return &current, nil
}

// confirm settles the targets of edges that were read together, and reports whether none changed.
func (c *Context) confirm(current *record, edges []*edge) (bool, error) {
	nodes := make([]*node, len(edges))
	err := c.Parallel(len(edges), func(c *Context, i int) error {
		nodes[i] = c.run.nodeNamed(edges[i].Name)
		return c.settle(nodes[i])
	})
	if err != nil {
		// The computation will meet the error itself, and may have an answer to it.
		return false, c.run.interrupted(c)
	}
	for i, n := range nodes {
		if n.current.Digest != edges[i].Digest {
			return false, nil
		}
		edges[i].Dirty = n.isDirty
		current.Height = max(current.Height, n.current.Height+1)
	}
	return true, nil
}

func (c *Context) compute(n *node) (*record, error) {
	if err := c.run.interrupted(c); err != nil {
		return nil, err
	}
	defer trace.Span(c, n.kind.name, n.key)()
	var stamp source.Stamp
	if n.kind.stamped {
		stamp = c.run.source.Stamp(n.key)
	}
	inner := c.enter(n)
	value, err := n.kind.compute(inner, n.key)
	if err != nil {
		return nil, err
	}
	encoded := codec.Encode(value)
	current := &record{Digest: digest.Of(encoded), Transient: inner.transient, Edges: inner.edges}
	if !n.kind.has(Input) {
		current.Height = max(inner.height, 1)
	}
	if !n.kind.has(Input|Unstored) && !inner.transient {
		n.encoded = encoded
	}
	if n.kind.stamped && !inner.unstamped && stamp == c.run.source.Stamp(n.key) {
		n.stamp = stamp
	}
	n.value = value
	return current, nil
}

// valueOf returns the value of a settled node.
func (c *Context) valueOf(n *node) (any, error) {
	err := c.once(n, &n.fetching, func() error {
		if n.value != nil {
			return nil
		}
		if n.value = c.run.loadValue(n); n.value != nil {
			return nil
		}
		again, err := c.compute(n)
		if err == nil && again.Digest != n.current.Digest {
			// A file changed after its stamp was checked.
			return c.Restart()
		}
		return err
	})
	return n.value, err
}
