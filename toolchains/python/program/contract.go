package program

import "axbuild/toolchains/python/syntax"

// A Contract is what all carriers lower to.
type Contract struct {
	_        struct{} `cbor:",toarray"`
	Requires []Clause
	Ensures  []Clause
	Raises   []Raises
	Frame    Frame
	// Decreases is a syntax.Decreases node, or nil if the measure is to be inferred.
	Decreases *syntax.Node
	// Reads is a syntax.Tuple of paths, or nil if there is no reads clause.
	Reads *syntax.Node
	Units []Dimension
	// Checked says that the function has a contract, and so is checked by default.
	Checked bool
}

// A Clause is a pre- or postcondition.
type Clause struct {
	_         struct{} `cbor:",toarray"`
	Condition *syntax.Node
	// Asserted marks a clause that was an assert statement. CPython raises when
	// such a precondition is false; such a postcondition is also still in the body.
	Asserted bool
}

// Raises lets an exception class escape.
type Raises struct {
	Class *syntax.Node
	// When is nil if the exception is always allowed.
	When *syntax.Node
	// Documented marks an entry of an ordinary docstring. That is prose, so a
	// Class that names no exception declares nothing and is no fault.
	Documented bool
}

// A Frame bounds what a call may change. An inferred frame is proved just as a
// declared one is, so a wrong inference cannot make a false proof.
type Frame struct {
	_        struct{} `cbor:",toarray"`
	Declared bool
	// Paths are parameters, module variables and attribute chains from them.
	Paths []*syntax.Node

	// The rest is for inferred writes that no path describes.

	// Fields may change in any object.
	Fields []string
	// Containers lets the contents of any list, dict or set change.
	Containers bool
	// Everything lets any object and module variable change.
	Everything bool
}

// Empty reports whether the frame lets nothing change.
func (f Frame) Empty() bool {
	return len(f.Paths) == 0 && len(f.Fields) == 0 && !f.Containers && !f.Everything
}

// A Dimension is one line of a units section.
type Dimension struct {
	// Path is a parameter, an attribute chain from one, or syntax.Result.
	Path *syntax.Node
	// Powers maps each base unit to its exponent, which is never 0.
	Powers map[string]int
}
