package module

import (
	"slices"
	"strings"
	"unicode/utf8"

	"axbuild/toolchains/python/syntax"
)

// A lineIndex turns byte offsets into lines and columns.
type lineIndex struct {
	starts []int32
	// trailing has the offset of each byte that is not the first of a character.
	trailing []int32
}

func indexLines(text string) *lineIndex {
	index := &lineIndex{starts: make([]int32, 1, strings.Count(text, "\n")+1)}
	for i := range len(text) {
		if text[i] == '\n' {
			index.starts = append(index.starts, int32(i+1))
		} else if !utf8.RuneStart(text[i]) {
			index.trailing = append(index.trailing, int32(i))
		}
	}
	return index
}

func (x *lineIndex) position(offset int32) (line, column int) {
	line, _ = slices.BinarySearch(x.starts, offset+1)
	start := x.starts[line-1]
	from, _ := slices.BinarySearch(x.trailing, start)
	to, _ := slices.BinarySearch(x.trailing, offset)
	return line, int(offset-start) - (to - from) + 1
}

func (x *lineIndex) span(at syntax.Range) (span Span) {
	span.Line, span.Column = x.position(at.Start)
	span.EndLine, span.EndColumn = x.position(max(at.Start, at.End))
	return span
}
