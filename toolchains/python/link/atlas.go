package link

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// An atlas looks up the classes and signatures that one file's code uses.
type atlas struct {
	workspace Workspace
	shapes    map[string]*Shapes
	members   map[site]*members
	aliases   map[string]*sketch
	clans     map[string]*clan
}

func (a *atlas) shapesOf(symbol string) *Shapes {
	file := fileOf(symbol)
	if file == "" {
		return &Shapes{}
	}
	if a.shapes[file] == nil {
		a.shapes[file] = ShapesStep.Get(a.workspace, file)
	}
	return a.shapes[file]
}

// class gives nil for a symbol that is no class of the workspace.
func (a *atlas) class(symbol string) *program.Class { return a.shapesOf(symbol).Classes[symbol] }

func (a *atlas) isFunction(symbol string) bool {
	_, found := a.shapesOf(symbol).Returns[symbol]
	return found
}

func (a *atlas) result(function string) *sketch {
	return a.annotated(a.shapesOf(function).Returns[function])
}

func (a *atlas) role(method string) program.Role { return a.shapesOf(method).Roles[method] }

// annotated sketches the values of a type.
func (a *atlas) annotated(n *syntax.Node) *sketch {
	switch {
	case isKind(n, syntax.None, syntax.Ellipsis):
		return nil
	case isKind(n, syntax.Binary):
		return a.annotated(n.Kids[0]).join(a.annotated(n.Kids[1]))
	case isKind(n, syntax.Call) && headOf(n) == "typing.NewType":
		return a.annotated(kid(n, 2))
	case !isKind(n, syntax.Ref, syntax.Subscript):
		return unknownSketch()
	case fileOf(headOf(n)) != "":
		return a.named(headOf(n))
	}
	arguments := []*syntax.Node{kid(n, 1)}
	if isKind(arguments[0], syntax.Tuple) && len(arguments[0].Kids) > 0 {
		arguments = arguments[0].Kids
	}
	return a.generic(headOf(n), arguments)
}

// named sketches a class or a type alias of the workspace.
func (a *atlas) named(symbol string) *sketch {
	if class := a.class(symbol); class != nil {
		if hasNoModel(class) || len(class.Subclasses) > MaxDefinitions {
			return unknownSketch()
		}
		s := instanceSketch(symbol)
		if class.Flavor == program.NamedTuple || class.Flavor == program.TypedDict {
			s = s.join(sequenceSketch(unknownSketch(), class.Flavor == program.TypedDict))
		}
		return s
	}
	if _, known := a.aliases[symbol]; !known {
		a.aliases[symbol] = unknownSketch() // in case it is recursive
		if !a.isFunction(symbol) {
			a.aliases[symbol] = a.annotated(VariableStep.Get(a.workspace, symbol).Sealed.Variable.Value)
		}
	}
	return a.aliases[symbol]
}

// generic sketches a type from the library. There is at least one argument, which may be nil.
func (a *atlas) generic(symbol string, arguments []*syntax.Node) *sketch {
	module, name := symbol[:max(strings.LastIndex(symbol, "."), 0)], strings.ToLower(symbol[strings.LastIndex(symbol, ".")+1:])
	switch {
	case !words(" builtins typing collections collections.abc dataclasses re logging ").has(module):
		return unknownSketch()
	case words(" int float bool str bytes complex range literal literalstring pattern match logger noreturn never typeguard typeis ").has(name):
		return nil
	case words(" final classvar initvar annotated required notrequired readonly ").has(name):
		return a.annotated(arguments[0])
	}
	sketches := make([]*sketch, len(arguments))
	for i, argument := range arguments {
		sketches[i] = a.annotated(argument)
	}
	s := tupleSketch(sketches...)
	switch {
	case name == "optional" || name == "union":
		return s.element
	case name == "type" && s.element != nil && !s.element.unknown:
		return &sketch{classes: s.element.instances}
	case name == "tuple" && arguments[0] != nil && !isKind(arguments[len(arguments)-1], syntax.Ellipsis):
		return s
	case name == "tuple" || name == "frozenset":
		return sequenceSketch(s.element, false)
	case words(" list set deque ").has(name):
		return sequenceSketch(s.element, true)
	case name == "counter":
		return mappingSketch(sketches[0], nil)
	case words(" dict defaultdict ordereddict mapping mutablemapping ").has(name):
		s = mappingSketch(sketches[0], sketches[len(sketches)-1])
		s.vague = strings.HasSuffix(name, "mapping")
		return s
	case words(" sequence mutablesequence iterable iterator collection abstractset mutableset reversible ").has(name):
		s = sequenceSketch(s.element, true)
		s.vague = true
		return s
	}
	return unknownSketch()
}

// members is what an attribute may be on the instances of a class and of its subclasses.
type members struct {
	methods []string
	// field joins the types of the data attributes, if isField.
	field   *sketch
	isField bool
}

// A clan is a class with its subclasses.
type clan struct {
	classes []*program.Class
	// fields lists the data attributes that an instance may have, and invariants the actors that may guard it.
	fields, invariants []string
	// generated says that comparing or formatting an instance may go through its fields.
	generated bool
}

func (a *atlas) clan(symbol string) *clan {
	if a.clans[symbol] != nil {
		return a.clans[symbol]
	}
	c, seen := &clan{}, map[string]bool{}
	a.clans[symbol] = c
	if a.class(symbol) == nil {
		return c
	}
	for _, member := range append([]string{symbol}, a.class(symbol).Subclasses...) {
		class := a.class(member)
		c.classes = append(c.classes, class)
		for _, ancestor := range class.MRO {
			if owner := a.class(ancestor); owner != nil && !seen[ancestor] {
				seen[ancestor] = true
				c.inherit(owner)
			}
		}
	}
	c.fields = sortedSet(c.fields)
	return c
}

func (c *clan) inherit(class *program.Class) {
	c.generated = c.generated || class.Flavor != program.Ordinary
	for _, field := range class.Fields {
		c.fields = append(c.fields, field.Name)
	}
	if len(class.Invariants) > 0 {
		c.invariants = append(c.invariants, class.ID+invariantSuffix)
	}
}

// member looks an attribute up on any instance of a class. After is the class to search beyond, for super(), or "".
func (a *atlas) member(symbol, name, after string) *members {
	key := site{symbol, name + " " + after}
	if a.members[key] != nil {
		return a.members[key]
	}
	found := &members{}
	for _, class := range a.clan(symbol).classes {
		a.provide(found, class.MRO[slices.Index(class.MRO, after)+1:], name)
		if class.Flavor == program.Exception && after == "" {
			found.methods = append(found.methods, byName(name)) // its subclasses are not listed
		}
	}
	found.methods = sortedSet(found.methods)
	a.members[key] = found
	return found
}

// provide adds the first member of a name in a resolution order.
func (a *atlas) provide(found *members, order []string, name string) {
	for _, symbol := range order {
		class := a.class(symbol)
		if class == nil {
			continue
		}
		if method := class.Methods[name]; method != "" {
			found.methods = append(found.methods, method)
			return
		}
		if field := ownField(class, name); field != nil {
			found.isField, found.field = true, found.field.join(a.fieldSketch(class, field))
			return
		}
	}
}

func (a *atlas) fieldSketch(class *program.Class, field *program.Field) *sketch {
	if class.Flavor == program.Enum || class.Flavor == program.IntEnum {
		return instanceSketch(class.ID)
	}
	if field.Guessed {
		return a.annotated(field.Type).join(vagueSketch())
	}
	return a.annotated(field.Type)
}
