package lower

import (
	"slices"
	"strings"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

const pydanticField = "pydantic.Field"

var constraintOperators = map[string]string{"gt": ">", "ge": ">=", "lt": "<", "le": "<=", "min_length": ">=", "max_length": "<="}

func modelDefault(call *syntax.Node) (initial, factory *syntax.Node) {
	if initial = types.Keyword(call, "default"); len(call.Kids) > 1 && call.Kids[1].Kind != syntax.Keyword {
		initial = call.Kids[1]
	}
	if initial != nil && initial.Kind == syntax.Ellipsis {
		initial = nil
	}
	return initial, types.Keyword(call, "default_factory")
}

// constraints lists the Keywords that constrain a field of a model.
func (l *lowerer) constraints(f types.Field) []*syntax.Node {
	calls, err := l.Types.Metadata(f.Type)
	if err != nil {
		unsupported("%v", err)
	}
	own := len(calls)
	if types.Head(f.Value) == pydanticField {
		calls = append(calls, f.Value)
	}
	var all []*syntax.Node
	for i, call := range calls {
		if types.Head(call) != pydanticField {
			unsupported("`%s` in the annotation of a model's field", call)
		}
		for j, arg := range call.Kids[1:] {
			named := func(n *syntax.Node) bool { return n.Text == arg.Text }
			switch {
			case arg.Kind == syntax.Keyword && constraintOperators[arg.Text] != "" && !slices.ContainsFunc(all, named):
				all = append(all, arg)
			case arg.Kind == syntax.Keyword && slices.Contains(strings.Fields("title description examples repr exclude json_schema_extra"), arg.Text):
			case i >= own && (arg.Kind != syntax.Keyword && j == 0 || arg.Text == "default" || arg.Text == "default_factory"):
			default:
				unsupported("`%s` in a Pydantic `Field`", arg)
			}
		}
	}
	return all
}

// meetsConstraints says that a value of a field's type meets the field's constraints.
func (l *lowerer) meetsConstraints(f types.Field, v symbolic.Value) *logic.Term {
	constraints := l.constraints(f)
	return l.eachTest(v, func(a symbolic.Atom) *logic.Term {
		met := l.True
		for _, constraint := range constraints {
			bound, subject := l.constant(f.Valued.ID, constraint.Kids[0]), l.Just(a)
			switch onLength := strings.HasSuffix(constraint.Text, "_length"); {
			case a.Kind() == types.None:
				continue
			case len(bound) != 1 || l.familyOf(bound[0].Atom) != numbers || onLength == (l.familyOf(a) == numbers) || l.familyOf(a) == custom ||
				bound[0].Kind() == types.Float && a.Kind() != types.Float:
				unsupported("the constraint `%s` on a `%s`", constraint, a.Type)
			case onLength:
				subject = l.IntValue(l.modelOf(a).length(a))
			}
			met = l.And(met, l.compare(constraintOperators[constraint.Text], subject, bound))
		}
		return met
	})
}

// validate is what Pydantic stores for a value. Where it would convert the value's type, there is no model.
func (l *lowerer) validate(f types.Field, v symbolic.Value) symbolic.Value {
	t := l.placeOf(f).Type
	converted, fits := l.coerce(l.Narrow(v, l.state.known), t, false)
	l.within(fits, "a value that Pydantic would have to convert to `%s`", t)
	v = l.each(converted, func(a symbolic.Atom) symbolic.Value { return l.validatedCopy(a, t) })
	valid := l.meetsConstraints(f, v)
	if len(l.constraints(f)) > 0 && slices.ContainsFunc(v, func(c symbolic.Case) bool { return c.Kind() == types.Str }) {
		// Pydantic measures a str by way of UTF-8, and rejects one that cannot be encoded.
		l.axioms["no str given to a constrained Pydantic field has a lone surrogate"] = true
	}
	l.throwIf(l.Not(valid), l.thrownHere(types.ValidationError, true, "`"+f.Name+"` breaks its constraints"))
	return v
}

// validatedCopy is the new container, or the plain int, that validation makes of a value of the right type.
func (l *lowerer) validatedCopy(a symbolic.Atom, t *types.Type) symbolic.Value {
	inside := l.typesUnder(symbolic.TypeOf(l.Just(a)).Args)
	keepsBools := l.Maybe()
	plainInts := func(v symbolic.Value) symbolic.Value {
		return symbolic.MapInts(v, func(a symbolic.Atom) *logic.Term { return l.And(a.IsBool, keepsBools) })
	}
	switch {
	case a.Kind() == types.Object && !a.Type.Keyed, isPlainData(a.Type) && a.Kind() != types.Tuple:
	case a.Kind() == types.Opaque && t.Kind == types.Opaque && a.Type.Facade == "":
	case a.Kind() == types.Object || a.Type.Name != "" || slices.ContainsFunc(a.Type.Args, holdsContainer) || slices.ContainsFunc(inside, func(t *types.Type) bool { return t.Keyed }) ||
		a.Kind() == types.Tuple && holdsContainer(symbolic.TypeOf(l.Just(a))):
		unsupported("Pydantic's validation of a `%s`", symbolic.TypeOf(l.Just(a)))
	case a.Type.Mutable():
		copied := l.contents(a)
		if a.Kind() == types.List {
			copied.Sequence = copied.Sequence.Map(plainInts)
		} else if a.Kind() == types.Dict {
			copied.Table = copied.Table.MapValues(plainInts)
		}
		return l.Just(l.allocate(a.Type.Settled(), copied))
	}
	return plainInts(l.Just(a))
}

func (l *lowerer) initializeModel(self symbolic.Atom, args arguments) {
	if len(args.positional) > 0 || args.rest != nil {
		unsupported("positional arguments for a Pydantic model")
	}
	slots := l.slots(self.Type.Name)
	for _, keyword := range args.keywords {
		if !slices.ContainsFunc(slots, func(s slot) bool { return s.Name == keyword.Name }) {
			unsupported("the argument `%s`, which is no field of `%s`", keyword.Name, self.Type)
		}
	}
	for _, s := range slots {
		var v symbolic.Value
		at := slices.IndexFunc(args.keywords, func(b Binding) bool { return b.Name == s.Name })
		switch l.constraints(s.Field); {
		case strings.HasPrefix(s.Name, "_"):
			unsupported("the private attribute `%s` of a Pydantic model", s.Name)
		case at >= 0:
			v = l.validate(s.Field, args.keywords[at].Value)
		case !s.optional():
			l.throwIf(l.True, l.thrownHere(types.ValidationError, true, "`"+s.Name+"` is missing"))
		case s.initial != nil && (s.initial.Kind == syntax.List || s.initial.Kind == syntax.Dict) && len(s.initial.Kids) == 0:
			// Pydantic copies a mutable default for each instance.
			v = l.inFrame(frame{symbol: s.Valued.ID}, l.later(s.initial))
		default:
			if v = l.slotDefault(s); s.factory == nil && l.changeable(symbolic.TypeOf(v)) {
				unsupported("a mutable default that is not empty in a Pydantic model")
			}
		}
		if !l.dead() {
			l.writeField(self, s.Field, v)
		}
	}
}

func (l *lowerer) assignToModel(a symbolic.Atom, symbol string, found member, v symbolic.Value) {
	class := l.unit.Classes[symbol]
	if found.field == nil || !found.field.Declared() || strings.HasPrefix(found.field.Name, "_") {
		unsupported("a store to an attribute of `%s` that is no field", types.ShortName(symbol))
	}
	switch l.constraints(*found.field); {
	case class.Frozen:
		l.throwIf(l.True, l.thrownHere(types.ValidationError, true, "`"+types.ShortName(symbol)+"` is frozen"))
	case class.ValidatesAssignment:
		v = l.validate(*found.field, v)
	}
	l.writeField(a, *found.field, v)
}

// assumeValidated assumes the constraints of a field that has just been read, if nothing can have got round them.
func (l *lowerer) assumeValidated(symbol string, f types.Field, v symbolic.Value) {
	class := l.unit.Classes[symbol]
	if class.Flavor != program.Pydantic || !class.Frozen && !class.ValidatesAssignment || !f.Declared() || l.changeable(symbolic.TypeOf(v)) {
		return
	}
	l.attempt(func() {
		slots := l.slots(symbol)
		s := slots[slices.IndexFunc(slots, func(s slot) bool { return s.Name == f.Name })]
		defaultMeets := l.Bool(s.factory == nil)
		if s.initial != nil {
			defaultMeets = l.meetsConstraints(f, l.slotDefault(s))
		}
		l.assume(l.Implies(defaultMeets, l.meetsConstraints(f, v)))
	})
}

// validModel says that an object meets the constraints of its class, if that is a model.
func (l *lowerer) validModel(a symbolic.Atom) *logic.Term {
	return l.condition(dispatch(l, a, func(class string) string { return class }, func(class string) symbolic.Value {
		valid := l.True
		for _, f := range l.Types.Fields(class) {
			if f.Declared() && f.Typed.Flavor == program.Pydantic && len(l.constraints(f)) > 0 {
				valid = l.And(valid, l.meetsConstraints(f, l.readField(a, class, f)))
			}
		}
		return l.BoolValue(valid)
	}))
}
