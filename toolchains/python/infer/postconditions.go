package infer

import (
	"maps"
	"slices"

	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// A Ladder lists postconditions of which each implies those before it, so that only the last true one is worth having.
type Ladder []*syntax.Node

// maxCases is the most exits for which the result is spelt out.
const maxCases = 4

func result() *syntax.Node { return syntax.New(syntax.Result, "") }

func old(n *syntax.Node) *syntax.Node { return syntax.New(syntax.Old, "", n) }

// Properties guesses how the result relates to the inputs, the most telling first.
func (r *Reading) Properties() []Ladder {
	t := r.annotated(r.function.Returns)
	subject := term{result(), withoutNone(t)}
	ladders := slices.Concat(r.choices(), r.propertiesOf(subject))
	if subject.is(types.Tuple) {
		for i, part := range subject.t.Args {
			ladders = append(ladders, r.propertiesOf(term{index(result(), Number(int64(i))), part})...)
		}
	}
	if !isOptional(t) {
		return ladders
	}
	isNone := compare(result(), "is", syntax.New(syntax.None, ""))
	for _, ladder := range ladders {
		for i, rung := range ladder {
			ladder[i] = either(isNone, rung)
		}
	}
	ladders = append([]Ladder{{opposite(isNone)}}, ladders...)
	for _, when := range r.whenever(func(value *syntax.Node) *syntax.Node { return truth(value.Kind == syntax.None) }) {
		ladders = append(ladders, Ladder{compare(isNone, "==", when)})
	}
	return ladders
}

// choices guesses that the result is one of the constants that are returned.
func (r *Reading) choices() []Ladder {
	var values []*syntax.Node
	for _, e := range r.exits {
		if root, _ := syntax.Path(e.value); root.Kind != syntax.Str && root.Kind != syntax.Ref && !isNumeral(e.value) {
			return nil
		}
		values = append(values, e.value)
	}
	if values = distinct(values); len(values) < 2 {
		return nil
	}
	return []Ladder{{compare(result(), "in", syntax.New(syntax.Tuple, "", values...))}}
}

func isNumeral(n *syntax.Node) bool {
	_, ok := constant(n)
	return ok
}

func (r *Reading) propertiesOf(subject term) (ladders []Ladder) {
	for _, input := range r.inputs {
		input.Node = r.atEntry(input.Node)
		if input.isSized() && input.item().t.Key() == subject.t.Key() {
			ladders = append(ladders, Ladder{compare(subject.Node, "in", input.Node)})
		}
		if subject.isNumber() {
			ladders = append(ladders, r.numberAgainst(subject, input)...)
		} else if subject.isSized() {
			ladders = append(ladders, sizedAgainst(subject, input)...)
		}
	}
	switch item := subject.item(); {
	case subject.isNumber():
		return append(ladders, r.bounds(subject.Node)...)
	case item.isNumber():
		ladders = append(ladders, Ladder{subject.every(compare(item.Node, ">=", Number(0))), subject.every(compare(item.Node, ">", Number(0)))})
		if i := name("i"); subject.is(types.List) {
			ascending := compare(index(subject.Node, i), "<=", index(subject.Node, plus(i, 1)))
			ladders = append(ladders, Ladder{quantify(syntax.Forall, i, Number(0), plus(Length(subject.Node), -1), ascending)})
		}
	}
	if subject.isSized() {
		ladders = append(ladders, Ladder{hasItems(subject.Node)})
	}
	return ladders
}

// ordered guesses each way in which two numbers may compare.
func ordered(a, b *syntax.Node) []Ladder {
	return []Ladder{{compare(a, "==", b)}, {compare(a, ">=", b), compare(a, ">", b)}, {compare(a, "<=", b), compare(a, "<", b)}}
}

func (r *Reading) numberAgainst(subject, input term) (ladders []Ladder) {
	if input.isNumber() {
		return ordered(subject.Node, input.Node)
	} else if !input.isSized() {
		return nil
	}
	if item := input.item(); item.isNumber() {
		ladders = []Ladder{{input.every(compare(subject.Node, ">=", item.Node))}, {input.every(compare(subject.Node, "<=", item.Node))}}
	}
	if !subject.is(types.Int) {
		return ladders
	}
	for _, sought := range r.inputs {
		if input.isSequence() && input.item().t.Key() == sought.t.Key() {
			found, absent := compare(index(input.Node, subject.Node), "==", sought.Node), compare(subject.Node, "==", Number(-1))
			ladders = append(ladders, Ladder{either(absent, found), found}, Ladder{compare(absent, "==", compare(sought.Node, "not in", input.Node))})
		}
	}
	return append(ladders, ordered(subject.Node, Length(input.Node))...)
}

func sizedAgainst(subject, input term) []Ladder {
	if input.is(types.Int) {
		return ordered(Length(subject.Node), input.Node)
	} else if !input.isSized() {
		return nil
	}
	ladders := ordered(Length(subject.Node), Length(input.Node))
	if item := subject.item(); item.t != types.AnyType && item.t.Key() == input.item().t.Key() {
		ladders = append(ladders, Ladder{subject.every(compare(item.Node, "in", input.Node))})
	}
	return ladders
}

// bounds guesses that a number stays above or below the constants of the body.
func (r *Reading) bounds(subject *syntax.Node) []Ladder {
	const most = 6
	constants := map[int64]bool{0: true}
	syntax.Walk(r.function.Body, func(n *syntax.Node) bool {
		if n.Kind != syntax.Int && n.Kind != syntax.Unary {
			return true
		}
		value, ok := constant(n)
		if ok && len(constants) < most {
			constants[value] = true
		}
		return !ok
	})
	var above, below Ladder
	for _, c := range slices.Sorted(maps.Keys(constants)) {
		above = append(above, compare(subject, ">=", Number(c)), compare(subject, ">", Number(c)))
		below = append(Ladder{compare(subject, "<=", Number(c)), compare(subject, "<", Number(c))}, below...)
	}
	return []Ladder{above, below}
}

// whenever guesses, in two ways, the condition under which something is true of the returned value.
func (r *Reading) whenever(holds func(value *syntax.Node) *syntax.Node) []*syntax.Node {
	yes, no := truth(false), truth(false)
	for _, e := range r.exits {
		if condition := holds(e.value); condition.Kind != syntax.False {
			yes = either(yes, e.route.reaches(condition))
		}
		if condition := opposite(holds(e.value)); condition.Kind != syntax.False {
			no = either(no, e.route.reaches(condition))
		}
	}
	guesses := distinct([]*syntax.Node{r.atEntry(yes), r.atEntry(opposite(no))})
	slices.SortStableFunc(guesses, func(a, b *syntax.Node) int { return len(syntax.Print(a)) - len(syntax.Print(b)) })
	return slices.DeleteFunc(guesses, func(n *syntax.Node) bool { return n.Kind == syntax.True || n.Kind == syntax.False })
}

// Definitions guesses what the result is exactly: in one clause, or in one for each case.
func (r *Reading) Definitions() (guesses []*syntax.Node) {
	switch t := r.annotated(r.function.Returns); {
	case t.Kind == types.None || len(r.exits) > maxCases:
		return nil
	case t.Kind == types.Bool:
		for _, when := range r.whenever(func(value *syntax.Node) *syntax.Node { return value }) {
			guesses = append(guesses, compare(result(), "==", when))
		}
		return guesses
	}
	for _, e := range r.exits {
		if e.value.Kind != syntax.None && !r.isRecursive(e.value) {
			guesses = append(guesses, r.inCase(e, compare(result(), "==", r.atEntry(e.value))))
		}
	}
	return distinct(guesses)
}

func (r *Reading) isRecursive(n *syntax.Node) bool {
	return Has(n, func(part *syntax.Node) bool {
		callee := r.universe.Unit.Functions[part.Text]
		return part.Kind == syntax.Ref && callee != nil && callee.Cycle != "" && callee.Cycle == r.function.Cycle
	})
}

// inCase claims something of one exit alone.
func (r *Reading) inCase(e exit, claim *syntax.Node) *syntax.Node {
	if len(e.route.loops()) > 0 {
		return unknown()
	} else if when := e.route.reaches(truth(true)); len(r.exits) > 1 && when.Kind != syntax.True {
		return syntax.New(syntax.Implies, "", r.atEntry(when), claim)
	}
	return claim
}

// Effects guesses what becomes of the fields and containers that the function changes.
func (r *Reading) Effects() (ladders []Ladder) {
	var stored []*syntax.Node
	for _, e := range r.exits[:min(len(r.exits), maxCases)] {
		for _, key := range slices.Sorted(maps.Keys(e.stores)) {
			stored = append(stored, r.inCase(e, compare(e.stores[key].place, "==", r.atEntry(e.stores[key].value))))
		}
	}
	for _, clause := range distinct(stored) {
		ladders = append(ladders, Ladder{clause})
	}
	for _, input := range r.inputs {
		if !input.t.Mutable() || !r.changes(input.Node) {
			continue
		}
		now, before := Length(input.Node), old(Length(input.Node))
		ladders = append(ladders, Ladder{compare(now, "==", Number(0))}, Ladder{compare(now, "==", before)},
			Ladder{compare(now, "==", plus(before, 1))}, Ladder{compare(now, "==", plus(before, -1))})
		for _, item := range r.inputs {
			if item.Kind == syntax.Name && item.t.Key() == input.item().t.Key() {
				ladders = append(ladders, Ladder{compare(item.Node, "in", input.Node)}, Ladder{compare(item.Node, "not in", input.Node)})
			}
		}
	}
	return ladders
}

// changes reports whether the function may change a field, a module variable or a container.
func (r *Reading) changes(n *syntax.Node) bool {
	if n.Kind != syntax.Name && n.Kind != syntax.Attribute && n.Kind != syntax.Ref {
		return false
	}
	return r.typeOf(n).Mutable() && slices.ContainsFunc(r.function.Contract.Frame.Paths, spelt(n)) ||
		slices.ContainsFunc(r.exits, func(e exit) bool { return e.stores[syntax.Print(n)].place != nil })
}

// atEntry makes an expression mean in a postcondition what it meant at entry.
func (r *Reading) atEntry(n *syntax.Node) *syntax.Node {
	return syntax.Substitute(n, func(part *syntax.Node, _ []string) *syntax.Node {
		if r.changes(part) {
			return old(part)
		}
		return nil
	})
}
