package terminal

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"
)

// A Printer writes lines to one stream. It keeps the first error for Flush.
type Printer struct {
	out    *bufio.Writer
	colour bool
}

// NewPrinter returns a Printer that uses colour if the stream is a terminal and NO_COLOR is not set.
func NewPrinter(stream io.Writer) *Printer {
	return &Printer{out: bufio.NewWriter(stream), colour: columns(stream) > 0 && os.Getenv("NO_COLOR") == ""}
}

// columns is the width of a terminal, and 0 for any other stream.
func columns(stream io.Writer) int {
	file, ok := stream.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" {
		return 0
	}
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil {
		return 0
	}
	return width
}

// Line writes some spans and a line break.
func (p *Printer) Line(spans ...Span) {
	for _, span := range spans {
		if p.colour && span.Style != Plain {
			p.write("\x1b[" + string(span.Style) + "m" + Escape(span.Text) + "\x1b[0m")
		} else {
			p.write(Escape(span.Text))
		}
	}
	p.write("\n")
}

// Code writes a line of source with its tabs, which a patch needs. Spans are otherwise as for Line.
func (p *Printer) Code(span Span) {
	parts := strings.Split(span.Text, "\t")
	for _, part := range parts[:len(parts)-1] {
		p.write(Escape(part) + "\t")
	}
	p.Line(span.Style.Of(parts[len(parts)-1]))
}

// Linef writes one plain line.
func (p *Printer) Linef(format string, args ...any) { p.Line(Plain.Ofs(format, args...)) }

// Hanging writes text of any number of lines after a lead, with the later lines under the first.
func (p *Printer) Hanging(text Span, lead ...Span) {
	width := 0
	for _, span := range lead {
		width += Width(span.Text)
	}
	for line := range strings.SplitSeq(strings.TrimRight(text.Text, "\n"), "\n") {
		p.Line(append(lead, text.Style.Of(expandTabs(strings.TrimSuffix(line, "\r"))))...)
		lead = []Span{Plain.Of(strings.Repeat(" ", width))}
	}
}

// Table writes rows whose cells line up.
func (p *Printer) Table(indent string, rows [][]Span) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], Width(cell.Text))
		}
	}
	for _, row := range rows {
		line := []Span{Plain.Of(indent)}
		for i, cell := range row[:len(row)-1] {
			line = append(line, cell.Style.Of(Pad(cell.Text, widths[i]+2)))
		}
		p.Hanging(row[len(row)-1], line...)
	}
}

// JSON writes one document. It also escapes the controls that JSON would let stand.
func (p *Printer) JSON(document any) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(document); err != nil {
		return err
	}
	for text := encoded.String(); text != ""; {
		at := strings.IndexFunc(text, func(r rune) bool { return r >= 0x7f && unsafe(r) })
		if at < 0 {
			p.write(text)
			break
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		p.write(text[:at] + fmt.Sprintf(`\u%04x`, r))
		text = text[at+size:]
	}
	return nil
}

// Flush writes what is buffered.
func (p *Printer) Flush() error { return p.out.Flush() }

func (p *Printer) write(text string) { _, _ = p.out.WriteString(text) }

func expandTabs(line string) string { return strings.ReplaceAll(line, "\t", "    ") }
