package syntax

import (
	"slices"
	"strings"
)

// Rewrite gives n with each kid replaced by what change returns for it. It
// copies n only if a kid changes, and never calls change with nil.
func Rewrite(n *Node, change func(*Node) *Node) *Node {
	result := n
	for i, kid := range n.Kids {
		if kid == nil {
			continue
		}
		if changed := change(kid); changed != kid {
			if result == n {
				result = &Node{Kind: n.Kind, ID: n.ID, Text: n.Text, Kids: slices.Clone(n.Kids)}
			}
			result.Kids[i] = changed
		}
	}
	return result
}

// Renumber copies a tree, parents first, with the IDs that it is given for the old ones.
func Renumber(n *Node, id func(old int32) int32) *Node {
	nodeCount, kidCount := 0, 0
	Walk(n, func(n *Node) bool {
		nodeCount, kidCount = nodeCount+1, kidCount+len(n.Kids)
		return true
	})
	nodes, kids := make([]Node, 0, nodeCount), make([]*Node, kidCount)
	var clone func(*Node) *Node
	clone = func(old *Node) *Node {
		if old == nil {
			return nil
		}
		nodes = append(nodes, Node{Kind: old.Kind, ID: id(old.ID), Text: old.Text})
		n := &nodes[len(nodes)-1]
		if count := len(old.Kids); count > 0 {
			n.Kids, kids = kids[:count:count], kids[count:]
		}
		for i, kid := range old.Kids {
			n.Kids[i] = clone(kid)
		}
		return n
	}
	return clone(n)
}

// Bindings calls visit for each name that n binds or deletes in the scope that
// it stands in, with the node that names it. It passes over Defined nodes.
func Bindings(n *Node, visit func(name string, at *Node)) {
	WalkScope(n, func(n *Node) {
		for _, target := range Targets(n) {
			targetNames(target, visit)
		}
		switch n.Kind {
		case Def, AsyncDef, ClassDef:
			visit(n.Text, n)
		case Alias:
			if n.Kids[0] != nil {
				visit(n.Kids[0].Text, n)
			} else if first, _, _ := strings.Cut(n.Text, "."); first != "*" {
				visit(first, n)
			}
		}
	})
}

// Targets gives the kids that n stores to or deletes, some of which may be nil.
// A comprehension's are left out, because they have a scope of their own.
func Targets(n *Node) []*Node {
	switch n.Kind {
	case Assign, WithItem, MatchAs:
		return n.Kids[1:]
	case AugAssign, AnnAssign, For, Named, TypeAlias, MatchStar, MatchMapping:
		return n.Kids[:1]
	case Handler:
		return n.Kids[1:2]
	case Delete:
		return n.Kids
	}
	return nil
}

func targetNames(target *Node, visit func(name string, at *Node)) {
	Walk(target, func(n *Node) bool {
		if n.Kind == Name {
			visit(n.Text, n)
		}
		return n.Kind == Tuple || n.Kind == List || n.Kind == Starred
	})
}

// WalkScope visits n and its descendants, parents first, but not the body of
// any def, class or lambda.
func WalkScope(n *Node, visit func(*Node)) {
	if n == nil {
		return
	}
	visit(n)
	body := bodyIndex(n)
	for i, kid := range n.Kids {
		if i != body {
			WalkScope(kid, visit)
		}
	}
}

// bodyIndex says which kid is a scope of its own, or is -1.
func bodyIndex(n *Node) int {
	switch n.Kind {
	case Def, AsyncDef:
		return 2
	case ClassDef, Lambda:
		return 1
	}
	return -1
}

// Locals gives the names that are local to a function. Its body may be nil.
func Locals(params, body *Node) map[string]bool {
	locals := map[string]bool{}
	for _, param := range params.Kids {
		locals[param.Text] = true
	}
	Bindings(body, func(name string, _ *Node) { locals[name] = true })
	WalkScope(body, func(n *Node) {
		if n.Kind == Global || n.Kind == Nonlocal {
			for _, name := range n.Kids {
				delete(locals, name.Text)
			}
		}
	})
	return locals
}

// Nonlocals lists the variables that the functions inside a body may bind.
func Nonlocals(body *Node) (names []string) {
	Walk(body, func(n *Node) bool {
		if n.Kind == Nonlocal {
			for _, name := range n.Kids {
				names = append(names, name.Text)
			}
		}
		return true
	})
	return names
}

// Rebound gives the names that a body binds, and those that the functions inside it may.
func Rebound(body *Node) map[string]bool {
	rebound := map[string]bool{}
	Bindings(body, func(name string, _ *Node) { rebound[name] = true })
	for _, name := range Nonlocals(body) {
		rebound[name] = true
	}
	return rebound
}

// Substitute rewrites an expression from the top down. It calls replace with
// each node and the names that lambdas, comprehensions and quantifiers bind
// around it, and looks inside the nodes for which replace returns nil. It does
// not look inside a Where, which has a scope of its own.
func Substitute(n *Node, replace func(n *Node, bound []string) *Node) *Node {
	return substitute(n, nil, replace)
}

func substitute(n *Node, bound []string, replace func(*Node, []string) *Node) *Node {
	if replaced := replace(n, bound); replaced != nil {
		return replaced
	}
	within := func(names []string) func(*Node) *Node {
		return func(kid *Node) *Node { return substitute(kid, names, replace) }
	}
	inner, outside := innerScope(n, bound)
	switch {
	case n.Kind == Where:
		return n
	case outside == nil:
		return Rewrite(n, within(bound))
	}
	var change func(*Node) *Node
	change = func(kid *Node) *Node {
		switch {
		case kid == outside:
			return within(bound)(kid)
		case kid.Kind == CompFor:
			return Rewrite(kid, change)
		}
		return within(inner)(kid)
	}
	return Rewrite(n, change)
}

// innerScope gives the names bound inside n, and the part of n that does not
// see them. That part is nil if n binds nothing.
func innerScope(n *Node, bound []string) (inner []string, outside *Node) {
	inner = slices.Clip(bound)
	switch n.Kind {
	case Lambda:
		for _, param := range n.Kids[0].Kids {
			inner = append(inner, param.Text)
		}
		return inner, n.Kids[0]
	case ListComp, SetComp, DictComp, Generator, Forall, Exists:
		for _, binder := range n.Kids[1:] {
			targetNames(binder.Kids[0], func(name string, _ *Node) { inner = append(inner, name) })
		}
		return inner, n.Kids[1].Kids[1]
	}
	return bound, nil
}

// FreeNames calls visit with each Name that an expression takes from around it.
func FreeNames(n *Node, visit func(name *Node)) {
	Substitute(n, func(n *Node, bound []string) *Node {
		if n.Kind == Name && !slices.Contains(bound, n.Text) {
			visit(n)
		}
		return nil
	})
}

// Path splits a name or a chain of attributes of one, such as `a.b.c`, into its
// root and the attributes after it, such as ".b.c".
func Path(n *Node) (root *Node, attributes string) {
	for n.Kind == Attribute {
		n, attributes = n.Kids[0], "."+n.Text+attributes
	}
	return n, attributes
}
