package link

import (
	"maps"
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// Python leaves the 0 in `total: float = 0` an int. So a float field also holds each int literal
// that its own class gives it, and all code that reads the field is proved for those too.

// intLiterals notes the int literals that the class body and the methods give to fields annotated as float.
func (r *classReader) intLiterals() {
	if !slices.ContainsFunc(r.outline.Fields, isFloatField) {
		return
	}
	note := func(name string, value *syntax.Node) {
		field := ownField(&r.outline.Class, name)
		if value == nil || evidentClass(value) != "int" || field == nil || !isFloatField(*field) {
			return
		}
		if r.outline.Ints == nil {
			r.outline.Ints = map[string][]storedType{}
		}
		r.outline.Ints[name] = withType(r.outline.Ints[name], encodeType(syntax.New(syntax.Subscript, "", ref("typing.Literal"), value)))
	}
	for _, field := range r.outline.Fields {
		note(field.Name, field.Value)
	}
	for _, method := range r.methods {
		syntax.Walk(method.Body, func(n *syntax.Node) bool {
			if !isKind(n, syntax.Assign, syntax.AnnAssign) {
				return true
			}
			for _, target := range syntax.Targets(n) {
				if target.Kind == syntax.Attribute {
					note(target.Text, orDefault(boundValue(n), method.Params))
				}
			}
			return true
		})
	}
}

func isFloatField(field program.Field) bool { return builtinOf(withoutNone(field.Type)) == "float" }

// orDefault gives the default of the parameter that a value names, and otherwise the value.
func orDefault(value, params *syntax.Node) *syntax.Node {
	for _, param := range params.Kids {
		if isKind(value, syntax.Name) && param.Text == value.Text {
			return param.Kids[1]
		}
	}
	return value
}

// withInts widens the type of a field, unless a library would check it.
func withInts(field program.Field, outline *Outline, flavor program.Flavor) program.Field {
	if literals, _ := unionOf(outline.Ints[field.Name]); literals != nil && (flavor == program.Ordinary || flavor == program.Dataclass) {
		field.Type = replace(field.Type, syntax.Binary, "|", field.Type, literals)
	}
	return field
}

// intFields lists the float fields of a file's classes that may hold an int.
func intFields(definitions *Definitions) (names []string) {
	for _, outline := range definitions.Classes {
		names = slices.AppendSeq(names, maps.Keys(outline.Ints))
	}
	return names
}
