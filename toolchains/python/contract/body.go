package contract

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/syntax"
)

// block gives a block of the body with its ghost statements and loop clauses
// in it, and without its prose.
func (f *function) block(block *syntax.Node, remarks []remark) *syntax.Node {
	statements := make([]*syntax.Node, 0, len(block.Kids))
	for i := 0; i <= len(block.Kids); i++ {
		var above []Entry
		for ; len(remarks) > 0 && remarks[0].before == i; remarks = remarks[1:] {
			if remark := remarks[0]; remark.isGhost() || remark.keyword == "invariant" || remark.below(block) == nil {
				statements = f.appendGhost(statements, remark.Entry)
			} else {
				above = append(above, remark.above())
			}
		}
		if i == len(block.Kids) {
			break
		}
		switch statement := block.Kids[i]; {
		case IsProse(statement):
			f.checkProse(statement.Kids[0])
		case IsDefinition(statement):
			f.Nested = append(f.Nested, Nested{statement, above})
			statements = append(statements, withoutProse(statement))
		default:
			statements = append(statements, f.statement(statement))
		}
	}
	return f.respell(block, syntax.Block, "", statements...)
}

func (f *function) checkProse(text *syntax.Node) {
	if text != docstring(f.def.Kids[2]) && slices.Contains(strings.Fields(text.Text), blockHeader) {
		f.invalid(f.file.Range(text), "an `%s` block must be in the docstring, which is the body's first statement", blockHeader)
	}
}

func withoutProse(n *syntax.Node) *syntax.Node {
	if n.Kind == syntax.Block && slices.ContainsFunc(n.Kids, IsProse) {
		n = &syntax.Node{Kind: n.Kind, ID: n.ID, Kids: slices.DeleteFunc(slices.Clone(n.Kids), IsProse)}
	}
	return syntax.Rewrite(n, withoutProse)
}

func (f *function) statement(n *syntax.Node) *syntax.Node {
	switch n.Kind {
	case syntax.Block:
		return f.block(n, f.remarks(n))
	case syntax.While:
		return f.loop(n, 1)
	case syntax.For:
		return f.loop(n, 2)
	case syntax.If, syntax.Try, syntax.Handler, syntax.With, syntax.Match, syntax.Case:
		return syntax.Rewrite(n, f.statement)
	case syntax.Assert:
		f.Contract.Checked = true
	}
	return n
}

// loop takes a loop whose last three kids, from the given one on, are its body,
// its else block and its clauses.
func (f *function) loop(n *syntax.Node, first int) *syntax.Node {
	body := n.Kids[first]
	var clauses []*syntax.Node
	var others []remark
	for _, remark := range f.remarks(body) {
		if remark.leads(body) && remark.fault == "" && (remark.keyword == "invariant" || remark.keyword == "decreases") {
			clauses = f.appendLoopClause(clauses, remark.Entry)
		} else {
			others = append(others, remark)
		}
	}
	blocks := []*syntax.Node{
		f.block(body, others), f.statement(n.Kids[first+1]), f.respell(n.Kids[first+2], syntax.Block, "", clauses...),
	}
	return f.respell(n, n.Kind, n.Text, slices.Concat(n.Kids[:first], blocks)...)
}

func (f *function) appendLoopClause(clauses []*syntax.Node, e Entry) []*syntax.Node {
	if e.keyword == "invariant" {
		return f.appendInBody(clauses, f.wrap(syntax.Invariant, e, f.condition(e)))
	}
	if slices.ContainsFunc(clauses, func(n *syntax.Node) bool { return n.Kind == syntax.Decreases }) {
		f.invalid(e.at, secondMeasure)
	}
	return f.appendInBody(clauses, f.decreases(e))
}

func (f *function) appendGhost(statements []*syntax.Node, e Entry) []*syntax.Node {
	if e.fault != "" || !e.isGhost() {
		f.invalid(e.at, "%s", e.misplaced().fault)
		return statements
	}
	if e.keyword == "assert" {
		return f.appendInBody(statements, f.wrap(syntax.GhostAssert, e, f.condition(e)))
	}
	call := f.expand(f.parse(e.text))
	if call != nil && call.Kind != syntax.Call {
		f.invalid(e.at, "`proof` takes a call of a lemma")
		return statements
	}
	return f.appendInBody(statements, f.wrap(syntax.Proof, e, call))
}

func (f *function) wrap(kind syntax.Kind, e Entry, kid *syntax.Node) *syntax.Node {
	if kid == nil {
		return nil
	}
	return f.file.Node(kind, "", e.at, kid)
}

// appendInBody adds a clause that sees the locals, unless it is nil.
func (f *function) appendInBody(nodes []*syntax.Node, clause *syntax.Node) []*syntax.Node {
	if clause == nil {
		return nodes
	}
	f.Contract.Checked = true
	f.checkShadowing(clause)
	return append(nodes, clause)
}
