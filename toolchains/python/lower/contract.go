package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// under runs f with the current parameters and result, as seen by a contract that the current function keeps.
func (l *lowerer) under(kept *program.Function, f func()) {
	if kept == l.frame.function {
		f()
		return
	}
	view := *l.frame
	view.symbol, view.function, view.params = kept.ID, kept, nil
	for i, param := range kept.Params.Kids {
		view.params = view.params.with(param.Text, l.variable(l.frame.params, l.frame.function.Params.Kids[i].Text))
	}
	l.inFrame(view, func() symbolic.Value { f(); return nil })
}

// precondition is the contract whose precondition callers must meet: the function's own, or else the nearest inherited one.
func (l *lowerer) precondition(fn *program.Function) *program.Function {
	for _, kept := range l.contracts(fn) {
		if len(kept.Contract.Requires) > 0 {
			return kept
		}
	}
	return fn
}

func (l *lowerer) checkPreconditions() {
	fn := l.precondition(l.frame.function)
	l.under(fn, func() {
		for _, clause := range fn.Contract.Requires {
			l.checkClause(clause.Condition, program.KindPrecondition, "the precondition `%s` may be false")
		}
	})
	l.checkClassInvariants(false)
}

// meets is the condition that the arguments meet one contract's precondition.
func (l *lowerer) meets(kept *program.Function) *logic.Term {
	met := l.True
	l.under(kept, func() {
		for _, clause := range kept.Contract.Requires {
			l.aside(met, func() { met = l.And(met, l.holds(clause.Condition)) })
		}
	})
	return met
}

// byContract is a call of the current frame's function that knows only its summary.
func (l *lowerer) byContract() symbolic.Value {
	fn := l.frame.function
	if l.inClause {
		// Outside its precondition, nothing is known of the call: it may not even return.
		met := l.And(l.meets(l.precondition(fn)), l.classInvariants())
		l.throwIf(l.And(l.Not(met), l.Maybe()), l.thrownHere(types.BaseException, false, ""))
		return l.branch(met, l.trust, func() symbolic.Value {
			l.havoc(l.frameRegions(fn))
			return l.Arbitrary(l.resultType(), l.NewSource("result"))
		})
	}
	l.checkPreconditions()
	return l.trust()
}

// trust assumes the contract of the current frame's function, whose precondition is met.
func (l *lowerer) trust() symbolic.Value {
	fn := l.frame.function
	l.relies[fn.ID] = true
	l.refuseStubView(fn)
	l.checkRecursion()
	l.havoc(l.changedBy(fn))
	l.under(l.raisesOf(fn)[0], l.throwDeclared)
	l.frame.result = l.definedResult()
	if len(l.frame.result) == 0 {
		return l.stop()
	}
	if !slices.Contains(l.assuming, fn.ID) {
		l.assuming = append(slices.Clip(l.assuming), fn.ID)
		l.assumePostconditions()
	}
	return l.frame.result
}

func (l *lowerer) havoc(regions []symbolic.Region) {
	for _, region := range regions {
		l.pointAtCall(func() { l.permit(region, l.Unknown("any", logic.Int)) })
	}
	l.Now++
	l.state.heap = l.Havoc(l.state.heap, regions, l.True)
}

// pointAtCall runs f with failures placed at the target's call, and not in the callee.
func (l *lowerer) pointAtCall(f func()) {
	mark := len(l.out.Obligations)
	f()
	for i := mark; i < len(l.out.Obligations); i++ {
		if o := &l.out.Obligations[i]; o.Via.Symbol != "" {
			o.Site, o.Via = o.Via, program.Site{}
		}
	}
}

// raisesOf lists the contracts whose raises clauses bind a function: the nearest
// that has any, and then each inherited one that callers may be relying on.
func (l *lowerer) raisesOf(fn *program.Function) []*program.Function {
	binding := slices.DeleteFunc(slices.Clone(l.contracts(fn)), func(kept *program.Function) bool {
		return len(kept.Contract.Raises) == 0 && (kept == fn || !l.isInterface(kept))
	})
	if len(binding) == 0 {
		return []*program.Function{fn}
	}
	return binding
}

func (l *lowerer) throwDeclared() {
	for _, r := range l.frame.function.Contract.Raises {
		if r.Documented && (r.Class.Kind != syntax.Ref || !l.Types.IsException(r.Class.Text)) {
			continue
		}
		for _, class := range l.exceptionClasses(r.Class) {
			happens := l.Maybe()
			if r.When != nil {
				happens = l.And(happens, l.holds(r.When))
			}
			l.throwIf(happens, thrown{class: class, site: l.frame.via, reason: "`" + types.ShortName(l.frame.symbol) + "` may raise it"})
		}
	}
}

func (l *lowerer) assumePostconditions() {
	l.assumeReceiver()
	l.assume(l.keepsHabits())
	for _, kept := range l.contracts(l.frame.function) {
		l.under(kept, func() {
			for _, clause := range kept.Contract.Ensures {
				l.assumeClause(clause.Condition)
			}
		})
	}
}

// resultType is what the current frame's function returns.
func (l *lowerer) resultType() *types.Type {
	switch fn := l.frame.function; {
	case isInitializer(fn):
		return types.NoneType
	case fn.Returns == nil:
		return types.AnyType
	case fn.Habits.IntResult:
		return orInt(l.returnAnnotation(fn))
	default:
		return l.returnAnnotation(fn)
	}
}

// orInt lets an int stand for the float of an annotation.
func orInt(t *types.Type) *types.Type {
	if slices.Contains(t.Members(), types.FloatType) {
		return types.Join(t, types.IntType)
	}
	return t
}
