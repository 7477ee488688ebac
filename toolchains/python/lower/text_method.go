package lower

import (
	"strings"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/text"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

func (m textModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	switch name {
	case "find", "rfind", "index", "rindex", "count":
		return m.search(a, name, m.l.positional(call, 1, 3))
	case "startswith", "endswith":
		return m.hasAffix(a, name, m.l.positional(call, 1, 3))
	case "removeprefix", "removesuffix":
		return m.removeAffix(a, name, m.l.textOf(a.Type, m.l.positional(call, 1, 1)[0]))
	case "replace":
		return m.replace(a, m.l.positional(call, 2, 3))
	case "strip", "lstrip", "rstrip":
		return m.strip(a, name, append(m.l.positional(call, 0, 1), m.l.NoneValue())[0])
	case "ljust", "rjust", "center":
		return m.justify(a, name, m.l.positional(call, 1, 2))
	case "zfill":
		return m.l.Scalar(a.Type, m.l.Text.ZeroFill(a.Term, m.l.index(m.l.positional(call, 1, 1)[0])))
	case "partition", "rpartition":
		return m.partition(a, m.separator(a, m.l.positional(call, 1, 1)[0]), name == "rpartition")
	case "split", "rsplit":
		return m.split(a, name, m.l.optionalArguments(call, "sep", "maxsplit"))
	case "splitlines":
		m.l.positional(call, 0, 0)
		return m.l.listOf(a, m.l.Text.Lines(a.Term, charsetOf(a)))
	case "join":
		return m.joinItems(a, m.l.pack(m.l.drain(m.l.plainArguments(call, 1, 1)[0])))
	}
	return m.otherMethod(a, name, call)
}

func (m textModel) otherMethod(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	switch isStr := a.Kind() == types.Str; {
	case name == "format" && isStr:
		return m.l.formatMethod(a, call)
	case name == "encode" && isStr, name == "decode" && !isStr:
		return m.l.transcode(a, m.l.optionalArguments(call, "encoding")[0])
	}
	if holds := m.l.Text.Test(name, a.Term, charsetOf(a)); holds != nil {
		m.l.positional(call, 0, 0)
		return m.l.BoolValue(holds)
	}
	if changed := m.l.Text.ChangeCase(name, a.Term, charsetOf(a)); changed != nil {
		m.l.positional(call, 0, 0)
		return m.l.Scalar(a.Type, changed)
	}
	return m.lacking.method(a, name, call)
}

// optionalArguments evaluates a built-in's arguments, each given by position or name. One that is left out is nil.
func (l *lowerer) optionalArguments(call *syntax.Node, names ...string) []symbolic.Value {
	args, values := l.arguments(call), make([]symbolic.Value, len(names))
	placed := copy(values, args.positional)
	for i := placed; i < len(names); i++ {
		for _, keyword := range args.keywords {
			if keyword.Name == names[i] {
				values[i], placed = keyword.Value, placed+1
			}
		}
	}
	if args.rest != nil || placed != len(args.positional)+len(args.keywords) {
		unsupported("`%s` with these arguments", call.Kids[0])
	}
	return values
}

// searched is the part of a string between optional bounds, and where it starts. Not even "" is found unless exists holds.
func (m textModel) searched(a symbolic.Atom, bounds []symbolic.Value) (part, start, exists *logic.Term) {
	length := m.length(a)
	ends := []*logic.Term{m.l.Int(0), length}
	for i, bound := range bounds {
		ends[i] = m.l.index(m.l.each(bound, func(b symbolic.Atom) symbolic.Value {
			if b.Kind() == types.None {
				return m.l.IntValue(ends[i])
			}
			return m.l.IntValue(m.l.AtLeastZero(m.l.fromEnd(m.l.index(m.l.Just(b)), length)))
		}))
	}
	start, end := ends[0], m.l.Min(ends[1], length)
	exists = m.l.Or(m.l.Bool(start == m.l.Int(0)), m.l.Le(start, end))
	return m.l.Text.Part(a.Term, start, m.l.Sub(end, start)), start, exists
}

func (m textModel) search(a symbolic.Atom, name string, args []symbolic.Value) symbolic.Value {
	part, start, exists := m.searched(a, args[1:])
	t, needle := m.l.Text, m.needle(a, args[0])
	if name == "count" {
		return m.l.IntValue(m.l.Ite(exists, t.Occurrences(part, needle), m.l.Int(0)))
	}
	at := t.Find(part, needle, name[0] == 'r')
	found := m.l.And(exists, m.l.Le(m.l.Int(0), at))
	if strings.HasSuffix(name, "index") {
		m.l.raiseIf(m.l.Not(found), "ValueError", "the substring is not there")
	} else if start != m.l.Int(0) {
		return m.l.IntValue(m.l.Ite(found, m.l.Add(start, at), m.l.Int(-1)))
	}
	return m.l.IntValue(m.l.Add(start, at))
}

func (m textModel) hasAffix(a symbolic.Atom, name string, args []symbolic.Value) symbolic.Value {
	part, _, exists := m.searched(a, args[1:])
	test := m.l.Text.StartsWith
	if name == "endswith" {
		test = m.l.Text.EndsWith
	}
	has := func(affix symbolic.Value) *logic.Term { return m.l.And(exists, test(part, m.l.textOf(a.Type, affix))) }
	return m.l.BoolValue(m.l.eachTest(args[0], func(affixes symbolic.Atom) *logic.Term {
		if m.l.familyOf(affixes) != tuples {
			return has(m.l.Just(affixes))
		}
		items := m.l.itemsOf(affixes)
		return m.l.someIndex(items.Length, func(i *logic.Term) *logic.Term { return has(items.At(i)) })
	}))
}

func (m textModel) removeAffix(a symbolic.Atom, name string, affix *logic.Term) symbolic.Value {
	t := m.l.Text
	has, start := t.StartsWith(a.Term, affix), t.Length(affix)
	if name == "removesuffix" {
		has, start = t.EndsWith(a.Term, affix), m.l.Int(0)
	}
	return m.l.Scalar(a.Type, m.l.Ite(has, t.Part(a.Term, start, m.l.Sub(m.length(a), t.Length(affix))), a.Term))
}

func (m textModel) replace(a symbolic.Atom, args []symbolic.Value) symbolic.Value {
	t, old, with := m.l.Text, m.l.textOf(a.Type, args[0]), m.l.textOf(a.Type, args[1])
	if len(args) == 2 {
		return m.l.Scalar(a.Type, t.Replace(a.Term, old, with))
	}
	m.l.within(m.l.Eq(m.l.index(args[2]), m.l.Int(1)), "`replace` with a count other than 1")
	before, after := t.Cut(a.Term, old, false)
	return m.l.Scalar(a.Type, m.l.Ite(t.Contains(a.Term, old), t.Concat(before, with, after), a.Term))
}

func (m textModel) strip(a symbolic.Atom, name string, chars symbolic.Value) symbolic.Value {
	return m.l.each(chars, func(chars symbolic.Atom) symbolic.Value {
		set, known := charsetOf(a).Having(text.Space), true
		if chars.Kind() != types.None {
			set, known = text.CharactersOf(m.l.textOf(a.Type, m.l.Just(chars)))
		}
		if !known {
			return m.l.Scalar(a.Type, m.l.Text.SomeSubstring(name, a.Term, m.l.textOf(a.Type, m.l.Just(chars))))
		}
		return m.l.Scalar(a.Type, m.l.Text.Strip(a.Term, set, name != "rstrip", name != "lstrip"))
	})
}

func (m textModel) justify(a symbolic.Atom, name string, args []symbolic.Value) symbolic.Value {
	t, width := m.l.Text, m.l.index(args[0])
	fill := t.Str(" ")
	if len(args) > 1 {
		fill = m.l.textOf(a.Type, args[1])
		m.l.raiseIf(m.l.Not(m.l.Eq(t.Length(fill), m.l.Int(1))), "TypeError", "the fill is not one character")
	}
	switch name {
	case "ljust":
		return m.l.Scalar(a.Type, t.Pad(a.Term, width, fill, '<'))
	case "rjust":
		return m.l.Scalar(a.Type, t.Pad(a.Term, width, fill, '>'))
	}
	return m.l.Scalar(a.Type, t.Center(a.Term, width, fill))
}

// transcode encodes a str or decodes bytes. The encoding is nil if none is given.
func (l *lowerer) transcode(a symbolic.Atom, encoding symbolic.Value) symbolic.Value {
	codec := text.UTF8
	if encoding != nil {
		var known bool
		name := l.constantText(encoding, "an encoding")
		if codec, known = text.CodecNamed(name); !known {
			unsupported("the encoding `%s`", syntax.Quote(name))
		}
	}
	if a.Kind() == types.Bytes {
		decoded, ok := l.Text.Decode(a.Term, codec)
		l.raiseIf(l.Not(ok), "UnicodeDecodeError", "the bytes are not "+string(codec))
		return l.str(decoded)
	}
	encoded, ok := l.Text.Encode(a.Term, codec)
	l.raiseIf(l.Not(ok), "UnicodeEncodeError", string(codec)+" lacks a character")
	return l.Scalar(types.BytesType, encoded)
}
