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

// classModel is the model of a class or a function as a value.
type classModel struct{ lacking }

// enum is the type of the members, if the atom is an enum.
func (m classModel) enum(a symbolic.Atom) *types.Type {
	if class := m.l.unit.Classes[a.Type.Name]; class != nil && (class.Flavor == program.Enum || class.Flavor == program.IntEnum) {
		return m.l.instanceType(class.ID)
	}
	return nil
}

func (m classModel) truth(a symbolic.Atom) *logic.Term {
	if m.l.unit.Classes[a.Type.Name] == nil && m.l.unit.Functions[a.Type.Name] == nil {
		return m.lacking.truth(a)
	}
	return m.l.True
}

func (m classModel) equal(a, b symbolic.Atom) *logic.Term {
	if a.Kind() != b.Kind() && m.l.familyOf(a) == m.l.familyOf(b) {
		return m.lacking.equal(a, b)
	}
	return m.l.sameObject(a, b)
}

// requireKnown refuses a name from a library that could stand for any value at all.
func (l *lowerer) requireKnown(a symbolic.Atom) {
	symbol := a.Type.Name
	if a.Kind() == types.Static && l.unit.Classes[symbol] == nil && l.unit.Functions[symbol] == nil && l.closures[symbol].body == nil &&
		l.libraryObject(a) == nil && (!strings.HasPrefix(symbol, "builtins.") || strings.HasPrefix(symbol, "builtins._")) {
		unsupported("`%s`, which has neither source nor stub", symbol)
	}
}

// sameStatic is `is` for functions and classes.
func (l *lowerer) sameStatic(a, b symbolic.Atom) *logic.Term {
	for _, symbol := range []string{a.Type.Name, b.Type.Name} {
		if l.unit.Classes[symbol] == nil && l.unit.Functions[symbol] == nil && symbol != notImplemented || l.unit.Functions[symbol] != nil && l.unit.Functions[symbol].Stub {
			unsupported("`is` on `%s`", types.ShortName(symbol))
		}
	}
	return l.Bool(a.Type.Name == b.Type.Name)
}

func (m classModel) attribute(a symbolic.Atom, name string) symbolic.Value {
	class := m.l.unit.Classes[a.Type.Name]
	if class == nil {
		return m.lacking.attribute(a, name)
	}
	m.l.instanceType(class.ID)
	if enum := m.enum(a); enum != nil {
		if at := slices.IndexFunc(m.l.Types.Members(class.ID), func(f program.Field) bool { return f.Name == name }); at >= 0 {
			return m.l.memberAt(enum, m.l.Int(at))
		}
	} else if f := m.l.lookup(class.ID, name).field; f != nil && f.Value != nil && !f.Declared() && !f.Rebound && class.Flavor != program.TypedDict {
		return m.l.classAttribute(*f)
	}
	return unsupported("`%s.%s`", types.ShortName(class.ID), name)
}

func (m classModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	if a.Type.Name == "builtins.object" && name == "__setattr__" {
		return m.rawStore(call)
	}
	if m.l.unit.Classes[a.Type.Name] == nil {
		return m.l.callLibrary(a.Type.Name+"."+name, call)
	}
	m.l.instanceType(a.Type.Name)
	switch fn := m.l.lookup(a.Type.Name, name).method; {
	case fn == nil || fn.Role == program.Getter:
		return m.l.callValue(m.attribute(a, name), call)
	case fn.Role == program.ClassMethod:
		return m.l.callFunction(m.l.ownBody(fn), m.l.arguments(call).after(m.l.Just(a)))
	case fn.Role == program.StaticMethod:
		return m.l.callFunction(m.l.ownBody(fn), m.l.arguments(call))
	default:
		args := m.l.arguments(call)
		if len(args.positional) == 0 {
			return unsupported("a call of `%s` with no receiver", types.ShortName(fn.ID))
		}
		m.l.checkType(args.positional[0], m.l.instanceType(fn.Owner), "the receiver")
		return m.l.callFunction(m.l.ownBody(fn), args)
	}
}

// rawStore is object.__setattr__, with which a frozen dataclass sets its own fields.
func (m classModel) rawStore(call *syntax.Node) symbolic.Value {
	nodes := m.l.plainArguments(call, 3, 3)
	args := m.l.evalAll(nodes)
	m.l.eachDo(args[0], func(self symbolic.Atom) {
		building := slices.ContainsFunc(m.l.building, func(c *construction) bool { return c.Term == self.Term })
		if nodes[1].Kind != syntax.Str || !building || m.l.unit.Classes[self.Type.Name].Flavor == program.Pydantic {
			unsupported("`object.__setattr__` but for a named field of an object under construction")
		}
		m.l.initializeField(self, nodes[1].Text, args[2])
	})
	return m.l.NoneValue()
}

func (m classModel) iterate(a symbolic.Atom) iterator {
	enum := m.enum(a)
	if enum == nil {
		return m.lacking.iterate(a)
	}
	count := m.l.Int(len(m.l.memberValues(enum.Name)))
	return m.l.over(symbolic.NewSequence(count, func(i *logic.Term) symbolic.Value { return m.l.Scalar(enum, i) }))
}

func (m classModel) length(a symbolic.Atom) *logic.Term { return m.iterate(a).length() }

func (m classModel) item(a symbolic.Atom, at subscript) symbolic.Value {
	enum := m.enum(a)
	if enum == nil || at.bounds != nil || symbolic.TypeOf(at.index).Kind != types.Str {
		return m.lacking.item(a, at)
	}
	return m.l.findMember(enum, m.l.memberNames(enum.Name), at.index, "KeyError")
}
