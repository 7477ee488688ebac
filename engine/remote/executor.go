package remote

import (
	"context"
	"time"

	"axbuild/engine/codec"
	"axbuild/engine/digest"
	"axbuild/engine/remote/endpoint"
	"axbuild/engine/remote/reapi"
)

// An Executor runs commands on a cluster for one build, until the cluster fails.
type Executor struct {
	breaker
	client   *reapi.Client
	platform map[string]string
}

// NewExecutor returns an executor that contacts its server only when it has a command to run.
// The platform's properties choose the workers. The timeout is that of a small request.
func NewExecutor(ctx context.Context, server *endpoint.Endpoint, platform map[string]string, timeout time.Duration, faults *Faults) *Executor {
	return &Executor{newBreaker(ctx, "run on the remote executor", server, faults), reapi.NewClient(server, timeout), platform}
}

// Close ends the connection.
func (e *Executor) Close() {
	e.trip()
	e.client.Close()
}

// Identity names the workers, for the keys of results that depend on what is installed there.
func (e *Executor) Identity() digest.Digest {
	return digest.OfParts("executor", e.server.String(), string(codec.Encode(e.platform)))
}

// Usable reports whether the cluster has yet to fail.
func (e *Executor) Usable() bool { return e.ctx.Err() == nil }

// GiveUp reports a fault that the caller found, and ends the use of the cluster.
func (e *Executor) GiveUp(err error) {
	e.note(err)
	e.trip()
}

// Run returns a command's outputs. An error has been reported already, and leaves the work to the caller.
func (e *Executor) Run(command reapi.Command) ([]*reapi.File, error) {
	if err := e.ctx.Err(); err != nil {
		return nil, err
	}
	command.Platform = e.platform
	outputs, err := e.client.Run(e.ctx, command)
	e.note(err)
	return outputs, err
}
