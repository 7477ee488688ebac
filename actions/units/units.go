// Package units is the action that checks dimensions, once for each unit.
package units

import (
	"fmt"

	"axbuild/actions"
	"axbuild/engine/codec"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	"axbuild/engine/memo"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/units"
)

// Check gives the failures of a unit that has the given digest. It needs no
// solver, so its key holds neither a prover nor a budget.
func Check(c *graph.Context, table *memo.Table, unit *program.Unit, sum digest.Digest) ([]program.Failure, error) {
	if !units.Applies(unit) {
		return nil, nil
	}
	key := digest.OfParts("units", actions.Semantics().Raw(), sum.Raw())
	// With no bundle the result stays on this machine: a check is quicker than a fetch.
	results, err := table.Resolve(c, "", []digest.Digest{key}, func(*graph.Context, int) ([]byte, bool, error) {
		return codec.Encode(units.Check(unit)), false, nil
	})
	if err != nil {
		return nil, err
	}
	failures, err := codec.Decode[[]program.Failure](results[0].Data)
	if err != nil {
		return nil, fmt.Errorf("the cached dimension check of %s cannot be read: %w", unit.Target, err)
	}
	return failures, nil
}
