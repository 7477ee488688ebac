package link

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A Flow is what the call graph decides about a function.
type Flow struct {
	Cycle  string
	Mutual bool
	// Frame is the inferred frame.
	Frame   program.Frame
	Globals []string
	Habits  program.Habits
	// Crowded says that it reaches more than MaxGlobals module variables.
	Crowded bool
}

// Flows has the flow of each function of a file for which there is something to say.
type Flows struct {
	Functions map[string]*Flow `cbor:",omitempty"`
}

const (
	// MaxGlobals bounds the mutable module variables that a function and its callees may name.
	MaxGlobals = 200
	// maxEffects bounds the entries of an inferred frame; one with more allows everything.
	maxEffects = 100
	// maxUpdates bounds how often what is known of a function grows before the worst is assumed.
	maxUpdates = 30
)

// FlowStep takes no key, and gives the flows of each file.
var FlowStep = Step[map[string]*Flows]{"flow", func(w Workspace, _ string) *map[string]*Flows {
	files := map[string]*Flows{}
	flowOf := func(symbol string) *Flow {
		file := fileOf(symbol)
		if files[file] == nil {
			files[file] = &Flows{Functions: map[string]*Flow{}}
		}
		if files[file].Functions[symbol] == nil {
			files[file].Functions[symbol] = &Flow{}
		}
		return files[file].Functions[symbol]
	}
	g := newCallGraph(ConductStep.each(w, *InUseStep.Get(w, "")))
	g.propagate(g.markCycles(flowOf))
	for _, n := range g.nodes {
		o := &n.outcome
		if n.Method == "__post_init__" && len(n.Params) > 0 {
			// Its self is new, though the containers in it are not.
			maps.DeleteFunc(o.effects, func(e Effect, _ bool) bool { return e.Kind == storesField && e.Place == Place{Root: n.Params[0].Name} })
		}
		if n.Function && !n.Declared && len(o.effects) > 0 {
			flowOf(n.ID).Frame = frameOf(slices.SortedFunc(maps.Keys(o.effects), compareEffects))
		}
		if n.Function && (len(n.rebinds)+len(n.adopts) > 0 || n.Habits.NewResult) {
			flowOf(n.ID).Habits = program.Habits{Rebinds: n.rebinds, Adopts: n.adopts, NewResult: n.Habits.NewResult}
		}
		if n.Function && len(n.globals) > MaxGlobals {
			flowOf(n.ID).Crowded = true
		} else if n.Function && len(n.globals) > 0 {
			flowOf(n.ID).Globals = n.globals
		}
	}
	return &files
}}

// FlowsStep takes a file's path.
var FlowsStep = Step[Flows]{"flows", func(w Workspace, path string) *Flows {
	if flows := (*FlowStep.Get(w, ""))[path]; flows != nil {
		return flows
	}
	return &Flows{}
}}

// An outcome is what a call does, in terms of the callee's parameters. It only ever grows.
type outcome struct {
	effects map[Effect]bool
	returns Alias
}

// propagate finds the outcome of every node, starting in the given order.
func (g *callGraph) propagate(queue []*node) {
	for _, n := range queue {
		n.queued, n.idle = true, len(n.Effects) == 0 && n.Returns.isEmpty()
		g.enterCaller(n, n.Plain)
		for i := range n.Calls {
			g.enterCaller(n, n.Calls[i].Callees)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		n.queued = false
		if n.idle || !g.update(n) {
			continue
		}
		for _, caller := range n.callers {
			if caller.idle = false; !caller.queued {
				caller.queued, queue = true, append(queue, caller)
			}
		}
	}
}

func (g *callGraph) enterCaller(n *node, callees []string) {
	for _, symbol := range callees {
		if callee := g.index[symbol]; callee != nil && (len(callee.callers) == 0 || callee.callers[len(callee.callers)-1] != n) {
			callee.callers = append(callee.callers, n)
		}
	}
}

// update takes in what a node's callees are known to do, and reports whether its outcome grew.
func (g *callGraph) update(n *node) bool {
	o := &n.outcome
	count, returns := len(o.effects), o.returns
	own := g.results(n)
	if o.returns = o.returns.join(n.Returns.rebase(own)); n.updates >= maxUpdates && !o.returns.isEmpty() {
		o.returns = Alias{Is: aliasOf(anywhere).Is, Holds: aliasOf(anywhere).Is}
	}
	grew := !o.returns.equal(returns)
	if !o.effects[everythingChanges()] {
		g.addEffects(n, own)
		grew = grew || len(o.effects) > count
		if len(o.effects) > maxEffects || o.effects[everythingChanges()] || len(o.effects) > count && n.updates >= maxUpdates {
			o.effects = map[Effect]bool{everythingChanges(): true}
		}
	}
	if grew {
		n.updates++
	}
	return grew
}

func (g *callGraph) addEffects(n *node, own func(string) Alias) {
	for _, effect := range n.Effects {
		n.outcome.add(effect, own)
	}
	if n.Declared {
		return
	}
	for _, call := range append(slices.Clip(n.Calls), Call{Callees: n.Plain}) {
		for _, symbol := range call.Callees {
			if callee := g.index[symbol]; callee != nil && len(callee.outcome.effects) > 0 {
				roots := call.roots(callee, own)
				for _, effect := range slices.Collect(maps.Keys(callee.outcome.effects)) {
					n.outcome.add(effect, roots)
				}
			}
		}
	}
}

func everythingChanges() Effect { return Effect{Kind: changesEverything, Place: Place{Root: anywhere}} }

// results works out what each of a node's calls returns, and gives what each root stands for in the node.
func (g *callGraph) results(n *node) func(string) Alias {
	results := make([]Alias, len(n.Calls))
	own := func(root string) Alias {
		if number, isCall := strings.CutPrefix(root, "#"); isCall && fileOf(root) == "" {
			i, _ := strconv.Atoi(number)
			return results[i]
		}
		return aliasOf(root)
	}
	for grew := true; grew; {
		grew = false
		for i := range n.Calls {
			for _, symbol := range n.Calls[i].Callees {
				var returned Alias
				if callee := g.index[symbol]; callee != nil {
					returned = callee.outcome.returns.rebase(n.Calls[i].roots(callee, own))
				}
				if joined := results[i].join(returned); !joined.equal(results[i]) {
					results[i], grew = joined, true
				}
			}
		}
	}
	return own
}

// roots gives what each root of a callee stands for in the caller, whose own roots are given.
func (c *Call) roots(callee *node, own func(string) Alias) func(string) Alias {
	var passed map[int]Alias
	return func(root string) Alias {
		i := slices.IndexFunc(callee.Params, func(p Param) bool { return p.Name == root })
		if i < 0 {
			return aliasOf(root)
		}
		if passed == nil {
			passed = map[int]Alias{}
		}
		if _, known := passed[i]; !known {
			passed[i] = c.argument(i, callee.Params[i]).rebase(own)
		}
		return passed[i]
	}
}

// argument gives what a call passes to the callee's i-th parameter.
func (c *Call) argument(i int, param Param) Alias {
	passed := c.Spread
	named, isNamed := c.Keywords[param.Name]
	switch {
	case param.Kind == syntax.StarParam:
		for _, extra := range c.Positional[min(i, len(c.Positional)):] {
			passed = passed.join(extra)
		}
		return passed.heldVia("", false)
	case param.Kind == syntax.DoubleStarParam:
		for _, extra := range c.Keywords {
			passed = passed.join(extra)
		}
		return passed.heldVia("", false)
	case i < len(c.Positional) && param.Kind != syntax.KeywordParam:
		return c.Positional[i]
	case isNamed:
		return named
	case param.Shared:
		return aliasOf(anywhere)
	}
	return passed
}

func (o *outcome) add(effect Effect, roots func(string) Alias) {
	for _, place := range effect.Place.rebase(roots).Is {
		if effect.Kind == changesContents && place.Solid {
			continue
		}
		if o.effects == nil {
			o.effects = map[Effect]bool{}
		}
		o.effects[Effect{Kind: effect.Kind, Place: Place{Root: place.Root, Steps: place.Steps}, Fields: effect.Fields}] = true
	}
}
