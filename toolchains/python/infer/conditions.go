package infer

import (
	"slices"
	"strconv"

	"axbuild/toolchains/python/syntax"
)

// maxNodes bounds an expression that is worth showing to a person.
const maxNodes = 60

// unknown stands for a value that cannot be written in terms of the function's inputs.
func unknown() *syntax.Node { return syntax.New(syntax.Unresolved, "") }

// known reports whether an expression can be written in a clause.
func known(n *syntax.Node) bool {
	count := 0
	return !Has(n, func(part *syntax.Node) bool {
		count++
		return part.Kind == syntax.Unresolved || count > maxNodes
	})
}

func truth(value bool) *syntax.Node {
	if value {
		return syntax.New(syntax.True, "")
	}
	return syntax.New(syntax.False, "")
}

func both(left, right *syntax.Node) *syntax.Node {
	return opposite(either(opposite(left), opposite(right)))
}

func either(left, right *syntax.Node) *syntax.Node {
	switch {
	case left.Kind == syntax.True || right.Kind == syntax.False:
		return left
	case right.Kind == syntax.True || left.Kind == syntax.False:
		return right
	case right.Kind == syntax.BoolOp && right.Text == "or":
		return either(either(left, right.Kids[0]), right.Kids[1])
	}
	return syntax.New(syntax.BoolOp, "or", left, right)
}

// opposite is a negation as a person would write it. It is wrong for NaN and for sets, which the prover will notice.
func opposite(n *syntax.Node) *syntax.Node {
	operators := []string{"<", ">=", ">", "<=", "==", "!=", "in", "not in", "is", "is not", "and", "or"}
	other := func(op string) string { return operators[slices.Index(operators, op)^1] }
	switch {
	case n.Kind == syntax.True || n.Kind == syntax.False:
		return truth(n.Kind == syntax.False)
	case n.Kind == syntax.Unary && n.Text == "not":
		return n.Kids[0]
	case n.Kind == syntax.BoolOp:
		return syntax.New(syntax.BoolOp, other(n.Text), opposite(n.Kids[0]), opposite(n.Kids[1]))
	case n.Kind == syntax.Compare && len(n.Kids) == 2:
		return compare(n.Kids[0], other(n.Kids[1].Text), n.Kids[1].Kids[0])
	case isQuantifier(n):
		return syntax.New(syntax.Forall+syntax.Exists-n.Kind, "", append([]*syntax.Node{opposite(n.Kids[0])}, n.Kids[1:]...)...)
	}
	return not(n)
}

// A route is how a point of a function is reached: by tests that came out true, and by
// the syntax.CompFor of each loop around it.
type route []*syntax.Node

func (r route) then(step *syntax.Node) route { return append(slices.Clip(r), step) }

// reaches says that some run comes this way and finds a condition true. It leaves out the steps that are not known.
func (r route) reaches(condition *syntax.Node) *syntax.Node {
	for _, step := range slices.Backward(r) {
		switch {
		case !known(step):
		case step.Kind != syntax.CompFor:
			condition = both(step, condition)
		case Has(step.Kids[0], func(variable *syntax.Node) bool {
			return variable.Kind == syntax.Name && Has(condition, spelt(variable))
		}):
			condition = syntax.New(syntax.Exists, "", condition, step)
		default:
			condition = both(hasItems(step.Kids[1]), condition)
		}
	}
	return condition
}

// ensures says that a condition is true whenever a run comes this way.
func (r route) ensures(condition *syntax.Node) *syntax.Node {
	return opposite(r.reaches(opposite(condition)))
}

func hasItems(items *syntax.Node) *syntax.Node {
	switch {
	case isBuiltin(items, "range") && len(items.Kids) == 2:
		return compare(items.Kids[1], ">", Number(0))
	case isBuiltin(items, "range") && len(items.Kids) == 3:
		return compare(items.Kids[1], "<", items.Kids[2])
	case items.Kind == syntax.Generator:
		return hasItems(syntax.New(syntax.ListComp, "", items.Kids...))
	}
	return compare(Length(items), ">", Number(0))
}

// Stronger lists what a clause becomes without some of its alternatives, or of its premises.
func Stronger(clause *syntax.Node) (simpler []*syntax.Node) {
	switch {
	case clause.Kind == syntax.Forall:
		for _, body := range Stronger(clause.Kids[0]) {
			simpler = append(simpler, syntax.New(syntax.Forall, "", append([]*syntax.Node{body}, clause.Kids[1:]...)...))
		}
	case clause.Kind == syntax.Implies:
		simpler = []*syntax.Node{clause.Kids[1]}
		for _, denial := range Stronger(opposite(clause.Kids[0])) {
			simpler = append(simpler, syntax.New(syntax.Implies, "", opposite(denial), clause.Kids[1]))
		}
	case clause.Kind == syntax.BoolOp && clause.Text == "or":
		left, right := clause.Kids[0], clause.Kids[1]
		simpler = []*syntax.Node{right, left}
		for _, part := range Stronger(left) {
			simpler = append(simpler, either(part, right))
		}
		for _, part := range Stronger(right) {
			simpler = append(simpler, either(left, part))
		}
	}
	return simpler
}

// Parts splits a clause at `and`.
func Parts(clause *syntax.Node) []*syntax.Node {
	if clause.Kind == syntax.BoolOp && clause.Text == "and" {
		return append(Parts(clause.Kids[0]), Parts(clause.Kids[1])...)
	}
	return []*syntax.Node{clause}
}

// constant reads an int literal.
func constant(n *syntax.Node) (value int64, ok bool) {
	value, err := strconv.ParseInt(syntax.Print(n), 10, 32)
	return value, err == nil
}

// distinct drops the expressions that are not known, and those that are spelt as an earlier one.
func distinct(all []*syntax.Node) (kept []*syntax.Node) {
	for _, n := range all {
		if known(n) && !slices.ContainsFunc(kept, spelt(n)) {
			kept = append(kept, n)
		}
	}
	return kept
}
