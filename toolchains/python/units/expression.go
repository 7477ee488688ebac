package units

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"axbuild/toolchains/python/contract"
	"axbuild/toolchains/python/syntax"
)

const comparesWith = "compares %s with %s"

func (c *checker) evalAll(nodes []*syntax.Node) []value {
	values := make([]value, len(nodes))
	for i, n := range nodes {
		values[i] = c.eval(n)
	}
	return values
}

// eval takes nil for an expression that is absent.
func (c *checker) eval(n *syntax.Node) value {
	if n == nil || !c.spend() {
		return value{}
	}
	switch n.Kind {
	case syntax.Name:
		if v, bound := c.locals[n.Text]; bound {
			return v
		}
		return value{} // reading it raises
	case syntax.Ref:
		return c.variable(n).value
	case syntax.Int, syntax.Float, syntax.Complex, syntax.True, syntax.False, syntax.None, syntax.Ellipsis:
		if n.Text == "0" || n.Kind >= syntax.None {
			return value{}
		}
		return plain()
	case syntax.Str, syntax.Bytes, syntax.FString, syntax.Format:
		c.evalAll(n.Kids)
		return value{text: true}
	case syntax.Call:
		return c.call(n)
	case syntax.Attribute:
		return c.attribute(n, c.eval(n.Kids[0]))
	case syntax.Subscript:
		return c.subscript(n)
	}
	return c.operation(n)
}

// variable gives the cell of a module-level name.
func (c *checker) variable(n *syntax.Node) *cell {
	key := site{role: n.Text}
	if c.cells[key] != nil {
		return c.cells[key]
	}
	place := &cell{value: opaque()}
	c.cells[key] = place
	if variable := c.unit.Variables[n.Text]; variable != nil && variable.Value != nil {
		place.value = c.eval(variable.Value)
	} else if variable != nil {
		place.value = c.valueOf(nil, c.typeOf(variable.Type))
	} else if f := c.unit.Functions[n.Text]; f != nil && hasUnits(f) {
		place.value = unfollowed("a function used as a value")
	}
	return place
}

func (c *checker) operation(n *syntax.Node) value {
	switch n.Kind {
	case syntax.Unary:
		if operand := c.eval(n.Kids[0]); n.Text != "not" {
			return number(operand.scalar())
		}
		return plain()
	case syntax.Binary:
		return c.binary(n, c.eval(n.Kids[0]), c.eval(n.Kids[1]))
	case syntax.BoolOp:
		return c.joinAll(c.evalAll(n.Kids)...)
	case syntax.IfExp:
		return c.joinAll(c.evalAll(n.Kids)[1:]...)
	case syntax.Compare:
		return c.compare(n)
	case syntax.Named:
		v := c.eval(n.Kids[1])
		c.assign(n.Kids[0], v)
		return v
	case syntax.Slice:
		c.evalAll(n.Kids)
		return plain()
	case syntax.Starred:
		return c.element(c.eval(n.Kids[0]))
	case syntax.Lambda:
		c.lambda(n, unfollowed("a lambda's parameter"))
		return unfollowed("a lambda")
	}
	return c.display(n)
}

func (c *checker) display(n *syntax.Node) value {
	switch n.Kind {
	case syntax.Tuple:
		if !hasStar(n.Kids) && len(n.Kids) > 0 {
			return c.tuple(n, c.evalAll(n.Kids)...)
		}
		return c.container(n, c.evalAll(n.Kids)...)
	case syntax.List, syntax.Set:
		return c.container(n, c.evalAll(n.Kids)...)
	case syntax.Dict:
		return c.dict(n, n.Kids)
	case syntax.ListComp, syntax.SetComp, syntax.Generator, syntax.DictComp:
		return c.comprehension(n)
	}
	c.unsupported(n, "this expression has no model")
	return value{}
}

// tuple keeps a loop from nesting tuples without end.
func (c *checker) tuple(n *syntax.Node, parts ...value) value {
	if slices.ContainsFunc(parts, func(part value) bool { return slices.ContainsFunc(part.parts, isTuple) }) {
		return c.container(n, unfollowed("tuples nested so deeply"))
	}
	return value{parts: parts}
}

func isTuple(v value) bool { return len(v.parts) > 0 }

func hasStar(nodes []*syntax.Node) bool {
	return slices.ContainsFunc(nodes, func(n *syntax.Node) bool { return n.Kind == syntax.Starred })
}

func (c *checker) dict(n *syntax.Node, entries []*syntax.Node) value {
	dict := value{keys: c.cellAt(n, "{}"), items: c.cellAt(n, "[]")}
	for _, entry := range entries {
		pair := c.evalAll(entry.Kids)
		if entry.Kind == syntax.DoubleStarred {
			pair = []value{c.element(pair[0]), c.item(pair[0])}
		}
		c.widen(dict.keys, pair[0])
		c.widen(dict.items, pair[1])
	}
	return dict
}

func (c *checker) comprehension(n *syntax.Node) value {
	outer := c.locals
	c.locals = maps.Clone(outer)
	for _, binder := range n.Kids[1:] {
		c.assign(binder.Kids[0], c.element(c.eval(binder.Kids[1])))
		c.evalAll(binder.Kids[2:])
	}
	defer func() {
		syntax.Bindings(n, func(name string, _ *syntax.Node) { outer[name] = c.joinAll(outer[name], c.locals[name]) })
		c.locals = outer
	}()
	if n.Kind == syntax.DictComp {
		return c.dict(n, n.Kids[:1])
	}
	return c.container(n, c.eval(n.Kids[0]))
}

func (c *checker) lambda(n *syntax.Node, argument value) value {
	outer := c.locals
	c.locals = maps.Clone(outer)
	defer func() { c.locals = outer }()
	for _, param := range n.Kids[0].Kids {
		c.locals[param.Text] = argument
	}
	return c.eval(n.Kids[1])
}

// binary takes a Binary or an AugAssign.
func (c *checker) binary(n *syntax.Node, left, right value) value {
	switch {
	case left.text && (right.text || n.Text == "%" || n.Text == "*"), right.text && n.Text == "*":
		return value{text: true}
	case left.keys != nil && n.Text == "|":
		return c.joinAll(left, right)
	case n.Text == "*" && (left.items != nil || isTuple(left)):
		return c.container(n, c.item(left))
	case n.Text == "*" && (right.items != nil || isTuple(right)):
		return c.container(n, c.item(right))
	case left.items != nil || isTuple(left):
		return c.container(n, number(c.arithmetic(n, left.scalar(), right.scalar())), stripped(c.item(left)), stripped(c.item(right)))
	}
	return number(c.arithmetic(n, left.scalar(), right.scalar()))
}

// stripped gives a value's structure without its own dimension.
func stripped(v value) value {
	v.dimension = dimension{}
	return v
}

func (c *checker) arithmetic(n *syntax.Node, left, right dimension) dimension {
	switch n.Text {
	case "+":
		return c.require(n, right, left, "adds %s to %s")
	case "-":
		return c.require(n, right, left, "subtracts %s from %s")
	case "%":
		return c.require(n, left, right, "takes the remainder of %s by %s")
	case "*":
		return product(left, right, 1)
	case "/", "//":
		return product(left, right, -1)
	case "**":
		return c.power(n, left, right, n.Kids[1])
	}
	if left.isPlain() && right.isPlain() {
		return either(left, right)
	}
	return unknown("the operator " + n.Text)
}

func (c *checker) power(at *syntax.Node, base, exponent dimension, spelt *syntax.Node) dimension {
	c.require(at, exponent, exactly(nil), "has an exponent of %s where %s is needed")
	if base.isPlain() {
		return either(base, exactly(nil))
	}
	const halves = 2
	times, ok := c.literal(spelt)
	if times *= halves; !ok || math.Abs(times) > contract.MaxPower || times != math.Trunc(times) {
		return unknown("an exponent that is not a small literal")
	}
	return raised(base, int(times), halves)
}

func (c *checker) literal(n *syntax.Node) (float64, bool) {
	if variable := c.unit.Variables[n.Text]; n.Kind == syntax.Ref && variable != nil && variable.Value != nil {
		n = variable.Value
	}
	sign := 1.0
	if n.Kind == syntax.Unary && n.Text == "-" {
		n, sign = n.Kids[0], -1
	}
	parsed, err := strconv.ParseFloat(n.Text, 64)
	return sign * parsed, err == nil && (n.Kind == syntax.Int || n.Kind == syntax.Float)
}

func (c *checker) compare(n *syntax.Node) value {
	left := c.eval(n.Kids[0])
	for _, comparand := range n.Kids[1:] {
		right := c.eval(comparand.Kids[0])
		switch comparand.Text {
		case "is", "is not":
		case "in", "not in":
			c.requireAlike(n, left, c.element(right))
		default:
			c.requireAlike(n, left, right)
		}
		left = right
	}
	return plain()
}

// requireAlike compares tuples part by part.
func (c *checker) requireAlike(at *syntax.Node, a, b value) {
	if !isTuple(a) || len(a.parts) != len(b.parts) {
		c.require(at, a.scalar(), b.scalar(), comparesWith)
		return
	}
	for i := range a.parts {
		c.requireAlike(at, a.parts[i], b.parts[i])
	}
}

func (c *checker) subscript(n *syntax.Node) value {
	object := c.eval(n.Kids[0])
	c.eval(n.Kids[1])
	index, isLiteral := c.literal(n.Kids[1])
	switch length := float64(len(object.parts)); {
	case object.text:
		return object
	case n.Kids[1].Kind == syntax.Slice && (object.items != nil || isTuple(object)):
		return c.container(n, c.item(object))
	case isLiteral && object.items == nil && object.unknown == "" && -length <= index && index < length:
		return object.parts[int(index+length)%len(object.parts)]
	}
	return c.item(object)
}

func (c *checker) attribute(n *syntax.Node, object value) value {
	if place := object.fields[n.Text]; place == nil || !place.declared {
		if result, called := c.callMethod(n, n.Text, object, arguments{}); called {
			return result
		}
	}
	return c.field(object, n.Text)
}

func (c *checker) field(object value, name string) value {
	switch {
	case object.unknown != "", object.fitsAny() && object.fields == nil:
		return number(object.dimension)
	case object.fields[name] == nil && !object.dimension.isPlain():
		return unfollowed("the field " + name + " of a value that has a dimension")
	case object.fields == nil:
		return opaque()
	}
	return fieldOf(object.fields, name).value
}
