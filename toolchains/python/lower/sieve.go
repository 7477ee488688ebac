package lower

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/symbolic"
)

// A sieve is what an iterable gave, with a gap where a filter left an item out.
// Most consumers can skip the gaps, which is far cheaper than closing them.
type sieve struct {
	// slots are pairs: whether there is an item, and the item.
	slots *symbolic.Sequence
	// unordered says that the real order is unknown.
	unordered bool
	// cutShort lists the states in which a generator raised before its end; see interleaved.
	cutShort []state
}

// unrolledLength bounds the comprehensions of known length that are run pass by pass.
const unrolledLength = 32

func (l *lowerer) slot(filled *logic.Term, item symbolic.Value) symbolic.Value {
	return l.TupleValue(l.BoolValue(filled), item)
}

// part is one item of a value that is known to be a tuple of that many.
func part(tuple symbolic.Value, i int) symbolic.Value {
	if len(tuple) == 0 {
		return nil
	}
	return tuple[0].Items[i]
}

func column(tuples *symbolic.Sequence, i int) *symbolic.Sequence {
	return tuples.Map(func(tuple symbolic.Value) symbolic.Value { return part(tuple, i) })
}

func (s sieve) items() *symbolic.Sequence { return column(s.slots, 1) }

// filled gives the condition that a slot has an item.
func (l *lowerer) filled(s sieve) func(i *logic.Term) *logic.Term {
	return func(i *logic.Term) *logic.Term { return l.condition(part(s.slots.At(i), 0)) }
}

func (l *lowerer) full(items *symbolic.Sequence) sieve {
	return sieve{slots: items.Map(func(item symbolic.Value) symbolic.Value { return l.slot(l.True, item) })}
}

func (l *lowerer) single(item symbolic.Value) sieve { return l.full(l.SequenceOf(item)) }

func (l *lowerer) sieveOf(it iterator) sieve {
	s := l.full(l.snapshot(it))
	s.unordered = it.unordered
	return s
}

// listed gives a sieve a known number of slots under Options.Small.
func (l *lowerer) listed(s sieve) sieve {
	length, filled, items := s.slots.Length, l.filled(s), s.items()
	if n, ok := l.Series.Listed(length, 0); ok && length.Value == nil {
		s.slots = symbolic.NewSequence(l.Int(n), func(i *logic.Term) symbolic.Value { return l.slot(l.And(l.Lt(i, length), filled(i)), items.At(i)) })
	}
	return s
}

// filter closes the gaps in a sieve, for a consumer to which order does not matter.
func (l *lowerer) filter(s sieve) *symbolic.Sequence {
	items, _ := l.Filter(s.items(), l.filled(s))
	return items
}

// pack closes the gaps in a sieve.
func (l *lowerer) pack(s sieve) *symbolic.Sequence { return l.filter(l.ordered(s)) }

// ordered gives an unordered sieve some order about which nothing is known.
func (l *lowerer) ordered(s sieve) sieve {
	if !s.unordered {
		return s
	}
	return sieve{slots: l.Shuffle(s.slots), cutShort: s.cutShort}
}

// provided is what f gives where the condition holds, and elsewhere has only gaps.
func (l *lowerer) provided(condition *logic.Term, f func() sieve) sieve {
	s := l.full(l.SequenceOf())
	l.when(condition, func() {
		if made := f(); !l.dead() {
			s = made
		}
	})
	slots, filled, items := s.slots, l.filled(s), s.items()
	length := slots.Length
	if length.Value == nil {
		length, condition = l.Ite(condition, length, l.Int(0)), l.True
	}
	s.slots = symbolic.NewSequence(length, func(i *logic.Term) symbolic.Value { return l.slot(l.And(condition, filled(i)), items.At(i)) })
	return s
}

// transform applies a function to each item, on the terms of expand, and leaves the gaps where they are.
func (l *lowerer) transform(s sieve, f func(symbolic.Value) symbolic.Value) sieve {
	return l.expand(s, func(item symbolic.Value) sieve { return l.single(f(item)) })
}

// expand runs step on each item, and joins what it gives. The step may bind
// variables of its own, make objects and raise, but may change nothing older.
func (l *lowerer) expand(s sieve, step func(item symbolic.Value) sieve) (whole sieve) {
	pass := func(i *logic.Term) sieve {
		return l.provided(l.filled(s)(i), func() sieve { return step(part(s.slots.At(i), 1)) })
	}
	l.interleaved(s, func() {
		switch n, known := s.slots.Length.Small(); {
		case !known || n > listedLength || n > unrolledLength && !l.importing:
			whole = l.allPasses(s.slots.Length, pass)
		case s.unordered:
			l.neverRaising("an exception that depends on the order of a set", func() { whole = l.eachPass(n, pass) })
		default:
			whole = l.eachPass(n, pass)
		}
	})
	whole.unordered, whole.cutShort = whole.unordered || s.unordered, s.cutShort
	return whole
}

// eachPass runs the n passes of a comprehension one by one.
func (l *lowerer) eachPass(n int, pass func(i *logic.Term) sieve) sieve {
	whole := sieve{slots: l.SequenceOf()}
	for i := range n {
		l.inOwnScope(func() {
			made := pass(l.Int(i))
			whole.slots, whole.unordered = l.Concat(whole.slots, made.slots), whole.unordered || made.unordered
		})
	}
	return whole
}

// inOwnScope runs one pass of a comprehension on the current path.
func (l *lowerer) inOwnScope(f func()) {
	outer, locals, mark, epoch := l.context, l.state.locals, len(l.jumps), l.Now
	l.readOnly = &epoch
	f()
	l.context, l.state.locals = outer, locals
	for i := mark; i < len(l.jumps); i++ {
		l.jumps[i].locals = locals
	}
}

// allPasses runs the n passes of a comprehension at once.
func (l *lowerer) allPasses(n *logic.Term, pass func(k *logic.Term) sieve) sieve {
	made, heap, epoch := l.full(l.SequenceOf()), l.state.heap, l.Now
	var finishes *logic.Term
	var raises []thrown
	k, inside := l.forIndex(l.Int(0), n, func(k *logic.Term) {
		finishes, raises = l.aside(l.True, func() {
			made = pass(k)
			heap = l.state.heap
		})
	})
	l.raiseOneOf(l.Exists([]*logic.Term{k}, l.And(inside, l.Not(finishes))), raises)
	if heap != l.state.heap && holdsReference(l.elementType(made.slots)) {
		if l.importing || symbolic.HasSnapshotSince(made.slots.At(l.Int(0)), epoch) {
			unsupported("a long comprehension that makes containers for a constant or inside `old`")
		}
		l.state.heap = l.Adopt(l.state.heap, heap, k, epoch)
	}
	switch made.slots.Length {
	case l.Int(0):
	case l.Int(1):
		made.slots = l.tabulate(n, k, made.slots.At(l.Int(0)))
	default:
		made.slots = l.flatten(n, k, made.slots)
	}
	return made
}

// flatten joins the sequences that inner is for each k below n.
func (l *lowerer) flatten(n, k *logic.Term, inner *symbolic.Sequence) *symbolic.Sequence {
	source := l.NewSource("flat")
	symbol := func(name string, args ...*logic.Term) *logic.Term {
		return l.Symbol(source.Part(name, args...), logic.Int)
	}
	width := func(row *logic.Term) *logic.Term { return l.Substitution(k, row)(inner.Length) }
	cell := func(row, column *logic.Term) symbolic.Value {
		return symbolic.MapTerms(inner.At(column), l.Substitution(k, row))
	}
	length := l.Series.Sum(n, width)
	j, row, column := l.NewVariable("k", logic.Int), l.NewVariable("k", logic.Int), l.NewVariable("k", logic.Int)
	rowOf, columnOf, position := symbol("row", j), symbol("column", j), symbol("position", row, column)
	l.assume(l.Forall([]*logic.Term{j}, l.Implies(l.Below(j, length), l.And(
		l.Below(rowOf, n), l.Below(columnOf, width(rowOf)), l.Eq(symbol("position", rowOf, columnOf), j)))))
	found := l.And(l.Below(position, length), l.Eq(symbol("row", position), row), l.Eq(symbol("column", position), column))
	cues := append(logic.Innermost(column, symbolic.Terms(cell(row, column))...), position)
	l.assume(l.Forall([]*logic.Term{row}, l.ForallOn(column, l.Implies(l.And(l.Below(row, n), l.Below(column, width(row))), found), cues)))
	return symbolic.NewSequence(length, func(j *logic.Term) symbolic.Value { return cell(symbol("row", j), symbol("column", j)) })
}
