package syntax

import "strings"

func (c *converter) statement(b int32) *Node {
	kind := c.kind(b)
	if kind == "decorated_definition" {
		r := c.open(b)
		return r.decorated()
	}
	r := c.openLine(b)
	start := r.here()
	switch kind {
	case "expression_statement":
		return r.finish(r.assignment())
	case "function_definition", "class_definition":
		return r.definition(r.file.Node(Decorators, "", Range{start, start}))
	case "if_statement":
		return r.finish(r.branches(&r))
	case "for_statement":
		return r.finish(r.forStatement())
	case "while_statement":
		r.take()
		return r.finish(r.node(While, "", start, r.named(), r.suite(), r.optionalSuite("else_clause"), r.emptyBlock()))
	case "try_statement":
		return r.finish(r.tryStatement())
	case "with_statement":
		return r.finish(r.withStatement())
	case "match_statement":
		return r.finish(r.matchStatement())
	}
	return r.finish(r.simpleStatement())
}

func (r *run) simpleStatement() *Node {
	start, keyword := r.here(), r.firstToken(r.take())
	switch keyword.text {
	case "pass":
		return r.node(Pass, "", start)
	case "break":
		return r.node(Break, "", start)
	case "continue":
		return r.node(Continue, "", start)
	case "return":
		if len(r.rest) == 0 {
			return r.node(Return, "", start, nil)
		}
		return r.node(Return, "", start, r.oneOrMany(Tuple, (*run).starredValue))
	case "raise":
		if len(r.rest) == 0 {
			return r.node(Raise, "", start, nil, nil)
		}
		return r.node(Raise, "", start, r.expression(), r.after("from", (*run).expression))
	case "assert":
		return r.node(Assert, "", start, r.expression(), r.after(",", (*run).expression))
	case "del":
		targets, _ := r.list((*run).bitOr)
		return r.node(Delete, "", start, targets...)
	case "global":
		return r.node(Global, "", start, r.commaSeparated((*run).name)...)
	case "nonlocal":
		return r.node(Nonlocal, "", start, r.commaSeparated((*run).name)...)
	case "import":
		return r.node(Import, "", start, r.commaSeparated((*run).alias)...)
	case "from":
		return r.fromImport(start)
	case "type":
		name, params := r.name(), r.typeParams()
		r.expect("=")
		return r.node(TypeAlias, "", start, name, params, r.expression())
	}
	unexpected(keyword)
	return nil
}

// commaSeparated reads a list that is not empty and does not end with a comma.
func (r *run) commaSeparated(read func(*run) *Node) []*Node {
	elements := []*Node{read(r)}
	for r.accept(",") {
		elements = append(elements, read(r))
	}
	return elements
}

func (r *run) assignment() *Node {
	start, first := r.here(), r.values()
	switch operator := r.symbol(0); {
	case operator == "=":
		kids := []*Node{nil, first}
		for r.accept("=") {
			kids = append(kids, r.values())
		}
		kids[0] = kids[len(kids)-1]
		return r.node(Assign, "", start, kids[:len(kids)-1]...)
	case r.accept(":"):
		return r.node(AnnAssign, "", start, first, r.expression(), r.after("=", (*run).values))
	case isAugmented(operator):
		r.take()
		return r.node(AugAssign, strings.TrimSuffix(operator, "="), start, first, r.values())
	}
	return r.node(ExprStmt, "", start, first)
}

func (r *run) dottedName() string {
	names := []string{r.identifier()}
	for r.accept(".") {
		names = append(names, r.identifier())
	}
	return strings.Join(names, ".")
}

func (r *run) alias() *Node {
	start := r.here()
	return r.node(Alias, r.dottedName(), start, r.after("as", (*run).name))
}

func (r *run) member() *Node {
	start := r.here()
	return r.node(Alias, r.identifier(), start, r.after("as", (*run).name))
}

func (r *run) fromImport(start int32) *Node {
	dots := 0
	for r.accept(".") {
		dots++
	}
	module := strings.Repeat(".", dots)
	if r.symbol(0) != "import" {
		module += r.dottedName()
	}
	r.expect("import")
	switch at := r.here(); {
	case r.accept("*"):
		return r.node(FromImport, module, start, r.node(Alias, "*", at, nil))
	case r.symbol(0) == "(":
		members, _ := r.enclosed((*run).member)
		return r.node(FromImport, module, start, members...)
	}
	return r.node(FromImport, module, start, r.commaSeparated((*run).member)...)
}

func (r *run) emptyBlock() *Node { return r.node(Block, "", r.tokens[r.last].End) }

// optionalSuite reads an else or finally clause, or gives an empty block.
func (r *run) optionalSuite(kind string) *Node {
	if r.piece() != kind {
		return r.emptyBlock()
	}
	clause := r.openLine(r.take())
	clause.take()
	return clause.finish(clause.suite())
}

// branches reads one `if` or `elif`, and then the rest of the statement.
func (r *run) branches(clause *run) *Node {
	start := clause.here()
	clause.take()
	test, then := clause.named(), clause.suite()
	if r.piece() != "elif_clause" {
		return r.node(If, "", start, test, then, r.optionalSuite("else_clause"))
	}
	if len(r.rest) > MaxDepth {
		failTooDeep(r.file.Range(test))
	}
	at, next := r.here(), r.openLine(r.take())
	return r.node(If, "", start, test, then, r.node(Block, "", at, r.branches(&next)))
}

func (r *run) forStatement() *Node {
	start, async := r.here(), r.async()
	r.take()
	target := r.oneOrMany(Tuple, (*run).target)
	r.expect("in")
	iterable := r.oneOrMany(Tuple, (*run).starredValue)
	return r.node(For, async, start, target, iterable, r.suite(), r.optionalSuite("else_clause"), r.emptyBlock())
}

func (r *run) tryStatement() *Node {
	start, keyword := r.here(), r.firstToken(r.take())
	kids, star := []*Node{r.suite(), nil, nil}, ""
	for r.piece() == "except_clause" {
		clause := r.openLine(r.take())
		if len(kids) == 3 && clause.symbol(1) == "*" {
			star = "*"
		}
		kids = append(kids, clause.handler(star))
	}
	if len(kids) == 3 && r.piece() != "finally_clause" {
		fail(keyword.Range, "a try statement needs an except or a finally clause next")
	}
	kids[1], kids[2] = r.optionalSuite("else_clause"), r.optionalSuite("finally_clause")
	return r.node(Try, star, start, kids...)
}

func (r *run) handler(star string) *Node {
	start := r.here()
	if r.take(); star != "" {
		r.expect(star)
	}
	var class *Node
	if r.symbol(0) != ":" || star != "" {
		class = r.expression()
	}
	return r.finish(r.node(Handler, "", start, class, r.after("as", (*run).name), r.suite()))
}

func (r *run) withStatement() *Node {
	start, async := r.here(), r.async()
	r.take()
	items := r.withItems()
	return r.node(With, async, start, append([]*Node{r.suite()}, items...)...)
}

// withItems reads brackets around all the items as Python does, whether or not
// tree-sitter took them for those of an expression.
func (r *run) withItems() []*Node {
	if r.accept("(") {
		items, _ := r.list((*run).withItem)
		r.expect(")")
		return items
	}
	if piece := r.piece(); (piece == "tuple" || piece == "parenthesized_expression") && r.symbol(1) == ":" {
		if inner := r.open(r.rest[0]); inner.holdsItems() {
			r.take()
			items, _ := inner.enclosed((*run).withItem)
			return items
		}
	}
	return r.commaSeparated((*run).withItem)
}

func (r *run) holdsItems() bool {
	for i := 1; i < len(r.rest); i++ {
		symbol, first := r.symbol(i), i == 1 || r.symbol(i-1) == ","
		if symbol == ":=" || symbol == "yield" || symbol == "*" && first {
			return false
		}
	}
	return len(r.rest) > 2
}

func (r *run) withItem() *Node {
	start := r.here()
	return r.node(WithItem, "", start, r.expression(), r.after("as", (*run).target))
}
