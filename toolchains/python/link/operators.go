package link

import "axbuild/toolchains/python/syntax"

// The special methods that constructs may call on their operands.
const (
	truthMethods     words = " __bool__ __len__ "
	iterationMethods words = " __iter__ __next__ __getitem__ __len__ "
	formatMethods    words = " __format__ __str__ __repr__ "
	equalityMethods  words = " __eq__ __ne__ __hash__ "
	orderMethods     words = " __lt__ __le__ __gt__ __ge__ __eq__ "
	numberMethods    words = " __int__ __float__ __index__ __abs__ __round__ __trunc__ __floor__ __ceil__ "
	// libraryMethods are all that a library function may call on its arguments.
	libraryMethods = truthMethods + iterationMethods + formatMethods + equalityMethods + orderMethods + numberMethods +
		" __add__ __radd__ __reversed__ __call__ __divmod__ __pow__ __bytes__ __contains__ __copy__ __deepcopy__ "
)

// truthOf gives the special methods that a test of an expression's truth may call.
func truthOf(n *syntax.Node) words {
	if isKind(n, syntax.Name, syntax.Ref, syntax.Attribute, syntax.Subscript, syntax.Call, syntax.Result, syntax.Old, syntax.Where, syntax.Binary) {
		return truthMethods
	}
	return ""
}

// implicitCalls gives the special methods that a node may call on its kids, or on what is inside those.
func implicitCalls(n *syntax.Node) words {
	switch n.Kind {
	case syntax.Binary:
		name := operatorName(n.Text)
		return words(" __"+name+"__ __r"+name+"__ ") + remainderFormats(n.Text)
	case syntax.AugAssign:
		name := operatorName(n.Text)
		return words(" __i"+name+"__ __"+name+"__ __r"+name+"__ ") + remainderFormats(n.Text)
	case syntax.Unary:
		return unaryMethods(n)
	case syntax.Compare:
		var methods words
		for _, comparand := range n.Kids[1:] {
			methods += comparisonMethods(comparand.Text)
		}
		return methods
	case syntax.BoolOp, syntax.Implies, syntax.Iff:
		return truthOf(n.Kids[0]) + truthOf(n.Kids[1])
	case syntax.IfExp, syntax.Forall, syntax.Exists:
		return truthOf(n.Kids[0])
	case syntax.CompFor, syntax.Starred:
		return iterationMethods + truthOf(kid(n, 2))
	case syntax.Subscript:
		return " __getitem__ __index__ __missing__ __hash__ __eq__ "
	case syntax.Slice:
		return " __index__ "
	case syntax.Format:
		return formatMethods
	case syntax.Set, syntax.Dict, syntax.SetComp, syntax.DictComp:
		return equalityMethods
	case syntax.Call:
		return calleeMethods(n.Kids[0])
	default:
		return ""
	}
}

func remainderFormats(operator string) words {
	if operator == "%" {
		return formatMethods
	}
	return ""
}

func operatorName(operator string) string {
	for _, pair := range [...][2]string{
		{"+", "add"}, {"-", "sub"}, {"*", "mul"}, {"/", "truediv"}, {"//", "floordiv"}, {"%", "mod"}, {"**", "pow"},
		{"&", "and"}, {"|", "or"}, {"^", "xor"}, {"<<", "lshift"}, {">>", "rshift"},
	} {
		if pair[0] == operator {
			return pair[1]
		}
	}
	return "matmul"
}

func unaryMethods(n *syntax.Node) words {
	switch n.Text {
	case "-":
		return " __neg__ "
	case "+":
		return " __pos__ "
	case "~":
		return " __invert__ "
	}
	return truthOf(n.Kids[0])
}

func comparisonMethods(operator string) words {
	switch operator {
	case "is", "is not":
		return ""
	case "==", "!=":
		return " __eq__ __ne__ "
	case "in", "not in":
		return " __contains__ " + equalityMethods + iterationMethods
	}
	return orderMethods
}

// calleeMethods gives the special methods that a call may call on its arguments, or on the callee.
func calleeMethods(callee *syntax.Node) words {
	builtin := builtinOf(callee)
	switch {
	case words(" isinstance issubclass id type callable super hasattr ").has(builtin), symbolOf(callee) == "typing.cast":
		return ""
	case builtin == "len":
		return " __len__ "
	case words(" bool all any ").has(builtin):
		return truthMethods + iterationMethods
	case words(" str repr format print ascii ").has(builtin):
		return formatMethods
	case words(" int float abs round range ").has(builtin):
		return numberMethods
	case words(" list tuple enumerate zip iter next reversed ").has(builtin):
		return iterationMethods + " __reversed__ "
	case words(" sorted min max ").has(builtin):
		return iterationMethods + orderMethods
	case builtin == "sum":
		return iterationMethods + " __add__ __radd__ "
	case builtin == "hash":
		return " __hash__ "
	case callee.Kind == syntax.Ref && fileOf(callee.Text) == "":
		return libraryMethods
	case callee.Kind == syntax.Attribute:
		return containerMethodCalls(callee.Text)
	}
	return " __call__ "
}

// containerMethodCalls gives the special methods that a method of a builtin class, or of a logger, may call.
func containerMethodCalls(name string) words {
	switch {
	case words(" append insert clear copy reverse keys values items popitem ").has(name):
		return ""
	case name == "sort":
		return orderMethods
	case words(" format debug info warning error exception critical log ").has(name):
		return formatMethods + numberMethods
	}
	return equalityMethods + iterationMethods + " __call__ "
}
