package report

import (
	"fmt"

	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/baseline"
	"axbuild/cmd/axbuild/terminal"
)

// standingInBaseline is empty for what passes, and where there is no baseline.
type standingInBaseline string

const (
	knownFailure standingInBaseline = "known"
	regression   standingInBaseline = "regression"
)

func (b Build) standing(allowed bool) standingInBaseline {
	switch {
	case b.Baseline == nil:
		return ""
	case allowed:
		return knownFailure
	}
	return regression
}

func (b Build) functionDocument(f pipeline.Function) functionDocument {
	document := functionOf(f)
	if !f.Verdict.Passes() {
		document.Baseline = b.standing(b.Baseline.Allows(f))
	}
	return document
}

func (b Build) errorDocuments() []errorDocument {
	documents := errorsOf(b.Errors)
	for i, fault := range b.Errors {
		documents[i].Baseline = b.standing(b.Baseline.AllowsError(fault))
	}
	return documents
}

const pruneHint = "`axbuild baseline --prune` takes fixed entries out, so that they cannot fail again unnoticed"

func describeFixed(fixed baseline.Fixed) string {
	return fmt.Sprintf("%s (was %s, now %s)", fixed.Name, fixed.Was, fixed.Now)
}

// regressions names what fails the build in spite of the baseline.
func (b Build) regressions() (names []string) {
	for _, fault := range b.Errors {
		if !b.Baseline.AllowsError(fault) {
			names = append(names, fault.Place.File+" (error)")
		}
	}
	for _, f := range b.Functions {
		switch was := b.Baseline.Recorded(f.ID); {
		case f.Verdict.Passes() || b.Baseline.Allows(f):
		case was == "":
			names = append(names, fmt.Sprintf("%s (%s)", f.ID, f.Verdict))
		default:
			names = append(names, fmt.Sprintf("%s (was %s, now %s)", f.ID, was, f.Verdict))
		}
	}
	return names
}

func (b Build) baselineNotes(note func(name, text string)) {
	if names := b.regressions(); len(names) > 0 {
		note("regressions", lines(names))
	}
	if len(b.Baseline.Fixed) > 0 {
		note("fixed", lines(each(b.Baseline.Fixed, describeFixed)))
		note("hint", pruneHint)
	}
}

func (b Build) baselineSummary() []terminal.Span {
	regressions := terminal.Green.Of("no regressions")
	if b.Baseline.Regressions > 0 {
		regressions = terminal.Red.Of(terminal.Count(b.Baseline.Regressions, "regression"))
	}
	return []terminal.Span{
		terminal.Bold.Of("baseline"), terminal.Plain.Of(": "), regressions,
		terminal.Plain.Ofs(", %s, %d fixed", terminal.Count(b.Baseline.Known, "known failure"), len(b.Baseline.Fixed)),
	}
}

type fixedDocument struct {
	Name string `json:"name"`
	Was  string `json:"was"`
	Now  string `json:"now"`
}

func fixedOf(fixed baseline.Fixed) fixedDocument { return fixedDocument(fixed) }

type baselineDocument struct {
	File        string          `json:"file"`
	Known       int             `json:"known"`
	Regressions int             `json:"regressions"`
	Fixed       []fixedDocument `json:"fixed"`
}

func (b Build) baselineDocument() *baselineDocument {
	if b.Baseline == nil {
		return nil
	}
	return &baselineDocument{b.BaselineFile, b.Baseline.Known, b.Baseline.Regressions, each(b.Baseline.Fixed, fixedOf)}
}

// A Recorded is the result of `baseline`. Its Build is compared with the baseline as that was before.
type Recorded struct {
	Build
	// Accepted says that the regressions were recorded.
	Accepted bool
	// Entries counts those of the new baseline.
	Entries int
}

func (r Recorded) added() int {
	if r.Accepted {
		return r.Baseline.Regressions
	}
	return 0
}

// Text implements Report.
func (r Recorded) Text(p *terminal.Printer) {
	if r.added() > 0 {
		listing(p, terminal.Yellow.Of("Recorded"), []string{lines(r.regressions())})
	}
	if len(r.Baseline.Fixed) > 0 {
		listing(p, terminal.Green.Of("Taken out"), []string{lines(each(r.Baseline.Fixed, describeFixed))})
	}
	p.Line(r.summary()...)
	p.Line(terminal.Bold.Of(r.BaselineFile), terminal.Plain.Ofs(": %s (%d recorded, %d taken out)",
		terminal.Count(r.Entries, "known failure"), r.added(), len(r.Baseline.Fixed)))
}

// Document implements Report.
func (r Recorded) Document() any {
	return struct {
		functions[functionDocument]
		File     string          `json:"file"`
		Entries  int             `json:"entries"`
		Recorded int             `json:"recorded"`
		Fixed    []fixedDocument `json:"fixed"`
	}{
		functions[functionDocument]{newHeader(), each(r.Functions, r.functionDocument), r.errorDocuments()},
		r.BaselineFile, r.Entries, r.added(), each(r.Baseline.Fixed, fixedOf),
	}
}
