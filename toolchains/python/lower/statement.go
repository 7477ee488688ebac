package lower

import (
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
)

func (l *lowerer) block(n *syntax.Node) {
	for _, statement := range n.Kids {
		if l.dead() {
			return
		}
		outer := l.visit(statement)
		l.statement(statement)
		l.at = outer
	}
}

func (l *lowerer) statement(n *syntax.Node) {
	switch n.Kind {
	case syntax.Pass, syntax.Global, syntax.Nonlocal:
	case syntax.Def:
		l.define(n)
	case syntax.ExprStmt:
		if n.Kids[0].Kind != syntax.Ellipsis && n.Kids[0].Kind != syntax.Str {
			l.eval(n.Kids[0])
		}
	case syntax.Assign:
		v := l.eval(n.Kids[0])
		for _, target := range n.Kids[1:] {
			l.assign(target, v)
		}
	case syntax.AugAssign:
		l.augment(n)
	case syntax.AnnAssign:
		l.annotate(n)
	case syntax.Delete:
		for _, target := range n.Kids {
			l.delete(target)
		}
	case syntax.Return:
		l.returnStatement(n)
	case syntax.Break:
		l.jump(jump{kind: breaking})
	case syntax.Continue:
		l.jump(jump{kind: continuing})
	case syntax.Raise:
		l.raiseStatement(n)
	case syntax.Assert:
		l.assert(n)
	case syntax.GhostAssert:
		if !l.inClause {
			l.checkClause(n.Kids[0], program.KindAssertion, "`%s` may be false")
		}
	case syntax.Proof:
		l.applyLemma(n.Kids[0])
	case syntax.If:
		l.branch(l.test(n.Kids[0]), l.blockLater(n.Kids[1]), l.blockLater(n.Kids[2]))
	case syntax.While:
		l.whileLoop(n)
	case syntax.For:
		l.forLoop(n)
	case syntax.Try:
		l.try(n)
	case syntax.With:
		l.with(n)
	case syntax.Match:
		l.match(n)
	default:
		unsupported("%s", constructName(n))
	}
}

func (l *lowerer) blockLater(n *syntax.Node) func() symbolic.Value {
	return func() symbolic.Value {
		l.block(n)
		return nil
	}
}

func (l *lowerer) returnStatement(n *syntax.Node) {
	v := l.NoneValue()
	if n.Kids[0] != nil {
		v = l.eval(n.Kids[0])
	}
	l.jump(jump{kind: returning, path: path{value: l.Narrow(v, l.state.known)}})
}

// assert is an obligation, even where a handler would catch its failure. In a
// function that a clause calls, it only makes the clause fail.
func (l *lowerer) assert(n *syntax.Node) {
	holds := l.test(n.Kids[0])
	if l.inClause {
		l.raiseIf(l.Not(holds), "AssertionError", "")
		return
	}
	l.pointAt(n.Kids[0], func() { l.check(holds, program.KindAssertion, "`%s` may be false", n.Kids[0]) })
	l.learn(holds)
}

// applyLemma assumes what a call would establish, and does not make it.
func (l *lowerer) applyLemma(call *syntax.Node) {
	if l.inClause {
		return
	}
	finishes, _ := l.aside(l.True, func() {
		l.catching = true
		l.eval(call)
	})
	l.check(finishes, program.KindPrecondition, "`%s` may raise", call)
}
