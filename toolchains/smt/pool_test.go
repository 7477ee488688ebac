package smt

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	budget = 1_000_000
	// cubes is far beyond any budget.
	cubes = `(declare-const x Int)(declare-const y Int)(declare-const z Int)
		(assert (= 42 (+ (* x x x) (* y y y) (* z z z))))`
	// quantified is satisfiable, which only model-based instantiation can show.
	quantified = `(declare-fun f (Int) Int)(declare-const x Int)
		(assert (forall ((i Int)) (> (f i) 0)))(assert (= (f x) x 7))`
)

func bounded(n int) Query {
	return Query{Budget: budget, Script: fmt.Sprintf(`(declare-fun f (Int) Int)(declare-const x Int)
		(assert (forall ((i Int)) (! (>= (f i) %d) :pattern ((f i)))))(assert (< (+ (f x) (f 0)) %[1]d))`, n)}
}

// installed lists every Z3 on PATH, so that a machine with several tests them all.
func installed(t testing.TB) []string {
	first, err := Z3.Find("")
	if err != nil {
		t.Fatal(err)
	}
	paths, seen := []string{}, map[string]bool{}
	for _, folder := range append([]string{filepath.Dir(first)}, filepath.SplitList(os.Getenv("PATH"))...) {
		if path, err := filepath.EvalSymlinks(filepath.Join(folder, "z3")); err == nil && !seen[path] {
			paths, seen[path] = append(paths, path), true
		}
	}
	return paths
}

func open(t testing.TB, path string) *Pool {
	pool := &Pool{Path: path}
	t.Cleanup(pool.Close)
	return pool
}

func withEachZ3(t *testing.T, test func(*testing.T, *Pool)) {
	for _, path := range installed(t) {
		t.Run(path, func(t *testing.T) { test(t, open(t, path)) })
	}
}

func solve(t testing.TB, pool *Pool, query Query) Answer {
	t.Helper()
	answer, err := pool.Solve(t.Context(), query)
	if err != nil {
		t.Error(err)
	}
	return answer
}

func script(t *testing.T, body string) string {
	path := filepath.Join(t.TempDir(), "z3")
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAnswers(t *testing.T) {
	withEachZ3(t, func(t *testing.T, pool *Pool) {
		for _, test := range []struct {
			query  Query
			status Status
			values string
		}{
			{Query{Script: "(assert false)", Probes: []string{"1"}}, Unsat, "[]"},
			{Query{Script: "(assert true) ; comment"}, Sat, "[]"},
			{Query{Script: "(declare-const |a (| Int)(assert (= |a (| (- 3)))", Probes: []string{"|a (|", `"a"")"`}}, Sat, `[(- 3) "a"")"]`},
			{Query{Script: quantified, Options: "(set-option :smt.mbqi false)", Probes: []string{"x"}}, Unknown, "[7]"},
			{Query{Script: quantified, Probes: []string{"x"}}, Sat, "[7]"},
		} {
			test.query.Budget = budget
			if got := solve(t, pool, test.query); got.Status != test.status || fmt.Sprint(got.Values) != test.values {
				t.Errorf("%+v: got %+v, want %v %s", test.query, got, test.status, test.values)
			}
		}
	})
}

func TestAnswersIgnoreHistory(t *testing.T) {
	withEachZ3(t, func(t *testing.T, pool *Pool) {
		queries := []Query{
			bounded(1),
			{Script: cubes, Budget: 5000, Probes: []string{"x"}},
			{Script: quantified, Budget: 1},
			{Script: quantified, Budget: budget, Options: "(set-option :smt.mbqi false)"},
			{Script: quantified, Budget: budget, Probes: []string{"(f 3)"}},
		}
		var alone []Answer
		for _, query := range queries {
			alone = append(alone, solve(t, open(t, pool.Path), query))
		}
		if alone[0].Status != Unsat || alone[0].Cost == 0 || alone[1].Status != Unknown || alone[2].Status != Unknown {
			t.Fatalf("got %+v", alone)
		}
		var group sync.WaitGroup
		for stride := 1; stride <= 3; stride++ {
			group.Go(func() {
				for step := range 10 {
					i := step * stride % len(queries)
					if got := solve(t, pool, queries[i]); !reflect.DeepEqual(got, alone[i]) {
						t.Errorf("query %d: got %+v, but %+v alone", i, got, alone[i])
					}
				}
			})
		}
		group.Wait()
	})
}

func TestRejectedCommandIsNeverAnAnswer(t *testing.T) {
	withEachZ3(t, func(t *testing.T, pool *Pool) {
		for _, query := range []Query{
			{Script: "(assert missing)(assert false)"},
			{Script: "(frobnicate)(assert false)"},
			{Script: "(assert false)(check-sat)"},
			{Script: strings.Repeat("(assert missing)\n", 50_000)},
			{Script: "(assert false)", Options: "(set-option :smt.no_such_option 1)"},
			{Probes: []string{"missing"}},
		} {
			query.Budget = budget
			if answer, err := pool.Solve(t.Context(), query); err == nil || answer.Status != Unknown {
				t.Errorf("%.60q: got %+v, %v", query.Script, answer, err)
			}
			if solve(t, pool, bounded(1)).Status != Unsat {
				t.Error("the pool did not recover")
			}
		}
	})
}

func TestMemoryCap(t *testing.T) {
	withEachZ3(t, func(t *testing.T, pool *Pool) {
		pool.Megabytes = 40
		wide := "(declare-const x (_ BitVec 2048))(declare-const y (_ BitVec 2048))(assert (= (bvmul x y) (bvudiv y x)))"
		if answer, err := pool.Solve(t.Context(), Query{Script: wide, Budget: 1 << 40}); !errors.Is(err, ErrMemory) {
			t.Errorf("got %+v, %v", answer, err)
		}
	})
}

func TestBrokenSolvers(t *testing.T) {
	for body, want := range map[string]string{
		"echo broken >&2; exit 7": `exit status 7): "broken"`,
		"echo unsat; kill -9 $$":  "signal: killed",
		"echo hello; sleep 60":    `replied "hello"`,
	} {
		if _, err := open(t, script(t, body)).Solve(t.Context(), bounded(1)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", body, err, want)
		}
	}
	silent := open(t, script(t, "sleep 60"))
	silent.Backstop = 50 * time.Millisecond
	if _, err := silent.Solve(t.Context(), bounded(1)); !errors.Is(err, ErrSilent) {
		t.Errorf("got %v from a silent solver", err)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(20*time.Millisecond, cancel)
	if _, err := open(t, script(t, "sleep 60")).Solve(ctx, bounded(1)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestVersions(t *testing.T) {
	for _, path := range installed(t) {
		if version, err := Z3.Version(t.Context(), path); err != nil || Z3.Check(version, "") != nil {
			t.Errorf("%s: got %q, %v", path, version, err)
		}
	}
	_, missing := Z3.Find(filepath.Join(t.TempDir(), "z3"))
	_, other := Z3.Version(t.Context(), script(t, "echo cvc5 1.0"))
	for _, err := range []error{missing, other, Z3.Check("4.8.9", ""), Z3.Check("4.13.0", "5")} {
		if err == nil || !strings.Contains(err.Error(), "pip install z3-solver") {
			t.Errorf("got %v, want advice", err)
		}
	}
}

func BenchmarkSmallQuery(b *testing.B) {
	for _, path := range installed(b) {
		b.Run(path, func(b *testing.B) {
			pool := open(b, path)
			for n := 0; b.Loop(); n++ {
				solve(b, pool, bounded(n))
			}
		})
	}
}
