package prove

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"axbuild/actions"
	"axbuild/engine/codec"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	"axbuild/engine/memo"
	"axbuild/engine/trace"
	"axbuild/toolchains/coq"
	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/prover"
	"axbuild/toolchains/smt"
)

// ProofsOf is the path of a module's written proofs.
func ProofsOf(module string) string { return strings.TrimSuffix(module, ".py") + coq.ProofsSuffix }

// A Ladder lists the provers that get what Z3 leaves open.
type Ladder struct {
	// CVC5 and Coq are zero if they are not used.
	CVC5, Coq Solver
	// Kernel says that only Coq's proofs count.
	Kernel bool
}

// An Ascent is an outcome on its way up a ladder.
type Ascent struct {
	Outcome *program.Outcome
	// Provers lists the identities of those whose proofs are used.
	Provers []string
	// Rungs has the answer of each action.
	Rungs []memo.Result
	// Faults lists the provers that broke, and how.
	Faults []string
}

// A climb is the work of one Climb.
type climb struct {
	*Action
	Ascent
	c      *graph.Context
	job    Job
	budget int64
}

// A rung is one prover's turn.
type rung struct {
	solver Solver
	// input is what the answer depends on besides the unit and the outcome so far.
	input string
	// written says that the prover would run text from the checkout.
	written bool
	run     func(*graph.Context, *smt.Pool) (*program.Outcome, error)
}

// Climb gives what Z3 left open to each prover of a ladder in turn, each as a cached action.
func (a *Action) Climb(c *graph.Context, job Job, first Result, options Options, ladder Ladder) (Ascent, error) {
	k, err := a.climbSolvers(c, job, first, options, ladder)
	if err == nil && ladder.Coq.Kind == Coq && prover.Worthwhile(k.Outcome) {
		err = k.certify(ladder)
	}
	return k.Ascent, err
}

// ForCoq returns the outcome that Coq would get.
func (a *Action) ForCoq(c *graph.Context, job Job, first Result, options Options, ladder Ladder) (*program.Outcome, error) {
	k, err := a.climbSolvers(c, job, first, options, ladder)
	return k.Outcome, err
}

func (a *Action) climbSolvers(c *graph.Context, job Job, first Result, options Options, ladder Ladder) (*climb, error) {
	outcome := first.Outcome
	outcome.Cost, outcome.Candidates, outcome.Overran = 0, nil, false // no later prover reads them, so they stay out of the keys
	k := &climb{Action: a, Ascent: Ascent{Outcome: &outcome, Provers: []string{first.Prover}}, c: c, job: job, budget: options.Budget}
	if ladder.Kernel {
		if prover.Worthwhile(prover.Reopened(k.Outcome)) {
			k.Outcome, k.Provers = prover.Reopened(k.Outcome), nil
		}
		return k, nil
	}
	budget := strconv.FormatInt(k.budget, 10)
	if prover.Worthwhile(k.Outcome) && prover.Unfinished(k.Outcome) {
		err := k.step(rung{solver: options.Solver, input: budget, run: func(c *graph.Context, pool *smt.Pool) (*program.Outcome, error) {
			return (&prover.Prover{Solver: pool}).Finish(c, job.Unit(), k.Outcome, k.budget)
		}})
		if err != nil {
			return k, err
		}
	}
	if ladder.CVC5.Kind != CVC5 || !prover.Worthwhile(k.Outcome) {
		return k, nil
	}
	return k, k.step(rung{solver: ladder.CVC5, input: budget, run: func(c *graph.Context, pool *smt.Pool) (*program.Outcome, error) {
		return (&prover.Prover{Solver: smt.Fresh{Path: pool.Path}}).Resume(c, job.Unit(), k.Outcome, k.budget)
	}})
}

// A proofFile is a module's written proofs, or why they cannot be used.
type proofFile struct {
	proofs *coq.Proofs
	fault  string
}

func (k *climb) readProofs() (proofFile, error) {
	module, _ := link.Split(k.job.ID)
	path := ProofsOf(module)
	file, err := k.files.Get(k.c, path)
	if err != nil || file.Problem != "" {
		return proofFile{fault: path + " cannot be read: " + file.Problem}, err
	}
	proofs, err := coq.Parse(string(file.Data))
	if rejected, ok := errors.AsType[*coq.RejectedError](err); ok {
		return proofFile{fault: fmt.Sprintf("%s:%d: %s", path, rejected.Line, rejected.Reason)}, nil
	}
	return proofFile{proofs: proofs}, err
}

func (k *climb) certify(ladder Ladder) error {
	file, err := k.readProofs()
	if err != nil || file.fault != "" {
		k.leaveOpen("Coq was not run: " + file.fault)
		return err
	}
	scripts := file.proofs.Excerpt(prover.TheoremNames(k.job.ID, k.Outcome))
	return k.step(rung{solver: ladder.Coq, input: scripts, written: scripts != "", run: func(c *graph.Context, pool *smt.Pool) (*program.Outcome, error) {
		outcome, _, err := prover.Certify(c, coq.Checker{Path: pool.Path}, k.job.Unit(), k.Outcome, scripts)
		return outcome, err
	}})
}

// leaveOpen says why a prover had no turn.
func (k *climb) leaveOpen(why string) {
	outcome := *k.Outcome
	outcome.Failures = slices.Clone(outcome.Failures)
	if len(outcome.Failures) == 0 {
		outcome.Failures = []program.Failure{{
			Kind: outcome.Obligations[0].Kind, Site: program.Site{Symbol: k.job.ID}, Message: "the target requires a proof that Coq has checked",
		}}
	}
	outcome.Failures[0].Hint, k.Outcome = why, &outcome
}

// errNotTrusted stops a rung that may not run here.
var errNotTrusted = errors.New("it would run what the workspace chose, and that needs the user's consent")

func (k *climb) step(r rung) error {
	identity, err := k.Identity(k.c, r.solver)
	var found []memo.Result
	if err == nil {
		key := digest.OfParts("rung", actions.Semantics().Raw(), identity, k.job.Digest.Raw(), string(codec.Encode(k.Outcome)), r.input)
		// The bundle is the function's own, since a module's is fetched and published whole.
		found, err = k.table.Resolve(k.c, k.job.ID+" "+r.solver.Kind.String(), []digest.Digest{key}, func(c *graph.Context, _ int) ([]byte, bool, error) {
			got, err := k.run(c, r, identity)
			return codec.Encode(got), got.Fault != "" || got.Outcome.Overran, err
		})
	}
	if errors.Is(err, errNotTrusted) || errors.Is(err, ErrUnknownSolver) {
		k.c.Transient()
		k.leaveOpen(fmt.Sprintf("%s was not run: %v", r.solver.Kind, errNotTrusted))
		return nil
	} else if err != nil {
		return err
	}
	got, err := readAnswer(&found[0], k.job.ID)
	if err != nil {
		return err
	}
	if k.Rungs = append(k.Rungs, found[0]); got.Fault != "" {
		k.Faults = append(k.Faults, got.Fault)
		return nil
	}
	if countHolding(&got.Outcome) > countHolding(k.Outcome) && !slices.Contains(k.Provers, identity) {
		k.Provers = append(k.Provers, identity)
	}
	k.Outcome, got.Outcome.Overran = &got.Outcome, false
	return nil
}

func (k *climb) run(c *graph.Context, r rung, identity string) (answer, error) {
	if !k.MayStart(r.solver) || r.written && !k.MayRunProofs() {
		return answer{}, errNotTrusted
	}
	pool, err := k.start(c, r.solver, identity)
	if err != nil {
		return answer{}, err
	}
	defer trace.Span(c, r.solver.Kind.String(), k.job.ID)()
	var outcome *program.Outcome
	err = graph.Guard(func() (err error) {
		outcome, err = r.run(c, pool)
		return err
	})
	if err != nil {
		return answer{Fault: err.Error()}, c.Err()
	}
	return answer{Outcome: *outcome}, nil
}

func countHolding(outcome *program.Outcome) (count int) {
	for _, o := range outcome.Obligations {
		if o.Holds {
			count++
		}
	}
	return count
}
