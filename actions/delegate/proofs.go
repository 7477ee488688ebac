// Package delegate has a cluster do a build's proofs and run its rules' programs.
// Whatever the cluster does not do is left for this machine.
package delegate

import (
	"cmp"
	"context"
	"errors"
	"maps"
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
	requestFile   = "request"
	answerFile    = "answer"
	workerFile    = "axbuild"
	solverFile    = "z3"
	libraryFolder = "lib"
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

	tools sync.Map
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
	read, _ := c.tools.LoadOrStore(batch.Solver, sync.OnceValues(func() (map[string]*reapi.File, error) { return c.readTools(batch.Solver) }))
	tools, err := read.(func() (map[string]*reapi.File, error))()
	inputs := map[string]*reapi.File{
		requestFile: {Data: codec.Encode(request{actions.Semantics(), batch.Identity, batch.Budget, codec.Encode(batch.Units)})},
	}
	maps.Copy(inputs, tools)
	work := time.Duration(min(batch.Budget, math.MaxUint32)) * timePerResource * time.Duration(len(batch.Units))
	return reapi.Command{
		Arguments: []string{cmp.Or(c.Worker, "./"+workerFile), WorkerCommand, cmp.Or(c.Solver, "./"+solverFile)},
		Env:       map[string]string{"PATH": run.SearchPath, "LD_LIBRARY_PATH": libraryFolder},
		Inputs:    inputs, Outputs: []string{answerFile}, Limit: setUpTimeouts*c.Timeout + work,
	}, err
}

// readTools returns, as inputs, those of this machine's programs that the workers do not have.
func (c *Cluster) readTools(solver string) (tools map[string]*reapi.File, err error) {
	paths, libraries := map[string]string{}, map[string]string{}
	if c.Worker == "" {
		if paths[workerFile], err = os.Executable(); err != nil {
			return nil, err
		}
	}
	if c.Solver == "" {
		paths[solverFile] = solver
		addLibraries(solver, libraries)
	}
	for name, path := range libraries {
		paths[libraryFolder+"/"+name] = path
	}
	tools = map[string]*reapi.File{}
	for name, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		tools[name] = &reapi.File{Data: data, Executable: true}
	}
	return tools, nil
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
