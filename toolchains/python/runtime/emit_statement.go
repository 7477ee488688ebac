package runtime

import (
	"strconv"

	"axbuild/toolchains/python/syntax"
)

func (s scope) block(n *node) *node {
	var statements []*node
	for _, statement := range n.Kids {
		if s.guards != nil {
			statements = append(statements, s.bare(statement)...)
			continue
		}
		s.at = s.site(statement)
		statements = append(append(statements, do(name(mark(s.at)))), s.statement(statement)...)
	}
	return block(statements...)
}

// bare is a statement with no checks, for code that is proved.
func (s scope) bare(n *node) []*node {
	kids := n.Kids
	switch n.Kind {
	case syntax.Return, syntax.AugAssign:
		return []*node{s.copy(n)}
	case syntax.Assert:
		return []*node{s.assertion(kids[0])}
	case syntax.GhostAssert:
		return nil
	case syntax.While:
		return []*node{syntax.New(n.Kind, "", s.expression(kids[0]), s.block(kids[1]), s.block(kids[2]), block())}
	case syntax.For:
		return []*node{syntax.New(n.Kind, n.Text, s.expression(kids[0]), s.expression(kids[1]), s.block(kids[2]), s.block(kids[3]), block())}
	default:
		return s.statement(n)
	}
}

// assertion is an assert statement that `python -O` keeps, as proofs count on its effects.
func (s scope) assertion(condition *node) *node {
	raise := syntax.New(syntax.Raise, "", s.ref("builtins.AssertionError"), nil)
	return syntax.New(syntax.If, "", not(s.expression(condition)), block(raise), block())
}

func (s scope) statement(n *node) []*node {
	kids := n.Kids
	switch n.Kind {
	case syntax.Return:
		if s.inner {
			return []*node{s.copy(n)}
		}
		return []*node{assign(dot(name(s.callName()), "exit"), number(s.at)), s.copy(n)}
	case syntax.ExprStmt, syntax.Assign, syntax.Delete, syntax.Pass, syntax.Break, syntax.Continue, syntax.Raise, syntax.Nonlocal:
		return []*node{s.copy(n)}
	case syntax.AugAssign:
		update := syntax.New(n.Kind, n.Text, s.expression(kids[0]), s.rightOperand(n.Text, kids[1]))
		if kids[0].Kind == syntax.Name && (n.Text == "*" || n.Text == "**") {
			return []*node{update, do(s.world("weigh", kids[0]))}
		}
		return []*node{update}
	case syntax.AnnAssign: // CPython does not evaluate a local annotation
		return []*node{syntax.New(n.Kind, "", s.expression(kids[0]), none(), s.expression(kids[2]))}
	case syntax.Global, syntax.Proof: // linking has resolved the names, and a lemma is never run
		return []*node{syntax.New(syntax.Pass, "")}
	case syntax.Assert:
		failed := s.running("fail_assert", number(s.assertSite(kids[0], true)))
		return []*node{syntax.New(syntax.If, "", not(s.expression(kids[0])), block(do(failed)), block())}
	case syntax.Import, syntax.FromImport:
		return s.imports(n)
	case syntax.GhostAssert:
		return []*node{do(s.running("claim", text("assertion"), tuple(s.claim(kids[0]))))}
	default:
		return []*node{s.compound(n)}
	}
}

func (s scope) compound(n *node) *node {
	kids := n.Kids
	switch n.Kind {
	case syntax.If:
		return s.conditional(n)
	case syntax.While:
		head := s.running("claim", text("invariant"), s.invariants(kids[3]))
		test := syntax.New(syntax.BoolOp, "and", head, s.expression(kids[0]))
		return syntax.New(n.Kind, "", test, s.block(kids[1]), s.block(kids[2]), block())
	case syntax.For:
		return s.forLoop(n)
	case syntax.Try:
		parts := append(each(kids[:3], s.block), each(kids[3:], s.compound)...)
		return syntax.New(n.Kind, n.Text, parts...)
	case syntax.Handler:
		body := s.block(kids[2]).Kids
		if s.guards == nil {
			body = append([]*node{do(s.world("screen"))}, body...)
		}
		return syntax.New(n.Kind, "", s.expression(kids[0]), s.expression(kids[1]), block(body...))
	case syntax.With:
		return syntax.New(n.Kind, n.Text, append([]*node{s.block(kids[0])}, each(kids[1:], s.expression)...)...)
	case syntax.Match:
		return syntax.New(n.Kind, "", append([]*node{s.expression(kids[0])}, each(kids[1:], s.compound)...)...)
	case syntax.Case:
		return syntax.New(n.Kind, "", s.pattern(kids[0]), s.expression(kids[1]), s.block(kids[2]))
	case syntax.Def:
		return s.nestedDef(n)
	case syntax.ClassDef:
		return s.nestedClass(n)
	default:
		return do(s.refuse("replay cannot run a type alias or a coroutine inside a function"))
	}
}

// conditional keeps an elif chain flat, since CPython limits indentation.
func (s scope) conditional(n *node) *node {
	test, then, rest := s.located(n.Kids[0], scope.expression), s.block(n.Kids[1]), n.Kids[2]
	if len(rest.Kids) == 1 && rest.Kids[0].Kind == syntax.If {
		return syntax.New(n.Kind, "", test, then, block(s.conditional(rest.Kids[0])))
	}
	return syntax.New(n.Kind, "", test, then, s.block(rest))
}

// pattern only renames, because a pattern may hold no call and no brackets.
func (s scope) pattern(n *node) *node {
	if n == nil || n.Kind == syntax.Ref || n.Kind == syntax.Unresolved {
		return s.expression(n)
	}
	return syntax.New(n.Kind, n.Text, each(n.Kids, s.pattern)...)
}

func (s scope) forLoop(n *node) *node {
	target, iterable := s.expression(n.Kids[0]), s.expression(n.Kids[1])
	index := loopIndex(n.Kids[0], n.Kids[1])
	s.loop = s.Prefix + "_loop" + strconv.Itoa(s.at)
	passes := s.running("loop", iterable, truth(len(index) > 0), s.invariants(n.Kids[4], index...))
	named, body := syntax.New(syntax.Named, "", name(s.loop), passes), s.block(n.Kids[2])
	s.loop = ""
	return syntax.New(n.Kind, n.Text, target, named, body, s.block(n.Kids[3]), block())
}

// loopIndex gives the name, if there is one, that invariants see with its next value.
func loopIndex(target, iterable *node) []string {
	unpacks := (target.Kind == syntax.Tuple || target.Kind == syntax.List) && len(target.Kids) > 0
	if calls(iterable, "builtins.enumerate") && unpacks {
		target = target.Kids[0]
	} else if !calls(iterable, "builtins.range") {
		return nil
	}
	if target.Kind != syntax.Name {
		return nil
	}
	return []string{target.Text}
}

// invariants leaves out the measures: one that fails to fall does not show that a loop is endless.
func (s scope) invariants(clauses *node, index ...string) *node {
	var claims []*node
	for _, clause := range clauses.Kids {
		if clause.Kind == syntax.Invariant {
			claims = append(claims, s.claim(clause.Kids[0], index...))
		}
	}
	return tuple(claims...)
}

func (s scope) claim(condition *node, names ...string) *node {
	return tuple(number(s.site(condition)), lambda(s.expression(condition), names...))
}
