package lower

import (
	"slices"
	"strings"
	"unicode"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// enumModel is the model of an enum's members. A member is its position in the class.
type enumModel struct{ instanceModel }

// memberValues lists the values of an enum's members.
func (l *lowerer) memberValues(enum string) []symbolic.Value {
	if values, ok := l.enumValues[enum]; ok {
		return values
	}
	var values []symbolic.Value
	// Versions of CPython agree on auto() after ints that rise.
	next := l.Int(1)
	for _, member := range l.Types.Members(enum) {
		var v symbolic.Value
		switch {
		case types.Head(member.Value) != "enum.auto":
			v = l.constant(enum, member.Value)
		case l.Types.Derives(enum, "enum.StrEnum") && !strings.ContainsFunc(member.Name, func(r rune) bool { return r > unicode.MaxASCII }):
			v = l.StrValue(strings.ToLower(member.Name))
		case next != nil && !l.Types.Derives(enum, "builtins.str"):
			v = l.IntValue(next)
		}
		repeats := func(earlier symbolic.Value) bool {
			return isPlainData(symbolic.TypeOf(earlier)) && l.equal(earlier, v) != l.False
		}
		sentinel := calls(member.Value, "builtins.object") // which equals no other value
		if len(v) != 1 || strings.HasPrefix(member.Name, "_") ||
			!sentinel && (!isPlainData(symbolic.TypeOf(v)) || slices.ContainsFunc(values, repeats)) {
			unsupported("the member `%s` of `%s`, which has no plain value of its own", member.Name, types.ShortName(enum))
		}
		if kind, mixed := l.mixedIn(enum); mixed && v[0].Kind() != kind {
			unsupported("the values of `%s`, which would be converted", types.ShortName(enum))
		}
		if number := v[0].Term; next != nil && v[0].Kind() == types.Int && number.Value != nil && (len(values) == 0 || l.Le(next, number) == l.True) {
			next = l.Plus(number, 1)
		} else {
			next = nil
		}
		values = append(values, v)
	}
	l.enumValues[enum] = values
	return values
}

func (l *lowerer) memberValue(a symbolic.Atom) symbolic.Value {
	return l.SequenceOf(l.memberValues(a.Type.Name)...).At(a.Term)
}

func (l *lowerer) memberAt(t *types.Type, position *logic.Term) symbolic.Value {
	l.memberValues(t.Name)
	return l.Scalar(t, position)
}

// plain is the int or str that a member of an IntEnum or of a str enum is. Any other atom is unchanged.
func (l *lowerer) plain(a symbolic.Atom) symbolic.Atom {
	if a.Kind() != types.Enum {
		return a
	}
	if _, mixed := l.mixedIn(a.Type.Name); !mixed {
		return a
	}
	return l.memberValue(a)[0].Atom
}

// mixedIn is the built-in kind that an enum's members also are, if any.
func (l *lowerer) mixedIn(enum string) (kind types.Kind, mixed bool) {
	if l.Types.Derives(enum, "builtins.str") {
		return types.Str, true
	}
	return types.Int, l.unit.Classes[enum].Flavor == program.IntEnum || l.Types.Derives(enum, "builtins.int")
}

// memberByValue calls an enum.
func (l *lowerer) memberByValue(t *types.Type, args arguments) symbolic.Value {
	if len(args.positional) != 1 || len(args.keywords) > 0 || args.rest != nil {
		unsupported("`%s` with these arguments", t)
	}
	return l.each(args.positional[0], func(a symbolic.Atom) symbolic.Value {
		if a.Kind() == types.Enum && a.Type.Name == t.Name {
			return l.Just(a)
		}
		if a = l.plain(a); l.familyOf(a) == custom {
			return lacks("a look-up in an enum", a)
		}
		return l.findMember(t, l.memberValues(t.Name), l.Just(a), "ValueError")
	})
}

func (l *lowerer) findMember(t *types.Type, keys []symbolic.Value, wanted symbolic.Value, failure string) symbolic.Value {
	position, found := l.Int(0), l.False
	for i, key := range keys {
		is := l.equal(key, wanted)
		position, found = l.Ite(is, l.Int(i), position), l.Or(found, is)
	}
	l.raiseIf(l.Not(found), failure, "`"+t.String()+"` has no such member")
	return l.memberAt(t, position)
}

func (l *lowerer) memberNames(enum string) []symbolic.Value {
	l.memberValues(enum)
	var names []symbolic.Value
	for _, member := range l.Types.Members(enum) {
		names = append(names, l.StrValue(member.Name))
	}
	return names
}

func (m enumModel) attribute(a symbolic.Atom, name string) symbolic.Value {
	switch {
	case m.l.hasMethod(a.Type.Name, name):
		return m.instanceModel.attribute(a, name)
	case name == "value":
		return m.l.memberValue(a)
	case name == "name":
		return m.l.SequenceOf(m.l.memberNames(a.Type.Name)...).At(a.Term)
	}
	return m.lacking.attribute(a, name)
}

func (m enumModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	if m.l.hasMethod(a.Type.Name, name) {
		return m.instanceModel.method(a, name, call)
	}
	return m.lacking.method(a, name, call)
}

func (m enumModel) truth(a symbolic.Atom) *logic.Term {
	if value := m.l.plain(a); value.Kind() != types.Enum {
		return m.l.truth(m.l.Just(value))
	}
	return m.l.True
}

// mixed applies an operator to what the operands are as plain values, if either is a member with a mixed-in type.
func (m enumModel) mixed(a, b symbolic.Atom) (x, y symbolic.Value, ok bool) {
	p, q := m.l.plain(a), m.l.plain(b)
	return m.l.Just(p), m.l.Just(q), p.Kind() != types.Enum && q.Kind() != types.Enum && m.l.familyOf(p) != custom && m.l.familyOf(q) != custom
}

func (m enumModel) equal(a, b symbolic.Atom) *logic.Term {
	switch x, y, ok := m.mixed(a, b); {
	case a.Kind() == b.Kind() && a.Type.Name == b.Type.Name:
		m.l.memberValues(a.Type.Name)
		return m.l.Eq(a.Term, b.Term)
	case ok:
		return m.l.equal(x, y)
	case m.l.isObject(b):
		return m.l.modelOf(b).equal(a, b)
	}
	m.l.refuseForeign("==", a, b)
	return m.l.False
}

func (m enumModel) order(op string, a, b symbolic.Atom) *logic.Term {
	switch x, y, ok := m.mixed(a, b); {
	case ok:
		return m.l.compare(op, x, y)
	case m.l.isObject(b):
		return m.l.modelOf(b).order(op, a, b)
	}
	m.l.refuseForeign(op, a, b)
	return m.l.condition(m.l.badOperands(op, a, b))
}

func (m enumModel) binary(op string, a, b symbolic.Atom) symbolic.Value {
	if op == "%" && (a.Kind() == types.Str || a.Kind() == types.Bytes) {
		return m.l.percentFormat(a, b)
	}
	if x, y, ok := m.mixed(a, b); ok {
		return m.l.binary(op, x, y)
	}
	return lacksPair(op, a, b)
}

func (m enumModel) unary(op string, a symbolic.Atom) symbolic.Value {
	if value := m.l.plain(a); value.Kind() == types.Int {
		return m.l.modelOf(value).unary(op, value)
	}
	return m.lacking.unary(op, a)
}
