package rules

import (
	"bytes"
	"fmt"
	"regexp"
	"sync"
)

// Text returns a Starlark file with no byte order mark, and with each line ending in "\n" alone.
func Text(file []byte) []byte {
	file = bytes.ReplaceAll(bytes.TrimPrefix(file, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(file, []byte("\r"), []byte("\n"))
}

// groupedNumber matches a number such as 5_000_000, and what could be mistaken for holding one: comments, strings and names.
var groupedNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)#[^\n]*|"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^\\"])*"|'(?:\\.|[^\\'])*'|[\pL_][\pL\d_]*|\d+(?:_\d+)+\b`)
})

// joinDigits lets a number be written 5_000_000 as in Python, which Starlark's scanner does not. No column moves.
func joinDigits(text []byte) []byte {
	if !hasGroupedDigits(text) {
		return text
	}
	return groupedNumber().ReplaceAllFunc(text, func(token []byte) []byte {
		if !isDigit(token[0]) {
			return token
		}
		return fmt.Appendf(nil, "%-*s", len(token), bytes.ReplaceAll(token, []byte("_"), nil))
	})
}

func hasGroupedDigits(text []byte) bool {
	for i := 2; i < len(text); i++ {
		if text[i-1] == '_' && isDigit(text[i-2]) && isDigit(text[i]) {
			return true
		}
	}
	return false
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
