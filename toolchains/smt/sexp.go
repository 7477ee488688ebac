package smt

import (
	"errors"
	"fmt"
	"strings"
)

// maxSexpDepth is far above the nesting of any model that we ask for.
const maxSexpDepth = 100_000

const blanks = " \t\r\n"

// ParseSexp reads text that holds exactly one S-expression.
func ParseSexp(text string) (Sexp, error) {
	open := [][]Sexp{nil}
	for text = strings.TrimLeft(text, blanks); text != ""; text = strings.TrimLeft(text, blanks) {
		size, top := tokenSize(text), len(open)-1
		switch token := text[:size]; {
		case size == 0:
			return Sexp{}, fmt.Errorf("unclosed %c", text[0])
		case token == "(" && top == maxSexpDepth:
			return Sexp{}, fmt.Errorf("lists nest deeper than %d", maxSexpDepth)
		case token == "(":
			open = append(open, []Sexp{})
		case token == ")" && top == 0:
			return Sexp{}, errors.New("unopened )")
		case token == ")":
			open[top-1] = append(open[top-1], Sexp{List: open[top]})
			open = open[:top]
		case token[0] != ';':
			open[top] = append(open[top], Sexp{Atom: token})
		}
		text = text[size:]
	}
	if len(open) > 1 {
		return Sexp{}, errors.New("unclosed (")
	}
	if len(open[0]) != 1 {
		return Sexp{}, fmt.Errorf("%d expressions where one was expected", len(open[0]))
	}
	return open[0][0], nil
}

// tokenSize measures the token or comment that starts text. It is 0 for an unclosed quote.
func tokenSize(text string) int {
	ends := blanks + `();"|`
	switch text[0] {
	case '(', ')':
		return 1
	case '"', '|':
		return quotedSize(text)
	case ';':
		ends = "\n"
	}
	if size := strings.IndexAny(text, ends); size >= 0 {
		return size
	}
	return len(text)
}

// quotedSize measures a |symbol|, or a "string" in which a doubled quote stands for one.
func quotedSize(text string) int {
	for size := 0; ; {
		inside := strings.IndexByte(text[size+1:], text[0])
		if inside < 0 {
			return 0
		}
		size += inside + 2
		if text[0] == '|' || !strings.HasPrefix(text[size:], `"`) {
			return size
		}
	}
}

// String spells the expression as SMT-LIB.
func (s Sexp) String() string {
	return string(s.appendTo(nil))
}

func (s Sexp) appendTo(text []byte) []byte {
	if s.Atom != "" {
		return append(text, s.Atom...)
	}
	text = append(text, '(')
	for i, item := range s.List {
		if i > 0 {
			text = append(text, ' ')
		}
		text = item.appendTo(text)
	}
	return append(text, ')')
}
