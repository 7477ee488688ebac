package infer

import (
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A Loop is what the evaluator knows about a loop that is about to start.
type Loop struct {
	// Test is set in a while loop, and Target and Iterable in a for loop.
	Test, Target, Iterable *syntax.Node
	Body                   *syntax.Node
	// Function has the loop in its body.
	Function *program.Function
	// Progress is a for loop's counter, or else loop_index.
	Progress *syntax.Node
	// Moving lists the ints and the lengths that a pass may change, and Fixed the others.
	Moving []Quantity
	Fixed  []*syntax.Node
	// Sequences lists the variables that can be indexed by position.
	Sequences []string
	// Holders lists expressions for containers, and Held for objects or containers, that may be the call's own.
	Holders, Held []*syntax.Node
	// Rebound lists the variables that the function's body assigns to.
	Rebound []string
	// Writes says that a pass may change an object.
	Writes bool
}

// A Quantity is an int expression, with one for its value before the loop.
type Quantity struct{ Now, Start *syntax.Node }

// Asserted lists the asserts at the top of a loop's body.
func Asserted(body *syntax.Node) []*syntax.Node {
	var clauses []*syntax.Node
	for _, statement := range body.Kids {
		if statement.Kind != syntax.Assert {
			break
		}
		clauses = append(clauses, conjuncts(statement.Kids[0])...)
	}
	return clauses
}

// Evident guesses that a loop overshoots its test by at most one, that each quantity moves
// one way only, and that what the call has made holds only what the call has made.
func (lp *Loop) Evident() []*syntax.Node {
	var guesses []*syntax.Node
	if lp.Test != nil {
		guesses = guardBounds(lp.Test)
		for _, asserted := range Asserted(lp.Body) {
			guesses = append(guesses, syntax.New(syntax.Implies, "", lp.Test, asserted))
		}
	} else if lp.Writes && lp.Iterable.Kind == syntax.Name {
		guesses = append(guesses, compare(lp.Progress, "<=", Length(lp.Iterable)))
	}
	for _, q := range lp.Moving {
		guesses = append(guesses, compare(q.Now, ">=", q.Start), compare(q.Now, "<=", q.Start))
		if q.Now.Kind == syntax.Name {
			guesses = append(guesses, compare(q.Now, ">=", Number(0)))
		}
	}
	for _, held := range lp.Held {
		guesses = append(guesses, syntax.New(syntax.Fresh, "", held))
	}
	for _, holder := range lp.Holders {
		item := name("item_")
		guesses = append(guesses, syntax.New(syntax.Forall, "", syntax.New(syntax.Fresh, "", item), syntax.New(syntax.CompFor, "", item, holder)))
	}
	return guesses
}

func guardBounds(test *syntax.Node) []*syntax.Node {
	if test.Kind == syntax.BoolOp {
		return append(guardBounds(test.Kids[0]), guardBounds(test.Kids[1])...)
	}
	var bounds []*syntax.Node
	for _, link := range conjuncts(test) {
		switch low, op, high, ok := ascending(link); {
		case !ok:
		case op == "<=":
			bounds = append(bounds, compare(low, "<=", plus(high, 1)))
		case op == "!=":
			bounds = append(bounds, compare(low, "<=", high), compare(high, "<=", low))
		default:
			bounds = append(bounds, compare(low, "<=", high))
		}
	}
	return bounds
}

// Orderings guesses how each moving quantity compares with the others.
func (lp *Loop) Orderings() []*syntax.Node {
	var guesses []*syntax.Node
	others := slices.Clone(lp.Fixed)
	if lp.Progress != nil {
		others = append(others, lp.Progress)
	}
	for _, q := range lp.Moving {
		guesses = append(guesses, compare(q.Now, ">=", Number(1)), compare(q.Now, ">=", Number(-1)))
		for _, other := range others {
			for _, op := range []string{"<", "<=", ">=", ">"} {
				guesses = append(guesses, compare(q.Now, op, other))
			}
		}
		if lp.Progress != nil {
			done := binary(q.Start, "+", syntax.New(syntax.LoopIndex, ""))
			guesses = append(guesses, compare(q.Now, "<=", done), compare(q.Now, ">=", done))
		}
		others = append(others, q.Now)
	}
	return guesses
}
