package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
)

// changedBy is frameRegions without the fields that keep the object or container that they hold.
func (l *lowerer) changedBy(fn *program.Function) []symbolic.Region {
	return slices.DeleteFunc(l.frameRegions(fn), func(r symbolic.Region) bool {
		isField := r.Field != "" && !r.Keyed && l.unit.Variables[r.Field] == nil
		return isField && !fn.Stub && !fn.Abstract && !isConstructor(fn) &&
			holdsReference(r.Type) && !slices.Contains(fn.Habits.Rebinds, r.Field)
	})
}

// keepsHabits says, at the exit of the current frame's function, that it made what it was inferred to make.
func (l *lowerer) keepsHabits() *logic.Term {
	fn, kept := l.frame.function, l.True
	if fn.Stub || fn.Abstract || !l.hasPostcondition(fn) {
		return kept
	}
	if fn.Habits.NewResult {
		kept = l.isNewOr(l.frame.result, nil)
	}
	if fn.Role != program.Method && fn.Role != program.Setter {
		return kept
	}
	return l.And(kept, l.Test(l.self(), func(self symbolic.Atom) *logic.Term {
		all := l.True
		for _, place := range l.fieldsOf(self.Type) {
			stored := isConstructor(fn) || slices.Contains(fn.Habits.Rebinds, place.Field)
			if stored && holdsReference(place.Type) && !slices.Contains(fn.Habits.Adopts, place.Field) {
				all = l.And(all, l.isNewOr(l.Read(l.state.heap, place, self.Term).Value, l.Read(l.frame.entry, place, self.Term).Value))
			}
		}
		return all
	}))
}

// isNewOr says that a value, if it is an object or a container, was made by the current call or is the other one.
func (l *lowerer) isNewOr(v, other symbolic.Value) *logic.Term {
	if len(v) == 0 {
		return l.True
	}
	return l.Test(v, func(a symbolic.Atom) *logic.Term {
		if !hasIdentity(a) {
			return l.True
		}
		return l.Or(l.BornAfter(a.Term, l.frame.entryEpoch), l.Test(other, func(b symbolic.Atom) *logic.Term {
			if b.Kind() != a.Kind() || b.Type.Facade != a.Type.Facade {
				return l.False
			}
			return l.Eq(a.Term, b.Term)
		}))
	})
}
