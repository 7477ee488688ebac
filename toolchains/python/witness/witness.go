// Package witness reads concrete Python values out of a solver's model.
package witness

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/types"
	"axbuild/toolchains/smt"
)

// Bounds on what is read. A model that needs more gives a call that may not fail.
const (
	probedItems = 6
	longestList = 5000
	mostProbes  = 2000
	smallItems  = 3
	smallNumber = 20
)

// A Reader plans which terms to ask a solver for, and then decodes its answer.
type Reader struct {
	// Probes are the terms whose values Load needs.
	Probes []*logic.Term
	// Short says that no container has more items than are probed, and Small that all is small.
	Short, Small *logic.Term

	world      *symbolic.World
	values     []smt.Sexp
	identities map[identity]int
}

type identity struct {
	kind types.Kind
	ref  string
}

// A Plan decodes one value, once the Reader has been loaded.
type Plan func() program.Value

// NewReader returns a Reader with no probes.
func NewReader(w *symbolic.World) *Reader { return &Reader{world: w, Short: w.True, Small: w.True} }

// Load takes the solver's values for the probes.
func (r *Reader) Load(values []smt.Sexp) { r.values, r.identities = values, map[identity]int{} }

func (r *Reader) probe(t *logic.Term) func() smt.Sexp {
	at := len(r.Probes)
	r.Probes = append(r.Probes, t)
	return func() smt.Sexp { return r.values[at] }
}

// Input plans to read a value as it was at entry.
func (r *Reader) Input(v symbolic.Value) Plan { return r.value(v, 0) }

func (r *Reader) value(v symbolic.Value, depth int) Plan {
	if len(v) == 0 || len(r.Probes) > mostProbes {
		return func() program.Value { return program.Value{} }
	}
	first := r.atom(v[0].Atom, depth)
	if len(v) == 1 {
		return first
	}
	chosen, others := r.probe(v[0].When), r.value(v[1:], depth)
	return func() program.Value {
		if chosen().Atom == "true" {
			return first()
		}
		return others()
	}
}

func (r *Reader) atom(a symbolic.Atom, depth int) Plan {
	w := r.world
	if a.Type.Facade != "" {
		return r.facade(a, depth)
	}
	switch a.Kind() {
	case types.Tuple, types.Object, types.Enum:
		return r.instance(a, depth)
	case types.VarTuple:
		return r.collection(program.ValueTuple, a.Sequence, nil, depth)
	case types.FrozenSet:
		return r.collection(program.ValueFrozenSet, a.Table.Keys, nil, depth)
	case types.List, types.Set, types.Dict:
		contents := w.Read(w.Entry, symbolic.Place{Type: a.Type}, a.Term)
		return r.shared(a, r.container(a.Type, contents, depth))
	}
	return r.scalar(a)
}

// facade reads a list or a dict. Its Text names the class of `collections` that is to be made of it, if any.
func (r *Reader) facade(a symbolic.Atom, depth int) Plan {
	contents := r.atom(a.Inner(), depth)
	return func() program.Value {
		v := contents()
		if f := a.Type.Facade; !f.Abstract() && v.Kind != program.ValueSame {
			v.Text = string(f)
		}
		return v
	}
}

func (r *Reader) container(t *types.Type, contents symbolic.Contents, depth int) Plan {
	switch t.Kind {
	case types.List:
		return r.collection(program.ValueList, contents.Sequence, nil, depth)
	case types.Set:
		return r.collection(program.ValueSet, contents.Table.Keys, nil, depth)
	}
	return r.collection(program.ValueDict, contents.Table.Keys, func(v symbolic.Value) symbolic.Value {
		key, _ := r.world.KeyOf(v, t.Args[0])
		return contents.Table.Find(key).Value
	}, depth)
}

// shared gives an object its identity, or refers back to its first appearance.
func (r *Reader) shared(a symbolic.Atom, contents Plan) Plan {
	ref := r.probe(a.Term)
	return func() program.Value {
		id := identity{a.Kind(), ref().String()}
		if n, seen := r.identities[id]; seen {
			return program.Value{Kind: program.ValueSame, Identity: n}
		}
		n := len(r.identities) + 1
		r.identities[id] = n
		v := contents()
		v.Identity = n
		return v
	}
}

// collection plans to read a sequence. For a dict, valueOf gives the value of a key.
func (r *Reader) collection(kind program.ValueKind, s *symbolic.Sequence, valueOf func(symbolic.Value) symbolic.Value, depth int) Plan {
	w, probed := r.world, max(1, probedItems>>depth)
	r.Short = w.And(r.Short, w.Le(s.Length, w.Int(probed)))
	r.Small = w.And(r.Small, w.Le(s.Length, w.Int(min(probed, smallItems))))
	length := r.probe(s.Length)
	items := make([][]Plan, probed)
	for i := range items {
		item := s.At(w.Int(i))
		if items[i] = []Plan{r.value(item, depth+1)}; valueOf != nil && len(item) > 0 {
			items[i] = append(items[i], r.value(valueOf(item), depth+1))
		}
	}
	return func() program.Value {
		v := program.Value{Kind: kind}
		for i := range min(longestList, small(length())) {
			for _, part := range items[min(i, probed-1)] {
				v.Items = append(v.Items, part())
			}
		}
		return v
	}
}

// Try runs f, and reports false if it plans to read something that has no model.
func Try(f func()) (done bool) {
	defer func() {
		if cause := recover(); cause != nil {
			if _, unsupported := cause.(symbolic.Unsupported); !unsupported {
				panic(cause)
			}
		}
	}()
	f()
	return true
}
