// Package session takes what a user asks for to a request that the pipeline can
// answer: it finds the workspace, runs its Starlark and makes its generated files.
// It prints nothing, so every front door can share it.
package session

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"axbuild/actions/pipeline"
	"axbuild/actions/prove"
	"axbuild/actions/run"
	"axbuild/cmd/axbuild/team"
	"axbuild/engine/source"
	"axbuild/engine/store"
	"axbuild/rules"
	"axbuild/rules/tree"
)

// Options are the user's choices for a whole command.
type Options struct {
	// Request holds the options of every request: All, Hunt, Jobs, Python, Everything and Progress.
	Request pipeline.Request
	Team    team.Settings
	// Distrust runs no program that the workspace chose: no action, no prover of its own and no written proof.
	Distrust bool
	// Warn gets warnings, and what Starlark prints.
	Warn func(message string)
}

// A Session works on one workspace.
type Session struct {
	Location
	Cache    *store.Store
	Pipeline *pipeline.Session

	loader  *rules.Loader
	options Options
	link    *team.Link
	// trial is opened for the first suggestion.
	trial *pipeline.Session
}

// Open starts a session. The caller closes the cache after the session.
func Open(location Location, cache *store.Store, options Options) *Session {
	return &Session{
		Location: location, Cache: cache, Pipeline: pipeline.Open(location.Root, cache),
		loader: rules.NewLoader(cache, location.Root, location.scope), options: options,
	}
}

// Close stops the programs that the session started.
func (s *Session) Close() {
	if s.Pipeline.Close(); s.trial != nil {
		s.trial.Close()
	}
}

// Disk is the workspace as it is now.
func (s *Session) Disk() source.Source { return source.Disk(s.Root) }

// Workspace loads the workspace afresh, for a caller that needs more than a plan.
func (s *Session) Workspace(ctx context.Context) (*rules.Workspace, error) {
	return rules.Open(ctx, s.Disk(), s.scope, s.options.Warn)
}

// Listing lists the workspace's files, even if WORKSPACE.star is broken: then nothing counts as excluded.
func (s *Session) Listing(ctx context.Context) (*tree.Tree, error) {
	quiet := func(string) {}
	if workspace, err := rules.Open(ctx, s.Disk(), s.scope, quiet); err == nil {
		return workspace.Tree, nil
	}
	return tree.Walk(s.Disk(), tree.Options{Scope: s.scope, Warn: quiet})
}

// A Prepared is a selection made ready for the pipeline.
type Prepared struct {
	Plan    *rules.Plan
	Made    *run.Result
	Request pipeline.Request
}

// Prepare plans a selection, and makes the generated files that it needs.
func (s *Session) Prepare(ctx context.Context, selection rules.Selection, mode run.Mode) (*Prepared, error) {
	plan, err := s.loader.Plan(ctx, s.Disk(), selection, s.options.Warn)
	if err != nil {
		return nil, err
	}
	return s.realise(ctx, s.Disk(), plan, mode)
}

func (s *Session) realise(ctx context.Context, src source.Source, plan *rules.Plan, mode run.Mode) (*Prepared, error) {
	if s.options.Distrust {
		mode = run.Never
	}
	runner := run.Runner{Source: src, Store: s.Cache, Jobs: s.options.Request.Jobs, Mode: mode}
	request := s.options.Request
	if err := s.join(ctx, plan, &runner, &request); err != nil {
		return nil, err
	}
	made, err := runner.Make(ctx, plan.Actions, plan.Outputs)
	if err != nil {
		return nil, err
	}
	request.Source, request.Sources, request.ImportRoots, request.Targets = src, plan.Sources, plan.ImportRoots, plan.Targets
	request.Solver, request.CVC5, request.Coq = s.toolchain(plan, prove.Z3), s.toolchain(plan, prove.CVC5), s.toolchain(plan, prove.Coq)
	request.Unread, request.Trusted = plan.Unread, mode != run.Never
	if len(made.Files) > 0 {
		generated := map[string][]byte{}
		for path, output := range made.Files {
			generated[run.ShortPath(path)] = output.Data
		}
		request.Source = source.Overlay(src, generated)
	}
	return &Prepared{Plan: plan, Made: made, Request: request}, nil
}

// toolchain makes the path of a prover absolute, unless it is a name to look up.
func (s *Session) toolchain(plan *rules.Plan, kind prove.Kind) pipeline.Solver {
	solver := plan.Toolchains[kind]
	if s.options.Distrust && solver.Program != "" {
		s.options.Warn(fmt.Sprintf("the %s on PATH stands in for `%s`, which the workspace chose; --run-actions allows that one", kind, solver.Program))
		solver.Program = ""
	}
	if strings.Contains(solver.Program, "/") && !filepath.IsAbs(solver.Program) {
		solver.Program = filepath.Join(s.Root, solver.Program)
	}
	return solver
}

// Build prepares a selection, puts its generated files in the output folder, and proves it.
func (s *Session) Build(ctx context.Context, selection rules.Selection) (*Prepared, *pipeline.Report, error) {
	prepared, err := s.Prepare(ctx, selection, run.IfNotCached)
	if err != nil {
		return nil, nil, err
	}
	if err := prepared.Made.Publish(s.Root); err != nil {
		return nil, nil, err
	}
	report, err := s.Pipeline.Build(ctx, prepared.Request)
	return prepared, report, err
}

// FileOnDisk is where a user finds a file that reports name. It differs for a generated one.
func (p *Prepared) FileOnDisk(file string) string {
	generated := run.OutputFolder + "/" + file
	if _, ok := p.Made.Files[generated]; ok {
		return generated
	}
	return file
}

func isOutput(path string) bool { return run.ShortPath(path) != path }
