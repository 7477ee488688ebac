package link

import (
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// Mentions lists, sorted, what a piece of a definition brings into a unit. An
// entry is a symbol, or starts with one of the marks below.
type Mentions struct {
	_ struct{} `cbor:",toarray"`
	// Code is what its running code and its types name, and Clauses what its clauses name.
	Code, Clauses []string
}

const (
	// markAttribute starts the name of an attribute, or of a special method that an operator calls.
	markAttribute = "\x01"
	// markBuilt starts the symbol of something that is called, and so constructed if it is a class.
	markBuilt = "\x02"
	// markHandler stands alone, for a try or with statement.
	markHandler = "\x03"
	// markFacade starts the name of a facade or a built-in exception.
	markFacade = "\x04"
)

type mentioner struct {
	Mentions
	inClause bool
}

func (m *mentioner) add(entry string) {
	if m.inClause {
		m.Clauses = append(m.Clauses, entry)
	} else {
		m.Code = append(m.Code, entry)
	}
}

func (m *mentioner) done() Mentions {
	return Mentions{Code: sortedSet(m.Code), Clauses: sortedSet(m.Clauses)}
}

func (m *mentioner) clause(n *syntax.Node) {
	if n == nil {
		return
	}
	outer := m.inClause
	m.inClause = true
	m.specials(truthOf(n))
	m.code(n)
	m.inClause = outer
}

func (m *mentioner) specials(names words) {
	for name := range strings.FieldsSeq(string(names)) {
		m.add(markAttribute + name)
	}
}

func (m *mentioner) code(root *syntax.Node) {
	syntax.Walk(root, func(n *syntax.Node) bool {
		if m.inClause {
			// Outside a clause every special method is in the unit anyway.
			m.specials(implicitCalls(n))
		}
		switch n.Kind {
		case syntax.Ref:
			if fileOf(n.Text) != "" {
				m.add(n.Text)
			} else if facade := types.FacadeOf(n.Text); facade != "" {
				m.add(markFacade + string(facade))
			} else if symbol := types.Unalias(n.Text); exceptionParent(strings.TrimPrefix(symbol, "builtins.")) != "" {
				m.add(markFacade + symbol)
			}
		case syntax.Attribute:
			m.add(markAttribute + n.Text)
		case syntax.MatchSequence:
			m.add(markFacade + string(types.Sequence))
		case syntax.MatchClass:
			m.patternAttributes(n)
		case syntax.Call, syntax.Raise, syntax.Keyword:
			m.built(n)
		case syntax.Try, syntax.With:
			m.add(markHandler)
		case syntax.Proof:
			m.code(n.Kids[0].Kids[0])
			m.clause(syntax.New(syntax.Tuple, "", n.Kids[0].Kids[1:]...))
			return false
		case syntax.Invariant, syntax.Decreases, syntax.GhostAssert:
			for _, kid := range n.Kids {
				m.clause(kid)
			}
			return false
		default:
		}
		return true
	})
}

func (m *mentioner) patternAttributes(n *syntax.Node) {
	for _, pattern := range n.Kids[1:] {
		if pattern.Kind == syntax.Keyword {
			m.add(markAttribute + pattern.Text)
		}
	}
}

// built notes the classes that a node may construct.
func (m *mentioner) built(n *syntax.Node) {
	for i, operand := range n.Kids {
		if n.Kind == syntax.Call && i > 0 {
			return
		}
		if isKind(operand, syntax.Subscript) {
			operand = operand.Kids[0]
		}
		switch symbol := symbolOf(operand); {
		case fileOf(symbol) != "":
			m.add(markBuilt + symbol)
		case n.Kind != syntax.Call:
		case isKind(operand, syntax.Name), classOf(operand) != nil, symbol == "dataclasses.replace":
			m.specials(" __init__ __post_init__ ")
		}
	}
}

// headMentions covers all of a function but its body.
func headMentions(f *program.Function) Mentions {
	m := &mentioner{}
	for _, variant := range append([]*program.Function{f}, f.Overloads...) {
		m.code(variant.Params)
		m.code(variant.Returns)
		for _, path := range variant.Contract.Frame.Paths {
			m.code(path)
		}
		m.code(variant.Contract.Reads)
		for _, raises := range variant.Contract.Raises {
			m.code(raises.Class)
		}
		eachClause(&variant.Contract, m.clause)
	}
	m.Code = append(m.Code, f.Globals...)
	return m.done()
}

// eachClause visits the expressions of a contract that may call functions.
func eachClause(c *program.Contract, visit func(*syntax.Node)) {
	for _, clause := range c.Requires {
		visit(clause.Condition)
	}
	for _, clause := range c.Ensures {
		visit(clause.Condition)
	}
	for _, raises := range c.Raises {
		if raises.When != nil {
			visit(raises.When)
		}
	}
	if c.Decreases != nil {
		visit(c.Decreases)
	}
}

func codeMentions(nodes ...*syntax.Node) Mentions {
	m := &mentioner{}
	for _, n := range nodes {
		m.code(n)
	}
	return m.done()
}

func classMentions(class *program.Class) Mentions {
	m := &mentioner{}
	for _, base := range class.Header.Kids[0].Kids {
		if base.Kind == syntax.Subscript { // the bases themselves come by way of the MRO
			m.code(base.Kids[1])
		}
	}
	for _, field := range class.Fields {
		m.code(field.Type)
		m.code(field.Value)
	}
	for _, invariant := range class.Invariants {
		m.clause(invariant)
	}
	return m.done()
}

// specialMethods lists those that any use of an instance may call.
func specialMethods(class *program.Class) (m Mentions) {
	for name, symbol := range class.Methods {
		if isSpecial(name) && !isConstructor(name) {
			m.Code = append(m.Code, symbol)
		}
	}
	m.Code = sortedSet(m.Code)
	return m
}
