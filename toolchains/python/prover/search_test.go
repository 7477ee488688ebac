package prover

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/smt"
)

func lastUnit(source string) *program.Unit {
	functions := link.NewMemory(map[string]string{"sample.py": source}).Functions("sample.py")
	return functions[len(functions)-1].Unit()
}

type solverFunc func(smt.Query) (smt.Answer, error)

func (f solverFunc) Solve(_ context.Context, query smt.Query) (smt.Answer, error) { return f(query) }

const triangle = `
#@ requires n >= 0
#@ ensures 2 * result == n * (n + 1)
def triangle(n: int) -> int:
    total = 0
    for k in range(n + 1):
        total += k
    return total
`

func TestUndecidedQueriesProveNothing(t *testing.T) {
	undecided := &Prover{Solver: solverFunc(func(smt.Query) (smt.Answer, error) { return smt.Answer{}, nil })}
	outcome, err := undecided.Prove(t.Context(), lastUnit(triangle), DefaultBudget)
	if err != nil || outcome.Status != program.Open || outcome.Overran {
		t.Errorf("got %+v, %v", outcome, err)
	}
}

func TestOverrunIsOpenOnlyIfTheSolverWorks(t *testing.T) {
	for _, works := range []bool{true, false} {
		p := &Prover{Solver: solverFunc(func(query smt.Query) (smt.Answer, error) {
			if works && query.Script == "" {
				return smt.Answer{Status: smt.Sat}, nil
			}
			return smt.Answer{}, smt.ErrSilent
		})}
		outcome, err := p.Prove(t.Context(), lastUnit(triangle), DefaultBudget)
		if works && (err != nil || outcome.Status != program.Open || !outcome.Overran) || !works && !errors.Is(err, smt.ErrSilent) {
			t.Errorf("with a solver that works=%v: got %+v, %v", works, outcome, err)
		}
	}
}

func TestOutcomeDoesNotDependOnHistory(t *testing.T) {
	pool := &smt.Pool{Path: "z3"}
	defer pool.Close()
	p := &Prover{Solver: pool}
	first, err := p.Prove(t.Context(), lastUnit(triangle), DefaultBudget)
	if err != nil || first.Status != program.Holds {
		t.Fatalf("got %+v, %v", first, err)
	}
	if second, err := p.Prove(t.Context(), lastUnit(triangle), DefaultBudget); err != nil || !reflect.DeepEqual(first, second) {
		t.Errorf("first %+v\nthen %+v, %v", first, second, err)
	}
}

func branches(count int) string {
	var source strings.Builder
	source.WriteString("#@ ensures result >= 0\ndef f(x: int, xs: list[int]) -> int:\n    total = 0\n")
	for i := range count {
		fmt.Fprintf(&source, "    if x %% %d == 1:\n        total += %d\n        xs.append(total)\n", i+2, i)
	}
	return source.String() + "    return total + len(xs)\n"
}

func TestQueryGrowsLinearlyWithBranches(t *testing.T) {
	size := func(count int) int {
		script, err := Script(lastUnit(branches(count)))
		if err != nil {
			t.Fatal(err)
		}
		return len(script)
	}
	if small, large := size(30), size(120); large > 5*small {
		t.Errorf("30 branches take %d bytes, and 120 take %d", small, large)
	}
}

func BenchmarkScript(b *testing.B) {
	unit := lastUnit(triangle)
	for b.Loop() {
		if _, err := Script(unit); err != nil {
			b.Fatal(err)
		}
	}
}
