// Package regex reads Python's regular expressions, and says what they match.
//
// A pattern that is malformed, or whose meaning is not a regular language or
// differs between versions, is refused.
package regex

import (
	"slices"

	"axbuild/toolchains/python/model/text"
)

// Flags are those of the re module, with its values.
type Flags uint16

// The flags. Bytes marks a pattern that is a bytes object.
const (
	Bytes      Flags = 1
	IgnoreCase Flags = 2
	Multiline  Flags = 8
	DotAll     Flags = 16
	Unicode    Flags = 32
	Verbose    Flags = 64
	ASCII      Flags = 256
)

// A Pattern is a parsed regular expression.
type Pattern struct {
	// Names has the name of each group, or "", from group 0 on.
	Names []string

	key  string
	root *node
}

type kind uint8

const (
	character kind = iota
	sequence
	choice
	repetition
	group
	textStart
	lineStart
	textEnd
	// finalEnd is `$`: the end, or just before a newline that is the last character.
	finalEnd
	lineEnd
)

type node struct {
	kind kind
	kids []*node
	// class is what a character may be.
	class class
	// fewest, most and lazy describe a repetition.
	fewest, most int
	lazy         bool
	// number is a group's.
	number int
}

func (n *node) isStart() bool { return n.kind == textStart || n.kind == lineStart }

func (n *node) isEnd() bool { return n.kind >= textEnd }

func (n *node) isAnchor() bool { return n.kind >= textStart }

func (n *node) isGroup() bool { return n.kind == group }

// has reports whether the node, or one inside it, passes a test.
func (n *node) has(test func(*node) bool) bool {
	return test(n) || slices.ContainsFunc(n.kids, func(kid *node) bool { return kid.has(test) })
}

// anchoredAtEdges reports whether nothing in the pattern comes before a start anchor, or after an end anchor.
func (n *node) anchoredAtEdges(first, last bool) bool {
	for i, kid := range n.kids {
		starts, ends := first && n.kind != repetition, last && n.kind != repetition
		if n.kind == sequence {
			starts, ends = starts && i == 0, ends && i == len(n.kids)-1
		}
		if !kid.anchoredAtEdges(starts, ends) {
			return false
		}
	}
	return (first || !n.isStart()) && (last || !n.isEnd())
}

// summary is what all the matches of a node have in common.
func (n *node) summary() text.Summary {
	var whole text.Summary
	for i, kid := range n.kids {
		part := kid.summary()
		whole.Alphabet = whole.Alphabet.Union(part.Alphabet)
		longest := whole.Longest + part.Longest
		if n.kind == choice && i > 0 {
			whole.Shortest, longest = min(whole.Shortest, part.Shortest), max(whole.Longest, part.Longest)
		} else {
			whole.Shortest += part.Shortest
		}
		if whole.Longest == text.Unbounded || part.Longest == text.Unbounded {
			longest = text.Unbounded
		}
		whole.Longest, whole.Complete = longest, part.Complete && len(n.kids) == 1
	}
	switch n.kind {
	case character:
		return text.Summary{Alphabet: n.class.possible, Shortest: 1, Longest: 1, Complete: n.class.exact()}
	case repetition:
		whole.Complete = whole.Complete && whole.Shortest == 1 && whole.Longest == 1
		if whole.Shortest *= n.fewest; n.most == text.Unbounded || whole.Longest == text.Unbounded {
			whole.Longest = text.Unbounded
		} else {
			whole.Longest *= n.most
		}
	}
	return whole
}
