package prove

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"sync"

	"axbuild/engine/digest"
	"axbuild/engine/graph"
	"axbuild/engine/source"
	"axbuild/toolchains/smt"
)

// A Solver says which Z3 to use. The zero value is the one on PATH.
type Solver struct {
	Program    string
	MinVersion string
}

// A ToolError says that a solver is missing or unusable.
type ToolError struct {
	Err error
}

func (e *ToolError) Error() string { return e.Err.Error() }

func (e *ToolError) Unwrap() error { return e.Err }

// ErrUnknownSolver says that a solver's version is not known, and that it may not be started to ask.
var ErrUnknownSolver = errors.New("the solver's version is not known")

// An installation is one Z3 program, as found in this session.
type installation struct {
	mu    sync.Mutex
	pool  *smt.Pool
	stamp source.Stamp
	// contentKey is zero unless the file was read.
	contentKey digest.Digest
	version    string
	// asked says that the version is not merely remembered.
	asked bool
}

// Identity returns the prover's name and version, and makes the caller depend on them.
func (a *Action) Identity(c *graph.Context, solver Solver) (string, error) {
	return a.identity.Get(c, solver.MinVersion+" "+solver.Program)
}

func (a *Action) identify(c *graph.Context, key string) (string, error) {
	minimum, program, _ := strings.Cut(key, " ")
	z3, err := a.find(program)
	if err != nil {
		return "", &ToolError{err}
	}
	z3.mu.Lock()
	defer z3.mu.Unlock()
	if stamp := source.StampOf(z3.pool.Path); stamp != z3.stamp || stamp == (source.Stamp{}) {
		if z3.asked { // its processes may be those of a program that has been replaced
			z3.pool.Close()
			z3.pool = &smt.Pool{Path: z3.pool.Path}
		}
		z3.stamp, z3.contentKey, z3.asked = stamp, digest.Digest{}, false
		a.recall(z3)
	}
	if z3.version == "" {
		if !a.MayStart(Solver{program, minimum}) {
			return "", ErrUnknownSolver
		}
		if err := a.ask(c, z3); err != nil {
			return "", err
		}
	}
	if err := smt.CheckZ3Version(z3.version, minimum); err != nil {
		return "", &ToolError{err}
	}
	return IdentityOf(z3.version), nil
}

// IdentityOf is how keys and reports name a version of Z3.
func IdentityOf(version string) string { return "z3 " + version }

// recall looks for a program's version under its stamp, or else under its bytes,
// since a package manager that links to the file changes the stamp too.
func (a *Action) recall(z3 *installation) {
	version, found := a.store.Get(z3.stampKey())
	if z3.version = string(version); found {
		return
	}
	if content, err := digest.OfFile(z3.pool.Path); err == nil {
		z3.contentKey = digest.OfParts("solver by content", z3.pool.Path, content.Raw())
		if version, found = a.store.Get(z3.contentKey); found {
			a.remember(z3, string(version))
		}
	}
}

func (a *Action) remember(z3 *installation, version string) {
	z3.version = version
	if z3.stamp == (source.Stamp{}) {
		return
	}
	a.store.Put(z3.stampKey(), []byte(version))
	if z3.contentKey != (digest.Digest{}) {
		a.store.Put(z3.contentKey, []byte(version))
	}
}

func (z3 *installation) stampKey() digest.Digest {
	return digest.OfParts("solver by stamp", z3.pool.Path, string(z3.stamp[:]))
}

func (a *Action) ask(ctx context.Context, z3 *installation) error {
	version, err := smt.Z3Version(ctx, z3.pool.Path)
	if err != nil {
		return errors.Join(ctx.Err(), &ToolError{err})
	}
	if z3.asked = true; version != z3.version {
		a.remember(z3, version)
	}
	return nil
}

func (a *Action) find(program string) (*installation, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.installed[program] == nil {
		path, err := smt.FindZ3(program)
		if err != nil {
			return nil, err
		}
		a.installed[program] = &installation{pool: &smt.Pool{Path: path}}
	}
	return a.installed[program], nil
}

// start returns the pool for a solver whose identity is in a key. A script can
// come to run another solver while its own file stays as it was, so it is asked
// again before any proof is filed under its remembered version.
func (a *Action) start(c *graph.Context, solver Solver, identity string) (*smt.Pool, error) {
	z3, err := a.find(solver.Program)
	if err != nil {
		return nil, &ToolError{err}
	}
	z3.mu.Lock()
	defer z3.mu.Unlock()
	if !z3.asked && isScript(z3.pool.Path) {
		if err := a.ask(c, z3); err != nil {
			return nil, err
		}
	}
	z3.asked = true
	if identity != IdentityOf(z3.version) {
		return nil, c.Restart()
	}
	return z3.pool, nil
}

func isScript(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, 2))
	return bytes.Equal(start, []byte("#!"))
}
