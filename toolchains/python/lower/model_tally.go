package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// tallyModel is the model of defaultdict and Counter, the dicts that have an answer for a missing key.
type tallyModel struct{ facadeModel }

// factoryKind is the kind of value that a modelled default_factory makes.
func factoryKind(symbol string) (kind types.Kind, ok bool) {
	switch symbol {
	case "builtins.int", "builtins.float", "builtins.bool", "builtins.str", "builtins.list", "builtins.set", "builtins.dict":
		return builtinClasses[symbol][0], true
	}
	return 0, false
}

// makes says that the factory of a defaultdict is the built-in class of that kind.
func (l *lowerer) makes(a symbolic.Atom, kind types.Kind) *logic.Term {
	return l.Eq(l.Function("default_factory", logic.Int, a.Term), l.Int(int(kind)))
}

// refuseOnImport refuses a module variable, class attribute or default, which is known only by an annotation that may say dict.
func (l *lowerer) refuseOnImport(f types.Facade) {
	if l.importing {
		unsupported("a `%s` that is made on import", f)
	}
}

func (l *lowerer) newDefaultDict(call *syntax.Node) symbolic.Value {
	l.refuseOnImport(types.DefaultDict)
	factory := l.plainArguments(call, 1, 1)[0]
	kind, ok := factoryKind(factory.Text)
	if factory.Kind != syntax.Ref || !ok {
		unsupported("a `defaultdict` whose factory is not `int`, `float`, `bool`, `str`, `list`, `set` or `dict`")
	}
	var value *types.Type
	l.pointAt(factory, func() { value = symbolic.TypeOf(l.eval(syntax.New(syntax.Call, "", factory))) })
	t := l.displayType(types.New(types.Dict, "", types.NeverType, value))
	if value.Mutable() && !l.displays[l.origin(types.Dict)].annotated {
		// The containers that the factory makes may have learnt their type since the dict did.
		others := slices.DeleteFunc(slices.Clone(t.Args[1].Members()), func(m *types.Type) bool { return slices.Contains(m.Origins, value.Origins[0]) })
		t = types.New(types.Dict, "", t.Args[0], types.Join(append(others, value)...)).From(l.origin(types.Dict))
	}
	made := l.inFront(types.DefaultDict, l.holding(t, l.EmptyTable(t.Args[0])))
	l.eachDo(made, func(a symbolic.Atom) { l.assume(l.makes(a, kind)) })
	return made
}

func (l *lowerer) newCounter(call *syntax.Node) symbolic.Value {
	l.refuseOnImport(types.Counter)
	items := l.SequenceOf()
	for _, source := range l.plainArguments(call, 0, 1) {
		if isLazy(source) {
			items = l.pack(l.drain(source))
			continue
		}
		v := l.eval(source)
		if slices.ContainsFunc(v, func(c symbolic.Case) bool {
			return isDict(c.Inner()) || c.Kind() == types.None || c.Type.Facade == types.Collection
		}) {
			unsupported("a `Counter` of what may be a mapping or None")
		}
		items = l.collect(l.iterator(v))
	}
	b := l.batchOfKeys(l.full(items))
	b.values = l.transform(l.full(items), func(item symbolic.Value) symbolic.Value { return l.IntValue(l.occurrences(items, item)) }).items()
	t := l.displayType(types.New(types.Dict, "", l.keyTypeOf(b), types.IntType))
	return l.inFront(types.Counter, l.holding(t, l.admitted(b, t)))
}

// open gives the dict behind a defaultdict or a Counter, and its model.
func (m tallyModel) open(a symbolic.Atom) (dictModel, symbolic.Atom) {
	return dictModel{tableModel{m.lacking}}, m.l.behind(a)
}

func (m tallyModel) item(a symbolic.Atom, at subscript) symbolic.Value {
	l := m.l
	dict, inner := m.open(a)
	entry := l.Lookup(l.tableOf(inner), l.hashed(keyIn(at)))
	switch {
	case a.Type.Facade == types.Counter:
		return dict.valueOr(entry, []symbolic.Value{l.IntValue(l.Int(0))})
	case l.readOnly != nil:
		l.within(entry.Present, "a read that may add a key to a `defaultdict` while a clause or a comprehension is evaluated")
		return entry.Value
	}
	return l.branch(entry.Present, func() symbolic.Value { return entry.Value }, func() symbolic.Value {
		v := m.missing(a, inner.Type.Args[1].Members())
		if !l.dead() {
			dict.setItem(inner, at, v)
		}
		return v
	})
}

// missing is what the factory makes, which must be one of the types of the values.
func (m tallyModel) missing(a symbolic.Atom, candidates []*types.Type) symbolic.Value {
	l := m.l
	known := l.False
	var v symbolic.Value
	for _, t := range candidates {
		if made := l.blank(t); made != nil {
			known, v = l.Or(known, l.makes(a, t.Kind)), l.Merge(l.makes(a, t.Kind), made, v)
		}
	}
	if len(candidates) > 1 && slices.ContainsFunc(candidates, (*types.Type).Mutable) {
		known = l.False // two lists of different types would have one factory
	}
	l.within(known, "a missing key of a `defaultdict` whose `default_factory` is not known")
	if v == nil {
		return l.stop()
	}
	return v
}

// blank is what the class of a type gives when it is called with no argument, or nil.
func (l *lowerer) blank(t *types.Type) symbolic.Value {
	switch t.Kind {
	case types.Int:
		return l.IntValue(l.Int(0))
	case types.Bool:
		return l.BoolValue(l.False)
	case types.Float:
		return l.FloatValue(l.Floats.Constant(0))
	case types.Str:
		return l.StrValue("")
	case types.List:
		return l.Just(l.allocate(t, symbolic.Contents{Sequence: l.SequenceOf()}))
	case types.Set, types.Dict:
		return l.holding(t, l.EmptyTable(t.Args[0]))
	}
	return nil
}

func (m tallyModel) setItem(a symbolic.Atom, at subscript, v symbolic.Value) {
	dict, inner := m.open(a)
	dict.setItem(inner, at, v)
}

func (m tallyModel) deleteItem(a symbolic.Atom, at subscript) {
	dict, inner := m.open(a)
	if a.Type.Facade == types.Counter {
		dict.take(inner, m.l.hashed(keyIn(at)), []symbolic.Value{m.l.NoneValue()})
	} else {
		dict.deleteItem(inner, at)
	}
}

func (m tallyModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	switch dict, inner := m.open(a); name {
	case "pop", "popitem", "setdefault", "clear":
		return dict.method(inner, name, call)
	}
	return m.facadeModel.method(a, name, call)
}

// factoryTest is `d.default_factory is int` or the like. It is nil for any other comparison.
func (l *lowerer) factoryTest(n *syntax.Node) symbolic.Value {
	left, op, right := operatorParts(n)
	if len(n.Kids) != 2 || op != "is" || left.Kind != syntax.Attribute || left.Text != "default_factory" || right.Kind != syntax.Ref {
		return nil
	}
	kind, ok := factoryKind(right.Text)
	if !ok {
		return nil
	}
	return l.BoolValue(l.eachTest(l.eval(left.Kids[0]), func(a symbolic.Atom) *logic.Term {
		if a.Type.Facade != types.DefaultDict {
			lacks("a test of `.default_factory`", a)
		}
		return l.makes(a, kind)
	}))
}
