package runtime

import (
	"context"
	"maps"
	"strconv"
	"strings"

	"axbuild/toolchains/python/program"
)

// An Observation is what the target did on some generated inputs.
type Observation struct {
	Runs []program.Run
	// Detail says why there are no runs, if there are none.
	Detail string
	// Volatile is as in Result.
	Volatile bool
}

// A wireStudy asks for more than a counterexample.
type wireStudy struct {
	wireRequest
	Task    string   `json:"task"`
	Most    int      `json:"most"`
	Trail   []int    `json:"trail"`
	Mutants []string `json:"mutants"`
}

type wireRun struct {
	Call, Ending  string
	Before, After wireState
	Result        wireValue
	Raised        []string
	Breach        program.Kind
}

type wireState struct {
	Args, Globals []wireBinding
	Objects       map[int]wireValue
}

// Observe runs the target on the candidates and on generated inputs, and returns at most so many runs, as varied as it can.
// A trail asks for the runs that are one step simpler than an earlier one: it has the index of a run in each earlier answer.
func (r *Replayer) Observe(ctx context.Context, request Request, most int, trail []int) (Observation, error) {
	checks := emit(request.Unit, request.Hunt)
	var reply struct {
		Runs     []wireRun
		Detail   string
		Volatile bool
	}
	err := r.ask(ctx, checks, request.Hunt, wireStudy{wireRequest: checks.request(request), Task: "observe", Most: most, Trail: trail}, &reply)
	read := reader{symbols: map[string]string{}}
	for symbol, key := range checks.keys {
		read.symbols[key] = symbol
	}
	return Observation{each(reply.Runs, read.run), reply.Detail, reply.Volatile}, err
}

// A reader turns keys back into symbols.
type reader struct{ symbols map[string]string }

func (r reader) run(run wireRun) program.Run {
	class := func(key string) string {
		if name, foreign := strings.CutPrefix(key, "."); foreign {
			return name
		}
		return r.symbols[key]
	}
	return program.Run{
		Call: run.Call, Ending: run.Ending, Before: r.state(run.Before), After: r.state(run.After),
		Result: r.value(run.Result), Raised: each(run.Raised, class), Breach: run.Breach,
	}
}

func (r reader) state(wire wireState) program.State {
	state := program.State{Args: each(wire.Args, r.binding), Globals: each(wire.Globals, r.binding), Objects: map[int]program.Value{}}
	for i := range state.Globals {
		state.Globals[i].Name = r.symbols[state.Globals[i].Name]
	}
	for identity, value := range wire.Objects {
		state.Objects[identity] = r.value(value)
	}
	return state
}

func (r reader) binding(binding wireBinding) program.Binding {
	return program.Binding{Name: binding.Name, Value: r.value(binding.Value)}
}

func (r reader) value(wire wireValue) program.Value {
	value := program.Value{Text: string(wire.Text), Items: each(wire.Items, r.value), Fields: each(wire.Fields, r.binding), Identity: wire.Identity}
	for kind, name := range kindNames() {
		if name == wire.Kind {
			value.Kind = program.ValueKind(kind)
		}
	}
	if value.Kind == program.ValueObject || value.Kind == program.ValueMember {
		value.Text = r.symbols[value.Text]
	}
	return value
}

// A Trial is what came of running another body in the target's place, on the inputs that the real one passes.
type Trial struct {
	Fate Fate
	// Call shows the fate. If the body differs, Original and Mutant say how each call ends.
	Call, Original, Mutant string
}

// A Fate sums up a Trial.
type Fate string

// The fates. A body has the first that any input gives it.
const (
	// Crashes: an undeclared exception, a value of the wrong type, or a call outside a callee's precondition.
	Crashes Fate = "crashes"
	// Diverges: it takes many times as long as the real body.
	Diverges Fate = "diverges"
	// Breaks: one of the function's own clauses or asserts is false.
	Breaks Fate = "rejected"
	// Differs: it keeps the contract, with another result, exception or final state.
	Differs Fate = "differs"
	Same    Fate = "same"
	// Untried: no run came to an end that could be compared.
	Untried Fate = "untried"
)

// Trials has a Trial for each body, or none if the interpreter was stopped.
type Trials struct {
	Trials []Trial
	// Detail says why a body may be Untried.
	Detail   string
	Volatile bool
}

// Try runs other bodies under the target's contract, on the candidates and on generated inputs.
func (r *Replayer) Try(ctx context.Context, request Request, bodies []*node) (trials Trials, err error) {
	unit := *request.Unit
	unit.Functions = maps.Clone(unit.Functions)
	// A postcondition that was an assert is about what the real body returns, which another may not.
	target := *unit.Functions[unit.Target]
	target.Contract.Ensures = each(target.Contract.Ensures, func(c program.Clause) program.Clause { return program.Clause{Condition: c.Condition} })
	unit.Functions[unit.Target] = &target
	symbols := make([]string, len(bodies))
	for i, body := range bodies {
		// Only its code is taken, and put in the target's.
		carrier := target
		carrier.Body, carrier.Contract = body, program.Contract{}
		symbols[i] = unit.Target + "#" + strconv.Itoa(i)
		unit.Functions[symbols[i]] = &carrier
	}
	checks := emit(&unit, request.Hunt, symbols...)
	keys := each(symbols, func(symbol string) string { return checks.keys[symbol] })
	err = r.ask(ctx, checks, request.Hunt, wireStudy{wireRequest: checks.request(request), Task: "mutants", Mutants: keys}, &trials)
	return trials, err
}
