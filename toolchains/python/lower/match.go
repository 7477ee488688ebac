package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

func (l *lowerer) match(n *syntax.Node) {
	subject := l.eval(n.Kids[0])
	var finished []path
	for _, c := range n.Kids[1:] {
		if l.dead() {
			break
		}
		var captures locals
		var matched *logic.Term
		l.pointAt(c.Kids[0], func() { matched = l.pattern(c.Kids[0], subject, &captures) })
		taken := matched
		// CPython binds the names once the whole pattern has matched, and before the guard.
		l.when(matched, func() {
			for _, capture := range captures {
				l.setLocal(capture.Name, l.Narrow(capture.Value, l.state.known))
			}
			if c.Kids[1] != nil {
				taken = l.And(matched, l.test(c.Kids[1]))
			}
		})
		rest := l.given(l.state, l.Not(taken))
		l.state = l.given(l.state, taken)
		l.block(c.Kids[2])
		finished, l.state = append(finished, path{state: l.state}), rest
	}
	l.join(append(finished, path{state: l.state}))
}

// pattern says whether a value matches, and adds what it would capture.
func (l *lowerer) pattern(p *syntax.Node, v symbolic.Value, captures *locals) *logic.Term {
	switch p.Kind {
	case syntax.MatchAs:
		matched := l.True
		if p.Kids[0] != nil {
			matched = l.pattern(p.Kids[0], v, captures)
		}
		l.capture(p.Kids[1], v, captures)
		return matched
	case syntax.MatchOr:
		matched := l.False
		for _, alternative := range p.Kids {
			matched = l.Or(matched, l.patternWhen(l.Not(matched), captures, func(own *locals) *logic.Term { return l.pattern(alternative, v, own) }))
		}
		return matched
	case syntax.None, syntax.True, syntax.False:
		return l.identical(v, l.eval(p))
	case syntax.MatchSequence, syntax.MatchClass:
		matched := l.False
		for _, c := range l.Narrow(v, l.state.known) {
			matched = l.Or(matched, l.patternWhen(c.When, captures, func(own *locals) *logic.Term {
				if p.Kind == syntax.MatchClass {
					return l.classPattern(p, c.Atom, own)
				}
				return l.sequencePattern(p, c.Atom, own)
			}))
		}
		return matched
	case syntax.MatchMapping:
		unsupported("a mapping pattern")
	}
	return l.equal(v, l.eval(p))
}

func (l *lowerer) capture(target *syntax.Node, v symbolic.Value, captures *locals) {
	if target == nil {
		return
	}
	if target.Kind != syntax.Name {
		unsupported("a pattern that binds a module variable")
	}
	*captures = captures.with(target.Text, v)
}

// patternWhen tries a pattern only where the condition holds, and keeps its captures where it matches.
func (l *lowerer) patternWhen(condition *logic.Term, captures *locals, try func(own *locals) *logic.Term) *logic.Term {
	var own locals
	matched := l.False
	l.when(condition, func() { matched = l.And(condition, try(&own)) })
	for _, b := range own {
		if at, found := captures.find(b.Name); found {
			b.Value = l.Merge(matched, b.Value, (*captures)[at].Value)
		}
		*captures = captures.with(b.Name, b.Value)
	}
	return matched
}

// subpatterns matches parts in turn while the condition holds.
func (l *lowerer) subpatterns(condition *logic.Term, patterns []*syntax.Node, part func(i int) symbolic.Value, captures *locals) *logic.Term {
	for i, p := range patterns {
		condition = l.patternWhen(condition, captures, func(own *locals) *logic.Term {
			if p.Kind == syntax.MatchStar {
				l.capture(p.Kids[0], part(i), own)
				return l.True
			}
			return l.pattern(p, part(i), own)
		})
	}
	return condition
}

func (l *lowerer) sequencePattern(p *syntax.Node, a symbolic.Atom, captures *locals) *logic.Term {
	registered := l.familyOf(a) == custom && slices.Contains(l.target.Implemented, string(types.Sequence))
	if a.Kind() == types.Opaque || registered {
		return l.condition(lacks("a sequence pattern", a))
	}
	if a.Kind() != types.List && l.familyOf(a) != tuples {
		return l.False
	}
	s, n := l.itemsOf(a), len(p.Kids)
	star := slices.IndexFunc(p.Kids, func(kid *syntax.Node) bool { return kid.Kind == syntax.MatchStar })
	long := l.Eq(s.Length, l.Int(n))
	if star >= 0 {
		long = l.Le(l.Int(n-1), s.Length)
	}
	return l.subpatterns(long, p.Kids, func(i int) symbolic.Value {
		switch {
		case i == star:
			return l.newList(l.Between(s, l.Int(i), l.Plus(s.Length, i+1-n)))
		case star >= 0 && i > star:
			return s.At(l.Plus(s.Length, i-n))
		}
		return s.At(l.Int(i))
	}, captures)
}

func (l *lowerer) classPattern(p *syntax.Node, a symbolic.Atom, captures *locals) *logic.Term {
	if p.Kids[0].Kind != syntax.Ref || l.unit.Variables[p.Kids[0].Text] != nil {
		unsupported("the class pattern `%s`", p.Kids[0])
	}
	class := p.Kids[0].Text
	patterns, names := slices.Clone(p.Kids[1:]), make([]string, len(p.Kids)-1)
	for i, sub := range patterns {
		if sub.Kind == syntax.Keyword {
			patterns[i], names[i] = sub.Kids[0], sub.Text
		} else {
			names[i] = l.positionalAttribute(class, i)
		}
		if slices.Contains(names[:i], names[i]) {
			unsupported("a class pattern that names `%s` twice", names[i])
		}
	}
	return l.subpatterns(l.instanceOfClass(a, class), patterns, func(i int) symbolic.Value {
		if names[i] == "" {
			return l.Just(a)
		}
		var v symbolic.Value
		// A missing attribute would fail the match, and not raise.
		if raised := l.catchFrom(func() { v = l.attribute(l.Just(a), names[i]) }); len(raised) > 0 {
			unsupported("a class pattern on `%s`, which may raise", names[i])
		}
		return v
	}, captures)
}

// positionalAttribute is the attribute that a positional subpattern matches, or empty for the subject itself.
func (l *lowerer) positionalAttribute(symbol string, position int) string {
	if _, builtin := builtinClasses[symbol]; builtin && position == 0 && symbol != "builtins.complex" && symbol != "types.NoneType" {
		return ""
	}
	_, custom := l.Types.Field(symbol, "__match_args__")
	if class := l.unit.Classes[symbol]; class != nil && !custom &&
		(class.Flavor == program.NamedTuple || class.Flavor == program.Dataclass && dataclassOption(class, "match_args", true)) {
		slots := slices.DeleteFunc(l.slots(symbol), func(s slot) bool { return s.keywordOnly || !s.isParameter })
		if position < len(slots) {
			return slots[position].Name
		}
	}
	unsupported("positional patterns for `%s`", types.ShortName(symbol))
	return ""
}
