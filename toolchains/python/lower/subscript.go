package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/ints"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// A subscript is what stands between brackets: an index, or the bounds of a slice.
type subscript struct {
	index symbolic.Value
	// bounds is nil for an index. A bound that is left out is None.
	bounds []symbolic.Value
}

// A cell is a place that can be read and written, with its operands evaluated once.
type cell struct {
	get    func() symbolic.Value
	set    func(symbolic.Value)
	delete func()
}

func (l *lowerer) subscript(n *syntax.Node) cell {
	container := l.eval(n.Kids[0])
	var at subscript
	if inside := n.Kids[1]; inside.Kind != syntax.Slice {
		at.index = l.eval(inside)
	} else {
		at.bounds = []symbolic.Value{l.NoneValue(), l.NoneValue(), l.NoneValue()}
		for i, bound := range inside.Kids {
			if bound != nil {
				at.bounds[i] = l.eval(bound)
			}
		}
	}
	return cell{
		get: func() symbolic.Value {
			return l.each(container, func(a symbolic.Atom) symbolic.Value { return l.modelOf(a).item(a, at) })
		},
		set:    func(v symbolic.Value) { l.eachDo(container, func(a symbolic.Atom) { l.modelOf(a).setItem(a, at, v) }) },
		delete: func() { l.eachDo(container, func(a symbolic.Atom) { l.modelOf(a).deleteItem(a, at) }) },
	}
}

// fromEnd counts a negative index from the end.
func (l *lowerer) fromEnd(index, length *logic.Term) *logic.Term {
	if index.Natural {
		return index
	}
	return l.Ite(l.Lt(index, l.Int(0)), l.Add(index, length), index)
}

// position is where an index points. It raises if that is outside the sequence.
func (l *lowerer) position(index, length *logic.Term) *logic.Term {
	inside := l.Lt(index, length)
	if !index.Natural {
		inside = l.And(l.Le(l.Neg(length), index), inside)
	}
	l.raiseIf(l.Not(inside), "IndexError", "the index is out of range")
	return l.fromEnd(index, length)
}

// clamp is where a bound of a forward slice points.
func (l *lowerer) clamp(bound, length *logic.Term) *logic.Term {
	if bound == l.Int(0) {
		return bound
	}
	return l.Min(l.AtLeastZero(l.fromEnd(bound, length)), length)
}

// A window is the part of a sequence that a slice selects.
type window struct{ start, length, step *logic.Term }

// window resolves the bounds of a slice against a length.
func (l *lowerer) window(bounds []symbolic.Value, length *logic.Term) window {
	bound := func(v symbolic.Value, omitted *logic.Term, resolve func(*logic.Term) *logic.Term) *logic.Term {
		return l.index(l.each(v, func(a symbolic.Atom) symbolic.Value {
			if a.Kind() == types.None {
				return l.IntValue(omitted)
			}
			return l.IntValue(resolve(l.index(l.Just(a))))
		}))
	}
	zero, last := l.Int(0), l.Plus(length, -1)
	step := bound(bounds[2], l.Int(1), func(step *logic.Term) *logic.Term { return step })
	l.raiseIf(l.Eq(step, zero), "ValueError", "the step of a slice is zero")
	forward := l.Lt(zero, step)
	resolve := func(index *logic.Term) *logic.Term {
		return l.Ite(forward, l.clamp(index, length), l.Min(l.Max(l.Int(-1), l.fromEnd(index, length)), last))
	}
	start := bound(bounds[0], l.Ite(forward, zero, last), resolve)
	stop := bound(bounds[1], l.Ite(forward, length, l.Int(-1)), resolve)
	return window{start, l.steps(start, stop, step), step}
}

// steps is len(range(start, stop, step)).
func (l *lowerer) steps(start, stop, step *logic.Term) *logic.Term {
	if step == l.Int(1) {
		return l.AtLeastZero(l.Sub(stop, start))
	}
	floor, _ := ints.DivMod(l.Builder, l.Sub(start, stop), step)
	return l.AtLeastZero(l.Neg(floor))
}

// slice is s[bounds].
func (l *lowerer) slice(s *symbolic.Sequence, bounds []symbolic.Value) *symbolic.Sequence {
	w := l.window(bounds, s.Length)
	return l.Stride(s, w.start, w.length, w.step)
}
