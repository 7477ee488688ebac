package link

import (
	"slices"

	"axbuild/toolchains/python/syntax"
)

// clauseKind says which forms of the clause language a place allows.
type clauseKind uint8

const (
	notClause   clauseKind = iota
	entryClause            // a precondition, a measure, a class invariant, or the inside of old()
	ghostClause            // in a body
	raisesClause
	ensuresClause
)

func (c code) asClause(kind clauseKind) code {
	c.clause, c.unrun, c.inAssert, c.now = kind, true, false, 0
	return c
}

// function gives the scope of the outermost function, or nil.
func (c code) function() *env {
	for e := c.env; e != nil; e = e.outer {
		if e.params != nil {
			return e
		}
	}
	return nil
}

// isParam reports whether a name here is a parameter of the outermost function.
func (c code) isParam(name string) bool {
	scope := c.scopeOf(name)
	return scope != nil && scope.params != nil && findParam(scope.params, name) != nil
}

func findParam(params *syntax.Node, name string) *syntax.Node {
	if i := slices.IndexFunc(params.Kids, func(p *syntax.Node) bool { return p.Text == name }); i >= 0 {
		return params.Kids[i]
	}
	return nil
}

// namedForm rewrites a name that is a word of the clause language, and gives nil for any other.
func (c code) namedForm(n *syntax.Node) *syntax.Node {
	if c.clause == notClause || c.inAssert || n.Text != "result" && n.Text != "old" && n.Text != "loop_index" {
		return nil
	}
	if n.Text != "loop_index" && c.isParam(n.Text) {
		c.invalid(n, "`%s` is both a parameter and a word of the clause language: rename the parameter", n.Text)
		return n
	}
	switch {
	case c.scopeOf(n.Text) != nil:
	case n.Text == "loop_index" && c.inFor:
		return replace(n, syntax.LoopIndex, "")
	case n.Text == "result" && (c.clause == ensuresClause || c.lookup(c.file, n.Text, true).kind == meansNothing):
		return c.restricted(replace(n, syntax.Result, ""))
	}
	return nil
}

// restricted rewrites a node that some kinds of clause forbid.
func (c code) restricted(n *syntax.Node) *syntax.Node {
	switch {
	case c.clause == notClause:
	case n.Kind == syntax.Result:
		if c.clause != ensuresClause {
			c.invalid(n, "`result` has a value only in a postcondition, outside `old`")
		}
	case n.Kind == syntax.Where:
		if f := c.function(); f != nil {
			c.env = &env{outer: f.outer, locals: syntax.Locals(f.params, nil), params: f.params}
		}
		c.clause, c.inFor = entryClause, false
	case n.Kind == syntax.Old:
		c.clause = entryClause
	case !c.inAssert:
		c.invalid(n, "a clause cannot assign, await or yield")
	}
	return c.kids(n)
}

// A form is a construct of the clause language that is spelt like a call.
type form struct {
	name     string
	kind     syntax.Kind
	min, max int
	usage    string
}

var forms = [...]form{
	{"implies", syntax.Implies, 2, 2, "implies(premise, conclusion)"},
	{"old", syntax.Old, 1, 1, "old(value)"},
	{"fresh", syntax.Fresh, 1, 1, "fresh(value)"},
	{"is_shape", syntax.IsShape, 1, 2, "is_shape(value) or is_shape(value, Class)"},
	{"is_valid", syntax.IsValid, 1, 2, "is_valid(value) or is_valid(value, Class)"},
}

func (c code) call(n *syntax.Node) *syntax.Node {
	callee := n.Kids[0]
	inClause := c.clause != notClause && !c.inAssert
	if inClause && callee.Kind == syntax.Attribute && callee.Text == "re_match" {
		operands := append([]*syntax.Node{callee.Kids[0]}, n.Kids[1:]...)
		return c.form(n, form{"re_match", syntax.ReMatch, 2, 2, "text.re_match(pattern)"}, operands)
	}
	if callee.Kind == syntax.Name && (inClause || c.inAssert) {
		for _, f := range forms {
			if f.name == callee.Text && c.means(f) {
				return c.form(n, f, n.Kids[1:])
			}
		}
	}
	function := c.rewrite(callee)
	return mapKids(n, func(i int, argument *syntax.Node) *syntax.Node {
		switch symbol := symbolOf(function); {
		case i == 0:
			return function
		case symbol == "typing.cast" && i == 1:
			return c.annotation(argument)
		case symbol == "typing.TypeVar" && argument.Kind == syntax.Keyword && argument.Text == "bound":
			return replace(argument, argument.Kind, argument.Text, c.annotation(argument.Kids[0]))
		}
		return c.rewrite(argument)
	})
}

// means reports whether a form's name has no other meaning here.
func (c code) means(f form) bool {
	if c.inAssert {
		return f.kind == syntax.Implies && c.scopeOf(f.name) == nil && c.lookup(c.file, f.name, false).kind == meansNothing
	}
	if c.scopeOf(f.name) != nil {
		return f.kind != syntax.Old || !c.isParam(f.name)
	}
	found := c.lookup(c.file, f.name, true)
	return found.implication || found.kind == meansNothing || found.kind == meansExternal || found.isVariable()
}

func (c code) form(n *syntax.Node, f form, operands []*syntax.Node) *syntax.Node {
	if len(operands) < f.min || len(operands) > f.max || slices.ContainsFunc(operands, func(operand *syntax.Node) bool {
		return isKind(operand, syntax.Keyword, syntax.Starred, syntax.DoubleStarred)
	}) {
		c.invalid(n, "`%s` is written %s", f.name, f.usage)
		return replace(n, syntax.Unresolved, "`"+f.name+"` has the wrong arguments")
	}
	result := replace(n, f.kind, "", make([]*syntax.Node, f.max)...)
	copy(result.Kids, operands)
	switch {
	case c.inAssert:
		result.Text = "undefined"
	case f.kind == syntax.Old && c.clause == entryClause:
		c.invalid(n, "`old` has no earlier state to refer to here")
	case f.kind == syntax.Fresh && c.clause == entryClause:
		c.invalid(n, "`fresh` has no meaning before the call has run")
	}
	return c.rewrite(result)
}
