package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
)

type floatModel struct{ indivisible }

func (m intModel) trueDivide(_, _ *logic.Term) symbolic.Value { return unsupported("`/`") }

func (m intModel) bitwise(op string, a, b symbolic.Atom) symbolic.Value { return lacksPair(op, a, b) }

func (l *lowerer) numberFunction(string) builtin { return nil }

func (l *lowerer) numberConstant(string) symbolic.Value { return nil }
