package session

import (
	"context"
	"fmt"
	"slices"

	"axbuild/actions/pipeline"
	"axbuild/actions/run"
	"axbuild/engine/source"
	"axbuild/rules"
)

// A Question says what Impacted compares with. The zero value is the last build.
type Question struct {
	// Since is a git revision, or one followed by "..." for its merge base with HEAD.
	Since string
	// IfChanged lists ids as the user wrote them.
	IfChanged []string
	// RunActions lets the programs that the workspace's rules choose be run.
	RunActions bool
}

func (q Question) mode() run.Mode {
	if q.RunActions {
		return run.IfNotCached
	}
	return run.Never
}

// Impacted says which functions of a selection are stale, and why.
func (s *Session) Impacted(ctx context.Context, selection rules.Selection, question Question) (*pipeline.Impact, error) {
	prepared, err := s.Prepare(ctx, selection, question.mode())
	if err != nil {
		return nil, err
	}
	return s.ImpactOn(ctx, prepared, selection, question)
}

// ImpactOn is Impacted for a selection that has been prepared.
func (s *Session) ImpactOn(ctx context.Context, prepared *Prepared, selection rules.Selection, question Question) (*pipeline.Impact, error) {
	var against pipeline.Comparison
	for _, arg := range question.IfChanged {
		function, err := s.Function(arg)
		if err != nil {
			return nil, err
		}
		against.IfChanged = append(against.IfChanged, function.ID())
	}
	if question.Since != "" {
		revision, err := source.OpenGit(ctx, s.Root, question.Since)
		if err != nil {
			return nil, err
		}
		defer revision.Close()
		if revision.Warning != "" {
			s.options.Warn(revision.Warning)
		}
		prepared.wantTools()
		if against.Base, err = s.baseRequest(ctx, revision, selection, question); err != nil {
			return nil, err
		}
	}
	impact, err := s.Pipeline.Impacted(ctx, prepared.Request, against)
	if err != nil {
		return nil, err
	}
	s.admitUnmade(impact, prepared)
	return impact, nil
}

// baseRequest plans a selection at another revision, where some of what it names may not exist yet.
func (s *Session) baseRequest(ctx context.Context, revision source.Source, selection rules.Selection, question Question) (*pipeline.Request, error) {
	selection.Lenient = true
	var base *Prepared
	plan, err := rules.NewLoader(nil, s.Root, s.scope).Plan(ctx, revision, selection, func(string) {})
	if err == nil {
		base, err = s.realise(ctx, revision, plan, question.mode())
	}
	if err != nil && ctx.Err() == nil {
		s.options.Warn(fmt.Sprintf("everything counts as new, because the workspace does not build at %s: %v", question.Since, err))
		return &pipeline.Request{Source: source.Memory{}}, nil
	} else if err != nil {
		return nil, err
	}
	base.wantTools()
	return &base.Request, nil
}

// wantTools asks for the files of each built-in tool under its target's label, so that a change to them reaches it.
func (p *Prepared) wantTools() {
	var added []pipeline.Target
	for _, builtin := range p.Plan.Builtins {
		for _, target := range p.For(builtin).Request.Targets {
			if target.Wanted && len(target.Files) > 0 {
				target.Label = builtin.Owner
				added = append(added, target)
			}
		}
	}
	p.Request.Targets = slices.Concat(p.Request.Targets, added)
}

// admitUnmade allows for the generated files whose programs were held back. Anything may be in them.
func (s *Session) admitUnmade(impact *pipeline.Impact, prepared *Prepared) {
	owners := map[string]string{}
	for _, action := range prepared.Made.Skipped {
		impact.Targets = append(impact.Targets, action.Owner)
		for _, output := range action.Outputs {
			owners[run.ShortPath(output)] = action.Owner
			impact.Targets = append(impact.Targets, prepared.Plan.Users[output]...)
		}
	}
	if len(owners) == 0 {
		return
	}
	s.options.Warn("the outputs of some actions are not cached, so the targets that use them count as stale; --run-actions runs their programs")
	for i, function := range impact.Functions {
		if file := fileOf(function.ID); owners[file] != "" {
			impact.Functions[i].Effect = pipeline.Reprove
			impact.Functions[i].Because = []string{owners[file] + ": must run again → " + function.ID}
		}
	}
	slices.Sort(impact.Targets)
	impact.Targets = slices.Compact(impact.Targets)
}
