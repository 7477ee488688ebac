package contract

import (
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A Class is a class statement with its invariants taken out of their carriers.
type Class struct {
	// Header is the ClassDef with an empty body, and with nothing of icontract or deal.
	Header     *syntax.Node
	Invariants []*syntax.Node
	Problems   []program.Problem
}

type class struct {
	definition
	Class
}

// Class reads a class statement, but not the definitions in it.
func (r *Reader) Class(def *syntax.Node, above []Entry) *Class {
	c := &class{definition: definition{Reader: r, class: r.file.Spelling(def)}}
	for _, entry := range above {
		c.add(entry.misplaced())
	}
	bases, body, decorators := def.Kids[0], def.Kids[1], def.Kids[2]
	c.Header = r.file.Node(syntax.ClassDef, def.Text, r.file.NameRange(def),
		r.respell(bases, syntax.Arguments, "", slices.DeleteFunc(slices.Clone(bases.Kids), c.isContractBase)...),
		r.file.Node(syntax.Block, "", r.file.NameRange(def)),
		r.respell(decorators, syntax.Decorators, "", slices.DeleteFunc(slices.Clone(decorators.Kids), c.decorator)...),
		def.Kids[3])
	for _, entry := range r.docEntries(body, true) {
		c.add(entry)
	}
	for _, remark := range r.remarks(body) {
		if remark.keyword == "invariant" && remark.leads(body) {
			c.add(remark.Entry)
		}
	}
	c.Problems = c.problems
	return &c.Class
}

func (c *class) add(e Entry) {
	switch {
	case e.keyword == documented:
		// What a class's docstring says of exceptions binds no one method.
	case e.keyword == "invariant" && e.fault == "":
		c.hold(c.parseCondition(e.text))
	default:
		c.invalid(e.at, "%s", e.misplaced().fault)
	}
}

func (c *class) hold(invariant *syntax.Node) {
	if invariant != nil {
		c.Invariants = append(c.Invariants, invariant)
	}
}

// isContractBase knows what makes icontract inherit contracts, as overrides always do here.
func (c *class) isContractBase(base *syntax.Node) bool {
	if base.Kind == syntax.Keyword {
		return base.Text == "metaclass" && c.imported(base.Kids[0]) == "icontract.DBCMeta"
	}
	return c.imported(base) == "icontract.DBC"
}

// decorator reads an invariant, and reports whether the decorator was one.
func (c *class) decorator(decorator *syntax.Node) bool {
	self, isSelf := syntax.New(syntax.Name, "self"), func(name string) bool { return name == "self" }
	switch call := c.toolCall(decorator); call.name {
	case "icontract.invariant":
		c.hold(c.ofOneValue(call, "condition", self, isSelf))
	case "deal.inv":
		c.hold(c.ofOneValue(call, "validator", self, isSelf))
	default:
		return false
	}
	return true
}
