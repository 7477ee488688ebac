package series

import (
	"slices"

	"axbuild/toolchains/logic"
)

// A span is a sum that cannot be taken apart any further.
type span struct {
	function
	Family
	low, high, total *logic.Term
}

// upTo is the running total, which grows by the term at i from i to i + 1, for every integer i.
func (s span) upTo(i *logic.Term) *logic.Term { return s.Apply("running", logic.Int, i) }

// least and most are the indexes of a smallest and a largest term.
func (s span) least() *logic.Term { return s.Apply("least", logic.Int, s.low, s.high) }
func (s span) most() *logic.Term  { return s.Apply("most", logic.Int, s.low, s.high) }

func (t *Theory) spanSum(f function, low, high *logic.Term) *logic.Term {
	s := span{function: f, Family: t.FamilyOf(f.index, f.body), low: t.matchable(low), high: t.matchable(high)}
	s.total = s.Apply("sum", logic.Int, s.low, s.high)
	if t.spans == nil {
		t.spans = map[*logic.Term]span{}
	}
	t.spans[s.total] = s
	return t.Describe(s.total, func() *logic.Term {
		whole := t.reindexed(s)
		fact := t.And(t.Eq(s.total, t.Sub(s.upTo(s.high), s.upTo(s.low))), whole)
		if whole != t.True && !t.Thorough {
			// Naming any of its terms would bring in the quantified lemmas of the reindexing.
			return fact
		}
		return t.And(fact, t.unfolded(s), t.Implies(t.Lt(s.low, s.high), t.bounded(s)), t.complemented(s))
	})
}

// unfolded spells out the ends of a sum, which settles one of up to three terms.
func (t *Theory) unfolded(s span) *logic.Term {
	if s.body == s.index {
		pairs := func(n *logic.Term) *logic.Term { return t.Mul(n, t.Plus(n, -1)) }
		return t.Eq(t.Mul(t.Int(2), s.total), t.Sub(pairs(s.high), pairs(s.low)))
	}
	fact := t.True
	for _, i := range []*logic.Term{s.low, t.Plus(s.low, 1), t.Plus(s.high, -1), s.high} {
		fact = t.And(fact, t.Eq(s.upTo(t.Plus(i, 1)), t.Add(s.upTo(i), t.at(s.function, i))))
	}
	return fact
}

// complemented says that the terms which a test leaves out are all but those which it picks.
func (t *Theory) complemented(s span) *logic.Term {
	if !t.Thorough || !s.body.Is("ite") || s.body.Args[1] != t.Int(0) {
		return t.True
	}
	test, term := s.body.Args[0], s.body.Args[2]
	of := func(body *logic.Term) *logic.Term { return t.between(s.with(body), s.low, s.high) }
	return t.Implies(t.Le(s.low, s.high), t.Eq(s.total, t.Sub(of(term), of(t.Ite(test, term, t.Int(0))))))
}

// bounded is what the extreme terms say of a sum that is not empty.
func (t *Theory) bounded(s span) *logic.Term {
	zero, one, others := t.Int(0), t.Int(1), t.Plus(t.Sub(s.high, s.low), -1)
	least, most := t.at(s.function, s.least()), t.at(s.function, s.most())
	fact := t.And(
		t.Within(s.low, s.least(), s.high), t.Within(s.low, s.most(), s.high), t.Le(least, most),
		t.Implies(t.Le(zero, least), t.Le(most, s.total)),
		t.Implies(t.Le(one, least), t.Le(t.Add(most, others), s.total)),
		t.Implies(t.Le(most, zero), t.Le(s.total, least)),
		t.Implies(t.Le(most, one), t.Le(s.total, t.Add(least, others))),
	)
	if !t.Thorough {
		return fact
	}
	k := t.NewVariable("k", logic.Int)
	term := t.at(s.function, k)
	between := t.Implies(t.Within(s.low, k, s.high), t.And(t.Le(least, term), t.Le(term, most)))
	return t.And(fact, t.ForallOn(k, between, logic.Innermost(k, term)))
}

// mostRelated bounds the sums that are compared with each other.
const mostRelated = 8

// Relate adds the lemmas that compare the sums in some steps, if the theory is thorough.
func (t *Theory) Relate(steps []logic.Step) {
	if !t.Thorough || !t.Used() {
		return
	}
	spans, scales := t.spansIn(steps)
	spans = spans[max(0, len(spans)-mostRelated):]
	for i, x := range spans {
		if scales {
			t.Attach(x.total, t.scaled(x))
		}
		for _, y := range spans[:i] {
			if x.upTo(x.low) == y.upTo(x.low) {
				t.Attach(x.total, t.And(t.rising(x, x.low, y.low), t.rising(x, x.high, y.high)))
			} else {
				t.Attach(x.total, t.compared(x, y))
			}
		}
	}
}

// spansIn lists the sums that have no free variable, and reports whether anything is multiplied or divided.
func (t *Theory) spansIn(steps []logic.Step) (spans []span, scales bool) {
	seen := map[*logic.Term]bool{}
	var visit func(*logic.Term)
	visit = func(term *logic.Term) {
		if seen[term] {
			return
		}
		seen[term] = true
		scales = scales || term.Is("*") || term.Is("div")
		if s, ok := t.spans[term]; ok && len(term.Free) == 0 {
			spans = append(spans, s)
		}
		for _, part := range slices.Concat(term.Args, term.Facts) {
			visit(part)
		}
	}
	for _, step := range steps {
		visit(step.Formula)
	}
	return spans, scales
}

// scaled says that the mean lies between the extreme terms.
func (t *Theory) scaled(s span) *logic.Term {
	times := func(index *logic.Term) *logic.Term { return t.Mul(t.Sub(s.high, s.low), t.at(s.function, index)) }
	return t.Implies(t.Lt(s.low, s.high), t.And(t.Le(times(s.least()), s.total), t.Le(s.total, times(s.most()))))
}

// witness is a new index, which stands for one that a lemma says there is.
func (t *Theory) witness() *logic.Term { return t.Apply(t.NewName("witness"), 0, logic.Int) }

// rising says that the running total falls between two indexes only by a negative term.
func (t *Theory) rising(s span, x, y *logic.Term) *logic.Term {
	if x == y {
		return t.True
	}
	falls := t.Ite(t.Le(x, y), t.Lt(s.upTo(y), s.upTo(x)), t.Lt(s.upTo(x), s.upTo(y)))
	at := t.witness()
	return t.Implies(falls, t.And(t.Within(t.Min(x, y), at, t.Max(x, y)), t.Lt(t.at(s.function, at), t.Int(0))))
}

// compared says that two sums differ, as far as both go, only by terms that differ the same way.
func (t *Theory) compared(x, y span) *logic.Term {
	zero, n := t.Int(0), t.Min(t.Sub(x.high, x.low), t.Sub(y.high, y.low))
	prefix := func(s span) *logic.Term { return t.Sub(s.upTo(t.Add(s.low, n)), s.upTo(s.low)) }
	gapAt := func(i *logic.Term) *logic.Term {
		return t.Sub(t.at(x.function, t.Add(x.low, i)), t.at(y.function, t.Add(y.low, i)))
	}
	gap, first, second := t.Sub(prefix(x), prefix(y)), t.witness(), t.witness()
	another := t.And(t.Below(second, n), t.Not(t.Eq(first, second)), t.Not(t.Eq(gapAt(second), zero)))
	return t.Implies(t.And(t.Le(zero, n), t.Not(t.Eq(gap, zero))), t.And(
		t.Below(first, n),
		t.Ite(t.Lt(zero, gap), t.Lt(zero, gapAt(first)), t.Lt(gapAt(first), zero)),
		t.Or(t.Eq(gap, gapAt(first)), another),
	))
}
