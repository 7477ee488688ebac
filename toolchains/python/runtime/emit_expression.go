package runtime

import (
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A scope rewrites the code of one definition into plain Python with checks.
// It is passed by value, so a change holds only for the nodes below.
type scope struct {
	*emitter
	symbol string
	params []string
	// bound lists the names that comprehensions, lambdas and inner defs bind here.
	bound []string
	// at is the site of the enclosing statement or operation.
	at int
	// loop names the variable of the innermost for loop, if any.
	loop string
	// inner is set inside a nested def.
	inner bool
	// atEntry is set inside old(...).
	atEntry bool
}

func (e *emitter) scope(symbol string) scope { return scope{emitter: e, symbol: symbol} }

// site numbers a node. A nil node stands for the definition's name.
func (s scope) site(n *node) int {
	place := site{Site: program.Site{Symbol: s.symbol}, node: n}
	if n != nil {
		place.Node = n.ID
	}
	s.sites = append(s.sites, place)
	return len(s.sites) - 1
}

// assertSite numbers a condition, which is that of an assert statement if CPython raises for it.
func (s scope) assertSite(n *node, raises bool) int {
	at := s.site(n)
	s.sites[at].raises = raises
	return at
}

func (s scope) binding(names ...string) scope {
	s.bound = slices.Concat(s.bound, names)
	return s
}

// expression rewrites an expression, or a part of one. A construct that needs no
// check and holds no global name keeps its meaning, and so is copied.
func (s scope) expression(n *node) *node {
	if n == nil {
		return nil
	}
	switch n.Kind {
	case syntax.Ref:
		return s.ref(n.Text)
	case syntax.Unresolved:
		return s.ref(unresolved + n.Text)
	case syntax.Unary, syntax.Binary, syntax.Compare, syntax.Call, syntax.Attribute, syntax.Subscript:
		return s.located(n, scope.operation)
	case syntax.Lambda:
		return syntax.New(n.Kind, "", s.expression(n.Kids[0]), s.binding(parameterNames(n.Kids[0])...).expression(n.Kids[1]))
	case syntax.ListComp, syntax.SetComp, syntax.DictComp, syntax.Generator:
		return s.comprehension(n.Kind, n.Kids)
	case syntax.Await:
		return syntax.New(n.Kind, "", s.world("awaitable", s.expression(n.Kids[0])))
	case syntax.FString:
		return call(dot(text(""), "join"), tuple(each(n.Kids, s.expression)...))
	case syntax.Format:
		return s.located(n, scope.format)
	case syntax.PositionalParam, syntax.PlainParam, syntax.StarParam, syntax.KeywordParam, syntax.DoubleStarParam:
		return syntax.New(n.Kind, n.Text, nil, s.expression(n.Kids[1]))
	case syntax.Implies, syntax.Iff, syntax.Forall, syntax.Exists, syntax.Result, syntax.Old, syntax.Where,
		syntax.Fresh, syntax.LoopIndex, syntax.ReMatch, syntax.IsShape, syntax.IsValid:
		return s.clauseForm(n)
	default:
		return s.copy(n)
	}
}

func (s scope) copy(n *node) *node {
	return syntax.New(n.Kind, n.Text, each(n.Kids, s.expression)...)
}

// located puts an operation in brackets on lines of its own; see layOut.
func (s scope) located(n *node, rewrite func(scope, *node) *node) *node {
	if n.ID == 0 || s.guards != nil {
		return rewrite(s, n)
	}
	outer := s.at
	s.at = s.site(n)
	return name("(" + mark(s.at) + syntax.Print(rewrite(s, n)) + mark(outer) + ")")
}

func (s scope) operation(n *node) *node {
	switch {
	case n.Kind == syntax.Call:
		return s.call(n)
	case n.Kind == syntax.Compare:
		return s.comparison(n)
	case n.Kind != syntax.Binary || s.guards != nil:
		return s.copy(n)
	}
	// A chain shares one site, or a long one would pass CPython's limit on brackets.
	left := s.expression
	if first := n.Kids[0]; first.Kind == syntax.Binary && first.Text == n.Text {
		left = s.operation
	}
	if n.Text == "**" {
		return s.world("power", left(n.Kids[0]), s.expression(n.Kids[1]))
	}
	value := syntax.New(n.Kind, n.Text, left(n.Kids[0]), s.rightOperand(n.Text, n.Kids[1]))
	if n.Text == "*" {
		return s.world("weigh", value)
	}
	return value
}

// rightOperand bounds the operations that could spend minutes in one instruction.
func (s scope) rightOperand(operator string, n *node) *node {
	if operator == "**" || operator == "<<" {
		return s.world("bounded", s.expression(n))
	}
	return s.expression(n)
}

func calls(n *node, symbol string) bool {
	return n.Kind == syntax.Call && n.Kids[0].Kind == syntax.Ref && n.Kids[0].Text == symbol
}

func (s scope) call(n *node) *node {
	if calls(n, "builtins.super") && len(n.Kids) == 1 {
		return s.super()
	}
	rewritten := s.copy(n)
	for i, argument := range n.Kids {
		if s.guards == nil && calls(argument, "builtins.range") && !calls(n, "builtins.len") { // the callee may run through it
			rewritten.Kids[i] = s.world("bounded", rewritten.Kids[i])
		}
	}
	return rewritten
}

// super spells out its arguments, because methods are not compiled inside their class.
func (s scope) super() *node {
	f := s.unit.Functions[s.symbol]
	if f == nil || f.Owner == "" || len(s.params) == 0 || len(s.bound) > 0 || s.inner {
		return s.refuse("super() outside the body of a method")
	}
	return call(s.ref("builtins.super"), s.ref(f.Owner), name(s.params[0]))
}

func (s scope) comparison(n *node) *node {
	rewritten := s.copy(n)
	if !slices.ContainsFunc(n.Kids[1:], func(next *node) bool {
		return (next.Text == "is" || next.Text == "is not") && next.Kids[0].Kind != syntax.None
	}) {
		return rewritten
	}
	// A snapshot of a container has no identity to compare.
	identified := func(original, operand *node) *node {
		if original.Kind == syntax.Old && original.Text == "" || original.Kind == syntax.Where {
			return s.world("identified", operand)
		}
		return operand
	}
	rewritten.Kids[0] = identified(n.Kids[0], rewritten.Kids[0])
	for i, next := range rewritten.Kids[1:] {
		next.Kids[0] = identified(n.Kids[i+1].Kids[0], next.Kids[0])
	}
	return rewritten
}

// format spells a field of an f-string as a call, since no line may break inside one.
func (s scope) format(n *node) *node {
	template, spec := "{:{}}", text("")
	if n.Text != "" {
		template = "{!" + n.Text + ":{}}"
	}
	if n.Kids[1] != nil {
		spec = s.expression(n.Kids[1])
	}
	return call(dot(text(template), "format"), s.expression(n.Kids[0]), spec)
}

func (s scope) comprehension(kind syntax.Kind, kids []*node) *node {
	var binders []*node
	for _, binder := range kids[1:] {
		iterable := s.expression(binder.Kids[1])
		syntax.Bindings(assign(binder.Kids[0], nil), func(name string, _ *node) { s = s.binding(name) })
		parts := []*node{s.expression(binder.Kids[0]), iterable}
		if s.guards == nil {
			parts = append(parts, s.world("step"))
		}
		binders = append(binders, syntax.New(syntax.CompFor, binder.Text, append(parts, each(binder.Kids[2:], s.expression)...)...))
	}
	return syntax.New(kind, "", append([]*node{s.expression(kids[0])}, binders...)...)
}

// desugar spells a form of the clause language in Python, or gives nil if that takes help at run time.
func desugar(n *node) *node {
	switch n.Kind {
	case syntax.Implies:
		return syntax.New(syntax.BoolOp, "or", not(n.Kids[0]), n.Kids[1])
	case syntax.Iff:
		return compare(not(n.Kids[0]), "==", not(n.Kids[1]))
	case syntax.Forall:
		return call(global("builtins.all"), syntax.New(syntax.Generator, "", n.Kids...))
	case syntax.Exists:
		return call(global("builtins.any"), syntax.New(syntax.Generator, "", n.Kids...))
	case syntax.ReMatch:
		return compare(call(global("re.fullmatch"), n.Kids[1], n.Kids[0]), "is not", none())
	default:
		return nil
	}
}

func (s scope) clauseForm(n *node) *node {
	if plain := desugar(n); plain != nil {
		return s.expression(plain)
	}
	operand := func(i int) *node { return s.expression(n.Kids[i]) }
	switch n.Kind {
	case syntax.Result:
		return name(s.resultName())
	case syntax.Old:
		return s.old(n.Kids[0], n.Text)
	case syntax.Where:
		s.bound, s.atEntry = nil, false
		return s.old(n.Kids[0], "")
	case syntax.Fresh:
		return s.running("fresh", operand(0))
	case syntax.LoopIndex:
		if s.loop == "" {
			return s.refuse("loop_index outside the body of a for loop")
		}
		return dot(name(s.loop), "passes")
	case syntax.IsShape:
		return s.world("is_shape", operand(0), s.hint(n.Kids[1]))
	case syntax.IsValid:
		return s.world("is_valid", operand(0), s.hint(n.Kids[1]))
	default:
		return s.refuse("a clause form that replay does not know")
	}
}

// old evaluates a value over a copy of the state at entry. Parameters mean what
// was passed; any other name keeps its value, seen in that state.
func (s scope) old(value *node, sharing string) *node {
	var entry, current []string
	for _, param := range s.params {
		if s.atEntry || slices.Contains(s.bound, param) {
			param = s.Prefix + "_hidden_" + param
		}
		entry = append(entry, param)
	}
	if contains(value, syntax.Result) {
		current = append(current, s.resultName())
	}
	syntax.FreeNames(value, func(free *node) {
		if !slices.Contains(entry, free.Text) && !slices.Contains(current, free.Text) {
			current = append(current, free.Text)
		}
	})
	s.atEntry = true
	compute := lambda(s.expression(value), slices.Concat(entry, current)...)
	return s.running("old", compute, tuple(each(current, name)...), text(sharing))
}
