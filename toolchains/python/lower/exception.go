package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// A thrown is an exception in flight.
type thrown struct {
	class string
	// exact says that it is not of a subclass.
	exact     bool
	site, via program.Site
	reason    string
	// instance is the exception, if it is known.
	instance symbolic.Value
}

// raiseIf raises a built-in exception where the condition holds.
func (l *lowerer) raiseIf(condition *logic.Term, builtin, reason string) {
	if condition != l.False {
		l.throwIf(condition, l.thrownHere("builtins."+builtin, true, reason))
	}
}

// raise ends the path with a built-in exception.
func (l *lowerer) raise(builtin, reason string) symbolic.Value {
	l.raiseIf(l.True, builtin, reason)
	return l.stop()
}

func (l *lowerer) thrownHere(class string, exact bool, reason string) thrown {
	return thrown{class: class, exact: exact, site: l.site(), via: l.frame.via, reason: reason}
}

// exceptionOf is an exception in flight as a value.
func (l *lowerer) exceptionOf(t thrown) symbolic.Value {
	if t.instance != nil {
		return t.instance
	}
	v := l.Arbitrary(l.instanceType(t.class), l.NewSource("exception"))
	v[0].Exact = t.exact
	return v
}

func (l *lowerer) throwIf(condition *logic.Term, t thrown) {
	if l.dead() || condition == l.False {
		return
	}
	// An exception that nothing can catch or allow is just an obligation, which keeps guards short.
	if !l.catching && !l.mayDeclare(t.class) {
		l.checkEscape(l.Not(condition), t)
		if condition == l.True {
			l.stop()
		}
		return
	}
	rest := l.given(l.state, l.Not(condition))
	l.state = l.given(l.state, condition)
	l.jump(jump{kind: raising, thrown: t})
	l.state = rest
}

// raiseOneOf raises one of the exceptions where the condition holds.
func (l *lowerer) raiseOneOf(condition *logic.Term, candidates []thrown) {
	var distinct []thrown
	for _, t := range candidates {
		if !slices.ContainsFunc(distinct, func(u thrown) bool { return u.class == t.class && u.exact == t.exact }) {
			t.instance = nil
			distinct = append(distinct, t)
		}
	}
	for i, t := range distinct {
		if i < len(distinct)-1 {
			l.throwIf(l.And(condition, l.Maybe()), t)
		} else {
			l.throwIf(condition, t)
		}
	}
}

func (l *lowerer) checkEscape(allowed *logic.Term, t thrown) {
	separator := ""
	if t.reason != "" {
		separator = ": "
	}
	count := len(l.out.Obligations)
	l.checkAt(t.site, t.via, allowed, program.KindException, "%s may escape%s%s", types.ShortName(t.class), separator, t.reason)
	if len(l.out.Obligations) > count {
		l.out.Obligations[count].Escapes = Raised{t.class, t.exact}
	}
}

// mayDeclare reports whether the target has a raises clause for the class.
func (l *lowerer) mayDeclare(class string) bool {
	return slices.ContainsFunc(l.contracts(l.target), func(fn *program.Function) bool {
		return slices.ContainsFunc(fn.Contract.Raises, func(r program.Raises) bool { return l.covers(r, class) })
	})
}

func (l *lowerer) covers(r program.Raises, class string) bool {
	return r.Class.Kind == syntax.Ref && l.Types.Derives(class, r.Class.Text)
}

func (l *lowerer) raiseStatement(n *syntax.Node) {
	if n.Kids[0] == nil {
		if l.handling == nil {
			unsupported("`raise` with no exception outside a handler")
		}
		l.throwIf(l.True, *l.handling)
		return
	}
	exception := l.eval(n.Kids[0])
	var cause symbolic.Value
	if n.Kids[1] != nil {
		cause = l.eval(n.Kids[1])
	}
	exception = l.each(exception, l.instantiate)
	if cause != nil {
		l.each(cause, func(a symbolic.Atom) symbolic.Value {
			if a.Kind() == types.None {
				return nil
			}
			return l.instantiate(a)
		})
	}
	l.eachDo(exception, func(a symbolic.Atom) {
		t := l.thrownHere(a.Type.Name, a.Exact, "")
		t.instance = l.Just(a)
		l.throwIf(l.True, t)
	})
}

// instantiate is the exception that raising an atom raises.
func (l *lowerer) instantiate(a symbolic.Atom) symbolic.Value {
	switch {
	case a.Kind() == types.Exception:
		return l.Just(a)
	case a.Kind() == types.Static && l.Types.IsException(a.Type.Name):
		return l.newException(a.Type.Name, arguments{})
	case l.familyOf(a) == custom:
		return lacks("`raise`", a)
	}
	return l.raise("TypeError", "what is raised is no exception")
}

func (l *lowerer) try(n *syntax.Node) {
	if n.Text != "" {
		unsupported("`except*`")
	}
	body, orElse, handlers := n.Kids[0], n.Kids[1], n.Kids[3:]
	l.finally(len(n.Kids[2].Kids) > 0, func() {
		raised := l.catchFrom(func() { l.block(body) })
		l.block(orElse)
		finished := []path{{state: l.state}}
		for _, handler := range handlers {
			raised = l.handle(handler, raised)
			finished = append(finished, path{state: l.state})
		}
		l.jumps = append(l.jumps, raised...)
		l.join(finished)
	}, func(*thrown) { l.block(n.Kids[2]) })
}

// catchFrom runs f and returns the exceptions that come out of it.
func (l *lowerer) catchFrom(f func()) []jump {
	mark, catching := len(l.jumps), l.catching
	l.catching = true
	f()
	l.catching = catching
	return l.catch(mark, raising)
}

// finally runs f and then, if there is one, the cleanup on each way out of it.
func (l *lowerer) finally(needed bool, f func(), cleanup func(*thrown)) {
	if !needed {
		f()
		return
	}
	mark, handling := len(l.jumps), l.handling
	raised := l.catchFrom(f)
	pending := append(slices.Clone(l.jumps[mark:]), l.gather(raised)...)
	l.jumps = l.jumps[:mark]
	cleanup(nil)
	finished := l.state
	for _, j := range pending {
		if l.state = j.state; j.kind == raising {
			l.handling = &j.thrown
			cleanup(&j.thrown)
			l.handling = handling
		} else {
			cleanup(nil)
		}
		l.jump(j)
	}
	l.state = finished
}

// gather merges the exceptions of one class, so that code which follows them is lowered once.
func (l *lowerer) gather(raised []jump) []jump {
	var groups []jump
	for _, j := range raised {
		at := slices.IndexFunc(groups, func(g jump) bool { return g.thrown.class == j.thrown.class && g.thrown.exact == j.thrown.exact })
		if at < 0 {
			groups = append(groups, j)
		} else {
			groups[at].path, groups[at].thrown.instance = l.mergePaths(groups[at].path, j.path), nil
		}
	}
	return groups
}

// handle runs a handler on the exceptions that it catches, and returns the others.
// The current path is then the one that leaves the handler normally.
func (l *lowerer) handle(handler *syntax.Node, raised []jump) (uncaught []jump) {
	classes := []string{types.BaseException}
	if handler.Kids[0] != nil {
		classes = l.exceptionClasses(handler.Kids[0])
	}
	var caught []jump
	for _, j := range raised {
		for _, class := range classes {
			switch {
			case j.guard == l.False:
			case l.Types.Derives(j.thrown.class, class):
				caught, j.guard = append(caught, j), l.False
			case !j.thrown.exact && l.Types.Overlap(j.thrown.class, class):
				isOne, narrowed := l.Maybe(), j
				narrowed.state, j.state = l.given(j.state, isOne), l.given(j.state, l.Not(isOne))
				if l.Types.Derives(class, j.thrown.class) {
					narrowed.thrown.class, narrowed.thrown.instance = class, nil
				}
				caught = append(caught, narrowed)
			}
		}
		if j.guard != l.False {
			uncaught = append(uncaught, j)
		}
	}
	var finished []path
	for _, j := range l.gather(caught) {
		l.state = j.state
		l.runHandler(handler, j.thrown)
		finished = append(finished, path{state: l.state})
	}
	l.join(finished)
	return uncaught
}

func (l *lowerer) runHandler(handler *syntax.Node, t thrown) {
	name, handling := handler.Kids[1], l.handling
	l.handling = &t
	if name != nil {
		l.assign(name, l.exceptionOf(t))
	}
	l.finally(name != nil, func() { l.block(handler.Kids[2]) }, func(*thrown) { l.set(name.Text, l.UnboundValue()) })
	l.handling = handling
}

func (l *lowerer) exceptionClasses(n *syntax.Node) []string {
	if variable := l.unit.Variables[n.Text]; n.Kind == syntax.Ref && variable != nil && variable.Value != nil {
		n = variable.Value
	}
	if n.Kind == syntax.Ref && l.Types.IsException(n.Text) {
		l.instanceType(n.Text)
		return []string{types.Unalias(n.Text)}
	}
	if n.Kind != syntax.Tuple {
		l.visit(n)
		unsupported("`%s` as an exception class", n)
	}
	var classes []string
	for _, kid := range n.Kids {
		if kid.Kind == syntax.Tuple || l.unit.Variables[kid.Text] != nil {
			unsupported("a tuple inside a tuple of exception classes")
		}
		classes = append(classes, l.exceptionClasses(kid)...)
	}
	return classes
}
