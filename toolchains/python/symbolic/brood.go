package symbolic

import (
	"strconv"

	"axbuild/toolchains/logic"
)

// A brood is the objects that the passes of a comprehension made.
type brood struct {
	// pass is the bound variable at that depth, and heap is what the pass left.
	pass  *logic.Term
	depth int
	heap  *Heap
	birth logic.Interval
}

// Adopt adds to a heap the objects made since an epoch by every pass of a
// comprehension. Each pass ended in the inner heap, in which the variable is free,
// and changed nothing but its own objects.
func (w *World) Adopt(h, inner *Heap, pass *logic.Term, since int) *Heap {
	if inner == h {
		return h
	}
	return &Heap{prior: h, brood: &brood{pass, len(w.Bound), inner, logic.Interval{Low: since + 1, High: w.Now}}}
}

// passOf is the value that the bound variable at a depth had when an object was made.
func (w *World) passOf(ref *logic.Term, depth int, sort logic.Sort) *logic.Term {
	return w.Function("pass "+strconv.Itoa(depth)+" "+string(sort), sort, ref)
}

// notePass makes the objects of different passes differ.
func (w *World) notePass(ref *logic.Term) *logic.Term {
	for depth, variable := range w.Bound {
		w.Attach(ref, w.Eq(w.passOf(ref, depth, variable.Sort), variable))
	}
	return ref
}

func (w *World) readBrood(h *Heap, place Place, ref *logic.Term) Contents {
	b := h.brood
	belongs := w.And(w.BornAfter(ref, b.birth.Low-1), w.Not(w.BornAfter(ref, b.birth.High)))
	if belongs == w.False {
		return w.Read(h.prior, place, ref)
	}
	pass := w.passOf(ref, b.depth, logic.Int)
	if belongs == w.True && ref.Form == logic.Symbol && len(ref.Args) > b.depth {
		pass = ref.Args[b.depth]
	}
	made, rewrite := w.Read(b.heap, place, ref), w.Substitution(b.pass, pass)
	made = Contents{made.Sequence.mapTerms(rewrite), made.Table.mapTerms(rewrite), MapTerms(made.Value, rewrite), rewrite(made.Stale)}
	return w.mergeContents(belongs, made, w.Read(h.prior, place, ref))
}
