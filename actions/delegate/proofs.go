// Package delegate has a cluster do a build's proofs and run its rules' programs.
// Whatever the cluster does not do is left for this machine.
package delegate

import (
	"context"
	"errors"
	"math"
	"os"
	"runtime"
	"sync"
	"time"

	"axbuild/actions"
	"axbuild/actions/prove"
	"axbuild/actions/run"
	"axbuild/engine/codec"
	"axbuild/engine/remote"
	"axbuild/engine/remote/reapi"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/prover"
)

// WorkerCommand is the command of axbuild that calls Work.
const WorkerCommand = "worker"

// The files of a batch.
const (
	requestFile = "request"
	answerFile  = "answer"
)

// A batch may take so many timeouts to be queued and set up, and then about what its budgets allow.
const (
	setUpTimeouts   = 12
	timePerResource = time.Microsecond
)

// A Cluster serves one build.
type Cluster struct {
	Executor *remote.Executor
	// Worker and Solver name axbuild and Z3 in the workers' image. One that is empty is sent as an input.
	Worker, Solver string
	// Timeout is that of a small request.
	Timeout time.Duration

	programs sync.Map
}

// Prove is a prove.Delegate.
func (c *Cluster) Prove(batch prove.Batch) []*program.Outcome {
	if !c.Executor.Usable() {
		return nil
	}
	command, err := c.commandFor(batch)
	if err != nil {
		c.Executor.GiveUp(err)
		return nil
	}
	outputs, err := c.Executor.Run(command)
	if err != nil {
		c.Executor.GiveUp(err) // A worker that cannot do one batch can do none.
		return nil
	}
	outcomes, err := codec.Decode[[]*program.Outcome](outputs[0].Data)
	if err != nil || len(outcomes) != len(batch.Units) {
		c.Executor.GiveUp(errors.New("a worker's answer cannot be read"))
		return nil
	}
	return outcomes
}

func (c *Cluster) commandFor(batch prove.Batch) (reapi.Command, error) {
	self, err := os.Executable()
	inputs := map[string]*reapi.File{
		requestFile: {Data: codec.Encode(request{actions.Semantics(), batch.Identity, batch.Budget, codec.Encode(batch.Units)})},
	}
	worker, workerErr := c.program(inputs, c.Worker, "axbuild", self)
	solver, solverErr := c.program(inputs, c.Solver, "z3", batch.Solver)
	work := time.Duration(min(batch.Budget, math.MaxUint32)) * timePerResource * time.Duration(len(batch.Units))
	return reapi.Command{
		Arguments: []string{worker, WorkerCommand, solver}, Env: map[string]string{"PATH": run.SearchPath},
		Inputs: inputs, Outputs: []string{answerFile}, Limit: setUpTimeouts*c.Timeout + work,
	}, errors.Join(err, workerErr, solverErr)
}

// program returns how a worker calls a program. Unless it is installed there, this machine's is added to the inputs.
func (c *Cluster) program(inputs map[string]*reapi.File, installed, name, path string) (_ string, err error) {
	if installed != "" {
		return installed, nil
	}
	read, _ := c.programs.LoadOrStore(path, sync.OnceValues(func() (*reapi.File, error) {
		data, err := os.ReadFile(path)
		return &reapi.File{Data: data, Executable: true}, err
	}))
	inputs[name], err = read.(func() (*reapi.File, error))()
	return "./" + name, err
}

// OneForEachCore proves on this machine. A build with a cluster has many workers, which should not all start solvers if it fails.
func OneForEachCore() prove.Executor {
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	return func(ctx context.Context, unit *program.Unit, budget int64, _ string, local *prover.Prover) (*program.Outcome, error) {
		cores <- struct{}{}
		defer func() { <-cores }()
		return local.Prove(ctx, unit, budget)
	}
}
