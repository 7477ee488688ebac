// Package memo runs pure actions at most once for each key, whatever the
// checkout, branch or machine. Every cache that can answer for an action is behind it.
package memo

import (
	"bytes"
	"context"

	"axbuild/engine/codec"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	"axbuild/engine/store"
)

// An Origin says where a result came from.
type Origin uint8

// The origins.
const (
	Ran Origin = iota
	Local
	Remote
)

// An Entry is an action's result as caches keep it.
type Entry struct {
	_    struct{} `cbor:",toarray"`
	Data []byte
	// Signer vouches for a result made elsewhere. It is empty for one made here.
	Signer string
}

// A Result is the answer for one key.
type Result struct {
	Entry
	Origin Origin
	// Transient marks a result that no cache may keep.
	Transient bool
	// Audited says that Audit ran a cached action again, and Wrong that the cache disagreed.
	Audited, Wrong bool
	// Former is what the cache had, if it was Wrong.
	Former []byte
}

// A Shared cache is used by other machines too. Its faults are its own to report: they only cost hits.
type Shared interface {
	// Fetch returns the entries of a bundle that it has for some keys, each with its verified Signer.
	Fetch(ctx context.Context, bundle string, keys []digest.Digest) map[digest.Digest]Entry
	// Publish offers a bundle's results. Those with a Signer were not made here.
	Publish(ctx context.Context, bundle string, results map[digest.Digest]Result)
	// Destination names where Publish sends results, or is empty if it sends none.
	Destination() string
	// Trusts reports whether a signer's entries count. It is asked in every run, and must be quick.
	Trusts(signer string) bool
}

// A Table finds results in the store, then in the shared cache, and then by running actions.
type Table struct {
	// Shared may be nil, and then no signer is trusted.
	Shared Shared
	// Audit runs every action, and compares what the store had.
	Audit bool

	store       *store.Store
	trust       *graph.Kind[bool]
	destination *graph.Kind[string]
}

// New returns a table for the computations of a graph.
func New(g *graph.Graph, s *store.Store) *Table {
	t := &Table{store: s}
	// Trust is an input, so that withdrawing it reaches whatever was derived from a signer's entries.
	t.trust = graph.Define(g, "trust", func(_ *graph.Context, signer string) (bool, error) {
		return t.Shared != nil && t.Shared.Trusts(signer), nil
	}, graph.Input)
	// So is the destination, so that a new one is offered the results that the graph already has.
	t.destination = graph.Define(g, "destination", func(*graph.Context, string) (string, error) {
		if t.Shared == nil {
			return "", nil
		}
		return t.Shared.Destination(), nil
	}, graph.Input)
	return t
}

// An Action computes the result for the key at an index.
type Action func(c *graph.Context, i int) (data []byte, transient bool, err error)

// Resolve answers for each key. The keys of one bundle, such as a module, are
// shared together; with an empty name they stay on this machine. A transient
// result makes the calling computation transient.
func (t *Table) Resolve(c *graph.Context, bundle string, keys []digest.Digest, run Action) ([]Result, error) {
	return t.ResolveTogether(c, bundle, keys, func([]int) (Action, error) { return run, nil })
}

// ResolveTogether is Resolve for actions that gain from knowing, before any runs, the indices of all that are due.
func (t *Table) ResolveTogether(c *graph.Context, bundle string, keys []digest.Digest, prepare func(due []int) (Action, error)) ([]Result, error) {
	results, err := t.lookUp(c, bundle, keys)
	if err != nil {
		return nil, err
	}
	var due []int
	for i, result := range results {
		if result.Origin == Ran || t.Audit {
			due = append(due, i)
		}
	}
	run, err := prepare(due)
	if err != nil {
		return nil, err
	}
	err = c.Parallel(len(due), func(c *graph.Context, n int) error {
		return t.run(c, keys[due[n]], &results[due[n]], due[n], run)
	})
	if err == nil && bundle != "" {
		err = t.publish(c, bundle, keys, results)
	}
	return results, err
}

func (t *Table) lookUp(c *graph.Context, bundle string, keys []digest.Digest) ([]Result, error) {
	results := make([]Result, len(keys))
	var missing []digest.Digest
	for i, key := range keys {
		if data, ok := t.store.Get(key); ok {
			if entry, err := codec.Decode[Entry](data); err == nil {
				if err := t.accept(c, &results[i], entry, Local); err != nil {
					return nil, err
				}
			}
		}
		if results[i].Origin == Ran {
			missing = append(missing, key)
		}
	}
	if t.Shared == nil || bundle == "" || len(missing) == 0 {
		return results, nil
	}
	fetched := t.Shared.Fetch(c, bundle, missing)
	for i, key := range keys {
		if entry := fetched[key]; results[i].Origin == Ran && entry.Signer != "" {
			if err := t.accept(c, &results[i], entry, Remote); err != nil {
				return nil, err
			}
			if results[i].Origin == Remote {
				t.store.Put(key, codec.Encode(entry))
			}
		}
	}
	return results, nil
}

func (t *Table) accept(c *graph.Context, result *Result, entry Entry, origin Origin) error {
	if entry.Signer != "" {
		if trusted, err := t.trust.Get(c, entry.Signer); !trusted {
			return err
		}
	}
	*result = Result{Entry: entry, Origin: origin}
	return nil
}

func (t *Table) run(c *graph.Context, key digest.Digest, result *Result, i int, run Action) error {
	data, transient, err := run(c, i)
	if err != nil {
		return err
	}
	cached := *result
	*result = Result{Entry: Entry{Data: data}, Transient: transient, Audited: cached.Origin != Ran && !transient}
	if result.Audited && !bytes.Equal(data, cached.Data) {
		result.Wrong, result.Former = true, cached.Data
	}
	if transient {
		c.Transient()
	} else {
		t.store.Put(key, codec.Encode(result.Entry))
	}
	return nil
}

func (t *Table) publish(c *graph.Context, bundle string, keys []digest.Digest, results []Result) error {
	if destination, err := t.destination.Get(c, ""); destination == "" {
		return err
	}
	lasting := map[digest.Digest]Result{}
	for i, result := range results {
		if !result.Transient {
			lasting[keys[i]] = result
		}
	}
	t.Shared.Publish(c, bundle, lasting)
	return nil
}
