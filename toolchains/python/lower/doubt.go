package lower

import (
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/types"
)

// doubt says why a member of a class has no model, or is empty.
func (l *lowerer) doubt(ancestry []*program.Class, member string) string {
	for _, class := range ancestry {
		for _, problem := range class.Problems {
			if problem.Member == member {
				return problem.Message
			}
		}
	}
	return ""
}

// refuseDoubted refuses the use of members that may not be as the class statements have them.
func (l *lowerer) refuseDoubted(ancestry []*program.Class, members ...string) {
	for _, member := range members {
		if why := l.doubt(ancestry, member); why != "" {
			unsupported("this use of `%s` (%s)", types.ShortName(ancestry[0].ID), why)
		}
	}
}

// refuseDoubtedOn is refuseDoubted for each class that an instance may have.
func (l *lowerer) refuseDoubtedOn(a symbolic.Atom, members ...string) {
	for _, class := range l.classesOf(a) {
		l.refuseDoubted(l.Types.Ancestry(class), members...)
	}
}

// withoutFallback reads an attribute of an object that has a __getattr__, which an AttributeError would call.
func (l *lowerer) withoutFallback(name string, read func() symbolic.Value) (v symbolic.Value) {
	raised := l.catchFrom(func() { v = read() })
	after := l.state
	for _, j := range raised {
		if l.state = j.state; l.Types.Overlap(j.thrown.class, "builtins.AttributeError") {
			l.within(l.False, "a read of `%s` that may fall to `__getattr__`", name)
		} else {
			l.throwIf(l.True, j.thrown)
		}
	}
	l.state = after
	return v
}

func (l *lowerer) mayFallBack(a symbolic.Atom) bool {
	return slices.ContainsFunc(l.classesOf(a), func(class string) bool { return l.doubt(l.Types.Ancestry(class), "__getattr__") != "" })
}
