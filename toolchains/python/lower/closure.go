package lower

import (
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// A closure is a lambda or a nested def. It has a model only in calls from
// the frame that made it, where the variables that it sees are the current ones.
type closure struct {
	params, returns, body *syntax.Node
	maker                 *frame
}

func (l *lowerer) newClosure(params, returns, body *syntax.Node) symbolic.Value {
	for _, kind := range []syntax.Kind{syntax.Yield, syntax.YieldFrom, syntax.Await} {
		if contains(body, kind) {
			unsupported("a generator inside a function")
		}
	}
	if len(l.shadowed) > 0 || slices.ContainsFunc(params.Kids, func(p *syntax.Node) bool { return p.Kids[1] != nil }) {
		unsupported("a nested function that has defaults, or is made in a comprehension")
	}
	name := "<closure>" + l.place()
	l.closures[name] = closure{params, returns, body, l.frame}
	return l.static(name)
}

func (l *lowerer) define(n *syntax.Node) {
	if len(n.Kids[3].Kids) > 0 {
		unsupported("a decorator on a nested function")
	}
	l.set(n.Text, l.newClosure(n.Kids[0], n.Kids[1], n.Kids[2]))
}

func (l *lowerer) callClosure(c closure, args arguments) symbolic.Value {
	shared := syntax.Nonlocals(c.body)
	hidden := false
	syntax.Walk(c.body, func(n *syntax.Node) bool {
		isParam := slices.ContainsFunc(c.params.Kids, func(p *syntax.Node) bool { return p.Text == n.Text })
		hidden = hidden || n.Kind == syntax.Name && !isParam && slices.Contains(l.shadowed, n.Text)
		return true
	})
	if c.maker != l.frame || hidden || len(shared) > 0 && (l.readOnly != nil || contains(c.body, syntax.Def)) {
		unsupported("a call of a nested function from another scope than the one that made it")
	}
	values, misfit := l.bind(c.params.Kids, args, nil)
	if misfit != "" {
		return l.raise("TypeError", misfit)
	}
	outer, caller, mark := l.context, l.state.locals, len(l.jumps)
	inner := *l.frame
	inner.path, inner.declared, inner.closure = l.place(), map[string]*types.Type{}, true
	for _, name := range shared {
		inner.declared[name] = l.frame.declared[name]
	}
	l.frame, l.handling, l.shadowed, l.passes = &inner, nil, nil, nil
	for name := range syntax.Locals(syntax.New(syntax.Params, ""), c.body) {
		l.set(name, l.UnboundValue())
	}
	for i, param := range c.params.Kids {
		if param.Kind != syntax.StarParam && param.Kind != syntax.DoubleStarParam {
			l.checkAnnotated(values[i], param.Kids[0], "the argument `"+param.Text+"`")
		}
		l.set(param.Text, values[i])
	}
	v := l.NoneValue()
	if c.body.Kind == syntax.Block {
		l.block(c.body)
	} else {
		v = l.eval(c.body)
	}
	v = l.rejoin(mark, returning, v)
	l.checkAnnotated(v, c.returns, "the result")
	restore := func(s *state) {
		inside := s.locals
		s.locals = caller
		for _, name := range shared {
			s.locals = s.locals.with(name, l.variable(inside, name))
		}
	}
	l.context = outer
	restore(&l.state)
	for i := mark; i < len(l.jumps); i++ {
		restore(&l.jumps[i].state)
	}
	return v
}

// checkAnnotated checks a value against a nested function's annotation, which may be left out.
func (l *lowerer) checkAnnotated(v symbolic.Value, annotation *syntax.Node, what string) {
	if annotation != nil && !l.inClause {
		l.checkType(v, l.annotation(annotation), what)
	}
}

// checkCacheable refuses functools.cache unless an earlier result is as good as a new one.
func (l *lowerer) checkCacheable(fn *program.Function) {
	plain := func(t *types.Type) bool { return isPlainData(t) && !t.Mentions(types.Float) }
	cacheable := fn.Returns != nil && plain(l.annotation(fn.Returns)) && fn.Contract.Frame.Empty() && l.deterministic(fn, false) &&
		!slices.ContainsFunc(fn.Params.Kids, func(param *syntax.Node) bool { return !plain(l.paramType(fn, param)) })
	if !cacheable {
		unsupported("`functools.cache` on a function that is not evidently pure")
	}
}
