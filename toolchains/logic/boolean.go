package logic

import "slices"

// Bool returns True or False.
func (b *Builder) Bool(value bool) *Term {
	if value {
		return b.True
	}
	return b.False
}

// Not negates t.
func (b *Builder) Not(t *Term) *Term {
	switch {
	case t.Form == Literal:
		return b.Bool(t == b.False)
	case t.Is("not"):
		return t.Args[0]
	}
	return b.Op("not", Bool, t)
}

func opposite(x, y *Term) bool {
	return x.Is("not") && x.Args[0] == y || y.Is("not") && y.Args[0] == x
}

// And conjoins terms, grouping to the left so that paths share their prefixes.
func (b *Builder) And(terms ...*Term) *Term { return b.chain("and", b.True, b.False, terms) }

// Or disjoins terms.
func (b *Builder) Or(terms ...*Term) *Term {
	if len(terms) == 2 {
		if shared, x, y := b.Factor(terms[0], terms[1]); shared != b.True {
			return b.And(shared, b.Or(x, y))
		}
	}
	return b.chain("or", b.False, b.True, terms)
}

func (b *Builder) chain(op string, neutral, absorbing *Term, terms []*Term) *Term {
	whole := neutral
	for _, t := range terms {
		switch {
		case t == absorbing || opposite(whole, t):
			return absorbing
		case whole == neutral:
			whole = t
		case t != neutral && t != whole:
			whole = b.Op(op, Bool, whole, t)
		}
	}
	return whole
}

// Factor splits two conjunctions that start alike into what they share and the rest of each.
func (b *Builder) Factor(x, y *Term) (shared, restX, restY *Term) {
	if x.Is("and") && y.Is("and") && x.Args[0] == y.Args[0] {
		return x.Args[0], x.Args[1], y.Args[1]
	}
	return b.True, x, y
}

// Implies is material implication.
func (b *Builder) Implies(premise, conclusion *Term) *Term { return b.Or(b.Not(premise), conclusion) }

// Ite is then if the condition holds, and otherwise otherwise.
func (b *Builder) Ite(condition, then, otherwise *Term) *Term {
	switch {
	case condition == b.True || then == otherwise:
		return then
	case condition == b.False:
		return otherwise
	case condition.Is("not"):
		return b.Ite(condition.Args[0], otherwise, then)
	case then == b.True:
		return b.Or(condition, otherwise)
	case then == b.False:
		return b.And(b.Not(condition), otherwise)
	case otherwise == b.True:
		return b.Implies(condition, then)
	case otherwise == b.False:
		return b.And(condition, then)
	}
	t := b.Op("ite", then.Sort, condition, then, otherwise)
	t.Natural = then.Natural && otherwise.Natural
	t.Birth = Interval{min(then.Birth.Low, otherwise.Birth.Low), max(then.Birth.High, otherwise.Birth.High)}
	return t
}

// Eq says that two terms of one sort are the same value.
func (b *Builder) Eq(x, y *Term) *Term {
	if x.ID > y.ID {
		x, y = y, x
	}
	switch {
	case x == y:
		return b.True
	case x == b.True:
		return y
	case x == b.False:
		return b.Not(y)
	case x.Form == Literal && y.Form == Literal, x.Birth.High < y.Birth.Low, y.Birth.High < x.Birth.Low:
		return b.False
	}
	if gap := difference(x, y); gap != nil {
		return b.Bool(gap.Sign() == 0)
	}
	return b.Op("=", Bool, x, y)
}

// AllEq says that two lists of terms are the same, one by one.
func (b *Builder) AllEq(xs, ys []*Term) *Term {
	same := b.True
	for i, x := range xs {
		same = b.And(same, b.Eq(x, ys[i]))
	}
	return same
}

// Forall quantifies body over those of the variables that it mentions.
func (b *Builder) Forall(variables []*Term, body *Term) *Term {
	return b.quantify("forall", variables, body)
}

// Exists quantifies body over those of the variables that it mentions.
func (b *Builder) Exists(variables []*Term, body *Term) *Term {
	return b.quantify("exists", variables, body)
}

func (b *Builder) quantify(op string, variables []*Term, body *Term) *Term {
	var args []*Term
	for _, variable := range variables {
		if body.Has(variable) {
			args = append(args, variable)
		}
	}
	if len(args) == 0 {
		return body
	}
	// One binder lets the solver pick a trigger that covers all the variables.
	if body.Form == Quantifier && body.Op == op {
		return b.intern(Quantifier, op, Bool, append(args, body.Args...))
	}
	return b.intern(Quantifier, op, Bool, append(args, body))
}

// Conflict reports whether x and y evidently cannot both hold, going by their
// propositional shape alone. False says nothing.
func (b *Builder) Conflict(x, y *Term) bool {
	if x == b.False || y == b.False || opposite(x, y) {
		return true
	}
	pair := [2]*Term{x, y}
	found, ok := b.conflicts[pair]
	if !ok {
		found = b.partsConflict(y, x) || b.partsConflict(x, y)
		if b.conflicts == nil {
			b.conflicts = map[[2]*Term]bool{}
		}
		b.conflicts[pair] = found
	}
	return found
}

func (b *Builder) partsConflict(whole, other *Term) bool {
	negated := whole.Is("not")
	if negated {
		whole = whole.Args[0]
	}
	if !whole.Is("and") && !whole.Is("or") {
		return false
	}
	conflicts := func(part *Term) bool {
		if negated {
			part = b.Not(part)
		}
		return b.Conflict(part, other)
	}
	if whole.Is("and") != negated {
		return slices.ContainsFunc(whole.Args, conflicts)
	}
	return conflicts(whole.Args[1]) && conflicts(whole.Args[0])
}
