package syntax

import (
	"fmt"
	"strings"
)

// Print spells a node as Python, with only the brackets that it needs. The
// forms of the clause language are spelt as in a clause, and a Ref as its last
// name. Statements take a line each, with no line break after the last.
func Print(n *Node) string {
	var p printer
	switch {
	case n == nil:
	case n.Kind >= Block && n.Kind <= Proof:
		p.statement(n)
	default:
		p.expression(n, bindsQuantifier)
	}
	return strings.TrimSuffix(p.String(), "\n")
}

type printer struct {
	strings.Builder
	indent int
}

// binding says how tightly an operator holds its operands.
type binding int

const (
	bindsNothing binding = iota
	bindsQuantifier
	bindsIff
	bindsImplies
	bindsLambda
	bindsIf
	bindsOr
	bindsAnd
	bindsNot
	bindsComparison
	bindsBitOr
	bindsBitXor
	bindsBitAnd
	bindsShift
	bindsSum
	bindsProduct
	bindsSign
	bindsPower
	bindsAwait
	bindsAtom
)

// infixBinding gives bindsNothing for what is not an infix operator.
func infixBinding(operator string) binding {
	switch operator {
	case "<==>":
		return bindsIff
	case "==>":
		return bindsImplies
	case "or":
		return bindsOr
	case "and":
		return bindsAnd
	case "<", "<=", ">", ">=", "==", "!=", "in", "not in", "is", "is not":
		return bindsComparison
	case "|":
		return bindsBitOr
	case "^":
		return bindsBitXor
	case "&":
		return bindsBitAnd
	case "<<", ">>":
		return bindsShift
	case "+", "-":
		return bindsSum
	case "*", "/", "//", "%", "@":
		return bindsProduct
	case "**":
		return bindsPower
	}
	return bindsNothing
}

func bindingOf(n *Node) binding {
	switch n.Kind {
	case Named, Yield, YieldFrom:
		return bindsNothing
	case Forall, Exists:
		return bindsQuantifier
	case Iff:
		return bindsIff
	case Implies:
		return bindsImplies
	case Lambda:
		return bindsLambda
	case IfExp, MatchAs:
		if n.Kids[0] == nil {
			return bindsAtom
		}
		return bindsIf
	case Binary, BoolOp:
		return infixBinding(n.Text)
	case MatchOr:
		return bindsBitOr
	case Compare:
		return bindsComparison
	case Unary:
		if n.Text == "not" {
			return bindsNot
		}
		return bindsSign
	case Await:
		return bindsAwait
	}
	return bindsAtom
}

// operand is a node that needs brackets if it binds looser than least.
type operand struct {
	node  *Node
	least binding
}

// optional is a node that is left out, with its prefix, if it is nil.
type optional struct {
	prefix string
	node   *Node
}

// put writes text, nodes, operands, optionals and lists of nodes in turn.
func (p *printer) put(parts ...any) {
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			p.WriteString(part)
		case *Node:
			p.expression(part, bindsQuantifier)
		case operand:
			p.expression(part.node, part.least)
		case optional:
			if part.node != nil {
				p.put(part.prefix, part.node)
			}
		case []*Node:
			p.join(part, ", ", bindsQuantifier)
		default:
			panic(fmt.Sprintf("syntax: cannot print a %T", part))
		}
	}
}

func (p *printer) join(nodes []*Node, separator string, least binding) {
	for i, n := range nodes {
		if i > 0 {
			p.WriteString(separator)
		}
		p.expression(n, least)
	}
}

func (p *printer) expression(n *Node, least binding) {
	if bindingOf(n) < least {
		p.WriteByte('(')
		defer p.WriteByte(')')
	}
	switch {
	case n.Kind <= Format:
		p.atom(n)
	case n.Kind <= Lambda:
		p.operation(n)
	case n.Kind <= Slice:
		p.access(n)
	case n.Kind <= YieldFrom:
		p.display(n)
	case n.Kind <= Unresolved:
		p.clauseForm(n)
	case n.Kind < MatchAs:
		p.part(n)
	default:
		p.pattern(n)
	}
}

func (p *printer) atom(n *Node) {
	switch n.Kind {
	case Name, Int:
		p.put(n.Text)
	case Float:
		p.put(spellFloat(n.Text))
	case Complex:
		p.put(spellFloat(n.Text), "j")
	case Str:
		p.put(Quote(n.Text))
	case Bytes:
		p.put(QuoteBytes(n.Text))
	case True:
		p.put("True")
	case False:
		p.put("False")
	case None:
		p.put("None")
	case Ellipsis:
		p.put("...")
	case FString:
		p.put(spellFString(n))
	case Format:
		p.put(spellFString(New(FString, "", n)))
	default:
		p.put("<invalid>")
	}
}

func spellFloat(text string) string {
	switch {
	case text == "+Inf":
		return "1e999"
	case strings.ContainsAny(text, ".e"):
		return text
	}
	return text + ".0"
}

func (p *printer) operation(n *Node) {
	own, kids := bindingOf(n), n.Kids
	switch n.Kind {
	case Unary:
		if p.put(n.Text); n.Text == "not" {
			p.put(" ")
		}
		p.expression(kids[0], own)
	case Binary, BoolOp:
		left, right := own, own+1
		if own == bindsPower {
			left, right = bindsAwait, bindsSign
		}
		p.put(operand{kids[0], left}, " ", n.Text, " ", operand{kids[1], right})
	case Compare:
		p.join(kids, " ", bindsBitOr)
	case Comparand:
		p.put(n.Text, " ", operand{kids[0], bindsBitOr})
	case IfExp:
		p.put(operand{kids[1], bindsOr}, " if ", operand{kids[0], bindsOr}, " else ", operand{kids[2], bindsLambda})
	case Named:
		p.put(kids[0], " := ", kids[1])
	case Lambda:
		if p.put("lambda"); len(kids[0].Kids) > 0 {
			p.put(" ", kids[0])
		}
		p.put(": ", operand{kids[1], bindsLambda})
	}
}

func (p *printer) access(n *Node) {
	kids := n.Kids
	switch n.Kind {
	case Call:
		if p.expression(kids[0], bindsAtom); len(kids) == 2 && kids[1].Kind == Generator {
			p.put(kids[1])
		} else {
			p.put("(", kids[1:], ")")
		}
	case Keyword:
		p.put(n.Text, "=", kids[0])
	case Starred:
		p.put("*", operand{kids[0], bindsBitOr})
	case DoubleStarred:
		p.put("**", operand{kids[0], bindsBitOr})
	case Attribute:
		if kids[0].Kind == Int {
			p.put("(", kids[0], ").", n.Text)
		} else {
			p.put(operand{kids[0], bindsAtom}, ".", n.Text)
		}
	case Subscript:
		p.put(operand{kids[0], bindsAtom}, "[")
		p.index(kids[1])
		p.put("]")
	case Slice:
		p.put(optional{"", kids[0]}, ":", optional{"", kids[1]}, optional{":", kids[2]})
	}
}

// index leaves out a tuple's brackets, unless Python 3.10 needs them for a star.
func (p *printer) index(n *Node) {
	if n.Kind == Tuple && len(n.Kids) > 0 && (hasKid(n, Slice) || !hasKid(n, Starred)) {
		p.elements(n.Kids)
	} else {
		p.put(n)
	}
}

func hasKid(n *Node, kind Kind) bool {
	for _, kid := range n.Kids {
		if kid != nil && kid.Kind == kind {
			return true
		}
	}
	return false
}

func (p *printer) elements(nodes []*Node) {
	if p.put(nodes); len(nodes) == 1 {
		p.put(",")
	}
}

func (p *printer) display(n *Node) {
	kids := n.Kids
	switch n.Kind {
	case Tuple:
		p.put("(")
		p.elements(kids)
		p.put(")")
	case List:
		p.put("[", kids, "]")
	case Set, Dict:
		if n.Kind == Set && len(kids) == 0 {
			p.put("{*()}")
		} else {
			p.put("{", kids, "}")
		}
	case Pair:
		p.put(operand{kids[0], bindsIf}, ": ", kids[1])
	case ListComp:
		p.comprehension("[", kids, "]")
	case SetComp, DictComp:
		p.comprehension("{", kids, "}")
	case Generator:
		p.comprehension("(", kids, ")")
	case CompFor:
		p.put(asyncPrefix(n), "for ")
		p.binder(n)
	case Await:
		p.put("await ", operand{kids[0], bindsAtom})
	case Yield:
		p.put("yield", optional{" ", kids[0]})
	case YieldFrom:
		p.put("yield from ", kids[0])
	}
}

func asyncPrefix(n *Node) string {
	if n.Text == "async" {
		return "async "
	}
	return ""
}

func (p *printer) comprehension(open string, kids []*Node, closing string) {
	p.put(open)
	p.join(kids, " ", bindsImplies)
	p.put(closing)
}

func (p *printer) binder(n *Node) {
	p.put(n.Kids[0], " in ")
	p.join(n.Kids[1:], " if ", bindsOr)
}

func (p *printer) clauseForm(n *Node) {
	kids := n.Kids
	switch n.Kind {
	case Implies:
		p.put(operand{kids[0], bindsIf}, " ==> ", operand{kids[1], bindsImplies})
	case Iff:
		p.put(operand{kids[0], bindsIff}, " <==> ", operand{kids[1], bindsImplies})
	case Forall:
		p.quantifier("forall ", kids)
	case Exists:
		p.quantifier("exists ", kids)
	case Result:
		p.put("result")
	case Old:
		p.put("old(", kids[0], ")")
	case Where:
		p.put(n.Text)
	case Fresh:
		p.put("fresh(", kids[0], ")")
	case LoopIndex:
		p.put("loop_index")
	case ReMatch:
		p.put(operand{kids[0], bindsAtom}, ".re_match(", kids[1], ")")
	case IsShape:
		p.put("is_shape(", kids[0], optional{", ", kids[1]}, ")")
	case IsValid:
		p.put("is_valid(", kids[0], optional{", ", kids[1]}, ")")
	case Ref:
		p.put(n.Text[strings.LastIndexAny(n.Text, ".:")+1:])
	case Unresolved:
		p.put("<unresolved>")
	}
}

func (p *printer) quantifier(keyword string, kids []*Node) {
	for _, binder := range kids[1:] {
		p.put(keyword)
		p.binder(binder)
		keyword = ", "
	}
	p.put(" :: ", kids[0])
}

func (p *printer) pattern(n *Node) {
	kids := n.Kids
	switch n.Kind {
	case MatchAs:
		if kids[0] != nil {
			p.put(operand{kids[0], bindsBitOr}, " as ")
		}
		p.capture(kids[1])
	case MatchOr:
		p.join(kids, " | ", bindsBitXor)
	case MatchSequence:
		p.put("[", kids, "]")
	case MatchStar:
		p.put("*")
		p.capture(kids[0])
	case MatchMapping:
		separator := "**"
		if len(kids) > 1 {
			separator = ", **"
		}
		p.put("{", kids[1:], optional{separator, kids[0]}, "}")
	case MatchClass:
		p.put(kids[0], "(", kids[1:], ")")
	}
}

func (p *printer) capture(target *Node) {
	if target == nil {
		p.put("_")
	} else {
		p.put(target)
	}
}
