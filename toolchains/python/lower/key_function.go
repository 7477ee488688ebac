package lower

import (
	"slices"

	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// unaryFunction reads an argument such as a sort key. None is the identity. The result is for use in expand.
func (l *lowerer) unaryFunction(n *syntax.Node) func(symbolic.Value) symbolic.Value {
	if n == nil || n.Kind == syntax.None {
		return func(v symbolic.Value) symbolic.Value { return v }
	}
	param := syntax.New(syntax.Name, "<item>")
	body := syntax.New(syntax.Call, "", n, param)
	accepts := func(symbolic.Atom) bool { return true }
	switch {
	case isUnaryLambda(n):
		param, body = syntax.New(syntax.Name, n.Kids[0].Kids[0].Text), n.Kids[1]
	case isName(n):
		l.require(l.eval(n), func(a symbolic.Atom) bool { return a.Kind() != types.None }, n)
	case n.Kind == syntax.Attribute && n.Kids[0].Kind == syntax.Ref && n.Kids[0].Text == "builtins.str" && slices.Contains(textKeys, n.Text):
		body = syntax.New(syntax.Call, "", syntax.New(syntax.Attribute, n.Text, param))
		accepts = func(a symbolic.Atom) bool { return a.Kind() == types.Str }
	case n.Kind == syntax.Attribute && isName(n.Kids[0]):
		l.require(l.eval(n.Kids[0]), func(a symbolic.Atom) bool {
			return isDict(a) && n.Text == "get" || isSequence(a) && (n.Text == "count" || n.Text == "index")
		}, n)
	default:
		unsupported("`%s` as a function", n)
	}
	return func(v symbolic.Value) symbolic.Value {
		l.require(v, accepts, n)
		l.bindLocally(param, v)
		return l.Narrow(l.eval(body), l.state.known)
	}
}

// textKeys lists the methods that have a model as `str.name`.
var textKeys = []string{"lower", "upper", "casefold", "strip", "isdigit", "isalpha"}

func isName(n *syntax.Node) bool { return n.Kind == syntax.Name || n.Kind == syntax.Ref }

func isUnaryLambda(n *syntax.Node) bool {
	if n.Kind != syntax.Lambda || len(n.Kids[0].Kids) != 1 {
		return false
	}
	param := n.Kids[0].Kids[0]
	return param.Kind == syntax.PlainParam && param.Kids[1] == nil
}

// require rules out the cases of a value with which an expression has no model as a function.
func (l *lowerer) require(v symbolic.Value, fits func(symbolic.Atom) bool, function *syntax.Node) {
	for _, c := range l.Narrow(v, l.state.known) {
		l.within(l.Implies(c.When, l.Bool(fits(c.Atom))), "`%s` as a function here", function)
	}
}
