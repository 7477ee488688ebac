package symbolic

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/series"
	"axbuild/toolchains/python/types"
)

// A gathering is a row of keys, of which those that pass go into a table.
type gathering struct {
	*World
	family        series.Family
	length, index *logic.Term
	// key and passes are terms of the index.
	key    Key
	passes *logic.Term
}

// gather is TableOf for any number of keys. A key's first index gives its place, and its last its value.
func (w *World) gather(keyType *types.Type, keys, values *Sequence, passes series.Row) *Table {
	g := gathering{World: w, length: keys.Length, index: w.NewVariable("k", logic.Int)}
	g.key, _ = w.KeyOf(keys.At(g.index), keyType)
	g.passes = passes(g.index)
	g.family = w.Series.FamilyOf(g.index, append(Key{g.passes}, g.key...)...)
	first, last := g.end("first", w.Le), g.end("last", func(x, y *logic.Term) *logic.Term { return w.Le(y, x) })

	listed, rank := w.Filter(keys, func(i *logic.Term) *logic.Term {
		key, passed := g.at(i)
		return w.And(passed, w.Eq(first(key), i))
	})
	return w.newTable(keyType, listed, func(key Key) Entry {
		has, start, end := g.apply("has", logic.Bool, key), first(key), last(key)
		w.Describe(has, func() *logic.Term { return w.Implies(has, g.occurs(key, start)) })
		return Entry{has, rank(start), values.At(end)}
	})
}

func (g gathering) at(i *logic.Term) (key Key, passes *logic.Term) {
	substitute := g.Substitution(g.index, i)
	for _, term := range g.key {
		key = append(key, substitute(term))
	}
	return key, substitute(g.passes)
}

func (g gathering) apply(name string, sort logic.Sort, key Key) *logic.Term {
	return g.family.Apply(name, sort, append(Key{g.length}, key...)...)
}

func (g gathering) occurs(key Key, i *logic.Term) *logic.Term {
	there, passed := g.at(i)
	return g.And(g.Below(i, g.length), passed, g.AllEq(there, key))
}

// end gives the index of a key that comes before all its others. For a key that
// the table lacks, it is any integer at which the row would have that key, if there is one.
func (g gathering) end(name string, before func(x, y *logic.Term) *logic.Term) func(Key) *logic.Term {
	lemma := g.Series.Every(g.length, series.Lemma{
		Inside: func(i *logic.Term) *logic.Term {
			key, passed := g.at(i)
			end := g.apply(name, logic.Int, key)
			return g.Implies(passed, g.And(g.apply("has", logic.Bool, key), before(end, i), g.occurs(key, end)))
		},
		Always: func(i *logic.Term) *logic.Term {
			key, _ := g.at(i)
			there, _ := g.at(g.apply(name, logic.Int, key))
			return g.AllEq(there, key)
		},
		Cues: func(i *logic.Term) []*logic.Term {
			key, passed := g.at(i)
			return append(key, passed)
		},
	})
	return func(key Key) *logic.Term {
		end := g.apply(name, logic.Int, key)
		g.Attach(end, lemma)
		return end
	}
}
