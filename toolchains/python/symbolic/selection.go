package symbolic

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/series"
)

// Terms lists the terms of a value's cases, inside tuples too.
func Terms(v Value) (terms []*logic.Term) {
	for _, c := range v {
		if terms = append(terms, c.When); c.Term != nil {
			terms = append(terms, c.Term)
		}
		for _, item := range c.Items {
			terms = append(terms, Terms(item)...)
		}
	}
	return terms
}

// CuesOf makes a solver use a lemma at each index where it meets an item of the sequence.
func CuesOf(s *Sequence) series.Cues {
	return func(i *logic.Term) []*logic.Term { return Terms(s.At(i)) }
}

// Rearrange takes each item of s from the index that source gives.
func (w *World) Rearrange(s *Sequence, source series.Row) *Sequence {
	return NewSequence(s.Length, func(i *logic.Term) Value { return s.At(source(i)) })
}

// Shuffle is s in an order about which nothing is known.
func (w *World) Shuffle(s *Sequence) *Sequence {
	k := w.NewVariable("k", logic.Int)
	family := w.Series.FamilyOf(k, w.Symbol(w.NewSource("order").Part("at", k), logic.Int))
	return w.Rearrange(s, w.Series.Permute(family, "shuffled", s.Length, CuesOf(s)))
}

// Filter keeps the items at the indexes that pass. Rank gives the new index of one that does.
func (w *World) Filter(s *Sequence, passes series.Row) (kept *Sequence, rank series.Row) {
	if n, known := s.Length.Small(); (!known || n > constantLength) && passes(w.NewVariable("k", logic.Int)) == w.True {
		return s, func(i *logic.Term) *logic.Term { return i }
	}
	if n, ok := w.Series.Listed(s.Length, constantLength); ok {
		if kept, rank = w.filterListed(s, n, w.inside(s, passes)); kept != nil {
			return kept, rank
		}
	}
	selection := w.Series.Select(s.Length, passes, CuesOf(s))
	return NewSequence(selection.Length, func(j *logic.Term) Value { return s.At(selection.Source(j)) }), selection.Rank
}

// inside makes a test fail past the end of a sequence.
func (w *World) inside(s *Sequence, passes series.Row) series.Row {
	return func(i *logic.Term) *logic.Term { return w.And(w.Lt(i, s.Length), passes(i)) }
}

// filterListed is Filter with no quantifier. It is nil if too many of the n items are in doubt.
func (w *World) filterListed(s *Sequence, n int, passes series.Row) (*Sequence, series.Row) {
	var items, ranks []Value
	var places []*logic.Term
	length, doubts := w.Int(0), 0
	for i := range n {
		passed := passes(w.Int(i))
		if passed.Form != logic.Literal {
			doubts++
		}
		if passed != w.False {
			items, places = append(items, s.At(w.Int(i))), append(places, length)
		}
		ranks, length = append(ranks, w.IntValue(length)), w.Add(length, w.Count(passed))
	}
	rankOf := w.SequenceOf(append(ranks, w.IntValue(length))...)
	rank := func(i *logic.Term) *logic.Term { return rankOf.At(i)[0].Term }
	switch {
	case doubts == 0:
		return w.SequenceOf(items...), rank
	case doubts > insertedLength:
		return nil, nil
	}
	// Of the items that would go to one place, all but the last were left out.
	return NewSequence(length, func(j *logic.Term) (v Value) {
		for i, item := range items {
			v = w.Merge(w.Eq(j, places[i]), item, v)
		}
		return v
	}), rank
}

// HasSnapshotSince reports whether a value holds a frozen container that was made after an epoch.
func HasSnapshotSince(v Value, epoch int) bool {
	return slices.ContainsFunc(v, func(c Case) bool {
		if c.Sequence != nil && HasSnapshotSince(c.Sequence.At(c.Sequence.Length), epoch) {
			return true
		}
		return c.Snapshot != nil && c.Term.Birth.High > epoch ||
			slices.ContainsFunc(c.Items, func(item Value) bool { return HasSnapshotSince(item, epoch) })
	})
}
