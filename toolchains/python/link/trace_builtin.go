package link

import (
	"strings"

	"axbuild/toolchains/python/syntax"
)

// libraryCall follows the call of a function that has neither source nor stub, or is a builtin.
func (t *tracer) libraryCall(n, callee *syntax.Node) value {
	builtin, symbol := builtinOf(callee), callee.Text
	args := t.arguments(n, value{})
	if keyword(n.Kids[1:], "key") == nil {
		t.implicit(n, calleeMethods(callee), args.all()...)
	}
	switch {
	case builtin == "isinstance":
		t.narrow(kid(n, 2))
		return value{}
	case builtin == "type" && args.at(0).sketch != nil && len(args.at(0).sketch.instances) > 0 && !args.at(0).sketch.unknown:
		return value{sketch: &sketch{classes: args.at(0).sketch.instances}}
	case builtin == "super" && t.owner != "":
		return value{unknownSketch(), t.scope.get(t.self).alias}
	case words(" abs round pow divmod ").has(builtin):
		return value{sketch: args.joined().sketch.objects()}
	case givesScalar(symbol), strings.HasPrefix(symbol, "logging."), exceptionParent(builtin) != "":
		return value{}
	case collectingBuiltins.has(builtin):
		return t.collecting(n, builtin, args)
	case symbol == "collections.deque":
		return listOf(t.iterate(n, args.at(0)))
	case symbol == "collections.Counter":
		return dictOf(t.iterate(n, args.at(0)), value{})
	case symbol == "collections.defaultdict" && len(n.Kids) == 2 && builtinOf(n.Kids[1]) != "":
		if words(" list set dict ").has(builtinOf(n.Kids[1])) {
			return dictOf(value{}, listOf(value{}))
		}
		return dictOf(value{}, value{})
	case symbol == "itertools.pairwise":
		element := t.iterate(n, args.at(0))
		return viewOf(tupleOf(element, element))
	case symbol == "typing.cast":
		return args.at(1).as(args.at(1).sketch.join(t.annotated(kid(n, 1))))
	case symbol == "dataclasses.replace" && args.at(0).sketch != nil:
		return t.callValue(n, value{sketch: &sketch{classes: args.at(0).sketch.instances, unknown: args.at(0).sketch.unknown}},
			arguments{spread: args.joined().join(value{unknownSketch(), args.at(0).alias.step(inside)})})
	case strings.HasPrefix(symbol, "re."):
		return listOf(value{})
	case words(" setattr delattr ").has(builtin), builtin == "" && !words(" dataclasses.field pydantic.Field copy.copy copy.deepcopy ").has(symbol):
		for _, argument := range args.all() {
			t.contents(argument)
			t.fields(argument)
		}
	}
	return unknownValue()
}

// objects gives a type that is unknown if the given one may be an object.
func (s *sketch) objects() *sketch {
	switch {
	case s == nil || s.isPlain():
		return nil
	case s.unknown || len(s.instances) > 0:
		return unknownSketch()
	}
	return vagueSketch()
}

func (t *tracer) collecting(n *syntax.Node, builtin string, args arguments) value {
	first := args.at(0)
	element := t.iterate(n, first)
	switch builtin {
	case "min", "max", "next":
		if len(args.positional) > 1 && builtin != "next" {
			return args.joined()
		}
		return element.join(args.at(1)).join(args.keywords["default"])
	case "sum":
		total := element.join(args.at(1)).join(args.keywords["start"])
		return value{sketch: total.sketch.objects()}.join(t.copyOf(total))
	case "enumerate":
		element = tupleOf(value{}, element)
	case "zip":
		items := make([]value, len(args.positional))
		for i, argument := range args.positional {
			items[i] = t.iterate(n, argument)
		}
		if element = tupleOf(items...); len(items) == 0 || args.spread.sketch != nil {
			element = listOf(t.iterate(n, args.joined()))
		}
	case "dict":
		part := t.iterate(n, element).join(arguments{keywords: args.keywords}.joined())
		return dictOf(element.join(part), part.join(t.index(n, first, value{})))
	}
	if words(" list set sorted ").has(builtin) {
		return listOf(element)
	}
	return viewOf(element)
}

// builtinMethod follows the call of a method of a string, a container or something of unknown type.
func (t *tracer) builtinMethod(n *syntax.Node, object value, args arguments) value {
	name := n.Kids[0].Text
	if keyword(n.Kids[1:], "key") == nil && name != "join" {
		operands := args.all()
		if words(" sort remove index count ").has(name) {
			operands = append(operands, t.copyOf(object))
		}
		t.implicit(n, containerMethodCalls(name), operands...)
	}
	if object.sketch == nil || !object.sketch.collection && !object.sketch.unknown {
		t.iterate(n, args.at(0))
		if strings.Contains(name, "split") || name == "findall" {
			return listOf(value{})
		}
		return value{sketch: object.sketch.objects()}
	}
	if mutators.has(name) {
		t.mutatingMethod(n, object, args)
	}
	key, element := t.iterate(n, t.copyOf(object)), object.inner(object.sketch.element)
	switch {
	case name == "get" || name == "pop" || name == "setdefault" || name == "popleft":
		return element.join(args.at(1))
	case name == "popitem":
		return tupleOf(key, element)
	case name == "keys":
		return viewOf(key)
	case name == "values":
		return viewOf(element)
	case name == "items":
		return viewOf(tupleOf(key, element))
	case words(" copy union intersection difference symmetric_difference ").has(name):
		return t.copyOf(object).join(t.copyOf(args.joined()))
	case object.sketch.unknown && !mutators.has(name):
		return unknownValue()
	}
	return value{}
}

func (t *tracer) mutatingMethod(n *syntax.Node, object value, args arguments) {
	name := n.Kids[0].Text
	var key, element value
	switch {
	case name == "setdefault" || name == "insert" || name == "__setitem__":
		key, element = args.at(0), args.at(1)
	case words(" append appendleft add ").has(name):
		element = args.at(0)
	case strings.HasPrefix(name, "extend"):
		element = t.iterate(n, args.at(0))
	case strings.HasSuffix(name, "update"):
		given := args.joined()
		key = t.iterate(n, given)
		element = key.join(t.index(n, given, value{})).join(arguments{keywords: args.keywords}.joined())
	}
	t.mutate(n.Kids[0].Kids[0], object, element, key)
}
