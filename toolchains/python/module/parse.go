package module

import "axbuild/toolchains/python/syntax"

// Parse reads the file at path, which it uses only to tell a stub. It always
// gives a module and a map. The errors are either one that makes the module
// Unreadable, or clauses that belong to no definition.
func Parse(path string, src []byte) (*Module, *SourceMap, []Error) {
	return &Module{Unreadable: true, Body: syntax.New(syntax.Block, "")}, &SourceMap{},
		[]Error{{Span: Span{1, 1, 1, 1}, Message: "the parser is not written yet"}}
}
