package contract

import (
	"strings"
	"unicode"

	"axbuild/toolchains/python/syntax"
)

// cutComment drops the comment from a line of a clause, and says how many more
// brackets the line opens than it closes.
func cutComment(line syntax.Excerpt) (code syntax.Excerpt, opened int) {
	var quote byte
	for i := 0; i < len(line.Text); i++ {
		switch c := line.Text[i]; {
		case quote != 0 && c == '\\':
			i++
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '#':
			return line.Slice(0, i).Trim(), opened
		case c == '(' || c == '[' || c == '{':
			opened++
		case c == ')' || c == ']' || c == '}':
			opened--
		}
	}
	return line.Trim(), opened
}

// plainSpace maps a character to what a reader takes it for: a no-break space to a space, and one with no width to nothing.
func plainSpace(r rune) rune {
	switch {
	case r <= unicode.MaxASCII || !syntax.IsBlank(r):
		return r
	case unicode.IsSpace(r):
		return ' '
	}
	return -1
}

// wholeClause adds lines to the first for as long as a bracket is open.
func wholeClause(first syntax.Excerpt, next func() (syntax.Excerpt, bool)) syntax.Excerpt {
	code, open := cutComment(first)
	lines := []syntax.Excerpt{code}
	for open > 0 {
		line, ok := next()
		if !ok {
			break
		}
		code, opened := cutComment(line)
		lines, open = append(lines, code), open+opened
	}
	return syntax.JoinLines(lines)
}

// cut splits text around the first separator, and trims both sides.
func cut(text syntax.Excerpt, separator string) (before, after syntax.Excerpt, found bool) {
	at := strings.Index(text.Text, separator)
	if at < 0 {
		return text, text.From(len(text.Text)), false
	}
	return text.Slice(0, at).Trim(), text.From(at + len(separator)).Trim(), true
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func firstWord(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, isWordRune))]
}

// nearest gives the keyword that a word is probably meant to be, or "".
func nearest(word string, keywords ...string) string {
	word = strings.ToLower(word)
	for _, keyword := range keywords {
		if withinEdits(word, keyword, 1+len(keyword)/8) {
			return keyword
		}
	}
	return ""
}

// withinEdits counts a swap of two neighbours as one edit.
func withinEdits(a, b string, edits int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" || edits == 0 {
		return len(a)+len(b) <= edits
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return withinEdits(a[1:], b, edits-1) || withinEdits(a, b[1:], edits-1) || withinEdits(a[1:], b[1:], edits-1) ||
		swapped && withinEdits(a[2:], b[2:], edits-1)
}

// unknownKeyword words the fault of a misspelt clause or section.
func unknownKeyword(what, word string, keywords []string) string {
	if meant := nearest(word, keywords...); meant != "" {
		return "`" + word + "` is not a " + what + "; did you mean `" + meant + "`?"
	}
	return "a " + what + " starts with one of: " + strings.Join(keywords, ", ")
}
