package module

import (
	"slices"
	"strconv"
	"strings"

	"axbuild/toolchains/python/contract"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// Parse reads the file at path, which it uses only to tell a stub. It always
// gives a module and a map. The errors are either one that makes the module
// Unreadable, or clauses that belong to no function.
func Parse(path string, src []byte) (*Module, *SourceMap, []Error) {
	file, err := syntax.Parse(src)
	b := &builder{
		file:   file,
		lines:  indexLines(file.Text),
		module: &Module{Stub: strings.HasSuffix(path, ".pyi")},
		tables: map[string][]byte{},
	}
	if err == nil {
		b.reader = contract.NewReader(file, b.module.Stub)
		b.module.Body = b.numberVariables(b.body(&scope{body: file.Root}))
		err = file.Overflow
	}
	if err != nil {
		b.module = &Module{Stub: b.module.Stub, Unreadable: true, Body: syntax.New(syntax.Block, "")}
		b.tables, b.errors = map[string][]byte{}, nil
		b.report(*err)
	}
	return b.module, &SourceMap{Tables: b.tables}, b.errors
}

type builder struct {
	file   *syntax.File
	reader *contract.Reader
	lines  *lineIndex
	module *Module
	tables map[string][]byte
	errors []Error
}

func (b *builder) report(faults ...syntax.Error) {
	for _, fault := range faults {
		b.errors = append(b.errors, Error{b.lines.span(fault.Range), fault.Message})
	}
}

// A scope is the module, a class, or the inside of a function.
type scope struct {
	body *syntax.Node
	// prefix starts the keys of the definitions in it.
	prefix string
	// owner is the key of the class that it is the body of.
	owner string
	// class is the name that private names in it are mangled with.
	class string
	// local is set inside a function.
	local bool

	definitions []definition
	stray       []syntax.Error
}

// A definition is a def or class statement that is waiting for its key.
type definition struct {
	contract.Nested
	// defined stands for it in its scope's body.
	defined *syntax.Node
}

// body reads a module's or a class's statements and all that they define.
func (b *builder) body(s *scope) *syntax.Node {
	body := b.setApart(s, s.body)
	b.define(s)
	if s.owner == "" {
		b.report(s.stray...)
	}
	return body
}

// setApart gives a statement with a syntax.Defined for each definition in it.
func (b *builder) setApart(s *scope, n *syntax.Node) *syntax.Node {
	if n.Kind < syntax.Block {
		return n
	}
	if n.Kind != syntax.Block {
		return syntax.Rewrite(n, func(kid *syntax.Node) *syntax.Node { return b.setApart(s, kid) })
	}
	above, stray := b.reader.Above(n, n == s.body && s.owner != "")
	s.stray = append(s.stray, stray...)
	block := &syntax.Node{Kind: syntax.Block, ID: n.ID}
	for _, statement := range n.Kids {
		switch {
		case contract.IsProse(statement):
		case contract.IsDefinition(statement):
			defined := b.file.Node(syntax.Defined, "", b.file.NameRange(statement))
			s.definitions = append(s.definitions, definition{contract.Nested{Node: statement, Above: above[statement]}, defined})
			block.Kids = append(block.Kids, defined)
		default:
			block.Kids = append(block.Kids, b.setApart(s, statement))
		}
	}
	return block
}

func (b *builder) define(s *scope) {
	names, left := make([]string, len(s.definitions)), map[string]int{}
	for i, d := range s.definitions {
		names[i] = b.file.Spelling(d.Node) + accessor(d.Node)
		left[names[i]]++
	}
	seen := map[string]int{}
	variants := map[string][]variant{}
	for i, d := range s.definitions {
		name := names[i]
		seen[name]++
		key, last := s.prefix+name, seen[name] == left[name]
		if !last {
			key += "#" + strconv.Itoa(seen[name])
		}
		if d.defined.Text = key; d.Node.Kind == syntax.ClassDef {
			b.class(s, key, d.Nested)
			continue
		}
		v := variant{d.Node, b.reader.Function(d.Node, d.Above, s.class)}
		if !v.Overload {
			b.function(s, key, []variant{v})
			continue
		}
		// All the variants of a run are one function, which the last one defines.
		variants[name] = append(variants[name], v)
		if i+1 < len(names) && names[i+1] == name && b.reader.IsOverload(s.definitions[i+1].Node) {
			*d.defined = syntax.Node{Kind: syntax.Pass, ID: d.defined.ID}
		} else {
			b.function(s, key, variants[name])
			delete(variants, name)
		}
	}
}

// accessor gives ".setter" or ".deleter" for a def that adds one to the property of its own name.
func accessor(def *syntax.Node) string {
	if def.Kind == syntax.ClassDef {
		return ""
	}
	for _, decorator := range def.Kids[3].Kids {
		root, attribute := syntax.Path(decorator)
		if root.Kind == syntax.Name && root.Text == def.Text && (attribute == ".setter" || attribute == ".deleter") {
			return attribute
		}
	}
	return ""
}

// A variant is one def statement with its contract read.
type variant struct {
	def *syntax.Node
	*contract.Function
}

func (b *builder) function(s *scope, key string, variants []variant) {
	first := variants[0]
	if !s.local || first.Contract.Checked {
		n := b.newNumbering(b.file.NameRange(first.def))
		f := n.function(s, key, first)
		if first.Overload {
			primary := f.Function
			f.Overloads = []*program.Function{&primary}
		}
		for _, v := range variants[1:] {
			other := n.function(s, key, v)
			f.Overloads = append(f.Overloads, &other.Function)
			f.Contract.Checked = f.Contract.Checked || v.Contract.Checked
			f.Problems = append(slices.Clip(f.Problems), other.Problems...)
			if len(other.Decorators) > len(f.Decorators) {
				f.Decorators = other.Decorators
			}
		}
		b.module.Functions, b.tables[key] = append(b.module.Functions, f), n.table
	}
	inside := &scope{prefix: key + ".<locals>.", class: s.class, local: true}
	for _, nested := range first.Nested {
		inside.definitions = append(inside.definitions, definition{nested, new(syntax.Node)})
	}
	if len(inside.definitions) > 0 {
		b.define(inside)
	}
}

func (b *builder) class(s *scope, key string, d contract.Nested) {
	read := b.reader.Class(d.Node, d.Above)
	c := &Class{ID: key, Owner: s.owner, Name: d.Node.Text}
	if !s.local {
		b.module.Classes = append(b.module.Classes, c)
	}
	inside := &scope{body: d.Node.Kids[1], prefix: key + ".", owner: key, class: b.file.Spelling(d.Node), local: s.local}
	firstMethod := len(b.module.Functions)
	body := b.body(inside)
	for _, fault := range inside.stray {
		place := b.file.Node(syntax.Invalid, "", fault.Range)
		read.Problems = append(read.Problems, program.Problem{Invalid: true, Node: place.ID, Message: fault.Message})
	}
	if len(read.Invariants)+len(read.Problems) > 0 && !checkMethods(key, b.module.Functions[firstMethod:]) {
		// No method's verdict would show the faults.
		for _, problem := range read.Problems {
			b.report(syntax.Error{Range: b.rangeOf(problem.Node), Message: problem.Message})
		}
	}
	if !s.local {
		n := b.newNumbering(b.file.NameRange(d.Node))
		c.Header, c.Invariants, c.Problems, c.Body = n.tree(read.Header), n.trees(read.Invariants), n.problems(read.Problems), n.tree(body)
		b.tables[key] = n.table
	}
}

// checkMethods marks the methods that a class's invariant is a clause of, and
// reports whether there are any.
func checkMethods(class string, functions []*Function) (found bool) {
	for _, f := range functions {
		if f.Owner == class && (!strings.HasPrefix(f.Name, "_") || f.Name == "__init__" || f.Name == "__post_init__") {
			f.Contract.Checked, found = true, true
		}
	}
	return found
}
