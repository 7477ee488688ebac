package mutation

import (
	"os"
	"slices"
	"strings"
	"testing"

	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/prover"
	"axbuild/toolchains/python/runtime"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/smt"
)

const source = `
import logging

log = logging.getLogger(__name__)

#@ requires n >= 0
#@ ensures result >= 0
def count(n: int) -> int:
    i = total = 0
    while i < n:
        #@ invariant total == 2 * i and i >= 0
        total += 2
        i += 1
    return total

#@ requires len(xs) > 0
#@ ensures result == xs[len(xs) - 1]
def last(xs: list[int]) -> int:
    return xs[len(xs) - 1]

#@ ensures result >= 0
def rare(a: int, b: int) -> int:
    return 0 if a * 7 - b * 11 < 123456 * 3 else 1

#@ ensures len(xs) >= old(len(xs))
def seldom(xs: list[int], a: int, b: int) -> None:
    if a * 7 - b * 11 < 123456 * 3:
        xs.append(0)

#@ ensures result == max(a, b)
def larger(a: int, b: int) -> int:
    return a if a > b else b

def asserted(n: int) -> int:
    double = 2 * n
    assert double % 2 == 0
    return double

#@ raises ValueError: n < 0
#@ ensures len(xs) == old(len(xs)) + 1
def push(xs: list[int], n: int) -> None:
    if n < 0:
        raise ValueError("negative")
    log.info("pushing %d", 100)
    xs.append(n + 5)

#@ verified
def wipe(xs: list[int]) -> None:
    xs.clear()
`

func judged(t *testing.T) func(name string, limit int) (Result, map[string]Mutant) {
	python, err := runtime.FindPython(t.Context(), os.Getenv("AXBUILD_PYTHON"))
	if err != nil {
		t.Fatal(err)
	}
	pool, replayer := &smt.Pool{Path: "z3"}, &runtime.Replayer{Python: python}
	t.Cleanup(pool.Close)
	t.Cleanup(replayer.Close)
	workspace := link.NewMemory(map[string]string{"m.py": source})
	inTurn := func(count int, do func(int) error) (err error) {
		for i := 0; i < count && err == nil; i++ {
			err = do(i)
		}
		return err
	}
	return func(name string, limit int) (Result, map[string]Mutant) {
		entries := workspace.Functions("m.py")
		unit := entries[slices.IndexFunc(entries, func(e link.Entry) bool { return e.ID == "m.py::"+name })].Unit()
		result, err := Judge(t.Context(), Subject{
			Unit: unit, Whole: link.Replay(workspace, unit.Target).Unit(), Budget: prover.DefaultBudget,
			Prover: &prover.Prover{Solver: pool}, Python: replayer, Parallel: inTurn,
		}, limit)
		if err != nil {
			t.Fatal(err)
		}
		byChange := map[string]Mutant{}
		syntax.Walk(unit.Functions[unit.Target].Body, func(n *node) bool {
			for _, m := range result.Mutants {
				if m.Node == n.ID {
					byChange[strings.TrimSpace(syntax.Print(n))+" -> "+m.Replacement] = m
				}
			}
			return true
		})
		return result, byChange
	}
}

func TestFates(t *testing.T) {
	judge := judged(t)
	for name, fates := range map[string]map[string]Fate{
		// An invariant is part of the proof, and rejects nothing.
		"count": {"2 -> 3": Survives, "total += 2 -> total -= 2": Rejected, "i += 1 -> pass": Diverges},
		"last":  {"1 -> 0": Crashes, "1 -> 2": Rejected},
		// Only the solver finds the input that tells these apart.
		"rare":     {"a * 7 - b * 11 < 123456 * 3 -> a * 7 - b * 11 <= 123456 * 3": Survives},
		"seldom":   {"a * 7 - b * 11 < 123456 * 3 -> a * 7 - b * 11 <= 123456 * 3": Survives},
		"larger":   {"a > b -> a >= b": Same, "a > b -> a <= b": Rejected},
		"asserted": {"double -> double + 1": Rejected, "2 -> 3": Rejected},
		"wipe":     {"xs.clear() -> pass": Survives},
		"push":     {"n < 0 -> n <= 0": Rejected, "n < 0 -> False": Survives, "5 -> 6": Survives, "100 -> 101": "", "xs.append(n + 5) -> pass": Rejected},
	} {
		_, mutants := judge(name, DefaultLimit)
		for change, want := range fates {
			if got := mutants[change]; got.Fate != want {
				t.Errorf("%s with %s: got %+v, want %q", name, change, got, want)
			}
		}
		for change, m := range mutants {
			if m.Fate == Survives && (m.Call == "" || m.Original == m.Ending) {
				t.Errorf("%s with %s survives, with no call that shows a difference: %+v", name, change, m)
			}
		}
		if got := mutants["xs.clear() -> pass"]; name == "wipe" && got.Ending != "changes nothing" {
			t.Errorf("without its only effect, wipe %s", got.Ending)
		}
		if got := mutants["5 -> 6"]; name == "push" && (got.Call != "push([], 0)" || got.Original != "leaves xs = [5]" || got.Ending != "leaves xs = [6]") {
			t.Errorf("the difference is not shrunk: %+v", got)
		}
	}
}

func TestMutantsPastTheLimitAreCounted(t *testing.T) {
	if result, _ := judged(t)("larger", 3); len(result.Mutants) != 3 || result.Omitted == 0 {
		t.Errorf("got %+v", result)
	}
}
