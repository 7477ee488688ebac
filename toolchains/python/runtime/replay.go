// Package runtime turns contracts into Python run-time checks, and runs
// candidate counterexamples against them on CPython.
package runtime

import (
	"bufio"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"sync"
	"time"

	"axbuild/toolchains/child"
	"axbuild/toolchains/python/program"
)

// A Request asks whether some call breaks the contract of a unit's target.
type Request struct {
	// Unit is a replay unit: every function that the target may reach has its body.
	Unit *program.Unit
	// Candidates are tried first, in order. With none, only small inputs are tried.
	Candidates []program.Candidate
	// Hunt permits importing and calling code outside the unit, and searches longer.
	Hunt bool
}

// A Result depends only on the Request and the Interpreter's Identity, unless it is Volatile.
type Result struct {
	// Failure is the confirmed failure, with its Counterexample, or nil.
	Failure *program.Failure
	// Reason says why nothing was confirmed, and Detail says so in a sentence for the user.
	Reason Reason
	Detail string
	// Callee is the symbol of the function at fault, for CalleeFault.
	Callee string
	// Volatile forbids caching: a clock cut the run short, or it imported a package of unknown version.
	Volatile bool
}

// Reason says why a replay confirmed nothing.
type Reason string

// The reasons.
const (
	// RanFine: the call kept the contract, so an invariant or a callee's contract is too weak.
	RanFine Reason = "ran-fine"
	// Rejected: the input lacks the annotated types or does not meet the precondition.
	Rejected Reason = "rejected"
	// CalleeFault: an opaque callee or a stub broke its own contract.
	CalleeFault Reason = "callee-fault"
	// Inconclusive: the run reached a limit, the guard, or something that cannot be run.
	Inconclusive Reason = "inconclusive"
)

//go:embed axreplay/*.py
var sources embed.FS

// backstop is far above the limits that the interpreter sets itself.
const backstop = 2 * time.Minute

// A Replayer runs requests in long-lived interpreters, started as concurrent
// calls need them. Each request runs in a fork, so none sees another.
type Replayer struct {
	Python Interpreter

	processes child.Pool
	mutex     sync.Mutex
	scratch   string
}

// Replay is safe for concurrent use. An error is a crash or a cancellation, and must not be cached.
func (r *Replayer) Replay(ctx context.Context, request Request) (Result, error) {
	checks := emit(request.Unit, request.Hunt)
	var reply wireReply
	if err := r.ask(ctx, checks, request.Hunt, checks.request(request), &reply); err != nil {
		return Result{}, err
	}
	return checks.result(reply, request.Unit.Target)
}

// ask puts a request about some checks to an interpreter.
func (r *Replayer) ask(ctx context.Context, checks *checks, hunt bool, request, reply any) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	line, err := json.Marshal(request)
	if err != nil {
		return err
	}
	packages := hunt || slices.Contains(checks.Imports, pydantic)
	start := func() (*child.Process, error) { return r.start(packages) }
	err = r.processes.Use(strconv.FormatBool(packages), start, func(process *child.Process) error {
		return process.Ask(ctx, backstop, append(line, '\n'), func(output *bufio.Reader) error {
			answer, err := output.ReadBytes('\n')
			if err != nil {
				return err
			}
			return json.Unmarshal(answer, reply)
		})
	})
	if err != nil {
		return fmt.Errorf("python: %w", err)
	}
	return nil
}

// start runs an interpreter, which sees installed packages only if it is asked to.
func (r *Replayer) start(packages bool) (*child.Process, error) {
	boot, modules, err := server()
	if err != nil {
		return nil, err
	}
	flags := []string{"-B", "-X", "utf8"}
	if !packages {
		flags = append(flags, "-S")
	}
	command := exec.Command(r.Python.Path, append(flags, "-c", boot)...)
	// With no other variable this is as isolated as -I, which would randomise the order of sets.
	command.Env = []string{"PYTHONHASHSEED=0"}
	if command.Dir, err = r.scratchFolder(); err != nil {
		return nil, err
	}
	process, err := child.Start(command)
	if err == nil {
		process.Greet(append(modules, '\n'))
	}
	return process, err
}

// server gives a script, and the package that it loads from its input, so that nothing is written to disk.
func server() (boot string, modules []byte, err error) {
	files := map[string]string{}
	err = fs.WalkDir(sources, "axreplay", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := sources.ReadFile(path)
		files[path] = string(source)
		return err
	})
	if err != nil {
		return "", nil, err
	}
	modules, err = json.Marshal(files)
	return files["axreplay/boot.py"], modules, err
}

func (r *Replayer) scratchFolder() (folder string, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.scratch == "" {
		r.scratch, err = os.MkdirTemp("", "axbuild-replay-")
	}
	return r.scratch, err
}

// Close kills the interpreters, and returns when they are gone.
func (r *Replayer) Close() {
	r.processes.Close()
	r.mutex.Lock()
	defer r.mutex.Unlock()
	_ = os.RemoveAll(r.scratch) // it is empty, since the guard allows no writes
}
