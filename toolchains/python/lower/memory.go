package lower

import (
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/types"
)

const staleMessage = "this `%s` may be the same object as a container of another type that has been changed"

// peek is what a container holds now, stale or not.
func (l *lowerer) peek(a symbolic.Atom) symbolic.Contents {
	heap := a.Snapshot
	if heap == nil {
		heap = l.state.heap
	}
	return l.Read(heap, symbolic.Place{Type: a.Type}, a.Term)
}

// contents is what a container holds now.
func (l *lowerer) contents(a symbolic.Atom) symbolic.Contents {
	if l.forbidden != nil && l.forbidden.Kind() == a.Kind() {
		l.within(l.Not(l.Eq(a.Term, l.forbidden.Term)), "changing a container by way of code that reads it")
	}
	c := l.peek(a)
	l.check(l.Not(c.Stale), program.KindType, staleMessage, a.Type)
	if a.Snapshot == nil {
		return c
	}
	freeze := func(v symbolic.Value) symbolic.Value { return symbolic.Freeze(v, a.Snapshot) }
	if c.Sequence != nil {
		c.Sequence = c.Sequence.Map(freeze)
	} else if a.Kind() == types.Dict {
		c.Table = c.Table.MapValues(freeze)
	}
	return c
}

func (l *lowerer) newReference() *logic.Term {
	if l.importing {
		return l.NewConstantObject()
	}
	return l.NewObject()
}

// allocate makes a container.
func (l *lowerer) allocate(t *types.Type, contents symbolic.Contents) symbolic.Atom {
	a := symbolic.Atom{Type: t, Term: l.newReference()}
	l.state.heap = l.Store(l.state.heap, symbolic.Place{Type: t}, a.Term, contents)
	return a
}

// overwrite gives a container new contents.
func (l *lowerer) overwrite(a symbolic.Atom, contents symbolic.Contents, keepsLength bool) {
	if a.Snapshot != nil {
		unsupported("a change to a constant or to a value from `old`")
	}
	l.write(symbolic.Place{Type: a.Type}, a.Term, contents, keepsLength)
}

func (l *lowerer) write(place symbolic.Place, ref *logic.Term, contents symbolic.Contents, keepsLength bool) {
	if l.dead() {
		return
	}
	region := l.Only(place, ref)
	region.KeepsLength = keepsLength
	l.permit(region, ref)
	l.state.heap = l.Store(l.state.heap, place, ref, contents)
}

// permit notes a write to a region, and checks that the frame allows it. The
// sample is the region's one object, or else a new symbol.
func (l *lowerer) permit(region symbolic.Region, sample *logic.Term) {
	if l.readOnly != nil && l.Touches(region, symbolic.Until(*l.readOnly)) {
		if l.inClause && !l.Touches(region, logic.Interval{Low: *l.readOnly + 1, High: logic.Always.High}) {
			panic(invalid("a clause may not change anything, but this changes " + describe(region.Place)))
		}
		unsupported("a change to %s while a clause, a constant or a comprehension is evaluated", describe(region.Place))
	}
	l.writes = append(l.writes, region)
	if !l.Touches(region, symbolic.Until(0)) {
		return
	}
	if (region.Field == "" || region.Keyed) && !slices.ContainsFunc(l.overwritten, func(p symbolic.Place) bool { return p.Key() == region.Key() }) {
		l.overwritten = append(l.overwritten, region.Place)
	}
	for _, licence := range l.allowed {
		allowed := l.Or(l.BornAfter(sample, 0), l.In(l.union(licence.regions, region.Place), sample))
		l.check(l.Implies(l.In(region, sample), allowed), program.KindFrame, licence.message, describe(region.Place))
	}
}

func describe(place symbolic.Place) string {
	if place.Field == "" {
		return "a `" + place.Type.String() + "`"
	}
	return "`" + types.ShortName(place.Field) + "`"
}

// checkIntact checks that code which trusts annotations can be given these values.
func (l *lowerer) checkIntact(values []symbolic.Value, globals []string) {
	if len(l.overwritten) == 0 {
		return
	}
	for _, region := range l.reachable(values, globals) {
		if slices.ContainsFunc(l.overwritten, region.Rivals) {
			sample := l.Unknown("any", logic.Int)
			stale := l.Read(l.state.heap, region.Place, sample).Stale
			l.check(l.Not(l.And(l.In(region, sample), stale)), program.KindType, staleMessage, region.Type)
		}
	}
}
