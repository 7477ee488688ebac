package infer

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// maxCalls bounds the callees that are read for one function.
const maxCalls = 40

// evaluate rewrites an expression in terms of the inputs, and notes what it needs so as not to raise.
func (r *reader) evaluate(n *syntax.Node, s *state) *syntax.Node {
	switch n.Kind {
	case syntax.Name:
		return cmp.Or(s.locals[n.Text], unknown())
	case syntax.Named:
		value := r.evaluate(n.Kids[1], s)
		r.assign(n, n.Kids[0], value, s)
		return value
	case syntax.BoolOp:
		left := r.evaluate(n.Kids[0], s)
		goesOn := left
		if n.Text == "or" {
			goesOn = opposite(left)
		}
		return syntax.New(n.Kind, n.Text, left, r.evaluate(n.Kids[1], s.given(goesOn)))
	case syntax.IfExp:
		test := r.evaluate(n.Kids[0], s)
		return syntax.New(n.Kind, "", test, r.evaluate(n.Kids[1], s.given(test)), r.evaluate(n.Kids[2], s.given(opposite(test))))
	case syntax.ListComp, syntax.SetComp, syntax.DictComp, syntax.Generator, syntax.Forall, syntax.Exists:
		return r.comprehension(n, s)
	case syntax.Lambda, syntax.Old, syntax.Where, syntax.Yield, syntax.YieldFrom, syntax.Await:
		return unknown()
	}
	value := r.operation(n, s)
	switch n.Kind {
	case syntax.Call:
		return r.call(n, value, s)
	case syntax.Attribute, syntax.Subscript, syntax.Ref:
		return cmp.Or(s.stores[syntax.Print(value)].value, value)
	}
	return value
}

// operation evaluates the operands of a node, and notes what the node itself needs.
func (r *reader) operation(n *syntax.Node, s *state) *syntax.Node {
	value := syntax.Rewrite(n, func(kid *syntax.Node) *syntax.Node { return r.evaluate(kid, s) })
	r.guard(n, value, s)
	return value
}

func (r *reader) comprehension(n *syntax.Node, s *state) *syntax.Node {
	kids := slices.Clone(n.Kids)
	for i, binder := range n.Kids[1:] {
		parts := []*syntax.Node{binder.Kids[0], r.evaluate(binder.Kids[1], s)}
		s = s.over(parts[0], parts[1])
		for _, filter := range binder.Kids[2:] {
			test := r.evaluate(filter, s)
			parts, s.route = append(parts, test), s.route.then(test)
		}
		kids[i+1] = syntax.New(syntax.CompFor, "", parts...)
	}
	kids[0] = r.evaluate(n.Kids[0], s)
	return syntax.New(n.Kind, "", kids...)
}

// call gives the value of a call whose operands have been evaluated.
func (r *reader) call(n, call *syntax.Node, s *state) *syntax.Node {
	if callee, args := r.callee(call); callee != nil {
		return r.enter(n, call, callee, args, s)
	}
	method := call.Kids[0]
	if method.Kind != syntax.Attribute || !slices.Contains(strings.Fields(mutators), method.Text) {
		return call
	}
	container, written := method.Kids[0], n.Kids[0].Kids[0]
	s.outgrow(written)
	switch key := syntax.Print(container); method.Text {
	case "append":
		if s.growth[key]++; written.Kind == syntax.Name && len(call.Kids) == 2 {
			r.additions = append(r.additions, addition{written.Text, call.Kids[1], s.route, true})
		}
	case "pop":
		if s.growth[key]--; len(call.Kids) == 1 {
			return index(container, Number(s.growth[key]))
		} else if len(call.Kids) == 2 {
			return index(container, call.Kids[1])
		}
	}
	return unknown()
}

const mutators = "add append appendleft clear discard extend insert pop popitem popleft remove reverse setdefault sort update"

// callee finds the function of the unit that a call is to, and gives the arguments with any receiver first.
func (r *reader) callee(call *syntax.Node) (*program.Function, []*syntax.Node) {
	target, args := call.Kids[0], call.Kids[1:]
	functions := r.universe.Unit.Functions
	class, method, receiver := target.Text, "__init__", unknown()
	if target.Kind == syntax.Attribute {
		method, receiver = target.Text, target.Kids[0]
		class = withoutNone(r.typeOf(receiver)).Name
	} else if target.Kind != syntax.Ref {
		return nil, nil
	}
	if function := functions[target.Text]; function != nil {
		return function, args
	} else if r.universe.Unit.Classes[class] == nil {
		return nil, nil
	}
	for _, ancestor := range r.universe.Ancestry(class) {
		if function := functions[ancestor.Methods[method]]; function != nil && function.Role == program.StaticMethod {
			return function, args
		} else if function != nil {
			return function, append([]*syntax.Node{receiver}, args...)
		}
	}
	return nil, nil
}

// enter reads a callee's contract and, if the unit has it, its body.
func (r *reader) enter(n, call *syntax.Node, callee *program.Function, args []*syntax.Node, s *state) *syntax.Node {
	if r.calls++; r.calls > maxCalls {
		return unknown()
	}
	inner := &reader{Reading: r.Reading, symbol: callee.ID, via: cmp.Or(r.via, n.ID)}
	frame := s.given(truth(true))
	frame.locals = bind(callee.Params, args)
	for _, clause := range callee.Contract.Requires {
		inner.need(clause.Condition, frame, "", inner.evaluate(clause.Condition, frame))
	}
	for _, raises := range callee.Contract.Raises {
		if raises.When != nil {
			inner.need(raises.When, frame, types.ShortName(raises.Class.Text), opposite(inner.evaluate(raises.When, frame)))
		}
	}
	var exits []exit
	if callee.Body != nil && callee.Cycle == "" {
		exits = inner.body(callee.Body, frame)
	}
	switch {
	case callee.Contract.Frame.Empty() || r.universe.Unit.Classes[call.Kids[0].Text] != nil:
		return call
	case len(exits) == 1:
		maps.Copy(s.stores, exits[0].stores)
		maps.Copy(s.growth, exits[0].growth)
		return exits[0].value
	}
	return unknown()
}

func bind(params *syntax.Node, args []*syntax.Node) map[string]*syntax.Node {
	bound := map[string]*syntax.Node{}
	for _, param := range params.Kids {
		bound[param.Text] = param.Kids[1]
	}
	for i, arg := range args {
		if arg.Kind == syntax.Keyword {
			bound[arg.Text] = arg.Kids[0]
		} else if i < len(params.Kids) && params.Kids[i].Kind <= syntax.PlainParam && arg.Kind != syntax.Starred {
			bound[params.Kids[i].Text] = arg
		}
	}
	return bound
}
