package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// A family is a set of kinds whose values can be compared with each other.
type family uint8

const (
	alone family = iota
	numbers
	tuples
	sets
	// custom values run their own code, or code that we cannot see.
	custom
)

func (l *lowerer) familyOf(a symbolic.Atom) family {
	switch a.Kind() {
	case types.Bool, types.Int, types.Float:
		return numbers
	case types.Tuple, types.VarTuple:
		return tuples
	case types.Set, types.FrozenSet:
		return sets
	case types.Object, types.Enum, types.Exception, types.Opaque, types.Static:
		return custom
	}
	return alone
}

// modelOfPair picks the model that knows how two operands combine. It is nil
// for built-in values that have nothing to do with each other.
func (l *lowerer) modelOfPair(a, b symbolic.Atom) model {
	first, second := l.familyOf(a), l.familyOf(b)
	switch {
	case first == custom:
		return l.modelOf(a)
	case second == custom, first == numbers && b.Kind() == types.Float:
		return l.modelOf(b)
	case a.Kind() == b.Kind(), first == second && first != alone:
		return l.modelOf(a)
	}
	return nil
}

func (l *lowerer) truth(v symbolic.Value) *logic.Term {
	if len(v) == 1 {
		return l.modelOf(v[0].Atom).truth(v[0].Atom)
	}
	// Spelling the cases out lets Narrow see that a true value is not None.
	truth := l.False
	v = l.Narrow(v, l.state.known)
	for _, c := range v {
		l.when(c.When, func() { truth = l.Or(truth, l.And(c.When, l.modelOf(c.Atom).truth(c.Atom))) })
	}
	return truth
}

func (l *lowerer) unary(op string, operand *syntax.Node) symbolic.Value {
	if op == "not" {
		return l.BoolValue(l.Not(l.test(operand)))
	}
	return l.each(l.eval(operand), func(a symbolic.Atom) symbolic.Value { return l.modelOf(a).unary(op, a) })
}

func (l *lowerer) binary(op string, x, y symbolic.Value) symbolic.Value {
	return l.eachPair(x, y, func(a, b symbolic.Atom) symbolic.Value { return l.binaryAtoms(op, a, b) })
}

func (l *lowerer) binaryAtoms(op string, a, b symbolic.Atom) symbolic.Value {
	if m := l.modelOfPair(a, b); m != nil {
		return m.binary(op, a, b)
	}
	switch {
	case op == "*" && isSequence(a) && isInt(b):
		return l.modelOf(a).repeat(a, l.intOf(b))
	case op == "*" && isInt(a) && isSequence(b):
		return l.modelOf(b).repeat(b, l.intOf(a))
	case op == "%" && (a.Kind() == types.Str || a.Kind() == types.Bytes):
		return l.percentFormat(a, b)
	}
	return l.badOperands(op, a, b)
}

func isSequence(a symbolic.Atom) bool {
	switch a.Kind() {
	case types.List, types.Tuple, types.VarTuple, types.Str, types.Bytes:
		return true
	}
	return false
}

func (l *lowerer) badOperands(op string, a, b symbolic.Atom) symbolic.Value {
	return l.raise("TypeError", "`"+op+"` is applied to "+a.Type.String()+" and "+b.Type.String())
}

func (l *lowerer) compare(op string, x, y symbolic.Value) *logic.Term {
	switch op {
	case "==":
		return l.equal(x, y)
	case "is":
		l.refuseSnapshots(x, y)
		return l.identical(x, y)
	case "in":
		return l.eachTest(y, func(a symbolic.Atom) *logic.Term { return l.modelOf(a).contains(a, x) })
	case "is not":
		return l.Not(l.compare("is", x, y))
	case "not in":
		return l.Not(l.compare("in", x, y))
	}
	return l.condition(l.eachPair(x, y, func(a, b symbolic.Atom) symbolic.Value {
		switch m := l.modelOfPair(a, b); {
		case op == "!=" && m == nil:
			return l.BoolValue(l.True)
		case op == "!=" && a.Kind() != types.Object && b.Kind() != types.Object:
			return l.BoolValue(l.Not(m.equal(a, b)))
		case m == nil:
			return l.badOperands(op, a, b)
		default:
			return l.BoolValue(m.order(op, a, b))
		}
	}))
}

func (l *lowerer) equal(x, y symbolic.Value) *logic.Term {
	return l.condition(l.eachPair(x, y, func(a, b symbolic.Atom) symbolic.Value {
		m := l.modelOfPair(a, b)
		if m == nil {
			return l.BoolValue(l.False)
		}
		return l.BoolValue(m.equal(a, b))
	}))
}

// matches is how containers compare their elements: by identity first, then by ==.
func (l *lowerer) matches(x, y symbolic.Value) *logic.Term {
	return l.condition(l.eachPair(x, y, func(a, b symbolic.Atom) symbolic.Value {
		equal := func() symbolic.Value { return l.BoolValue(l.equal(l.Just(a), l.Just(b))) }
		if a.Kind() != types.Float && a.Kind() != types.Object && a.Kind() != types.Opaque {
			return equal()
		}
		return l.branch(l.sameObject(a, b), func() symbolic.Value { return l.BoolValue(l.True) }, equal)
	}))
}

func (l *lowerer) identical(x, y symbolic.Value) *logic.Term {
	return l.Test(x, func(a symbolic.Atom) *logic.Term {
		return l.Test(y, func(b symbolic.Atom) *logic.Term { return l.sameObject(a, b) })
	})
}

// refuseSnapshots keeps `is` from taking a snapshot for the container that it was made of.
func (l *lowerer) refuseSnapshots(x, y symbolic.Value) {
	for _, a := range x {
		for _, b := range y {
			if (l.earlier[a.Snapshot] || l.earlier[b.Snapshot]) && a.Kind() != types.None && b.Kind() != types.None {
				unsupported("`is` on a container from `old` or `where`, which is a snapshot; use `==` or `fresh`")
			}
		}
	}
}

// sameObject is `a is b`. Whether two equal immutable values are one object is up to CPython.
func (l *lowerer) sameObject(a, b symbolic.Atom) *logic.Term {
	l.requireKnown(a)
	l.requireKnown(b)
	if b.Kind() == types.Opaque || a.Kind() == types.Bool {
		a, b = b, a
	}
	switch kind := a.Kind(); {
	case kind == types.Opaque:
		return l.sameAsOpaque(a, b)
	case kind == types.Int && b.Kind() == types.Bool:
		return l.And(a.IsBool, l.Eq(a.Term, l.intOf(b)))
	case l.familyOf(a) == tuples && l.familyOf(b) == tuples:
		x, y := l.itemsOf(a), l.itemsOf(b)
		same := l.everyIndex(l.Min(x.Length, y.Length), func(i *logic.Term) *logic.Term { return l.identical(x.At(i), y.At(i)) })
		return l.And(l.Eq(x.Length, y.Length), same, l.Maybe())
	case a.Type.Keyed && b.Kind() == types.Dict, b.Type.Keyed && kind == types.Dict:
		return l.Eq(a.Term, b.Term)
	case kind != b.Kind():
		return l.False
	}
	switch a.Kind() {
	case types.None:
		return l.True
	case types.Bool, types.List, types.Set, types.Dict, types.Object:
		return l.Eq(a.Term, b.Term)
	case types.Static:
		return l.sameStatic(a, b)
	case types.Enum:
		l.memberValues(a.Type.Name)
		return l.And(l.Bool(a.Type.Name == b.Type.Name), l.Eq(a.Term, b.Term))
	case types.Int, types.Float, types.Str, types.Bytes:
		return l.And(l.Eq(a.Term, b.Term), l.Maybe())
	}
	unsupported("`is` on a `%s`", a.Type)
	return nil
}

func (l *lowerer) sameAsOpaque(a, b symbolic.Atom) *logic.Term {
	switch {
	case a.Type.Facade != "":
		return l.sameAsFacade(a, b)
	case b.Type.Facade != "":
		return l.sameAsFacade(b, a)
	case b.Kind() == types.Opaque:
		return l.Eq(a.Term, b.Term)
	case b.Kind() == types.None:
		return l.Function("is None", logic.Bool, a.Term)
	}
	return l.Maybe()
}
