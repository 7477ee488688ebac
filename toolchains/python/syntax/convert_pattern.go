package syntax

func (r *run) matchStatement() *Node {
	start := r.here()
	r.take()
	if t := r.token(0); t != nil && t.Start == t.End {
		r.take() // the scanner put it there
	}
	kids := []*Node{r.oneOrMany(Tuple, (*run).element)}
	r.expect(":")
	cases := r.take()
	for b := cases + 1; b < r.tree[cases].next; b = r.tree[b].next {
		clause := r.openLine(b)
		kids = append(kids, clause.finish(clause.matchCase()))
	}
	return r.node(Match, "", start, kids...)
}

func (r *run) matchCase() *Node {
	start := r.here()
	r.expect("case")
	pattern := r.oneOrMany(MatchSequence, (*run).sequenceItem)
	if pattern.Kind == MatchStar {
		fail(r.file.Range(pattern), misplacedStar)
	}
	return r.node(Case, "", start, pattern, r.after("if", (*run).named), r.suite())
}

func (r *run) sequenceItem() *Node {
	if start := r.here(); r.accept("*") {
		return r.node(MatchStar, "", start, r.capture())
	}
	return r.pattern()
}

// capture gives nil for the wildcard.
func (r *run) capture() *Node {
	if name := r.name(); name.Text != "_" {
		return name
	}
	return nil
}

func (r *run) namedCapture() *Node {
	name := r.capture()
	if name == nil {
		unexpected(&r.tokens[r.last])
	}
	return name
}

func (r *run) pattern() *Node {
	start := r.here()
	choices := []*Node{r.closedPattern()}
	for r.accept("|") {
		choices = append(choices, r.closedPattern())
	}
	pattern := choices[0]
	if len(choices) > 1 {
		pattern = r.node(MatchOr, "", start, choices...)
	}
	if r.accept("as") {
		return r.node(MatchAs, "", start, pattern, r.namedCapture())
	}
	return pattern
}

func (r *run) closedPattern() *Node {
	if r.piece() != "" {
		inner := r.open(r.take())
		return inner.bracketedPattern()
	}
	start := r.here()
	value := r.operation(bindsSum)
	switch {
	case r.piece() == "class_pattern":
		inner := r.openTrailer(r.take())
		arguments, _ := inner.enclosed(func(r *run) *Node { return r.keywordOr((*run).pattern, (*run).pattern) })
		return r.node(MatchClass, "", start, append([]*Node{value}, arguments...)...)
	case value.Kind == Name && value.Text == "_":
		return r.node(MatchAs, "", start, nil, nil)
	case value.Kind == Name:
		return r.node(MatchAs, "", start, nil, value)
	case !isValuePattern(value):
		fail(r.file.Range(value), "a pattern can match only a literal or a dotted name")
	}
	return value
}

func isValuePattern(n *Node) bool {
	switch n.Kind {
	case Unary:
		return n.Kids[0].Kind >= Int && n.Kids[0].Kind <= Complex
	case Binary:
		return isValuePattern(n.Kids[0]) && n.Kids[1].Kind == Complex
	}
	return n.Kind != Name && n.Kind != FString
}

func (r *run) bracketedPattern() *Node {
	start, bracket := r.here(), r.symbol(0)
	if bracket == "{" {
		return r.mappingPattern()
	}
	items, comma := r.enclosed((*run).sequenceItem)
	if bracket == "[" || comma || len(items) == 0 {
		return r.node(MatchSequence, "", start, items...)
	}
	if items[0].Kind == MatchStar {
		fail(r.file.Range(items[0]), misplacedStar)
	}
	return items[0]
}

func (r *run) mappingPattern() *Node {
	start := r.here()
	var rest *Node
	entries, _ := r.enclosed(func(r *run) *Node {
		if rest != nil {
			r.fail()
		}
		if rest = r.after("**", (*run).namedCapture); rest != nil {
			return rest
		}
		at, key := r.here(), r.closedPattern()
		if key.Kind >= MatchAs {
			fail(r.file.Range(key), "a key in a pattern must be a literal or a dotted name")
		}
		r.expect(":")
		return r.node(Pair, "", at, key, r.pattern())
	})
	if rest != nil {
		entries = entries[:len(entries)-1]
	}
	return r.node(MatchMapping, "", start, append([]*Node{rest}, entries...)...)
}
