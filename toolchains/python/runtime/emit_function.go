package runtime

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// function gives an expression for an axreplay.specs.Function.
func (e *emitter) function(f *program.Function) *node {
	s := e.scope(f.ID)
	fields := []*node{
		keyword("symbol", text(f.ID)),
		keyword("name", text(shortName(f.ID))),
		keyword("role", text(roleName(f))),
		keyword("asynchronous", truth(f.Async)),
		keyword("abstract", truth(f.Abstract)),
		keyword("cached", truth(f.Cached)),
	}
	if f.Owner != "" {
		fields = append(fields, keyword("owner", text(e.key(f.Owner))))
	}
	if f.Wrapper != "" {
		fields = append(fields, keyword("wrapper", lambda(e.ref(f.Wrapper))))
	}
	if f.Stub {
		fields = append(fields, keyword("real", lambda(e.external(f.ID))))
	}
	if len(f.Overloads) > 0 {
		return e.world("Function", append(fields, keyword("overloads", tuple(each(f.Overloads, e.function)...)))...)
	}
	if reason := e.refusal(f); reason != "" {
		return e.world("Function", append(fields, keyword("refusal", text(reason)))...)
	}
	s.params = parameterNames(f.Params)
	fields = slices.Concat(fields, s.signature(f), s.contract(f))
	if f.Body != nil {
		body := e.Prefix + "_" + e.key(f.ID)
		code := def(body, append([]string{e.callName()}, s.params...), s.block(f.Body))
		if f.Async {
			code.Kind = syntax.AsyncDef
		}
		e.output = append(e.output, code)
		fields = append(fields, keyword("body", name(body)))
	}
	return e.world("Function", fields...)
}

// refusal says why the function's name may not reach the code that the unit has, or is "".
func (e *emitter) refusal(f *program.Function) string {
	switch {
	case f.Async && (f.Stub || f.Cached || f.Wrapper != "" || needsEventLoop(f.Body)):
		return shortName(f.ID) + " cannot be run without an event loop"
	case f.Wrapper == "contextlib.contextmanager" && f.ID == e.unit.Target:
		return shortName(f.ID) + " is run only by the functions that enter it"
	}
	invalid := slices.DeleteFunc(slices.Clone(f.BodyProblems), func(problem program.Problem) bool { return !problem.Invalid })
	return cannotRun(f.ID, slices.Concat(f.Problems, invalid))
}

func cannotRun(symbol string, problems []program.Problem) string {
	for _, problem := range problems {
		if !problem.Runnable {
			return shortName(symbol) + " cannot be run: " + problem.Message
		}
	}
	return ""
}

func roleName(f *program.Function) string {
	role := f.Role
	if f.Wrapper == "functools.cached_property" {
		role = program.Getter
	}
	return map[program.Role]string{
		program.Plain: "plain", program.Method: "method", program.StaticMethod: "static",
		program.ClassMethod: "class", program.Getter: "getter", program.Setter: "setter",
	}[role]
}

func parameterKind(param *node) string {
	return map[syntax.Kind]string{
		syntax.PositionalParam: "positional", syntax.PlainParam: "plain", syntax.StarParam: "star",
		syntax.KeywordParam: "keyword", syntax.DoubleStarParam: "stars",
	}[param.Kind]
}

// binder is a lambda with the signature of a function, so that CPython itself binds the arguments.
func (s scope) binder(f *program.Function) *node {
	return syntax.New(syntax.Lambda, "", s.expression(f.Params), tuple(each(s.params, name)...))
}

func (s scope) signature(f *program.Function) []*node {
	described := each(f.Params.Kids, func(param *node) *node {
		return s.world("Parameter", text(param.Text), text(parameterKind(param)), s.hint(s.parameterType(param)), truth(param.Kids[1] != nil))
	})
	return []*node{
		keyword("parameters", tuple(described...)),
		keyword("binder", lambda(s.binder(f))),
		keyword("returns", s.hint(f.Returns)),
		keyword("returns_site", number(s.site(f.Returns))),
	}
}

// parameterType lets a hunt vary a parameter that has no annotation, within the type of its default.
func (s scope) parameterType(param *node) *node {
	if param.Kids[0] != nil || param.Kids[1] == nil || !s.hunt || s.symbol != s.unit.Target {
		return param.Kids[0]
	}
	types := map[syntax.Kind]string{syntax.Int: "int", syntax.Float: "float", syntax.Str: "str", syntax.True: "bool", syntax.False: "bool"}
	if evident, ok := types[param.Kids[1].Kind]; ok {
		return global("builtins." + evident)
	}
	return nil
}

func (s scope) contract(f *program.Function) []*node {
	contract := f.Contract
	looksBack := contains(tuple(append(conditions(contract), f.Body)...), syntax.Old, syntax.Where, syntax.Fresh)
	clause := func(clause program.Clause) *node { return s.clause(clause.Condition, clause.Asserted) }
	fields := []*node{
		keyword("requires", tuple(each(contract.Requires, clause)...)),
		keyword("ensures", tuple(each(contract.Ensures, clause)...)),
		keyword("raises", tuple(each(contract.Raises, s.raises)...)),
		keyword("remembers", truth(contract.Frame.Declared || looksBack)),
		keyword("overrides", tuple(each(inherited(f), func(symbol string) *node { return text(s.key(symbol)) })...)),
	}
	if !contract.Frame.Declared {
		return fields
	}
	var first *node
	if len(contract.Frame.Paths) > 0 {
		first = contract.Frame.Paths[0]
	}
	return append(fields, keyword("frame", tuple(each(contract.Frame.Paths, s.place)...)), keyword("frame_site", number(s.site(first))))
}

// inherited lists the methods whose contracts bind this one. Constructors are not dispatched to.
func inherited(f *program.Function) []string {
	if slices.Contains([]string{".__init__", ".__new__", ".__post_init__"}, f.ID[max(0, strings.LastIndex(f.ID, ".")):]) {
		return nil
	}
	return f.Overrides
}

// overCall makes a function of the call, its result and its parameters.
func (s scope) overCall(body *node) *node {
	return lambda(body, append([]string{s.callName(), s.resultName()}, s.params...)...)
}

func (s scope) clause(condition *node, asserted bool) *node {
	return s.world("Clause", number(s.assertSite(condition, asserted)), s.overCall(s.expression(condition)), truth(asserted))
}

func (s scope) raises(raises program.Raises) *node {
	when := none()
	if raises.When != nil {
		when = s.clause(raises.When, false)
	}
	return tuple(lambda(s.expression(raises.Class)), when)
}

// place gives a path of a frame as a holder and the name of a field, or None for all of it.
func (s scope) place(path *node) *node {
	if path.Kind == syntax.Attribute {
		return s.overCall(tuple(s.expression(path.Kids[0]), text(path.Text)))
	}
	if path.Kind == syntax.Ref {
		return s.overCall(tuple(s.namespace(), text(s.key(path.Text))))
	}
	return s.overCall(tuple(s.expression(path), none()))
}

// hint gives a function that evaluates an annotation, or None.
func (s scope) hint(annotation *node) *node {
	if annotation == nil {
		return none()
	}
	return lambda(s.annotation(annotation))
}

// annotation is a type in which each name that cannot be had stands for an unknown type.
func (s scope) annotation(n *node) *node {
	return s.typeExpression(n, func(ref *node) bool { return !strings.HasPrefix(ref.Text, "builtins.") })
}

func (s scope) typeExpression(n *node, mayBeUnknown func(ref *node) bool) *node {
	switch {
	case n == nil:
		return nil
	case n.Kind == syntax.Name: // linking leaves only type parameters
		return dot(name(s.Prefix), "ANY_TYPE")
	case (n.Kind == syntax.Ref || n.Kind == syntax.Unresolved) && mayBeUnknown(n):
		return s.world("hint", lambda(s.expression(n)))
	case slices.Contains([]syntax.Kind{syntax.Binary, syntax.Subscript, syntax.Tuple, syntax.List}, n.Kind):
		return syntax.New(n.Kind, n.Text, each(n.Kids, func(kid *node) *node { return s.typeExpression(kid, mayBeUnknown) })...)
	}
	return s.expression(n)
}
