package graph

import (
	"maps"
	"strings"

	"axbuild/engine/digest"
	"axbuild/engine/store"
)

// keptRuns is how many runs may pass over an Unstored value, such as a syntax tree, before a resident graph lets go of it.
const keptRuns = 16

// A reader and a writer are transactions on the place where a graph is kept.
type reader interface {
	Get(key string) []byte
	State() uint64
}

type writer interface {
	reader
	Set(key string, value []byte)
	Delete(key string)
	DeletePrefix(prefix string)
}

// A resident is a graph that is kept in memory, with the values that its last runs used.
type resident struct {
	keys map[string][]byte
	// These are by the node's name. Only the values of Input and Unstored nodes are passing.
	records         map[string]*record
	values, passing map[string]keptValue
	runs            uint64
}

type keptValue struct {
	value  any
	digest digest.Digest
	used   uint64
}

// Detach copies the stored graph into memory, and keeps it there from now on. Later runs
// neither wait for the store nor change it, and they must not overlap. It does nothing the second time.
func (g *Graph) Detach() {
	if g.resident != nil {
		return
	}
	keys := map[string][]byte{}
	if g.store != nil {
		area := g.area()
		if !g.store.View(func(tx *store.Reader) {
			tx.Scan(area, func(key string, value []byte) { keys[key] = append([]byte{}, value...) })
		}) {
			clear(keys)
		}
	}
	g.resident = &resident{keys: keys, records: map[string]*record{}, values: map[string]keptValue{}, passing: map[string]keptValue{}}
}

func (g *Graph) isKept() bool { return g.store != nil || g.resident != nil }

func (g *Graph) view(read func(reader)) bool {
	if g.resident != nil {
		read(g.resident)
		return true
	}
	return g.store.View(func(tx *store.Reader) { read(tx) })
}

func (g *Graph) update(write func(writer)) {
	if g.resident != nil {
		write(g.resident)
	} else {
		g.store.Update(func(tx *store.Writer) { write(tx) })
	}
}

func (m *resident) Get(key string) []byte { return m.keys[key] }
func (m *resident) State() uint64         { return m.runs + 1 }

func (m *resident) Set(key string, value []byte) {
	if m.keys[key] = value; strings.HasPrefix(key, recordKey) {
		delete(m.records, key[len(recordKey):])
	}
}

func (m *resident) Delete(key string) {
	if delete(m.keys, key); strings.HasPrefix(key, recordKey) {
		delete(m.records, key[len(recordKey):])
		delete(m.values, key[len(recordKey):])
	}
}

func (m *resident) DeletePrefix(prefix string) {
	maps.DeleteFunc(m.keys, func(key string, _ []byte) bool { return strings.HasPrefix(key, prefix) })
	clear(m.records)
}

// keep takes over what a finished run has decoded and computed. It comes before the run's changes are written.
func (m *resident) keep(r *run) {
	m.runs++
	for name, n := range r.nodes {
		if n.value != nil && n.isSettled() {
			m.valuesOf(n.kind)[name] = keptValue{n.value, n.current.Digest, m.runs}
		}
		if n.stored != nil && !n.kind.has(Input) {
			m.records[name] = n.stored
		}
	}
	maps.DeleteFunc(m.passing, func(_ string, kept keptValue) bool { return kept.used+keptRuns < m.runs })
}

// value returns what an earlier run had for a settled node, or nil.
func (m *resident) value(n *node) any {
	if m != nil {
		if kept := m.valuesOf(n.kind)[n.name]; kept.digest == n.current.Digest {
			return kept.value
		}
	}
	return nil
}

func (m *resident) valuesOf(k *kind) map[string]keptValue {
	if k.has(Input | Unstored) {
		return m.passing
	}
	return m.values
}
