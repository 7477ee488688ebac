package prover

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"strings"

	"axbuild/toolchains/logic"
	"axbuild/toolchains/python/lower"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/types"
	"axbuild/toolchains/python/witness"
	"axbuild/toolchains/smt"
)

// An Agreement says how an encoding stands to a run on CPython.
type Agreement uint8

// The agreements, each telling more than the last.
const (
	// Undecided: the solver could not tell whether the encoding allows the run.
	Undecided Agreement = iota
	// Outside: the encoding makes no claim about this input.
	Outside
	// Allowed: it allows what CPython did, and perhaps more.
	Allowed
	// Exact: it allows nothing else.
	Exact
	// Differs: it rules out what CPython did.
	Differs
)

// A Comparison is the answer about one run.
type Comparison struct {
	Agreement Agreement
	// Why says what kept it from being Exact; for Differs, what the encoding does instead.
	Why string
	// Overran is as in program.Outcome.
	Overran bool
}

// OverBudget is the Why when a query was not decided.
const OverBudget = "the solver's budget ran out"

// Compare lowers a unit, fixes its inputs to those of a run, and asks whether it ends as the run did.
func (p *Prover) Compare(ctx context.Context, unit *program.Unit, options lower.Options, run *program.Run, budget int64) (Comparison, error) {
	c := &comparer{search: &search{Prover: p, ctx: ctx, unit: unit, budget: budget}, run: run}
	options.Given = c.given
	c.lowered = lower.Lower(unit, options)
	comparison := c.compare()
	comparison.Overran = c.overruns > 0
	return comparison, c.err
}

type comparer struct {
	*search
	run     *program.Run
	lowered *lower.Lowered
	// inputs fixes those of the run. Ends says that the body returns or raises
	// what the run did, and leaves that it also leaves the same state.
	inputs, ends, leaves *logic.Term
	// unfit says why the run cannot be put to the encoding.
	unfit string
}

// given fixes the inputs. It also names the run's ending, so that the theories see those terms among the steps.
func (c *comparer) given(lowered *lower.Lowered) *logic.Term {
	w, run := lowered.World, c.run
	inputs, ends, leaves := w.True, w.False, w.False
	if !witness.Try(func() {
		before := witness.NewMatcher(w, run.Before)
		inputs = w.And(bound(before, lowered.Params, run.Before.Args), bound(before, lowered.Globals, run.Before.Globals),
			bound(before, variables(lowered, w.Entry), run.Before.Globals))
		for _, e := range lowered.Endings {
			if run.Breach != "" || (e.Raised.Class == "") != (len(run.Raised) == 0) || len(run.Raised) > 0 && !c.raised(e.Raised) {
				continue
			}
			after, state := before.Later(e.Heap, run.After)
			same := e.When
			if len(run.Raised) == 0 {
				same = w.And(same, after.Is(e.Result, run.Result))
			} else if !e.Raised.Exact {
				same = w.And(same, w.Maybe())
			}
			ends, leaves = w.Or(ends, same), w.Or(leaves, w.And(same, state, bound(after, variables(lowered, e.Heap), run.After.Globals)))
		}
	}) {
		c.unfit = "the values are too large, or have no model"
	} else if inputs == w.False {
		c.unfit = "the model has no such input"
	}
	c.inputs, c.ends, c.leaves = inputs, ends, w.Maybe()
	return w.And(inputs, w.Eq(c.leaves, leaves))
}

// variables reads the module variables that can be rebound.
func variables(lowered *lower.Lowered, heap *symbolic.Heap) (all []lower.Binding) {
	for _, place := range lowered.Rebound {
		all = append(all, lower.Binding{Name: place.Field, Value: lowered.World.Read(heap, place, lowered.World.Module).Value})
	}
	return all
}

func bound(m *witness.Matcher, names []lower.Binding, values []program.Binding) *logic.Term {
	all := m.True
	for _, b := range names {
		if at := slices.IndexFunc(values, func(value program.Binding) bool { return value.Name == b.Name }); at >= 0 {
			all = m.And(all, m.Is(b.Value, values[at].Value))
		}
	}
	return all
}

// raised reports whether the run's exception is one that the model's stands for.
func (c *comparer) raised(r lower.Raised) bool {
	classes := c.run.Raised
	if r.Exact {
		classes = classes[:min(1, len(classes))]
	}
	return slices.Contains(classes, r.Class) || !strings.Contains(r.Class, "::") && slices.Contains(classes, r.Class[strings.LastIndex(r.Class, ".")+1:]) ||
		c.unit.Classes[r.Class] != nil && c.unit.Classes[r.Class].Stub && len(classes) > 0
}

// foresees reports whether an obligation is about the promise that the run broke.
func (c *comparer) foresees(o lower.Obligation) bool {
	return o.Guess == "" && o.Kind == c.run.Breach && (o.Escapes.Class == "" || c.raised(o.Escapes))
}

// excuses reports whether an obligation may fail although CPython saw nothing wrong there.
// A proof makes no claim about what follows it.
func (c *comparer) excuses(o lower.Obligation) bool {
	if c.run.Breach != "" && c.run.Breach != program.KindException {
		return true // the two may check the clauses in another order
	}
	checked := o.Escapes.Class != "" || o.Kind == program.KindAssertion || o.Kind == program.KindPostcondition
	return !checked || o.Guess != ""
}

func (c *comparer) possible(formula *logic.Term, probes ...*logic.Term) smt.Answer {
	return c.refine(c.lowered, formula, c.quick(), proofRounds, probes...)
}

func holding(w *symbolic.World, steps []logic.Step) *logic.Term {
	all := w.True
	for _, step := range steps {
		all = w.And(all, step.Formula)
	}
	return all
}

func (c *comparer) compare() Comparison {
	lowered := c.lowered
	switch {
	case lowered.Refusal != nil:
		return Comparison{Agreement: Outside, Why: lowered.Refusal.Message}
	case c.unfit != "":
		return Comparison{Agreement: Outside, Why: c.unfit}
	case lowered.Options.Unroll > 0 && lowered.World.Size() > mostUnrolledTerms:
		return Comparison{Agreement: Outside, Why: "its loops are too large to unroll"}
	}
	w := lowered.World
	same, other := c.claims()
	switch c.possible(w.And(lowered.Bounds, same)).Status {
	case smt.Unknown:
		return Comparison{Agreement: Undecided, Why: OverBudget}
	case smt.Unsat:
		return c.ruledOut()
	case smt.Sat:
	}
	switch c.possible(w.Or(c.beyondBounds(), other)).Status {
	case smt.Unsat:
		return Comparison{Agreement: Exact}
	case smt.Unknown:
		return Comparison{Agreement: Allowed, Why: OverBudget}
	default:
		return Comparison{Agreement: Allowed, Why: looseness(lowered)}
	}
}

// claims gives the condition for the model to do what the run did, and that for it to do something else.
func (c *comparer) claims() (same, other *logic.Term) {
	lowered, w := c.lowered, c.lowered.World
	if c.run.Breach != "" {
		return violation(lowered, c.foresees), w.Or(holding(w, lowered.Steps), violation(lowered, func(o lower.Obligation) bool { return !c.foresees(o) }))
	}
	// The postcondition is left out, or it could settle a result that the body leaves open.
	stops := violation(lowered, func(o lower.Obligation) bool { return o.Step < lowered.BodyEnd && o.Kind != program.KindTermination })
	return w.And(holding(w, lowered.Steps), c.leaves), w.Or(w.And(holding(w, lowered.Steps[:lowered.BodyEnd]), w.Not(c.leaves)), stops)
}

// beyondBounds says that the input is too large for lower.Options.Small.
func (c *comparer) beyondBounds() *logic.Term {
	return c.lowered.World.And(c.inputs, c.lowered.World.Not(c.lowered.Bounds))
}

// ruledOut explains why the encoding does not allow the run.
func (c *comparer) ruledOut() Comparison {
	if c.possible(c.beyondBounds()).Status != smt.Unsat {
		return Comparison{Agreement: Outside, Why: "the input is too long"}
	}
	switch c.possible(violation(c.lowered, c.excuses)).Status {
	case smt.Unknown:
		return Comparison{Agreement: Undecided, Why: OverBudget}
	case smt.Sat:
		return Comparison{Agreement: Outside, Why: "the proof stops short: " + c.firstFailure(c.excuses)}
	default:
		return Comparison{Agreement: Differs, Why: c.instead()}
	}
}

// firstFailure is the message of a chosen obligation that can fail, or empty.
func (c *comparer) firstFailure(chosen func(lower.Obligation) bool) string {
	obligations := slices.DeleteFunc(slices.Clone(c.lowered.Obligations), func(o lower.Obligation) bool { return !chosen(o) })
	failsBy := func(last lower.Obligation) bool {
		return c.possible(violation(c.lowered, func(o lower.Obligation) bool { return chosen(o) && o.Step <= last.Step })).Status == smt.Sat
	}
	if at := sort.Search(len(obligations), func(i int) bool { return failsBy(obligations[i]) }); at < len(obligations) {
		return obligations[at].Message()
	}
	return ""
}

// instead says what the model does on the run's input.
func (c *comparer) instead() string {
	lowered, w := c.lowered, c.lowered.World
	body := holding(w, lowered.Steps[:lowered.BodyEnd])
	if c.run.Breach == "" && c.possible(w.And(body, c.leaves)).Status != smt.Sat && c.possible(w.And(body, c.ends)).Status == smt.Sat {
		return "ends in the same way, but leaves another state"
	}
	for _, e := range lowered.Endings {
		reader := witness.NewReader(w)
		plan := reader.Scalar(e.Result)
		answer := c.possible(w.And(body, e.When, w.Not(c.leaves)), reader.Probes...)
		switch {
		case answer.Status != smt.Sat:
		case e.Raised.Class != "":
			return "raises " + types.ShortName(e.Raised.Class)
		case plan == nil || len(answer.Values) != len(reader.Probes):
			return "returns something else"
		default:
			reader.Load(answer.Values)
			return "returns " + witness.Show(plan())
		}
	}
	if message := c.firstFailure(func(lower.Obligation) bool { return true }); message != "" {
		return "fails an obligation: " + message
	}
	return "has no run with this input"
}

// looseness guesses why an encoding allows more than one ending.
func looseness(lowered *lower.Lowered) string {
	var causes []string
	if lowered.HasLoops && lowered.Options.Unroll == 0 {
		causes = append(causes, "a loop is known only by its invariants")
	}
	if len(lowered.Relies) > 0 {
		names := make([]string, len(lowered.Relies))
		for i, callee := range lowered.Relies {
			names[i] = "`" + types.ShortName(callee) + "`"
		}
		causes = append(causes, "only a contract is known of "+strings.Join(names, ", "))
	}
	return cmp.Or(strings.Join(causes, ", and "), "the model leaves part of the outcome open")
}
