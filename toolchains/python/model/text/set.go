package text

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// A Range includes both of its ends.
type Range struct{ Low, High rune }

func (r Range) size() rune { return r.High - r.Low + 1 }

// A Set of characters is ranges of the solver's codes, in order and apart.
type Set []Range

// The sets that need no table. Callers must not change them.
var (
	Any    = Set{{0, lastCode}}
	ASCII  = Set{{0, lastASCII}}
	Latin1 = Set{{0, lastPlain}}
	// Blanks is the white space of bytes.
	Blanks = Set{{'\t', '\r'}, {' ', ' '}}

	digits = Set{{'0', '9'}}
)

// Union is the characters in either set. It also puts ranges in order.
func (s Set) Union(other Set) Set {
	var merged Set
	for _, r := range slices.SortedFunc(slices.Values(slices.Concat(s, other)), func(x, y Range) int { return cmp.Compare(x.Low, y.Low) }) {
		if last := len(merged) - 1; last >= 0 && r.Low <= merged[last].High+1 {
			merged[last].High = max(merged[last].High, r.High)
		} else {
			merged = append(merged, r)
		}
	}
	return merged
}

// Complement is all other characters.
func (s Set) Complement() Set {
	var others Set
	next := rune(0)
	for _, r := range s {
		if next < r.Low {
			others = append(others, Range{next, r.Low - 1})
		}
		next = r.High + 1
	}
	if next <= lastCode {
		others = append(others, Range{next, lastCode})
	}
	return others
}

// Without is the characters that are not in the other set too.
func (s Set) Without(other Set) Set { return s.Complement().Union(other).Complement() }

// Within is the characters that are in the other set too.
func (s Set) Within(other Set) Set { return s.Without(other.Complement()) }

func (s Set) subsetOf(other Set) bool {
	return !slices.ContainsFunc(s, func(r Range) bool {
		return !slices.ContainsFunc(other, func(outer Range) bool { return outer.Low <= r.Low && r.High <= outer.High })
	})
}

// key is equal for equal sets.
func (s Set) key() string {
	var key []byte
	for _, r := range s {
		key = binary.AppendVarint(binary.AppendVarint(key, int64(r.Low)), int64(r.High))
	}
	return string(key)
}

// Has reports whether a code is in the set.
func (s Set) Has(code rune) bool {
	return slices.ContainsFunc(s, func(r Range) bool { return r.Low <= code && code <= r.High })
}

func setOf(codes []rune) Set {
	set := make(Set, len(codes))
	for i, code := range codes {
		set[i] = Range{code, code}
	}
	return set.Union(nil)
}
