package syntax

func (f *File) atom(t *token) *Node {
	switch {
	case t.kind == nameToken:
		return f.Node(Name, t.text, t.Range)
	case t.kind == numberToken:
		return f.Node(t.number, t.text, t.Range)
	case t.kind == stringToken:
		return t.string.node(f, t.Range)
	case t.is("True"):
		return f.Node(True, "", t.Range)
	case t.is("False"):
		return f.Node(False, "", t.Range)
	case t.is("None"):
		return f.Node(None, "", t.Range)
	case !t.is("..."):
		unexpected(t)
	}
	return f.Node(Ellipsis, "", t.Range)
}

// display converts an atom or something in brackets.
func (c *converter) display(b int32) *Node {
	if c.isLeaf(b) {
		return c.file.atom(c.firstToken(b))
	}
	r := c.open(b)
	switch c.kind(b) {
	case "parenthesized_expression", "tuple", "tuple_pattern":
		return r.parenthesized()
	case "list", "list_pattern":
		return r.sequence(List, (*run).element)
	case "set":
		return r.sequence(Set, (*run).element)
	case "dictionary":
		return r.sequence(Dict, (*run).entry)
	case "list_comprehension":
		return r.comprehension(ListComp, (*run).named)
	case "set_comprehension":
		return r.comprehension(SetComp, (*run).named)
	case "dictionary_comprehension":
		return r.comprehension(DictComp, (*run).pair)
	case "generator_expression":
		if t := r.token(1); t != nil && t.kind == quantifierToken {
			return r.quantifier()
		}
		return r.comprehension(Generator, (*run).named)
	}
	unexpected(c.firstToken(b))
	return nil
}

func (r *run) sequence(kind Kind, read func(*run) *Node) *Node {
	start := r.here()
	elements, _ := r.enclosed(read)
	return r.node(kind, "", start, elements...)
}

func (r *run) parenthesized() *Node {
	start := r.here()
	if r.symbol(1) == "yield" {
		r.take()
		value := r.values()
		r.closeBracket()
		return value
	}
	elements, comma := r.enclosed((*run).element)
	if comma || len(elements) == 0 {
		return r.node(Tuple, "", start, elements...)
	}
	if elements[0].Kind == Starred {
		fail(r.file.Range(elements[0]), misplacedStar)
	}
	return elements[0]
}

func (r *run) entry() *Node {
	if start := r.here(); r.accept("**") {
		return r.node(DoubleStarred, "", start, r.bitOr())
	}
	return r.pair()
}

func (r *run) pair() *Node {
	start, key := r.here(), r.expression()
	r.expect(":")
	return r.node(Pair, "", start, key, r.expression())
}

func (r *run) comprehension(kind Kind, read func(*run) *Node) *Node {
	start := r.here()
	r.take()
	kids := []*Node{read(r)}
	return r.node(kind, "", start, append(kids, r.binders()...)...)
}

func (r *run) binders() []*Node {
	var binders []*Node
	for len(r.rest) > 1 {
		start, async := r.here(), r.async()
		r.expect("for")
		kids := []*Node{r.oneOrMany(Tuple, (*run).target)}
		for r.expect("in"); len(kids) == 1 || r.accept("if"); {
			kids = append(kids, r.operation(bindsOr))
		}
		binders = append(binders, r.node(CompFor, async, start, kids...))
	}
	r.closeBracket()
	return binders
}

func (r *run) async() string {
	if r.accept("async") {
		return "async"
	}
	return ""
}

// quantifier undoes spellQuantifiers.
func (r *run) quantifier() *Node {
	start, kind := r.here(), Forall
	if r.take(); r.firstToken(r.take()).text == "exists" {
		kind = Exists
	}
	binders := r.binders()
	last := binders[len(binders)-1]
	body := last.Kids[len(last.Kids)-1]
	last.Kids = last.Kids[:len(last.Kids)-1]
	if body.Kind == Tuple {
		fail(r.file.Range(body), "the quantifier needs a condition after ::")
	}
	return r.node(kind, "", start, append([]*Node{body}, binders...)...)
}

func (c *converter) arguments(b int32) []*Node {
	r := c.open(b)
	arguments, _ := r.enclosed((*run).argument)
	return arguments
}

func (r *run) argument() *Node {
	switch start := r.here(); {
	case r.accept("*"):
		return r.node(Starred, "", start, r.expression())
	case r.accept("**"):
		return r.node(DoubleStarred, "", start, r.expression())
	}
	return r.keywordOr((*run).expression, (*run).named)
}

func (r *run) keywordOr(value, positional func(*run) *Node) *Node {
	if r.symbol(1) != "=" {
		return positional(r)
	}
	start, name := r.here(), r.identifier()
	r.take()
	return r.node(Keyword, name, start, value(r))
}

func (c *converter) index(b int32) *Node {
	r := c.openTrailer(b)
	r.take()
	start := r.here()
	var items []*Node
	comma := false
	for more := true; more && len(r.rest) > 1; comma = comma || more {
		items = append(items, r.slice())
		more = r.accept(",")
	}
	index := items[0]
	if comma || index.Kind == Starred {
		index = r.node(Tuple, "", start, items...)
	}
	r.closeBracket()
	return index
}

func (r *run) slice() *Node {
	start := r.here()
	if r.accept("*") {
		return r.node(Starred, "", start, r.expression())
	}
	if r.symbol(1) == ":=" {
		return r.named()
	}
	lower := r.bound()
	if !r.accept(":") {
		return lower
	}
	return r.node(Slice, "", start, lower, r.bound(), r.after(":", (*run).bound))
}

func (r *run) bound() *Node {
	if symbol := r.symbol(0); symbol == ":" || symbol == "," || symbol == "]" {
		return nil
	}
	return r.expression()
}
