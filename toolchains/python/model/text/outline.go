package text

import (
	"slices"

	"axbuild/toolchains/logic"
)

// A solver builds a string one character at a time, which is too slow from
// about slowLength on. No witness is made longer than longestWitness.
const (
	slowLength     = 100
	longestWitness = 1 << 20
)

// OutlinedOperators are those that mean nothing to the solver in an outline.
func OutlinedOperators() []string {
	return []string{"str.len", "str.++", "str.substr", "str.at", "str.to_code"}
}

// An Outline is a formula in which a short string can stand in for a long one, as
// its length is just a number that goes with it. It can hold if the original can.
type Outline struct {
	Formula *logic.Term
	// Short says that none of its strings is slow to build.
	Short *logic.Term
	// Exact says that only lengths matter, so that the original can hold if the outline can.
	Exact bool
}

// OutlineOf is nil unless the formula relates a length to a large number.
func (t *Theory) OutlineOf(formula *logic.Term) *Outline {
	if !t.measures {
		return nil
	}
	var all []*logic.Term
	seen, sums, long := map[*logic.Term]bool{}, map[*logic.Term]addends{}, false
	var visit func(*logic.Term)
	visit = func(term *logic.Term) {
		if seen[term] {
			return
		}
		seen[term], all = true, append(all, term)
		for _, arg := range term.Args {
			visit(arg)
		}
		sums[term] = addendsOf(term, sums)
		long = long || sums[term] == addends{true, true}
		for _, fact := range term.Facts {
			visit(fact)
		}
	}
	if visit(formula); !long {
		return nil
	}
	outline := &Outline{Formula: formula, Short: t.True, Exact: !slices.ContainsFunc(all, readsCharacters)}
	for _, s := range all {
		if s.Is("str.prefixof") || s.Is("str.suffixof") {
			fits := t.Le(t.OutlinedLength(s.Args[0]), t.OutlinedLength(s.Args[1]))
			outline.Formula = t.And(outline.Formula, t.Forall(s.Free, t.Implies(s, fits)))
		}
		if s.Sort != logic.String {
			continue
		}
		length := t.OutlinedLength(s)
		outline.Formula = t.And(outline.Formula, t.Forall(s.Free, t.lengthFact(length)))
		if len(s.Free) == 0 && s.Form != logic.Literal {
			outline.Short = t.And(outline.Short, t.Lt(length, t.Int(slowLength)))
		}
	}
	return outline
}

// OutlinedLength is the length of what s stands for in an outline.
func (t *Theory) OutlinedLength(s *logic.Term) *logic.Term { return t.Op("str.len", logic.Int, s) }

// addends says what a sum or a comparison of numbers is made of.
type addends struct{ length, large bool }

func addendsOf(term *logic.Term, known map[*logic.Term]addends) (own addends) {
	if n, small := term.Small(); small {
		return addends{large: slowLength <= max(n, -n) && max(n, -n) < longestWitness}
	}
	if term.Form == logic.Operator && slices.Contains([]string{"+", "-", "*", "ite", "<=", "="}, term.Op) {
		for _, arg := range term.Args {
			if arg.Sort == logic.Int {
				own = addends{own.length || known[arg].length, own.large || known[arg].large}
			}
		}
	}
	own.length = own.length || term.Is("str.len")
	return own
}

func readsCharacters(term *logic.Term) bool {
	return !slices.ContainsFunc([]string{"ite", "str.len", "str.++", "str.substr"}, term.Is) &&
		slices.ContainsFunc(term.Args, func(arg *logic.Term) bool { return arg.Sort == logic.String })
}

// lengthFact is what SMT-LIB says of a length.
func (t *Theory) lengthFact(length *logic.Term) *logic.Term {
	s := length.Args[0]
	switch codes, known := codesOf(s); {
	case known:
		return t.Eq(length, t.Int(len(codes)))
	case s.Is("str.++"):
		return t.Eq(length, t.Add(t.OutlinedLength(s.Args[0]), t.OutlinedLength(s.Args[1])))
	case s.Is("str.substr"):
		whole, start := t.OutlinedLength(s.Args[0]), s.Args[1]
		return t.Eq(length, t.Ite(t.Below(start, whole), t.Max(t.Int(0), t.Min(s.Args[2], t.Sub(whole, start))), t.Int(0)))
	}
	return t.Le(t.Int(0), length)
}

// BoundsLongStrings reports whether a formula has an outline, and itself does nothing with a string but measure it.
func (t *Theory) BoundsLongStrings(formula *logic.Term) bool {
	seen := map[*logic.Term]bool{}
	var reads func(*logic.Term) bool
	reads = func(term *logic.Term) bool {
		if seen[term] || term.Is("str.len") {
			return false
		}
		seen[term] = true
		return term.Sort == logic.String || slices.ContainsFunc(term.Args, reads)
	}
	return t.OutlineOf(formula) != nil && !reads(formula)
}

// Stretch gives a string, as a solver writes it, another length, by cutting it or repeating its last character.
func (t *Theory) Stretch(quoted string, length int) string {
	codes := []rune{'a'}
	if len(quoted) > len(`""`) && quoted[0] == '"' {
		codes = unquote(quoted)
	}
	length = min(max(length, 0), longestWitness)
	return t.literal(append(codes, slices.Repeat(codes[len(codes)-1:], length)...)[:length]...).Op
}
