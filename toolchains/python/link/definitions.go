package link

import (
	"fmt"
	"slices"

	"axbuild/toolchains/python/module"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// Definitions holds a file's functions and classes in source order, with their
// names resolved but nothing filled in that takes the whole workspace.
type Definitions struct {
	Functions []*program.Function
	Classes   []*Outline
	// Embedded lists the embedded stubs that its names may lead to.
	Embedded []string
}

// DefinitionsStep takes a file's path.
var DefinitionsStep = Step[Definitions]{"definitions", define}

// A definer resolves the definitions of one file.
type definer struct {
	*resolver
	file   string
	reader *scopeReader
	// done holds the resolved functions, by key.
	done   map[string]*program.Function
	result *Definitions
}

func define(w Workspace, path string) *Definitions {
	m := w.Source(path).Module
	d := &definer{
		resolver: newResolver(w), file: path, reader: readScope(m), result: &Definitions{},
		done: make(map[string]*program.Function, len(m.Functions)),
	}
	syntax.Walk(m.Body, func(n *syntax.Node) bool {
		if n.Kind == syntax.Defined {
			d.topLevel(n.Text)
		}
		return true
	})
	for _, f := range m.Functions {
		if isSuperseded(f.ID) {
			continue
		}
		if d.done[f.ID] == nil {
			d.unreachable(f)
		}
		d.result.Functions = append(d.result.Functions, d.done[f.ID])
	}
	d.result.Embedded = d.embeddedRead()
	return d.result
}

func (d *definer) topLevel(key string) {
	c := d.codeIn(d.file, d.reader.positions[key])
	var doubt string
	switch found := d.global(d.file, key); {
	case isSuperseded(key):
		doubt = "a later definition has the same name"
	case found.kind == meansUnsure:
		doubt = found.text
	case found.text != join(d.file, key), found.typeOnly:
		doubt = fmt.Sprintf("`%s` is rebound, or defined conditionally", key)
	}
	if class := d.reader.classes[key]; class != nil {
		d.class(c, class, doubt)
	} else if f := d.reader.functions[key]; f != nil && !isSuperseded(key) {
		d.function(c, f, doubt)
	}
}

// unreachable lists a function that no name reaches, so that its contract gets a verdict.
func (d *definer) unreachable(f *module.Function) {
	resolved := &program.Function{
		ID: join(d.file, f.ID), Params: syntax.New(syntax.Params, ""), Body: syntax.New(syntax.Block, ""),
		Contract: program.Contract{Checked: f.Contract.Checked}, Problems: f.Problems,
	}
	if len(f.Problems) == 0 {
		resolved.Problems = []program.Problem{unsupported(nil, "`%s` is defined conditionally", f.Name)}
	}
	d.done[f.ID] = resolved
}

func unsupported(at *syntax.Node, format string, args ...any) program.Problem {
	problem := program.Problem{Message: fmt.Sprintf(format, args...)}
	if at != nil {
		problem.Node = at.ID
	}
	return problem
}

// function resolves a def that runs at c. The doubt, if any, says why its name may mean something else.
func (d *definer) function(c code, f *module.Function, doubt string) *program.Function {
	c = c.generic(f.TypeParams)
	later := c.enter(&env{})
	later.now = 0
	own := f.Promote(func(path *syntax.Node) bool {
		found, whole := later.chain(path)
		return whole && found.isVariable()
	})
	resolved := d.variant(c, f, &own)
	for _, overload := range f.Overloads {
		resolved.Overloads = append(resolved.Overloads, d.variant(c, f, overload))
	}
	if doubt != "" {
		resolved.Problems = append(resolved.Problems, unsupported(nil, "%s", doubt))
	}
	d.done[f.ID] = resolved
	return resolved
}

// variant resolves a function, or one of its overloads.
func (d *definer) variant(c code, f *module.Function, own *program.Function) *program.Function {
	c.notes = &notes{problems: slices.Clone(own.Problems)}
	resolved := &program.Function{
		ID: join(d.file, f.ID), Role: own.Role, Stub: own.Stub,
		Params: c.params(own.Params), Returns: c.annotation(own.Returns),
	}
	if f.Owner != "" {
		resolved.Owner = join(d.file, f.Owner)
	}
	for _, decorator := range slices.Backward(f.Decorators) {
		c.decorate(resolved, f, decorator)
	}
	if f.Async {
		resolved.Async = true
		c.notes.problems = append(c.notes.problems, runnable(unsupported(nil, "async def has no model")))
	}
	entry := c.enter(&env{locals: syntax.Locals(own.Params, nil), params: own.Params})
	entry.now = 0
	resolved.Contract = entry.contract(&own.Contract, own.Stub)
	for _, where := range f.Where {
		entry.asClause(entryClause).rewrite(where)
	}
	syntax.WalkScope(own.Body, func(n *syntax.Node) {
		if isKind(n, syntax.Yield, syntax.YieldFrom) {
			c.notes.problems = append(c.notes.problems, runnable(unsupported(n, "yield has no model")))
		}
	})
	resolved.Problems = distinct(c.notes.problems)
	if own.Body != nil {
		c.notes.problems = slices.Clone(own.BodyProblems)
		inside := c.inside(own.Params, own.Body)
		inside.env.params = own.Params
		resolved.Body = inside.rewrite(own.Body)
		inside.checkReads(resolved)
		resolved.BodyProblems = c.notes.problems
	}
	return resolved
}

func runnable(problem program.Problem) program.Problem {
	problem.Runnable = true
	return problem
}

// distinct drops repeated problems: a `where` name is resolved once for each use.
func distinct(problems []program.Problem) (kept []program.Problem) {
	seen := map[program.Problem]bool{}
	for _, problem := range problems {
		if !seen[problem] {
			seen[problem] = true
			kept = append(kept, problem)
		}
	}
	return kept
}

// decorate applies one decorator.
func (c code) decorate(resolved *program.Function, f *module.Function, decorator *syntax.Node) {
	if f.Role == program.Setter && decorator.Kind == syntax.Attribute && decorator.Text == "setter" {
		return
	}
	applied := c.rewrite(decorator)
	symbol, method := symbolOf(applied), resolved.Role == program.Method
	switch {
	case symbol == "builtins.staticmethod" && method:
		resolved.Role = program.StaticMethod
	case symbol == "builtins.classmethod" && method:
		resolved.Role = program.ClassMethod
	case symbol == "builtins.property" && method:
		resolved.Role = program.Getter
	case symbol == "abc.abstractmethod":
		resolved.Abstract = true
	case (symbol == "functools.cache" || isCacheCall(applied)) && (method || resolved.Role == program.Plain):
		resolved.Cached = true
	case symbol == "typing.final", symbol == "typing.override":
	default:
		problem := unsupported(decorator, "the decorator `%s` has no model", syntax.Print(decorator))
		if len(f.Decorators) == 1 && (symbol == "contextlib.contextmanager" || symbol == "functools.cached_property" && method) {
			resolved.Wrapper, problem = symbol, runnable(problem)
		}
		c.notes.problems = append(c.notes.problems, problem)
	}
}

// isCacheCall reports whether a decorator is lru_cache, bare or with literal settings.
func isCacheCall(n *syntax.Node) bool {
	return headOf(n) == "functools.lru_cache" && !contains(n, syntax.Lambda)
}
