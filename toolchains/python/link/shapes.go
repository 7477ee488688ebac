package link

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// Shapes holds what is needed to tell the types of code that uses a file.
type Shapes struct {
	Classes map[string]*program.Class
	// Returns has the result's annotation, or nil, for each function.
	Returns map[string]*syntax.Node
	// Roles has the role of each method.
	Roles map[string]program.Role
}

// ShapesStep takes a file's path.
var ShapesStep = Step[Shapes]{"shapes", func(w Workspace, path string) *Shapes {
	definitions := DefinitionsStep.Get(w, path)
	shapes := &Shapes{Classes: map[string]*program.Class{}, Returns: map[string]*syntax.Node{}, Roles: map[string]program.Role{}}
	for _, f := range definitions.Functions {
		shapes.Returns[f.ID] = renumber(f.Returns, 0)
		if len(f.Overloads) > 0 {
			shapes.Returns[f.ID] = overloadedResult(f)
		}
		if f.Owner != "" {
			shapes.Roles[f.ID] = f.Role
		}
	}
	for _, outline := range definitions.Classes {
		shapes.Classes[outline.ID] = finishClass(outline, lineageOf(w, outline.ID))
	}
	return shapes
}}

func overloadedResult(f *program.Function) *syntax.Node {
	results := syntax.New(syntax.Tuple, "")
	for _, overload := range f.Overloads {
		results.Kids = append(results.Kids, renumber(overload.Returns, 0))
	}
	return syntax.New(syntax.Subscript, "", ref("typing.Union"), results)
}

// lineageOf gives an empty lineage for a class in a file that the workspace does not use.
func lineageOf(w Workspace, class string) *Lineage {
	if lineage := LineagesStep.Get(w, fileOf(class)).Classes[class]; lineage != nil {
		return lineage
	}
	return &Lineage{MRO: []string{class}, Problems: []program.Problem{unsupported(nil, "its file is not among the sources")}}
}

func finishClass(outline *Outline, l *Lineage) *program.Class {
	class := outline.Class
	class.Flavor, class.MRO, class.Subclasses = l.Flavor, l.MRO, l.Subclasses
	class.Abstract, class.Frozen, class.ValidatesAssignment = l.Abstract, l.Frozen, l.ValidatesAssignment
	class.Problems = slices.Concat(class.Problems, l.Problems)
	class.Fields = nil
	for _, field := range outline.Fields {
		if !inSorted(l.Inherited, field.Name) {
			class.Fields = append(class.Fields, withInts(finishField(field, l), outline, l.Flavor))
		}
	}
	for _, name := range l.Rebound {
		if ownField(&class, name) == nil && !inSorted(l.Inherited, name) {
			class.Fields = append(class.Fields, program.Field{Name: name, Rebound: true})
		}
	}
	return &class
}

func finishField(field program.Field, l *Lineage) program.Field {
	field.Rebound, field.Stored = inSorted(l.Rebound, field.Name), inSorted(l.Stored, field.Name)
	field.Late = field.Late || field.Value == nil && inSorted(l.Deleted, field.Name)
	if field.Type == nil {
		field.Type, field.Guessed = unionOf(l.Types[field.Name])
		if field.Guessed && isKind(field.Type, syntax.None) {
			field.Type = nil
		}
	}
	return field
}

func hasNoModel(class *program.Class) bool {
	return slices.ContainsFunc(class.Problems, keepsClassOut)
}

func ownField(class *program.Class, name string) *program.Field {
	if i := slices.IndexFunc(class.Fields, func(f program.Field) bool { return f.Name == name }); i >= 0 {
		return &class.Fields[i]
	}
	return nil
}

// inheritance is what a method gets from its class's place in the hierarchy.
type inheritance struct {
	overrides, overriders []string
	// checked and promises say that it inherits a contract, and a postcondition.
	checked, promises bool
	// guarded says that class invariants are part of its contract.
	guarded  bool
	protocol bool
}

func inheritanceOf(w Workspace, f *program.Function) inheritance {
	if f.Owner == "" {
		return inheritance{}
	}
	l, name := lineageOf(w, f.Owner), methodName(f.ID)
	return inheritance{
		overrides: l.Overrides[name], overriders: l.Overriders[name],
		checked: inSorted(l.Checked, name), promises: inSorted(l.Promising, name),
		guarded:  l.HasInvariant && takesInstance(f.Role) && (isConstructor(name) || !strings.HasPrefix(name, "_")),
		protocol: l.Flavor == program.Protocol,
	}
}

// isOpaque reports whether callers know a function by its contract alone.
func isOpaque(f *program.Function, inherited inheritance) bool {
	return f.Stub || len(f.Contract.Ensures) > 0 || inherited.promises
}
