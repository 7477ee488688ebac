package infer

import (
	"slices"
	"strings"
	"unicode"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// A hazard is a way in which an operation may fail, with a precondition that should rule it out.
type hazard struct {
	site program.Site
	via  int32
	// exception is empty where the class does not matter.
	exception string
	clause    *syntax.Node
}

const (
	indexError    = "IndexError"
	keyError      = "KeyError"
	overflowError = "OverflowError"
	valueError    = "ValueError"
	zeroDivision  = "ZeroDivisionError"
)

// need notes that the code at a node fails unless a condition holds there.
func (r *reader) need(at *syntax.Node, s *state, exception string, condition *syntax.Node) {
	if !known(condition) {
		return
	}
	for _, route := range []route{s.route, s.route.loops()} {
		if clause := route.ensures(condition); known(clause) && clause.Kind != syntax.False {
			r.hazards = append(r.hazards, hazard{program.Site{Symbol: r.symbol, Node: at.ID}, r.via, exception, clause})
		}
	}
}

// loops leaves out the tests, for when one of them was misread or is too long to show.
func (r route) loops() route {
	return slices.DeleteFunc(slices.Clone(r), func(step *syntax.Node) bool { return step.Kind != syntax.CompFor })
}

// guard notes what an operation needs of its evaluated operands. Not knowing their types, it notes all that it might.
func (r *reader) guard(at, n *syntax.Node, s *state) {
	need := func(exception string, condition *syntax.Node) { r.need(at, s, exception, condition) }
	operands := n.Kids
	switch n.Kind {
	case syntax.Subscript:
		if container, key := n.Kids[0], n.Kids[1]; key.Kind != syntax.Slice {
			need(keyError, compare(key, "in", container))
			need(indexError, s.within(container, key))
		} else if step := key.Kids[2]; step != nil {
			need(valueError, nonzero(step))
		}
	case syntax.Binary:
		guardArithmetic(n.Kids[0], n.Text, n.Kids[1], need)
	case syntax.Compare:
		operands = []*syntax.Node{n.Kids[0], n.Kids[1].Kids[0]}
	case syntax.Call:
		if function := n.Kids[0]; function.Kind == syntax.Attribute {
			s.guardMethod(function.Kids[0], function.Text, n.Kids[1:], need)
		} else if len(n.Kids) > 1 {
			r.guardFunction(function, n.Kids[1:], need)
		}
	}
	for _, operand := range operands {
		if operand != nil && r.mayBeNone(operand) {
			need("", compare(operand, "is not", syntax.New(syntax.None, "")))
		}
	}
}

func nonzero(n *syntax.Node) *syntax.Node {
	switch {
	case isBuiltin(n, "len"):
		return compare(n, ">", Number(0))
	case n.Kind == syntax.Binary && n.Text == "-":
		return compare(n.Kids[0], "!=", n.Kids[1])
	case n.Kind == syntax.Binary && n.Text == "+" && n.Kids[1].Kind == syntax.Int:
		return compare(n.Kids[0], "!=", syntax.New(syntax.Unary, "-", n.Kids[1]))
	}
	return compare(n, "!=", Number(0))
}

// within says that an index is in range, from either end.
func (s *state) within(items, at *syntax.Node) *syntax.Node {
	growth := s.growth[syntax.Print(items)]
	if i, ok := constant(at); ok {
		return compare(Length(items), ">", Number(max(i, -i-1)-growth))
	}
	length := plus(Length(items), growth)
	return between(syntax.New(syntax.Unary, "-", length), "<=", at, "<", length)
}

func between(low *syntax.Node, first string, n *syntax.Node, second string, high *syntax.Node) *syntax.Node {
	return syntax.New(syntax.Compare, "", low, syntax.New(syntax.Comparand, first, n), syntax.New(syntax.Comparand, second, high))
}

// fitsFloat also rules out NaN and the infinities, and needs no import.
func fitsFloat(n *syntax.Node) *syntax.Node {
	return compare(builtin("abs", n), "<=", syntax.New(syntax.Float, "1e+308"))
}

type needs func(exception string, condition *syntax.Node)

func guardArithmetic(left *syntax.Node, op string, right *syntax.Node, need needs) {
	switch op {
	case "/", "//", "%":
		need(zeroDivision, nonzero(right))
	case "**":
		need(zeroDivision, either(nonzero(left), compare(right, ">=", Number(0))))
		need("", compare(right, ">=", Number(0)))
		need("", compare(left, ">=", Number(0)))
	case "<<", ">>":
		need(valueError, compare(right, ">=", Number(0)))
	}
	need(overflowError, fitsFloat(left))
	need(overflowError, fitsFloat(right))
}

func (s *state) guardMethod(receiver *syntax.Node, method string, args []*syntax.Node, need needs) {
	switch {
	case len(args) == 0 && strings.HasPrefix(method, "pop"):
		need("", s.within(receiver, Number(0)))
	case len(args) == 0:
	case method == "pop":
		need(keyError, compare(args[0], "in", receiver))
		need(indexError, s.within(receiver, args[0]))
	case method == "remove" || method == "index" || method == "rindex":
		need("", compare(args[0], "in", receiver))
	case strings.HasSuffix(method, "split") || strings.HasSuffix(method, "partition"):
		need(valueError, hasItems(args[0]))
	}
}

func (r *reader) guardFunction(function *syntax.Node, args []*syntax.Node, need needs) {
	first, last := args[0], args[len(args)-1]
	switch strings.TrimPrefix(function.Text, "builtins.") {
	case "min", "max", "next":
		need("", hasItems(first))
	case "divmod":
		need(zeroDivision, nonzero(last))
	case "range", "pow":
		need(valueError, nonzero(last))
	case "ord":
		need("", compare(Length(first), "==", Number(1)))
	case "chr":
		need("", between(Number(0), "<=", first, "<=", Number(unicode.MaxRune)))
	case "zip":
		if len(args) > 2 {
			need(valueError, compare(Length(first), "==", Length(args[1])))
		}
	case "int", "float", "round", "math.floor", "math.ceil", "math.trunc":
		if r.typeOf(first).Mentions(types.Str) {
			return // Which texts are numbers is no clause that a caller would want to prove.
		}
		need("", compare(builtin("abs", first), "<", builtin("float", syntax.New(syntax.Str, "inf"))))
		need(overflowError, fitsFloat(first))
	case "math.asin", "math.acos":
		need(valueError, between(Number(-1), "<=", first, "<=", Number(1)))
	default:
		if strings.HasPrefix(function.Text, "math.") {
			need(valueError, compare(first, ">=", Number(0)))
			need(valueError, compare(first, ">", Number(0)))
			need("", fitsFloat(first))
		}
	}
}
