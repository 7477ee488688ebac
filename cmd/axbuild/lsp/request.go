package lsp

import (
	"context"
	"errors"
	"fmt"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"axbuild/engine/graph"
)

// handle keeps to the protocol's phases, and lets no one message end the connection.
func (s *server) handle(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
	switch method := request.Method(); {
	case method == protocol.MethodExit:
		s.exit()
	case !s.initialized && method != protocol.MethodInitialize:
		err = jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the server has not been initialized")
	case s.initialized && method == protocol.MethodInitialize, s.ctx.Err() != nil:
		err = jsonrpc2.ErrInvalidRequest
	case method == protocol.MethodCancelRequest:
		err = s.cancelRequest(request.Params())
	default:
		err = graph.Guard(func() (err error) {
			result, err = s.dispatch(ctx, request)
			return err
		})
	}
	if err != nil && !request.IsCall() {
		s.log(fmt.Errorf("%s: %w", request.Method(), err))
		return nil, nil
	} else if errors.Is(err, context.Canceled) {
		return nil, protocol.ErrRequestCancelled
	}
	return result, err
}

// dispatch gives a request a context of its own. The connection recycles the one that it passes,
// and one derived from that, as protocol.CancelHandler's is, can crash the process afterwards.
func (s *server) dispatch(recycled context.Context, request *jsonrpc2.Request) (any, error) {
	ctx, cancel := context.WithCancel(context.WithValue(s.ctx, yieldKey{}, func() { jsonrpc2.Async(recycled) }))
	defer cancel()
	if request.IsCall() {
		s.requests.Store(request.ID(), cancel)
		defer s.requests.Delete(request.ID())
	}
	return protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)(ctx, request)
}

type yieldKey struct{}

// yield lets later messages be handled. Until a request calls it, they wait, so it first notes the buffers that it is about.
func yield(ctx context.Context) { ctx.Value(yieldKey{}).(func())() }

func (s *server) cancelRequest(data []byte) error {
	var params protocol.CancelParams
	if err := protocol.Unmarshal(data, &params); err != nil {
		return err
	}
	var id jsonrpc2.ID
	switch given := params.ID.(type) {
	case protocol.Integer:
		id = jsonrpc2.NewNumberID(int64(given))
	case protocol.String:
		id = jsonrpc2.NewStringID(string(given))
	}
	if cancel, running := s.requests.Load(id); running {
		cancel.(context.CancelFunc)()
	}
	return nil
}
