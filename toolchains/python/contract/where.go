package contract

import (
	"slices"

	"axbuild/toolchains/python/syntax"
)

// MaxWhereSize bounds the nodes of a where value with the earlier ones written
// out in it, which could otherwise double at each line.
const MaxWhereSize = 2000

// where reads `name: type = value`. The type is optional, and only for the reader.
func (f *function) where(e Entry) {
	left, right, assigns := cut(e.text, "=")
	if !assigns {
		f.invalid(e.at, "a line of `where` is written `name: type = value`")
		return
	}
	left, annotation, annotated := cut(left, ":")
	name, value := f.parse(left), f.expand(f.parse(right))
	switch {
	case annotated && f.parse(annotation) == nil, name == nil, value == nil:
	case name.Kind != syntax.Name:
		f.invalid(left.Range(), "`where` can define only a plain name")
	case f.isParam(name.Text) || f.whereValue(name.Text) != nil || name.Text == "result" || name.Text == "old":
		f.invalid(left.Range(), "the name %s already has a meaning", name.Text)
	case size(value) > MaxWhereSize:
		f.unsupported(e.at, "the value is larger than the limit of %d nodes", MaxWhereSize)
	default:
		f.Where = append(f.Where, f.respell(name, syntax.Where, name.Text, value))
	}
}

func size(n *syntax.Node) int {
	nodes := 0
	syntax.Walk(n, func(*syntax.Node) bool {
		nodes++
		return nodes <= MaxWhereSize
	})
	return nodes
}

func (f *function) whereValue(name string) *syntax.Node {
	for _, where := range f.Where {
		if where.Text == name {
			return where.Kids[0]
		}
	}
	return nil
}

// expand puts a Where in the place of each where name. It takes nil.
func (f *function) expand(n *syntax.Node) *syntax.Node {
	if n == nil || len(f.Where) == 0 {
		return n
	}
	return syntax.Substitute(n, func(n *syntax.Node, bound []string) *syntax.Node {
		if n.Kind != syntax.Name || slices.Contains(bound, n.Text) || f.whereValue(n.Text) == nil {
			return nil
		}
		return f.respell(n, syntax.Where, n.Text, f.whereValue(n.Text))
	})
}

// checkShadowing reports a where name that is also a local, in a clause that sees both.
func (f *function) checkShadowing(clause *syntax.Node) {
	syntax.Walk(clause, func(n *syntax.Node) bool {
		if n.Kind == syntax.Where && f.isLocal(n.Text) {
			f.invalid(f.file.Range(n), "%s is both a local variable and a name from `where`", n.Text)
		}
		return n.Kind != syntax.Where
	})
}
