package units

import (
	"maps"
	"path"
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

type arguments struct {
	positional []value
	keywords   map[string]value
	// unpacked marks a call with * or **, whose arguments have no known places.
	unpacked bool
}

func (a arguments) all() []value {
	all := slices.Clone(a.positional)
	for _, name := range slices.Sorted(maps.Keys(a.keywords)) {
		all = append(all, a.keywords[name])
	}
	return all
}

func (a arguments) after(receiver value) arguments {
	a.positional = append([]value{receiver}, a.positional...)
	return a
}

func (c *checker) arguments(nodes []*syntax.Node) arguments {
	args := arguments{keywords: map[string]value{}}
	for _, n := range nodes {
		switch {
		case n.Kind == syntax.Keyword && n.Text == "key" && n.Kids[0].Kind == syntax.Lambda && len(args.positional) == 1:
			c.lambda(n.Kids[0], c.element(args.positional[0]))
		case n.Kind == syntax.Keyword:
			args.keywords[n.Text] = c.eval(n.Kids[0])
		case n.Kind == syntax.DoubleStarred:
			args.keywords["**"], args.unpacked = c.joinAll(args.keywords["**"], c.item(c.eval(n.Kids[0]))), true
		default:
			args.positional, args.unpacked = append(args.positional, c.eval(n)), args.unpacked || n.Kind == syntax.Starred
		}
	}
	return args
}

func (c *checker) call(n *syntax.Node) value {
	callee := n.Kids[0]
	if callee.Kind == syntax.Attribute {
		receiver := c.eval(callee.Kids[0])
		return c.method(n, receiver, c.arguments(n.Kids[1:]))
	}
	args := c.arguments(n.Kids[1:])
	if callee.Kind != syntax.Ref {
		if c.eval(callee).unknown != "" {
			c.unsupported(n, "it is not known which function this calls")
		}
		return c.unmodelled(n, args)
	}
	if f := c.unit.Functions[callee.Text]; f != nil && (hasUnits(f) || strings.Contains(f.ID, ".py::")) {
		if f.Role == program.ClassMethod {
			args = args.after(opaque())
		}
		return c.invoke(n, f, args)
	}
	if class := c.unit.Classes[callee.Text]; class != nil {
		return c.construct(n, class, args)
	}
	return c.library(n, libraryName(callee.Text), args)
}

// libraryName gives the dotted name of a function, even if a stub declares it.
func libraryName(symbol string) string {
	if file, name, isStub := strings.Cut(symbol, ".pyi::"); isStub {
		return path.Base(file) + "." + name
	}
	return symbol
}

func hasUnits(f *program.Function) bool {
	return len(f.Contract.Units) > 0 || slices.ContainsFunc(f.Overloads, hasUnits)
}

// unmodelled gives the result of a call that says nothing of dimensions.
func (c *checker) unmodelled(n *syntax.Node, args arguments) value {
	if slices.ContainsFunc(args.all(), func(v value) bool { return !v.isPlain() }) {
		return unfollowed("`" + syntax.Print(n) + "`, which declares no dimension for its result")
	}
	return c.kept(n, "()", opaque)
}

// kept gives the same value for a node in every pass, so that its fields last.
func (c *checker) kept(n *syntax.Node, role string, first func() value) value {
	key := site{n, role}
	if c.cells[key] == nil {
		c.cells[key] = &cell{value: first()}
	}
	return c.cells[key].value
}

func (c *checker) invoke(n *syntax.Node, f *program.Function, args arguments) value {
	bound := c.bind(n, f, args)
	if bound == nil || len(f.Overloads) > 0 {
		if hasUnits(f) {
			c.unsupported(n, "it is not known which parameters these arguments go to")
		}
		return c.unmodelled(n, args)
	}
	name := types.ShortName(f.ID)
	for _, param := range f.Params.Kids {
		lines := declared(f, param.Text)
		c.conform(n, bound[param.Text], lines, "passes %s as `"+param.Text+"` of "+name+", where %s is declared")
		if len(lines) == 0 && len(declared(f, "")) > 0 && !bound[param.Text].scalar().isPlain() {
			c.unsupported(n, name+" declares no dimension for `"+param.Text+"`")
		}
	}
	if result := declared(f, ""); len(result) > 0 {
		return c.kept(n, f.ID, func() value { return c.valueOf(result, c.typeOf(f.Returns)) })
	}
	if f.Body != nil && !c.isRunning(f) {
		return c.run(f, bound, n)
	}
	if !hasUnits(f) && !f.Contract.Frame.Empty() && slices.ContainsFunc(args.all(), func(v value) bool { return !v.isPlain() }) {
		c.unsupported(n, name+" may change its arguments, and declares no dimensions for them")
	}
	return c.unmodelled(n, args)
}

func (c *checker) isRunning(f *program.Function) bool {
	for active := c.frame; active != nil; active = active.caller {
		if active.function == f {
			return true
		}
	}
	return false
}

// bind gives nil if the arguments cannot be matched with the parameters.
func (c *checker) bind(n *syntax.Node, f *program.Function, args arguments) locals {
	if args.unpacked {
		return nil
	}
	bound, positional, keywords := locals{}, args.positional, maps.Clone(args.keywords)
	for _, param := range f.Params.Kids {
		given, byKeyword := keywords[param.Text]
		switch {
		case param.Kind == syntax.StarParam:
			given, positional = value{items: c.cellAt(n, "*", positional...)}, nil
		case param.Kind == syntax.DoubleStarParam:
			given = value{keys: c.cellAt(n, "{}", value{text: true}), items: c.cellAt(n, "**", arguments{keywords: keywords}.all()...)}
		case param.Kind != syntax.KeywordParam && len(positional) > 0:
			given, positional = positional[0], positional[1:]
		case byKeyword && param.Kind != syntax.PositionalParam:
			delete(keywords, param.Text)
		case len(declared(f, param.Text)) > 0:
			given = c.parameter(f, param) // a default has the dimension declared for it
		default:
			given = c.eval(param.Kids[1])
		}
		bound[param.Text] = given
	}
	return bound
}

// callMethod calls the unit's method or property of that name, if it has any.
// Receivers' classes are not tracked, so the name must pick out one method.
func (c *checker) callMethod(n *syntax.Node, name string, receiver value, args arguments) (result value, called bool) {
	var methods []*program.Function
	for _, id := range slices.Sorted(maps.Keys(c.unit.Functions)) {
		f := c.unit.Functions[id]
		isAccessor := f.Role == program.Getter || f.Role == program.Setter
		if f.Owner != "" && strings.HasSuffix(id, "."+name) && isAccessor == (n.Kind != syntax.Call) {
			methods = append(methods, f)
		}
	}
	switch {
	case len(methods) == 0:
		return value{}, false
	case len(methods) > 1:
		if slices.ContainsFunc(methods, hasUnits) || !receiver.isPlain() {
			c.unsupported(n, "several classes have a method called "+name)
		}
		return c.unmodelled(n, args.after(receiver)), true
	case methods[0].Role == program.StaticMethod, c.namesClass(n) && methods[0].Role == program.Method:
		return c.invoke(n, methods[0], args), true
	}
	return c.invoke(n, methods[0], args.after(receiver)), true
}

// namesClass reports whether a node is a call such as `Class.method(object)`.
func (c *checker) namesClass(n *syntax.Node) bool {
	if n.Kind != syntax.Call {
		return false
	}
	receiver := n.Kids[0].Kids[0]
	return receiver.Kind == syntax.Ref && c.unit.Classes[receiver.Text] != nil
}

func (c *checker) construct(n *syntax.Node, class *program.Class, args arguments) value {
	object := c.kept(n, "new", opaque)
	var fields []program.Field
	for _, ancestor := range c.universe.Ancestry(class.ID) {
		if init := c.unit.Functions[ancestor.Methods["__init__"]]; init != nil {
			return c.initialise(n, object, init, args)
		}
		own := slices.DeleteFunc(slices.Clone(ancestor.Fields), func(f program.Field) bool { return !f.Annotated })
		fields = append(own, fields...)
	}
	simple := len(class.MRO) <= 2 && class.Methods["__post_init__"] == ""
	if !simple || args.unpacked || len(args.positional) > len(fields) {
		return c.unmodelled(n, args)
	}
	for i, field := range fields {
		given, ok := args.keywords[field.Name]
		if i < len(args.positional) {
			given = args.positional[i]
		} else if !ok {
			given = opaque()
		}
		object.fields[field.Name] = c.cellAt(n, "."+field.Name, given)
	}
	return object
}

func (c *checker) initialise(n *syntax.Node, object value, init *program.Function, args arguments) value {
	if len(init.Params.Kids) > 0 && len(declared(init, init.Params.Kids[0].Text)) > 0 {
		object = c.kept(n, "self", func() value { return c.parameter(init, init.Params.Kids[0]) })
	}
	if result := c.invoke(n, init, args.after(object)); result.unknown != "" && len(object.fields) == 0 {
		return result
	}
	return object
}
