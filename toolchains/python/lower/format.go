package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/text"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

func (l *lowerer) fString(n *syntax.Node) symbolic.Value {
	whole := l.Text.Str("")
	for _, part := range n.Kids {
		if part.Kind == syntax.Str {
			whole = l.Text.Concat(whole, l.Text.Str(part.Text))
			continue
		}
		l.pointAt(part, func() {
			v := l.eval(part.Kids[0])
			// Versions differ in whether the conversion or the spec's fields run first.
			if part.Text != "" && part.Kids[1] != nil && contains(part.Kids[1], syntax.Format) && l.runsCode(v) {
				unsupported("a conversion of an object together with a computed format spec")
			}
			whole = l.Text.Concat(whole, l.field(v, part.Text, l.specIn(part.Kids[1])))
		})
	}
	return l.str(whole)
}

// field is one replacement field of an f-string or of str.format.
func (l *lowerer) field(v symbolic.Value, conversion string, spec writtenSpec) *logic.Term {
	if conversion != "" {
		v = l.str(l.spell(v, conversion))
	}
	return l.format(v, spec)
}

// format is format(v, spec).
func (l *lowerer) format(v symbolic.Value, spec writtenSpec) *logic.Term {
	return l.stringOf(l.each(v, func(a symbolic.Atom) symbolic.Value {
		switch {
		case l.familyOf(a) == custom:
			if len(spec.numbers) > 0 {
				lacks("a computed format spec", a)
			}
			return l.formatCustom(a, "", l.StrValue(spec.text))
		case spec.text == "":
			return l.spellAtom(a, "s")
		case a.Kind() == types.Str, l.familyOf(a) == numbers:
			return l.formatBySpec(a, spec)
		}
		return l.raise("TypeError", a.Type.String()+" takes no format spec")
	}))
}

// spell is str(v), repr(v) or ascii(v), for the conversion "s", "r" or "a".
func (l *lowerer) spell(v symbolic.Value, conversion string) *logic.Term {
	return l.stringOf(l.each(v, func(a symbolic.Atom) symbolic.Value { return l.spellAtom(a, conversion) }))
}

func (l *lowerer) spellAtom(a symbolic.Atom, conversion string) symbolic.Value {
	t := l.Text
	truthValue := func(holds *logic.Term) *logic.Term { return l.Ite(holds, t.Str("True"), t.Str("False")) }
	switch a.Kind() {
	case types.None:
		return l.StrValue("None")
	case types.Bool:
		return l.str(truthValue(a.Term))
	case types.Int:
		return l.str(l.Ite(a.IsBool, truthValue(l.Eq(a.Term, l.Int(1))), t.OfInt(a.Term)))
	case types.Float:
		return l.str(t.Unknown("repr of a float", len("0.0"), a.Term))
	case types.Bytes:
		return l.str(t.Unknown("repr of bytes", len("b''"), a.Term))
	case types.Str:
		if conversion == "s" {
			return l.Just(a)
		}
		return l.str(t.Repr("!"+conversion, a.Term))
	}
	switch {
	case l.familyOf(a) != custom:
		return l.spellContainer(a)
	case conversion == "a":
		return l.str(t.Unknown("escaped", 0, l.spell(l.Just(a), "r")))
	}
	return l.formatCustom(a, conversion, l.StrValue(""))
}

// spellContainer runs what spelling the items runs, and says little of the result.
func (l *lowerer) spellContainer(a symbolic.Atom) symbolic.Value {
	l.checkIntact([]symbolic.Value{l.Just(a)}, nil)
	switch {
	case a.Kind() == types.Tuple && a.Type.Name != "":
		return l.formatCustom(a, "r", l.StrValue(""))
	case !l.runsCode(l.Just(a)):
	case a.Kind() == types.Tuple:
		for _, item := range a.Items {
			l.spell(item, "r")
		}
	case a.Kind() == types.Dict:
		l.spellAll(l.contents(a).Table.Keys, "r")
		l.spellAll(l.storedItems(a), "r")
	default:
		l.spellAll(l.storedItems(a), "r")
	}
	return l.str(l.Text.Unknown("repr of a container", len("[]"), l.Unknown("contents", logic.Int)))
}

func (l *lowerer) spellAll(items *symbolic.Sequence, conversion string) {
	l.everyIndex(items.Length, func(i *logic.Term) *logic.Term {
		l.spell(items.At(i), conversion)
		return l.True
	})
}

// runsCode reports whether formatting a value may call a method that is not built in.
func (l *lowerer) runsCode(v symbolic.Value) bool {
	var named func(t *types.Type) bool
	named = func(t *types.Type) bool {
		return t.Name != "" || t.Kind == types.Opaque || slices.ContainsFunc(t.Args, named)
	}
	return named(symbolic.TypeOf(v))
}

// A writtenSpec is a format spec, with text.Hole in place of each number that is not known.
type writtenSpec struct {
	text    string
	numbers []*logic.Term
}

// specIn evaluates the spec of an f-string's field.
func (l *lowerer) specIn(n *syntax.Node) (spec writtenSpec) {
	switch {
	case n == nil:
		return spec
	case n.Kind == syntax.Str:
		return writtenSpec{text: n.Text}
	}
	for _, part := range n.Kids {
		if part.Kind == syntax.Str {
			spec.text += part.Text
			continue
		}
		v := l.Narrow(l.eval(part.Kids[0]), l.state.known)
		if len(v) == 1 && v[0].Kind() == types.Int && v[0].Term.Value == nil && part.Text == "" && part.Kids[1] == nil {
			l.within(l.Le(l.Int(0), v[0].Term), "a number in a format spec that may be negative")
			spec.text += text.Hole
			spec.numbers = append(spec.numbers, l.Ite(v[0].IsBool, l.Int(-1), v[0].Term))
		} else {
			spec.text += l.constantText(l.str(l.field(v, part.Text, l.specIn(part.Kids[1]))), "a format spec")
		}
	}
	return spec
}
