// Package query evaluates expressions over a graph of named vertices, in the
// manner of Bazel's query language, and draws the results.
package query

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxDepth bounds the nesting of brackets.
const maxDepth = 200

// An Error is a fault in an expression.
type Error struct {
	// Column counts characters from 1.
	Column  int
	Message string
}

func (e *Error) Error() string {
	return fmt.Sprintf("column %d of the query: %s", e.Column, e.Message)
}

// An Expression is a parsed query.
type Expression struct {
	// word is a name to look up, a function, or an operator.
	word    string
	quoted  bool
	apply   func(*evaluation, *Expression) (set, error)
	sets    []*Expression
	pattern *regexp.Regexp
	// depth is negative if there is no limit.
	depth int
}

type token struct {
	text   string
	quoted bool
	column int
}

func (t token) is(text string) bool {
	return !t.quoted && t.text == text
}

func (t token) fail(format string, arguments ...any) error {
	return &Error{t.column, fmt.Sprintf(format, arguments...)}
}

func (t token) describe() string {
	if t.is("") {
		return "the end"
	}
	return strconv.Quote(t.text)
}

const punctuation = "(),+^"

// scan splits text into tokens, the last of them empty. A minus sign is a word
// character, as in a file's name, unless it starts a token.
func scan(text string) ([]token, error) {
	var tokens []token
	for column := 1; ; {
		trimmed := strings.TrimLeftFunc(text, unicode.IsSpace)
		column += utf8.RuneCountInString(text[:len(text)-len(trimmed)])
		t, size := token{column: column}, 1
		switch text = trimmed; {
		case text == "":
			return append(tokens, t), nil
		case text[0] == '"' || text[0] == '\'':
			var closed bool
			if t.text, _, closed = strings.Cut(text[1:], text[:1]); !closed {
				return nil, t.fail("the quotation never ends")
			}
			t.quoted, size = true, len(t.text)+2
		case text[0] == '-' || strings.IndexByte(punctuation, text[0]) >= 0:
			t.text = text[:1]
		default:
			size = strings.IndexFunc(text+" ", func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(punctuation, r) })
			t.text = text[:size]
		}
		tokens, column, text = append(tokens, t), column+utf8.RuneCountInString(text[:size]), text[size:]
	}
}

type parser struct {
	tokens []token
	depth  int
}

// Parse reads an expression. Its error is an *Error.
func Parse(text string) (*Expression, error) {
	tokens, err := scan(text)
	if err != nil {
		return nil, err
	}
	p := parser{tokens: tokens}
	e, err := p.expression()
	if err != nil {
		return nil, err
	}
	return e, p.expect("", "an operator")
}

func (p *parser) accept(text string) bool {
	found := p.tokens[0].is(text)
	if found && text != "" {
		p.tokens = p.tokens[1:]
	}
	return found
}

func (p *parser) expect(text, description string) error {
	if !p.accept(text) {
		return p.tokens[0].fail("expected %s, found %s", description, p.tokens[0].describe())
	}
	return nil
}

// expression reads operands joined by operators, which all bind alike and to the left.
func (p *parser) expression() (*Expression, error) {
	if p.depth++; p.depth > maxDepth {
		return nil, p.tokens[0].fail("brackets are nested more than %d deep", maxDepth)
	}
	defer func() { p.depth-- }()
	left, err := p.operand()
	for err == nil {
		t := p.tokens[0]
		apply := operator(t)
		if apply == nil {
			break
		}
		p.accept(t.text)
		var right *Expression
		right, err = p.operand()
		left = &Expression{word: t.text, apply: apply, sets: []*Expression{left, right}}
	}
	return left, err
}

func (p *parser) operand() (*Expression, error) {
	if p.accept("(") {
		e, err := p.expression()
		if err != nil {
			return nil, err
		}
		return e, p.expect(")", `")"`)
	}
	t, err := p.word("a name or a function")
	if err != nil {
		return nil, err
	}
	if !t.quoted && p.accept("(") {
		return p.call(t)
	}
	return &Expression{word: t.text, quoted: t.quoted, apply: (*evaluation).lookUp}, nil
}

func (p *parser) word(description string) (token, error) {
	t := p.tokens[0]
	if !t.quoted && (strings.Contains(punctuation, t.text) || operator(t) != nil) {
		return t, t.fail("expected %s, found %s", description, t.describe())
	}
	p.tokens = p.tokens[1:]
	return t, nil
}

func (p *parser) call(name token) (*Expression, error) {
	f, ok := functions()[name.text]
	if !ok {
		return nil, name.fail("there is no function %q; there are %s", name.text, strings.Join(slices.Sorted(maps.Keys(functions())), ", "))
	}
	e := &Expression{word: name.text, apply: f.apply, depth: -1}
	if f.takesPattern {
		if err := p.pattern(e); err != nil {
			return nil, err
		}
	}
	for more := true; more; more = p.accept(",") {
		argument, err := p.expression()
		if err != nil {
			return nil, err
		}
		e.sets = append(e.sets, argument)
	}
	last := e.sets[len(e.sets)-1]
	if depth, err := strconv.Atoi(last.word); err == nil && f.takesDepth && !last.quoted {
		e.depth, e.sets = depth, e.sets[:len(e.sets)-1]
	}
	if len(e.sets) < f.minSets || len(e.sets) > f.maxSets {
		return nil, name.fail("write %s", f.usage)
	}
	return e, p.expect(")", `"," or ")"`)
}

func (p *parser) pattern(e *Expression) error {
	t, err := p.word("a regular expression")
	if err != nil {
		return err
	}
	if e.pattern, err = regexp.Compile(t.text); err != nil {
		return t.fail("%v", err)
	}
	e.pattern.Longest()
	return p.expect(",", `","`)
}
