package pipeline

import (
	"axbuild/actions/prove"
	"axbuild/engine/source"
)

// A Request says what to verify, and with what.
type Request struct {
	// Source holds the files; nil means the disk under the session's root.
	Source source.Source
	// Sources lists all the verified .py and .pyi files, whichever targets are built.
	Sources []string
	// Unread lists the modules that Python can import but that are left out, as they may hide others.
	Unread []string
	// ImportRoots are folders; "." is the root.
	ImportRoots []string
	// Targets should hold every verifying target of the workspace, so that a
	// function has the same budget whether it is asked for or relied on.
	Targets []Target
	// Solver is for the files whose target names none.
	Solver Solver
	// CVC5 and Coq are zero for the programs on PATH.
	CVC5, Coq Solver
	// Trusted lets the workspace choose those two programs, and lets Coq run its written proofs.
	Trusted bool
	// Python is the program that replays counterexamples; empty means the one on PATH.
	Python string

	// All also checks the functions that have no contract.
	All bool
	// Shard narrows the wanted files. What their functions rely on is still proved.
	Shard Shard
	// Hunt lets replay import modules, and look for bugs in unsupported functions.
	Hunt bool
	// Jobs is the number of workers, or 0 for one a core.
	Jobs int
	// Everything lists in the report the functions that pass too, which costs time in a large workspace.
	Everything bool
	// Shown lists wanted functions that the report is to have even if they pass, with what they rely on. A few cost little.
	Shown []string
	// Progress, if set, is called from any goroutine but never from two at once.
	Progress func(Progress)
}

// A Target is a group of files with the options that they are proved under.
// Where targets share a file, a wanted one decides, and then the larger budget.
type Target struct {
	Label string
	// Files that are not in Sources, such as tests, affect no other file's verdicts.
	Files []string
	// Functions, if not empty, narrows the target to these ids, with or without a contract.
	Functions []string
	// Wanted says that the target is to be built.
	Wanted bool
	// All is Request.All for this target alone.
	All bool
	// Budget is in the solver's resource units, or 0 for the default.
	Budget  int64
	Solver  Solver
	Provers Provers
}

// A Solver says which program to use as a prover.
type Solver = prove.Solver

// Progress is the state of a running build.
type Progress struct {
	// Files counts the files whose functions are settled, of TotalFiles that were asked for.
	Files, TotalFiles int
	// Testing says that the proofs are done, and that those two count the functions that Assure tests.
	Testing bool
	// Ran counts the proofs that were not in a cache, and have been started.
	Ran int
	// Current is the function that was last given to the prover.
	Current string
}

// A ToolError says that a solver is missing or unusable.
type ToolError = prove.ToolError

// A NoFunctionError says that an id names no function.
type NoFunctionError struct {
	ID string
	// Known lists the ids in the same file.
	Known []string
}

func (e *NoFunctionError) Error() string { return "there is no function " + e.ID }
