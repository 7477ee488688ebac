package syntax

import (
	"unicode/utf16"
	"unicode/utf8"
)

// Runes gives the code points of a Str's Text. Unlike a Go conversion it keeps
// surrogates, which a Python string may hold.
func Runes(text string) []rune {
	runes := make([]rune, 0, len(text))
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if size == 1 && len(text) >= 3 && text[0] == 0xED {
			r, size = 0xD000|rune(text[1]&0x3F)<<6|rune(text[2]&0x3F), 3
		}
		runes, text = append(runes, r), text[size:]
	}
	return runes
}

// FromRunes is the inverse of Runes.
func FromRunes(runes []rune) string {
	text := make([]byte, 0, len(runes))
	for _, r := range runes {
		text = appendRune(text, r)
	}
	return string(text)
}

func appendRune(text []byte, r rune) []byte {
	if utf16.IsSurrogate(r) {
		return append(text, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	}
	return utf8.AppendRune(text, r)
}
