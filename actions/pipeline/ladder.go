package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"axbuild/actions/prove"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	"axbuild/engine/memo"
	"axbuild/toolchains/coq"
	pylink "axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/prover"
)

// Provers is a target's choice of provers.
type Provers struct {
	// Chosen is false in a target that leaves the choice to the others that hold its files.
	Chosen    bool
	CVC5, Coq bool
	// Kernel says that only Coq's proofs count.
	Kernel bool
}

func (p Provers) and(other Provers) Provers {
	return Provers{true, p.CVC5 || other.CVC5, p.Coq || other.Coq, p.Kernel || other.Kernel}
}

// resolveLadders gives the files that have more provers than Z3. Where targets share
// a file, those that are wanted decide, and it gets all that any of them asks for.
func (c *call) resolveLadders() map[string]prove.Ladder {
	if !slices.ContainsFunc(c.Targets, func(t Target) bool { return t.Provers.CVC5 || t.Provers.Coq }) {
		return nil
	}
	byWanted := map[bool]map[string]Provers{true: {}, false: {}}
	for _, t := range c.Targets {
		for _, file := range t.Files {
			if t.Provers.Chosen {
				byWanted[t.Wanted][file] = byWanted[t.Wanted][file].and(t.Provers)
			}
		}
	}
	chosen := byWanted[false]
	maps.Copy(chosen, byWanted[true])
	ladders := map[string]prove.Ladder{}
	for file, p := range chosen {
		ladder := prove.Ladder{Kernel: p.Kernel}
		if p.CVC5 {
			ladder.CVC5 = cmp.Or(c.CVC5, Solver{Kind: prove.CVC5})
		}
		if p.Coq {
			ladder.Coq = cmp.Or(c.Coq, Solver{Kind: prove.Coq})
		}
		if ladder != (prove.Ladder{}) {
			ladders[file] = ladder
		}
	}
	return ladders
}

// ladderOf digests a file's choice of later provers and its written proofs. It is empty for Z3 alone.
func (s *Session) ladderOf(c *graph.Context, file string) (string, error) {
	ladder, ok := s.call.settings.Ladders[file]
	if !ok {
		return "", nil
	}
	var proofs graph.File
	var err error
	if ladder.Coq.Kind == prove.Coq {
		proofs, err = s.graph.Files.Get(c, prove.ProofsOf(file))
	}
	return digest.OfParts(fmt.Sprint(ladder.CVC5.Kind, ladder.Coq.Kind, ladder.Kernel), string(proofs.Data)).Short(), err
}

// mayClimbWith reports whether a later prover of this request may be started.
func (c *call) mayClimbWith(solver Solver) bool {
	return solver.Program == "" || c.Trusted && (solver == c.CVC5 || solver == c.Coq)
}

func jobOf(entry *pylink.Entry) prove.Job {
	return prove.Job{ID: entry.ID, Digest: entry.Digest, Unit: entry.Unit}
}

// climb lets the later provers settle a finding, and returns the outcome that they leave.
func (s *Session) climb(c *graph.Context, f *finding, entry *pylink.Entry, proof *prove.Result, o options) (*program.Outcome, error) {
	if o.Ladder == (prove.Ladder{}) || f.Claim.Broken || proof.Fault != "" {
		return &proof.Outcome, nil
	}
	ascent, err := s.prove.Climb(c, jobOf(entry), *proof, o.Prove, o.Ladder)
	if err != nil {
		return nil, err
	}
	s.call.note(func() {
		for _, rung := range ascent.Rungs {
			if s.call.origins[entry.ID] != Ran || rung.Origin != memo.Remote {
				s.call.noteResult(entry.ID, rung)
			}
		}
	})
	faults := slices.DeleteFunc(slices.Clone(f.Failures), func(f program.Failure) bool { return f.Kind != KindInternal })
	f.Claim.Status, f.Failures = ascent.Outcome.Status, slices.Concat(ascent.Outcome.Failures, faults)
	if f.Prover = strings.Join(ascent.Provers, ", "); f.Claim.Status == program.Holds {
		f.Note = ""
		return ascent.Outcome, nil
	}
	for _, fault := range ascent.Faults {
		f.addFault("the proof did not finish: " + fault)
	}
	return ascent.Outcome, nil
}

// CoqScript returns a Coq file that states what the solvers leave open in one function, or everything if that is nothing.
func (s *Session) CoqScript(ctx context.Context, request Request, id string) (script string, err error) {
	err = s.run(ctx, request.Only(id), proving, func(c *graph.Context) error {
		entry, err := s.entry(c, id)
		if err != nil {
			return err
		}
		o := s.call.settings.of(fileOf(id))
		proofs, err := s.proveAll(c, fileOf(id), []*pylink.Entry{entry}, o.Prove)
		if err != nil {
			return err
		} else if proofs[0].Fault != "" {
			return &ToolError{Err: errors.New(proofs[0].Fault)}
		}
		outcome, err := s.prove.ForCoq(c, jobOf(entry), proofs[0], o.Prove, o.Ladder)
		if err != nil {
			return err
		}
		return graph.Guard(func() (err error) {
			script, err = coqScript(entry.Unit(), outcome)
			return err
		})
	})
	return script, err
}

func coqScript(unit *program.Unit, outcome *program.Outcome) (string, error) {
	if len(outcome.Obligations) == 0 && len(outcome.Failures) > 0 {
		return "", errors.New(outcome.Failures[0].Message)
	}
	if outcome.Status == program.Holds {
		outcome = prover.Reopened(outcome)
	}
	attempts, err := prover.Statements(unit, outcome)
	script := coq.Template(prover.Theorems(attempts))
	for _, attempt := range attempts {
		if attempt.Statement == "" {
			script += "\n(* " + attempt.Name + " has no statement: " + attempt.Error + " *)\n"
		}
	}
	return script, err
}
