package prove

import (
	"axbuild/engine/graph"
	"axbuild/toolchains/python/prover"
)

// Lend gives the prover on this machine whose solver has an identity, for a caller with questions of its own.
func (a *Action) Lend(c *graph.Context, solver Solver, identity string) (*prover.Prover, error) {
	pool, err := a.start(c, solver, identity)
	if err != nil {
		return nil, err
	}
	return a.proverOn(pool), nil
}
