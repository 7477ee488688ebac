package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// An invariant is checked on entry and after each pass, and assumed at the head.
type invariant struct {
	// clause is evaluated if holds is nil.
	clause *syntax.Node
	holds  func(passes *logic.Term) *logic.Term
	// text spells an invariant that has no clause.
	text string
	// guess is set if the prover may drop the invariant.
	guess string
	kind  program.Kind
}

func (l *lowerer) writtenInvariants(lp *loop) []invariant {
	var all []invariant
	if lp.items != nil && lp.items.steady != nil {
		all = append(all, invariant{
			holds: func(*logic.Term) *logic.Term { return lp.items.steady() }, kind: program.KindException,
			text: "what the loop runs through keeps its size and keys",
		})
	}
	for _, clause := range lp.clauses.Kids {
		if clause.Kind == syntax.Invariant {
			all = append(all, invariant{clause: clause.Kids[0], kind: program.KindInvariant})
		}
	}
	return all
}

// invariants lists the written invariants, and then the guesses that still stand.
func (l *lowerer) invariants(lp *loop, e *effects) []invariant {
	all := l.writtenInvariants(lp)
	if l.unfolding > 0 || l.importing {
		return all
	}
	seen := map[string]bool{}
	for _, clause := range l.guessInvariants(lp, e) {
		text := "invariant " + syntax.Print(clause)
		if guess := l.place() + " " + text; !l.options.Dropped[guess] && !seen[text] {
			seen[text] = true
			all = append(all, invariant{clause: clause, guess: guess, kind: program.KindInvariant})
			l.out.Inferred = append(l.out.Inferred, program.Inferred{Site: l.site(), Clause: text})
		}
	}
	return all
}

func clausesOf(invariants []invariant) (clauses []*syntax.Node) {
	for _, inv := range invariants {
		if inv.clause != nil {
			clauses = append(clauses, inv.clause)
		}
	}
	return clauses
}

// evaluate is the condition that an invariant holds, or the fallback for a guess that cannot be lowered.
func (l *lowerer) evaluate(inv invariant, passes, fallback *logic.Term) *logic.Term {
	holds := fallback
	run := func() {
		if inv.holds == nil {
			holds = l.holds(inv.clause)
			return
		}
		var truth *logic.Term
		holds = l.And(l.asClause(func() { truth = inv.holds(passes) }), truth)
	}
	if inv.guess == "" {
		run()
	} else {
		l.attempt(run)
	}
	return holds
}

// guessing runs f with its obligations counted against a guess, if there is one.
func (l *lowerer) guessing(guess string, f func()) {
	outer := l.guess
	if guess != "" {
		l.guess = guess
	}
	f()
	l.guess = outer
}

func (l *lowerer) checkInvariants(lp *loop, invariants []invariant, passes *logic.Term, when string) {
	l.atHead(lp, passes, func() {
		for _, inv := range invariants {
			l.guessing(inv.guess, func() {
				if inv.clause == nil {
					l.check(l.evaluate(inv, passes, l.False), inv.kind, "it may be false%s that %s", when, inv.text)
					return
				}
				l.pointAt(inv.clause, func() {
					l.check(l.evaluate(inv, passes, l.False), inv.kind, "the invariant `%s` may be false%s", inv.clause, when)
				})
			})
		}
	})
}

func (l *lowerer) assumeInvariants(lp *loop, invariants []invariant, passes *logic.Term) {
	l.atHead(lp, passes, func() {
		for _, inv := range invariants {
			l.guessing(inv.guess, func() {
				holds := l.evaluate(inv, passes, l.True)
				l.assume(holds)
				l.learn(holds)
			})
		}
	})
}
