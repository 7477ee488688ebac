package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"axbuild/toolchains/python/runtime"
)

// TestMain puts this very program on PATH as `axbuild`.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"axbuild": main})
}

// findPython looks behind a version manager's shim, which is slow and may need a HOME.
var findPython = sync.OnceValues(func() (runtime.Interpreter, error) {
	return runtime.FindPython(context.Background(), os.Getenv("AXBUILD_PYTHON"))
})

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup:               setUp,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"await": await, "replace": replace, "status": status,
		},
	})
}

func setUp(env *testscript.Env) error {
	python, missing := findPython()
	z3, err := exec.LookPath("z3")
	env.Setenv("AXBUILD_PYTHON", python.Path)
	env.Setenv("Z3", z3)
	testdata, unplaced := filepath.Abs("testdata")
	env.Setenv("TESTDATA", testdata)
	env.Setenv("AXBUILD_CACHE_DIR", filepath.Join(env.WorkDir, ".cache"))
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		env.Setenv("GIT_"+role+"_NAME", "test")
		env.Setenv("GIT_"+role+"_EMAIL", "test@example.com")
	}
	return errors.Join(missing, err, unplaced)
}

// status N PROGRAM ARG... runs a program, which must exit with that status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		var exit *exec.ExitError
		if !errors.As(err, &exit) {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// replace FILE OLD NEW edits a file. OLD and NEW may hold Go's escapes.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	unescape := func(text string) string {
		plain, err := strconv.Unquote(`"` + strings.ReplaceAll(text, `"`, `\"`) + `"`)
		ts.Check(err)
		return plain
	}
	text, old := ts.ReadFile(args[0]), unescape(args[1])
	if !strings.Contains(text, old) {
		ts.Fatalf("%s does not hold %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, old, unescape(args[2]))), 0o666))
}

// await REGEXP FILE waits until a background program has written a match to a file.
func await(ts *testscript.TestScript, _ bool, args []string) {
	pattern := regexp.MustCompile(args[0])
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		text, err := os.ReadFile(ts.MkAbs(args[1]))
		if err == nil && pattern.Match(text) {
			return
		}
		if time.Now().After(deadline) {
			ts.Fatalf("no match for %q in %s:\n%s", args[0], args[1], text)
		}
	}
}
