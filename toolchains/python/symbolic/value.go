package symbolic

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/floats"
	"axbuild/toolchains/python/types"
)

// A Value is one of several atoms. Wherever it is used, exactly one of its
// conditions holds; so code that has a Value with no cases is never reached.
type Value []Case

// A Case is the atom that a value is when a condition holds.
type Case struct {
	When *logic.Term
	Atom
}

// An Atom is a value of one known kind. Its Type is never a union or a Literal.
type Atom struct {
	// Type is complete but for a tuple's items; see TypeOf.
	Type *types.Type
	// Term is a scalar, the position of an enum's member, or a reference.
	Term *logic.Term
	// IsBool says of an int that it is really True or False.
	IsBool *logic.Term
	// Items are those of a tuple of known length.
	Items []Value
	// Sequence holds the items of any other tuple.
	Sequence *Sequence
	// Table holds the members of a frozenset.
	Table *Table
	// Snapshot, in a container from old(), is the heap that it is read from.
	Snapshot *Heap
	// Exact says that an instance is not of a subclass of its type.
	Exact bool
}

// Kind is the kind of the atom's type.
func (a Atom) Kind() types.Kind { return a.Type.Kind }

// Inner is the list or dict behind a facade, and otherwise the atom itself.
func (a Atom) Inner() Atom {
	a.Type = a.Type.Inner()
	return a
}

// Just is the value that is always this atom.
func (w *World) Just(a Atom) Value { return Value{{w.True, a}} }

// Scalar is the value of a type that one term represents.
func (w *World) Scalar(t *types.Type, term *logic.Term) Value {
	a := Atom{Type: t, Term: term}
	if t.Kind == types.Int {
		a.IsBool = w.False
	}
	return w.Just(a)
}

// IntValue is an int that is not a bool.
func (w *World) IntValue(t *logic.Term) Value { return w.Scalar(types.IntType, t) }

// FloatValue is a float. Its term is packed; see floats.Theory.
func (w *World) FloatValue(x floats.Float) Value { return w.Scalar(types.FloatType, w.Floats.Pack(x)) }

// BoolValue is a bool.
func (w *World) BoolValue(t *logic.Term) Value { return w.Scalar(types.BoolType, t) }

// NoneValue is None.
func (w *World) NoneValue() Value { return w.Just(Atom{Type: types.NoneType}) }

// UnboundValue is what a variable holds before it is assigned.
func (w *World) UnboundValue() Value { return w.Just(Atom{Type: types.UnboundType}) }

var plainTuple = types.New(types.Tuple, "")

// TupleValue is a tuple of known length.
func (w *World) TupleValue(items ...Value) Value { return w.Just(Atom{Type: plainTuple, Items: items}) }

// TypeOf is the least type of a value.
func TypeOf(v Value) *types.Type {
	members := make([]*types.Type, len(v))
	for i, c := range v {
		members[i] = c.Type
		if c.Kind() == types.Tuple && c.Type.Name == "" {
			items := make([]*types.Type, len(c.Items))
			for j, item := range c.Items {
				items[j] = TypeOf(item)
			}
			members[i] = types.New(types.Tuple, "", items...)
		}
	}
	return types.Join(members...)
}

// Test is the condition that the value's atom passes a test.
func (w *World) Test(v Value, test func(Atom) *logic.Term) *logic.Term {
	if len(v) == 1 {
		return test(v[0].Atom)
	}
	passes := w.False
	for _, c := range v {
		passes = w.Or(passes, w.And(c.When, test(c.Atom)))
	}
	return passes
}

// Merge is then if the condition holds, and otherwise otherwise.
func (w *World) Merge(condition *logic.Term, then, otherwise Value) Value {
	switch {
	case condition == w.True || len(otherwise) == 0:
		return then
	case condition == w.False || len(then) == 0:
		return otherwise
	case &then[0] == &otherwise[0]:
		return then
	}
	merged := make(Value, 0, len(then))
	for _, x := range then {
		if at := slices.IndexFunc(otherwise, x.sameShape); at >= 0 {
			y := otherwise[at]
			merged = append(merged, Case{w.Ite(condition, x.When, y.When), w.mergeAtoms(condition, x.Atom, y.Atom)})
		} else {
			merged = append(merged, Case{w.And(condition, x.When), x.Atom})
		}
	}
	for _, y := range otherwise {
		if !slices.ContainsFunc(then, y.sameShape) {
			merged = append(merged, Case{w.And(w.Not(condition), y.When), y.Atom})
		}
	}
	return merged
}

func (a Atom) sameShape(other Case) bool {
	if a.Kind() == types.Tuple {
		return other.Kind() == types.Tuple && a.Type.Name == other.Type.Name && len(a.Items) == len(other.Items)
	}
	return a.Kind() == other.Kind() && a.Type.Key() == other.Type.Key() && a.Snapshot == other.Snapshot
}

func (w *World) mergeAtoms(condition *logic.Term, x, y Atom) Atom {
	merged := Atom{Type: x.Type, Snapshot: x.Snapshot, Exact: x.Exact && y.Exact}
	if x.Kind() != types.Tuple {
		merged.Type = types.Blend(x.Type, y.Type)
	}
	if x.Term != nil {
		merged.Term = w.Ite(condition, x.Term, y.Term)
	}
	if x.IsBool != nil {
		merged.IsBool = w.Ite(condition, x.IsBool, y.IsBool)
	}
	for i := range x.Items {
		merged.Items = append(merged.Items, w.Merge(condition, x.Items[i], y.Items[i]))
	}
	merged.Sequence = w.mergeSequences(condition, x.Sequence, y.Sequence)
	merged.Table = w.mergeTables(condition, x.Table, y.Table)
	return merged
}

// Narrow drops the cases that evidently conflict with what is known.
func (w *World) Narrow(v Value, known *logic.Term) Value {
	impossible := func(c Case) bool { return w.Conflict(known, c.When) }
	if len(v) < 2 || !slices.ContainsFunc(v, impossible) {
		return v
	}
	if v = slices.DeleteFunc(slices.Clone(v), impossible); len(v) == 1 {
		v[0].When = w.True
	}
	return v
}

// Convert replaces each atom of a value by a value.
func (w *World) Convert(v Value, convert func(Atom) Value) Value {
	var whole Value
	for _, c := range slices.Backward(v) {
		whole = w.Merge(c.When, convert(c.Atom), whole)
	}
	return whole
}

// MapTerms rewrites every term in a value.
func MapTerms(v Value, rewrite func(*logic.Term) *logic.Term) Value {
	return mapCases(v, func(c *Case) {
		c.When = rewrite(c.When)
		if c.Term != nil {
			c.Term = rewrite(c.Term)
		}
		if c.IsBool != nil {
			c.IsBool = rewrite(c.IsBool)
		}
		if c.Sequence != nil {
			c.Sequence = NewSequence(rewrite(c.Sequence.Length), c.Sequence.At)
		}
		c.Table = c.Table.mapTerms(rewrite)
	})
}

// MapInts says anew of each int in a value whether it is really a bool.
func MapInts(v Value, isBool func(Atom) *logic.Term) Value {
	return mapCases(v, func(c *Case) {
		if c.IsBool != nil {
			c.IsBool = isBool(c.Atom)
		}
	})
}

// Freeze makes the containers in a value read from that heap for good.
func Freeze(v Value, heap *Heap) Value {
	return mapCases(v, func(c *Case) {
		if (c.Type.Inner().Mutable() || c.Type.Keyed) && c.Snapshot == nil {
			c.Snapshot = heap
		}
	})
}

// mapCases edits a copy of each case, inside tuples too.
func mapCases(v Value, edit func(*Case)) Value {
	v = slices.Clone(v)
	for i := range v {
		c := &v[i]
		edit(c)
		c.Items = slices.Clone(c.Items)
		for j, item := range c.Items {
			c.Items[j] = mapCases(item, edit)
		}
		if c.Sequence != nil {
			c.Sequence = c.Sequence.Map(func(item Value) Value { return mapCases(item, edit) })
		}
	}
	return v
}
