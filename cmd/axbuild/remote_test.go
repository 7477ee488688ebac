package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

const perModule = 10

// generate writes a workspace in which each function calls the one of its name in the module before.
func generate(t testing.TB, modules int) string {
	root, files := t.TempDir(), map[string]string{"WORKSPACE.star": ""}
	for m := range modules {
		text, call := "", "x"
		if m > 0 {
			text = fmt.Sprintf("import m%d\n", m-1)
		}
		for f := range perModule {
			if m > 0 {
				call = fmt.Sprintf("m%d.f%d(x)", m-1, f)
			}
			text += fmt.Sprintf("\n#@ requires x >= 0\n#@ ensures result >= x + %d\ndef f%d(x: int) -> int:\n    return %s + %d\n", f, f, call, m+f+1)
		}
		files[fmt.Sprintf("m%d.py", m)] = text
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// A user has a config folder, and so a key, of their own.
type user struct {
	testing.TB
	home string
}

// A build is how one ended.
type build struct {
	Functions []entry
	Origins   map[string]int
	status    int
	stderr    string
}

// build builds all of a workspace with a cache folder.
func (u user) build(root, cache string, args ...string) (b build) {
	u.Helper()
	python, err := findPython()
	if err != nil {
		u.Fatal(err)
	}
	var stderr bytes.Buffer
	command := exec.CommandContext(u.Context(), "axbuild", append(args, "//...", "--json", "--python", python.Path)...)
	command.Dir, command.Stderr = root, &stderr
	command.Env = append(command.Environ(), "AXBUILD_CACHE_DIR="+cache, "HOME="+u.home, "XDG_CONFIG_HOME="+u.home)
	stdout, err := command.Output()
	if json.Unmarshal(stdout, &b) != nil {
		u.Fatalf("axbuild %v: %v\n%s", args, err, &stderr)
	}
	b.status, b.stderr = command.ProcessState.ExitCode(), stderr.String()
	return b
}

// using gives the flags for a server that must work, however busy this machine is.
func using(url string, more ...string) []string {
	return append([]string{"--remote-cache", url, "--remote-required", "--remote-timeout=2m"}, more...)
}

func (b build) with(origin string) (ids []string) {
	for _, f := range b.Functions {
		if f.Origin == origin {
			ids = append(ids, f.ID)
		}
	}
	return ids
}

func (b build) verdicts() map[string]string {
	verdicts := map[string]string{}
	for _, f := range b.Functions {
		verdicts[f.ID] = f.Verdict
	}
	return verdicts
}

func (b build) require(t testing.TB, origin string, count int) {
	t.Helper()
	if b.status != 0 || b.Origins[origin] != count {
		t.Fatalf("exit status %d and origins %v; want 0, and %d %s\n%s", b.status, b.Origins, count, origin, b.stderr)
	}
}

func TestRealServers(t *testing.T) {
	for protocol := range servers {
		t.Run(protocol, func(t *testing.T) {
			address := startServer(t, protocol)
			t.Run("fill", func(t *testing.T) { testFill(t, newWire(t, protocol, address, 0)) })
			runScripts(t, "testdata/remote/cache", protocol+"://"+address)
			if protocol == "grpc" {
				t.Run("ledger", func(t *testing.T) { testLedgerOnCluster(t, "grpc://"+address) })
				runScripts(t, "testdata/remote/executor", "grpc://"+address)
			}
		})
	}
}

func runScripts(t *testing.T, dir, url string) {
	testscript.Run(t, testscript.Params{
		Dir: dir, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("URL", url)
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("XDG_CONFIG_HOME", filepath.Join(env.WorkDir, ".home"))
			return setUp(env)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"replace": replace, "status": status, "capture": capture},
	})
}

// capture NAME FILE sets a variable to the text of a file, which may be stdout.
func capture(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile(args[1])))
}

func testFill(t *testing.T, w *wire) {
	const modules = 30
	me := user{t, t.TempDir()}
	me.build(generate(t, modules), t.TempDir(), using(w.url, "--remote-upload")...).require(t, "ran", modules*perModule)

	second, cache := generate(t, modules), t.TempDir()
	w.requests.Store(0)
	me.build(second, cache, using(w.url)...).require(t, "remote", modules*perModule)
	if requests := w.requests.Swap(0); requests < modules || requests > 3*modules {
		t.Errorf("%d requests for %d modules", requests, modules)
	}
	me.build(second, cache, using(w.url)...).require(t, "local", modules*perModule)
	if requests := w.requests.Load(); requests != 0 {
		t.Errorf("a build with nothing to do made %d requests", requests)
	}

	edited := filepath.Join(second, "m7.py")
	write(t, edited, strings.Replace(read(t, edited), "result >= x + 3", "result >= x + 4", 1))
	for _, cache := range []string{cache, t.TempDir()} {
		if ran := me.build(second, cache, using(w.url)...).with("ran"); !slices.Equal(ran, []string{"m7.py::f3", "m8.py::f3"}) {
			t.Errorf("after a contract edit, these ran: %v", ran)
		}
	}
	me.build(second, cache, using(w.url, "--remote-upload")...).require(t, "ran", 0)
	me.build(second, t.TempDir(), using(w.url)...).require(t, "remote", modules*perModule)
}

func testLedgerOnCluster(t *testing.T, url string) {
	me, root := user{t, t.TempDir()}, filepath.Join(t.TempDir(), "ledger")
	restore(t, root)
	z3, err := exec.LookPath("z3")
	worker, missing := exec.LookPath("axbuild")
	if err := cmp.Or(err, missing); err != nil {
		t.Fatal(err)
	}
	there := me.build(root, t.TempDir(), using("off", "--remote-executor", url, "--remote-worker", worker, "--remote-solver", z3)...)
	here := me.build(root, t.TempDir())
	if there.status != here.status || len(here.Functions) == 0 || !maps.Equal(there.verdicts(), here.verdicts()) {
		t.Errorf("on the cluster: %d %v\nhere: %d %v\n%s", there.status, there.verdicts(), here.status, here.verdicts(), there.stderr)
	}
}

func TestShardsCoverTheWorkspace(t *testing.T) {
	me, root := user{t, t.TempDir()}, t.TempDir()
	const files, shards = 12, 3
	for i := range files {
		write(t, filepath.Join(root, fmt.Sprintf("m%d.py", i)), "#@ ensures result == 1\ndef one() -> int:\n    return 1\n")
	}
	write(t, filepath.Join(root, "WORKSPACE.star"), "")
	var all []string
	for i := range shards {
		ran := me.build(root, t.TempDir(), fmt.Sprintf("--shard=%d/%d", i+1, shards)).with("ran")
		if all = append(all, ran...); len(ran) == files {
			t.Errorf("shard %d did everything", i+1)
		}
	}
	if slices.Sort(all); len(all) != files || len(slices.Compact(all)) != files {
		t.Errorf("the shards proved %v", all)
	}
	for _, bad := range []string{"0/3", "4/3", "1", "1/0", "1/2/3"} {
		if b := me.build(root, t.TempDir(), "--json", "--shard="+bad); b.status != 2 {
			t.Errorf("--shard=%s: exit status %d", bad, b.status)
		}
	}
}
