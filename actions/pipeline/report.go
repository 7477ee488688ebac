package pipeline

import (
	"axbuild/actions/evidence"
	"axbuild/toolchains/python/program"
)

// A Report is the result of a build.
type Report struct {
	// Functions lists those that do not pass, or all if Request.Everything is
	// set, by file and then in source order. Besides what was asked for it has
	// what those proofs rely on.
	Functions []Function
	// Errors lists the faults of the wanted files that belong to no function.
	Errors []FileError
	// Verdicts and Origins count all the functions, listed or not.
	Verdicts map[evidence.Verdict]int
	Origins  map[Origin]int
	// Axioms lists all that any verdict rests on, sorted.
	Axioms []string
	// Faults lists the times that a solver, an interpreter or axbuild itself
	// failed. Each left one function unknown or one file without verdicts, and nothing in the cache.
	Faults []string
}

// An Origin says where a function's proof came from in this build.
type Origin string

// The origins, as reports spell them.
const (
	Ran    Origin = "ran"
	Local  Origin = "local"
	Remote Origin = "remote"
	None   Origin = "none"
)

// A Function is the verdict on one function, with its grounds.
type Function struct {
	ID      string
	Verdict evidence.Verdict
	Origin  Origin
	// Prover is such as "z3 5.1.0".
	Prover string
	// Axioms lists the stubs and admitted claims that the verdict rests on, sorted.
	Axioms []string
	// BlockedBy lists, for a conditional function, the root causes: those that
	// it relies on, directly or not, and whose own proofs fail. It is sorted.
	BlockedBy []string
	Failures  []Failure
	// Place is the function's name. It is set only if the verdict does not pass.
	Place Place
}

// KindInternal is the kind of a failure that is one of Report.Faults.
const KindInternal program.Kind = "internal"

// A Failure is a program.Failure with its sites found in the files.
type Failure struct {
	Kind program.Kind
	// Place is the clause, or else the code that fails.
	Place Place
	// Via is the call or return that leads to Place, if that is elsewhere; else its File is empty.
	Via     Place
	Message string
	Hint    string
	// Note says why no counterexample was confirmed.
	Note string
	// State shows the values that the solver found, each as "name = value".
	State []string
	// Counterexample is a call that CPython ran.
	Counterexample string
	// Test is as in program.Failure.
	Test string
}

// A Place is a stretch of a file. Lines and columns count from 1, columns in
// characters; the end is just past the last character. Line is 0 for a whole file.
type Place struct {
	File               string
	Line, Column       int
	EndLine, EndColumn int
	// Text is the line that it starts on, as it was parsed, without its line break.
	Text string
}

// A FileError is a fault such as a syntax error.
type FileError struct {
	Place   Place
	Message string
}
