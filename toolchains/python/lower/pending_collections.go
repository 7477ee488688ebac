package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

type dictModel struct{ lacking }

type setModel struct{ lacking }

func (l *lowerer) tableDisplay(*syntax.Node) symbolic.Value { return unsupported("a dict or set") }

func (l *lowerer) comprehension(*syntax.Node) symbolic.Value { return unsupported("a comprehension") }

// generator iterates over a generator expression that is consumed at once.
func (l *lowerer) generator(*syntax.Node) iterator {
	unsupported("a generator expression")
	return iterator{}
}

// isView reports whether n calls keys, values or items.
func isView(*syntax.Node) bool { return false }

func (l *lowerer) view(*syntax.Node) iterator { unsupported("a view"); return iterator{} }

func (l *lowerer) inView(symbolic.Value, *syntax.Node) *logic.Term {
	return l.condition(unsupported("a view"))
}

// inOrder gives an unordered iterator some order about which nothing is known.
func (l *lowerer) inOrder(it iterator) iterator {
	if it.unordered {
		unsupported("the order of a set")
	}
	return it
}

func (l *lowerer) occurrences(*symbolic.Sequence, symbolic.Value) *logic.Term {
	return l.condition(unsupported("count"))
}

func (l *lowerer) sortInPlace(symbolic.Atom, *syntax.Node) { unsupported("sort") }

func (l *lowerer) extremeOfIterable(string, *syntax.Node) symbolic.Value {
	return unsupported("min or max of an iterable")
}

func (l *lowerer) coerceFrozenSet(symbolic.Atom, *types.Type) (symbolic.Value, *logic.Term) {
	return nil, l.False
}

func (l *lowerer) collectionFunction(string) builtin { return nil }
