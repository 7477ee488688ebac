package text

import (
	"fmt"
	"strconv"
	"strings"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/syntax"
)

// longestFolded bounds the literals that operations make, or doubling would fill memory.
const longestFolded = 1 << 12

// Str is the string that is spelt as in syntax.Str.
func (t *Theory) Str(spelling string) *logic.Term {
	whole := t.literal()
	var run []rune
	for _, char := range syntax.Runes(spelling) {
		if code, fixed := codeOf(char); fixed {
			run = append(run, code)
		} else {
			whole, run = t.Concat(whole, t.literal(run...), t.wideChr(t.Int(int(char)))), nil
		}
	}
	return t.Concat(whole, t.literal(run...))
}

// Bytes is the bytes object with that value.
func (t *Theory) Bytes(value string) *logic.Term {
	codes := make([]rune, len(value))
	for i := range codes {
		codes[i] = rune(value[i])
	}
	return t.literal(codes...)
}

// OnlyBytes records that a symbol stands for a bytes object, and returns it.
func (t *Theory) OnlyBytes(symbol *logic.Term) *logic.Term {
	return t.Describe(symbol, func() *logic.Term { return t.MadeOf(symbol, Latin1) })
}

func (t *Theory) literal(codes ...rune) *logic.Term {
	var out strings.Builder
	for _, code := range codes {
		if ' ' <= code && code <= '~' && code != '"' && code != '\\' {
			out.WriteRune(code)
		} else {
			fmt.Fprintf(&out, `\u{%x}`, code)
		}
	}
	return t.Literal(`"`+out.String()+`"`, logic.String)
}

func codesOf(s *logic.Term) ([]rune, bool) {
	if s.Form != logic.Literal {
		return nil, false
	}
	return unquote(s.Op), true
}

func unquote(quoted string) []rune {
	var codes []rune
	for rest := strings.ReplaceAll(quoted[1:len(quoted)-1], `""`, `"`); rest != ""; {
		code, size := rune(rest[0]), 1
		if escape, ok := strings.CutPrefix(rest, `\u{`); ok {
			hex, _, closed := strings.Cut(escape, "}")
			if n, err := strconv.ParseUint(hex, 16, 20); closed && err == nil {
				code, size = rune(n), len(`\u{}`)+len(hex)
			}
		}
		codes, rest = append(codes, code), rest[size:]
	}
	return codes
}

// Spelling is the text of a literal, as in syntax.Str.
func Spelling(s *logic.Term) (string, bool) {
	if s.Form != logic.Literal {
		return "", false
	}
	return syntax.FromRunes(Characters(s.Op)), true
}

// Characters reads a string as a solver writes it. Anything else counts as empty.
func Characters(quoted string) []rune {
	if len(quoted) < len(`""`) || quoted[0] != '"' {
		return nil
	}
	chars := unquote(quoted)
	for i, code := range chars {
		chars[i], _ = charOf(code)
	}
	return chars
}

// spellings is Spelling for terms that are all literals.
func spellings(terms ...*logic.Term) ([]string, bool) {
	all := make([]string, len(terms))
	for i, s := range terms {
		var known bool
		if all[i], known = Spelling(s); !known {
			return nil, false
		}
	}
	return all, true
}
