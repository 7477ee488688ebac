package lower

import (
	"unicode"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/text"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

func (l *lowerer) textFunction(symbol string) builtin {
	ofOne := func(f func(symbolic.Value) symbolic.Value) builtin {
		return func(call *syntax.Node) symbolic.Value { return f(l.positional(call, 1, 1)[0]) }
	}
	switch name := types.ShortName(symbol); symbol {
	case "builtins.str":
		return l.builtinStr
	case "builtins.bytes":
		return l.builtinBytes
	case "builtins.repr", "builtins.ascii":
		return ofOne(func(v symbolic.Value) symbolic.Value { return l.str(l.spell(v, name[:1])) })
	case "builtins.format":
		return l.builtinFormat
	case "builtins.ord":
		return ofOne(l.ord)
	case "builtins.chr":
		return ofOne(l.chr)
	case "builtins.bin", "builtins.oct", "builtins.hex":
		spec := text.Spec{Alternate: true, Type: map[string]string{"bin": "b", "oct": "o", "hex": "x"}[name]}
		return ofOne(func(v symbolic.Value) symbolic.Value { return l.str(l.Text.FormatInt(l.index(v), spec)) })
	}
	if f := l.regexFunction(symbol); f != nil {
		return f
	}
	return l.outputFunction(symbol)
}

var textConstants = map[string]string{
	"string.digits":          "0123456789",
	"string.hexdigits":       "0123456789abcdefABCDEF",
	"string.octdigits":       "01234567",
	"string.ascii_lowercase": "abcdefghijklmnopqrstuvwxyz",
	"string.ascii_uppercase": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
	"string.ascii_letters":   "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
	"string.punctuation":     "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~",
	"string.whitespace":      " \t\n\r\v\f",
}

// textConstant is the value of a name such as string.digits, or nil.
func (l *lowerer) textConstant(symbol string) symbolic.Value {
	if value, ok := textConstants[symbol]; ok {
		return l.StrValue(value)
	}
	return nil
}

// libraryObject is the model of a Static atom such as a compiled pattern or a logger, or nil.
func (l *lowerer) libraryObject(a symbolic.Atom) model {
	if isStatic(a, loggerName) {
		return loggerModel{lacking{l}}
	}
	return l.regexModel(a)
}

func (l *lowerer) builtinStr(call *syntax.Node) symbolic.Value {
	args := append(l.positional(call, 0, 2), l.StrValue(""))
	if len(args) <= 2 {
		return l.str(l.spell(args[0], "s"))
	}
	return l.transcode(symbolic.Atom{Type: types.BytesType, Term: l.textOf(types.BytesType, args[0])}, args[1])
}

func (l *lowerer) builtinBytes(call *syntax.Node) symbolic.Value {
	t := l.Text
	switch args := l.positional(call, 0, 2); len(args) {
	case 0:
		return l.Scalar(types.BytesType, t.Str(""))
	case 1:
		return l.each(args[0], l.bytesFrom)
	default:
		return l.transcode(symbolic.Atom{Type: types.StrType, Term: l.textOf(types.StrType, args[0])}, args[1])
	}
}

func (l *lowerer) bytesFrom(a symbolic.Atom) symbolic.Value {
	t := l.Text
	switch {
	case a.Kind() == types.Bytes:
		return l.Just(a)
	case isInt(a):
		l.raiseIf(l.Lt(l.intOf(a), l.Int(0)), "ValueError", "the count is negative")
		return l.Scalar(types.BytesType, t.Repeat(t.Str("\x00"), l.intOf(a)))
	case a.Kind() != types.List && l.familyOf(a) != tuples:
		return lacks("`bytes`", a)
	}
	var item symbolic.Value
	numbers := l.itemsOf(a)
	l.everyIndex(numbers.Length, func(i *logic.Term) *logic.Term {
		l.byteOf(l.index(numbers.At(i)))
		return l.True
	})
	k, _ := l.forIndex(l.Int(0), numbers.Length, func(k *logic.Term) { item = l.Scalar(types.BytesType, t.Chr(l.index(numbers.At(k)))) })
	return textModel{lacking{l}}.joinItems(symbolic.Atom{Type: types.BytesType, Term: t.Str("")}, l.tabulate(numbers.Length, k, item))
}

// byteOf is the bytes object with one number in it.
func (l *lowerer) byteOf(n *logic.Term) *logic.Term {
	l.raiseIf(l.Not(l.Below(n, l.Int(256))), "ValueError", "the number is no byte")
	return l.Text.Chr(n)
}

func (l *lowerer) builtinFormat(call *syntax.Node) symbolic.Value {
	args := append(l.positional(call, 1, 2), l.StrValue(""))
	return l.str(l.format(args[0], writtenSpec{text: l.constantText(args[1], "a format spec")}))
}

func (l *lowerer) ord(v symbolic.Value) symbolic.Value {
	return l.each(v, func(a symbolic.Atom) symbolic.Value {
		c := a.Term
		if a.Kind() != types.Bytes {
			c = l.textOf(types.StrType, l.Just(a))
		}
		l.raiseIf(l.Not(l.Eq(l.Text.Length(c), l.Int(1))), "TypeError", "`ord` is not given one character")
		return l.IntValue(l.Text.Ord(c))
	})
}

func (l *lowerer) chr(v symbolic.Value) symbolic.Value {
	n := l.index(v)
	// Up to 3.12, a number that is too large for C overflows instead.
	huge := l.Not(l.Within(l.Int(-1<<31), n, l.Int(1<<31)))
	l.raiseIf(l.And(huge, l.Maybe()), "OverflowError", "the number is no code point")
	l.raiseIf(l.Not(l.Below(n, l.Int(unicode.MaxRune+1))), "ValueError", "the number is no code point")
	return l.str(l.Text.Chr(n))
}

// parseInt is int(a, base) for a str or bytes. The base is nil if none is given.
func (l *lowerer) parseInt(a symbolic.Atom, base *logic.Term) symbolic.Value {
	radix, known := 10, true
	if base != nil {
		radix, known = base.Small()
	}
	if !known || radix < 2 || radix > 36 {
		unsupported("`int` with a base that is not a constant from 2 to 36")
	}
	value, ok := l.Text.ParseInt(a.Term, radix, charsetOf(a))
	l.raiseIf(l.Not(ok), "ValueError", "the text is no int")
	return l.IntValue(value)
}
