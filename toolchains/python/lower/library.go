package lower

import (
	"strings"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// A builtin evaluates the arguments of a call itself, as some of them are lazy.
type builtin func(call *syntax.Node) symbolic.Value

func (l *lowerer) callLibrary(symbol string, call *syntax.Node) symbolic.Value {
	for _, lookup := range []func(string) builtin{l.coreFunction, l.collectionFunction, l.textFunction, l.numberFunction, l.objectFunction} {
		if f := lookup(symbol); f != nil {
			return f(call)
		}
	}
	if strings.HasPrefix(symbol, "builtins.") {
		return unsupported("`%s()` here", types.ShortName(symbol))
	}
	return unsupported("a call of `%s`, which has neither source nor stub", symbol)
}

// libraryConstant is the value of a name such as math.pi, or nil.
func (l *lowerer) libraryConstant(symbol string) symbolic.Value {
	if v := l.textConstant(symbol); v != nil {
		return v
	}
	return l.numberConstant(symbol)
}

func (l *lowerer) coreFunction(symbol string) builtin {
	switch symbol {
	case "builtins.len":
		return l.builtinLen
	case "builtins.abs":
		return func(call *syntax.Node) symbolic.Value { return l.unary("abs", l.plainArguments(call, 1, 1)[0]) }
	case "builtins.divmod":
		return func(call *syntax.Node) symbolic.Value {
			args := l.positional(call, 2, 2)
			return l.binary("divmod", args[0], args[1])
		}
	case "builtins.bool":
		return func(call *syntax.Node) symbolic.Value {
			return l.BoolValue(l.truth(append(l.positional(call, 0, 1), l.NoneValue())[0]))
		}
	case "builtins.all", "builtins.any":
		return func(call *syntax.Node) symbolic.Value { return l.allOrAny(symbol == "builtins.any", call) }
	case "builtins.min":
		return func(call *syntax.Node) symbolic.Value { return l.extreme("<", call) }
	case "builtins.max":
		return func(call *syntax.Node) symbolic.Value { return l.extreme(">", call) }
	}
	return nil
}

func (l *lowerer) builtinLen(call *syntax.Node) symbolic.Value {
	operand := l.plainArguments(call, 1, 1)[0]
	if calls(operand, "builtins.range") || isView(operand) {
		return l.IntValue(l.iterable(operand).length())
	}
	return l.each(l.eval(operand), func(a symbolic.Atom) symbolic.Value { return l.IntValue(l.modelOf(a).length(a)) })
}

func (l *lowerer) allOrAny(anyOne bool, call *syntax.Node) symbolic.Value {
	all := l.settle(l.judgeEach(l.iterable(l.plainArguments(call, 1, 1)[0]), func(item symbolic.Value) judgement {
		return l.judgeBy(l.True, func() *logic.Term { return l.Eq(l.truth(item), l.Bool(!anyOne)) })
	}))
	return l.BoolValue(l.Eq(all, l.Bool(!anyOne)))
}

// extreme is min or max. A later item replaces the best so far if `item op best`.
func (l *lowerer) extreme(op string, call *syntax.Node) symbolic.Value {
	positional, keywords := splitArguments(call)
	if len(positional) < 2 || len(keywords) > 0 {
		return l.extremeOfIterable(op, call)
	}
	items := l.positional(call, 2, len(positional))
	best := items[0]
	for _, item := range items[1:] {
		best = l.Merge(l.compare(op, item, best), item, best)
	}
	return best
}
