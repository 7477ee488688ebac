package infer

import (
	"slices"
	"strconv"

	"axbuild/toolchains/python/syntax"
)

// FromGoals guesses that what the function must show in the end already holds of the part that is done.
func (lp *Loop) FromGoals() []*syntax.Node {
	var guesses []*syntax.Node
	goals := lp.goals()
	for _, goal := range goals {
		for _, claim := range claims(lp.byPosition(goal, 0)) {
			for _, partial := range lp.partial(claim) {
				guesses = append(guesses, lp.withResults(partial)...)
			}
		}
	}
	sums := slices.ContainsFunc(goals, func(goal *syntax.Node) bool {
		return Has(goal, func(n *syntax.Node) bool { return isBuiltin(n, "sum") })
	})
	for _, sequence := range lp.Sequences {
		guesses = append(guesses, lp.untouched(name(sequence))...)
		if sums {
			guesses = append(guesses, lp.prefixSums(name(sequence))...)
		}
	}
	for _, clause := range lp.Function.Contract.Requires {
		guesses = append(guesses, conjuncts(clause.Condition)...)
	}
	return guesses
}

// goals lists the postconditions, and the asserts outside the loop.
func (lp *Loop) goals() []*syntax.Node {
	var goals []*syntax.Node
	for _, clause := range lp.Function.Contract.Ensures {
		goals = append(goals, conjuncts(lp.fromEntry(clause.Condition))...)
	}
	syntax.Walk(lp.Function.Body, func(n *syntax.Node) bool {
		if n.Kind == syntax.Assert || n.Kind == syntax.GhostAssert {
			goals = append(goals, conjuncts(n.Kids[0])...)
		}
		return n != lp.Body
	})
	for _, goal := range slices.Clone(goals) {
		goals = append(goals, extremeParts(goal)...)
	}
	return goals
}

// fromEntry makes a clause's parameters mean in the body what they mean in the contract.
func (lp *Loop) fromEntry(clause *syntax.Node) *syntax.Node {
	return syntax.Substitute(clause, func(n *syntax.Node, bound []string) *syntax.Node {
		switch {
		case n.Kind == syntax.Old:
			return n
		case n.Kind == syntax.Name && slices.Contains(lp.Rebound, n.Text) && !slices.Contains(bound, n.Text):
			return syntax.New(syntax.Old, "", n)
		}
		return nil
	})
}

// extremeParts splits an equation with a min or a max into claims that can hold from the first pass on.
func extremeParts(goal *syntax.Node) []*syntax.Node {
	if goal.Kind != syntax.Compare || goal.Kids[1].Text != "==" {
		return nil
	}
	sides := []*syntax.Node{goal.Kids[0], goal.Kids[1].Kids[0]}
	for i, side := range sides {
		op := "<="
		if isBuiltin(side, "max") {
			op = ">="
		}
		switch {
		case op == "<=" && !isBuiltin(side, "min"):
		case len(side.Kids) != 2:
			return []*syntax.Node{compare(sides[0], "<=", sides[1]), compare(sides[0], ">=", sides[1])}
		default:
			best, items, item := sides[1-i], side.Kids[1], name("item_")
			bound := syntax.New(syntax.Forall, "", compare(best, op, item), syntax.New(syntax.CompFor, "", item, items))
			return []*syntax.Node{compare(best, "in", items), bound}
		}
	}
	return nil
}

func (lp *Loop) isSequence(n *syntax.Node) bool {
	return n.Kind == syntax.Name && slices.Contains(lp.Sequences, n.Text)
}

// byPosition spells each quantifier and membership test over a sequence as one over range(low, high).
func (lp *Loop) byPosition(n *syntax.Node, depth int) *syntax.Node {
	k := name("k" + strconv.Itoa(depth) + "_")
	switch {
	case n.Kind == syntax.Old || n.Kind == syntax.Where:
		return n
	case isBuiltin(n, "all") && len(n.Kids) == 2 && n.Kids[1].Kind == syntax.Generator:
		n = syntax.New(syntax.Forall, "", n.Kids[1].Kids...)
	case isBuiltin(n, "any") && len(n.Kids) == 2 && n.Kids[1].Kind == syntax.Generator:
		n = syntax.New(syntax.Exists, "", n.Kids[1].Kids...)
	case n.Kind == syntax.Compare && len(n.Kids) == 2 && lp.isSequence(n.Kids[1].Kids[0]):
		items := n.Kids[1].Kids[0]
		switch n.Kids[1].Text {
		case "in":
			return quantify(syntax.Exists, k, Number(0), Length(items), compare(index(items, k), "==", n.Kids[0]))
		case "not in":
			return quantify(syntax.Forall, k, Number(0), Length(items), compare(index(items, k), "!=", n.Kids[0]))
		}
	}
	n = syntax.Rewrite(n, func(kid *syntax.Node) *syntax.Node { return lp.byPosition(kid, depth+1) })
	if !isQuantifier(n) {
		return n
	}
	loop := n.Kids[1]
	target, items := loop.Kids[0], loop.Kids[1]
	switch {
	case isBuiltin(items, "range") && len(items.Kids) == 2:
		return withRange(n, Number(0), items.Kids[1])
	case target.Kind == syntax.Name && lp.isSequence(items):
		n = replace(n, spelt(target), index(items, k))
		n.Kids[1].Kids[0] = k
		return withRange(n, Number(0), Length(items))
	}
	return n
}

func isQuantifier(n *syntax.Node) bool { return n.Kind == syntax.Forall || n.Kind == syntax.Exists }

// rangeOf is the bounds of a quantifier's first variable, if byPosition has left them in that form.
func rangeOf(n *syntax.Node) (low, high *syntax.Node, ok bool) {
	if !isQuantifier(n) || !isBuiltin(n.Kids[1].Kids[1], "range") || len(n.Kids[1].Kids[1].Kids) != 3 {
		return nil, nil, false
	}
	bounds := n.Kids[1].Kids[1].Kids
	return bounds[1], bounds[2], true
}

func withRange(quantifier, low, high *syntax.Node) *syntax.Node {
	loop := syntax.New(syntax.CompFor, "", slices.Clone(quantifier.Kids[1].Kids)...)
	loop.Kids[1] = builtin("range", low, high)
	return syntax.New(quantifier.Kind, "", slices.Concat(quantifier.Kids[:1], []*syntax.Node{loop}, quantifier.Kids[2:])...)
}

// claims is a goal, and each quantifier inside it both ways: a loop that returns early leaves one of them true.
func claims(goal *syntax.Node) []*syntax.Node {
	all := []*syntax.Node{goal}
	syntax.Walk(goal, func(n *syntax.Node) bool {
		if n != goal && isQuantifier(n) {
			all = append(all, n, not(n))
		}
		return !isQuantifier(n) && n.Kind != syntax.Old && n.Kind != syntax.Where
	})
	return all
}

// cuts lists the positions that may separate what is done from what is not.
func (lp *Loop) cuts() []*syntax.Node {
	if lp.Progress != nil {
		if lp.Progress.Kind == syntax.Name && len(lp.Iterable.Kids) > 2 {
			// The counter does not start at 0.
			return []*syntax.Node{lp.Progress, syntax.New(syntax.LoopIndex, "")}
		}
		return []*syntax.Node{lp.Progress}
	}
	var cuts []*syntax.Node
	for _, q := range lp.Moving {
		if Has(lp.Test, spelt(q.Now)) || lp.Test.Kind == syntax.True && q.Now.Kind == syntax.Name {
			cuts = append(cuts, q.Now)
		}
	}
	return cuts
}

// ends pairs each expression that the loop runs up to with how far it has got.
func (lp *Loop) ends() (pairs [][2]*syntax.Node) {
	add := func(end, reached *syntax.Node) {
		pairs = append(pairs, [2]*syntax.Node{end, reached})
		if end.Kind == syntax.Binary && end.Kids[1].Kind == syntax.Int && (end.Text == "+" || end.Text == "-") {
			inverse := map[string]string{"+": "-", "-": "+"}[end.Text]
			pairs = append(pairs, [2]*syntax.Node{end.Kids[0], binary(reached, inverse, end.Kids[1])})
		}
	}
	switch items := lp.Iterable; {
	case items == nil:
		for _, link := range conjuncts(lp.Test) {
			if low, op, high, ok := ascending(link); ok && op == "<=" {
				add(plus(high, 1), low)
			} else if ok && high.Kind != syntax.Int && low.Kind != syntax.Int {
				add(high, low)
			} else if ok && low.Kind == syntax.Int && high.Kind == syntax.Name {
				// A countdown has done the difference.
				start := syntax.New(syntax.Old, "", high)
				add(start, binary(start, "-", high))
			}
		}
	case isBuiltin(items, "range") && len(items.Kids) > 1:
		add(items.Kids[min(2, len(items.Kids)-1)], lp.Progress)
	case isBuiltin(items, "enumerate") && len(items.Kids) > 1:
		add(Length(items.Kids[1]), syntax.New(syntax.LoopIndex, ""))
	case items.Kind == syntax.Call:
		add(items, slice(builtin("list", items), nil, lp.Progress))
	default:
		add(Length(items), lp.Progress)
	}
	return pairs
}

// partial lists a claim, and the same claim about a prefix or a suffix.
func (lp *Loop) partial(claim *syntax.Node) []*syntax.Node {
	all := []*syntax.Node{claim}
	for _, pair := range lp.ends() {
		all = append(all, replace(claim, spelt(pair[0]), pair[1]))
	}
	descends := lp.Iterable == nil || isBuiltin(lp.Iterable, "range") && len(lp.Iterable.Kids) == 4 || isBuiltin(lp.Iterable, "reversed")
	for _, cut := range lp.cuts() {
		all = append(all, lp.restrict(claim, nil, cut))
		if descends {
			all = append(all, lp.restrict(claim, cut, nil), lp.restrict(claim, plus(cut, 1), nil))
		}
	}
	return all
}

// restrict gives a claim's outermost ranges, and the sequences that it adds up or searches, a new start or end.
func (lp *Loop) restrict(n, low, high *syntax.Node) *syntax.Node {
	part := func(items *syntax.Node) *syntax.Node {
		if lp.isSequence(items) {
			return slice(items, low, high)
		}
		return lp.restrict(items, low, high)
	}
	if oldLow, oldHigh, ok := rangeOf(n); ok {
		if low == nil {
			return withRange(n, oldLow, high)
		}
		return withRange(n, low, oldHigh)
	}
	switch {
	case n.Kind == syntax.Old || n.Kind == syntax.Where || isQuantifier(n):
		return n
	case n.Kind == syntax.Subscript && n.Kids[1].Kind == syntax.Slice && lp.isSequence(n.Kids[0]):
		return part(n.Kids[0])
	case n.Kind == syntax.CompFor, n.Kind == syntax.Attribute && n.Text == "count", isBuiltin(n, "sum"), isBuiltin(n, "set"):
		return syntax.Rewrite(n, part)
	}
	return syntax.Rewrite(n, func(kid *syntax.Node) *syntax.Node { return lp.restrict(kid, low, high) })
}

// withResults puts in place of `result` each thing that may be on its way to becoming it.
func (lp *Loop) withResults(claim *syntax.Node) []*syntax.Node {
	isResult := func(n *syntax.Node) bool { return n.Kind == syntax.Result }
	if !Has(claim, isResult) {
		return []*syntax.Node{claim}
	}
	var results []*syntax.Node
	syntax.Walk(lp.Function.Body, func(n *syntax.Node) bool {
		if n.Kind == syntax.Return && n.Kids[0] != nil {
			results = append(results, n.Kids[0])
		}
		return n != lp.Body && n.Kind != syntax.Def
	})
	// In a bisection, the result is where two ends meet.
	if cuts := lp.cuts(); len(cuts) > 1 && lp.Test != nil {
		for _, cut := range cuts {
			results = append(results, cut, plus(cut, 1), plus(cut, -1))
		}
	}
	claims := make([]*syntax.Node, len(results))
	for i, result := range results {
		claims[i] = replace(claim, isResult, result)
	}
	return claims
}

// prefixSums guesses that a number is the sum of a sequence up to a cut.
func (lp *Loop) prefixSums(items *syntax.Node) []*syntax.Node {
	var guesses []*syntax.Node
	for _, cut := range lp.cuts() {
		for _, q := range lp.Moving {
			if q.Now.Kind == syntax.Name && q.Now != cut {
				guesses = append(guesses, compare(q.Now, "==", binary(q.Start, "+", builtin("sum", slice(items, nil, cut)))))
			}
		}
	}
	return guesses
}

// untouched guesses that a parameter is as it was at entry from a cut to its end, or to another cut.
func (lp *Loop) untouched(items *syntax.Node) []*syntax.Node {
	if !lp.Writes || !slices.ContainsFunc(lp.Function.Params.Kids, func(p *syntax.Node) bool { return p.Text == items.Text }) {
		return nil
	}
	k := name("k_")
	same := compare(index(items, k), "==", index(syntax.New(syntax.Old, "", items), k))
	var guesses []*syntax.Node
	for _, cut := range lp.cuts() {
		guesses = append(guesses, quantify(syntax.Forall, k, cut, Length(items), same))
		for _, end := range lp.cuts() {
			if end != cut && lp.Test != nil {
				guesses = append(guesses, quantify(syntax.Forall, k, cut, plus(end, 1), same))
			}
		}
	}
	return guesses
}
