package propose

import (
	"context"
	"maps"
	"slices"

	"axbuild/engine/codec"
	"axbuild/engine/graph"
	"axbuild/toolchains/python/infer"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/prover"
	"axbuild/toolchains/python/syntax"
)

const (
	// budgetShare divides a proof's budget for each guess, so that what is suggested is proved with room to spare.
	budgetShare = 4
	// budgetsInAll is how many whole budgets one function's search may spend.
	budgetsInAll = 3
)

// A draft is a contract that has been tried on a unit, but not yet as text.
type draft struct {
	Requires, Ensures []*syntax.Node
	// Raises names exception classes.
	Raises []string
}

// A search tries guesses on one function.
type search struct {
	ctx     context.Context
	prover  *prover.Prover
	unit    *program.Unit
	target  *program.Function
	reading *infer.Reading
	budget  int64
	// left is what may still be spent. After that, or an error, nothing is proved.
	left    int64
	err     error
	overran bool
	draft
}

// findDraft is a pipeline.Search.
func findDraft(ctx context.Context, unit *program.Unit, p *prover.Prover, budget int64) (answer []byte, transient bool, err error) {
	s := &search{ctx: ctx, prover: p, unit: unit, target: unit.Functions[unit.Target], budget: max(1, budget/budgetShare), left: budget * budgetsInAll}
	if err := graph.Guard(s.run); err != nil {
		return nil, false, err
	}
	return codec.Encode(s.draft), s.overran, nil
}

func (s *search) run() error {
	if s.target.Body == nil || s.target.Abstract || prover.Check(s.unit) != nil {
		return nil
	}
	s.reading = infer.Read(s.unit)
	if proved := s.findPreconditions(); proved && len(s.target.Contract.Ensures) == 0 {
		s.findPostconditions()
	}
	return s.err
}

// with is the unit whose function has some more preconditions, and only the given postconditions.
func (s *search) with(requires []*syntax.Node, ensures ...*syntax.Node) *program.Unit {
	clauses := func(conditions []*syntax.Node) (all []program.Clause) {
		for _, condition := range conditions {
			all = append(all, program.Clause{Condition: syntax.Renumber(condition, func(int32) int32 { return 0 })})
		}
		return all
	}
	function := *s.target
	function.Contract.Requires = slices.Concat(function.Contract.Requires, clauses(requires))
	function.Contract.Ensures = slices.Concat(function.Contract.Ensures, clauses(ensures))
	unit := *s.unit
	unit.Functions = maps.Clone(unit.Functions)
	unit.Functions[unit.Target] = &function
	return &unit
}

// outcome is nil if the unit was not tried.
func (s *search) outcome(unit *program.Unit) *program.Outcome {
	if s.err != nil || s.left <= 0 {
		return nil
	}
	outcome, err := s.prover.Probe(s.ctx, unit, s.budget)
	if s.err = err; err == nil {
		s.left, s.overran = s.left-outcome.Cost, s.overran || outcome.Overran
	}
	return outcome
}

// probe lists what is not proved of a unit. It is not ok if the unit was refused, or was not tried.
func (s *search) probe(unit *program.Unit) (failures []program.Failure, ok bool) {
	outcome := s.outcome(unit)
	if outcome == nil {
		return nil, false
	}
	return outcome.Failures, outcome.Status == program.Holds || len(outcome.Obligations) > 0
}

// fails reports whether a short run of a unit is seen to fail in a chosen way.
func (s *search) fails(unit *program.Unit, chosen func(program.Failure) bool) bool {
	if s.err != nil || s.left <= 0 {
		return false
	}
	fails, cost, err := s.prover.Glance(s.ctx, unit, s.budget, chosen)
	s.left, s.err = s.left-cost, err
	return fails
}

func ofKind(kind program.Kind) func(program.Failure) bool {
	return func(f program.Failure) bool { return f.Kind == kind }
}

// implies reports whether a claim follows from some premises and the types, whatever the body does.
// All of them speak of one state, in which the result is one more parameter.
func (s *search) implies(premises []*syntax.Node, claim *syntax.Node) bool {
	const result = "result'"
	var clauses []*syntax.Node
	for _, clause := range append(slices.Clip(premises), claim) {
		clauses = append(clauses, syntax.Substitute(clause, func(n *syntax.Node, _ []string) *syntax.Node {
			if n.Kind == syntax.Result {
				return syntax.New(syntax.Name, result)
			}
			return nil
		}))
	}
	unit := s.with(clauses[:len(premises)])
	function := unit.Functions[unit.Target]
	if function.Returns != nil {
		function.Params = syntax.New(syntax.Params, "", append(slices.Clip(function.Params.Kids), syntax.New(syntax.KeywordParam, result, function.Returns, nil))...)
	}
	function.Body = syntax.New(syntax.Block, "", syntax.New(syntax.GhostAssert, "", clauses[len(premises)]))
	function.Returns, function.Contract.Ensures, function.Overrides, function.Cycle, function.Cached = nil, nil, nil, "", false
	failures, ok := s.probe(unit)
	return ok && !slices.ContainsFunc(failures, ofKind(program.KindAssertion))
}

// withoutImplied drops each clause that follows from the others and some premises, the last first.
func (s *search) withoutImplied(premises, clauses []*syntax.Node) []*syntax.Node {
	for i := len(clauses) - 1; i >= 0 && len(clauses) > 1; i-- {
		if others := slices.Concat(clauses[:i], clauses[i+1:]); s.follows(slices.Concat(premises, others), clauses[i]) {
			clauses = others
		}
	}
	return clauses
}

// simplified is the plainest clause that means the same under some premises: one of those offered, or a part of it.
func (s *search) simplified(premises []*syntax.Node, clause *syntax.Node, offered ...*syntax.Node) *syntax.Node {
	for _, simpler := range slices.Concat(offered, infer.Stronger(clause)) {
		if s.follows(append(slices.Clip(premises), clause), simpler) && s.follows(append(slices.Clip(premises), simpler), clause) {
			return s.simplified(premises, simpler)
		}
	}
	return clause
}
