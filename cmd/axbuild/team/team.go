// Package team turns a user's settings into the remote cache and the cluster of one build.
// Trusted keys and credentials come from flags, the environment and the user's own files, never from a checkout.
package team

import (
	"cmp"
	"context"
	"maps"

	"axbuild/actions"
	"axbuild/actions/delegate"
	"axbuild/engine/remote"
	"axbuild/engine/store"
	"axbuild/rules"
)

// Jobs is the default number of workers in a build with a cluster, where they mostly wait.
const Jobs = 16

// A Link is one build's use of the team's servers.
type Link struct {
	Cache *remote.Cache
	// Cluster is nil if there is no executor.
	Cluster *delegate.Cluster

	faults *remote.Faults
}

// Join reads the user's files afresh, so that a long-lived process notices a withdrawn key. It contacts no server.
func (s *Settings) Join(ctx context.Context, plan *rules.Plan, local *store.Store, warn func(string)) (*Link, error) {
	link, err := s.join(ctx, plan, local, warn)
	if err != nil {
		return nil, &rules.Error{Message: err.Error()}
	}
	return link, nil
}

func (s *Settings) join(ctx context.Context, plan *rules.Plan, local *store.Store, warn func(string)) (*Link, error) {
	c, err := readConfig()
	if err != nil {
		return nil, err
	}
	cache, executor, err := s.servers(c, plan.RemoteCache)
	if err != nil {
		return nil, err
	}
	key, trusted, err := s.keys(c, warn)
	if err != nil {
		return nil, err
	}
	if !s.Upload {
		key = nil
	}
	link, timeout := &Link{faults: &remote.Faults{Warn: warn, Required: s.Required}}, cmp.Or(s.Timeout, DefaultTimeout)
	link.Cache = remote.Open(ctx, remote.Options{
		Server: cache, Timeout: timeout, Trusted: trusted, Key: key,
		Namespace: actions.Semantics(), Expected: plan.Sources, Local: local, Faults: link.faults,
	})
	if executor != nil {
		platform := map[string]string{}
		maps.Copy(platform, c.Platform)
		maps.Copy(platform, s.Platform)
		link.Cluster = &delegate.Cluster{
			Executor: remote.NewExecutor(ctx, executor, platform, timeout, link.faults), Worker: s.Worker, Solver: s.Solver, Timeout: timeout,
		}
	}
	return link, nil
}

// Offline returns settings that trust the same keys, and use no server.
func (s Settings) Offline() Settings {
	s.Cache, s.Executor, s.Upload, s.Required = Off, Off, false, false
	return s
}

// Close waits for the uploads. It returns a server's fault only if the user required the servers.
func (l *Link) Close() error {
	l.Cache.Close()
	if l.Cluster != nil {
		l.Cluster.Executor.Close()
	}
	if l.faults.Required {
		return l.faults.First()
	}
	return nil
}
