package lower

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/text"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

var (
	percentField = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`%%|%([-+ #0]*)(\d{0,9})(\.\d{1,9})?([srad-gioxXE-G])|%`)
	})
	braceField = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\{\{|\}\}|\{(\d{0,9}|[A-Za-z_]\w*)(?:!([rsa]))?(?::([^{}]*))?\}|[{}]`)
	})
)

// fillIn replaces the fields of a template. The pattern also matches a doubled
// delimiter, which stands for one, and a lone one, which starts a field with no model.
func (l *lowerer) fillIn(template string, pattern *regexp.Regexp, field func(groups []string) *logic.Term) *logic.Term {
	t, done := l.Text, 0
	whole := t.Str("")
	for _, span := range pattern.FindAllStringIndex(template, -1) {
		whole, done = t.Concat(whole, t.Str(template[done:span[0]])), span[1]
		switch written := template[span[0]:span[1]]; {
		case len(written) == 1:
			unsupported("a field of the template `%s`", syntax.Quote(template))
		case written[0] == written[1]:
			whole = t.Concat(whole, t.Str(written[1:]))
		default:
			whole = t.Concat(whole, field(pattern.FindStringSubmatch(written)))
		}
	}
	return t.Concat(whole, t.Str(template[done:]))
}

// formatMethod is template.format(...).
func (l *lowerer) formatMethod(a symbolic.Atom, call *syntax.Node) symbolic.Value {
	template, args := l.constantText(l.Just(a), "a template for `format`"), l.arguments(call)
	if args.rest != nil {
		unsupported("`format` with a starred argument of unknown length")
	}
	automatic, numbered := 0, false
	argument := func(name string) symbolic.Value {
		position, err := strconv.Atoi(name)
		switch at := slices.IndexFunc(args.keywords, func(b Binding) bool { return b.Name == name }); {
		case at >= 0:
			return args.keywords[at].Value
		case name == "":
			position = automatic
			automatic++
		case err != nil:
			return l.raise("KeyError", "the template names no argument")
		default:
			numbered = true
		}
		if numbered && automatic > 0 {
			return l.raise("ValueError", "the template numbers only some of its fields")
		}
		if position >= len(args.positional) {
			return l.raise("IndexError", "the template has too few arguments")
		}
		return args.positional[position]
	}
	return l.str(l.fillIn(template, braceField(), func(groups []string) *logic.Term {
		return l.field(argument(groups[1]), groups[2], writtenSpec{text: groups[3]})
	}))
}

// percentFormat is template % operand.
func (l *lowerer) percentFormat(a, operand symbolic.Atom) symbolic.Value {
	if a.Kind() != types.Str || operand.Kind() == types.Opaque {
		return lacksPair("%", a, operand)
	}
	template, values := l.constantText(l.Just(a), "a template for `%`"), l.SequenceOf(l.Just(operand))
	if l.familyOf(operand) == tuples {
		values = l.itemsOf(operand)
	}
	used := 0
	whole := l.fillIn(template, percentField(), func(groups []string) *logic.Term {
		l.raiseIf(l.Le(values.Length, l.Int(used)), "TypeError", "the template has too few arguments")
		used++
		return l.stringOf(l.each(values.At(l.Int(used-1)), func(a symbolic.Atom) symbolic.Value { return l.percentField(a, groups) }))
	})
	// What can be subscripted counts as a mapping, which need not be used.
	if kind := operand.Kind(); used == 0 && (kind == types.List || kind == types.Dict || kind == types.Bytes || l.familyOf(operand) == custom) {
		return lacksPair("%", a, operand)
	}
	l.raiseIf(l.Lt(l.Int(used), values.Length), "TypeError", "the template has too many arguments")
	return l.str(whole)
}

func (l *lowerer) percentField(a symbolic.Atom, groups []string) symbolic.Value {
	flags, conversion := groups[1], groups[4]
	spec, _ := l.Text.ParseSpec(groups[2]+groups[3], nil)
	if strings.Contains(flags, "-") {
		spec.Align = "<"
	}
	if conversion == "s" || conversion == "r" || conversion == "a" {
		if spec.Align == "" {
			spec.Align = ">"
		}
		return l.str(l.Text.FormatStr(l.spell(l.Just(a), conversion), spec))
	}
	spec.Type, spec.Alternate = strings.ReplaceAll(conversion, "i", "d"), strings.Contains(flags, "#")
	spec.Zero = strings.Contains(flags, "0") && spec.Align == ""
	for _, sign := range []string{" ", "+"} {
		if strings.Contains(flags, sign) {
			spec.Sign = sign
		}
	}
	return l.percentNumber(l.plain(a), spec)
}

func (l *lowerer) percentNumber(a symbolic.Atom, spec text.Spec) symbolic.Value {
	switch {
	case l.familyOf(a) == custom, a.Kind() == types.Float && spec.Type == "d", !spec.FitsFloat() && spec.Precision != nil:
		return lacks("this `%"+spec.Type+"`", a)
	case l.familyOf(a) != numbers, a.Kind() == types.Float && !spec.FitsFloat():
		return l.raise("TypeError", "`%"+spec.Type+"` is given "+a.Type.String())
	}
	return l.applySpec(a, spec)
}
