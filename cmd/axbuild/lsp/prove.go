package lsp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"axbuild/rules"
)

// The commands. The first takes a document's URI and, if it is for one function, that one's
// id. With no arguments it is for all the open files.
const (
	verifyCommand = "axbuild.verify"
	cancelCommand = "axbuild.cancel"
)

// patience is how long a proof runs before the client is told of it.
const patience = 300 * time.Millisecond

// A proof is a run of the prover that has been asked for, and has not ended.
type proof struct {
	workspace *workspace
	token     protocol.String
	cancel    context.CancelFunc
}

// begin enters a proof, which ends with the server if not before. The caller holds the lock.
func (s *server) begin(w *workspace) (context.Context, proof) {
	ctx, cancel := context.WithCancel(s.ctx)
	s.started++
	p := proof{w, protocol.String("axbuild-" + strconv.Itoa(s.started)), cancel}
	s.proofs[p.token] = p
	return ctx, p
}

// cancelProofs is called with the lock held.
func (s *server) cancelProofs(chosen func(proof) bool) {
	for _, p := range s.proofs {
		if chosen(p) {
			p.cancel()
		}
	}
}

// proveLater proves a document and then, if asked to, the other open ones, which may rest on it. The caller holds the lock.
func (s *server) proveLater(d *document, othersToo bool) {
	if d.workspace == nil {
		return
	}
	ctx, p := s.begin(d.workspace)
	s.spawn(func() error {
		batches := [][]string{{d.name}}
		if others := d.workspace.snapshot(); othersToo {
			delete(others, d.name)
			batches = append(batches, slices.Sorted(maps.Keys(others)))
		}
		defer s.end(p)
		s.complain(ctx, s.prove(ctx, p, batches...))
		return nil
	})
}

// complain tells the user of a tool that is missing or has failed. A mistake in Starlark has its diagnostic.
func (s *server) complain(ctx context.Context, err error) {
	if _, shown := errors.AsType[*rules.Error](err); err != nil && !shown && ctx.Err() == nil {
		s.tellOnce(protocol.MessageTypeError, err.Error())
	}
}

func (s *server) end(p proof) {
	p.cancel()
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.proofs, p.token)
}

// prove verifies batches of files or functions, and shows the verdicts of each batch as it ends.
func (s *server) prove(ctx context.Context, p proof, batches ...[]string) error {
	w := p.workspace
	select {
	case <-w.indexed:
	case <-ctx.Done():
		return ctx.Err()
	}
	return w.prover.use(ctx, func() error {
		defer s.showProgress(ctx, p)()
		for _, names := range batches {
			if err := w.verify(ctx, names); err != nil {
				return err
			}
		}
		return nil
	})
}

func (w *workspace) verify(ctx context.Context, names []string) error {
	open := w.snapshot()
	if len(open) == 0 || len(names) == 0 {
		return nil
	}
	prepared, err := w.prover.prepare(ctx, open)
	if err != nil {
		return err
	}
	if skipped := prepared.Made.Skipped; len(skipped) > 0 {
		w.server.options.Warn(fmt.Sprintf("the files that %s generates are missing; build it once, or start the server with --run-actions", skipped[0].Owner))
	}
	faults, err := w.prover.Engine.Verify(ctx, prepared.Request, names)
	if err != nil {
		return err
	}
	for _, fault := range faults {
		w.server.tellOnce(protocol.MessageTypeError, fault)
	}
	// A cancellation must not hide verdicts that are already on the board.
	_, err = w.look(w.server.ctx, reread, names...)
	return errors.Join(err, w.prover.Leave())
}

// showProgress lets the user see and cancel a proof that takes a while. The result is to be called at its end.
func (s *server) showProgress(ctx context.Context, p proof) (done func()) {
	ctx, done = context.WithCancel(ctx)
	send := func(value any) error {
		data, err := protocol.Marshal(value)
		if err != nil {
			return err
		}
		return s.client.Progress(s.ctx, &protocol.ProgressParams{Token: p.token, Value: data})
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.spawn(func() error {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(patience):
		}
		if !s.can.progress {
			return nil
		}
		if err := s.client.WorkDoneProgressCreate(s.ctx, &protocol.WorkDoneProgressCreateParams{Token: p.token}); err != nil {
			return err
		}
		err := send(&protocol.WorkDoneProgressBegin{Kind: "begin", Title: "Proving", Cancellable: new(true)})
		<-ctx.Done()
		return errors.Join(err, send(&protocol.WorkDoneProgressEnd{Kind: "end"}))
	})
	return done
}

func (s *server) WorkDoneProgressCancel(_ context.Context, params *protocol.WorkDoneProgressCancelParams) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cancelProofs(func(p proof) bool { return params.Token == p.token })
	return nil
}

// ExecuteCommand answers a request to verify once the verdicts have been published.
func (s *server) ExecuteCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	arguments := make([]string, len(params.Arguments))
	for i, argument := range params.Arguments {
		if err := protocol.Unmarshal(argument, &arguments[i]); err != nil {
			return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "the arguments of %s must be strings", params.Command)
		}
	}
	switch params.Command {
	case verifyCommand:
		return protocol.LSPAny("null"), s.verifyNow(ctx, arguments)
	case cancelCommand:
		s.mu.Lock()
		defer s.mu.Unlock()
		s.cancelProofs(func(proof) bool { return true })
		return protocol.LSPAny("null"), nil
	}
	return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "there is no command %s", params.Command)
}

func (s *server) verifyNow(request context.Context, arguments []string) error {
	s.mu.Lock()
	wanted, err := s.wanted(arguments)
	var runs []func() error
	for w, names := range wanted {
		ctx, p := s.begin(w)
		defer s.end(p)
		defer context.AfterFunc(request, p.cancel)()
		runs = append(runs, func() error { return s.prove(ctx, p, names) })
	}
	s.mu.Unlock()
	yield(request)
	for _, run := range runs {
		err = errors.Join(err, run())
	}
	return err
}

// wanted reads the arguments of verifyCommand. The caller holds the lock.
func (s *server) wanted(arguments []string) (map[*workspace][]string, error) {
	wanted := map[*workspace][]string{}
	if len(arguments) == 0 {
		for _, d := range s.documents {
			if d.workspace != nil {
				wanted[d.workspace] = append(wanted[d.workspace], d.name)
			}
		}
		return wanted, nil
	}
	u, _ := uri.Parse(arguments[0]) // no document has a URI that cannot be read
	d := s.documents[u]
	if d == nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%s is not an open Python file", arguments[0])
	}
	asked := *d
	asked.asked = true
	d = s.enter(asked)
	if wanted[d.workspace] = arguments[1:]; len(arguments) == 1 {
		wanted[d.workspace] = []string{d.name}
	}
	return wanted, nil
}
