package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// A judgement is how a test comes out: true, false, or neither because it raises.
type judgement struct {
	yes, no *logic.Term
	// ok is yes or no, in a simpler form.
	ok     *logic.Term
	raises []thrown
}

func (j judgement) negated() judgement { return judgement{j.no, j.yes, j.ok, j.raises} }

// aside runs f off the current path, supposing a condition, and leaves no trace
// but steps. It returns the condition for f to finish, and what f may raise instead.
func (l *lowerer) aside(supposing *logic.Term, f func()) (finishes *logic.Term, raises []thrown) {
	outer, before, mark, epoch := l.context, l.state, len(l.jumps), l.Now
	l.ambient, l.readOnly = l.And(l.ambient, before.guard, supposing), &epoch
	l.state.guard, l.state.known = l.True, l.And(before.known, supposing)
	f()
	finishes = l.state.guard
	for _, j := range l.catch(mark, raising) {
		raises = append(raises, j.thrown)
	}
	l.context, l.state = outer, before
	return finishes, raises
}

// asClause runs f as part of a contract: aside, and with exceptions as mere outcomes.
func (l *lowerer) asClause(f func()) (finishes *logic.Term) {
	finishes, _ = l.aside(l.True, func() {
		l.inClause, l.catching = true, true
		f()
	})
	return finishes
}

// holds is the condition that a clause is true, and does not raise.
func (l *lowerer) holds(clause *syntax.Node) (yes *logic.Term) {
	l.asClause(func() { yes = l.judge(l.True, clause).yes })
	return yes
}

func (l *lowerer) assumeClause(clause *syntax.Node) {
	yes := l.holds(clause)
	l.assume(yes)
	l.learn(yes)
}

// checkClause asks for a proof of a clause. The message has a verb for the clause.
func (l *lowerer) checkClause(clause *syntax.Node, kind program.Kind, format string) {
	l.pointAt(clause, func() {
		yes := l.holds(clause)
		l.check(yes, kind, format, clause)
		l.learn(yes)
	})
}

// judge evaluates a test aside. It follows connectives and quantifiers itself,
// so that a quantifier in a clause becomes one quantifier of one polarity.
func (l *lowerer) judge(supposing *logic.Term, n *syntax.Node) (j judgement) {
	if supposing == l.False {
		return judgement{l.True, l.False, l.True, nil}
	}
	switch kind, quantifier := l.quantifierIn(n); {
	case n.Kind == syntax.BoolOp && n.Text == "and":
		return l.both(supposing, l.judge(supposing, n.Kids[0]), n.Kids[1], false)
	case n.Kind == syntax.BoolOp:
		return l.both(supposing, l.judge(supposing, n.Kids[0]).negated(), n.Kids[1], true).negated()
	case n.Kind == syntax.Implies && n.Text == "":
		return l.both(supposing, l.judge(supposing, n.Kids[0]), n.Kids[1], true).negated()
	case n.Kind == syntax.Unary && n.Text == "not":
		return l.judge(supposing, n.Kids[0]).negated()
	case quantifier != nil:
		return l.judgeQuantifier(supposing, quantifier, kind == syntax.Exists)
	}
	return l.judgeBy(supposing, func() *logic.Term { return l.test(n) })
}

// judgeBy is judge for a test that Go code makes.
func (l *lowerer) judgeBy(supposing *logic.Term, test func() *logic.Term) (j judgement) {
	var truth *logic.Term
	j.ok, j.raises = l.aside(supposing, func() { truth = test() })
	j.yes, j.no = l.And(j.ok, truth), l.And(j.ok, l.Not(truth))
	return j
}

// both judges `first and second`, or `first and not second`.
func (l *lowerer) both(supposing *logic.Term, first judgement, second *syntax.Node, negate bool) judgement {
	next := l.judge(l.And(supposing, first.yes), second)
	if negate {
		next = next.negated()
	}
	return l.then(first, next)
}

// then is the conjunction of first and of next, which is evaluated only if first is true.
func (l *lowerer) then(first, next judgement) judgement {
	j := judgement{yes: l.And(first.yes, next.yes), raises: slices.Concat(first.raises, next.raises)}
	j.ok = l.And(first.ok, l.Implies(first.yes, next.ok))
	if first.ok == l.True {
		j.no = l.Or(first.no, next.no)
	} else {
		j.no = l.Or(first.no, l.And(first.ok, next.no))
	}
	return j
}

// settle brings a judgement onto the current path, and returns its truth.
func (l *lowerer) settle(j judgement) *logic.Term {
	l.raiseOneOf(l.Not(j.ok), j.raises)
	return j.yes
}

// old evaluates an expression in the state at entry.
func (l *lowerer) old(n *syntax.Node) symbolic.Value {
	now := l.state
	l.state.heap = l.frame.entry
	if n.Kind == syntax.Where {
		l.state.locals = nil
	}
	for _, param := range l.frame.params {
		if n.Kind == syntax.Where || !slices.Contains(l.shadowed, param.Name) {
			l.set(param.Name, param.Value)
		}
	}
	v := l.eval(n.Kids[0])
	if n.Kind == syntax.Old && n.Text != "" {
		shallow(symbolic.TypeOf(v), n.Text == syntax.OldCopied)
	}
	v, l.earlier[l.state.heap] = symbolic.Freeze(v, l.state.heap), true
	l.state.heap, l.state.locals = now.heap, now.locals
	return v
}

// shallow refuses a snapshot that would go on sharing a container with the live value.
func shallow(t *types.Type, copied bool) {
	for _, member := range t.Members() {
		if member.Mutable() && !copied {
			unsupported("a snapshot that shares a `%s` with the live value", member)
		}
		for _, arg := range member.Args {
			shallow(arg, false)
		}
	}
}

func (l *lowerer) fresh(v symbolic.Value) symbolic.Value {
	return l.BoolValue(l.eachTest(v, func(a symbolic.Atom) *logic.Term {
		if !hasIdentity(a) {
			unsupported("`fresh` of a `%s`", a.Type)
		}
		return l.BornAfter(a.Term, l.frame.entryEpoch)
	}))
}

// hasIdentity reports whether an atom is a reference that says when its object was made.
func hasIdentity(a symbolic.Atom) bool {
	return a.Type.Inner().Mutable() && !a.Type.Facade.Abstract() || a.Kind() == types.Object
}
