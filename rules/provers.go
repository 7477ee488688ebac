package rules

import (
	"fmt"
	"slices"
	"strings"

	"axbuild/actions/pipeline"
	"axbuild/actions/prove"
)

// chooseProvers reads the arguments `provers` and `require` of a proof.
func chooseProvers(names []string, require string) (pipeline.Provers, error) {
	if len(names) == 0 {
		names = []string{prove.Z3.String()}
	}
	has := func(kind prove.Kind) bool { return slices.Contains(names, kind.String()) }
	inOrder := slices.DeleteFunc(slices.Clone(prove.KindNames), func(name string) bool { return !slices.Contains(names, name) })
	switch {
	case !slices.Equal(names, inOrder) || !has(prove.Z3):
		return pipeline.Provers{}, fmt.Errorf("provers must start with z3, and list any of %s in that order, not %q", strings.Join(prove.KindNames, ", "), names)
	case require != "" && require != prove.Coq.String():
		return pipeline.Provers{}, fmt.Errorf(`require must be "coq" or empty, not %q`, require)
	}
	kernel := require != ""
	return pipeline.Provers{Chosen: true, CVC5: has(prove.CVC5), Coq: has(prove.Coq) || kernel, Kernel: kernel}, nil
}
