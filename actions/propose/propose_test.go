package propose

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"axbuild/actions/pipeline"
	"axbuild/engine/source"
	"axbuild/engine/store"
	"axbuild/toolchains/python/annotate"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

func must[T any](t *testing.T, get func() (T, error)) T {
	t.Helper()
	value, err := get()
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// suggestAll returns a file with all that is suggested for it written in, and the functions that are then not proved.
func suggestAll(t *testing.T, text string) (annotated string, unproved []string) {
	t.Helper()
	cache := store.Open(t.TempDir(), store.Options{})
	defer cache.Close()
	session := pipeline.Open(t.TempDir(), cache)
	defer session.Close()
	files := []string{"m.py"}
	request := pipeline.Request{
		Source: source.Memory{"m.py": text}, Sources: files, ImportRoots: []string{"."}, Targets: []pipeline.Target{{Files: files, Wanted: true}},
	}
	var ids []string
	for _, f := range must(t, func() ([]pipeline.Vertex, error) { return session.CallGraph(t.Context(), request) }) {
		ids = append(ids, f.ID)
	}
	var insertions []annotate.Insertion
	for _, c := range must(t, func() ([]Contract, error) { return Contracts(t.Context(), session, request, ids) }) {
		for _, clause := range c.Clauses() {
			insertions = append(insertions, annotate.Insertion{Before: c.Place.Line, Clause: clause})
		}
		if !c.Proved {
			unproved = append(unproved, c.ID)
		}
	}
	return string(must(t, func() ([]byte, error) { return annotate.Insert([]byte(text), insertions) })), unproved
}

// Each file holds what is suggested for it. A clause that was there before starts with "# @".
func TestSuggestions(t *testing.T) {
	for _, path := range must(t, func() ([]string, error) { return filepath.Glob("testdata/*.py") }) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want := string(must(t, func() ([]byte, error) { return os.ReadFile(path) }))
			got, unproved := suggestAll(t, regexp.MustCompile(`(?m)^ *#@ .*\n`).ReplaceAllString(want, ""))
			if *update {
				must(t, func() (any, error) { return nil, os.WriteFile(path, []byte(got), 0o600) })
			} else if got != want {
				t.Errorf("got:\n%s", got)
			}
			if open := slices.DeleteFunc(unproved, func(id string) bool { return strings.HasSuffix(id, "_open") }); len(open) > 0 {
				t.Errorf("not proved: %v", open)
			}
		})
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "class Caf\u00e9:\n\t@staticmethod\n\tdef half(n\u00e9: int, by: int) -> None:\n\t\tprint(n\u00e9 // by)\n"
	want := strings.Replace(clean, "\t@", "\t#@ requires by != 0\n\t@", 1)
	for name, save := range map[string]func(string) string{
		"CRLF":    func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"CR":      func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
		"BOM":     func(text string) string { return "\ufeff" + text },
		"Latin-1": func(text string) string { return "# coding: latin-1\n" + strings.ReplaceAll(text, "\u00e9", "\xe9") },
	} {
		if got, _ := suggestAll(t, save(clean)); got != save(want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
	if got, _ := suggestAll(t, "\ufeffdef f(n: int) -> None:\n    print(1 // n)\n"); !strings.HasPrefix(got, "\ufeff#@ requires n != 0\ndef") {
		t.Errorf("on the line of a BOM: got %q", got)
	}
}
