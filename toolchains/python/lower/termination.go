package lower

import (
	"slices"
	"strings"

	"axbuild/toolchains/logic"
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
		before = l.firstGuess(loopMeasures(lp))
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

// loopMeasures guesses measures from the tests that end a while loop.
func loopMeasures(lp *loop) []*syntax.Node {
	guesses := distances(lp.node.Kids[0])
	syntax.Walk(lp.body, func(n *syntax.Node) bool {
		if n.Kind == syntax.If {
			for _, link := range conjuncts(n.Kids[0]) {
				guesses = append(guesses, distances(link)...)
				if low, _, high, ok := ascending(link); ok {
					guesses = append(guesses, arithmetic(low, "-", high))
				} else if link.Kind == syntax.Compare && link.Kids[1].Text == "==" {
					guesses = append(guesses, builtinCall("abs", arithmetic(link.Kids[0], "-", link.Kids[1].Kids[0])))
				}
			}
		}
		return n.Kind == syntax.Block || n.Kind == syntax.If
	})
	for _, name := range lp.assigned {
		guesses = append(guesses, distances(syntax.New(syntax.Name, name))...)
	}
	const mostGuesses = 12
	return guesses[:min(len(guesses), mostGuesses)]
}

// distances guesses how far a test is from becoming false.
func distances(test *syntax.Node) []*syntax.Node {
	if test.Kind == syntax.BoolOp && test.Text == "or" {
		left, right := distances(test.Kids[0]), distances(test.Kids[1])
		if len(left) == 0 || len(right) == 0 {
			return nil
		}
		positive := func(n *syntax.Node) *syntax.Node {
			return builtinCall("max", arithmetic(n, "+", number("1")), number("0"))
		}
		return []*syntax.Node{arithmetic(positive(left[0]), "+", positive(right[0]))}
	}
	var guesses []*syntax.Node
	for _, link := range conjuncts(test) {
		switch low, op, high, ok := ascending(link); {
		case ok && op == "!=":
			guesses = append(guesses, builtinCall("abs", arithmetic(high, "-", low)))
		case ok:
			guesses = append(guesses, arithmetic(high, "-", low))
		case link.Kind == syntax.Unary && link.Text == "not":
			guesses = append(guesses, distances(negation(link.Kids[0]))...)
		case link.Kind == syntax.BoolOp:
			guesses = append(guesses, distances(link)...)
		case link.Kind != syntax.Compare && link.Kind != syntax.True:
			guesses = append(guesses, builtinCall("abs", link), builtinCall("len", link))
		}
	}
	return guesses
}

var opposites = map[string]string{"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!="}

// negation is the opposite of a simple comparison. Any other test measures the same as its opposite.
func negation(test *syntax.Node) *syntax.Node {
	if test.Kind == syntax.Compare && len(test.Kids) == 2 && opposites[test.Kids[1].Text] != "" {
		return comparison(test.Kids[0], opposites[test.Kids[1].Text], test.Kids[1].Kids[0])
	}
	return test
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
	var numbers, lengths, guesses []*syntax.Node
	for _, param := range fn.Params.Kids {
		name := syntax.New(syntax.Name, param.Text)
		if param.Kids[0] == nil {
			continue
		}
		switch t := l.annotation(param.Kids[0]); {
		case t.Kind == types.Int && param.Kind != syntax.StarParam:
			numbers = append(numbers, name)
		case t.Mutable() || isSequence(symbolic.Atom{Type: t}):
			lengths = append(lengths, builtinCall("len", name))
		}
	}
	for _, clause := range fn.Contract.Requires {
		for _, link := range conjuncts(clause.Condition) {
			if low, op, high, ok := ascending(link); ok && op != "!=" && low.Kind == syntax.Name && high.Kind != syntax.Int {
				guesses = append(guesses, arithmetic(high, "-", low))
			}
		}
	}
	guesses = slices.Concat(guesses, numbers, lengths)
	for _, low := range numbers {
		for _, high := range slices.Concat(lengths, numbers) {
			if high != low {
				guesses = append(guesses, arithmetic(high, "-", low))
			}
		}
		guesses = append(guesses, builtinCall("abs", low))
	}
	return guesses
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
