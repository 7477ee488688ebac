package lower

import (
	"math"
	"strings"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/floats"
	"axbuild/toolchains/python/model/ints"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

func (l *lowerer) numberFunction(symbol string) builtin {
	switch symbol {
	case "builtins.int":
		return l.builtinInt
	case "builtins.float":
		return l.builtinFloat
	case "builtins.round":
		return l.builtinRound
	case "builtins.pow":
		return l.builtinPow
	}
	if name, ok := strings.CutPrefix(symbol, "math."); ok {
		return l.mathFunction(name)
	}
	return nil
}

func (l *lowerer) numberConstant(symbol string) symbolic.Value {
	var value float64
	switch symbol {
	case "sys.maxsize":
		return l.IntValue(l.Int(math.MaxInt64))
	case "math.inf":
		value = math.Inf(1)
	case "math.nan":
		value = math.NaN()
	case "math.pi":
		value = math.Pi
	case "math.tau":
		value = 2 * math.Pi
	case "math.e":
		value = math.E
	case "sys.float_info.max":
		value = math.MaxFloat64
	case "sys.float_info.min":
		value = 0x1p-1022
	case "sys.float_info.epsilon":
		value = 0x1p-52
	default:
		return nil
	}
	return l.FloatValue(l.Floats.Constant(value))
}

// eachNumber runs f for each int or float that a value may be. Anything else is an error.
func (l *lowerer) eachNumber(v symbolic.Value, f func(symbolic.Atom) symbolic.Value) symbolic.Value {
	return l.each(v, func(a symbolic.Atom) symbolic.Value {
		switch a = l.plain(a); l.familyOf(a) {
		case numbers:
			return f(a)
		case custom:
			return lacks("use as a number", a)
		}
		return l.raise("TypeError", a.Type.String()+" is used as a number")
	})
}

// asFloat converts a value where Python wants a real number.
func (l *lowerer) asFloat(v symbolic.Value) floats.Float {
	converted := l.eachNumber(v, func(a symbolic.Atom) symbolic.Value { return l.FloatValue(l.floatOf(a)) })
	if len(converted) == 0 {
		return l.Floats.Constant(0)
	}
	return l.floatOf(converted[0].Atom)
}

// toWhole leaves an int as it is, and makes one of a float.
func (l *lowerer) toWhole(v symbolic.Value, whole func(floats.Float) *logic.Term) symbolic.Value {
	return l.eachNumber(v, func(a symbolic.Atom) symbolic.Value {
		if isInt(a) {
			return l.IntValue(l.intOf(a))
		}
		x := l.floatOf(a)
		l.raiseIf(x.NaN, "ValueError", "NaN is converted to an int")
		l.raiseIf(l.Floats.IsInf(x), "OverflowError", "an infinity is converted to an int")
		return l.IntValue(whole(x))
	})
}

func isSpelling(a symbolic.Atom) bool { return a.Kind() == types.Str || a.Kind() == types.Bytes }

// optionalSecond evaluates the arguments of a built-in whose second one has a name. It is absent if they are fewer.
func (l *lowerer) optionalSecond(call *syntax.Node, name string) []symbolic.Value {
	nodes, options := l.namedArguments(call, 1, 2, name)
	if option := options[name]; option != nil {
		nodes = append(nodes, option)
	}
	return l.evalAll(nodes)
}

func (l *lowerer) builtinInt(call *syntax.Node) symbolic.Value {
	if len(call.Kids) == 1 {
		return l.IntValue(l.Int(0))
	}
	args := l.optionalSecond(call, "base")
	return l.each(args[0], func(a symbolic.Atom) symbolic.Value {
		switch a = l.plain(a); {
		case isSpelling(a) && len(args) > 1:
			return l.parseInt(a, l.index(args[1]))
		case isSpelling(a):
			return l.parseInt(a, nil)
		case len(args) > 1:
			return lacks("`int()` with a base", a)
		}
		return l.toWhole(l.Just(a), l.Floats.Trunc)
	})
}

func (l *lowerer) builtinFloat(call *syntax.Node) symbolic.Value {
	args := l.positional(call, 0, 1)
	if len(args) == 0 {
		return l.FloatValue(l.Floats.Constant(0))
	}
	if written := call.Kids[1]; written.Kind == syntax.Str {
		if value, ok := floats.Parse(written.Text); ok {
			return l.FloatValue(l.Floats.Constant(value))
		}
	}
	return l.each(args[0], func(a symbolic.Atom) symbolic.Value {
		if a = l.plain(a); !isSpelling(a) {
			return l.FloatValue(l.asFloat(l.Just(a)))
		}
		if a.Kind() == types.Bytes {
			return lacks("`float()`", a)
		}
		l.raiseIf(l.Not(l.Text.FloatSyntax(a.Term)), "ValueError", "the text is not a number")
		return l.Scalar(types.FloatType, l.Floats.Arbitrary(l.Function("float of text", logic.Int, a.Term)))
	})
}

func (l *lowerer) builtinRound(call *syntax.Node) symbolic.Value {
	args := append(l.optionalSecond(call, "ndigits"), l.NoneValue())
	return l.each(args[1], func(digits symbolic.Atom) symbolic.Value {
		if digits.Kind() == types.None {
			return l.toWhole(args[0], l.Floats.Round)
		}
		return l.eachNumber(args[0], func(a symbolic.Atom) symbolic.Value {
			places := l.index(l.Just(digits))
			if isInt(a) {
				return l.IntValue(ints.RoundTo(l.Builder, l.intOf(a), places))
			}
			x, overflows := l.Floats.RoundTo(l.floatOf(a), places)
			l.overflowIf(overflows, "the rounded value is too large for a float")
			return l.FloatValue(x)
		})
	})
}

func (l *lowerer) builtinPow(call *syntax.Node) symbolic.Value {
	args := append(l.positional(call, 2, 3), l.NoneValue())
	return l.each(args[2], func(modulus symbolic.Atom) symbolic.Value {
		if modulus.Kind() == types.None {
			return l.binary("**", args[0], args[1])
		}
		return l.eachPair(args[0], args[1], func(base, exponent symbolic.Atom) symbolic.Value {
			if !isInt(base) || !isInt(exponent) || !isInt(modulus) {
				return unsupported("`pow()` with three arguments that are not all ints")
			}
			l.raiseIf(l.Eq(l.intOf(modulus), l.Int(0)), "ValueError", "the modulus is zero")
			l.within(l.Le(l.Int(0), l.intOf(exponent)), "a modular inverse")
			_, remainder := ints.DivMod(l.Builder, ints.Power(l.Builder, l.intOf(base), l.intOf(exponent)), l.intOf(modulus))
			return l.IntValue(remainder)
		})
	})
}

// sumOfFloats is the same for the same items in the same order.
func (l *lowerer) sumOfFloats(items sieve, start symbolic.Value) symbolic.Value {
	t := l.elementType(items.items())
	if len(start) != 1 || start[0].Kind() != types.Float && (!isInt(start[0].Atom) || start[0].Term != l.Int(0)) || t.Kind != types.Float && !isNever(t) {
		unsupported("a sum of floats and other values")
	}
	k := l.NewVariable("k", logic.Int)
	item := items.items().At(k)
	if len(item) == 0 {
		return start
	}
	series := floats.Series{Index: k, Length: items.slots.Length, Present: l.filled(items)(k), Item: item[0].Term}
	source := l.NewSource("sum")
	if !items.unordered {
		shape, holes := logic.Abstract(k, series.Present, series.Item)
		source.Name, source.Args = l.NameFor("sum of floats"+shape), append(holes, series.Length, l.Floats.Pack(l.floatOf(start[0].Atom)))
	}
	total := l.Floats.Total(l.Symbol(source, logic.Int), series, l.floatOf(start[0].Atom))
	return l.Merge(l.hasItems(items), l.Scalar(types.FloatType, total), start)
}
