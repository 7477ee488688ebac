package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/infer"
	"axbuild/toolchains/python/syntax"
)

// maxLoopRounds bounds the trial runs in which a loop's effects are learnt.
const maxLoopRounds = 12

// A loop is a while or a for statement.
type loop struct {
	node, body, orElse, clauses *syntax.Node
	// test says whether there is a pass after so many.
	test func(passes *logic.Term) *logic.Term
	// items and target are set in a for loop.
	items  *iterator
	target *syntax.Node
	// counter is the variable that items.counter is assigned to, if there is one.
	counter string
	// assigned lists the locals that a pass may bind.
	assigned []string
	// facts is what guesses are made from, and starts holds the values before the loop that they name.
	facts  *infer.Loop
	starts locals
}

func (l *lowerer) whileLoop(n *syntax.Node) {
	lp := &loop{node: n, body: n.Kids[1], orElse: n.Kids[2], clauses: n.Kids[3]}
	lp.test = func(*logic.Term) *logic.Term { return l.test(n.Kids[0]) }
	lp.assigned = assignedNames(syntax.New(syntax.Block, "", n.Kids[:2]...), false)
	l.loop(lp)
}

func (l *lowerer) forLoop(n *syntax.Node) {
	if n.Text != "" {
		unsupported("`async for`")
	}
	syntax.Walk(n.Kids[1], func(operand *syntax.Node) bool {
		if isGenerator(operand) {
			l.visit(operand)
			unsupported("a `for` loop over a generator expression, `map` or `filter`")
		}
		return isLazy(operand)
	})
	items := l.inOrder(l.iterable(n.Kids[1]))
	lp := &loop{node: n, target: n.Kids[0], items: &items, body: n.Kids[2], orElse: n.Kids[3], clauses: n.Kids[4]}
	lp.test = func(passes *logic.Term) *logic.Term { return l.more(items, passes) }
	lp.assigned = assignedNames(syntax.New(syntax.For, "", lp.target, lp.body), false)
	switch target := lp.target; {
	case calls(n.Kids[1], "builtins.range") && target.Kind == syntax.Name:
		lp.counter = target.Text
	case calls(n.Kids[1], "builtins.enumerate") && (target.Kind == syntax.Tuple || target.Kind == syntax.List) && len(target.Kids) == 2:
		if index := target.Kids[0]; index.Kind == syntax.Name && !slices.Contains(assignedNames(target.Kids[1], true), index.Text) {
			lp.counter = index.Text
		}
	}
	l.loop(lp)
}

func (l *lowerer) loop(lp *loop) {
	if l.dead() {
		return
	}
	l.out.HasLoops = true
	if fn := l.frame.function; fn != nil && len(l.closures) > 0 {
		lp.assigned = slices.Compact(slices.Sorted(slices.Values(append(lp.assigned, syntax.Nonlocals(fn.Body)...))))
	}
	mark, passes := len(l.jumps), l.passes
	if l.options.Unroll > 0 {
		l.unroll(lp)
	} else {
		l.cut(lp)
	}
	l.passes = passes
	broken := l.catch(mark, breaking)
	l.block(lp.orElse)
	paths := []path{{state: l.state}}
	for _, j := range broken {
		paths = append(paths, j.path)
	}
	l.join(paths)
}

// pass runs the test and one pass. It leaves the current path at the head again,
// and returns the one on which the test fails.
func (l *lowerer) pass(lp *loop, passes *logic.Term) (exit state) {
	goesOn := lp.test(passes)
	exit, l.state = l.given(l.state, l.Not(goesOn)), l.given(l.state, goesOn)
	if lp.items != nil && !l.dead() {
		l.passes = passes
		l.assign(lp.target, lp.items.at(passes))
	}
	mark := len(l.jumps)
	l.block(lp.body)
	l.rejoin(mark, continuing, nil)
	return exit
}

func (l *lowerer) unroll(lp *loop) {
	var exits []path
	invariants := l.writtenInvariants(lp)
	for n := 0; n <= l.options.Unroll && !l.dead(); n++ {
		l.checkInvariants(lp, invariants, l.Int(n), "")
		exits = append(exits, path{state: l.pass(lp, l.Int(n))})
	}
	if l.options.Given != nil {
		l.within(l.False, "more passes than were unrolled")
	}
	l.join(exits)
}

// cut lowers one pass from an arbitrary visit of the head. What a pass may change
// is learnt by trial: the pass is run again until it changes no more than was forgotten.
func (l *lowerer) cut(lp *loop) {
	effects := l.evidentEffects(lp)
	epoch := l.Now + 1
	for range maxLoopRounds {
		before := l.checkpoint()
		if !l.cutWith(lp, effects, epoch) {
			return
		}
		l.rollback(before)
	}
	unsupported("a loop whose variables keep changing type")
}

func (l *lowerer) cutWith(lp *loop, effects *effects, epoch int) (learnt bool) {
	zero := l.Int(0)
	invariants := l.invariants(lp, effects)
	l.checkInvariants(lp, invariants, zero, " on entry")
	change := l.newTransition(lp, effects)

	l.Now++
	head, writes := l.Now, len(l.writes)
	passes := l.NaturalFrom(l.NewSource("passes"))
	started := l.Lt(zero, passes)
	if lp.items != nil && len(effects.regions) > 0 {
		l.assume(l.Implies(started, l.more(*lp.items, zero)))
	}
	before := l.state.locals
	l.forget(effects, started)
	bounded := lp.items != nil && l.fixedLength(*lp.items, epoch)
	if bounded {
		l.assume(l.Implies(started, l.more(*lp.items, l.Plus(passes, -1))))
	}
	if lp.counter != "" && !slices.Contains(assignedNames(lp.body, false), lp.counter) && len(l.closures) == 0 {
		l.set(lp.counter, l.Merge(started, l.IntValue(lp.items.counter(l.Plus(passes, -1))), l.variable(before, lp.counter)))
	}
	l.assumeInvariants(lp, invariants, passes)

	progress := l.loopMeasure(lp, passes, bounded)
	if change != nil {
		change.head = l.observe(change, lp, passes)
	}
	enclosing := l.enclosing
	l.enclosing = clausesOf(invariants)
	exit := l.pass(lp, passes)
	l.enclosing = enclosing
	if !l.dead() {
		next := l.Plus(passes, 1)
		l.checkInvariants(lp, invariants, next, " after a pass")
		progress(next)
		learnt = l.learnVariables(effects)
		if change != nil {
			change.next = l.observe(change, lp, next)
		}
	}
	learnt = l.learnWrites(effects, l.writes[writes:], epoch, head) || learnt
	if !learnt && change != nil && change.next != nil {
		effects.relations, effects.related = l.relations(change, lp, passes, epoch), true
		learnt = len(effects.relations) > 0
	}
	l.state = exit
	return learnt
}

// fixedLength reports whether the number of items is settled before the loop.
func (l *lowerer) fixedLength(it iterator, epoch int) (fixed bool) {
	before := l.checkpoint()
	fixed = it.steady != nil && it.has == nil || l.more(it, l.Function("any index", logic.Int)).Epoch < epoch
	l.rollback(before)
	return fixed
}

// atHead runs f with the loop's counter and loop_index as clauses see them.
func (l *lowerer) atHead(lp *loop, passes *logic.Term, f func()) {
	locals, outer := l.state.locals, l.passes
	if lp.items != nil {
		l.passes = passes
	}
	if lp.counter != "" {
		l.set(lp.counter, l.IntValue(lp.items.counter(passes)))
	}
	for _, start := range lp.starts {
		l.set(start.Name, start.Value)
	}
	f()
	l.state.locals, l.passes = locals, outer
}
