package lower

import (
	"slices"

	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

func (l *lowerer) assign(target *syntax.Node, v symbolic.Value) {
	if l.dead() {
		return
	}
	l.pointAt(target, func() {
		if target.Kind == syntax.Tuple || target.Kind == syntax.List {
			l.unpack(target.Kids, v)
		} else {
			l.cell(target).set(v)
		}
	})
}

// cell evaluates the operands of a target.
func (l *lowerer) cell(target *syntax.Node) cell {
	switch target.Kind {
	case syntax.Name:
		return cell{
			get: l.later(target),
			set: func(v symbolic.Value) { l.setLocal(target.Text, v) },
			delete: func() {
				l.eval(target)
				l.set(target.Text, l.UnboundValue())
			},
		}
	case syntax.Ref:
		return cell{l.later(target), func(v symbolic.Value) { l.setGlobal(target.Text, v) }, func() { unsupported("`del` of a module variable") }}
	case syntax.Subscript:
		return l.subscript(target)
	case syntax.Attribute:
		object := l.eval(target.Kids[0])
		return cell{
			get: func() symbolic.Value { return l.attribute(object, target.Text) },
			set: func(v symbolic.Value) {
				l.eachDo(object, func(a symbolic.Atom) { l.modelOf(a).setAttribute(a, target.Text, v) })
			},
			delete: func() { unsupported("`del` of an attribute") },
		}
	}
	l.eval(target)
	unsupported("a store to `%s`", target)
	return cell{}
}

func (l *lowerer) attribute(object symbolic.Value, name string) symbolic.Value {
	return l.each(object, func(a symbolic.Atom) symbolic.Value { return l.modelOf(a).attribute(a, name) })
}

func (l *lowerer) setLocal(name string, v symbolic.Value) {
	if t := l.frame.declared[name]; t != nil && !l.inClause && !slices.Contains(l.shadowed, name) {
		l.checkType(v, t, "the value of `"+name+"`")
	}
	l.set(name, v)
}

func (l *lowerer) unpack(targets []*syntax.Node, v symbolic.Value) {
	star := slices.IndexFunc(targets, func(n *syntax.Node) bool { return n.Kind == syntax.Starred })
	parts := l.each(v, func(a symbolic.Atom) symbolic.Value {
		s := l.collect(l.modelOf(a).iterate(a))
		if star < 0 {
			l.raiseIf(l.Not(l.Eq(s.Length, l.Int(len(targets)))), "ValueError", "the number of values to unpack is wrong")
			return l.TupleValue(l.firstItems(s, len(targets))...)
		}
		l.raiseIf(l.Lt(s.Length, l.Int(len(targets)-1)), "ValueError", "there are too few values to unpack")
		after := len(targets) - star - 1
		end := l.Plus(s.Length, -after)
		rest := l.newList(l.Between(s, l.Int(star), end))
		return l.TupleValue(slices.Concat(l.firstItems(s, star), []symbolic.Value{rest}, l.firstItems(l.Between(s, end, s.Length), after))...)
	})
	for i, target := range targets {
		if i == star {
			target = target.Kids[0]
		}
		if len(parts) > 0 {
			l.assign(target, parts[0].Items[i])
		}
	}
}

func (l *lowerer) augment(n *syntax.Node) {
	target := l.cell(n.Kids[0])
	current := target.get()
	operand := l.eval(n.Kids[1])
	v := l.each(current, func(a symbolic.Atom) symbolic.Value {
		if v, done := l.modelOf(a).inPlace(n.Text, a, operand); done {
			return v
		}
		return l.binary(n.Text, l.Just(a), operand)
	})
	if !l.dead() {
		target.set(v)
	}
}

func (l *lowerer) annotate(n *syntax.Node) {
	target, value := n.Kids[0], n.Kids[2]
	var t *types.Type
	if bare := n.Kids[1]; target.Kind == syntax.Name && (bare.Kind != syntax.Ref || bare.Text != "typing.Final") {
		t = l.annotation(bare)
		if l.frame.declared == nil {
			l.frame.declared = map[string]*types.Type{}
		}
		l.frame.declared[target.Text] = t
	}
	switch {
	case value != nil && t != nil:
		l.assign(target, l.evalAs(value, t))
	case value != nil:
		l.assign(target, l.eval(value))
	case target.Kind != syntax.Name:
		l.cell(target)
	}
}

func (l *lowerer) delete(target *syntax.Node) {
	if target.Kind != syntax.Tuple && target.Kind != syntax.List {
		l.pointAt(target, func() { l.cell(target).delete() })
		return
	}
	for _, part := range target.Kids {
		l.delete(part)
	}
}

// assignedNames lists the locals that code may bind or unbind. With isTarget, n is itself assigned to.
func assignedNames(n *syntax.Node, isTarget bool) []string {
	var names []string
	var visit func(n *syntax.Node, isTarget bool)
	visit = func(n *syntax.Node, isTarget bool) {
		if n == nil {
			return
		}
		if n.Kind == syntax.Name && isTarget || n.Kind == syntax.Def {
			names = append(names, n.Text)
		}
		for i, kid := range n.Kids {
			switch n.Kind {
			case syntax.Tuple, syntax.List, syntax.Starred:
				visit(kid, isTarget)
			case syntax.Delete, syntax.MatchStar, syntax.Nonlocal:
				visit(kid, true)
			case syntax.Assign:
				visit(kid, i > 0)
			case syntax.AugAssign, syntax.AnnAssign, syntax.For, syntax.Named, syntax.MatchMapping:
				visit(kid, i == 0)
			case syntax.Handler, syntax.WithItem, syntax.MatchAs:
				visit(kid, i == 1)
			default:
				visit(kid, false)
			}
		}
	}
	visit(n, isTarget)
	slices.Sort(names)
	return slices.Compact(names)
}
