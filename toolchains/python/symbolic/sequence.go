package symbolic

import (
	"math"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/ints"
	"axbuild/toolchains/python/types"
)

// A Sequence is an immutable row of values.
type Sequence struct {
	Length *logic.Term

	element func(index *logic.Term) Value
	known   map[*logic.Term]Value
}

// NewSequence makes a sequence. The element function may run at any later time,
// so it must not depend on the state of the program, nor make new symbols.
func NewSequence(length *logic.Term, element func(index *logic.Term) Value) *Sequence {
	return &Sequence{Length: length, element: element}
}

// At is the element at an index. It means nothing outside 0 <= index < Length.
func (s *Sequence) At(index *logic.Term) Value {
	v, ok := s.known[index]
	if !ok {
		if s.known == nil {
			s.known = map[*logic.Term]Value{}
		}
		v = s.element(index)
		s.known[index] = v
	}
	return v
}

// Map applies a function, of the kind that NewSequence takes, to each element.
func (s *Sequence) Map(f func(Value) Value) *Sequence {
	return NewSequence(s.Length, func(i *logic.Term) Value { return f(s.At(i)) })
}

func (s *Sequence) mapTerms(rewrite func(*logic.Term) *logic.Term) *Sequence {
	if s == nil {
		return nil
	}
	return NewSequence(rewrite(s.Length), func(i *logic.Term) Value { return MapTerms(s.At(i), rewrite) })
}

// ArbitrarySequence is any sequence of elements of the type.
func (w *World) ArbitrarySequence(element *types.Type, s Source) *Sequence {
	if len(element.Members()) == 0 {
		return w.SequenceOf()
	}
	length := w.NaturalFrom(s.Part("len"))
	w.lengths = append(w.lengths, length)
	return NewSequence(length, func(i *logic.Term) Value { return w.Arbitrary(element, s.Part("at", i)) })
}

// BoundLengths adds the fact that a length fits in a machine word, which few proofs need.
func (w *World) BoundLengths() {
	for _, length := range w.lengths {
		w.Attach(length, w.Le(length, w.Int(math.MaxInt64)))
	}
}

// SequenceOf lists the items.
func (w *World) SequenceOf(items ...Value) *Sequence {
	return NewSequence(w.Int(len(items)), func(i *logic.Term) Value {
		if n, ok := i.Small(); ok && 0 <= n && n < len(items) {
			return items[n]
		}
		var v Value
		for n := len(items) - 1; n >= 0; n-- {
			v = w.Merge(w.Eq(i, w.Int(n)), items[n], v)
		}
		return v
	})
}

// Concat is x + y.
func (w *World) Concat(x, y *Sequence) *Sequence {
	switch zero := w.Int(0); {
	case x.Length == zero:
		return y
	case y.Length == zero:
		return x
	case y.Length == w.Int(1):
		return NewSequence(w.Plus(x.Length, 1), func(i *logic.Term) Value { return w.Merge(w.Eq(i, x.Length), y.At(zero), x.At(i)) })
	}
	return NewSequence(w.Add(x.Length, y.Length), func(i *logic.Term) Value {
		return w.Merge(w.Lt(i, x.Length), x.At(i), y.At(w.Sub(i, x.Length)))
	})
}

// Stride is length elements of s, from start and step apart.
func (w *World) Stride(s *Sequence, start, length, step *logic.Term) *Sequence {
	return NewSequence(length, func(i *logic.Term) Value { return s.At(w.Add(start, w.Mul(step, i))) })
}

// Between is s[low:high], for 0 <= low <= high <= len(s).
func (w *World) Between(s *Sequence, low, high *logic.Term) *Sequence {
	return w.Stride(s, low, w.Sub(high, low), w.Int(1))
}

// Splice is s with other in place of s[low:high], for 0 <= low <= high <= len(s).
func (w *World) Splice(s *Sequence, low, high *logic.Term, other *Sequence) *Sequence {
	return w.Concat(w.Concat(w.Between(s, w.Int(0), low), other), w.Between(s, high, s.Length))
}

// Reverse is s backwards.
func (w *World) Reverse(s *Sequence) *Sequence {
	return w.Stride(s, w.Plus(s.Length, -1), s.Length, w.Int(-1))
}

// Update is s with another value at one index.
func (w *World) Update(s *Sequence, index *logic.Term, v Value) *Sequence {
	return NewSequence(s.Length, func(i *logic.Term) Value { return w.Merge(w.Eq(i, index), v, s.At(i)) })
}

// Repeat is s * times.
func (w *World) Repeat(s *Sequence, times *logic.Term) *Sequence {
	return NewSequence(w.Mul(s.Length, w.AtLeastZero(times)), func(i *logic.Term) Value {
		_, within := ints.DivMod(w.Builder, i, s.Length)
		return s.At(within)
	})
}

func (w *World) mergeSequences(condition *logic.Term, x, y *Sequence) *Sequence {
	switch {
	case x == y || condition == w.True:
		return x
	case condition == w.False:
		return y
	}
	return NewSequence(w.Ite(condition, x.Length, y.Length), func(i *logic.Term) Value { return w.Merge(condition, x.At(i), y.At(i)) })
}
