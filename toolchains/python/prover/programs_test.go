package prover

import (
	"encoding/json"
	"flag"
	"os/exec"
	"testing"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/smt"
)

var (
	programSeed  = flag.String("programs.seed", "1", "the seed of the random programs")
	programCount = flag.String("programs.count", "30", "how many random programs to try")
)

// Each contract denies what CPython did in one run, with aliasing, loops, exceptions and calls.
func TestNoRandomProgramHasAFalseProof(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "python3", "-W", "ignore", "testdata/programs.py", *programSeed, *programCount).Output()
	var sources []string
	if err != nil || json.Unmarshal(listing, &sources) != nil {
		t.Fatalf("no programs: %v", err)
	}
	pool := &smt.Pool{Path: "z3"}
	defer pool.Close()
	p, open := &Prover{Solver: pool}, 0
	for _, source := range sources {
		outcome, err := p.Prove(t.Context(), lastUnit(source), DefaultBudget/10)
		switch {
		case err != nil:
			t.Errorf("%v:\n%s", err, source)
		case outcome.Status == program.Open:
			open++
		case outcome.Status != program.Unsupported:
			t.Errorf("the status is %d, with %+v:\n%s", outcome.Status, outcome.Failures, source)
		}
	}
	if t.Logf("%d of %d programs have a model", open, len(sources)); 4*open < 3*len(sources) {
		t.Error("that is too few for the test to mean much")
	}
}
