package runtime

import (
	"bufio"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"time"

	"axbuild/toolchains/child"
)

// MinPythonVersion is the oldest CPython that replay runs on.
const MinPythonVersion = "3.10"

const probeTimeLimit = time.Minute

//go:embed axreplay/probe.py
var probeScript string

// An Interpreter is a CPython installation.
type Interpreter struct {
	// Path is the real program, behind any shim.
	Path string
	// Version is such as "3.12.4".
	Version string
	// Pydantic is the version of that package, or empty if it is not installed.
	Pydantic string
}

// FindPython looks for a program, as child.LookPath does. If it is empty,
// that is python3 or else python. It runs the program once, which takes 0.1 s
// through a version manager's shim, so call it only when there is something to replay.
func FindPython(ctx context.Context, program string) (Interpreter, error) {
	path, err := lookPath(program)
	if err != nil {
		return Interpreter{}, fmt.Errorf("cannot find Python, which confirms counterexamples (%w); install CPython %s or later", err, MinPythonVersion)
	}
	found, err := probe(ctx, path)
	if err != nil {
		return Interpreter{}, fmt.Errorf("%s: %w; CPython %s or later is needed", path, err, MinPythonVersion)
	}
	return found, nil
}

func lookPath(program string) (string, error) {
	if program != "" {
		return child.LookPath(program)
	}
	if path, err := child.LookPath("python3"); err == nil {
		return path, nil
	}
	return child.LookPath("python")
}

func probe(ctx context.Context, path string) (Interpreter, error) {
	// -E: replay has no environment, so PYTHONPATH must not count here either.
	process, err := child.Start(exec.Command(path, "-E", "-B", "-c", probeScript))
	if err != nil {
		return Interpreter{}, err
	}
	defer process.Stop()
	var found struct {
		Interpreter
		Implementation string
	}
	err = process.Ask(ctx, probeTimeLimit, nil, func(reply *bufio.Reader) error { return json.NewDecoder(reply).Decode(&found) })
	switch {
	case err != nil:
		return Interpreter{}, err
	case found.Implementation != "cpython" || !child.AtLeast(found.Version, MinPythonVersion):
		return Interpreter{}, fmt.Errorf("it is %s %s", found.Implementation, found.Version)
	case !filepath.IsAbs(found.Path):
		return Interpreter{}, errors.New("it does not know its own path")
	}
	return found.Interpreter, nil
}

// Identity holds the versions that a Result depends on, for its cache key. It names no path.
func (i Interpreter) Identity() string {
	if i.Pydantic == "" {
		return "cpython " + i.Version
	}
	return "cpython " + i.Version + ", pydantic " + i.Pydantic
}
