package regex

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"axbuild/toolchains/python/model/text"
	"axbuild/toolchains/python/syntax"
)

// Limits on a pattern.
const (
	maxLength  = 4096
	maxNesting = 40
	// maxRepeats bounds a count in braces, times those around it.
	maxRepeats = 10_000
)

type parser struct {
	rest  []rune
	flags Flags
	names []string
	depth int
}

// A refusal is the panic value that ends a parse.
type refusal string

func refuse(construct string) { panic(refusal(construct)) }

// Parse reads a pattern that is spelt as in syntax.Str. An error names what has no model.
func Parse(source string, flags Flags) (pattern *Pattern, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			err = errors.New(string(cause))
		default:
			panic(cause)
		}
	}()
	p := &parser{rest: syntax.Runes(source), flags: flags, names: []string{""}}
	if len(p.rest) > maxLength {
		refuse("more than " + strconv.Itoa(maxLength) + " characters")
	}
	p.leadingFlags()
	root := p.choice()
	switch {
	case len(p.rest) > 0:
		refuse("an unbalanced parenthesis")
	case !root.anchoredAtEdges(true, true):
		refuse("an anchor that is not at an end")
	case root.repeats() > maxRepeats:
		refuse("more than " + strconv.Itoa(maxRepeats) + " repetitions")
	}
	return &Pattern{Names: p.names, key: strconv.Itoa(int(flags)) + " " + source, root: root}, nil
}

// repeats is the largest product of nested counts, held just above maxRepeats.
func (n *node) repeats() int {
	inner := 1
	for _, kid := range n.kids {
		inner = max(inner, kid.repeats())
	}
	return min(inner*max(1, n.fewest, n.most), maxRepeats+1)
}

func (p *parser) next() rune {
	if len(p.rest) == 0 {
		refuse("an unexpected end")
	}
	char := p.rest[0]
	p.rest = p.rest[1:]
	return char
}

// take reads some ASCII text if it comes next.
func (p *parser) take(prefix string) bool {
	found := len(p.rest) >= len(prefix) && slices.Equal(p.rest[:len(prefix)], []rune(prefix))
	if found {
		p.rest = p.rest[len(prefix):]
	}
	return found
}

// number reads at most so many digits, and says how many there were.
func (p *parser) number(base, most int) (value, digits int) {
	for ; digits < most && len(p.rest) > 0; digits++ {
		digit, err := strconv.ParseUint(string(p.rest[0]), base, 8)
		if err != nil {
			break
		}
		value, p.rest = value*base+int(digit), p.rest[1:]
	}
	return value, digits
}

var flagLetters = map[rune]Flags{'a': ASCII, 'i': IgnoreCase, 'm': Multiline, 's': DotAll, 'u': Unicode, 'x': Verbose}

func (p *parser) flagLetters() (flags Flags) {
	for len(p.rest) > 0 && flagLetters[p.rest[0]] != 0 {
		flags |= flagLetters[p.next()]
	}
	return flags
}

func (p *parser) leadingFlags() {
	start := p.rest
	if p.take("(?") {
		if flags := p.flagLetters(); flags != 0 && p.take(")") {
			p.flags, start = p.flags|flags, p.rest
		}
	}
	p.rest = start
	if p.flags&Unicode != 0 && p.flags&(ASCII|Bytes) != 0 {
		refuse("flags that contradict each other")
	}
}

func (p *parser) choice() *node {
	kids := []*node{p.sequence()}
	for p.take("|") {
		kids = append(kids, p.sequence())
	}
	if len(kids) == 1 {
		return kids[0]
	}
	return &node{kind: choice, kids: kids}
}

func (p *parser) sequence() *node {
	n := &node{kind: sequence}
	for p.skipLayout(); len(p.rest) > 0 && p.rest[0] != '|' && p.rest[0] != ')'; p.skipLayout() {
		repeated := p.quantifier()
		if repeated == nil {
			n.kids = append(n.kids, p.atom())
			continue
		}
		last := len(n.kids) - 1
		if last < 0 || n.kids[last].isAnchor() || n.kids[last].kind == repetition {
			refuse("a possessive or misplaced repetition")
		}
		repeated.kids, repeated.lazy = []*node{n.kids[last]}, p.take("?")
		n.kids[last] = repeated
	}
	return n
}

func (p *parser) skipLayout() {
	for len(p.rest) > 0 {
		switch verbose := p.flags&Verbose != 0; {
		case verbose && strings.ContainsRune(" \t\n\r\v\f", p.rest[0]):
			p.next()
		case verbose && p.take("#"):
			p.skipPast('\n')
		case p.take("(?#"):
			if !p.skipPast(')') {
				refuse("an unclosed comment")
			}
		default:
			return
		}
	}
}

// skipPast skips a comment, in which a backslash still hides the next character.
func (p *parser) skipPast(end rune) (found bool) {
	for !found && len(p.rest) > 0 {
		char := p.next()
		if found = char == end; char == '\\' {
			p.next()
		}
	}
	return found
}

// quantifier reads a repetition with nothing in it yet, if one comes next.
func (p *parser) quantifier() *node {
	n, start := &node{kind: repetition, most: text.Unbounded}, p.rest
	switch {
	case p.take("*"):
	case p.take("+"):
		n.fewest = 1
	case p.take("?"):
		n.most = 1
	case p.take("{") && p.counts(n):
	default:
		p.rest = start
		return nil
	}
	return n
}

// counts reads what follows a brace. If that is no count, the brace is an ordinary character.
func (p *parser) counts(n *node) bool {
	count := func() (int, bool) {
		const longest = 9
		value, digits := p.number(10, longest)
		if digits == longest {
			refuse("a huge count")
		}
		return value, digits > 0
	}
	fewest, given := count()
	if n.fewest, n.most = fewest, fewest; p.take(",") {
		if n.most, given = count(); !given {
			n.most, given = text.Unbounded, true
		}
	}
	if !given || !p.take("}") {
		return false
	}
	if n.most != text.Unbounded && n.most < n.fewest {
		refuse("counts in the wrong order")
	}
	return true
}

func (p *parser) atom() *node {
	one := func(c class) *node { return &node{kind: character, class: c} }
	switch multiline := p.flags&Multiline != 0; {
	case p.take("("):
		return p.parenthesised()
	case p.take("["):
		return one(p.bracketed())
	case p.flags&DotAll != 0 && p.take("."):
		return one(classOf(text.Any))
	case p.take("."):
		return one(newline.complement())
	case multiline && p.take("^"):
		return &node{kind: lineStart}
	case multiline && p.take("$"):
		return &node{kind: lineEnd}
	case p.take("^"), p.take(`\A`):
		return &node{kind: textStart}
	case p.take("$"):
		return &node{kind: finalEnd}
	case p.take(`\Z`):
		return &node{kind: textEnd}
	}
	char := p.next()
	if char == '\\' {
		var named *class
		if char, named = p.escape(); named != nil {
			return one(*named)
		}
	}
	return one(p.span(char, char))
}

func (p *parser) parenthesised() *node {
	if p.depth++; p.depth > maxNesting {
		refuse("groups nested more than " + strconv.Itoa(maxNesting) + " deep")
	}
	outer, n := p.flags, &node{kind: group, number: len(p.names)}
	switch {
	case p.take("?P<"):
		p.names = append(p.names, p.groupName())
	case p.take("?P="):
		refuse("a back-reference")
	case p.take("?="), p.take("?!"), p.take("?<"):
		refuse("look-around")
	case p.take("?"):
		n = &node{kind: sequence}
		p.scopedFlags()
	default:
		p.names = append(p.names, "")
	}
	n.kids = []*node{p.choice()}
	p.next()
	p.flags = outer
	p.depth--
	return n
}

func (p *parser) scopedFlags() {
	on, off, wellFormed := p.flagLetters(), Flags(0), true
	if p.take("-") {
		off = p.flagLetters()
		wellFormed = off != 0 && on&off == 0
	}
	if !wellFormed || (on|off)&(ASCII|Unicode) != 0 || !p.take(":") {
		refuse("this kind of group")
	}
	p.flags = (p.flags | on) &^ off
}

func (p *parser) groupName() string {
	var name []rune
	for !p.take(">") {
		char := p.next()
		if char != '_' && !text.OfBytes.Having(text.Alphanumeric).Has(char) || len(name) == 0 && '0' <= char && char <= '9' {
			refuse("this name of a group")
		}
		name = append(name, char)
	}
	if slices.Contains(p.names, string(name)) {
		refuse("an empty or repeated name of a group")
	}
	return string(name)
}
