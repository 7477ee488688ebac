package link

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A sketch is a rough type: enough to tell which methods an operation may call,
// and whether it may change a container. It rests on annotations, which the
// prover checks. A nil sketch is a number, a string, None or the like.
type sketch struct {
	unknown bool
	// vague says that it may also be an instance of any class, for all that annotations show.
	vague bool
	// mutable says that it may be a list, dict or set, and collection that it may have elements.
	mutable, collection bool
	// element is what subscripts give. Loops give that too, unless it may be a mapping: then they give key.
	element, key *sketch
	mapping      bool
	// items is set for a tuple of a known length.
	items []*sketch
	// instances and classes are sorted; both stand for subclasses too.
	instances, classes []string
}

// maxSketchDepth bounds the nesting of sketches, and the aliases followed to make one.
const maxSketchDepth = 6

func unknownSketch() *sketch { return &sketch{unknown: true} }

func instanceSketch(class string) *sketch { return &sketch{instances: []string{class}} }

func sequenceSketch(element *sketch, mutable bool) *sketch {
	return &sketch{mutable: mutable, collection: true, element: element}
}

func tupleSketch(items ...*sketch) *sketch {
	var element *sketch
	for _, item := range items {
		element = element.join(item)
	}
	tuple := sequenceSketch(element, false)
	if element.nesting() < 2 {
		tuple.items = items
	}
	return tuple
}

func mappingSketch(key, element *sketch) *sketch {
	return &sketch{mutable: true, collection: true, mapping: true, key: key, element: element}
}

func vagueSketch() *sketch { return &sketch{vague: true} }

func (s *sketch) each() *sketch {
	if s.mapping {
		return s.key
	}
	return s.element
}

func (s *sketch) nesting() (depth int) {
	for ; s != nil && s.collection && depth < maxSketchDepth; s = s.element {
		depth++
	}
	return depth
}

// isPlain reports whether the value itself is surely of a builtin class.
func (s *sketch) isPlain() bool { return !s.unknown && !s.vague && len(s.instances) == 0 }

// hasItems reports whether the value is a tuple of known length, as far as its aliases go.
func (s *sketch) hasItems() bool {
	return s != nil && len(s.items) > 0 && !s.unknown && len(s.instances) == 0
}

func (s *sketch) join(other *sketch) *sketch { return s.joinWithin(other, maxSketchDepth) }

func (s *sketch) joinWithin(other *sketch, depth int) *sketch {
	switch {
	case other == nil || s == other:
		return s
	case s == nil:
		return other
	case depth == 0:
		return unknownSketch()
	}
	joined := &sketch{
		unknown: s.unknown || other.unknown, vague: s.vague || other.vague,
		mutable: s.mutable || other.mutable, collection: s.collection || other.collection,
		element: s.element.joinWithin(other.element, depth-1), mapping: s.mapping || other.mapping,
		instances: sortedSet(slices.Concat(s.instances, other.instances)), classes: sortedSet(slices.Concat(s.classes, other.classes)),
	}
	if joined.mapping {
		joined.key = s.each().joinWithin(other.each(), depth-1)
	}
	switch {
	case !s.collection:
		joined.items = other.items
	case !other.collection:
		joined.items = s.items
	case len(s.items) == len(other.items):
		for i, item := range s.items {
			joined.items = append(joined.items, item.joinWithin(other.items[i], depth-1))
		}
	}
	return joined
}

func (s *sketch) equal(other *sketch) bool { return s.equalWithin(other, maxSketchDepth+1) }

func (s *sketch) equalWithin(other *sketch, depth int) bool {
	if s == other || s == nil || other == nil || depth == 0 {
		return s == other
	}
	same := func(a, b *sketch) bool { return a.equalWithin(b, depth-1) }
	return s.unknown == other.unknown && s.vague == other.vague && s.mutable == other.mutable && s.collection == other.collection &&
		slices.Equal(s.instances, other.instances) && slices.Equal(s.classes, other.classes) &&
		same(s.element, other.element) && s.mapping == other.mapping && same(s.key, other.key) &&
		slices.EqualFunc(s.items, other.items, same)
}

func (s *sketch) mayBeContainer() bool { return s != nil && (s.mutable || s.unknown) }

// isFlat reports whether nothing in the value can change.
func (s *sketch) isFlat() bool {
	for depth := 0; s != nil; s, depth = s.element, depth+1 {
		if s.unknown || s.mutable || len(s.instances) > 0 || len(s.classes) > 0 || depth > maxSketchDepth {
			return false
		}
	}
	return true
}

// An atlas looks up the classes and signatures that one file's code uses.
type atlas struct {
	workspace Workspace
	shapes    map[string]*Shapes
	members   map[site]*members
	aliases   map[string]*sketch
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

// family gives a class and its subclasses.
func (a *atlas) family(symbol string) (classes []*program.Class) {
	if class := a.class(symbol); class != nil {
		classes = append(classes, class)
		for _, subclass := range class.Subclasses {
			classes = append(classes, a.class(subclass))
		}
	}
	return slices.DeleteFunc(classes, func(class *program.Class) bool { return class == nil })
}

// member looks an attribute up on any instance of a class. After is the class to search beyond, for super(), or "".
func (a *atlas) member(symbol, name, after string) *members {
	key := site{symbol, name + " " + after}
	if a.members[key] != nil {
		return a.members[key]
	}
	found := &members{}
	for _, class := range a.family(symbol) {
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

// fieldNames lists the data attributes that an instance of a class may have.
func (a *atlas) fieldNames(symbol string) (names []string) {
	for _, class := range a.family(symbol) {
		for _, ancestor := range class.MRO {
			if owner := a.class(ancestor); owner != nil {
				for _, field := range owner.Fields {
					names = append(names, field.Name)
				}
			}
		}
	}
	return sortedSet(names)
}
