package module

import (
	"encoding/binary"
	"fmt"
)

// A Span is a stretch of a file. Lines and columns count from 1, columns in
// characters; the end is just past the last character.
type Span struct {
	Line, Column       int
	EndLine, EndColumn int
}

// Holds reports whether a position is in the span, or just past it, as a cursor at the end of a word is.
func (s Span) Holds(line, column int) bool {
	return (line > s.Line || line == s.Line && column >= s.Column) && (line < s.EndLine || line == s.EndLine && column <= s.EndColumn)
}

// An Error is a fault in a file that belongs to no one definition.
type Error struct {
	Span    Span
	Message string
}

func (e Error) Error() string {
	return fmt.Sprintf("%d:%d: %s", e.Span.Line, e.Span.Column, e.Message)
}

// A SourceMap gives the places of a module's nodes.
type SourceMap struct {
	// Tables has the spans of each function, class and variable in order of
	// node ID. They stay packed because few are ever looked up.
	Tables map[string][]byte
}

// Lookup finds a node of the definition with the given key. Node 0 is the
// definition's name, which also stands in for a node that it does not have.
func (m *SourceMap) Lookup(key string, node int32) (Span, bool) {
	table, found := m.Tables[key]
	var name Span
	for id := int32(0); len(table) > 0; id++ {
		var span Span
		if span, table = unpackSpan(table); id == node {
			return span, true
		} else if id == 0 {
			name = span
		}
	}
	return name, found
}

// Spans gives the places of all the nodes of a definition, by ID.
func (m *SourceMap) Spans(key string) (spans []Span) {
	for table := m.Tables[key]; len(table) > 0; {
		var span Span
		span, table = unpackSpan(table)
		spans = append(spans, span)
	}
	return spans
}

func unpackSpan(table []byte) (Span, []byte) {
	var fields [4]int
	for i := range fields {
		value, size := binary.Uvarint(table)
		if size <= 0 {
			return Span{}, nil
		}
		fields[i], table = int(value), table[size:]
	}
	return Span{fields[0], fields[1], fields[0] + fields[2], fields[3]}, table
}

func packSpan(table []byte, span Span) []byte {
	for _, field := range [...]int{span.Line, span.Column, span.EndLine - span.Line, span.EndColumn} {
		table = binary.AppendUvarint(table, uint64(field))
	}
	return table
}
