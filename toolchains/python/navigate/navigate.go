// Package navigate finds the name at a position in a linked definition, and where that name is defined.
package navigate

import (
	"maps"
	"slices"

	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/module"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A Scope is a function or a class, with what its names may refer to.
type Scope struct {
	// Symbol is in the unit's Functions, or else in its Classes.
	Symbol string
	Unit   *program.Unit
	// Spans has the place of each of the definition's nodes, by ID.
	Spans []module.Span
	// Module gives a file as it was parsed.
	Module func(file string) *module.Module
}

// Find returns the name at a position, and its definitions. An attribute of an object
// whose class is not evident has one for each class of the unit with such a member.
func (s Scope) Find(line, column int) (name module.Span, definitions []program.Site) {
	if len(s.Spans) > 0 && s.Spans[0].Holds(line, column) {
		return s.Spans[0], []program.Site{{Symbol: s.Symbol}}
	}
	var found []*syntax.Node
	for _, root := range s.roots() {
		if path := s.pathTo(root, line, column); len(path) > len(found) {
			found = path
		}
	}
	if len(found) == 0 {
		return module.Span{}, nil
	}
	return s.Spans[found[0].ID], s.definitions(found[0], found[1:])
}

func (s Scope) roots() []*syntax.Node {
	f := s.Unit.Functions[s.Symbol]
	if f == nil {
		return s.Unit.Classes[s.Symbol].Invariants
	}
	c := f.Contract
	roots := []*syntax.Node{f.Params, f.Returns, f.Body, c.Decreases, c.Reads}
	for _, clause := range slices.Concat(c.Requires, c.Ensures) {
		roots = append(roots, clause.Condition)
	}
	for _, raises := range c.Raises {
		roots = append(roots, raises.Class, raises.When)
	}
	for _, dimension := range c.Units {
		roots = append(roots, dimension.Path)
	}
	if c.Frame.Declared {
		roots = append(roots, c.Frame.Paths...)
	}
	return roots
}

// pathTo returns the innermost name that holds a position, and then the nodes around it.
func (s Scope) pathTo(n *syntax.Node, line, column int) []*syntax.Node {
	if n == nil {
		return nil
	}
	for _, kid := range n.Kids {
		if path := s.pathTo(kid, line, column); path != nil {
			return append(path, n)
		}
	}
	names := []syntax.Kind{syntax.Name, syntax.Ref, syntax.Attribute, syntax.Result, syntax.Where}
	if slices.Contains(names, n.Kind) && n.ID > 0 && int(n.ID) < len(s.Spans) && s.Spans[n.ID].Holds(line, column) {
		return []*syntax.Node{n}
	}
	return nil
}

func (s Scope) definitions(name *syntax.Node, around []*syntax.Node) []program.Site {
	f := s.Unit.Functions[s.Symbol]
	var at *syntax.Node
	switch name.Kind {
	case syntax.Ref:
		return []program.Site{{Symbol: name.Text}}
	case syntax.Attribute:
		return s.members(name)
	case syntax.Result:
		if f != nil {
			at = f.Returns
		}
	case syntax.Where:
		at = s.where(name.Text)
	default:
		if at = quantified(name.Text, around); at == nil && f != nil {
			at = local(f, name.Text)
		}
	}
	if at == nil {
		return []program.Site{{Symbol: s.Symbol}}
	}
	return []program.Site{{Symbol: s.Symbol, Node: at.ID}}
}

func (s Scope) where(name string) *syntax.Node {
	file, key := link.Split(s.Symbol)
	for _, f := range s.Module(file).Functions {
		if f.ID == key {
			return named(f.Where, name)
		}
	}
	return nil
}

func named(nodes []*syntax.Node, name string) *syntax.Node {
	if i := slices.IndexFunc(nodes, func(n *syntax.Node) bool { return n.Text == name }); i >= 0 {
		return nodes[i]
	}
	return nil
}

// quantified finds the comprehension, quantifier or lambda that binds a name.
func quantified(name string, around []*syntax.Node) *syntax.Node {
	for _, outer := range around {
		for _, kid := range outer.Kids {
			var at *syntax.Node
			if kid != nil && kid.Kind == syntax.CompFor {
				at = firstBinding(syntax.New(syntax.Delete, "", kid.Kids[0]), name)
			} else if kid != nil && kid.Kind == syntax.Params {
				at = named(kid.Kids, name)
			}
			if at != nil {
				return at
			}
		}
	}
	return nil
}

func local(f *program.Function, name string) *syntax.Node {
	if param := named(f.Params.Kids, name); param != nil || f.Body == nil {
		return param
	}
	return firstBinding(f.Body, name)
}

func firstBinding(n *syntax.Node, name string) (first *syntax.Node) {
	syntax.Bindings(n, func(bound string, at *syntax.Node) {
		if first == nil && bound == name {
			first = at
		}
	})
	return first
}

func (s Scope) members(attribute *syntax.Node) (sites []program.Site) {
	if class := s.Unit.Classes[s.evidentClass(attribute.Kids[0])]; class != nil {
		for _, ancestor := range class.MRO {
			if site, ok := s.member(ancestor, attribute.Text); ok {
				return []program.Site{site}
			}
		}
	}
	for _, class := range slices.Sorted(maps.Keys(s.Unit.Classes)) {
		if site, ok := s.member(class, attribute.Text); ok {
			sites = append(sites, site)
		}
	}
	return sites
}

// evidentClass returns the symbol of the class that an expression is, or is annotated with, or "".
func (s Scope) evidentClass(n *syntax.Node) string {
	f := s.Unit.Functions[s.Symbol]
	switch {
	case n == nil:
	case n.Kind == syntax.Ref:
		return n.Text
	case n.Kind == syntax.Old, n.Kind == syntax.Where:
		return s.evidentClass(n.Kids[0])
	case n.Kind == syntax.Name && n.Text == "self" && f == nil:
		return s.Symbol
	case f == nil:
	case n.Kind == syntax.Result:
		return symbolOf(f.Returns)
	case n.Kind == syntax.Name:
		if param := named(f.Params.Kids, n.Text); param != nil && param.Kids[0] != nil {
			return symbolOf(param.Kids[0])
		} else if param != nil {
			return f.Owner
		}
	}
	return ""
}

func symbolOf(annotation *syntax.Node) string {
	if annotation == nil || annotation.Kind != syntax.Ref {
		return ""
	}
	return annotation.Text
}

// member finds a class's own method or field, or else the first store to it in a method.
func (s Scope) member(class, name string) (program.Site, bool) {
	file, key := link.Split(class)
	if file == "" {
		return program.Site{}, false
	}
	parsed := s.Module(file)
	for _, c := range parsed.Classes {
		if c.ID != key {
			continue
		}
		if at := firstBinding(c.Body, name); at != nil {
			return program.Site{Symbol: class, Node: at.ID}, true
		}
	}
	var store program.Site
	for _, f := range parsed.Functions {
		if f.Owner != key {
			continue
		}
		symbol := file + "::" + f.ID
		if f.Name == name {
			return program.Site{Symbol: symbol}, true
		}
		syntax.Walk(f.Body, func(n *syntax.Node) bool {
			for _, target := range syntax.Targets(n) {
				if store.Symbol == "" && target != nil && target.Kind == syntax.Attribute && target.Text == name && target.Kids[0].Text == "self" {
					store = program.Site{Symbol: symbol, Node: target.ID}
				}
			}
			return true
		})
	}
	return store, store.Symbol != ""
}
