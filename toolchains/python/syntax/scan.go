package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

type tokenKind uint8

const (
	symbolToken tokenKind = iota // an operator, a delimiter or a keyword
	nameToken
	numberToken
	stringToken // a whole run of adjacent strings
	quantifierToken
)

type token struct {
	kind tokenKind
	// number is Int, Float or Complex.
	number Kind
	// level is 1 more than the depth of indentation if the token starts a line, or else 0.
	level uint8
	Range
	text   string
	string *stringValue
}

func (t *token) is(symbol string) bool { return t.kind == symbolToken && t.text == symbol }

func (t *token) opens() bool { return t.is("(") || t.is("[") || t.is("{") }

func (t *token) closes() bool { return t.is(")") || t.is("]") || t.is("}") }

// A scanner splits text into tokens. Tree-sitter's own scanner is not used for
// this, because it forgives bad layout and misreads some strings.
type scanner struct {
	file   *File
	source Excerpt
	at     int
	// clause turns on the operators of the clause language.
	clause bool

	tokens   []token
	comments []Comment
	// brackets holds the open brackets, and nesting counts those of the
	// f-strings around a field.
	brackets []token
	nesting  int
	// chains has the chain outside each open bracket, and chain is the one inside them all.
	chains []chain
	chain  chain
	// lineStart is the index of the first token of the logical line.
	lineStart int

	// trace has the offset of each byte of a string's value, if tracing is set.
	tracing bool
	trace   []int32
}

func (s *scanner) peek(ahead int) byte {
	if s.at+ahead < len(s.source.Text) {
		return s.source.Text[s.at+ahead]
	}
	return 0
}

func (s *scanner) rest() string { return s.source.Text[s.at:] }

func (s *scanner) done() bool { return s.at >= len(s.source.Text) }

func (s *scanner) since(start int) Range {
	return s.source.between(start, min(max(s.at, start+1), len(s.source.Text)))
}

func (s *scanner) emit(kind tokenKind, text string, start int) *token {
	if s.file.tokens++; s.file.tokens > MaxTokens {
		fail(s.since(start), "the file has more than the limit of %d tokens", MaxTokens)
	}
	s.tokens = append(s.tokens, token{kind: kind, text: text, Range: s.since(start)})
	return &s.tokens[len(s.tokens)-1]
}

// fragment scans the whole source as if it were inside brackets.
func (s *scanner) fragment() {
	for s.skipSpace(true); !s.done(); s.skipSpace(true) {
		s.token()
	}
	s.requireClosed()
}

func (s *scanner) requireClosed() {
	if len(s.brackets) > 0 {
		open := s.brackets[len(s.brackets)-1]
		fail(open.Range, "this %s is never closed", open.text)
	}
}

// skipSpace passes blanks, comments, continued lines and, if asked, line breaks.
func (s *scanner) skipSpace(lineBreaks bool) {
	for {
		switch c := s.peek(0); {
		case c == ' ' || c == '\t' || c == '\f' || c == '\n' && lineBreaks:
			s.at++
		case c == '\\' && s.peek(1) == '\n' && s.peek(2) != 0:
			s.at += 2
		case c == '#':
			s.comment(Comment{Inline: true})
		default:
			return
		}
	}
}

func (s *scanner) comment(c Comment) {
	text, _, _ := strings.Cut(s.rest(), "\n")
	s.at += len(text)
	if strings.HasPrefix(strings.TrimLeftFunc(text[1:], IsBlank), "@") {
		c.Range = s.since(s.at - len(text))
		if s.comments = append(s.comments, c); len(s.comments) > MaxClauses {
			failTooManyClauses(c.Range)
		}
	}
}

func (s *scanner) token() {
	switch c := s.peek(0); {
	case isDigit(c) || c == '.' && isDigit(s.peek(1)):
		s.number()
	case c == '"' || c == '\'':
		s.string("", s.at)
	case isNameByte(c):
		s.word()
	default:
		s.operator()
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || isDigit(c) || c >= utf8.RuneSelf
}

func (s *scanner) word() {
	start, ascii := s.at, true
	for ; isNameByte(s.peek(0)); s.at++ {
		ascii = ascii && s.peek(0) < utf8.RuneSelf
	}
	word := s.source.Text[start:s.at]
	switch c := s.peek(0); {
	case (c == '"' || c == '\'') && isStringPrefix(word):
		s.string(strings.ToLower(word), start)
	case IsKeyword(word):
		s.symbol(word, start)
	case ascii:
		s.emit(nameToken, word, start)
	default:
		s.checkName(word, start)
		s.emit(nameToken, normalizeName(word), start)
	}
}

func normalizeName(name string) string { return norm.NFKC.String(name) }

func (s *scanner) checkName(name string, start int) {
	for i, r := range name {
		starts := r == '_' || unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start)
		continues := unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
		if !starts && (i == 0 || !continues) {
			fail(s.source.between(start+i, min(start+i+utf8.RuneLen(r), s.at)), "the character %U cannot be used here", r)
		}
	}
	if IsKeyword(normalizeName(name)) {
		fail(s.since(start), "this name is another spelling of the keyword %s", normalizeName(name))
	}
}

// IsKeyword reports whether a word can never be a name.
func IsKeyword(word string) bool {
	switch word {
	case "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue",
		"def", "del", "elif", "else", "except", "finally", "for", "from", "global", "if", "import", "in",
		"is", "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "try", "while", "with", "yield":
		return true
	}
	return false
}

func (s *scanner) isOperator(text string) bool {
	switch text {
	case "(", ")", "[", "]", "{", "}", ",", ":", ";", ".", "=", "~", "...", "->", ":=":
		return true
	case "==>", "<==>":
		return s.clause
	}
	return !isNameByte(text[0]) && infixBinding(text) != bindsNothing || isAugmented(text)
}

func isAugmented(text string) bool {
	operator, assigns := strings.CutSuffix(text, "=")
	return assigns && infixBinding(operator) >= bindsBitOr
}

func (s *scanner) operator() {
	start, longest := s.at, 1
	for longest < len("<==>") && strings.IndexByte("=<>*/.", s.peek(longest)) >= 0 {
		longest++
	}
	for ; longest > 0; longest-- {
		if text := s.rest()[:longest]; s.isOperator(text) {
			s.at += longest
			s.symbol(text, start)
			return
		}
	}
	fail(s.since(start), "the character %q cannot be used here", s.peek(0))
}

func (s *scanner) symbol(text string, start int) {
	if last := len(s.tokens) - 1; text == "..." && last >= s.lineStart && s.startsImportPath(last) {
		s.at, text = start+1, "."
	}
	t := *s.emit(symbolToken, text, start)
	switch {
	case t.opens():
		if s.brackets = append(s.brackets, t); len(s.brackets)+s.nesting > MaxBrackets {
			fail(t.Range, "brackets are nested past the limit of %d", MaxBrackets)
		}
		s.chains, s.chain = append(s.chains, s.chain), chain{}
	case t.closes():
		s.closeBracket(t)
		s.chains, s.chain = s.chains[:len(s.brackets)], s.chains[len(s.brackets)]
	}
	s.chain.add(t)
}

// A chain counts the operators since the last comma or line. That only saves
// parsing what is sure to be refused; validation is exact.
type chain struct {
	length int
	// lambdas counts those whose parameters are still being listed.
	lambdas int
}

func (c *chain) add(t token) {
	switch {
	case t.text == "lambda":
		c.lambdas++
	case t.text == ":" && c.lambdas > 0:
		c.lambdas--
	case t.text == "," && c.lambdas > 0:
		return
	case t.text == "," || t.text == ";":
		c.length = 0
	}
	if c.length++; c.length > 10*MaxDepth {
		failTooDeep(t.Range)
	}
}

// startsImportPath reports whether dots after a token are those of a relative import.
func (s *scanner) startsImportPath(i int) bool {
	if s.tokens[i].is(".") {
		return true
	}
	return s.tokens[i].is("from") && (i == s.lineStart || s.tokens[i-1].is(";") || s.tokens[i-1].is(":"))
}

func failTooDeep(at Range) { fail(at, "the code is nested past the limit of %d levels", MaxDepth) }

func failTooManyClauses(at Range) {
	fail(at, "the file has more than the limit of %d lines of clauses", MaxClauses)
}

func (s *scanner) closeBracket(t token) {
	if len(s.brackets) == 0 {
		fail(t.Range, "this %s closes nothing", t.text)
	}
	open := s.brackets[len(s.brackets)-1]
	if pair := open.text + t.text; pair != "()" && pair != "[]" && pair != "{}" {
		fail(t.Range, "this %s does not match the open %s", t.text, open.text)
	}
	s.brackets = s.brackets[:len(s.brackets)-1]
}
