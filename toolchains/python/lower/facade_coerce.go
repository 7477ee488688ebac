package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/types"
)

// coerceFacade is coerceTo where the atom or the type is a facade.
func (l *lowerer) coerceFacade(a symbolic.Atom, t *types.Type, keeps bool) (symbolic.Value, *logic.Term) {
	from, to, inner := a.Type.Facade, t.Facade, a.Inner()
	switch {
	case from == to && !to.Abstract():
		return l.putBehind(inner, t)
	case to == "" && t.Kind == types.Dict && (from == types.DefaultDict || from == types.Counter):
		if !keeps {
			l.within(l.False, "a `%s` that is stored, or passed or returned under a postcondition, as a `dict`: copy it with `dict(...)`", from)
		}
		return l.coerceAtom(inner, t, keeps)
	case !l.implements(a, to):
		return nil, l.False
	case keeps:
		return l.Just(a), l.itemsFit(a, t)
	case to == types.Iterable:
		return l.Arbitrary(t, l.NewSource("iterable")), l.itemsFit(a, t)
	case from == types.Deque && to == types.Sequence:
		return nil, l.False // a proof about a Sequence may take it to have slices
	case inner.Kind() == t.Inner().Kind && from != types.DefaultDict && from != types.Counter:
		if from == "" {
			l.notePlain(inner)
		}
		return l.putBehind(inner, t)
	case l.familyOf(a) == tuples || a.Kind() == types.FrozenSet:
		return l.copyBehind(a, t)
	}
	return nil, l.False
}

// implements reports whether an atom is an instance of an abstract facade's class.
func (l *lowerer) implements(a symbolic.Atom, f types.Facade) bool {
	from, inner := a.Type.Facade, a.Inner()
	switch f {
	case types.Mapping:
		return isDict(inner)
	case types.Sequence:
		return isSequence(inner) && from != types.Collection && from != types.Iterable
	case types.Collection, types.Iterable:
		return (isSequence(inner) || isDict(inner) || l.familyOf(a) == sets) && (from != types.Iterable || f == from)
	}
	return false
}

// itemsFit says that what a container holds now has the types that an abstract facade names.
func (l *lowerer) itemsFit(a symbolic.Atom, t *types.Type) *logic.Term {
	inner, want := a.Inner(), t.Inner().Args
	_, fits := l.coerceAll(l.snapshot(l.modelOf(inner).iterate(inner)), want[0], true)
	if t.Facade == types.Mapping {
		_, valuesFit := l.coerceAll(l.tableOf(inner).Values, want[1], true)
		return l.And(fits, valuesFit)
	}
	return fits
}

// putBehind sees a container through a facade. It must be of the very type, as the heap keeps each type apart.
func (l *lowerer) putBehind(container symbolic.Atom, t *types.Type) (symbolic.Value, *logic.Term) {
	if container.Type.Key() != t.Inner().Key() {
		l.retype(container.Type, display{t.Inner(), len(t.Inner().Origins) == 0})
		return nil, l.False
	}
	l.fix(container.Type, t.Inner())
	container.Type = t
	return l.Just(container), l.True
}

// copyBehind sees a copy of something that cannot change through a facade.
func (l *lowerer) copyBehind(a symbolic.Atom, t *types.Type) (symbolic.Value, *logic.Term) {
	if len(l.Bound) > 0 || l.importing {
		return nil, l.False
	}
	items, fits := l.coerceAll(l.collect(l.modelOf(a).iterate(a)), t.Inner().Args[0], false)
	copied := l.allocate(t.Inner(), symbolic.Contents{Sequence: items})
	l.notePlain(copied)
	copied.Type = t
	return l.Just(copied), fits
}

// notePlain notes that what is behind a facade is known to be of a built-in class, and no str.
func (l *lowerer) notePlain(container symbolic.Atom) {
	if l.plainlyBehind == nil {
		l.plainlyBehind = map[*logic.Term]bool{}
	}
	l.plainlyBehind[container.Term] = true
	l.assume(l.Not(l.instanceOfClass(symbolic.Atom{Type: types.AnyType, Term: container.Term}, "builtins.str")))
}

// inFront puts a facade in front of a new container.
func (l *lowerer) inFront(f types.Facade, container symbolic.Value) symbolic.Value {
	return l.each(container, func(a symbolic.Atom) symbolic.Value {
		a.Type = f.Over(a.Type)
		return l.Just(a)
	})
}
