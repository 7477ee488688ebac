package session

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"axbuild/actions/pipeline"
	"axbuild/actions/run"
	"axbuild/engine/query"
	"axbuild/rules"
	"axbuild/rules/label"
	"axbuild/rules/suggest"
)

// Query evaluates an expression over the workspace's targets, files and functions.
// It proves only what `verdict` and `axioms` ask about.
func (s *Session) Query(ctx context.Context, expression *query.Expression) (query.Result, error) {
	workspace, err := s.Workspace(ctx)
	if err != nil {
		return nil, err
	}
	q := &querier{Session: s, workspace: workspace, vertices: map[string]*query.Vertex{}, holders: map[string][]string{}}
	targets, err := workspace.MatchAll(ctx, []label.Pattern{label.Everything})
	if err != nil {
		return nil, err
	}
	for _, target := range targets {
		analysis, err := workspace.Analyse(ctx, target)
		if err != nil {
			return nil, err
		}
		q.addTarget(analysis)
	}
	plan, err := workspace.Plan(ctx, rules.Selection{Paths: []rules.Path{{Folder: true}}})
	if err != nil {
		return nil, err
	}
	if q.prepared, err = s.realise(ctx, s.Disk(), plan, run.IfNotCached); err != nil {
		return nil, err
	}
	functions, err := s.Pipeline.CallGraph(ctx, q.prepared.Request)
	if err != nil {
		return nil, err
	}
	q.addFunctions(functions)
	return expression.Evaluate(query.Graph{
		Vertices: q.sorted(),
		Match:    func(word string) ([]string, error) { return q.match(ctx, word) },
		Judge:    func(ids []string) (map[string]query.Evidence, error) { return q.judge(ctx, ids) },
	})
}

// The kinds of the vertices that are not targets.
const (
	functionKind = "function"
	stubKind     = "stub"
)

type querier struct {
	*Session
	workspace *rules.Workspace
	prepared  *Prepared
	vertices  map[string]*query.Vertex
	// holders lists, for each file, the targets that have it among their own files.
	holders map[string][]string
}

// addTarget adds a target, or a file that an attribute names.
func (q *querier) addTarget(analysis *rules.Analysis) {
	vertex := &query.Vertex{ID: analysis.Label.String(), Kind: analysis.Kind()}
	if q.vertices[vertex.ID] != nil {
		return
	}
	q.vertices[vertex.ID] = vertex
	for _, dep := range analysis.Deps {
		vertex.Deps = append(vertex.Deps, dep.Label.String())
		q.addTarget(dep)
	}
	for _, file := range analysis.Files {
		q.holders[file.Short] = append(q.holders[file.Short], vertex.ID)
	}
}

// addFunctions hangs each function below the targets and the file that hold it. Since
// dependencies come from imports, a call also ties the caller's targets to the callee's.
func (q *querier) addFunctions(functions []pipeline.Vertex) {
	isRule := func(id string) bool { return !strings.HasSuffix(q.vertices[id].Kind, " file") }
	for _, function := range functions {
		vertex := &query.Vertex{ID: function.ID, Kind: functionKind, Deps: slices.Clone(function.Callees)}
		if q.vertices[function.ID] = vertex; function.Stub {
			vertex.Kind = stubKind
		}
		for _, id := range q.holders[function.File] {
			holder := q.vertices[id]
			holder.Deps = append(holder.Deps, function.ID)
			for _, callee := range function.Callees {
				if others := q.holders[fileOf(callee)]; isRule(id) && !slices.Contains(others, id) {
					holder.Deps = append(holder.Deps, slices.DeleteFunc(slices.Clone(others), func(id string) bool { return !isRule(id) })...)
				}
			}
		}
	}
}

func fileOf(id string) string {
	file, _, _ := strings.Cut(id, "::")
	return file
}

func (q *querier) sorted() []query.Vertex {
	var vertices []query.Vertex
	for _, id := range slices.Sorted(maps.Keys(q.vertices)) {
		vertex := *q.vertices[id]
		vertex.Deps = slices.DeleteFunc(vertex.Deps, func(dep string) bool { return q.vertices[dep] == nil })
		vertex.Deps = slices.Compact(slices.Sorted(slices.Values(vertex.Deps)))
		vertices = append(vertices, vertex)
	}
	return vertices
}

// match gives the targets of a pattern, or the functions of a path.
func (q *querier) match(ctx context.Context, word string) (ids []string, err error) {
	selection, err := q.Select([]string{word})
	if err != nil {
		return nil, err
	}
	if len(selection.Paths) > 0 {
		return q.functionsAt(selection.Paths[0])
	}
	targets, err := q.workspace.MatchAll(ctx, selection.Patterns)
	for _, target := range targets {
		ids = append(ids, target.Label.String())
	}
	return ids, err
}

func (q *querier) functionsAt(path rules.Path) (ids []string, err error) {
	for id, vertex := range q.vertices {
		if (vertex.Kind == functionKind || vertex.Kind == stubKind) && label.Within(fileOf(id), path.Name) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	switch {
	case !path.Folder && !slices.Contains(q.prepared.Plan.Sources, path.Name):
		return nil, &rules.Error{Message: fmt.Sprintf("`%s` is not a verified source", path.Name), Hint: suggest.Hint(path.Name, q.prepared.Plan.Sources)}
	case path.Function == "":
		return ids, nil
	case !slices.Contains(ids, path.ID()):
		return nil, &pipeline.NoFunctionError{ID: path.ID(), Known: ids}
	}
	return []string{path.ID()}, nil
}

// judge builds the files that hold some functions, as `verify` would.
func (q *querier) judge(ctx context.Context, ids []string) (map[string]query.Evidence, error) {
	files := map[string]bool{}
	for _, id := range ids {
		files[fileOf(id)] = true
	}
	request := only(q.prepared.Request, files)
	request.Everything = true
	report, err := q.Pipeline.Build(ctx, request)
	if err != nil {
		return nil, err
	}
	if len(report.Faults) > 0 {
		return nil, errors.New(report.Faults[0])
	}
	evidence := map[string]query.Evidence{}
	for _, function := range report.Functions {
		evidence[function.ID] = query.Evidence{Verdict: string(function.Verdict), Axioms: function.Axioms}
	}
	return evidence, nil
}
