package lower

import (
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// global is the value of a name from outside the function.
func (l *lowerer) global(symbol string) symbolic.Value {
	variable := l.unit.Variables[symbol]
	if variable == nil {
		if v := l.libraryConstant(symbol); v != nil {
			return v
		}
		return l.static(symbol)
	}
	if variable.Value != nil {
		if v := l.constant(symbol, variable.Value); v != nil && (variable.Private || !l.changeable(symbolic.TypeOf(v))) {
			return v
		}
	}
	// What it held on import is not known. The obligation keeps the reader from being a constant.
	l.within(l.Bool(!l.importing), "a module variable that is read on import")
	t := l.variableType(variable)
	if place, rebound := l.variablePlace(variable); rebound {
		l.input(symbol, l.Read(l.Entry, place, l.Module).Value)
		return l.Read(l.state.heap, place, l.Module).Value
	}
	v := l.Arbitrary(t, symbolic.Source{Name: l.NameFor(symbol), Birth: symbolic.Until(0)})
	l.input(symbol, v)
	return v
}

// static is the function, class or library object that a symbol names.
func (l *lowerer) static(symbol string) symbolic.Value {
	return l.Just(symbolic.Atom{Type: types.New(types.Static, types.Unalias(symbol))})
}

func (l *lowerer) input(symbol string, v symbolic.Value) {
	if !slices.ContainsFunc(l.out.Globals, func(b Binding) bool { return b.Name == symbol }) {
		l.out.Globals = append(l.out.Globals, Binding{symbol, v})
	}
}

// changeable reports whether a value of the type can be changed, or holds something that can.
func (l *lowerer) changeable(t *types.Type) bool {
	return holdsContainer(t) || slices.ContainsFunc(objectsIn(t), func(object *types.Type) bool {
		class := l.unit.Classes[object.Name]
		return !isFrozenRecord(class) || len(class.Subclasses) > 0 ||
			slices.ContainsFunc(l.fieldsOf(object), func(place symbolic.Place) bool { return !isPlainData(place.Type) })
	})
}

// keepFrozen records what the frozen objects that were made on import hold for good.
func (l *lowerer) keepFrozen(objects []symbolic.Atom) {
	for _, object := range objects {
		if l.changeable(object.Type) || object.Kind() != types.Object {
			continue
		}
		for _, place := range l.fieldsOf(object.Type) {
			l.assume(l.sameData(l.Read(l.Entry, place, object.Term).Value, l.Read(l.state.heap, place, object.Term).Value))
		}
	}
}

// variableType is the annotation of a module variable, or the type of the value that it is bound to for good.
func (l *lowerer) variableType(variable *program.Variable) *types.Type {
	if variable.Type != nil {
		t, err := l.Types.Read(variable.Type)
		if err != nil {
			unsupported("`%s`, which has %v", types.ShortName(variable.ID), err)
		}
		return t
	}
	if variable.Value != nil {
		if t := l.evidentType(variable); t != nil && !slices.ContainsFunc(l.typesUnder([]*types.Type{t}), isNever) {
			return t
		}
	}
	unsupported("the module variable `%s`, which has no annotation", types.ShortName(variable.ID))
	return nil
}

func isNever(t *types.Type) bool { return len(t.Members()) == 0 }

func (l *lowerer) evidentType(variable *program.Variable) *types.Type {
	if v := l.constant(variable.ID, variable.Value); v != nil {
		return symbolic.TypeOf(v).Settled()
	}
	if made := variable.Value; made.Kind == syntax.Call && made.Kids[0].Kind == syntax.Ref && l.unit.Classes[made.Kids[0].Text] != nil {
		return l.instanceType(made.Kids[0].Text)
	}
	return nil
}

// variablePlace is where a module variable is kept, if it can be rebound and has a type with a model.
func (l *lowerer) variablePlace(variable *program.Variable) (symbolic.Place, bool) {
	if variable == nil || variable.Value != nil || variable.Type == nil {
		return symbolic.Place{}, false
	}
	t, err := l.Types.Read(variable.Type)
	return symbolic.Place{Field: variable.ID, Type: t}, err == nil
}

func (l *lowerer) setGlobal(symbol string, v symbolic.Value) {
	place, ok := l.variablePlace(l.unit.Variables[symbol])
	if !ok {
		unsupported("a store to `%s`, which has no annotation with a model", types.ShortName(symbol))
	}
	l.write(place, l.Module, symbolic.Contents{Value: l.as(v, place.Type, "the value stored")}, false)
}

// constant is the value that an expression of a definition had on import.
// It is nil if that depends on more than the expression.
func (l *lowerer) constant(symbol string, n *syntax.Node) (v symbolic.Value) {
	if v, ok := l.constants[n]; ok {
		return v
	}
	l.constants[n] = nil
	if !l.timeless(n) {
		return nil
	}
	before := l.checkpoint()
	l.context = context{ambient: l.True, frame: &frame{symbol: symbol, via: before.frame.via, depth: before.frame.depth + 1}, importing: true, catching: true}
	l.state, l.Bound = state{guard: l.True, known: l.True, heap: l.Entry}, nil
	if l.frame.depth > maxCallDepth {
		unsupported("a constant that depends on a chain of more than %d others", maxCallDepth)
	}
	allowed := l.allowed
	l.allowed = nil
	made := len(l.made)
	v = symbolic.Freeze(l.eval(n), l.state.heap)
	l.keepFrozen(l.made[made:])
	l.made = l.made[:made]
	l.allowed = allowed
	if len(v) == 0 || len(l.out.Obligations) > before.obligations {
		v = nil
	} else {
		l.imported = append(l.imported, l.out.Steps[before.steps:]...)
	}
	l.rollback(before)
	l.constants[n] = v
	return v
}

// timeless reports whether an expression has the same value whenever it is evaluated.
func (l *lowerer) timeless(n *syntax.Node) bool {
	ok := true
	syntax.Walk(n, func(n *syntax.Node) bool {
		if n.Kind != syntax.Ref {
			return ok
		}
		variable, function, class := l.unit.Variables[n.Text], l.unit.Functions[n.Text], l.unit.Classes[n.Text]
		switch {
		case variable != nil:
			v := symbolic.Value(nil)
			if variable.Value != nil {
				v = l.constant(n.Text, variable.Value)
			}
			ok = ok && v != nil && (variable.Private || !l.changeable(symbolic.TypeOf(v)))
		case function != nil:
			ok = ok && function.Cycle == "" && l.deterministic(function, false)
		case class != nil:
			ok = ok && isValueClass(class)
		}
		return ok
	})
	return ok
}
