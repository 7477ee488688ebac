package text

import (
	"slices"
	"strconv"
	"unicode"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/syntax"
)

// Keys of the functions whose applications are recognised.
const (
	charKey    = "char"
	chrKey     = "chr"
	reverseKey = "reverse"
)

// lookDepth bounds how far an operation looks into the way that a string was put together.
const lookDepth = 4

// Length is len(s).
func (t Theory) Length(s *logic.Term) *logic.Term {
	if codes, known := codesOf(s); known {
		return t.Int(len(codes))
	}
	if t.applies(s, charKey) || t.applies(s, chrKey) {
		return t.Int(1)
	}
	length := t.Op("str.len", logic.Int, s)
	length.Natural = true
	return length
}

// Empty says that a string has no characters.
func (t Theory) Empty(s *logic.Term) *logic.Term { return t.Le(t.Length(s), t.Int(0)) }

func (t Theory) single(s *logic.Term) *logic.Term { return t.Eq(t.Length(s), t.Int(1)) }

// Concat is the sum of strings.
func (t Theory) Concat(parts ...*logic.Term) *logic.Term {
	empty := t.literal()
	whole := empty
	for _, part := range parts {
		switch {
		case whole == empty:
			whole = part
		case part == empty:
		case whole.Form == logic.Literal && part.Form == logic.Literal && len(whole.Op)+len(part.Op) <= longestFolded:
			whole = t.Literal(whole.Op[:len(whole.Op)-1]+part.Op[1:], logic.String)
		default:
			whole = t.Op("str.++", logic.String, whole, part)
		}
	}
	return whole
}

// Part is so many characters from start on. It means nothing unless they are all in s.
func (t Theory) Part(s, start, length *logic.Term) *logic.Term {
	from, knownStart := start.Small()
	n, knownLength := length.Small()
	if codes, known := codesOf(s); known && knownStart && knownLength && from >= 0 && n >= 0 && from+n <= len(codes) {
		return t.literal(codes[from : from+n]...)
	}
	if start == t.Int(0) && length == t.Length(s) {
		return s
	}
	return t.Op("str.substr", logic.String, s, start, length)
}

// From is s[start:], for 0 <= start <= len(s).
func (t Theory) From(s, start *logic.Term) *logic.Term {
	return t.Part(s, start, t.Sub(t.Length(s), start))
}

// Char is s[i], and some character if i is out of range. Being uninterpreted, it can trigger a quantifier.
func (t Theory) Char(s, i *logic.Term) *logic.Term { return t.char(s, i, lookDepth) }

func (t Theory) char(s, i *logic.Term, depth int) *logic.Term {
	if c := t.Part(s, i, t.Int(1)); c.Form == logic.Literal || c == s {
		return c
	}
	return t.defined(charKey, logic.String, terms(s, i), func(c *logic.Term) []*logic.Term {
		same := t.Eq(c, t.Op("str.at", logic.String, s, i))
		if depth > 0 {
			same = t.And(same, t.origin(c, s, i, depth-1))
		}
		return terms(t.Eq(t.Op("str.len", logic.Int, c), t.Int(1)), t.Implies(t.Below(i, t.Length(s)), same))
	})
}

// origin says where c, the character at i, comes from, so that what is known of all characters there applies to it.
func (t Theory) origin(c, s, i *logic.Term, depth int) *logic.Term {
	from := func(source, at *logic.Term) *logic.Term { return t.Eq(c, t.char(source, at, depth)) }
	switch {
	case s.Is("str.++"):
		first := t.Length(s.Args[0])
		return t.Ite(t.Lt(i, first), from(s.Args[0], i), from(s.Args[1], t.Sub(i, first)))
	case s.Is("ite"):
		return t.Ite(s.Args[0], from(s.Args[1], i), from(s.Args[2], i))
	case s.Is("str.substr"):
		return from(s.Args[0], t.Add(s.Args[1], i))
	case t.applies(s, reverseKey):
		return from(s.Args[0], t.Sub(t.Plus(t.Length(s.Args[0]), -1), i))
	}
	return t.True
}

// Reverse is s[::-1].
func (t Theory) Reverse(s *logic.Term) *logic.Term {
	if codes, known := codesOf(s); known {
		slices.Reverse(codes)
		return t.literal(codes...)
	}
	return t.defined(reverseKey, logic.String, terms(s), func(r *logic.Term) []*logic.Term {
		length := t.Length(s)
		return terms(t.Eq(t.Length(r), length), t.Eq(t.Function(reverseKey, logic.String, r), s), t.Implies(t.Le(length, t.Int(1)), t.Eq(r, s)))
	})
}

// Repeat is s * times.
func (t Theory) Repeat(s, times *logic.Term) *logic.Term {
	const spelledOut = 8
	codes, known := codesOf(s)
	if n, small := times.Small(); small && (n <= spelledOut || known && n*len(codes) <= longestFolded) {
		if known {
			return t.literal(slices.Repeat(codes, max(n, 0))...)
		}
		return t.Concat(slices.Repeat(terms(s), max(n, 0))...)
	}
	repeat := func(times *logic.Term) *logic.Term { return t.Function("repeat", logic.String, s, times) }
	return t.Describe(repeat(times), func() *logic.Term {
		r := repeat(times)
		shape := t.Implies(t.Lt(t.Int(0), times), t.And(t.Eq(r, t.Concat(repeat(t.Plus(times, -1)), s)), t.StartsWith(r, s)))
		if known {
			shape = t.In(r, t.Times(t.Exactly(s), 0, Unbounded))
		}
		return t.And(t.Eq(t.Length(r), t.Mul(t.Length(s), t.AtLeastZero(times))), shape)
	})
}

// Code is the solver's code for a single character, which for a byte is its value.
func (t Theory) Code(c *logic.Term) *logic.Term {
	if codes, known := codesOf(c); known && len(codes) == 1 {
		return t.Int(int(codes[0]))
	}
	return t.Op("str.to_code", logic.Int, c)
}

// FromCode is the inverse of Code.
func (t Theory) FromCode(code *logic.Term) *logic.Term {
	if n, known := code.Small(); known && 0 <= n && n <= lastPlain {
		return t.literal(rune(n))
	}
	return t.Op("str.from_code", logic.String, code)
}

// Ord is ord(c). It means nothing unless c is a single character.
func (t Theory) Ord(c *logic.Term) *logic.Term {
	if spelling, known := Spelling(c); known && t.single(c) == t.True {
		return t.Int(int(syntax.Runes(spelling)[0]))
	}
	return t.defined("ord", logic.Int, terms(c), func(n *logic.Term) []*logic.Term {
		plain := t.Le(t.Code(c), t.Int(lastPlain))
		wide := t.And(t.Lt(t.Int(lastPlain), n), t.Eq(t.Function("character", logic.String, n), c))
		return terms(t.Below(n, t.Int(unicode.MaxRune+1)), t.Implies(t.single(c), t.Ite(plain, t.Eq(n, t.Code(c)), wide)))
	})
}

// Chr is chr(n), and some character if n is out of range.
func (t Theory) Chr(n *logic.Term) *logic.Term {
	if char, known := n.Small(); known && 0 <= char && char <= unicode.MaxRune {
		return t.Str(syntax.FromRunes([]rune{rune(char)}))
	}
	return t.wideChr(n)
}

func (t Theory) wideChr(n *logic.Term) *logic.Term {
	return t.defined(chrKey, logic.String, terms(n), func(c *logic.Term) []*logic.Term {
		return terms(t.Eq(t.Op("str.len", logic.Int, c), t.Int(1)), t.Implies(t.Below(n, t.Int(unicode.MaxRune+1)), t.Eq(t.Ord(c), n)))
	})
}

// Unknown is a string that depends only on the arguments, and has at least so many characters.
func (t Theory) Unknown(key string, shortest int, args ...*logic.Term) *logic.Term {
	return t.defined(key+" "+strconv.Itoa(shortest), logic.String, args, func(s *logic.Term) []*logic.Term {
		return terms(t.Le(t.Int(shortest), t.Length(s)))
	})
}

// StartsWith is s.startswith(prefix).
func (t Theory) StartsWith(s, prefix *logic.Term) *logic.Term {
	return t.Op("str.prefixof", logic.Bool, prefix, s)
}

// EndsWith is s.endswith(suffix).
func (t Theory) EndsWith(s, suffix *logic.Term) *logic.Term {
	return t.Op("str.suffixof", logic.Bool, suffix, s)
}
