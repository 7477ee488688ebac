package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"axbuild/engine/source"
	"axbuild/engine/store"
)

func newRunner(t *testing.T, files source.Memory) *Runner {
	t.Helper()
	cache := store.Open(t.TempDir(), store.Options{Warn: func(message string) { t.Error(message) }})
	t.Cleanup(cache.Close)
	return &Runner{Source: files, Store: cache}
}

func shell(script, output string, inputs ...string) *Action {
	return &Action{Owner: "//:" + output, Program: "sh", Arguments: []string{"-c", script}, Inputs: inputs, Outputs: []string{output}}
}

func TestOnlyWhatAChangeReachesRuns(t *testing.T) {
	files := source.Memory{"in": "one\ntwo\n"}
	runner := newRunner(t, files)
	first, loud := shell("head -n 1 in >first", "first", "in"), shell("tr a-z A-Z <first >loud", "loud", "first")
	for _, step := range []struct {
		name   string
		change func()
		ran    int
		want   string
	}{
		{"cold", func() {}, 2, "ONE\n"},
		{"no change", func() {}, 0, "ONE\n"},
		{"an input that leaves the first output as it was", func() { files["in"] = "one\n" }, 1, "ONE\n"},
		{"an input", func() { files["in"] = "six\n" }, 2, "SIX\n"},
		{"the owner", func() { loud.Owner = "//:renamed" }, 0, "SIX\n"},
		{"the environment", func() { loud.Env = map[string]string{"A": "b"} }, 1, "SIX\n"},
		{"an argument", func() { loud.Arguments[1] = "cp first loud" }, 1, "six\n"},
	} {
		step.change()
		result, err := runner.Make(t.Context(), []*Action{loud, first}, []string{"loud"})
		if err != nil {
			t.Fatalf("%s: %v", step.name, err)
		}
		if got := string(result.Files["loud"].Data); result.Ran != step.ran || got != step.want {
			t.Errorf("%s: %d ran and made %q, want %d and %q", step.name, result.Ran, got, step.ran, step.want)
		}
	}
}

func TestChangedProgramRunsAgain(t *testing.T) {
	program := filepath.Join(t.TempDir(), "tool")
	runner := newRunner(t, nil)
	for _, version := range []string{"1", "2"} {
		if err := os.WriteFile(program, []byte("#!/bin/sh\nprintf "+version+" >out\n"), 0o755); err != nil {
			t.Fatal(err)
		}
		result, err := runner.Make(t.Context(), []*Action{{Program: program, Outputs: []string{"out"}}}, []string{"out"})
		if err != nil || string(result.Files["out"].Data) != version {
			t.Fatalf("version %s gives %+v, %v", version, result, err)
		}
	}
}

func TestFailures(t *testing.T) {
	for want, actions := range map[string][]*Action{
		"cycle":                 {shell("", "out", "b"), shell("", "b", "out")},
		"cannot have its input": {shell("", "out", "absent")},
		"failed: exit status 1": {shell("cat undeclared >out", "out")},
		"did not make out":      {shell("mkdir out", "out")},
		"made a bad output":     {shell("mkfifo out", "out")},
		"cannot be run":         {{Program: "no-such-program", Outputs: []string{"out"}}},
		"//:b: sh failed":       {shell("touch out", "out", "b"), shell("false", "b")},
	} {
		_, err := newRunner(t, source.Memory{"undeclared": ""}).Make(t.Context(), actions, []string{"out"})
		if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestNeverRunsNothing(t *testing.T) {
	runner := newRunner(t, nil)
	runner.Mode = Never
	actions := []*Action{{Outputs: []string{"a"}, Literal: &Output{}}, shell("touch b", "b", "a"), shell("touch c", "c", "b")}
	result, err := runner.Make(t.Context(), actions, []string{"c"})
	if err != nil || result.Ran != 0 || len(result.Skipped) != 2 || len(result.Files) != 1 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestAuditFindsAnActionThatVaries(t *testing.T) {
	runner := newRunner(t, nil)
	runner.Mode = Audit
	actions := []*Action{shell("echo same >a", "a"), shell("pwd >b", "b")}
	for _, want := range []string{"0 []", "2 [//:b]"} {
		result, err := runner.Make(t.Context(), actions, []string{"a", "b"})
		if err != nil || fmt.Sprint(result.Audited, result.Wrong) != want {
			t.Errorf("got %+v, %v; want %s", result, err, want)
		}
	}
}

func TestCancellingEndsWhatTheProgramStarted(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	action := shell(`sleep 600 >"$PIPE" & wait`, "out")
	action.Env = map[string]string{"PIPE": pipe}
	runner, done := newRunner(t, nil), make(chan error)
	go func() {
		_, err := runner.Make(ctx, []*Action{action}, []string{"out"})
		done <- err
	}()
	reader, err := os.Open(pipe) // This waits for the grandchild to start, and the read for it to end.
	if err != nil {
		t.Fatal(err)
	}
	cancel()
	_, err = io.ReadAll(reader)
	if made := <-done; errors.Join(err, reader.Close()) != nil || !errors.Is(made, context.Canceled) {
		t.Errorf("got %v, %v", made, err)
	}
}

func TestPublishStaysInTheOutputFolder(t *testing.T) {
	result := &Result{Files: map[string]Output{OutputFolder + "/pkg/x": {Data: []byte("x")}}}
	for _, link := range []string{OutputFolder, OutputFolder + "/pkg"} {
		workspace, elsewhere := t.TempDir(), t.TempDir()
		path := filepath.Join(workspace, link)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.Symlink(elsewhere, path)); err != nil {
			t.Fatal(err)
		}
		err := result.Publish(workspace)
		if written, _ := os.ReadDir(elsewhere); err == nil || len(written) > 0 {
			t.Errorf("through a link at %s: %v, and wrote %v", link, err, written)
		}
	}
}
