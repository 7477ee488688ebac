// Package contract lowers every carrier of contracts to program.Contract.
//
// Comments and docstrings are first cut into entries, each a keyword and its
// text, so that a clause means the same wherever it is written. Names are left
// for linking to resolve. Whatever looks like a clause and cannot be used
// becomes a Problem; nothing is dropped.
package contract

import (
	"fmt"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A Reader reads the contracts of one file. The node IDs in what it gives,
// those of problems included, are the file's.
type Reader struct {
	file *syntax.File
	stub bool
	// imports gives the dotted path of each name that only imports bind.
	imports map[string]string
	// variables holds the names that top-level statements assign.
	variables map[string]bool
}

// NewReader prepares to read a file, which is a .pyi file if stub is set.
func NewReader(file *syntax.File, stub bool) *Reader {
	r := &Reader{file: file, stub: stub}
	r.readGlobals()
	return r
}

// ParseClause reads one expression of the clause language. Its nodes have no
// use for their IDs.
func ParseClause(text string) (*syntax.Node, error) {
	var file syntax.File
	n, err := file.ParseClause(syntax.Excerpt{Text: text}, "")
	if err != nil {
		return nil, err
	}
	return n, nil
}

// An Entry is one clause as it was written.
type Entry struct {
	keyword string
	// text is what follows the keyword, without comments.
	text syntax.Excerpt
	at   syntax.Range
	// fault says why the entry cannot be used, if that is known from its place.
	fault string
	// dialect marks a line of PEP 316, which has names of its own.
	dialect bool
}

// A definition is what reading a function and reading a class have in common.
type definition struct {
	*Reader
	// class is the name that private names are mangled with.
	class    string
	problems []program.Problem
}

func (d *definition) report(invalid bool, at syntax.Range, message string) {
	place := d.file.Node(syntax.Invalid, "", at)
	d.problems = append(d.problems, program.Problem{Invalid: invalid, Node: place.ID, Message: message})
}

func (d *definition) invalid(at syntax.Range, format string, args ...any) {
	d.report(true, at, fmt.Sprintf(format, args...))
}

func (d *definition) unsupported(at syntax.Range, format string, args ...any) {
	d.report(false, at, fmt.Sprintf(format, args...))
}

// parse gives nil for text that it has reported.
func (d *definition) parse(text syntax.Excerpt) *syntax.Node {
	if d.file.Overflow != nil {
		return nil
	}
	n, err := d.file.ParseClause(text, d.class)
	if err != nil {
		d.invalid(err.Range, "the clause cannot be read: %s", err.Message)
	}
	return n
}

// parseCondition is parse for a clause that is true or false.
func (d *definition) parseCondition(text syntax.Excerpt) *syntax.Node {
	n := d.parse(text)
	if n != nil && (n.Kind == syntax.Tuple || n.Kind == syntax.Generator) {
		d.invalid(d.file.Range(n), "this is a tuple or a generator, not a condition; use `and` or `all(...)`")
		return nil
	}
	return n
}

// respell makes a node in the place of another.
func (r *Reader) respell(n *syntax.Node, kind syntax.Kind, text string, kids ...*syntax.Node) *syntax.Node {
	return r.file.Node(kind, text, r.file.Range(n), kids...)
}

// elements gives the items of a list with commas, which may have just one.
func elements(n *syntax.Node) []*syntax.Node {
	switch {
	case n == nil:
		return nil
	case n.Kind == syntax.Tuple:
		return n.Kids
	}
	return []*syntax.Node{n}
}

func isPath(n *syntax.Node) bool {
	root, _ := syntax.Path(n)
	return root.Kind == syntax.Name
}

func isName(n *syntax.Node, name string) bool { return n.Kind == syntax.Name && n.Text == name }

// mentions reports whether an expression has a free name that passes the test.
func mentions(n *syntax.Node, test func(name string) bool) bool {
	found := false
	syntax.FreeNames(n, func(name *syntax.Node) { found = found || test(name.Text) })
	return found
}
