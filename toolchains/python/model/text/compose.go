package text

import (
	"slices"
	"strconv"

	"axbuild/toolchains/logic"
)

// mostPieces bounds the concatenations that lemmas look into.
const mostPieces = 12

// A Piece is one of the consecutive parts of every string in a language: a literal, or else as summarised.
type Piece struct {
	Literal *logic.Term
	Summary
}

// Composed notes the pieces that s has if a condition holds. They are named only in a proof that takes s apart.
func (t *Theory) Composed(condition, s *logic.Term, key string, pieces []Piece) {
	if len(pieces) < 2 || len(pieces) > mostPieces || len(s.Free) > 0 {
		return
	}
	put(&t.compositions, condition, composition{s, func() (whole, lemma *logic.Term) {
		whole, length, each := t.literal(), t.Int(0), t.True
		for i, piece := range pieces {
			part := piece.Literal
			if part == nil {
				part = t.Function("piece "+strconv.Itoa(i)+key, logic.String, s)
				each = t.And(each, t.fits(part, piece.Summary))
				put(&t.summaries, part, piece.Summary)
			}
			whole, length = t.Concat(whole, part), t.Add(length, t.pieceLength(part))
		}
		return whole, t.Implies(condition, t.And(t.Eq(t.Length(s), length), each))
	}})
}

// A composition gives the concatenation that its subject is, and what is known
// of the pieces. The equation itself would slow down work on the pattern, so only what follows from it is used.
type composition struct {
	subject *logic.Term
	spell   func() (whole, lemma *logic.Term)
}

// A sum is a concatenation that some string equals when a condition holds.
type sum struct{ whole, when *logic.Term }

// piecesOf lists what a concatenation is made of, looking only so deep.
func piecesOf(s *logic.Term) []*logic.Term {
	var pieces []*logic.Term
	for ; s.Is("str.++") && len(pieces) < mostPieces; s = s.Args[0] {
		pieces = append(pieces, s.Args[1])
	}
	pieces = append(pieces, s)
	slices.Reverse(pieces)
	return pieces
}

// asSum gives a lemma for each concatenation that s is, or that the proof compares it with.
func (t *Theory) asSum(s *logic.Term, found *survey, lemma func(sum *logic.Term) *logic.Term) *logic.Term {
	if s.Is("str.++") {
		return lemma(s)
	}
	return all(t, found.sums[s], func(equal sum) *logic.Term { return t.Implies(equal.when, lemma(equal.whole)) })
}

// alignedPart says that a slice which covers one piece of a concatenation is that piece.
func (t *Theory) alignedPart(part, sum *logic.Term) *logic.Term {
	offset := t.Int(0)
	return all(t, piecesOf(sum), func(piece *logic.Term) *logic.Term {
		aligned := t.And(t.Eq(part.Args[1], offset), t.Eq(part.Args[2], t.pieceLength(piece)))
		offset = t.Add(offset, t.pieceLength(piece))
		return t.Implies(aligned, t.Eq(part, piece))
	})
}

// affixLemma relates a test for a prefix or a suffix to the piece and the character at that end.
func (t *Theory) affixLemma(test *logic.Term, found *survey) *logic.Term {
	affix, s := test.Args[0], test.Args[1]
	end := func(length *logic.Term) *logic.Term {
		if test.Is("str.prefixof") {
			return t.Int(0)
		}
		return t.Plus(length, -1)
	}
	lemma := t.asSum(s, found, func(sum *logic.Term) *logic.Term {
		pieces := piecesOf(sum)
		at, _ := end(t.Int(len(pieces))).Small()
		return t.Implies(t.Eq(affix, pieces[at]), test)
	})
	if affix.Form != logic.Literal || affix == t.literal() || !found.indexed[s] {
		return lemma
	}
	sameEnd := t.And(t.Not(t.Empty(s)), t.Eq(t.Char(s, end(t.Length(s))), t.Char(affix, end(t.Length(affix)))))
	return t.And(lemma, t.Implies(test, sameEnd), t.Implies(t.And(t.single(affix), sameEnd), test))
}

// cutOfSum says where a concatenation is cut at a single character, going by which pieces have it.
func (t *Theory) cutOfSum(before, after, sum, needle *logic.Term, last bool) *logic.Term {
	pieces := piecesOf(sum)
	order := make([]int, len(pieces))
	for i := range order {
		order[i] = i
	}
	if last {
		slices.Reverse(order)
	}
	passed := t.single(needle)
	return all(t, order, func(i int) *logic.Term {
		has := t.bareContains(pieces[i], needle)
		here := t.And(passed, has)
		if passed = t.And(passed, t.Not(has)); here == t.False || pieces[i].Form != logic.Literal {
			return t.True
		}
		left, right := t.Cut(pieces[i], needle, last)
		return t.Implies(here, t.And(
			t.Eq(before, t.Concat(t.Concat(pieces[:i]...), left)), t.Eq(after, t.Concat(right, t.Concat(pieces[i+1:]...)))))
	})
}

// pieceLength is Length, made a literal if a pattern fixes it.
func (t *Theory) pieceLength(piece *logic.Term) *logic.Term {
	if summary, known := t.summaries[piece]; known && summary.Shortest == summary.Longest {
		return t.Int(summary.Shortest)
	}
	return t.Length(piece)
}

// charOfSum says that c, the character at i, comes from the piece that covers i.
func (t *Theory) charOfSum(c, sum, i *logic.Term) *logic.Term {
	return all(t, piecesOf(sum), func(piece *logic.Term) *logic.Term {
		at := i
		i = t.Sub(i, t.pieceLength(piece))
		inside := t.Below(at, t.pieceLength(piece))
		if summary, known := t.summaries[piece]; known {
			return t.Implies(inside, t.only(c, summary.Alphabet))
		}
		if t.single(piece) == t.True {
			at = t.Int(0)
		}
		return t.Implies(inside, t.Eq(c, t.char(piece, at, 1)))
	})
}
