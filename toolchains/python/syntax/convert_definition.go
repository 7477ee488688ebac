package syntax

func (r *run) decorated() *Node {
	start := r.here()
	var decorators []*Node
	for r.piece() == "decorator" {
		line := r.openLine(r.take())
		line.take()
		decorators = append(decorators, line.finish(line.named()))
	}
	all := r.node(Decorators, "", start, decorators...)
	definition := r.openLine(r.take())
	return definition.definition(all)
}

func (r *run) definition(decorators *Node) *Node {
	start, kind := r.here(), Def
	if r.accept("async") {
		kind = AsyncDef
	}
	isClass := r.firstToken(r.take()).is("class")
	name := r.identifier()
	at := r.tokens[r.last].Range
	typeParams := r.typeParams()
	var n *Node
	if isClass {
		n = r.node(ClassDef, name, start, r.bases(), r.suite(), decorators, typeParams)
	} else {
		n = r.node(kind, name, start, r.params(r.take()), r.after("->", (*run).expression), r.suite(), decorators, typeParams)
	}
	r.file.names[n] = at
	return r.finish(n)
}

func (r *run) bases() *Node {
	start := r.here()
	if r.piece() != "argument_list" {
		return r.node(Arguments, "", start)
	}
	return r.node(Arguments, "", start, r.arguments(r.take())...)
}

func (r *run) typeParams() *Node {
	if r.piece() != "type_parameter" {
		return nil
	}
	list := r.open(r.take())
	return list.sequence(TypeParams, (*run).typeParam)
}

func (r *run) typeParam() *Node {
	start, stars := r.here(), r.symbol(0)
	if !r.accept("*") && !r.accept("**") {
		return r.node(TypeParam, r.identifier(), start, r.after(":", (*run).expression), r.after("=", (*run).expression))
	}
	return r.node(TypeParam, stars+r.identifier(), start, nil, r.after("=", (*run).starredValue))
}

func (c *converter) params(b int32) *Node {
	r := c.open(b)
	annotated := r.accept("(")
	var params []*Node
	for kind := PlainParam; !r.endsList(); {
		switch start := r.here(); {
		case kind == DoubleStarParam:
			r.fail()
		case r.symbol(0) == "/" && kind == PlainParam && len(params) > 0 && params[0].Kind == PlainParam:
			r.take()
			for _, param := range params {
				param.Kind = PositionalParam
			}
		case kind == PlainParam && r.accept("*"):
			if kind = KeywordParam; r.symbol(0) != "," || r.symbol(1) != "" || len(r.rest) == 1 {
				params = append(params, r.param(StarParam, start, annotated))
			}
		case r.accept("**"):
			kind = DoubleStarParam
			params = append(params, r.param(kind, start, annotated))
		default:
			params = append(params, r.param(kind, start, annotated))
		}
		if !r.accept(",") {
			break
		}
	}
	if annotated {
		r.closeBracket()
	}
	return r.finish(c.file.Node(Params, "", c.rangeOf(b), params...))
}

func (r *run) param(kind Kind, start int32, annotated bool) *Node {
	name := r.identifier()
	var annotation, value *Node
	switch {
	case annotated && kind == StarParam:
		annotation = r.after(":", (*run).starredValue)
	case annotated:
		annotation = r.after(":", (*run).expression)
	}
	if kind == PlainParam || kind == KeywordParam {
		value = r.after("=", (*run).expression)
	}
	return r.node(kind, name, start, annotation, value)
}
