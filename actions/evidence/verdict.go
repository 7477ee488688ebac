// Package evidence turns what was found for each function into verdicts, along
// the graph of which proof relies on which contract. It runs no solver.
package evidence

import "axbuild/toolchains/python/program"

// A Verdict is the answer for one function.
type Verdict string

// The verdicts, as reports spell them.
const (
	Proved      Verdict = "proved"
	Assumed     Verdict = "assumed"
	Conditional Verdict = "conditional"
	Refuted     Verdict = "refuted"
	Unknown     Verdict = "unknown"
	Unsupported Verdict = "unsupported"
	Invalid     Verdict = "invalid"
)

// Verdicts lists them all, in the order in which summaries count them.
func Verdicts() []Verdict {
	return []Verdict{Proved, Assumed, Conditional, Refuted, Unknown, Unsupported, Invalid}
}

// Meaning says in a sentence what the verdict claims.
func (v Verdict) Meaning() string {
	return map[Verdict]string{
		Proved:      "Every well-typed call that meets the precondition ends, and keeps the contract.",
		Assumed:     "The contract is an axiom: it is taken on trust, and nothing checks it.",
		Conditional: "Its own proof holds, but relies on the contract of a function that is not proved.",
		Refuted:     "A call that meets the precondition broke the contract on CPython, or the units do not match.",
		Unknown:     "There is neither a proof nor a confirmed counterexample.",
		Unsupported: "It uses something that has no model, so it was not proved.",
		Invalid:     "The contract is malformed, or its precondition can never hold.",
	}[v]
}

// Passes reports whether a build accepts the verdict, and other proofs may rest on it.
func (v Verdict) Passes() bool {
	return v == Proved || v == Assumed
}

// IsFault reports whether something is known to be wrong, in the code or in the contract.
func (v Verdict) IsFault() bool {
	return v == Refuted || v == Invalid
}

// Judge is the verdict rule. The status is the prover's; broken says that
// CPython or the units check showed a fault; and supported, that everything
// which the proof relies on passes.
func Judge(status program.Status, broken, supported bool) Verdict {
	switch {
	case status == program.Invalid:
		return Invalid
	case broken:
		return Refuted
	case status == program.Unsupported:
		return Unsupported
	case status != program.Holds && status != program.Assumed:
		return Unknown
	case !supported:
		return Conditional
	case status == program.Assumed:
		return Assumed
	}
	return Proved
}
