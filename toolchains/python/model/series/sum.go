package series

import "axbuild/toolchains/logic"

const (
	// addedLength bounds the sums of known length that are written out.
	addedLength = 256
	// mostCuts bounds the case splits in one sum.
	mostCuts = 200
)

// Sum adds up the first n terms of a row. It means nothing where n is negative.
//
// A row that was made by appending, updating, slicing or reversing is taken
// apart, so the result is in terms of sums of the rows that it was made from.
func (t *Theory) Sum(n *logic.Term, row Row) *logic.Term {
	if count, ok := t.Listed(n, addedLength); ok {
		total := t.Int(0)
		for i := range count {
			total = t.Add(total, t.Ite(t.Lt(t.Int(i), n), row(t.Int(i)), t.Int(0)))
		}
		return total
	}
	return t.between(t.function(row), t.Int(0), n)
}

func (t *Theory) between(f function, low, high *logic.Term) *logic.Term {
	s := &summation{Theory: t, done: map[[3]*logic.Term]*logic.Term{}}
	return s.sum(f, low, high)
}

type summation struct {
	*Theory
	done map[[3]*logic.Term]*logic.Term
	cuts int
}

// sum adds f up from low to high, for low <= high.
func (s *summation) sum(f function, low, high *logic.Term) *logic.Term {
	if !f.body.Has(f.index) || low == high {
		return s.times(s.at(f, low), s.Sub(high, low))
	}
	key := [3]*logic.Term{f.body, low, high}
	if s.done[key] == nil {
		if s.done[key] = s.byCases(f, low, high); s.done[key] == nil {
			s.done[key] = s.byParts(f, low, high)
		}
	}
	return s.done[key]
}

// times multiplies, and keeps the product linear where the factor is one of two numbers.
func (s *summation) times(factor, count *logic.Term) *logic.Term {
	if factor.Is("ite") && factor.Args[1].Value != nil && factor.Args[2].Value != nil {
		return s.Ite(factor.Args[0], s.Mul(factor.Args[1], count), s.Mul(factor.Args[2], count))
	}
	return s.Mul(factor, count)
}

// byCases splits a sum on a condition that ignores the index or compares it to a bound. It is nil if there is none.
func (s *summation) byCases(f function, low, high *logic.Term) *logic.Term {
	part := find(f, func(part *logic.Term) bool {
		return part.Is("ite") && !part.Args[0].Has(f.index) || s.comparison(f.index, part).slope != 0
	})
	if s.cuts++; part == nil || s.cuts > mostCuts {
		return nil
	}
	if part.Is("ite") {
		condition := part.Args[0]
		arm := func(which int) *logic.Term {
			pick := func(term *logic.Term) *logic.Term {
				if term.Is("ite") && term.Args[0] == condition {
					return term.Args[which]
				}
				return nil
			}
			end := high
			if picked := pick(high); picked != nil {
				end = picked
			}
			return s.sum(f.with(s.rewrite(f, pick)), low, end)
		}
		return s.Ite(condition, arm(1), arm(2))
	}
	given := func(truth bool) function {
		return f.with(s.rewrite(f, func(term *logic.Term) *logic.Term {
			if term == part {
				return s.Bool(truth)
			}
			return nil
		}))
	}
	gap := s.comparison(f.index, part)
	root := s.Mul(s.Int(-gap.slope), gap.offset)
	if part.Is("=") {
		return s.except(given(false), low, high, root, s.at(given(true), root))
	}
	if gap.slope > 0 {
		root = s.Plus(root, 1)
	}
	middle := s.Max(low, s.Min(root, high))
	return s.Add(s.sum(given(gap.slope > 0), low, middle), s.sum(given(gap.slope < 0), middle, high))
}

// except is sum with another term at one index.
func (s *summation) except(f function, low, high, index, term *logic.Term) *logic.Term {
	if index == s.Plus(high, -1) {
		return s.Ite(s.Lt(low, high), s.Add(s.sum(f, low, index), term), s.Int(0))
	}
	return s.Add(s.sum(f, low, high), s.Ite(s.Within(low, index, high), s.Sub(term, s.at(f, index)), s.Int(0)))
}

// byParts uses that summing is linear.
func (s *summation) byParts(f function, low, high *logic.Term) *logic.Term {
	of := func(body *logic.Term) *logic.Term { return s.sum(f.with(body), low, high) }
	switch body, args := f.body, f.body.Args; {
	case body.Is("+"):
		return s.Add(of(args[0]), of(args[1]))
	case body.Is("-"):
		return s.Sub(of(args[0]), of(args[1]))
	case body.Is("*") && !args[0].Has(f.index):
		return s.Mul(args[0], of(args[1]))
	case body.Is("*") && !args[1].Has(f.index):
		return s.Mul(args[1], of(args[0]))
	case body.Is("ite") && args[1].Value != nil && args[2].Value != nil && body != s.Count(args[0]):
		return s.Add(of(args[2]), s.Mul(s.Sub(args[1], args[2]), of(s.Count(args[0]))))
	}
	return s.aligned(f, low, high)
}

// aligned shifts or mirrors the index, so that every slice of a row is summed in terms of the row itself.
func (t *Theory) aligned(f function, low, high *logic.Term) *logic.Term {
	position, by := f.index, line{1, t.Int(0)}
	find(f, func(part *logic.Term) bool {
		for _, arg := range part.Args {
			if l := t.line(f.index, arg); part.Form == logic.Symbol && l.unit() {
				position, by = arg, l
				return true
			}
		}
		return false
	})
	index := t.NewVariable("k", logic.Int)
	body := t.SubstitutionKnowing(f.index, t.Mul(t.Int(by.slope), t.Sub(index, by.offset)), position, index)(f.body)
	if by.slope > 0 {
		return t.spanSum(function{index, body}, t.Add(low, by.offset), t.Add(high, by.offset))
	}
	return t.spanSum(function{index, body}, t.Plus(t.Sub(by.offset, high), 1), t.Plus(t.Sub(by.offset, low), 1))
}

// A line is slope * index + offset. Its offset is nil for a term that is not of that form.
type line struct {
	slope  int
	offset *logic.Term
}

func (l line) unit() bool { return l.offset != nil && (l.slope == 1 || l.slope == -1) }

func (t *Theory) line(index, term *logic.Term) line {
	switch {
	case term == index:
		return line{1, t.Int(0)}
	case !term.Has(index):
		return line{0, term}
	case term.Is("-"):
		return t.difference(index, term.Args[0], term.Args[1])
	case term.Is("+"):
		if x, y := t.line(index, term.Args[0]), t.line(index, term.Args[1]); x.offset != nil && y.offset != nil {
			return line{x.slope + y.slope, t.Add(x.offset, y.offset)}
		}
	}
	return line{}
}

func (t *Theory) difference(index, left, right *logic.Term) line {
	if x, y := t.line(index, left), t.line(index, right); x.offset != nil && y.offset != nil {
		return line{x.slope - y.slope, t.Sub(x.offset, y.offset)}
	}
	return line{}
}

// comparison is x - y, if the term is x = y or x <= y and that has a slope of 1 or -1.
func (t *Theory) comparison(index, term *logic.Term) line {
	if (term.Is("=") || term.Is("<=")) && term.Args[0].Sort == logic.Int {
		if gap := t.difference(index, term.Args[0], term.Args[1]); gap.unit() {
			return gap
		}
	}
	return line{}
}
