package lower

import (
	"maps"
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/types"
)

// placeOf is where instances keep a field.
func (l *lowerer) placeOf(f types.Field) symbolic.Place {
	place, err := l.FieldPlace(f)
	if err != nil {
		unsupported("%v", err)
	}
	return place
}

func (l *lowerer) readField(a symbolic.Atom, class string, f types.Field) symbolic.Value {
	if f.Shared {
		return l.classAttribute(f)
	}
	place := l.placeOf(f)
	if f.Guessed && f.Type != nil {
		l.axioms["`"+types.ShortName(f.Typed.ID)+"."+f.Name+"` has no annotation, and is taken to have the type `"+place.Type.String()+"`"] = true
	}
	v := l.bound(l.Read(l.state.heap, place, a.Term).Value, "AttributeError", "`"+f.Name+"` has not been set")
	l.assumeValidated(class, f, v)
	return v
}

func (l *lowerer) writeField(a symbolic.Atom, f types.Field, v symbolic.Value) {
	if f.Shared {
		unsupported("a store to the class constant `%s`", f.Name)
	}
	place := l.placeOf(f)
	l.write(place, a.Term, symbolic.Contents{Value: l.as(v, place.Type, "the value of `"+f.Name+"`")}, false)
}

// classAttribute is the value that a class body gave to a name. A mutable one may have been changed since.
func (l *lowerer) classAttribute(f types.Field) symbolic.Value {
	if !f.Rebound {
		if v := l.constant(f.Valued.ID, f.Value); v != nil && !l.changeable(symbolic.TypeOf(v)) {
			return v
		}
	}
	source := symbolic.Source{Name: l.NameFor(f.Valued.ID + " " + f.Name), Birth: symbolic.Until(0)}
	return l.Arbitrary(l.placeOf(f).Type, source)
}

// fieldsOf lists the places that an object of a type may have. One with no model can never be used, so it is left out.
func (l *lowerer) fieldsOf(t *types.Type) []symbolic.Place {
	if !t.HasFields() || l.unit.Classes[t.Name] == nil {
		return nil
	}
	var places []symbolic.Place
	for _, class := range l.Types.Family(t.Name) {
		for _, f := range l.Types.Fields(class) {
			place, err := l.FieldPlace(f)
			if err == nil && !f.Shared && !slices.ContainsFunc(places, func(p symbolic.Place) bool { return p.Key() == place.Key() }) {
				places = append(places, place)
			}
		}
	}
	return places
}

func (l *lowerer) allFields() []symbolic.Place {
	var places []symbolic.Place
	for _, class := range slices.Sorted(maps.Keys(l.unit.Classes)) {
		places = append(places, l.fieldsOf(types.New(types.Object, class))...)
	}
	return places
}

// fieldRegions is one field of the objects that a value may be, with the containers in it; or all fields, if name is empty.
func (l *lowerer) fieldRegions(v symbolic.Value, name string) []symbolic.Region {
	var all []symbolic.Region
	for _, c := range v {
		for _, place := range l.fieldsOf(c.Type) {
			if name != "" && place.Field != name {
				continue
			}
			regions := []symbolic.Region{l.Only(place, c.Term)}
			if holdsContainer(place.Type) {
				regions = append(regions, l.containerRegions(l.Read(l.state.heap, place, c.Term).Value, 0)...)
			}
			for _, r := range regions {
				r.Holds = l.And(c.When, r.Holds)
				all = append(all, r)
			}
		}
	}
	return all
}

// namedField is fieldRegions for an entry of a modifies clause.
func (l *lowerer) namedField(v symbolic.Value, name string, declared bool) []symbolic.Region {
	named := func(c symbolic.Case) bool {
		return l.unit.Classes[c.Type.Name] != nil && slices.ContainsFunc(l.Types.Family(c.Type.Name), func(class string) bool {
			_, ok := l.Types.Field(class, name)
			return ok
		})
	}
	if declared && len(v) > 0 && !slices.ContainsFunc(v, named) {
		if slices.ContainsFunc(v, func(c symbolic.Case) bool { return c.Kind() == types.Opaque || l.hasMethod(c.Type.Name, name) }) {
			unsupported("`%s` in a `modifies` clause, as it is no field", name)
		}
		panic(invalid("`" + symbolic.TypeOf(v).String() + "` has no field `" + name + "`"))
	}
	regions := l.fieldRegions(v, name)
	for _, c := range v {
		for i, f := range l.tupleFields(c.Type) {
			if f.Name == name {
				regions = append(regions, l.containerRegions(c.Items[i], 0)...)
			}
		}
	}
	return regions
}

func (l *lowerer) hasMethod(class, name string) bool {
	return slices.ContainsFunc(l.Types.Ancestry(class), func(c *program.Class) bool { return c.Methods[name] != "" })
}

// ownFields is what a constructor may change without saying so.
func (l *lowerer) ownFields(fn *program.Function) []symbolic.Region {
	if !isConstructor(fn) {
		return nil
	}
	var regions []symbolic.Region
	for _, c := range l.self() {
		for _, place := range l.fieldsOf(c.Type) {
			regions = append(regions, l.Only(place, c.Term))
		}
	}
	return regions
}

// self is the receiver of the current frame's method.
func (l *lowerer) self() symbolic.Value {
	if len(l.frame.function.Params.Kids) == 0 {
		unsupported("a method with no parameter for its receiver")
	}
	return l.variable(l.frame.params, l.frame.function.Params.Kids[0].Text)
}
