package prove

import (
	"fmt"
	"slices"

	"axbuild/engine/codec"
	"axbuild/engine/memo"
	"axbuild/toolchains/python/program"
)

// An answer is what the caches keep of a proof.
type answer struct {
	Outcome program.Outcome
	// Fault says why there is no outcome: the solver or the prover broke.
	Fault string
}

// readAnswer decodes a function's result. It clears an audit's objection to one that claims
// the same as before, since a solver's count and its models can vary with what its process did earlier.
func readAnswer(result *memo.Result, id string) (answer, error) {
	got, err := codec.Decode[answer](result.Data)
	if err != nil {
		return answer{}, fmt.Errorf("the cached proof of %s cannot be read: %w", id, err)
	}
	if result.Wrong {
		former, err := codec.Decode[answer](result.Former)
		result.Wrong = err != nil || !claimTheSame(&former.Outcome, &got.Outcome)
	}
	return got, nil
}

// claimTheSame compares what verdicts and later provers take on trust. Candidates are not among that: they are replayed.
func claimTheSame(a, b *program.Outcome) bool {
	return a.Status == b.Status && slices.Equal(a.Relies, b.Relies) && slices.Equal(a.Axioms, b.Axioms) &&
		slices.Equal(shown(a), shown(b))
}

// shown lists the obligations that hold, but for those of the clauses that the prover guessed.
func shown(outcome *program.Outcome) []program.Obligation {
	return slices.DeleteFunc(slices.Clone(outcome.Obligations), func(o program.Obligation) bool { return !o.Holds || o.Guessed })
}
