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
	return m.And(m.inclusions(m.tableOf(a), m.tableOf(b)))
}

func (m setModel) order(op string, a, b symbolic.Atom) *logic.Term {
	if op[0] == '>' {
		a, b = b, a
	}
	return m.isSubset(m.tableOf(a), m.tableOf(b), len(op) == 1)
}

func (m setModel) isSubset(x, y *symbolic.Table, proper bool) *logic.Term {
	subset, superset := m.inclusions(x, y)
	if !proper {
		return subset
	}
	holds := m.And(subset, m.Not(superset))
	m.assume(m.Implies(holds, m.Lt(x.Keys.Length, y.Keys.Length)))
	return holds
}

var setOperations = map[string]string{"union": "|", "intersection": "&", "difference": "-", "symmetric_difference": "^"}

var setUpdates = map[string]string{"update": "|", "intersection_update": "&", "difference_update": "-", "symmetric_difference_update": "^"}

func isSetOperator(op string) bool { return op == "|" || op == "&" || op == "-" || op == "^" }

func (m setModel) binary(op string, a, b symbolic.Atom) symbolic.Value {
	if !isSetOperator(op) {
		return m.badOperands(op, a, b)
	}
	return m.combine(op, a.Kind(), m.tableOf(a), m.tableOf(b))
}

func (m setModel) combine(op string, kind types.Kind, x, y *symbolic.Table) symbolic.Value {
	return m.newTable(kind, m.batchOf(m.operate(op, x, y)))
}

// operate is the members of `x op y`.
func (m setModel) operate(op string, x, y *symbolic.Table) *symbolic.Table {
	if op == "-" {
		m.relateSizes(x, y)
		return m.Restrict(x, y, false)
	}
	first, second := m.batchOf(x), m.batchOf(y)
	both := types.New(types.FrozenSet, "", types.Join(m.keyTypeOf(first), m.keyTypeOf(second)))
	x, y = m.admitted(first, both), m.admitted(second, both)
	switch op {
	case "|":
		return m.merged(x, y)
	case "&":
		m.relateSizes(x, y)
		// Which of two equal members is kept depends on the sizes of the sets.
		return m.Blur(m.Restrict(x, y, true))
	}
	return m.merged(m.operate("-", x, y), m.operate("-", y, x))
}

func (m setModel) inPlace(op string, a symbolic.Atom, operand symbolic.Value) (symbolic.Value, bool) {
	if a.Kind() == types.FrozenSet || !isSetOperator(op) {
		return nil, false
	}
	if b, ok := m.soleAtom(operand, func(b symbolic.Atom) bool { return m.familyOf(b) == sets }, "an operand"); ok {
		m.update(op, a, m.tableOf(b))
	}
	return m.Just(a), true
}

func (m setModel) update(op string, a symbolic.Atom, other *symbolic.Table) {
	m.replace(a, m.admitted(m.batchOf(m.operate(op, m.tableOf(a), other)), a.Type))
}

func (m setModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	operand := func() *symbolic.Table { return m.ownTable(m.members(m.plainArguments(call, 1, 1)[0])) }
	switch {
	case setOperations[name] != "":
		other := operand()
		return m.combine(setOperations[name], a.Kind(), m.tableOf(a), other)
	case name == "issubset", name == "issuperset", name == "isdisjoint":
		var other *symbolic.Table
		m.neverRaising("an exception in an iterable that `"+name+"` may leave unfinished", func() { other = operand() })
		return m.BoolValue(m.relation(name, m.tableOf(a), other))
	case a.Kind() == types.FrozenSet:
	case setUpdates[name] != "":
		var other *symbolic.Table
		m.operandFor(a, call, func() { other = operand() })
		m.update(setUpdates[name], a, other)
		return m.NoneValue()
	case name == "add", name == "discard", name == "remove":
		m.change(a, name, m.hashed(m.positional(call, 1, 1)[0]))
		return m.NoneValue()
	case name == "pop":
		m.positional(call, 0, 0)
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
	return m.everyKey(x, func(key symbolic.Value) *logic.Term { return m.Not(m.Lookup(y, key).Present) })
}

func (m setModel) change(a symbolic.Atom, name string, member symbolic.Value) {
	t := m.tableOf(a)
	if name == "add" {
		m.store(a, m.Insert(t, m.keyFor(a, member), nil))
		return
	}
	if name == "remove" {
		m.raiseIf(m.Not(m.Lookup(t, member).Present), "KeyError", "the value is not in the set")
	}
	m.store(a, m.Remove(t, member))
}

func (m setModel) pop(a symbolic.Atom) symbolic.Value {
	m.raiseIf(m.Not(m.truth(a)), "KeyError", "the set is empty")
	t, position := m.tableOf(a), m.Unknown("popped", logic.Int)
	m.assume(m.Below(position, t.Keys.Length))
	member := t.Keys.At(position)
	m.store(a, m.Remove(t, member))
	return member
}

func (l *lowerer) coerceFrozenSet(a symbolic.Atom, t *types.Type) (symbolic.Value, *logic.Term) {
	b := l.batchOf(a.Table)
	keys, fits := l.coerceAll(b.keys, t.Args[0], false)
	return l.Just(symbolic.Atom{Type: t, Table: l.TableOf(t.Args[0], keys, b.values, b.filled)}), fits
}
