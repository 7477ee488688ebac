package infer

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// LoopMeasures guesses measures from the tests that end a while loop.
func LoopMeasures(test, body *syntax.Node, assigned []string) []*syntax.Node {
	guesses := distances(test)
	syntax.Walk(body, func(n *syntax.Node) bool {
		if n.Kind == syntax.If {
			for _, link := range conjuncts(n.Kids[0]) {
				guesses = append(guesses, distances(link)...)
				if low, _, high, ok := ascending(link); ok {
					guesses = append(guesses, binary(low, "-", high))
				} else if link.Kind == syntax.Compare && link.Kids[1].Text == "==" {
					guesses = append(guesses, builtin("abs", binary(link.Kids[0], "-", link.Kids[1].Kids[0])))
				}
			}
		}
		return n.Kind == syntax.Block || n.Kind == syntax.If
	})
	if low, op, high, ok := ascending(test); ok && op == "!=" {
		guesses = slices.Insert(guesses, 1, binary(high, "+", low))
	}
	for _, variable := range assigned {
		guesses = append(guesses, distances(name(variable))...)
	}
	const mostGuesses = 12
	return guesses[:min(len(guesses), mostGuesses)]
}

// distances guesses how far a test is from becoming false.
func distances(test *syntax.Node) []*syntax.Node {
	if test.Kind == syntax.BoolOp && test.Text == "or" {
		left, right := distances(test.Kids[0]), distances(test.Kids[1])
		if len(left) == 0 || len(right) == 0 {
			return nil
		}
		positive := func(n *syntax.Node) *syntax.Node {
			return builtin("max", binary(n, "+", Number(1)), Number(0))
		}
		return []*syntax.Node{binary(positive(left[0]), "+", positive(right[0]))}
	}
	var guesses []*syntax.Node
	for _, link := range conjuncts(test) {
		switch low, op, high, ok := ascending(link); {
		case ok && op == "!=":
			guesses = append(guesses, builtin("abs", binary(high, "-", low)))
		case ok:
			guesses = append(guesses, binary(high, "-", low))
		case link.Kind == syntax.Unary && link.Text == "not":
			guesses = append(guesses, distances(negation(link.Kids[0]))...)
		case link.Kind == syntax.BoolOp:
			guesses = append(guesses, distances(link)...)
		case link.Kind != syntax.Compare && link.Kind != syntax.True:
			guesses = append(guesses, builtin("abs", link), builtin("len", link))
		}
	}
	return guesses
}

// negation is the opposite of a simple comparison. Any other test measures the same as its opposite.
func negation(test *syntax.Node) *syntax.Node {
	if test.Kind == syntax.Compare && len(test.Kids) == 2 && strings.ContainsAny(test.Kids[1].Text, "<>=") && test.Kids[1].Text != "!=" {
		return opposite(test)
	}
	return test
}

// RecursionMeasures guesses measures from a function's precondition, its int parameters and the lengths of its others.
func RecursionMeasures(requires []program.Clause, numbers, lengths []*syntax.Node) []*syntax.Node {
	var guesses []*syntax.Node
	for _, clause := range requires {
		for _, link := range conjuncts(clause.Condition) {
			if low, op, high, ok := ascending(link); ok && op != "!=" && low.Kind == syntax.Name && high.Kind != syntax.Int {
				guesses = append(guesses, binary(high, "-", low))
			}
		}
	}
	guesses = slices.Concat(guesses, numbers, lengths)
	for _, low := range numbers {
		for _, high := range slices.Concat(lengths, numbers) {
			if high != low {
				guesses = append(guesses, binary(high, "-", low))
			}
		}
		guesses = append(guesses, builtin("abs", low))
	}
	return guesses
}
