package prove

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"sync"

	"axbuild/engine/codec"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	"axbuild/engine/source"
	"axbuild/toolchains/child"
	"axbuild/toolchains/coq"
	"axbuild/toolchains/smt"
)

// A Solver says which program to use as a prover. The zero value is the Z3 on PATH.
type Solver struct {
	Kind       Kind
	Program    string
	MinVersion string
}

// A Kind is a prover that axbuild can drive.
type Kind uint8

// The kinds, in the order in which they are tried.
const (
	Z3 Kind = iota
	CVC5
	Coq
)

// KindNames are the names of the kinds, in Starlark and in reports.
var KindNames = []string{Z3: "z3", CVC5: "cvc5", Coq: "coq"}

func (k Kind) String() string { return KindNames[k] }

func (k Kind) identity(version string) string { return k.String() + " " + version }

// Tool describes the kind's program.
func (k Kind) Tool() child.Tool { return []child.Tool{Z3: smt.Z3, CVC5: smt.CVC5, Coq: coq.Tool}[k] }

// A ToolError says that a solver is missing or unusable.
type ToolError struct {
	Err error
}

func (e *ToolError) Error() string { return e.Err.Error() }

func (e *ToolError) Unwrap() error { return e.Err }

// ErrUnknownSolver says that a solver's version is not known, and that it may not be started to ask.
var ErrUnknownSolver = errors.New("the solver's version is not known")

// An installation is one program, as found in this session.
type installation struct {
	kind Kind
	path string
	// named says that the workspace gave the path.
	named bool

	mu sync.Mutex
	// pool is used only for Z3.
	pool  *smt.Pool
	stamp source.Stamp
	release
	// asked says that the version is not merely remembered.
	asked bool
}

// A release is what is remembered of a program's file.
type release struct {
	Version string
	// Content is zero if the file cannot be read.
	Content digest.Digest
}

// identity takes a program on the user's PATH at its word. One that a workspace names could
// be anything, so its answers must pass for no other's, nor outlive an edit to it.
func (in *installation) identity() string {
	if in.named {
		return in.kind.identity(in.Version) + namedMark + in.Content.Short()
	}
	return in.kind.identity(in.Version)
}

// namedMark parts a version from the digest of a program that a workspace names.
const namedMark = " #"

// Identity returns the prover's name and version, and makes the caller depend on them.
func (a *Action) Identity(c *graph.Context, solver Solver) (string, error) {
	return a.identity.Get(c, string(codec.Encode(solver)))
}

func (a *Action) identify(c *graph.Context, key string) (string, error) {
	solver, err := codec.Decode[Solver]([]byte(key))
	if err != nil {
		return "", err
	}
	in, err := a.find(solver)
	if err != nil {
		return "", &ToolError{err}
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	if stamp := source.StampOf(in.path); stamp != in.stamp || stamp == (source.Stamp{}) {
		if in.asked { // its processes may be those of a program that has been replaced
			in.pool.Close()
			in.pool = &smt.Pool{Path: in.path}
		}
		in.stamp, in.asked = stamp, false
		a.recall(in)
	}
	if in.Version == "" {
		if !a.MayStart(solver) {
			return "", ErrUnknownSolver
		}
		if err := a.ask(c, in); err != nil {
			return "", err
		}
	}
	if err := in.kind.Tool().Check(in.Version, solver.MinVersion); err != nil {
		return "", &ToolError{err}
	}
	return in.identity(), nil
}

// IdentityOf is how keys and reports name a version of Z3.
func IdentityOf(version string) string { return Z3.identity(version) }

// recall looks for a program's version under its stamp, or else under its bytes,
// since a package manager that links to the file changes the stamp too.
func (a *Action) recall(in *installation) {
	data, _ := a.store.Get(in.stampKey())
	var err error
	if in.release, err = codec.Decode[release](data); err == nil {
		return
	}
	in.release = release{}
	if content, err := digest.OfFile(in.path); err == nil {
		in.Content = content
		if version, found := a.store.Get(in.contentKey()); found {
			a.remember(in, string(version))
		}
	}
}

func (a *Action) remember(in *installation, version string) {
	in.Version = version
	if in.stamp == (source.Stamp{}) {
		return
	}
	a.store.Put(in.stampKey(), codec.Encode(in.release))
	if in.Content != (digest.Digest{}) {
		a.store.Put(in.contentKey(), []byte(version))
	}
}

func (in *installation) contentKey() digest.Digest {
	return digest.OfParts("solver by content", in.kind.String(), in.path, in.Content.Raw())
}

func (in *installation) stampKey() digest.Digest {
	return digest.OfParts("release by stamp", in.kind.String(), in.path, string(in.stamp[:]))
}

func (a *Action) ask(ctx context.Context, in *installation) error {
	version, err := in.kind.Tool().Version(ctx, in.path)
	if err != nil {
		return errors.Join(ctx.Err(), &ToolError{err})
	}
	if in.asked = true; version != in.Version {
		a.remember(in, version)
	}
	return nil
}

func (a *Action) find(solver Solver) (*installation, error) {
	solver.MinVersion = ""
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.installed[solver] == nil {
		path, err := solver.Kind.Tool().Find(solver.Program)
		if err != nil {
			return nil, err
		}
		a.installed[solver] = &installation{kind: solver.Kind, path: path, named: strings.Contains(solver.Program, "/"), pool: &smt.Pool{Path: path}}
	}
	return a.installed[solver], nil
}

// start returns the pool for a solver whose identity is in a key. A script can
// come to run another solver while its own file stays as it was, so it is asked
// again before any proof is filed under its remembered version.
func (a *Action) start(c *graph.Context, solver Solver, identity string) (*smt.Pool, error) {
	in, err := a.find(solver)
	if err != nil {
		return nil, &ToolError{err}
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	if !in.asked && isScript(in.path) {
		if err := a.ask(c, in); err != nil {
			return nil, err
		}
	}
	in.asked = true
	if identity != in.identity() {
		return nil, c.Restart()
	}
	return in.pool, nil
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
