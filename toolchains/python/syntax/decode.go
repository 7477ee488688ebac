package syntax

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// DecodeSource gives a file's text as CPython reads it: by its coding line,
// without a byte order mark, and with "\n" for every line break. The text is
// good for showing lines even if there is an error.
func DecodeSource(src []byte) (string, *Error) {
	src, marked := bytes.CutPrefix(src, []byte("\xEF\xBB\xBF"))
	text := string(src)
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	name, at := codingLine(text)
	encoding := encodingKey(name)
	var bad int
	switch table := singleByteEncoding(encoding); {
	case encoding == "" || strings.HasPrefix(encoding, "utf8"):
		bad = firstInvalid(text)
	case marked:
		return text, &Error{at, fmt.Sprintf("the file has a UTF-8 byte order mark but says that it is in %s", name)}
	case encoding == "ascii" || encoding == "usascii":
		bad = strings.IndexFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
	case table == nil:
		return text, &Error{at, fmt.Sprintf("the encoding %s is not supported; save the file as UTF-8", name)}
	default:
		text = decodeBytes(text, table)
		bad = strings.IndexRune(text, utf8.RuneError)
	}
	if bad >= 0 {
		return text, &Error{rangeOf(bad, bad+1), "this byte is not valid in the file's encoding, which is UTF-8 unless a coding line names another"}
	}
	if at := strings.IndexByte(text, 0); at >= 0 {
		return text, &Error{rangeOf(at, at+1), "source code cannot hold a null byte"}
	}
	return text, nil
}

// EncodeFor spells text in the encoding of a file that DecodeSource can read, so that it can be added to it.
func EncodeFor(src []byte, text string) ([]byte, error) {
	decoded, _ := DecodeSource(src)
	name, _ := codingLine(decoded)
	table := singleByteEncoding(encodingKey(name))
	if table == nil {
		return []byte(text), nil
	}
	encoded, err := table.NewEncoder().Bytes([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("the file is in %s, which lacks a character of the new text", name)
	}
	return encoded, nil
}

var codingPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\A(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)`)
})

func codingLine(text string) (string, Range) {
	first, rest, _ := strings.Cut(text, "\n")
	second, _, _ := strings.Cut(rest, "\n")
	if !strings.Contains(first, "coding") && !strings.Contains(second, "coding") {
		return "", Range{}
	}
	match := codingPattern().FindStringSubmatchIndex(text)
	if match == nil {
		return "", Range{}
	}
	return text[match[2]:match[3]], rangeOf(match[2], match[3])
}

// encodingKey makes the spellings of an encoding's name equal.
func encodingKey(name string) string {
	if name == "" {
		return ""
	}
	return strings.NewReplacer("-", "", "_", "", " ", "", "windows", "cp").Replace(strings.ToLower(name))
}

// singleByteEncoding knows the encodings whose tables are the same as CPython's.
func singleByteEncoding(key string) *charmap.Charmap {
	switch key {
	case "latin1", "latin", "l1", "iso88591", "isolatin1":
		return charmap.ISO8859_1
	case "latin2", "iso88592":
		return charmap.ISO8859_2
	case "iso88595":
		return charmap.ISO8859_5
	case "latin9", "iso885915":
		return charmap.ISO8859_15
	case "cp437":
		return charmap.CodePage437
	case "cp850":
		return charmap.CodePage850
	case "cp866":
		return charmap.CodePage866
	case "cp1250":
		return charmap.Windows1250
	case "cp1251":
		return charmap.Windows1251
	case "cp1252":
		return charmap.Windows1252
	case "koi8r":
		return charmap.KOI8R
	}
	return nil
}

func decodeBytes(text string, table *charmap.Charmap) string {
	decoded := make([]byte, 0, len(text))
	for i := range len(text) {
		decoded = utf8.AppendRune(decoded, table.DecodeByte(text[i]))
	}
	return string(decoded)
}

func firstInvalid(text string) int {
	if utf8.ValidString(text) {
		return -1
	}
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], string(utf8.RuneError)) {
			return at
		}
	}
	return -1
}
