package pipeline

import (
	"strings"

	"axbuild/engine/graph"
	pylink "axbuild/toolchains/python/link"
	"axbuild/toolchains/python/module"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A locator finds sites in the files. It keeps the first error, and then finds nothing.
type locator struct {
	session *Session
	c       *graph.Context
	lines   map[string][]string
	err     error
}

func (s *Session) locator(c *graph.Context) *locator {
	return &locator{session: s, c: c, lines: map[string][]string{}}
}

func (l *locator) find(site program.Site) Place {
	file, key := pylink.Split(site.Symbol)
	if l.err != nil || file == "" {
		return Place{}
	}
	places, err := l.session.link.Parse.Places(l.c, file)
	if l.err = err; err != nil {
		return Place{File: file}
	}
	span, _ := places.Lookup(key, site.Node)
	return l.place(file, span)
}

func (l *locator) place(file string, span module.Span) Place {
	lines, ok := l.lines[file]
	if !ok && l.err == nil {
		lines = l.read(file)
		l.lines[file] = lines
	}
	place := Place{File: file, Line: span.Line, Column: span.Column, EndLine: span.EndLine, EndColumn: span.EndColumn}
	if 0 < span.Line && span.Line <= len(lines) {
		place.Text = lines[span.Line-1]
	}
	return place
}

func (l *locator) read(file string) []string {
	data, embedded := pylink.Embedded(file)
	if !embedded {
		var content graph.File
		content, l.err = l.session.graph.Files.Get(l.c, file)
		data = content.Data
	}
	text, _ := syntax.DecodeSource(data) // parsing has reported any fault
	return strings.Split(text, "\n")
}

// failures locates a function's failures. One whose clause is in no file of the
// user's, such as a built-in's precondition, is shown at the code that leads to it.
func (l *locator) failures(id string, failures []program.Failure) []Failure {
	var located []Failure
	for _, f := range failures {
		place, via := l.find(f.Site), l.find(f.Via)
		if place.Line == 0 || isBuiltIn(place.File) || place == via {
			place, via = via, Place{}
		}
		if place.Line == 0 {
			place = l.find(program.Site{Symbol: id})
		}
		located = append(located, Failure{
			Kind: f.Kind, Place: place, Via: via, Message: f.Message, Hint: f.Hint, State: f.State, Counterexample: f.Counterexample, Test: f.Test,
		})
	}
	return located
}

func (l *locator) errors(files []string) []FileError {
	if l.err != nil {
		return nil
	}
	var faults [][]module.Error
	faults, l.err = l.session.link.Parse.Errors.GetAll(l.c, files)
	var located []FileError
	for i, file := range files {
		for _, fault := range faults[i] {
			located = append(located, FileError{l.place(file, fault.Span), fault.Message})
		}
	}
	return located
}
