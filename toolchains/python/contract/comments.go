package contract

import (
	"slices"
	"strings"
	"unicode"

	"axbuild/toolchains/python/syntax"
)

var commentKeywords = []string{
	"requires", "ensures", "raises", "modifies", "decreases", "verified", "invariant", "assert", "proof",
}

// A remark is an entry in a comment, with its place among a block's statements.
type remark struct {
	Entry
	before   int
	adjacent bool
}

// remarks gives the clauses among a block's comments.
func (r *Reader) remarks(block *syntax.Node) []remark {
	comments := r.file.Comments(block)
	remarks := make([]remark, 0, len(comments))
	for len(comments) > 0 {
		first, last := comments[0], comments[0]
		comments = comments[1:]
		if !isClause(r.file.Excerpt(first.Range).Text) {
			continue
		}
		text := wholeClause(r.afterMarker(first), func() (syntax.Excerpt, bool) {
			if len(comments) == 0 || comments[0].Before != first.Before {
				return syntax.Excerpt{}, false
			}
			last, comments = comments[0], comments[1:]
			return r.afterMarker(last), true
		})
		entry := commentEntry(text)
		if first.Inline || last.Inline {
			entry.fault = "a clause needs a comment line of its own, between statements"
		}
		remarks = append(remarks, remark{entry, first.Before, first.Adjacent})
	}
	return remarks
}

func (r *Reader) afterMarker(comment syntax.Comment) syntax.Excerpt {
	text := r.file.Excerpt(comment.Range)
	_, text = text.From(strings.IndexByte(text.Text, '@') + 1).CutBlanks()
	return text
}

// isClause tells a clause, even a misspelt one, from a mention of a person and
// from a decorator that is commented out.
func isClause(comment string) bool {
	marker, text, _ := strings.Cut(strings.Map(plainSpace, comment), "@")
	if spaced := strings.TrimLeft(text, " \t"); spaced != text {
		return spaced != "" && spaced[0] != '#' && spaced[0] != '@' && !unicode.IsDigit(rune(spaced[0]))
	}
	word := firstWord(text)
	rest := text[len(word):]
	if word == "" { // as in `#@: ensures`
		return marker == "#" && slices.Contains(commentKeywords, firstWord(strings.TrimLeft(text, ":-.! ")))
	}
	if word == "raises" {
		// `@raises(E)` is a decorator, and `@raises E if it fails` is documentation.
		classes, _, _ := strings.Cut(rest, ":")
		_, err := ParseClause(classes)
		return strings.HasPrefix(rest, " ") && err == nil
	}
	if slices.Contains(commentKeywords, word) {
		return !strings.HasPrefix(rest, ".") && !strings.HasPrefix(rest, "(lambda")
	}
	misspelt, goesOn := nearest(word, commentKeywords...) != "", strings.HasPrefix(rest, " ")
	if marker == "#" {
		return misspelt || goesOn && strings.TrimSpace(rest) != ""
	}
	return misspelt && goesOn
}

func commentEntry(text syntax.Excerpt) Entry {
	keyword := firstWord(text.Text)
	entry := Entry{keyword: keyword, text: text.From(len(keyword)).Trim(), at: text.Range()}
	if !slices.Contains(commentKeywords, keyword) {
		entry.keyword, entry.fault = "", unknownKeyword("clause", keyword, commentKeywords)
	}
	return entry
}

// misplaced gives the entry with the fault of being where it has no meaning.
func (e Entry) misplaced() Entry {
	if e.fault != "" {
		return e
	}
	place := "directly above a def, or in the first lines of its body"
	switch e.keyword {
	case "invariant":
		place = "in the first lines of a loop's body or of a class's"
	case "decreases":
		place += " or of a loop's"
	case "assert", "proof":
		place = "between the statements of a function that has a body"
	case "where", "reads", "units":
		place = "in a function's docstring"
	}
	e.fault = "`" + e.keyword + "` is misplaced: it belongs " + place
	return e
}

func (e Entry) isGhost() bool { return e.keyword == "assert" || e.keyword == "proof" }

// IsDefinition reports whether a statement is a def or a class.
func IsDefinition(n *syntax.Node) bool {
	return n.Kind == syntax.Def || n.Kind == syntax.AsyncDef || n.Kind == syntax.ClassDef
}

// below gives the def or class that follows a remark, or nil.
func (m remark) below(block *syntax.Node) *syntax.Node {
	if m.before < len(block.Kids) && IsDefinition(block.Kids[m.before]) {
		return block.Kids[m.before]
	}
	return nil
}

// above gives the entry for the definition below the remark.
func (m remark) above() Entry {
	if !m.adjacent && m.fault == "" {
		m.fault = "a blank line parts this clause from the definition below it"
	}
	return m.Entry
}

// leads reports whether a remark is in the first lines of a body, before or
// after its docstring.
func (m remark) leads(block *syntax.Node) bool {
	return m.before == 0 || m.before == 1 && docstring(block) != nil
}

// Above sorts the clauses of a block that is outside any function. It gives
// those above each def and class, and a fault for each of the rest. If the
// block is a class's body, it leaves out the invariants that Class reads.
func (r *Reader) Above(block *syntax.Node, classBody bool) (map[*syntax.Node][]Entry, []syntax.Error) {
	above := map[*syntax.Node][]Entry{}
	var stray []syntax.Error
	for _, remark := range r.remarks(block) {
		switch definition := remark.below(block); {
		case classBody && remark.keyword == "invariant" && remark.leads(block):
		case definition != nil:
			above[definition] = append(above[definition], remark.above())
		default:
			stray = append(stray, syntax.Error{Range: remark.at, Message: remark.misplaced().fault})
		}
	}
	return above, stray
}
