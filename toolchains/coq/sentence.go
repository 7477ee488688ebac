package coq

import (
	"fmt"
	"strings"
)

// A sentence is text up to a full stop, with single spaces and no comments.
type sentence struct {
	text string
	line int
}

func (s sentence) reject(format string, args ...any) error {
	return &RejectedError{s.line, fmt.Sprintf(format, args...)}
}

// split cuts a file at each full stop before a space. Coq ends no sentence at any
// other full stop, and with no strings and no comments left, nothing can hide one.
func split(text string) ([]sentence, error) {
	if len(text) > maxProofsSize {
		return nil, sentence{line: 1}.reject("the file is larger than the limit of %d bytes", maxProofsSize)
	}
	code, err := withoutComments(strings.TrimPrefix(text, "\uFEFF"))
	if err != nil {
		return nil, err
	}
	var sentences []sentence
	var words []string
	start := 0
	for i, line := range strings.Split(code, "\n") {
		for word := range strings.FieldsSeq(line) {
			if len(words) == 0 {
				start = i + 1
			}
			if words = append(words, word); strings.HasSuffix(word, ".") {
				sentences, words = append(sentences, sentence{strings.Join(words, " "), start}), nil
			}
		}
	}
	if len(words) > 0 {
		return nil, sentence{line: start}.reject("the last sentence has no full stop")
	}
	return sentences, nil
}

// withoutComments blanks the comments, and keeps the line breaks.
func withoutComments(text string) (string, error) {
	code := []byte(text)
	at, opened := sentence{line: 1}, sentence{}
	for i, depth := 0, 0; i < len(code); i++ {
		switch c := code[i]; {
		case c == '\n':
			at.line++
		case strings.HasPrefix(text[i:], "(*"):
			if depth++; depth == 1 {
				opened = at
			}
			i += copy(code[i:], "  ") - 1
		case depth > 0 && strings.HasPrefix(text[i:], "*)"):
			if depth--; depth == 0 {
				opened = sentence{}
			}
			i += copy(code[i:], "  ") - 1
		case depth > 0 || c == '\t' || c == '\r':
			code[i] = ' '
		case c == '"':
			return "", at.reject("a string is not allowed")
		case c < ' ' || c > '~':
			return "", at.reject("only ASCII is allowed outside comments")
		}
	}
	if opened.line > 0 {
		return "", opened.reject("the comment is not closed")
	}
	return string(code), nil
}
