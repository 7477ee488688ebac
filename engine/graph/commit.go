package graph

import (
	"crypto/rand"
	"maps"
	"runtime/debug"
	"slices"

	"axbuild/engine/codec"
)

// worthKeeping is how many reads an optional write must spare later runs.
const worthKeeping = 256

// manyRecords is the size from which a commit needs a good share of the memory that the run did.
const manyRecords = 10_000

// A change is the difference between the stored graph and a finished run.
type change struct {
	run *run
	// records holds nil for a node to remove.
	records map[*node]*record
	// dependents holds the whole set for each node whose set changes.
	dependents map[string]map[string]bool
}

// commit stores the run. If another process has committed meanwhile its graph
// stands: it matches its own snapshot, which is all that the next run needs.
func (r *run) commit(peek bool) {
	if !r.graph.isKept() {
		return
	}
	if resident := r.graph.resident; resident != nil {
		resident.keep(r)
		peek = false // writing costs nothing
	}
	ch := change{r, map[*node]*record{}, map[string]map[string]bool{}}
	ch.collect()
	if peek && ch.size() < worthKeeping {
		return
	}
	if len(ch.records) > manyRecords {
		debug.FreeOSMemory() // the batch is one piece, so it cannot reuse the room that the values had
	}
	ch.relink()
	if !peek {
		ch.removeDirtyRoots()
	}
	inputs := ch.inputs()
	if !inputs.due && len(ch.records) == 0 || r.outdated.Load() {
		return
	}
	r.graph.update(func(tx writer) {
		if r.revision != nil && !r.isCurrent(tx) {
			return
		}
		if r.revision == nil && tx.Get(r.area+revisionKey) != nil {
			tx.DeletePrefix(r.area)
		}
		tx.Set(r.area+revisionKey, []byte(rand.Text()))
		r.snapshot.write(tx, r.area, inputs)
		ch.write(tx)
	})
}

func (ch *change) collect() {
	for _, n := range ch.run.nodes {
		n.value = nil // writing needs the room
		switch {
		case n.kind.has(Input):
		case n.isSettled():
			if !n.current.equal(n.stored) {
				ch.records[n] = n.current
			}
		case n.flagged != nil:
			marked := *n.stored
			marked.Edges = slices.Clone(marked.Edges)
			for i, e := range marked.Edges {
				marked.Edges[i].Dirty = e.Dirty || n.flagged[e.Name]
			}
			if !marked.equal(n.stored) {
				ch.records[n] = &marked
			}
		}
	}
}

// size counts the reads made by the nodes that were brought up to date.
func (ch *change) size() (reads int) {
	for n, current := range ch.records {
		if n.isSettled() {
			reads += len(current.Edges)
		}
	}
	return reads
}

// relink updates the reverse edges, and removes what nothing needs any more.
func (ch *change) relink() {
	var dropped []string
	for n, current := range ch.records {
		if n.stored == nil || !slices.EqualFunc(n.stored.Edges, current.Edges, sameTarget) {
			dropped = append(dropped, ch.unlink(n)...)
			for _, e := range current.Edges {
				ch.dependentsOf(e.Name)[n.name] = true
			}
		}
	}
	for len(dropped) > 0 {
		n := ch.run.nodeNamed(dropped[0])
		dropped = append(dropped[1:], ch.removeIfUnused(n)...)
	}
}

// removeDirtyRoots keeps old requests from costing later runs anything. What they read may serve again.
func (ch *change) removeDirtyRoots() {
	var roots []*node
	for n := range ch.records {
		if !n.isSettled() && len(ch.run.dependents(n.name)) == 0 {
			roots = append(roots, n)
		}
	}
	for _, n := range roots {
		ch.removeIfUnused(n)
	}
}

func sameTarget(a, b edge) bool {
	return a.Name == b.Name
}

// unlink takes a node off the dependents of what its stored record read, and returns their names.
func (ch *change) unlink(n *node) []string {
	var names []string
	if n.stored != nil {
		for _, e := range n.stored.Edges {
			delete(ch.dependentsOf(e.Name), n.name)
			names = append(names, e.Name)
		}
	}
	return names
}

func (ch *change) removeIfUnused(n *node) []string {
	current, rewritten := ch.records[n]
	removed := rewritten && current == nil
	if removed || n.kind.has(Input) || n.isSettled() || len(ch.dependentsOf(n.name)) > 0 {
		return nil
	}
	ch.run.load(n)
	ch.records[n] = nil
	return ch.unlink(n)
}

func (ch *change) dependentsOf(name string) map[string]bool {
	set := ch.dependents[name]
	if set == nil {
		set = map[string]bool{}
		for _, dependent := range ch.run.dependents(name) {
			set[dependent] = true
		}
		ch.dependents[name] = set
	}
	return set
}

func (ch *change) write(tx writer) {
	area := ch.run.area
	for n, current := range ch.records {
		if current == nil {
			tx.Delete(area + recordKey + n.name)
			tx.Delete(area + valueKey + n.name)
			continue
		}
		tx.Set(area+recordKey+n.name, codec.Encode(current))
		if n.encoded != nil && (n.stored == nil || n.stored.Transient || n.stored.Digest != current.Digest) {
			tx.Set(area+valueKey+n.name, n.encoded)
		}
	}
	for name, set := range ch.dependents {
		if len(set) == 0 {
			tx.Delete(area + dependentsKey + name)
		} else {
			tx.Set(area+dependentsKey+name, codec.Encode(slices.Sorted(maps.Keys(set))))
		}
	}
}
