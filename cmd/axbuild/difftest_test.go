package main

import (
	"flag"
	"path/filepath"
	"strings"
	"testing"
)

var difftestRuns = flag.String("difftest.runs", "4", "how many calls of each function to compare with the model")

func TestModelAgreesOnExamplesAndLedger(t *testing.T) {
	copied := filepath.Join(t.TempDir(), "ledger")
	restore(t, copied)
	for root, folder := range map[string]string{"../..": "examples", copied: "."} {
		functions := ask(t, root, t.TempDir(), "difftest", folder, "--runs", *difftestRuns)
		if len(functions) < 10 {
			t.Errorf("only %d functions in %s", len(functions), root)
		}
		for id, f := range functions {
			// All that this one does is call a stub.
			loose := strings.HasSuffix(id, "proration.py::days_in_month")
			if result := f.Difftest.Result; result != "agrees" && (!loose || result != "consistent") {
				t.Errorf("%s: %+v", id, f.Difftest)
			}
		}
	}
}
