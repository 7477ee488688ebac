// Package differential checks the model of Python against CPython.
//
// Test does so for one of the user's functions. The package's own tests also make random
// expressions and programs, as docs/fuzzing.md describes.
package differential

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"axbuild/toolchains/python/lower"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/prover"
	"axbuild/toolchains/python/runtime"
)

// DefaultRuns is how many calls of a function are compared.
const DefaultRuns = 32

const (
	// mostUndecided is how often the solver may fail on one encoding before it is spared the rest.
	mostUndecided = 4
	mostShrinks   = 60
)

// A Subject is a function to test, with the programs that test it.
type Subject struct {
	// Unit is what the prover saw, and Whole is the replay unit.
	Unit, Whole *program.Unit
	// Lowering is from the proof's outcome, and Holds says that the proof went through.
	Lowering program.Lowering
	Holds    bool
	Budget   int64
	Hunt     bool
	Prover   *prover.Prover
	Python   *runtime.Replayer
}

// A Result counts the calls that CPython made, by what the model said of them.
type Result struct {
	// Exact calls end as the proof's own encoding says they must. Expanded calls
	// do so once its loops are unrolled and its callees' bodies are read.
	Exact, Expanded int
	// Allowed calls end in one of several ways that the model allows.
	Allowed int
	// Uncompared calls were run, but the model or the solver says nothing of them.
	Uncompared int
	// Gaps says why calls were only Allowed or Uncompared, or why there were none.
	Gaps []Gap
	// Breach is a call that broke the contract, if any did.
	Breach   string
	Mismatch *Mismatch
	// Volatile forbids caching.
	Volatile bool
}

// A Gap is one reason why some calls were not compared in full.
type Gap struct {
	Why   string
	Calls int
}

// A Mismatch is a call on which the model rules out what CPython does.
type Mismatch struct {
	Call, CPython, Model string
}

// Calls is how many were run.
func (r *Result) Calls() int { return r.Exact + r.Expanded + r.Allowed + r.Uncompared }

// An encoding is one way to lower the function.
type encoding struct {
	unit      *program.Unit
	options   lower.Options
	undecided int
}

type tester struct {
	Subject
	Result
	ctx     context.Context
	request runtime.Request
	runs    int
	// encodings starts with the proof's own.
	encodings []*encoding
}

// Test runs a function on at most so many inputs, and puts each run to the model.
func Test(ctx context.Context, s Subject, runs int) (Result, error) {
	t := &tester{Subject: s, ctx: ctx, runs: runs, encodings: encodings(s)}
	seeds, overran, err := s.Prover.Inputs(ctx, s.Unit, s.Budget)
	if err != nil {
		return Result{}, err
	}
	t.request, t.Volatile = runtime.Request{Unit: s.Whole, Candidates: seeds, Hunt: s.Hunt}, overran
	err = t.test()
	return t.Result, err
}

// encodings adds to the proof's own those that follow loops and calls, which it knows only by invariants and contracts.
func encodings(s Subject) []*encoding {
	all := []*encoding{{unit: s.Unit, options: prover.OptionsOf(s.Lowering)}}
	unit, expand := s.Whole, true
	expanded := lower.Lower(unit, lower.Options{Unroll: 1, Expand: true})
	if expanded.Refusal != nil {
		unit, expand = s.Unit, false
	}
	all = append(all, &encoding{unit: unit, options: lower.Options{Unroll: 4, Small: true, Expand: expand}})
	return append(all, &encoding{unit: unit, options: lower.Options{Unroll: 12, Expand: expand}})
}

func (t *tester) observe(trail []int) (runtime.Observation, error) {
	seen, err := t.Python.Observe(t.ctx, t.request, t.runs, trail)
	t.Volatile = t.Volatile || seen.Volatile
	return seen, err
}

func (t *tester) test() error {
	seen, err := t.observe(nil)
	if err != nil {
		return err
	}
	gaps := map[string]int{}
	if len(seen.Runs) == 0 {
		gaps[seen.Detail] = 0
	}
	for i := range seen.Runs {
		run := &seen.Runs[i]
		if run.Breach != "" {
			t.Breach = cmp.Or(t.Breach, run.Call)
		}
		found, by, err := t.compare(run)
		switch {
		case err != nil:
			return err
		case found.Agreement == prover.Differs:
			return t.shrink([]int{i}, run, found, by)
		case found.Agreement == prover.Exact && by == t.encodings[0]:
			t.Exact++
		case found.Agreement == prover.Exact:
			t.Expanded++
		case found.Agreement == prover.Allowed:
			t.Allowed++
			gaps[found.Why]++
		default:
			t.Uncompared++
			gaps[found.Why]++
		}
	}
	for _, why := range slices.Sorted(maps.Keys(gaps)) {
		t.Gaps = append(t.Gaps, Gap{why, gaps[why]})
	}
	return nil
}

// compare tries the encodings in turn until one settles the run, and gives the most telling answer.
func (t *tester) compare(run *program.Run) (best prover.Comparison, by *encoding, err error) {
	best.Why = prover.OverBudget
	for _, e := range t.encodings {
		if e.undecided >= mostUndecided {
			continue
		}
		found, err := t.put(run, e)
		if err != nil {
			return found, nil, err
		}
		if found.Why == prover.OverBudget {
			e.undecided++
		}
		if found.Agreement > best.Agreement || found.Agreement == prover.Allowed {
			best, by = found, e
		}
		if best.Agreement >= prover.Exact {
			break
		}
	}
	return best, by, nil
}

func (t *tester) put(run *program.Run, e *encoding) (prover.Comparison, error) {
	if run.Breach != "" && t.Holds {
		return prover.Comparison{Agreement: prover.Differs, Why: "proves that no call breaks the contract"}, nil
	}
	found, err := t.Prover.Compare(t.ctx, e.unit, e.options, run, t.Budget)
	t.Volatile = t.Volatile || found.Overran
	return found, err
}

// shrink moves to a simpler input for as long as there is one on which the same encoding is wrong.
func (t *tester) shrink(trail []int, run *program.Run, found prover.Comparison, by *encoding) error {
	for progress := true; progress && len(trail) <= mostShrinks; {
		simpler, err := t.observe(trail)
		if err != nil {
			return err
		}
		progress = false
		for i := 0; i < len(simpler.Runs) && !progress; i++ {
			next, err := t.put(&simpler.Runs[i], by)
			if err != nil {
				return err
			}
			if progress = next.Agreement == prover.Differs; progress {
				trail, run, found = append(trail, i), &simpler.Runs[i], next
			}
		}
	}
	t.Mismatch = &Mismatch{Call: run.Call, CPython: run.Ending, Model: found.Why}
	if run.Breach != "" {
		t.Mismatch.CPython += ", which breaks the contract (" + string(run.Breach) + ")"
	}
	return nil
}
