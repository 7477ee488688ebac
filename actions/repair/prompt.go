package repair

import (
	_ "embed"
	"fmt"
	"strings"

	"axbuild/actions/pipeline"
	"axbuild/toolchains/python/syntax"
)

//go:embed instructions.txt
var instructions string

// question is all of the workspace that leaves the machine: one module, its proofs, and what is open.
func question(before state, coqStatements string) string {
	original, open := before.subject, before.target
	var text strings.Builder
	fmt.Fprintf(&text, "Prove %s, which starts on line %d.\n\n%s:\n", open.ID, open.Place.Line, original.module.path)
	for i, line := range strings.Split(strings.TrimSuffix(original.module.text(), "\n"), "\n") {
		fmt.Fprintf(&text, "%4d | %s\n", i+1, line)
	}
	for _, f := range original.files()[1:] {
		if len(f.data) > 0 {
			fmt.Fprintf(&text, "\n%s:\n%s", f.path, f.text())
		}
	}
	if coqStatements != "" {
		fmt.Fprintf(&text, "\nCoq is available, and gets these statements:\n%s", coqStatements)
	}
	return text.String() + "\n" + describe(open.Function, original)
}

func (f file) text() string {
	text, _ := syntax.DecodeSource(f.data) // a file that cannot be decoded has no open function
	return text
}

// describe quotes the lines that fail, since a suggestion shifts their numbers.
func describe(function pipeline.Function, files subject) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s is %s.", function.ID, function.Verdict)
	add := func(label, value string) {
		if value != "" {
			fmt.Fprintf(&text, "\n  %s: %s", label, value)
		}
	}
	for _, failure := range function.Failures {
		fmt.Fprintf(&text, "\n- %s: %s", failure.Kind, failure.Message)
		add("at", files.quote(failure.Place))
		add("reached from", files.quote(failure.Via))
		add("solver's values", strings.Join(failure.State, ", "))
		add("failing call", failure.Counterexample)
		add("note", failure.Note)
		add("hint", failure.Hint)
	}
	add("waits on", strings.Join(function.BlockedBy, ", "))
	return text.String()
}

// quote gives the line at a place, if the model has been given its file.
func (s subject) quote(place pipeline.Place) string {
	if place.File != s.module.path && place.File != s.proofs.path {
		return place.File
	}
	return strings.TrimSpace(place.Text)
}
