package agent

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"

	"axbuild/actions/evidence"
	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/session"
	"axbuild/rules"
	"axbuild/rules/label"
)

func (s *server) verifyFunction(ctx context.Context, arguments aFunction) (answer, error) {
	path, err := s.function(arguments.ID)
	if err != nil {
		return answer{}, err
	}
	prepared, err := s.prepare(ctx, only(path))
	if err != nil {
		return answer{}, err
	}
	return s.verify(ctx, prepared, listing{asked: path.ID(), causes: map[string]cause{path.ID(): {}}})
}

func (s *server) explainCache(ctx context.Context, arguments aFunction) (answer, error) {
	path, err := s.function(arguments.ID)
	if err != nil {
		return answer{}, err
	}
	prepared, err := s.prepare(ctx, only(path))
	if err != nil {
		return answer{}, err
	}
	explanation, err := s.session.Pipeline.Explain(ctx, prepared.Request, path.ID())
	if err != nil {
		return answer{}, err
	}
	return answer{document: report.Explanation{Explanation: explanation}.Document(), Passes: new(explanation.Verdict.Passes())}, nil
}

func (s *server) verifyChanged(ctx context.Context, arguments changes) (answer, error) {
	return s.verifyStale(ctx, impacts{changes: arguments}, pipeline.Reprove)
}

func (s *server) verifyImpacted(ctx context.Context, arguments impacts) (answer, error) {
	return s.verifyStale(ctx, arguments, pipeline.Reprove, pipeline.Evidence)
}

// verifyStale lists the functions on which a change has some effects. Against the last build it
// checks all the others too: one that failed in that build is not stale, and still fails.
func (s *server) verifyStale(ctx context.Context, arguments impacts, effects ...pipeline.Effect) (answer, error) {
	selection, question, err := s.question(arguments)
	if err != nil {
		return answer{}, err
	}
	prepared, err := s.prepare(ctx, selection)
	if err != nil {
		return answer{}, err
	}
	impact, err := s.session.ImpactOn(ctx, prepared, selection, question)
	if err != nil {
		return answer{}, err
	}
	causes := map[string]cause{}
	for _, f := range impact.Functions {
		if slices.Contains(effects, f.Effect) {
			causes[f.ID] = cause{f.Effect, f.Because}
		}
	}
	var unreadable []pipeline.FileError
	if question.Since != "" || len(question.IfChanged) > 0 {
		// A file that cannot be read has no functions to be stale.
		if unreadable, err = s.session.Pipeline.Errors(ctx, prepared.Request); err != nil {
			return answer{}, err
		}
		prepared.Request = prepared.Request.Only(slices.Sorted(maps.Keys(causes))...)
	}
	return s.verify(ctx, prepared, listing{causes: causes, unreadable: unreadable, page: arguments.page})
}

func (s *server) question(arguments impacts) (rules.Selection, session.Question, error) {
	selection := rules.Selection{Patterns: []label.Pattern{label.Everything}}
	// Unless the user has opted in, the session overrules RunActions.
	question := session.Question{Since: arguments.Since, RunActions: true}
	if arguments.Since != "" && len(arguments.IDs) > 0 {
		return selection, question, &rules.Error{Message: "give ids or since, but not both"}
	}
	for _, id := range arguments.IDs {
		path, err := s.function(id)
		if err != nil {
			return selection, question, err
		}
		question.IfChanged = append(question.IfChanged, filepath.Join(s.session.Root, path.Name)+"::"+path.Function)
	}
	if arguments.Path == "" {
		return selection, question, nil
	}
	path, err := s.session.Confined(arguments.Path)
	return only(path), question, err
}

// A listing says what to show of a build, besides the functions that fail.
type listing struct {
	asked  string
	causes map[string]cause
	// unreadable, if not empty, covers more files than the build does.
	unreadable []pipeline.FileError
	page
}

// order puts the most urgent functions first.
func (l listing) order(f, g pipeline.Function) int {
	place := func(f pipeline.Function) int {
		cause, changed := l.causes[f.ID]
		atFault := !f.Verdict.Passes() && len(f.BlockedBy) == 0
		return slices.Index([]bool{f.ID == l.asked, atFault && changed, atFault, !f.Verdict.Passes(), cause.Effect == pipeline.Reprove, true}, true)
	}
	return cmp.Or(cmp.Compare(place(f), place(g)), cmp.Compare(f.ID, g.ID))
}

func (s *server) verify(ctx context.Context, prepared *session.Prepared, l listing) (a answer, err error) {
	// Only those that can reach the page are looked up. Until then a function with a cause counts as passing.
	listed := map[string]pipeline.Function{}
	for id := range l.causes {
		listed[id] = pipeline.Function{ID: id, Verdict: evidence.Proved}
	}
	for _, f := range cut(slices.SortedFunc(maps.Values(listed), l.order), page{Limit: l.end()}, &answer{}) {
		prepared.Request.Shown = append(prepared.Request.Shown, f.ID)
	}
	result, err := s.session.Pipeline.Build(ctx, prepared.Request)
	if err != nil {
		return a, err
	}
	for _, id := range prepared.Request.Shown {
		delete(listed, id)
	}
	for _, f := range result.Functions {
		if _, changed := l.causes[f.ID]; changed || !f.Verdict.Passes() {
			listed[f.ID] = f
		}
	}
	// One that was not looked up never goes out with a verdict.
	result.Functions = slices.DeleteFunc(cut(slices.SortedFunc(maps.Values(listed), l.order), l.page, &a), func(f pipeline.Function) bool { return f.Origin == "" })
	if len(l.unreadable) > 0 {
		result.Errors = l.unreadable
	}
	build := report.Build{Report: result, Made: prepared.Made}
	a.document, a.causes, a.Passes = build.Document(), l.causes, new(build.Passes() && len(result.Faults) == 0)
	return a, nil
}
