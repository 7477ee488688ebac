package lower

import (
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
)

func (l *lowerer) with(n *syntax.Node) {
	if n.Text != "" {
		unsupported("`async with`")
	}
	l.manage(n.Kids[1:], n.Kids[0])
}

func (l *lowerer) manage(items []*syntax.Node, body *syntax.Node) {
	if len(items) == 0 {
		l.block(body)
		return
	}
	manager, target := items[0].Kids[0], items[0].Kids[1]
	inside := func(entered symbolic.Value) {
		if target != nil {
			l.assign(target, entered)
		}
		l.manage(items[1:], body)
	}
	if calls(manager, "contextlib.suppress") {
		l.suppress(l.plainArguments(manager, 0, len(manager.Kids)), func() { inside(l.NoneValue()) })
		return
	}
	l.eachDo(l.eval(manager), func(a symbolic.Atom) {
		if !l.isObject(a) || !l.defines(a, "__exit__") {
			lacks("`with`", a)
		}
		l.manageObject(a, inside)
	})
}

func (l *lowerer) suppress(classes []*syntax.Node, inside func()) {
	raised := l.catchFrom(inside)
	finished := l.state
	handler := syntax.New(syntax.Handler, "", syntax.New(syntax.Tuple, "", classes...), nil, syntax.New(syntax.Block, ""))
	raised = l.handle(handler, raised)
	l.jumps = append(l.jumps, raised...)
	l.join([]path{{state: finished}, {state: l.state}})
}

func (l *lowerer) manageObject(manager symbolic.Atom, inside func(entered symbolic.Value)) {
	call := func(name string, args ...symbolic.Value) symbolic.Value {
		return l.special(manager, name, given(args...), func() symbolic.Value { return lacks("`with`", manager) })
	}
	entered := call("__enter__")
	var swallowed []path
	l.finally(true, func() { inside(entered) }, func(t *thrown) {
		if t == nil {
			call("__exit__", l.NoneValue(), l.NoneValue(), l.NoneValue())
			return
		}
		// The class and the traceback have no model, but are not None.
		exception := l.exceptionOf(*t)
		swallows := l.truth(call("__exit__", l.box(exception[0].Atom), exception, l.box(exception[0].Atom)))
		swallowed = append(swallowed, path{state: l.given(l.state, swallows)})
		l.state = l.given(l.state, l.Not(swallows))
	})
	l.join(append(swallowed, path{state: l.state}))
}
