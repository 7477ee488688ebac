package witness

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/types"
)

// deepestObject bounds how far fields are followed from an argument.
const deepestObject = 3

func (r *Reader) instance(a symbolic.Atom, depth int) Plan {
	switch a.Kind() {
	case types.Enum:
		position, members := r.probe(a.Term), r.world.Types.Members(a.Type.Name)
		return func() program.Value {
			member := members[max(0, min(small(position()), len(members)-1))]
			return program.Value{Kind: program.ValueMember, Text: a.Type.Name, Fields: []program.Binding{{Name: member.Name}}}
		}
	case types.Object:
		return r.shared(a, r.object(a, depth))
	}
	return r.tuple(a, depth)
}

func (r *Reader) tuple(a symbolic.Atom, depth int) Plan {
	items := make([]Plan, len(a.Items))
	for i, item := range a.Items {
		items[i] = r.value(item, depth)
	}
	return func() program.Value {
		v := program.Value{Kind: program.ValueTuple}
		for _, item := range items {
			v.Items = append(v.Items, item())
		}
		if a.Type.Name == "" {
			return v
		}
		named := program.Value{Kind: program.ValueObject, Text: a.Type.Name}
		for _, f := range r.world.Types.Fields(a.Type.Name) {
			if f.Declared() {
				named.Fields = append(named.Fields, program.Binding{Name: f.Name, Value: v.Items[len(named.Fields)]})
			}
		}
		return named
	}
}

func (r *Reader) object(a symbolic.Atom, depth int) Plan {
	w := r.world
	classes := w.Types.Family(a.Type.Name)
	if a.Type.Keyed {
		classes = classes[:1]
	}
	plans := map[int]Plan{}
	fields := map[symbolic.PlaceKey]func() (program.Value, bool){}
	for _, class := range classes {
		plans[w.Types.Number(class)] = r.fields(a, class, fields, depth)
		if defined := w.Types.Unit.Classes[class]; defined.Abstract || defined.Flavor == program.Protocol {
			r.Small = w.And(r.Small, w.Not(w.ClassAmong(a.Term, []string{class})))
		}
	}
	number := r.probe(w.ClassOf(a.Term))
	return func() program.Value {
		if plan, ok := plans[small(number())]; ok {
			return plan()
		}
		return plans[w.Types.Number(classes[0])]()
	}
}

// fields plans to read an object as an instance of one class. Planned holds what its other classes have planned.
func (r *Reader) fields(a symbolic.Atom, class string, planned map[symbolic.PlaceKey]func() (program.Value, bool), depth int) Plan {
	var places []symbolic.Place
	for _, f := range r.world.Types.Fields(class) {
		place, err := r.world.FieldPlace(f)
		if err != nil || f.Shared || depth > deepestObject {
			continue
		}
		if places = append(places, place); planned[place.Key()] == nil {
			planned[place.Key()] = r.field(place, a.Term, depth+1)
		}
	}
	return func() program.Value {
		v := program.Value{Kind: program.ValueObject, Text: class}
		for _, place := range places {
			if value, set := planned[place.Key()](); set {
				v.Fields = append(v.Fields, program.Binding{Name: place.Field, Value: value})
			}
		}
		return v
	}
}

func (r *Reader) field(place symbolic.Place, ref *logic.Term, depth int) func() (program.Value, bool) {
	w := r.world
	v := w.Read(w.Entry, place, ref).Value
	if depth > deepestObject && len(v) > 1 {
		// A chain of objects should end where reading does.
		r.Short = w.And(r.Short, w.Test(v, func(a symbolic.Atom) *logic.Term { return w.Bool(a.Kind() != types.Object) }))
	}
	unset, plan := r.probe(w.IsUnbound(v)), r.value(v, depth)
	return func() (program.Value, bool) { return plan(), unset().Atom != "true" }
}
