// Package agent is the front door for coding agents: a server of the Model Context Protocol.
// Its tools ask a session, and answer with the documents that --json writes.
package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"axbuild/actions/pipeline"
	"axbuild/actions/run"
	"axbuild/cmd/axbuild/report"
	"axbuild/cmd/axbuild/session"
	"axbuild/cmd/axbuild/version"
	"axbuild/engine/graph"
	"axbuild/engine/store"
)

const instructions = `axbuild proves that Python functions keep their contracts for every input. A contract is comment lines above the def:

    #@ requires low <= high
    #@ ensures low <= result <= high
    #@ raises ValueError: value < 0

Parameters need type annotations. A loop may need "#@ invariant E" or "#@ decreases E" as the first lines of its body.
The tools read files from disk, so save first. Paths start from the workspace root, %s. A function's id is path.py::Qualified.name.

Use check-file to see what can be verified and to get contracts to start from, and verify-changed after each edit.
Verdicts: proved and assumed pass. refuted: a call broke the contract on CPython; see counterexample. unknown: neither; see hint.
conditional: fix the functions in blocked_by. unsupported: a construct has no model. invalid: the contract is faulty.
Branch on verdict, failures[].kind and errors[].kind, which are closed lists, and not on messages.`

// progressEvery is the least time between two notifications.
const progressEvery = 250 * time.Millisecond

type server struct {
	session *session.Session
	// turn is held by the one call that may use the session.
	turn chan struct{}
	// held lists the actions that the call needed, and had no consent to run.
	held []*run.Action

	// mu guards the rest, which the call's workers use.
	mu       sync.Mutex
	warnings []string
	progress func(pipeline.Progress)
}

// Serve answers on standard input and output until the client leaves or the context ends.
func Serve(ctx context.Context, location session.Location, cache *store.Store, options session.Options) error {
	s := &server{turn: make(chan struct{}, 1)}
	options.Warn, options.Request.Progress = s.warn, s.noteProgress
	s.session = session.Open(location, cache, options)
	protocol := mcp.NewServer(&mcp.Implementation{Name: "axbuild", Version: version.Current()}, &mcp.ServerOptions{
		Instructions: fmt.Sprintf(instructions, location.Root),
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
	})
	// The SDK lets calls finish before it stops, so they are told too.
	protocol.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(call context.Context, method string, request mcp.Request) (mcp.Result, error) {
			call, cancel := context.WithCancel(call)
			defer cancel()
			defer context.AfterFunc(ctx, cancel)()
			return next(call, method, request)
		}
	})
	s.addTools(protocol, options.Distrust)
	err := protocol.Run(ctx, &mcp.StdioTransport{})
	s.turn <- struct{}{}
	s.session.Close()
	return err
}

func (s *server) warn(message string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.warnings, message) {
		s.warnings = append(s.warnings, message)
	}
}

func (s *server) noteProgress(p pipeline.Progress) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.progress != nil {
		s.progress(p)
	}
}

// begin hands the warnings of the last call back, and starts on another.
func (s *server) begin(progress func(pipeline.Progress)) (warnings []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	warnings, s.warnings, s.progress = s.warnings, nil, progress
	return warnings
}

// call runs a tool when the session is free. An error becomes a result that the agent can read.
func (s *server) call(ctx context.Context, request *mcp.CallToolRequest, tool func() (answer, error)) (*mcp.CallToolResult, error) {
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	defer func() { <-s.turn }()
	defer s.session.Cache.Flush()
	s.begin(notifier(ctx, request))
	var a answer
	err := graph.Guard(func() (err error) {
		a, err = tool()
		return err
	})
	if err = errors.Join(err, s.session.Leave()); err != nil {
		a = answer{document: report.FatalOf(err).Document(), failed: true}
	}
	a.Warnings, a.held, s.held = s.begin(nil), s.held, nil
	return a.result()
}

// notifier tells a client that asked of a build's progress, which also keeps it from timing out.
func notifier(ctx context.Context, request *mcp.CallToolRequest) func(pipeline.Progress) {
	token, last, sent := request.Params.GetProgressToken(), time.Now(), 0.0
	if token == nil {
		return nil
	}
	return func(p pipeline.Progress) {
		if time.Since(last) < progressEvery {
			return
		}
		last, sent = time.Now(), sent+1
		message := fmt.Sprintf("%d of %d files; %d proofs ran", p.Files, p.TotalFiles, p.Ran)
		// A client that has gone cancels the call.
		_ = request.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: token, Progress: sent, Message: message})
	}
}
