// Package infer guesses loop invariants, termination measures and contracts, as clauses.
//
// Nothing here is trusted. The prover checks each guess as if the user had
// written it, and drops those that fail.
package infer

import (
	"strconv"

	"axbuild/toolchains/python/syntax"
)

func name(text string) *syntax.Node { return syntax.New(syntax.Name, text) }

// Number is an int literal.
func Number(n int64) *syntax.Node {
	if n < 0 {
		return syntax.New(syntax.Unary, "-", Number(-n))
	}
	return syntax.New(syntax.Int, strconv.FormatInt(n, 10))
}

// Length is len(n).
func Length(n *syntax.Node) *syntax.Node { return builtin("len", n) }

func builtin(function string, args ...*syntax.Node) *syntax.Node {
	return syntax.New(syntax.Call, "", append([]*syntax.Node{syntax.New(syntax.Ref, "builtins."+function)}, args...)...)
}

func isBuiltin(n *syntax.Node, function string) bool {
	return n.Kind == syntax.Call && n.Kids[0].Kind == syntax.Ref && n.Kids[0].Text == "builtins."+function
}

func compare(left *syntax.Node, op string, right *syntax.Node) *syntax.Node {
	return syntax.New(syntax.Compare, "", left, syntax.New(syntax.Comparand, op, right))
}

func binary(left *syntax.Node, op string, right *syntax.Node) *syntax.Node {
	return syntax.New(syntax.Binary, op, left, right)
}

func plus(n *syntax.Node, offset int64) *syntax.Node {
	switch {
	case offset == 0:
		return n
	case offset < 0:
		return binary(n, "-", Number(-offset))
	}
	return binary(n, "+", Number(offset))
}

func not(n *syntax.Node) *syntax.Node { return syntax.New(syntax.Unary, "not", n) }

func index(sequence, at *syntax.Node) *syntax.Node {
	return syntax.New(syntax.Subscript, "", sequence, at)
}

func slice(sequence, low, high *syntax.Node) *syntax.Node {
	return index(sequence, syntax.New(syntax.Slice, "", low, high, nil))
}

// quantify is `forall variable in range(low, high) :: body`, or the same with exists.
func quantify(kind syntax.Kind, variable, low, high, body *syntax.Node) *syntax.Node {
	return syntax.New(kind, "", body, syntax.New(syntax.CompFor, "", variable, builtin("range", low, high)))
}

// conjuncts splits a test at `and`, and between the links of a chained comparison.
func conjuncts(n *syntax.Node) []*syntax.Node {
	switch {
	case n.Kind == syntax.BoolOp && n.Text == "and":
		return append(conjuncts(n.Kids[0]), conjuncts(n.Kids[1])...)
	case n.Kind == syntax.Compare:
		var links []*syntax.Node
		left := n.Kids[0]
		for _, right := range n.Kids[1:] {
			links, left = append(links, compare(left, right.Text, right.Kids[0])), right.Kids[0]
		}
		return links
	}
	return []*syntax.Node{n}
}

// ascending reads a comparison of two operands as low op high, with op one of <, <= and !=.
func ascending(n *syntax.Node) (low *syntax.Node, op string, high *syntax.Node, ok bool) {
	if n.Kind != syntax.Compare || len(n.Kids) != 2 {
		return nil, "", nil, false
	}
	switch low, op, high = n.Kids[0], n.Kids[1].Text, n.Kids[1].Kids[0]; op {
	case ">":
		return high, "<", low, true
	case ">=":
		return high, "<=", low, true
	}
	return low, op, high, op == "<" || op == "<=" || op == "!="
}

// Has reports whether some part of n passes a test.
func Has(n *syntax.Node, test func(*syntax.Node) bool) (found bool) {
	syntax.Walk(n, func(part *syntax.Node) bool {
		found = found || test(part)
		return !found
	})
	return found
}

func spelt(like *syntax.Node) func(*syntax.Node) bool {
	text := syntax.Print(like)
	return func(n *syntax.Node) bool {
		return n.Kind == like.Kind && n.Text == like.Text && syntax.Print(n) == text
	}
}

// replace puts with in place of each part of n that passes a test, outside old().
func replace(n *syntax.Node, test func(*syntax.Node) bool, with *syntax.Node) *syntax.Node {
	switch {
	case test(n):
		return with
	case n.Kind == syntax.Old || n.Kind == syntax.Where:
		return n
	}
	return syntax.Rewrite(n, func(kid *syntax.Node) *syntax.Node { return replace(kid, test, with) })
}
