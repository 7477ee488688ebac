package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"axbuild/actions/evidence"
	"axbuild/actions/pipeline"
	"axbuild/actions/run"
	"axbuild/cmd/axbuild/baseline"
	"axbuild/cmd/axbuild/terminal"
)

// A Build is the result of `build` or `verify`.
type Build struct {
	*pipeline.Report
	Made   *run.Result
	Locate Locate
	// FromRepository names files as code hosts do.
	FromRepository Locate
	Elapsed        time.Duration
	// Verbose lists the verdict of each function.
	Verbose bool
	// Idle, if set, says why there may have been nothing to check.
	Idle string
	// Tools lists the runs of built-in tools.
	Tools []ToolRun
	// Baseline is nil if there is none, and BaselineFile is its path for the user.
	Baseline     *baseline.Comparison
	BaselineFile string
}

// Passes reports whether every function is proved or assumed, and every file could be read.
// Under a baseline it is enough that nothing has regressed.
func (b Build) Passes() bool {
	if slices.ContainsFunc(b.Tools, func(run ToolRun) bool { return !run.Passes }) {
		return false
	}
	if b.Baseline != nil {
		return b.Baseline.Regressions == 0
	}
	for verdict, count := range b.Verdicts {
		if count > 0 && !verdict.Passes() {
			return false
		}
	}
	return len(b.Errors) == 0
}

func styled(verdict evidence.Verdict) terminal.Span {
	switch verdict {
	case evidence.Proved:
		return terminal.Green.Of(string(verdict))
	case evidence.Assumed:
		return terminal.Cyan.Of(string(verdict))
	case evidence.Refuted, evidence.Invalid:
		return terminal.Red.Of(string(verdict))
	default:
		return terminal.Yellow.Of(string(verdict))
	}
}

// Text shows each root cause with the functions that wait on it, then what was assumed, then a summary.
func (b Build) Text(p *terminal.Printer) {
	if b.tools(p); len(b.Tools) > 0 {
		if b.total()+len(b.Errors)+len(b.Made.Files) == 0 {
			return
		}
		p.Line()
	}
	if b.Verbose && len(b.Functions) > 0 {
		p.Table("", each(b.Functions, func(f pipeline.Function) []terminal.Span {
			return []terminal.Span{styled(f.Verdict), terminal.Dim.Of(string(f.Origin)), terminal.Plain.Of(terminal.Escape(f.ID))}
		}))
		p.Line()
	}
	functions, errors := b.Functions, b.Errors
	if !b.Verbose && b.Baseline != nil {
		functions, errors = slices.DeleteFunc(slices.Clone(functions), b.Baseline.Allows), slices.DeleteFunc(slices.Clone(errors), b.Baseline.AllowsError)
	}
	b.Locate.fileErrors(p, errors)
	waiting := map[string][]string{}
	for _, f := range functions {
		for _, cause := range f.BlockedBy {
			if f.Verdict == evidence.Conditional {
				waiting[cause] = append(waiting[cause], f.ID)
			}
		}
	}
	for _, f := range b.Functions {
		shown := b.Verbose || !b.Baseline.Allows(f) || waiting[f.ID] != nil
		if shown && !f.Verdict.Passes() && (f.Verdict != evidence.Conditional || len(f.BlockedBy) == 0) {
			b.Locate.function(p, f, maxFailures, waiting[f.ID])
			delete(waiting, f.ID)
		}
	}
	for _, cause := range slices.Sorted(maps.Keys(waiting)) {
		b.Locate.function(p, pipeline.Function{ID: cause, Verdict: evidence.Unknown}, 0, waiting[cause])
	}
	b.notes(p)
	b.Summary(p)
}

// Summary counts the verdicts, and says how they compare with the baseline.
func (b Build) Summary(p *terminal.Printer) {
	p.Line(b.summary()...)
	if b.Baseline != nil {
		p.Line(b.baselineSummary()...)
	}
}

// maxFailures is how many failures of one function a build shows. `explain` shows them all.
const maxFailures = 3

func (locate Locate) function(p *terminal.Printer, f pipeline.Function, most int, waiting []string) {
	shown := f.Failures[:min(len(f.Failures), most)]
	diagnostics := each(shown, func(failure pipeline.Failure) terminal.Diagnostic {
		return locate.failure(styled(f.Verdict), f.ID, failure)
	})
	if len(shown) == 0 {
		diagnostics = append(diagnostics, terminal.Diagnostic{Kind: styled(f.Verdict), Title: terminal.Escape(f.ID)})
	}
	last := &diagnostics[len(diagnostics)-1]
	if hidden := len(f.Failures) - len(shown); hidden > 0 {
		last.Note("note", fmt.Sprintf("`axbuild explain` shows %s", terminal.Count(hidden, "more failure")))
	}
	last.Note("conditional on it", lines(waiting))
	for _, d := range diagnostics {
		p.Diagnostic(d)
		p.Line()
	}
}

func (b Build) notes(p *terminal.Printer) {
	note := func(name, text string) { p.Hanging(terminal.Plain.Of(text), terminal.Bold.Of(name+": ")) }
	if len(b.Made.Files) > 0 {
		note("outputs", lines(each(slices.Sorted(maps.Keys(b.Made.Files)), b.Locate)))
	}
	if len(b.Axioms) > 0 {
		note("axioms", lines(b.Axioms))
	}
	if b.Verdicts[evidence.Proved] > 0 {
		p.Line(terminal.Dim.Of("Proofs assume well-typed arguments and no outside interference: see `axbuild help assumptions`."))
	}
	if b.Baseline != nil {
		b.baselineNotes(note)
	}
	if b.total() == 0 && len(b.Errors)+len(b.Made.Files) == 0 && b.Idle != "" {
		note("note", b.Idle)
	}
}

func (b Build) total() (total int) {
	for _, count := range b.Verdicts {
		total += count
	}
	return total
}

func (b Build) summary() []terminal.Span {
	line, separator := []terminal.Span{terminal.Bold.Of(terminal.Count(b.total(), "function"))}, ": "
	add := func(span terminal.Span) {
		line, separator = append(line, terminal.Plain.Of(separator), span), ", "
	}
	for _, verdict := range evidence.Verdicts() {
		if count := b.Verdicts[verdict]; count > 0 {
			add(styled(verdict).Style.Ofs("%d %s", count, verdict))
		}
	}
	if len(b.Errors) > 0 {
		separator = "; "
		add(terminal.Red.Of(terminal.Count(len(b.Errors), "error")))
	}
	work := []string{fmt.Sprintf("%s ran, %d cached", terminal.Count(b.Origins[pipeline.Ran], "proof"), b.Origins[pipeline.Local]+b.Origins[pipeline.Remote])}
	if fetched := b.Origins[pipeline.Remote]; fetched > 0 {
		work[0] += fmt.Sprintf(", %d of them remote", fetched)
	}
	if b.Made.Ran+b.Made.Cached > 0 {
		work = append(work, fmt.Sprintf("%s ran, %d cached", terminal.Count(b.Made.Ran, "action"), b.Made.Cached))
	}
	return append(line, terminal.Plain.Ofs(" (%s) in %.2f s", strings.Join(work, "; "), b.Elapsed.Seconds()))
}

type functionDocument struct {
	ID        string             `json:"id"`
	Verdict   evidence.Verdict   `json:"verdict"`
	Origin    pipeline.Origin    `json:"origin"`
	Prover    string             `json:"prover"`
	Axioms    []string           `json:"axioms"`
	BlockedBy []string           `json:"blocked_by"`
	Failures  []failureDocument  `json:"failures"`
	Baseline  standingInBaseline `json:"baseline,omitempty"`
}

func functionOf(f pipeline.Function) functionDocument {
	return functionDocument{f.ID, f.Verdict, f.Origin, f.Prover, list(f.Axioms), list(f.BlockedBy), failuresOf(f.Failures), ""}
}

// Document implements Report.
func (b Build) Document() any {
	type actions struct {
		Ran    int `json:"ran"`
		Cached int `json:"cached"`
	}
	return struct {
		functions[functionDocument]
		Faults      []string                 `json:"faults"`
		Verdicts    map[evidence.Verdict]int `json:"verdicts,omitempty"`
		Origins     map[pipeline.Origin]int  `json:"origins,omitempty"`
		Axioms      []string                 `json:"axioms"`
		Assumptions []string                 `json:"assumptions"`
		Outputs     []string                 `json:"outputs"`
		Actions     actions                  `json:"actions"`
		Tools       []toolDocument           `json:"tools,omitempty"`
		Baseline    *baselineDocument        `json:"baseline,omitempty"`
	}{
		functions[functionDocument]{newHeader(), each(b.Functions, b.functionDocument), b.errorDocuments()},
		list(b.Faults), b.Verdicts, b.Origins,
		list(b.Axioms), Assumptions(), list(slices.Sorted(maps.Keys(b.Made.Files))), actions{b.Made.Ran, b.Made.Cached},
		each(b.Tools, toolOf), b.baselineDocument(),
	}
}
