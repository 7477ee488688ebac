package report

import (
	"fmt"
	"slices"

	"axbuild/actions/evidence"
	"axbuild/actions/pipeline"
	"axbuild/actions/propose"
	"axbuild/cmd/axbuild/terminal"
	"axbuild/toolchains/python/program"
)

// An Inspection holds linked functions, which no solver has seen.
type Inspection struct {
	Functions []pipeline.Inspected
	Errors    []pipeline.FileError
	// Request is the one that was inspected.
	Request pipeline.Request
	Locate  Locate
}

// A Check is the result of `check`.
type Check struct {
	Inspection
	// All makes the functions with no contract count too. Verbose lists those inside the fragment.
	All, Verbose bool
	Suggestions  []propose.Contract
}

// Supported stands where a verdict would, for a function that is ready for the prover.
const Supported evidence.Verdict = "supported"

func standing(f pipeline.Inspected) evidence.Verdict {
	switch {
	case len(f.Failures) == 0:
		return Supported
	case slices.ContainsFunc(f.Failures, func(f pipeline.Failure) bool { return f.Kind == program.KindInvalid }):
		return evidence.Invalid
	}
	return evidence.Unsupported
}

func (c Check) fails(f pipeline.Inspected) bool { return len(f.Failures) > 0 && (f.Checked || c.All) }

// Passes reports whether `verify` could give all its functions to the prover.
func (c Check) Passes() bool { return len(c.Errors) == 0 && !slices.ContainsFunc(c.Functions, c.fails) }

// Text gives a line to each function that has no contract, and a diagnostic to each that fails the check.
func (c Check) Text(p *terminal.Printer) {
	inside, listed := 0, false
	for _, f := range c.Functions {
		if len(f.Failures) == 0 {
			if inside++; c.Verbose {
				listed = true
				p.Line(terminal.Green.Of(string(Supported)), terminal.Plain.Of(": "+f.ID))
			}
		} else if first := f.Failures[0]; !c.fails(f) {
			listed = true
			p.Line(styled(standing(f)), terminal.Plain.Ofs(": %s: %s", f.ID, first.Message), terminal.Dim.Ofs(" (%s)", c.Locate.mark(first.Place, "").Place()))
		}
	}
	if listed {
		p.Line()
	}
	c.Locate.fileErrors(p, c.Errors)
	for _, f := range c.Functions {
		if c.fails(f) {
			c.Locate.function(p, pipeline.Function{ID: f.ID, Verdict: standing(f), Failures: f.Failures}, maxFailures, nil)
		}
	}
	for _, contract := range c.Suggestions {
		c.suggestion(p, contract)
	}
	summary := fmt.Sprintf(": %d inside the fragment, %d outside", inside, len(c.Functions)-inside)
	if len(c.Suggestions) > 0 {
		summary += "; " + terminal.Count(len(c.Suggestions), "contract") + " suggested"
	}
	p.Line(terminal.Bold.Of(terminal.Count(len(c.Functions), "function")), terminal.Plain.Of(summary))
}

func (c Check) suggestion(p *terminal.Printer, contract propose.Contract) {
	standing := "proved"
	if !contract.Proved {
		standing = "rules out its exceptions, but is not enough for a proof"
	}
	p.Line(terminal.Cyan.Of("suggested"), terminal.Plain.Of(": "+contract.ID), terminal.Dim.Ofs(" (%s:%d; %s)", c.Locate(contract.Place.File), contract.Place.Line, standing))
	for _, clause := range contract.Clauses() {
		p.Line(terminal.Plain.Of("    #@ " + clause))
	}
	p.Line()
}

type suggestionDocument struct {
	Requires []string `json:"requires"`
	Raises   []string `json:"raises"`
	Ensures  []string `json:"ensures"`
	Proved   bool     `json:"proved"`
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Text     string   `json:"text"`
}

type checkedDocument struct {
	functionDocument
	InFragment  bool                `json:"in_fragment"`
	HasContract bool                `json:"has_contract"`
	Suggestion  *suggestionDocument `json:"suggestion,omitempty"`
}

// Document implements Report.
func (c Check) Document() any { return c.document() }

func (c Check) document() functions[checkedDocument] {
	suggested := map[string]*suggestionDocument{}
	for _, s := range c.Suggestions {
		suggested[s.ID] = &suggestionDocument{list(s.Requires), list(s.Raises), list(s.Ensures), s.Proved, s.Place.File, s.Place.Line, s.Text()}
	}
	return functions[checkedDocument]{newHeader(), each(c.Functions, func(f pipeline.Inspected) checkedDocument {
		unproved := pipeline.Function{ID: f.ID, Verdict: standing(f), Origin: pipeline.None, Failures: f.Failures}
		return checkedDocument{functionOf(unproved), len(f.Failures) == 0, f.Checked, suggested[f.ID]}
	}), errorsOf(c.Errors)}
}
