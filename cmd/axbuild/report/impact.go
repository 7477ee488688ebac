package report

import (
	"strings"

	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/terminal"
)

// An Impact is the result of `impacted`.
type Impact struct {
	*pipeline.Impact
	// OnlyLabels prints the targets bare, for another command to read.
	OnlyLabels bool
}

// Text implements Report.
func (r Impact) Text(p *terminal.Printer) {
	if r.OnlyLabels {
		for _, target := range r.Targets {
			p.Line(terminal.Plain.Of(target))
		}
		return
	}
	count := map[pipeline.Effect]int{}
	for _, section := range []struct {
		effect pipeline.Effect
		title  terminal.Span
	}{
		{pipeline.Reprove, terminal.Yellow.Of("Proofs that must run again")},
		{pipeline.Evidence, terminal.Cyan.Of("Verdicts that may change")},
		{pipeline.Removed, terminal.Bold.Of("Removed")},
	} {
		var items []string
		for _, f := range r.Functions {
			if f.Effect == section.effect {
				items = append(items, strings.Join(each(append([]string{f.ID}, f.Because...), terminal.Escape), "\n    "))
			}
		}
		count[section.effect] = len(items)
		listing(p, section.title, items)
	}
	listing(p, terminal.Bold.Of("Changed contracts"), each(r.ChangedContracts, terminal.Escape))
	listing(p, terminal.Red.Of("Deleted contracts"), each(r.DeletedContracts, terminal.Escape))
	listing(p, terminal.Red.Of("New axioms"), each(r.NewAxioms, terminal.Escape))
	listing(p, terminal.Bold.Of("Targets"), each(r.Targets, terminal.Escape))
	if len(r.Functions)+len(r.Targets) == 0 {
		p.Line(terminal.Green.Of("Nothing is stale."))
		return
	}
	p.Linef("%s to run again, %s that may change, %d removed, in %s", terminal.Count(count[pipeline.Reprove], "proof"),
		terminal.Count(count[pipeline.Evidence], "verdict"), count[pipeline.Removed], terminal.Count(len(r.Targets), "target"))
}

// listing writes a titled list and a blank line, or nothing if the list is empty.
func listing(p *terminal.Printer, title terminal.Span, items []string) {
	if len(items) > 0 {
		p.Line(title)
		p.Hanging(terminal.Plain.Of(strings.Join(items, "\n")), terminal.Plain.Of("  "))
		p.Line()
	}
}

// Document implements Report.
func (r Impact) Document() any {
	type function struct {
		ID      string          `json:"id"`
		Effect  pipeline.Effect `json:"effect"`
		Because []string        `json:"because"`
	}
	return struct {
		header
		Functions        []function `json:"functions"`
		Targets          []string   `json:"targets"`
		ChangedContracts []string   `json:"changed_contracts"`
		DeletedContracts []string   `json:"deleted_contracts"`
		NewAxioms        []string   `json:"new_axioms"`
	}{
		newHeader(), each(r.Functions, func(f pipeline.Impacted) function { return function{f.ID, f.Effect, list(f.Because)} }),
		list(r.Targets), list(r.ChangedContracts), list(r.DeletedContracts), list(r.NewAxioms),
	}
}
