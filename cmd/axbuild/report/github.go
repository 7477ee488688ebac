package report

import (
	"fmt"
	"strings"

	"axbuild/cmd/axbuild/terminal"
)

// github writes the workflow commands that GitHub Actions shows as annotations. A step gets
// few of those, so known failures get none, and faults come before what merely waits on them.
func (c Checks) github(p *terminal.Printer) {
	for _, fault := range c.faults {
		annotate(p, "error", "axbuild did not finish", fault)
	}
	for _, rootCauses := range []bool{true, false} {
		for _, check := range c.checks {
			for _, problem := range check.problems[:min(len(check.problems), maxFailures)] {
				if check.baseline != knownFailure && check.isRootCause() == rootCauses {
					annotate(p, "error", check.title(), problem)
				}
			}
		}
	}
	if len(c.fixed) > 0 {
		annotate(p, "notice", "fixed since the baseline", problem{text: lines(c.fixed) + "\n" + pruneHint})
	}
}

func annotate(p *terminal.Printer, level, title string, problem problem) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	property := func(text string) string { return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(data(text)) }
	properties := "title=" + property(title)
	place := problem.Place
	if place.File != "" {
		properties += ",file=" + property(place.File)
	}
	if place.Line > 0 {
		properties += fmt.Sprintf(",line=%d,endLine=%d", place.Line, max(place.Line, place.EndLine))
	}
	// GitHub takes columns only within one line, and counts the last one in.
	if place.Line > 0 && place.EndLine <= place.Line {
		properties += fmt.Sprintf(",col=%d,endColumn=%d", place.Column, max(place.Column, place.EndColumn-1))
	}
	// The log shows the message alone, so it repeats the properties.
	p.Linef("::%s %s::%s", level, properties, data(title+"\n"+problem.located()))
}
