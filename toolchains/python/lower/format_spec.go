package lower

import (
	"axbuild/toolchains/python/model/text"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// formatBySpec formats a str or a number by a spec that is not empty.
func (l *lowerer) formatBySpec(a symbolic.Atom, written writtenSpec) symbolic.Value {
	spec, ok := l.Text.ParseSpec(written.text, written.numbers)
	if !ok || spec.Type == "c" || spec.Type == "n" {
		unsupported("the format spec `%s`", syntax.Quote(written.text))
	}
	for _, n := range written.numbers {
		l.raiseIf(l.Lt(n, l.Int(0)), "ValueError", "a bool is spelt out in the format spec")
		l.raiseIf(l.And(l.Le(l.Int(1<<31), n), l.Maybe()), "ValueError", "a number in the format spec is too large")
	}
	return l.applySpec(a, spec)
}

func (l *lowerer) applySpec(a symbolic.Atom, spec text.Spec) symbolic.Value {
	switch t := l.Text; {
	case a.Kind() == types.Str && spec.FitsStr():
		return l.str(t.FormatStr(a.Term, spec))
	case a.Kind() == types.Float && spec.FitsFloat():
		return l.str(t.Vague("float", a.Term, spec))
	case isInt(a) && spec.FitsInt():
		return l.str(t.FormatInt(l.intOf(a), spec))
	case isInt(a) && spec.Type != "" && spec.FitsFloat():
		l.floatOf(a) // it may overflow
		return l.str(t.Vague("int", l.intOf(a), spec))
	}
	return l.raise("ValueError", "the format spec does not fit "+a.Type.String())
}
