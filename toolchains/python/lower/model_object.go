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

func (l *lowerer) modelOfCustom(a symbolic.Atom) model {
	base := lacking{l}
	switch {
	case a.Type.Facade != "":
		return l.modelOfFacade(a)
	case a.Type.Keyed:
		return typedDictModel{base}
	case a.Kind() == types.Object:
		return objectModel{instanceModel{base}}
	case a.Kind() == types.Enum:
		return enumModel{instanceModel{base}}
	case a.Kind() == types.Exception:
		return exceptionModel{instanceModel{base}}
	case a.Kind() != types.Static:
		return base
	}
	if m := l.libraryObject(a); m != nil {
		return m
	}
	return classModel{base}
}

// instanceModel is the attributes and methods of the instances of a class in the unit.
type instanceModel struct{ lacking }

func (m instanceModel) attribute(a symbolic.Atom, name string) symbolic.Value {
	return m.l.byMember(a, name, func(class string, found member) symbolic.Value {
		switch {
		case found.field != nil && (found.field.Shared || a.Kind() == types.Object || a.Kind() == types.Exception):
			return m.l.readField(a, class, *found.field)
		case found.method != nil && found.method.Role == program.Getter:
			return m.l.callMethod(a, found.method, arguments{})
		case found.method != nil || found.field != nil:
			return unsupported("the attribute `%s` as a value", name)
		}
		return m.l.absent(a, class, name)
	})
}

// absent fails on an attribute that a class does not define. An instance might still
// have been given it, so this is an obligation and not an exception to catch.
func (l *lowerer) absent(a symbolic.Atom, class, name string) symbolic.Value {
	l.refuseDoubtedOn(a, program.AnyMethod)
	defined := l.unit.Classes[class]
	if strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__") || a.Kind() != types.Object || defined.Stub || defined.Flavor == program.Protocol || defined.Flavor == program.Pydantic && !l.anyClassHas(name) {
		return lacks("`."+name+"`", a)
	}
	if l.inClause && !l.frame.running && !l.anyClassHas(name) {
		panic(invalid("`" + types.ShortName(class) + "` has no attribute `" + name + "`"))
	}
	l.check(l.False, program.KindException, "AttributeError may escape: `%s` has no attribute `%s`", types.ShortName(class), name)
	return l.stop()
}

func (l *lowerer) anyClassHas(name string) bool {
	for symbol, class := range l.unit.Classes {
		if _, ok := l.Types.Field(symbol, name); ok || class.Methods[name] != "" {
			return true
		}
	}
	return false
}

func (m instanceModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	return m.l.byMember(a, name, func(_ string, found member) symbolic.Value {
		if found.method == nil || found.method.Role == program.Getter {
			return m.l.callValue(m.l.modelOf(a).attribute(a, name), call)
		}
		m.l.refuseDoubtedOn(a, program.AnyMethod)
		if isConstructor(found.method) {
			unsupported("an explicit call of `%s`", name)
		}
		return m.l.callMethod(a, found.method, m.l.arguments(call))
	})
}

func (l *lowerer) storeAttribute(a symbolic.Atom, name string, v symbolic.Value) {
	l.byMember(a, name, func(class string, found member) symbolic.Value {
		switch {
		case l.unit.Classes[class] == nil || found.field == nil && found.method == nil:
			unsupported("a store to `%s`, which is no field of `%s`", name, types.ShortName(class))
		case l.unit.Classes[class].Flavor == program.Pydantic:
			l.assignToModel(a, class, found, v)
		case l.isFrozen(class) && (l.unit.Classes[class].Frozen || found.field != nil && found.field.Declared()):
			l.throwIf(l.True, l.thrownHere(types.FrozenInstanceError, true, "`"+types.ShortName(class)+"` is frozen"))
		case found.field != nil && found.field.Value != nil && !found.field.Declared() && l.hasSlots(class):
			unsupported("a store to the class attribute `%s` of an instance that has slots", name)
		case found.field != nil:
			l.refuseWithoutSlot(class, *found.field)
			l.writeField(a, *found.field, v)
		case found.method.Role != program.Getter, l.isFrozen(class):
			unsupported("a store to the method `%s`", name)
		case l.setterOf(found.method) == nil:
			l.raise("AttributeError", "the property `"+name+"` has no setter")
		default:
			l.callMethod(a, l.setterOf(found.method), given(v))
		}
		return nil
	})
}

func (l *lowerer) hasSlots(class string) bool {
	_, listed := l.Types.Field(class, "__slots__")
	return listed || dataclassOption(l.unit.Classes[class], "slots", false)
}

func (l *lowerer) isFrozen(class string) bool {
	return slices.ContainsFunc(l.Types.Ancestry(class), func(c *program.Class) bool { return c.Frozen })
}

// objectModel is the model of an instance of an ordinary class, a dataclass or a Pydantic model.
type objectModel struct{ instanceModel }

func (m objectModel) setAttribute(a symbolic.Atom, name string, v symbolic.Value) {
	m.l.storeAttribute(a, name, v)
}

// required calls a special method without which Python raises TypeError.
func (m objectModel) required(a symbolic.Atom, name string, args ...symbolic.Value) symbolic.Value {
	return m.l.special(a, name, given(args...), func() symbolic.Value {
		m.l.refuseStub(a, name)
		return m.l.raise("TypeError", "`"+a.Type.String()+"` has no `"+name+"`")
	})
}

// refuseStub refuses to rely on a class lacking a method, if all that is known of it is a stub.
func (l *lowerer) refuseStub(a symbolic.Atom, name string) {
	for _, class := range l.classesOf(a) {
		if slices.ContainsFunc(l.Types.Ancestry(class), func(c *program.Class) bool { return c.Stub }) {
			unsupported("`%s` of `%s`, which its stub does not declare", name, types.ShortName(class))
		}
	}
}

func (m objectModel) truth(a symbolic.Atom) *logic.Term {
	return m.l.eachTest(m.l.special(a, "__bool__", arguments{}, func() symbolic.Value {
		return m.l.BoolValue(m.l.Lt(m.l.Int(0), m.size(m.l.special(a, "__len__", arguments{}, func() symbolic.Value {
			m.l.refuseStub(a, "__bool__")
			return m.l.IntValue(m.l.Int(1))
		}))))
	}), func(result symbolic.Atom) *logic.Term {
		switch result.Kind() {
		case types.Bool:
			return result.Term
		case types.Int:
			m.l.raiseIf(m.l.Not(result.IsBool), "TypeError", "`__bool__` returns no bool")
			return m.l.Eq(result.Term, m.l.Int(1))
		}
		return m.l.condition(lacks("the result of `__bool__`", result))
	})
}

// size checks what __len__ returned.
func (m objectModel) size(v symbolic.Value) *logic.Term {
	n := m.l.index(v)
	m.l.raiseIf(m.l.Lt(n, m.l.Int(0)), "ValueError", "`__len__` returns a negative number")
	m.l.raiseIf(m.l.Le(m.l.Big(indexLimit), n), "OverflowError", "`__len__` returns a number that is too large")
	return n
}

func (m objectModel) length(a symbolic.Atom) *logic.Term { return m.size(m.required(a, "__len__")) }

func (m objectModel) contains(a symbolic.Atom, item symbolic.Value) *logic.Term {
	return m.truthOf(m.l.special(a, "__contains__", given(item), func() symbolic.Value { return lacks("`in`", a) }))
}

func (m objectModel) truthOf(v symbolic.Value) *logic.Term { return m.l.truth(v) }

func (m objectModel) key(a symbolic.Atom, at subscript) symbolic.Value {
	if at.bounds != nil {
		return lacks("a slice", a)
	}
	return at.index
}

func (m objectModel) item(a symbolic.Atom, at subscript) symbolic.Value {
	return m.required(a, "__getitem__", m.key(a, at))
}

func (m objectModel) setItem(a symbolic.Atom, at subscript, v symbolic.Value) {
	m.l.special(a, "__setitem__", given(m.key(a, at), v), func() symbolic.Value { return lacks("`[...] =`", a) })
}

func (m objectModel) deleteItem(a symbolic.Atom, at subscript) {
	m.l.special(a, "__delitem__", given(m.key(a, at)), func() symbolic.Value { return lacks("`del [...]`", a) })
}

// coerceInstance is coerceTo for an atom of the custom family.
func (l *lowerer) coerceInstance(a symbolic.Atom, t *types.Type, keeps bool) (symbolic.Value, *logic.Term) {
	switch {
	case a.Kind() == types.Object && t.Kind == types.Object:
		fits := l.isInstance(a, t.Name)
		if fits != l.True && l.unit.Classes[t.Name].Flavor != program.Protocol {
			a.Type, a.Exact = t, false
		}
		return l.Just(a), fits
	case a.Kind() == types.Exception && t.Kind == types.Exception:
		return l.Just(a), l.Bool(l.Types.Derives(a.Type.Name, t.Name))
	case a.Kind() == types.Enum && l.plain(a).Kind() == t.Kind && t.Kind != types.Enum:
		if !keeps {
			l.within(l.False, "a member of `%s` that is stored, or passed or returned under a postcondition, as a `%s`", a.Type, t)
		}
		return l.Just(l.plain(a)), l.True
	}
	return nil, l.False
}

// formatCustom is what str ("s"), repr ("r" or "a") or format ("", with its spec) give for an atom of the custom family.
func (l *lowerer) formatCustom(a symbolic.Atom, conversion string, spec symbolic.Value) symbolic.Value {
	if a.Kind() == types.Opaque || a.Type.Keyed || a.Kind() == types.Static && l.unit.Classes[a.Type.Name] == nil {
		return lacks("formatting", a)
	}
	if !a.Exact {
		l.refuseSubclassText(a.Type)
	}
	if spec == nil {
		spec = l.StrValue("")
	}
	by := func(name string, args arguments, missing func() symbolic.Value) symbolic.Value {
		if a.Kind() == types.Static {
			return missing()
		}
		return l.each(l.special(a, name, args, missing), func(result symbolic.Atom) symbolic.Value {
			if result.Kind() != types.Str {
				return lacks("the result of `"+name+"`", result)
			}
			return l.Just(result)
		})
	}
	switch conversion {
	case "":
		return by("__format__", given(spec), func() symbolic.Value {
			l.within(l.Not(l.truth(spec)), "a format spec for a value of type `%s`", a.Type)
			if text := l.formatCustom(a, "s", nil); a.Kind() != types.Enum || l.plain(a).Kind() == types.Enum {
				return text
			}
			return l.Arbitrary(types.StrType, l.NewSource("text"))
		})
	case "s":
		return by("__str__", arguments{}, func() symbolic.Value {
			if a.Kind() == types.Exception || a.Kind() == types.Enum {
				return l.builtinText(a)
			}
			return l.formatCustom(a, "r", nil)
		})
	}
	text := by("__repr__", arguments{}, func() symbolic.Value { return l.builtinText(a) })
	if conversion == "a" {
		return l.Arbitrary(types.StrType, l.NewSource("text"))
	}
	return text
}

// builtinText is some text that a library makes for an instance. It may format the instance's fields.
func (l *lowerer) builtinText(a symbolic.Atom) symbolic.Value {
	generated := func(class string) bool { return slices.ContainsFunc(l.Types.Fields(class), types.Field.Declared) }
	if a.Kind() != types.Static && slices.ContainsFunc(l.classesOf(a), generated) {
		l.refuseCustomText(a.Type)
	}
	return l.Arbitrary(types.StrType, l.NewSource("text"))
}

// refuseCustomText refuses a value that a library may format by running code of the user's.
func (l *lowerer) refuseCustomText(root *types.Type) {
	for _, t := range l.typesUnder([]*types.Type{root}) {
		l.refuseSubclassText(t)
		custom := t.Kind == types.Opaque
		if l.unit.Classes[t.Name] != nil && t.Kind != types.Static {
			for _, class := range l.Types.Family(t.Name) {
				custom = custom || l.hasMethod(class, "__repr__") || l.hasMethod(class, "__str__") && root.Kind != types.Object ||
					slices.ContainsFunc(l.Types.Fields(class), func(f types.Field) bool { _, err := l.FieldPlace(f); return err != nil && f.Declared() })
			}
		}
		if custom {
			unsupported("formatting that reaches a `%s`, which may run code of its own", t)
		}
	}
}
