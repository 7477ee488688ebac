// Package text models Python's str and bytes as SMT-LIB strings. A bytes object
// is the string of the Latin-1 characters with the same numbers.
//
// What solvers lack, or decide badly, is an uninterpreted function with true
// facts. Facts hang on terms, so a string that nothing looks at costs nothing.
// A fact may use the bare application of another function, which brings that
// function's own facts into a query only if the program applies it too.
package text

import "axbuild/toolchains/logic"

// A Theory makes terms about strings.
type Theory struct {
	*logic.Builder

	// rules and sets are keyed by the name of a symbol.
	rules map[string]rule
	sets  map[string]Set
	// substrings holds the names of the functions that give a run of their first argument.
	substrings map[string]bool
	// lemmas are the rules for single terms.
	lemmas map[*logic.Term]rule
	// compositions is keyed by the condition that a string matches a pattern.
	compositions map[*logic.Term]composition
	// summaries is keyed by the pieces of those strings.
	summaries map[*logic.Term]Summary
	// numerals holds the value of each decimal numeral, with or without a sign.
	numerals map[*logic.Term]*logic.Term
	// measures says that the length of some string is not known.
	measures bool
}

// A rule gives a lemma about a term, once it is known what else a proof mentions; see Relate.
type rule func(term *logic.Term, found *survey) *logic.Term

// NewTheory returns a Theory that builds with b.
func NewTheory(b *logic.Builder) *Theory { return &Theory{Builder: b} }

// defined applies an uninterpreted function, with facts that must hold for all arguments.
func (t *Theory) defined(key string, sort logic.Sort, args []*logic.Term, facts func(result *logic.Term) []*logic.Term) *logic.Term {
	result := t.Function(key, sort, args...)
	return t.Describe(result, func() *logic.Term { return t.And(facts(result)...) })
}

// ruled gives a rule to all applications of the same function as this one, which it returns.
func (t *Theory) ruled(application *logic.Term, r rule) *logic.Term {
	put(&t.rules, application.Op, r)
	return application
}

// evaluated notes how to work out a term if one of its arguments equals a literal, and returns the term.
func (t *Theory) evaluated(term, argument *logic.Term, on func(literal *logic.Term) *logic.Term) *logic.Term {
	put(&t.lemmas, term, func(_ *logic.Term, found *survey) *logic.Term {
		return all(t, found.literals, func(literal *logic.Term) *logic.Term {
			if value := on(literal); value.Form == logic.Literal && len(term.Free) == 0 {
				return t.Implies(t.Eq(argument, literal), t.Eq(term, value))
			}
			return t.True
		})
	})
	return term
}

// applies reports whether s applies the uninterpreted function with that key.
func (t *Theory) applies(s *logic.Term, key string) bool {
	return s.Form == logic.Symbol && s.Op == t.NameFor(key)
}

// put stores in a map that is made on first use, as most proofs have no strings.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// all is the conjunction of a formula for each item.
func all[T any](t *Theory, items []T, formula func(T) *logic.Term) *logic.Term {
	whole := t.True
	for _, item := range items {
		whole = t.And(whole, formula(item))
	}
	return whole
}

// terms makes a list of its arguments.
func terms(list ...*logic.Term) []*logic.Term { return list }
