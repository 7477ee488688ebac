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
