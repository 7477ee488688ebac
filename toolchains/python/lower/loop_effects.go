package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// effects bounds what the passes of a loop may have changed.
type effects struct {
	variables []loopVariable
	regions   []symbolic.Region
	// relations are guesses at what the passes leave true; related says that they have been made.
	relations []*syntax.Node
	related   bool
}

// A loopVariable describes the values that a local may have after a pass.
type loopVariable struct {
	name string
	t    *types.Type
	// boolish says that an int may be a bool, and old that an object may be from before entry.
	boolish, old bool
}

func (v loopVariable) including(value symbolic.Value, l *lowerer) loopVariable {
	v.t = types.Join(v.t, symbolic.TypeOf(value))
	for _, c := range value {
		v.boolish = v.boolish || c.Kind() == types.Bool || c.Kind() == types.Int && c.IsBool != l.False
		v.old = v.old || (c.Type.Inner().Mutable() || c.Type.HasFields()) && c.Term.Birth.Low <= 0
		if c.Snapshot != nil && l.inClause {
			unsupported("a loop that rebinds a variable to a value from `old`")
		}
	}
	return v
}

// evidentEffects guesses that each variable keeps its type, which spares most loops a second trial.
func (l *lowerer) evidentEffects(lp *loop) *effects {
	e := &effects{}
	for _, name := range lp.assigned {
		v := loopVariable{name: name, t: types.NeverType}
		if before := l.variable(l.state.locals, name); len(before) == 1 && before[0].Kind() != types.Unbound && before[0].Kind() != types.None {
			v = v.including(before, l)
		} else if name == lp.counter {
			v.t = types.IntType
		}
		e.variables = append(e.variables, v)
	}
	return e
}

// forget moves to an arbitrary visit of the loop's head. Unless started holds, it is the first.
func (l *lowerer) forget(e *effects, started *logic.Term) {
	for _, v := range e.variables {
		source := l.NewSource(v.name)
		if !v.old {
			source.Birth.Low = 1
		}
		value := l.Arbitrary(v.t, source)
		for i, c := range value {
			if c.Kind() == types.Int && !v.boolish {
				value[i].IsBool = l.False
			}
		}
		before := l.Narrow(l.variable(l.state.locals, v.name), l.state.known)
		if whole := v.including(before, l); !whole.sameAs(v) {
			value = l.Merge(started, value, before)
		}
		l.set(v.name, value)
	}
	l.state.heap = l.Havoc(l.state.heap, e.regions, started)
}

func (v loopVariable) sameAs(other loopVariable) bool {
	return v.t.Key() == other.t.Key() && v.boolish == other.boolish && v.old == other.old
}

// learnVariables takes in the locals at the end of a pass, and reports whether any was new.
func (l *lowerer) learnVariables(e *effects) (learnt bool) {
	for i, v := range e.variables {
		e.variables[i] = v.including(l.Narrow(l.variable(l.state.locals, v.name), l.state.known), l)
		learnt = learnt || !e.variables[i].sameAs(v)
	}
	return learnt
}

// learnWrites takes in the writes of a pass, and reports whether any was new.
// Symbols from before the epoch mean the same in every pass; objects born after head are the pass's own.
func (l *lowerer) learnWrites(e *effects, writes []symbolic.Region, epoch, head int) (learnt bool) {
	for _, r := range writes {
		if !l.Touches(r, symbolic.Until(head)) {
			continue
		}
		if r.Holds.Epoch >= epoch || slices.ContainsFunc(r.Holds.Free, func(v *logic.Term) bool { return v != l.Subject && !slices.Contains(l.Bound, v) }) {
			r = l.anywhereAllowed(r)
		}
		if !slices.ContainsFunc(e.regions, func(known symbolic.Region) bool {
			return known.Key() == r.Key() && known.Holds == r.Holds && (known.Fresh || !r.Fresh) && (r.KeepsLength || !known.KeepsLength)
		}) {
			e.regions, learnt = append(e.regions, r), true
		}
	}
	return learnt
}

// anywhereAllowed bounds a write whose object differs from pass to pass. Each write is checked against the frame.
func (l *lowerer) anywhereAllowed(r symbolic.Region) symbolic.Region {
	wide := symbolic.Region{Place: r.Place, Holds: l.False, Fresh: true, KeepsLength: r.KeepsLength}
	switch {
	case !l.Touches(r, symbolic.Until(0)):
	case len(l.allowed) > 0:
		wide.Holds = l.union(l.allowed[0].regions, r.Place).Holds
	default:
		wide.Holds = l.True
	}
	return wide
}
