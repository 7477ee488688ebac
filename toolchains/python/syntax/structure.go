package syntax

import "sync"

// mostRemembered bounds the branches that are kept for later, at 16 bytes each.
const mostRemembered = 1 << 19

// shapes remembers trees by outline. Clauses and imports come in few shapes,
// and an editor sends a file again when one statement has changed.
var shapes struct {
	sync.Mutex
	trees    map[string][]branch
	branches int
}

// structure finds the tree whose leaves are the tokens, one top-level statement at a time. It must not be changed.
func structure(tokens []token) []branch {
	if statementEnd(tokens, 0) == len(tokens) {
		return shapeOf(tokens)
	}
	tree := make([]branch, 1, 2*len(tokens))
	for start := 0; start < len(tokens); {
		end := statementEnd(tokens, start)
		part := shapeOf(tokens[start:end])
		tree[0].symbol = part[0].symbol
		branches, leaves := int32(len(tree)-1), int32(start)
		for _, b := range part[1:] {
			tree = append(tree, branch{b.symbol, b.next + branches, b.first + leaves, b.last + leaves})
		}
		start = end
	}
	tree[0].next, tree[0].last = int32(len(tree)), int32(len(tokens)-1)
	return tree
}

func statementEnd(tokens []token, start int) int {
	decorated := tokens[start].is("@")
	for i := start + 1; i < len(tokens); i++ {
		if t := &tokens[i]; t.level == 1 {
			if !decorated && !continuesStatement(t) {
				return i
			}
			decorated = t.is("@")
		}
	}
	return len(tokens)
}

func shapeOf(tokens []token) []branch {
	text, offsets := outline(tokens)
	shapes.Lock()
	tree := shapes.trees[string(text)]
	shapes.Unlock()
	if tree != nil {
		return tree
	}
	tree = parseOutline(tokens, text, offsets)
	shapes.Lock()
	defer shapes.Unlock()
	if shapes.trees == nil || shapes.branches > mostRemembered {
		shapes.trees, shapes.branches = map[string][]branch{}, 0
	}
	shapes.trees[string(text)] = tree
	shapes.branches += len(tree)
	return tree
}
