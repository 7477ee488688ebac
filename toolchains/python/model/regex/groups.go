package regex

import (
	"strconv"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/model/text"
)

// A Capture is what one group of a match holds, if it took part.
type Capture struct{ Text, Present *logic.Term }

// A dissection cuts a string into what the parts of a pattern matched.
type dissection struct {
	reading
	key      string
	subject  *logic.Term
	captures []Capture
	pieces   int
}

// Captures lists the groups of the match in s, from group 0 on. It means nothing
// unless there is a match. Where a string can be cut in several ways, it is left open which.
func (p *Pattern) Captures(t *text.Theory, s *logic.Term, mode Mode) []Capture {
	d := &dissection{reading: reading{t, true}, key: string(mode) + p.key, subject: s}
	for i := range p.Names {
		d.captures = append(d.captures, Capture{d.piece(), t.Function("group "+strconv.Itoa(i)+d.key, logic.Bool, s)})
	}
	if d.captures[0].Present = t.True; mode == FullMatch {
		d.captures[0].Text = s
	}
	whole := d.captures[0].Text
	fact := t.Implies(p.Matches(t, s, mode), t.And(d.placed(p, whole, mode), d.cut(p.root, whole)))
	for _, c := range d.captures {
		for _, term := range []*logic.Term{c.Text, c.Present} {
			if term != s {
				t.Attach(term, fact)
			}
		}
	}
	d.settle(p.root)
	return d.captures
}

func (d *dissection) piece() *logic.Term {
	d.pieces++
	return d.SomeSubstring(strconv.Itoa(d.pieces)+d.key, d.subject)
}

// placed says where the whole match lies in the subject.
func (d *dissection) placed(p *Pattern, whole *logic.Term, mode Mode) *logic.Term {
	first, last := p.margins(mode)
	before, after := d.Str(""), d.Str("")
	if first != textStart {
		before = d.piece()
	}
	if last != textEnd {
		after = d.piece()
	}
	placed := d.Eq(d.subject, d.Concat(before, whole, after))
	if last == finalEnd {
		return d.And(placed, d.Or(d.Empty(after), d.Eq(after, d.Str("\n"))))
	}
	return placed
}

// cut says that a node matched s, and what that puts in its groups.
func (d *dissection) cut(n *node, s *logic.Term) *logic.Term {
	switch {
	case !n.has((*node).isGroup):
	case n.kind == group:
		c := d.captures[n.number]
		return d.And(c.Present, d.Eq(c.Text, s), d.cut(n.kids[0], c.Text))
	case n.kind == sequence:
		return d.cutSequence(n, s)
	case n.kind == choice:
		some := d.False
		for _, kid := range n.kids {
			some = d.Or(some, d.And(d.cut(kid, s), d.absent(n, kid)))
		}
		return some
	case n.fewest == 0 && n.most == 1 && !n.lazy:
		return d.Or(d.And(d.Empty(s), d.absent(n, nil)), d.cut(n.kids[0], s))
	}
	// Versions differ in what a group inside any other repetition is left with.
	return d.Summarised(s, d.language(n), n.summary())
}

func (d *dissection) cutSequence(n *node, s *logic.Term) *logic.Term {
	whole, each := d.Str(""), d.True
	for _, kid := range n.kids {
		var part *logic.Term
		switch language := d.language(kid); {
		case kid.kind == group:
			part = d.captures[kid.number].Text
		case language.Is("str.to_re"):
			part = language.Args[0]
		default:
			part = d.piece()
		}
		whole, each = d.Concat(whole, part), d.And(each, d.cut(kid, part))
	}
	return d.And(d.Eq(s, whole), each)
}

// absent says that no group in a node took part, but for those in one kid.
func (d *dissection) absent(n, except *node) *logic.Term {
	none := d.True
	if n.kind == group {
		none = d.Not(d.captures[n.number].Present)
	}
	for _, kid := range n.kids {
		if kid != except {
			none = d.And(none, d.absent(kid, nil))
		}
	}
	return none
}

// settle notes the groups that take part in every match.
func (d *dissection) settle(n *node) {
	if n.kind == group {
		d.captures[n.number].Present = d.True
	}
	if n.kind == group || n.kind == sequence {
		for _, kid := range n.kids {
			d.settle(kid)
		}
	}
}
