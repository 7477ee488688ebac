package lower

import (
	"math"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/floats"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
)

// mathFunction is a function of the math module that takes floats, or nil.
func (l *lowerer) mathFunction(name string) builtin {
	t := l.Floats
	switch name {
	case "floor":
		return l.mathWhole(t.Floor)
	case "ceil":
		return l.mathWhole(t.Ceil)
	case "trunc":
		return l.mathWhole(t.Trunc)
	case "isnan":
		return l.mathTest(func(x floats.Float) *logic.Term { return x.NaN })
	case "isinf":
		return l.mathTest(t.IsInf)
	case "isfinite":
		return l.mathTest(t.IsFinite)
	case "isclose":
		return l.mathIsClose
	case "fabs":
		return l.mathOfOne(t.Magnitude)
	case "sqrt":
		return l.mathOfOne(l.squareRoot)
	case "degrees":
		return l.mathOfOne(func(x floats.Float) floats.Float { return t.Product(x, t.Constant(180/math.Pi)) })
	case "radians":
		return l.mathOfOne(func(x floats.Float) floats.Float { return t.Product(x, t.Constant(math.Pi/180)) })
	case "copysign":
		return l.mathOfTwo(l.copySign)
	case "fmod":
		return l.mathOfTwo(l.fmod)
	case "pow":
		return l.mathOfTwo(l.mathPow)
	case "atan2":
		return l.mathOfTwo(t.Atan2)
	case "hypot":
		return l.mathOfTwo(t.Hypot)
	}
	f, ok := floats.ElementaryNamed(name)
	switch {
	case !ok:
		return nil
	case name == "log":
		return func(call *syntax.Node) symbolic.Value { return l.mathLog(f, l.positional(call, 1, 2)) }
	case name == "log2", name == "log10":
		return func(call *syntax.Node) symbolic.Value { return l.mathLog(f, l.positional(call, 1, 1)) }
	}
	return l.mathOfOne(func(x floats.Float) floats.Float { return l.elementary(f, x) })
}

func (l *lowerer) mathWhole(whole func(floats.Float) *logic.Term) builtin {
	return func(call *syntax.Node) symbolic.Value { return l.toWhole(l.positional(call, 1, 1)[0], whole) }
}

func (l *lowerer) mathTest(test func(floats.Float) *logic.Term) builtin {
	return func(call *syntax.Node) symbolic.Value {
		return l.BoolValue(test(l.asFloat(l.positional(call, 1, 1)[0])))
	}
}

func (l *lowerer) mathOfOne(f func(floats.Float) floats.Float) builtin {
	return func(call *syntax.Node) symbolic.Value { return l.FloatValue(f(l.asFloat(l.positional(call, 1, 1)[0]))) }
}

func (l *lowerer) mathOfTwo(f func(x, y floats.Float) floats.Float) builtin {
	return func(call *syntax.Node) symbolic.Value {
		args := l.positional(call, 2, 2)
		return l.FloatValue(f(l.asFloat(args[0]), l.asFloat(args[1])))
	}
}

func (l *lowerer) outsideDomainIf(condition *logic.Term) {
	l.raiseIf(condition, "ValueError", "the argument is outside the function's domain")
}

func (l *lowerer) squareRoot(x floats.Float) floats.Float {
	l.outsideDomainIf(l.Floats.Is(x, "<", 0))
	return l.Floats.Sqrt(x)
}

// copySign leaves the sign of a NaN open, as processors do.
func (l *lowerer) copySign(x, y floats.Float) floats.Float {
	return l.Floats.WithSign(x, l.Ite(y.NaN, l.Maybe(), y.Minus))
}

func (l *lowerer) fmod(x, y floats.Float) floats.Float {
	result := l.Floats.Remainder(x, y)
	l.outsideDomainIf(l.And(result.NaN, l.Not(x.NaN), l.Not(y.NaN)))
	return result
}

func (l *lowerer) mathPow(x, y floats.Float) floats.Float {
	power := l.Floats.Pow(x, y)
	// Only 3.10 refuses zero to the power of minus infinity.
	disputed := l.And(l.Floats.IsZero(x), l.Floats.Is(y, "==", math.Inf(-1)), l.Maybe())
	l.outsideDomainIf(l.Or(power.DividesByZero, power.Complex, disputed))
	l.overflowIf(power.Overflows, "a power is too large for a float")
	return power.Float
}

func (l *lowerer) elementary(f floats.Elementary, x floats.Float) floats.Float {
	result, undefined, overflows := l.Floats.Evaluate(f, x)
	l.outsideDomainIf(undefined)
	l.overflowIf(overflows, "the result is too large for a float")
	return result
}

// mathLog divides by the logarithm of the second argument, if there is one.
func (l *lowerer) mathLog(f floats.Elementary, args []symbolic.Value) symbolic.Value {
	of := func(a symbolic.Atom) symbolic.Value {
		if !isInt(a) {
			return l.FloatValue(l.elementary(f, l.floatOf(a)))
		}
		n := l.intOf(a)
		l.outsideDomainIf(l.Le(n, l.Int(0)))
		x, huge := l.Floats.FromInt(n)
		result, _, _ := l.Floats.Evaluate(f, x)
		return l.FloatValue(l.Floats.Choose(huge, l.Floats.LogOfHuge(f, n), result))
	}
	result := l.eachNumber(args[0], of)
	if len(args) == 1 {
		return result
	}
	return l.binary("/", result, l.eachNumber(args[1], of))
}

func (l *lowerer) mathIsClose(call *syntax.Node) symbolic.Value {
	l.namedArguments(call, 2, 2, "rel_tol", "abs_tol")
	args, t := l.arguments(call), l.Floats
	x, y := l.asFloat(args.positional[0]), l.asFloat(args.positional[1])
	tolerance := func(name string, otherwise float64) floats.Float {
		for _, keyword := range args.keywords {
			if keyword.Name == name {
				return l.asFloat(keyword.Value)
			}
		}
		return t.Constant(otherwise)
	}
	relative, absolute := tolerance("rel_tol", 1e-9), tolerance("abs_tol", 0)
	l.raiseIf(l.Or(t.Is(relative, "<", 0), t.Is(absolute, "<", 0)), "ValueError", "a tolerance is negative")
	return l.BoolValue(t.IsClose(x, y, relative, absolute))
}
