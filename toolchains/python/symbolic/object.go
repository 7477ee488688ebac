package symbolic

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/types"
)

// ClassOf is the number of an object's class; see types.Universe.Number. An instance
// of a subclass from outside the verified sources counts as one of its nearest ancestor inside.
func (w *World) ClassOf(ref *logic.Term) *logic.Term { return w.Function("class", logic.Int, ref) }

// ClassAmong says that an object's class is one of these.
func (w *World) ClassAmong(ref *logic.Term, classes []string) *logic.Term {
	among := w.False
	for _, class := range classes {
		among = w.Or(among, w.Eq(w.ClassOf(ref), w.Int(w.Types.Number(class))))
	}
	return among
}

// FieldPlace is where objects keep a field. Fields of one name and type share a place.
func (w *World) FieldPlace(f types.Field) (Place, error) {
	t, err := w.Types.FieldType(f)
	return Place{Field: f.Name, Type: t, Keyed: f.Typed.Flavor == program.TypedDict}, err
}

// IsUnbound says that a variable or field has no value.
func (w *World) IsUnbound(v Value) *logic.Term {
	return w.Test(v, func(a Atom) *logic.Term { return w.Bool(a.Kind() == types.Unbound) })
}
