package link

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/syntax"
)

// A storedType is the type of what a store puts in a field or a variable: an
// encoded annotation, or one of the constants below.
type storedType string

const (
	notEvident storedType = ""
	// keepsType is for a value that is computed from the old one.
	keepsType storedType = "="
	deletes   storedType = "del"
)

func encodeType(annotation *syntax.Node) storedType {
	if annotation == nil || contains(annotation, syntax.Unresolved) {
		return notEvident
	}
	data, err := renumber(annotation, 0).MarshalBinary()
	if err != nil {
		return notEvident
	}
	return storedType(data)
}

// withType adds a type to a sorted set.
func withType(types []storedType, stored storedType) []storedType {
	at, found := slices.BinarySearch(types, stored)
	if found {
		return types
	}
	return slices.Insert(types, at, stored)
}

// unionOf gives the union of the evident types, or nil, and reports whether there is any other.
func unionOf(types []storedType) (union *syntax.Node, guessed bool) {
	for _, stored := range types {
		decoded := &syntax.Node{}
		switch {
		case stored == keepsType || stored == deletes:
		case decoded.UnmarshalBinary([]byte(stored)) != nil:
			guessed = true
		case union == nil:
			union = decoded
		default:
			union = syntax.New(syntax.Binary, "|", union, decoded)
		}
	}
	return union, guessed
}

// typeStored gives the type that a statement stores in a target. The value is nil if it is not known.
func (s *survey) typeStored(statement, target, value *syntax.Node) storedType {
	switch {
	case statement.Kind == syntax.Delete, isDeletion(statement):
		return deletes
	case statement.Kind == syntax.AnnAssign:
		return encodeType(statement.Kids[1])
	case statement.Kind == syntax.AugAssign:
		return s.typeUpdated(statement.Text, statement.Kids[1])
	case value == nil:
		return notEvident
	case value.Kind == syntax.Binary && sameName(value.Kids[0], target):
		return s.typeUpdated(value.Text, value.Kids[1])
	}
	return encodeType(s.evidentType(value, s.paramType))
}

func isDeletion(call *syntax.Node) bool {
	return call.Kind == syntax.Call && (builtinOf(call.Kids[0]) == "delattr" || call.Kids[0].Text == "__delattr__")
}

func sameName(a, b *syntax.Node) bool {
	for a.Kind == syntax.Attribute && b.Kind == syntax.Attribute && a.Text == b.Text {
		a, b = a.Kids[0], b.Kids[0]
	}
	return isKind(a, syntax.Name, syntax.Ref) && a.Kind == b.Kind && a.Text == b.Text
}

func (s *survey) typeUpdated(operator string, operand *syntax.Node) storedType {
	switch {
	case operator == "**":
		return notEvident
	case operator == "/", builtinOf(s.evidentType(operand, s.paramType)) == "float":
		return encodeType(ref("builtins.float"))
	}
	return keepsType
}

// paramType gives the annotation of a parameter that the function in hand never rebinds, or nil.
func (s *survey) paramType(name string) *syntax.Node {
	if s.isShadowed(name) {
		return nil
	}
	return s.annotations[name]
}

func noParams(string) *syntax.Node { return nil }

// evidentType gives the type that a resolved value plainly has, or nil.
func (r *resolver) evidentType(value *syntax.Node, paramType func(string) *syntax.Node) *syntax.Node {
	switch {
	case evidentClass(value) != "":
		return ref("builtins." + evidentClass(value))
	case value.Kind == syntax.None:
		return value
	case value.Kind == syntax.Name:
		return paramType(value.Text)
	case value.Kind == syntax.Call:
		return r.evidentResult(value, paramType)
	case value.Kind == syntax.Ref && r.kindOf(value.Text) == meansConstant:
		if v := r.variable(value.Text); v.Type != nil || v.Value == nil || v.Value.Kind == syntax.Ref || v.Value.Kind == syntax.Binary {
			return v.Type
		}
		return r.evidentType(r.variable(value.Text).Value, noParams)
	case value.Kind == syntax.Attribute && r.isEnum(symbolOf(value.Kids[0])) && !strings.HasPrefix(value.Text, "_"):
		return value.Kids[0]
	case value.Kind == syntax.Binary && words(" + - * // % ").has(value.Text):
		if left := r.evidentType(value.Kids[0], paramType); words(" int float str ").has(builtinOf(left)) &&
			symbolOf(left) == symbolOf(r.evidentType(value.Kids[1], paramType)) {
			return left
		}
	case value.Kind == syntax.BoolOp && value.Text == "or":
		return r.evidentChoice(withoutNone(r.evidentType(value.Kids[0], paramType)), value.Kids[1], paramType)
	case value.Kind == syntax.IfExp:
		return r.evidentBranches(value, paramType)
	case value.Kind == syntax.Unary && value.Text == "not":
		return ref("builtins.bool")
	}
	return nil
}

func (r *resolver) evidentResult(call *syntax.Node, paramType func(string) *syntax.Node) *syntax.Node {
	callee := call.Kids[0]
	switch builtin := builtinOf(callee); {
	case words(" int float str bool ").has(builtin), r.kindOf(symbolOf(callee)) == meansClass:
		return callee
	case builtin == "len":
		return ref("builtins.int")
	case callee.Kind == syntax.Attribute && textMethods.has(callee.Text) && builtinOf(r.evidentType(callee.Kids[0], paramType)) == "str":
		return ref("builtins.str")
	case len(call.Kids) == 3 && (builtin == "min" || builtin == "max"):
		return r.evidentChoice(r.evidentType(call.Kids[1], paramType), call.Kids[2], paramType)
	case len(call.Kids) == 2 && words(" list dict set ").has(builtin):
		if copied := r.evidentType(call.Kids[1], paramType); headOf(copied) == callee.Text {
			return copied
		}
	}
	return nil
}

// textMethods are the methods of str that give a str.
const textMethods words = " strip lstrip rstrip lower upper casefold title capitalize replace join format removeprefix removesuffix zfill "

// evidentChoice gives the type of what is either of a type, which may be nil, or another value.
func (r *resolver) evidentChoice(first, other *syntax.Node, paramType func(string) *syntax.Node) *syntax.Node {
	if first == nil {
		return nil
	}
	if empty := emptyClass(other); empty != "" && (headOf(first) == "builtins."+empty || strings.EqualFold(headOf(first), "typing."+empty)) {
		return first
	}
	switch second := r.evidentType(other, paramType); {
	case second == nil:
		return nil
	case encodeType(first) == encodeType(second):
		return first
	default:
		return syntax.New(syntax.Binary, "|", first, second)
	}
}

// evidentBranches knows that `x if x is not None else y`, however it is put, never gives the None in x.
func (r *resolver) evidentBranches(choice *syntax.Node, paramType func(string) *syntax.Node) *syntax.Node {
	test, first, other := choice.Kids[0], choice.Kids[1], choice.Kids[2]
	if test.Kind == syntax.Compare && len(test.Kids) == 2 && test.Kids[1].Kids[0].Kind == syntax.None {
		switch test.Kids[1].Text {
		case "is":
			test, first, other = test.Kids[0], other, first
		case "is not":
			test = test.Kids[0]
		}
	}
	narrowed := func(name string) *syntax.Node {
		if test.Kind == syntax.Name && test.Text == name {
			return withoutNone(paramType(name))
		}
		return paramType(name)
	}
	return r.evidentChoice(r.evidentType(first, narrowed), other, paramType)
}

// emptyClass names the class of `[]`, `{}` or `set()`, or is "".
func emptyClass(n *syntax.Node) string {
	switch {
	case n.Kind == syntax.List && len(n.Kids) == 0:
		return "list"
	case n.Kind == syntax.Dict && len(n.Kids) == 0:
		return "dict"
	case n.Kind == syntax.Call && len(n.Kids) == 1 && words(" list dict set ").has(builtinOf(n.Kids[0])):
		return builtinOf(n.Kids[0])
	}
	return ""
}

func withoutNone(annotation *syntax.Node) *syntax.Node {
	switch {
	case isKind(annotation, syntax.Subscript) && headOf(annotation) == "typing.Optional":
		return annotation.Kids[1]
	case isKind(annotation, syntax.Binary) && annotation.Kids[1].Kind == syntax.None:
		return annotation.Kids[0]
	}
	return annotation
}

// kindOf tells what a symbol of the workspace is. It is meansNothing for any other.
func (r *resolver) kindOf(symbol string) meaningKind {
	file, key := Split(symbol)
	if file == "" {
		return meansNothing
	}
	return r.global(file, key).kind
}

func (r *resolver) isEnum(symbol string) bool {
	file, key := Split(symbol)
	return r.kindOf(symbol) == meansClass && r.scope(file).Names[key].Enum
}
