package syntax

// A converter makes nodes of tree-sitter's tree.
type converter struct {
	file    *File
	tokens  []token
	tree    []branch
	symbols []string
	// comments holds those that no block has taken yet.
	comments []Comment
	// pieces is the store that runs are cut from.
	pieces []int32
}

func newConverter(f *File, tokens []token, comments []Comment) *converter {
	c := &converter{file: f, tokens: tokens, comments: comments}
	if len(tokens) > 0 {
		c.tree, c.symbols = structure(tokens), loadGrammar().symbols
		c.pieces = make([]int32, 0, len(c.tree))
	}
	return c
}

// expression reads tokens that stand as if in brackets.
func (f *File) expression(tokens []token) *Node {
	first, last := tokens[0], tokens[len(tokens)-1]
	if len(tokens) == 1 && first.kind != symbolToken {
		return f.atom(&first)
	}
	// The sign spares tree-sitter from also trying the brackets as a target.
	start := Range{first.Start, first.Start}
	bracketed := append(make([]token, 0, len(tokens)+3), token{text: "-", Range: start}, token{text: "(", Range: start})
	bracketed = append(append(bracketed, tokens...), token{text: ")", Range: Range{last.End, last.End}})
	const brackets = 4 // after the module, its statement, the negation and its sign
	return newConverter(f, bracketed, nil).display(brackets)
}

func (c *converter) kind(b int32) string { return c.symbols[c.tree[b].symbol] }

func (c *converter) isLeaf(b int32) bool { return c.tree[b].next == b+1 }

func (c *converter) firstToken(b int32) *token { return &c.tokens[c.tree[b].first] }

func (c *converter) rangeOf(b int32) Range {
	return Range{c.firstToken(b).Start, c.tokens[c.tree[b].last].End}
}

// A run is the content of one branch: its tokens, and its statements, blocks
// and bracketed parts, each as one piece.
//
// How tree-sitter groups the operators between those pieces is thrown away,
// because it is not always Python's way. It reads `a & b ^ c` as `a & (b ^ c)`,
// `x := a if c else b` as `(x := a) if c else b`, and `*a.b` as `(*a).b`.
type run struct {
	*converter
	rest []int32
	// last is the index of the last token taken.
	last int32
}

func (c *converter) open(b int32) run { return c.openFrom(b, b+1) }

// openFrom gives the run of a branch from one of its children on.
func (c *converter) openFrom(b, child int32) run {
	start := len(c.pieces)
	c.gather(child, c.tree[b].next)
	return run{converter: c, rest: c.pieces[start:], last: c.tree[child].first}
}

func (c *converter) gather(from, to int32) {
	for b := from; b < to; b = c.tree[b].next {
		switch kind := c.kind(b); {
		case c.isLeaf(b) || isPiece(kind):
			c.pieces = append(c.pieces, b)
		case kind == "subscript" || kind == "class_pattern":
			// The branch stands for its brackets, after what they follow.
			c.gather(b+1, c.tree[b+1].next)
			c.pieces = append(c.pieces, b)
		default:
			c.gather(b+1, c.tree[b].next)
		}
	}
}

// openTrailer gives the run of the brackets of a subscript or a class pattern.
func (c *converter) openTrailer(b int32) run { return c.openFrom(b, c.tree[b+1].next) }

func isPiece(kind string) bool {
	switch kind {
	case "block", "decorator", "function_definition", "class_definition", "elif_clause", "else_clause",
		"except_clause", "finally_clause", "parameters", "lambda_parameters", "type_parameter",
		"argument_list", "parenthesized_expression", "parenthesized_list_splat", "tuple", "tuple_pattern",
		"list", "list_pattern", "set", "dictionary", "dict_pattern", "generator_expression",
		"list_comprehension", "set_comprehension", "dictionary_comprehension":
		return true
	}
	return false
}

// token gives the piece that is so far ahead, if it is a single token.
func (r *run) token(ahead int) *token {
	if ahead < len(r.rest) && r.isLeaf(r.rest[ahead]) {
		return r.firstToken(r.rest[ahead])
	}
	return nil
}

// symbol gives the operator or keyword that is so far ahead, or "".
func (r *run) symbol(ahead int) string {
	if t := r.token(ahead); t != nil && t.kind == symbolToken {
		return t.text
	}
	return ""
}

// piece gives the kind of the next piece, or "" if it is a token or there is none.
func (r *run) piece() string {
	if len(r.rest) == 0 || r.isLeaf(r.rest[0]) {
		return ""
	}
	return r.kind(r.rest[0])
}

func (r *run) take() int32 {
	if len(r.rest) == 0 {
		r.fail()
	}
	b := r.rest[0]
	r.rest, r.last = r.rest[1:], r.tree[b].last
	return b
}

func (r *run) accept(symbol string) bool {
	if r.symbol(0) != symbol {
		return false
	}
	r.take()
	return true
}

func (r *run) expect(symbol string) {
	if !r.accept(symbol) {
		r.fail()
	}
}

func (r *run) fail() {
	if len(r.rest) == 0 {
		unfinished(&r.tokens[r.last])
	}
	unexpected(r.firstToken(r.rest[0]))
}

// finish gives n, and makes sure that it took the whole run.
func (r *run) finish(n *Node) *Node {
	if len(r.rest) > 0 {
		r.fail()
	}
	return n
}

// here gives the offset of the next piece.
func (r *run) here() int32 {
	if len(r.rest) == 0 {
		return r.tokens[r.last].End
	}
	return r.firstToken(r.rest[0]).Start
}

// node makes a node that reaches from start to the last piece taken.
func (r *run) node(kind Kind, text string, start int32, kids ...*Node) *Node {
	return r.file.Node(kind, text, Range{start, max(start, r.tokens[r.last].End)}, kids...)
}

func (r *run) identifier() string {
	t := r.token(0)
	if t == nil || t.kind != nameToken {
		r.fail()
	}
	r.take()
	return t.text
}

func (r *run) name() *Node {
	start := r.here()
	return r.node(Name, r.identifier(), start)
}

// after reads an optional part that starts with a symbol.
func (r *run) after(symbol string, read func(*run) *Node) *Node {
	if r.accept(symbol) {
		return read(r)
	}
	return nil
}

// endsList reports whether what follows a comma is no further element.
func (r *run) endsList() bool {
	switch symbol := r.symbol(0); symbol {
	case ")", "]", "}", "=", ":", "in", "if":
		return true
	default:
		return len(r.rest) == 0 || isAugmented(symbol)
	}
}

// list reads elements with commas between them, and says whether it saw a comma.
func (r *run) list(read func(*run) *Node) (elements []*Node, comma bool) {
	for !r.endsList() {
		if elements = append(elements, read(r)); !r.accept(",") {
			break
		}
		comma = true
	}
	return elements, comma
}

// enclosed reads a list that makes up a whole run, brackets and all.
func (r *run) enclosed(read func(*run) *Node) (elements []*Node, comma bool) {
	r.take()
	elements, comma = r.list(read)
	r.closeBracket()
	return elements, comma
}

func (r *run) closeBracket() {
	if len(r.rest) != 1 {
		r.fail()
	}
	r.take()
}

// oneOrMany reads one element, or else a sequence of the given kind with no brackets.
func (r *run) oneOrMany(kind Kind, read func(*run) *Node) *Node {
	start, first := r.here(), read(r)
	if !r.accept(",") {
		return first
	}
	rest, _ := r.list(read)
	return r.node(kind, "", start, append([]*Node{first}, rest...)...)
}
