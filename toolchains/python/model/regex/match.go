package regex

import (
	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/text"
)

// A Mode is the name of a function of the re module that looks for one match.
type Mode string

// The modes.
const (
	FullMatch Mode = "fullmatch"
	Match     Mode = "match"
	Search    Mode = "search"
)

// A reading turns nodes into languages. If generous, a class has all the codes that it may have.
type reading struct {
	*text.Theory
	generous bool
}

// Matches says that the pattern is found in s.
func (p *Pattern) Matches(t *text.Theory, s *logic.Term, mode Mode) *logic.Term {
	language := func(generous bool) *logic.Term {
		return reading{t, generous}.around(p.root, mode == Search, mode != FullMatch)
	}
	sure, possible := language(false), language(true)
	if sure != possible {
		return t.Or(t.In(s, sure), t.And(t.In(s, possible), t.Function(string(mode)+p.key, logic.Bool, s)))
	}
	summary := p.root.summary()
	if mode == Search && summary.Complete && summary.Shortest == 1 {
		return t.Not(t.MadeOf(s, summary.Alphabet.Complement()))
	}
	switch before, after := p.margins(mode); {
	case before == textStart && after == textEnd:
	case before == textStart && after == finalEnd:
		summary.Alphabet, summary.Complete = summary.Alphabet.Union(newline.sure), false
		if summary.Longest != text.Unbounded {
			summary.Longest++
		}
	default:
		summary = text.Summary{Alphabet: text.Any, Shortest: summary.Shortest, Longest: text.Unbounded}
	}
	matches := t.Summarised(s, sure, summary)
	if p.root.kind == sequence && matches.Is("str.in_re") {
		t.Composed(matches, s, string(mode)+p.key, p.pieces(t, mode))
	}
	return matches
}

// pieces lists the consecutive parts of a string that has a match, for a pattern that is a sequence.
func (p *Pattern) pieces(t *text.Theory, mode Mode) (pieces []text.Piece) {
	anything := text.Piece{Summary: text.Summary{Alphabet: text.Any, Longest: text.Unbounded}}
	before, after := p.margins(mode)
	if before != textStart {
		pieces = append(pieces, anything)
	}
	for _, kid := range p.root.kids {
		switch language, last := (reading{t, true}).language(kid), len(pieces)-1; {
		case !language.Is("str.to_re"):
			pieces = append(pieces, text.Piece{Summary: kid.summary()})
		case last >= 0 && pieces[last].Literal != nil:
			pieces[last].Literal = t.Concat(pieces[last].Literal, language.Args[0])
		default:
			pieces = append(pieces, text.Piece{Literal: language.Args[0]})
		}
	}
	switch after {
	case textEnd:
		return pieces
	case finalEnd:
		return append(pieces, text.Piece{Summary: text.Summary{Alphabet: newline.sure, Longest: 1}})
	}
	return append(pieces, anything)
}

// margins gives the anchors that evidently hold at the two ends of every match. Any other kind says nothing.
func (p *Pattern) margins(mode Mode) (before, after kind) {
	if kids := p.root.kids; p.root.kind == sequence && len(kids) > 0 {
		before, after = kids[0].kind, kids[len(kids)-1].kind
	}
	if mode != Search {
		before = textStart
	}
	if mode == FullMatch {
		after = textEnd
	}
	return before, after
}

// around is the strings that hold a match of n, with any text before or after it if those are set.
func (r reading) around(n *node, before, after bool) *logic.Term {
	margin := func(open bool) *logic.Term {
		if open {
			return r.Anything()
		}
		return r.Nothing()
	}
	lineBreak := r.One(newline.sure)
	switch {
	case n.kind == lineStart && before:
		return r.Then(r.Times(r.Then(r.Anything(), lineBreak), 0, 1), margin(after))
	case n.isStart():
		return margin(after)
	case n.kind == lineEnd && after:
		return r.Then(margin(before), r.Times(r.Then(lineBreak, r.Anything()), 0, 1))
	case n.kind == finalEnd && after:
		return r.Then(margin(before), r.Times(lineBreak, 0, 1))
	case n.isEnd():
		return margin(before)
	case !n.has((*node).isAnchor):
		return r.Then(margin(before), r.language(n), margin(after))
	}
	parts := make([]*logic.Term, len(n.kids))
	for i, kid := range n.kids {
		parts[i] = r.around(kid, before && (n.kind == choice || i == 0), after && (n.kind == choice || i == len(parts)-1))
	}
	return r.combine(n, parts)
}

// language is what a node matches, if its anchors hold.
func (r reading) language(n *node) *logic.Term {
	switch {
	case n.kind == character && r.generous:
		return r.One(n.class.possible)
	case n.kind == character:
		return r.One(n.class.sure)
	}
	parts := make([]*logic.Term, len(n.kids))
	for i, kid := range n.kids {
		parts[i] = r.language(kid)
	}
	return r.combine(n, parts)
}

func (r reading) combine(n *node, parts []*logic.Term) *logic.Term {
	switch n.kind {
	case choice:
		return r.Either(parts...)
	case repetition:
		return r.Times(parts[0], n.fewest, n.most)
	}
	return r.Then(parts...)
}

// Substitute is re.sub(pattern, with, s), for a replacement that has no backslash.
func (p *Pattern) Substitute(t *text.Theory, s, with *logic.Term) *logic.Term {
	var removed text.Set
	if summary := p.root.summary(); summary.Complete && summary.Shortest == 1 {
		removed = summary.Alphabet
	}
	return t.Rewritten(p.key, s, with, p.Matches(t, s, Search), removed, p.root.summary().Shortest)
}
