package syntax

import (
	"strings"
	"unicode/utf8"
)

// A stringValue gathers a run of adjacent strings, or a format specification.
type stringValue struct {
	bytes bool
	// parts holds all up to the last field, and text what follows that.
	parts []*Node
	text  []byte
}

func (v *stringValue) flush(f *File, at Range) {
	if len(v.text) > 0 {
		v.parts, v.text = append(v.parts, f.Node(Str, string(v.text), at)), v.text[:0]
	}
}

func (v *stringValue) formatted(f *File, at Range) *Node {
	v.flush(f, at)
	return f.Node(FString, "", at, v.parts...)
}

func (v *stringValue) node(f *File, at Range) *Node {
	switch {
	case v.bytes:
		return f.Node(Bytes, string(v.text), at)
	case len(v.parts) == 0:
		return f.Node(Str, string(v.text), at)
	}
	return v.formatted(f, at)
}

// A quoting says how one literal is to be read.
type quoting struct {
	quote          string
	raw, formatted bool
	opening        Range
}

func isStringPrefix(word string) bool {
	switch strings.ToLower(word) {
	case "r", "u", "b", "f", "br", "rb", "fr", "rf":
		return true
	}
	return false
}

func (s *scanner) string(prefix string, start int) {
	q := quoting{quote: s.rest()[:1], raw: strings.Contains(prefix, "r"), formatted: strings.Contains(prefix, "f")}
	if s.peek(1) == s.peek(0) && s.peek(2) == s.peek(0) {
		q.quote = s.rest()[:3]
	}
	s.at += len(q.quote)
	q.opening = s.since(start)
	bytes := strings.Contains(prefix, "b")
	if len(s.tokens) == s.lineStart || s.tokens[len(s.tokens)-1].kind != stringToken {
		s.emit(stringToken, "", start).string = &stringValue{bytes: bytes}
	}
	t := &s.tokens[len(s.tokens)-1]
	if t.string.bytes != bytes {
		fail(q.opening, "bytes and str literals cannot be joined")
	}
	for !strings.HasPrefix(s.rest(), q.quote) {
		s.stringPiece(t.string, q, false)
	}
	s.at += len(q.quote)
	t.End = s.since(start).End
}

// stringPiece reads a character, an escape or a field.
func (s *scanner) stringPiece(v *stringValue, q quoting, inSpec bool) {
	start := s.at
	switch c := s.peek(0); {
	case s.done() || c == '\n' && len(q.quote) == 1:
		fail(q.opening, "this string is never closed")
	case c == '\\':
		s.escape(v, q)
	case v.bytes && c >= utf8.RuneSelf:
		fail(s.since(start), "a bytes literal can hold only ASCII characters")
	case !q.formatted || c != '{' && c != '}':
		v.text, s.at = append(v.text, c), s.at+1
	case s.peek(1) == c && !inSpec:
		v.text, s.at = append(v.text, c), s.at+2
	case c == '}':
		fail(s.since(start), "a } in an f-string must be doubled")
	default:
		s.field(v, q)
	}
	for s.tracing && len(s.trace) < len(v.text) {
		s.trace = append(s.trace, s.source.offset(start))
	}
}

func (s *scanner) field(v *stringValue, q quoting) {
	start := s.at
	s.at++
	s.file.tokens += len("{}")
	value := s.fieldValue(start)
	shown := s.peek(0) == '='
	if shown {
		s.at++
		s.skipSpace(true)
		text := s.source.Text[start+1 : s.at]
		if strings.Contains(text, "#") && strings.Contains(text, "\n") {
			fail(s.since(start), "a comment in a field with = is not supported")
		}
		v.text = append(v.text, text...)
	}
	conversion := s.conversion()
	spec := s.formatSpec(q)
	if s.peek(0) != '}' {
		fail(s.since(s.at), "a } must close the field of the f-string")
	}
	s.at++
	if shown && conversion == "" && spec == nil {
		conversion = "r"
	}
	v.flush(s.file, q.opening)
	v.parts = append(v.parts, s.file.Node(Format, conversion, s.since(start), value, spec))
}

func (s *scanner) fieldValue(start int) *Node {
	inner := scanner{file: s.file, source: s.source, at: s.at, nesting: s.nesting + len(s.brackets) + 1}
	if inner.nesting > MaxBrackets {
		fail(s.since(start), "f-strings are nested past the limit of %d", MaxBrackets)
	}
	for inner.skipSpace(true); len(inner.brackets) > 0 || !inner.endsField(); inner.skipSpace(true) {
		if inner.done() {
			fail(s.since(start), "this field of an f-string is never closed")
		}
		inner.token()
	}
	s.at, s.comments = inner.at, append(s.comments, inner.comments...)
	if len(inner.tokens) == 0 {
		fail(s.since(start), "this field of an f-string has no expression")
	}
	return s.file.expression(inner.tokens)
}

func (s *scanner) endsField() bool {
	c := s.peek(0)
	return c == '}' || c == ':' || (c == '!' || c == '=') && s.peek(1) != '='
}

func (s *scanner) conversion() string {
	if s.peek(0) != '!' {
		return ""
	}
	if strings.IndexByte("rsa", s.peek(1)) < 0 {
		fail(s.since(s.at), "a conversion is !r, !s or !a")
	}
	conversion := s.rest()[1:2]
	s.at += 2
	s.skipSpace(true)
	return conversion
}

func (s *scanner) formatSpec(q quoting) *Node {
	if s.peek(0) != ':' {
		return nil
	}
	start := s.at
	var spec stringValue
	s.nesting++
	for s.at++; s.peek(0) != '}' && !strings.HasPrefix(s.rest(), q.quote); {
		s.stringPiece(&spec, q, true)
	}
	s.nesting--
	return spec.formatted(s.file, s.since(start))
}
