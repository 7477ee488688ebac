package syntax

// values reads what may stand after `=`: a yield, a value or a tuple.
func (r *run) values() *Node {
	start := r.here()
	switch {
	case !r.accept("yield"):
		return r.oneOrMany(Tuple, (*run).starredValue)
	case r.accept("from"):
		return r.node(YieldFrom, "", start, r.expression())
	case r.endsList():
		return r.node(Yield, "", start, nil)
	}
	return r.node(Yield, "", start, r.oneOrMany(Tuple, (*run).starredValue))
}

func (r *run) starredValue() *Node { return r.starredOr((*run).expression) }

// element reads one of the elements of a display.
func (r *run) element() *Node { return r.starredOr((*run).named) }

func (r *run) target() *Node { return r.starredOr((*run).bitOr) }

func (r *run) starredOr(read func(*run) *Node) *Node {
	if start := r.here(); r.accept("*") {
		return r.node(Starred, "", start, r.bitOr())
	}
	return read(r)
}

func (r *run) named() *Node {
	if r.symbol(1) != ":=" {
		return r.expression()
	}
	start, name := r.here(), r.name()
	r.take()
	return r.node(Named, "", start, name, r.expression())
}

func (r *run) expression() *Node {
	start, left := r.here(), r.implication()
	for r.accept("<==>") {
		left = r.node(Iff, "", start, left, r.implication())
	}
	return left
}

func (r *run) implication() *Node {
	start, premise := r.here(), r.conditional()
	if r.accept("==>") {
		return r.node(Implies, "", start, premise, r.implication())
	}
	return premise
}

func (r *run) conditional() *Node {
	start := r.here()
	if r.accept("lambda") {
		params := r.node(Params, "", start)
		if r.piece() == "lambda_parameters" {
			params = r.params(r.take())
		}
		r.expect(":")
		return r.node(Lambda, "", start, params, r.expression())
	}
	then := r.operation(bindsOr)
	if !r.accept("if") {
		return then
	}
	test := r.operation(bindsOr)
	r.expect("else")
	return r.node(IfExp, "", start, test, then, r.conditional())
}

func (r *run) bitOr() *Node { return r.operation(bindsBitOr) }

// operation reads operands and the operators that bind at least so tightly.
func (r *run) operation(least binding) *Node {
	start, left := r.here(), r.prefixed(least)
	for {
		operator := r.infix()
		switch own := infixBinding(operator); {
		case own < least:
			return left
		case own == bindsComparison:
			left = r.comparison(start, left)
		default:
			r.take()
			kind, right := Binary, min(own+1, bindsSign)
			if own <= bindsAnd {
				kind = BoolOp
			}
			left = r.node(kind, operator, start, left, r.operation(right))
		}
	}
}

func (r *run) infix() string {
	switch operator := r.symbol(0); {
	case operator == "not" && r.symbol(1) == "in":
		return "not in"
	case operator == "is" && r.symbol(1) == "not":
		return "is not"
	default:
		return operator
	}
}

func (r *run) comparison(start int32, first *Node) *Node {
	kids := append(make([]*Node, 0, 4), first)
	for operator := r.infix(); infixBinding(operator) == bindsComparison; operator = r.infix() {
		at := r.here()
		if r.take(); operator == "not in" || operator == "is not" {
			r.take()
		}
		kids = append(kids, r.node(Comparand, operator, at, r.bitOr()))
	}
	return r.node(Compare, "", start, kids...)
}

func (r *run) prefixed(least binding) *Node {
	start := r.here()
	switch operator := r.symbol(0); {
	case operator == "not" && least <= bindsNot:
		r.take()
		return r.node(Unary, operator, start, r.operation(bindsNot))
	case operator == "-" || operator == "+" || operator == "~":
		r.take()
		return r.node(Unary, operator, start, r.operation(bindsSign))
	case r.accept("await"):
		return r.node(Await, "", start, r.primary())
	}
	return r.primary()
}

func (r *run) primary() *Node {
	start, n := r.here(), r.display(r.take())
	for {
		switch piece := r.piece(); {
		case r.accept("."):
			n = r.node(Attribute, r.identifier(), start, n)
		case piece == "argument_list":
			n = r.node(Call, "", start, append([]*Node{n}, r.arguments(r.take())...)...)
		case piece == "generator_expression":
			n = r.node(Call, "", start, n, r.display(r.take()))
		case piece == "subscript":
			n = r.node(Subscript, "", start, n, r.index(r.take()))
		default:
			return n
		}
	}
}
