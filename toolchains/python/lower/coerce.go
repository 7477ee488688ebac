package lower

import (
	"cmp"
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// A display is the type learnt for the containers that one expression makes.
// Python gives `[]` no element type, so it gets the one that its uses need.
type display struct {
	t *types.Type
	// annotated says that an annotation fixed the type, so that it can grow no more.
	annotated bool
}

// displayType is the type of a container made at the current node, given the least type of its items.
func (l *lowerer) displayType(least *types.Type) *types.Type {
	origin := l.origin(least.Kind)
	if known, ok := l.displays[origin]; ok && known.t.Kind == least.Kind {
		return known.t.From(origin)
	}
	return least.From(origin)
}

func (l *lowerer) origin(kind types.Kind) string { return l.place() + " " + types.New(kind, "").Key() }

// retype gives another type to the containers of type t, and starts again. It returns if that cannot be done.
func (l *lowerer) retype(t *types.Type, to display) {
	if len(t.Origins) == 0 || slices.ContainsFunc(t.Origins, func(origin string) bool { return l.displays[origin].annotated }) {
		return
	}
	for _, origin := range t.Origins {
		l.displays[origin] = to
	}
	panic(retyped{})
}

// widen makes room in a container's type argument for values of another type, if no annotation has fixed it.
func (l *lowerer) widen(container *types.Type, arg int, more *types.Type) {
	if len(container.Origins) == 0 {
		return
	}
	args := slices.Clone(container.Args)
	if args[arg] = types.Join(args[arg], more); args[arg].Key() != container.Args[arg].Key() {
		l.retype(container, display{t: types.New(container.Kind, "", args...)})
	}
}

// admit readies a value to be stored as the given type argument of a container.
func (l *lowerer) admit(v symbolic.Value, container *types.Type, arg int) symbolic.Value {
	v = l.Narrow(v, l.state.known)
	l.widen(container, arg, symbolic.TypeOf(v))
	return l.as(v, container.Args[arg], "the value stored")
}

// admitAll is admit for each item.
func (l *lowerer) admitAll(s *symbolic.Sequence, container *types.Type, arg int) *symbolic.Sequence {
	if n, known := s.Length.Small(); known && n <= listedLength {
		items := l.firstItems(s, n)
		for i, item := range items {
			items[i] = l.admit(item, container, arg)
		}
		return l.SequenceOf(items...)
	}
	l.widen(container, arg, l.elementType(s))
	converted, fits := l.coerceAll(s, container.Args[arg], false)
	l.check(fits, program.KindType, "a value stored may not be of type `%s`", container.Args[arg])
	return converted
}

// as checks that a value has a type, and returns it as Arbitrary would make one of that type.
func (l *lowerer) as(v symbolic.Value, t *types.Type, what string) symbolic.Value {
	converted, fits := l.coerce(l.Narrow(v, l.state.known), t, false)
	l.check(fits, program.KindType, "%s may not be of type `%s`", what, t)
	return converted
}

// checkType checks that a value has a type, for code that goes on with the value as it is.
func (l *lowerer) checkType(v symbolic.Value, t *types.Type, what string) {
	_, fits := l.coerce(l.Narrow(v, l.state.known), t, true)
	l.check(fits, program.KindType, "%s may not be of type `%s`", what, t)
}

// coerce converts a value to a type, and says when it has that type. If the
// caller keeps the original, an int may stand for a float.
func (l *lowerer) coerce(v symbolic.Value, t *types.Type, keeps bool) (converted symbolic.Value, fits *logic.Term) {
	fits = l.True
	for i, c := range slices.Backward(v) {
		outer := l.ambient
		l.ambient = l.And(outer, c.When)
		one, ok := l.coerceAtom(c.Atom, t, keeps)
		l.ambient = outer
		if i == len(v)-1 {
			fits = ok
		}
		converted, fits = l.Merge(c.When, one, converted), l.Ite(c.When, ok, fits)
	}
	if len(converted) == 0 && len(v) > 0 {
		// Only a failed check leads on from here, but a value with no cases would hide what follows.
		converted = l.Arbitrary(t, l.NewSource("misfit"))
	}
	return converted, fits
}

func (l *lowerer) coerceAtom(a symbolic.Atom, t *types.Type, keeps bool) (converted symbolic.Value, fits *logic.Term) {
	if l.requireKnown(a); !keeps && (a.Kind() == types.Object || a.Kind() == types.Exception) {
		l.checkBuilt(a)
	}
	members := t.Members()
	if at := slices.IndexFunc(members, func(m *types.Type) bool { return m.Key() == a.Type.Key() && m.Kind == a.Kind() }); at >= 0 && a.Kind() != types.Tuple {
		l.fix(a.Type.Inner(), members[at].Inner())
		return l.Just(a), l.True
	}
	fits = l.False
	for _, member := range members {
		if one, ok := l.coerceTo(a, member, keeps); ok != l.False {
			converted, fits = l.Merge(ok, one, converted), l.Or(fits, ok)
		}
		if fits == l.True {
			return converted, fits
		}
	}
	if isInt(a) && slices.ContainsFunc(members, func(m *types.Type) bool { return m.Kind == types.Float }) {
		if !keeps {
			l.within(fits, "an int that is stored, or passed or returned under a postcondition, as a `float`")
		}
		return converted, l.True
	}
	if l.familyOf(a) == tuples && fits == l.False && slices.ContainsFunc(members, func(m *types.Type) bool { return m.Facade != "" }) {
		unsupported("%v", t.FirstForeign())
	}
	if cause := cmp.Or(a.Type.FirstForeign(), t.FirstForeign()); cause != nil && a.Kind() != types.Tuple && fits == l.False {
		unsupported("%v", cause)
	}
	if a.Kind() == types.Opaque && a.Type.Name == "" {
		unsupported("a value of unknown type where a `%s` is needed", t)
	}
	return converted, fits
}

// fix notes that containers of type t have met an annotation that they already match.
func (l *lowerer) fix(t, annotation *types.Type) {
	for _, origin := range t.Origins {
		if len(annotation.Origins) == 0 {
			l.displays[origin] = display{annotation, true}
		}
	}
}

// coerceTo is coerceAtom for one member of a union, which is not the atom's own type.
func (l *lowerer) coerceTo(a symbolic.Atom, t *types.Type, keeps bool) (symbolic.Value, *logic.Term) {
	switch {
	case t.Kind == types.Opaque && t.Name == "":
		return l.box(a), l.True
	case t.Facade != "", a.Type.Facade != "":
		return l.coerceFacade(a, t, keeps)
	case t.Kind == types.Literal:
		return l.Just(a), l.isLiteral(a, l.Constant(t.Constant)[0].Atom)
	case t.Kind == types.Int && a.Kind() == types.Bool:
		return l.Just(symbolic.Atom{Type: t, Term: l.intOf(a), IsBool: l.True}), l.True
	case t.Kind == types.Bool && a.Kind() == types.Int:
		return l.BoolValue(l.Eq(a.Term, l.Int(1))), a.IsBool
	case t.Mutable() && a.Kind() == t.Kind, t.Keyed && a.Kind() == types.Dict:
		l.retype(a.Type, display{t, len(t.Origins) == 0})
	case t.Kind == types.FrozenSet && a.Kind() == t.Kind:
		return l.coerceFrozenSet(a, t)
	case l.familyOf(a) == tuples && (t.Kind == types.Tuple || t.Kind == types.VarTuple):
		return l.coerceTuple(a, t, keeps)
	case l.familyOf(a) == custom:
		return l.coerceInstance(a, t, keeps)
	}
	return nil, l.False
}

// box forgets all about a value but whether it is None.
func (l *lowerer) box(a symbolic.Atom) symbolic.Value {
	if a.Kind() == types.Opaque && a.Type.Facade == "" {
		return l.Scalar(types.AnyType, a.Term)
	}
	boxed := symbolic.Atom{Type: types.AnyType, Term: l.Unknown("boxed", logic.Int)}
	l.Describe(boxed.Term, func() *logic.Term {
		return l.Eq(l.sameAsOpaque(boxed, l.NoneValue()[0].Atom), l.Bool(a.Kind() == types.None))
	})
	return l.Just(boxed)
}

func (l *lowerer) isLiteral(a, literal symbolic.Atom) *logic.Term {
	switch {
	case a.Kind() != literal.Kind():
		return l.False
	case a.Kind() == types.Int:
		return l.And(l.Not(a.IsBool), l.Eq(a.Term, literal.Term))
	}
	return l.Eq(a.Term, literal.Term)
}

func (l *lowerer) coerceTuple(a symbolic.Atom, t *types.Type, keeps bool) (symbolic.Value, *logic.Term) {
	s := l.itemsOf(a)
	if t.Name != "" && t.Name != a.Type.Name {
		return nil, l.False
	}
	if t.Kind == types.VarTuple {
		items, fits := l.coerceAll(s, t.Args[0], keeps)
		return l.Just(symbolic.Atom{Type: t, Sequence: items}), fits
	}
	fits := l.Eq(s.Length, l.Int(len(t.Args)))
	if fits == l.False {
		return nil, fits
	}
	items := l.firstItems(s, len(t.Args))
	for i, item := range items {
		var ok *logic.Term
		items[i], ok = l.coerce(l.Narrow(item, l.state.known), t.Args[i], keeps)
		fits = l.And(fits, ok)
	}
	return l.Just(symbolic.Atom{Type: t, Items: items}), fits
}

// coerceAll is coerce for each item.
func (l *lowerer) coerceAll(s *symbolic.Sequence, t *types.Type, keeps bool) (*symbolic.Sequence, *logic.Term) {
	if have := l.elementType(s); have.Key() == t.Key() && !holdsContainer(have) || s.Length == l.Int(0) {
		return s, l.True
	}
	var item symbolic.Value
	var fits *logic.Term
	k, inside := l.forIndex(l.Int(0), s.Length, func(k *logic.Term) { item, fits = l.coerce(s.At(k), t, keeps) })
	return l.tabulate(s.Length, k, item), l.Forall([]*logic.Term{k}, l.Implies(inside, fits))
}

// tabulate is the sequence whose item at k is v.
func (l *lowerer) tabulate(length, k *logic.Term, v symbolic.Value) *symbolic.Sequence {
	return symbolic.NewSequence(length, func(i *logic.Term) symbolic.Value { return symbolic.MapTerms(v, l.Substitution(k, i)) })
}

var displayKinds = map[syntax.Kind]types.Kind{syntax.List: types.List, syntax.Dict: types.Dict, syntax.Set: types.Set}

// evalAs evaluates an expression whose annotation is known, which spares a display a second run.
func (l *lowerer) evalAs(n *syntax.Node, t *types.Type) symbolic.Value {
	if kind, ok := displayKinds[n.Kind]; ok && kind == t.Kind {
		l.pointAt(n, func() { l.fix(l.displayType(t), t) })
	}
	return l.eval(n)
}

// fits says when a value has a type, and settles nothing about the types of displays.
func (l *lowerer) fits(v symbolic.Value, t *types.Type) *logic.Term {
	return l.Test(l.Narrow(v, l.state.known), func(a symbolic.Atom) *logic.Term {
		if a.Type.Mutable() && slices.ContainsFunc(a.Type.Args, isNever) {
			return l.Bool(slices.ContainsFunc(t.Members(), func(m *types.Type) bool { return m.Kind == a.Kind() }))
		}
		a.Type = a.Type.Settled()
		_, fits := l.coerceAtom(a, t, true)
		return fits
	})
}
