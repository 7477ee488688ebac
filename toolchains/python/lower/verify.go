package lower

import (
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// verify lowers the target against its contract.
func (l *lowerer) verify() {
	fn := l.target
	l.reportProblems(slices.Concat(fn.Problems, fn.BodyProblems))
	if fn.Owner != "" {
		l.refuseDoubted(l.Types.Ancestry(fn.Owner), methodName(fn))
	}
	l.enter()
	if fn.Cycle != "" && !fn.Stub && !l.waives(fn.ID, fn.Contract.Decreases) {
		l.recursion = l.functionMeasure()
	}
	l.checkInheritedPreconditions()
	required := l.precondition(fn)
	l.under(required, func() {
		for _, clause := range required.Contract.Requires {
			l.assumeClause(clause.Condition)
		}
	})
	l.assume(l.classInvariants())
	if fn.Stub {
		l.admitStub()
		return
	}
	l.out.Admitted = len(l.out.Steps)
	for _, kept := range l.contracts(fn) {
		if kept == fn || l.isInterface(kept) || kept.Contract.Frame.Declared {
			l.under(kept, func() { l.allowed = append(l.allowed, l.licenceOf(kept)) })
		}
	}
	if fn.Abstract {
		return
	}
	result := l.runBody()
	l.noteEndings(result)
	l.leave(result)
	for _, j := range l.catch(0, raising) {
		l.state, l.state.locals = j.state, l.frame.params
		l.escape(j.thrown)
	}
	l.refuseMixedDicts()
	l.refuseChangedViews()
}

// reportProblems ends the run if the target has a problem; a faulty contract comes first.
func (l *lowerer) reportProblems(problems []program.Problem) {
	if len(problems) == 0 {
		return
	}
	problem := problems[max(0, slices.IndexFunc(problems, func(p program.Problem) bool { return p.Invalid }))]
	l.at = &syntax.Node{ID: problem.Node}
	if problem.Invalid {
		panic(invalid(problem.Message))
	}
	panic(diagnosed(problem.Message))
}

// enter gives each parameter an arbitrary value of its type.
func (l *lowerer) enter() {
	fn := l.target
	for _, param := range fn.Params.Kids {
		l.pointAt(param, func() {
			t := l.paramType(fn, param)
			v := l.Arbitrary(t, symbolic.Source{Name: l.NewName(param.Text), Birth: symbolic.Until(0)})
			if param.Kids[1] != nil && !fn.Stub {
				v = l.orDefault(v, t, param)
			}
			v, input := l.receiver(fn, param, v)
			if input {
				l.out.Params = append(l.out.Params, Binding{param.Text, v})
			}
			l.set(param.Text, v)
		})
	}
	l.frame.params, l.frame.entry, l.frame.entryEpoch = l.state.locals, l.state.heap, l.Now
	if fn.Cached {
		l.checkCacheable(fn)
	}
}

// orDefault checks a parameter's default, and adds it to the values of type t if it may be an int that stands for a float.
func (l *lowerer) orDefault(v symbolic.Value, t *types.Type, param *syntax.Node) symbolic.Value {
	written := l.writtenDefault(l.target.ID, param)
	l.checkType(written, t, "the default of `"+param.Text+"`")
	if have := symbolic.TypeOf(written); isPlainData(have) && t.Mentions(types.Float) && (have.Mentions(types.Int) || have.Mentions(types.Bool)) {
		return l.Merge(l.Maybe(), written, v)
	}
	return v
}

// admitStub assumes one way for a stub to end, so that a contract which can never hold is seen.
func (l *lowerer) admitStub() {
	l.catching = true
	l.trust()
	delete(l.relies, l.target.ID)
	l.out.Admitted = len(l.out.Steps)
}

func (l *lowerer) leave(result symbolic.Value) {
	if l.dead() {
		return
	}
	fn := l.target
	l.frame.result = result
	for _, kept := range l.contracts(fn) {
		l.under(kept, func() {
			if kept.Returns != nil {
				l.pointAt(kept.Returns, func() { l.checkResult(kept) })
			}
		})
	}
	l.check(l.ownFieldsSet(), program.KindType, "a field may not have been set")
	l.check(l.keepsHabits(), program.KindFrame, "an object that was inferred to be new may be older than the call")
	for _, kept := range l.contracts(fn) {
		l.under(kept, func() {
			for _, clause := range kept.Contract.Ensures {
				l.checkClause(clause.Condition, program.KindPostcondition, "the postcondition `%s` may be false")
			}
		})
	}
	l.checkClassInvariants(true)
}

// checkResult checks the result against one return annotation.
func (l *lowerer) checkResult(kept *program.Function) {
	const what = "the result"
	t := l.returnAnnotation(kept)
	// A caller that sees only the summary takes a float to be a float, unless it is told otherwise.
	if l.target.Habits.IntResult {
		t = orInt(t)
	}
	if l.hasPostcondition(l.target) || l.target.Cycle != "" || l.isInterface(kept) {
		l.as(l.frame.result, t, what)
	} else {
		l.checkType(l.frame.result, t, what)
	}
	l.checkIntact([]symbolic.Value{l.frame.result}, nil)
}

// escape checks that each contract allows an exception.
func (l *lowerer) escape(t thrown) {
	for _, kept := range l.raisesOf(l.target) {
		allowed := l.False
		l.under(kept, func() {
			for _, r := range kept.Contract.Raises {
				switch {
				case !l.covers(r, t.class):
				case r.When == nil:
					allowed = l.True
				default:
					allowed = l.Or(allowed, l.holds(r.When))
					t.reason = sprintf("`raises` allows it only when `%s`", []any{r.When})
				}
			}
		})
		l.checkEscape(allowed, t)
	}
}
