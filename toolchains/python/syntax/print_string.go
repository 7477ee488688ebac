package syntax

import (
	"fmt"
	"strings"
	"unicode"
)

// Quote spells a Str's Text as a literal that is safe to show on a terminal.
func Quote(text string) string {
	return `"` + escape(Runes(text), `"`, unicode.IsPrint) + `"`
}

// QuoteBytes spells the Text of a Bytes node as a literal.
func QuoteBytes(text string) string {
	runes := make([]rune, len(text))
	for i := range runes {
		runes[i] = rune(text[i])
	}
	return `b"` + escape(runes, `"`, func(r rune) bool { return r >= ' ' && r <= '~' }) + `"`
}

func escape(runes []rune, quote string, plain func(rune) bool) string {
	var text strings.Builder
	for _, r := range runes {
		switch {
		case r == '\\' || r == rune(quote[0]):
			text.WriteString(`\` + string(r))
		case r == '\n':
			text.WriteString(`\n`)
		case r == '\t':
			text.WriteString(`\t`)
		case r == '\r':
			text.WriteString(`\r`)
		case plain(r):
			text.WriteRune(r)
		case r <= 0xFF:
			fmt.Fprintf(&text, `\x%02x`, r)
		case r <= 0xFFFF:
			fmt.Fprintf(&text, `\u%04x`, r)
		default:
			fmt.Fprintf(&text, `\U%08x`, r)
		}
	}
	return text.String()
}

// spellFString picks a quote that no field uses, as Python before 3.12 needs.
// Where there is none it spells the same value with str.format.
func spellFString(n *Node) string {
	for _, quote := range []string{`"`, `'`, `'''`} {
		if text, ok := fieldsInPlace(n, quote, false); ok {
			return "f" + quote + text + quote
		}
	}
	var values []*Node
	template := New(Str, formatTemplate(n, &values))
	return Print(New(Call, "", append([]*Node{New(Attribute, "format", template)}, values...)...))
}

func fieldsInPlace(n *Node, quote string, inSpec bool) (string, bool) {
	var text strings.Builder
	for _, part := range n.Kids {
		if part.Kind == Str {
			if inSpec && strings.ContainsAny(part.Text, "{}") {
				return "", false
			}
			text.WriteString(doubleBraces(escape(Runes(part.Text), quote, unicode.IsPrint)))
			continue
		}
		var value printer
		value.expression(part.Kids[0], bindsOr)
		field := value.String()
		if strings.Contains(field, quote) || strings.ContainsAny(field, `\#`) {
			return "", false
		}
		if strings.HasPrefix(field, "{") {
			field = " " + field
		}
		text.WriteString("{" + field + conversion(part))
		if part.Kids[1] != nil {
			spec, ok := fieldsInPlace(part.Kids[1], quote, true)
			if !ok {
				return "", false
			}
			text.WriteString(":" + spec)
		}
		text.WriteString("}")
	}
	return text.String(), true
}

func formatTemplate(n *Node, values *[]*Node) string {
	var text strings.Builder
	for _, part := range n.Kids {
		if part.Kind == Str {
			text.WriteString(doubleBraces(part.Text))
			continue
		}
		*values = append(*values, part.Kids[0])
		text.WriteString("{" + conversion(part))
		if part.Kids[1] != nil {
			text.WriteString(":" + formatTemplate(part.Kids[1], values))
		}
		text.WriteString("}")
	}
	return text.String()
}

func conversion(format *Node) string {
	if format.Text == "" {
		return ""
	}
	return "!" + format.Text
}

func doubleBraces(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")
}
