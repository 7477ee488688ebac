package lower

import (
	"maps"
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
)

// An Ending is one way for the target's body to end.
type Ending struct {
	When *logic.Term
	Heap *symbolic.Heap
	// Result is what it returns; for __init__, the new object. It is nil if Raised is set.
	Result symbolic.Value
	Raised Raised
}

// Raised is the class of an exception. Unless it is Exact, it stands for its subclasses too.
type Raised struct {
	Class string
	Exact bool
}

// noteEndings records how the body has ended, for Options.Given.
func (l *lowerer) noteEndings(result symbolic.Value) {
	if l.options.Given == nil {
		return
	}
	if isInitializer(l.target) && len(l.target.Params.Kids) > 0 {
		result = l.variable(l.frame.params, l.target.Params.Kids[0].Text)
	}
	if !l.dead() {
		l.out.Endings = append(l.out.Endings, Ending{When: l.state.guard, Heap: l.state.heap, Result: result})
	}
	for _, j := range l.jumps {
		l.out.Endings = append(l.out.Endings, Ending{When: j.guard, Heap: j.heap, Raised: Raised{j.thrown.class, j.thrown.exact}})
	}
	for _, symbol := range slices.Sorted(maps.Keys(l.unit.Variables)) {
		if place, rebound := l.variablePlace(l.unit.Variables[symbol]); rebound {
			l.out.Rebound = append(l.out.Rebound, place)
		}
	}
	l.out.BodyEnd = len(l.out.Steps)
}

// assumeGiven puts Options.Given before the function's own steps.
func (l *lowerer) assumeGiven() {
	if l.options.Given != nil {
		l.imported = append(l.imported, logic.Step{Formula: l.options.Given(&l.out)})
		l.out.BodyEnd += len(l.imported)
	}
}
