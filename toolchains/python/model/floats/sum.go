package floats

import "axbuild/toolchains/logic"

// A Series is some packed floats: the item for each 0 <= Index < Length where Present holds.
type Series struct{ Index, Length, Present, Item *logic.Term }

// Total makes an integer symbol stand for sum(series, start). CPython compensates
// for rounding since 3.12, so only what holds with and without that is known.
func (t *Theory) Total(symbol *logic.Term, s Series, start Float) *logic.Term {
	return t.Describe(t.Arbitrary(symbol), func() *logic.Term {
		total := t.Unpack(symbol)
		all := func(test func(Float) *logic.Term) *logic.Term {
			k := t.NewVariable("k", logic.Int)
			each := t.Implies(t.And(t.Below(s.Index, s.Length), s.Present), test(t.Unpack(s.Item)))
			return t.And(test(start), t.Forall([]*logic.Term{k}, t.Substitution(s.Index, k)(each)))
		}
		beyondEach := func(op string) *logic.Term {
			return t.Implies(
				all(func(x Float) *logic.Term { return t.Is(x, op, 0) }),
				all(func(x Float) *logic.Term { return t.Compare(op, total, x) }))
		}
		moderate := all(func(x Float) *logic.Term { return t.Is(t.Magnitude(x), "<=", 0x1p960) })
		// The errors of the compensation stay small for as many items as fit in memory.
		return t.And(beyondEach(">="), beyondEach("<="), t.Implies(moderate, t.IsFinite(total)))
	})
}
