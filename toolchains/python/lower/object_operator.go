package lower

import (
	"math/big"
	"slices"
	"strings"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/types"
)

const notImplemented = "builtins.NotImplemented"

// indexLimit is the least length that a 64-bit CPython rejects.
var indexLimit = new(big.Int).Lsh(big.NewInt(1), 63)

var operatorNames = map[string]string{
	"+": "add", "-": "sub", "*": "mul", "@": "matmul", "/": "truediv", "//": "floordiv", "%": "mod", "divmod": "divmod",
	"**": "pow", "<<": "lshift", ">>": "rshift", "&": "and", "|": "or", "^": "xor",
	"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge",
}

var unaryNames = map[string]string{"-": "__neg__", "+": "__pos__", "~": "__invert__", "abs": "__abs__"}

func isOperatorMethod(name string) bool {
	for _, stem := range operatorNames {
		if name == "__"+stem+"__" || name == "__r"+stem+"__" || name == "__i"+stem+"__" {
			return true
		}
	}
	return false
}

func (m objectModel) unary(op string, a symbolic.Atom) symbolic.Value {
	return m.required(a, unaryNames[op])
}

func (m objectModel) binary(op string, a, b symbolic.Atom) symbolic.Value {
	if op == "%" && (a.Kind() == types.Str || a.Kind() == types.Bytes) {
		return m.l.percentFormat(a, b)
	}
	offer := func(self, other symbolic.Atom, name string) func() symbolic.Value {
		return func() symbolic.Value {
			if !m.l.isObject(self) {
				return m.l.static(notImplemented)
			}
			return m.l.special(self, name, given(m.l.Just(other)), m.l.declines(self, name))
		}
	}
	reflected := "__r" + operatorNames[op] + "__"
	if m.l.isObject(a) && m.l.isObject(b) && m.l.defines(b, reflected) {
		m.l.within(m.l.Not(m.l.related(a, b)), "`%s` on related classes with a reflected method", op)
	}
	if op == "*" && (isSequence(a) || isSequence(b)) {
		return lacksPair(op, a, b)
	}
	m.l.refuseForeign(op, a, b)
	return m.l.firstOffer(offer(a, b, "__"+operatorNames[op]+"__"), offer(b, a, reflected), func() symbolic.Value { return m.l.badOperands(op, a, b) })
}

func (m objectModel) inPlace(op string, a symbolic.Atom, operand symbolic.Value) (symbolic.Value, bool) {
	name := "__i" + operatorNames[op] + "__"
	return m.l.firstOffer(
		func() symbolic.Value { return m.l.special(a, name, given(operand), m.l.declines(a, name)) },
		func() symbolic.Value { return m.l.binary(op, m.l.Just(a), operand) },
	), true
}

func (l *lowerer) isObject(a symbolic.Atom) bool { return a.Kind() == types.Object && !a.Type.Keyed }

// refuseForeign refuses an operand that may have methods which we cannot see.
func (l *lowerer) refuseForeign(op string, a, b symbolic.Atom) {
	for _, operand := range []symbolic.Atom{a, b} {
		if l.familyOf(operand) == custom && !l.isObject(operand) && operand.Kind() != types.Enum {
			lacksPair(op, a, b)
		}
	}
}

func (l *lowerer) declines(a symbolic.Atom, name string) func() symbolic.Value {
	return func() symbolic.Value {
		l.refuseStub(a, name)
		return l.static(notImplemented)
	}
}

func (l *lowerer) defines(a symbolic.Atom, name string) bool {
	return slices.ContainsFunc(l.classesOf(a), func(class string) bool { return l.hasMethod(class, name) })
}

// related says that b's class is a's or a subclass of it.
func (l *lowerer) related(a, b symbolic.Atom) *logic.Term {
	related := l.False
	for _, class := range l.classesOf(a) {
		related = l.Or(related, l.And(l.hasClass(a, func(own string) bool { return own == class }), l.isInstance(b, class)))
	}
	return related
}

func (l *lowerer) sameClass(a, b symbolic.Atom) *logic.Term {
	same := l.False
	for _, class := range l.classesOf(a) {
		is := func(own string) bool { return own == class }
		same = l.Or(same, l.And(l.hasClass(a, is), l.hasClass(b, is)))
	}
	return same
}

// firstOffer is the first result that is not NotImplemented.
func (l *lowerer) firstOffer(offers ...func() symbolic.Value) symbolic.Value {
	if len(offers) == 1 {
		return offers[0]()
	}
	return l.each(offers[0](), func(result symbolic.Atom) symbolic.Value {
		if result.Kind() == types.Static && result.Type.Name == notImplemented {
			return l.firstOffer(offers[1:]...)
		}
		return l.Just(result)
	})
}

func (m objectModel) equal(a, b symbolic.Atom) *logic.Term { return m.order("==", a, b) }

// order is any rich comparison. The right operand is asked first if its class is a subclass of the left one's.
func (m objectModel) order(op string, a, b symbolic.Atom) *logic.Term {
	m.l.refuseForeign(op, a, b)
	forward := func() symbolic.Value { return m.offerComparison(op, a, b) }
	backward := func() symbolic.Value { return m.offerComparison(mirrored(op), b, a) }
	fallback := func() symbolic.Value {
		if op != "==" && op != "!=" {
			return m.l.badOperands(op, a, b)
		}
		return m.l.BoolValue(m.l.Eq(m.l.sameObject(a, b), m.l.Bool(op == "==")))
	}
	rightFirst := m.l.False
	if m.l.isObject(a) && m.l.isObject(b) && m.l.writesComparisons(b) {
		rightFirst = m.l.And(m.l.related(a, b), m.l.Not(m.l.sameClass(a, b)))
	}
	return m.l.eachTest(m.l.branch(rightFirst,
		func() symbolic.Value { return m.l.firstOffer(backward, forward, fallback) },
		func() symbolic.Value { return m.l.firstOffer(forward, backward, fallback) },
	), func(result symbolic.Atom) *logic.Term {
		if result.Kind() != types.Bool {
			return m.l.condition(lacks("a comparison that returns no bool", result))
		}
		return result.Term
	})
}

func (l *lowerer) writesComparisons(a symbolic.Atom) bool {
	return slices.ContainsFunc(strings.Fields("eq ne lt le gt ge"), func(stem string) bool { return l.defines(a, "__"+stem+"__") })
}

// comparator is the class that gives a comparison to another, by a method or by being a dataclass or a model.
func (l *lowerer) comparator(class, op string) *program.Class {
	for _, c := range l.Types.Ancestry(class) {
		switch {
		case c.Methods["__"+operatorNames[op]+"__"] != "",
			c.Flavor == program.Dataclass && op == "==" && dataclassOption(c, "eq", true),
			c.Flavor == program.Dataclass && op != "==" && op != "!=" && dataclassOption(c, "order", false):
			return c
		}
	}
	if c := l.unit.Classes[class]; c.Flavor == program.Pydantic && op == "==" {
		return c
	}
	return nil
}

func (m objectModel) offerComparison(op string, self, other symbolic.Atom) symbolic.Value {
	if !m.l.isObject(self) {
		return m.l.static(notImplemented)
	}
	name := "__" + operatorNames[op] + "__"
	return dispatch(m.l, self, func(class string) *program.Class { return m.l.comparator(class, op) }, func(class string) symbolic.Value {
		switch by := m.l.comparator(class, op); {
		case by == nil && op == "!=":
			return m.l.each(m.offerComparison("==", self, other), func(result symbolic.Atom) symbolic.Value {
				if result.Kind() == types.Static {
					return m.l.Just(result)
				}
				return m.l.BoolValue(m.l.Not(m.truthOf(m.l.Just(result))))
			})
		case by == nil:
			return m.l.declines(self, name)()
		case by.Methods[name] != "":
			return m.l.callMethod(self, m.l.function(by.Methods[name]), given(m.l.Just(other)))
		case !m.l.isObject(other):
			return m.l.static(notImplemented)
		default:
			return m.l.branch(m.l.sameClass(self, other),
				func() symbolic.Value { return m.compareFields(op, by, self, other) },
				func() symbolic.Value { return m.l.static(notImplemented) })
		}
	})
}

// equalWithoutIdentity allows for CPython 3.13, whose dataclasses call __eq__ even on a field that is one object in both.
func (m objectModel) equalWithoutIdentity(left, right []symbolic.Value) *logic.Term {
	equal := m.l.True
	for i, v := range left {
		if slices.ContainsFunc(v, func(c symbolic.Case) bool { return m.l.isObject(c.Atom) && m.l.defines(c.Atom, "__eq__") }) {
			asked := m.l.And(m.l.identical(v, right[i]), m.l.Maybe())
			m.l.when(asked, func() { equal = m.l.And(equal, m.l.Implies(asked, m.l.equal(v, right[i]))) })
		}
	}
	return equal
}

// compareFields compares two instances of one class as the tuples of their fields.
func (m objectModel) compareFields(op string, by *program.Class, self, other symbolic.Atom) symbolic.Value {
	if op == "==" && self.Term == other.Term {
		return m.l.BoolValue(m.l.True)
	}
	if slices.Contains(m.l.comparing, by.ID) {
		unsupported("a comparison of `%s`, which may contain itself", types.ShortName(by.ID))
	}
	outer := m.l.comparing
	m.l.comparing = append(slices.Clip(outer), by.ID)
	var left, right []symbolic.Value
	for _, f := range m.l.Types.Fields(by.ID) {
		switch {
		case by.Flavor == program.Pydantic && strings.HasPrefix(f.Name, "_") && !f.Shared:
			unsupported("a comparison of a model with private attributes")
		case f.Declared() && (types.Head(f.Value) != "dataclasses.field" || types.Option(f.Value, "compare", true)):
			left, right = append(left, m.attribute(self, f.Name)), append(right, m.attribute(other, f.Name))
		}
	}
	result := m.l.compare(op, m.l.TupleValue(left...), m.l.TupleValue(right...))
	if op == "==" {
		result = m.l.Or(m.l.Eq(self.Term, other.Term), m.l.And(result, m.equalWithoutIdentity(left, right)))
	}
	m.l.comparing = outer
	return m.l.BoolValue(result)
}
