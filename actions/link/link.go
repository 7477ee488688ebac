// Package link builds each function's unit in the build graph.
package link

import (
	"slices"

	"axbuild/actions/index"
	"axbuild/actions/parse"
	"axbuild/engine/graph"
	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
)

// Workspace lists the files to link. Each list of files is sorted.
type Workspace struct {
	// Sources holds the verified .py and .pyi files.
	Sources []string
	// Tests holds the test files that are being built. They never affect the units of Sources.
	Tests []string
	// Unread holds the modules that Python can import but that are left out.
	Unread      []string
	ImportRoots []string
}

// An Action links files.
type Action struct {
	Parse *parse.Action
	// verified sees only the verified sources, and withTests the tests too.
	verified, withTests *index.View
	isTest              *graph.Kind[bool]
}

// New adds the action, and those that it reads, to a graph. The workspace's key is "".
func New(g *graph.Graph, workspace *graph.Kind[Workspace]) *Action {
	a := &Action{Parse: parse.New(g)}
	view := func(name string, files func(Workspace) []string) *index.View {
		layout := graph.Define(g, "layout"+name, func(c *graph.Context, _ string) (*link.Layout, error) {
			w, err := workspace.Get(c, "")
			return &link.Layout{Files: files(w), Unread: w.Unread, Roots: w.ImportRoots}, err
		})
		v := index.New(g, name, a.Parse, layout)
		index.Add(v, link.BodiesStep, graph.Unstored)
		index.Add(v, link.SummaryStep)
		index.Add(v, link.LinkedStep, graph.Unstored)
		return v
	}
	a.verified = view("", func(w Workspace) []string { return w.Sources })
	a.withTests = view(" with tests", func(w Workspace) []string {
		return slices.Compact(slices.Sorted(slices.Values(slices.Concat(w.Sources, w.Tests))))
	})
	a.isTest = graph.Define(g, "is test", func(c *graph.Context, path string) (bool, error) {
		w, err := workspace.Get(c, "")
		_, found := slices.BinarySearch(w.Tests, path)
		return found, err
	})
	return a
}

// Read computes something of a file in the view that the file belongs to.
func Read[V any](a *Action, c *graph.Context, path string, compute func(link.Workspace) V) (value V, err error) {
	isTest, err := a.isTest.Get(c, path)
	if err != nil {
		return value, err
	}
	if isTest {
		return index.Run(a.withTests, c, compute)
	}
	return index.Run(a.verified, c, compute)
}

// Functions lists the functions of a file in source order.
func (a *Action) Functions(c *graph.Context, path string) ([]link.Entry, error) {
	return Read(a, c, path, func(w link.Workspace) []link.Entry { return link.LinkedStep.Get(w, path).Functions })
}

// Classes gives the classes of a file, by symbol.
func (a *Action) Classes(c *graph.Context, path string) (map[string]*program.Class, error) {
	return Read(a, c, path, func(w link.Workspace) map[string]*program.Class {
		classes := map[string]*program.Class{}
		for symbol, sealed := range link.SummaryStep.Get(w, path).Classes {
			classes[symbol] = sealed.Class
		}
		return classes
	})
}

// Replay gives a function's unit with every body that a run may reach, or nil if there is no such function.
func (a *Action) Replay(c *graph.Context, id string) (*link.Entry, error) {
	path, _ := link.Split(id)
	return Read(a, c, path, func(w link.Workspace) *link.Entry { return link.Replay(w, id) })
}
