package delegate

import (
	"context"
	"errors"
	"fmt"
	"os"

	"axbuild/actions"
	"axbuild/actions/prove"
	"axbuild/engine/codec"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/prover"
	"axbuild/toolchains/smt"
)

// A request holds all that is in its proofs' keys, so that a worker can refuse what it would do differently.
type request struct {
	Semantics digest.Digest
	Identity  string
	Budget    int64
	// Units is encoded, since another version of axbuild may not be able to read them.
	Units []byte
}

// Work is the worker's side of Cluster.Prove. It answers the request in the current folder with a Z3 program.
func Work(ctx context.Context, solver string) error {
	data, err := os.ReadFile(requestFile)
	if err != nil {
		return err
	}
	r, err := codec.Decode[request](data)
	if err != nil || r.Semantics != actions.Semantics() {
		return errors.New("the worker is another version of axbuild")
	}
	units, err := codec.Decode[[]*program.Unit](r.Units)
	if err != nil {
		return err
	}
	pool, err := r.solver(ctx, solver)
	if err != nil {
		return err
	}
	defer pool.Close()
	p, outcomes := &prover.Prover{Solver: pool}, make([]*program.Outcome, len(units))
	for i, unit := range units {
		// A proof that breaks has no outcome. The build makes it again itself, and reports what it finds.
		_ = graph.Guard(func() (err error) {
			outcomes[i], err = p.Prove(ctx, unit, r.Budget)
			return err
		})
	}
	return errors.Join(ctx.Err(), os.WriteFile(answerFile, codec.Encode(outcomes), 0o644))
}

func (r request) solver(ctx context.Context, program string) (*smt.Pool, error) {
	path, err := smt.Z3.Find(program)
	if err != nil {
		return nil, err
	}
	version, err := smt.Z3.Version(ctx, path)
	if err != nil {
		return nil, err
	}
	if identity := prove.IdentityOf(version); identity != r.Identity {
		return nil, fmt.Errorf("the worker has %s, but the build has %s", identity, r.Identity)
	}
	return &smt.Pool{Path: path}, nil
}
