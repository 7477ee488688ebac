package syntax

// #include <stdlib.h>
// #include "treesitter.h"
import "C"

import (
	"bytes"
	"slices"
	"sync"
	"unsafe"

	treesitter "github.com/tree-sitter/go-tree-sitter"
	python "github.com/tree-sitter/tree-sitter-python/bindings/go"
)

// A branch is a node of tree-sitter's tree, which is listed parents first.
type branch struct {
	symbol uint16
	// next is the index just past its descendants.
	next int32
	// first and last are the indexes of its tokens.
	first, last int32
}

type grammar struct {
	language unsafe.Pointer
	symbols  []string
}

var loadGrammar = sync.OnceValue(func() grammar {
	C.axbuild_use_c_allocator()
	g := grammar{language: python.Language()}
	language := treesitter.NewLanguage(g.language)
	for symbol := range language.NodeKindCount() {
		g.symbols = append(g.symbols, language.NodeKindForId(uint16(symbol)))
	}
	return g
})

// parseOutline finds the tree whose leaves are the tokens.
func parseOutline(tokens []token, text []byte, offsets []uint32) []branch {
	flat := C.axbuild_parse(loadGrammar().language, (*C.char)(unsafe.Pointer(&text[0])), C.uint32_t(len(text)))
	if flat.nodes == nil {
		failAfter(tokens, offsets, offsetOf(text, int(flat.error_row), int(flat.error_column)))
	}
	defer C.free(unsafe.Pointer(flat.nodes))
	nodes := slices.DeleteFunc(unsafe.Slice(flat.nodes, flat.count), func(node C.FlatNode) bool {
		return int(node.start) < len(text) && text[node.start] == ';' && !isTokenAt(offsets, uint32(node.start))
	})
	tree := make([]branch, len(nodes))
	open := make([]int, 0, 32)
	leaves := int32(0)
	for i, node := range nodes {
		tree[i] = branch{symbol: uint16(node.symbol), first: leaves}
		open = append(open, i)
		nextDepth := 0
		if i+1 < len(nodes) {
			nextDepth = int(nodes[i+1].depth)
		}
		if nextDepth >= len(open) {
			if nextDepth > MaxDepth {
				failTooDeep(tokens[min(int(leaves), len(tokens)-1)].Range)
			}
			continue
		}
		if int(leaves) == len(tokens) || offsets[leaves] != uint32(node.start) {
			failAfter(tokens, offsets, uint32(node.start))
		}
		for _, closed := range open[nextDepth:] {
			tree[closed].next, tree[closed].last = int32(i+1), leaves
		}
		open, leaves = open[:nextDepth], leaves+1
	}
	if int(leaves) < len(tokens) {
		unexpected(&tokens[leaves])
	}
	return tree
}

func isTokenAt(offsets []uint32, offset uint32) bool {
	_, found := slices.BinarySearch(offsets, offset)
	return found
}

func offsetOf(text []byte, row, column int) uint32 {
	rest := text
	for range row {
		_, rest, _ = bytes.Cut(rest, []byte("\n"))
	}
	return uint32(len(text) - len(rest) + column)
}

// failAfter blames the first token at or after an offset of the outline.
func failAfter(tokens []token, offsets []uint32, offset uint32) {
	i, _ := slices.BinarySearch(offsets, offset)
	if i == len(tokens) {
		unfinished(&tokens[i-1])
	}
	if i > 0 && tokens[i].level > 0 && !continuesStatement(&tokens[i]) && !tokens[i-1].is(":") {
		unfinished(&tokens[i-1])
	}
	unexpected(&tokens[i])
}

func continuesStatement(t *token) bool {
	return t.is("elif") || t.is("else") || t.is("except") || t.is("finally")
}

func unfinished(last *token) {
	fail(last.Range, "invalid syntax: something is missing after %s", last.describe())
}

func unexpected(t *token) {
	if t.Start == t.End {
		fail(t.Range, "invalid syntax: the expression is not finished")
	}
	fail(t.Range, "invalid syntax: %s is not expected here", t.describe())
}

func (t *token) describe() string {
	if t.kind == stringToken {
		return "a string"
	}
	return "`" + t.text + "`"
}
