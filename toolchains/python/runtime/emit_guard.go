package runtime

import (
	"maps"
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// guards is what the emitter needs besides, to write for axguard.world.World.
type guards struct {
	*GuardRequest
	types *types.Universe
	// entries holds the unit of each function that gets a guard.
	entries map[string]*program.Unit
	// modules holds the name of each module that callers can import, by its path.
	modules map[string]string
	// shapes holds the name of each type that has been defined, by its key.
	shapes map[string]string
}

// defineBare defines a function as it was written.
func (e *emitter) defineBare(f *program.Function) {
	if f.Stub {
		e.defineAs(f.ID, e.external(f.ID))
		return
	}
	if reason := e.bareRefusal(f); reason != "" {
		e.defineAs(f.ID, e.refuse(reason))
		return
	}
	s := e.scope(f.ID)
	s.params = parameterNames(f.Params)
	var body, wrappers []*node
	for _, clause := range f.Contract.Requires {
		if clause.Asserted { // a call from a clause may fail it
			body = append(body, s.assertion(clause.Condition))
		}
	}
	if f.Wrapper != "" {
		wrappers = append(wrappers, e.external(f.Wrapper))
	}
	if f.Cached {
		wrappers = append(wrappers, dot(name(e.Prefix), "cached"))
	}
	if f.Abstract {
		wrappers = append(wrappers, dot(name(e.Prefix), "abstract"))
	}
	maker := e.Prefix + "_" + e.key(f.ID)
	code := def(maker, nil, block(append(body, s.block(f.Body).Kids...)...))
	code.Kids[0] = s.expression(f.Params)
	// The defaults may name classes, which are made later.
	e.output = append(e.output, def(maker, nil, block(code, syntax.New(syntax.Return, "", name(maker)))))
	e.register("add_function", f.ID, text(shortName(f.ID)), text(roleName(f)), name(maker), tuple(wrappers...))
}

func (e *emitter) bareRefusal(f *program.Function) string {
	bindsVariable := func(n *node) bool {
		return n.Kind == syntax.Named && n.Kids[0].Kind == syntax.Ref || n.Kind == syntax.Handler && n.Kids[1] != nil && n.Kids[1].Kind == syntax.Ref ||
			(n.Kind == syntax.MatchAs || n.Kind == syntax.MatchStar) && n.Kids[len(n.Kids)-1] != nil && n.Kids[len(n.Kids)-1].Kind == syntax.Ref
	}
	switch {
	case f.Async || f.Body == nil:
		return shortName(f.ID) + " has no body that a guard can run"
	case has(f.Body, bindsVariable):
		return shortName(f.ID) + " binds a module variable with `:=`, `as` or a pattern"
	}
	return e.refusal(f)
}

// defineShared defines a module variable. Unless it turns out to be a constant, it stays in the original module.
func (e *emitter) defineShared(variable *program.Variable) {
	mode, shape, value, reads := "fixed", none(), none(), map[string]bool{}
	if variable.Value == nil {
		mode = "rebound"
	} else if variable.Private {
		mode = "private"
	}
	if variable.Type != nil {
		shape = e.shapeOf(variable.Type)
	}
	if variable.Value != nil && e.timeless(variable.Value, reads) {
		value = lambda(e.scope(variable.ID).expression(variable.Value))
	}
	arguments := []*node{text(pathOf(variable.ID)), text(shortName(variable.ID)), text(mode), shape, value}
	for _, symbol := range slices.Sorted(maps.Keys(reads)) {
		if e.unit.Variables[symbol] != nil {
			arguments = append(arguments, text(e.key(symbol)))
		}
	}
	e.register("add_variable", variable.ID, arguments...)
}

// timeless reports whether code can be run again with no effect, and collects the symbols that it reaches.
func (e *emitter) timeless(code *node, reached map[string]bool) bool {
	return !has(code, func(n *node) bool {
		if n.Kind != syntax.Ref || reached[n.Text] {
			return n.Kind == syntax.Unresolved
		}
		reached[n.Text] = true
		if dotted := e.dotted(n.Text); dotted != "" {
			changing := []string{"builtins.print", "builtins.id", "builtins.hash", "sys.stdout", "sys.stderr"}
			return !pure(dotted) || strings.HasPrefix(dotted, "random.") || slices.Contains(changing, dotted)
		}
		if variable := e.unit.Variables[n.Text]; variable != nil {
			return variable.Value == nil || !e.timeless(variable.Value, reached)
		}
		if f := e.unit.Functions[n.Text]; f != nil {
			return !e.timeless(tuple(f.Params, f.Body), reached)
		}
		return slices.ContainsFunc(e.guards.types.Ancestry(n.Text), func(class *program.Class) bool {
			return slices.ContainsFunc([]string{"__init__", "__post_init__"}, func(member string) bool {
				f := e.unit.Functions[class.Methods[member]]
				return f != nil && !e.timeless(f.Body, reached)
			})
		})
	})
}

// defineEntry describes the guard of a proved function as an axguard.entry.Spec.
func (e *emitter) defineEntry(unit *program.Unit) {
	f := unit.Functions[unit.Target]
	s := e.scope(f.ID)
	s.params = parameterNames(f.Params)
	kept := e.contractsOf(f)
	var variables []*node
	for _, symbol := range slices.Sorted(maps.Keys(unit.Variables)) {
		variables = append(variables, text(e.key(symbol)))
	}
	for _, symbol := range slices.Sorted(maps.Keys(unit.Classes)) {
		for _, field := range classState(unit.Classes[symbol]) {
			variables = append(variables, text(e.key(symbol)+"."+field.Name))
		}
	}
	owner := ""
	if f.Owner != "" {
		owner = e.key(f.Owner)
	}
	writes := isConstructor(f) || slices.ContainsFunc(kept, func(f *program.Function) bool { return !f.Contract.Frame.Empty() })
	e.register("add_entry", f.ID, text(e.guards.modules[pathOf(f.ID)]), text(owner), e.world("Spec",
		text(shortName(f.ID)), text(f.ID), text(roleName(f)),
		tuple(each(f.Params.Kids, func(param *node) *node {
			return e.world("Parameter", text(param.Text), text(parameterKind(param)), e.parameterShape(f, param))
		})...),
		lambda(s.binder(f)), tuple(e.contracts(kept)...), tuple(variables...), truth(writes), truth(e.guards.Postconditions)))
}

func isConstructor(f *program.Function) bool {
	return f.Owner != "" && (f.ID == f.Owner+".__init__" || f.ID == f.Owner+".__post_init__")
}

// contractsOf lists a function, and then those whose contracts it inherits.
func (e *emitter) contractsOf(f *program.Function) []*program.Function {
	kept := []*program.Function{f}
	for _, symbol := range f.Overrides {
		if base := e.unit.Functions[symbol]; base != nil {
			kept = append(kept, base)
		}
	}
	return kept
}

// contracts gives the nearest precondition, which is the one that the proof assumes, and if asked what each contract promises.
func (e *emitter) contracts(kept []*program.Function) (contracts []*node) {
	required := slices.IndexFunc(kept, func(f *program.Function) bool { return len(f.Contract.Requires) > 0 })
	mayRaise := slices.ContainsFunc(kept, func(f *program.Function) bool { return len(f.Contract.Raises) > 0 })
	for i, f := range kept {
		s := e.scope(f.ID)
		s.params = parameterNames(f.Params)
		clauses := func(clauses []program.Clause) *node {
			return tuple(each(clauses, func(clause program.Clause) *node { return s.quoted(clause.Condition) })...)
		}
		var parts []*node
		if i == required {
			parts = append(parts, keyword("requires", clauses(f.Contract.Requires)))
		}
		if e.guards.Postconditions && len(f.Contract.Ensures) > 0 {
			parts = append(parts, keyword("ensures", clauses(f.Contract.Ensures)))
		}
		if e.guards.Postconditions && (len(f.Contract.Raises) > 0 || i == 0 && !mayRaise) {
			parts = append(parts, keyword("raises", s.allowed(f.Contract.Raises)))
		}
		if len(parts) > 0 {
			contracts = append(contracts, e.world("Contract", append([]*node{number(len(s.params))}, parts...)...))
		}
	}
	return contracts
}

func (s scope) allowed(declared []program.Raises) *node {
	var pairs []*node
	for _, raises := range declared {
		if raises.Documented && !s.guards.types.IsException(types.Head(raises.Class)) {
			continue
		}
		when := none()
		if raises.When != nil {
			when = s.quoted(raises.When)
		}
		pairs = append(pairs, tuple(lambda(s.expression(raises.Class)), when))
	}
	return tuple(pairs...)
}

// quoted is an axguard.layout.Clause.
func (s scope) quoted(condition *node) *node {
	return tuple(text(syntax.Print(condition)), s.overCall(s.expression(condition)))
}
