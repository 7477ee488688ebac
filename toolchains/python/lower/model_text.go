package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/text"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/types"
)

// textModel is the model of str and bytes.
type textModel struct{ lacking }

func (l *lowerer) str(s *logic.Term) symbolic.Value { return l.Scalar(types.StrType, s) }

// stringOf is the term of a value that is known to be a str or bytes. On a dead path it is empty.
func (l *lowerer) stringOf(v symbolic.Value) *logic.Term {
	if len(v) == 0 {
		return l.Text.Str("")
	}
	return v[0].Term
}

// textOf is a value where Python wants a str, or else bytes.
func (l *lowerer) textOf(t *types.Type, v symbolic.Value) *logic.Term {
	return l.stringOf(l.each(v, func(a symbolic.Atom) symbolic.Value {
		switch a = l.plain(a); {
		case a.Kind() == t.Kind:
			return l.Just(a)
		case l.familyOf(a) == custom:
			return lacks("use as `"+t.String()+"`", a)
		}
		return l.raise("TypeError", a.Type.String()+" is used as "+t.String())
	}))
}

// constantText is a str whose characters must be known.
func (l *lowerer) constantText(v symbolic.Value, what string) string {
	spelling, known := text.Spelling(l.textOf(types.StrType, v))
	if !known {
		unsupported("%s that is not a constant", what)
	}
	return spelling
}

func (m textModel) truth(a symbolic.Atom) *logic.Term { return m.l.Not(m.l.Text.Empty(a.Term)) }

func (m textModel) length(a symbolic.Atom) *logic.Term { return m.l.Text.Length(a.Term) }

func (m textModel) equal(a, b symbolic.Atom) *logic.Term { return m.l.Eq(a.Term, b.Term) }

func (m textModel) order(op string, a, b symbolic.Atom) *logic.Term {
	if op == ">" || op == "<=" {
		a, b = b, a
	}
	less := m.l.Text.Less(a.Term, b.Term)
	if len(op) == 2 {
		return m.l.Not(less)
	}
	return less
}

func (m textModel) contains(a symbolic.Atom, item symbolic.Value) *logic.Term {
	return m.l.Text.Contains(a.Term, m.needle(a, item))
}

// needle is what is searched for in a str, or in bytes, where it may be one byte's number.
func (m textModel) needle(a symbolic.Atom, v symbolic.Value) *logic.Term {
	return m.l.stringOf(m.l.each(v, func(item symbolic.Atom) symbolic.Value {
		if a.Kind() != types.Bytes || !isInt(item) {
			return m.l.Scalar(a.Type, m.l.textOf(a.Type, m.l.Just(item)))
		}
		return m.l.Scalar(a.Type, m.l.byteOf(m.l.intOf(item)))
	}))
}

func charsetOf(a symbolic.Atom) text.Charset { return text.Charset(a.Kind() == types.Bytes) }

func (m textModel) unary(op string, a symbolic.Atom) symbolic.Value {
	return m.l.raise("TypeError", "`"+op+"` is applied to "+a.Type.String())
}

func (m textModel) binary(op string, a, b symbolic.Atom) symbolic.Value {
	switch op {
	case "+":
		return m.l.Scalar(a.Type, m.l.Text.Concat(a.Term, b.Term))
	case "%":
		return m.l.percentFormat(a, b)
	}
	return m.l.badOperands(op, a, b)
}

func (m textModel) repeat(a symbolic.Atom, times *logic.Term) symbolic.Value {
	return m.l.Scalar(a.Type, m.l.Text.Repeat(a.Term, times))
}

// characters is the items of a str, or the numbers of a bytes object.
func (m textModel) characters(a symbolic.Atom) *symbolic.Sequence {
	t := m.l.Text
	return symbolic.NewSequence(m.length(a), func(i *logic.Term) symbolic.Value {
		if a.Kind() == types.Bytes {
			return m.l.IntValue(t.Code(t.Char(a.Term, i)))
		}
		return m.l.str(t.Char(a.Term, i))
	})
}

func (m textModel) iterate(a symbolic.Atom) iterator { return m.l.over(m.characters(a)) }

func (m textModel) item(a symbolic.Atom, at subscript) symbolic.Value {
	if at.bounds == nil {
		return m.l.element(m.characters(a), at.index)
	}
	w := m.l.window(at.bounds, m.length(a))
	if ends := slices.Concat(at.bounds[:2]...); w.step == m.l.Int(-1) && symbolic.TypeOf(ends).Kind == types.None {
		return m.l.Scalar(a.Type, m.l.Text.Reverse(a.Term))
	}
	return m.l.Scalar(a.Type, m.l.Text.Stride(a.Term, w.start, w.length, w.step))
}

func (m textModel) setItem(a symbolic.Atom, at subscript, _ symbolic.Value) { m.deleteItem(a, at) }

func (m textModel) deleteItem(a symbolic.Atom, _ subscript) {
	m.l.raise("TypeError", "a "+a.Type.String()+" cannot be changed")
}
