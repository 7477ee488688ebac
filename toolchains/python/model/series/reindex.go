package series

import "axbuild/toolchains/logic"

// Cues gives the terms of the item at an index. They decide where a solver uses a lemma, not what it says.
type Cues func(index *logic.Term) []*logic.Term

// A Selection is the indexes of a row that pass a test, in order.
type Selection struct {
	Length *logic.Term
	// Source gives the index that is at a position, and Rank the position of an index that passes.
	Source, Rank Row
}

// Select picks the indexes below n that pass.
func (t *Theory) Select(n *logic.Term, passes Row, cues Cues) Selection {
	test := t.function(passes)
	family := t.FamilyOf(test.index, test.body)
	bare := Selection{
		Length: t.Sum(n, func(i *logic.Term) *logic.Term { return t.Count(t.at(test, i)) }),
		Source: func(j *logic.Term) *logic.Term { return family.Apply("source", logic.Int, j) },
		Rank:   func(i *logic.Term) *logic.Term { return family.Apply("rank", logic.Int, i) },
	}
	t.noteReindexing(reindexing{bare.Source, test, n, bare.Length})
	lemmas := t.Implies(t.Le(t.Int(0), n), t.selected(bare, test, n, cues))
	return Selection{bare.Length, t.carrying(bare.Source, lemmas), t.carrying(bare.Rank, lemmas)}
}

// selected describes a selection. Source and Rank are inverses on all the integers, by pairing off those left over.
func (t *Theory) selected(s Selection, test function, n *logic.Term, cues Cues) *logic.Term {
	sound := t.Every(s.Length, Lemma{
		Inside: func(j *logic.Term) *logic.Term {
			i := s.Source(j)
			return t.And(t.Le(j, i), t.Le(t.Sub(i, j), t.Sub(n, s.Length)), t.at(test, i))
		},
		Always: t.undoes(s.Source, s.Rank), Cues: only(s.Source),
	})
	complete := t.Every(n, Lemma{
		Inside: func(i *logic.Term) *logic.Term { return t.Eq(t.at(test, i), t.Below(s.Rank(i), s.Length)) },
		Always: t.undoes(s.Rank, s.Source),
		Cues:   func(i *logic.Term) []*logic.Term { return append(cues(i), t.at(test, i), s.Rank(i)) },
	})
	x, y := t.NewVariable("k", logic.Int), t.NewVariable("k", logic.Int)
	ordered := t.Forall([]*logic.Term{x, y}, t.Implies(t.And(t.Below(x, y), t.Lt(y, s.Length)), t.Lt(s.Source(x), s.Source(y))))
	return t.And(t.Implies(t.at(test, n), t.Eq(s.Source(s.Length), n)), sound, complete, ordered)
}

func (t *Theory) undoes(there, back Row) Row {
	return func(i *logic.Term) *logic.Term { return t.Eq(back(there(i)), i) }
}

// Permute makes a family's function of that name a permutation of the indexes
// below n, which leaves other integers alone. Which permutation is left open.
func (t *Theory) Permute(family Family, name string, n *logic.Term, cues Cues) Row {
	source := func(j *logic.Term) *logic.Term { return family.Apply(name, logic.Int, n, j) }
	target := func(i *logic.Term) *logic.Term { return family.Apply("inverse "+name, logic.Int, n, i) }
	permutes := func(there, back Row, cues Cues) *logic.Term {
		return t.Every(n, Lemma{func(i *logic.Term) *logic.Term { return t.Below(there(i), n) }, t.undoes(there, back), cues})
	}
	t.noteReindexing(reindexing{source, function{t.NewVariable("k", logic.Int), t.True}, n, n})
	return t.carrying(source, t.And(permutes(source, target, only(source)), permutes(target, source, cues)))
}

func only(row Row) Cues { return func(i *logic.Term) []*logic.Term { return []*logic.Term{row(i)} } }

// carrying is a row whose terms bring the lemmas into a query.
func (t *Theory) carrying(row Row, lemmas *logic.Term) Row {
	return func(i *logic.Term) *logic.Term {
		term := row(i)
		t.Attach(term, lemmas)
		return term
	}
}

// A reindexing says that the first length terms of source are the indexes below n that pass the test, each once.
type reindexing struct {
	source    Row
	test      function
	n, length *logic.Term
}

func (t *Theory) noteReindexing(r reindexing) {
	if t.reindexings == nil {
		t.reindexings = map[string][]reindexing{}
	}
	name := r.source(r.n).Op
	t.reindexings[name] = append(t.reindexings[name], r)
}

// reindexed relates a sum over a selection or a permutation to one over the row that it comes from.
func (t *Theory) reindexed(s span) *logic.Term {
	position := find(s.function, func(part *logic.Term) bool { return part.Form == logic.Symbol && t.reindexings[part.Op] != nil })
	if position == nil {
		return t.True
	}
	var chosen *reindexing
	for _, r := range t.reindexings[position.Op] {
		if r.source(s.index) == position && (chosen == nil || chosen.length != s.high) {
			chosen = &r
		}
	}
	index := t.NewVariable("k", logic.Int)
	body := t.rewrite(s.function, func(part *logic.Term) *logic.Term {
		if part == position {
			return index
		}
		return nil
	})
	if chosen == nil || body.Has(s.index) {
		return t.True
	}
	zero := t.Int(0)
	whole := t.between(function{index, t.Ite(t.at(chosen.test, index), body, zero)}, zero, chosen.n)
	return t.Implies(t.Le(zero, chosen.n), t.Eq(t.Sub(s.upTo(chosen.length), s.upTo(zero)), whole))
}
