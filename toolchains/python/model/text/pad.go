package text

import "axbuild/toolchains/logic"

// Pad fills a string out to a width. The alignment is '<', '>' or '^', as in a format spec.
func (t *Theory) Pad(s, width, fill *logic.Term, alignment byte) *logic.Term {
	missing := t.Sub(width, t.Length(s))
	switch alignment {
	case '<':
		return t.Concat(s, t.Repeat(fill, missing))
	case '>':
		return t.Concat(t.Repeat(fill, missing), s)
	}
	return t.around(s, fill, missing, t.half(missing))
}

// Center is s.center(width, fill), which puts an odd character on the left if the width is odd.
func (t *Theory) Center(s, width, fill *logic.Term) *logic.Term {
	missing := t.Sub(width, t.Length(s))
	odd := t.Sub(width, t.Mul(t.Int(2), t.half(width)))
	return t.around(s, fill, missing, t.half(t.Add(missing, odd)))
}

func (t *Theory) around(s, fill, missing, left *logic.Term) *logic.Term {
	return t.Concat(t.Repeat(fill, left), s, t.Repeat(fill, t.Sub(missing, left)))
}

func (t *Theory) half(n *logic.Term) *logic.Term {
	if n, known := n.Small(); known {
		return t.Int(n >> 1)
	}
	return t.Op("div", logic.Int, n, t.Int(2))
}

// ZeroFill is s.zfill(width).
func (t *Theory) ZeroFill(s, width *logic.Term) *logic.Term {
	zeros := t.Repeat(t.Str("0"), t.Sub(width, t.Length(s)))
	signed := t.Or(t.StartsWith(s, t.Str("-")), t.StartsWith(s, t.Str("+")))
	return t.Ite(signed, t.Concat(t.Part(s, t.Int(0), t.Int(1)), zeros, t.From(s, t.Int(1))), t.Concat(zeros, s))
}

// Repr is repr(s), or ascii(s) under another key.
func (t *Theory) Repr(key string, s *logic.Term) *logic.Term {
	return t.defined(key, logic.String, terms(s), func(r *logic.Term) []*logic.Term {
		quote, unescaped := t.Str("'"), Set{{' ', '~'}}.Without(setOf([]rune(`'\`)))
		return terms(t.Le(t.Plus(t.Length(s), 2), t.Length(r)), t.Implies(t.MadeOf(s, unescaped), t.Eq(r, t.Concat(quote, s, quote))))
	})
}
