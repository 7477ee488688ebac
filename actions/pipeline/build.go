package pipeline

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"axbuild/actions/evidence"
	"axbuild/engine/digest"
	"axbuild/engine/graph"
	pylink "axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
)

// A summary is a report without positions or origins. The stored one lists only
// what does not pass, so that a build which changes no verdict reads little.
type summary struct {
	Functions []judged
	Verdicts  map[evidence.Verdict]int
	Axioms    []string
	// Faulty lists the wanted files that have errors of their own.
	Faulty []string
	// Bugs lists the files on which axbuild broke, and how.
	Bugs []string
}

type judged struct {
	Finding    finding
	Conclusion evidence.Conclusion
}

// Build gives a verdict on each wanted function, and on all that those rely on.
func (s *Session) Build(ctx context.Context, request Request) (report *Report, err error) {
	err = s.run(ctx, request, proving, func(c *graph.Context) error {
		report, err = s.build(c)
		return err
	})
	return report, err
}

func (s *Session) build(c *graph.Context) (*Report, error) {
	keys := keysOf(s.call.wanted)
	s.call.note(func() { s.call.progress.Files, s.call.progress.TotalFiles = 0, len(keys) })
	sum, err := s.summary(c, keys)
	if err != nil {
		return nil, err
	}
	report, err := s.report(c, sum)
	if err != nil {
		return nil, err
	}
	return report, s.journal().update(c)
}

// summary is the stored one, with the passing functions that the request wants listed.
func (s *Session) summary(c *graph.Context, keys []string) (summary, error) {
	var shown []selection
	for _, id := range sortedSet(s.call.Shown) {
		shown = append(shown, selection(only+id))
	}
	if len(shown) > 0 && slices.Equal(shown, s.call.wanted) {
		return s.summarize(c, shown, true)
	}
	sum, err := s.summaries.Get(c, digest.OfParts(keys...).String())
	if err == nil && s.call.Everything {
		return s.summarize(c, s.call.wanted, true)
	} else if err != nil || len(shown) == 0 {
		return sum, err
	}
	more, err := s.summarize(c, shown, true)
	passing := slices.DeleteFunc(more.Functions, func(j judged) bool { return !j.Conclusion.Verdict.Passes() })
	sum.Functions = slices.SortedFunc(slices.Values(slices.Concat(sum.Functions, passing)), inSourceOrder)
	return sum, err
}

func inSourceOrder(a, b judged) int {
	return cmp.Or(cmp.Compare(fileOf(a.Finding.Claim.ID), fileOf(b.Finding.Claim.ID)), cmp.Compare(a.Finding.Index, b.Finding.Index))
}

func keysOf(selections []selection) []string {
	keys := make([]string, len(selections))
	for i, s := range selections {
		keys[i] = string(s)
	}
	return keys
}

// computeSummary takes the selections from the call, of which its key is the digest.
func (s *Session) computeSummary(c *graph.Context, _ string) (summary, error) {
	return s.summarize(c, s.call.wanted, false)
}

func (s *Session) summarize(c *graph.Context, wanted []selection, everything bool) (summary, error) {
	sum := summary{Verdicts: map[evidence.Verdict]int{}}
	found, err := s.gather(c, wanted, &sum)
	if err != nil {
		return summary{}, err
	}
	claims := make([]evidence.Claim, len(found))
	for i, f := range found {
		claims[i] = f.Claim
	}
	sum.Faulty, sum.Bugs, sum.Axioms = sortedSet(sum.Faulty), sortedSet(sum.Bugs), evidence.Axioms(claims)
	for i, conclusion := range evidence.Conclude(claims) {
		f, passes := *found[i], conclusion.Verdict.Passes()
		if passes && isBuiltIn(f.Claim.ID) {
			continue
		}
		if conclusion.Circular {
			f.addFault("internal error: the proof relies on itself through calls that were not known to be recursive")
		}
		sum.Verdicts[conclusion.Verdict]++
		if everything || !passes {
			sum.Functions = append(sum.Functions, judged{f, conclusion})
		}
	}
	slices.SortFunc(sum.Functions, inSourceOrder)
	return sum, nil
}

// isBuiltIn reports whether a path or an id is of a stub that comes with axbuild.
func isBuiltIn(name string) bool {
	return strings.HasPrefix(name, pylink.Stdlib)
}

// gather returns the findings of the wanted functions and of all that they rely on, and enters the faults of whole files.
func (s *Session) gather(c *graph.Context, wanted []selection, sum *summary) (found []*finding, err error) {
	have, asked := map[string]bool{}, map[string]bool{}
	for wave, first := wanted, true; len(wave) > 0; first = false {
		groups, err := s.findingsOf(c, wave)
		if err != nil {
			return nil, err
		}
		known := len(found)
		for i, group := range groups {
			switch id, single := wave[i].function(); {
			case group.Bug != "":
				sum.Bugs = append(sum.Bugs, wave[i].file()+": "+group.Bug)
			case first && group.Faulty:
				sum.Faulty = append(sum.Faulty, wave[i].file())
			case first && single && len(group.Functions) == 0:
				return nil, s.noFunction(c, id)
			}
			for j := range group.Functions {
				if f := &group.Functions[j]; !have[f.Claim.ID] {
					have[f.Claim.ID] = true
					found = append(found, f)
				}
			}
		}
		wave = reliedOn(found[known:], have, asked)
	}
	return found, nil
}

// findingsOf may borrow a single function's finding from its file's, if those are at hand. That saves linking the file again.
func (s *Session) findingsOf(c *graph.Context, selections []selection) ([]findings, error) {
	if c.Computing() { // a stored node's edges would make later builds prove whole files
		return s.findings.GetAll(c, keysOf(selections))
	}
	groups := make([]findings, len(selections))
	return groups, c.Parallel(len(selections), func(c *graph.Context, i int) (err error) {
		if id, single := selections[i].function(); single && s.findings.Ready(c, checkedIn+fileOf(id)) {
			file, err := s.findings.Get(c, checkedIn+fileOf(id))
			if j := slices.IndexFunc(file.Functions, func(f finding) bool { return f.Claim.ID == id }); j >= 0 && err == nil {
				groups[i] = findings{Functions: file.Functions[j : j+1], Faulty: file.Faulty}
				return nil
			}
		}
		groups[i], err = s.findings.Get(c, string(selections[i]))
		return err
	})
}

// reliedOn selects the functions that some findings rely on, and that nobody has or has asked for.
func reliedOn(found []*finding, have, asked map[string]bool) (wave []selection) {
	for _, f := range found {
		for _, id := range f.Claim.Relies {
			if !have[id] && !asked[id] {
				asked[id] = true
				wave = append(wave, selection(only+id))
			}
		}
	}
	return wave
}

func (s *Session) noFunction(c *graph.Context, id string) error {
	functions, err := s.outlines.Get(c, fileOf(id))
	if err != nil {
		return err
	}
	missing := &NoFunctionError{ID: id}
	for _, f := range functions {
		missing.Known = append(missing.Known, f.ID)
	}
	return missing
}

func (s *Session) report(c *graph.Context, sum summary) (*Report, error) {
	report := &Report{Functions: make([]Function, len(sum.Functions)), Verdicts: sum.Verdicts, Axioms: sum.Axioms}
	report.Origins, report.Faults = s.call.countOrigins(sum.Verdicts), slices.Clone(sum.Bugs)
	places := s.locator(c)
	for i, j := range sum.Functions {
		report.Functions[i] = s.function(j, places)
		for _, failure := range j.Finding.Failures {
			if failure.Kind == KindInternal {
				report.Faults = append(report.Faults, j.Finding.Claim.ID+": "+failure.Message)
			}
		}
	}
	report.Errors = places.errors(sum.Faulty)
	return report, places.err
}

func (c *call) countOrigins(verdicts map[evidence.Verdict]int) map[Origin]int {
	counts := map[Origin]int{}
	for _, count := range verdicts {
		counts[Local] += count
	}
	for id, origin := range c.origins {
		if !isBuiltIn(id) {
			counts[origin]++
			counts[Local]--
		}
	}
	return counts
}

func (s *Session) function(j judged, places *locator) Function {
	id := j.Finding.Claim.ID
	f := Function{
		ID: id, Verdict: j.Conclusion.Verdict, Origin: cmp.Or(s.call.origins[id], Local), Prover: j.Finding.Prover,
		Axioms: j.Conclusion.Axioms, BlockedBy: j.Conclusion.BlockedBy, Failures: places.failures(id, j.Finding.Failures),
	}
	if !f.Verdict.Passes() {
		f.Place = places.find(program.Site{Symbol: id})
	}
	if len(f.Failures) > 0 {
		f.Failures[0].Note = j.Finding.Note
	}
	return f
}
