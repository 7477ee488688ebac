// Package link turns parsed modules into closed units.
//
// The work is cut into steps, each a pure function of a key and of the steps
// that it asks for. A Workspace remembers their values, in memory or in a
// build graph. No step asks for itself, so import cycles and recursion never
// reach whatever schedules them.
//
//	located      a module's name → its files
//	scope        what a file binds at its top level
//	uses         what a file does to module names and classes, its own or others'
//	changes      all uses, sorted by the module that they touch (whole workspace)
//	variable     one module variable
//	definitions  a file's functions and classes, with their names resolved
//	outlines     the bases and member names of a file's classes
//	in use       the files, and the embedded stubs that they lead to (whole workspace)
//	hierarchy    resolution orders, subclasses and overrides (whole workspace)
//	shapes       a file's finished classes, and its signatures
//	conduct      what each function of a file calls and changes
//	flow         call cycles and inferred frames (whole workspace)
//	bodies       a file's finished definitions, with their digests
//	summary      the same without the bodies that callers may not see
//	linked       the unit of each function of a file
//
// A whole-workspace step reads values that most edits leave as they were, and
// files read it through a step that picks out their share: changed, lineages,
// mixed and flows.
package link

import (
	"strings"

	"axbuild/toolchains/python/module"
	"axbuild/toolchains/python/syntax"
)

// Stdlib starts the path of each embedded stub.
const Stdlib = "<stdlib>/"

// A Workspace gives the sources, and remembers the values of steps.
type Workspace interface {
	Layout() *Layout
	Source(path string) *Source
	// Values gives what the named step yields for each key.
	Values(step string, keys ...string) []any
}

// Layout lists the files that may affect each other.
type Layout struct {
	// Files holds the paths of the .py and .pyi files, sorted.
	Files []string
	// Unread holds, sorted, the paths of modules that Python can import but that are left out.
	Unread []string
	// Roots holds the folders that absolute imports start from; "" or "." is the top.
	Roots []string
}

// A Step is one stage of linking. Its values are plain data, and never change.
type Step[V any] struct {
	Name string
	Run  func(w Workspace, key string) *V
}

// Get gives the step's value for a key.
func (s Step[V]) Get(w Workspace, key string) *V {
	value, _ := w.Values(s.Name, key)[0].(*V)
	return value
}

// each gives the step's value for each key.
func (s Step[V]) each(w Workspace, keys []string) []*V {
	answers := w.Values(s.Name, keys...)
	values := make([]*V, len(answers))
	for i, answer := range answers {
		values[i], _ = answer.(*V)
	}
	return values
}

// A Source is what linking reads of a file.
type Source struct {
	Module *module.Module
	// Traces stands in for the module of a file that cannot be parsed.
	Traces *Traces
}

// Parse reads one file.
func Parse(path string, text []byte) (*Source, *module.SourceMap, []module.Error) {
	parsed, places, errs := module.Parse(path, text)
	if parsed.Unreadable {
		return Unreadable(text), places, errs
	}
	return &Source{Module: parsed}, places, errs
}

// Unreadable stands for a file that cannot be parsed, given as much of its text as is known.
func Unreadable(text []byte) *Source {
	return &Source{Module: &module.Module{Unreadable: true, Body: syntax.New(syntax.Block, "")}, Traces: scanTraces(text)}
}

// Split gives the file and the key of a symbol. The file of a dotted name is "".
func Split(symbol string) (path, key string) {
	at := strings.LastIndex(symbol, "::")
	if at < 0 {
		return "", symbol
	}
	return symbol[:at], symbol[at+2:]
}

func join(path, key string) string { return path + "::" + key }

func fileOf(symbol string) string {
	path, _ := Split(symbol)
	return path
}
