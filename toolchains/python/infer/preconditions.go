package infer

import (
	"cmp"
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// Against guesses preconditions that rule a failure out, the weakest first. The exception is empty for any other failure.
func (r *Reading) Against(failure program.Failure, exception string) []*syntax.Node {
	var here, inCall, elsewhere []*syntax.Node
	call := cmp.Or(failure.Via.Node, failure.Site.Node)
	for _, h := range r.hazards {
		switch {
		case h.exception != "" && h.exception != exception:
		case h.site == failure.Site && (h.via == 0 || h.via == call):
			here = append(here, h.clause)
		case h.via == call:
			inCall = append(inCall, h.clause)
		default:
			elsewhere = append(elsewhere, h.clause)
		}
	}
	const most = 12
	guesses := distinct(slices.Concat(here, inCall, elsewhere))
	return guesses[:min(len(guesses), most)]
}

// Signs guesses from the types alone what a recursion or a loop may need in order to end.
func (r *Reading) Signs() (guesses []*syntax.Node) {
	all := truth(true)
	for _, op := range []string{">=", ">"} {
		for _, input := range r.inputs {
			if input.is(types.Int) {
				if guesses = append(guesses, compare(input.Node, op, Number(0))); op == ">=" {
					all = both(all, guesses[len(guesses)-1])
				}
			}
		}
	}
	if all.Kind == syntax.BoolOp {
		guesses = append(guesses, all)
	}
	return guesses
}

// Commonplaces lists the preconditions that people often write of such inputs, the weakest first.
func (r *Reading) Commonplaces() (guesses []*syntax.Node) {
	var pairs []*syntax.Node
	for _, a := range r.inputs {
		switch {
		case isOptional(a.t):
			guesses = append(guesses, compare(a.Node, "is not", syntax.New(syntax.None, "")))
		case a.isNumber():
			guesses = append(guesses, nonzero(a.Node), compare(a.Node, ">=", Number(0)), compare(a.Node, ">", Number(0)))
		case a.isSized():
			guesses = append(guesses, hasItems(a.Node), compare(Length(a.Node), ">", Number(1)))
		}
		for _, b := range r.inputs {
			switch {
			case a.Node == b.Node:
			case a.isSequence() && b.isSequence():
				pairs = append(pairs, compare(Length(a.Node), "<=", Length(b.Node)))
			case a.is(types.Int) && b.isSequence():
				pairs = append(pairs, compare(a.Node, "<=", Length(b.Node)), compare(a.Node, "<", Length(b.Node)),
					between(Number(0), "<=", a.Node, "<=", Length(b.Node)), between(Number(0), "<=", a.Node, "<", Length(b.Node)))
			}
			if b.isSized() && b.item().t.Key() == a.t.Key() {
				pairs = append(pairs, compare(a.Node, "in", b.Node))
			}
		}
	}
	return append(guesses, pairs...)
}

// Plainer lists the commonplaces that are easier to read than a clause, and are about the same inputs.
func (r *Reading) Plainer(clause *syntax.Node) []*syntax.Node {
	isCompared := Has(clause, func(n *syntax.Node) bool { return n.Kind == syntax.Compare })
	return slices.DeleteFunc(r.Commonplaces(), func(guess *syntax.Node) bool {
		return isCompared && len(syntax.Print(guess)) >= len(syntax.Print(clause)) ||
			Has(guess, func(n *syntax.Node) bool { return n.Kind == syntax.Name && !Has(clause, spelt(n)) })
	})
}
