package symbolic

import "axbuild/toolchains/logic"

// Written is a condition that holds if one place of an object was written between two heaps.
func (w *World) Written(now, since *Heap, place Place, ref *logic.Term) *logic.Term {
	known := map[*Heap]*logic.Term{since: w.False, nil: w.True}
	var upTo func(h *Heap) *logic.Term
	upTo = func(h *Heap) *logic.Term {
		if known[h] != nil {
			return known[h]
		}
		written := upTo(h.prior)
		switch {
		case h.store != nil && h.store.place.Key() == place.Key():
			written = w.Or(written, w.Eq(ref, h.store.ref))
		case h.merge != nil:
			written = w.Ite(h.merge.condition, upTo(h.merge.then), written)
		case h.havoc != nil:
			for _, r := range h.havoc.regions {
				if r.Key() == place.Key() {
					written = w.Or(written, w.And(h.havoc.happened, w.In(r, ref)))
				}
			}
		}
		known[h] = written
		return written
	}
	return upTo(now)
}
