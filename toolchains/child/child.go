// Package child runs tools that talk over their standard streams and that must
// not outlive axbuild.
package child

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"time"
)

// ErrSilent is the cause of a conversation that ran past its time limit.
var ErrSilent = errors.New("gave no answer in time")

const (
	keptComplaint = 2048
	// lastWords is how long a process that has closed its output gets to exit and say why.
	lastWords = time.Second
)

// A Process is a running tool. One goroutine at a time may Ask it.
type Process struct {
	command   *exec.Cmd
	input     *os.File
	output    *os.File
	reader    *bufio.Reader
	greeting  []byte
	complaint tail
	exited    chan struct{}
	stop      sync.Once
}

// Start runs the command in a process group of its own, so that Ctrl-C reaches
// only axbuild and Stop reaches whatever a wrapper script has started.
func Start(command *exec.Cmd) (*Process, error) {
	stdin, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	output, stdout, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, stdin.Close(), input.Close())
	}
	p := &Process{command: command, input: input, output: output, reader: bufio.NewReader(output), exited: make(chan struct{})}
	command.Stdin, command.Stdout, command.Stderr = stdin, stdout, &p.complaint
	command.SysProcAttr = attributes()
	command.WaitDelay = lastWords
	started := make(chan error)
	go p.supervise(started)
	err = <-started
	_, _ = stdin.Close(), stdout.Close()
	if err != nil {
		return nil, errors.Join(err, input.Close(), output.Close())
	}
	return p, nil
}

func (p *Process) supervise(started chan<- error) {
	// Linux kills the child when the thread that started it ends, so keep that thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	err := p.command.Start()
	started <- err
	if err == nil {
		_ = p.command.Wait() // ProcessState has the status
	}
	close(p.exited)
}

// Greet sets what is sent ahead of the next request.
func (p *Process) Greet(greeting []byte) { p.greeting = greeting }

// Ask sends a request and lets read take the reply. After an error the process is stopped.
func (p *Process) Ask(ctx context.Context, limit time.Duration, request []byte, read func(*bufio.Reader) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("%w (%v)", ErrSilent, limit))
	defer cancel()
	spare := context.AfterFunc(ctx, p.Stop)
	if p.greeting != nil {
		request, p.greeting = append(p.greeting, request...), nil
	}
	// A tool may reply before it has read everything. A failed write shows as a failed read.
	go func() { _, _ = p.input.Write(request) }()
	err := read(p.reader)
	if !spare() {
		err = context.Cause(ctx)
	} else if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = p.death()
	}
	if err != nil {
		p.Stop()
	}
	return err
}

// death says how a process that closed its output has ended.
func (p *Process) death() error {
	select {
	case <-p.exited:
	case <-time.After(lastWords):
	}
	p.Stop()
	if words := bytes.TrimSpace(p.complaint.kept); len(words) > 0 {
		return fmt.Errorf("ended before it answered (%v): %q", p.command.ProcessState, words)
	}
	return fmt.Errorf("ended before it answered (%v)", p.command.ProcessState)
}

// Stop kills the process with its group, and returns when it is gone.
func (p *Process) Stop() {
	p.stop.Do(func() {
		if !p.gone() { // once it is reaped, its number may be another's
			_ = syscall.Kill(-p.command.Process.Pid, syscall.SIGKILL)
		}
		_, _ = p.input.Close(), p.output.Close()
		<-p.exited
	})
}

func (p *Process) gone() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// A tail keeps the end of what is written to it.
type tail struct{ kept []byte }

func (t *tail) Write(data []byte) (int, error) {
	t.kept = append(t.kept, data...)
	t.kept = t.kept[max(0, len(t.kept)-keptComplaint):]
	return len(data), nil
}
