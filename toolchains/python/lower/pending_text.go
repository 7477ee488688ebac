package lower

import (
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
)

type textModel struct{ lacking }

func (l *lowerer) fString(*syntax.Node) symbolic.Value { return unsupported("an f-string") }

func (l *lowerer) reMatch(*syntax.Node) symbolic.Value { return unsupported("a regular expression") }

func (l *lowerer) percentFormat(a, b symbolic.Atom) symbolic.Value { return lacksPair("%", a, b) }

func (l *lowerer) textFunction(string) builtin { return nil }

// libraryObject is the model of a Static atom such as a compiled pattern or a logger, or nil.
func (l *lowerer) libraryObject(symbolic.Atom) model { return nil }
