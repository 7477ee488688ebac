package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"axbuild/toolchains/python/runtime"
	"axbuild/toolchains/smt"
)

func TestRequirementsAreThoseOfTheToolchains(t *testing.T) {
	if oldestZ3 != smt.Z3.Oldest || oldestPython != runtime.MinPythonVersion {
		t.Errorf("the wheel asks for Z3 %s and Python %s", oldestZ3, oldestPython)
	}
}

// checkRecord fails unless RECORD lists each file of a wheel with its hash and size, which pip does not check.
const checkRecord = `
import base64, csv, hashlib, sys, zipfile
wheel = zipfile.ZipFile(sys.argv[1])
*files, record = wheel.namelist()
def row(name):
    data = wheel.read(name)
    return [name, "sha256=" + base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("="), str(len(data))]
assert list(csv.reader(wheel.read(record).decode().splitlines())) == [*map(row, files), [record, "", ""]]
`

const example = `#@ ensures result >= n
def square(n: int) -> int:
    return n * n
`

func TestPackagesVerifyInAnEmptyFolder(t *testing.T) {
	python, err := runtime.FindPython(t.Context(), os.Getenv("AXBUILD_PYTHON"))
	must(t, err)
	z3, err := exec.LookPath("z3")
	must(t, err)
	home, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	at := func(path string) string { return filepath.Join(home, path) }
	run := func(folder, path string, command ...string) string {
		t.Helper()
		process := exec.CommandContext(t.Context(), command[0], command[1:]...)
		process.Dir, process.Env = folder, append(os.Environ(), "PATH="+path, "AXBUILD_PYTHON=", "AXBUILD_CACHE_DIR="+at("cache"))
		output, err := process.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", command, err, output)
		}
		return string(output)
	}
	expect := func(output string, parts ...string) {
		t.Helper()
		for _, part := range parts {
			if !strings.Contains(output, part) {
				t.Errorf("%q is not in:\n%s", part, output)
			}
		}
	}
	path := os.Getenv("PATH")
	run("../..", path, "go", "build", "-ldflags=-s -w", "-o", at("axbuild"), "./cmd/axbuild")
	made, err := pack("../..", at("axbuild"), at("dist"))
	must(t, err)
	archive, wheel := made[0], made[1]
	must(t, os.MkdirAll(at("project"), 0o777))
	must(t, os.WriteFile(at("project/square.py"), []byte(example), 0o666))

	run(home, path, "tar", "-xzf", archive)
	unpacked := at(strings.TrimSuffix(filepath.Base(archive), ".tar.gz") + "/axbuild")
	expect(run(at("project"), path, unpacked, "verify"), "1 proved")

	run(home, path, python.Path, "-c", checkRecord, wheel)
	run(home, path, python.Path, "-m", "venv", "--without-pip", "env")
	run(home, path, python.Path, "-m", "pip", "--python", at("env/bin/python"), "install", "--no-deps", "--no-index", wheel)
	declared := run(home, path, at("env/bin/python"), "-c", "from importlib.metadata import *; print(version('axbuild'), *requires('axbuild'))")
	version, requirement, _ := strings.Cut(declared, " ")
	expect(requirement, "z3-solver>=")
	expect(run(home, path, at("env/bin/axbuild"), "--version"), "axbuild "+version+" ")

	// As z3-solver and pipx would leave things. The environment is not active, and comes before PATH.
	must(t, os.Symlink(z3, at("env/bin/z3")))
	must(t, os.Symlink(at("env/bin/axbuild"), at("linked")))
	expect(run(at("project"), path, at("linked"), "doctor"), at("env/bin/z3"), at("env/bin/python3"))
	expect(run(at("project"), "/usr/bin:/bin", at("linked"), "verify"), "1 proved")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
