package lower

import (
	"slices"
	"strings"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
)

// A state is the program at one point. It is a plain value, and copying it forks the path.
type state struct {
	// guard is the condition for being here, given the ambient one.
	guard *logic.Term
	// known is true here. It only serves to rule out cases of a value early.
	known  *logic.Term
	locals locals
	heap   *symbolic.Heap
}

// locals is sorted by name, and never changed in place.
type locals []Binding

func (ls locals) find(name string) (int, bool) {
	return slices.BinarySearchFunc(ls, name, func(b Binding, name string) int { return strings.Compare(b.Name, name) })
}

func (ls locals) with(name string, v symbolic.Value) locals {
	at, found := ls.find(name)
	rest := ls[at:]
	if found {
		rest = rest[1:]
	}
	return slices.Concat(ls[:at], locals{{name, v}}, rest)
}

// variable is the value of a local, which may be unbound.
func (l *lowerer) variable(ls locals, name string) symbolic.Value {
	if at, found := ls.find(name); found {
		return ls[at].Value
	}
	return l.UnboundValue()
}

func (l *lowerer) set(name string, v symbolic.Value) { l.state.locals = l.state.locals.with(name, v) }

func (l *lowerer) dead() bool { return l.state.guard == l.False }

// stop ends the current path. The result stands for the value that it never gets.
func (l *lowerer) stop() symbolic.Value {
	l.state.guard = l.False
	return nil
}

func (l *lowerer) given(s state, condition *logic.Term) state {
	s.guard, s.known = l.And(s.guard, condition), l.And(s.known, condition)
	return s
}

// A path is a state and the value computed on the way to it.
type path struct {
	state
	value symbolic.Value
}

type jumpKind uint8

const (
	returning jumpKind = iota
	breaking
	continuing
	raising
)

// A jump is a path on its way to the construct that will catch it.
type jump struct {
	path
	kind   jumpKind
	thrown thrown
}

func (l *lowerer) jump(j jump) {
	if !l.dead() {
		j.state = l.state
		l.jumps = append(l.jumps, j)
	}
	l.stop()
}

// catch takes the jumps of one kind that were made since the mark.
func (l *lowerer) catch(mark int, kind jumpKind) []jump {
	var caught []jump
	kept := l.jumps[:mark]
	for _, j := range l.jumps[mark:] {
		if j.kind == kind {
			caught = append(caught, j)
		} else {
			kept = append(kept, j)
		}
	}
	l.jumps = kept
	return caught
}

// rejoin merges the jumps of one kind since the mark into the current path, whose value is v.
func (l *lowerer) rejoin(mark int, kind jumpKind, v symbolic.Value) symbolic.Value {
	var paths []path
	for _, j := range l.catch(mark, kind) {
		paths = append(paths, j.path)
	}
	return l.join(append(paths, path{l.state, v}))
}

// join makes paths that exclude each other into the current one.
func (l *lowerer) join(paths []path) symbolic.Value {
	whole := path{state: l.state}
	whole.guard = l.False
	for _, p := range slices.Backward(paths) {
		switch {
		case p.guard == l.False:
		case whole.guard == l.False:
			whole = p
		default:
			whole = l.mergePaths(p, whole)
		}
	}
	l.state = whole.state
	return whole.value
}

func (l *lowerer) mergePaths(x, y path) path {
	_, first, _ := l.Factor(x.guard, y.guard)
	merge := func(a, b symbolic.Value) symbolic.Value {
		if len(a) > 0 && len(b) > 0 && &a[0] == &b[0] {
			return a
		}
		return l.Merge(first, l.Narrow(a, x.known), l.Narrow(b, y.known))
	}
	merged := make(locals, 0, len(x.locals))
	for _, b := range x.locals {
		merged = append(merged, Binding{b.Name, merge(b.Value, l.variable(y.locals, b.Name))})
	}
	for _, b := range y.locals {
		if _, shared := x.locals.find(b.Name); !shared {
			merged = merged.with(b.Name, merge(l.UnboundValue(), b.Value))
		}
	}
	heap := symbolic.MergeHeaps(first, x.heap, y.heap)
	return path{state{l.Or(x.guard, y.guard), l.Or(x.known, y.known), merged, heap}, merge(x.value, y.value)}
}

// split runs one arm for each of some conditions, of which exactly one holds.
func (l *lowerer) split(conditions []*logic.Term, arm func(i int) symbolic.Value) symbolic.Value {
	before, whole := l.state, true
	paths := make([]path, 0, len(conditions))
	for i, condition := range conditions {
		if l.state = l.given(before, condition); l.dead() {
			continue
		}
		start := l.state.guard
		v := arm(i)
		whole = whole && l.state.guard == start
		paths = append(paths, path{l.state, v})
	}
	v := l.join(paths)
	if whole && !l.dead() {
		l.state.guard, l.state.known = before.guard, before.known
	}
	return v
}

// branch is if and else.
func (l *lowerer) branch(condition *logic.Term, then, otherwise func() symbolic.Value) symbolic.Value {
	return l.split([]*logic.Term{condition, l.Not(condition)}, func(i int) symbolic.Value {
		if i == 0 {
			return then()
		}
		return otherwise()
	})
}

// when runs f on the part of the path where the condition holds.
func (l *lowerer) when(condition *logic.Term, f func()) {
	l.branch(condition, func() symbolic.Value { f(); return nil }, func() symbolic.Value { return nil })
}

// each runs f for each atom that the value may be.
func (l *lowerer) each(v symbolic.Value, f func(symbolic.Atom) symbolic.Value) symbolic.Value {
	switch v = l.Narrow(v, l.state.known); {
	case len(v) == 0 || l.dead():
		return l.stop()
	case len(v) == 1:
		return f(v[0].Atom)
	}
	conditions := make([]*logic.Term, len(v))
	for i, c := range v {
		conditions[i] = c.When
	}
	return l.split(conditions, func(i int) symbolic.Value { return f(v[i].Atom) })
}

// eachPair is each for two values.
func (l *lowerer) eachPair(x, y symbolic.Value, f func(a, b symbolic.Atom) symbolic.Value) symbolic.Value {
	return l.each(x, func(a symbolic.Atom) symbolic.Value {
		return l.each(y, func(b symbolic.Atom) symbolic.Value { return f(a, b) })
	})
}

// eachDo is each for an action.
func (l *lowerer) eachDo(v symbolic.Value, f func(symbolic.Atom)) {
	l.each(v, func(a symbolic.Atom) symbolic.Value { f(a); return nil })
}

// eachTest is each for a condition.
func (l *lowerer) eachTest(v symbolic.Value, f func(symbolic.Atom) *logic.Term) *logic.Term {
	return l.condition(l.each(v, func(a symbolic.Atom) symbolic.Value { return l.BoolValue(f(a)) }))
}

// condition is the term of a value that is known to be a bool.
func (l *lowerer) condition(v symbolic.Value) *logic.Term {
	return l.Test(v, func(a symbolic.Atom) *logic.Term { return a.Term })
}
