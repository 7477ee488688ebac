package terminal

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Diagnostic is a message with the source lines that it is about.
type Diagnostic struct {
	// Kind is the first word, such as "error".
	Kind  Span
	Title string
	// Marks holds the main place first.
	Marks []Mark
	Notes []Note
}

// A Mark underlines a stretch of one line.
type Mark struct {
	File string
	// Line and Column count from 1, the column in characters.
	Line, Column int
	// End is the column just past the stretch, or 0 for the end of the line.
	End int
	// Source is the text of the line, or empty if it cannot be shown.
	Source string
	Label  string
}

// A Note follows the source lines.
type Note struct{ Name, Text string }

// Note adds a note, unless its text is empty.
func (d *Diagnostic) Note(name, text string) {
	if text != "" {
		d.Notes = append(d.Notes, Note{name, text})
	}
}

// Diagnostic writes a diagnostic in the manner of rustc.
func (p *Printer) Diagnostic(d Diagnostic) {
	p.Hanging(Bold.Of(d.Title), d.Kind, Bold.Of(": "))
	digits := 1
	for _, mark := range d.Marks {
		digits = max(digits, len(strconv.Itoa(mark.Line)))
	}
	e := excerpt{Printer: p, margin: strings.Repeat(" ", digits)}
	rest, arrow := slices.Clone(d.Marks), "--> "
	for len(rest) > 0 {
		first := rest[0]
		e.file(arrow, d.Kind.Style, d.Marks[0], slices.DeleteFunc(slices.Clone(rest), func(m Mark) bool { return m.File != first.File }))
		rest, arrow = slices.DeleteFunc(rest, func(m Mark) bool { return m.File == first.File }), "::: "
	}
	for _, note := range d.Notes {
		p.Hanging(Plain.Of(note.Text), Blue.Of(e.margin+" = "), Bold.Of(note.Name+": "))
	}
}

type excerpt struct {
	*Printer
	margin string
}

// file writes the marks of one file, in the order of their lines.
func (e excerpt) file(arrow string, style Style, main Mark, marks []Mark) {
	e.Line(Blue.Of(e.margin+arrow), Plain.Of(marks[0].Place()))
	slices.SortStableFunc(marks, func(a, b Mark) int { return cmp.Compare(a.Line, b.Line) })
	last := 0
	for _, mark := range marks {
		if mark.Source == "" {
			if mark.Label != "" {
				e.Hanging(style.Of(mark.Label), Blue.Of(e.margin+" = "))
			}
			continue
		}
		before, marked, after := mark.split()
		switch {
		case last == 0:
			e.Line(Blue.Of(e.margin + " |"))
		case mark.Line > last+1:
			e.Line(Blue.Of("..."))
		}
		if mark.Line != last || utf8.RuneCountInString(mark.Source) > 2*context {
			number := strconv.Itoa(mark.Line)
			e.Line(Blue.Of(e.margin[len(number):]+number+" | "), Plain.Of(before+marked+after))
		}
		underline := Blue.Of(strings.Repeat("-", max(1, Width(marked))))
		if mark == main {
			underline = style.Of(strings.Repeat("^", max(1, Width(marked))))
		}
		lead := Blue.Of(e.margin + " | " + strings.Repeat(" ", Width(before)))
		if mark.Label == "" {
			e.Line(lead, underline)
		} else {
			e.Hanging(underline.Style.Of(mark.Label), lead, underline, Plain.Of(" "))
		}
		last = mark.Line
	}
	if last > 0 {
		e.Line(Blue.Of(e.margin + " |"))
	}
}

// Place gives the mark's position as editors read it.
func (m Mark) Place() string {
	if m.Line == 0 {
		return m.File
	}
	return m.File + ":" + strconv.Itoa(m.Line) + ":" + strconv.Itoa(m.Column)
}

// Marked returns the text that the mark underlines.
func (m Mark) Marked() string {
	_, marked, _ := m.split()
	return marked
}

// context is the number of characters that a long line keeps on each side of its mark.
const context = 80

// split cuts the line at the ends of the mark, and shortens each piece of a very long one.
func (m Mark) split() (before, marked, after string) {
	line := strings.TrimRight(m.Source, " \t")
	start := offset(line, m.Column-1)
	end := len(line)
	if m.End > 0 {
		end = max(start, offset(line, m.End-1))
	}
	before, marked, after = line[:start], line[start:end], line[end:]
	if extra := utf8.RuneCountInString(before) - context; extra > 0 && utf8.RuneCountInString(line) > 2*context {
		before = "..." + before[offset(before, extra):]
	}
	return expandTabs(before), Clip(expandTabs(marked), 2*context), Clip(expandTabs(after), 2*context)
}

// offset is where a text's nth character starts, or its length if it has no more than n.
func offset(text string, n int) int {
	for at := range text {
		if n--; n < 0 {
			return at
		}
	}
	return len(text)
}
