// Package types reads annotations, and knows how the classes of a unit are related.
package types

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/syntax"
)

// Kind is the outermost shape of a Type.
type Kind uint8

// The kinds. Those from Static on have no annotation.
const (
	Union Kind = iota // Args are the members; with none, no value has the type
	None
	Bool
	Int
	Float
	Str
	Bytes
	Tuple     // Args are the items; Name is the class of a NamedTuple
	VarTuple  // Args is the element
	List      // Args is the element
	Set       // Args is the element
	FrozenSet // Args is the element
	Dict      // Args are the key and the value
	Object    // Name is the class
	Enum      // Name is the class
	Exception // Name is the class
	Opaque    // Name is a type variable or a foreign annotation, or empty for object and Any
	Literal   // Constant is the value
	Static    // Name is the function, class or library object that the value is
	Unbound   // a variable or field with no value yet
)

// A Type is a set of Python values. Types are immutable.
type Type struct {
	Kind     Kind
	Name     string
	Args     []*Type
	Constant *syntax.Node
	// Foreign marks an Opaque type whose annotation has no model, and says why.
	Foreign error
	// Written is the annotation of a foreign type.
	Written *syntax.Node
	// Facade marks a foreign type that has a model after all.
	Facade Facade
	// Keyed marks the Object type of a TypedDict.
	Keyed bool
	// Origins names the expressions that made containers of this type, if no
	// annotation has fixed it. It is no part of the type's identity.
	Origins []string

	key string
}

// The types that take no arguments.
var (
	NeverType   = New(Union, "")
	NoneType    = New(None, "")
	BoolType    = New(Bool, "")
	IntType     = New(Int, "")
	FloatType   = New(Float, "")
	StrType     = New(Str, "")
	BytesType   = New(Bytes, "")
	AnyType     = New(Opaque, "")
	UnboundType = New(Unbound, "")
)

// New makes a type of any kind but Literal. A union comes from Join.
func New(kind Kind, name string, args ...*Type) *Type {
	t := &Type{Kind: kind, Name: name, Args: args}
	if kind == Opaque && name != "" {
		name = "~" + name
	}
	t.key = t.spell((*Type).Key, name)
	return t
}

func literal(constant *syntax.Node) *Type {
	return &Type{Kind: Literal, Constant: constant, key: "Literal[" + syntax.Print(constant) + "]"}
}

// Key is equal for equal types.
func (t *Type) Key() string { return t.key }

// String spells the type as an annotation would.
func (t *Type) String() string {
	if t.Kind == Literal {
		return t.key
	}
	return t.spell((*Type).String, ShortName(t.Name))
}

// ShortName is a symbol without its file, or without "builtins.".
func ShortName(symbol string) string {
	if at := strings.LastIndex(symbol, "::"); at >= 0 {
		return symbol[at+2:]
	}
	return strings.TrimPrefix(symbol, "builtins.")
}

var kindNames = [...]string{
	Union: "Never", None: "None", Bool: "bool", Int: "int", Float: "float", Str: "str", Bytes: "bytes",
	Tuple: "tuple", VarTuple: "tuple", List: "list", Set: "set", FrozenSet: "frozenset", Dict: "dict",
	Opaque: "object", Unbound: "unbound",
}

func (t *Type) spell(part func(*Type) string, name string) string {
	parts := make([]string, len(t.Args))
	for i, arg := range t.Args {
		parts[i] = part(arg)
	}
	switch {
	case t.Kind == Static:
		return "type[" + name + "]"
	case name != "":
		return name
	case len(parts) == 0:
		return kindNames[t.Kind]
	case t.Kind == Union:
		return strings.Join(parts, " | ")
	case t.Kind == VarTuple:
		parts = append(parts, "...")
	}
	return kindNames[t.Kind] + "[" + strings.Join(parts, ", ") + "]"
}

// Self names the type variable that typing.Self is.
const Self = "Self"

// Generic reports whether there is a type variable in t.
func (t *Type) Generic() bool {
	return t.IsVariable() || slices.ContainsFunc(t.Args, (*Type).Generic)
}

// Mentions reports whether t, or a type among its arguments at any depth, is of that kind.
func (t *Type) Mentions(kind Kind) bool {
	return t.Kind == kind || slices.ContainsFunc(t.Args, func(arg *Type) bool { return arg.Mentions(kind) })
}

// Members lists the alternatives of a union, or else t alone.
func (t *Type) Members() []*Type {
	if t.Kind == Union {
		return t.Args
	}
	return []*Type{t}
}

// Mutable reports whether t is a list, set or dict.
func (t *Type) Mutable() bool { return t.Kind == List || t.Kind == Set || t.Kind == Dict }

// HasFields reports whether the values of t are references to objects with fields.
func (t *Type) HasFields() bool { return t.Kind == Object || t.Kind == Exception }

// Join is the union of the types.
func Join(all ...*Type) *Type {
	var members []*Type
	for _, t := range all {
		for _, member := range t.Members() {
			at, found := slices.BinarySearchFunc(members, member, func(x, y *Type) int { return strings.Compare(x.key, y.key) })
			if found {
				members[at] = Blend(members[at], member)
			} else {
				members = slices.Insert(members, at, member)
			}
		}
	}
	if slices.ContainsFunc(members, func(t *Type) bool { return t.Kind == Int }) {
		members = slices.DeleteFunc(members, func(t *Type) bool { return t.Kind == Bool })
	}
	if len(members) == 1 {
		return members[0]
	}
	return New(Union, "", members...)
}

// Blend gives one of two equal types the origins of both.
func Blend(x, y *Type) *Type {
	if x == y || len(x.Args) == 0 {
		return x
	}
	both := *x
	both.Origins = slices.Compact(slices.Sorted(slices.Values(slices.Concat(x.Origins, y.Origins))))
	both.Args = make([]*Type, len(x.Args))
	for i := range x.Args {
		both.Args[i] = Blend(x.Args[i], y.Args[i])
	}
	return &both
}

// From is t with one origin.
func (t *Type) From(origin string) *Type {
	made := *t
	made.Origins = []string{origin}
	return &made
}

// Settled is t with no origins, at any depth.
func (t *Type) Settled() *Type {
	settled := *t
	settled.Origins, settled.Args = nil, make([]*Type, len(t.Args))
	for i, arg := range t.Args {
		settled.Args[i] = arg.Settled()
	}
	return &settled
}

// Substitute replaces the type variables that have a binding.
func (t *Type) Substitute(bindings map[string]*Type) *Type {
	if bound, ok := bindings[t.Name]; ok && t.IsVariable() {
		return bound
	}
	if len(bindings) == 0 || len(t.Args) == 0 {
		return t
	}
	args := make([]*Type, len(t.Args))
	for i, arg := range t.Args {
		args[i] = arg.Substitute(bindings)
	}
	if t.Kind == Union {
		return Join(args...)
	}
	if t.Facade != "" {
		return t.Facade.Over(args[0])
	}
	return New(t.Kind, t.Name, args...)
}

// Disjoint reports whether no value evidently has both types.
func Disjoint(x, y *Type) bool {
	family := func(t *Type) Kind {
		switch t.Kind {
		case Bool:
			return Int
		case VarTuple:
			return Tuple
		case Dict, Exception:
			return Object
		}
		return t.Kind
	}
	open := func(t *Type) bool { return t.Kind == Opaque || t.Kind == Literal || t.Kind == Enum }
	for _, a := range x.Members() {
		for _, b := range y.Members() {
			if family(a) == family(b) || open(a) || open(b) {
				return false
			}
		}
	}
	return true
}
