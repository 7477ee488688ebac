package text

import (
	_ "embed"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// Python has 0x110000 characters and a solver 0x30000, so a solver's code only
// stands for a character. Latin-1 stands for itself. The rest is sorted into one
// block for each kind of character, which makes a class such as \w a few ranges
// instead of 750. A block starts with the characters below U+20000 that have its
// kind in every supported CPython. Its spare codes stand for whichever other
// characters of that kind a run has, so one proof serves all versions.
//
// A run may have more of those than there are spare codes. But they can only be
// compared for equality, so a proof could use that only by naming thousands of them.
const (
	lastPlain  = 0xFF
	lastCode   = 0x2FFFF
	lastASCII  = unicode.MaxASCII
	disputed   = "?"
	noFixedOne = -1
)

// A Property is a letter in the names of the kinds; see generate.py.
type Property string

// The properties of one character, as str's predicates define them.
const (
	Alphanumeric Property = "w"
	Alphabetic   Property = "a"
	Numeric      Property = "n"
	Digit        Property = "g"
	Decimal      Property = "d"
	Lower        Property = "l"
	Upper        Property = "u"
	Title        Property = "t"
	Space        Property = "s"
	Surrogate    Property = "x"
)

//go:embed kinds.txt
var kindsTable string

// A stretch is consecutive characters of one kind.
type stretch struct {
	Range
	kind string
	// code stands for the first of them.
	code rune
}

// A block is the codes of one kind. Those from spare on stand for no fixed character.
type block struct {
	Range
	kind  string
	spare rune
}

type layout struct {
	stretches []stretch
	blocks    []block
}

var alphabet = sync.OnceValue(func() *layout {
	kinds, rows, _ := strings.Cut(kindsTable, "\n")
	a := &layout{stretches: readStretches(rows)}
	fixed, free := map[string]rune{}, rune(lastCode-lastPlain)
	for _, s := range a.stretches {
		if s.Low > lastPlain && s.kind != disputed {
			fixed[s.kind] += s.size()
			free -= s.size()
		}
	}
	names, next := strings.Fields(kinds), map[string]rune{}
	low := rune(lastPlain + 1)
	for _, kind := range names {
		b := block{Range{low, low + fixed[kind] + free/rune(len(names)) - 1}, kind, low + fixed[kind]}
		a.blocks, next[kind], low = append(a.blocks, b), low, b.High+1
	}
	a.blocks[len(names)-1].High = lastCode
	for i, s := range a.stretches {
		switch {
		case s.Low <= lastPlain:
			a.stretches[i].code = s.Low
		case s.kind == disputed:
			a.stretches[i].code = noFixedOne
		default:
			a.stretches[i].code = next[s.kind]
			next[s.kind] += s.size()
		}
	}
	return a
})

// readStretches relies on a new kind starting at U+0100, so that none straddles the end of Latin-1.
func readStretches(rows string) []stretch {
	var all []stretch
	for row := range strings.Lines(rows) {
		start, kind, _ := strings.Cut(strings.TrimSpace(row), " ")
		low, _ := strconv.ParseInt(start, 16, 32)
		if len(all) > 0 {
			all[len(all)-1].High = rune(low) - 1
		}
		all = append(all, stretch{Range: Range{rune(low), unicode.MaxRune}, kind: kind})
	}
	return all
}

// stretchesFrom lists the stretch that has a character, and those after it.
func stretchesFrom(char rune) []stretch {
	all := alphabet().stretches
	return all[sort.Search(len(all), func(i int) bool { return all[i].High >= char }):]
}

// codeOf is the code that always stands for a character, if there is one.
func codeOf(char rune) (rune, bool) {
	if char <= lastPlain {
		return char, true
	}
	s := stretchesFrom(char)[0]
	return s.code + char - s.Low, s.code != noFixedOne
}

// charOf is the character that a code stands for. For a spare code it is one of the same kind, and false.
func charOf(code rune) (rune, bool) {
	if code <= lastPlain {
		return code, true
	}
	a := alphabet()
	b := a.blocks[slices.IndexFunc(a.blocks, func(b block) bool { return min(code, lastCode) <= b.High })]
	fixed := code < b.spare
	if !fixed && b.spare > b.Low {
		code = b.Low + (code-b.spare)%(b.spare-b.Low)
	}
	for _, s := range a.stretches {
		if s.code != noFixedOne && s.code <= code && code < s.code+s.size() {
			return s.Low + code - s.code, fixed
		}
	}
	return unicode.MaxRune, false
}

// having is the characters with any of the properties.
func having(properties ...Property) Set {
	has := func(kind string) bool {
		return slices.ContainsFunc(properties, func(p Property) bool { return strings.Contains(kind, string(p)) })
	}
	var set Set
	for _, s := range alphabet().stretches {
		if s.Low > lastPlain {
			break
		}
		if has(s.kind) {
			set = append(set, s.Range)
		}
	}
	for _, b := range alphabet().blocks {
		if has(b.kind) {
			set = append(set, b.Range)
		}
	}
	return set.Union(nil)
}

// Between is the characters from low to high. If only some of those with no
// fixed code are among them, it has all of those if generous, and otherwise none.
func Between(low, high rune, generous bool) Set {
	switch {
	case high <= lastPlain:
		return Set{{low, high}}
	case low <= lastPlain+1 && high == unicode.MaxRune:
		return Set{{low, lastCode}}
	}
	var set Set
	loose := false
	for _, s := range stretchesFrom(low) {
		if s.Low > high {
			break
		}
		if loose = loose || s.code == noFixedOne; s.code != noFixedOne {
			set = append(set, Range{s.code + max(low, s.Low) - s.Low, s.code + min(high, s.High) - s.Low})
		}
	}
	if loose && generous {
		for _, b := range alphabet().blocks {
			set = append(set, Range{b.spare, b.High})
		}
	}
	return set.Union(nil)
}
