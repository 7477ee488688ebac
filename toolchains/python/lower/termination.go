package lower

import (
	"slices"
	"strings"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/infer"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// A measure is the value of a decreases clause in one state.
type measure struct {
	parts []*logic.Term
	// defined says that each part is an int.
	defined *logic.Term
	clause  *syntax.Node
	// guess is set if the prover may drop the clause for another.
	guess string
}

// integer evaluates an expression as a clause would, and says when that gives an int.
func (l *lowerer) integer(n *syntax.Node) (value, ok *logic.Term) {
	ok = l.asClause(func() { value = l.index(l.eval(n)) })
	return value, ok
}

func (l *lowerer) measure(clause *syntax.Node) *measure {
	m := &measure{defined: l.True, clause: clause}
	for _, part := range clause.Kids {
		value, ok := l.integer(part)
		m.parts, m.defined = append(m.parts, value), l.And(m.defined, ok)
	}
	return m
}

func (m *measure) text() string {
	parts := make([]string, len(m.clause.Kids))
	for i, part := range m.clause.Kids {
		parts[i] = syntax.Print(part)
	}
	return strings.Join(parts, ", ")
}

// falls is the well-founded order on measures: lexicographic, with missing parts as 0.
func (l *lowerer) falls(from, to *measure) *logic.Term {
	part := func(m *measure, i int) *logic.Term {
		if i < len(m.parts) {
			return m.parts[i]
		}
		return l.Int(0)
	}
	falls := l.False
	for i := max(len(from.parts), len(to.parts)) - 1; i >= 0; i-- {
		before, after := part(from, i), part(to, i)
		falls = l.And(l.Le(l.Int(0), before), l.Or(l.Lt(after, before), l.And(l.Eq(after, before), falls)))
	}
	return l.And(from.defined, to.defined, falls)
}

// waives reports whether a clause is `decreases *`, which is then an axiom.
func (l *lowerer) waives(symbol string, clause *syntax.Node) bool {
	if clause == nil || len(clause.Kids) > 0 {
		return false
	}
	l.axioms[symbol+" terminates (decreases *)"] = true
	return true
}

// firstGuess is the first of the measures that is not known to fail, or nil.
func (l *lowerer) firstGuess(guesses []*syntax.Node) (m *measure) {
	for _, guess := range guesses {
		key := l.place() + " decreases " + syntax.Print(guess)
		if l.options.Dropped[key] || contains(guess, syntax.Named) {
			continue
		}
		if l.attempt(func() { l.guessing(key, func() { m = l.measure(syntax.New(syntax.Decreases, "", guess)) }) }) && m.defined != l.False {
			m.guess = key
			l.out.Inferred = append(l.out.Inferred, program.Inferred{Site: l.site(), Clause: "decreases " + m.text()})
			return m
		}
	}
	return nil
}

// loopMeasure takes the loop's measure at its head, and returns the check to make after a pass.
func (l *lowerer) loopMeasure(lp *loop, passes *logic.Term, bounded bool) func(next *logic.Term) {
	var written *syntax.Node
	if at := slices.IndexFunc(lp.clauses.Kids, func(n *syntax.Node) bool { return n.Kind == syntax.Decreases }); at >= 0 {
		written = lp.clauses.Kids[at]
	}
	var before *measure
	switch fn := l.frame.function; {
	case l.unfolding > 0, written == nil && bounded, l.waives(l.frame.symbol, written),
		written == nil && fn != nil && l.waives(fn.ID, fn.Contract.Decreases):
		return func(*logic.Term) {}
	case written != nil:
		l.atHead(lp, passes, func() { before = l.measure(written) })
	case lp.items != nil:
		left := l.Sub(lp.items.length(), passes)
		return func(next *logic.Term) {
			l.check(l.Lt(l.Sub(lp.items.length(), next), left), program.KindTermination, "the loop may never end, as what it runs through may grow")
		}
	default:
		before = l.firstGuess(infer.LoopMeasures(lp.node.Kids[0], lp.body, lp.assigned))
	}
	return func(next *logic.Term) {
		if before == nil {
			l.check(l.False, program.KindTermination, "the loop may never end: no termination measure was found")
			return
		}
		l.atHead(lp, next, func() {
			l.guessing(before.guess, func() {
				l.pointAt(before.clause, func() {
					after := &measure{defined: l.False}
					l.attempt(func() { after = l.measure(before.clause) })
					l.check(l.falls(before, after), program.KindTermination, "`%s` may not fall in a pass, or may be below zero before it", before.text())
				})
			})
		})
	}
}

// functionMeasure is the measure of the current frame's function at its entry, or nil if it has none.
func (l *lowerer) functionMeasure() *measure {
	fn := l.frame.function
	if fn.Contract.Decreases != nil {
		return l.measure(fn.Contract.Decreases)
	}
	guesses := l.recursionMeasures(fn)
	if !fn.Mutual {
		return l.firstGuess(guesses)
	}
	// Each member of a cycle must arrive at the same measures, so there is no second guess.
	if len(guesses) == 0 {
		return nil
	}
	return l.measure(syntax.New(syntax.Decreases, "", guesses[0]))
}

// recursionMeasures guesses measures from a function's signature and precondition alone.
func (l *lowerer) recursionMeasures(fn *program.Function) []*syntax.Node {
	var numbers, lengths []*syntax.Node
	for _, param := range fn.Params.Kids {
		name := syntax.New(syntax.Name, param.Text)
		if param.Kids[0] == nil {
			continue
		}
		switch t := l.annotation(param.Kids[0]); {
		case t.Kind == types.Int && param.Kind != syntax.StarParam:
			numbers = append(numbers, name)
		case t.Inner().Mutable() || isSequence(symbolic.Atom{Type: t}):
			lengths = append(lengths, infer.Length(name))
		}
	}
	return infer.RecursionMeasures(fn.Contract.Requires, numbers, lengths)
}

// checkRecursion checks that the measure falls in a call, if the current frame is that of a member of the target's cycle.
func (l *lowerer) checkRecursion() {
	callee, target := l.frame.function, l.target
	if callee.Cycle == "" || callee.Cycle != target.Cycle || l.unfolding > 0 ||
		l.waives(target.ID, target.Contract.Decreases) || l.waives(callee.ID, callee.Contract.Decreases) {
		return
	}
	via := l.frame.via
	var after *measure
	switch {
	case l.recursion == nil:
	case callee.ID == target.ID:
		l.guessing(l.recursion.guess, func() { after = l.measure(l.recursion.clause) })
	default:
		after = l.functionMeasure()
	}
	if after == nil {
		l.checkAt(via, program.Site{}, l.False, program.KindTermination, "the recursion may never end: no termination measure was found")
		return
	}
	l.guessing(l.recursion.guess, func() {
		l.checkAt(via, program.Site{}, l.falls(l.recursion, after), program.KindTermination,
			"`%s` may not fall in this call, or may be below zero before it", l.recursion.text())
	})
}
