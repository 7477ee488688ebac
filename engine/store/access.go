package store

import (
	"bytes"
	"errors"

	"github.com/cockroachdb/pebble/v2"
)

// State tells two readers apart whenever the store may have changed between them.
func (r *Reader) State() uint64 {
	return r.state
}

// Get returns a key's value, or nil.
func (r *Reader) Get(key string) []byte {
	value, closer, err := r.db.Get([]byte(key))
	if errors.Is(err, pebble.ErrNotFound) || r.failed(err) {
		return nil
	}
	value = bytes.Clone(value)
	r.failed(closer.Close())
	return value
}

// Scan visits the keys with a prefix in order, without it. A value is valid only during its visit.
func (r *Reader) Scan(prefix string, visit func(key string, value []byte)) {
	keys, err := r.db.NewIter(&pebble.IterOptions{LowerBound: []byte(prefix), UpperBound: after(prefix)})
	if r.failed(err) {
		return
	}
	for keys.First(); keys.Valid(); keys.Next() {
		visit(string(keys.Key()[len(prefix):]), keys.Value())
	}
	r.failed(keys.Close())
}

func (r *Reader) failed(err error) bool {
	if r.err == nil {
		r.err = err
	}
	return err != nil
}

// Set gives a key a value, which must not change afterwards.
func (w *Writer) Set(key string, value []byte) {
	w.changes = append(w.changes, change{key, value, pebble.InternalKeyKindSet})
}

// Delete removes a key.
func (w *Writer) Delete(key string) {
	w.changes = append(w.changes, change{key, nil, pebble.InternalKeyKindDelete})
}

// DeletePrefix removes every key with a prefix.
func (w *Writer) DeletePrefix(prefix string) {
	w.changes = append(w.changes, change{prefix, after(prefix), pebble.InternalKeyKindRangeDelete})
}

type change struct {
	key   string
	value []byte
	kind  pebble.InternalKeyKind
}

// batch is made at its full size, since growing it would double the memory that a large build ends with.
func (w *Writer) batch() *pebble.Batch {
	const framing = 16
	size := 2 * framing
	for _, c := range w.changes {
		size += len(c.key) + len(c.value) + framing
	}
	batch := w.db.NewBatchWithSize(size)
	for _, c := range w.changes {
		switch c.kind {
		case pebble.InternalKeyKindSet:
			w.failed(batch.Set([]byte(c.key), c.value, nil))
		case pebble.InternalKeyKindDelete:
			w.failed(batch.Delete([]byte(c.key), nil))
		default:
			w.failed(batch.DeleteRange([]byte(c.key), c.value, nil))
		}
	}
	w.changes = nil
	return batch
}

// after returns the least key above all those with a prefix.
func after(prefix string) []byte {
	end := []byte(prefix)
	for len(end) > 0 && end[len(end)-1] == 0xff {
		end = end[:len(end)-1]
	}
	end[len(end)-1]++
	return end
}
