package runtime

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// layoutKind is the kind of an axguard.layout.Layout.
func layoutKind(class *program.Class) string {
	return cmp.Or(map[program.Flavor]string{
		program.Exception: "exception", program.NamedTuple: "tuple", program.Enum: "enum", program.IntEnum: "enum",
		program.Pydantic: "model", program.TypedDict: "interface", program.Protocol: "interface",
	}[class.Flavor], "object")
}

// registerTwin describes the private copy of a class, with its fields as the prover reads them.
func (s scope) registerTwin(class *program.Class, maker *node) {
	var fields []*node
	for _, field := range s.guards.types.Fields(class.ID) {
		kind := layoutKind(class)
		if field.Shared || kind == "enum" || kind == "tuple" && !field.Declared() {
			continue
		}
		t, err := s.guards.types.FieldType(field)
		optional := err != nil || types.Head(field.Type) == "typing.ClassVar" || slices.Contains(t.Members(), types.UnboundType)
		fields = append(fields, s.world("Field", text(field.Name), s.shape(t), truth(optional)))
	}
	attributes := each(classState(class), func(field program.Field) *node {
		return tuple(text(field.Name), s.shapeOf(field.Type), truth(field.Rebound))
	})
	s.register("add_class", class.ID, text(pathOf(class.ID)), text(layoutKind(class)), maker,
		keyword("fields", tuple(fields...)), keyword("attributes", tuple(attributes...)),
		keyword("invariants", tuple(each(class.Invariants, s.quoted)...)), keyword("frozen", truth(class.Frozen)),
		keyword("validated", truth(class.Flavor == program.Pydantic && (class.Frozen || class.ValidatesAssignment))))
}

// classState lists the attributes that live on a class itself, and that may not be constants.
func classState(class *program.Class) []program.Field {
	return slices.DeleteFunc(slices.Clone(class.Fields), func(field program.Field) bool {
		ofInstances := class.Flavor == program.Dataclass && field.Annotated && types.Head(field.Type) != "typing.ClassVar"
		onClass := layoutKind(class) == "object" || class.Flavor == program.Exception || types.Head(field.Type) == "typing.ClassVar"
		return class.Stub || field.Value == nil || ofInstances || !onClass || strings.HasPrefix(field.Name, "__")
	})
}

// classObstacle says why the methods of a class cannot have guards, or is "".
func classObstacle(class *program.Class) string {
	switch kind := layoutKind(class); {
	case kind == "enum" || kind == "exception":
		return "it is a method of an " + kind + ", for which no subclass can stand in"
	case kind == "interface":
		return "it is a method of a protocol"
	case strings.Contains(shortName(class.ID), "."):
		return "its class is inside another"
	}
	return ""
}

// defineFacade lists the methods that have contracts, for a subclass that guards or refuses each.
func (e *emitter) defineFacade(class *program.Class) {
	var members []*node
	invariants := false
	for _, owner := range e.guards.types.Ancestry(class.ID) {
		invariants = invariants || len(owner.Invariants) > 0
		for _, member := range slices.Sorted(maps.Keys(owner.Methods)) {
			f, reason := e.unit.Functions[owner.Methods[member]], ""
			if f == nil || f.Abstract || f.Stub {
				continue
			}
			if e.guards.entries[f.ID] == nil {
				if reason = e.guards.Refused[f.ID]; reason == "" && !f.Contract.Checked {
					continue
				}
				reason = noGuard(f.ID, cmp.Or(reason, "it was not asked for"))
			}
			members = append(members, tuple(text(member), text(roleName(f)), text(e.key(owner.ID)), text(e.key(f.ID)), text(reason)))
		}
	}
	if len(members) > 0 || invariants {
		module := e.guards.modules[pathOf(class.ID)]
		e.register("add_facade", class.ID, append([]*node{text(module)}, members...)...)
	}
}

func noGuard(id, reason string) string { return id + " has no guard: " + reason }

func (e *emitter) parameterShape(f *program.Function, param *node) *node {
	if f.Owner != "" && f.Role != program.StaticMethod && param == f.Params.Kids[0] {
		kind := "instance"
		if f.Role == program.ClassMethod {
			kind = "class"
		}
		return e.world("Shape", text(kind), text(shortName(f.Owner)), tuple(), e.family(f.Owner))
	}
	t := e.read(param.Kids[0])
	if owner, err := e.guards.types.Instance(f.Owner); f.Owner != "" && err == nil && t != nil {
		t = t.Substitute(map[string]*types.Type{types.Self: owner})
	}
	if param.Kind == syntax.StarParam && t != nil {
		t = types.New(types.VarTuple, "", t)
	}
	if param.Kind == syntax.DoubleStarParam && t != nil {
		t = types.New(types.Dict, "", types.StrType, t)
	}
	return e.shape(t)
}

// read gives nil for an annotation that no proof can use.
func (e *emitter) read(annotation *node) *types.Type {
	if annotation == nil {
		return nil
	}
	t, _ := e.guards.types.Read(annotation)
	return t
}

func (e *emitter) shapeOf(annotation *node) *node { return e.shape(e.read(annotation)) }

// shape names an axguard.layout.Shape, which it defines the first time.
func (e *emitter) shape(t *types.Type) *node {
	if t == nil {
		t = types.New(types.Opaque, "object")
	}
	if e.guards.shapes[t.Key()] == "" {
		kind, parts, detail := e.describeType(t)
		value := e.world("Shape", text(kind), text(strings.NewReplacer("unbound | ", "", " | unbound", "").Replace(t.String())), tuple(each(parts, e.shape)...), detail)
		e.guards.shapes[t.Key()] = e.Prefix + "_type" + strconv.Itoa(len(e.guards.shapes))
		e.output = append(e.output, assign(name(e.guards.shapes[t.Key()]), value))
	}
	return name(e.guards.shapes[t.Key()])
}

func (e *emitter) describeType(t *types.Type) (kind string, parts []*types.Type, detail *node) {
	class := e.unit.Classes[t.Name]
	switch {
	case t.Kind == types.Literal:
		return "literal", nil, t.Constant
	case t.Facade == types.Iterable:
		return "external", t.Inner().Args, text("collections.abc.Iterable")
	case t.Facade.Abstract():
		return "union", builtInsBehind(t), none()
	case t.Written != nil:
		return e.describeForeign(t.Written)
	case t.Kind == types.Opaque && t.Name == "":
		return "any", nil, none()
	case t.Kind == types.Opaque:
		return "opaque", nil, none()
	case t.Keyed:
		return "keyed", nil, text(e.key(t.Name))
	case class != nil && !class.Stub:
		return "instance", nil, e.family(t.Name)
	case t.Name != "":
		return "external", nil, text(e.dotted(t.Name))
	}
	return map[types.Kind]string{
		types.Union: "union", types.None: "None", types.Bool: "bool", types.Int: "int", types.Float: "float", types.Str: "str",
		types.Bytes: "bytes", types.Tuple: "items", types.VarTuple: "tuple", types.List: "list", types.Set: "set",
		types.FrozenSet: "frozenset", types.Dict: "dict", types.Unbound: "unbound",
	}[t.Kind], t.Args, none()
}

// builtInsBehind lists the classes that a guard takes for an abstract container. A proof
// reads its contents, which can be checked and copied only for these.
func builtInsBehind(t *types.Type) []*types.Type {
	all, item := []*types.Type{t.Inner()}, t.Inner().Args[0]
	if t.Facade == types.Mapping {
		return all
	}
	all = append(all, types.New(types.VarTuple, "", item))
	for _, member := range item.Members() {
		switch member.Kind {
		case types.Str:
			all = append(all, member)
		case types.Int:
			all = append(all, types.New(types.Object, "builtins.range"))
		}
	}
	if t.Facade == types.Collection {
		all = append(all, types.New(types.Set, "", item), types.New(types.FrozenSet, "", item), types.New(types.Dict, "", item, types.AnyType))
	}
	return all
}

// describeForeign checks what it can of a type that has no model.
func (e *emitter) describeForeign(annotation *node) (kind string, parts []*types.Type, detail *node) {
	head := types.Head(annotation)
	if annotation.Kind == syntax.Call || head == "" || e.dotted(head) == "" {
		return "opaque", nil, none()
	}
	if annotation.Kind == syntax.Subscript {
		arguments := annotation.Kids[1:]
		if arguments[0].Kind == syntax.Tuple {
			arguments = arguments[0].Kids
		}
		parts = each(arguments, e.read)
	}
	return "external", parts, text(e.dotted(head))
}

// family lists the keys of the classes whose instances the proofs take to be those of a class.
func (e *emitter) family(symbol string) *node {
	members := e.guards.types.Family(symbol)
	if e.unit.Classes[symbol].Flavor == program.Exception {
		members = slices.DeleteFunc(slices.Sorted(maps.Keys(e.unit.Classes)), func(other string) bool { return !e.guards.types.Derives(other, symbol) })
	}
	return tuple(each(members, func(member string) *node { return text(e.key(member)) })...)
}
