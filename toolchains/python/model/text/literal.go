// Package text models Python's str and bytes as SMT-LIB strings.
package text

import (
	"fmt"
	"strings"

	"axbuild/toolchains/logic"
)

// Literal is the string with these code points. It is false if one of them has no model.
func Literal(b *logic.Builder, runes []rune) (*logic.Term, bool) {
	const lastModelled = 0xFFFF
	var out strings.Builder
	for _, r := range runes {
		switch {
		case r > lastModelled:
			return nil, false
		case ' ' <= r && r <= '~' && r != '"' && r != '\\':
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, `\u{%x}`, r)
		}
	}
	return b.Literal(`"`+out.String()+`"`, logic.String), true
}

// Bytes is the bytes object with that value.
func Bytes(b *logic.Builder, value string) *logic.Term {
	runes := make([]rune, len(value))
	for i := range runes {
		runes[i] = rune(value[i])
	}
	term, _ := Literal(b, runes)
	return term
}

// OnlyBytes records that a symbol stands for a bytes object, and returns it.
func OnlyBytes(b *logic.Builder, symbol *logic.Term) *logic.Term {
	return b.Describe(symbol, func() *logic.Term {
		anyByte := b.Op("re.range", logic.Regex, Bytes(b, "\x00"), Bytes(b, "\xff"))
		return b.Op("str.in_re", logic.Bool, symbol, b.Op("re.*", logic.Regex, anyByte))
	})
}
