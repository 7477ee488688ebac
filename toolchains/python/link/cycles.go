package link

import (
	"slices"

	"axbuild/toolchains/python/syntax"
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
}

func newCallGraph(conducts []*Conduct) *callGraph {
	g := &callGraph{index: map[string]*node{}}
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
		g.add(&Actor{
			ID: byName(name), Edges: methods[name], Returns: aliasOf(anywhere),
			Params: []Param{{Name: "self", Kind: syntax.PlainParam}},
			Calls:  []Call{{Callees: methods[name], Positional: []Alias{aliasOf("self")}, Spread: aliasOf(anywhere)}},
		})
	}
	return g
}

func (g *callGraph) add(actor *Actor) {
	if g.index[actor.ID] == nil {
		g.index[actor.ID] = &node{Actor: actor}
		g.nodes = append(g.nodes, g.index[actor.ID])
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
// A class invariant may call the methods that it guards. That is circular only
// if a proof on the way assumes a postcondition, so other such cycles do not count.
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
		if cyclic {
			mark(members)
		}
	})
	g.components(true, func(members []*node, cyclic bool) {
		if cyclic && slices.ContainsFunc(members, func(n *node) bool { return n.Opaque }) {
			mark(members)
		}
	})
	return order
}
