package index

import (
	"axbuild/actions/parse"
	"axbuild/engine/graph"
	"axbuild/toolchains/python/link"
)

// A View runs the steps of linking as nodes of the graph, over one set of files.
type View struct {
	graph  *graph.Graph
	name   string
	parse  *parse.Action
	layout *graph.Kind[*link.Layout]
	steps  map[string]func(c *graph.Context, keys []string) ([]any, error)
}

// Add makes a step a kind of node, named after the step and the view.
func Add[V any](v *View, step link.Step[V], traits ...graph.Trait) {
	kind := graph.Define(v.graph, step.Name+v.name, func(c *graph.Context, key string) (*V, error) {
		return Run(v, c, func(w link.Workspace) *V { return step.Run(w, key) })
	}, traits...)
	v.steps[step.Name] = func(c *graph.Context, keys []string) ([]any, error) {
		if len(keys) == 1 {
			value, err := kind.Get(c, keys[0])
			return []any{value}, err
		}
		values, err := kind.GetAll(c, keys)
		answers := make([]any, len(values))
		for i, value := range values {
			answers[i] = value
		}
		return answers, err
	}
}

// Run gives a pure computation a workspace whose reads become the edges of the current node.
func Run[V any](v *View, c *graph.Context, compute func(link.Workspace) V) (value V, err error) {
	w := &workspace{view: v, context: c}
	defer func() {
		if w.failure != nil {
			_ = recover()
			err = w.failure
		}
	}()
	return compute(w), nil
}

type workspace struct {
	view    *View
	context *graph.Context
	failure error
}

// check unwinds to Run. Linking itself cannot fail, so it has no path for an error such as cancellation.
func (w *workspace) check(err error) {
	if err != nil {
		w.failure = err
		panic(err)
	}
}

func (w *workspace) Layout() *link.Layout {
	layout, err := w.view.layout.Get(w.context, "")
	w.check(err)
	return layout
}

func (w *workspace) Source(path string) *link.Source {
	source, err := w.view.parse.Source(w.context, path)
	w.check(err)
	return source
}

func (w *workspace) Values(step string, keys ...string) []any {
	values, err := w.view.steps[step](w.context, keys)
	w.check(err)
	return values
}
