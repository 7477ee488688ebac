package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// namedTupleModel is the model of a NamedTuple.
type namedTupleModel struct{ tupleModel }

// tupleFields lists the fields of a NamedTuple, and is empty for any other type.
func (l *lowerer) tupleFields(t *types.Type) []slot {
	if t.Kind != types.Tuple || t.Name == "" {
		return nil
	}
	return l.slots(t.Name)
}

func (l *lowerer) newNamedTuple(t *types.Type, args arguments) symbolic.Value {
	fields := l.tupleFields(t)
	items := l.bindSlots(fields, args)
	for i, item := range items {
		items[i] = l.as(item, t.Args[i], "the value of `"+fields[i].Name+"`")
	}
	return l.Just(symbolic.Atom{Type: t, Items: items})
}

func (m namedTupleModel) attribute(a symbolic.Atom, name string) symbolic.Value {
	if at := slices.IndexFunc(m.l.tupleFields(a.Type), func(s slot) bool { return s.Name == name }); at >= 0 {
		return a.Items[at]
	}
	return instanceModel{m.lacking}.attribute(a, name)
}

func (m namedTupleModel) setAttribute(symbolic.Atom, string, symbolic.Value) {
	m.l.raise("AttributeError", "a named tuple cannot be changed")
}

func (m namedTupleModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	if found := m.l.lookup(a.Type.Name, name); found.method != nil || found.field != nil {
		return instanceModel{m.lacking}.method(a, name, call)
	}
	if name != "_replace" {
		return m.tupleModel.method(a, name, call)
	}
	args, fields, items := m.l.arguments(call), m.l.tupleFields(a.Type), slices.Clone(a.Items)
	for _, change := range args.keywords {
		at := slices.IndexFunc(fields, func(s slot) bool { return s.Name == change.Name })
		if at < 0 {
			unsupported("`_replace` of `%s`, which is no field", change.Name)
		}
		items[at] = change.Value
	}
	if len(args.positional) > 0 || args.rest != nil {
		unsupported("`_replace` with positional arguments")
	}
	return m.l.newNamedTuple(a.Type, given(items...))
}

// typedDictModel is the model of a TypedDict: an object with a field for each key.
// It may have more keys than its class declares, so nothing is known of it as a whole.
type typedDictModel struct{ lacking }

func (l *lowerer) newTypedDict(t *types.Type, args arguments) symbolic.Value {
	if len(args.positional) > 0 || args.rest != nil {
		unsupported("positional arguments for a TypedDict")
	}
	self := l.beginConstruction(symbolic.Atom{Type: t})
	for _, keyword := range args.keywords {
		l.initializeField(self, keyword.Name, keyword.Value)
	}
	l.checkBuilt(self)
	l.building = l.building[:len(l.building)-1]
	return l.Just(self)
}

// typedDictDisplay is a dict display that an annotation has shown to be a TypedDict.
func (l *lowerer) typedDictDisplay(t *types.Type, n *syntax.Node) symbolic.Value {
	var args arguments
	for _, pair := range n.Kids {
		if pair.Kind != syntax.Pair || pair.Kids[0].Kind != syntax.Str {
			unsupported("a key of a TypedDict that is not a literal")
		}
		args.keywords = append(args.keywords, Binding{pair.Kids[0].Text, l.eval(pair.Kids[1])})
	}
	return l.newTypedDict(t, args)
}

// field is the one that a literal key names.
func (m typedDictModel) field(a symbolic.Atom, key symbolic.Value) types.Field {
	for _, f := range m.l.Types.Fields(a.Type.Name) {
		if len(key) == 1 && key[0].Kind() == types.Str && key[0].Term == m.l.StrValue(f.Name)[0].Term {
			return f
		}
	}
	unsupported("a key that is not evidently one of `%s`", a.Type)
	return types.Field{}
}

func (m typedDictModel) entry(a symbolic.Atom, key symbolic.Value) symbolic.Value {
	heap := a.Snapshot
	if heap == nil {
		return m.l.Read(m.l.state.heap, m.l.placeOf(m.field(a, key)), a.Term).Value
	}
	return symbolic.Freeze(m.l.Read(heap, m.l.placeOf(m.field(a, key)), a.Term).Value, heap)
}

func (m typedDictModel) item(a symbolic.Atom, at subscript) symbolic.Value {
	return m.l.bound(m.entry(a, at.index), "KeyError", "the key is missing")
}

func (m typedDictModel) setItem(a symbolic.Atom, at subscript, v symbolic.Value) {
	m.l.writeField(a, m.field(a, at.index), v)
}

func (m typedDictModel) contains(a symbolic.Atom, key symbolic.Value) *logic.Term {
	return m.l.Not(m.l.IsUnbound(m.entry(a, key)))
}

func (m typedDictModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	if name != "get" {
		return m.lacking.method(a, name, call)
	}
	args := append(m.l.positional(call, 1, 2), m.l.NoneValue())
	return m.l.Convert(m.entry(a, args[0]), func(v symbolic.Atom) symbolic.Value {
		if v.Kind() == types.Unbound {
			return args[1]
		}
		return m.l.Just(v)
	})
}

// refuseMixedDicts refuses a function that changes a TypedDict or a dict from before
// entry, and also sees one at another type, which may be the same object.
func (l *lowerer) refuseMixedDicts() {
	rivals := func(p, q symbolic.Place) bool {
		if p.Keyed && q.Keyed {
			return p.Field == q.Field && p.Key() != q.Key()
		}
		return p.Keyed && q.Field == "" && q.Type.Kind == types.Dict && !types.Disjoint(q.Type.Args[0], types.StrType)
	}
	for _, written := range l.overwritten {
		if slices.ContainsFunc(l.placesUnder(l.rootTypes(l.frame.params.values(), l.target.Globals)), func(seen symbolic.Place) bool {
			return rivals(written, seen) || rivals(seen, written)
		}) {
			l.at = nil
			unsupported("a change to a dict that may also be seen as a TypedDict of another type")
		}
	}
}
