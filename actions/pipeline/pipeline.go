// Package pipeline ties the actions into one build, and answers questions about it.
package pipeline

import (
	"context"

	"axbuild/actions"
	"axbuild/actions/link"
	"axbuild/actions/prove"
	"axbuild/actions/replay"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	"axbuild/engine/memo"
	"axbuild/engine/source"
	"axbuild/engine/store"
	"axbuild/toolchains/python/runtime"
)

// A Session works on one checkout. Its methods must not be called concurrently.
type Session struct {
	root  string
	store *store.Store
	graph *graph.Graph
	// journalName is the area of the store that records what was last built.
	journalName string

	table  *memo.Table
	link   *link.Action
	prove  *prove.Action
	replay *replay.Action

	// The kinds of node, each after those that it reads.
	workspace    *graph.Kind[link.Workspace]
	settings     *graph.Kind[settings]
	options      *graph.Kind[options]
	outlines     *graph.Kind[[]outline]
	fingerprints *graph.Kind[digest.Digest]
	findings     *graph.Kind[findings]
	summaries    *graph.Kind[summary]
	shards       *graph.Kind[[]fingerprint]
	calls        *graph.Kind[callGraph]
	guards       *graph.Kind[*runtime.Guards]

	// call is the request being served.
	call *call
}

// Open starts a session on the checkout at an absolute path. The caller closes the store.
func Open(root string, cache *store.Store) *Session {
	return open(root, cache, cache, "checkout")
}

// Trial starts a session for building files that are not the user's yet. It shares
// the cached proofs, and leaves alone the record of the last build. The caller closes it.
func (s *Session) Trial() *Session {
	trial := open(s.root, s.store, s.store, "trial")
	trial.journalName = "trial journal"
	return trial
}

// open keeps the graph in graphs under a name, or nowhere if that is nil.
func open(root string, cache, graphs *store.Store, name string) *Session {
	g := graph.New(graphs, name, root, actions.Semantics().Raw())
	s := &Session{root: root, journalName: "journal", store: cache, graph: g, table: memo.New(g, cache)}
	s.workspace = graph.Define(g, "workspace", s.readWorkspace, graph.Input)
	s.link = link.New(g, s.workspace)
	s.prove = prove.New(g, cache, s.table)
	s.prove.MayStart = func(solver Solver) bool { return s.call.mayStart(solver) }
	s.prove.MayRunProofs = func() bool { return s.call.Trusted }
	s.replay = replay.New(g, s.table)
	s.settings = graph.Define(g, "settings", s.readSettings, graph.Input)
	s.options = graph.Define(g, "options", s.computeOptions)
	s.outlines = graph.Define(g, "outline", s.computeOutline)
	s.fingerprints = graph.Define(g, "fingerprint", s.computeFingerprint)
	s.findings = graph.Define(g, "findings", s.computeFindings, graph.OnDemand)
	s.summaries = graph.Define(g, "evidence", s.computeSummary, graph.OnDemand)
	s.shards = graph.Define(g, "shard", s.computeShard, graph.OnDemand)
	s.calls = graph.Define(g, "calls", s.computeCallGraph, graph.OnDemand)
	s.guards = graph.Define(g, "guards", s.computeGuards, graph.OnDemand)
	return s
}

// Share lets a cache that other machines use answer for proofs, and, unless it
// is nil, an executor make those that are missing.
func (s *Session) Share(cache memo.Shared, execute prove.Executor) {
	s.table.Shared = cache
	if execute != nil {
		s.prove.Execute = execute
	}
}

// Delegate offers the proofs that no cache has to other machines first, or to none if it is nil.
func (s *Session) Delegate(to prove.Delegate) {
	s.prove.Delegate = to
}

// Close stops the solvers and interpreters.
func (s *Session) Close() {
	s.prove.Close()
	s.replay.Close()
}

// A purpose says whether a request is to prove anything.
type purpose bool

const (
	proving purpose = true
	// looking starts no program.
	looking purpose = false
)

func (s *Session) run(ctx context.Context, request Request, why purpose, use func(*graph.Context) error) error {
	if request.Source == nil {
		request.Source = source.Disk(s.root)
	}
	s.call = newCall(request, why)
	return s.graph.Run(ctx, request.Source, graph.Options{Jobs: request.Jobs, Peek: why == looking}, use)
}
