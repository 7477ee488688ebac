package rules

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"axbuild/engine/codec"
	"axbuild/engine/graph"
	"axbuild/engine/source"
	"axbuild/engine/store"
	"axbuild/engine/trace"
	"axbuild/rules/tree"
)

// A Loader makes plans, and remembers each with the files and folders that it read.
// While those stand, it runs no Starlark and lists no folder.
type Loader struct {
	graph *graph.Graph
	plans *graph.Kind[loaded]
	scope tree.Scope
	// messages holds the warnings and prints of the latest plan, even one that failed.
	messages []string
}

type loaded struct {
	Plan     *Plan
	Messages []string
}

// NewLoader returns the Loader of the checkout at root. With a nil cache it remembers nothing.
func NewLoader(cache *store.Store, root string, scope tree.Scope) *Loader {
	// A plan never leaves this machine, so the program's own file can stand for all the code that made it.
	program, _ := os.Executable()
	stamp := source.StampOf(program)
	if program == "" || stamp == (source.Stamp{}) {
		cache = nil
	}
	return newLoader(cache, scope, "plans", root, string(codec.Encode(scope)), string(stamp[:]))
}

func newLoader(cache *store.Store, scope tree.Scope, name ...string) *Loader {
	l := &Loader{graph: graph.New(cache, name...), scope: scope}
	l.plans = graph.Define(l.graph, "plan", l.compute, graph.OnDemand)
	return l
}

// Detach is as for a graph.
func (l *Loader) Detach() { l.graph.Detach() }

// Plan returns the plan of a selection. Warnings, and what Starlark prints, go to warn.
func (l *Loader) Plan(ctx context.Context, src source.Source, selection Selection, warn func(message string)) (plan *Plan, err error) {
	defer trace.Span(ctx, "load", "plan")()
	l.messages = nil
	err = l.graph.Run(ctx, src, graph.Options{}, func(c *graph.Context) error {
		result, err := l.plans.Get(c, string(codec.Encode(selection)))
		if err == nil {
			plan, l.messages = result.Plan, result.Messages
		}
		return err
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	for _, message := range l.messages {
		warn(message)
	}
	return plan, err
}

func (l *Loader) compute(c *graph.Context, key string) (loaded, error) {
	selection, err := codec.Decode[Selection]([]byte(key))
	if err != nil {
		return loaded{}, err
	}
	l.messages = nil
	workspace, err := Open(c, recorder{l.graph, c}, l.scope, func(message string) { l.messages = append(l.messages, message) })
	if err != nil {
		return loaded{}, err
	}
	plan, err := workspace.Plan(c, selection)
	return loaded{plan, l.messages}, err
}

// A recorder is a source whose reads become the edges of a node.
type recorder struct {
	graph *graph.Graph
	c     *graph.Context
}

func (r recorder) ReadFile(path string) ([]byte, error) {
	file, err := r.graph.Files.Get(r.c, path)
	if err != nil {
		return nil, err
	}
	return file.Data, readError(path, file.Found, file.Problem)
}

func (r recorder) ReadDir(path string) ([]source.Entry, error) {
	folder, err := r.graph.Folders.Get(r.c, path)
	if err != nil {
		return nil, err
	}
	return folder.Entries, readError(path, folder.Found, folder.Problem)
}

func (recorder) Stamp(string) source.Stamp { return source.Stamp{} }

func readError(path string, found bool, problem string) error {
	switch {
	case !found:
		return &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
	case problem != "":
		return &fs.PathError{Op: "read", Path: path, Err: errors.New(problem)}
	}
	return nil
}
