package link_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"axbuild/toolchains/python/link"
)

// Each file in testdata holds small workspaces that start with "=== title".
// A workspace is a txtar archive whose leading text is m.py. In any of its files,
//
//	#> key: fact       says that the definition with that key has the fact,
//	#> key: no word    that none of its facts starts with the word.
//
// A fact that ends in "…" is a prefix. Symbols in m.py are written without their file.
func TestWorkspaces(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatal("no test data", err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, section := range strings.Split("\n"+string(text), "\n=== ")[1:] {
			title, archive, _ := strings.Cut(section, "\n")
			t.Run(filepath.Base(path)+"/"+title, func(t *testing.T) { checkWorkspace(t, filesOf(archive)) })
		}
	}
}

func filesOf(text string) map[string]string {
	archive := txtar.Parse([]byte(text))
	files := map[string]string{"m.py": string(archive.Comment)}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	return files
}

func checkWorkspace(t *testing.T, files map[string]string) {
	m := link.NewMemory(files, "src")
	claims := 0
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if _, errs := m.Places(path); len(errs) > 0 != strings.Contains(path, "broken") {
			t.Errorf("%s: errors %v", path, errs)
		}
		for line := range strings.Lines(files[path]) {
			if _, claim, found := strings.Cut(strings.TrimSpace(line), "#> "); found {
				key, fact, _ := strings.Cut(claim, ": ")
				claims++
				if facts := factsOf(m, path+"::"+key); !holds(facts, fact) {
					t.Errorf("%s: want %q among\n\t%s", key, fact, strings.Join(facts, "\n\t"))
				}
			}
		}
	}
	if claims == 0 {
		t.Error("the workspace claims nothing")
	}
	again := link.NewMemory(files, "src")
	for _, path := range slices.Backward(m.Layout().Files) {
		if !slices.EqualFunc(m.Functions(path), again.Functions(path), func(a, b link.Entry) bool { return a.Digest == b.Digest }) {
			t.Errorf("%s: linking it again, in another order, gives other units", path)
		}
	}
}

func holds(facts []string, claim string) bool {
	starts := func(prefix string) bool {
		return slices.ContainsFunc(facts, func(fact string) bool { return strings.HasPrefix(fact, prefix) })
	}
	if word, negative := strings.CutPrefix(claim, "no "); negative {
		return !starts(word)
	}
	if prefix, partial := strings.CutSuffix(claim, "…"); partial {
		return starts(prefix)
	}
	return slices.Contains(facts, claim)
}

func factsOf(m *link.Memory, symbol string) (facts lines) {
	path, key := link.Split(symbol)
	entries := m.Functions(path)
	if i := slices.IndexFunc(entries, func(e link.Entry) bool { return e.ID == symbol }); i >= 0 {
		unit, replay := entries[i].Unit(), link.Replay(m, symbol).Unit()
		facts = describeFunction(unit.Functions[symbol])
		facts.add(entries[i].Checked, "checked")
		facts.add(true, "unit %s", contents(unit))
		facts.add(true, "replay %s", contents(replay))
		facts.add(true, "callees %s", strings.Join(entries[i].Callees, " "))
		facts.add(true, "reads %s", strings.Join(link.Reads(replay), " "))
		facts.add(len(replay.StubModules) > 0, "stubs %v", replay.StubModules)
	} else if class := link.SummaryStep.Get(m, path).Classes[symbol]; class != nil {
		facts = describeClass(class.Class)
	} else if link.ScopeStep.Get(m, path).Names[key] != nil {
		facts = describeVariable(link.VariableStep.Get(m, symbol).Sealed.Variable)
	} else {
		panic(fmt.Sprintf("there is no %s", symbol))
	}
	for i, fact := range facts {
		facts[i] = strings.ReplaceAll(fact, "m.py::", "")
	}
	return facts
}
