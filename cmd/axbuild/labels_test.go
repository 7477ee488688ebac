package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"
	"time"
)

// An expectation is the word after `# expect:`; see testdata/cases/README.md.
type expectation string

func (e expectation) metBy(verdict string) bool {
	if banned, ok := strings.CutPrefix(string(e), "not-"); ok {
		return verdict != banned && verdict != ""
	}
	return verdict == string(e)
}

func (e expectation) contradictedBy(verdict string) bool {
	if e == "proved" || e == "not-refuted" {
		return verdict == "refuted"
	}
	return verdict == "proved"
}

var (
	definitionLine = regexp.MustCompile(`^(\s*)(?:async def|def|class) ([\pL\pN_]+)`)
	labelComment   = regexp.MustCompile(`#\s*expect:\s*([a-z-]+)(; witness:)?`)
)

// A labelReader says what a label asks for.
type labelReader func(word expectation, witnessed bool) expectation

func asLabelled(word expectation, _ bool) expectation { return word }

func witnessedAsRefuted(word expectation, witnessed bool) expectation {
	if witnessed {
		return "refuted"
	}
	return word
}

func readLabels(t *testing.T, root string) map[string]expectation {
	t.Helper()
	return readLabelsBy(t, root, asLabelled)
}

// readLabelsBy finds the labels under a folder, by id. It goes by indentation, so as not to trust the parser under test.
func readLabelsBy(t *testing.T, root string, read labelReader) map[string]expectation {
	t.Helper()
	labels := map[string]expectation{}
	err := fs.WalkDir(os.DirFS(root), ".", func(file string, _ fs.DirEntry, err error) error {
		if extension := path.Ext(file); err != nil || extension != ".py" && extension != ".pyi" {
			return err
		}
		text, err := os.ReadFile(path.Join(root, file))
		var names []string
		var indents []int
		for line := range strings.Lines(string(text)) {
			if match := definitionLine.FindStringSubmatch(line); match != nil {
				for len(names) > 0 && indents[len(names)-1] >= len(match[1]) {
					names, indents = names[:len(names)-1], indents[:len(names)-1]
				}
				names, indents = append(names, match[2]), append(indents, len(match[1]))
			}
			if match := labelComment.FindStringSubmatch(line); match != nil {
				labels[file+"::"+strings.Join(names, ".")] = read(expectation(match[1]), match[2] != "")
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return labels
}

type entry struct {
	ID, Verdict, Origin, Effect, Prover string
	Difftest                            struct{ Result string }
}

// ask runs the program with --json, and returns its functions by id. A crash or a hang fails the test.
func ask(t *testing.T, root, cache string, args ...string) map[string]entry {
	t.Helper()
	python, err := findPython()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, "axbuild", append(args, "--json", "--python", python.Path)...)
	command.Dir, command.Stderr = root, &stderr
	command.Env = append(command.Environ(), "AXBUILD_CACHE_DIR="+cache, "AXBUILD_REMOTE_CACHE=off", "AXBUILD_REMOTE_EXECUTOR=off")
	stdout, err := command.Output()
	var document struct{ Functions []entry }
	if code := command.ProcessState.ExitCode(); code != 0 && code != 1 || json.Unmarshal(stdout, &document) != nil {
		t.Fatalf("CRASH: axbuild %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	functions := map[string]entry{}
	for _, function := range document.Functions {
		functions[function.ID] = function
	}
	return functions
}

// score returns how many labels are met. A wrong answer fails the test; a miss is only logged.
func score(t *testing.T, labels map[string]expectation, functions map[string]entry) (met int) {
	t.Helper()
	for id, label := range labels {
		switch verdict := functions[id].Verdict; {
		case label.metBy(verdict):
			met++
		case label.contradictedBy(verdict):
			t.Errorf("WRONG: %s: expected %s, got %s", id, label, verdict)
		default:
			t.Logf("miss: %s: expected %s, got %q", id, label, verdict)
		}
	}
	return met
}
