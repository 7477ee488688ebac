// Package stdlib holds contracts for the parts of Python's standard library that
// the prover does not model itself.
//
// They are axioms, so each holds on every supported CPython for every argument
// of its annotated types. None has a precondition: what the real function
// rejects is a `raises` clause, which a caller may catch.
package stdlib

import (
	"embed"
	"io/fs"
)

//go:embed stubs
var embedded embed.FS

// Stubs has a file for each module, such as math.pyi and os/path.pyi.
func Stubs() fs.FS {
	stubs, _ := fs.Sub(embedded, "stubs") // it fails only for a malformed name
	return stubs
}
