package syntax

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
)

func (s *scanner) number() {
	start := s.at
	kind, base := Int, 10
	if prefix := strings.IndexByte("box", s.peek(1)|0x20); s.peek(0) == '0' && prefix >= 0 {
		base = [...]int{2, 8, 16}[prefix]
		s.at += 2
		s.digits(base)
	} else {
		kind = s.decimal()
	}
	if isNameByte(s.peek(0)) && !mayFollowNumber(s.rest()) {
		fail(s.since(start), "this is not a valid number")
	}
	text := strings.ReplaceAll(s.source.Text[start:s.at], "_", "")
	if len(text) > MaxDigits {
		fail(s.since(start), "the number is longer than the limit of %d digits", MaxDigits)
	}
	switch {
	case kind != Int:
		// The only error left is overflow, where Python too gives infinity.
		value, _ := strconv.ParseFloat(strings.TrimRight(text, "jJ"), 64)
		text = strconv.FormatFloat(value, 'g', -1, 64)
	case base != 10:
		value, ok := new(big.Int).SetString(text[2:], base)
		if !ok {
			fail(s.since(start), "the number has no digits")
		}
		text = value.String()
	case text[0] == '0':
		if strings.Trim(text, "0") != "" {
			fail(s.since(start), "an integer cannot start with 0; an octal one starts with 0o")
		}
		text = "0"
	}
	s.emit(numberToken, text, start).number = kind
}

// mayFollowNumber knows the keywords that CPython allows with no space before them.
func mayFollowNumber(text string) bool {
	return slices.ContainsFunc([]string{"and", "else", "for", "if", "in", "is", "not", "or"}, func(keyword string) bool {
		return strings.HasPrefix(text, keyword)
	})
}

func (s *scanner) decimal() Kind {
	kind := Int
	s.digits(10)
	if s.peek(0) == '.' {
		if s.at, kind = s.at+1, Float; isDigit(s.peek(0)) {
			s.digits(10)
		}
	}
	if signed := s.peek(1) == '+' || s.peek(1) == '-'; s.peek(0)|0x20 == 'e' && (isDigit(s.peek(1)) || signed && isDigit(s.peek(2))) {
		s.at, kind = s.at+2, Float
		s.digits(10)
	}
	if s.peek(0)|0x20 == 'j' {
		s.at, kind = s.at+1, Complex
	}
	return kind
}

func (s *scanner) digits(base int) {
	for digitValue(s.peek(0)) < base || s.peek(0) == '_' && digitValue(s.peek(1)) < base {
		s.at++
	}
}

// digitValue is 16 for what is not a digit in any base that Python has.
func digitValue(c byte) int {
	switch {
	case isDigit(c):
		return int(c - '0')
	case 'a' <= c|0x20 && c|0x20 <= 'f':
		return int(c|0x20-'a') + 10
	}
	return 16
}
