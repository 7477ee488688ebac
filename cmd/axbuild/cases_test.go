package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync/atomic"
	"testing"
)

// requiredPercent is the share of its labels that each folder of cases must meet.
// Whatever it is, no answer may be wrong and no run may crash.
var requiredPercent = map[string]int64{
	"bugs":        100,
	"collections": 100,
	"core":        100,
	"data":        100,
	"dialects":    100,
	"everyday":    100,
	"hunt":        95,
	"infer":       100,
	"invariants":  90,
	"lemmas":      100,
	"numbers":     100,
	"objects":     100,
	"soundness":   100,
	"stubs":       100,
	"text":        100,
	"traps":       100,
	"units":       100,
}

func TestCases(t *testing.T) {
	for _, folder := range list(t, "testdata/cases") {
		if folder.IsDir() {
			t.Run(folder.Name(), func(t *testing.T) { scoreFolder(t, folder.Name()) })
		}
	}
}

func scoreFolder(t *testing.T, name string) {
	required, listed := requiredPercent[name]
	if !listed {
		t.Fatal("the folder has no entry in requiredPercent")
	}
	if name == "hunt" || name == "bugs" {
		scoreCases(t, name, required, asLabelled, "hunt")
	} else {
		scoreCases(t, name, required, asLabelled, "verify", "--all")
	}
}

// A hunt must find a failing call for most of the traps that have one.
func TestHuntFindsWitnesses(t *testing.T) {
	scoreCases(t, "traps", 85, witnessedAsRefuted, "hunt")
}

func scoreCases(t *testing.T, name string, required int64, read labelReader, args ...string) {
	var met, total atomic.Int64
	t.Cleanup(func() {
		t.Logf("%d of %d labels met", met.Load(), total.Load())
		if total.Load() == 0 || 100*met.Load() < required*total.Load() {
			t.Errorf("%d%% are required", required)
		}
	})
	folder := filepath.Join("testdata/cases", name)
	for _, item := range list(t, folder) {
		t.Run(item.Name(), func(t *testing.T) {
			t.Parallel()
			root := copyToTemp(t, filepath.Join(folder, item.Name()))
			labels := readLabelsBy(t, root, read)
			total.Add(int64(len(labels)))
			met.Add(int64(score(t, labels, ask(t, root, t.TempDir(), slices.Clip(args)...))))
		})
	}
}

func list(t *testing.T, folder string) []fs.DirEntry {
	t.Helper()
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	return entries
}

// copyToTemp returns a new folder that holds a file, or the contents of a folder.
func copyToTemp(t *testing.T, source string) string {
	t.Helper()
	root := t.TempDir()
	text, err := os.ReadFile(source)
	if err == nil {
		err = os.WriteFile(filepath.Join(root, filepath.Base(source)), text, 0o666)
	} else {
		err = os.CopyFS(root, os.DirFS(source))
	}
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func TestExamples(t *testing.T) {
	root, cache := t.TempDir(), t.TempDir()
	if err := os.CopyFS(filepath.Join(root, "examples"), os.DirFS("../../examples")); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(root, "WORKSPACE.star"), read(t, "../../WORKSPACE.star"))
	functions := ask(t, root, cache, "//...")
	for id, function := range functions {
		if function.Verdict != "proved" {
			t.Errorf("%s is %s", id, function.Verdict)
		}
	}
	if _, ok := functions["examples/codegen/postage.py::price"]; !ok {
		t.Errorf("the generated function is not among %v", functions)
	}
	bug := ask(t, root, cache, "//examples/seeded_bug:verify")
	if bug["examples/seeded_bug/pager.py::pages_needed"].Verdict != "refuted" || bug["examples/seeded_bug/pager.py::sheets_needed"].Verdict != "conditional" {
		t.Errorf("the seeded bug gives %v", bug)
	}
	ladder := ask(t, root, cache, "//examples/provers:verify", "//examples/provers:kernel")
	for id, provers := range map[string]string{
		"editor.py::overtype": "z3 .*, cvc5 ", "stacking.py::oranges": "z3 [^,]*, coq ", "dosing.py::limit": "coq ", "dosing.py::all_safe": "coq ",
	} {
		if f := ladder["examples/provers/"+id]; f.Verdict != "proved" || !regexp.MustCompile("^"+provers).MatchString(f.Prover) {
			t.Errorf("%s is %s by %q, want proved by %q", id, f.Verdict, f.Prover, provers)
		}
	}
}

func read(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t *testing.T, file, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}
