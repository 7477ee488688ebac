package propose

import (
	"slices"
	"unicode/utf8"

	"axbuild/toolchains/python/infer"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

const (
	// maxOfASort bounds the properties of the result, and the effects, that are offered.
	maxOfASort = 5
	// maxWidth is the longest postcondition that is easier to read than the body.
	maxWidth = 100
)

// findPostconditions keeps what is proved, and says more than the types, the preconditions and the other clauses do.
func (s *search) findPostconditions() {
	var premises, definitions, properties, effects []*syntax.Node
	if s.target.Contract.Frame.Empty() {
		premises = s.Requires
	}
	for _, guess := range s.reading.Definitions() {
		if !s.follows(slices.Concat(premises, definitions), guess) && s.best(infer.Ladder{guess}) != nil {
			definitions = append(definitions, s.simplified(premises, guess))
		}
	}
	// What follows from `result == a + b` goes without saying, but not what follows from `result == max(a, b)`.
	if len(definitions) != 1 || !isPlain(definitions[0]) {
		for _, ladder := range s.reading.Properties() {
			if property := s.best(ladder); property != nil && !s.follows(slices.Concat(premises, properties), property) {
				properties = append(properties, property)
			}
		}
		properties = s.withoutImplied(premises, properties)
		definitions = slices.DeleteFunc(definitions, func(d *syntax.Node) bool { return s.follows(slices.Concat(premises, properties), d) })
	}
	for _, ladder := range s.reading.Effects() {
		if effect := s.best(ladder); effect != nil {
			effects = append(effects, effect)
		}
	}
	s.Ensures = slices.Concat(properties[:min(len(properties), maxOfASort)], definitions, effects[:min(len(effects), maxOfASort)])
}

// follows is implies for clauses that may look back to the state at entry, which it cannot compare.
func (s *search) follows(premises []*syntax.Node, claim *syntax.Node) bool {
	return !looksBack(claim) && s.implies(slices.DeleteFunc(slices.Clone(premises), looksBack), claim)
}

func looksBack(clause *syntax.Node) bool {
	return infer.Has(clause, func(n *syntax.Node) bool { return n.Kind == syntax.Old })
}

func isPlain(definition *syntax.Node) bool {
	return !infer.Has(definition, func(n *syntax.Node) bool {
		switch n.Kind {
		case syntax.Call:
			return n.Kids[0].Text != "builtins.len"
		case syntax.Binary:
			return n.Text == "%" || n.Text == "//"
		case syntax.IfExp, syntax.Implies, syntax.CompFor, syntax.Slice:
			return true
		}
		return false
	})
}

// best is the strongest clause of a ladder that is proved, or nil.
func (s *search) best(ladder infer.Ladder) *syntax.Node {
	isPostcondition := ofKind(program.KindPostcondition)
	if broken := slices.IndexFunc(ladder, func(clause *syntax.Node) bool {
		return utf8.RuneCountInString(syntax.Print(clause)) > maxWidth || s.fails(s.with(s.Requires, clause), isPostcondition)
	}); broken >= 0 {
		ladder = ladder[:broken]
	}
	for _, clause := range slices.Backward(ladder) {
		failures, ok := s.probe(s.with(s.Requires, clause))
		if ok && !slices.ContainsFunc(failures, func(f program.Failure) bool { return !slices.Contains(s.Raises, exceptionOf(f)) }) {
			return clause
		}
	}
	return nil
}
