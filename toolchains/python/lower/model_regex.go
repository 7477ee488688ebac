package lower

import (
	"fmt"
	"slices"
	"strings"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/regex"
	"axbuild/toolchains/python/model/text"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// regexName spells a compiled pattern, or a match of one, as the name of a Static atom.
const regexName = "re.%s %q %d"

// A regexObject is what such a name says. The Term of a match is the string that was searched.
type regexObject struct {
	lacking
	// made is "compile", or the mode of a match.
	made   string
	source string
	flags  regex.Flags
}

type (
	patternModel struct{ regexObject }
	matchModel   struct{ regexObject }
)

func (l *lowerer) regexModel(a symbolic.Atom) model {
	o := regexObject{lacking: lacking{l}}
	if a.Kind() != types.Static || !strings.HasPrefix(a.Type.Name, "re.") {
		return nil
	}
	if _, err := fmt.Sscanf(a.Type.Name, regexName, &o.made, &o.source, &o.flags); err != nil {
		return nil
	}
	if o.made == "compile" {
		return patternModel{o}
	}
	return matchModel{o}
}

func (o regexObject) name() string { return fmt.Sprintf(regexName, o.made, o.source, o.flags) }

func (o regexObject) pattern() *regex.Pattern {
	pattern, err := regex.Parse(o.source, o.flags)
	if err != nil {
		unsupported("a regular expression with %v: `%s`", err, syntax.Quote(o.source))
	}
	return pattern
}

func (o regexObject) textType() *types.Type {
	if o.flags&regex.Bytes != 0 {
		return types.BytesType
	}
	return types.StrType
}

func (o regexObject) truth(symbolic.Atom) *logic.Term { return o.l.True }

func (o regexObject) equal(a, b symbolic.Atom) *logic.Term {
	if a.Kind() == types.None || b.Kind() == types.None {
		return o.l.False
	}
	return o.lacking.equal(a, b)
}

// regexOperands is how many arguments each function takes after the pattern and before the flags.
var regexOperands = map[string]int{"re.compile": 0, "re.fullmatch": 1, "re.match": 1, "re.search": 1, "re.sub": 2}

func (l *lowerer) regexFunction(symbol string) builtin {
	operands, ok := regexOperands[symbol]
	if !ok {
		return nil
	}
	return func(call *syntax.Node) symbolic.Value {
		args, options := l.namedArguments(call, 1+operands, 2+operands, "flags")
		if symbol == "re.sub" && len(args) > 1+operands {
			unsupported("`re.sub` with a count")
		}
		values, flags := l.evalAll(args[:1+operands]), l.regexFlags(append(args[1+operands:], options["flags"])[0])
		return l.withPattern(values[0], flags, func(m patternModel) symbolic.Value {
			if operands == 0 {
				return l.static(m.name())
			}
			return m.apply(strings.TrimPrefix(symbol, "re."), values[1:])
		})
	}
}

var regexFlagNames = map[string]regex.Flags{
	"re.A": regex.ASCII, "re.ASCII": regex.ASCII, "re.I": regex.IgnoreCase, "re.IGNORECASE": regex.IgnoreCase,
	"re.M": regex.Multiline, "re.MULTILINE": regex.Multiline, "re.S": regex.DotAll, "re.DOTALL": regex.DotAll,
	"re.U": regex.Unicode, "re.UNICODE": regex.Unicode, "re.X": regex.Verbose, "re.VERBOSE": regex.Verbose,
}

func (l *lowerer) regexFlags(n *syntax.Node) regex.Flags {
	switch {
	case n == nil, n.Kind == syntax.Int && n.Text == "0":
		return 0
	case n.Kind == syntax.Binary && n.Text == "|":
		return l.regexFlags(n.Kids[0]) | l.regexFlags(n.Kids[1])
	case n.Kind != syntax.Ref || regexFlagNames[n.Text] == 0:
		unsupported("`%s` as the flags of a regular expression", n)
	}
	return regexFlagNames[n.Text]
}

// withPattern runs f on a pattern that is given compiled, or as a constant.
func (l *lowerer) withPattern(v symbolic.Value, flags regex.Flags, f func(patternModel) symbolic.Value) symbolic.Value {
	return l.each(v, func(a symbolic.Atom) symbolic.Value {
		if m, compiled := l.regexModel(a).(patternModel); compiled && flags == 0 {
			return f(m)
		}
		m, known := patternModel{regexObject{lacking: lacking{l}, made: "compile", flags: flags}}, false
		if a.Kind() == types.Bytes {
			m.flags |= regex.Bytes
		}
		if a.Kind() == m.textType().Kind {
			m.source, known = text.Spelling(a.Term)
		}
		if !known {
			unsupported("a regular expression that is not a constant")
		}
		m.pattern()
		return f(m)
	})
}

// reMatch is s.re_match(pattern).
func (l *lowerer) reMatch(n *syntax.Node) symbolic.Value {
	subject := l.eval(n.Kids[0])
	return l.withPattern(l.eval(n.Kids[1]), 0, func(m patternModel) symbolic.Value {
		return l.BoolValue(m.pattern().Matches(l.Text, l.textOf(m.textType(), subject), regex.FullMatch))
	})
}

func (m patternModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	if operands := regexOperands["re."+name]; operands > 0 {
		return m.apply(name, m.l.positional(call, operands, operands))
	}
	return m.lacking.method(a, name, call)
}

func (m patternModel) apply(function string, args []symbolic.Value) symbolic.Value {
	t, pattern := m.textType(), m.pattern()
	if function == "sub" {
		with := m.l.textOf(t, args[0])
		m.l.within(m.l.Not(m.l.Text.Contains(with, m.l.Text.Str(`\`))), "a replacement that may have a backslash")
		return m.l.Scalar(t, pattern.Substitute(m.l.Text, m.l.textOf(t, args[1]), with))
	}
	subject := m.l.textOf(t, args[0])
	m.made = function
	match := m.l.Just(symbolic.Atom{Type: types.New(types.Static, m.name(), t), Term: subject})
	return m.l.Merge(pattern.Matches(m.l.Text, subject, regex.Mode(function)), match, m.l.NoneValue())
}

func (m matchModel) item(a symbolic.Atom, at subscript) symbolic.Value {
	if at.bounds != nil {
		return m.lacking.item(a, at)
	}
	return m.group(a, at.index)
}

func (m matchModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	var groups []symbolic.Value
	switch name {
	case "group":
		for _, which := range m.l.positional(call, 0, len(call.Kids)) {
			groups = append(groups, m.group(a, which))
		}
		if len(groups) < 2 {
			return append(groups, m.groups(a)[0])[0]
		}
	case "groups":
		m.l.positional(call, 0, 0)
		groups = m.groups(a)[1:]
	default:
		return m.lacking.method(a, name, call)
	}
	return m.l.TupleValue(groups...)
}

func (m matchModel) groups(a symbolic.Atom) (values []symbolic.Value) {
	for _, c := range m.pattern().Captures(m.l.Text, a.Term, regex.Mode(m.made)) {
		values = append(values, m.l.Merge(c.Present, m.l.Scalar(m.textType(), c.Text), m.l.NoneValue()))
	}
	return values
}

func (m matchModel) group(a symbolic.Atom, which symbolic.Value) symbolic.Value {
	groups := m.l.SequenceOf(m.groups(a)...)
	return m.l.each(which, func(which symbolic.Atom) symbolic.Value {
		number := m.l.Int(-1)
		if isInt(which) {
			number = m.l.intOf(which)
		} else if which.Kind() != types.Str {
			lacks("use as the name of a group", which)
		} else if name := m.l.constantText(m.l.Just(which), "the name of a group"); name != "" {
			number = m.l.Int(slices.Index(m.pattern().Names, name))
		}
		m.l.raiseIf(m.l.Not(m.l.Below(number, groups.Length)), "IndexError", "there is no such group")
		return groups.At(number)
	})
}
