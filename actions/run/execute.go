package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"axbuild/engine/digest"
	"axbuild/engine/source"
)

const (
	// Timeout is a backstop for a program that hangs.
	Timeout = 15 * time.Minute
	// SearchPath is the PATH that programs get.
	SearchPath = "/usr/local/bin:/usr/bin:/bin"
	logTail    = 16 << 10
)

// programs finds and hashes each program of this machine once.
type programs struct{ found sync.Map }

type program struct {
	path    string
	content digest.Digest
}

func (p *programs) find(name string) (program, error) {
	if strings.HasPrefix(name, "./") {
		return program{path: name}, nil // It is among the inputs.
	}
	find, _ := p.found.LoadOrStore(name, sync.OnceValues(func() (program, error) {
		path, err := exec.LookPath(name)
		if err != nil {
			return program{}, errors.Unwrap(err)
		}
		data, err := os.ReadFile(path)
		return program{path, digest.Of(data)}, err
	}))
	return find.(func() (program, error))()
}

func environment(action *Action, scratch string) []string {
	env := []string{"PATH=" + SearchPath, "LANG=C.UTF-8", "TZ=UTC", "PYTHONHASHSEED=0", "HOME=" + scratch, "TMPDIR=" + scratch}
	for _, name := range slices.Sorted(maps.Keys(action.Env)) {
		env = append(env, name+"="+action.Env[name])
	}
	return env
}

// execute runs an action's program in a new folder that holds its inputs, and reads its outputs.
func execute(ctx context.Context, action *Action, program string, inputs []Output) ([]Output, error) {
	scratch, err := os.MkdirTemp("", "axbuild-run-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	work := filepath.Join(scratch, "work")
	if err := stage(work, action, inputs); err != nil {
		return nil, err
	}
	log, err := os.Create(filepath.Join(scratch, "log"))
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()

	limited, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	command := exec.CommandContext(limited, program, action.Arguments...)
	command.Dir, command.Env, command.Stdout, command.Stderr = work, environment(action, scratch), log, log
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	err = command.Run()
	if command.Process != nil {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // Whatever it started ends with it.
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		return nil, &Error{action, fmt.Sprintf("did not finish in %v", Timeout), tail(log)}
	case err != nil:
		return nil, &Error{action, "failed: " + err.Error(), tail(log)}
	}
	outputs := make([]Output, len(action.Outputs))
	for i, path := range action.Outputs {
		if outputs[i], err = collect(work, path); source.IsAbsent(err) {
			return nil, &Error{action, "did not make " + path, tail(log)}
		} else if err != nil {
			return nil, &Error{action, "made a bad output: " + err.Error(), tail(log)}
		}
	}
	return outputs, nil
}

func stage(work string, action *Action, inputs []Output) error {
	for _, path := range slices.Concat(action.Inputs, action.Outputs) {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(work, path)), 0o700); err != nil {
			return err
		}
	}
	// A fork while a tool is open for writing would keep it so, and running it would fail with ETXTBSY.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	for i, path := range action.Inputs {
		if err := os.WriteFile(filepath.Join(work, path), inputs[i].Data, inputs[i].mode()); err != nil {
			return err
		}
	}
	return nil
}

func collect(folder, path string) (Output, error) {
	data, err := source.Disk(folder).ReadFile(path)
	if err != nil {
		return Output{}, err
	}
	info, err := os.Stat(filepath.Join(folder, path))
	return Output{Data: data, Executable: err == nil && info.Mode()&0o100 != 0}, err
}

func (o Output) mode() os.FileMode {
	if o.Executable {
		return 0o755
	}
	return 0o644
}

func tail(log *os.File) string {
	size, _ := log.Seek(0, io.SeekEnd)
	text, _ := io.ReadAll(io.NewSectionReader(log, max(0, size-logTail), logTail))
	return strings.TrimSpace(string(text))
}
