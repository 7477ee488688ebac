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

// refuseSubclassText refuses to format an exception that may be of a class which is not in the unit, and which formats itself.
func (l *lowerer) refuseSubclassText(t *types.Type) {
	switch class := l.unit.Classes[t.Name]; {
	case t.Kind != types.Exception:
	case class != nil:
		l.refuseDoubted([]*program.Class{class}, program.SubclassText)
	case slices.Contains(l.target.Implemented, t.Name):
		unsupported("formatting a `%s`, as a subclass in the verified sources formats itself", t)
	}
}
