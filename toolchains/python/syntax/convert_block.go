package syntax

import "strings"

func (c *converter) module() *Node {
	root := c.file.Node(Block, "", rangeOf(0, len(c.file.Text)))
	if len(c.tree) > 0 {
		c.statements(root, 0)
	}
	c.takeComments(root, int32(len(c.file.Text)), nil)
	return root
}

// suite reads a colon and the block after it.
func (r *run) suite() *Node {
	r.expect(":")
	colon := r.last
	if r.piece() != "block" {
		r.fail()
	}
	b := r.take()
	block := r.file.Node(Block, "", r.rangeOf(b))
	r.takeComments(block, r.tokens[colon].Start, func(comment *Comment) bool {
		comment.Inline = true
		return true
	})
	r.statements(block, b)

	next := int32(len(r.file.Text))
	if int(r.last)+1 < len(r.tokens) {
		next = r.tokens[r.last+1].Start
	}
	r.takeComments(block, next, func(comment *Comment) bool {
		first := r.firstToken(b)
		return comment.Inline || first.level > 0 && comment.column >= r.column(first)
	})
	return block
}

// column gives the indentation of a token that starts a line.
func (c *converter) column(t *token) int {
	before := c.file.Text[:t.Start]
	return Indentation(before[strings.LastIndexByte(before, '\n')+1:])
}

func (c *converter) statements(block *Node, b int32) {
	for child := b + 1; child < c.tree[b].next; child = c.tree[child].next {
		if c.firstToken(child).is(";") {
			continue
		}
		c.takeComments(block, c.headerStart(child), nil)
		block.Kids = append(block.Kids, c.statement(child))
	}
}

// headerStart gives the offset of a statement, or of what follows its decorators.
func (c *converter) headerStart(b int32) int32 {
	if c.kind(b) == "decorated_definition" {
		for b++; c.kind(b) == "decorator"; {
			b = c.tree[b].next
		}
	}
	return c.firstToken(b).Start
}

// takeComments gives a block the comments before an offset, for as long as it wants them.
func (c *converter) takeComments(block *Node, before int32, wants func(*Comment) bool) {
	for ; len(c.comments) > 0 && c.comments[0].Start < before; c.comments = c.comments[1:] {
		comment := &c.comments[0]
		if wants != nil && !wants(comment) {
			return
		}
		comment.Before = len(block.Kids)
		c.file.comments[block] = append(c.file.comments[block], *comment)
	}
}

// openLine opens a statement or a clause of one. Tree-sitter passes over a line
// break where it cannot end a statement, so this makes sure that there is none
// before the first block.
func (c *converter) openLine(b int32) run {
	if c.isLeaf(b) {
		unexpected(c.firstToken(b))
	}
	r := c.open(b)
	last := c.tree[b].last
	for _, piece := range r.rest {
		if c.kind(piece) == "block" {
			last = c.tree[piece].first - 1
			break
		}
	}
	for i := c.tree[b].first; i < last; i++ {
		if c.tokens[i+1].level > 0 {
			unfinished(&c.tokens[i])
		}
	}
	return r
}
