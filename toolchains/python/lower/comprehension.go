package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

func (l *lowerer) comprehension(n *syntax.Node) symbolic.Value {
	items := l.generate(n)()
	switch n.Kind {
	case syntax.SetComp:
		return l.newSet(types.Set, items)
	case syntax.DictComp:
		return l.newDict(items)
	}
	return l.newList(l.pack(items))
}

// generate evaluates the first iterable of a comprehension, and returns the function that runs the rest.
func (l *lowerer) generate(n *syntax.Node) func() sieve {
	element, loops := n.Kids[0], n.Kids[1:]
	refuseEarlyUse(loops)
	var from func(loops []*syntax.Node, source sieve) sieve
	from = func(loops []*syntax.Node, source sieve) sieve {
		return l.expand(l.listed(source), func(item symbolic.Value) sieve {
			l.bindLocally(loops[0].Kids[0], item)
			return l.provided(l.passesAll(loops[0].Kids[2:]), func() sieve {
				if len(loops) > 1 {
					return from(loops[1:], l.drain(loops[1].Kids[1]))
				}
				return l.single(l.produce(element))
			})
		})
	}
	first := l.open(loops[0].Kids[1])
	return func() sieve { return from(loops, first()) }
}

func (l *lowerer) produce(element *syntax.Node) symbolic.Value {
	if element.Kind != syntax.Pair {
		return l.Narrow(l.eval(element), l.state.known)
	}
	return l.TupleValue(l.produce(element.Kids[0]), l.produce(element.Kids[1]))
}

// passesAll evaluates the filters of one `for` until one is false.
func (l *lowerer) passesAll(filters []*syntax.Node) *logic.Term {
	passes := l.True
	for _, filter := range filters {
		l.when(passes, func() { passes = l.And(passes, l.test(filter)) })
	}
	return passes
}

// refuseEarlyUse refuses a variable that is read before its `for`, where it holds what an earlier pass left.
func refuseEarlyUse(loops []*syntax.Node) {
	var bound []string
	var read []*syntax.Node
	for i, loop := range loops {
		if loop.Text != "" {
			unsupported("`async for`")
		}
		if i > 0 {
			read = append(read, loop.Kids[1])
		}
		for _, name := range assignedNames(loop.Kids[0], true) {
			syntax.Walk(syntax.New(syntax.Tuple, "", read...), func(n *syntax.Node) bool {
				if n.Kind == syntax.Name && n.Text == name && !slices.Contains(bound, name) {
					unsupported("a comprehension that reads `%s` before the `for` that binds it", name)
				}
				return true
			})
			bound = append(bound, name)
		}
		read = append(read, loop.Kids[2:]...)
	}
}
