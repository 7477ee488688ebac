package repair

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"axbuild/toolchains/python/syntax"
)

// A suggestion is a model's answer; see instructions.txt.
type suggestion struct {
	Clauses []insertion `json:"clauses"`
	Lemmas  string      `json:"lemmas"`
	Coq     string      `json:"coq"`
}

type insertion struct {
	Before int    `json:"before"`
	After  int    `json:"after"`
	Clause string `json:"clause"`
}

const maxClauses = 100

// readSuggestion takes the first JSON object in a reply, since models like to wrap it in prose or a code fence.
func readSuggestion(reply string) (suggestion, error) {
	var s suggestion
	start := regexp.MustCompile(`\{\s*"`).FindStringIndex(reply)
	if start == nil {
		return s, errors.New("the answer holds no JSON object")
	}
	decoder := json.NewDecoder(strings.NewReader(reply[start[0]:]))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&s); err != nil {
		return s, fmt.Errorf("the answer is not the JSON that was asked for: %w", err)
	}
	if len(s.Clauses) > maxClauses {
		return s, fmt.Errorf("the answer has more than %d clauses", maxClauses)
	}
	return s, nil
}

// A file is a path with its bytes, which are nil if it does not exist.
type file struct {
	path string
	data []byte
}

// A subject is the files that a repair may touch.
type subject struct {
	// For a function of a proofs file, both of these are that file.
	module, proofs file
	// scripts holds written Coq proofs. Its path is empty if Coq would not read them.
	scripts file
}

func (s subject) files() []file { return append(s.python(), s.scripts) }

func (s subject) python() []file {
	if s.module.path == s.proofs.path {
		return []file{s.module}
	}
	return []file{s.module, s.proofs}
}

// apply only ever inserts, so every byte that the user wrote stays.
func (s suggestion) apply(to subject) (_ subject, err error) {
	if to.module.data, err = insert(to.module.data, s.Clauses); err != nil {
		return to, err
	}
	if s.Coq != "" && to.scripts.path == "" {
		return to, errors.New("this function is not given to Coq")
	}
	if to.scripts.data, err = appendText(to.scripts.data, s.Coq, lineBreak(to.module.data)); err != nil {
		return to, err
	}
	lemmas := &to.proofs
	if to.proofs.path == to.module.path {
		lemmas = &to.module
	}
	lemmas.data, err = appendText(lemmas.data, s.Lemmas, lineBreak(to.module.data))
	return to, err
}

func insert(source []byte, clauses []insertion) ([]byte, error) {
	lines, ending := regexp.MustCompile(`[^\r\n]*(\r\n?|\n)|[^\r\n]+`).FindAll(source, -1), lineBreak(source)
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
	var result []byte
	for i, line := range lines {
		result = append(append(result, above[i]...), line...)
	}
	if last := above[len(lines)]; last != nil {
		result = append(terminated(result, ending), last...)
	}
	return result, nil
}

func appendText(source []byte, text, ending string) ([]byte, error) {
	if text = strings.TrimSpace(text); text == "" {
		return source, nil
	}
	if len(source) > 0 {
		ending, text = lineBreak(source), "\n\n"+text
	}
	encoded, err := encode(source, text+"\n", ending)
	return slices.Concat(terminated(source, ending), encoded), err
}

// encode spells new lines as a file spells its own.
func encode(source []byte, text, ending string) ([]byte, error) {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) && r != '\n' && r != '\t' }) {
		return nil, errors.New("the answer holds a control or invisible character")
	}
	return syntax.EncodeFor(source, strings.ReplaceAll(text, "\n", ending))
}

func lineBreak(source []byte) string {
	return cmp.Or(string(regexp.MustCompile(`\r\n?|\n`).Find(source)), "\n")
}

func terminated(source []byte, ending string) []byte {
	if len(source) == 0 || bytes.ContainsAny(source[len(source)-1:], "\r\n") {
		return source
	}
	return slices.Concat(source, []byte(ending))
}
