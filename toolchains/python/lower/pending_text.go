package lower

import (
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
)

func (l *lowerer) reMatch(*syntax.Node) symbolic.Value { return unsupported("a regular expression") }

func (l *lowerer) regexFunction(string) builtin { return nil }

func (l *lowerer) regexObject(symbolic.Atom) model { return nil }
