package regex

import (
	"slices"
	"unicode"

	"axbuild/toolchains/python/model/text"
)

// A class is a set of characters, which lies between two sets of the solver's codes; see text.Between.
type class struct{ sure, possible text.Set }

func classOf(set text.Set) class { return class{set, set} }

func between(low, high rune) class {
	return class{text.Between(low, high, false), text.Between(low, high, true)}
}

func (c class) exact() bool { return slices.Equal(c.sure, c.possible) }

func (c class) union(other class) class {
	return class{c.sure.Union(other.sure), c.possible.Union(other.possible)}
}

func (c class) complement() class { return class{c.possible.Complement(), c.sure.Complement()} }

var newline = between('\n', '\n')

// category is the class of an escape such as \d, if the letter names one.
func category(letter rune, flags Flags) (class, bool) {
	charset := text.Charset(flags&(ASCII|Bytes) != 0)
	var c class
	switch letter {
	case 'd', 'D':
		c = classOf(charset.Having(text.Decimal))
	case 's', 'S':
		c = classOf(charset.Having(text.Space))
	case 'w', 'W':
		c = classOf(charset.Having(text.Alphanumeric)).union(between('_', '_'))
	default:
		return c, false
	}
	if unicode.IsUpper(letter) {
		c = c.complement()
	}
	return c, true
}

// lookalikes lists the characters beyond ASCII that match an ASCII letter when case is ignored.
var lookalikes = map[rune]string{'i': "\u0130\u0131", 'k': "\u212a", 's': "\u017f"}

// span is the class of the characters from low to high.
func (p *parser) span(low, high rune) class {
	c := between(low, high)
	if p.flags&IgnoreCase == 0 {
		return c
	}
	onlyASCII := p.flags&(ASCII|Bytes) != 0
	if high > unicode.MaxASCII && !onlyASCII || high > unicode.MaxLatin1 {
		refuse("a character beyond ASCII whose case is ignored")
	}
	for char := low; char <= min(high, 'z'); char++ {
		if !unicode.IsLetter(char) {
			continue
		}
		small := unicode.ToLower(char)
		spellings := string([]rune{small, unicode.ToUpper(char)})
		if !onlyASCII {
			spellings += lookalikes[small]
		}
		for _, other := range spellings {
			c = c.union(between(other, other))
		}
	}
	return c
}

// bracketed reads a class after its opening bracket.
func (p *parser) bracketed() class {
	var c class
	negated := p.take("^")
	for first := true; first || !p.take("]"); first = false {
		low, named := p.member()
		switch {
		case len(p.rest) > 1 && p.rest[0] == '-' && p.rest[1] != ']':
			p.next()
			high, alsoNamed := p.member()
			if named != nil || alsoNamed != nil || high < low {
				refuse("a bad range of characters")
			}
			c = c.union(p.span(low, high))
		case named != nil:
			c = c.union(*named)
		default:
			c = c.union(p.span(low, low))
		}
	}
	if negated {
		return c.complement()
	}
	return c
}

// member reads one character of a class, or a category.
func (p *parser) member() (rune, *class) {
	switch char := p.next(); {
	case char != '\\':
		return char, nil
	case p.take("b"):
		return '\b', nil
	}
	return p.escape()
}

var (
	controls  = map[rune]rune{'a': '\a', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v'}
	hexDigits = map[rune]int{'x': 2, 'u': 4, 'U': 8}
)

// escape reads what follows a backslash: one character, or a category.
func (p *parser) escape() (rune, *class) {
	char := p.next()
	if c, ok := category(char, p.flags); ok {
		return 0, &c
	}
	switch {
	case controls[char] != 0:
		return controls[char], nil
	case char == 'x', hexDigits[char] > 0 && p.flags&Bytes == 0:
		code, digits := p.number(16, hexDigits[char])
		if digits < hexDigits[char] || code > unicode.MaxRune {
			refuse("a bad escape")
		}
		return rune(code), nil
	case char == '0':
		code, _ := p.number(8, 2)
		return rune(code), nil
	case '1' <= char && char <= '9':
		refuse("a back-reference")
	case char <= unicode.MaxASCII && unicode.IsLetter(char):
		refuse("the escape \\" + string(char))
	}
	return char, nil
}
