package query

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// A Result is sorted by id, unless it is a path.
type Result []Vertex

// A Format is a way to write a Result.
type Format string

// The formats.
const (
	Text    Format = "text"
	JSON    Format = "json"
	DOT     Format = "dot"
	Mermaid Format = "mermaid"
)

// Write writes the result in a format.
func (r Result) Write(w io.Writer, format Format) error {
	var b strings.Builder
	switch format {
	case JSON:
		return json.NewEncoder(w).Encode(map[string]any{"version": 1, "nodes": r})
	case Text:
		for _, v := range r {
			b.WriteString(printable(v.ID) + "\n")
		}
	case DOT:
		b.WriteString("digraph axbuild {\n  rankdir=LR;\n  node [shape=box];\n")
		r.draw(&b, "  n%d [label=\"%s\"];\n", "  n%d -> n%d;\n", strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace)
		b.WriteString("}\n")
	case Mermaid:
		b.WriteString("flowchart LR\n")
		r.draw(&b, "  n%d[\"%s\"]\n", "  n%d --> n%d\n", escapeForMermaid)
	default:
		return fmt.Errorf("there is no format %q; there are %s, %s, %s and %s", format, Text, JSON, DOT, Mermaid)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (r Result) draw(b *strings.Builder, vertex, edge string, escape func(string) string) {
	index := make(map[string]int, len(r))
	for i, v := range r {
		index[v.ID] = i
		fmt.Fprintf(b, vertex, i, escape(printable(v.ID)))
	}
	for i, v := range r {
		for _, dep := range v.Deps {
			fmt.Fprintf(b, edge, i, index[dep])
		}
	}
}

// printable quotes an id that holds control characters, as a file's name may.
func printable(id string) string {
	if strings.ContainsFunc(id, unicode.IsControl) {
		return strconv.Quote(id)
	}
	return id
}

// escapeForMermaid writes as entity codes the characters that would end a label or be read as markup.
func escapeForMermaid(text string) string {
	var b strings.Builder
	for _, r := range text {
		if strings.ContainsRune("\"#&<>`*_\\$", r) {
			fmt.Fprintf(&b, "#%d;", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
