package link

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/module"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// An Outline is a class as its own statement shows it.
type Outline struct {
	// Class lacks what its ancestors, descendants and users decide.
	program.Class
	// Bases holds the symbols of the bases, with "" for one that has none.
	Bases []string
	// Decorated says that it is under @dataclass.
	Decorated bool
	// Members describes each method, by its name in Methods.
	Members map[string]Member
	// Initial has the type of each value that the class body assigns. A field's Type is only ever an annotation.
	Initial map[string]storedType
	// Settings holds the switches that the statement sets: "frozen" and "validate_assignment".
	Settings map[string]bool
	// NotPydantic holds what would be a problem if the class were a Pydantic model.
	NotPydantic []program.Problem
	// Ints has the int literals, as types, that it gives to each float field.
	Ints map[string][]storedType `cbor:",omitempty"`
	// Holds has the class of each class attribute that is an instance of one.
	Holds map[string]string `cbor:",omitempty"`
}

// A Member is what the hierarchy needs to know of a method.
type Member struct {
	_    struct{} `cbor:",toarray"`
	Role program.Role
	// Checked says that it has a contract of its own, and Promises that this has a postcondition.
	Checked, Promises bool
	Abstract          bool
	// Wrapped says that it has a decorator of which nothing is known.
	Wrapped bool
}

// Outlines lists the classes of a file.
type Outlines struct {
	Classes []*Outline `cbor:",omitempty"`
	// Embedded is as in Definitions.
	Embedded []string `cbor:",omitempty"`
}

// OutlinesStep takes a file's path.
var OutlinesStep = Step[Outlines]{"outlines", func(w Workspace, path string) *Outlines {
	definitions := DefinitionsStep.Get(w, path)
	return &Outlines{Classes: definitions.Classes, Embedded: definitions.Embedded}
}}

// A classReader goes through a class statement as CPython would run it.
type classReader struct {
	*definer
	code    code
	source  *module.Class
	outline *Outline
	methods []*program.Function
	fields  map[string]int
	slots   *syntax.Node
}

func (d *definer) class(c code, source *module.Class, doubt string) {
	c = c.generic(source.Header.Kids[3])
	c.notes = &notes{}
	outline := &Outline{Members: map[string]Member{}, Settings: map[string]bool{}, Initial: map[string]storedType{}, Class: program.Class{
		ID: join(d.file, source.ID), Methods: map[string]string{}, Stub: isStub(d.file), Problems: slices.Clone(source.Problems),
	}}
	d.result.Classes = append(d.result.Classes, outline)
	r := &classReader{definer: d, source: source, outline: outline, fields: map[string]int{}}
	if doubt != "" {
		r.refuse(nil, "%s", doubt)
	}
	r.header(c)
	r.code = c.enter(&env{class: true, fixed: map[string]*syntax.Node{}})
	for _, statement := range source.Body.Kids {
		r.statement(statement)
	}
	r.storedFields()
	r.intLiterals()
	r.checkSlots()
	self := c.enter(&env{locals: map[string]bool{"self": true}}).asClause(entryClause)
	for _, invariant := range source.Invariants {
		outline.Invariants = append(outline.Invariants, self.rewrite(invariant))
	}
	outline.Problems = append(outline.Problems, c.notes.problems...)
}

func (r *classReader) refuse(at *syntax.Node, format string, args ...any) {
	r.outline.Problems = append(r.outline.Problems, unsupported(at, format, args...))
}

// refuseMember takes a format with one verb, for the member.
func (r *classReader) refuseMember(at *syntax.Node, member, format string) {
	r.outline.Problems = append(r.outline.Problems, memberProblem(at, member, format, member))
}

func (r *classReader) header(c code) {
	own := r.source.Header
	header := replace(own, own.Kind, own.Text, c.rewrite(own.Kids[0]), own.Kids[1], c.rewrite(own.Kids[2]), nil)
	r.outline.Header = header
	for i, argument := range header.Kids[0].Kids {
		switch {
		case argument.Kind == syntax.Keyword:
			r.keyword(argument)
		case argument.Kind != syntax.Call && headOf(argument) != "":
			r.outline.Bases = append(r.outline.Bases, headOf(argument))
			if base := own.Kids[0].Kids[i]; fileOf(headOf(argument)) == "" && r.unknownBase(c, base) {
				r.refuse(argument, "the base class `%s` seems to come from a folder that is not an import root", syntax.Print(base))
			}
		default:
			r.refuse(argument, "the base class `%s` is not known", syntax.Print(own.Kids[0].Kids[i]))
			r.unknownBase(c, own.Kids[0].Kids[i])
		}
	}
	for i, decorator := range header.Kids[2].Kids {
		switch symbol := headOf(decorator); {
		case symbol == "dataclasses.dataclass":
			r.outline.Decorated = true
			r.outline.Settings["frozen"] = isKind(keyword(decorator.Kids, "frozen"), syntax.True)
			if slices.ContainsFunc(decorator.Kids[min(1, len(decorator.Kids)):], func(n *syntax.Node) bool { return !isSwitch(n) }) {
				r.refuse(decorator, "the options of `dataclass` are not all True or False")
			}
		case decorator.Kind == syntax.Ref && strings.HasPrefix(symbol, "collections.abc.") && strings.HasSuffix(symbol, ".register"):
		case !words(" typing.final typing.runtime_checkable enum.unique ").has(symbol):
			r.refuse(decorator, "the decorator `%s` has no model", syntax.Print(own.Kids[2].Kids[i]))
		}
	}
}

// unknownBase records what a doubtful base may be, so that it learns of this subclass, and reports whether it found any.
func (r *classReader) unknownBase(c code, base *syntax.Node) bool {
	if base.Kind == syntax.Subscript {
		base = base.Kids[0]
	}
	found, whole := newSurveyor(r.workspace).codeIn(c.file, 0).chain(base)
	if !whole || found.kind != meansClass || found.text == r.outline.ID {
		return false
	}
	r.outline.Bases = append(r.outline.Bases, found.text)
	return true
}

func isSwitch(n *syntax.Node) bool {
	return n.Kind == syntax.Keyword && isKind(n.Kids[0], syntax.True, syntax.False)
}

func (r *classReader) keyword(n *syntax.Node) {
	switch {
	case n.Text == "metaclass" && symbolOf(n.Kids[0]) == "abc.ABCMeta":
		r.outline.Bases = append(r.outline.Bases, "abc.ABC")
	case n.Text == "metaclass":
		r.refuse(n, "a metaclass has no model")
	case n.Text != "total" || !isSwitch(n):
		r.setting(n, n.Text, n.Kids[0])
	}
}

// setting reads one item of a Pydantic model's configuration.
func (r *classReader) setting(at *syntax.Node, name string, value *syntax.Node) {
	switch {
	case (name == "frozen" || name == "validate_assignment") && isKind(value, syntax.True, syntax.False):
		r.outline.Settings[name] = value.Kind == syntax.True
	case name == "extra" && isKind(value, syntax.Str) && value.Text == "forbid":
	case !words(" title json_schema_extra from_attributes arbitrary_types_allowed ").has(name):
		r.outline.NotPydantic = append(r.outline.NotPydantic, unsupported(at, "the Pydantic setting `%s` has no model", name))
	}
}

func (r *classReader) statement(n *syntax.Node) {
	switch {
	case n.Kind == syntax.Defined:
		r.member(n)
	case n.Kind == syntax.AnnAssign && n.Kids[0].Kind == syntax.Name:
		r.field(n.Kids[0], r.code.annotation(n.Kids[1]), n.Kids[2])
	case n.Kind == syntax.Assign && len(n.Kids) == 2 && n.Kids[1].Kind == syntax.Name:
		r.field(n.Kids[1], nil, n.Kids[0])
	case n.Kind == syntax.Pass, n.Kind == syntax.ExprStmt && n.Kids[0].Kind == syntax.Ellipsis:
	default:
		r.refuse(n, "a class body may hold only attributes, methods and classes")
		syntax.Walk(n, func(n *syntax.Node) bool {
			if class := r.reader.classes[n.Text]; n.Kind == syntax.Defined && class != nil {
				r.class(r.code, class, "it is defined conditionally")
			}
			return true
		})
	}
}

func (r *classReader) member(n *syntax.Node) {
	if inner := r.reader.classes[n.Text]; inner != nil {
		r.innerClass(inner)
		return
	}
	f := r.reader.functions[n.Text]
	if f == nil || isSuperseded(strings.TrimPrefix(f.ID, r.source.ID)) {
		return
	}
	name := f.Name
	if f.Role == program.Setter {
		name += ".setter"
	} else if _, replaces := r.outline.Methods[name+".setter"]; replaces {
		r.refuse(nil, "`%s` is defined again after its setter", name)
	}
	method := r.function(r.code, f, "")
	r.methods = append(r.methods, method)
	r.outline.Methods[name] = method.ID
	r.outline.Members[name] = Member{
		Role: method.Role, Checked: method.Contract.Checked, Promises: len(method.Contract.Ensures) > 0, Abstract: method.Abstract,
		Wrapped: mayBeWrapped(f, method) && method.Wrapper == "",
	}
	r.code.env.fixed[f.Name] = syntax.New(syntax.Unresolved, "a method is used in its class's body")
	r.checkMethod(f, method)
}

func (r *classReader) checkMethod(f *module.Function, method *program.Function) {
	const hooks words = " __getattr__ __getattribute__ __setattr__ __delattr__ __new__ __init_subclass__ __del__ " +
		"__get__ __set__ __delete__ __set_name__ __class_getitem__ __instancecheck__ __subclasscheck__ __subclasshook__ " +
		"_missing_ _generate_next_value_ "
	_, isField := r.fields[f.Name]
	switch {
	case hooks.has(f.Name), isSpecial(f.Name) && method.Role != program.Method:
		r.refuseMember(nil, f.Name, "`%s` has no model")
	case isField:
		r.refuseMember(nil, f.Name, "`%s` is both an attribute and a method")
	case f.Name == "__init__", strings.HasPrefix(f.Name, "model_"), strings.HasPrefix(f.Name, "__get_pydantic"),
		mayBeWrapped(f, method):
		r.outline.NotPydantic = append(r.outline.NotPydantic, unsupported(nil, "`%s` may change how the model validates", f.Name))
	}
}

func mayBeWrapped(f *module.Function, method *program.Function) bool {
	return len(f.Decorators) > 0 && slices.ContainsFunc(method.Problems, func(p program.Problem) bool { return !p.Invalid })
}

func (r *classReader) innerClass(inner *module.Class) {
	doubt := ""
	if found := r.global(r.file, inner.ID); found.kind != meansClass || r.assigns(inner.Name) {
		doubt = "it is rebound, or a later definition has the same name"
	}
	r.class(r.code, inner, doubt)
	r.code.env.fixed[inner.Name] = ref(join(r.file, inner.ID))
	if inner.Name != "Config" {
		return
	}
	for _, statement := range inner.Body.Kids {
		if statement.Kind == syntax.Assign && len(statement.Kids) == 2 {
			r.setting(nil, statement.Kids[1].Text, statement.Kids[0])
		} else if statement.Kind != syntax.Pass {
			r.setting(nil, "Config", nil)
		}
	}
	if len(inner.Header.Kids[0].Kids) > 0 {
		r.setting(nil, "Config", nil)
	}
}

// assigns reports whether the class body binds a name other than by a definition.
func (r *classReader) assigns(name string) (found bool) {
	syntax.Bindings(r.source.Body, func(bound string, _ *syntax.Node) { found = found || bound == name })
	return found
}

func (r *classReader) field(target, annotation, value *syntax.Node) {
	name := target.Text
	if r.outline.Stub && isKind(value, syntax.Ellipsis) {
		value = nil
	}
	resolved := r.code.rewrite(value)
	_, isMethod := r.outline.Methods[name]
	switch {
	case name == "__slots__":
		r.slots, r.ownField(name).Value = resolved, resolved
		return
	case name == "model_config" && resolved != nil:
		r.modelConfig(resolved)
		r.ownField(name).Value = resolved
		return
	case isMethod, r.reader.classes[r.source.ID+"."+name] != nil:
		r.refuseMember(target, name, "`%s` is both an attribute and a definition")
	case name == "__hash__" && isKind(resolved, syntax.None):
		r.refuseMember(target, name, "assigning `%s` has no model")
		return
	case isSpecial(name) && !words(" __match_args__ __doc__ __tablename__ __test__ __version__ ").has(name), name == "_ignore_":
		r.refuse(target, "assigning `%s` has no model", name)
	}
	field := r.ownField(name)
	if annotation != nil {
		field.Type, field.Annotated = annotation, true
	}
	if resolved == nil {
		return
	}
	if field.Value != nil {
		r.refuseMember(target, name, "`%s` is assigned twice in the class body")
	}
	field.Value = resolved
	r.outline.Initial[name] = encodeType(r.evidentType(resolved, noParams))
	r.checkDescriptor(name, resolved)
	r.code.env.fixed[name] = resolved
	if r.code.nesting(resolved) > 0 || contains(resolved, syntax.Call) || size(resolved) > maxInlined {
		r.code.env.fixed[name] = syntax.New(syntax.Unresolved, "the class attribute `"+name+"` is used in its class's body")
	}
}

// maxInlined bounds the nodes of a class attribute's value that is copied to where the class body uses it.
const maxInlined = 64

func size(n *syntax.Node) (count int) {
	syntax.Walk(n, func(*syntax.Node) bool { count++; return true })
	return count
}

func (r *classReader) ownField(name string) *program.Field {
	if _, known := r.fields[name]; !known {
		r.fields[name] = len(r.outline.Fields)
		r.outline.Fields = append(r.outline.Fields, program.Field{Name: name})
	}
	return &r.outline.Fields[r.fields[name]]
}

// plainMakers give no descriptor.
const plainMakers words = " dataclasses.field pydantic.Field builtins.frozenset builtins.tuple builtins.list builtins.dict " +
	"builtins.set builtins.min builtins.max builtins.sum builtins.sorted builtins.object "

// checkDescriptor refuses a class attribute that may run code when it is read or written.
func (r *classReader) checkDescriptor(name string, value *syntax.Node) {
	if fallback := keyword(value.Kids, "default"); value.Kind == syntax.Call && plainMakers.has(headOf(value)) && fallback != nil {
		value = fallback
	}
	for r.code.notes.meanings[value].kind == meansConstant && r.variable(value.Text).Value != nil {
		value = r.variable(value.Text).Value
	}
	symbol := headOf(value)
	switch kind := r.kindOf(symbol); {
	case value.Kind == syntax.Call && kind == meansClass:
		if r.outline.Holds == nil {
			r.outline.Holds = map[string]string{}
		}
		r.outline.Holds[name] = symbol
	case value.Kind == syntax.Call && !plainMakers.has(symbol) && !givesScalar(symbol),
		kind == meansFunction, isKind(value, syntax.Lambda, syntax.Unresolved, syntax.IfExp):
		r.refuseMember(nil, name, "the class attribute `%s` may be a descriptor")
	}
}

func (r *classReader) modelConfig(value *syntax.Node) {
	items := value.Kids
	if value.Kind == syntax.Call && headOf(value) == "pydantic.ConfigDict" {
		items = items[1:]
	} else if value.Kind != syntax.Dict {
		items = []*syntax.Node{value}
	}
	for _, item := range items {
		switch {
		case item.Kind == syntax.Keyword:
			r.setting(item, item.Text, item.Kids[0])
		case item.Kind == syntax.Pair && item.Kids[0].Kind == syntax.Str:
			r.setting(item, item.Kids[0].Text, item.Kids[1])
		default:
			r.setting(item, "model_config", nil)
		}
	}
}

// storedFields adds the attributes that methods store through self, those of the constructors first.
func (r *classReader) storedFields() {
	for _, constructors := range []bool{true, false} {
		for _, method := range r.methods {
			self := kid(method.Params, 0)
			if isConstructor(methodName(method.ID)) == constructors && self != nil && takesInstance(method.Role) {
				syntax.Walk(method.Body, func(n *syntax.Node) bool {
					r.storesOf(n, self.Text, !constructors)
					return n.Kind != syntax.ClassDef
				})
			}
		}
	}
}

func takesInstance(role program.Role) bool {
	return role == program.Method || role == program.Getter || role == program.Setter
}

// methodName gives the name under which a method is in its class's Methods.
func methodName(symbol string) string {
	name, setter := strings.CutSuffix(symbol, ".setter")
	name = name[strings.LastIndexAny(name, ".:")+1:]
	if setter {
		return name + ".setter"
	}
	return name
}

func (r *classReader) storesOf(statement *syntax.Node, self string, late bool) {
	for _, targets := range syntax.Targets(statement) {
		syntax.Walk(targets, func(target *syntax.Node) bool {
			if target.Kind != syntax.Attribute || target.Kids[0].Kind != syntax.Name || target.Kids[0].Text != self {
				return isKind(target, syntax.Tuple, syntax.List, syntax.Starred)
			}
			if _, isMethod := r.outline.Methods[target.Text]; isMethod {
				return false
			}
			_, known := r.fields[target.Text]
			field := r.ownField(target.Text)
			field.Late = field.Late || late && !known
			if field.Type == nil && statement.Kind == syntax.AnnAssign {
				field.Type = renumber(statement.Kids[1], 0)
			}
			return false
		})
	}
}

// checkSlots refuses a class that stores to an attribute for which it has no room.
func (r *classReader) checkSlots() {
	if r.slots == nil {
		return
	}
	names := map[string]bool{}
	syntax.Walk(r.slots, func(n *syntax.Node) bool { names[n.Text] = true; return true })
	for _, field := range r.outline.Fields {
		isClassAttribute := headOf(field.Type) == "typing.ClassVar" || field.Value != nil && !field.Annotated
		if !names[field.Name] && !isClassAttribute {
			r.refuse(r.slots, "`__slots__` does not list `%s`", field.Name)
		}
	}
}
