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

// Set gives a key a value.
func (w *Writer) Set(key string, value []byte) {
	w.failed(w.batch.Set([]byte(key), value, nil))
}

// Delete removes a key.
func (w *Writer) Delete(key string) {
	w.failed(w.batch.Delete([]byte(key), nil))
}

// DeletePrefix removes every key with a prefix.
func (w *Writer) DeletePrefix(prefix string) {
	w.failed(w.batch.DeleteRange([]byte(prefix), after(prefix), nil))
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
