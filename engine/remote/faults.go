package remote

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"axbuild/engine/remote/endpoint"
	"axbuild/engine/remote/reapi"
)

// maxFaultText bounds how much of a server's own words is shown.
const maxFaultText = 400

// Faults keeps the first thing that goes wrong with a build's servers. The rest follow from it, or can wait.
type Faults struct {
	Warn func(message string)
	// Required says that the caller will fail the build with First, so that no warning is needed.
	Required bool

	mu    sync.Mutex
	first error
}

// First returns the fault, or nil.
func (f *Faults) First() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.first
}

func (f *Faults) report(err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.first != nil {
		return
	}
	if f.first = err; !f.Required {
		f.Warn(err.Error() + "\nThe build does without it, and gives the same verdicts.")
	}
}

// A breaker gives up on one use of a server, and on all its requests under way, at the first fault that is the server's own.
type breaker struct {
	ctx    context.Context
	trip   context.CancelFunc
	use    string
	server *endpoint.Endpoint
	faults *Faults
}

func newBreaker(ctx context.Context, use string, server *endpoint.Endpoint, faults *Faults) breaker {
	ctx, trip := context.WithCancel(ctx)
	return breaker{ctx, trip, use, server, faults}
}

func (b *breaker) note(err error) {
	if err == nil || b.ctx.Err() != nil {
		return
	}
	b.faults.report(fmt.Errorf("cannot %s %v: %.*s", b.use, b.server, maxFaultText, b.server.Redact(err.Error())))
	if _, commandFailed := errors.AsType[*reapi.CommandError](err); !commandFailed && !errors.Is(err, reapi.ErrDamaged) {
		b.trip()
	}
}
