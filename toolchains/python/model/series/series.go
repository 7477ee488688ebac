// Package series reasons about rows of terms of unknown length: their sums, the
// parts of them that pass a test, and their rearrangements.
//
// A solver does no induction, so each function here is uninterpreted and comes
// with lemmas. It is named by the shape of the row (see logic.Abstract), so that
// code and a clause that spell the same row get the same term.
package series

import (
	"slices"
	"strconv"

	"axbuild/toolchains/logic"
)

// A Theory makes the terms of one function's proof.
type Theory struct {
	*logic.Builder
	// Thorough adds the lemmas that slow a solver down.
	Thorough bool
	// Few, if positive, spells rows of unknown length out for that many indexes.
	// The result is exact where Bounds holds, and elsewhere proves nothing.
	Few    int
	Bounds *logic.Term

	spans       map[*logic.Term]span
	reindexings map[string][]reindexing
}

// New returns a theory that has made nothing yet.
func New(b *logic.Builder) *Theory { return &Theory{Builder: b, Bounds: b.True} }

// Used reports whether Thorough can make a difference.
func (t *Theory) Used() bool { return len(t.spans) > 0 }

// Listed says for how many indexes to spell out a row of length n, if that takes
// no more than most. Any of them that is not below n must be left out.
func (t *Theory) Listed(n *logic.Term, most int) (count int, ok bool) {
	if t.Few > 0 && n.Value == nil && len(n.Free) == 0 {
		t.Bounds = t.And(t.Bounds, t.Le(n, t.Int(t.Few)))
		return t.Few, true
	}
	count, ok = n.Small()
	return count, ok && count <= most
}

// A Row gives a term for each index.
type Row func(index *logic.Term) *logic.Term

// A function is a row held as one term, which is the same at every index, even outside the row.
type function struct{ index, body *logic.Term }

func (t *Theory) function(row Row) function {
	index := t.NewVariable("k", logic.Int)
	return function{index, row(index)}
}

func (f function) with(body *logic.Term) function { return function{f.index, body} }

func (t *Theory) at(f function, index *logic.Term) *logic.Term {
	return t.Substitution(f.index, index)(f.body)
}

// A Family is the uninterpreted functions that belong to one row.
type Family struct {
	builder *logic.Builder
	shape   string
	holes   []*logic.Term
	epoch   int
}

// FamilyOf is the family of the row whose item at the index, a variable, has those terms.
func (t *Theory) FamilyOf(index *logic.Term, terms ...*logic.Term) Family {
	family := Family{builder: t.Builder}
	family.shape, family.holes = logic.Abstract(index, terms...)
	for _, term := range terms {
		family.epoch = max(family.epoch, term.Epoch)
	}
	return family
}

// Apply applies the family's function of that name.
func (f Family) Apply(name string, sort logic.Sort, args ...*logic.Term) *logic.Term {
	return f.builder.Apply(f.builder.NameFor(name+f.shape), f.epoch, sort, slices.Concat(f.holes, args)...)
}

// listedLength bounds the rows of known length whose lemmas are spelt out index by index.
const listedLength = 8

// A Lemma says something of each index of a row.
type Lemma struct {
	// Inside holds at the row's indexes, and Always at every integer.
	//
	// Where a lemma makes a new index at which it applies again, an equation in
	// Always shows the solver at once that it has come back to where it was.
	Inside, Always Row
	// A solver uses the lemma at the indexes where it meets a symbol of these terms.
	Cues Cues
}

// Every states a lemma for a row of length n.
func (t *Theory) Every(n *logic.Term, lemma Lemma) *logic.Term {
	if count, ok := t.Listed(n, listedLength); ok {
		all := t.True
		for i := range count {
			all = t.And(all, lemma.Always(t.Int(i)), t.Implies(t.Lt(t.Int(i), n), lemma.Inside(t.Int(i))))
		}
		return all
	}
	i := t.NewVariable("k", logic.Int)
	return t.ForallOn(i, t.And(lemma.Always(i), t.Implies(t.Below(i, n), lemma.Inside(i))), logic.Innermost(i, lemma.Cues(i)...))
}

// matchable gives a term with free variables a form that a solver's trigger can have.
func (t *Theory) matchable(term *logic.Term) *logic.Term {
	if len(term.Free) == 0 || term.Form == logic.Variable {
		return term
	}
	name := t.Apply(t.NameFor("term "+strconv.Itoa(int(term.ID))), term.Epoch, term.Sort, term.Free...)
	return t.Describe(name, func() *logic.Term { return t.Eq(name, term) })
}

// rewrite replaces the parts of a function for which replace gives a term. It does not look inside quantifiers.
func (t *Theory) rewrite(f function, replace func(part *logic.Term) *logic.Term) *logic.Term {
	done := map[*logic.Term]*logic.Term{}
	var visit func(*logic.Term) *logic.Term
	visit = func(term *logic.Term) *logic.Term {
		if !term.Has(f.index) || term == f.index || term.Form == logic.Quantifier {
			return term
		}
		if done[term] != nil {
			return done[term]
		}
		if other := replace(term); other != nil {
			done[term] = visit(other)
			return done[term]
		}
		args := make([]*logic.Term, len(term.Args))
		for i, arg := range term.Args {
			args[i] = visit(arg)
		}
		done[term] = t.Rebuild(term, args)
		// The facts stay as they are: rewritten, they might not be true.
		for _, fact := range term.Facts {
			t.Attach(done[term], fact)
		}
		return done[term]
	}
	return visit(f.body)
}

// find returns the first part of a function, outermost first, that has its index and passes a test.
func find(f function, test func(part *logic.Term) bool) *logic.Term {
	seen := map[*logic.Term]bool{}
	var visit func(*logic.Term) *logic.Term
	visit = func(term *logic.Term) *logic.Term {
		if seen[term] || !term.Has(f.index) || term.Form == logic.Quantifier {
			return nil
		}
		if seen[term] = true; test(term) {
			return term
		}
		for _, arg := range term.Args {
			if found := visit(arg); found != nil {
				return found
			}
		}
		return nil
	}
	return visit(f.body)
}
