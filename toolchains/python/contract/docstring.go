package contract

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"axbuild/toolchains/python/syntax"
)

const blockHeader = "axiomander:"

var sectionKeywords = []string{
	"requires", "ensures", "raises", "modifies", "decreases", "where", "reads", "units", "invariant",
}

// IsProse reports whether a statement is just a string, and so does nothing.
func IsProse(statement *syntax.Node) bool {
	return statement.Kind == syntax.ExprStmt && statement.Kids[0].Kind == syntax.Str
}

func docstring(body *syntax.Node) *syntax.Node {
	if len(body.Kids) > 0 && IsProse(body.Kids[0]) {
		return body.Kids[0].Kids[0]
	}
	return nil
}

// A docLine is a line of a docstring that is not blank.
type docLine struct {
	syntax.Excerpt
	indent int
}

// A docReader cuts a docstring into entries.
type docReader struct {
	*Reader
	ofClass bool
	lines   []docLine
	entries []Entry
}

func (r *Reader) docEntries(body *syntax.Node, ofClass bool) []Entry {
	text := docstring(body)
	if text == nil || !strings.Contains(text.Text, ":") && !strings.Contains(text.Text, "---") {
		return nil
	}
	if strings.Count(text.Text, "\n") > syntax.MaxClauses {
		message := fmt.Sprintf("the docstring is longer than the limit of %d lines", syntax.MaxClauses)
		r.file.Overflow = &syntax.Error{Range: r.file.Range(text), Message: message}
		return nil
	}
	d := docReader{Reader: r, ofClass: ofClass, lines: docLines(r.file.Docstring(text))}
	for len(d.lines) > 0 {
		d.paragraph(d.take())
	}
	return d.entries
}

func docLines(text syntax.Excerpt) []docLine {
	var lines []docLine
	for _, line := range text.Lines() {
		if blanks, rest := line.CutBlanks(); rest.Text != "" {
			lines = append(lines, docLine{rest.Trim(), syntax.Indentation(strings.Map(plainSpace, blanks))})
		}
	}
	// The line that follows the quotes has no indentation of its own.
	if first, _, _ := strings.Cut(text.Text, "\n"); len(lines) > 1 && strings.TrimSpace(first) != "" {
		lines[0].indent = slices.MinFunc(lines[1:], func(a, b docLine) int { return a.indent - b.indent }).indent
		if strings.HasSuffix(lines[0].Text, ":") && lines[1].indent == lines[0].indent {
			lines[0].indent--
		}
	}
	return lines
}

func (d *docReader) take() docLine {
	line := d.lines[0]
	d.lines = d.lines[1:]
	return line
}

// hasUnder reports whether a next line is indented under a header.
func (d *docReader) hasUnder(header docLine) bool {
	return len(d.lines) > 0 && d.lines[0].indent > header.indent
}

// hasClauseUnder is hasUnder that passes over comments.
func (d *docReader) hasClauseUnder(header docLine) bool {
	for len(d.lines) > 0 && d.lines[0].Text[0] == '#' {
		d.take()
	}
	return d.hasUnder(header)
}

func (d *docReader) fault(at syntax.Excerpt, message string) {
	d.entries = append(d.entries, Entry{at: at.Range(), fault: message})
}

func (d *docReader) clause(first syntax.Excerpt) syntax.Excerpt {
	return wholeClause(first, func() (syntax.Excerpt, bool) {
		if len(d.lines) == 0 {
			return syntax.Excerpt{}, false
		}
		return d.take().Excerpt, true
	})
}

// paragraph reads a line outside any block, and what is under it.
func (d *docReader) paragraph(line docLine) {
	code, _ := cutComment(line.Excerpt)
	label, rest, labelled := cut(line.Excerpt, ":")
	switch {
	case code.Text == blockHeader:
		d.block(line)
	case nearest(code.Text, blockHeader) != "", label.Text+":" == blockHeader && nearest(firstWord(rest.Text), sectionKeywords...) != "":
		d.fault(code, "a contract starts with a line that says just `"+blockHeader+"`")
	case d.documentsRaises(line):
	case !labelled:
	case listsNames(label.Text):
		for d.hasUnder(line) && d.lines[0].Text != blockHeader {
			d.take()
		}
	case d.pep316(line):
	default:
		d.bareSection(line, label.Text, rest)
	}
}

// listsNames knows the headings under which `pre:` or `post:` would be a parameter.
func listsNames(heading string) bool {
	switch heading {
	case "Args", "Arguments", "Parameters", "Params", "Keyword Args", "Keyword Arguments", "Attributes", "Returns", "Yields":
		return true
	}
	return false
}

func (d *docReader) block(header docLine) {
	if !d.hasClauseUnder(header) {
		d.fault(header.Excerpt, "no section is indented under `"+blockHeader+"`")
	}
	for d.hasClauseUnder(header) {
		line := d.take()
		label, rest, labelled := cut(line.Excerpt, ":")
		if labelled && slices.Contains(sectionKeywords, label.Text) {
			d.section(Entry{keyword: label.Text}, line, rest)
			continue
		}
		if d.fault(label, unknownKeyword("section", label.Text, sectionKeywords)); !labelled {
			d.entries[len(d.entries)-1].fault = "a clause must be indented under a section, such as `requires:`"
		}
		for d.hasUnder(line) {
			d.take()
		}
	}
}

// section adds an entry like the given one for the clause on the header's own
// line, if there is one, and for each under it.
func (d *docReader) section(like Entry, header docLine, rest syntax.Excerpt) {
	count := len(d.entries)
	add := func(text syntax.Excerpt) {
		like.text, like.at = text, text.Range()
		d.entries = append(d.entries, like)
	}
	if text := d.clause(rest); text.Text != "" {
		add(text)
	}
	for indent := 0; d.hasClauseUnder(header); {
		line := d.take()
		if indent = cmp.Or(indent, line.indent); line.indent > indent {
			d.fault(line.Excerpt, "a clause goes on over the next line only while a bracket is open")
		} else {
			add(d.clause(line.Excerpt))
		}
	}
	if len(d.entries) == count {
		d.fault(header.Excerpt, "no clause is indented under this section")
	}
}

// bareSection reads a section with no block around it, as a stub or a class may have.
func (d *docReader) bareSection(line docLine, label string, rest syntax.Excerpt) {
	keywords := []string{"requires", "ensures", "modifies", "writes", "reads", "decreases"}
	if d.ofClass {
		keywords = []string{"invariant"}
	}
	allowed, known := d.stub || d.ofClass, slices.Contains(keywords, label)
	switch {
	case known && allowed:
		d.section(Entry{keyword: strings.Replace(label, "writes", "modifies", 1)}, line, rest)
	case nearest(label, keywords...) == "" || !d.readsAsClause(line, rest):
	case allowed && (d.stub || label == strings.ToLower(label)):
		d.fault(line.Excerpt, unknownKeyword("section", label, keywords))
	case known:
		d.fault(line.Excerpt, "outside a stub, `"+label+":` must be indented under a line that says `"+blockHeader+"`")
	}
}

// readsAsClause tells code after a label from prose.
func (d *docReader) readsAsClause(header docLine, rest syntax.Excerpt) bool {
	if rest.Text == "" && d.hasUnder(header) {
		rest = d.lines[0].Excerpt
	}
	_, open := cutComment(rest)
	_, err := ParseClause(rest.Text)
	return err == nil || open > 0
}
