package repair

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"axbuild/toolchains/python/annotate"
)

// A suggestion is a model's answer; see instructions.txt.
type suggestion struct {
	Clauses []annotate.Insertion `json:"clauses"`
	Lemmas  string               `json:"lemmas"`
	Coq     string               `json:"coq"`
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
	if to.module.data, err = annotate.Insert(to.module.data, s.Clauses); err != nil {
		return to, err
	}
	if s.Coq != "" && to.scripts.path == "" {
		return to, errors.New("this function is not given to Coq")
	}
	if to.scripts.data, err = annotate.Append(to.scripts.data, s.Coq, annotate.LineBreak(to.module.data)); err != nil {
		return to, err
	}
	lemmas := &to.proofs
	if to.proofs.path == to.module.path {
		lemmas = &to.module
	}
	lemmas.data, err = annotate.Append(lemmas.data, s.Lemmas, annotate.LineBreak(to.module.data))
	return to, err
}
