package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// tableModel is what dicts, sets and frozensets share.
type tableModel struct{ lacking }

// tableOf is what a dict, a set or a frozenset holds now.
func (l *lowerer) tableOf(a symbolic.Atom) *symbolic.Table {
	if a.Kind() == types.FrozenSet {
		return a.Table
	}
	return l.contents(a).Table
}

func (m tableModel) length(a symbolic.Atom) *logic.Term { return m.l.tableOf(a).Keys.Length }

func (m tableModel) truth(a symbolic.Atom) *logic.Term { return m.l.Lt(m.l.Int(0), m.length(a)) }

func (m tableModel) contains(a symbolic.Atom, item symbolic.Value) *logic.Term {
	return m.l.Lookup(m.l.tableOf(a), m.l.hashed(item)).Present
}

func (m tableModel) iterate(a symbolic.Atom) iterator { return m.l.entries(a, "keys") }

// store gives a dict or a set the table that one Insert or Remove made of its own.
func (m tableModel) store(a symbolic.Atom, t *symbolic.Table) {
	m.l.overwrite(a, symbolic.Contents{Table: t}, false)
}

// replace gives a dict or a set any other table.
func (m tableModel) replace(a symbolic.Atom, t *symbolic.Table) {
	m.store(a, m.l.Replacing(m.l.tableOf(a), t))
}

func (m tableModel) method(a symbolic.Atom, name string, call *syntax.Node) symbolic.Value {
	switch {
	case name == "copy":
		m.l.positional(call, 0, 0)
		return m.l.copyTable(a.Kind(), a)
	case name == "clear" && a.Type.Mutable():
		m.l.positional(call, 0, 0)
		m.replace(a, m.l.EmptyTable(a.Type.Args[0]))
		return m.l.NoneValue()
	}
	return m.lacking.method(a, name, call)
}

// hashed raises if a value cannot be a key, and returns the cases that can.
func (l *lowerer) hashed(v symbolic.Value) symbolic.Value {
	return l.each(v, func(a symbolic.Atom) symbolic.Value {
		switch a.Kind() {
		case types.List, types.Dict:
			return l.raise("TypeError", "a "+a.Type.String()+" cannot be hashed")
		case types.Tuple:
			items := make([]symbolic.Value, len(a.Items))
			for i, item := range a.Items {
				items[i] = l.hashed(item)
			}
			a.Items = items
		}
		return l.Just(a)
	})
}

// keyFor readies a value to be stored as a key of a container.
func (l *lowerer) keyFor(container symbolic.Atom, v symbolic.Value) symbolic.Value {
	return l.admit(l.hashed(v), container.Type, 0)
}

// tableType is the type of a dict, a set or a frozenset made at the current node, given the least types of its parts.
func (l *lowerer) tableType(kind types.Kind, key, value *types.Type) *types.Type {
	switch kind {
	case types.FrozenSet:
		return types.New(kind, "", key)
	case types.Set:
		return l.displayType(types.New(kind, "", key))
	}
	return l.displayType(types.New(kind, "", key, value))
}

// holding makes a dict, a set or a frozenset of a table that suits its type.
func (l *lowerer) holding(t *types.Type, table *symbolic.Table) symbolic.Value {
	switch {
	case l.dead():
		return nil
	case t.Kind == types.FrozenSet:
		return l.Just(symbolic.Atom{Type: t, Table: table})
	}
	return l.Just(l.allocate(t, symbolic.Contents{Table: table}))
}

// A batch is keys and values on their way into a table.
type batch struct {
	keys, values *symbolic.Sequence
	filled       func(i *logic.Term) *logic.Term
	// table is set if the keys are those of one.
	table *symbolic.Table
}

func (l *lowerer) batchOf(t *symbolic.Table) batch {
	return batch{t.Keys, t.Values, func(*logic.Term) *logic.Term { return l.True }, t}
}

func (l *lowerer) batchOfKeys(s sieve) batch {
	keys := s.items()
	return batch{keys: keys, values: keys.Map(func(symbolic.Value) symbolic.Value { return nil }), filled: l.filled(s)}
}

// admitted is a batch as the contents of a container of that type.
func (l *lowerer) admitted(b batch, t *types.Type) *symbolic.Table {
	keys, values := l.admitAll(b.keys, t, 0), b.values
	same := b.table != nil && b.table.KeyType.Key() == t.Args[0].Key()
	if t.Kind == types.Dict {
		values = l.admitAll(values, t, 1)
		same = same && l.elementType(values).Key() == l.elementType(b.values).Key()
	}
	switch {
	case same && t.Kind == types.Dict:
		return b.table
	case same:
		return b.table.MapValues(func(symbolic.Value) symbolic.Value { return nil })
	case t.Kind != types.Dict:
		values = values.Map(func(symbolic.Value) symbolic.Value { return nil })
	}
	return l.TableOf(t.Args[0], keys, values, b.filled)
}

// newTable makes a dict, a set or a frozenset of batches at the current node.
func (l *lowerer) newTable(kind types.Kind, batches ...batch) symbolic.Value {
	if l.dead() {
		return nil
	}
	key, value := types.NeverType, types.NeverType
	for _, b := range batches {
		key, value = types.Join(key, l.keyTypeOf(b)), types.Join(value, l.elementType(b.values))
	}
	t := l.tableType(kind, key, value)
	whole := l.EmptyTable(t.Args[0])
	for i, b := range batches {
		if more := l.admitted(b, t); i == 0 {
			whole = more
		} else {
			whole = l.merged(whole, more)
		}
	}
	return l.holding(t, whole)
}

func (l *lowerer) keyTypeOf(b batch) *types.Type {
	if b.table != nil && b.keys.Length != l.Int(0) {
		return b.table.KeyType
	}
	return l.elementType(b.keys)
}

func (l *lowerer) copyTable(kind types.Kind, a symbolic.Atom) symbolic.Value {
	return l.newTable(kind, l.batchOf(l.tableOf(a)))
}

// merged is Union, with what is known of its size.
func (l *lowerer) merged(x, y *symbolic.Table) *symbolic.Table {
	l.relateSizes(y, x)
	return l.Union(x, y)
}

// relateSizes says that the keys which two tables share count the same from either side.
func (l *lowerer) relateSizes(x, y *symbolic.Table) {
	shared := l.Overlap(x, y)
	if shared.Value != nil {
		return
	}
	// As a fact, it costs nothing until a size is asked for. The new symbol confines it to this path.
	reached := l.Maybe()
	l.assume(reached)
	l.Attach(shared, l.Implies(reached, l.Eq(shared, l.Overlap(y, x))))
}

// keysOf iterates over the keys of a table that cannot change.
func (l *lowerer) keysOf(t *symbolic.Table) iterator {
	it := l.over(t.Keys)
	it.table, it.under = t, func(key symbolic.Value) symbolic.Value { return key }
	return it
}

// everyKey tests each key of a table in turn, until one fails.
func (l *lowerer) everyKey(t *symbolic.Table, test func(key symbolic.Value) *logic.Term) *logic.Term {
	return l.settle(l.judgeEach(l.keysOf(t), func(key symbolic.Value) judgement {
		return l.judgeBy(l.True, func() *logic.Term { return test(key) })
	}))
}

// included says that each key of x is one of y.
func (l *lowerer) included(x, y *symbolic.Table) *logic.Term {
	return l.everyKey(x, func(key symbolic.Value) *logic.Term { return l.Lookup(y, key).Present })
}

// inclusions says whether the keys of x are among those of y, and the reverse.
func (l *lowerer) inclusions(x, y *symbolic.Table) (subset, superset *logic.Term) {
	if x.Keys == y.Keys {
		return l.True, l.True
	}
	subset, superset = l.included(x, y), l.included(y, x)
	l.assume(l.Implies(subset, l.Le(x.Keys.Length, y.Keys.Length)))
	l.assume(l.Implies(superset, l.Le(y.Keys.Length, x.Keys.Length)))
	return subset, superset
}

func (l *lowerer) tableDisplay(n *syntax.Node) symbolic.Value {
	if n.Kind == syntax.Set {
		return l.newSet(types.Set, l.full(l.spread(n.Kids)))
	}
	var batches []batch
	var run []symbolic.Value
	flush := func() {
		if len(run) > 0 {
			batches, run = append(batches, l.batchOfPairs(l.full(l.SequenceOf(run...)))), nil
		}
	}
	for _, item := range n.Kids {
		if item.Kind == syntax.Pair {
			run = append(run, l.produce(item))
			continue
		}
		flush()
		batches = append(batches, l.batchOfDict(l.eval(item.Kids[0])))
	}
	flush()
	return l.newTable(types.Dict, batches...)
}

// soleAtom is the atom of a value that an operation takes in one shape only. It
// is false if the path is dead. The other cases must be ruled out.
func (l *lowerer) soleAtom(v symbolic.Value, fits func(symbolic.Atom) bool, what string) (a symbolic.Atom, ok bool) {
	for _, c := range l.Narrow(v, l.state.known) {
		if !ok && fits(c.Atom) {
			a, ok = c.Atom, true
		} else {
			l.within(l.Not(c.When), "%s of type `%s`", what, c.Type)
		}
	}
	if !ok {
		l.stop()
	}
	return a, ok
}
