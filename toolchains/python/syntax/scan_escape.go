package syntax

import (
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/runenames"
)

func (s *scanner) escape(v *stringValue, q quoting) {
	start, c := s.at, s.peek(1)
	s.at += 2
	var value rune
	switch simple := strings.IndexByte(`\'"abfnrtv`, c); {
	case q.raw && (c == '\\' || c == '\n' || c == q.quote[0]):
		v.text = append(v.text, '\\')
		value = rune(c)
	case q.raw:
		s.at, value = start+1, '\\'
	case c == '\n':
		return
	case simple >= 0:
		value = rune("\\'\"\a\b\f\n\r\t\v"[simple])
	case digitValue(c) < 8:
		for s.at = start + 1; s.at < start+4 && digitValue(s.peek(0)) < 8; s.at++ {
			value = value*8 + rune(s.peek(0)-'0')
		}
	case c == 'x':
		value = s.hexEscape(start, 2)
	case c == 'u' && !v.bytes:
		value = s.hexEscape(start, 4)
	case c == 'U' && !v.bytes:
		value = s.hexEscape(start, 8)
	case c == 'N' && !v.bytes:
		value = s.namedEscape(start)
	default:
		s.at, value = start+1, '\\'
	}
	if v.bytes {
		v.text = append(v.text, byte(value))
	} else {
		v.text = appendRune(v.text, value)
	}
}

func (s *scanner) hexEscape(start, digits int) rune {
	value := 0
	for range digits {
		if digitValue(s.peek(0)) == 16 {
			fail(s.since(start), "this escape needs %d hexadecimal digits", digits)
		}
		value = value*16 + digitValue(s.peek(0))
		s.at++
	}
	if value > unicode.MaxRune {
		fail(s.since(start), "this escape is past the last character, U+10FFFF")
	}
	return rune(value)
}

func (s *scanner) namedEscape(start int) rune {
	name, _, closed := strings.Cut(s.rest(), "}")
	if !closed || s.peek(0) != '{' {
		fail(s.since(start), `\N needs a character's name in braces`)
	}
	s.at += len(name) + 1
	name = strings.ToUpper(name[1:])
	if digits, ok := strings.CutPrefix(name, "CJK UNIFIED IDEOGRAPH-"); ok {
		if code, err := strconv.ParseInt(digits, 16, 32); err == nil && unicode.Is(unicode.Unified_Ideograph, rune(code)) {
			return rune(code)
		}
	}
	value, known := charactersByName()[name]
	if !known {
		fail(s.since(start), `no character is known by this name; write it with \u or \U`)
	}
	return value
}

// charactersByName has the names that Unicode lists, and the aliases in common use.
var charactersByName = sync.OnceValue(func() map[string]rune {
	characters := map[string]rune{
		"NULL": 0, "NUL": 0, "BEL": 7, "ALERT": 7, "BACKSPACE": 8, "TAB": 9, "CHARACTER TABULATION": 9,
		"LF": 10, "LINE FEED": 10, "NEW LINE": 10, "FORM FEED": 12, "CR": 13, "CARRIAGE RETURN": 13,
		"ESC": 27, "ESCAPE": 27, "SP": 32, "DEL": 127, "DELETE": 127, "NEL": 0x85, "NEXT LINE": 0x85,
		"NBSP": 0xA0, "SHY": 0xAD, "ZWSP": 0x200B, "ZWNJ": 0x200C, "ZWJ": 0x200D, "NNBSP": 0x202F,
		"VS15": 0xFE0E, "VS16": 0xFE0F, "BOM": 0xFEFF, "BYTE ORDER MARK": 0xFEFF,
	}
	for _, plane := range []rune{0x00000, 0x10000, 0x20000, 0xE0000} {
		for r := plane; r < plane+0x10000; r++ {
			if name := runenames.Name(r); name != "" && name[0] != '<' {
				characters[name] = r
			}
		}
	}
	return characters
})
