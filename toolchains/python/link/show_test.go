package link_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// show prints a node with its resolved names in guillemets, and the forms of the clause language in capitals.
func show(n *syntax.Node) string {
	if n == nil {
		return "nil"
	}
	var mark func(n *syntax.Node) *syntax.Node
	mark = func(n *syntax.Node) *syntax.Node {
		n = syntax.Rewrite(n, mark)
		form := map[syntax.Kind]string{
			syntax.Result: "RESULT", syntax.LoopIndex: "LOOP_INDEX", syntax.Old: "OLD", syntax.Fresh: "FRESH", syntax.Implies: "IMPLIES",
			syntax.IsValid: "IS_VALID", syntax.IsShape: "IS_SHAPE", syntax.ReMatch: "RE_MATCH",
		}[n.Kind]
		switch {
		case n.Kind == syntax.Ref:
			return syntax.New(syntax.Name, "«"+strings.TrimPrefix(n.Text, "builtins.")+"»")
		case n.Kind == syntax.Unresolved:
			return syntax.New(syntax.Name, "«? "+n.Text+"»")
		case form != "" && len(n.Kids) == 0:
			return syntax.New(syntax.Name, form)
		case form != "":
			present := slices.DeleteFunc(slices.Clone(n.Kids), func(kid *syntax.Node) bool { return kid == nil })
			return syntax.New(syntax.Call, "", append([]*syntax.Node{syntax.New(syntax.Name, form+strings.ToUpper(n.Text))}, present...)...)
		}
		return n
	}
	return strings.Join(strings.Fields(strings.ReplaceAll(strings.TrimSpace(syntax.Print(mark(n))), "\n", " ; ")), " ")
}

type lines []string

func (l *lines) add(present bool, format string, args ...any) {
	if present {
		*l = append(*l, strings.TrimSpace(fmt.Sprintf(format, args...)))
	}
}

func (l *lines) problems(problems []program.Problem) {
	for _, problem := range problems {
		l.add(problem.Invalid, "invalid %s", problem.Message)
		l.add(!problem.Invalid, "problem %s", problem.Message)
	}
}

func showFrame(frame program.Frame) string {
	var parts lines
	for _, path := range frame.Paths {
		parts.add(true, "%s", show(path))
	}
	for _, field := range frame.Fields {
		parts.add(true, "*.%s", field)
	}
	parts.add(frame.Containers, "containers")
	parts.add(frame.Everything, "everything")
	parts.add(frame.Empty(), "none")
	return strings.Join(parts, ", ")
}

func describeFunction(f *program.Function) (l lines) {
	for _, param := range f.Params.Kids {
		l.add(true, "param %s: %s = %s", param.Text, show(param.Kids[0]), show(param.Kids[1]))
	}
	l.add(true, "returns %s", show(f.Returns))
	l.add(true, "role %s", []string{"plain", "method", "static", "class", "getter", "setter"}[f.Role])
	for _, clause := range f.Contract.Requires {
		l.add(true, "requires %s", show(clause.Condition))
	}
	for _, clause := range f.Contract.Ensures {
		l.add(true, "ensures %s", show(clause.Condition))
	}
	for _, raises := range f.Contract.Raises {
		l.add(true, "raises %s", show(raises.Class))
	}
	l.add(true, "frame %s", showFrame(f.Contract.Frame))
	l.add(f.Body != nil, "body %s", show(f.Body))
	l.add(f.Abstract, "abstract")
	l.add(f.Cached, "cached")
	l.add(len(f.Overloads) > 0, "overloads %d", len(f.Overloads))
	l.add(len(f.Overrides) > 0, "overrides %s", strings.Join(f.Overrides, " "))
	l.add(len(f.Globals) > 0, "globals %s", strings.Join(f.Globals, " "))
	l.add(f.Cycle != "", "cycle %s", f.Cycle)
	l.add(f.Mutual, "mutual")
	l.problems(slices.Concat(f.Problems, f.BodyProblems))
	return l
}

func describeClass(c *program.Class) (l lines) {
	l.add(true, "flavor %s", strings.Fields("ordinary exception dataclass namedtuple typeddict enum intenum pydantic protocol")[c.Flavor])
	l.add(true, "mro %s", strings.Join(c.MRO, " "))
	l.add(len(c.Subclasses) > 0, "subclasses %s", strings.Join(c.Subclasses, " "))
	for _, field := range c.Fields {
		l.add(true, "field %s: %s = %s", field.Name, show(field.Type), show(field.Value))
		l.add(field.Stored, "stored %s", field.Name)
		l.add(field.Late, "late %s", field.Name)
		l.add(field.Guessed, "guessed %s", field.Name)
		l.add(field.Rebound, "rebound %s", field.Name)
	}
	l.add(len(c.Methods) > 0, "methods %s", strings.Join(slices.Sorted(maps.Keys(c.Methods)), " "))
	l.add(c.Abstract, "abstract")
	l.add(c.Frozen, "frozen")
	l.add(c.ValidatesAssignment, "validates")
	l.problems(c.Problems)
	return l
}

func describeVariable(v *program.Variable) (l lines) {
	l.add(v.Type != nil, "type %s", show(v.Type))
	l.add(v.Value != nil, "value %s", show(v.Value))
	l.add(v.Private, "private")
	return l
}

// contents lists a unit's symbols but the target, with a plus after each function that has its body.
func contents(unit *program.Unit) string {
	symbols := slices.AppendSeq(slices.Collect(maps.Keys(unit.Classes)), maps.Keys(unit.Variables))
	for symbol, f := range unit.Functions {
		if f.Body != nil && symbol != unit.Target {
			symbols = append(symbols, symbol+"+")
		} else if symbol != unit.Target {
			symbols = append(symbols, symbol)
		}
	}
	slices.Sort(symbols)
	return strings.Join(symbols, " ")
}
