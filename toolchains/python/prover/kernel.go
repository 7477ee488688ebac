package prover

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"axbuild/toolchains/coq"
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/lower"
	"axbuild/toolchains/python/program"
)

// An Attempt is an open obligation as a Coq theorem, and what became of it.
type Attempt struct {
	// Obligation is an index into Outcome.Obligations.
	Obligation int
	// Theorem has no Statement if Coq cannot express the obligation. Error then says why.
	coq.Theorem
	coq.Result
}

// Reopened is an outcome with nothing proved, for a prover that must show everything itself.
func Reopened(outcome *program.Outcome) *program.Outcome {
	reopened := *outcome
	if reopened.Obligations = slices.Clone(outcome.Obligations); outcome.Status == program.Holds && len(outcome.Obligations) > 0 {
		reopened.Status = program.Open
	}
	for i := range reopened.Obligations {
		reopened.Obligations[i].Holds = false
	}
	return &reopened
}

// openAttempts names the open obligations by function, kind and place among those of
// that kind. Guesses are counted apart, so that they do not rename what the user wrote.
func openAttempts(id string, outcome *program.Outcome) (attempts []Attempt) {
	_, function := link.Split(id)
	counts := map[string]int{}
	for i, o := range outcome.Obligations {
		kind := string(o.Kind)
		if o.Guessed {
			kind = "inferred"
		}
		if counts[kind]++; !o.Holds {
			name := coq.Identifier(function + "_" + kind + "_" + strconv.Itoa(counts[kind]))
			attempts = append(attempts, Attempt{Obligation: i, Theorem: coq.Theorem{Name: name}})
		}
	}
	return attempts
}

// TheoremNames lists the theorems that would close a function's outcome.
func TheoremNames(id string, outcome *program.Outcome) (names []string) {
	for _, attempt := range openAttempts(id, outcome) {
		names = append(names, attempt.Name)
	}
	return names
}

// Statements states the open obligations of an outcome. It runs no program.
func Statements(unit *program.Unit, outcome *program.Outcome) ([]Attempt, error) {
	if len(outcome.Obligations) == 0 {
		return nil, nil
	}
	lowered, err := relower(unit, outcome)
	if err != nil {
		return nil, err
	}
	return state(lowered, openAttempts(unit.Target, outcome)), nil
}

func state(lowered *lower.Lowered, attempts []Attempt) []Attempt {
	formulas := make([]*logic.Term, len(lowered.Steps))
	for i, step := range lowered.Steps {
		formulas[i] = step.Formula
	}
	for i := range attempts {
		step := lowered.Obligations[attempts[i].Obligation].Step
		var err error
		if attempts[i].Statement, err = coq.State(formulas[:step], formulas[step]); err != nil {
			attempts[i].Error = err.Error()
		}
	}
	return attempts
}

// Theorems lists the attempts that have a statement.
func Theorems(attempts []Attempt) (theorems []coq.Theorem) {
	for _, attempt := range attempts {
		if attempt.Statement != "" {
			theorems = append(theorems, attempt.Theorem)
		}
	}
	return theorems
}

// Certify gives Coq the open obligations of an outcome, with scripts in the form of a
// .proofs.v file. It returns the outcome after that, and each statement with Coq's answer.
// The error is a *coq.RejectedError if the scripts do more than prove; any other must not be cached.
func Certify(ctx context.Context, checker coq.Checker, unit *program.Unit, outcome *program.Outcome, scripts string) (*program.Outcome, []Attempt, error) {
	proofs, err := coq.Parse(scripts)
	if err != nil {
		return nil, nil, err
	}
	lowered, err := relower(unit, outcome)
	if err != nil {
		return nil, nil, err
	}
	attempts := state(lowered, openAttempts(unit.Target, outcome))
	results, err := checker.Check(ctx, Theorems(attempts), proofs)
	if err != nil {
		return nil, nil, err
	}
	obligations, hints := slices.Clone(outcome.Obligations), map[int]string{}
	for i := range attempts {
		a := &attempts[i]
		if a.Statement != "" {
			a.Result, results = results[0], results[1:]
		}
		obligations[a.Obligation].Holds, hints[a.Obligation] = a.Proved, a.hint()
	}
	after := revised(outcome, lowered, obligations, hints)
	after.Overran = slices.ContainsFunc(attempts, func(a Attempt) bool { return a.Overran })
	return after, attempts, nil
}

func (a Attempt) hint() string {
	switch {
	case a.Statement == "":
		return a.Error
	case a.Written:
		return fmt.Sprintf("Coq does not accept the proof of `%s`: %s", a.Name, a.Error)
	}
	return fmt.Sprintf("Coq needs a written proof of `%s`; `axbuild explain --coq` shows the statement", a.Name)
}
