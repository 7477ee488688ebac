// Package parse reads Python files in the build graph. A file's definitions and
// its source map are separate nodes, so an edit of layout stops at the map.
package parse

import (
	"axbuild/engine/codec"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/module"
)

type parsed struct {
	source *link.Source
	places *module.SourceMap
	// errors holds the faults that belong to no definition.
	errors []module.Error
	// digest is that of the file's bytes, which decide all the rest.
	digest digest.Digest
}

// MarshalBinary spares the graph from encoding the parts of a value that it never stores.
func (p parsed) MarshalBinary() ([]byte, error) { return p.digest[:], nil }

// An Action parses files.
type Action struct {
	sources *graph.Kind[*link.Source]
	places  *graph.Kind[*module.SourceMap]
	// Errors takes a path, and gives the faults that belong to no definition.
	Errors *graph.Kind[[]module.Error]
}

// New adds the action to a graph.
func New(g *graph.Graph) *Action {
	files := graph.Define(g, "parse", func(c *graph.Context, path string) (parsed, error) {
		if text, embedded := link.Embedded(path); embedded {
			return parse(path, graph.File{Found: true, Data: text}), nil
		}
		file, err := g.Files.Get(c, path)
		return parse(path, file), err
	}, graph.Unstored)
	return &Action{
		sources: graph.Define(g, "module", func(c *graph.Context, path string) (*link.Source, error) {
			file, err := files.Get(c, path)
			return file.source, err
		}, graph.Unstored),
		places: graph.Define(g, "places", func(c *graph.Context, path string) (*module.SourceMap, error) {
			file, err := files.Get(c, path)
			return file.places, err
		}),
		Errors: graph.Define(g, "errors", func(c *graph.Context, path string) ([]module.Error, error) {
			file, err := files.Get(c, path)
			return file.errors, err
		}),
	}
}

func parse(path string, file graph.File) parsed {
	result := parsed{digest: codec.Digest(file)}
	if file.Problem != "" {
		result.source, result.places = link.Unreadable(nil), &module.SourceMap{}
		result.errors = []module.Error{{Span: module.Span{Line: 1, Column: 1, EndLine: 1, EndColumn: 1}, Message: file.Problem}}
		return result
	}
	result.source, result.places, result.errors = link.Parse(path, file.Data)
	return result
}

// Source gives a file's definitions. A file that does not exist is empty.
func (a *Action) Source(c *graph.Context, path string) (*link.Source, error) {
	return a.sources.Get(c, path)
}

// Places gives a file's source map. Once asked for it is stored, so that showing an old failure parses nothing.
func (a *Action) Places(c *graph.Context, path string) (*module.SourceMap, error) {
	return a.places.Get(c, path)
}
