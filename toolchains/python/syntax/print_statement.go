package syntax

import "strings"

func (p *printer) line(parts ...any) {
	p.put(strings.Repeat("    ", p.indent))
	p.put(parts...)
	p.put("\n")
}

// suite writes a header and, under it, the statements of each block.
func (p *printer) suite(header []any, blocks ...*Node) {
	p.line(append(header, ":")...)
	p.indent++
	runs := false
	for _, block := range blocks {
		p.statement(block)
		for _, statement := range block.Kids {
			runs = runs || !IsGhost(statement)
		}
	}
	if !runs {
		p.line("pass")
	}
	p.indent--
}

// IsGhost reports whether a statement is written as a comment, and so never runs.
func IsGhost(n *Node) bool { return n.Kind >= Invariant && n.Kind <= Proof }

func (p *printer) optionalSuite(keyword string, block *Node) {
	if len(block.Kids) > 0 {
		p.suite([]any{keyword}, block)
	}
}

func (p *printer) statement(n *Node) {
	kids := n.Kids
	switch n.Kind {
	case Block:
		for _, kid := range kids {
			p.statement(kid)
		}
	case If:
		p.conditional("if ", n)
	case While:
		p.suite([]any{"while ", kids[0]}, kids[3], kids[1])
		p.optionalSuite("else", kids[2])
	case For:
		p.suite([]any{asyncPrefix(n), "for ", kids[0], " in ", kids[1]}, kids[4], kids[2])
		p.optionalSuite("else", kids[3])
	case Try:
		p.try(n)
	case Handler:
		p.handler("except", n)
	case With:
		p.with(n)
	case Match:
		p.suite([]any{"match ", kids[0]}, New(Block, "", kids[1:]...))
	case Case:
		p.suite([]any{"case ", kids[0], optional{" if ", kids[1]}}, kids[2])
	case Def, AsyncDef, ClassDef:
		p.definition(n)
	default:
		p.line(simpleStatement(n)...)
	}
}

func simpleStatement(n *Node) []any {
	kids := n.Kids
	switch n.Kind {
	case ExprStmt:
		return []any{kids[0]}
	case Assign:
		var parts []any
		for _, target := range kids[1:] {
			parts = append(parts, target, " = ")
		}
		return append(parts, kids[0])
	case AugAssign:
		return []any{kids[0], " ", n.Text, "= ", kids[1]}
	case AnnAssign:
		return []any{kids[0], ": ", kids[1], optional{" = ", kids[2]}}
	case Return:
		return []any{"return", optional{" ", kids[0]}}
	case Delete:
		return []any{"del ", kids}
	case Pass:
		return []any{"pass"}
	case Break:
		return []any{"break"}
	case Continue:
		return []any{"continue"}
	case Raise:
		return []any{"raise", optional{" ", kids[0]}, optional{" from ", kids[1]}}
	case Assert:
		return []any{"assert ", kids[0], optional{", ", kids[1]}}
	}
	return declaration(n)
}

func declaration(n *Node) []any {
	kids := n.Kids
	switch n.Kind {
	case Global:
		return []any{"global ", kids}
	case Nonlocal:
		return []any{"nonlocal ", kids}
	case Import:
		return []any{"import ", kids}
	case FromImport:
		return []any{"from ", n.Text, " import ", kids}
	case TypeAlias:
		return []any{"type ", kids[0], optional{"", kids[1]}, " = ", kids[2]}
	case Defined:
		return []any{"<", n.Text, ">"}
	case Invariant:
		return []any{"#@ invariant ", kids[0]}
	case Decreases:
		if len(kids) == 0 {
			return []any{"#@ decreases *"}
		}
		return []any{"#@ decreases ", kids}
	case GhostAssert:
		return []any{"#@ assert ", kids[0]}
	case Proof:
		return []any{"#@ proof ", kids[0]}
	}
	return []any{n}
}

func (p *printer) conditional(keyword string, n *Node) {
	p.suite([]any{keyword, n.Kids[0]}, n.Kids[1])
	if rest := n.Kids[2]; len(rest.Kids) == 1 && rest.Kids[0].Kind == If {
		p.conditional("elif ", rest.Kids[0])
	} else {
		p.optionalSuite("else", rest)
	}
}

func (p *printer) try(n *Node) {
	p.suite([]any{"try"}, n.Kids[0])
	for _, handler := range n.Kids[3:] {
		p.handler("except"+n.Text, handler)
	}
	p.optionalSuite("else", n.Kids[1])
	if len(n.Kids) == 3 || len(n.Kids[2].Kids) > 0 {
		p.suite([]any{"finally"}, n.Kids[2])
	}
}

func (p *printer) handler(keyword string, n *Node) {
	p.suite([]any{keyword, optional{" ", n.Kids[0]}, optional{" as ", n.Kids[1]}}, n.Kids[2])
}

func (p *printer) with(n *Node) {
	header := []any{asyncPrefix(n), "with ", n.Kids[1:]}
	if len(n.Kids) == 2 && n.Kids[1].Kids[0].Kind == Tuple {
		// Alone, a tuple's brackets would read as those of a list of items.
		header = []any{asyncPrefix(n), "with (", n.Kids[1], ")"}
	}
	p.suite(header, n.Kids[0])
}

func (p *printer) definition(n *Node) {
	tail := n.Kids[len(n.Kids)-3:]
	body, decorators, typeParams := tail[0], tail[1], optional{"", tail[2]}
	for _, decorator := range decorators.Kids {
		p.line("@", decorator)
	}
	switch {
	case n.Kind == ClassDef && len(n.Kids[0].Kids) == 0:
		p.suite([]any{"class ", n.Text, typeParams}, body)
	case n.Kind == ClassDef:
		p.suite([]any{"class ", n.Text, typeParams, "(", n.Kids[0], ")"}, body)
	default:
		keyword := "def "
		if n.Kind == AsyncDef {
			keyword = "async def "
		}
		p.suite([]any{keyword, n.Text, typeParams, "(", n.Kids[0], ")", optional{" -> ", n.Kids[1]}}, body)
	}
}

// part writes a piece of a statement.
func (p *printer) part(n *Node) {
	switch n.Kind {
	case WithItem:
		p.put(n.Kids[0], optional{" as ", n.Kids[1]})
	case Alias:
		p.put(n.Text, optional{" as ", n.Kids[0]})
	case Params:
		p.params(n.Kids)
	case StarParam:
		p.param("*", n)
	case DoubleStarParam:
		p.param("**", n)
	case PositionalParam, PlainParam, KeywordParam, TypeParam:
		p.param("", n)
	case Decorators, Arguments:
		p.put(n.Kids)
	case TypeParams:
		p.put("[", n.Kids, "]")
	default:
		p.put(Print(n))
	}
}

func (p *printer) params(params []*Node) {
	for i, param := range params {
		if i > 0 {
			p.put(", ")
		}
		if param.Kind == KeywordParam && (i == 0 || params[i-1].Kind < StarParam) {
			p.put("*, ")
		}
		p.put(param)
		if param.Kind == PositionalParam && (i+1 == len(params) || params[i+1].Kind != PositionalParam) {
			p.put(", /")
		}
	}
}

func (p *printer) param(stars string, n *Node) {
	equals := "="
	if n.Kids[0] != nil {
		equals = " = "
	}
	p.put(stars, n.Text, optional{": ", n.Kids[0]}, optional{equals, n.Kids[1]})
}
