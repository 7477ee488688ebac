package report

import (
	"fmt"
	"path"
	"strings"

	"axbuild/actions/evidence"
	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/terminal"
	"axbuild/rules/tree"
	"axbuild/toolchains/python/link"
	"axbuild/toolchains/python/program"
)

// A Format is a way to write the result of a build.
type Format string

// The formats.
const (
	Text   Format = "text"
	JSON   Format = "json"
	SARIF  Format = "sarif"
	JUnit  Format = "junit"
	GitHub Format = "github"
)

// ForCI reports whether the format is one that Checks writes.
func (f Format) ForCI() bool { return f == SARIF || f == JUnit || f == GitHub }

// Checks is a result in the form that all the formats of CI systems are written from.
// Its paths start from the top of the repository.
type Checks struct {
	checks []check
	// faults are what kept the build from finishing its work.
	faults []problem
	// fixed describes the entries that the baseline no longer needs.
	fixed   []string
	seconds float64
}

// These stand where a verdict would: for an error that belongs to no function, and for the run of a tool.
const (
	unreadable evidence.Verdict = "error"
	toolPassed evidence.Verdict = "passed"
	toolFailed evidence.Verdict = "failed"
)

// A check is one function, one error of a file, or the run of one target's tool.
type check struct {
	id, file string
	verdict  evidence.Verdict
	baseline standingInBaseline
	axioms   []string
	// problems is empty exactly if the verdict passes.
	problems []problem
}

type problem struct {
	pipeline.Failure
	// text has the message, and a line for each of the other things that are known.
	text string
	// viaLabel says what Via is.
	viaLabel string
}

// Write writes the result in a format for which ForCI holds.
func (c Checks) Write(p *terminal.Printer, format Format) error {
	switch format {
	case SARIF:
		return p.JSON(c.sarif())
	case JUnit:
		return c.junit(p)
	}
	c.github(p)
	return nil
}

// Checks gives the result for a CI system.
func (b Build) Checks() Checks {
	c := Checks{seconds: b.Elapsed.Seconds()}
	for _, fault := range b.Errors {
		c.checks = append(c.checks, check{
			id: fault.Place.File, file: b.FromRepository(fault.Place.File), verdict: unreadable, baseline: b.standing(b.Baseline.AllowsError(fault)),
			problems: []problem{b.problem(pipeline.Failure{Place: fault.Place, Message: fault.Message})},
		})
	}
	for _, f := range b.Functions {
		file, _ := link.Split(f.ID)
		c.checks = append(c.checks, check{f.ID, b.FromRepository(file), f.Verdict, b.functionDocument(f).Baseline, f.Axioms, each(causesOf(f), b.problem)})
	}
	c.checks = append(c.checks, each(b.Tools, b.toolCheck)...)
	c.faults = each(b.Faults, func(fault string) problem { return problem{text: fault} })
	if b.Baseline != nil {
		c.fixed = each(b.Baseline.Fixed, describeFixed)
	}
	return c
}

func (b Build) toolCheck(run ToolRun) check {
	pkg, _, _ := strings.Cut(strings.TrimPrefix(run.Label, "//"), ":")
	declared := pipeline.Place{File: path.Join(pkg, tree.BuildFile), Line: 1, Column: 1}
	c := check{id: run.Label, file: b.FromRepository(declared.File), verdict: toolPassed}
	if !run.Passes {
		var text strings.Builder
		p := terminal.NewPrinter(&text)
		run.Report.Text(p)
		_ = p.Flush() // A Builder takes all that it is given.
		c.verdict, c.problems = toolFailed, []problem{b.problem(pipeline.Failure{Place: declared, Message: strings.TrimSpace(text.String())})}
	}
	return c
}

// causesOf gives at least one failure for a function that does not pass.
func causesOf(f pipeline.Function) []pipeline.Failure {
	switch {
	case f.Verdict.Passes():
		return nil
	case len(f.Failures) > 0:
		return f.Failures
	case len(f.BlockedBy) > 0:
		return []pipeline.Failure{{Place: f.Place, Message: "its proof relies on what is not proved: " + strings.ReplaceAll(lines(f.BlockedBy), "\n", ", ")}}
	}
	return []pipeline.Failure{{Place: f.Place, Message: f.Verdict.Meaning()}}
}

func (b Build) problem(f pipeline.Failure) problem {
	text := f.Message
	for _, note := range b.FromRepository.failure(terminal.Span{}, "", f).Notes {
		text += "\n" + note.Name + ": " + note.Text
	}
	for _, place := range []*pipeline.Place{&f.Place, &f.Via} {
		if place.File != "" {
			place.File = b.FromRepository(place.File)
		}
	}
	// A callee's clause is seldom among the lines of a pull request, and is not what broke.
	if f.Via.File != "" && (f.Kind == program.KindPrecondition || f.Via.File != f.Place.File) {
		f.Place, f.Via = f.Via, f.Place
		return problem{f, text, "this is what fails"}
	}
	return problem{f, text, viaLabel(f.Kind)}
}

// Checks gives a result that cannot be taken for a clean one.
func (f Fatal) Checks() Checks {
	fault := problem{text: f.Message}
	if f.Hint != "" {
		fault.text += "\nhint: " + f.Hint
	}
	if frame, ok := f.blamed(); ok && f.FromRepository != nil {
		fault.Place = pipeline.Place{File: f.FromRepository(frame.File), Line: frame.Line, Column: frame.Column}
	}
	return Checks{faults: []problem{fault}}
}

// title names the verdict and the function.
func (c check) title() string {
	if c.baseline == knownFailure {
		return fmt.Sprintf("%s (known failure): %s", c.verdict, c.id)
	}
	return fmt.Sprintf("%s: %s", c.verdict, c.id)
}

// level is SARIF's word for how much a check that fails matters.
func (c check) level() string {
	if c.baseline == knownFailure {
		return "note"
	}
	return "error"
}

// located puts a problem's place before its text, for readers that show nothing else.
func (p problem) located() string {
	if p.Place.File == "" {
		return p.text
	}
	return terminal.Mark{File: p.Place.File, Line: p.Place.Line, Column: p.Place.Column}.Place() + ": " + p.text
}

// escapeLines spells out the control characters of a text, but for its line breaks.
func escapeLines(text string) string {
	return strings.Join(each(strings.Split(text, "\n"), terminal.Escape), "\n")
}

func (c check) isRootCause() bool { return c.verdict != evidence.Conditional }
