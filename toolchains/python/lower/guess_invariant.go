package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// guessInvariants offers invariants for a loop that is about to start. Each is
// checked like a written one, and the prover drops those that fail.
func (l *lowerer) guessInvariants(lp *loop, e *effects) []invariant {
	var clauses []*syntax.Node
	for _, statement := range lp.body.Kids {
		if statement.Kind != syntax.Assert {
			break
		}
		clauses = append(clauses, conjuncts(statement.Kids[0])...)
	}
	var guesses []invariant
	if l.options.Eager {
		if lp.items == nil {
			test := lp.node.Kids[0]
			for _, asserted := range slices.Clone(clauses) {
				clauses = append(clauses, syntax.New(syntax.Implies, "", test, asserted))
			}
			clauses = append(clauses, guardBounds(test)...)
		}
		guesses = l.evidentBounds(lp, e)
	}
	for _, clause := range clauses {
		if !contains(clause, syntax.Named) {
			guesses = append(guesses, invariant{clause: clause})
		}
	}
	return guesses
}

func contains(n *syntax.Node, kind syntax.Kind) (found bool) {
	syntax.Walk(n, func(part *syntax.Node) bool {
		found = found || part.Kind == kind
		return !found
	})
	return found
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
			links, left = append(links, comparison(left, right.Text, right.Kids[0])), right.Kids[0]
		}
		return links
	}
	return []*syntax.Node{n}
}

func comparison(left *syntax.Node, op string, right *syntax.Node) *syntax.Node {
	return syntax.New(syntax.Compare, "", left, syntax.New(syntax.Comparand, op, right))
}

func arithmetic(left *syntax.Node, op string, right *syntax.Node) *syntax.Node {
	return syntax.New(syntax.Binary, op, left, right)
}

func builtinCall(name string, args ...*syntax.Node) *syntax.Node {
	return syntax.New(syntax.Call, "", append([]*syntax.Node{syntax.New(syntax.Ref, "builtins."+name)}, args...)...)
}

func number(digits string) *syntax.Node { return syntax.New(syntax.Int, digits) }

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

// guardBounds guesses that a loop overshoots its test by at most one.
func guardBounds(test *syntax.Node) []*syntax.Node {
	if test.Kind == syntax.BoolOp {
		return append(guardBounds(test.Kids[0]), guardBounds(test.Kids[1])...)
	}
	var bounds []*syntax.Node
	for _, link := range conjuncts(test) {
		switch low, op, high, ok := ascending(link); {
		case !ok:
		case op == "<=":
			bounds = append(bounds, comparison(low, "<=", arithmetic(high, "+", number("1"))))
		case op == "!=":
			bounds = append(bounds, comparison(low, "<=", high), comparison(high, "<=", low))
		default:
			bounds = append(bounds, comparison(low, "<=", high))
		}
	}
	return bounds
}

// evidentBounds guesses that each number and each length that the loop changes moves one way only.
func (l *lowerer) evidentBounds(lp *loop, e *effects) []invariant {
	var guesses []invariant
	if lp.items != nil && len(e.regions) > 0 {
		guesses = append(guesses, invariant{
			text:  "loop_index is within what the loop runs through",
			holds: func(passes *logic.Term) *logic.Term { return l.Le(passes, lp.items.length()) },
		})
	}
	for _, quantity := range l.changingQuantities(lp, e) {
		var start, ok *logic.Term
		if !l.attempt(func() { start, ok = l.integer(quantity) }) || ok == l.False {
			continue
		}
		guesses = append(guesses, invariant{clause: comparison(quantity, ">=", number("0"))})
		for _, op := range []string{">=", "<="} {
			guesses = append(guesses, invariant{
				text: syntax.Print(quantity) + " " + op + " its value before the loop",
				holds: func(*logic.Term) *logic.Term {
					now, ok := l.integer(quantity)
					return l.And(ok, l.orderInts(op, now, start))
				},
			})
		}
	}
	return guesses
}

// changingQuantities lists the int variables that a loop binds, and the lengths of the containers that it may change.
func (l *lowerer) changingQuantities(lp *loop, e *effects) []*syntax.Node {
	var quantities []*syntax.Node
	for _, local := range l.state.locals {
		name, rebound := syntax.New(syntax.Name, local.Name), slices.Contains(lp.assigned, local.Name)
		if len(local.Value) != 1 || local.Name == lp.counter {
			continue
		}
		a := local.Value[0].Atom
		written := func(r symbolic.Region) bool { return r.Type.Key() == a.Type.Key() && !r.KeepsLength }
		switch {
		case a.Kind() == types.Int && rebound:
			quantities = append(quantities, name)
		case a.Type.Mutable() && (rebound || slices.ContainsFunc(e.regions, written)):
			quantities = append(quantities, builtinCall("len", name))
		}
	}
	return quantities
}
