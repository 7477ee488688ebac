package graph

import (
	"bytes"
	"sync/atomic"

	"axbuild/engine/codec"
	"axbuild/engine/digest"
	"axbuild/engine/store"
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
	return g.store.Area(append([]string{"graph"}, g.name...)...)
}

// Forget removes the stored graph, so that the next run computes all that it needs.
func (g *Graph) Forget() {
	area := g.area()
	g.store.Update(func(tx *store.Writer) { tx.DeletePrefix(area) })
}

func (r *run) open(useStored bool) {
	s := r.graph.store
	if s == nil {
		return
	}
	r.area = r.graph.area()
	var revision, base, amendments []byte
	if !useStored || !s.View(func(tx *store.Reader) {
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
	read := r.graph.store.View(func(tx *store.Reader) {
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

func (d *disk) isCurrent(tx *store.Reader) bool {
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
		if !n.kind.has(Input) {
			n.stored = decodeOrAbandon[*record](r, r.get(recordKey, n.name))
		} else if in := r.snapshot.find(n.name); in != nil {
			n.stored, n.stamp = &record{Digest: in.Digest}, in.Stamp
		}
	})
	return n.stored
}

// loadValue returns a settled node's stored value, or nil.
func (r *run) loadValue(n *node) any {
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
