package contract

import (
	"cmp"
	"strings"

	"axbuild/toolchains/python/syntax"
)

// documented is the keyword of an exception that an ordinary docstring lists.
const documented = "documented"

// documentsRaises reads a list of exceptions in the style of Google, NumPy or
// Sphinx, if the line starts one.
func (d *docReader) documentsRaises(line docLine) bool {
	word := firstWord(strings.TrimPrefix(line.Text, ":"))
	switch {
	case line.Text[0] == ':' && (word == "raises" || word == "raise"):
		d.exceptionNames(line.From(1 + len(word)))
	case strings.HasPrefix(line.Text, "Raises:"):
		d.exceptionList(line, line.From(len("Raises:")))
	case line.Text == "Raises" && d.underlined():
		d.take()
		for len(d.lines) > 0 && !d.startsHeading() && d.lines[0].Text != blockHeader && d.lines[0].indent >= line.indent {
			if entry := d.take(); entry.indent == line.indent {
				d.exceptionNames(entry.Excerpt)
			}
		}
	default:
		return false
	}
	return true
}

func isRule(text string) bool { return strings.HasPrefix(text, "---") }

func (d *docReader) underlined() bool { return len(d.lines) > 0 && isRule(d.lines[0].Text) }

// startsHeading reports whether the next line is a NumPy heading or a labelled line.
func (d *docReader) startsHeading() bool {
	_, _, isPEP316 := pep316Label(d.lines[0].Excerpt)
	return isPEP316 || len(d.lines) > 1 && isRule(d.lines[1].Text)
}

func (d *docReader) exceptionList(header docLine, rest syntax.Excerpt) {
	d.exceptionNames(rest)
	for indent := 0; d.hasUnder(header) && d.lines[0].Text != blockHeader; {
		line := d.take()
		if indent = cmp.Or(indent, line.indent); line.indent == indent {
			d.exceptionNames(line.Excerpt)
		}
	}
}

// exceptionNames takes the names that start an entry, such as those of
// "KeyError, ValueError: if ..." or ":exc:`OSError` when ...".
func (d *docReader) exceptionNames(text syntax.Excerpt) {
	for {
		rest := text.Text
		for _, markup := range []string{":exc:", ":class:", ""} {
			rest = strings.TrimPrefix(strings.TrimLeft(rest, " \t-*`~(["), markup)
		}
		text = text.From(len(text.Text) - len(strings.TrimLeft(rest, ": ")))
		rest = strings.TrimLeftFunc(text.Text, func(r rune) bool { return r == '.' || isWordRune(r) })
		name := text.Slice(0, len(strings.TrimRight(text.Text[:len(text.Text)-len(rest)], ".")))
		if name.Text == "" {
			return
		}
		d.entries = append(d.entries, Entry{keyword: documented, text: name, at: name.Range()})
		rest = strings.TrimLeft(rest, "`* ")
		after := strings.TrimPrefix(strings.TrimLeft(rest, ",|/ "), "or ")
		if after == rest {
			return
		}
		text = text.From(len(text.Text) - len(after))
	}
}
