package prover

import (
	"encoding/json"
	"flag"
	"os/exec"
	"testing"

	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/lower"
	"axbuild/toolchains/smt"
)

var (
	textSeed    = flag.String("text.seed", "1", "the seed of the random samples of text")
	textSamples = flag.String("text.samples", "180", "how many samples of text to try")
)

// Each sample denies what CPython did. The model must allow that run.
func TestTextModelAllowsWhatCPythonDoes(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "python3", "testdata/text_samples.py", *textSeed, *textSamples).Output()
	var samples []string
	if err != nil || json.Unmarshal(listing, &samples) != nil {
		t.Fatalf("no samples: %v", err)
	}
	path, err := exec.LookPath("z3")
	if err != nil {
		t.Fatal(err)
	}
	pool := &smt.Pool{Path: path}
	defer pool.Close()
	answers := map[smt.Status]int{}
	for _, source := range samples {
		unit := link.NewMemory(map[string]string{"sample.py": source}).Functions("sample.py")[0].Unit()
		lowered := lower.Lower(unit, lower.Options{})
		if lowered.Refusal != nil {
			t.Log(lowered.Refusal.Message)
			continue
		}
		s := &search{Prover: &Prover{Solver: pool}, ctx: t.Context(), unit: unit, budget: DefaultBudget}
		status := s.ask(lowered, violation(lowered, func(lower.Obligation) bool { return true }), s.quick()).Status
		if answers[status]++; status == smt.Unsat || s.err != nil {
			t.Errorf("proved, or failed with %v:\n%s", s.err, source)
		}
	}
	t.Logf("of %d samples, %d have a model and %d are undecided", len(samples), answers[smt.Sat], answers[smt.Unknown])
	if 4*answers[smt.Sat] < 3*len(samples) {
		t.Error("too few samples were decided for the test to mean much")
	}
}
