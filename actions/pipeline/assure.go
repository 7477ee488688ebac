package pipeline

import (
	"cmp"
	"context"
	"slices"

	"axbuild/actions/assure"
	"axbuild/actions/evidence"
	"axbuild/engine/graph"
	"axbuild/toolchains/python/differential"
	pylink "axbuild/toolchains/python/link"
	"axbuild/toolchains/python/mutation"
	"axbuild/toolchains/python/program"
)

// A Scrutiny says how hard to test each proof.
type Scrutiny struct {
	// Runs is how many calls to compare with the model.
	Runs int
	// Mutants is how many to make of each proved function, at most.
	Mutants int
}

// An Assurance is the result of Assure.
type Assurance struct {
	// Functions lists the wanted functions that have a body, by file and then in source order.
	Functions []Assured
	// Errors and Faults are as in Report.
	Errors []FileError
	Faults []string
}

// An Assured is a verdict with the tests of it. Its Origin is that of the tests, and its Place is always set.
type Assured struct {
	Function
	InFragment bool
	// Difftest is nil outside the fragment, and Mutation unless the function is proved. Either is after a fault.
	Difftest *differential.Result
	Mutation *mutation.Result
	// MutantPlaces has the code that each mutant replaces.
	MutantPlaces []Place

	faults []string
}

// Assure builds the wanted functions, compares each with CPython, and judges the mutants of those that are proved.
func (s *Session) Assure(ctx context.Context, request Request, scrutiny Scrutiny) (assurance *Assurance, err error) {
	request.Everything = true
	err = s.run(ctx, request, proving, func(c *graph.Context) error {
		assurance, err = s.assure(c, scrutiny)
		return err
	})
	return assurance, err
}

func (s *Session) assure(c *graph.Context, scrutiny Scrutiny) (*Assurance, error) {
	report, err := s.build(c)
	if err != nil {
		return nil, err
	}
	result, wanted := &Assurance{Errors: report.Errors, Faults: report.Faults}, groupByFile(s.call.wanted)
	verdicts := map[string]evidence.Verdict{}
	var entries []*pylink.Entry
	for _, f := range report.Functions {
		verdicts[f.ID] = f.Verdict
		if len(wanted[fileOf(f.ID)]) == 0 {
			continue
		}
		entry, err := s.entry(c, f.ID)
		if err != nil {
			return nil, err
		}
		if !entry.Stub && anySelects(wanted[fileOf(f.ID)], f.ID, entry.Checked) && !entry.Unit().Functions[f.ID].Abstract {
			result.Functions, entries = append(result.Functions, Assured{Function: f}), append(entries, entry)
		}
	}
	s.call.note(func() {
		s.call.progress.Files, s.call.progress.TotalFiles, s.call.progress.Testing = 0, len(entries), true
	})
	err = c.Parallel(len(entries), func(c *graph.Context, i int) error {
		s.call.note(func() { s.call.progress.Current = entries[i].ID })
		defer s.call.note(func() { s.call.progress.Files++ })
		return s.scrutinise(c, &result.Functions[i], entries[i], scrutiny, verdicts)
	})
	places := s.locator(c)
	for i := range result.Functions {
		f := &result.Functions[i]
		f.Place, result.Faults = places.find(program.Site{Symbol: f.ID}), append(result.Faults, f.faults...)
		if f.Mutation != nil {
			for _, m := range f.Mutation.Mutants {
				f.MutantPlaces = append(f.MutantPlaces, places.find(program.Site{Symbol: f.ID, Node: m.Node}))
			}
		}
	}
	return result, cmp.Or(err, places.err)
}

func (s *Session) scrutinise(c *graph.Context, f *Assured, entry *pylink.Entry, scrutiny Scrutiny, verdicts map[string]evidence.Verdict) error {
	o := s.call.settings.of(fileOf(f.ID))
	proofs, err := s.proveAll(c, fileOf(f.ID), []*pylink.Entry{entry}, o.Prove)
	if err != nil {
		return err
	}
	outcome := &proofs[0].Outcome
	f.Origin = None
	if f.InFragment = f.Verdict.Passes() || outcome.Status != program.Unsupported && outcome.Status != program.Invalid; !f.InFragment {
		return nil
	}
	whole, err := s.link.Replay(c, f.ID)
	if err != nil {
		return err
	}
	action, job := assure.Action{Table: s.table, Prove: s.prove, Replay: s.replay}, assure.Job{Entry: entry, Whole: whole, Prove: o.Prove, Replay: o.Replay}
	f.Origin = Local
	compared, err := action.Difftest(c, job, outcome.Lowering, f.Verdict.Passes(), scrutiny.Runs)
	if err != nil {
		return err
	}
	if f.Difftest = take(f, compared); f.Difftest != nil && f.Difftest.Mismatch != nil {
		// A false lemma or frame can rule out a run with no fault in the model.
		doubtful := func(id string) bool { return id != f.ID && !isBuiltIn(id) && !verdicts[id].Passes() }
		if at := slices.IndexFunc(outcome.Relies, doubtful); at >= 0 {
			why := "the encoding rests on the contract of " + outcome.Relies[at] + ", which is not proved, and rules out " + f.Difftest.Mismatch.Call
			f.Difftest = &differential.Result{Uncompared: 1, Gaps: []differential.Gap{{Why: why, Calls: 1}}, Breach: f.Difftest.Breach}
		}
	}
	if scrutiny.Mutants == 0 || !f.Verdict.Passes() {
		return nil
	}
	mutated, err := action.Mutate(c, job, scrutiny.Mutants)
	f.Mutation = take(f, mutated)
	return err
}

// take notes where a result came from, and gives nil for one that is a fault.
func take[T any](f *Assured, result assure.Result[T]) *T {
	if result.Ran {
		f.Origin = Ran
	}
	if result.Fault != "" {
		f.faults = append(f.faults, f.ID+": "+result.Fault)
		return nil
	}
	return &result.Value
}
