package link

import (
	"slices"
	"strconv"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A callSite tells apart the calls that one node makes.
type callSite struct {
	node *syntax.Node
	tag  string
}

type arguments struct {
	positional []value
	keywords   map[string]value
	// spread is what starred arguments may pass.
	spread value
}

func (a arguments) all() []value {
	values := append(slices.Clip(a.positional), a.spread)
	for _, name := range sortedKeys(a.keywords) {
		values = append(values, a.keywords[name])
	}
	return values
}

func (a arguments) joined() (joined value) {
	for _, v := range a.all() {
		joined = joined.join(v)
	}
	return joined
}

func (a arguments) at(i int) value {
	if i < len(a.positional) {
		return a.positional[i]
	}
	return a.spread
}

func (a arguments) after(receiver value) arguments {
	a.positional = append([]value{receiver}, a.positional...)
	return a
}

// record notes a call of one of some callees, whose result has the given type.
func (t *tracer) record(at callSite, callees []string, args arguments, result *sketch) value {
	if len(callees) == 0 {
		return value{}
	}
	t.actor.Edges = append(t.actor.Edges, callees...)
	if !slices.ContainsFunc(callees, func(callee string) bool { return !isByName(callee) }) {
		return value{alias: aliasOf(anywhere)}.as(result)
	}
	if result.isFlat() && !slices.ContainsFunc(args.all(), func(v value) bool { return !v.alias.isEmpty() }) {
		t.actor.Plain = append(t.actor.Plain, callees...)
		return value{sketch: result}
	}
	number, known := t.calls[at]
	if !known {
		if t.calls == nil {
			t.calls = map[callSite]int{}
		}
		number = len(t.actor.Calls)
		t.calls[at], t.actor.Calls = number, append(t.actor.Calls, Call{})
	}
	t.actor.Calls[number].add(callees, args)
	return value{alias: aliasOf("#" + strconv.Itoa(number))}.as(result)
}

func (c *Call) add(callees []string, args arguments) {
	c.Callees, c.Spread = sortedSet(append(c.Callees, callees...)), c.Spread.join(args.spread.alias)
	for i, v := range args.positional {
		if i == len(c.Positional) {
			c.Positional = append(c.Positional, Alias{})
		}
		c.Positional[i] = c.Positional[i].join(v.alias)
	}
	for name, v := range args.keywords {
		if c.Keywords == nil {
			c.Keywords = map[string]Alias{}
		}
		c.Keywords[name] = c.Keywords[name].join(v.alias)
	}
}

// invoke records a call of functions, or of all the methods with some name.
func (t *tracer) invoke(at callSite, callees []string, args arguments) value {
	var result *sketch
	for _, callee := range callees {
		result = result.join(t.result(callee))
	}
	return t.record(at, callees, args, result)
}

// lookup gives the methods that an attribute of an instance may be, and whether it may be something else.
func (t *tracer) lookup(s *sketch, name string) (methods []string, other bool) {
	if s == nil {
		return nil, true
	}
	other = s.unknown || s.vague || s.collection
	for _, class := range s.instances {
		found := t.member(class, name, "")
		methods, other = append(methods, found.methods...), other || found.isField
	}
	if s.unknown {
		methods = append(methods, byName(name))
	} else if s.vague {
		t.actor.Edges = append(t.actor.Edges, byName(name))
	}
	return methods, other
}

// fieldOf gives the type of a data attribute, if there is one.
func (t *tracer) fieldOf(s *sketch, name string) (field *sketch, isField bool) {
	classes := slices.Concat(s.instances, s.classes)
	if s.unknown {
		classes = append(classes, t.narrowed...)
	}
	for _, class := range classes {
		if found := t.member(class, name, ""); found.isField {
			field, isField = field.join(found.field), true
		}
	}
	return field, isField
}

// attribute follows the reading of an attribute that is not called at once.
func (t *tracer) attribute(n *syntax.Node, object value, name string) value {
	if object.sketch == nil {
		return value{}
	}
	methods, _ := t.lookup(object.sketch, name)
	methods = append(methods, t.onClass(object.sketch, name)...)
	result := t.data(object, name, len(methods) > 0 && !object.sketch.unknown)
	getters := slices.DeleteFunc(slices.Clone(methods), func(m string) bool { return t.role(m) != program.Getter })
	result = result.join(t.invoke(callSite{n, name}, getters, arguments{positional: []value{object}}))
	if len(getters) < len(methods) {
		// Whoever gets a bound method may call it.
		t.record(callSite{n, name + "()"}, methods, arguments{positional: []value{object}, spread: unknownValue()}, nil)
		if !object.sketch.unknown {
			result.sketch = result.sketch.join(unknownSketch())
		}
	}
	return result
}

// data gives an attribute that is a field. It is of unknown type if nothing else explains it.
func (t *tracer) data(object value, name string, explained bool) value {
	s := object.sketch
	if len(s.classes) > 0 {
		object.alias = object.alias.join(aliasOf(anywhere))
	}
	switch field, isField := t.fieldOf(s, name); {
	case isField && s.vague:
		return object.part("."+name, field.join(vagueSketch()))
	case isField:
		return object.part("."+name, field)
	case explained:
		return value{}
	case !s.unknown && (len(s.instances) == 0 || name == "name" || name == "value"):
		return value{sketch: vagueSketch()}
	}
	return object.part("."+name, unknownSketch())
}

// onClass gives the methods that an attribute of a class may be.
func (t *tracer) onClass(s *sketch, name string) (methods []string) {
	for _, class := range s.classes {
		methods = append(methods, t.member(class, name, "").methods...)
	}
	return methods
}

// special follows the call of any of some special methods on the first operand.
func (t *tracer) special(n *syntax.Node, names words, operands ...value) (result value) {
	if s := operands[0].sketch; s == nil || s.isPlain() {
		return value{}
	}
	for name := range strings.FieldsSeq(string(names)) {
		methods, _ := t.lookup(operands[0].sketch, name)
		result = result.join(t.invoke(callSite{n, name}, methods, arguments{positional: operands}))
	}
	if operands[0].sketch.vague {
		result.sketch = result.sketch.join(vagueSketch())
	}
	return result
}

// implicit follows the call of special methods on some operands and on whatever is inside them.
func (t *tracer) implicit(n *syntax.Node, names words, operands ...value) {
	if names == "" {
		return
	}
	var reached sketch
	var alias Alias
	for _, operand := range operands {
		t.gather(&reached, operand.sketch, maxSketchDepth)
		alias = alias.join(operand.alias)
	}
	if reached.isPlain() {
		return
	}
	if slices.ContainsFunc(operands, func(v value) bool { return v.sketch != nil && !slices.Equal(v.sketch.instances, reached.instances) }) {
		alias = alias.join(alias.step(inside))
	}
	all := value{&reached, alias}
	t.special(n, names, all, all)
}

// gather adds the classes in a type: those of its elements, and of the fields that generated methods go through.
func (t *tracer) gather(into, s *sketch, depth int) {
	if s == nil {
		return
	}
	into.unknown, into.vague = into.unknown || s.unknown || depth == 0, into.vague || s.vague
	if depth == 0 {
		return
	}
	t.gather(into, s.element, depth-1)
	t.gather(into, s.key, depth-1)
	for _, class := range s.instances {
		if slices.Contains(into.instances, class) {
			continue
		}
		into.instances = append(into.instances, class)
		if !t.clan(class).generated {
			continue
		}
		for _, name := range t.clan(class).fields {
			t.gather(into, t.member(class, name, "").field, maxSketchDepth)
		}
	}
}

// guard notes that the invariants of a class, whichever subclass an instance has, may be evaluated.
func (t *tracer) guard(symbol string) {
	t.actor.Guards = append(t.actor.Guards, t.clan(symbol).invariants...)
}

func (t *tracer) call(n *syntax.Node) value {
	callee := n.Kids[0]
	if callee.Kind == syntax.Subscript && t.class(headOf(callee)) != nil {
		callee = callee.Kids[0]
	}
	symbol := symbolOf(callee)
	switch {
	case callee.Kind == syntax.Attribute:
		return t.methodCall(n, callee)
	case t.isFunction(symbol) && builtinOf(callee) == "":
		return t.invoke(callSite{n, ""}, []string{symbol}, t.arguments(n, value{}))
	case t.class(symbol) != nil:
		return t.construct(n, []*program.Class{t.class(symbol)}, t.arguments(n, value{}))
	case symbol != "" && (fileOf(symbol) == "" || builtinOf(callee) != ""):
		return t.libraryCall(n, callee)
	}
	return t.callValue(n, t.value(callee), t.arguments(n, value{}))
}

// callValue follows the call of something that is not named outright. What a
// function does has been counted where it was named.
func (t *tracer) callValue(n *syntax.Node, callee value, args arguments) (result value) {
	if callee.sketch == nil {
		t.implicit(n, libraryMethods, args.all()...) // another name for a builtin such as len
		return unknownValue()
	}
	for _, class := range callee.sketch.classes {
		result = result.join(t.construct(n, t.clan(class).classes, args))
	}
	methods, other := t.lookup(callee.sketch, "__call__")
	result = result.join(t.invoke(callSite{n, "__call__"}, methods, args.after(callee)))
	if other {
		t.actor.Edges = append(t.actor.Edges, byName("__init__"), byName("__post_init__"))
		t.implicit(n, libraryMethods, args.all()...)
		result = result.join(unknownValue())
	}
	return result
}

// arguments follows those of a call. A `key` function is called with the given value.
func (t *tracer) arguments(call *syntax.Node, keyed value) (args arguments) {
	for _, argument := range call.Kids[1:] {
		switch argument.Kind {
		case syntax.Starred, syntax.DoubleStarred:
			_, element := t.entry(argument)
			args.spread = args.spread.join(element)
		case syntax.Keyword:
			if args.keywords == nil {
				args.keywords = map[string]value{}
			}
			args.keywords[argument.Text] = t.keywordArgument(call, argument, keyed, args)
		default:
			v := t.value(argument)
			if !words(" isinstance issubclass super ").has(builtinOf(call.Kids[0])) {
				t.passClasses(argument, v)
			}
			args.positional = append(args.positional, v)
		}
	}
	return args
}

func (t *tracer) keywordArgument(call, argument *syntax.Node, keyed value, before arguments) value {
	passed := argument.Kids[0]
	sorts := words(" sorted min max ").has(builtinOf(call.Kids[0]))
	if argument.Text != "key" || !sorts && keyed.sketch == nil {
		v := t.value(passed)
		t.passClasses(passed, v)
		return v
	}
	if sorts {
		keyed = before.joined()
	}
	if !sorts || len(before.positional) == 1 {
		keyed = t.iterate(argument, keyed)
	}
	var key value
	switch symbol := symbolOf(passed); {
	case passed.Kind == syntax.Lambda:
		key = t.lambda(passed, keyed)
	case t.isFunction(symbol):
		key = t.invoke(callSite{argument, ""}, []string{symbol}, arguments{positional: []value{keyed}})
	case symbol != "" && fileOf(symbol) == "":
		t.implicit(argument, libraryMethods, keyed)
	default:
		key = t.callValue(argument, t.value(passed), arguments{positional: []value{keyed}})
	}
	t.implicit(passed, orderMethods, key)
	return value{}
}

// passClasses notes that whoever gets a class may construct it.
func (t *tracer) passClasses(argument *syntax.Node, v value) {
	if v.sketch == nil {
		return
	}
	for _, class := range v.sketch.classes {
		t.construct(argument, t.clan(class).classes, arguments{spread: unknownValue()})
	}
}

// construct follows the making of an instance of one of some classes.
func (t *tracer) construct(n *syntax.Node, classes []*program.Class, args arguments) (result value) {
	for _, class := range classes {
		made := value{sketch: t.named(class.ID)}
		var init, postInit members
		t.provide(&init, class.MRO, "__init__")
		t.provide(&postInit, class.MRO, "__post_init__")
		if len(init.methods) == 0 || class.Flavor != program.Ordinary {
			for _, argument := range args.all() {
				made.alias = made.alias.join(argument.held(""))
			}
		}
		made.alias = made.alias.join(t.record(callSite{n, class.ID}, init.methods, args.after(value{}), made.sketch).alias)
		t.record(callSite{n, class.ID + " after"}, postInit.methods, arguments{positional: []value{made}, spread: args.joined()}, nil)
		for _, ancestor := range class.MRO {
			if owner := t.class(ancestor); owner != nil && owner.Flavor != program.Ordinary {
				t.record(callSite{n, ancestor + defaultsSuffix}, []string{ancestor + defaultsSuffix}, arguments{}, nil)
			}
		}
		t.guard(class.ID)
		if class.Flavor == program.Exception {
			t.implicit(n, formatMethods, args.all()...)
		}
		result = result.join(made)
	}
	return result
}

func (t *tracer) methodCall(n, callee *syntax.Node) value {
	if object := callee.Kids[0]; object.Kind == syntax.Call && builtinOf(object.Kids[0]) == "super" {
		return t.superCall(n, callee.Text)
	}
	object, name := t.value(callee.Kids[0]), callee.Text
	keyed := value{}
	if name == "sort" {
		keyed = object
	}
	args := t.arguments(n, keyed)
	methods, other := t.lookup(object.sketch, name)
	result := t.bound(n, methods, object, args)
	if object.sketch != nil {
		result = result.join(t.bound(n, t.onClass(object.sketch, name), value{}, args))
		for _, class := range object.sketch.instances {
			t.guard(class)
		}
		if _, isField := t.fieldOf(object.sketch, name); isField || len(methods) == 0 && len(object.sketch.instances) > 0 && !other {
			result = result.join(t.callValue(n, t.data(object, name, false), args))
		}
	}
	if other {
		result = result.join(t.builtinMethod(n, object, args))
	}
	return result
}

// bound follows the call of methods through an instance, or through a class if the receiver is nothing.
func (t *tracer) bound(n *syntax.Node, methods []string, receiver value, args arguments) (result value) {
	byRole := map[program.Role][]string{}
	for _, method := range methods {
		byRole[t.role(method)] = append(byRole[t.role(method)], method)
	}
	for role := program.Plain; role <= program.Getter; role++ {
		at, given := callSite{n, strconv.Itoa(int(role)) + strconv.FormatBool(receiver.sketch == nil)}, args.after(receiver)
		switch {
		case role == program.StaticMethod, role == program.Method && receiver.sketch == nil:
			given = args
		case role == program.ClassMethod:
			given = args.after(value{})
		}
		called := t.invoke(at, byRole[role], given)
		if role == program.Getter && len(byRole[role]) > 0 {
			called = t.callValue(n, called, args)
		}
		result = result.join(called)
	}
	return result
}

func (t *tracer) superCall(n *syntax.Node, name string) value {
	args := t.arguments(n, value{})
	if t.owner == "" || len(n.Kids[0].Kids[0].Kids) > 1 && symbolOf(n.Kids[0].Kids[0].Kids[1]) != t.owner {
		return t.invoke(callSite{n, ""}, []string{byName(name)}, args.after(unknownValue()))
	}
	self := t.scope.get(t.self)
	methods := t.member(t.owner, name, t.owner).methods
	if name == "__init__" {
		made := t.record(callSite{n, ""}, methods, args.after(self), self.sketch)
		t.scope.set(t.self, value{self.sketch, self.alias.join(made.alias)})
		return value{}
	}
	if len(methods) == 0 {
		t.implicit(n, libraryMethods, self)
		return unknownValue()
	}
	return t.bound(n, methods, self, args)
}
