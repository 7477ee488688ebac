package contract

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/syntax"
)

// A toolCall is a decorator from icontract or deal.
type toolCall struct {
	// name is the dotted path, such as "deal.pre".
	name       string
	node       *syntax.Node
	positional []*syntax.Node
	keywords   map[string]*syntax.Node
}

func (r *Reader) toolCall(decorator *syntax.Node) toolCall {
	call := toolCall{node: decorator, name: r.imported(decorator)}
	if decorator.Kind != syntax.Call {
		return call
	}
	call.name, call.keywords = r.imported(decorator.Kids[0]), map[string]*syntax.Node{}
	for _, argument := range decorator.Kids[1:] {
		if argument.Kind == syntax.Keyword {
			call.keywords[argument.Text] = argument.Kids[0]
		} else {
			call.positional = append(call.positional, argument)
		}
	}
	return call
}

// argument finds one by position or by name, or gives nil.
func (c toolCall) argument(position int, name string) *syntax.Node {
	if position < len(c.positional) {
		return c.positional[position]
	}
	return c.keywords[name]
}

func (f *function) decorators(decorators []*syntax.Node) {
	snapshots := f.snapshots(decorators)
	for _, decorator := range decorators {
		switch call := f.toolCall(decorator); {
		case f.icontract(call, snapshots), f.deal(call):
			f.Contract.Checked = true
		case f.stubDecorator(decorator):
		default:
			// A contract that has no model is still a contract.
			fromTool := strings.HasPrefix(call.name, "icontract.") || strings.HasPrefix(call.name, "deal.")
			f.Contract.Checked = f.Contract.Checked || fromTool && f.imports["*"] == ""
			f.Decorators = append(f.Decorators, decorator)
		}
	}
}

// lambdaOf gives the first argument of a tool's decorator, or nil after reporting
// why that cannot be used as a condition.
func (d *definition) lambdaOf(call toolCall, keyword string) *syntax.Node {
	at, lambda := d.file.Range(call.node), call.argument(0, keyword)
	switch enabled := call.keywords["enabled"]; {
	case lambda == nil:
		d.invalid(at, "@%s needs a condition", call.name)
	case lambda.Kind != syntax.Lambda:
		d.unsupported(at, "the condition of @%s must be written in place, as a lambda", call.name)
	case enabled != nil && enabled.Kind != syntax.True && !isName(enabled, "__debug__") && d.imported(enabled) != "icontract.SLOW":
		d.unsupported(at, "a contract that may be switched off by `enabled` has no model")
	default:
		return lambda
	}
	return nil
}

// A meaning says what a parameter of a lambda stands for: a value, or else a
// record of them, such as icontract's OLD.
type meaning struct {
	value  *syntax.Node
	fields map[string]*syntax.Node
}

type meanings map[string]meaning

// apply gives the body of a lambda with its parameters replaced, or nil after a
// report. Shadowed says which other names would not mean the same in a clause.
func (d *definition) apply(lambda *syntax.Node, given meanings, shadowed func(string) bool) *syntax.Node {
	before := len(d.problems)
	body := syntax.Substitute(lambda.Kids[1], func(n *syntax.Node, bound []string) *syntax.Node {
		name := n
		if n.Kind == syntax.Attribute && given[n.Kids[0].Text].fields != nil {
			name = n.Kids[0]
		}
		if name.Kind != syntax.Name || slices.Contains(bound, name.Text) {
			return nil
		}
		meant, isGiven := given[name.Text]
		if name != n {
			meant.value = meant.fields[n.Text]
		}
		switch at := d.file.Range(n); {
		case !isGiven && shadowed(name.Text):
			d.invalid(at, "%s must be one of the lambda's parameters", name.Text)
		case !isGiven:
		case meant.value == nil && name != n:
			d.invalid(at, "%s has no field %s", name.Text, n.Text)
		case meant.value == nil || mentions(meant.value, func(free string) bool { return slices.Contains(bound, free) }):
			d.unsupported(at, "this use of %s has no model", name.Text)
		default:
			return d.respell(n, meant.value.Kind, meant.value.Text, meant.value.Kids...)
		}
		return n
	})
	if len(d.problems) > before {
		return nil
	}
	return body
}

// entryNames gives each parameter's name its meaning.
func (f *function) entryNames() meanings {
	names := meanings{}
	for _, param := range f.params() {
		names[param.Text] = meaning{value: syntax.New(syntax.Name, param.Text)}
	}
	return names
}

// exitNames adds `result`, and `OLD` if there are snapshots.
func (f *function) exitNames(snapshots map[string]*syntax.Node) meanings {
	names := f.entryNames()
	if !f.isParam("result") {
		names["result"] = meaning{value: syntax.New(syntax.Result, "")}
	}
	if len(snapshots) > 0 {
		names["OLD"] = meaning{fields: snapshots}
	}
	return names
}

func (f *function) shadows(name string) bool { return name == "result" || f.isParam(name) }

// byName applies a lambda that picks what it needs by its parameters' names.
// It takes and gives nil for one that has been reported.
func (f *function) byName(lambda *syntax.Node, offered meanings) *syntax.Node {
	if lambda == nil {
		return nil
	}
	given := meanings{}
	for _, param := range lambda.Kids[0].Kids {
		meant, ok := offered[param.Text]
		switch at := f.file.Range(param); {
		case param.Kind == syntax.StarParam || param.Kind == syntax.DoubleStarParam,
			!ok && (param.Kids[1] != nil || param.Text == "_ARGS" || param.Text == "_KWARGS"):
			given[param.Text] = meaning{}
		case !ok:
			f.invalid(at, "the function has no parameter %s", param.Text)
			return nil
		default:
			given[param.Text] = meant
		}
	}
	return f.apply(lambda, given, f.shadows)
}
