package lower

import (
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

func (l *lowerer) call(n *syntax.Node) symbolic.Value {
	callee := n.Kids[0]
	if _, quantifier := l.quantifierIn(n); quantifier != nil {
		return l.BoolValue(l.settle(l.judge(l.True, n)))
	}
	if made := l.unit.Variables[callee.Text]; callee.Kind == syntax.Ref && made != nil && types.Head(made.Value) == "typing.NewType" {
		return l.positional(n, 1, 1)[0]
	}
	if callee.Kind != syntax.Attribute {
		return l.callValue(l.eval(callee), n)
	}
	if owner := callee.Kids[0]; owner.Kind == syntax.Ref && owner.Text == "builtins.dict" && callee.Text == "fromkeys" {
		return l.fromKeys(n)
	}
	if calls(callee.Kids[0], "builtins.super") {
		return l.callSuper(callee, n)
	}
	return l.each(l.eval(callee.Kids[0]), func(a symbolic.Atom) symbolic.Value { return l.modelOf(a).method(a, callee.Text, n) })
}

// callValue evaluates the arguments of a call, and gives them to the callee.
func (l *lowerer) callValue(callee symbolic.Value, call *syntax.Node) symbolic.Value {
	return l.each(callee, func(a symbolic.Atom) symbolic.Value {
		symbol := a.Type.Name
		switch {
		case l.familyOf(a) != custom:
			l.arguments(call)
			return l.raise("TypeError", a.Type.String()+" is called")
		case a.Kind() != types.Static:
			return lacks("a call", a)
		case l.closures[symbol].body != nil:
			return l.callClosure(l.closures[symbol], l.arguments(call))
		case l.unit.Functions[symbol] != nil:
			return l.callFunction(l.unit.Functions[symbol], l.arguments(call))
		case l.Types.IsException(symbol):
			return l.newException(symbol, l.arguments(call))
		case l.unit.Classes[symbol] != nil:
			return l.construct(symbol, l.arguments(call))
		}
		return l.callLibrary(symbol, call)
	})
}

// callFunction calls exactly that function.
func (l *lowerer) callFunction(fn *program.Function, args arguments) symbolic.Value {
	if l.dead() {
		return nil
	}
	if len(fn.Overloads) > 0 {
		return l.callOverloaded(fn, args)
	}
	l.refuseProblems(fn, fn.Problems)
	values, misfit := l.bindTo(fn, args)
	if misfit != "" {
		return l.raise("TypeError", misfit)
	}
	callee := frame{symbol: fn.ID, function: fn, typeArgs: l.inferTypeArgs(fn, values)}
	inline := l.transparent(fn)
	for i, param := range fn.Params.Kids {
		t, what := l.paramType(fn, param).Substitute(callee.typeArgs), "the argument `"+param.Text+"`"
		switch {
		case i == 0 && l.receiverType(fn, param) != nil && (inline || isConstructor(fn)), inline && l.inClause:
		case inline:
			l.checkType(values[i], t, what)
		default:
			values[i] = l.as(values[i], t, what)
		}
		callee.params = callee.params.with(param.Text, values[i])
	}
	if fn.Cached {
		l.checkCacheable(fn)
	}
	if inline {
		l.refuseProblems(fn, fn.BodyProblems)
		return l.inFrame(callee, l.inline)
	}
	if isConstructor(fn) {
		l.checkUnshared(fn, values[0])
	}
	l.checkIntact(values, fn.Globals)
	return l.inFrame(callee, l.byContract)
}

func (l *lowerer) refuseProblems(fn *program.Function, problems []program.Problem) {
	switch name := types.ShortName(fn.ID); {
	case len(problems) == 0:
	case problems[0].Invalid:
		unsupported("a call of `%s`, whose contract is invalid", name)
	default:
		unsupported("a call of `%s` (%s)", name, problems[0].Message)
	}
}

// transparent reports whether a call runs the callee's body. A recursive one never does.
func (l *lowerer) transparent(fn *program.Function) bool {
	return fn.Body != nil && !fn.Abstract && fn.Cycle == "" && (l.inClause || l.importing || l.options.Expand || !l.hasPostcondition(fn))
}

func (l *lowerer) hasPostcondition(fn *program.Function) bool {
	return slices.ContainsFunc(l.contracts(fn), func(kept *program.Function) bool { return len(kept.Contract.Ensures) > 0 })
}

// inline runs the body of the current frame's function.
func (l *lowerer) inline() symbolic.Value {
	if !l.inClause {
		l.checkPreconditions()
		v := l.runBody()
		if fn := l.frame.function; fn.Cached {
			// The cache may answer with the result for equal arguments, such as True for 1.
			v = l.forgetBools(l.as(v, l.returnAnnotation(fn), "the result"))
		}
		l.checkClassInvariants(true)
		return v
	}
	// No one checks a clause's calls, but CPython runs the asserts.
	for _, clause := range l.frame.function.Contract.Requires {
		if clause.Asserted {
			l.raiseIf(l.Not(l.test(clause.Condition)), "AssertionError", "")
		}
	}
	return l.runBody()
}

// runBody runs the current frame's function, and merges its returns.
func (l *lowerer) runBody() symbolic.Value {
	mark := len(l.jumps)
	l.frame.running = true
	l.block(l.frame.function.Body)
	l.frame.running = false
	v := l.rejoin(mark, returning, l.NoneValue())
	l.state.locals = l.frame.params
	return v
}

// callOverloaded calls the first variant of a stub whose parameters the arguments fit.
func (l *lowerer) callOverloaded(fn *program.Function, args arguments) symbolic.Value {
	var from func(variants []*program.Function) symbolic.Value
	from = func(variants []*program.Function) symbolic.Value {
		if len(variants) == 0 {
			l.check(l.False, program.KindType, "no overload of `%s` may take these arguments", types.ShortName(fn.ID))
			return l.stop()
		}
		variant := variants[0]
		values, misfit := l.bindTo(variant, args)
		if misfit != "" {
			return from(variants[1:])
		}
		fits, typeArgs := l.True, l.inferTypeArgs(variant, values)
		for i, param := range variant.Params.Kids {
			fits = l.And(fits, l.fits(values[i], l.paramType(variant, param).Substitute(typeArgs)))
		}
		return l.branch(fits, func() symbolic.Value { return l.callFunction(variant, args) }, func() symbolic.Value { return from(variants[1:]) })
	}
	l.refuseProblems(fn, fn.Problems)
	return from(fn.Overloads)
}
