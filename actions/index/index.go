// Package index keeps, in the build graph, what each module of the workspace
// does to the others: the names that it rebinds or leaks, its subclasses and
// overrides, and the call cycles and frames that it takes part in.
package index

import (
	"axbuild/actions/parse"
	"axbuild/engine/graph"
	"axbuild/toolchains/python/link"
)

// New adds an index of the files in a layout, whose key is "", to a graph. The
// name sets its kinds apart from those of other views.
func New(g *graph.Graph, name string, sources *parse.Action, layout *graph.Kind[*link.Layout]) *View {
	v := &View{graph: g, name: name, parse: sources, layout: layout, steps: map[string]func(*graph.Context, []string) ([]any, error){}}
	Add(v, link.LocatedStep)
	Add(v, link.StraysStep)
	Add(v, link.ScopeStep)
	Add(v, link.UsesStep)
	Add(v, link.ChangesStep, graph.Unstored)
	Add(v, link.ChangedStep)
	Add(v, link.VariableStep)
	Add(v, link.DefinitionsStep, graph.Unstored)
	Add(v, link.OutlinesStep)
	Add(v, link.InUseStep)
	Add(v, link.HierarchyStep)
	Add(v, link.LineagesStep)
	Add(v, link.MixedStep)
	Add(v, link.ImplementedStep)
	Add(v, link.ShapesStep)
	Add(v, link.ConductStep)
	Add(v, link.FlowStep, graph.Unstored)
	Add(v, link.FlowsStep)
	return v
}
