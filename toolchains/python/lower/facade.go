package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

func (l *lowerer) modelOfFacade(a symbolic.Atom) model {
	switch base := (facadeModel{lacking{l}}); a.Type.Facade {
	case types.Deque:
		return dequeModel{base}
	case types.DefaultDict, types.Counter:
		return tallyModel{base}
	default:
		return base
	}
}

// behind is the list or dict that holds the contents of a facade, which is about to be read.
func (l *lowerer) behind(a symbolic.Atom) symbolic.Atom {
	f := a.Type.Facade
	switch {
	case f == "" || l.plainlyBehind[a.Term] && f != types.Iterable:
	case f == types.Iterable:
		unsupported("reading an `Iterable`, which may be a generator that raises or never ends: annotate it as a `Collection`")
	case slices.Contains(l.target.Implemented, string(f)):
		unsupported("reading a `%s`, as the verified sources define a class of that kind", f)
	case f.Abstract():
		l.axioms["a `"+string(f)+"` of any class reads as a list, set or dict with the same contents does"] = true
		if f != types.Sequence && a.Term.Birth.Low <= 0 {
			l.mayBeView = a.Type
		}
	}
	return a.Inner()
}

// refuseChangedViews refuses a function that changes a dict or set from before entry, and
// also reads what may be a live view of it, such as its keys or a MappingProxyType.
func (l *lowerer) refuseChangedViews() {
	isTable := func(p symbolic.Place) bool { return p.Keyed || p.Type.Kind != types.List }
	if l.mayBeView != nil && slices.ContainsFunc(l.overwritten, isTable) {
		l.at = nil
		unsupported("a change to a dict or set of which a `%s` may be a view", l.mayBeView)
	}
}

// refuseStubView refuses a stub whose result may be a live view of a container that it is given.
func (l *lowerer) refuseStubView(fn *program.Function) {
	if !fn.Stub || fn.Returns == nil || len(l.placesUnder(l.rootTypes(l.frame.params.values(), nil))) == 0 {
		return
	}
	for _, t := range l.typesUnder([]*types.Type{l.resultType()}) {
		if t.Facade.Abstract() && t.Facade != types.Iterable {
			unsupported("the result of the stub `%s`, as a `%s` may be a view of an argument", types.ShortName(fn.ID), t)
		}
	}
}

// asDict is the dict behind a facade that is a mapping. Any other atom is unchanged.
func (l *lowerer) asDict(a symbolic.Atom) symbolic.Atom {
	if isDict(a.Inner()) {
		return l.behind(a)
	}
	return a
}

// facadeModel is the operations that read a facade.
type facadeModel struct{ lacking }

func (m facadeModel) length(a symbolic.Atom) *logic.Term {
	inner := m.l.behind(a)
	return m.l.modelOf(inner).length(inner)
}

func (m facadeModel) truth(a symbolic.Atom) *logic.Term { return m.l.Lt(m.l.Int(0), m.length(a)) }

func (m facadeModel) iterate(a symbolic.Atom) iterator {
	inner, start := m.l.behind(a), m.l.state.heap
	it := m.l.modelOf(inner).iterate(inner)
	it.forwardOnly = a.Type.Facade == types.Mapping || a.Type.Facade == types.Collection
	if inner.Kind() == types.List && inner.Snapshot == nil {
		// A deque raises once it has been changed in any way.
		it.steady = func() *logic.Term {
			return m.l.Not(m.l.Written(m.l.state.heap, start, symbolic.Place{Type: inner.Type}, inner.Term))
		}
	}
	return it
}

func (m facadeModel) contains(a symbolic.Atom, item symbolic.Value) *logic.Term {
	inner := m.l.behind(a)
	found := m.l.modelOf(inner).contains(inner, item)
	if a.Type.Facade == types.Collection && !isPlainData(symbolic.TypeOf(item)) {
		lacks("`in` of what a set could not hash", a)
	}
	isStr := m.searched(a)
	if isStr == m.l.False {
		return found
	}
	return m.l.eachTest(item, func(part symbolic.Atom) *logic.Term {
		if part = m.l.plain(part); part.Kind() != types.Str {
			m.l.raiseIf(isStr, "TypeError", "a `"+a.Type.String()+"` may be a str")
			return found
		}
		return m.l.Or(found, m.l.And(isStr, m.l.Function("is a substring", logic.Bool, a.Term, part.Term)))
	})
}

// searched notes that an item is looked for in a facade, and says that it is a str, which looks for substrings.
func (m facadeModel) searched(a symbolic.Atom) *logic.Term {
	if m.l.mayBeText(a, types.Int) {
		m.l.axioms["a `"+a.Type.String()+"` that is searched is not `bytes` or the like, which reject other numbers"] = true
	}
	return m.l.isStr(a)
}

// isStr says that a facade is a str.
func (l *lowerer) isStr(a symbolic.Atom) *logic.Term {
	if !l.mayBeText(a, types.Str) {
		return l.False
	}
	return l.instanceOfClass(a, "builtins.str")
}

// mayBeText reports whether a facade may be a str or bytes, whose items are of that kind.
func (l *lowerer) mayBeText(a symbolic.Atom, item types.Kind) bool {
	f := a.Type.Facade
	return (f == types.Sequence || f == types.Collection) && !l.plainlyBehind[a.Term] &&
		slices.ContainsFunc(a.Type.Inner().Args[0].Members(), func(t *types.Type) bool {
			return t.Kind == item || t.Kind == types.Opaque || t.Kind == types.Literal
		})
}

func (m facadeModel) item(a symbolic.Atom, at subscript) symbolic.Value {
	inner := m.l.behind(a)
	switch f := a.Type.Facade; {
	case f == types.Collection, at.bounds != nil && f != types.Sequence:
		return m.lacking.item(a, at)
	case at.bounds == nil:
		return m.l.modelOf(inner).item(inner, at)
	}
	m.l.axioms["a `Sequence` that is sliced is not a `deque`"] = true
	part := m.l.allocate(inner.Type, symbolic.Contents{Sequence: m.l.slice(m.l.itemsOf(inner), at.bounds)})
	part.Type = a.Type
	m.l.assume(m.l.Eq(m.l.isStr(part), m.l.isStr(a)))
	return m.l.Just(part)
}

func (m facadeModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	switch inner := m.l.behind(a); {
	case isDict(inner) && name == "get" && len(m.l.plainArguments(call, 1, 2)) > 0:
		return m.l.modelOf(inner).method(inner, name, call)
	case inner.Kind() == types.List && a.Type.Facade != types.Collection && (name == "index" || name == "count"):
		m.l.plainArguments(call, 1, 1) // a range takes no bounds
		m.l.within(m.l.Not(m.searched(a)), "`.%s()` on a `%s` that may be a str", name, a.Type)
		return m.l.modelOf(inner).method(inner, name, call)
	}
	return m.lacking.method(a, name, call)
}

func (m facadeModel) equal(a, b symbolic.Atom) *logic.Term {
	likeDict := func(x symbolic.Atom) bool { return isDict(x) || x.Type.Facade == types.DefaultDict }
	if likeDict(a) && likeDict(b) || a.Type.Facade == types.Deque && b.Type.Facade == types.Deque {
		return m.l.equal(m.l.Just(m.l.behind(a)), m.l.Just(m.l.behind(b)))
	}
	return m.lacking.equal(a, b)
}

// sameAsFacade is `a is b`, where a is a facade.
func (l *lowerer) sameAsFacade(a, b symbolic.Atom) *logic.Term {
	switch {
	case b.Kind() == types.None:
		return l.False
	case a.Inner().Kind() != b.Inner().Kind(), a.Type.Facade == types.Iterable, b.Type.Facade == types.Iterable:
		return l.Maybe()
	case a.Type.Facade.Abstract() && b.Type.Facade.Abstract():
		// Each time a tuple is passed as a Sequence, it gets another reference.
		return l.Or(l.Eq(a.Term, b.Term), l.Maybe())
	}
	return l.Eq(a.Term, b.Term)
}
