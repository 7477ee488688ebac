package pipeline

import (
	"errors"
	"slices"
	"sync"

	"axbuild/actions/evidence"
	"axbuild/actions/prove"
	"axbuild/actions/replay"
	"axbuild/actions/units"
	"axbuild/engine/graph"
	"axbuild/engine/memo"
	pylink "axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
)

// findings is what prove and replay found for a selection. It holds no key, cost
// or position, so an edit after which a proof still holds stops here.
type findings struct {
	_         struct{} `cbor:",toarray"`
	Functions []finding
	// Faulty says that the file has errors of its own.
	Faulty bool
	// Bug says why there are no Functions: axbuild broke on the file.
	Bug string
}

type finding struct {
	_     struct{} `cbor:",toarray"`
	Claim evidence.Claim
	// Index is the function's place in its file's source order.
	Index    int
	Prover   string
	Failures []program.Failure
	// Note says why no counterexample was confirmed.
	Note string
}

func (s *Session) computeFindings(c *graph.Context, key string) (findings, error) {
	found, err := s.find(c, selection(key))
	if isBug(err) {
		c.Transient()
		return findings{Bug: err.Error()}, nil
	}
	return found, err
}

func isBug(err error) bool {
	_, panicked := errors.AsType[*graph.PanicError](err)
	return panicked
}

func (s *Session) find(c *graph.Context, selected selection) (findings, error) {
	file := selected.file()
	entries, err := s.link.Functions(c, file)
	if err != nil {
		return findings{}, err
	}
	var found findings
	var chosen []*pylink.Entry
	for i := range entries {
		if entry := &entries[i]; selected.selects(entry.ID, checkedByDefault(entry)) {
			chosen = append(chosen, entry)
			found.Functions = append(found.Functions, finding{Index: i})
		}
	}
	if err := s.fill(c, file, found.Functions, chosen); err != nil {
		return findings{}, err
	}
	faults, err := s.link.Parse.Errors.Get(c, file)
	if err != nil {
		return findings{}, err
	}
	found.Faulty = len(faults) > 0
	if _, single := selected.function(); !single {
		s.call.note(func() { s.call.progress.Files++ })
	}
	return found, s.describe(c, file)
}

func (s *Session) fill(c *graph.Context, file string, found []finding, entries []*pylink.Entry) error {
	o, err := s.options.Get(c, file)
	if err != nil {
		return err
	}
	proofs, err := s.proveAll(c, file, entries, o.Prove)
	if err != nil {
		return err
	}
	return c.Parallel(len(entries), func(c *graph.Context, i int) error {
		return s.examine(c, &found[i], entries[i], &proofs[i], o)
	})
}

func (s *Session) proveAll(c *graph.Context, file string, entries []*pylink.Entry, o prove.Options) ([]prove.Result, error) {
	call := s.call
	jobs := make([]prove.Job, len(entries))
	for i, entry := range entries {
		jobs[i] = prove.Job{ID: entry.ID, Digest: entry.Digest, Unit: sync.OnceValue(func() *program.Unit {
			call.note(func() { call.progress.Current = entry.ID; call.progress.Ran++ })
			return entry.Unit()
		})}
	}
	results, err := s.prove.Prove(c, file, jobs, o)
	call.mu.Lock()
	defer call.mu.Unlock()
	for i, result := range results {
		call.noteResult(entries[i].ID, result.Result)
	}
	return results, err
}

func (c *call) noteResult(id string, result memo.Result) {
	switch result.Origin {
	case memo.Ran:
		c.origins[id] = Ran
	case memo.Remote:
		c.origins[id] = Remote
	case memo.Local: // as is every function that the build does not get to
	}
	if result.Audited {
		c.audit.Checked++
	}
	if result.Wrong {
		c.audit.Wrong = append(c.audit.Wrong, id)
	}
}

// examine fills in a finding from the proof, the units check and, if they could say more, a replay and the later provers.
func (s *Session) examine(c *graph.Context, f *finding, entry *pylink.Entry, proof *prove.Result, o options) error {
	unit, outcome := entry.Unit(), &proof.Outcome
	f.Claim = evidence.Claim{
		ID: entry.ID, Status: outcome.Status, Cycle: unit.Functions[entry.ID].Cycle,
		Relies: outcome.Relies, Axioms: outcome.Axioms,
	}
	f.Prover, f.Failures = proof.Prover, outcome.Failures
	if proof.Fault != "" {
		f.addFault("the proof did not finish: " + proof.Fault)
	} else if o.Replay.Wanted(outcome) {
		if err := s.confirm(c, f, outcome.Candidates, o.Replay); err != nil {
			return err
		}
	}
	if _, err := s.climb(c, f, entry, proof, o); err != nil {
		return err
	}
	mismatches, err := units.Check(c, s.table, unit, entry.Digest)
	f.addUnits(mismatches)
	return err
}

func (s *Session) confirm(c *graph.Context, f *finding, candidates []program.Candidate, o replay.Options) error {
	entry, err := s.link.Replay(c, f.Claim.ID)
	if err != nil || entry == nil {
		return err
	}
	result, err := s.replay.Replay(c, replay.Job{ID: entry.ID, Digest: entry.Digest, Unit: entry.Unit, Candidates: candidates}, o)
	switch {
	case result.Fault != "":
		f.addFault("the counterexample could not be run: " + result.Fault)
	case result.Failure != nil:
		f.Claim.Broken, f.Failures = true, []program.Failure{*result.Failure}
	case f.Claim.Status == program.Open:
		f.Note = result.Detail
	}
	return err
}

func (f *finding) addFault(message string) {
	f.Failures = append(slices.Clip(f.Failures), program.Failure{Kind: KindInternal, Site: program.Site{Symbol: f.Claim.ID}, Message: message})
}

func (f *finding) addUnits(failures []program.Failure) {
	if len(failures) == 0 || f.Claim.Status == program.Invalid {
		return
	}
	f.Failures = slices.Concat(failures, f.Failures)
	for _, failure := range failures {
		if failure.Kind == program.KindUnits {
			f.Claim.Broken = true
		} else {
			f.Claim.Status = program.Unsupported
		}
	}
}
