package lower

import (
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// arguments are those of one call, evaluated.
type arguments struct {
	positional []symbolic.Value
	// rest follows the positional ones, if a starred argument is of unknown length.
	rest     *symbolic.Sequence
	keywords []Binding
}

func given(values ...symbolic.Value) arguments { return arguments{positional: values} }

// after puts a receiver first.
func (args arguments) after(receiver symbolic.Value) arguments {
	args.positional = append([]symbolic.Value{receiver}, args.positional...)
	return args
}

func splitArguments(call *syntax.Node) (positional, keywords []*syntax.Node) {
	for _, arg := range call.Kids[1:] {
		switch arg.Kind {
		case syntax.DoubleStarred:
			unsupported("`**` in a call")
		case syntax.Keyword:
			keywords = append(keywords, arg)
		default:
			positional = append(positional, arg)
		}
	}
	return positional, keywords
}

func (l *lowerer) arguments(call *syntax.Node) (args arguments) {
	positional, keywords := splitArguments(call)
	star := slices.IndexFunc(positional, func(n *syntax.Node) bool { return n.Kind == syntax.Starred })
	if star < 0 {
		args.positional = l.evalAll(positional)
	} else {
		if len(keywords) > 0 && len(positional) == 1 {
			unsupported("a call with only a starred argument before its keywords")
		}
		args.positional = l.evalAll(positional[:star])
		args.rest = l.spread(positional[star:])
		if n, known := args.rest.Length.Small(); known && n <= listedLength {
			args.positional, args.rest = append(args.positional, l.firstItems(args.rest, n)...), nil
		}
	}
	for _, keyword := range keywords {
		args.keywords = append(args.keywords, Binding{keyword.Text, l.eval(keyword.Kids[0])})
	}
	return args
}

// namedArguments returns a built-in's arguments unevaluated. Any form of call but the one described is unsupported.
func (l *lowerer) namedArguments(call *syntax.Node, fewest, most int, names ...string) ([]*syntax.Node, map[string]*syntax.Node) {
	positional, keywords := splitArguments(call)
	fits := fewest <= len(positional) && len(positional) <= most &&
		!slices.ContainsFunc(positional, func(n *syntax.Node) bool { return n.Kind == syntax.Starred })
	var options map[string]*syntax.Node
	for _, keyword := range keywords {
		if options == nil {
			options = map[string]*syntax.Node{}
		}
		fits = fits && slices.Contains(names, keyword.Text) && (len(positional) < most || most != fewest+len(names))
		options[keyword.Text] = keyword.Kids[0]
	}
	if !fits {
		unsupported("`%s` with these arguments", call.Kids[0])
	}
	return positional, options
}

// plainArguments is namedArguments with no keywords.
func (l *lowerer) plainArguments(call *syntax.Node, fewest, most int) []*syntax.Node {
	positional, _ := l.namedArguments(call, fewest, most)
	return positional
}

// positional evaluates plainArguments.
func (l *lowerer) positional(call *syntax.Node, fewest, most int) []symbolic.Value {
	return l.evalAll(l.plainArguments(call, fewest, most))
}

// bind matches arguments to parameters, and returns a value for each of them in order.
// If the call does not fit, it says why instead.
func (l *lowerer) bind(params []*syntax.Node, args arguments, defaultOf func(param *syntax.Node) symbolic.Value) (values []symbolic.Value, misfit string) {
	values = make([]symbolic.Value, len(params))
	set := make([]bool, len(params))
	left := args.positional
	for i, param := range params {
		switch {
		case param.Kind == syntax.DoubleStarParam:
		case param.Kind == syntax.StarParam && args.rest != nil:
			values[i], set[i] = l.newTuple(l.Concat(l.SequenceOf(left...), args.rest)), true
			left, args.rest = nil, nil
		case param.Kind == syntax.StarParam:
			values[i], set[i], left = l.TupleValue(left...), true, nil
		case param.Kind != syntax.KeywordParam && len(left) > 0:
			values[i], set[i], left = left[0], true, left[1:]
		case param.Kind != syntax.KeywordParam && args.rest != nil:
			unsupported("a starred argument of unknown length for the parameter `%s`", param.Text)
		}
	}
	if args.rest != nil {
		l.raiseIf(l.Lt(l.Int(0), args.rest.Length), "TypeError", "there are too many arguments")
	}
	if len(left) > 0 {
		return nil, "there are too many arguments"
	}
	var extra []symbolic.Value
	takesExtra := len(params) > 0 && params[len(params)-1].Kind == syntax.DoubleStarParam
	for _, keyword := range args.keywords {
		i := slices.IndexFunc(params, func(p *syntax.Node) bool {
			return p.Text == keyword.Name && (p.Kind == syntax.PlainParam || p.Kind == syntax.KeywordParam)
		})
		if i < 0 && takesExtra {
			extra = append(extra, l.TupleValue(l.StrValue(keyword.Name), keyword.Value))
			continue
		}
		if i < 0 || set[i] {
			return nil, "the argument `" + keyword.Name + "` is unexpected or given twice"
		}
		values[i], set[i] = keyword.Value, true
	}
	for i, param := range params {
		switch {
		case set[i]:
		case param.Kind == syntax.DoubleStarParam:
			values[i] = l.extraKeywords(param, extra)
		case param.Kids[1] == nil:
			return nil, "the argument `" + param.Text + "` is missing"
		default:
			values[i] = defaultOf(param)
		}
	}
	return values, ""
}

// extraKeywords is the dict that a `**` parameter gets.
func (l *lowerer) extraKeywords(param *syntax.Node, pairs []symbolic.Value) symbolic.Value {
	if param.Kids[0] == nil {
		unsupported("the parameter `%s`, which has no annotation", param.Text)
	}
	each, err := l.Types.Read(param.Kids[0])
	if err != nil || each.Generic() {
		unsupported("the type of `**%s`", param.Text)
	}
	t := types.New(types.Dict, "", types.StrType, each)
	return l.holding(t, l.admitted(l.batchOfPairs(l.full(l.SequenceOf(pairs...))), t))
}

func (l *lowerer) bindTo(fn *program.Function, args arguments) (values []symbolic.Value, misfit string) {
	return l.bind(fn.Params.Kids, args, func(param *syntax.Node) symbolic.Value { return l.defaultOf(fn, param) })
}

// defaultOf is a parameter's default. A mutable one is shared by all calls, and may have been changed.
func (l *lowerer) defaultOf(fn *program.Function, param *syntax.Node) symbolic.Value {
	if param.Kids[1].Kind != syntax.Ellipsis || !fn.Stub {
		if v := l.writtenDefault(fn.ID, param); !l.changeable(symbolic.TypeOf(v)) {
			return v
		}
	}
	return l.Arbitrary(l.paramType(fn, param), symbolic.Source{Name: l.NameFor(fn.ID + " " + param.Text + " " + syntax.Print(param.Kids[0])), Birth: symbolic.Until(0)})
}

// paramType is the type of what a parameter holds, with its type variables left in.
func (l *lowerer) paramType(fn *program.Function, param *syntax.Node) *types.Type {
	if receiver := l.receiverType(fn, param); receiver != nil {
		return receiver
	}
	if param.Kids[0] == nil {
		unsupported("the parameter `%s`, which has no annotation", param.Text)
	}
	t, err := l.Types.Read(param.Kids[0])
	switch {
	case err != nil:
		unsupported("%v", err)
	case fn.Owner != "" && t.Generic() && param.Kind != syntax.StarParam && param.Kind != syntax.DoubleStarParam:
		return t.Substitute(map[string]*types.Type{types.Self: l.instanceType(fn.Owner)})
	case param.Kind == syntax.StarParam:
		return types.New(types.VarTuple, "", t)
	case param.Kind == syntax.DoubleStarParam:
		return types.New(types.Dict, "", types.StrType, t)
	}
	return t
}

// inferTypeArgs binds the type variables of a signature to fit the arguments.
func (l *lowerer) inferTypeArgs(fn *program.Function, values []symbolic.Value) map[string]*types.Type {
	// An instance does not record its type arguments, so those of a generic class stay as they are.
	if l.hasGenericFields(fn.Owner) {
		return nil
	}
	loose, fixed := map[string]*types.Type{}, map[string]*types.Type{}
	var unify func(want, have *types.Type, into map[string]*types.Type)
	unify = func(want, have *types.Type, into map[string]*types.Type) {
		for _, w := range want.Members() {
			for _, h := range have.Members() {
				switch {
				case w.Facade != "" && h.Inner().Kind == w.Inner().Kind:
					unify(w.Inner(), h.Inner(), into)
				case w.Facade != "" && w.Inner().Kind == types.List && h.Kind == types.Tuple:
					unify(w.Inner().Args[0], types.Join(h.Args...), into)
				case w.Facade != "" && w.Inner().Kind == types.List && len(h.Inner().Args) > 0:
					unify(w.Inner().Args[0], h.Inner().Args[0], into)
				case w.IsVariable():
					if !slices.ContainsFunc(want.Members(), func(other *types.Type) bool { return other != w && other.Kind == h.Kind }) {
						into[w.Name] = types.Join(append([]*types.Type{h.Settled()}, typesIn(into, w.Name)...)...)
					}
				case w.Kind == types.VarTuple && h.Kind == types.Tuple:
					unify(w.Args[0], types.Join(h.Args...), into)
				case w.Kind == h.Kind && len(w.Args) == len(h.Args):
					for i := range w.Args {
						if w.Mutable() {
							unify(w.Args[i], h.Args[i], fixed)
						} else {
							unify(w.Args[i], h.Args[i], into)
						}
					}
				}
			}
		}
	}
	for i, param := range fn.Params.Kids {
		if t := l.paramType(fn, param); t.Generic() {
			unify(t, symbolic.TypeOf(l.Narrow(values[i], l.state.known)), loose)
		}
	}
	for name, t := range fixed {
		loose[name] = t
	}
	return loose
}

func (l *lowerer) hasGenericFields(class string) bool {
	return class != "" && slices.ContainsFunc(l.typesUnder([]*types.Type{types.New(types.Object, class)}), (*types.Type).IsVariable)
}

func typesIn(bindings map[string]*types.Type, name string) []*types.Type {
	if t, ok := bindings[name]; ok {
		return []*types.Type{t}
	}
	return nil
}

// writtenDefault is a parameter's default as it was on import.
func (l *lowerer) writtenDefault(symbol string, param *syntax.Node) symbolic.Value {
	v := l.constant(symbol, param.Kids[1])
	if v == nil {
		unsupported("the default of `%s`, which is not a constant", param.Text)
	}
	return v
}
