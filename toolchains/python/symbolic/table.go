package symbolic

import (
	"encoding/binary"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/types"
)

// A Table is the immutable contents of a dict or a set.
type Table struct {
	KeyType *types.Type
	// Keys holds each key once: for a dict in insertion order, and for a set in
	// an order that says nothing about iteration.
	Keys *Sequence
	// Values holds the value of each key, which in a set has no cases.
	Values *Sequence
	// Edits counts the times that the object may have gained or lost a key. An iterator survives none.
	Edits *logic.Term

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

// newTable makes a table. The lookup is bound by the rules of NewSequence.
func (w *World) newTable(keyType *types.Type, keys *Sequence, lookup func(Key) Entry) *Table {
	t := &Table{KeyType: keyType, Keys: keys, Edits: w.Int(0), lookup: lookup}
	t.Values = NewSequence(keys.Length, func(i *logic.Term) Value { return t.Find(w.keyAt(t, i)).Value })
	return t
}

func (k Key) id() string {
	var id []byte
	for _, term := range k {
		id = binary.AppendVarint(id, int64(term.ID))
	}
	return string(id)
}

// Find looks a key up.
func (t *Table) Find(key Key) Entry {
	id := key.id()
	entry, ok := t.known[id]
	if !ok {
		if t.known == nil {
			t.known = map[string]Entry{}
		}
		entry = t.lookup(key)
		t.known[id] = entry
	}
	return entry
}

// Lookup is Find for a value of any hashable type.
func (w *World) Lookup(t *Table, v Value) Entry {
	key, fits := w.KeyOf(v, t.KeyType)
	entry := t.Find(key)
	entry.Present = w.And(fits, entry.Present)
	return entry
}

func (w *World) keyAt(t *Table, i *logic.Term) Key {
	key, _ := w.KeyOf(t.Keys.At(i), t.KeyType)
	return key
}

// ArbitraryTable is any contents of a dict, set or frozenset of that type.
func (w *World) ArbitraryTable(t *types.Type, s Source) *Table {
	keyType := t.Args[0]
	keys := w.ArbitrarySequence(keyType, s.Part("keys"))
	if keys.Length == w.Int(0) {
		return w.EmptyTable(keyType)
	}
	has := func(key Key) *logic.Term { return w.Symbol(s.Part("has", key...), logic.Bool) }
	position := func(key Key) *logic.Term { return w.Symbol(s.Part("position", key...), logic.Int) }
	isListed := func(i *logic.Term) (Key, *logic.Term) {
		key, _ := w.KeyOf(keys.At(i), keyType)
		return key, w.Implies(w.Below(i, keys.Length), w.And(has(key), w.Eq(position(key), i)))
	}
	if isDirect(keyType) {
		_, fact := isListed(w.Int(0))
		w.Attach(keys.Length, fact)
	}
	listed := NewSequence(keys.Length, func(i *logic.Term) Value {
		key, fact := isListed(i)
		w.attachToSymbols(key, fact)
		return keys.At(i)
	})
	table := w.newTable(keyType, listed, func(key Key) Entry {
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
	table.Edits = w.Symbol(s.Part("edits"), logic.Int)
	return table
}

// attachToSymbols gives a fact to the outermost symbols in some terms.
func (w *World) attachToSymbols(terms []*logic.Term, fact *logic.Term) {
	for _, term := range terms {
		if term.Form == logic.Symbol {
			w.Attach(term, fact)
		} else {
			w.attachToSymbols(term.Args, fact)
		}
	}
}

// EmptyTable has no keys.
func (w *World) EmptyTable(keyType *types.Type) *Table {
	return w.newTable(keyType, w.SequenceOf(), func(Key) Entry { return Entry{Present: w.False, Position: w.Int(0)} })
}

// MapValues applies a function, of the kind that NewSequence takes, to each value.
func (t *Table) MapValues(f func(Value) Value) *Table {
	return &Table{KeyType: t.KeyType, Keys: t.Keys, Values: t.Values.Map(f), Edits: t.Edits, lookup: func(key Key) Entry {
		entry := t.Find(key)
		entry.Value = f(entry.Value)
		return entry
	}}
}

func (t *Table) mapTerms(rewrite func(*logic.Term) *logic.Term) *Table {
	if t == nil {
		return nil
	}
	return &Table{
		KeyType: t.KeyType, Keys: t.Keys.mapTerms(rewrite), Values: t.Values.mapTerms(rewrite), Edits: rewrite(t.Edits),
		lookup: func(key Key) Entry {
			entry := t.Find(key)
			return Entry{rewrite(entry.Present), rewrite(entry.Position), MapTerms(entry.Value, rewrite)}
		},
	}
}

func (w *World) mergeEntries(condition *logic.Term, x, y Entry) Entry {
	return Entry{w.Ite(condition, x.Present, y.Present), w.Ite(condition, x.Position, y.Position), w.Merge(condition, x.Value, y.Value)}
}

func (w *World) mergeTables(condition *logic.Term, x, y *Table) *Table {
	switch {
	case x == y || condition == w.True:
		return x
	case condition == w.False:
		return y
	}
	return &Table{
		KeyType: x.KeyType, Keys: w.mergeSequences(condition, x.Keys, y.Keys), Values: w.mergeSequences(condition, x.Values, y.Values),
		Edits:  w.Ite(condition, x.Edits, y.Edits),
		lookup: func(key Key) Entry { return w.mergeEntries(condition, x.Find(key), y.Find(key)) },
	}
}
