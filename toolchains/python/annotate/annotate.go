// Package annotate adds lines to a Python file, in its own encoding, and keeps every byte that was there.
package annotate

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"axbuild/toolchains/python/syntax"
)

// An Insertion is a clause that goes before or after a line. Lines count from 1.
type Insertion struct {
	Before int    `json:"before"`
	After  int    `json:"after"`
	Clause string `json:"clause"`
}

// Insert adds each clause as a `#@` line, indented as the line that it is placed by.
func Insert(source []byte, clauses []Insertion) ([]byte, error) {
	unmarked := bytes.TrimPrefix(source, []byte("\ufeff"))
	lines, ending := regexp.MustCompile(`[^\r\n]*(\r\n?|\n)|[^\r\n]+`).FindAll(unmarked, -1), LineBreak(source)
	above := make([][]byte, len(lines)+1)
	for _, clause := range clauses {
		anchor := cmp.Or(clause.Before, clause.After)
		if anchor < 1 || anchor > len(lines) || clause.Before != 0 && clause.After != 0 {
			return nil, fmt.Errorf("a clause needs either \"before\" or \"after\", with a line from 1 to %d", len(lines))
		}
		text := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(clause.Clause), "#@"))
		if strings.Contains(text, "\n") {
			return nil, errors.New("a clause must be one line")
		}
		encoded, err := encode(source, "#@ "+text+"\n", ending)
		if err != nil {
			return nil, err
		}
		line, at := lines[anchor-1], max(clause.Before-1, clause.After)
		above[at] = slices.Concat(above[at], line[:len(line)-len(bytes.TrimLeft(line, " \t"))], encoded)
	}
	result := slices.Clone(source[:len(source)-len(unmarked)])
	for i, line := range lines {
		result = append(append(result, above[i]...), line...)
	}
	if last := above[len(lines)]; last != nil {
		result = append(terminated(result, ending), last...)
	}
	return result, nil
}

// Append adds text after two blank lines. An empty file takes the line break that is given.
func Append(source []byte, text, ending string) ([]byte, error) {
	if text = strings.TrimSpace(text); text == "" {
		return source, nil
	}
	if len(source) > 0 {
		ending, text = LineBreak(source), "\n\n"+text
	}
	encoded, err := encode(source, text+"\n", ending)
	return slices.Concat(terminated(source, ending), encoded), err
}

// encode spells new lines as a file spells its own.
func encode(source []byte, text, ending string) ([]byte, error) {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) && r != '\n' && r != '\t' }) {
		return nil, errors.New("the text holds a control or invisible character")
	}
	return syntax.EncodeFor(source, strings.ReplaceAll(text, "\n", ending))
}

// LineBreak is the one that a file uses.
func LineBreak(source []byte) string {
	return cmp.Or(string(regexp.MustCompile(`\r\n?|\n`).Find(source)), "\n")
}

func terminated(source []byte, ending string) []byte {
	if len(source) == 0 || bytes.ContainsAny(source[len(source)-1:], "\r\n") {
		return source
	}
	return slices.Concat(source, []byte(ending))
}
