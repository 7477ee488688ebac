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
	n, known := keys.Length.Small()
	if known {
		if t := w.constantTable(keyType, keys, values, n, passes); t != nil {
			return t
		}
	}
	if !known || n > insertedLength {
		return w.gather(keyType, keys, values, passes)
	}
	t := w.EmptyTable(keyType)
	for i := range n {
		at := w.Int(i)
		t = w.mergeTables(passes(at), w.Insert(t, keys.At(at), values.At(at)), t)
	}
	return t
}

// constantLength bounds the tables of literal keys that are kept entry by entry.
const constantLength = 4096

// constantTable is TableOf in linear time. It is nil unless the n keys are literals and all pass.
func (w *World) constantTable(keyType *types.Type, keys, values *Sequence, n int, passes func(*logic.Term) *logic.Term) *Table {
	if n > constantLength {
		return nil
	}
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

// gather is TableOf for any number of keys. A key's first index gives its place, and its last its value.
func (w *World) gather(keyType *types.Type, keys, values *Sequence, passes func(*logic.Term) *logic.Term) *Table {
	n, k := keys.Length, w.NewVariable("k", logic.Int)
	spelling, _ := w.KeyOf(keys.At(k), keyType)
	family := w.Series.FamilyOf(k, append(Key{passes(k)}, spelling...)...)
	rowAt := func(i *logic.Term) (Key, *logic.Term) {
		substitute, key := w.Substitution(k, i), make(Key, len(spelling))
		for j, term := range spelling {
			key[j] = substitute(term)
		}
		return key, substitute(passes(k))
	}
	symbols := func(key Key) (has, first, last *logic.Term) {
		args := append(Key{n}, key...)
		return family.Apply("has", logic.Bool, args...), family.Apply("first", logic.Int, args...), family.Apply("last", logic.Int, args...)
	}
	occurs := func(key Key, i *logic.Term) *logic.Term {
		there, passed := rowAt(i)
		return w.And(w.Below(i, n), passed, w.AllEq(there, key))
	}
	complete := w.Series.Every(n, func(i *logic.Term) *logic.Term {
		key, passed := rowAt(i)
		has, first, last := symbols(key)
		return w.Implies(passed, w.And(has, w.Le(first, i), w.Le(i, last), occurs(key, first), occurs(key, last)))
	}, func(i *logic.Term) []*logic.Term {
		key, passed := rowAt(i)
		return append(key, passed)
	})
	listed, rank := w.Filter(keys, func(i *logic.Term) *logic.Term {
		key, passed := rowAt(i)
		_, first, _ := symbols(key)
		w.Attach(first, complete)
		return w.And(passed, w.Eq(first, i))
	})
	// Naming the first index that could pass lets a solver see that the table is not empty.
	start, _ := rowAt(w.Int(0))
	hasStart, _, _ := symbols(start)
	w.Attach(listed.Length, w.Implies(hasStart, w.Lt(w.Int(0), listed.Length)))
	return w.newTable(keyType, listed, func(key Key) Entry {
		has, first, last := symbols(key)
		w.Attach(has, complete)
		w.Describe(has, func() *logic.Term { return w.Implies(has, w.And(occurs(key, first), occurs(key, last))) })
		return Entry{has, rank(first), values.At(last)}
	})
}
