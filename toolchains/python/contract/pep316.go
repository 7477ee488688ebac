package contract

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/syntax"
)

// pep316Label splits a line such as `post[queue]: E` into its label and the rest.
func pep316Label(line syntax.Excerpt) (label, rest syntax.Excerpt, ok bool) {
	label, rest, ok = cut(line, ":")
	if strings.HasPrefix(rest.Text, ":") {
		rest = rest.From(1).Trim()
	}
	word := firstWord(label.Text)
	tail := strings.TrimSpace(label.Text[len(word):])
	framed := word == "post" && strings.HasPrefix(tail, "[") && strings.HasSuffix(tail, "]")
	return label, rest, ok && (framed || tail == "" && slices.Contains([]string{"pre", "post", "inv", "raises"}, word))
}

// pep316 reads a section of that dialect, if the line starts one.
func (d *docReader) pep316(line docLine) bool {
	label, rest, ok := pep316Label(line.Excerpt)
	if !ok || line.Text[len(label.Text)] != ':' && !strings.ContainsAny(rest.Text, "<=>(") {
		return false // NumPy's style lists a parameter as "post : Post"
	}
	switch word := firstWord(label.Text); {
	case word == "raises":
		d.pep316Raises(line, rest)
	case word == "inv" || d.ofClass:
		if d.ofClass == (word == "inv") || d.readsAsClause(line, rest) {
			d.section(Entry{keyword: pep316Keyword(word), dialect: true}, line, rest)
		}
	default:
		if _, frame, framed := cut(label, "["); framed {
			d.pep316Frame(frame.Slice(0, len(frame.Text)-1).Trim())
			if rest.Text == "" && !d.hasUnder(line) {
				break
			}
		}
		d.section(Entry{keyword: pep316Keyword(word), dialect: true}, line, rest)
	}
	return true
}

func pep316Keyword(word string) string {
	switch word {
	case "pre":
		return "requires"
	case "post":
		return "ensures"
	}
	return "invariant"
}

func (d *docReader) pep316Frame(paths syntax.Excerpt) {
	entry := Entry{keyword: "modifies", text: paths, at: paths.Range()}
	if paths.Text == "" {
		entry.text.Text = "none"
	}
	d.entries = append(d.entries, entry)
}

// pep316Raises also copes with prose, which uses the same label.
func (d *docReader) pep316Raises(line docLine, rest syntax.Excerpt) {
	classes := rest
	if d.stub {
		classes, _, _ = cut(rest, ":") // a condition may follow
	}
	if d.ofClass || !d.readsAsClause(line, classes) {
		d.exceptionList(line, rest)
	} else {
		d.section(Entry{keyword: "raises"}, line, rest)
	}
}

// fromPEP316 respells `__return__`, its short form `_`, and `__old__`.
func (f *function) fromPEP316(condition *syntax.Node) *syntax.Node {
	return syntax.Substitute(condition, func(n *syntax.Node, bound []string) *syntax.Node {
		switch {
		case isName(n, "__return__"), isName(n, "_") && !slices.Contains(bound, "_") && !f.isParam("_"):
			return f.respell(n, syntax.Result, "")
		case n.Kind == syntax.Call && n.Kids[0].Kind == syntax.Attribute && !isSavedValue(n) && isSavedValue(n.Kids[0].Kids[0]):
			return f.savedReceiver(n)
		case isSavedValue(n):
			return f.respell(n, syntax.Old, "", withoutOld(n))
		}
		return nil
	})
}

// savedReceiver respells a call of a saved value's method, whose arguments are
// taken at exit.
func (f *function) savedReceiver(call *syntax.Node) *syntax.Node {
	return syntax.Rewrite(call, func(kid *syntax.Node) *syntax.Node {
		if kid == call.Kids[0] {
			return syntax.Rewrite(kid, f.fromPEP316)
		}
		return f.fromPEP316(kid)
	})
}

// isSavedValue reports whether n only looks into `__old__`, as does
// `__old__.pages.get(user, 0)`.
func isSavedValue(n *syntax.Node) bool {
	switch {
	case n.Kind == syntax.Attribute:
		return isName(n.Kids[0], "__old__") || isSavedValue(n.Kids[0])
	case n.Kind != syntax.Call && n.Kind != syntax.Subscript:
		return false
	}
	for _, operand := range n.Kids[1:] {
		if operand.Kind > syntax.Ellipsis || isName(operand, "__return__") || isName(operand, "_") {
			return false
		}
	}
	return isSavedValue(n.Kids[0])
}

func withoutOld(n *syntax.Node) *syntax.Node {
	if isName(n.Kids[0], "__old__") {
		return &syntax.Node{Kind: syntax.Name, ID: n.ID, Text: n.Text}
	}
	return &syntax.Node{Kind: n.Kind, ID: n.ID, Text: n.Text, Kids: append([]*syntax.Node{withoutOld(n.Kids[0])}, n.Kids[1:]...)}
}
