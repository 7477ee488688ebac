package module

import (
	"maps"
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A numbering copies the parts of one definition, trading the file's node IDs
// for the definition's own.
type numbering struct {
	*builder
	last int32
	// table has the packed span of each ID.
	table []byte
}

func (b *builder) rangeOf(id int32) syntax.Range { return b.file.Range(&syntax.Node{ID: id}) }

func (b *builder) newNumbering(name syntax.Range) *numbering {
	return &numbering{builder: b, table: packSpan(make([]byte, 0, 512), b.lines.span(name))}
}

func (n *numbering) id(old int32) int32 {
	if old == 0 {
		return 0
	}
	n.table = packSpan(n.table, n.lines.span(n.rangeOf(old)))
	n.last++
	return n.last
}

func (n *numbering) tree(old *syntax.Node) *syntax.Node { return syntax.Renumber(old, n.id) }

func (n *numbering) trees(old []*syntax.Node) []*syntax.Node {
	return mapped(old, n.tree)
}

func mapped[T any](old []T, change func(T) T) []T {
	var changed []T
	for _, item := range old {
		changed = append(changed, change(item))
	}
	return changed
}

func (n *numbering) problems(old []program.Problem) []program.Problem {
	return mapped(old, func(p program.Problem) program.Problem {
		p.Node = n.id(p.Node)
		return p
	})
}

func (n *numbering) clause(c program.Clause) program.Clause {
	c.Condition = n.tree(c.Condition)
	return c
}

func (n *numbering) contract(c program.Contract) program.Contract {
	c.Requires, c.Ensures = mapped(c.Requires, n.clause), mapped(c.Ensures, n.clause)
	c.Raises = mapped(c.Raises, func(r program.Raises) program.Raises {
		r.Class, r.When = n.tree(r.Class), n.tree(r.When)
		return r
	})
	c.Frame.Paths, c.Decreases, c.Reads = n.trees(c.Frame.Paths), n.tree(c.Decreases), n.tree(c.Reads)
	c.Units = mapped(c.Units, func(d program.Dimension) program.Dimension {
		d.Path = n.tree(d.Path)
		return d
	})
	return c
}

// function numbers the body last, so that an edit to it changes no other ID.
func (n *numbering) function(s *scope, key string, v variant) *Function {
	f := &Function{Name: v.def.Text, Async: v.def.Kind == syntax.AsyncDef, Local: s.local}
	f.ID, f.Owner, f.Stub = key, s.owner, n.module.Stub
	if s.owner != "" {
		if f.Role = program.Method; accessor(v.def) == ".setter" {
			f.Role = program.Setter
		}
	}
	f.Params, f.Returns, f.TypeParams = n.tree(v.def.Kids[0]), n.tree(v.def.Kids[1]), n.tree(v.def.Kids[4])
	f.Decorators, f.Contract, f.Where = n.trees(v.Decorators), n.contract(v.Contract), n.trees(v.Where)
	if f.Problems = n.problems(v.Problems); s.local {
		f.Problems = append(f.Problems, program.Problem{Message: "a contract on a function inside another function has no model"})
	}
	f.Body, f.BodyProblems = n.tree(v.Body), n.problems(v.BodyProblems)
	return f
}

// maxCopies keeps the source map linear. In a statement that binds more names,
// each later one's place stands in for all the nodes.
const maxCopies = 16

// numberVariables numbers each top-level assignment by itself, and gives all other nodes ID 0.
func (b *builder) numberVariables(body *syntax.Node) *syntax.Node {
	defined := maps.Clone(b.tables)
	var number func(*syntax.Node) *syntax.Node
	number = func(old *syntax.Node) *syntax.Node {
		if old.Kind != syntax.Assign && old.Kind != syntax.AnnAssign && old.Kind != syntax.TypeAlias {
			return syntax.Rewrite(&syntax.Node{Kind: old.Kind, Text: old.Text, Kids: slices.Clone(old.Kids)}, number)
		}
		n := &numbering{builder: b}
		statement, copies := n.tree(old), 0
		syntax.Bindings(old, func(name string, at *syntax.Node) {
			if copies++; copies > maxCopies {
				n.table = nil
			}
			if defined[name] == nil {
				b.tables[name] = append(packSpan(nil, b.lines.span(b.file.Range(at))), n.table...)
			}
		})
		return statement
	}
	return number(body)
}
