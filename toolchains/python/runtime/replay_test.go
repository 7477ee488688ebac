package runtime

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
)

// replayer runs the Python that $AXBUILD_PYTHON names, or the one on PATH. It needs Pydantic.
func replayer(t testing.TB) *Replayer {
	python, err := FindPython(t.Context(), os.Getenv("AXBUILD_PYTHON"))
	if err != nil {
		t.Fatal(err)
	}
	r := &Replayer{Python: python}
	t.Cleanup(r.Close)
	return r
}

func unitOf(files map[string]string, id string) *program.Unit {
	return link.Replay(link.NewMemory(files), id).Unit()
}

func replay(t testing.TB, r *Replayer, request Request) Result {
	t.Helper()
	result, err := r.Replay(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// expect compares a result with "reason", or with a start of "kind | counterexample | message".
func expect(t *testing.T, result Result, want string) {
	t.Helper()
	got := []string{string(result.Reason), result.Detail}
	if failure := result.Failure; failure != nil {
		got = []string{string(failure.Kind), failure.Counterexample, failure.Message}
	}
	wanted := strings.Split(want, " | ")
	if result.Volatile || strings.Contains(result.Detail, "checks failed") || !slices.Equal(got[:min(len(got), len(wanted))], wanted) {
		t.Errorf("got %s (volatile: %v)\nwant %s", strings.Join(got, " | "), result.Volatile, want)
	}
}

// Each def in testdata says in a comment what a replay with no candidate gives, and what one under --hunt gives.
func TestSearch(t *testing.T) {
	r, label := replayer(t), regexp.MustCompile(`(?:# (replay)|[#;] (hunt)): (.*?)(?:; hunt: (.*))?$`)
	paths, err := filepath.Glob("testdata/*.py")
	if err != nil || len(paths) == 0 {
		t.Fatal(paths, err)
	}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		file, lines := filepath.Base(path), strings.Split(string(source), "\n")
		workspace := link.NewMemory(map[string]string{file: string(source)})
		if _, faults := workspace.Places(file); len(faults) > 0 {
			t.Errorf("%s: %v", file, faults)
		}
		for _, entry := range workspace.Functions(file) {
			found := label.FindStringSubmatch(lines[lineOf(workspace, program.Site{Symbol: entry.ID})-1])
			if found == nil {
				continue
			}
			t.Run(entry.ID, func(t *testing.T) {
				unit := link.Replay(workspace, entry.ID).Unit()
				expect(t, replay(t, r, Request{Unit: unit, Hunt: found[2] != ""}), found[3])
				if found[4] != "" {
					expect(t, replay(t, r, Request{Unit: unit, Hunt: true}), found[4])
				}
			})
		}
	}
	if left, err := os.ReadDir(r.scratch); err != nil || len(left) > 0 {
		t.Errorf("the scratch folder holds %v, %v", left, err)
	}
}

func lineOf(workspace *link.Memory, site program.Site) int {
	if site.Symbol == "" {
		return 0
	}
	path, key := link.Split(site.Symbol)
	places, _ := workspace.Places(path)
	span, _ := places.Lookup(key, site.Node)
	return span.Line
}

func TestSites(t *testing.T) {
	workspace := link.NewMemory(map[string]string{"m.py": `#@ requires n > 0
def need(n: int) -> int:
    return n
def divide(n: int) -> int:
    return (1 +
            1 // n)
#@ ensures result > 0
def post(n: int) -> int:
    if n > 0:
        return n
    return 0
def pre(n: int) -> int:
    return (1 +
            need(n))
def deep(n: int) -> int:
    m = n
    return divide(m)
def own(xs: list[int]) -> int:
    try:
        return (xs[:]
                .pop())
    finally:
        xs.clear()
`})
	r := replayer(t)
	for function, want := range map[string][2]int{"post": {7, 11}, "pre": {1, 14}, "deep": {6, 17}, "own": {20, 0}} {
		failure := replay(t, r, Request{Unit: link.Replay(workspace, "m.py::"+function).Unit()}).Failure
		if failure == nil {
			t.Fatalf("%s is not confirmed", function)
		}
		if got := [2]int{lineOf(workspace, failure.Site), lineOf(workspace, failure.Via)}; got != want {
			t.Errorf("%s: the site and via are at lines %v, want %v", function, got, want)
		}
	}
}

func integer(text string) program.Value { return program.Value{Kind: program.ValueInt, Text: text} }

func bindings(values map[string]program.Value) []program.Binding {
	return each(slices.Sorted(maps.Keys(values)), func(name string) program.Binding {
		return program.Binding{Name: name, Value: values[name]}
	})
}

func TestCandidates(t *testing.T) {
	type values = map[string]program.Value
	// The search cannot guess 7919 * 7907, so only a candidate gets there.
	files := map[string]string{
		"pkg/settings.py": "level: int = 0\ndef lift() -> None:\n    global level\n    level += 1\n",
		"service.pyi":     "#@ requires n != 62615532 + 1 + 0 * n\ndef send(n: int) -> None: ...\n",
		"m.py": `import service
from pkg import settings
def secret(n: int) -> int:
    return 1 // (n - 7919 * 7907)
def typed(n: str) -> int:
    return n + 1 if n == 7919 * 7907 else 0
#@ requires n != 7919 * 7907
def excluded(n: int) -> int:
    return secret(n)
def shared(a: list[int], b: list[int]) -> int:
    return secret(a[0]) if a is b and a else 0
def module_variable() -> int:
    return secret(settings.level)
def sends(n: int) -> None:
    service.send(7919 * 7907 + n - n)
def surrogate(text: str) -> int:
    return secret(7919 * 7907 + sum(map(ord, text)) - 56352)
class Box:
    def __init__(self, size: int) -> None:
        if not 0 < size < 9:
            raise ValueError
        self.size = size
class Ring:
    def __init__(self, size: int, next: "Ring | None") -> None:
        self.size, self.next = size, next
    size: int
    next: "Ring | None"
def cyclic(ring: Ring) -> int:
    return secret(ring.size) if ring.next is ring else 0
def boxed(box: Box) -> int:
    return secret(box.size)
`,
	}
	key := integer("62615533")
	list := program.Value{Kind: program.ValueList, Identity: 1, Items: []program.Value{key, integer("5")}}
	box := program.Value{Kind: program.ValueObject, Text: "m.py::Box", Identity: 1, Fields: bindings(values{"size": key})}
	ring := program.Value{Kind: program.ValueObject, Text: "m.py::Ring", Identity: 1, Fields: bindings(values{
		"size": key, "next": {Kind: program.ValueSame, Identity: 1},
	})}
	r := replayer(t)
	for _, test := range []struct {
		function      string
		args, globals values
		want          string
	}{
		{"secret", values{"n": key}, nil, "exception | secret(62615533)"},
		{"secret", values{"n": integer("3")}, nil, "ran-fine | secret(3) keeps the contract on CPython, so an invariant or a callee's contract may be too weak"},
		{"secret", values{"n": integer("62615532")}, nil, "exception | secret(62615533)"},
		{"secret", values{"n": integer("1); print(")}, nil, "inconclusive"},
		{"typed", values{"n": key}, nil, "rejected"},
		{"excluded", values{"n": key}, nil, "rejected"},
		{"shared", values{"a": list, "b": {Kind: program.ValueSame, Identity: 1}}, nil, "exception | shared(x := [62615533], x)"},
		{"module_variable", nil, values{"pkg/settings.py::level": key}, "exception | settings.level = 62615533; module_variable()"},
		{"sends", nil, nil, "precondition | sends(0)"},
		{"surrogate", values{"text": {Kind: program.ValueStr, Text: "\xed\xb0\xa0"}}, nil, `exception | surrogate("\udc20")`},
		{"cyclic", values{"ring": ring}, nil, "exception | x = Ring(62615533, None); x.next = x; cyclic(x)"},
		{"boxed", values{"box": box}, nil, "exception | x = Box(1); x.size = 62615533; boxed(x)"},
	} {
		t.Run(test.function, func(t *testing.T) {
			candidates := []program.Candidate{{Args: bindings(test.args), Globals: bindings(test.globals)}}
			expect(t, replay(t, r, Request{Unit: unitOf(files, "m.py::"+test.function), Candidates: candidates}), test.want)
		})
	}
}

func TestResultsRepeat(t *testing.T) {
	unit := unitOf(map[string]string{"m.py": `import random
#@ ensures len(result) < 2 or random_free(result)
def order(words: set[str]) -> list[str]:
    return list(words) + [str(random.random())]
def random_free(words: list[str]) -> bool:
    return words[:-1] == sorted(words[:-1])
`}, "m.py::order")
	first, second := replay(t, replayer(t), Request{Unit: unit}), replay(t, replayer(t), Request{Unit: unit})
	if first.Failure == nil || !reflect.DeepEqual(first, second) {
		t.Errorf("got %+v, then %+v", first.Failure, second.Failure)
	}
}

func TestLocalImportsSeeTheWorkspaceFirst(t *testing.T) {
	files := map[string]string{
		"json.py": "def loads(text: str) -> int:\n    return 1\n",
		"m.py":    "def member() -> int:\n    from json import loads\n    return loads('')\ndef whole() -> int:\n    import json\n    return json.loads('')\n",
	}
	r := replayer(t)
	expect(t, replay(t, r, Request{Unit: unitOf(files, "m.py::member"), Hunt: true}), "ran-fine")
	expect(t, replay(t, r, Request{Unit: unitOf(files, "m.py::whole"), Hunt: true}), "inconclusive")
}

func TestLongChains(t *testing.T) {
	source := "def f(n: int) -> int:\n    if n == 1:\n        return 0\n" + strings.Repeat("    elif n == 1:\n        return 0\n", 250) +
		"    return 1 // (n" + strings.Repeat(" + n", 250) + ")\n"
	expect(t, replay(t, replayer(t), Request{Unit: unitOf(map[string]string{"m.py": source}, "m.py::f")}), "exception | f(0)")
}

var sleeper = map[string]string{"m.py": "import time\ndef f() -> None:\n    time.sleep(1000)\n"}

func TestClockMakesResultVolatile(t *testing.T) {
	if result := replay(t, replayer(t), Request{Unit: unitOf(sleeper, "m.py::f"), Hunt: true}); result.Reason != Inconclusive || !result.Volatile {
		t.Errorf("got %+v", result)
	}
}

func TestCancellationIsAnError(t *testing.T) {
	r, unit := replayer(t), unitOf(sleeper, "m.py::f")
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(100*time.Millisecond, cancel)
	if _, err := r.Replay(ctx, Request{Unit: unit, Hunt: true}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	expect(t, replay(t, r, Request{Unit: unit}), "inconclusive")
}

func TestUnusablePython(t *testing.T) {
	old := filepath.Join(t.TempDir(), "python")
	script := "#!/bin/sh\necho '{\"Path\": \"/p\", \"Implementation\": \"cpython\", \"Version\": \"3.9.18\"}'\n"
	if err := os.WriteFile(old, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{old, old + "-missing"} {
		if _, err := FindPython(t.Context(), path); err == nil || !strings.Contains(err.Error(), "CPython 3.10 or later") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func BenchmarkReplay(b *testing.B) {
	files := map[string]string{"m.py": "def wrong(xs: list[int]) -> int:\n    return xs[0]\ndef right(xs: list[int]) -> int:\n    return len(xs)\n"}
	r := replayer(b)
	for _, function := range []string{"wrong", "right"} {
		b.Run(function, func(b *testing.B) {
			request := Request{Unit: unitOf(files, "m.py::"+function)}
			for b.Loop() {
				replay(b, r, request)
			}
		})
	}
	b.Run("start", func(b *testing.B) {
		request := Request{Unit: unitOf(files, "m.py::wrong")}
		for b.Loop() {
			cold := &Replayer{Python: r.Python}
			replay(b, cold, request)
			cold.Close()
		}
	})
}
