package graph

import (
	"bytes"
	"sync/atomic"

	"axbuild/engine/codec"
	"axbuild/engine/digest"
)

// The keys of a graph's area. The last three are followed by a node's name.
const (
	revisionKey   = "h"
	snapshotKey   = "s"
	amendmentsKey = "t"
	recordKey     = "n"
	valueKey      = "v"
	dependentsKey = "d"
)

// disk is a run's view of the stored graph.
type disk struct {
	area string
	// revision is a random name for the state that the run started from, or nil if it had none.
	revision []byte
	// confirmed is the last state of the store that was seen to have that revision.
	confirmed atomic.Uint64
	snapshot  snapshot
}

func (g *Graph) area() string {
	if g.resident != nil {
		return ""
	}
	return g.store.Area(append([]string{"graph"}, g.name...)...)
}

// Forget removes the stored graph, so that the next run computes all that it needs.
func (g *Graph) Forget() {
	area := g.area()
	g.update(func(tx writer) { tx.DeletePrefix(area) })
}

func (r *run) open(useStored bool) {
	if !r.graph.isKept() {
		return
	}
	r.area = r.graph.area()
	var revision, base, amendments []byte
	if !useStored || !r.graph.view(func(tx reader) {
		revision, base, amendments = tx.Get(r.area+revisionKey), tx.Get(r.area+snapshotKey), tx.Get(r.area+amendmentsKey)
	}) {
		return
	}
	if snapshot, err := decodeSnapshot(base, amendments); err == nil && revision != nil {
		r.revision, r.snapshot = revision, snapshot
	}
}

// get reads a key of the revision that the run started from.
func (r *run) get(key, name string) []byte {
	if r.revision == nil {
		return nil
	}
	var value []byte
	same := false
	read := r.graph.view(func(tx reader) {
		if same = r.isCurrent(tx); same {
			value = tx.Get(r.area + key + name)
		}
	})
	if !read || !same {
		_ = r.abandon()
		return nil
	}
	return value
}

func (d *disk) isCurrent(tx reader) bool {
	if d.confirmed.Load() != tx.State() {
		if !bytes.Equal(tx.Get(d.area+revisionKey), d.revision) {
			return false
		}
		d.confirmed.Store(tx.State())
	}
	return true
}

// load returns a node's stored record, or nil.
func (r *run) load(n *node) *record {
	n.loading.Do(func() {
		if m := r.graph.resident; m != nil && r.revision != nil && m.records[n.name] != nil {
			n.stored = m.records[n.name]
		} else if !n.kind.has(Input) {
			n.stored = decodeOrAbandon[*record](r, r.get(recordKey, n.name))
		} else if in := r.snapshot.find(n.name); in != nil {
			n.stored, n.stamp = &record{Digest: in.Digest}, in.Stamp
		}
	})
	return n.stored
}

// loadValue returns a settled node's stored value, or nil.
func (r *run) loadValue(n *node) any {
	if value := r.graph.resident.value(n); value != nil {
		return value
	}
	if n.kind.has(Input | Unstored) {
		return nil
	}
	data := r.get(valueKey, n.name)
	if digest.Of(data) != n.current.Digest {
		return nil
	}
	value, err := n.kind.decode(data)
	if err != nil {
		return nil
	}
	return value
}

// dependents returns the sorted names of the stored nodes that read a node.
func (r *run) dependents(name string) []string {
	return decodeOrAbandon[[]string](r, r.get(dependentsKey, name))
}

func decodeOrAbandon[V any](r *run, data []byte) (value V) {
	if data == nil {
		return value
	}
	value, err := codec.Decode[V](data)
	if err != nil {
		_ = r.abandon()
	}
	return value
}
