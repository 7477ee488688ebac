package link

import (
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// contract resolves a contract. Only the parameters are in scope at c.
func (c code) contract(own *program.Contract, stub bool) program.Contract {
	resolved := program.Contract{Checked: own.Checked, Units: own.Units, Frame: program.Frame{Declared: own.Frame.Declared}}
	for _, clause := range own.Requires {
		resolved.Requires = append(resolved.Requires, c.condition(clause, entryClause, stub))
	}
	for _, clause := range own.Ensures {
		if clause.Asserted && !stub {
			resolved.Ensures = append(resolved.Ensures, c.assertedPostcondition(clause)...)
		} else {
			resolved.Ensures = append(resolved.Ensures, c.condition(clause, ensuresClause, stub))
		}
	}
	for _, raises := range own.Raises {
		if class := c.exception(raises); class != nil {
			raises.Class, raises.When = class, c.asClause(raisesClause).rewrite(raises.When)
			resolved.Raises = append(resolved.Raises, raises)
		}
	}
	for _, path := range own.Frame.Paths {
		resolved.Frame.Paths = append(resolved.Frame.Paths, c.path(path))
	}
	if own.Reads != nil {
		resolved.Reads = syntax.Rewrite(own.Reads, c.path)
	}
	resolved.Decreases = c.asClause(entryClause).rewrite(own.Decreases)
	return resolved
}

func (c code) condition(clause program.Clause, kind clauseKind, stub bool) program.Clause {
	c = c.asClause(kind)
	if clause.Asserted && !stub {
		c.inAssert, c.unrun = true, false
	}
	clause.Condition = c.rewrite(clause.Condition)
	return clause
}

// assertedPostcondition keeps a trailing assert only if it is pure and names nothing that may change.
func (c code) assertedPostcondition(clause program.Clause) []program.Clause {
	c.notes = &notes{}
	clause = c.condition(clause, ensuresClause, false)
	unfit := findNode(clause.Condition, func(n *syntax.Node) bool {
		return isKind(n, syntax.Unresolved, syntax.Named) ||
			c.notes.meanings[n].isVariable() && c.variable(n.Text).Value == nil ||
			n.Kind == syntax.Call && n.Kids[0].Kind == syntax.Attribute && mutators.has(n.Kids[0].Text)
	})
	if unfit != nil || len(c.notes.problems) > 0 {
		return nil
	}
	return []program.Clause{clause}
}

// exception resolves the class of a raises clause. It gives nil for prose that names none.
func (c code) exception(raises program.Raises) *syntax.Node {
	outside := c.asClause(entryClause)
	outside.env, outside.notes = nil, &notes{}
	class := outside.rewrite(raises.Class)
	found, builtin := outside.notes.meanings[class], builtinOf(class)
	switch {
	case class.Kind == syntax.Ref && (found.kind == meansClass || found.kind == meansExternal) &&
		(builtin == "" || exceptionParent(builtin) != ""):
	case raises.Documented:
		return nil
	case len(outside.notes.problems) > 0:
		c.notes.problems = append(c.notes.problems, outside.notes.problems...)
	case found.kind != meansUnsure:
		c.invalid(raises.Class, "`%s` is not an exception class", syntax.Print(raises.Class))
	}
	return class
}

// path resolves an entry of a modifies or reads clause.
func (c code) path(n *syntax.Node) *syntax.Node {
	if root := rootOf(n); root.Kind == syntax.Name && c.isParam(root.Text) {
		return n
	}
	before := len(c.notes.problems)
	resolved := c.asClause(entryClause).rewrite(n)
	found := c.notes.meanings[rootOf(resolved)]
	isClassAttribute := found.kind == meansClass && resolved.Kind == syntax.Attribute
	if len(c.notes.problems) == before && !found.isVariable() && found.kind != meansUnsure && !isClassAttribute {
		c.invalid(n, "`%s` is neither a parameter nor a module variable, nor a field of one", syntax.Print(n))
	}
	return resolved
}

// checkReads finds the module variables that a body reads and its reads clause leaves out.
func (c code) checkReads(f *program.Function) {
	if f.Contract.Reads == nil {
		return
	}
	allowed := map[string]bool{}
	for _, path := range f.Contract.Reads.Kids {
		allowed[symbolOf(rootOf(path))] = true
	}
	eachRead(f.Body, func(n *syntax.Node) {
		if c.notes.meanings[n].isVariable() && !allowed[n.Text] && c.isState(n.Text) {
			allowed[n.Text] = true
			_, name := Split(n.Text)
			c.invalid(n, "the module variable `%s` is read, but `reads` leaves it out", name)
		}
	})
}

// isState reports whether a variable is rebound, or is a table that may change.
func (r *resolver) isState(symbol string) bool {
	v := r.variable(symbol)
	return v.Value == nil || isTable(v.Value) && !v.known()
}

// eachRead visits the nodes of the code that runs, less the targets of plain stores.
func eachRead(body *syntax.Node, visit func(*syntax.Node)) {
	stored := map[*syntax.Node]bool{}
	syntax.Walk(body, func(n *syntax.Node) bool {
		targets := syntax.Targets(n)
		if stored[n] && isKind(n, syntax.Tuple, syntax.List) {
			targets = n.Kids
		}
		for _, target := range targets {
			stored[target] = n.Kind != syntax.AugAssign
		}
		if !stored[n] {
			visit(n)
		}
		return !syntax.IsGhost(n) && (!stored[n] || n.Kind != syntax.Attribute || n.Kids[0].Kind != syntax.Name)
	})
}
