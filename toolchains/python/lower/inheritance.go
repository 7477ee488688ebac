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

// contracts lists the functions whose contracts bind one: itself, and then those that it overrides.
func (l *lowerer) contracts(fn *program.Function) []*program.Function {
	all := []*program.Function{fn}
	for _, symbol := range fn.Overrides {
		base := l.function(symbol)
		if c := base.Contract; len(c.Requires)+len(c.Ensures)+len(c.Raises) == 0 && !c.Frame.Declared && len(base.Problems) == 0 {
			continue
		}
		l.refuseProblems(base, base.Problems)
		if base.Role != fn.Role || len(base.Params.Kids) > len(fn.Params.Kids) || !sameExtraKeywords(base, fn) {
			unsupported("an override of `%s` that takes other parameters", types.ShortName(symbol))
		}
		all = append(all, base)
	}
	return all
}

// isInterface reports whether a contract says what a call does, so that a missing raises clause allows nothing.
func (l *lowerer) isInterface(kept *program.Function) bool { return len(kept.Contract.Ensures) > 0 }

// checkInheritedPreconditions checks that the target asks no more than the methods that it overrides.
func (l *lowerer) checkInheritedPreconditions() {
	required := l.precondition(l.target)
	for _, base := range l.contracts(l.target)[1:] {
		if base == required {
			continue
		}
		l.aside(l.And(l.meets(base), l.classInvariants()), func() {
			l.under(required, func() {
				for _, clause := range required.Contract.Requires {
					l.checkClause(clause.Condition, program.KindPrecondition, "an override may not ask for more, but `%s` may be false")
				}
			})
		})
	}
}

// invariantClasses lists the classes whose invariants the current frame's method must keep: at exit, or also at entry.
func (l *lowerer) invariantClasses(atExit bool) []*program.Class {
	fn := l.frame.function
	switch {
	case fn.Owner == "" || fn.Role == program.StaticMethod || fn.Role == program.ClassMethod:
		return nil
	case isConstructor(fn) && atExit:
		return l.Types.Ancestry(fn.Owner)
	case strings.HasPrefix(methodName(fn), "_"):
		return nil
	}
	return l.possibleAncestors(l.self())
}

func (l *lowerer) possibleAncestors(v symbolic.Value) []*program.Class {
	var all []*program.Class
	for _, c := range v {
		for _, class := range l.classesOf(c.Atom) {
			for _, ancestor := range l.Types.Ancestry(class) {
				if !slices.Contains(all, ancestor) {
					all = append(all, ancestor)
				}
			}
		}
	}
	return all
}

// forInvariants runs f on each invariant of some classes, where the object is an instance of that class.
func (l *lowerer) forInvariants(object symbolic.Value, classes []*program.Class, f func(applies *logic.Term, invariant *syntax.Node)) {
	for _, class := range classes {
		for _, c := range object {
			applies := l.And(c.When, l.hasClass(c.Atom, func(own string) bool { return l.Types.Derives(own, class.ID) }))
			if len(class.Invariants) == 0 || applies == l.False {
				continue
			}
			if self := c.Atom; self.Kind() == types.Object && !self.Exact && l.Types.Derives(class.ID, self.Type.Name) {
				c.Type = l.instanceType(class.ID)
			}
			l.inFrame(frame{symbol: class.ID, params: locals{{"self", l.Just(c.Atom)}}}, func() symbolic.Value {
				for _, invariant := range class.Invariants {
					f(applies, invariant)
				}
				return nil
			})
		}
	}
}

func (l *lowerer) invariantsOf(object symbolic.Value, classes []*program.Class) *logic.Term {
	all := l.True
	l.forInvariants(object, classes, func(applies *logic.Term, invariant *syntax.Node) {
		l.aside(l.And(all, applies), func() { all = l.And(all, l.Implies(applies, l.holds(invariant))) })
	})
	return all
}

func (l *lowerer) checkInvariantsOf(object symbolic.Value, classes []*program.Class, when string) {
	l.forInvariants(object, classes, func(applies *logic.Term, invariant *syntax.Node) {
		l.aside(applies, func() {
			l.checkClause(invariant, program.KindClassInvariant, "the class invariant `%s` may be false "+when)
		})
	})
}

// classInvariants is what the current frame's method may assume of its receiver.
func (l *lowerer) classInvariants() *logic.Term {
	if classes := l.invariantClasses(false); classes != nil {
		return l.invariantsOf(l.self(), classes)
	}
	return l.True
}

func (l *lowerer) checkClassInvariants(atExit bool) {
	if classes := l.invariantClasses(atExit); classes != nil {
		when := "before the call"
		if atExit {
			when = "at exit"
		}
		l.checkInvariantsOf(l.self(), classes, when)
	}
}

// ownFieldsSet says that the current frame's function, if it is a constructor, has set the fields of its class.
func (l *lowerer) ownFieldsSet() *logic.Term {
	fn := l.frame.function
	if !isConstructor(fn) || isInitializer(fn) && l.unit.Classes[fn.Owner].Abstract {
		return l.True
	}
	return l.Test(l.self(), func(self symbolic.Atom) *logic.Term {
		set := l.True
		for _, class := range l.classesOf(self) {
			set = l.And(set, l.Implies(l.hasClass(self, func(own string) bool { return own == class }), l.isSet(self, class, fn.Owner)))
		}
		return set
	})
}

// assumeReceiver assumes what the current frame's method establishes of its receiver.
func (l *lowerer) assumeReceiver() {
	set := l.ownFieldsSet()
	l.assume(set)
	l.learn(set)
	if classes := l.invariantClasses(true); classes != nil {
		l.assume(l.invariantsOf(l.self(), classes))
	}
}

// isShape is is_shape or is_valid. Fields have their types wherever an object can be seen.
func (l *lowerer) isShape(n *syntax.Node) symbolic.Value {
	return l.each(l.eval(n.Kids[0]), func(a symbolic.Atom) symbolic.Value {
		shaped := l.True
		if len(n.Kids) > 1 && n.Kids[1] != nil {
			shaped = l.instanceOf(a, n.Kids[1])
		}
		if shaped == l.False {
			return l.BoolValue(shaped)
		}
		if l.unit.Classes[a.Type.Name] == nil || a.Kind() == types.Static {
			return lacks("`is_shape` or `is_valid`", a)
		}
		if n.Kind == syntax.IsValid {
			shaped = l.And(shaped, l.invariantsOf(l.Just(a), l.possibleAncestors(l.Just(a))), l.validModel(a))
		}
		return l.BoolValue(shaped)
	})
}

// sameExtraKeywords reports whether an override's `**` parameter gets what the overridden method's contract takes it to get.
func sameExtraKeywords(base, override *program.Function) bool {
	position := func(fn *program.Function) int {
		return slices.IndexFunc(fn.Params.Kids, func(p *syntax.Node) bool { return p.Kind == syntax.DoubleStarParam })
	}
	at := position(override)
	return position(base) == at || position(base) < 0 && at >= len(base.Params.Kids)
}
