// Package module splits a Python file into definitions that are free of
// positions, comments, docstring prose, layout and literal spelling, and a
// source map that gives the positions back.
//
// Names are not resolved yet: every one is a syntax.Name. A definition's key is
// its qualified name, such as "Account.close" or "Account.owner.setter". Where
// a scope defines a name more than once, the last definition has that key, and
// the earlier ones have "#1", "#2" and so on after the name.
package module

import (
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A Module is one .py or .pyi file. It is plain data, so that it can be encoded
// and hashed; files that mean the same give equal modules.
type Module struct {
	// Stub marks a .pyi file.
	Stub bool
	// Unreadable marks a file that is not Python. Nothing else is known of it.
	Unreadable bool
	// Body is a syntax.Block of the top-level statements, without docstrings.
	// Each def and class in it, however deep under if or try, is a syntax.Defined.
	// A statement that assigns variables is numbered by itself, and is in the
	// source map under each one's name. The other nodes have ID 0.
	Body *syntax.Node
	// Functions lists the functions and methods in source order.
	Functions []*Function
	// Classes lists the classes in source order, each before those inside it.
	Classes []*Class
}

// A Function is a def. Its ID is its key, and its Owner is its class's key.
// Its Role is Plain, Method or Setter; the other roles depend on what the
// decorators resolve to.
//
// The @overload variants of a stub are one Function, which is the first variant
// with all of them in Overloads. They share one range of node IDs.
type Function struct {
	program.Function
	// Name is the name that the def binds, mangled inside a class.
	Name string
	// Decorators lists the decorators, outermost first, without those that carry
	// contracts and without a stub's @overload.
	Decorators []*syntax.Node
	// TypeParams is a syntax.TypeParams, or nil.
	TypeParams *syntax.Node
	// Where holds a syntax.Where for each name of the where section, used or not.
	Where []*syntax.Node
	// Async marks an `async def`.
	Async bool
	// Local marks a def inside another function. It is listed only so that its
	// contract gets a verdict: it has a Problem, and no name reaches it.
	Local bool
}

// A Class is a class statement outside any function.
type Class struct {
	// ID is the class's key, and Owner that of the class around it, if any.
	ID, Owner string
	// Name is the name that the statement binds, mangled inside a class.
	Name string
	// Header is a syntax.ClassDef with an empty body, and without the
	// decorators that carry contracts.
	Header *syntax.Node
	// Invariants are conditions on `self`.
	Invariants []*syntax.Node
	// Body is a syntax.Block like a module's, numbered within the class.
	Body     *syntax.Node
	Problems []program.Problem
}
