package link

import (
	"slices"
	"strings"
)

// A callGraph holds the actors of the whole workspace.
type callGraph struct {
	nodes []*node
	index map[string]*node
}

type node struct {
	*Actor
	// order, low and open are Tarjan's.
	order, low int
	open       bool
	// outcome is what it and its callees are so far known to do.
	outcome outcome
	callers []*node
	queued  bool
	updates int
	// idle says that neither it nor any callee is so far known to do anything.
	idle bool
	// recursive marks a node in a cycle of calls.
	recursive bool
	// globals lists what it and its callees name, up to one more than MaxGlobals.
	globals []string
	// rebinds and adopts are the same for its habits.
	rebinds, adopts []string
}

func newCallGraph(conducts []*Conduct) *callGraph {
	size := 0
	for _, conduct := range conducts {
		size += len(conduct.Actors)
	}
	g := &callGraph{nodes: make([]*node, 0, size), index: make(map[string]*node, size)}
	methods := map[string][]string{}
	for _, conduct := range conducts {
		for _, actor := range conduct.Actors {
			g.add(actor)
			if actor.Method != "" {
				methods[actor.Method] = append(methods[actor.Method], actor.ID)
			}
		}
	}
	for _, name := range sortedKeys(methods) {
		g.add(&Actor{ID: byName(name), Edges: methods[name], Returns: aliasOf(anywhere)})
	}
	return g
}

func (g *callGraph) add(actor *Actor) {
	if g.index[actor.ID] == nil {
		n := &node{Actor: actor}
		g.index[actor.ID], g.nodes = n, append(g.nodes, n)
	}
}

// components visits the strongly connected components, callees first.
func (g *callGraph) components(withGuards bool, visit func(members []*node, cyclic bool)) {
	for _, n := range g.nodes {
		n.order = 0
	}
	var stack []*node
	count := 0
	var search func(n *node)
	search = func(n *node) {
		count++
		n.order, n.low, n.open = count, count, true
		start, loops := len(stack), false
		stack = append(stack, n)
		edges := n.Edges
		if withGuards && len(n.Guards) > 0 {
			edges = slices.Concat(edges, n.Guards)
		}
		for _, symbol := range edges {
			next := g.index[symbol]
			if next != nil && next.order == 0 {
				search(next)
			}
			if next != nil && next.open {
				n.low, loops = min(n.low, next.low), loops || next == n
			}
		}
		if n.low == n.order {
			members := stack[start:]
			for _, member := range members {
				member.open = false
			}
			visit(members, loops || len(members) > 1)
			stack = stack[:start]
		}
	}
	for _, n := range g.nodes {
		if n.order == 0 {
			search(n)
		}
	}
}

// markCycles names each cycle after its first function, and gives the nodes with callees first.
//
// A class invariant may call the methods that it guards, whose bodies then stand
// in for them. Only a recursive one is known by its postcondition, so only a
// cycle of invariants with such a member counts.
func (g *callGraph) markCycles(flowOf func(symbol string) *Flow) (order []*node) {
	mark := func(members []*node) {
		var functions []string
		for _, member := range members {
			if member.Function {
				functions = append(functions, member.ID)
			}
		}
		slices.Sort(functions)
		for _, function := range functions {
			flow := flowOf(function)
			flow.Cycle, flow.Mutual = functions[0], len(functions) > 1
		}
	}
	g.components(false, func(members []*node, cyclic bool) {
		order = append(order, members...)
		g.gather(members)
		for _, member := range members {
			member.recursive = cyclic
		}
		if cyclic {
			mark(members)
		}
	})
	knownByContract := func(n *node) bool { return n.Opaque && n.recursive }
	if !slices.ContainsFunc(g.nodes, knownByContract) {
		return order
	}
	g.components(true, func(members []*node, cyclic bool) {
		if cyclic && slices.ContainsFunc(members, knownByContract) {
			mark(members)
		}
	})
	return order
}

// gather fills in the globals and habits of a component whose callees have theirs.
func (g *callGraph) gather(members []*node) {
	var globals, rebinds, adopts []string
	add := func(names *[]string, more []string) {
		if len(more) > 0 && len(*names) <= MaxGlobals {
			*names = sortedSet(slices.Concat(*names, more))
		}
	}
	for _, member := range members {
		add(&globals, member.Globals)
		add(&rebinds, member.Habits.Rebinds)
		add(&adopts, member.Habits.Adopts)
		for _, symbol := range member.Edges {
			if callee := g.index[symbol]; callee != nil && !isByName(symbol) {
				add(&globals, callee.globals)
				add(&rebinds, callee.rebinds)
				add(&adopts, callee.adopts)
			}
		}
	}
	for _, member := range members {
		member.globals, member.rebinds, member.adopts = globals, rebinds, adopts
	}
}

// byName is the node that stands for every method with a name. A call of it
// may close a cycle; but what the methods change is left out of frames, since
// the prover does not follow a call on something of unknown type.
func byName(name string) string { return "\x00" + name }

func isByName(symbol string) bool { return strings.HasPrefix(symbol, byName("")) }
