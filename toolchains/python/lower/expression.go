package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// eval evaluates an expression on the current path.
func (l *lowerer) eval(n *syntax.Node) symbolic.Value {
	if l.dead() {
		return nil
	}
	outer := l.visit(n)
	refuseHuge(n)
	v := l.evalKind(n)
	l.at = outer
	return v
}

func refuseHuge(n *syntax.Node) {
	if len(n.Text) > maxLiteral {
		unsupported("a literal longer than the limit of %d bytes", maxLiteral)
	} else if len(n.Kids) > maxDisplay {
		unsupported("an expression with more than the limit of %d items", maxDisplay)
	}
}

func (l *lowerer) evalKind(n *syntax.Node) symbolic.Value {
	if takesKeysAsSet(n) {
		return l.keysAsSet(n)
	}
	switch n.Kind {
	case syntax.Int, syntax.Float, syntax.Str, syntax.Bytes, syntax.True, syntax.False, syntax.None:
		return l.Constant(n)
	case syntax.Name:
		return l.local(n.Text)
	case syntax.Ref:
		return l.global(n.Text)
	case syntax.Unresolved:
		return unsupported("a name that cannot be resolved: %s", n.Text)
	case syntax.Unary:
		return l.unary(n.Text, n.Kids[0])
	case syntax.Binary:
		left := l.eval(n.Kids[0])
		return l.binary(n.Text, left, l.eval(n.Kids[1]))
	case syntax.BoolOp:
		return l.shortCircuit(n)
	case syntax.Compare:
		if v := l.factoryTest(n); v != nil {
			return v
		}
		return l.comparisons(l.eval(n.Kids[0]), n.Kids[1:])
	case syntax.IfExp:
		return l.branch(l.test(n.Kids[0]), l.later(n.Kids[1]), l.later(n.Kids[2]))
	case syntax.Named:
		return l.walrus(n)
	case syntax.Call:
		return l.call(n)
	case syntax.Attribute:
		if n.Text == "__name__" || n.Text == "__qualname__" {
			return l.className(n)
		}
		return l.asTested(l.attribute(l.eval(n.Kids[0]), n.Text))
	case syntax.Subscript:
		return l.asTested(l.subscript(n).get())
	case syntax.Tuple:
		return l.tupleDisplay(n)
	case syntax.List:
		return l.listDisplay(n)
	case syntax.Lambda:
		return l.newClosure(n.Kids[0], nil, n.Kids[1])
	case syntax.Set, syntax.Dict:
		if t := l.displays[l.origin(types.Dict)].t; t != nil && t.Keyed {
			return l.typedDictDisplay(t, n)
		}
		return l.tableDisplay(n)
	case syntax.ListComp, syntax.SetComp, syntax.DictComp:
		return l.comprehension(n)
	case syntax.FString:
		return l.fString(n)
	}
	return l.evalClauseForm(n)
}

func (l *lowerer) evalClauseForm(n *syntax.Node) symbolic.Value {
	switch n.Kind {
	case syntax.Forall, syntax.Exists:
		return l.BoolValue(l.settle(l.judge(l.True, n)))
	case syntax.Implies:
		return l.implication(n)
	case syntax.Iff:
		left := l.test(n.Kids[0])
		return l.BoolValue(l.Eq(left, l.test(n.Kids[1])))
	case syntax.Result:
		return l.frame.result
	case syntax.Old, syntax.Where:
		return l.old(n)
	case syntax.Fresh:
		return l.fresh(l.eval(n.Kids[0]))
	case syntax.LoopIndex:
		if l.passes == nil {
			panic(invalid("`loop_index` is outside any `for` loop"))
		}
		return l.IntValue(l.passes)
	case syntax.ReMatch:
		return l.reMatch(n)
	case syntax.IsShape, syntax.IsValid:
		return l.isShape(n)
	}
	return unsupported("%s", constructName(n))
}

func (l *lowerer) later(n *syntax.Node) func() symbolic.Value {
	return func() symbolic.Value { return l.eval(n) }
}

func (l *lowerer) evalAll(nodes []*syntax.Node) []symbolic.Value {
	values := make([]symbolic.Value, len(nodes))
	for i, n := range nodes {
		values[i] = l.eval(n)
	}
	return values
}

// test evaluates an expression for its truth alone. An operand of `and` or `or`
// is asked for its truth once, as in CPython.
func (l *lowerer) test(n *syntax.Node) (truth *logic.Term) {
	if n.Kind != syntax.BoolOp {
		l.pointAt(n, func() { truth = l.truth(l.eval(n)) })
		return truth
	}
	first := l.test(n.Kids[0])
	second := l.False
	if n.Text == "and" {
		l.when(first, func() { second = l.test(n.Kids[1]) })
		return l.And(first, second)
	}
	l.when(l.Not(first), func() { second = l.test(n.Kids[1]) })
	return l.Or(first, second)
}

// local reads a variable. From a nested scope, one with no value may raise a plain NameError.
func (l *lowerer) local(name string) symbolic.Value {
	v, reason := l.variable(l.state.locals, name), "`"+name+"` has no value"
	if l.catching && !l.inClause && (l.frame.closure || len(l.shadowed) > 0) {
		l.throwIf(l.IsUnbound(l.Narrow(v, l.state.known)), l.thrownHere("builtins.NameError", false, reason))
	}
	return l.bound(v, "UnboundLocalError", reason)
}

// bound raises if a variable or field has no value.
func (l *lowerer) bound(v symbolic.Value, class, message string) symbolic.Value {
	if len(v) == 1 && v[0].Kind() != types.Unbound {
		return v
	}
	var set symbolic.Value
	for _, c := range l.Narrow(v, l.state.known) {
		if c.Kind() == types.Unbound {
			l.raiseIf(c.When, class, message)
		} else {
			set = append(set, c)
		}
	}
	if len(set) == 0 {
		return l.stop()
	}
	return set
}

func (l *lowerer) shortCircuit(n *syntax.Node) symbolic.Value {
	left := l.eval(n.Kids[0])
	decided := l.truth(left)
	if n.Text == "and" {
		decided = l.Not(decided)
	}
	return l.branch(decided, func() symbolic.Value { return l.Narrow(left, l.state.known) }, l.later(n.Kids[1]))
}

func (l *lowerer) comparisons(left symbolic.Value, rest []*syntax.Node) symbolic.Value {
	op := rest[0].Text
	if operand := rest[0].Kids[0]; len(rest) == 1 && (op == "in" || op == "not in") && isLazy(operand) {
		return l.BoolValue(l.Eq(l.among(left, operand), l.Bool(op == "in")))
	}
	right := l.eval(rest[0].Kids[0])
	holds := l.compare(op, left, right)
	if len(rest) == 1 {
		return l.BoolValue(holds)
	}
	others := l.False
	l.when(holds, func() { others = l.condition(l.comparisons(right, rest[1:])) })
	return l.BoolValue(l.And(holds, others))
}

// implication is `not P or Q`.
func (l *lowerer) implication(n *syntax.Node) symbolic.Value {
	if n.Text != "" {
		l.axioms["implies(p, q) is `not p or q`"] = true
	}
	premise := l.test(n.Kids[0])
	return l.branch(premise, l.later(n.Kids[1]), func() symbolic.Value { return l.BoolValue(l.True) })
}

func (l *lowerer) walrus(n *syntax.Node) symbolic.Value {
	if len(l.shadowed) > 0 {
		unsupported("`:=` inside a comprehension")
	}
	v := l.eval(n.Kids[1])
	l.assign(n.Kids[0], v)
	return v
}

var constructNames = map[syntax.Kind]string{
	syntax.Complex: "a complex number", syntax.Ellipsis: "`...` as a value",
	syntax.Generator: "a generator expression as a value", syntax.Starred: "`*` unpacking here", syntax.DoubleStarred: "`**` unpacking",
	syntax.Await: "`await`", syntax.Yield: "`yield`", syntax.YieldFrom: "`yield from`", syntax.Slice: "a slice as a value",
	syntax.Import: "an import inside a function", syntax.FromImport: "an import inside a function",
	syntax.TypeAlias: "a `type` statement inside a function", syntax.AsyncDef: "`async def`", syntax.ClassDef: "a class inside a function",
}

func constructName(n *syntax.Node) string {
	if name, ok := constructNames[n.Kind]; ok {
		return name
	}
	return "`" + syntax.Print(n) + "`"
}
