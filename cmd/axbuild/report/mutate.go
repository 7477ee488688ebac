package report

import (
	"cmp"
	"fmt"
	"slices"

	"axbuild/actions/evidence"
	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/terminal"
	"axbuild/toolchains/python/mutation"
)

// A Mutate is the result of `mutate`.
type Mutate struct{ Assurance }

// maxSurvivors is how many mutants of one function are shown without --verbose.
const maxSurvivors = 5

// A ladder is the evidence for one function, the weakest first. A rung is nil if nothing settled it.
type ladder struct {
	InFragment       *bool `json:"in_fragment"`
	NoCounterexample *bool `json:"no_counterexample"`
	MutantsRejected  *bool `json:"mutants_rejected"`
	Proved           *bool `json:"proved"`
	ModelAgrees      *bool `json:"model_agrees"`
}

func rung(holds, fails bool) *bool {
	if !holds && !fails {
		return nil
	}
	return new(!fails)
}

func ladderOf(f pipeline.Assured) ladder {
	d, m := f.Difftest, cmp.Or(f.Mutation, &mutation.Result{})
	return ladder{
		InFragment:       new(f.InFragment),
		NoCounterexample: rung(f.Verdict.Passes() || d != nil && d.Calls() > 0, f.Verdict == evidence.Refuted || d != nil && d.Breach != ""),
		MutantsRejected:  rung(m.Count(mutation.Rejected) > 0 && m.Count(mutation.Undecided) == 0, m.Count(mutation.Survives) > 0),
		Proved:           new(f.Verdict.Passes()),
		ModelAgrees:      rung(agreementOf(f) == agrees, agreementOf(f) == mismatch),
	}
}

// Passes reports whether no function falls at any rung, and every file could be read.
func (m Mutate) Passes() bool {
	return len(m.Errors) == 0 && !slices.ContainsFunc(m.Functions, func(f pipeline.Assured) bool {
		l := ladderOf(f)
		return slices.ContainsFunc([]*bool{l.NoCounterexample, l.MutantsRejected, l.Proved, l.ModelAgrees}, func(rung *bool) bool { return rung != nil && !*rung })
	})
}

// Text shows the mutants that were not rejected, and then the ladder.
func (m Mutate) Text(p *terminal.Printer) {
	m.problems(p)
	var all mutation.Result
	rows := [][]terminal.Span{each([]string{"in fragment", "no counterexample", "mutants rejected", "proved", "model agrees", "function"}, terminal.Bold.Of)}
	for _, f := range m.Functions {
		if f.Mutation != nil {
			m.mutants(p, f)
			all.Mutants, all.Omitted = append(all.Mutants, f.Mutation.Mutants...), all.Omitted+f.Mutation.Omitted
		}
		rows = append(rows, ladderRow(f))
	}
	if len(m.Functions) > 0 {
		p.Table("", rows)
		p.Line()
	}
	if len(all.Mutants) > 0 {
		p.Line(terminal.Bold.Of(terminal.Count(len(all.Mutants), "mutant")), terminal.Plain.Of(": "+fates(&all)))
	}
	if all.Omitted > 0 {
		p.Linef("%s left out; --mutants raises the limit", terminal.Count(all.Omitted, "more mutant"))
	}
	weak, unproved := 0, 0
	for _, f := range m.Functions {
		if !f.Verdict.Passes() {
			unproved++
		} else if f.Mutation != nil && f.Mutation.Count(mutation.Survives) > 0 {
			weak++
		}
	}
	m.summary(p, counts([]string{"with survivors", "with no survivor", "not proved"}, weak, len(m.Functions)-weak-unproved, unproved))
}

func fates(r *mutation.Result) string {
	return counts([]string{"rejected", "survived", "undecided", "crashed", "diverged", "made no observable difference"},
		r.Count(mutation.Rejected), r.Count(mutation.Survives), r.Count(mutation.Undecided),
		r.Count(mutation.Crashes), r.Count(mutation.Diverges), r.Count(mutation.Same))
}

func ladderRow(f pipeline.Assured) []terminal.Span {
	cell := func(rung *bool, text string) terminal.Span {
		switch {
		case rung == nil:
			return terminal.Yellow.Of(cmp.Or(text, "-"))
		case *rung:
			return terminal.Green.Of(cmp.Or(text, "yes"))
		}
		return terminal.Red.Of(cmp.Or(text, "no"))
	}
	l := ladderOf(f)
	var rejected, verdict, model string
	if r := f.Mutation; r != nil {
		count := r.Count(mutation.Rejected)
		rejected = fmt.Sprintf("%d of %d", count, count+r.Count(mutation.Survives)+r.Count(mutation.Undecided))
	}
	if !f.Verdict.Passes() {
		verdict = string(f.Verdict)
	}
	if l.ModelAgrees == nil && f.InFragment {
		model = string(agreementOf(f))
	}
	return []terminal.Span{
		cell(l.InFragment, ""), cell(l.NoCounterexample, ""), cell(l.MutantsRejected, rejected), cell(l.Proved, verdict), cell(l.ModelAgrees, model), terminal.Plain.Of(f.ID),
	}
}

func (m Mutate) mutants(p *terminal.Printer, f pipeline.Assured) {
	shown := 0
	for _, fate := range []mutation.Fate{mutation.Survives, mutation.Undecided} {
		for i, mutant := range f.Mutation.Mutants {
			if mutant.Fate != fate {
				continue
			}
			if shown++; shown <= maxSurvivors || m.Verbose {
				p.Diagnostic(m.survivor(f.ID, mutant, f.MutantPlaces[i]))
				p.Line()
			}
		}
	}
	if !m.Verbose {
		if shown > maxSurvivors {
			p.Line(terminal.Dim.Ofs("... and %d more of %s, which --verbose shows", shown-maxSurvivors, f.ID))
			p.Line()
		}
		return
	}
	var rows [][]terminal.Span
	for i, mutant := range f.Mutation.Mutants {
		if mutant.Fate != mutation.Survives && mutant.Fate != mutation.Undecided {
			mark := m.Locate.mark(f.MutantPlaces[i], "")
			change := fmt.Sprintf("`%s` as `%s`", mark.Marked(), mutant.Replacement)
			if mutant.Call != "" {
				change += ", in " + mutant.Call
			}
			rows = append(rows, []terminal.Span{terminal.Plain.Of(string(mutant.Fate)), terminal.Dim.Of(mark.Place()), terminal.Plain.Of(change)})
		}
	}
	if len(rows) > 0 {
		p.Table("", rows)
		p.Line()
	}
}

func (m Mutate) survivor(id string, mutant mutation.Mutant, place pipeline.Place) terminal.Diagnostic {
	kind, label := terminal.Red.Of(string(mutant.Fate)), "the contract also holds with `%s`"
	if mutant.Fate == mutation.Undecided {
		kind.Style, label = terminal.Yellow, "the contract may also hold with `%s`"
	}
	d := terminal.Diagnostic{Kind: kind, Title: terminal.Escape(id), Marks: []terminal.Mark{m.Locate.mark(place, fmt.Sprintf(label, mutant.Replacement))}}
	d.Note("call", mutant.Call)
	d.Note("original", mutant.Original)
	d.Note("mutant", mutant.Ending)
	d.Note("note", mutant.Why)
	return d
}

type mutatedDocument struct {
	assuredDocument
	Ladder  ladder                `json:"ladder"`
	Counts  map[mutation.Fate]int `json:"counts"`
	Mutants []mutantDocument      `json:"mutants"`
	Omitted int                   `json:"omitted"`
}

type mutantDocument struct {
	Fate mutation.Fate `json:"fate"`
	placeDocument
	Replacement string `json:"replacement"`
	Call        string `json:"call,omitempty"`
	Original    string `json:"original,omitempty"`
	Mutant      string `json:"mutant,omitempty"`
	Why         string `json:"why,omitempty"`
}

// Document implements Report.
func (m Mutate) Document() any {
	return functions[mutatedDocument]{newHeader(), each(m.Functions, func(f pipeline.Assured) mutatedDocument {
		r := cmp.Or(f.Mutation, &mutation.Result{})
		d := mutatedDocument{assuredOf(f), ladderOf(f), map[mutation.Fate]int{}, []mutantDocument{}, r.Omitted}
		for _, fate := range []mutation.Fate{mutation.Rejected, mutation.Survives, mutation.Undecided, mutation.Crashes, mutation.Diverges, mutation.Same} {
			d.Counts[fate] = r.Count(fate)
		}
		for i, mutant := range r.Mutants {
			d.Mutants = append(d.Mutants, mutantDocument{mutant.Fate, placeOf(f.MutantPlaces[i]), mutant.Replacement, mutant.Call, mutant.Original, mutant.Ending, mutant.Why})
		}
		return d
	}), errorsOf(m.Errors)}
}
