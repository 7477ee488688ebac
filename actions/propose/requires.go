package propose

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/infer"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// maxFailures bounds the failures that preconditions are sought for.
const maxFailures = 16

// findPreconditions takes on one failure after another, and reports whether the function is then proved.
// It leaves none if an exception remains that it can neither rule out nor show to be real.
func (s *search) findPreconditions() (proved bool) {
	failures, ok := s.probe(s.unit)
	var left []program.Failure
	for range maxFailures {
		i := slices.IndexFunc(failures, func(f program.Failure) bool { return !slices.ContainsFunc(left, sameAs(f)) })
		if i < 0 {
			break
		}
		if after, cured := s.cure(failures[i], failures); cured {
			failures = after
		} else {
			left = append(left, failures[i])
		}
	}
	s.dropSuperseded()
	proved = ok
	for _, failure := range failures {
		exception := exceptionOf(failure)
		switch {
		case exception == "":
			proved = false
		case !s.fails(s.with(s.Requires), sameSite(failure)) || !s.canReturn(s.Requires):
			s.draft = draft{}
			return false
		case !slices.Contains(s.Raises, exception):
			s.Raises = append(s.Raises, exception)
		}
	}
	return proved
}

// dropSuperseded drops each precondition that a later one implies, unless that one could raise without it.
func (s *search) dropSuperseded() {
	for i := len(s.Requires) - 2; i >= 0; i-- {
		earlier, clause := s.Requires[:i], s.Requires[i]
		if slices.ContainsFunc(s.Requires[i+1:], func(later *syntax.Node) bool {
			evaluates := syntax.New(syntax.BoolOp, "or", later, syntax.New(syntax.True, ""))
			return s.implies(append(slices.Clip(earlier), later), clause) && s.implies(earlier, evaluates)
		}) {
			s.Requires = slices.Delete(s.Requires, i, i+1)
		}
	}
}

// exceptionOf names the class that a failure lets escape, if any.
func exceptionOf(f program.Failure) string {
	if f.Kind != program.KindException {
		return ""
	}
	class, _, _ := strings.Cut(f.Message, " ")
	return class
}

func sameSite(f program.Failure) func(program.Failure) bool {
	return func(g program.Failure) bool { return f.Kind == g.Kind && f.Site == g.Site && f.Via == g.Via }
}

func sameAs(f program.Failure) func(program.Failure) bool {
	return func(g program.Failure) bool { return sameSite(f)(g) && f.Message == g.Message }
}

func count(failures []program.Failure, chosen func(program.Failure) bool) (n int) {
	for _, f := range failures {
		if chosen(f) {
			n++
		}
	}
	return n
}

// cure adds the first guess that rules a failure out, and returns the failures that remain.
func (s *search) cure(failure program.Failure, before []program.Failure) (after []program.Failure, cured bool) {
	for _, guess := range s.guessesAgainst(failure) {
		requires := append(slices.Clip(s.Requires), guess)
		if count(before, sameSite(failure)) == 1 && s.fails(s.with(requires), sameSite(failure)) {
			continue
		}
		after, ok := s.probe(s.with(requires))
		if ok && count(after, sameAs(failure)) < count(before, sameAs(failure)) && s.canReturn(requires) {
			for _, part := range infer.Parts(guess) {
				s.Requires = append(s.Requires, s.simplified(s.Requires, part, s.reading.Plainer(part)...))
			}
			return after, true
		}
	}
	return nil, false
}

func (s *search) guessesAgainst(failure program.Failure) []*syntax.Node {
	switch failure.Kind {
	case program.KindTermination:
		return s.reading.Signs()
	case program.KindException, program.KindPrecondition, program.KindType, program.KindAssertion, program.KindUnsupported:
		guesses := s.reading.Against(failure, exceptionOf(failure))
		// A failure that no run is seen to have may only lack an invariant, and any commonplace that hides it would be too strong.
		if s.fails(s.with(s.Requires), sameSite(failure)) {
			guesses = append(guesses, s.reading.Commonplaces()...)
		}
		return guesses
	}
	return nil
}

// canReturn reports whether the solver finds a call that meets some preconditions and returns.
func (s *search) canReturn(requires []*syntax.Node) bool {
	unit := s.with(requires, syntax.New(syntax.False, ""))
	if s.fails(unit, ofKind(program.KindPostcondition)) {
		return true
	}
	outcome := s.outcome(unit)
	return outcome != nil && slices.ContainsFunc(outcome.Obligations, func(o program.Obligation) bool {
		return o.Kind == program.KindPostcondition && o.Countered
	})
}
