package coq

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"axbuild/toolchains/logic"
)

func checker(t *testing.T) Checker {
	t.Helper()
	path, err := Tool.Find("")
	if err != nil {
		t.Fatal(err)
	}
	return Checker{Path: path, Limit: 10 * time.Minute}
}

func check(t *testing.T, c Checker, theorems []Theorem, text string) []Result {
	t.Helper()
	proofs, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	results, err := c.Check(t.Context(), theorems, proofs)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func TestOnlyProofsOfTheStatementCount(t *testing.T) {
	t.Parallel()
	results := check(t, checker(t), []Theorem{
		{"automatic", "forall x : Z, x < x + 1"}, {"classical", "True"}, {"restated", "False"},
		{"written", "0 < 1"}, {"wrong", "forall x : Z, x < x * x"},
	}, `
		From Coq Require Import Psatz.
		Theorem classical : Statement.classical. Proof. exact (let _ := ClassicalDedekindReals.sig_forall_dec in I). Qed.
		Definition False := True.
		Theorem restated : False. Proof. exact I. Qed.
		Lemma helper : 0 < 1. Proof. lia. Qed.
		Theorem written : Statement.written. Proof. { exact helper. } Qed.`)
	for i, want := range []string{"", "not closed", "does not have the statement", "", "no automatic proof"} {
		if results[i].Proved != (want == "") || !strings.Contains(results[i].Error, want) {
			t.Errorf("theorem %d: got %+v, want %q", i, results[i], want)
		}
	}
}

func TestRunningOutOfTimeProvesNothing(t *testing.T) {
	t.Parallel()
	c := checker(t)
	c.Limit = time.Millisecond
	if got := check(t, c, []Theorem{{"slow", "True"}}, "")[0]; got.Proved || !got.Overran {
		t.Errorf("got %+v", got)
	}
}

func TestCommandsAreRejected(t *testing.T) {
	const open = "Theorem t : True.\n"
	for _, text := range []string{
		"\nAxiom a : False.", "\nParameter a : False.", "\nUnset Guard Checking.", "\nUnset Universe Checking.", "\nLoad other.",
		"\nRequire Import Classical.", "\nRequire Extraction.", "\nFrom Mine Require Import Lia.", "\nModule Statement.", "\nEnd Statement.",
		"\nDeclare ML Module \"x\".", "\nNotation x := True.", "\nReset Initial.", "\n#[bypass_check(guard)] Fixpoint f (n : nat) : False := f n.",
		"\nDefinition d : False.", "\nLemma t : True.", "\n(* open", "\nLemma t : True", "\nDefinition d := 1.\u00a0Axiom a : False.",
		"Definition d := 1.\nDefinition d := 2.", "Definition d := 1.(* \" *)\nAxiom a : False. (* \" *)",
		open + "Admitted.", open + "Abort.", open + "Proof I.", open + "Axiom a : False. Qed.", open + "- + Axiom a : False. Qed.",
		open + "1: { Unset Guard Checking. } Qed.", open + "{ auto. }Axiom a : False. Qed.", open + "auto... Axiom a : False. Qed.",
		open + "#[local] Axiom a : False. Qed.", open + "Time Qed.",
	} {
		_, err := Parse(text)
		if rejected, ok := errors.AsType[*RejectedError](err); !ok || rejected.Line != 2 {
			t.Errorf("%q: got %v, want a rejection of line 2", text, err)
		}
	}
}

func TestExcerptHasOnlyWhatIsNeeded(t *testing.T) {
	proofs, err := Parse("\uFEFFLemma a : True. (* é (* nested *) *) Proof.\r\n\tauto. Qed.\r\n" +
		"Lemma b : True. auto. Qed. Ltac by_a := exact a. Theorem c : True. by_a. Qed. Theorem d : True. exact b. Qed.")
	if err != nil {
		t.Fatal(err)
	}
	const want = "Lemma a : True.\nProof.\nauto.\nQed.\nLtac by_a := exact a.\nTheorem c : True.\nby_a.\nQed."
	if got := proofs.Excerpt([]string{"c", "absent"}); got != want {
		t.Errorf("got %q", got)
	}
}

func TestTextIsLeftOutOfAssumptionsAndRefusedInGoals(t *testing.T) {
	b := logic.NewBuilder()
	x := b.Function("fun", logic.Int)
	b.Attach(x, b.Le(b.Int(-1), x))
	aboutText := b.Eq(x, b.Op("str.len", logic.Int, b.Function("s", logic.String)))
	got, err := State([]*logic.Term{b.And(aboutText, b.Lt(x, b.Int(5)))}, b.Le(x, b.Int(4)))
	if want := "forall (fun_1 : Z),\n(-1) <= fun_1 ->\nfun_1 < 5 ->\nfun_1 <= 4"; got != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	for _, goal := range []*logic.Term{aboutText, b.Le(b.Op("div", logic.Int, x, x), x)} {
		if got, err := State(nil, goal); err == nil {
			t.Errorf("stated %q", got)
		}
	}
}

func TestStatementsAreLinear(t *testing.T) {
	b := logic.NewBuilder()
	k := b.NewVariable("k", logic.Int)
	term := k
	for range 100 {
		term = b.Ite(b.Le(term, b.Int(7)), b.Mul(term, term), term)
	}
	if got, err := State(nil, b.Forall([]*logic.Term{k}, b.Le(k, term))); err != nil || len(got) > 20_000 {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}

// A sample is a closed term that the Builder has not simplified, and its value; a bool's is 0 or 1.
type sample struct {
	term  *logic.Term
	value int
}

func random(b *logic.Builder, r *rand.Rand, sort logic.Sort, depth int) sample {
	truth := func(t *logic.Term, holds bool) sample { return sample{t, map[bool]int{true: 1}[holds]} }
	if depth == 0 {
		n := r.IntN(9) - 4
		return map[logic.Sort]sample{logic.Int: {b.Int(n), n}, logic.Bool: truth(b.Bool(n > 0), n > 0)}[sort]
	}
	part := func(sort logic.Sort) sample { return random(b, r, sort, depth-1) }
	x, y, p, q := part(logic.Int), part(logic.Int), part(logic.Bool), part(logic.Bool)
	op := func(name string, args ...*logic.Term) *logic.Term { return b.Op(name, sort, args...) }
	remainder := (x.value%3 + 3) % 3
	var choices []sample
	if sort == logic.Int {
		choices = []sample{
			{op("+", x.term, y.term), x.value + y.value}, {op("-", x.term, y.term), x.value - y.value}, {op("*", x.term, y.term), x.value * y.value},
			{op("mod", x.term, b.Int(3)), remainder}, {op("div", x.term, b.Int(3)), (x.value - remainder) / 3},
		}
	} else {
		choices = []sample{
			truth(op("<=", x.term, y.term), x.value <= y.value), truth(op("=", x.term, y.term), x.value == y.value),
			truth(op("=", p.term, q.term), p.value == q.value), {op("not", p.term), 1 - p.value},
			{op("and", p.term, q.term), p.value & q.value}, {op("or", p.term, q.term), p.value | q.value},
			{op("or", op("not", p.term), q.term), (1 - p.value) | q.value},
		}
		x, y = q, part(logic.Bool)
	}
	choices = append(choices, sample{op("ite", p.term, x.term, y.term), []int{y.value, x.value}[p.value]})
	return choices[r.IntN(len(choices))]
}

func TestCoqReadsTermsAsSolversDo(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(1, 2))
	var theorems []Theorem
	var proofs strings.Builder
	for i := range 60 {
		b := logic.NewBuilder()
		formula := random(b, r, logic.Bool, 3)
		if formula.value == 0 {
			formula.term = b.Op("not", logic.Bool, formula.term)
		}
		statement, err := State(nil, formula.term)
		if err != nil {
			t.Fatal(err)
		}
		theorems = append(theorems, Theorem{fmt.Sprint("t", i), statement})
		fmt.Fprintf(&proofs, "Theorem t%d : Statement.t%[1]d. vm_compute. intuition (try discriminate; try lia). Qed.\n", i)
	}
	for i, result := range check(t, checker(t), theorems, proofs.String()) {
		if !result.Proved {
			t.Fatalf("%s: %s", theorems[i].Statement, result.Error)
		}
	}
}
