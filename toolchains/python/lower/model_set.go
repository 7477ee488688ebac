package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// setModel is the model of set and frozenset.
type setModel struct{ tableModel }

// newSet makes a set or a frozenset at the current node.
func (l *lowerer) newSet(kind types.Kind, items sieve) symbolic.Value {
	return l.newTable(kind, l.batchOfMembers(items))
}

func (l *lowerer) batchOfMembers(items sieve) batch {
	b := l.batchOfKeys(items)
	if !items.unordered {
		return b
	}
	// Of 1 and True, the one that comes first stays.
	return l.batchOf(l.Blur(l.ownTable(b)))
}

// ownTable is a batch as a set of its own key type.
func (l *lowerer) ownTable(b batch) *symbolic.Table {
	return l.admitted(b, types.New(types.FrozenSet, "", l.keyTypeOf(b)))
}

// members evaluates an iterable for a set to take in.
func (l *lowerer) members(n *syntax.Node) batch {
	if isGenerator(n) {
		return l.batchOfMembers(l.drain(n))
	}
	it := l.iterable(n)
	if it.table != nil && viewName(n) != "values" && viewName(n) != "items" {
		return l.batchOf(it.table)
	}
	return l.batchOfMembers(l.sieveOf(it))
}

func (m setModel) equal(a, b symbolic.Atom) *logic.Term {
	return m.l.And(m.l.inclusions(m.l.tableOf(a), m.l.tableOf(b)))
}

func (m setModel) order(op string, a, b symbolic.Atom) *logic.Term {
	if op[0] == '>' {
		a, b = b, a
	}
	return m.isSubset(m.l.tableOf(a), m.l.tableOf(b), len(op) == 1)
}

func (m setModel) isSubset(x, y *symbolic.Table, proper bool) *logic.Term {
	subset, superset := m.l.inclusions(x, y)
	if !proper {
		return subset
	}
	holds := m.l.And(subset, m.l.Not(superset))
	m.l.assume(m.l.Implies(holds, m.l.Lt(x.Keys.Length, y.Keys.Length)))
	return holds
}

var setOperations = map[string]string{"union": "|", "intersection": "&", "difference": "-", "symmetric_difference": "^"}

var setUpdates = map[string]string{"update": "|", "intersection_update": "&", "difference_update": "-", "symmetric_difference_update": "^"}

func isSetOperator(op string) bool { return op == "|" || op == "&" || op == "-" || op == "^" }

func (m setModel) binary(op string, a, b symbolic.Atom) symbolic.Value {
	if !isSetOperator(op) {
		return m.l.badOperands(op, a, b)
	}
	return m.combine(op, a.Kind(), m.l.tableOf(a), m.l.tableOf(b))
}

func (m setModel) combine(op string, kind types.Kind, x, y *symbolic.Table) symbolic.Value {
	return m.l.newTable(kind, m.l.batchOf(m.operate(op, x, y)))
}

// operate is the members of `x op y`.
func (m setModel) operate(op string, x, y *symbolic.Table) *symbolic.Table {
	if op == "-" {
		m.l.relateSizes(x, y)
		return m.l.Restrict(x, y, false)
	}
	first, second := m.l.batchOf(x), m.l.batchOf(y)
	both := types.New(types.FrozenSet, "", types.Join(m.l.keyTypeOf(first), m.l.keyTypeOf(second)))
	x, y = m.l.admitted(first, both), m.l.admitted(second, both)
	switch op {
	case "|":
		return m.l.merged(x, y)
	case "&":
		m.l.relateSizes(x, y)
		// Which of two equal members is kept depends on the sizes of the sets.
		return m.l.Blur(m.l.Restrict(x, y, true))
	}
	return m.l.merged(m.operate("-", x, y), m.operate("-", y, x))
}

func (m setModel) inPlace(op string, a symbolic.Atom, operand symbolic.Value) (symbolic.Value, bool) {
	if a.Kind() == types.FrozenSet || !isSetOperator(op) {
		return nil, false
	}
	if b, ok := m.l.soleAtom(operand, func(b symbolic.Atom) bool { return m.l.familyOf(b) == sets }, "an operand"); ok {
		m.update(op, a, m.l.tableOf(b))
	}
	return m.l.Just(a), true
}

func (m setModel) update(op string, a symbolic.Atom, other *symbolic.Table) {
	m.replace(a, m.l.admitted(m.l.batchOf(m.operate(op, m.l.tableOf(a), other)), a.Type))
}

func (m setModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	operand := func() *symbolic.Table { return m.l.ownTable(m.l.members(m.l.plainArguments(call, 1, 1)[0])) }
	switch {
	case setOperations[name] != "":
		other := operand()
		return m.combine(setOperations[name], a.Kind(), m.l.tableOf(a), other)
	case name == "issubset", name == "issuperset", name == "isdisjoint":
		var other *symbolic.Table
		m.l.neverRaising("an exception in an iterable that `"+name+"` may leave unfinished", func() { other = operand() })
		return m.l.BoolValue(m.relation(name, m.l.tableOf(a), other))
	case a.Kind() == types.FrozenSet:
	case setUpdates[name] != "":
		var other *symbolic.Table
		m.l.operandFor(a, call, func() { other = operand() })
		m.update(setUpdates[name], a, other)
		return m.l.NoneValue()
	case name == "add", name == "discard", name == "remove":
		m.change(a, name, m.l.hashed(m.l.positional(call, 1, 1)[0]))
		return m.l.NoneValue()
	case name == "pop":
		m.l.positional(call, 0, 0)
		return m.pop(a)
	}
	return m.tableModel.method(a, name, call)
}

func (m setModel) relation(name string, x, y *symbolic.Table) *logic.Term {
	switch name {
	case "issubset":
		return m.isSubset(x, y, false)
	case "issuperset":
		return m.isSubset(y, x, false)
	}
	return m.l.everyKey(x, func(key symbolic.Value) *logic.Term { return m.l.Not(m.l.Lookup(y, key).Present) })
}

func (m setModel) change(a symbolic.Atom, name string, member symbolic.Value) {
	t := m.l.tableOf(a)
	if name == "add" {
		m.store(a, m.l.Insert(t, m.l.keyFor(a, member), nil))
		return
	}
	if name == "remove" {
		m.l.raiseIf(m.l.Not(m.l.Lookup(t, member).Present), "KeyError", "the value is not in the set")
	}
	m.store(a, m.l.Remove(t, member))
}

func (m setModel) pop(a symbolic.Atom) symbolic.Value {
	m.l.raiseIf(m.l.Not(m.truth(a)), "KeyError", "the set is empty")
	t, position := m.l.tableOf(a), m.l.Unknown("popped", logic.Int)
	m.l.assume(m.l.Below(position, t.Keys.Length))
	member := t.Keys.At(position)
	m.store(a, m.l.Remove(t, member))
	return member
}

func (l *lowerer) coerceFrozenSet(a symbolic.Atom, t *types.Type) (symbolic.Value, *logic.Term) {
	b := l.batchOf(a.Table)
	keys, fits := l.coerceAll(b.keys, t.Args[0], false)
	return l.Just(symbolic.Atom{Type: t, Table: l.TableOf(t.Args[0], keys, b.values, b.filled)}), fits
}
