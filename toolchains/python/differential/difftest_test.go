package differential

import (
	"context"
	"os"
	"regexp"
	"strings"
	"testing"

	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/prover"
	"axbuild/toolchains/python/runtime"
	"axbuild/toolchains/smt"
)

// A bench has the real solver and interpreter.
type bench struct {
	solver smt.Solver
	python *runtime.Replayer
}

func newBench(t *testing.T) bench {
	python, err := runtime.FindPython(t.Context(), os.Getenv("AXBUILD_PYTHON"))
	if err != nil {
		t.Fatal(err)
	}
	pool, replayer := &smt.Pool{Path: "z3"}, &runtime.Replayer{Python: python}
	t.Cleanup(pool.Close)
	t.Cleanup(replayer.Close)
	return bench{pool, replayer}
}

// test proves `f` as it is in one source, and compares that encoding with runs of another.
func (b bench) test(t *testing.T, modelled, run string) Result {
	t.Helper()
	whole := func(source string) *program.Unit {
		return link.Replay(link.NewMemory(map[string]string{"m.py": source}), "m.py::f").Unit()
	}
	functions := link.NewMemory(map[string]string{"m.py": modelled}).Functions("m.py")
	s := Subject{Unit: functions[len(functions)-1].Unit(), Whole: whole(run), Budget: prover.DefaultBudget, Prover: &prover.Prover{Solver: b.solver}, Python: b.python}
	outcome, err := s.Prover.Prove(t.Context(), s.Unit, s.Budget)
	if err != nil {
		t.Fatal(err)
	}
	s.Lowering, s.Holds = outcome.Lowering, outcome.Status == program.Holds
	result, err := Test(t.Context(), s, 12)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// truncating is an encoder that rounds quotients toward zero.
type truncating struct{ smt.Solver }

func (s truncating) Solve(ctx context.Context, query smt.Query) (smt.Answer, error) {
	query.Script = "(define-fun truncated ((x Int) (y Int)) Int (ite (< x 0) (- (div (- x) y)) (div x y)))\n" +
		strings.ReplaceAll(query.Script, "(div ", "(truncated ")
	return s.Solver.Solve(ctx, query)
}

func TestTruncatingDivisionIsCaughtAndShrunk(t *testing.T) {
	b := newBench(t)
	b.solver = truncating{b.solver}
	for source, want := range map[string]Mismatch{
		"def f(n: int) -> int:\n return n // 7\n": {"f(-1)", "returns -1", "returns 0"},
		// The proof's own encoding forgets the total at the head of the loop.
		"def f(xs: list[int]) -> int:\n total = 0\n for x in xs:\n  total += x // 7\n return total\n": {"f([-1])", "returns -1", "returns 0"},
		// Here the bug gives a false proof.
		"#@ requires -7 < n < 7\n#@ ensures result == 0\ndef f(n: int) -> int:\n return n // 7\n": {
			"f(-1)", "returns -1, which breaks the contract (postcondition)", "proves that no call breaks the contract",
		},
	} {
		if got := b.test(t, source, source).Mismatch; got == nil || *got != want {
			t.Errorf("%s\ngot %+v, want %+v", source, got, want)
		}
	}
}

// Each model is of slightly other code than is run, as if the encoder had misread it.
func TestEachPartOfAnEndingIsCompared(t *testing.T) {
	const box = "class Box:\n n: int\n def __init__(self, n: int) -> None:\n  self.n = n\n"
	const state = "leaves another state"
	b := newBench(t)
	for _, c := range []struct{ source, old, new, want string }{
		{"def f(xs: list[int]) -> None:\n xs.append(1)\n", "(1)", "(2)", `^f\(\[\]\) leaves xs = \[1\] .*` + state},
		{"def f(d: dict[str, int]) -> None:\n d['k'] = 1\n", "= 1", "= 2", `^f\({}\) leaves d = {"k": 1} .*` + state},
		{"def f(s: set[int]) -> None:\n s.add(1)\n", "add", "discard", `^f\(set\(\)\) leaves s = \{1} .*` + state},
		{box + "def f(b: Box) -> None:\n b.n += 1\n", "+=", "-=", `^f\(Box\(0\)\) leaves b.n = 1 .*` + state},
		{"count: int = 0\ndef f() -> None:\n global count\n count += 1\n", "+=", "-=", `leaves count = 1 .*` + state},
		{"def f(xs: list[int]) -> list[int]:\n return xs\n", "return xs", "return xs[:]", `^f\(\[\]\) returns \[\] returns something else`},
		{"def f(n: int) -> int:\n raise KeyError\n", "KeyError", "IndexError", `^f\(0\) raises KeyError.* IndexError may escape`},
		{"#@ raises LookupError\ndef f(n: int) -> int:\n raise KeyError\n", "raise KeyError", "raise IndexError", `^f\(0\) raises KeyError raises IndexError`},
		{"def f(n: int) -> int:\n return n\n", "return n", "return 1 // 0", `^f\(0\) returns 0 .* ZeroDivisionError may escape`},
		{"def f(x: float) -> float:\n return -x\n", "-x", "0.0 - x", `^f\(0.0\) returns -0.0 returns 0.0`},
		{"def f(s: str) -> str:\n return s + 'a'\n", "s + 'a'", "'a' + s", `^f\("."\) returns ".a" returns .a..$`},
	} {
		if same := b.test(t, c.source, c.source); same.Mismatch != nil || same.Exact != same.Calls() || same.Exact == 0 {
			t.Errorf("%s\nwith no bug: %+v", c.source, same)
		}
		m := b.test(t, strings.Replace(c.source, c.old, c.new, 1), c.source).Mismatch
		if m == nil || !regexp.MustCompile(c.want).MatchString(m.Call+" "+m.CPython+" "+m.Model) {
			t.Errorf("%s\ngot %+v, want %s", c.source, m, c.want)
		}
	}
}

func TestWhatIsNotComparedIsNotCountedAsExact(t *testing.T) {
	b := newBench(t)
	for source, why := range map[string]string{
		"def f(n: int) -> int:\n total = 0\n for i in range(40):\n  total = total * 3 + n\n return total\n": "a loop is known only by its invariants",
		"#@ requires n < n\ndef f(n: int) -> int:\n return n\n":                                             "no input",
		"#@ decreases *\ndef f(n: int) -> int:\n while True:\n  n += 1\n":                                   "too many steps",
	} {
		if got := b.test(t, source, source); got.Mismatch != nil || got.Exact+got.Expanded > 0 || len(got.Gaps) == 0 || !strings.Contains(got.Gaps[0].Why, why) {
			t.Errorf("%s\ngot %+v, want only %q", source, got, why)
		}
	}
}
