package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
)

func (l *lowerer) reMatch(*syntax.Node) symbolic.Value { return unsupported("a regular expression") }

func (l *lowerer) textFunction(symbol string) builtin { return l.outputFunction(symbol) }

// parseInt is int(a, base) for a str or bytes. The base is nil if none is given.
func (l *lowerer) parseInt(a symbolic.Atom, _ *logic.Term) symbolic.Value { return lacks("`int`", a) }

// libraryObject is the model of a Static atom such as a compiled pattern or a logger, or nil.
func (l *lowerer) libraryObject(a symbolic.Atom) model {
	if isStatic(a, loggerName) {
		return loggerModel{lacking{l}}
	}
	return nil
}
