package link

import (
	"fmt"
	"strings"

	"axbuild/toolchains/python/contract"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// code is a place in a file, and rewrites the names that occur there. It is
// passed by value, so a change of place ends with the construct that makes it.
type code struct {
	*resolver
	file string
	env  *env
	// now is the binding that the module is about to make, or 0 in code that runs later.
	now int
	// unrun is set where CPython need not evaluate the code: in annotations and clauses.
	unrun bool
	// inAssert is set in an assert statement that CPython runs.
	inAssert bool
	inFor    bool
	clause   clauseKind
	notes    *notes
}

// notes collects what a rewrite finds on its way.
type notes struct {
	problems []program.Problem
	// meanings has what each Ref and Unresolved stands for.
	meanings map[*syntax.Node]meaning
	// sites has the name that each attribute of a module among them is spelt as; only a survey fills it.
	sites map[*syntax.Node]site
	// lost has what local imports bind and a survey cannot follow.
	lost []meaning
}

// An env is one scope inside a module.
type env struct {
	outer   *env
	locals  map[string]bool
	globals map[string]bool
	// fixed holds names with a known meaning: type parameters, and what a class body has bound.
	fixed map[string]*syntax.Node
	// imports holds what the scope's own import statements bind; only a survey fills it.
	imports map[string]meaning
	// class marks a class body, which the scopes inside it do not see.
	class bool
	// params is set for the outermost function.
	params *syntax.Node
}

func (r *resolver) codeIn(file string, now int) code {
	if isStub(file) || r.surveying {
		now = 0
	}
	return code{resolver: r, file: file, now: now, unrun: isStub(file), notes: &notes{}}
}

func (c code) enter(inner *env) code {
	inner.outer = c.env
	for inner.outer != nil && inner.outer.class {
		inner.outer = inner.outer.outer
	}
	c.env = inner
	return c
}

// scopeOf gives the scope that binds a name, or nil if it is global.
func (c code) scopeOf(name string) *env {
	for e := c.env; e != nil && !e.globals[name]; e = e.outer {
		_, imported := e.imports[name]
		// In an annotation, `list` or `date` is not the method or the attribute of that name.
		fixed := e.fixed[name] != nil && (!e.class || !c.unrun || e.fixed[name].Kind != syntax.Unresolved)
		if e.locals[name] || imported || fixed {
			return e
		}
	}
	return nil
}

func (c code) invalid(n *syntax.Node, format string, args ...any) {
	c.notes.problems = append(c.notes.problems, program.Problem{Invalid: true, Node: n.ID, Message: fmt.Sprintf(format, args...)})
}

func (c code) kids(n *syntax.Node) *syntax.Node {
	return syntax.Rewrite(n, c.rewrite)
}

// rewrite resolves the names in any node.
func (c code) rewrite(n *syntax.Node) *syntax.Node {
	if n == nil {
		return nil
	}
	switch n.Kind {
	case syntax.Name, syntax.Attribute:
		return c.reference(n)
	case syntax.Call:
		return c.call(n)
	case syntax.Subscript:
		return c.subscript(n)
	case syntax.ListComp, syntax.SetComp, syntax.DictComp, syntax.Generator, syntax.Forall, syntax.Exists:
		return c.comprehension(n)
	case syntax.Lambda:
		return replace(n, n.Kind, n.Text, c.params(n.Kids[0]), c.inside(n.Kids[0], n.Kids[1]).rewrite(n.Kids[1]))
	case syntax.Def, syntax.AsyncDef, syntax.ClassDef:
		return c.nested(n)
	case syntax.Global, syntax.Nonlocal:
		return n
	case syntax.Import, syntax.FromImport:
		return c.importStatement(n)
	case syntax.AnnAssign:
		return replace(n, n.Kind, n.Text, c.rewrite(n.Kids[0]), c.annotation(n.Kids[1]), c.rewrite(n.Kids[2]))
	case syntax.For:
		return mapKids(n, func(i int, kid *syntax.Node) *syntax.Node {
			inner := c
			inner.inFor = c.inFor || i == 2 || i == 4
			return inner.rewrite(kid)
		})
	case syntax.Assert:
		c.inAssert = true
	case syntax.Invariant, syntax.Decreases, syntax.GhostAssert, syntax.Proof:
		if c.clause == notClause {
			c = c.asClause(ghostClause)
		}
	case syntax.Where, syntax.Old, syntax.Result, syntax.Named, syntax.Await, syntax.Yield, syntax.YieldFrom:
		return c.restricted(n)
	default:
	}
	return c.kids(n)
}

// inside enters the body of a function.
func (c code) inside(params, body *syntax.Node) code {
	c.now, c.inFor = 0, c.inFor && c.clause != notClause
	return c.enter(&env{locals: syntax.Locals(params, body), globals: declaredGlobal(body), imports: c.localImports(body)})
}

// insideClass enters the body of a class whose attributes are not followed.
func (c code) insideClass(body *syntax.Node) code {
	inner := &env{class: true, imports: c.localImports(body)}
	if !c.surveying { // a class body reads a global until it has bound the name itself
		inner.locals = syntax.Locals(syntax.New(syntax.Params, ""), body)
	}
	return c.enter(inner)
}

// nested rewrites a def or class statement inside a function.
func (c code) nested(n *syntax.Node) *syntax.Node {
	c = c.generic(n.Kids[len(n.Kids)-1])
	return mapKids(n, func(i int, kid *syntax.Node) *syntax.Node {
		switch {
		case kid.Kind == syntax.Block && n.Kind == syntax.ClassDef:
			return c.insideClass(kid).rewrite(kid)
		case kid.Kind == syntax.Block:
			return c.inside(n.Kids[0], kid).rewrite(kid)
		case kid.Kind == syntax.Params:
			return c.params(kid)
		case i == 1:
			return c.annotation(kid)
		}
		return c.rewrite(kid)
	})
}

// generic brings type parameters into scope, each as the TypeVar call that it amounts to.
func (c code) generic(typeParams *syntax.Node) code {
	if typeParams == nil {
		return c
	}
	fixed := map[string]*syntax.Node{}
	inner := c
	inner.env = &env{outer: c.env, fixed: fixed}
	for _, param := range typeParams.Kids {
		name := strings.TrimLeft(param.Text, "*")
		call := syntax.New(syntax.Call, "", ref("typing.TypeVar"), syntax.New(syntax.Str, name))
		switch bound := inner.annotation(kid(param, 0)); {
		case name != param.Text:
			call = syntax.New(syntax.Unresolved, fmt.Sprintf("`%s` has no model", param.Text))
		case isKind(bound, syntax.Tuple):
			call.Kids = append(call.Kids, bound.Kids...)
		case bound != nil:
			call.Kids = append(call.Kids, syntax.New(syntax.Keyword, "bound", bound))
		}
		fixed[name] = call
	}
	return inner
}

func (c code) params(params *syntax.Node) *syntax.Node {
	return mapKids(params, func(_ int, param *syntax.Node) *syntax.Node {
		return mapKids(param, func(i int, kid *syntax.Node) *syntax.Node {
			if i == 0 {
				return c.annotation(kid)
			}
			if c.now > 0 && kid.Kind == syntax.Name {
				// A default that is just a constant is the same object at any time.
				if found, whole := c.chain(kid); whole && found.kind == meansConstant {
					c := c
					c.now = 0
					return c.rewrite(kid)
				}
			}
			return c.rewrite(kid)
		})
	})
}

// comprehension evaluates the first iterable outside its own scope, and the rest inside.
func (c code) comprehension(n *syntax.Node) *syntax.Node {
	inner := c.enter(&env{locals: map[string]bool{}})
	bind := func(loop *syntax.Node) {
		syntax.Bindings(syntax.New(syntax.Delete, "", loop.Kids[0]), func(name string, _ *syntax.Node) {
			inner.env.locals[name] = true
		})
	}
	for _, loop := range n.Kids[1:] {
		bind(loop)
	}
	return mapKids(n, func(i int, part *syntax.Node) *syntax.Node {
		if i != 1 {
			return inner.rewrite(part)
		}
		return mapKids(part, func(j int, kid *syntax.Node) *syntax.Node {
			if j == 1 {
				return c.rewrite(kid)
			}
			return inner.rewrite(kid)
		})
	})
}

func (c code) subscript(n *syntax.Node) *syntax.Node {
	object, index := c.rewrite(n.Kids[0]), n.Kids[1]
	if strings.HasPrefix(symbolOf(object), "typing.") || words(" list dict set frozenset tuple type ").has(builtinOf(object)) {
		return replace(n, n.Kind, n.Text, object, c.typeArguments(object, index))
	}
	return replace(n, n.Kind, n.Text, object, c.rewrite(index))
}

// annotation is rewrite for a type, in which strings stand for types too.
func (c code) annotation(n *syntax.Node) *syntax.Node {
	if n == nil {
		return nil
	}
	c.unrun = true
	switch n.Kind {
	case syntax.Str:
		parsed, err := contract.ParseClause(n.Text)
		if err != nil {
			return replace(n, syntax.Unresolved, "the string is not a type")
		}
		return c.annotation(renumber(parsed, n.ID))
	case syntax.Subscript:
		generic := c.annotation(n.Kids[0])
		return replace(n, n.Kind, n.Text, generic, c.typeArguments(generic, n.Kids[1]))
	case syntax.Tuple, syntax.List, syntax.Binary:
		return syntax.Rewrite(n, c.annotation)
	default:
		return c.rewrite(n)
	}
}

func (c code) typeArguments(generic, arguments *syntax.Node) *syntax.Node {
	switch symbol := symbolOf(generic); {
	case symbol == "typing.Literal":
		return c.rewrite(arguments)
	case symbol == "typing.Annotated" && arguments.Kind == syntax.Tuple:
		return mapKids(arguments, func(i int, kid *syntax.Node) *syntax.Node {
			if i == 0 {
				return c.annotation(kid)
			}
			return c.rewrite(kid)
		})
	}
	return c.annotation(arguments)
}

// chain resolves a name, or a chain of attributes that is all one global name.
func (c code) chain(n *syntax.Node) (found meaning, whole bool) {
	if n.Kind == syntax.Attribute {
		if found, whole = c.chain(n.Kids[0]); !whole {
			return found, false
		}
		found, whole = c.attribute(found, n.Text, c.file, c.clause != notClause)
		if whole && found.submodule && !c.unrun && !c.surveying && !c.loads(c.file, found.module.file) {
			return unsure("the submodule `%s` may not have been imported", n.Text), true
		}
		return found, whole
	}
	if n.Kind != syntax.Name {
		return found, false
	}
	if scope := c.scopeOf(n.Text); scope != nil {
		found, whole = scope.imports[n.Text]
		return found, whole
	}
	found = c.lookup(c.file, n.Text, c.clause != notClause)
	if c.now > 0 && found.at >= c.now && (!c.unrun || found.isVariable()) {
		return unsure("`%s` is used before it is bound for the last time", n.Text), true
	}
	return found, true
}

// reference rewrites a name or an attribute.
func (c code) reference(n *syntax.Node) *syntax.Node {
	if n.Kind == syntax.Name {
		if form := c.namedForm(n); form != nil {
			return form
		}
		if scope := c.scopeOf(n.Text); scope != nil && scope.fixed[n.Text] != nil {
			return renumber(scope.fixed[n.Text], n.ID)
		}
	}
	found, whole := c.chain(n)
	switch {
	case whole && n.Kind == syntax.Name && n.Text == "__name__" && found.kind == meansUnsure && found.at == 0:
		return replace(n, syntax.Str, c.moduleName(c.file))
	case whole:
		return c.emit(n, found)
	}
	return c.attributes(n)
}

// attributes rewrites a chain that is known not to be one global name.
func (c code) attributes(n *syntax.Node) *syntax.Node {
	if n.Kind == syntax.Attribute && n.Kids[0].Kind == syntax.Attribute {
		if _, global := c.chain(rootOf(n)); !global {
			return c.localChain(n)
		}
	}
	return c.kids(n)
}

func (c code) localChain(n *syntax.Node) *syntax.Node {
	if n.Kind != syntax.Attribute {
		return c.rewrite(n)
	}
	return syntax.Rewrite(n, c.localChain)
}

// emit makes the node for a resolved name.
func (c code) emit(n *syntax.Node, found meaning) *syntax.Node {
	result := replace(n, syntax.Unresolved, found.text)
	switch {
	case found.kind == meansNothing, found.kind == meansModule && found.module.file == "" && found.text != "":
		if c.clause != notClause {
			c.invalid(n, "%s", found.text)
		}
	case found.kind == meansUnsure:
	case found.kind == meansModule:
		result.Text = fmt.Sprintf("the module `%s` is used as a value", n.Text)
	case found.typeOnly && !c.unrun && !c.surveying:
		result.Text = fmt.Sprintf("`%s` is bound only for type checkers", n.Text)
	case c.now > 0 && found.isVariable() && !c.variable(found.text).known():
		result.Text = fmt.Sprintf("the value that `%s` had when the module ran is not known", n.Text)
	default:
		result.Kind = syntax.Ref
	}
	c.note(n, result, found)
	return result
}

func (c code) note(n, result *syntax.Node, found meaning) {
	if c.notes.meanings == nil {
		c.notes.meanings = map[*syntax.Node]meaning{}
	}
	c.notes.meanings[result] = found
	if c.notes.sites != nil && n.Kind == syntax.Attribute {
		of, _ := c.chain(n.Kids[0])
		c.notes.sites[result] = site{of.module.owner(), n.Text}
		if of.kind == meansClass {
			file, key := Split(of.text)
			c.notes.sites[result] = site{file, key + "." + n.Text}
		}
	}
}
