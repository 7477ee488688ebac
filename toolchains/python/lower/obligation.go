package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
)

// An Obligation says what one goal among the steps is about.
type Obligation struct {
	Step      int
	Kind      program.Kind
	Site, Via program.Site
	// Guess names the inferred invariant or measure that is wrong if this fails,
	// and is empty in an obligation of the user's.
	Guess string
	// Escapes is set if it is about an exception.
	Escapes Raised
	// Locals are the variables at that point.
	Locals []Binding

	format string
	args   []any
}

// Message says what may go wrong.
func (o Obligation) Message() string { return sprintf(o.format, o.args) }

// here says that the formula holds whenever the current point is reached.
func (l *lowerer) here(formula *logic.Term) *logic.Term {
	return l.Forall(l.Bound, l.Implies(l.And(l.ambient, l.state.guard), formula))
}

func (l *lowerer) assume(formula *logic.Term) {
	if formula = l.here(formula); formula != l.True {
		l.out.Steps = append(l.out.Steps, logic.Step{Formula: formula})
	}
}

// learn lets a condition that has been assumed or checked rule out cases of values.
func (l *lowerer) learn(condition *logic.Term) { l.state.known = l.And(l.state.known, condition) }

// check asks for a proof of the condition at the current node, and then assumes it.
func (l *lowerer) check(condition *logic.Term, kind program.Kind, format string, args ...any) {
	l.checkAt(l.site(), l.frame.via, condition, kind, format, args...)
}

func (l *lowerer) checkAt(site, via program.Site, condition *logic.Term, kind program.Kind, format string, args ...any) {
	formula := l.here(condition)
	if formula == l.True || l.unfolding > 0 && kind != program.KindUnsupported {
		return
	}
	l.out.Obligations = append(l.out.Obligations, Obligation{
		Step: len(l.out.Steps), Kind: kind, Site: site, Via: via, Guess: l.guess, Locals: l.state.locals, format: format, args: args,
	})
	l.out.Steps = append(l.out.Steps, logic.Step{Formula: formula, Goal: true})
}

// within keeps to the cases that have a model: the function is unsupported
// unless the condition is proved. The text follows "no model for".
func (l *lowerer) within(condition *logic.Term, format string, args ...any) {
	l.check(condition, program.KindUnsupported, "no model for "+format, args...)
}
