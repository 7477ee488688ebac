package link

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"axbuild/toolchains/python/module"
	"axbuild/toolchains/python/syntax"
)

// module surveys all the code that CPython may run in a file.
func (s *survey) module(m *module.Module) {
	top := s.codeIn(s.file, 0)
	top.notes.sites = map[*syntax.Node]site{}
	s.notes = top.notes
	s.shadowedImports(readScope(m))
	s.atTop = true
	s.definition(top, m.Body)
	s.atTop = false
	classes := map[string]code{"": top}
	for _, class := range m.Classes {
		outer := classes[class.Owner]
		s.header(outer.rewrite(class.Header), false)
		s.definition(outer, class.Header.Kids[2])
		classes[class.ID] = top.insideClass(class.Body)
		s.definition(classes[class.ID], class.Body)
	}
	for _, f := range m.Functions {
		if !f.Local {
			s.function(classes[f.Owner], f)
		}
	}
	for _, found := range s.notes.lost {
		s.letOut(found, 0)
	}
}

// shadowedImports lets out what was imported under a name that later means something else.
func (s *survey) shadowedImports(reader *scopeReader) {
	for _, binding := range reader.lost {
		s.letOut(s.imported(s.file, binding, nil), 0)
	}
	stars := reader.scope.Stars
	for i, star := range stars {
		from := s.importModule(s.file, star.Module)
		if !from.isSource() {
			continue
		}
		names := sortedKeys(reader.scope.Names)
		if len(stars[i:]) > 1 {
			names = append(names, sortedKeys(s.scope(from.file).Names)...)
		}
		for _, name := range names {
			if found := s.exported(from, name, s.file, map[site]bool{}); !found.sameAs(s.global(s.file, name)) {
				s.letOut(found, 0)
			}
		}
	}
}

func (m meaning) sameAs(other meaning) bool {
	return m.kind == other.kind && m.text == other.text && m.module.owner() == other.module.owner()
}

func (s *survey) function(outer code, f *module.Function) {
	params := outer.params(f.Params)
	s.definition(outer, syntax.New(syntax.Decorators, "", f.Decorators...))
	s.visit(params)
	s.receivers, s.annotations = map[string]Use{}, map[string]*syntax.Node{}
	for _, param := range params.Kids {
		if isKind(param, syntax.StarParam, syntax.DoubleStarParam) {
			continue
		}
		s.annotations[param.Text] = param.Kids[0]
		if found := s.notes.meanings[param.Kids[0]]; found.kind == meansClass {
			s.receivers[param.Text] = Use{Kind: useStoreOnInstance, Owner: found.text}
		} else if evident := builtinOf(param.Kids[0]); evident != "" && evident != "object" && evident != "type" {
			s.receivers[param.Text] = Use{Kind: useStoreOnInstance}
		}
	}
	decorated := func(name string) bool {
		return slices.ContainsFunc(f.Decorators, func(d *syntax.Node) bool { return d.Text == name })
	}
	if self := kid(params, 0); self != nil && f.Owner != "" && !decorated("staticmethod") {
		s.receivers[self.Text] = Use{Kind: useStoreOnInstance, Owner: join(s.file, f.Owner)}
		if decorated("classmethod") || words(" __new__ __init_subclass__ __class_getitem__ ").has(f.Name) {
			s.receivers[self.Text] = Use{Kind: useStoreOnClass, Owner: join(s.file, f.Owner)}
		}
	}
	for name := range syntax.Rebound(f.Body) {
		if use := s.receivers[name]; use.Kind == useStoreOnClass {
			s.add(Use{Kind: usePassClass, Owner: use.Owner})
		}
		delete(s.receivers, name)
		delete(s.annotations, name)
	}
	run := syntax.New(syntax.Block, "", f.Body)
	for _, clause := range f.Contract.Requires {
		if clause.Asserted {
			run.Kids = append(run.Kids, syntax.New(syntax.Assert, "", clause.Condition, nil))
		}
	}
	s.charged = s.storedBy(join(s.file, f.ID))
	s.made = sync.OnceValue(func() map[string]string { return s.madeLocals(params, s.path[0]) })
	s.definition(outer.inside(f.Params, f.Body), run)
	s.receivers, s.annotations, s.charged, s.made = nil, nil, nil, nil
}

// definition surveys a piece of code within which a module may be passed around unseen.
func (s *survey) definition(c code, n *syntax.Node) {
	clear(s.computed)
	resolved := c.rewrite(n)
	s.visit(resolved)
	s.computedModules(resolved)
}

func (s *survey) visit(n *syntax.Node) {
	if n == nil || syntax.IsGhost(n) {
		return
	}
	s.path = append(s.path, n)
	s.inspect(n)
	for i, kid := range n.Kids {
		if !s.isHarmless(n, i) {
			s.visit(kid)
		}
	}
	s.path = s.path[:len(s.path)-1]
}

// isHarmless reports whether a kid is an annotation, or something that is looked at elsewhere.
func (s *survey) isHarmless(n *syntax.Node, i int) bool {
	switch n.Kind {
	case syntax.PositionalParam, syntax.PlainParam, syntax.StarParam, syntax.KeywordParam, syntax.DoubleStarParam, syntax.ClassDef:
		return i == 0
	case syntax.Def, syntax.AsyncDef:
		return i == 1
	case syntax.AnnAssign:
		return i == 1 || i == 2 && s.isAlias(n.Kids[0], n.Kids[2])
	case syntax.Assign:
		return i == 0 && len(n.Kids) == 2 && s.isAlias(n.Kids[1], n.Kids[0])
	default:
		return false
	}
}

// isAlias reports whether a top-level statement gives a function, class or module a name that linking follows.
func (s *survey) isAlias(target, value *syntax.Node) bool {
	found, named := s.notes.meanings[value]
	return named && len(s.path) == 2 && s.atTop && !found.isVariable() && found.sameAs(s.notes.meanings[target]) &&
		s.notes.sites[target] == site{}
}

func (s *survey) inspect(n *syntax.Node) {
	for _, target := range syntax.Targets(n) {
		if n.Kind != syntax.AnnAssign || n.Kids[2] != nil {
			s.target(n, target, storedValue(n))
		}
	}
	switch n.Kind {
	case syntax.CompFor:
		s.target(n, n.Kids[0], nil)
	case syntax.Ref, syntax.Unresolved:
		s.name(n)
	case syntax.Name:
		if use := s.receivers[n.Text]; use.Kind == useStoreOnClass && s.classEscapes() {
			s.add(Use{Kind: usePassClass, Owner: use.Owner})
		}
	case syntax.Attribute:
		s.attribute(n)
	case syntax.Call:
		s.call(n)
	case syntax.ClassDef:
		s.header(n, true)
	default:
	}
}

func storedValue(n *syntax.Node) *syntax.Node {
	if n.Kind == syntax.Assign {
		return n.Kids[0]
	}
	return nil
}

// target notes a store or a del. The value is nil if it is not known.
func (s *survey) target(statement, n, value *syntax.Node) {
	switch at := s.notes.sites[n]; {
	case isKind(n, syntax.Tuple, syntax.List, syntax.Starred):
		for i, element := range n.Kids {
			if isFlatSequence(n) && isFlatSequence(value) && len(value.Kids) == len(n.Kids) {
				s.target(statement, element, value.Kids[i])
			} else {
				s.target(statement, element, nil)
			}
		}
	case isKind(n, syntax.Attribute):
		s.store(n.Kids[0], n.Text, value, s.typeStored(statement, n, value))
	case at != site{}:
		s.add(Use{Kind: useRebind, Owner: at.owner, Name: at.name, Type: s.typeStored(statement, n, value)})
	case s.notes.meanings[n].kind == meansVariable:
		file, name := Split(n.Text)
		s.add(Use{Kind: useAssign, Owner: file, Name: name, Type: s.typeStored(statement, n, value)})
	}
}

// store notes a store to an attribute of any object.
func (s *survey) store(object *syntax.Node, name string, value *syntax.Node, stored storedType) {
	s.storeAs(s.receiver(object), object, name, value, stored)
}

// storeRaw is store for a way that no class allows.
func (s *survey) storeRaw(object *syntax.Node, name string, value *syntax.Node, stored storedType) {
	use := s.receiver(object)
	if use.Kind == useStore {
		use.Depth = notOnClass
	}
	s.storeAs(use, object, name, value, stored)
}

func (s *survey) storeAs(use Use, object *syntax.Node, name string, value *syntax.Node, stored storedType) {
	if use.Kind == useStore && use.Depth == 0 && name == anything && s.isCharged(object) {
		use.Depth = charged
	}
	use.Name, use.Type = name, stored
	use.Code = isKind(value, syntax.Lambda) || s.notes.meanings[value].kind == meansFunction ||
		isKind(value, syntax.Call) && words(" property staticmethod classmethod ").has(builtinOf(value.Kids[0])) ||
		use.Kind == useStoreOnClass && stored == notEvident && mayBeDescriptor(value)
	if use.Kind == useStoreOnClass {
		use.Instance = s.instanceStored(value)
	}
	switch found := s.notes.meanings[object]; {
	case found.kind == meansModule, found.kind == meansExternal:
		s.add(Use{Kind: useRebind, Owner: found.module.owner(), Name: name})
	case found.kind == meansFunction:
		if file, key := Split(found.text); name == anything || functionParts.has(name) {
			s.add(Use{Kind: useRebind, Owner: file, Name: key})
		}
	case use.Kind == useStore, use.Owner != "":
		s.add(use)
	}
}

// mayBeDescriptor reports whether a value of no evident type, which is nil if it is not known, may be a descriptor.
func mayBeDescriptor(value *syntax.Node) bool {
	return value == nil || !isLiteral(value) && !isKind(value, syntax.Binary) &&
		(value.Kind != syntax.Call || !plainMakers.has(headOf(value)) && !givesScalar(headOf(value)))
}

// instanceStored gives the class of the workspace of which a value, which may be nil, is evidently an instance, or "".
func (s *survey) instanceStored(value *syntax.Node) string {
	if value == nil {
		return ""
	}
	if class := headOf(withoutNone(s.evidentType(value, s.paramType))); s.kindOf(class) == meansClass {
		return class
	}
	return ""
}

// receiver tells what kind of store one to an attribute of the object would be.
func (s *survey) receiver(object *syntax.Node) Use {
	if found := s.notes.meanings[object]; found.kind == meansClass {
		return Use{Kind: useStoreOnClass, Owner: found.text}
	}
	if use, known := s.receivers[object.Text]; known && object.Kind == syntax.Name && !s.isShadowed(object.Text) {
		return use
	}
	if class := cmp.Or(s.madeClass(object), s.madeLocal(object)); class != "" {
		return Use{Kind: useStoreOnInstance, Owner: class, Depth: constructed}
	}
	if instance := classOf(object); instance != nil {
		if use := s.receiver(instance); use.Kind == useStoreOnInstance && use.Depth != constructed {
			return Use{Kind: useStoreOnClass, Owner: use.Owner}
		}
		return Use{Kind: useStoreOnClass, Owner: anything}
	}
	return Use{Kind: useStore}
}

// isShadowed reports whether a scope inside the function in hand, and around the node in hand, binds a name anew.
func (s *survey) isShadowed(name string) (shadowed bool) {
	for _, scope := range s.path {
		for _, part := range scope.Kids {
			switch {
			case isKind(part, syntax.CompFor):
				shadowed = shadowed || findNode(part.Kids[0], func(n *syntax.Node) bool { return n.Kind == syntax.Name && n.Text == name }) != nil
			case part == nil || !isKind(scope, syntax.Def, syntax.AsyncDef, syntax.Lambda, syntax.ClassDef):
			case part.Kind == syntax.Params:
				shadowed = shadowed || slices.ContainsFunc(part.Kids, func(param *syntax.Node) bool { return param.Text == name })
			default:
				syntax.Bindings(part, func(bound string, _ *syntax.Node) { shadowed = shadowed || bound == name })
			}
		}
	}
	return shadowed
}

// classOf gives the x of `type(x)` or `x.__class__`, or nil.
func classOf(n *syntax.Node) *syntax.Node {
	switch {
	case n.Kind == syntax.Call && len(n.Kids) == 2 && builtinOf(n.Kids[0]) == "type":
		return n.Kids[1]
	case n.Kind == syntax.Attribute && n.Text == "__class__":
		return n.Kids[0]
	}
	return nil
}

// name notes what is done with a global name.
func (s *survey) name(n *syntax.Node) {
	found, parent := s.notes.meanings[n], s.ancestor(1)
	if slices.Contains(syntax.Targets(parent), n) && (parent.Kind != syntax.AugAssign || found.kind != meansConstant) {
		return
	}
	switch {
	case found.isVariable():
		if depth := s.escape(); depth < bottomless {
			s.letOut(found, depth)
		}
	case found.kind == meansClass && s.classEscapes():
		s.letOut(found, 0)
	case found.kind == meansFunction:
		s.helperValue(found)
	case found.kind == meansExternal && words(" dataclasses.dataclass functools.total_ordering ").has(found.text):
		s.classChanger()
	case found.kind == meansExternal && strings.HasSuffix(found.text, ".register"):
		s.implement(strings.TrimSuffix(found.text, ".register"), 0)
	case found.kind == meansExternal && implementedBy(found.text) != "":
		if s.classEscapes() {
			s.implement(found.text, ifDerived)
		}
	case found.kind == meansModule:
		s.moduleValue(found, parent)
	case found.text == "sys.modules" && parent.Kind == syntax.Subscript, words(" sys.modules.get sys.modules.values ").has(found.text):
		s.moduleByName(parent, kid(parent, 1))
	case found.kind == meansExternal && parent.Kids[0] != n && words(" setattr delattr ").has(builtinOf(n)):
		s.add(Use{Kind: useStore, Name: anything})
	}
}

// classChanger notes a use of the node in hand, a decorator that adds operators to a class in place, other than after an @.
func (s *survey) classChanger() {
	level := int(bit(s.isCallee()))
	if s.ancestor(level+1).Kind == syntax.Decorators {
		return
	}
	use := Use{Kind: useStore}
	if class := kid(s.ancestor(1), 1); s.isCallee() && class != nil && s.receiver(class).Kind == useStoreOnClass {
		use = s.receiver(class)
	}
	use.Name, use.Code = "__eq__", true
	s.add(use)
}

func (s *survey) moduleValue(found meaning, parent *syntax.Node) {
	builtin := ""
	if parent.Kind == syntax.Call && kid(parent, 1) == s.ancestor(0) {
		builtin = builtinOf(parent.Kids[0])
	}
	switch {
	case builtin == "getattr" || builtin == "vars" || parent.Kind == syntax.Attribute && parent.Text == "__dict__":
		s.letOutMembers(found.module)
	case words(" setattr delattr hasattr dir ").has(builtin), isKind(parent, syntax.Attribute, syntax.Compare):
	case parent.Kind == syntax.Subscript: // __builtins__ may be a dict
		s.namespace(s.ancestor(0))
	default:
		s.letOut(found, 0)
	}
}

func (s *survey) attribute(n *syntax.Node) {
	switch object := n.Kids[0]; {
	case n.Text == "__dict__":
		s.namespace(object)
	case n.Text == "__globals__" || n.Text == "f_globals":
		s.moduleByName(n, nil)
	case n.Text == "register" && s.notes.meanings[object].kind == meansClass:
		s.add(Use{Kind: useRegister, Owner: object.Text})
	case n.Text == "__class__":
		s.computedClass(n)
	case words(" __mro__ __bases__ __base__ __subclasses__ ").has(n.Text):
		s.add(Use{Kind: usePassClass, Owner: anything})
	}
}

func (s *survey) computedClass(n *syntax.Node) {
	if use := s.receiver(n); use.Owner != "" && s.classEscapes() {
		s.add(Use{Kind: usePassClass, Owner: use.Owner})
	}
}

// namespace notes what is done with the node in hand, which is the dict of an object's attributes.
func (s *survey) namespace(object *syntax.Node) {
	if s.escape() != 0 {
		return
	}
	s.storeRaw(object, s.key(), nil, notEvident)
	if parent := s.ancestor(1); s.ancestor(2).Kind == syntax.Delete || parent.Kind == syntax.Attribute && words(" pop popitem clear ").has(parent.Text) {
		name := s.key()
		if parent.Text == "pop" {
			name = literalName(kid(s.ancestor(2), 1))
		}
		s.storeRaw(object, name, nil, deletes)
	}
}

// ownNamespace notes what is done with the node in hand, which is the dict of the module's names.
func (s *survey) ownNamespace() {
	depth := s.escape()
	if depth == 0 {
		s.add(Use{Kind: useRebind, Owner: s.file, Name: s.key()})
	}
	if depth < bottomless && (s.ancestor(1).Kind != syntax.Subscript || !s.isTarget(1) || s.ancestor(2).Kind == syntax.AugAssign) {
		s.letOutMembers(moduleAt(s.file))
	}
}

// key gives the string by which the node in hand is subscripted, or else anything.
func (s *survey) key() string {
	if parent := s.ancestor(1); parent.Kind == syntax.Subscript && parent.Kids[0] == s.ancestor(0) {
		return literalName(parent.Kids[1])
	}
	return anything
}

func literalName(n *syntax.Node) string {
	if isKind(n, syntax.Str) {
		return n.Text
	}
	return anything
}

func (s *survey) call(n *syntax.Node) {
	callee, arguments := n.Kids[0], n.Kids[1:]
	builtin := builtinOf(callee)
	const classMakers words = " types.new_class dataclasses.make_dataclass pydantic.create_model abc.ABCMeta "
	switch {
	case (builtin == "setattr" || builtin == "delattr") && len(arguments) > 0:
		s.store(arguments[0], literalName(kid(n, 2)), kid(n, 3), s.typeStored(n, n, kid(n, 3)))
	case callee.Kind == syntax.Attribute && (callee.Text == "__setattr__" || callee.Text == "__delattr__"):
		s.specialStore(n)
	case builtin == "vars" && len(arguments) == 1:
		s.namespace(arguments[0])
	case builtin == "globals", (builtin == "vars" || builtin == "locals") && s.receivers == nil:
		s.ownNamespace()
	case (builtin == "exec" || builtin == "eval") && !isKind(kid(n, 2), syntax.Dict, syntax.Name, syntax.Call, syntax.Attribute):
		s.letOut(meaning{kind: meansModule, module: moduleAt(s.file)}, 0)
		if builtin == "exec" {
			s.add(Use{Kind: useRebind, Owner: s.file, Name: anything})
		}
	case builtin == "__import__", symbolOf(callee) == "importlib.import_module":
		s.moduleByName(n, kid(n, 1))
	case symbolOf(callee) == "inspect.getmodule":
		s.moduleByName(n, nil)
	case builtin == "type" && len(arguments) == 1:
		s.computedClass(n)
	case builtin == "type", classMakers.has(symbolOf(callee)):
		s.add(Use{Kind: useSubclass, Owner: anything})
	}
}

// specialStore notes `x.__setattr__(name, v)`, `super().__setattr__(name, v)` or `object.__setattr__(x, name, v)`.
func (s *survey) specialStore(call *syntax.Node) {
	operands := replace(call, syntax.Tuple, "", append([]*syntax.Node{call.Kids[0].Kids[0]}, call.Kids[1:]...)...)
	if builtinOf(operands.Kids[0]) != "" {
		operands.Kids = operands.Kids[1:]
	}
	// A class that passes its own __setattr__ on to super() has no model anyway.
	if name := literalName(kid(operands, 1)); len(operands.Kids) > 1 && (name != anything || headOf(operands.Kids[0]) != "builtins.super") {
		store := s.store
		if builtinOf(call.Kids[0].Kids[0]) == "object" {
			store = s.storeRaw
		}
		store(operands.Kids[0], name, kid(operands, 2), s.typeStored(call, call, kid(operands, 2)))
	}
}

// header notes the bases of a class. Those of a local class get a subclass that cannot be read.
func (s *survey) header(class *syntax.Node, local bool) {
	for _, base := range class.Kids[0].Kids {
		named := base
		if base.Kind == syntax.Subscript {
			named = base.Kids[0]
		}
		switch found := s.notes.meanings[named]; {
		case found.kind == meansClass && local:
			s.add(Use{Kind: useSubclass, Owner: found.text})
		case found.kind == meansExternal:
			s.implement(found.text, 0)
		case found.kind == meansClass:
		case base.Kind != syntax.Keyword:
			s.add(Use{Kind: useSubclass, Owner: anything})
			fallthrough
		default:
			s.path = append(s.path, syntax.New(syntax.List, "", base))
			s.visit(base)
			s.path = s.path[:len(s.path)-1]
		}
	}
	if local {
		syntax.Bindings(class.Kids[1], func(name string, _ *syntax.Node) { s.add(Use{Kind: useLocalMethod, Name: name}) })
	}
}
