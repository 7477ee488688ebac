package runtime

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/syntax"
)

// imports binds each name to what linking found, since no module of the workspace is ever imported.
func (s scope) imports(n *node) (statements []*node) {
	for _, alias := range n.Kids {
		if n.Kind == syntax.Import && strings.Contains(alias.Text, ".") && alias.Kids[1].Kind == syntax.Ref {
			statements = append(statements, do(s.ref(alias.Text))) // it loads the submodule
		}
		syntax.Bindings(alias, func(bound string, _ *node) {
			statements = append(statements, assign(name(bound), s.expression(alias.Kids[1])))
		})
	}
	return statements
}

func (s scope) nestedDef(n *node) *node {
	inner := s.binding(parameterNames(n.Kids[0])...)
	inner.inner, inner.loop = true, ""
	// The checks drop annotations, which these decorators read.
	if mentions(n.Kids[3], "functools.singledispatch", pydantic+".") {
		return do(s.refuse("replay cannot run a decorator that reads annotations"))
	}
	return syntax.New(n.Kind, n.Text, s.expression(n.Kids[0]), nil, inner.block(n.Kids[2]), s.expression(n.Kids[3]), nil)
}

func (s scope) nestedClass(n *node) *node {
	annotates := func(statement *node) bool { return statement.Kind == syntax.AnnAssign }
	if n.Kids[3] != nil || slices.ContainsFunc(n.Kids[1].Kids, annotates) {
		return do(s.refuse("replay cannot run a class with annotated fields inside a function"))
	}
	inner := s
	inner.inner, inner.loop = true, ""
	return syntax.New(n.Kind, n.Text, s.expression(n.Kids[0]), inner.block(n.Kids[1]), s.expression(n.Kids[2]), nil)
}

// mentions reports whether a tree has a symbol that starts in one of some ways.
func mentions(root *node, starts ...string) bool {
	return has(root, func(n *node) bool {
		return n.Kind == syntax.Ref && slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(n.Text, start) })
	})
}

// needsEventLoop reports whether a coroutine does more than await others.
func needsEventLoop(body *node) bool {
	return has(body, func(n *node) bool {
		return n.Text == "async" && slices.Contains([]syntax.Kind{syntax.For, syntax.With, syntax.CompFor}, n.Kind) ||
			n.Kind == syntax.Yield
	})
}
