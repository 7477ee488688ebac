package smt

import "testing"

func TestFreshAnswers(t *testing.T) {
	path, err := CVC5.Find("")
	if err != nil {
		t.Fatal(err)
	}
	solve := func(script string, budget int64) (Answer, error) {
		return Fresh{path}.Solve(t.Context(), Query{Script: "(declare-const x Int)" + script, Budget: budget, Probes: []string{"x"}})
	}
	if got, err := solve("(assert (= (+ x 1) 3))", 100_000); err != nil || got.Status != Sat || got.Values[0].Atom != "2" {
		t.Errorf("a model: got %+v, %v", got, err)
	}
	const impossible = "(assert (= (* 2 x) 3))"
	if got, err := solve(impossible, 100_000); err != nil || got.Status != Unsat {
		t.Errorf("no model: got %+v, %v", got, err)
	}
	if got, err := solve(impossible, 1); err != nil || got.Status != Unknown {
		t.Errorf("no budget: got %+v, %v", got, err)
	}
	if got, err := solve("(assert (no-such-operator x))"+impossible, 100_000); err == nil || got.Status != Unknown {
		t.Errorf("a bad script: got %+v, %v", got, err)
	}
}
