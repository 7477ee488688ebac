// Package mutation measures how much a contract says. It makes small wrong
// versions of a proved function, and finds those that keep the contract too.
//
// CPython goes first, since one call that breaks the contract settles a mutant.
// The solver then suggests inputs for the rest, and last tries to prove those that differ.
package mutation

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync/atomic"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/prover"
	"axbuild/toolchains/python/runtime"
	"axbuild/toolchains/python/syntax"
)

// DefaultLimit is how many mutants of a function are judged.
const DefaultLimit = 200

// batch is how many mutants share one interpreter and its inputs.
const batch = 24

// A Fate is what came of a mutant.
type Fate string

// The fates, as reports spell them.
const (
	// Rejected: on CPython, a call breaks one of the function's own clauses or asserts.
	Rejected Fate = "rejected"
	// Survives: it is proved to keep the contract, and on CPython it differs from the real function.
	Survives Fate = "survives"
	// Undecided: it is not proved, but no call was found to reject it.
	Undecided Fate = "undecided"
	// Crashes and Diverges are faults that any contract would reject.
	Crashes  Fate = "crashes"
	Diverges Fate = "diverges"
	// Same: no input was found on which it differs.
	Same Fate = "same"
)

// A Mutant is the function with one node replaced.
type Mutant struct {
	Node        int32
	Replacement string
	Fate        Fate
	// Call shows the fate. If the mutant only differs there, Original and Ending say how the two end.
	Call, Original, Ending string
	// Why says what left it Undecided.
	Why string
}

// A Result lists the mutants in source order.
type Result struct {
	Mutants []Mutant
	// Omitted counts those past the limit.
	Omitted int
	// Volatile forbids caching.
	Volatile bool
}

// Count is the number of mutants with a fate.
func (r *Result) Count(fate Fate) (count int) {
	for _, m := range r.Mutants {
		if m.Fate == fate {
			count++
		}
	}
	return count
}

// A Subject is a proved function, with the programs that judge its mutants.
type Subject struct {
	// Unit is what the prover saw, and Whole is the replay unit.
	Unit, Whole *program.Unit
	Budget      int64
	Hunt        bool
	Prover      *prover.Prover
	Python      *runtime.Replayer
	// Parallel calls do for each index below count.
	Parallel func(count int, do func(i int) error) error
}

// A suspect is a mutant that is being judged.
type suspect struct {
	edit
	// body has the real one's invariants and lemmas, and bare has none.
	body, bare *node
	trial      runtime.Trial
	// leads are inputs from the solver that CPython has yet to try.
	leads  []program.Candidate
	proved bool
	why    string
}

type judge struct {
	Subject
	ctx      context.Context
	seeds    []program.Candidate
	volatile atomic.Bool
}

// Judge makes at most so many mutants, spread over the body, and gives each its fate.
func Judge(ctx context.Context, s Subject, limit int) (Result, error) {
	edits := editsOf(s.Whole)
	suspects := make([]*suspect, min(len(edits), limit))
	for i := range suspects {
		e := edits[i*len(edits)/len(suspects)]
		body := e.apply(s.Whole.Functions[s.Whole.Target].Body)
		suspects[i] = &suspect{edit: e, body: body, bare: withoutProof(body)}
	}
	j := &judge{Subject: s, ctx: ctx}
	if err := j.judge(suspects); err != nil {
		return Result{}, err
	}
	result := Result{Omitted: len(edits) - len(suspects), Volatile: j.volatile.Load()}
	for _, m := range suspects {
		result.Mutants = append(result.Mutants, m.conclude())
	}
	return result, nil
}

func (j *judge) note(volatile bool) {
	if volatile {
		j.volatile.Store(true)
	}
}

func (j *judge) judge(suspects []*suspect) error {
	if len(suspects) == 0 {
		return nil
	}
	seeds, overran, err := j.Prover.Inputs(j.ctx, j.Unit, j.Budget)
	if j.seeds = seeds; err != nil {
		return err
	}
	j.note(overran)
	if err := j.run(suspects); err != nil {
		return err
	}
	for _, ask := range []func(*suspect) error{j.seekDifference, j.seekBreach, j.prove} {
		if err := j.Parallel(len(suspects), func(i int) error { return ask(suspects[i]) }); err != nil {
			return err
		}
		if err := j.run(slices.DeleteFunc(slices.Clone(suspects), func(m *suspect) bool { return len(m.leads) == 0 })); err != nil {
			return err
		}
	}
	return nil
}

// run tries mutants on CPython.
func (j *judge) run(suspects []*suspect) error {
	batches := slices.Collect(slices.Chunk(suspects, batch))
	return j.Parallel(len(batches), func(i int) error { return j.runBatch(batches[i]) })
}

func (j *judge) runBatch(suspects []*suspect) error {
	request := runtime.Request{Unit: j.Whole, Hunt: j.Hunt}
	var bodies []*node
	for _, m := range suspects {
		bodies, request.Candidates = append(bodies, m.bare), append(request.Candidates, m.leads...)
	}
	request.Candidates = append(request.Candidates, j.seeds...)
	found, err := j.Python.Try(j.ctx, request, bodies)
	if err != nil {
		return err
	}
	if len(found.Trials) != len(suspects) && len(suspects) > 1 {
		// One of them stopped the interpreter.
		return j.Parallel(len(suspects), func(i int) error { return j.runBatch(suspects[i : i+1]) })
	}
	j.note(found.Volatile)
	for i, m := range suspects {
		if m.leads = nil; i < len(found.Trials) && weight(found.Trials[i].Fate) > weight(m.trial.Fate) {
			m.trial = found.Trials[i]
		} else if m.trial.Fate == "" {
			m.trial.Fate = runtime.Untried
		}
		if m.trial.Fate == runtime.Untried {
			m.why = "it could not be run: " + found.Detail
		}
	}
	return nil
}

// weight keeps a later trial, on other inputs, from undoing what an earlier one showed.
func weight(fate runtime.Fate) int {
	return slices.Index([]runtime.Fate{runtime.Untried, runtime.Same, runtime.Differs, runtime.Breaks, runtime.Diverges, runtime.Crashes}, fate)
}

func (j *judge) seek(m *suspect, unit *program.Unit) error {
	leads, overran, err := j.Prover.Seek(j.ctx, unit, j.Budget)
	m.leads = leads
	j.note(overran)
	return err
}

// seekDifference looks for an input that tells apart a mutant which has so far done just what the real body does.
func (j *judge) seekDifference(m *suspect) error {
	if m.trial.Fate != runtime.Same {
		return nil
	}
	if unit := mimicking(j.Whole, m.bare); unit != nil {
		return j.seek(m, unit)
	}
	return j.seek(m, doubting(j.Whole, m.edit))
}

func (j *judge) seekBreach(m *suspect) error {
	if m.trial.Fate != runtime.Same && m.trial.Fate != runtime.Differs {
		return nil
	}
	return j.seek(m, withBody(j.Whole, m.bare))
}

// prove tries the real body's proof on a mutant that differs, and then one with inferred invariants alone.
func (j *judge) prove(m *suspect) error {
	if m.trial.Fate != runtime.Differs {
		return nil
	}
	for _, body := range slices.Compact([]*node{m.body, m.bare}) {
		outcome, err := j.Prover.Prove(j.ctx, withBody(j.Unit, body), j.Budget)
		if err != nil {
			return err
		}
		j.note(outcome.Overran)
		if m.proved = outcome.Status == program.Holds; m.proved {
			m.leads = nil
			return nil
		}
		m.leads, m.why = append(m.leads, outcome.Candidates...), cmp.Or(m.why, "it is not proved: "+outcome.Failures[0].Message)
	}
	return nil
}

func (m *suspect) conclude() Mutant {
	mutant := Mutant{
		Node: m.old.ID, Replacement: strings.TrimSpace(syntax.Print(m.new)),
		Call: m.trial.Call, Original: m.trial.Original, Ending: m.trial.Mutant,
	}
	switch fate := m.trial.Fate; {
	case m.proved:
		mutant.Fate = Survives
	case fate == runtime.Differs, fate == runtime.Untried:
		mutant.Fate, mutant.Why = Undecided, cmp.Or(m.why, "it is not proved")
	default:
		mutant.Fate = map[runtime.Fate]Fate{runtime.Breaks: Rejected, runtime.Crashes: Crashes, runtime.Diverges: Diverges, runtime.Same: Same}[fate]
	}
	return mutant
}
