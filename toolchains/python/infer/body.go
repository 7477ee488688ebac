package infer

import "axbuild/toolchains/python/syntax"

// FromBody guesses from what a pass does: that no earlier one left the loop, and that a number which is multiplied is a power.
func (lp *Loop) FromBody() []*syntax.Node {
	var guesses []*syntax.Node
	for _, statement := range lp.Body.Kids {
		switch {
		case statement.Kind == syntax.If && leaves(statement.Kids[1]):
			guesses = append(guesses, lp.soFar(not(statement.Kids[0]))...)
		case statement.Kind == syntax.AugAssign && statement.Text == "*":
			guesses = append(guesses, lp.powers(statement.Kids[0], statement.Kids[1])...)
		}
	}
	if lp.Test != nil {
		for _, link := range conjuncts(lp.Test) {
			if Has(link, func(n *syntax.Node) bool { return n.Kind == syntax.Subscript }) {
				guesses = append(guesses, lp.soFar(link)...)
			}
		}
	}
	return guesses
}

func leaves(block *syntax.Node) bool {
	last := block.Kids[len(block.Kids)-1].Kind
	return last == syntax.Return || last == syntax.Break || last == syntax.Raise
}

// soFar says that a test was true in every earlier pass of a loop that counts up.
func (lp *Loop) soFar(test *syntax.Node) []*syntax.Node {
	k := name("k_")
	switch items := lp.Iterable; {
	case items == nil:
		var guesses []*syntax.Node
		for _, q := range lp.Moving {
			if q.Now.Kind == syntax.Name && Has(test, spelt(q.Now)) {
				guesses = append(guesses, quantify(syntax.Forall, k, q.Start, q.Now, replace(test, spelt(q.Now), k)))
			}
		}
		return guesses
	case isBuiltin(items, "range") && len(items.Kids) == 2:
		return []*syntax.Node{quantify(syntax.Forall, k, Number(0), lp.Progress, replace(test, spelt(lp.Target), k))}
	case isBuiltin(items, "range") && len(items.Kids) == 3:
		return []*syntax.Node{quantify(syntax.Forall, k, items.Kids[1], lp.Progress, replace(test, spelt(lp.Target), k))}
	case lp.isSequence(items) && lp.Target.Kind == syntax.Name:
		return []*syntax.Node{quantify(syntax.Forall, k, Number(0), lp.Progress, replace(test, spelt(lp.Target), index(items, k)))}
	}
	return nil
}

func (lp *Loop) powers(product, factor *syntax.Node) []*syntax.Node {
	var start *syntax.Node
	var exponents []*syntax.Node
	if lp.Iterable != nil {
		exponents = append(exponents, syntax.New(syntax.LoopIndex, ""))
	}
	for _, q := range lp.Moving {
		if spelt(product)(q.Now) {
			start = q.Start
		} else if q.Now.Kind == syntax.Name {
			exponents = append(exponents, binary(q.Now, "-", q.Start), binary(q.Start, "-", q.Now))
		}
	}
	if start == nil {
		return nil
	}
	guesses := make([]*syntax.Node, len(exponents))
	for i, exponent := range exponents {
		guesses[i] = compare(product, "==", binary(start, "*", binary(factor, "**", exponent)))
	}
	return guesses
}
