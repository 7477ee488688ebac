package runtime

import (
	"slices"
	"strconv"

	"axbuild/toolchains/python/syntax"
)

// These build the plain Python that checks are made of.

type node = syntax.Node

func name(text string) *node                { return syntax.New(syntax.Name, text) }
func text(value string) *node               { return syntax.New(syntax.Str, value) }
func number(value int) *node                { return syntax.New(syntax.Int, strconv.Itoa(value)) }
func none() *node                           { return syntax.New(syntax.None, "") }
func tuple(items ...*node) *node            { return syntax.New(syntax.Tuple, "", items...) }
func block(statements ...*node) *node       { return syntax.New(syntax.Block, "", statements...) }
func not(value *node) *node                 { return syntax.New(syntax.Unary, "not", value) }
func do(value *node) *node                  { return syntax.New(syntax.ExprStmt, "", value) }
func assign(target, value *node) *node      { return syntax.New(syntax.Assign, "", value, target) }
func keyword(key string, value *node) *node { return syntax.New(syntax.Keyword, key, value) }
func global(symbol string) *node            { return syntax.New(syntax.Ref, symbol) }
func dot(object *node, field string) *node  { return syntax.New(syntax.Attribute, field, object) }

func truth(value bool) *node {
	if value {
		return syntax.New(syntax.True, "")
	}
	return syntax.New(syntax.False, "")
}

func compare(left *node, operator string, right *node) *node {
	return syntax.New(syntax.Compare, "", left, syntax.New(syntax.Comparand, operator, right))
}

func call(function *node, arguments ...*node) *node {
	return syntax.New(syntax.Call, "", append([]*node{function}, arguments...)...)
}

func parameters(names []string) *node {
	return syntax.New(syntax.Params, "", each(names, func(name string) *node {
		return syntax.New(syntax.PlainParam, name, nil, nil)
	})...)
}

func lambda(body *node, names ...string) *node {
	return syntax.New(syntax.Lambda, "", parameters(names), body)
}

func def(name string, names []string, body *node) *node {
	return syntax.New(syntax.Def, name, parameters(names), nil, body, syntax.New(syntax.Decorators, ""), nil)
}

func each[In, Out any](items []In, convert func(In) Out) []Out {
	converted := make([]Out, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func parameterNames(params *node) []string {
	return each(params.Kids, func(param *node) string { return param.Text })
}

// contains reports whether a tree has a node of one of the kinds.
func contains(root *node, kinds ...syntax.Kind) bool {
	return has(root, func(n *node) bool { return slices.Contains(kinds, n.Kind) })
}

func has(root *node, test func(*node) bool) bool {
	found := false
	syntax.Walk(root, func(n *node) bool {
		found = found || test(n)
		return !found
	})
	return found
}
