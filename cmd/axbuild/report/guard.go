package report

import (
	"maps"
	"slices"

	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/terminal"
)

// A Guard is the result of `guard` or of a py_guard target.
type Guard struct {
	pipeline.Guards
	Build Build
	// Folder is where the command wrote the package. A target's report leaves that, and the proofs, to the build's.
	Folder string
}

// Text implements Report.
func (g Guard) Text(p *terminal.Printer) {
	if g.Folder != "" {
		g.Build.Text(p)
	} else {
		g.Build.Locate.fileErrors(p, g.Build.Errors)
	}
	for _, id := range slices.Sorted(maps.Keys(g.Refused)) {
		p.Line(terminal.Yellow.Of("no guard"), terminal.Plain.Ofs(": %s: %s", id, g.Refused[id]))
	}
	line := terminal.Count(len(g.Guarded), "function") + " guarded"
	if g.Folder != "" {
		line += " in " + g.Folder + "/"
	}
	if g.Origin != pipeline.Ran {
		line += " (cached)"
	}
	p.Line(terminal.Bold.Of(line))
}

// Document implements Report.
func (g Guard) Document() any {
	type refusal struct {
		ID     string `json:"id"`
		Reason string `json:"reason"`
	}
	return struct {
		functions[functionDocument]
		Guarded []string        `json:"guarded"`
		Refused []refusal       `json:"refused"`
		Axioms  []string        `json:"axioms"`
		Origin  pipeline.Origin `json:"origin"`
		Folder  string          `json:"folder,omitempty"`
	}{
		functions[functionDocument]{newHeader(), each(g.Build.Functions, functionOf), errorsOf(g.Build.Errors)}, list(g.Guarded),
		each(slices.Sorted(maps.Keys(g.Refused)), func(id string) refusal { return refusal{id, g.Refused[id]} }),
		list(g.Build.Axioms), g.Origin, g.Folder,
	}
}
