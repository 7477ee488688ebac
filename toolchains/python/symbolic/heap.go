package symbolic

import (
	"strconv"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/types"
)

// A Place is one part that objects may have: the contents of a container seen
// at one type, a field, or a module variable.
type Place struct {
	// Field is empty for a container, and the symbol for a module variable.
	Field string
	// Type is the container's or the field's.
	Type *types.Type
	// Keyed says that the field is a key of a TypedDict.
	Keyed bool
}

// A PlaceKey is equal for equal places.
type PlaceKey struct {
	field, view string
	keyed       bool
}

// Key identifies the place.
func (p Place) Key() PlaceKey { return PlaceKey{p.Field, p.Type.Key(), p.Keyed} }

// Rivals reports whether the places are one kind of container at two types, which may be one object.
func (p Place) Rivals(q Place) bool {
	return p.Field == "" && q.Field == "" && p.Type.Kind == q.Type.Kind && p.Type.Key() != q.Type.Key()
}

// Contents is what one object has in one place.
type Contents struct {
	Sequence *Sequence // of a list
	Table    *Table    // of a dict or set
	Value    Value     // of a field or module variable
	// Stale says that the container was changed through a name of another type.
	// The rest then means nothing, and its elements may be ill-typed.
	Stale *logic.Term
}

// A Region is one place in a set of objects.
type Region struct {
	Place
	// Holds is a predicate on World.Subject.
	Holds *logic.Term
	// Fresh adds every object made since entry.
	Fresh bool
	// KeepsLength says that a write to a list leaves its length alone.
	KeepsLength bool
}

// Only is the place in one object.
func (w *World) Only(place Place, ref *logic.Term) Region {
	return Region{Place: place, Holds: w.Eq(w.Subject, ref)}
}

// In says that the object is one of the region's.
func (w *World) In(r Region, ref *logic.Term) *logic.Term {
	holds := w.Substitution(w.Subject, ref)(r.Holds)
	if r.Fresh {
		return w.Or(holds, w.BornAfter(ref, 0))
	}
	return holds
}

// Touches reports whether the region may have an object born in the interval.
func (w *World) Touches(r Region, birth logic.Interval) bool {
	probe := w.Function("probe "+strconv.Itoa(birth.Low)+" "+strconv.Itoa(birth.High), logic.Int)
	probe.Birth = birth
	return w.In(r, probe) != w.False
}

// A Heap is the latest event in the history of all objects.
//
// An object that a callee or an earlier pass of a loop made needs no event:
// nothing is known about its places in the older heap, so they may as well
// hold its contents already.
type Heap struct {
	prior *Heap // nil at entry
	store *store
	havoc *havoc
	merge *merge
	brood *brood
	reads map[read]Contents
}

type store struct {
	place    Place
	ref      *logic.Term
	contents Contents
}

type havoc struct {
	regions  []Region
	source   Source
	happened *logic.Term
}

type merge struct {
	condition *logic.Term
	then      *Heap
}

type read struct {
	place PlaceKey
	ref   *logic.Term
}

// Store gives an object new contents in one place.
func (w *World) Store(h *Heap, place Place, ref *logic.Term, contents Contents) *Heap {
	contents.Stale = w.False
	return &Heap{prior: h, store: &store{place, ref, contents}}
}

// Havoc forgets the contents of the regions. Unless happened holds, nothing was written.
func (w *World) Havoc(h *Heap, regions []Region, happened *logic.Term) *Heap {
	if len(regions) == 0 {
		return h
	}
	return &Heap{prior: h, havoc: &havoc{regions, w.NewSource("heap"), happened}}
}

// MergeHeaps is then if the condition holds, and otherwise otherwise.
func MergeHeaps(condition *logic.Term, then, otherwise *Heap) *Heap {
	if then == otherwise {
		return then
	}
	return &Heap{prior: otherwise, merge: &merge{condition, then}}
}

// Read returns what an object has in a place.
func (w *World) Read(h *Heap, place Place, ref *logic.Term) Contents {
	key := read{place.Key(), ref}
	contents, ok := h.reads[key]
	if ok {
		return contents
	}
	switch {
	case h.store != nil:
		contents = w.readStore(h, place, ref)
	case h.havoc != nil:
		contents = w.readHavoc(h, place, ref)
	case h.brood != nil:
		contents = w.readBrood(h, place, ref)
	case h.merge != nil:
		contents = w.mergeContents(h.merge.condition, w.Read(h.merge.then, place, ref), w.Read(h.prior, place, ref))
	default:
		contents = w.arbitraryContents(Source{}, place, ref)
	}
	if h.reads == nil {
		h.reads = map[read]Contents{}
	}
	h.reads[key] = contents
	return contents
}

func (w *World) readStore(h *Heap, place Place, ref *logic.Term) Contents {
	s := h.store
	switch {
	case s.place.Rivals(place):
		return w.spoil(w.Read(h.prior, place, ref), place, s.place, ref, w.And(w.Eq(ref, s.ref), w.Not(w.BornAfter(s.ref, 0))))
	case s.place.Key() != place.Key():
		return w.Read(h.prior, place, ref)
	case s.ref == ref:
		return s.contents
	}
	return w.mergeContents(w.Eq(ref, s.ref), s.contents, w.Read(h.prior, place, ref))
}

func (w *World) readHavoc(h *Heap, place Place, ref *logic.Term) Contents {
	contents := w.Read(h.prior, place, ref)
	changed, resized := w.False, w.False
	for _, r := range h.havoc.regions {
		switch {
		case r.Rivals(place):
			r.Fresh = false
			contents = w.spoil(contents, place, r.Place, ref, w.And(h.havoc.happened, w.In(r, ref)))
		case r.Key() == place.Key():
			inside := w.In(r, ref)
			if changed = w.Or(changed, inside); !r.KeepsLength {
				resized = w.Or(resized, inside)
			}
		}
	}
	if changed == w.False {
		return contents
	}
	unknown := w.arbitraryContents(h.havoc.source, place, ref)
	unknown.Stale = contents.Stale
	if unset := w.IsUnbound(contents.Value); unset != w.False {
		stays := w.Symbol(h.havoc.source.Part("unset"+w.NameFor(place.Field), ref), logic.Bool)
		unknown.Value = w.Merge(w.And(unset, stays), w.UnboundValue(), unknown.Value)
	}
	if s := unknown.Sequence; s != nil && resized != changed {
		unknown.Sequence = NewSequence(w.Ite(resized, s.Length, contents.Sequence.Length), s.At)
	}
	return w.mergeContents(changed, unknown, contents)
}

// spoil marks contents as stale if they were written through a rival place.
// Verified code sees what it makes at one type only, so the object is from
// before entry; and if no element fits both types, it was empty then.
func (w *World) spoil(contents Contents, place, rival Place, ref, written *logic.Term) Contents {
	if written = w.And(written, w.Not(w.BornAfter(ref, 0))); written == w.False {
		return contents
	}
	for i, arg := range place.Type.Args {
		if types.Disjoint(arg, rival.Type.Args[i]) {
			empty := func(p Place) *logic.Term { return w.Eq(w.Read(w.Entry, p, ref).Size(), w.Int(0)) }
			written = w.And(written, empty(place), empty(rival))
			break
		}
	}
	contents.Stale = w.Or(contents.Stale, written)
	return contents
}

// Size is the length of a container.
func (c Contents) Size() *logic.Term {
	if c.Table != nil {
		return c.Table.Keys.Length
	}
	return c.Sequence.Length
}

func (w *World) arbitraryContents(heap Source, place Place, ref *logic.Term) Contents {
	s := heap.Part("", ref)
	s.Name = w.NameFor(place.Field + " " + place.Type.Key() + heap.Name)
	s.Birth = Until(max(heap.Epoch, ref.Birth.High))
	contents := Contents{Stale: w.False}
	switch {
	case place.Field != "":
		contents.Value = w.Arbitrary(place.Type, s)
	case place.Type.Kind == types.List:
		contents.Sequence = w.ArbitrarySequence(place.Type.Args[0], s)
	default:
		contents.Table = w.ArbitraryTable(place.Type, s)
	}
	return contents
}

func (w *World) mergeContents(condition *logic.Term, x, y Contents) Contents {
	switch condition {
	case w.True:
		return x
	case w.False:
		return y
	}
	return Contents{
		Sequence: w.mergeSequences(condition, x.Sequence, y.Sequence),
		Table:    w.mergeTables(condition, x.Table, y.Table),
		Value:    w.Merge(condition, x.Value, y.Value),
		Stale:    w.Ite(condition, x.Stale, y.Stale),
	}
}
