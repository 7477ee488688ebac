package report

import (
	"slices"
	"strings"
	"unicode"

	"axbuild/cmd/axbuild/terminal"
	"axbuild/rules"
)

// A Fatal is an error that ended a command.
type Fatal struct {
	Kind          ErrorKind
	Message, Hint string
	// Output is what a program printed before it failed.
	Output string
	// Stack holds the Starlark calls that led to it, the outermost first.
	Stack []rules.Frame
	// Read gives the text of a file in the Stack, and Locate its path for the user.
	Read   func(file string) string
	Locate Locate
	// FromRepository is as in Build.
	FromRepository Locate
}

// blamed is the innermost frame that the user wrote.
func (f Fatal) blamed() (rules.Frame, bool) {
	for _, frame := range slices.Backward(f.Stack) {
		if !frame.Builtin() {
			return frame, true
		}
	}
	return rules.Frame{}, false
}

// Text implements Report.
func (f Fatal) Text(p *terminal.Printer) {
	d := terminal.Diagnostic{Kind: terminal.Red.Of("error"), Title: f.Message}
	if frame, ok := f.blamed(); ok {
		d.Marks = []terminal.Mark{f.markWord(frame)}
	}
	if len(f.Stack) > 1 {
		d.Note("backtrace", strings.Join(each(f.Stack, f.describe), "\n"))
	}
	d.Note("output", f.Output)
	d.Note("hint", f.Hint)
	p.Diagnostic(d)
}

func (f Fatal) describe(frame rules.Frame) string {
	if !frame.Builtin() {
		frame.File = f.Locate(frame.File)
	}
	place := terminal.Mark{File: frame.File, Line: frame.Line, Column: frame.Column}.Place()
	if frame.Function == "" {
		return place
	}
	return place + ", in " + frame.Function
}

// markWord underlines the name at a frame's position. Starlark places a call at its
// bracket and an attribute at its dot, so the name may lie before or after it.
func (f Fatal) markWord(frame rules.Frame) terminal.Mark {
	mark := terminal.Mark{File: f.Locate(frame.File), Line: frame.Line, Column: frame.Column, End: frame.Column + 1}
	if all := strings.Split(f.Read(frame.File), "\n"); 0 < frame.Line && frame.Line <= len(all) {
		mark.Source = all[frame.Line-1]
	}
	line := []rune(" " + mark.Source + " ")
	inName := func(column int) bool {
		return column < len(line) && (line[column] == '_' || unicode.IsLetter(line[column]) || unicode.IsDigit(line[column]))
	}
	if frame.Column < len(line) && line[frame.Column] == '(' && inName(frame.Column-1) {
		for mark.End = frame.Column; inName(mark.Column - 1); {
			mark.Column--
		}
		return mark
	}
	for inName(mark.End) {
		mark.End++
	}
	return mark
}

// Document has the shape of a build's, so that one reader serves both.
func (f Fatal) Document() any {
	frame, _ := f.blamed()
	place := placeDocument{File: frame.File, Line: frame.Line, Column: frame.Column}
	return functions[functionDocument]{newHeader(), []functionDocument{}, []errorDocument{{Kind: f.Kind, placeDocument: place, Message: f.Message, Hint: f.Hint, Output: f.Output}}}
}
