package stdlib_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/runtime"
	"axbuild/toolchains/python/stdlib"
)

// python is the one that $AXBUILD_PYTHON names, or the one on PATH.
func python(t *testing.T) runtime.Interpreter {
	found, err := runtime.FindPython(t.Context(), os.Getenv("AXBUILD_PYTHON"))
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func stubs(t *testing.T) map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(stdlib.Stubs(), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(stdlib.Stubs(), path)
		files[path] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// search runs each variant of each stub as the target of a replay, on the real function.
func search(t *testing.T, files map[string]string, check func(*testing.T, runtime.Result)) {
	replayer := &runtime.Replayer{Python: python(t)}
	t.Cleanup(replayer.Close)
	for path, text := range files {
		workspace := link.NewMemory(map[string]string{path: text})
		for _, entry := range workspace.Functions(path) {
			for i, unit := range variants(link.Replay(workspace, entry.ID)) {
				t.Run(fmt.Sprint(entry.ID, "#", i), func(t *testing.T) {
					t.Parallel()
					result, err := replayer.Replay(t.Context(), runtime.Request{Unit: unit, Hunt: true})
					if err != nil {
						t.Fatal(err)
					}
					check(t, result)
				})
			}
		}
	}
}

func variants(entry *link.Entry) (units []*program.Unit) {
	overloads := entry.Unit().Functions[entry.ID].Overloads
	if len(overloads) == 0 {
		return []*program.Unit{entry.Unit()}
	}
	for _, variant := range overloads {
		unit := entry.Unit()
		unit.Functions[entry.ID] = variant
		units = append(units, unit)
	}
	return units
}

func TestContractsHoldOnCPython(t *testing.T) {
	files := stubs(t)
	files["time.pyi"] = strings.ReplaceAll(files["time.pyi"], "@overload\n", "#@ requires not 0.001 < seconds < 1e12\n@overload\n")
	search(t, files, func(t *testing.T, result runtime.Result) {
		if result.Reason != runtime.RanFine {
			t.Errorf("%+v %s", result.Failure, result.Detail)
		}
	})
}

func TestSearchCatchesFalseContracts(t *testing.T) {
	search(t, map[string]string{"math.pyi": `#@ ensures result > 0
def gcd(a: int, b: int, /) -> int: ...
def sin(x: float, /) -> float: ...
`, "heapq.pyi": `#@ modifies none
def heapify(heap: list[int], /) -> None: ...
`}, func(t *testing.T, result runtime.Result) {
		if result.Failure == nil {
			t.Error(result.Detail)
		}
	})
}

// Replay does not look at constants, and refuses numbers this large.
func TestConstantsAndOverflows(t *testing.T) {
	script := `import math, string
for function, arguments in (math.factorial, [2**63]), (math.comb, [2**65, 2**63]), (math.perm, [2**64, 2**63]):
    try:
        function(*arguments)
    except OverflowError:
        continue
    raise SystemExit(function)
assert math.comb(2**70, 2**70 - 1) == 2**70 and math.comb(1, 2**70) == math.perm(1, 2**70) == 0
` + regexp.MustCompile(`(?m)^(\w+): Final\[str\] =`).ReplaceAllString(stubs(t)["string.pyi"], "assert string.$1 ==")
	if output, err := exec.Command(python(t).Path, "-I", "-c", script).CombinedOutput(); err != nil || !strings.Contains(script, "string.digits") {
		t.Errorf("%v\n%s", err, output)
	}
}
