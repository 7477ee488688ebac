package mutation

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

type node = syntax.Node

// An edit puts one node in place of another.
type edit struct{ old, new *node }

// apply gives the tree with the edit made.
func (e edit) apply(n *node) *node {
	if n == e.old {
		return e.new
	}
	return syntax.Rewrite(n, e.apply)
}

// An editor lists the small changes that can be made to a function's body.
type editor struct {
	types    *types.Universe
	function *program.Function
	// bound has the locals that have been given a value, in source order.
	bound map[string]bool
	edits []edit
}

func editsOf(unit *program.Unit) []edit {
	e := &editor{types: types.NewUniverse(unit), function: unit.Functions[unit.Target], bound: map[string]bool{}}
	for _, param := range e.function.Params.Kids {
		e.bound[param.Text] = true
	}
	e.visit(e.function.Body)
	return e.edits
}

func (e *editor) offer(old *node, replacements ...*node) {
	for _, replacement := range replacements {
		text := syntax.Print(replacement)
		known := func(other edit) bool { return other.old == old && syntax.Print(other.new) == text }
		if old.ID != 0 && text != syntax.Print(old) && !slices.ContainsFunc(e.edits, known) {
			e.edits = append(e.edits, edit{old, replacement})
		}
	}
}

// visit leaves alone what no contract can speak of (messages, output, annotations), and the contract itself.
func (e *editor) visit(n *node) {
	if n == nil || syntax.IsGhost(n) || n.Kind == syntax.Assert || e.isOutput(n) {
		return
	}
	e.statement(n)
	e.expression(n)
	kids := n.Kids
	switch n.Kind {
	case syntax.Raise, syntax.Import, syntax.FromImport, syntax.Global, syntax.Nonlocal, syntax.Params, syntax.ClassDef, syntax.TypeAlias:
		kids = nil
	case syntax.AnnAssign, syntax.Handler, syntax.Def:
		kids = kids[2:3]
	case syntax.Case, syntax.CompFor:
		kids = kids[1:]
	case syntax.Format:
		kids = kids[:1]
	}
	targets := syntax.Targets(n)
	for _, kid := range kids {
		if kid != nil && !slices.Contains(targets, kid) {
			e.visit(kid)
		} else if kid != nil && kid.Kind == syntax.Subscript {
			e.visit(kid.Kids[1])
		}
	}
	for _, target := range targets {
		if target != nil && target.Kind == syntax.Name {
			e.bound[target.Text] = true
		}
	}
}

func (e *editor) isOutput(n *node) bool {
	if n.Kind != syntax.ExprStmt || n.Kids[0].Kind != syntax.Call {
		return false
	}
	root, _ := syntax.Path(n.Kids[0].Kids[0])
	symbol := types.Head(root)
	if variable := e.types.Unit.Variables[symbol]; variable != nil && variable.Value != nil {
		symbol = types.Head(variable.Value)
	}
	return symbol == "builtins.print" || strings.HasPrefix(symbol, "logging.")
}

func (e *editor) statement(n *node) {
	pass := syntax.New(syntax.Pass, "")
	switch n.Kind {
	case syntax.AugAssign:
		e.offer(n, respelt(n, arithmetic(n))...)
		e.offer(n, pass)
	case syntax.Assign:
		// Without its first assignment a variable could only crash.
		if !slices.ContainsFunc(syntax.Targets(n), func(target *node) bool { return target.Kind == syntax.Name && !e.bound[target.Text] }) {
			e.offer(n, pass)
		}
	case syntax.ExprStmt:
		if n.Kids[0].Kind == syntax.Call {
			e.offer(n, pass)
		}
	case syntax.Raise, syntax.Delete:
		e.offer(n, pass)
	case syntax.Break:
		e.offer(n, syntax.New(syntax.Continue, ""))
	case syntax.Continue:
		e.offer(n, syntax.New(syntax.Break, ""), pass)
	case syntax.If, syntax.IfExp:
		e.offer(n.Kids[0], syntax.New(syntax.True, ""), syntax.New(syntax.False, ""))
	case syntax.Return:
		e.returned(n.Kids[0])
	}
}

// returned changes a result by its annotation, so that even `return f(x)` has a mutant.
func (e *editor) returned(value *node) {
	if value == nil || e.function.Returns == nil || value.Kind == syntax.Int || value.Kind == syntax.True || value.Kind == syntax.False {
		return
	}
	t, err := e.types.Read(e.function.Returns)
	if err != nil {
		return
	}
	switch t.Kind {
	case types.Int, types.Float:
		e.offer(value, offByOne(value)...)
	case types.Bool:
		e.offer(value, syntax.New(syntax.True, ""), syntax.New(syntax.False, ""))
	case types.Str:
		e.offer(value, syntax.New(syntax.Str, ""))
	case types.List:
		e.offer(value, syntax.New(syntax.List, ""))
	case types.Dict:
		e.offer(value, syntax.New(syntax.Dict, ""))
	case types.Union:
		if slices.Contains(t.Members(), types.NoneType) {
			e.offer(value, syntax.New(syntax.None, ""))
		}
	}
}

func offByOne(n *node) []*node {
	one := syntax.New(syntax.Int, "1")
	return []*node{syntax.New(syntax.Binary, "+", n, one), syntax.New(syntax.Binary, "-", n, one)}
}

func (e *editor) expression(n *node) {
	switch n.Kind {
	case syntax.Int:
		value, _ := new(big.Int).SetString(n.Text, 10)
		e.offer(n, integer(new(big.Int).Add(value, big.NewInt(1))), integer(new(big.Int).Sub(value, big.NewInt(1))))
	case syntax.Float:
		if value, err := strconv.ParseFloat(n.Text, 64); err == nil {
			e.offer(n, syntax.New(syntax.Float, strconv.FormatFloat(value+1, 'g', -1, 64)))
		}
	case syntax.Str:
		e.offer(n, syntax.New(syntax.Str, n.Text+"x"))
	case syntax.True:
		e.offer(n, syntax.New(syntax.False, ""))
	case syntax.False:
		e.offer(n, syntax.New(syntax.True, ""))
	case syntax.Unary:
		e.offer(n, n.Kids[0])
	case syntax.Binary:
		e.offer(n, respelt(n, arithmetic(n))...)
	case syntax.BoolOp:
		e.offer(n, respelt(n, "and or")...)
		e.offer(n, n.Kids...)
	case syntax.Compare:
		for _, comparand := range n.Kids[1:] {
			for _, other := range respelt(comparand, comparisons(comparand.Text)) {
				e.offer(n, edit{comparand, other}.apply(n))
			}
		}
	case syntax.Call:
		e.call(n)
	case syntax.Name:
		e.parameter(n)
	case syntax.Ref:
		if variable := e.types.Unit.Variables[n.Text]; variable != nil && variable.Value != nil && variable.Value.Kind == syntax.Int {
			e.offer(n, offByOne(n)...)
		}
	case syntax.Attribute:
		e.member(n)
	}
}

func integer(value *big.Int) *node {
	if value.Sign() < 0 {
		return syntax.New(syntax.Unary, "-", integer(new(big.Int).Neg(value)))
	}
	return syntax.New(syntax.Int, value.String())
}

// respelt copies a node with each of some operators, in which `_` stands for a space.
func respelt(n *node, operators string) (copies []*node) {
	for operator := range strings.FieldsSeq(operators) {
		copies = append(copies, &node{Kind: n.Kind, ID: n.ID, Text: strings.ReplaceAll(operator, "_", " "), Kids: n.Kids})
	}
	return copies
}

func arithmetic(n *node) string {
	if slices.ContainsFunc(n.Kids, func(kid *node) bool {
		return kid.Kind == syntax.Str || kid.Kind == syntax.FString || kid.Kind == syntax.List
	}) {
		return ""
	}
	return map[string]string{
		"+": "-", "-": "+", "*": "+", "/": "*", "//": "* %", "%": "//", "**": "*", "<<": ">>", ">>": "<<", "&": "|", "|": "&", "^": "|",
	}[n.Text]
}

func comparisons(operator string) string {
	return map[string]string{
		"<": "<= >=", "<=": "< >", ">": ">= <=", ">=": "> <", "==": "!=", "!=": "==", "is": "is_not", "is not": "is", "in": "not_in", "not in": "in",
	}[operator]
}

func (e *editor) call(n *node) {
	callee, arguments := n.Kids[0], n.Kids[1:]
	name, builtin := strings.CutPrefix(callee.Text, "builtins.")
	if callee.Kind != syntax.Ref || !builtin || slices.ContainsFunc(arguments, isNamedOrStarred) {
		return
	}
	if other := map[string]string{"min": "max", "max": "min", "any": "all", "all": "any", "sorted": "list"}[name]; other != "" {
		e.offer(n, edit{callee, syntax.New(syntax.Ref, "builtins."+other)}.apply(n))
	}
	if name == "abs" || (name == "min" || name == "max") && len(arguments) > 1 {
		e.offer(n, arguments...)
	}
}

func isNamedOrStarred(n *node) bool {
	return n.Kind == syntax.Keyword || n.Kind == syntax.Starred || n.Kind == syntax.DoubleStarred
}

// parameter reads the next parameter that has the same annotation.
func (e *editor) parameter(n *node) {
	params := e.function.Params.Kids
	at := slices.IndexFunc(params, func(param *node) bool { return param.Text == n.Text })
	if at < 0 || params[at].Kids[0] == nil {
		return
	}
	for _, other := range slices.Concat(params[at+1:], params[:at]) {
		if other.Kids[0] != nil && isVariadic(other) == isVariadic(params[at]) && syntax.Print(other.Kids[0]) == syntax.Print(params[at].Kids[0]) {
			e.offer(n, syntax.New(syntax.Name, other.Text))
			return
		}
	}
}

func isVariadic(param *node) bool {
	return param.Kind == syntax.StarParam || param.Kind == syntax.DoubleStarParam
}

// member reads the next member of an enum.
func (e *editor) member(n *node) {
	class := e.types.Unit.Classes[n.Kids[0].Text]
	if n.Kids[0].Kind != syntax.Ref || class == nil || class.Flavor != program.Enum && class.Flavor != program.IntEnum {
		return
	}
	members := e.types.Members(class.ID)
	if at := slices.IndexFunc(members, func(member program.Field) bool { return member.Name == n.Text }); at >= 0 {
		e.offer(n, syntax.New(n.Kind, members[(at+1)%len(members)].Name, n.Kids...))
	}
}
