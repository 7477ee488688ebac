// Package report shows the results of commands, as text for people and as JSON for programs.
package report

import (
	"strings"

	"axbuild/actions/pipeline"
	"axbuild/cmd/axbuild/terminal"
	"axbuild/toolchains/python/program"
)

// A Report is the result of one command.
type Report interface {
	Text(p *terminal.Printer)
	// Document is the value that --json writes.
	Document() any
}

// header opens every JSON document.
type header struct {
	Version int `json:"version"`
}

func newHeader() header { return header{Version: 1} }

// functions is the shape that most documents have.
type functions[T any] struct {
	header
	Functions []T             `json:"functions"`
	Errors    []errorDocument `json:"errors"`
}

// Locate turns a path from the workspace root into one that the user can open from where they stand.
type Locate func(file string) string

func (locate Locate) mark(place pipeline.Place, label string) terminal.Mark {
	mark := terminal.Mark{File: locate(place.File), Line: place.Line, Column: place.Column, Source: place.Text, Label: label}
	if place.EndLine == place.Line {
		mark.End = place.EndColumn
	}
	return mark
}

// failure describes one failure of a function.
func (locate Locate) failure(kind terminal.Span, id string, f pipeline.Failure) terminal.Diagnostic {
	d := terminal.Diagnostic{Kind: kind, Title: terminal.Escape(id), Marks: []terminal.Mark{locate.mark(f.Place, f.Message)}}
	// A message that opens with the clause need not repeat what is underlined.
	if clause := d.Marks[0].Marked(); clause != "" && strings.HasPrefix(f.Message, clause+" is ") {
		d.Marks[0].Label = f.Message[len(clause)+1:]
	}
	if f.Via.File != "" {
		d.Marks = append(d.Marks, locate.mark(f.Via, viaLabel(f.Kind)))
	}
	d.Note("counterexample", f.Counterexample)
	if f.Counterexample == "" {
		d.Note("state", strings.Join(f.State, ", "))
	}
	d.Note("note", f.Note)
	d.Note("hint", f.Hint)
	return d
}

func viaLabel(kind program.Kind) string {
	switch kind {
	case program.KindPrecondition:
		return "in this call"
	case program.KindPostcondition:
		return "on leaving here"
	default:
		return "reached from here"
	}
}

func (locate Locate) fileErrors(p *terminal.Printer, errors []pipeline.FileError) {
	for _, e := range errors {
		p.Diagnostic(terminal.Diagnostic{Kind: terminal.Red.Of("error"), Title: e.Message, Marks: []terminal.Mark{locate.mark(e.Place, "")}})
		p.Line()
	}
}

type placeDocument struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line,omitempty"`
	EndColumn int    `json:"end_column,omitempty"`
}

func placeOf(place pipeline.Place) placeDocument {
	return placeDocument{place.File, place.Line, place.Column, place.EndLine, place.EndColumn}
}

type failureDocument struct {
	Kind program.Kind `json:"kind"`
	placeDocument
	Message        string        `json:"message"`
	Counterexample string        `json:"counterexample,omitempty"`
	State          []string      `json:"state,omitempty"`
	Note           string        `json:"note,omitempty"`
	Hint           string        `json:"hint,omitempty"`
	Via            placeDocument `json:"via,omitzero"`
}

func failuresOf(failures []pipeline.Failure) []failureDocument {
	return each(failures, func(f pipeline.Failure) failureDocument {
		return failureDocument{f.Kind, placeOf(f.Place), f.Message, f.Counterexample, f.State, f.Note, f.Hint, placeOf(f.Via)}
	})
}

type errorDocument struct {
	Kind ErrorKind `json:"kind"`
	placeDocument
	Message  string             `json:"message"`
	Hint     string             `json:"hint,omitempty"`
	Baseline standingInBaseline `json:"baseline,omitempty"`
	Output   string             `json:"output,omitempty"`
}

func errorsOf(errors []pipeline.FileError) []errorDocument {
	return each(errors, func(e pipeline.FileError) errorDocument {
		return errorDocument{Kind: SourceError, placeDocument: placeOf(e.Place), Message: e.Message}
	})
}

// each converts a list. The result is never nil, so JSON shows it as a list.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// list keeps JSON from showing an empty list as null.
func list[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// maxListed is how many names a list in a text report shows. JSON has them all.
const maxListed = 10

func lines(items []string) string {
	items = each(items, terminal.Escape)
	if extra := len(items) - maxListed; extra > 1 {
		return strings.Join(items[:maxListed], "\n") + "\n... and " + terminal.Count(extra, "other")
	}
	return strings.Join(items, "\n")
}
