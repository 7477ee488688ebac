package lsp

import (
	"cmp"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"axbuild/actions/pipeline"
)

// An encoding says what the client counts in a line. A pipeline.Place counts characters.
type encoding protocol.PositionEncodingKind

// chooseEncoding takes the client's favourite.
func chooseEncoding(offered []protocol.PositionEncodingKind) encoding {
	for _, kind := range offered {
		switch kind {
		case protocol.PositionEncodingKindUTF8, protocol.PositionEncodingKindUTF16, protocol.PositionEncodingKindUTF32:
			return encoding(kind)
		}
	}
	return encoding(protocol.PositionEncodingKindUTF16)
}

func (e encoding) width(r rune) int {
	switch protocol.PositionEncodingKind(e) {
	case protocol.PositionEncodingKindUTF8:
		return utf8.RuneLen(r)
	case protocol.PositionEncodingKindUTF32:
		return 1
	default:
		return utf16.RuneLen(r)
	}
}

// units measures the start of a line, up to a column or to its end.
func (e encoding) units(line string, column int) uint32 {
	units := 0
	for _, r := range line {
		if column--; column <= 0 {
			break
		}
		units += e.width(r)
	}
	return uint32(units)
}

// offset is the length in bytes of the start of a line, up to some units or to its end.
func (e encoding) offset(line string, units uint32) int {
	left := int(units)
	for i, r := range line {
		if left -= e.width(r); left < 0 {
			return i
		}
	}
	return len(line)
}

// byteOrderMark counts for a client that sends it, but not in a pipeline.Place.
const byteOrderMark = "\uFEFF"

// A text is a buffer as the client sees it.
type text struct {
	encoding encoding
	content  string
	// starts has the offset of each line.
	starts []int
}

func newText(e encoding, content string) text {
	t := text{e, content, []int{0}}
	for i := range len(content) {
		if content[i] == '\n' || content[i] == '\r' && !strings.HasPrefix(content[i+1:], "\n") {
			t.starts = append(t.starts, i+1)
		}
	}
	return t
}

// line returns a line, counted from 0, without its line break.
func (t text) line(n int) string {
	line, _ := t.cutLine(n)
	return line
}

func (t text) cutLine(n int) (line, lineBreak string) {
	if n >= len(t.starts) {
		return "", ""
	} else if n+1 == len(t.starts) {
		return t.content[t.starts[n]:], ""
	}
	whole := t.content[t.starts[n]:t.starts[n+1]]
	line = strings.TrimRight(whole, "\r\n")
	return line, whole[len(line):]
}

func (t text) markWidth(line int) int {
	if line == 0 && strings.HasPrefix(t.content, byteOrderMark) {
		return 1
	}
	return 0
}

func (t text) offset(at protocol.Position) int {
	if int(at.Line) >= len(t.starts) {
		return len(t.content)
	}
	return t.starts[at.Line] + t.encoding.offset(t.line(int(at.Line)), at.Character)
}

func (t text) replace(r protocol.Range, with string) text {
	start := t.offset(r.Start)
	return newText(t.encoding, t.content[:start]+with+t.content[max(start, t.offset(r.End)):])
}

// locate gives a position as a pipeline.Place would.
func (t text) locate(at protocol.Position) (line, column int) {
	n := int(at.Line)
	before := t.line(n)[:t.encoding.offset(t.line(n), at.Character)]
	return n + 1, utf8.RuneCountInString(before) + 1 - t.markWidth(n)
}

func (t text) position(line, column int) protocol.Position {
	n := min(max(line, 1), len(t.starts)) - 1
	return protocol.Position{Line: uint32(n), Character: t.encoding.units(t.line(n), column+t.markWidth(n))}
}

func (t text) span(p pipeline.Place) protocol.Range {
	return protocol.Range{Start: t.position(p.Line, p.Column), End: t.position(cmp.Or(p.EndLine, p.Line), cmp.Or(p.EndColumn, p.Column))}
}

// span is for a file that is not open, of which a place has only the first line.
func (e encoding) span(p pipeline.Place) protocol.Range {
	line := uint32(max(p.Line, 1) - 1)
	if p.EndLine != p.Line {
		p.EndColumn = len(p.Text) + 1
	}
	return protocol.Range{
		Start: protocol.Position{Line: line, Character: e.units(p.Text, p.Column)},
		End:   protocol.Position{Line: line, Character: e.units(p.Text, p.EndColumn)},
	}
}

// insertClauses writes `#@` lines above a line, counted from 1, with its indentation and the buffer's line break.
func (t text) insertClauses(above int, clauses []string) protocol.TextEdit {
	at := t.position(above, 1)
	line := strings.TrimPrefix(t.line(int(at.Line)), byteOrderMark)
	_, lineBreak := t.cutLine(0)
	start, end := line[:len(line)-len(strings.TrimLeft(line, " \t"))]+"#@ ", cmp.Or(lineBreak, "\n")
	return protocol.TextEdit{Range: protocol.Range{Start: at, End: at}, NewText: start + strings.Join(clauses, end+start) + end}
}
