package session

import (
	"cmp"
	"context"
	"runtime"

	"axbuild/actions/delegate"
	"axbuild/actions/pipeline"
	"axbuild/actions/run"
	"axbuild/cmd/axbuild/team"
	"axbuild/rules"
)

// join connects the next build to the team's servers. One that runs no program uses none.
func (s *Session) join(ctx context.Context, plan *rules.Plan, runner *run.Runner, request *pipeline.Request) (err error) {
	if err := s.Leave(); err != nil {
		return err
	}
	settings := s.options.Team
	if runner.Mode == run.Never {
		settings = settings.Offline()
	}
	if s.link, err = settings.Join(ctx, plan, s.Cache, s.options.Warn); err != nil {
		return err
	}
	runner.Shared = s.link.Cache
	if cluster := s.link.Cluster; cluster != nil {
		runner.Delegate, request.Jobs = cluster, cmp.Or(request.Jobs, max(team.Jobs, runtime.GOMAXPROCS(0)))
		s.Pipeline.Share(s.link.Cache, delegate.OneForEachCore())
		s.Pipeline.Delegate(cluster.Prove)
	} else {
		s.Pipeline.Share(s.link.Cache, nil)
		s.Pipeline.Delegate(nil)
	}
	return nil
}

// Leave ends the last build's use of the team's servers, once its uploads are done.
func (s *Session) Leave() error {
	link := s.link
	if s.link = nil; link == nil {
		return nil
	}
	return link.Close()
}
