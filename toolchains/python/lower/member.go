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

// A member is what a name means on the instances of one class. With neither part set, it means nothing.
type member struct {
	field  *types.Field
	method *program.Function
}

// lookup finds a name along a class's resolution order.
func (l *lowerer) lookup(class, name string) member {
	m := member{method: l.methodIn(l.Types.Ancestry(class), name)}
	f, ok := l.Types.Field(class, name)
	switch {
	case !ok:
	case m.method == nil, m.method.Abstract && (f.Value != nil || l.unit.Classes[m.method.Owner].Flavor == program.Protocol):
		return member{field: &f}
	case m.method.Role != program.Getter || f.Value != nil || f.Declared():
		unsupported("`%s`, which is both a field and a method of `%s`", name, types.ShortName(class))
	}
	return m
}

func (l *lowerer) methodIn(ancestry []*program.Class, name string) *program.Function {
	l.refuseDoubted(ancestry, name)
	for _, class := range ancestry {
		if symbol, ok := class.Methods[name]; ok {
			return l.function(symbol)
		}
	}
	return nil
}

func (l *lowerer) function(symbol string) *program.Function {
	fn := l.unit.Functions[symbol]
	if fn == nil {
		unsupported("an implicit call of `%s`", types.ShortName(symbol))
	}
	return fn
}

// classesOf lists the classes that an instance may have.
func (l *lowerer) classesOf(a symbolic.Atom) []string {
	if !a.Type.HasFields() || a.Exact || a.Type.Keyed {
		return []string{a.Type.Name}
	}
	return l.Types.Family(a.Type.Name)
}

// hasClass says that an instance is of one of those of its possible classes that pass a test.
func (l *lowerer) hasClass(a symbolic.Atom, test func(class string) bool) *logic.Term {
	all := l.classesOf(a)
	chosen := slices.DeleteFunc(slices.Clone(all), func(class string) bool { return !test(class) })
	if len(chosen) == len(all) {
		return l.True
	}
	return l.ClassAmong(a.Term, chosen)
}

// isInstance says that an object, an enum's member or a named tuple is an instance of a class of the unit.
func (l *lowerer) isInstance(a symbolic.Atom, class string) *logic.Term {
	return l.hasClass(a, func(own string) bool {
		return l.Types.Derives(own, class) || slices.Contains(l.Types.Family(class), own)
	})
}

// dispatch runs f once for each group of an instance's possible classes that key does not tell apart.
func dispatch[K comparable](l *lowerer, a symbolic.Atom, key func(class string) K, f func(class string) symbolic.Value) symbolic.Value {
	var firsts []string
	var conditions []*logic.Term
	seen := map[K]bool{}
	for _, class := range l.classesOf(a) {
		if k := key(class); !seen[k] {
			seen[k], firsts = true, append(firsts, class)
			conditions = append(conditions, l.hasClass(a, func(other string) bool { return key(other) == k }))
		}
	}
	return l.split(conditions, func(i int) symbolic.Value { return f(firsts[i]) })
}

// byMember runs f for each meaning that a name may have on an instance.
func (l *lowerer) byMember(a symbolic.Atom, name string, f func(class string, m member) symbolic.Value) symbolic.Value {
	type meaning struct {
		method, setter *program.Function
		annotation     *syntax.Node
		shared         *syntax.Node
		late           bool
		// rules is the class itself, where frozenness or validation may differ from class to class.
		rules string
	}
	return dispatch(l, a, func(class string) (key meaning) {
		m := l.lookup(class, name)
		if key.method = m.method; m.method != nil {
			key.setter = l.setterOf(m.method)
		}
		if m.field != nil {
			if key.annotation, key.late = m.field.Type, m.field.Late; m.field.Shared || m.field.Type == nil {
				key.shared, key.rules = m.field.Value, m.field.Typed.ID
			}
			if l.unit.Classes[class].Flavor == program.Pydantic || l.isFrozen(class) {
				key.rules = class
			}
		}
		return key
	}, func(class string) symbolic.Value { return f(class, l.lookup(class, name)) })
}

func (l *lowerer) setterOf(getter *program.Function) *program.Function {
	if getter.Role != program.Getter {
		return nil
	}
	return l.methodIn([]*program.Class{l.unit.Classes[getter.Owner]}, methodName(getter)+".setter")
}

func methodName(fn *program.Function) string {
	name := strings.TrimSuffix(fn.ID, ".setter")
	if fn.Role != program.Setter {
		name = fn.ID
	}
	return name[strings.LastIndexAny(name, ".:")+1:]
}

// callMethod calls a method that was found on an instance whose class is known to have it.
func (l *lowerer) callMethod(a symbolic.Atom, fn *program.Function, args arguments) symbolic.Value {
	if !fn.Abstract {
		return l.callBound(a, fn, args)
	}
	// An abstract class has no instances of its own, so there the method stands for its overrides.
	overridden := l.hasClass(a, func(class string) bool {
		return l.unit.Classes[class].Abstract || l.methodIn(l.Types.Ancestry(class), methodName(fn)) != fn && fn.Role != program.Setter
	})
	return l.branch(overridden,
		func() symbolic.Value { return l.callBound(a, fn, args) },
		func() symbolic.Value { return l.callBound(a, l.ownBody(fn), args) })
}

// ownBody is a method for a call that runs its body even if it is abstract. No one proves the contract of such a body.
func (l *lowerer) ownBody(fn *program.Function) *program.Function {
	if !fn.Abstract || fn.Stub {
		return fn
	}
	concrete := *fn
	if concrete.Abstract = false; !l.transparent(&concrete) {
		unsupported("a call that may run the body of the abstract method `%s`", types.ShortName(fn.ID))
	}
	return &concrete
}

// callBound gives a method the receiver that its role asks for.
func (l *lowerer) callBound(a symbolic.Atom, fn *program.Function, args arguments) symbolic.Value {
	switch fn.Role {
	case program.StaticMethod:
		return l.callFunction(fn, args)
	case program.ClassMethod:
		return dispatch(l, a, func(class string) string { return class }, func(class string) symbolic.Value {
			if l.methodIn(l.Types.Ancestry(class), methodName(fn)) == nil {
				return l.stop()
			}
			return l.callFunction(fn, args.after(l.static(class)))
		})
	}
	if a.Type.HasFields() && !a.Exact && slices.Contains(l.Types.Family(a.Type.Name), fn.Owner) {
		a.Type = l.instanceType(fn.Owner)
	}
	return l.callFunction(fn, args.after(l.Just(a)))
}

// special calls a special method, or else runs missing for the classes that have none.
func (l *lowerer) special(a symbolic.Atom, name string, args arguments, missing func() symbolic.Value) symbolic.Value {
	find := func(class string) *program.Function { return l.methodIn(l.Types.Ancestry(class), name) }
	return dispatch(l, a, find, func(class string) symbolic.Value {
		if fn := find(class); fn != nil {
			return l.callMethod(a, fn, args)
		}
		return missing()
	})
}

// callSuper is super().name(...).
func (l *lowerer) callSuper(callee, call *syntax.Node) symbolic.Value {
	fn := l.frame.function
	if len(callee.Kids[0].Kids) > 1 || fn == nil || fn.Owner == "" || fn.Role == program.StaticMethod || fn.Role == program.ClassMethod ||
		len(l.shadowed) > 0 || l.frame.closure || len(fn.Params.Kids) == 0 || fn.Body == nil ||
		slices.Contains(assignedNames(fn.Body, false), fn.Params.Kids[0].Text) {
		unsupported("`super` but for `super().method(...)` in a method of an instance")
	}
	if dataclassOption(l.unit.Classes[fn.Owner], "slots", false) {
		unsupported("`super()` in a dataclass with slots, where it means the class that the decorator replaced")
	}
	return l.each(l.variable(l.frame.params, fn.Params.Kids[0].Text), func(self symbolic.Atom) symbolic.Value {
		rest := func(class string) []*program.Class {
			ancestry := l.Types.Ancestry(class)
			return ancestry[1+slices.IndexFunc(ancestry, func(c *program.Class) bool { return c.ID == fn.Owner }):]
		}
		next := func(class string) string {
			l.refuseDoubted(l.Types.Ancestry(class), callee.Text)
			if callee.Text == "__init__" {
				return l.initializerIn(rest(class))
			}
			if method := l.methodIn(rest(class), callee.Text); method != nil {
				return method.ID
			}
			return ""
		}
		return dispatch(l, self, next, func(class string) symbolic.Value {
			args := l.arguments(call)
			if callee.Text == "__init__" {
				l.initialize(self, next(class), args)
				return l.NoneValue()
			}
			if next(class) == "" || l.function(next(class)).Role == program.Getter {
				return unsupported("`super().%s()`, which is no method of the verified sources", callee.Text)
			}
			return l.callMethod(self, l.ownBody(l.function(next(class))), args)
		})
	})
}

// receiverType is the type of a method's self or cls, and nil for any other parameter.
func (l *lowerer) receiverType(fn *program.Function, param *syntax.Node) *types.Type {
	switch {
	case fn.Owner == "" || fn.Role == program.StaticMethod || param != fn.Params.Kids[0]:
		return nil
	case param.Kind != syntax.PlainParam && param.Kind != syntax.PositionalParam:
		unsupported("a method with no parameter for its receiver")
	case fn.Role != program.ClassMethod:
		return l.instanceType(fn.Owner)
	}
	l.instanceType(fn.Owner)
	var classes []*types.Type
	for _, class := range l.Types.Family(fn.Owner) {
		classes = append(classes, types.New(types.Static, class))
	}
	return types.Join(classes...)
}

func (l *lowerer) instanceType(class string) *types.Type {
	t, err := l.Types.Instance(class)
	if err != nil {
		unsupported("%v", err)
	}
	return t
}

// returnAnnotation is what a function may return.
func (l *lowerer) returnAnnotation(fn *program.Function) *types.Type {
	t := l.annotation(fn.Returns)
	if fn.Owner == "" {
		return t
	}
	t = t.Substitute(map[string]*types.Type{types.Self: l.instanceType(fn.Owner)})
	// Annotations leave NotImplemented out. A postcondition is about the other results.
	if isOperatorMethod(methodName(fn)) && !l.hasPostcondition(fn) {
		return types.Join(t, types.New(types.Static, notImplemented))
	}
	return t
}
