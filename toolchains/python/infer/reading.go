package infer

import (
	"cmp"
	"maps"
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// A Reading is a rough account of a function in terms of its inputs, from which contracts are guessed.
// It ignores aliasing and passes over what it cannot follow, so it may be wrong.
type Reading struct {
	function *program.Function
	universe *types.Universe
	inputs   []term
	hazards  []hazard
	exits    []exit
	// calls counts the callees that have been read.
	calls int
}

// An exit is one way to return.
type exit struct {
	state
	value *syntax.Node
}

// A state holds values as expressions that are evaluated at entry.
type state struct {
	route  route
	locals map[string]*syntax.Node
	// stores has the fields, items and module variables that were assigned, by their spelling.
	stores map[string]store
	// growth says how many items each container has gained, by its spelling.
	growth map[string]int64
}

type store struct{ place, value *syntax.Node }

// given is the state on a branch, which later changes of either leave apart.
func (s state) given(step *syntax.Node) *state {
	return &state{s.route.then(step), maps.Clone(s.locals), maps.Clone(s.stores), maps.Clone(s.growth)}
}

// A reader goes through one body: the function's own, or a callee's.
type reader struct {
	*Reading
	symbol string
	// via is the ID of the function's own call that leads here, or 0.
	via   int32
	exits []exit
	// additions lists what the innermost loop adds to variables.
	additions []addition
}

// An addition is `variable += value` or `variable.append(value)`.
type addition struct {
	variable string
	value    *syntax.Node
	route    route
	appends  bool
}

// Read reads a unit's function, which must have a body.
func Read(unit *program.Unit) *Reading {
	reading := &Reading{function: unit.Functions[unit.Target], universe: types.NewUniverse(unit)}
	reading.findInputs()
	s := &state{locals: map[string]*syntax.Node{}, stores: map[string]store{}, growth: map[string]int64{}}
	for _, param := range reading.function.Params.Kids {
		s.locals[param.Text] = name(param.Text)
	}
	reading.exits = (&reader{Reading: reading, symbol: unit.Target}).body(reading.function.Body, s)
	return reading
}

func (r *reader) body(block *syntax.Node, s *state) []exit {
	if r.block(block, s) {
		r.exits = append(r.exits, exit{*s, syntax.New(syntax.None, "")})
	}
	return r.exits
}

// block reports whether a run can get to its end.
func (r *reader) block(block *syntax.Node, s *state) bool {
	return block == nil || !slices.ContainsFunc(block.Kids, func(n *syntax.Node) bool { return !r.statement(n, s) })
}

func (r *reader) statement(n *syntax.Node, s *state) (goesOn bool) {
	switch n.Kind {
	case syntax.ExprStmt:
		r.evaluate(n.Kids[0], s)
	case syntax.Assign:
		value := r.evaluate(n.Kids[0], s)
		for _, target := range n.Kids[1:] {
			r.assign(n, target, value, s)
		}
	case syntax.AnnAssign:
		if n.Kids[2] != nil {
			r.assign(n, n.Kids[0], r.evaluate(n.Kids[2], s), s)
		}
	case syntax.AugAssign:
		r.update(n, s)
	case syntax.Delete:
		for _, target := range n.Kids {
			r.evaluate(target, s)
		}
	case syntax.Assert, syntax.GhostAssert:
		test := r.evaluate(n.Kids[0], s)
		r.need(n, s, "", test)
		r.need(n.Kids[0], s, "", test)
	case syntax.If:
		return r.branch(n, s)
	case syntax.For, syntax.While:
		r.loop(n, s)
	case syntax.Try, syntax.With:
		goesOn = r.block(n.Kids[0], s.given(truth(true)))
		forget(n, s)
		return goesOn || n.Kind == syntax.Try && len(n.Kids) > 3
	case syntax.Match:
		return r.match(n, s)
	case syntax.Return:
		value := syntax.New(syntax.None, "")
		if n.Kids[0] != nil {
			value = r.evaluate(n.Kids[0], s)
		}
		r.exits = append(r.exits, exit{*s, value})
		return false
	case syntax.Raise:
		r.need(n, s, "", truth(false))
		return false
	case syntax.Break, syntax.Continue:
		return false
	default:
		forget(n, s)
	}
	return true
}

// forget gives up on all that a statement may assign.
func forget(statement *syntax.Node, s *state) {
	syntax.Bindings(statement, func(variable string, _ *syntax.Node) { s.locals[variable] = unknown() })
	syntax.WalkScope(statement, func(n *syntax.Node) {
		if n.Kind == syntax.Call && n.Kids[0].Kind == syntax.Attribute {
			s.outgrow(n.Kids[0].Kids[0])
		}
		for _, target := range syntax.Targets(n) {
			if target != nil && target.Kind == syntax.Subscript {
				s.outgrow(target.Kids[0])
			} else if target != nil && (target.Kind == syntax.Attribute || target.Kind == syntax.Ref) {
				s.stores[syntax.Print(target)] = store{target, unknown()}
			}
		}
	})
}

// outgrow gives up on a variable that holds a container of the function's own making, which may have changed.
func (s *state) outgrow(variable *syntax.Node) {
	if value := s.locals[variable.Text]; variable.Kind == syntax.Name && value != nil && isMade(value) {
		s.locals[variable.Text] = unknown()
	}
}

func isMade(n *syntax.Node) bool {
	return syntax.List <= n.Kind && n.Kind <= syntax.DictComp ||
		slices.ContainsFunc([]string{"list", "set", "dict", "sorted"}, func(maker string) bool { return isBuiltin(n, maker) })
}

func (r *reader) assign(statement, target, value *syntax.Node, s *state) {
	if !known(value) {
		value = unknown()
	}
	switch target.Kind {
	case syntax.Name:
		s.locals[target.Text] = value
	case syntax.Tuple, syntax.List:
		for _, at := range []*syntax.Node{statement, target} {
			r.need(at, s, valueError, compare(Length(value), "==", Number(int64(len(target.Kids)))))
			r.need(at, s, valueError, compare(Length(value), ">=", Number(int64(len(target.Kids)-1))))
		}
		for i, part := range target.Kids {
			if value.Kind == syntax.Tuple && len(value.Kids) == len(target.Kids) {
				r.assign(statement, part, value.Kids[i], s)
			} else {
				r.assign(statement, part, index(value, Number(int64(i))), s)
			}
		}
	case syntax.Starred:
		r.assign(statement, target.Kids[0], unknown(), s)
	default:
		place := r.operation(target, s)
		s.stores[syntax.Print(place)] = store{place, value}
		if target.Kind == syntax.Subscript {
			s.outgrow(target.Kids[0])
		}
	}
}

func (r *reader) update(n *syntax.Node, s *state) {
	target := n.Kids[0]
	value := binary(r.evaluate(target, s), n.Text, r.evaluate(n.Kids[1], s))
	r.guard(n, value, s)
	if target.Kind == syntax.Name && n.Text == "+" {
		r.additions = append(r.additions, addition{variable: target.Text, value: value.Kids[1], route: s.route})
	}
	r.assign(n, target, value, s)
}

func (r *reader) branch(n *syntax.Node, s *state) (goesOn bool) {
	test := r.evaluate(n.Kids[0], s)
	yes, no := s.given(test), s.given(opposite(test))
	afterYes, afterNo := r.block(n.Kids[1], yes), r.block(n.Kids[2], no)
	switch {
	case afterYes && afterNo:
		s.merge(test, yes, no)
	case afterYes:
		*s = *yes
	case afterNo:
		*s = *no
	}
	return afterYes || afterNo
}

func (s *state) merge(test *syntax.Node, yes, no *state) {
	choose := func(a, b *syntax.Node) *syntax.Node {
		if a == nil || b == nil || a == b {
			return cmp.Or(a, b)
		} else if choice := syntax.New(syntax.IfExp, "", test, a, b); known(choice) {
			return choice
		}
		return unknown()
	}
	for _, side := range []*state{yes, no} {
		for variable := range side.locals {
			s.locals[variable] = choose(yes.locals[variable], no.locals[variable])
		}
		for key, stored := range side.stores {
			s.stores[key] = store{stored.place, choose(cmp.Or(yes.stores[key].value, stored.place), cmp.Or(no.stores[key].value, stored.place))}
		}
	}
	if depth := len(s.route); len(yes.route)+len(no.route) > 2*(depth+1) {
		s.route = s.route.then(either(yes.route[depth:].reaches(truth(true)), no.route[depth:].reaches(truth(true))))
	}
}

func (r *reader) match(n *syntax.Node, s *state) (goesOn bool) {
	subject := r.evaluate(n.Kids[0], s)
	rest := s.given(truth(true))
	syntax.Bindings(n, func(variable string, _ *syntax.Node) { rest.locals[variable] = unknown() })
	for _, arm := range n.Kids[1:] {
		test := unknown()
		switch pattern := arm.Kids[0]; {
		case arm.Kids[1] != nil:
		case pattern.Kind < syntax.MatchAs:
			test = compare(subject, "==", pattern)
		case pattern.Kind == syntax.MatchAs && pattern.Kids[0] == nil:
			test = truth(true)
		}
		goesOn = r.block(arm.Kids[2], rest.given(test)) || goesOn
		rest.route = rest.route.then(opposite(test))
	}
	forget(n, s)
	return goesOn || rest.route[len(rest.route)-1].Kind != syntax.False
}

// loop reads one pass, in which all that the loop assigns is unknown.
func (r *reader) loop(n *syntax.Node, s *state) {
	before, outer := maps.Clone(s.locals), r.additions
	r.additions = nil
	if n.Kind == syntax.For {
		items := r.evaluate(n.Kids[1], s)
		forget(n, s)

		r.block(n.Kids[2], s.over(n.Kids[0], items))
		for _, a := range r.additions {
			if total := a.total(before[a.variable], len(s.route)); len(r.additionsTo(a.variable)) == 1 && known(total) {
				s.locals[a.variable] = total
			}
		}
	} else {
		forget(n, s)
		r.block(n.Kids[1], s.given(r.evaluate(n.Kids[0], s)))
	}
	r.additions = outer
}

func (r *reader) additionsTo(variable string) []addition {
	return slices.DeleteFunc(slices.Clone(r.additions), func(a addition) bool { return a.variable != variable })
}

// over is the state in one pass over some items.
func (s *state) over(target, items *syntax.Node) *state {
	pass := s.given(syntax.New(syntax.CompFor, "", target, items))
	syntax.FreeNames(target, func(variable *syntax.Node) {
		if pass.locals[variable.Text] = variable; !known(items) {
			pass.locals[variable.Text] = unknown()
		}
	})
	return pass
}

// total is the variable's value after the loop, which is the step of the route at some depth.
func (a addition) total(start *syntax.Node, depth int) *syntax.Node {
	binder := syntax.New(syntax.CompFor, "", slices.Concat(a.route[depth].Kids, a.route[depth+1:])...)
	sum := builtin("sum", syntax.New(syntax.Generator, "", a.value, binder))
	if len(binder.Kids) == 2 && spelt(binder.Kids[0])(a.value) {
		sum = builtin("sum", binder.Kids[1])
	} else if len(binder.Kids) == 2 && spelt(Number(1))(a.value) {
		sum = Length(binder.Kids[1])
	}
	switch {
	case start == nil:
	case a.appends && start.Kind == syntax.List && len(start.Kids) == 0:
		return syntax.New(syntax.ListComp, "", a.value, binder)
	case spelt(Number(0))(start):
		return sum
	case !a.appends && start.Kind != syntax.Str:
		return binary(start, "+", sum)
	}
	return unknown()
}
