package syntax

import (
	"strings"
	"unicode"
)

// An Excerpt is text that knows where in a file each of its bytes came from.
type Excerpt struct {
	Text string
	// offsets has an entry for each byte, or is nil if they run on from start.
	offsets []int32
	start   int32
}

// Excerpt gives a range of the file's text.
func (f *File) Excerpt(at Range) Excerpt {
	return Excerpt{Text: f.Text[at.Start:at.End], start: at.Start}
}

func (e Excerpt) offset(i int) int32 {
	switch {
	case len(e.offsets) == 0:
		return e.start + int32(i)
	case i < len(e.offsets):
		return e.offsets[i]
	}
	return e.offsets[len(e.offsets)-1] + 1
}

func (e Excerpt) between(from, to int) Range {
	if to <= from {
		return Range{e.offset(from), e.offset(from)}
	}
	return Range{e.offset(from), e.offset(to-1) + 1}
}

// Range gives the place of the whole excerpt.
func (e Excerpt) Range() Range { return e.between(0, len(e.Text)) }

// Slice gives the excerpt of Text[from:to].
func (e Excerpt) Slice(from, to int) Excerpt {
	part := Excerpt{Text: e.Text[from:to], start: e.offset(from)}
	if len(e.offsets) > 0 {
		part.offsets = e.offsets[from:to]
	}
	return part
}

// From gives the excerpt of Text[from:].
func (e Excerpt) From(from int) Excerpt { return e.Slice(from, len(e.Text)) }

// Trim drops the white space at both ends.
func (e Excerpt) Trim() Excerpt {
	const space = " \t\f\n"
	e = e.From(len(e.Text) - len(strings.TrimLeft(e.Text, space)))
	return e.Slice(0, len(strings.TrimRight(e.Text, space)))
}

// IsBlank reports whether a character shows as a space or as nothing. Pasted text has many kinds.
func IsBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// CutBlanks splits the excerpt after the blanks that start it.
func (e Excerpt) CutBlanks() (blanks string, rest Excerpt) {
	n := len(e.Text) - len(strings.TrimLeftFunc(e.Text, IsBlank))
	return e.Text[:n], e.From(n)
}

// Lines splits the excerpt at its line breaks.
func (e Excerpt) Lines() []Excerpt {
	var lines []Excerpt
	for {
		end := strings.IndexByte(e.Text, '\n')
		if end < 0 {
			return append(lines, e)
		}
		lines, e = append(lines, e.Slice(0, end)), e.From(end+1)
	}
}

// JoinLines is the inverse of Lines, for excerpts from anywhere in a file.
func JoinLines(lines []Excerpt) Excerpt {
	if len(lines) == 1 {
		return lines[0]
	}
	var text []byte
	var offsets []int32
	for _, line := range lines {
		text = append(append(text, line.Text...), '\n')
		for i := range len(line.Text) + 1 {
			offsets = append(offsets, line.offset(i))
		}
	}
	return Excerpt{Text: string(text), offsets: offsets}.Trim()
}
