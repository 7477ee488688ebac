package smt

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"sync/atomic"
	"time"

	"axbuild/toolchains/child"
)

// The limits that are no part of a query. Reaching one is an error, because it
// depends on the machine.
var (
	ErrSilent = child.ErrSilent
	ErrMemory = errors.New("ran out of memory")
)

const (
	defaultMegabytes = 4096
	// A million units take about a second. The backstop allows for a far slower machine.
	backstopBase    = 6 * time.Second
	backstopPerUnit = 10 * time.Microsecond
)

// mallocSettings ask for huge pages, and keep memory over a reset. Most of the time
// of Z3's first two queries would otherwise go to faulting in the pages of its tables.
const mallocSettings = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x2000000:" +
	"glibc.malloc.mmap_threshold=0x2000000:glibc.malloc.trim_threshold=0x4000000"

// A Pool is a Solver made of long-lived Z3 processes. It starts them as
// concurrent calls need them. Set the fields before the first call.
type Pool struct {
	// Path is the Z3 program; see Z3.Find.
	Path string
	// Backstop is the wall-clock limit of one query. If it is 0, the limit grows with the budget.
	Backstop time.Duration
	// Megabytes caps the memory of one process. If it is 0, the cap is 4 GiB.
	Megabytes int

	processes child.Pool
	routine   atomic.Int64
}

// Solve answers a query in a solver that has been reset, unless it is settled at a glance.
func (p *Pool) Solve(ctx context.Context, query Query) (Answer, error) {
	if err := context.Cause(ctx); err != nil {
		return Answer{}, err
	}
	if query.Budget <= 0 {
		return Answer{}, fmt.Errorf("a solver budget must be positive, not %d", query.Budget)
	}
	query.Budget = min(query.Budget, math.MaxUint32) // the most that Z3 takes
	limit := cmp.Or(p.Backstop, backstopBase+time.Duration(query.Budget)*backstopPerUnit)
	answer := p.glance(ctx, query, limit)
	if answer.Status == Unsat {
		return answer, nil
	}
	// Options outlive (reset), so a process only ever sees one set of them.
	err := p.processes.Use(query.Options, p.start, func(process *child.Process) error {
		return process.Ask(ctx, limit, request(query), func(reply *bufio.Reader) (err error) {
			answer, err = readAnswer(reply, len(query.Probes))
			return err
		})
	})
	if err != nil && outOfMemory(err.Error()) { // Z3 says so on either stream
		err = ErrMemory
	}
	if err != nil {
		return Answer{}, fmt.Errorf("z3: %w", err)
	}
	return answer, nil
}

func (p *Pool) start() (*child.Process, error) {
	command := exec.Command(p.Path, "-in", fmt.Sprintf("-memory:%d", cmp.Or(p.Megabytes, defaultMegabytes)))
	command.Env = append([]string{mallocSettings}, os.Environ()...) // the user's own come later, and win
	return child.Start(command)
}

// Close kills the processes, and returns when they are gone. Running queries fail.
func (p *Pool) Close() {
	p.processes.Close()
}
