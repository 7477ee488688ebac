package logic

// A Step is one line of a program in passive form: a formula that is assumed,
// or that must follow from the lines before it and is assumed after.
type Step struct {
	Formula *Term
	Goal    bool
}

// Violation says that the first goal to fail is one of those chosen. It is
// linear in the number of steps, and no goal sees a later assumption.
func (b *Builder) Violation(steps []Step, chosen func(step int) bool) *Term {
	later := b.False
	for i := len(steps) - 1; i >= 0; i-- {
		formula := steps[i].Formula
		switch {
		case !steps[i].Goal || !chosen(i):
			later = b.And(formula, later)
		case later == b.False:
			later = b.Not(formula)
		default:
			later = b.Or(b.Not(formula), b.And(formula, later))
		}
	}
	return later
}
