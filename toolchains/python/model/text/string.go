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
func (t *Theory) Length(s *logic.Term) *logic.Term {
	if codes, known := codesOf(s); known {
		return t.Int(len(codes))
	}
	if t.isCharacter(s, lookDepth) {
		return t.Int(1)
	}
	length := t.Op("str.len", logic.Int, s)
	length.Natural, t.measures = true, true
	return length
}

func (t *Theory) isCharacter(s *logic.Term, depth int) bool {
	if s.Is("ite") {
		return depth > 0 && t.isCharacter(s.Args[1], depth-1) && t.isCharacter(s.Args[2], depth-1)
	}
	_, lone := loneCharacter(s)
	return lone || t.applies(s, charKey) || t.applies(s, chrKey)
}

// Empty says that a string has no characters.
func (t *Theory) Empty(s *logic.Term) *logic.Term { return t.Le(t.Length(s), t.Int(0)) }

func (t *Theory) single(s *logic.Term) *logic.Term { return t.Eq(t.Length(s), t.Int(1)) }

// Concat is the sum of strings.
func (t *Theory) Concat(parts ...*logic.Term) *logic.Term {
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
func (t *Theory) Part(s, start, length *logic.Term) *logic.Term {
	from, knownStart := start.Small()
	n, knownLength := length.Small()
	if codes, known := codesOf(s); known && knownStart && knownLength && from >= 0 && n >= 0 && from+n <= len(codes) {
		return t.literal(codes[from : from+n]...)
	}
	if length == t.Int(0) {
		return t.literal()
	}
	if start == t.Int(0) && length == t.Length(s) {
		return s
	}
	return t.Op("str.substr", logic.String, s, start, length)
}

// From is s[start:], for 0 <= start <= len(s).
func (t *Theory) From(s, start *logic.Term) *logic.Term {
	return t.Part(s, start, t.Sub(t.Length(s), start))
}

// Char is s[i], and some character if i is out of range. It is an uninterpreted
// function of the string that the character came from, so it can trigger a quantifier.
func (t *Theory) Char(s, i *logic.Term) *logic.Term { return t.char(s, i, lookDepth) }

func (t *Theory) char(s, i *logic.Term, depth int) *logic.Term {
	if c := t.Part(s, i, t.Int(1)); c.Form == logic.Literal || c == s {
		return c
	}
	from := func(source, at *logic.Term) *logic.Term { return t.char(source, at, depth-1) }
	switch {
	case depth == 0:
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
	return t.ruled(t.defined(charKey, logic.String, terms(s, i), func(c *logic.Term) []*logic.Term {
		return terms(t.Eq(t.Op("str.len", logic.Int, c), t.Int(1)), t.Implies(t.Below(i, t.Length(s)), t.isAt(c, s, i)))
	}), t.charLemma)
}

// isAt says that c is s[i]. For a short literal, the solver does better with a table.
func (t *Theory) isAt(c, s, i *logic.Term) *logic.Term {
	const longestTable = 100
	codes, known := codesOf(s)
	if !known || len(codes) > longestTable {
		return t.And(t.Eq(c, t.Op("str.at", logic.String, s, i)), t.Implies(t.single(s), t.Eq(c, s)))
	}
	table := t.True
	for at, code := range codes {
		table = t.And(table, t.Implies(t.Eq(i, t.Int(at)), t.And(t.Eq(c, t.literal(code)), t.Eq(t.Code(c), t.Int(int(code))))))
	}
	return table
}

func (t *Theory) charLemma(c *logic.Term, found *survey) *logic.Term {
	s, i := c.Args[0], c.Args[1]
	lemma := t.And(t.pieceOfFirst(c, found), t.Function(containsKey, logic.Bool, s, c),
		t.outsideSearches(s, i, t.Plus(i, 1), found, func(needle *logic.Term) *logic.Term { return t.Not(t.Eq(c, needle)) }))
	if len(c.Free) == 0 && (found.original[c] || i.Form != logic.Literal) {
		lemma = t.And(lemma, t.asSum(s, found, func(whole *logic.Term) *logic.Term { return t.charOfSum(c, whole, i) }))
	}
	if found.original[c] && found.mirrored[s] && len(c.Free) == 0 {
		lemma = t.And(lemma, t.Implies(t.Eq(t.Reverse(s), s), t.Eq(c, t.Char(t.Reverse(s), i))))
	}
	return t.Implies(t.Below(i, t.Length(s)), lemma)
}

// Stride is length characters of s, from start and step apart. It means nothing unless they are all in s.
func (t *Theory) Stride(s, start, length, step *logic.Term) *logic.Term {
	if step == t.Int(1) {
		return t.Part(s, start, length)
	}
	if step == t.Int(-1) {
		return t.Reverse(t.Part(s, t.Sub(t.Plus(start, 1), length), length))
	}
	return t.defined("stride", logic.String, terms(s, start, length, step), func(r *logic.Term) []*logic.Term {
		k := t.NewVariable("k", logic.Int)
		same := t.Implies(t.Below(k, length), t.Eq(t.Char(r, k), t.char(s, t.Add(start, t.Mul(step, k)), 0)))
		return terms(t.Eq(t.Length(r), t.Max(t.Int(0), length)), t.Forall(terms(k), same))
	})
}

// Reverse is s[::-1].
func (t *Theory) Reverse(s *logic.Term) *logic.Term {
	if codes, known := codesOf(s); known {
		slices.Reverse(codes)
		return t.literal(codes...)
	}
	reversed := t.defined(reverseKey, logic.String, terms(s), func(r *logic.Term) []*logic.Term {
		length := t.Length(s)
		return terms(t.Eq(t.Length(r), length), t.Eq(t.Function(reverseKey, logic.String, r), s), t.Implies(t.Le(length, t.Int(1)), t.Eq(r, s)))
	})
	return t.ruled(t.evaluated(reversed, s, t.Reverse), t.reverseLemma)
}

func (t *Theory) reverseLemma(r *logic.Term, found *survey) *logic.Term {
	s := r.Args[0]
	lemma := t.forSets(found, func(only predicate) *logic.Term { return t.Eq(only(r), only(s)) })
	if s.Is("str.++") {
		lemma = t.And(lemma, t.Eq(r, t.Concat(t.Reverse(s.Args[1]), t.Reverse(s.Args[0]))))
	}
	if len(s.Free) > 0 || !found.indexed[s] {
		return lemma
	}
	// A string that is no palindrome differs from its reverse somewhere.
	i := t.Function("asymmetry", logic.Int, s)
	return t.And(lemma, t.Or(t.Eq(r, s), t.And(t.Below(i, t.Length(s)), t.Not(t.Eq(t.Char(s, i), t.Char(r, i))))))
}

// Repeat is s * times.
func (t *Theory) Repeat(s, times *logic.Term) *logic.Term {
	const spelledOut = 8
	codes, known := codesOf(s)
	if n, small := times.Small(); small && (n <= spelledOut || known && n*len(codes) <= longestFolded) {
		if known {
			return t.literal(slices.Repeat(codes, max(n, 0))...)
		}
		return t.Concat(slices.Repeat(terms(s), max(n, 0))...)
	}
	repeat := func(times *logic.Term) *logic.Term { return t.Function("repeat", logic.String, s, times) }
	return t.Describe(t.ruled(repeat(times), t.pieceOfFirst), func() *logic.Term {
		r := repeat(times)
		shape := t.Implies(t.Lt(t.Int(0), times), t.And(t.Eq(r, t.Concat(repeat(t.Plus(times, -1)), s)), t.StartsWith(r, s)))
		if known {
			shape = t.In(r, t.Times(t.Exactly(s), 0, Unbounded))
		}
		return t.And(t.Eq(t.Length(r), t.Mul(t.Length(s), t.AtLeastZero(times))), shape)
	})
}

// Code is the solver's code for a single character, which for a byte is its value.
func (t *Theory) Code(c *logic.Term) *logic.Term {
	if codes, known := codesOf(c); known && len(codes) == 1 {
		return t.Int(int(codes[0]))
	}
	return t.Op("str.to_code", logic.Int, c)
}

// Ord is ord(c). It means nothing unless c is a single character.
func (t *Theory) Ord(c *logic.Term) *logic.Term {
	if spelling, known := Spelling(c); known && t.single(c) == t.True {
		return t.Int(int(syntax.Runes(spelling)[0]))
	}
	ord := t.defined("ord", logic.Int, terms(c), func(n *logic.Term) []*logic.Term {
		plain := t.Le(t.Code(c), t.Int(lastPlain))
		wide := t.And(t.Lt(t.Int(lastPlain), n), t.Eq(t.Function("character", logic.String, n), c))
		return terms(t.Below(n, t.Int(unicode.MaxRune+1)), t.Implies(t.single(c), t.Ite(plain, t.Eq(n, t.Code(c)), wide)))
	})
	put(&t.lemmas, ord, t.ordLemma)
	return ord
}

// ordLemma ties the number of a character to the literals from beyond Latin-1.
func (t *Theory) ordLemma(ord *logic.Term, found *survey) *logic.Term {
	c := ord.Args[0]
	return all(t, found.literals, func(literal *logic.Term) *logic.Term {
		if set, lone := loneCharacter(literal); lone && !set.subsetOf(Latin1) {
			return t.Implies(t.single(c), t.Eq(t.Eq(c, literal), t.Eq(ord, t.Ord(literal))))
		}
		return t.True
	})
}

// Chr is chr(n), and some character if n is out of range.
func (t *Theory) Chr(n *logic.Term) *logic.Term {
	if char, known := n.Small(); known && 0 <= char && char <= unicode.MaxRune {
		return t.Str(syntax.FromRunes([]rune{rune(char)}))
	}
	return t.wideChr(n)
}

func (t *Theory) wideChr(n *logic.Term) *logic.Term {
	return t.defined(chrKey, logic.String, terms(n), func(c *logic.Term) []*logic.Term {
		return terms(t.Eq(t.Op("str.len", logic.Int, c), t.Int(1)), t.Implies(t.Below(n, t.Int(unicode.MaxRune+1)), t.Eq(t.Ord(c), n)))
	})
}

// Unknown is a string that depends only on the arguments, and has at least so many characters.
func (t *Theory) Unknown(key string, shortest int, args ...*logic.Term) *logic.Term {
	return t.defined(key+" "+strconv.Itoa(shortest), logic.String, args, func(s *logic.Term) []*logic.Term {
		return terms(t.Le(t.Int(shortest), t.Length(s)))
	})
}

// StartsWith is s.startswith(prefix).
func (t *Theory) StartsWith(s, prefix *logic.Term) *logic.Term {
	return t.Op("str.prefixof", logic.Bool, prefix, s)
}

// EndsWith is s.endswith(suffix).
func (t *Theory) EndsWith(s, suffix *logic.Term) *logic.Term {
	return t.Op("str.suffixof", logic.Bool, suffix, s)
}
