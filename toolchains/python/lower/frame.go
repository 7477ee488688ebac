package lower

import (
	"maps"
	"slices"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// A licence is what one contract lets the target change.
type licence struct {
	regions []symbolic.Region
	message string
}

func (l *lowerer) licenceOf(fn *program.Function) licence {
	message := "this changes %s, which `modifies` may not cover"
	if !fn.Contract.Frame.Declared {
		message = "this changes %s, which the inferred frame may not cover; write a `modifies` clause"
	}
	if fn != l.target {
		return licence{l.frameRegions(fn), message}
	}
	return licence{l.changedBy(fn), message}
}

// union is the part of the regions that is in one place.
func (l *lowerer) union(regions []symbolic.Region, place symbolic.Place) symbolic.Region {
	whole := symbolic.Region{Place: place, Holds: l.False}
	for _, r := range regions {
		if r.Key() == place.Key() {
			whole.Holds = l.Or(whole.Holds, r.Holds)
		}
	}
	return whole
}

// frameRegions is what a function may change. Its frame must be the current one, in its state at entry.
func (l *lowerer) frameRegions(fn *program.Function) []symbolic.Region {
	declared := fn.Contract.Frame
	regions := l.ownFields(fn)
	if fn.Stub && !declared.Declared {
		regions = append(regions, l.reachable(l.frame.params.values(), nil)...)
		for _, param := range l.frame.params {
			if l.holdsOpaque(symbolic.TypeOf(param.Value)) {
				unsupported("passing a value of unknown type to a stub that has no `modifies` clause")
			}
		}
		return regions
	}
	for _, path := range declared.Paths {
		l.asClause(func() { l.pointAt(path, func() { regions = append(regions, l.pathRegions(path)...) }) })
	}
	if declared.Containers || declared.Everything {
		for _, place := range l.placesUnder(l.rootTypes(l.frame.params.values(), fn.Globals)) {
			if place.Field == "" || place.Keyed {
				regions = append(regions, symbolic.Region{Place: place, Holds: l.True})
			}
		}
	}
	if declared.Everything {
		for _, symbol := range slices.Sorted(maps.Keys(l.unit.Variables)) {
			if place, ok := l.variablePlace(l.unit.Variables[symbol]); ok {
				regions = append(regions, l.Only(place, l.Module))
			}
		}
	}
	if declared.Everything || len(declared.Fields) > 0 {
		for _, place := range l.allFields() {
			if declared.Everything || slices.Contains(declared.Fields, place.Field) {
				regions = append(regions, symbolic.Region{Place: place, Holds: l.True})
			}
		}
	}
	return regions
}

func (ls locals) values() []symbolic.Value {
	values := make([]symbolic.Value, len(ls))
	for i, b := range ls {
		values[i] = b.Value
	}
	return values
}

// pathRegions is what one entry of a modifies clause covers.
func (l *lowerer) pathRegions(path *syntax.Node) []symbolic.Region {
	if path.Kind == syntax.Attribute {
		return l.namedField(l.eval(path.Kids[0]), path.Text, l.frame.function.Contract.Frame.Declared)
	}
	v := l.eval(path)
	if l.frame.function.Stub && l.holdsOpaque(symbolic.TypeOf(v)) && !symbolic.TypeOf(v).Mutable() {
		unsupported("a stub that modifies a value of unknown type")
	}
	regions := slices.Concat(l.containerRegions(v, 0), l.fieldRegions(v, ""))
	if path.Kind == syntax.Ref {
		if place, ok := l.variablePlace(l.unit.Variables[path.Text]); ok {
			regions = append(regions, l.Only(place, l.Module))
		}
	}
	return regions
}

// containerRegions is the containers in a value, at any depth but not inside objects.
func (l *lowerer) containerRegions(v symbolic.Value, depth int) []symbolic.Region {
	var all []symbolic.Region
	for _, c := range v {
		c.Atom = c.Inner()
		var regions []symbolic.Region
		for _, item := range c.Items {
			regions = append(regions, l.containerRegions(item, depth)...)
		}
		if c.Type.Mutable() {
			regions = append(regions, l.Only(symbolic.Place{Type: c.Type}, c.Term))
		}
		if c.Kind() != types.Tuple && slices.ContainsFunc(c.Type.Args, holdsContainer) {
			regions = append(regions, l.nestedRegions(c.Atom, depth)...)
		}
		for _, r := range regions {
			r.Holds = l.And(c.When, r.Holds)
			all = append(all, r)
		}
	}
	return all
}

func holdsContainer(t *types.Type) bool {
	return t.Mutable() || slices.ContainsFunc(t.Args, holdsContainer)
}

func holdsReference(t *types.Type) bool { return holdsContainer(t) || len(objectsIn(t)) > 0 }

func (l *lowerer) nestedRegions(a symbolic.Atom, depth int) []symbolic.Region {
	// One variable for each depth makes equal regions equal terms, which loops rely on.
	for len(l.depthVariables) <= depth {
		l.depthVariables = append(l.depthVariables, l.NewVariable("k", logic.Int))
	}
	k, items := l.depthVariables[depth], l.storedItems(a)
	regions := l.containerRegions(items.At(k), depth+1)
	for i, r := range regions {
		regions[i].Holds = l.Exists([]*logic.Term{k}, l.And(l.Below(k, items.Length), r.Holds))
	}
	return regions
}

// storedItems is the elements of a container, or the values of a dict.
func (l *lowerer) storedItems(a symbolic.Atom) *symbolic.Sequence {
	switch a.Kind() {
	case types.VarTuple:
		return a.Sequence
	case types.FrozenSet:
		return a.Table.Keys
	case types.List:
		return l.peek(a).Sequence
	case types.Set:
		return l.peek(a).Table.Keys
	}
	return l.peek(a).Table.Values
}

// reachable covers all that can be reached from the values and module variables:
// exactly as far as the fields of the values themselves, and by type beyond that.
func (l *lowerer) reachable(values []symbolic.Value, globals []string) []symbolic.Region {
	var regions []symbolic.Region
	beyond := l.rootTypes(nil, globals)
	for _, v := range values {
		regions = slices.Concat(regions, l.containerRegions(v, 0), l.fieldRegions(v, ""))
		for _, member := range symbolic.TypeOf(v).Members() {
			inside := []*types.Type{member}
			if member.HasFields() {
				inside = nil
				for _, place := range l.fieldsOf(member) {
					inside = append(inside, place.Type)
				}
			}
			for _, t := range inside {
				beyond = append(beyond, objectsIn(t)...)
			}
		}
	}
	for _, place := range l.placesUnder(beyond) {
		regions = append(regions, symbolic.Region{Place: place, Holds: l.True})
	}
	return regions
}

func objectsIn(t *types.Type) []*types.Type {
	if t.HasFields() {
		return []*types.Type{t}
	}
	var objects []*types.Type
	for _, arg := range t.Args {
		objects = append(objects, objectsIn(arg)...)
	}
	return objects
}

func (l *lowerer) rootTypes(values []symbolic.Value, globals []string) []*types.Type {
	var roots []*types.Type
	for _, v := range values {
		roots = append(roots, symbolic.TypeOf(v))
	}
	for _, symbol := range globals {
		if l.unit.Variables[symbol] == nil {
			unsupported("a function that uses `%s`", types.ShortName(symbol))
		}
		// No function that uses a variable with no model is proved, so nothing relies on what it reaches.
		l.attempt(func() { roots = append(roots, symbolic.TypeOf(l.global(symbol))) })
	}
	return roots
}

// typesUnder lists the types of all that can be reached from values of the root types.
func (l *lowerer) typesUnder(roots []*types.Type) []*types.Type {
	var all []*types.Type
	seen := map[string]bool{}
	for pending := slices.Clone(roots); len(pending) > 0; pending = pending[1:] {
		t := pending[0]
		if seen[t.Key()] {
			continue
		}
		seen[t.Key()] = true
		all, pending = append(all, t), append(pending, t.Args...)
		for _, place := range l.fieldsOf(t) {
			pending = append(pending, place.Type)
		}
	}
	return all
}

func (l *lowerer) placesUnder(roots []*types.Type) []symbolic.Place {
	var places []symbolic.Place
	for _, t := range l.typesUnder(roots) {
		if t.Mutable() {
			places = append(places, symbolic.Place{Type: t})
		}
		places = append(places, l.fieldsOf(t)...)
	}
	return places
}

func (l *lowerer) holdsOpaque(root *types.Type) bool {
	return slices.ContainsFunc(l.typesUnder([]*types.Type{root}), func(t *types.Type) bool { return t.Kind == types.Opaque })
}
