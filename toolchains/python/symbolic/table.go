package symbolic

import (
	"encoding/binary"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/types"
)

// A Table is the immutable contents of a dict or a set.
type Table struct {
	// Keys holds each key once: for a dict in insertion order, and for a set in
	// an order that says nothing about iteration.
	Keys *Sequence

	lookup func(Key) Entry
	known  map[string]Entry
}

// An Entry is what a table has for a key.
type Entry struct {
	Present *logic.Term
	// Position is the key's index in Keys, if it is present.
	Position *logic.Term
	// Value is a dict's value, if the key is present.
	Value Value
}

// NewTable makes a table. The lookup is bound by the rules of NewSequence.
func NewTable(keys *Sequence, lookup func(Key) Entry) *Table {
	return &Table{Keys: keys, lookup: lookup, known: map[string]Entry{}}
}

// Find looks a key up.
func (t *Table) Find(key Key) Entry {
	var id []byte
	for _, term := range key {
		id = binary.AppendVarint(id, int64(term.ID))
	}
	entry, ok := t.known[string(id)]
	if !ok {
		entry = t.lookup(key)
		t.known[string(id)] = entry
	}
	return entry
}

// ArbitraryTable is any contents of a dict, set or frozenset of that type.
func (w *World) ArbitraryTable(t *types.Type, s Source) *Table {
	keyType := t.Args[0]
	keys := w.ArbitrarySequence(keyType, s.Part("keys"))
	if keys.Length == w.Int(0) {
		return w.EmptyTable()
	}
	has := func(key Key) *logic.Term { return w.Symbol(s.Part("has", key...), logic.Bool) }
	position := func(key Key) *logic.Term { return w.Symbol(s.Part("position", key...), logic.Int) }

	listed := NewSequence(keys.Length, func(i *logic.Term) Value {
		key, _ := w.KeyOf(keys.At(i), keyType)
		fact := w.Implies(w.Below(i, keys.Length), w.And(has(key), w.Eq(position(key), i)))
		for _, term := range append(key, keys.Length)[:max(1, len(key))] {
			w.Attach(term, fact)
		}
		return keys.At(i)
	})
	return NewTable(listed, func(key Key) Entry {
		entry := Entry{Present: has(key), Position: position(key)}
		w.Describe(entry.Present, func() *logic.Term {
			there, _ := w.KeyOf(keys.At(entry.Position), keyType)
			return w.Implies(entry.Present, w.And(w.Below(entry.Position, keys.Length), w.AllEq(there, key)))
		})
		if t.Kind == types.Dict {
			entry.Value = w.Arbitrary(t.Args[1], s.Part("value", key...))
		}
		return entry
	})
}

// EmptyTable has no keys.
func (w *World) EmptyTable() *Table {
	return NewTable(w.SequenceOf(), func(Key) Entry { return Entry{Present: w.False, Position: w.Int(0)} })
}

func (w *World) mergeEntries(condition *logic.Term, x, y Entry) Entry {
	return Entry{w.Ite(condition, x.Present, y.Present), w.Ite(condition, x.Position, y.Position), w.Merge(condition, x.Value, y.Value)}
}

func (w *World) mergeTables(condition *logic.Term, x, y *Table) *Table {
	if x == y {
		return x
	}
	return NewTable(w.mergeSequences(condition, x.Keys, y.Keys), func(key Key) Entry {
		return w.mergeEntries(condition, x.Find(key), y.Find(key))
	})
}
