package logic

import (
	"maps"
	"slices"
)

// Substitution returns a function that puts value in place of the variable,
// in a term and in the facts that go with it.
func (b *Builder) Substitution(variable, value *Term) func(*Term) *Term {
	s := &substitution{b, []*Term{variable}, map[*Term]*Term{variable: value}}
	return s.apply
}

// SubstitutionKnowing is Substitution where one part of the term is known to come out equal to a simpler term.
func (b *Builder) SubstitutionKnowing(variable, value, part, simpler *Term) func(*Term) *Term {
	s := &substitution{b, []*Term{variable}, map[*Term]*Term{variable: value}}
	s.done[part] = simpler
	return s.apply
}

type substitution struct {
	*Builder
	variables []*Term
	done      map[*Term]*Term
}

func (s *substitution) apply(t *Term) *Term {
	if !slices.ContainsFunc(s.variables, t.Has) {
		return t
	}
	if result, ok := s.done[t]; ok {
		return result
	}
	if t.Form == Quantifier {
		s.done[t] = s.underBinder(t)
		return s.done[t]
	}
	args := make([]*Term, len(t.Args))
	for i, arg := range t.Args {
		args[i] = s.apply(arg)
	}
	result := s.Rebuild(t, args)
	s.done[t] = result
	if len(t.Facts) > 0 && !result.described {
		result.described = t.described
		for _, fact := range t.Facts {
			s.Attach(result, s.apply(fact))
		}
	}
	return result
}

// underBinder renames the bound variables, so that none is captured or bound twice.
func (s *substitution) underBinder(quantifier *Term) *Term {
	last := len(quantifier.Args) - 1
	inner := &substitution{s.Builder, slices.Concat(s.variables, quantifier.Args[:last]), maps.Clone(s.done)}
	renamed := make([]*Term, last)
	for i, variable := range quantifier.Args[:last] {
		renamed[i] = s.NewVariable("k", variable.Sort)
		renamed[i].Natural = variable.Natural
		inner.done[variable] = renamed[i]
	}
	return s.quantify(quantifier.Op, renamed, inner.apply(quantifier.Args[last]))
}

// Rebuild applies the symbol or operator of t to other arguments.
func (b *Builder) Rebuild(t *Term, args []*Term) *Term {
	if t.Form == Symbol {
		result := b.Apply(t.Op, t.Epoch, t.Sort, args...)
		result.Natural = result.Natural || t.Natural
		if result.Birth == Always {
			result.Birth = t.Birth
		}
		return result
	}
	switch t.Op {
	case "not":
		return b.Not(args[0])
	case "and":
		return b.And(args...)
	case "or":
		return b.Or(args...)
	case "ite":
		return b.Ite(args[0], args[1], args[2])
	case "=":
		return b.Eq(args[0], args[1])
	case "<=":
		return b.Le(args[0], args[1])
	case "+":
		return b.Add(args[0], args[1])
	case "-":
		return b.Sub(args[0], args[1])
	case "*":
		return b.Mul(args[0], args[1])
	}
	return b.Op(t.Op, t.Sort, args...)
}
