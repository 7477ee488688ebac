package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/infer"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// Limits on guessing, for one loop.
const (
	mostQuantities = 8
	mostGuesses    = 400
)

// guessInvariants offers invariants for a loop that is about to start. Each is
// checked like a written one, and the prover drops those that fail.
func (l *lowerer) guessInvariants(lp *loop, e *effects) []*syntax.Node {
	guesses := infer.Asserted(lp.body)
	if l.options.Eager && l.frame.function != nil {
		lp.facts = l.describeLoop(lp, e)
		guesses = append(guesses, lp.facts.Evident()...)
		if l.options.Inventive {
			invented := slices.Concat(e.relations, l.enclosing, lp.facts.FromBody(), lp.facts.FromGoals(), lp.facts.Orderings())
			guesses = append(guesses, slices.DeleteFunc(invented, func(guess *syntax.Node) bool { return !l.mayHelp(guess, lp, e) })...)
		}
	}
	return slices.DeleteFunc(guesses[:min(len(guesses), mostGuesses)], func(guess *syntax.Node) bool { return contains(guess, syntax.Named) })
}

func contains(n *syntax.Node, kind syntax.Kind) (found bool) {
	syntax.Walk(n, func(part *syntax.Node) bool {
		found = found || part.Kind == kind
		return !found
	})
	return found
}

// mayHelp reports whether a guess is about something that the loop changes, and names only what has a value.
func (l *lowerer) mayHelp(guess *syntax.Node, lp *loop, e *effects) bool {
	changes, known := contains(guess, syntax.LoopIndex) || contains(guess, syntax.Where), !contains(guess, syntax.Result)
	syntax.FreeNames(guess, func(name *syntax.Node) {
		v := l.variable(l.state.locals, name.Text)
		_, isStart := lp.starts.find(name.Text)
		known = known && (isStart || name.Text == lp.counter || l.IsUnbound(v) != l.True)
		changes = changes || slices.Contains(lp.assigned, name.Text) || l.mayChange(symbolic.TypeOf(v), e)
	})
	return changes && known
}

// mayChange reports whether a loop writes to anything that a value of the type can reach.
func (l *lowerer) mayChange(t *types.Type, e *effects) bool {
	return len(e.regions) > 0 && slices.ContainsFunc(l.placesUnder([]*types.Type{t}), func(place symbolic.Place) bool {
		return slices.ContainsFunc(e.regions, func(r symbolic.Region) bool { return r.Key() == place.Key() })
	})
}

func (l *lowerer) describeLoop(lp *loop, e *effects) *infer.Loop {
	fn := l.frame.function
	facts := &infer.Loop{Test: lp.node.Kids[0], Body: lp.body, Function: fn, Rebound: assignedNames(fn.Body, false), Writes: len(e.regions) > 0}
	if lp.items != nil {
		facts.Test, facts.Target, facts.Iterable, facts.Progress = nil, lp.target, lp.node.Kids[1], syntax.New(syntax.LoopIndex, "")
		if lp.counter != "" {
			facts.Progress = syntax.New(syntax.Name, lp.counter)
		}
	}
	var moving []*syntax.Node
	add := func(quantity *syntax.Node, moves bool) {
		if moves {
			moving = append(moving, quantity)
		} else {
			facts.Fixed = append(facts.Fixed, quantity)
		}
	}
	for _, local := range l.state.locals {
		if len(local.Value) != 1 || local.Name == lp.counter {
			continue
		}
		a, name, rebound := local.Value[0].Inner(), syntax.New(syntax.Name, local.Name), slices.Contains(lp.assigned, local.Name)
		if isSequence(a) {
			facts.Sequences = append(facts.Sequences, local.Name)
		}
		l.quantitiesIn(a, name, rebound, e, add)
		if a.Term != nil && a.Term.Birth.High > 0 && l.mayChange(a.Type, e) {
			l.describeOwned(facts, a, name)
		}
	}
	lp.starts, facts.Fixed = nil, facts.Fixed[:min(len(facts.Fixed), mostQuantities)]
	for _, quantity := range moving[:min(len(moving), mostQuantities)] {
		if start := l.startOf(lp, quantity, facts.Fixed); start != nil {
			facts.Moving = append(facts.Moving, infer.Quantity{Now: quantity, Start: start})
		}
	}
	return facts
}

// describeOwned notes where an object that the call may have made holds others.
func (l *lowerer) describeOwned(facts *infer.Loop, a symbolic.Atom, name *syntax.Node) {
	isReference := func(t *types.Type) bool { return t.Mutable() || t.Kind == types.Object }
	switch {
	case a.Kind() == types.List && isReference(a.Type.Args[0]):
		facts.Holders = append(facts.Holders, name)
	case a.Kind() == types.Dict && isReference(a.Type.Args[1]):
		facts.Holders = append(facts.Holders, syntax.New(syntax.Call, "", syntax.New(syntax.Attribute, "values", name)))
	case l.isObject(a):
		for _, place := range l.fieldsOf(a.Type) {
			if isReference(place.Type) {
				facts.Held = append(facts.Held, syntax.New(syntax.Attribute, place.Field, name))
			}
		}
	}
}

// quantitiesIn finds the ints that describe a value: itself, its length, or those of its fields.
func (l *lowerer) quantitiesIn(a symbolic.Atom, n *syntax.Node, rebound bool, e *effects, add func(quantity *syntax.Node, moves bool)) {
	written := func(place symbolic.Place) bool {
		return slices.ContainsFunc(e.regions, func(r symbolic.Region) bool {
			return r.Key() == place.Key() && !r.KeepsLength && (a.Term == nil || l.In(r, a.Term) != l.False)
		})
	}
	switch {
	case a.Kind() == types.Int:
		add(n, rebound)
	case a.Type.Mutable() || isSequence(a):
		add(infer.Length(n), rebound || written(symbolic.Place{Type: a.Type}))
	case l.isObject(a) && n.Kind == syntax.Name && !rebound:
		for _, place := range l.fieldsOf(a.Type) {
			l.quantitiesIn(symbolic.Atom{Type: place.Type.Inner()}, syntax.New(syntax.Attribute, place.Field, n), written(place), e, add)
		}
	}
}

// startOf is an expression for the value that a quantity has now, which stays the same during the loop.
func (l *lowerer) startOf(lp *loop, quantity *syntax.Node, fixed []*syntax.Node) *syntax.Node {
	start := l.quietly(quantity)
	if start == nil {
		return nil
	}
	if n, small := start.Small(); small {
		return infer.Number(int64(n))
	}
	for _, same := range append(slices.Clone(fixed), syntax.New(syntax.Old, "", quantity)) {
		if l.quietly(same) == start && (same.Kind != syntax.Old || l.isFromParams(quantity)) {
			return same
		}
	}
	name := "before(" + syntax.Print(quantity) + ")"
	lp.starts = lp.starts.with(name, l.IntValue(start))
	return syntax.New(syntax.Name, name)
}

func (l *lowerer) isFromParams(n *syntax.Node) bool {
	all := true
	syntax.FreeNames(n, func(name *syntax.Node) {
		_, found := l.frame.params.find(name.Text)
		all = all && found
	})
	return all
}

// quietly is the value of an int expression, or nil if it has none. It adds no step.
func (l *lowerer) quietly(n *syntax.Node) *logic.Term {
	before := l.checkpoint()
	value, ok := l.False, l.False
	l.attempt(func() { value, ok = l.integer(n) })
	l.rollback(before)
	if ok == l.False {
		return nil
	}
	return value
}
