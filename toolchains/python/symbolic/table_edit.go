package symbolic

import (
	"slices"
	"strconv"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/types"
)

// Insert gives a key of the table's key type a value. A key that is there keeps its place and its identity.
func (w *World) Insert(t *Table, k, v Value) *Table {
	key, _ := w.KeyOf(k, t.KeyType)
	old := t.Find(key)
	return &Table{
		KeyType: t.KeyType,
		Keys:    w.mergeSequences(old.Present, t.Keys, w.Concat(t.Keys, w.SequenceOf(k))),
		Values:  w.mergeSequences(old.Present, w.Update(t.Values, old.Position, v), w.Concat(t.Values, w.SequenceOf(v))),
		Edits:   w.Ite(old.Present, t.Edits, w.Plus(t.Edits, 1)),
		lookup: func(other Key) Entry {
			return w.mergeEntries(w.AllEq(other, key), Entry{w.True, w.Ite(old.Present, old.Position, t.Keys.Length), v}, t.Find(other))
		},
	}
}

// Remove takes a value out of the keys, if it is one.
func (w *World) Remove(t *Table, k Value) *Table {
	key, fits := w.KeyOf(k, t.KeyType)
	old := w.Lookup(t, k)
	without := func(s *Sequence) *Sequence {
		return w.mergeSequences(old.Present, w.Splice(s, old.Position, w.Plus(old.Position, 1), w.SequenceOf()), s)
	}
	return &Table{
		KeyType: t.KeyType, Keys: without(t.Keys), Values: without(t.Values), Edits: w.Ite(old.Present, w.Plus(t.Edits, 1), t.Edits),
		lookup: func(other Key) Entry {
			entry := t.Find(other)
			entry.Present = w.And(entry.Present, w.Not(w.And(fits, w.AllEq(other, key))))
			entry.Position = w.Sub(entry.Position, w.Count(w.And(old.Present, w.Lt(old.Position, entry.Position))))
			return entry
		},
	}
}

// Replacing is t as the new contents of an object that held another table.
func (w *World) Replacing(old, t *Table) *Table {
	edited := *t
	edited.Edits = w.Plus(old.Edits, 1)
	return &edited
}

// has says whether a table has the key that another one, which has it, spells that way.
func (w *World) has(t, other *Table, key Key) *logic.Term {
	if t.KeyType.Key() == other.KeyType.Key() {
		return t.Find(key).Present
	}
	return w.Lookup(t, other.Keys.At(other.Find(key).Position)).Present
}

// Restrict keeps the entries of x whose keys are in y, or those whose keys are not.
func (w *World) Restrict(x, y *Table, shared bool) *Table {
	stays := func(key Key) *logic.Term { return w.Eq(w.has(y, x, key), w.Bool(shared)) }
	keys, rank := w.Filter(x.Keys, func(i *logic.Term) *logic.Term { return stays(w.keyAt(x, i)) })
	return w.newTable(x.KeyType, keys, func(key Key) Entry {
		entry := x.Find(key)
		return Entry{w.And(entry.Present, stays(key)), rank(entry.Position), entry.Value}
	})
}

// Overlap counts the keys of x that are in y.
func (w *World) Overlap(x, y *Table) *logic.Term {
	return w.Series.Sum(x.Keys.Length, func(i *logic.Term) *logic.Term { return w.Count(w.has(y, x, w.keyAt(x, i))) })
}

// Union is x after the entries of y, which has the same key type, are inserted in order.
func (w *World) Union(x, y *Table) *Table {
	if n, known := y.Keys.Length.Small(); known && n <= insertedLength {
		for i := range n {
			x = w.Insert(x, y.Keys.At(w.Int(i)), y.Values.At(w.Int(i)))
		}
		return x
	}
	if x.Keys.Length == w.Int(0) {
		return y
	}
	added := w.Restrict(y, x, false)
	return w.newTable(x.KeyType, w.Concat(x.Keys, added.Keys), func(key Key) Entry {
		old, given := x.Find(key), y.Find(key)
		position := w.Ite(old.Present, old.Position, w.Add(x.Keys.Length, added.Find(key).Position))
		return Entry{w.Or(old.Present, given.Present), position, w.Merge(given.Present, given.Value, old.Value)}
	})
}

// Blur leaves open whether the keys 0 and 1 are bools.
func (w *World) Blur(t *Table) *Table {
	source, blurred := w.NewSource("bool"), *t
	blurred.Keys = NewSequence(t.Keys.Length, func(i *logic.Term) Value {
		parts := 0
		return mapCases(t.Keys.At(i), func(c *Case) {
			if parts++; c.IsBool != nil {
				c.IsBool = w.And(w.Below(c.Term, w.Int(2)), w.Symbol(source.Part(strconv.Itoa(parts), i), logic.Bool))
			}
		})
	})
	return &blurred
}

// insertedLength bounds the rows of unknown keys that are inserted one by one.
const insertedLength = 16

// TableOf inserts into an empty table the keys, and their values, at the indexes that pass.
func (w *World) TableOf(keyType *types.Type, keys, values *Sequence, passes func(*logic.Term) *logic.Term) *Table {
	n, known := w.Series.Listed(keys.Length, constantLength)
	if known {
		if t := w.constantTable(keyType, keys, values, n, w.inside(keys, passes)); t != nil {
			return t
		}
	}
	if !known || n > insertedLength {
		return w.gather(keyType, keys, values, passes)
	}
	t := w.EmptyTable(keyType)
	for i := range n {
		at := w.Int(i)
		t = w.mergeTables(w.inside(keys, passes)(at), w.Insert(t, keys.At(at), values.At(at)), t)
	}
	return t
}

// constantLength bounds the tables of literal keys that are kept entry by entry.
const constantLength = 4096

// constantTable is TableOf in linear time. It is nil unless the n keys are literals and all pass.
func (w *World) constantTable(keyType *types.Type, keys, values *Sequence, n int, passes func(*logic.Term) *logic.Term) *Table {
	isVariable := func(key Key) bool {
		return slices.ContainsFunc(key, func(term *logic.Term) bool { return term.Form != logic.Literal })
	}
	var spelt []Key
	var listed, stored []Value
	positions := map[string]int{}
	for i := range n {
		at := w.Int(i)
		key, _ := w.KeyOf(keys.At(at), keyType)
		if isVariable(key) || passes(at) != w.True {
			return nil
		}
		if position, seen := positions[key.id()]; seen {
			stored[position] = values.At(at)
			continue
		}
		positions[key.id()] = len(spelt)
		spelt, listed, stored = append(spelt, key), append(listed, keys.At(at)), append(stored, values.At(at))
	}
	t := w.newTable(keyType, w.SequenceOf(listed...), func(key Key) Entry {
		if i, found := positions[key.id()]; found {
			return Entry{w.True, w.Int(i), stored[i]}
		}
		entry := Entry{Present: w.False, Position: w.Int(0)}
		for i := len(spelt) - 1; i >= 0 && isVariable(key); i-- {
			entry = w.mergeEntries(w.AllEq(key, spelt[i]), Entry{w.True, w.Int(i), stored[i]}, entry)
		}
		return entry
	})
	t.Values = w.SequenceOf(stored...)
	return t
}
