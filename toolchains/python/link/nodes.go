package link

import (
	"maps"
	"slices"
	"strings"

	"axbuild/toolchains/python/syntax"
)

// kid gives a node's i-th kid, or nil.
func kid(n *syntax.Node, i int) *syntax.Node {
	if n == nil || i >= len(n.Kids) {
		return nil
	}
	return n.Kids[i]
}

func isKind(n *syntax.Node, kinds ...syntax.Kind) bool {
	return n != nil && slices.Contains(kinds, n.Kind)
}

// symbolOf gives the symbol that a node refers to, or "".
func symbolOf(n *syntax.Node) string {
	if !isKind(n, syntax.Ref) {
		return ""
	}
	return n.Text
}

// headOf gives the symbol that a node refers to, calls or subscripts, or "".
func headOf(n *syntax.Node) string {
	if isKind(n, syntax.Call, syntax.Subscript) {
		n = n.Kids[0]
	}
	return symbolOf(n)
}

// builtinOf gives the name of the builtin that a node refers to, or "".
func builtinOf(n *syntax.Node) string {
	symbol := strings.TrimPrefix(symbolOf(n), Stdlib)
	for _, prefix := range []string{"builtins.pyi::", "builtins."} {
		if name, ok := strings.CutPrefix(symbol, prefix); ok {
			return name
		}
	}
	return ""
}

func ref(symbol string) *syntax.Node { return syntax.New(syntax.Ref, symbol) }

// replace makes a node that stands for the same source text as another.
func replace(n *syntax.Node, kind syntax.Kind, text string, kids ...*syntax.Node) *syntax.Node {
	return &syntax.Node{Kind: kind, ID: n.ID, Text: text, Kids: kids}
}

// mapKids changes each kid that is present. It copies the node only if one differs.
func mapKids(n *syntax.Node, change func(i int, kid *syntax.Node) *syntax.Node) *syntax.Node {
	result := n
	for i, old := range n.Kids {
		if old == nil {
			continue
		}
		if changed := change(i, old); changed != old {
			if result == n {
				result = replace(n, n.Kind, n.Text, slices.Clone(n.Kids)...)
			}
			result.Kids[i] = changed
		}
	}
	return result
}

// renumber gives a copy of a tree in which every node has one ID.
func renumber(n *syntax.Node, id int32) *syntax.Node {
	if n == nil {
		return nil
	}
	return syntax.Renumber(n, func(int32) int32 { return id })
}

// findNode gives the first node of a tree that passes the test, or nil.
func findNode(root *syntax.Node, test func(*syntax.Node) bool) (found *syntax.Node) {
	syntax.Walk(root, func(n *syntax.Node) bool {
		if found == nil && test(n) {
			found = n
		}
		return found == nil
	})
	return found
}

func contains(root *syntax.Node, kind syntax.Kind) bool {
	return findNode(root, func(n *syntax.Node) bool { return n.Kind == kind }) != nil
}

// declaredGlobal gives the names in the `global` statements of one scope.
func declaredGlobal(body *syntax.Node) (names map[string]bool) {
	syntax.WalkScope(body, func(n *syntax.Node) {
		if n.Kind != syntax.Global {
			return
		}
		if names == nil {
			names = map[string]bool{}
		}
		for _, name := range n.Kids {
			names[name.Text] = true
		}
	})
	return names
}

// bodyOf gives the block of a def or class statement.
func bodyOf(n *syntax.Node) *syntax.Node {
	if n.Kind == syntax.ClassDef {
		return n.Kids[1]
	}
	return n.Kids[2]
}

// rootOf gives the start of an attribute chain.
func rootOf(n *syntax.Node) *syntax.Node {
	for n.Kind == syntax.Attribute {
		n = n.Kids[0]
	}
	return n
}

// keyword gives the value of a keyword among arguments, or nil.
func keyword(arguments []*syntax.Node, name string) *syntax.Node {
	for _, argument := range arguments {
		if argument.Kind == syntax.Keyword && argument.Text == name {
			return argument.Kids[0]
		}
	}
	return nil
}

func isFlatSequence(n *syntax.Node) bool {
	return isKind(n, syntax.Tuple, syntax.List) &&
		!slices.ContainsFunc(n.Kids, func(kid *syntax.Node) bool { return kid.Kind == syntax.Starred })
}

func isDisplay(n *syntax.Node) bool {
	return isKind(n, syntax.List, syntax.Set, syntax.Dict, syntax.ListComp, syntax.SetComp, syntax.DictComp)
}

func isScalarLiteral(n *syntax.Node) bool { return n.Kind == syntax.None || evidentClass(n) != "" }

// evidentClass names the builtin class of a number, string or truth value as written, or is "".
func evidentClass(n *syntax.Node) string {
	if n.Kind == syntax.Unary && n.Text == "-" && isKind(n.Kids[0], syntax.Int, syntax.Float) {
		n = n.Kids[0]
	}
	switch n.Kind {
	case syntax.Int:
		return "int"
	case syntax.Float:
		return "float"
	case syntax.Str, syntax.FString:
		return "str"
	case syntax.Bytes:
		return "bytes"
	case syntax.True, syntax.False:
		return "bool"
	default:
		return ""
	}
}

func isSpecial(name string) bool {
	return len(name) > 4 && strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

func isConstructor(name string) bool { return name == "__init__" || name == "__post_init__" }

// sortedSet sorts names in place and drops the repeats.
func sortedSet(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func inSorted(names []string, name string) bool {
	_, found := slices.BinarySearch(names, name)
	return found
}

// words is a set of names written with a space on each side of each. Unlike a
// map it costs nothing when the program starts.
type words string

func (w words) has(name string) bool {
	return name != "" && strings.Contains(string(w), " "+name+" ")
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}
