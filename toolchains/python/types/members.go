package types

import (
	"fmt"
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A Field is an attribute as instances of one class have it.
type Field struct {
	// Field has the nearest annotation and the nearest value along the resolution order.
	program.Field
	// Typed and Valued are the classes that those come from.
	Typed, Valued *program.Class
	// Shared says that it is a constant of the class, and no part of an instance.
	Shared bool
}

// Fields lists the attributes of a class, those of its furthest ancestor first.
func (u *Universe) Fields(class string) []Field {
	if all, ok := u.fields[class]; ok {
		return all
	}
	var all []Field
	for _, owner := range slices.Backward(u.Ancestry(class)) {
		for _, own := range owner.Fields {
			at := slices.IndexFunc(all, func(f Field) bool { return f.Name == own.Name })
			if at < 0 {
				at, all = len(all), append(all, Field{Field: own, Typed: owner, Valued: owner})
			}
			all[at].override(own, owner)
		}
	}
	for i, f := range all {
		all[i].Shared = f.isShared()
	}
	if u.fields == nil {
		u.fields = map[string][]Field{}
	}
	u.fields[class] = all
	return all
}

func (f *Field) override(own program.Field, owner *program.Class) {
	switch {
	case own.Annotated, f.Type == nil && !f.Guessed:
		f.Type, f.Annotated, f.Guessed, f.Typed = own.Type, own.Annotated, own.Guessed, owner
	case !f.Annotated && owner != f.Typed && f.Type != nil && own.Type != nil:
		f.Type, f.Guessed = syntax.New(syntax.Binary, "|", f.Type, own.Type), f.Guessed || own.Guessed
	case !f.Annotated && owner != f.Typed:
		f.Guessed = true
	}
	if own.Value != nil || own.Annotated && owner.Flavor == program.Pydantic {
		f.Value, f.Valued = own.Value, owner
	}
	f.Stored, f.Rebound, f.Late = f.Stored || own.Stored, f.Rebound || own.Rebound, f.Late && own.Late
}

func (f Field) isShared() bool {
	switch marker := Head(f.Type); {
	case f.Value == nil || f.Stored || f.Rebound:
		return false
	case !f.Annotated:
		return strings.ToUpper(f.Name) == f.Name || strings.HasPrefix(f.Name, "__") || f.Name == "model_config"
	default:
		return marker == "typing.ClassVar" || marker == "typing.Final" && f.Typed.Flavor != program.Dataclass
	}
}

// Declared reports whether a generated constructor sets the field.
func (f Field) Declared() bool {
	switch f.Typed.Flavor {
	case program.Dataclass, program.NamedTuple, program.TypedDict, program.Pydantic:
		return f.Annotated && Head(f.Type) != "typing.ClassVar"
	}
	return false
}

// Head is the symbol that an expression names, subscripts or calls, if any.
func Head(n *syntax.Node) string {
	if n != nil && (n.Kind == syntax.Subscript || n.Kind == syntax.Call) {
		n = n.Kids[0]
	}
	if n == nil || n.Kind != syntax.Ref {
		return ""
	}
	return n.Text
}

// Field finds one attribute of a class.
func (u *Universe) Field(class, name string) (Field, bool) {
	all := u.Fields(class)
	if at := slices.IndexFunc(all, func(f Field) bool { return f.Name == name }); at >= 0 {
		return all[at], true
	}
	return Field{}, false
}

// FieldType is the type of what an instance holds in a field.
func (u *Universe) FieldType(f Field) (*Type, error) {
	t, err := u.declaredType(f)
	if err != nil {
		return nil, err
	}
	t = t.Substitute(map[string]*Type{Self: New(Object, f.Typed.ID)})
	if f.Late || f.Typed.Flavor == program.TypedDict && !f.required() {
		t = Join(t, UnboundType)
	}
	return t, nil
}

// declaredType is, for an instance's field with no type at all, one that takes any value and allows no use of it.
func (u *Universe) declaredType(f Field) (*Type, error) {
	if f.Type != nil {
		return u.Read(f.Type)
	}
	cause := fmt.Errorf("the field `%s`, which has no annotation", f.Name)
	plain := f.Typed.Flavor == program.Ordinary || f.Typed.Flavor == program.Dataclass
	if f.Value != nil || f.Rebound || !plain || strings.HasPrefix(f.Name, "__") {
		return nil, cause
	}
	return &Type{Kind: Opaque, Foreign: cause, key: AnyType.key}, nil
}

func (f Field) required() bool {
	n := f.Type
	for Head(n) == "typing.Annotated" && n.Kids[1].Kind == syntax.Tuple {
		n = n.Kids[1].Kids[0]
	}
	if marker := Head(n); marker == "typing.Required" || marker == "typing.NotRequired" {
		return marker == "typing.Required"
	}
	return Option(f.Typed.Header.Kids[0], "total", true)
}

// Option is the value of a True or False keyword among the kids of n.
func Option(n *syntax.Node, name string, otherwise bool) bool {
	if value := Keyword(n, name); value != nil {
		return value.Kind == syntax.True
	}
	return otherwise
}

// Keyword is the value of a keyword among the kids of n, or nil.
func Keyword(n *syntax.Node, name string) *syntax.Node {
	for _, kid := range n.Kids {
		if kid != nil && kid.Kind == syntax.Keyword && kid.Text == name {
			return kid.Kids[0]
		}
	}
	return nil
}

// Members lists the members of an enum in order.
func (u *Universe) Members(enum string) []program.Field {
	return slices.DeleteFunc(slices.Clone(u.Unit.Classes[enum].Fields), func(f program.Field) bool {
		return f.Value == nil || strings.HasPrefix(f.Name, "__") || strings.HasPrefix(f.Name, "_"+ShortName(enum)+"__")
	})
}

func (u *Universe) namedTuple(class string) (*Type, error) {
	if len(u.Family(class)) > 1 || len(u.Ancestry(class)) > 1 {
		return nil, fmt.Errorf("inheritance from the named tuple `%s`", ShortName(class))
	}
	for name := range u.Unit.Classes[class].Methods {
		if strings.HasPrefix(name, "__") && name != "__str__" && name != "__repr__" {
			return nil, fmt.Errorf("special methods of the named tuple `%s`", ShortName(class))
		}
	}
	var items []*Type
	for _, f := range u.Fields(class) {
		if f.Declared() {
			t, err := u.FieldType(f)
			if err != nil {
				return nil, err
			}
			items = append(items, t)
		}
	}
	return New(Tuple, class, items...), nil
}
