package report

import (
	"slices"
	"strings"

	"axbuild/actions/evidence"
	"axbuild/actions/repair"
	"axbuild/cmd/axbuild/terminal"
)

// A Repair is the result of `repair`.
type Repair struct {
	Attempts []repair.Attempt
	Changes  []repair.Change
	Written  bool
}

// Complete reports whether no function is left unknown.
func (r Repair) Complete() bool {
	return !slices.ContainsFunc(r.Attempts, func(a repair.Attempt) bool { return a.Verdict == evidence.Unknown })
}

func (r Repair) diff() string { return strings.Join(each(r.Changes, repair.Change.Diff), "") }

// Text shows the diff, then what came of each function.
func (r Repair) Text(p *terminal.Printer) {
	for line := range strings.Lines(r.diff()) {
		style := terminal.Plain
		if line[0] == '+' {
			style = terminal.Green
		}
		p.Code(style.Of(strings.TrimSuffix(line, "\n")))
	}
	for _, attempt := range r.Attempts {
		p.Line(styled(attempt.Verdict), terminal.Plain.Ofs(" %s, after %s", attempt.ID, terminal.Count(attempt.Rounds, "round")))
		for line := range strings.Lines(attempt.Objection) {
			p.Linef("  %s", strings.TrimSuffix(line, "\n"))
		}
	}
	switch {
	case len(r.Attempts) == 0:
		p.Linef("no function is unknown, so nothing was sent")
	case len(r.Changes) > 0 && r.Written:
		p.Linef("wrote %s", terminal.Count(len(r.Changes), "file"))
	case len(r.Changes) > 0:
		p.Linef("nothing was written; --write applies a repair")
	}
}

// Document implements Report.
func (r Repair) Document() any {
	type function struct {
		ID        string           `json:"id"`
		Verdict   evidence.Verdict `json:"verdict"`
		Repaired  bool             `json:"repaired"`
		Rounds    int              `json:"rounds"`
		Objection string           `json:"objection,omitempty"`
	}
	return struct {
		header
		Functions []function `json:"functions"`
		Diff      string     `json:"diff"`
		Written   bool       `json:"written"`
	}{newHeader(), list(each(r.Attempts, func(a repair.Attempt) function { return function(a) })), r.diff(), r.Written && len(r.Changes) > 0}
}
