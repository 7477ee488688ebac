// Package lsp is the language server. It turns an editor's buffers into requests
// to a session, and the answers into diagnostics, lenses, hovers and edits.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"axbuild/cmd/axbuild/session"
	"axbuild/engine/graph"
	"axbuild/engine/store"
)

// ErrNoShutdown says that the client left without asking the server to shut down.
var ErrNoShutdown = errors.New("the client left without a shutdown request")

type server struct {
	protocol.UnimplementedServer
	client  protocol.Client
	cache   *store.Store
	options session.Options

	// ctx ends at shutdown, and running counts what has to finish then.
	ctx      context.Context
	stop     context.CancelFunc
	running  sync.WaitGroup
	exit     context.CancelFunc
	shutDown atomic.Bool
	// requests has the way to cancel each one that is being served, by its id.
	requests sync.Map

	// The initialize request sets these.
	initialized bool
	encoding    encoding
	can         abilities

	mu         sync.Mutex
	folders    []string
	documents  map[uri.URI]*document
	edits      int
	workspaces []*workspace
	proofs     map[protocol.String]proof
	started    int
	told       map[string]bool
}

// Serve answers one client until it leaves or the context ends. It sets the Warn of the options.
func Serve(ctx context.Context, in io.Reader, out io.Writer, cache *store.Store, options session.Options) error {
	s := &server{
		cache: cache, options: options, documents: map[uri.URI]*document{},
		proofs: map[protocol.String]proof{}, told: map[string]bool{},
	}
	s.options.Warn = func(message string) { s.tellOnce(protocol.MessageTypeWarning, message) }
	serving, exit := context.WithCancel(ctx)
	defer exit()
	s.exit = exit
	s.ctx, s.stop = context.WithCancel(serving)

	conn := jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(pipes{io.NopCloser(in), out}), jsonrpc2.WithCodec(codec{}))
	s.client = protocol.ClientDispatcher(conn)
	conn.Go(serving, s.handle)
	select {
	case <-conn.Done():
	case <-serving.Done():
	}

	s.close()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case s.shutDown.Load():
		return nil
	case serving.Err() == nil && conn.Err() != nil:
		return fmt.Errorf("cannot talk to the client: %w", conn.Err())
	}
	return ErrNoShutdown
}

type pipes struct {
	io.ReadCloser
	io.Writer
}

// codec knows the protocol's unions.
type codec struct{}

func (codec) Marshal(value any) ([]byte, error)      { return protocol.Marshal(value) }
func (codec) Unmarshal(data []byte, value any) error { return protocol.Unmarshal(data, value) }

// Shutdown returns once every solver has been stopped.
func (s *server) Shutdown(context.Context) error {
	s.shutDown.Store(true)
	s.close()
	return nil
}

func (s *server) close() {
	s.mu.Lock()
	s.stop()
	workspaces := s.workspaces
	s.workspaces = nil
	s.mu.Unlock()
	s.running.Wait()
	for _, w := range workspaces {
		w.close()
	}
	s.cache.Flush()
}

// spawn runs work that ends with the server. The caller holds the lock.
func (s *server) spawn(work func() error) {
	if s.ctx.Err() == nil {
		s.running.Go(func() { s.log(graph.Guard(work)) })
	}
}

func (s *server) log(err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		_ = s.client.LogMessage(s.ctx, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: err.Error()})
	}
}

func (s *server) tell(kind protocol.MessageType, message string) {
	_ = s.client.ShowMessage(s.ctx, &protocol.ShowMessageParams{Type: kind, Message: "axbuild: " + message})
}

// tellOnce is for what each keystroke or save would otherwise repeat.
func (s *server) tellOnce(kind protocol.MessageType, message string) {
	s.mu.Lock()
	again := s.told[message]
	s.told[message] = true
	s.mu.Unlock()
	if !again {
		s.tell(kind, message)
	}
}
