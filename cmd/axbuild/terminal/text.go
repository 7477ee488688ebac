// Package terminal writes text for people. All of it passes through Escape, so
// that nothing in a user's file can move the cursor or change a colour.
package terminal

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// A Style is the parameters of an ANSI "select graphic rendition" sequence.
type Style string

// The styles.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "1;31"
	Green  Style = "1;32"
	Yellow Style = "1;33"
	Blue   Style = "1;34"
	Cyan   Style = "1;36"
)

// A Span is some text in one style.
type Span struct {
	Style Style
	Text  string
}

// Of puts text in the style.
func (s Style) Of(text string) Span { return Span{s, text} }

// Ofs formats text in the style.
func (s Style) Ofs(format string, args ...any) Span { return Span{s, fmt.Sprintf(format, args...)} }

// Escape spells out, as Python would in a string, each character that a terminal acts on or cannot show.
func Escape(text string) string {
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var escaped strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&escaped, `\x%02x`, text[0])
		case r == utf8.RuneError || !unsafe(r):
			escaped.WriteRune(r)
		case r < 0x100:
			fmt.Fprintf(&escaped, `\x%02x`, r)
		default:
			fmt.Fprintf(&escaped, `\u%04x`, r)
		}
		text = text[size:]
	}
	return escaped.String()
}

func unsafe(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Width is the number of cells that text takes once it is escaped.
func Width(text string) int { return uniseg.StringWidth(Escape(text)) }

// Pad fills text out with spaces to a width.
func Pad(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-Width(text)))
}

// Clip cuts text down to a width, with "..." for what it leaves out at the end.
func Clip(text string, width int) string {
	if text = Escape(text); Width(text) <= width {
		return text
	}
	room := width - len("...")
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		if room -= clusters.Width(); room < 0 {
			end, _ := clusters.Positions()
			return text[:end] + "..."
		}
	}
	return text
}

// Count gives a number with its noun, which takes an "s" unless the number is 1.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
