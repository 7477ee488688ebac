package link

import (
	"slices"

	"axbuild/toolchains/python/syntax"
)

// ancestor gives the node that many levels above the one in hand.
func (s *survey) ancestor(levels int) *syntax.Node {
	if levels >= len(s.path) {
		return syntax.New(syntax.Block, "", nil)
	}
	return s.path[len(s.path)-1-levels]
}

func (s *survey) isTarget(levels int) bool {
	for isKind(s.ancestor(levels+1), syntax.Tuple, syntax.List, syntax.Starred) {
		levels++
	}
	n, parent := s.ancestor(levels), s.ancestor(levels+1)
	return slices.Contains(syntax.Targets(parent), n) || parent.Kind == syntax.CompFor && parent.Kids[0] == n
}

// escape takes the node in hand for a container, and gives the depth of the
// outermost part of it that is changed or passed on: 0 for the container, 1 for
// its elements, and so on. It gives bottomless if no part is.
func (s *survey) escape() int {
	for depth, level := 0, 0; ; depth++ {
		n, parent := s.ancestor(level), s.ancestor(level+1)
		switch {
		case parent.Kind == syntax.Subscript && parent.Kids[0] == n && s.isTarget(level+1):
			return depth
		case parent.Kind == syntax.Subscript && parent.Kids[0] == n && parent.Kids[1].Kind != syntax.Slice:
			level++
		case isMethodCall(s.ancestor(level+2), parent) && parent.Text == "get":
			level += 2
		default:
			return min(depth+reach(n, parent, s.ancestor(level+2)), bottomless)
		}
	}
}

func isMethodCall(call, callee *syntax.Node) bool {
	return call.Kind == syntax.Call && call.Kids[0] == callee && callee.Kind == syntax.Attribute
}

// reach is escape for a single construct around the container n.
func reach(n, parent, grandparent *syntax.Node) int {
	const copying words = " keys values items copy union intersection difference symmetric_difference "
	const querying words = " count index issubset issuperset isdisjoint "
	first := parent.Kids[0] == n
	switch {
	case isKind(parent, syntax.Compare, syntax.Comparand, syntax.Format, syntax.ExprStmt),
		isKind(parent, syntax.If, syntax.While, syntax.IfExp, syntax.Assert, syntax.Unary) && first,
		isMethodCall(grandparent, parent) && querying.has(parent.Text):
		return bottomless
	case isKind(parent, syntax.For, syntax.CompFor) && parent.Kids[1] == n,
		isKind(parent, syntax.Starred, syntax.DoubleStarred),
		parent.Kind == syntax.Subscript && first,
		parent.Kind == syntax.Assign && len(parent.Kids) == 2 && isKind(parent.Kids[1], syntax.Tuple, syntax.List),
		parent.Kind == syntax.Binary && slices.ContainsFunc(parent.Kids, isLiteral),
		isMethodCall(grandparent, parent) && copying.has(parent.Text):
		return 1
	case parent.Kind == syntax.Call && !first:
		return argumentReach(n, parent)
	}
	return 0
}

// isLiteral reports whether an operand is evidently of a builtin class, whose operators keep nothing.
func isLiteral(n *syntax.Node) bool {
	return isDisplay(n) || n.Kind == syntax.Tuple || isScalarLiteral(n)
}

func argumentReach(n, call *syntax.Node) int {
	callee := call.Kids[0]
	builtin := builtinOf(callee)
	positional := 0
	for _, argument := range call.Kids[1:] {
		if argument.Kind != syntax.Keyword {
			positional++
		}
	}
	switch {
	case scalarBuiltins.has(builtin) && builtin != "pow" && builtin != "divmod",
		callee.Kind == syntax.Attribute && callee.Kids[0].Kind == syntax.Str:
		return bottomless
	case builtin == "zip", collectingBuiltins.has(builtin) && call.Kids[1] == n && (positional == 1 || builtin == "enumerate"):
		return 1
	}
	return 0
}

// classEscapes takes the node in hand for a class, and reports whether it is passed on.
func (s *survey) classEscapes() bool {
	level := 0
	if parent := s.ancestor(1); parent.Kind == syntax.Subscript && parent.Kids[0] == s.ancestor(0) {
		level++ // a generic class with its arguments
	}
	alone := level
	for isKind(s.ancestor(level+1), syntax.Tuple, syntax.Binary) {
		level++
	}
	n, parent := s.ancestor(level), s.ancestor(level+1)
	first := parent.Kids[0] == n
	switch parent.Kind {
	case syntax.Call:
		const harmless words = " isinstance issubclass super len list sorted repr str hasattr "
		storesTo := words(" setattr delattr vars ").has(builtinOf(parent.Kids[0])) && parent.Kids[1] == n
		return !first && !storesTo && !harmless.has(builtinOf(parent.Kids[0])) && !typeMakers.has(symbolOf(parent.Kids[0])) &&
			(symbolOf(parent.Kids[0]) != "typing.cast" || parent.Kids[1] != n)
	case syntax.Keyword:
		callee := headOf(s.ancestor(level + 2))
		return !typeMakers.has(callee) && (parent.Text != "default_factory" || callee != "dataclasses.field" && callee != "pydantic.Field")
	case syntax.Attribute:
		return level > alone
	case syntax.Subscript:
		return level > alone && first
	case syntax.For, syntax.CompFor:
		return level > alone // the members of an enum, unless it is one of a tuple
	case syntax.Handler, syntax.Raise, syntax.MatchClass, syntax.Compare, syntax.Comparand, syntax.Format, syntax.TypeAlias:
		return false
	default:
		return true
	}
}

// typeMakers use a class only as a type.
const typeMakers words = " typing.TypeVar typing.NewType "

// isCallee reports whether the node in hand is called.
func (s *survey) isCallee() bool {
	return s.ancestor(1).Kind == syntax.Call && s.ancestor(1).Kids[0] == s.ancestor(0)
}
