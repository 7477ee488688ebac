package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"axbuild/actions/evidence"
	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/terminal"
	"axbuild/toolchains/python/differential"
)

// An Assurance holds functions with the tests of their proofs.
type Assurance struct {
	*pipeline.Assurance
	Locate  Locate
	Elapsed time.Duration
	Verbose bool
	// Idle says why there may have been nothing to test.
	Idle string
}

// A Difftest is the result of `difftest`.
type Difftest struct{ Assurance }

// An agreement sums up how the model of one function stands to CPython.
type agreement string

const (
	agrees     agreement = "agrees"
	consistent agreement = "consistent"
	untested   agreement = "untested"
	mismatch   agreement = "mismatch"
)

// agreementOf keeps "agrees" for a function whose model was seen to fix an outcome.
func agreementOf(f pipeline.Assured) agreement {
	switch d := f.Difftest; {
	case d == nil:
		return untested
	case d.Mismatch != nil:
		return mismatch
	case d.Exact+d.Expanded > 0:
		return agrees
	case d.Allowed > 0:
		return consistent
	}
	return untested
}

func (a agreement) styled() terminal.Span {
	return map[agreement]terminal.Style{agrees: terminal.Green, consistent: terminal.Cyan, untested: terminal.Yellow, mismatch: terminal.Red}[a].Of(string(a))
}

// Passes reports whether there is no mismatch, and every file could be read.
func (d Difftest) Passes() bool {
	return len(d.Errors) == 0 && !slices.ContainsFunc(d.Functions, func(f pipeline.Assured) bool { return agreementOf(f) == mismatch })
}

// gapsOf says why a function was not compared in full.
func gapsOf(f pipeline.Assured) []differential.Gap {
	switch {
	case f.Difftest != nil:
		return f.Difftest.Gaps
	case !f.InFragment && len(f.Failures) > 0:
		return []differential.Gap{{Why: fmt.Sprintf("it is %s: %s", f.Verdict, f.Failures[0].Message)}}
	}
	return []differential.Gap{{Why: "the test did not finish"}}
}

// counts spells those that are not 0.
func counts(names []string, numbers ...int) string {
	var parts []string
	for i, number := range numbers {
		if number > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", number, names[i]))
		}
	}
	return strings.Join(parts, ", ")
}

func tally(d *differential.Result) string {
	names := []string{"exact", "exact with loops and calls followed", "among several that the model allows", "not compared"}
	return strings.TrimSuffix(terminal.Count(d.Calls(), "call")+": "+counts(names, d.Exact, d.Expanded, d.Allowed, d.Uncompared), ": ")
}

// Text lists each function that was not compared in full, then the mismatches.
func (d Difftest) Text(p *terminal.Printer) {
	var total differential.Result
	found, listed := map[agreement]int{}, false
	for _, f := range d.Functions {
		found[agreementOf(f)]++
		detail := ""
		if r := f.Difftest; r != nil && r.Calls() > 0 {
			total.Exact, total.Expanded = total.Exact+r.Exact, total.Expanded+r.Expanded
			total.Allowed, total.Uncompared = total.Allowed+r.Allowed, total.Uncompared+r.Uncompared
			detail = " (" + tally(r) + ")"
		}
		if agreementOf(f) == mismatch || len(gapsOf(f)) == 0 && !d.Verbose {
			continue
		}
		listed = true
		p.Line(agreementOf(f).styled(), terminal.Plain.Of(": "+f.ID), terminal.Dim.Of(detail))
		for _, gap := range gapsOf(f) {
			if gap.Calls > 0 {
				gap.Why = terminal.Count(gap.Calls, "call") + ": " + gap.Why
			}
			p.Linef("  %s", gap.Why)
		}
	}
	if listed {
		p.Line()
	}
	d.problems(p)
	if total.Calls() > 0 {
		p.Linef("%s", tally(&total))
	}
	d.summary(p, counts([]string{"agree", "consistent", "untested", "mismatched"}, found[agrees], found[consistent], found[untested], found[mismatch]))
}

// problems shows the files that cannot be read, and the mismatches.
func (a Assurance) problems(p *terminal.Printer) {
	a.Locate.fileErrors(p, a.Errors)
	for _, f := range a.Functions {
		if agreementOf(f) != mismatch {
			continue
		}
		m := f.Difftest.Mismatch
		d := terminal.Diagnostic{Kind: mismatch.styled(), Title: terminal.Escape(f.ID), Marks: []terminal.Mark{a.Locate.mark(f.Place, "the model of this differs from CPython")}}
		d.Note("call", m.Call)
		d.Note("CPython", m.CPython)
		d.Note("the model", m.Model)
		d.Note("note", mismatchNote(f))
		p.Diagnostic(d)
		p.Line()
	}
}

func mismatchNote(f pipeline.Assured) string {
	const advice = "; do not rely on this function's verdict, and please report the call"
	if len(f.Axioms) > 0 {
		return "this is a bug in axbuild, unless an axiom is false (" + strings.Join(f.Axioms, ", ") + ")" + advice
	}
	return "this is a bug in axbuild" + advice
}

func (a Assurance) summary(p *terminal.Printer, found string) {
	if len(a.Functions)+len(a.Errors) == 0 {
		p.Line(terminal.Bold.Of("note: "), terminal.Plain.Of(a.Idle))
	}
	origins := map[pipeline.Origin]int{}
	for _, f := range a.Functions {
		origins[f.Origin]++
	}
	if found != "" {
		found = ": " + found
	}
	if len(a.Errors) > 0 {
		found += "; " + terminal.Count(len(a.Errors), "error")
	}
	p.Line(terminal.Bold.Of(terminal.Count(len(a.Functions), "function")),
		terminal.Plain.Ofs("%s (%d ran, %d cached) in %.2f s", found, origins[pipeline.Ran], origins[pipeline.Local], a.Elapsed.Seconds()))
}

type assuredDocument struct {
	ID       string           `json:"id"`
	Verdict  evidence.Verdict `json:"verdict"`
	Origin   pipeline.Origin  `json:"origin"`
	Difftest difftestDocument `json:"difftest"`
	placeDocument
}

type difftestDocument struct {
	Result     agreement         `json:"result"`
	Exact      int               `json:"exact"`
	Expanded   int               `json:"expanded"`
	Allowed    int               `json:"allowed"`
	Uncompared int               `json:"not_compared"`
	Gaps       []gapDocument     `json:"gaps"`
	Mismatch   *mismatchDocument `json:"mismatch,omitempty"`
}

type gapDocument struct {
	Why   string `json:"why"`
	Calls int    `json:"calls"`
}

type mismatchDocument struct {
	Call    string `json:"call"`
	CPython string `json:"cpython"`
	Model   string `json:"model"`
}

func assuredOf(f pipeline.Assured) assuredDocument {
	d := difftestDocument{Result: agreementOf(f), Gaps: each(gapsOf(f), func(gap differential.Gap) gapDocument { return gapDocument(gap) })}
	if r := f.Difftest; r != nil {
		d.Exact, d.Expanded, d.Allowed, d.Uncompared, d.Mismatch = r.Exact, r.Expanded, r.Allowed, r.Uncompared, (*mismatchDocument)(r.Mismatch)
	}
	return assuredDocument{f.ID, f.Verdict, f.Origin, d, placeOf(f.Place)}
}

// Document implements Report.
func (d Difftest) Document() any {
	return functions[assuredDocument]{newHeader(), each(d.Functions, assuredOf), errorsOf(d.Errors)}
}
