package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// How many of the ledger project's labels must be met, and how many of its edits must be exact.
// Whatever these are, no answer may be wrong and no cached verdict stale.
const (
	requiredLedgerLabels = 54
	requiredExactEdits   = 20
)

const ledger = "testdata/ledger"

// An edit is a change to the pristine project, with the proofs that it may re-run and the verdicts that it changes.
type edit struct {
	Name    string
	Changes []struct {
		File, Old string
		// New is nil to delete the file.
		New *string
	}
	MayRun   []string `json:"may_run"`
	Verdicts map[string]expectation
}

func TestLedger(t *testing.T) {
	var edits []edit
	if err := json.Unmarshal([]byte(read(t, ledger+"/edits.json")), &edits); err != nil {
		t.Fatal(err)
	}
	root, cache := filepath.Join(t.TempDir(), "ledger"), t.TempDir()
	restore(t, root)
	labels := readLabels(t, root)
	met := score(t, labels, ask(t, root, cache, "//..."))
	if t.Logf("%d of %d labels met", met, len(labels)); met < requiredLedgerLabels {
		t.Errorf("%d are required", requiredLedgerLabels)
	}
	exact := 0
	for _, e := range edits {
		faults := e.try(t, root, cache)
		if len(faults) == 0 {
			exact++
		} else {
			t.Logf("%s:\n%s", e.Name, strings.Join(faults, "\n"))
		}
	}
	if t.Logf("%d of %d edits are exact", exact, len(edits)); exact < requiredExactEdits {
		t.Errorf("%d are required", requiredExactEdits)
	}
}

func restore(t *testing.T, root string) {
	t.Helper()
	if err := cmp.Or(os.RemoveAll(root), os.CopyFS(root, os.DirFS(ledger))); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(root, "WORKSPACE.star"), "")
}

func (e edit) apply(t *testing.T, root string) {
	t.Helper()
	for _, change := range e.Changes {
		switch file := filepath.Join(root, change.File); {
		case change.New == nil:
			if err := os.Remove(file); err != nil {
				t.Fatal(err)
			}
		case change.Old == "":
			write(t, file, *change.New)
		default:
			write(t, file, strings.Replace(read(t, file), change.Old, *change.New, 1))
		}
	}
}

// try makes the edit with a warm cache, and returns the ways in which the next build is not exact.
func (e edit) try(t *testing.T, root, cache string) (faults []string) {
	restore(t, root)
	before := ask(t, root, cache, "//...")
	e.apply(t, root)
	foretold, after, clean := ask(t, root, cache, "impacted"), ask(t, root, cache, "//..."), ask(t, root, t.TempDir(), "//...")

	ids := slices.Concat(keys(after), keys(clean), keys(foretold), keys(e.Verdicts), keys(readLabels(t, root)))
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		verdict, ran, named := after[id].Verdict, after[id].Origin == "ran", foretold[id].Effect == "reprove"
		if verdict != clean[id].Verdict {
			t.Errorf("STALE: after %s, %s is %q, but %q from an empty cache", e.Name, id, verdict, clean[id].Verdict)
		}
		if ran && !named {
			t.Errorf("after %s, impacted missed %s", e.Name, id)
		}
		if (ran || named) && !slices.Contains(e.MayRun, id) {
			faults = append(faults, "needlessly stale: "+id)
		}
		if want := cmp.Or(e.Verdicts[id], expectation(before[id].Verdict)); want != "" && !want.metBy(verdict) && foretold[id].Effect != "removed" {
			faults = append(faults, fmt.Sprintf("%s: expected %s, got %q", id, want, verdict))
		}
	}
	return faults
}

func keys[V any](m map[string]V) []string { return slices.Collect(maps.Keys(m)) }
