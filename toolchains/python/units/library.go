package units

import (
	"strings"

	"axbuild/toolchains/python/syntax"
)

// library gives the result of a function of the standard library.
func (c *checker) library(n *syntax.Node, name string, args arguments) value {
	name = strings.TrimPrefix(name, "builtins.")
	switch name {
	case "len", "bool", "any", "all", "isinstance", "ord", "math.isfinite", "math.isnan", "math.isinf":
		return plain()
	case "str", "repr", "format", "chr":
		return value{text: true}
	case "print":
		return value{}
	}
	switch {
	case args.unpacked:
		return c.unmodelled(n, args)
	case len(args.positional) > 0:
		return c.numeric(n, name, args)
	case name == "list" || name == "set":
		return c.container(n)
	case name == "dict" && len(args.keywords) == 0:
		return c.dict(n, nil)
	}
	return c.unmodelled(n, args)
}

func (c *checker) numeric(n *syntax.Node, name string, args arguments) value {
	first, last := args.positional[0], args.positional[len(args.positional)-1]
	switch name {
	case "abs", "round", "int", "float", "math.floor", "math.ceil", "math.trunc", "math.fabs", "math.copysign":
		if first.text {
			return number(undeclared())
		}
		return number(first.scalar())
	case "sum", "math.fsum":
		return number(c.allEqual(n, append([]value{c.element(first)}, args.all()[1:]...), "adds %s to %s"))
	case "min", "max":
		return c.extreme(n, name, args)
	case "math.hypot", "math.fmod", "math.gcd":
		return number(c.allEqual(n, args.positional, "combines %s with %s"))
	case "math.isclose":
		c.allEqual(n, args.positional, comparesWith)
		return plain()
	case "divmod":
		remainder := c.require(n, first.scalar(), last.scalar(), "takes the remainder of %s by %s")
		return c.tuple(n, number(product(first.scalar(), last.scalar(), -1)), number(remainder))
	case "math.sqrt", "math.isqrt":
		return number(raised(first.scalar(), 1, 2))
	case "pow", "math.pow":
		if len(n.Kids) == 3 && len(args.positional) == 2 {
			return number(c.power(n, first.scalar(), last.scalar(), n.Kids[2]))
		}
	}
	return c.iterable(n, name, args)
}

func (c *checker) allEqual(n *syntax.Node, values []value, format string) dimension {
	d := values[0].scalar()
	for _, v := range values[1:] {
		d = c.require(n, d, v.scalar(), format)
	}
	return d
}

func (c *checker) extreme(n *syntax.Node, name string, args arguments) value {
	choices := args.positional
	if len(choices) == 1 {
		choices = []value{c.element(choices[0]), args.keywords["default"]}
	}
	chosen := c.joinAll(choices...)
	if chosen.items == nil && !isTuple(chosen) {
		chosen.dimension = c.allEqual(n, choices, "takes the "+name+"imum of %s and %s")
		return chosen
	}
	for _, choice := range choices[1:] {
		c.requireAlike(n, choices[0], choice)
	}
	return chosen
}

func (c *checker) iterable(n *syntax.Node, name string, args arguments) value {
	first := args.positional[0]
	switch name {
	case "list", "tuple", "set", "frozenset", "sorted", "reversed":
		return c.container(n, c.element(first))
	case "range":
		// The contract language does not say whether a count has its bound's dimension.
		counter := args.positional[min(1, len(args.positional)-1)].scalar()
		counter.assumed = counter.assumed || !counter.isPlain()
		return c.container(n, number(counter))
	case "enumerate":
		return c.container(n, c.tuple(n, plain(), c.element(first)))
	case "zip":
		var parts []value
		for _, v := range args.positional {
			parts = append(parts, c.element(v))
		}
		return c.container(n, c.tuple(n, parts...))
	}
	return c.external(n, args)
}

// external gives the result of code that cannot be seen, and may change its arguments.
func (c *checker) external(n *syntax.Node, args arguments) value {
	result := c.unmodelled(n, args)
	for _, v := range args.all() {
		if v.items != nil && result.unknown != "" && !strings.HasPrefix(n.Kids[0].Text, "logging.") {
			c.unsupported(n, "they cannot be followed through "+result.unknown)
		}
	}
	return result
}

func (c *checker) method(n *syntax.Node, receiver value, args arguments) value {
	name := n.Kids[0].Text
	switch {
	case receiver.text:
		return textMethod(name)
	case receiver.items != nil && !args.unpacked:
		return c.containerMethod(n, receiver, args)
	}
	if result, called := c.callMethod(n, name, receiver, args); called {
		return result
	}
	result := c.external(n, args.after(receiver))
	if result.unknown != "" && !receiver.isPlain() && name != "is_integer" && name != "bit_length" {
		c.unsupported(n, "they cannot be followed through "+result.unknown)
	}
	return result
}

func textMethod(name string) value {
	switch name {
	case "count", "find", "rfind", "index", "rindex":
		return plain()
	}
	return value{text: true}
}

func (c *checker) containerMethod(n *syntax.Node, receiver value, args arguments) value {
	given := append(args.all(), value{}, value{})
	switch name := n.Kids[0].Text; name {
	case "append", "add":
		c.store(n, receiver.items, given[0])
	case "insert", "setdefault":
		c.store(n, receiver.items, given[1])
		if receiver.keys != nil {
			c.store(n, receiver.keys, given[0])
		}
		return c.item(receiver)
	case "extend", "update":
		if receiver.keys != nil && (given[0].keys == nil || len(args.keywords) > 0) {
			return c.external(n, args.after(receiver))
		}
		c.extend(n, receiver, given[0])
	case "remove", "discard", "count", "index":
		c.requireAlike(n, given[0], c.item(receiver))
		return plain()
	case "pop", "get":
		return c.joinAll(c.item(receiver), given[1])
	case "sort", "reverse", "clear":
	default:
		return c.view(n, name, receiver, args)
	}
	return value{}
}

func (c *checker) extend(n *syntax.Node, receiver, more value) {
	if receiver.keys == nil {
		c.store(n, receiver.items, c.element(more))
		return
	}
	c.store(n, receiver.keys, c.element(more))
	c.store(n, receiver.items, c.item(more))
}

func (c *checker) view(n *syntax.Node, name string, receiver value, args arguments) value {
	switch name {
	case "copy":
		return receiver
	case "keys":
		return c.container(n, c.element(receiver))
	case "values":
		return c.container(n, c.item(receiver))
	case "items":
		return c.container(n, c.tuple(n, c.element(receiver), c.item(receiver)))
	}
	return c.external(n, args.after(receiver))
}
