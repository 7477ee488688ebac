package lower

import (
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
)

// isGenerator reports whether n runs code for each item only when that item is asked for.
func isGenerator(n *syntax.Node) bool {
	return n.Kind == syntax.Generator || calls(n, "builtins.map") || calls(n, "builtins.filter")
}

// open evaluates an iterable, and returns the function that runs it to its end.
// Nothing may be changed between the two; see undisturbed.
func (l *lowerer) open(n *syntax.Node) func() sieve {
	if !isGenerator(n) {
		it := l.iterable(n)
		return func() sieve { return l.sieveOf(it) }
	}
	start := l.generate
	if n.Kind != syntax.Generator {
		start = l.mapOrFilter
	}
	run := start(n)
	return func() (s sieve) {
		cutShort := l.asGenerator(func() { s = run() })
		s.cutShort = append(s.cutShort, cutShort...)
		return s
	}
}

func (l *lowerer) mapOrFilter(call *syntax.Node) func() sieve {
	args, maps := l.plainArguments(call, 2, 2), calls(call, "builtins.map")
	if maps && args[0].Kind == syntax.None {
		unsupported("`map` of None")
	}
	apply := l.unaryFunction(args[0])
	var source func() sieve
	l.undisturbed(args[1], func() { source = l.open(args[1]) })
	return func() sieve {
		if maps {
			return l.transform(source(), apply)
		}
		return l.expand(source(), func(item symbolic.Value) sieve {
			return l.provided(l.truth(apply(item)), func() sieve { return l.single(l.Narrow(item, l.state.known)) })
		})
	}
}

// asGenerator runs the body of a generator, and returns the states in which it raises.
func (l *lowerer) asGenerator(f func()) (raising []state) {
	mark := len(l.jumps)
	f()
	for _, j := range l.jumps[mark:] {
		if raising = append(raising, j.state); l.Types.Derives(j.thrown.class, "builtins.StopIteration") {
			l.ruleOut([]state{j.state}, "StopIteration inside a generator")
		}
	}
	return raising
}

// ruleOut asks for a proof that none of the states is reached. The text follows "no model for".
func (l *lowerer) ruleOut(states []state, what string) {
	current := l.state
	for _, l.state = range states {
		l.within(l.False, "%s", what)
	}
	l.state = current
}

// interleaved runs f on all that a generator gave, though CPython takes turns with the two. So only one of them may raise.
func (l *lowerer) interleaved(s sieve, f func()) {
	jumps, obligations, dead := len(l.jumps), len(l.out.Obligations), l.dead()
	f()
	if dead || len(l.jumps) > jumps || len(l.out.Obligations) > obligations {
		l.ruleOut(s.cutShort, "an exception in a generator whose consumer may raise another first")
	}
}

// feeding runs f, which works out what goes into a container while that is being
// changed. So f may not read the container, nor stop half way.
func (l *lowerer) feeding(a symbolic.Atom, f func()) {
	outer := l.forbidden
	l.forbidden = &a
	l.neverRaising("an exception while a container is half changed", f)
	l.forbidden = outer
}

// operandFor evaluates the arguments of a method that adds them to a container.
func (l *lowerer) operandFor(a symbolic.Atom, call *syntax.Node, evaluate func()) {
	if len(call.Kids) > 1 && isLazy(call.Kids[1]) {
		l.feeding(a, evaluate)
	} else {
		evaluate()
	}
}

// drain evaluates an iterable and runs it to its end.
func (l *lowerer) drain(n *syntax.Node) sieve { return l.open(n)() }

// undisturbed evaluates arguments that come between the making of an iterator and its use.
func (l *lowerer) undisturbed(n *syntax.Node, f func()) {
	if contains(n, syntax.Named) {
		unsupported("`:=` in an argument that follows an iterable")
	}
	outer, epoch := l.readOnly, l.Now
	l.readOnly = &epoch
	f()
	l.readOnly = outer
}

// option evaluates an argument that follows an iterable. It is nil if that is left out.
func (l *lowerer) option(n *syntax.Node) (v symbolic.Value) {
	if n != nil {
		l.undisturbed(n, func() { v = l.eval(n) })
	}
	return v
}

// generator iterates over a generator whose consumer may stop early, so that no item may raise.
func (l *lowerer) generator(n *syntax.Node) iterator {
	run := l.open(n)
	var items sieve
	l.neverRaising("an exception in a generator that may be left unfinished", func() { items = run() })
	it := l.over(l.filter(items))
	it.unordered = items.unordered
	return it
}

// neverRaising runs f, which does more than CPython may, and asks for a proof that it raises nothing.
func (l *lowerer) neverRaising(what string, f func()) {
	mark := len(l.jumps)
	f()
	for _, j := range l.catch(mark, raising) {
		l.ruleOut([]state{j.state}, what)
	}
}
