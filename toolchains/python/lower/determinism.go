package lower

import (
	"maps"
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/symbolic"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// valueBlind lists the built-ins whose results depend only on what application spells.
var valueBlind = strings.Fields("len range min max abs divmod sum all any enumerate zip reversed sorted list tuple int bool float ord chr pow")

// A dependence is what a function's result may depend on, besides the values of its arguments.
type dependence struct {
	l       *lowerer
	seen    map[string]bool
	pending []*program.Function

	// other covers identity, which ints are bools, any state, and chance.
	other bool
	// nans says that containers may compare their items, which tells NaNs apart.
	nans bool
	// Code that has both a text and a `%` may spell out a bool.
	texts, percents bool
}

// deterministic reports whether a function's result depends only on the values of its arguments.
func (l *lowerer) deterministic(root *program.Function, takesFloats bool) bool {
	d := &dependence{l: l, seen: map[string]bool{}}
	d.follow(root.ID)
	d.followOperators()
	for ; !d.other && len(d.pending) > 0; d.pending = d.pending[1:] {
		fn := d.pending[0]
		d.other = fn.Body == nil
		syntax.Walk(fn.Body, d.visit)
		for _, param := range fn.Params.Kids {
			syntax.Walk(param.Kids[1], d.visit)
		}
	}
	return !d.other && (!d.texts || !d.percents) && (!d.nans || !takesFloats)
}

func (d *dependence) follow(symbol string) {
	if fn := d.l.unit.Functions[symbol]; fn != nil && !d.seen[symbol] {
		d.seen[symbol], d.pending = true, append(d.pending, fn)
	}
}

// followOperators follows the special methods that an enum, a named tuple or a constant may run unnamed.
func (d *dependence) followOperators() {
	classes := d.l.unit.Classes
	for _, symbol := range slices.Sorted(maps.Keys(classes)) {
		if class := classes[symbol]; !isValueClass(class) && class.Flavor != program.NamedTuple {
			continue
		}
		for _, ancestor := range classes[symbol].MRO {
			if classes[ancestor] == nil {
				continue
			}
			for _, name := range slices.Sorted(maps.Keys(classes[ancestor].Methods)) {
				if strings.HasPrefix(name, "__") && name != "__str__" && name != "__repr__" && name != "__format__" {
					d.follow(classes[ancestor].Methods[name])
				}
			}
		}
	}
}

func (d *dependence) visit(n *syntax.Node) bool {
	switch n.Kind {
	case syntax.Raise, syntax.Assert, syntax.GhostAssert, syntax.Proof, syntax.Invariant, syntax.Decreases:
		return contains(n, syntax.Named)
	case syntax.AnnAssign:
		syntax.Walk(n.Kids[0], d.visit)
		syntax.Walk(n.Kids[2], d.visit)
		return false
	case syntax.FString, syntax.Set, syntax.SetComp, syntax.Match, syntax.Try, syntax.With:
		d.other = true
	case syntax.Str:
		d.texts = d.texts || strings.Contains(n.Text, "%")
	case syntax.Attribute:
		d.attribute(n.Text)
	case syntax.Binary, syntax.AugAssign:
		d.percents = d.percents || n.Text == "%" && n.Kids[1].Kind != syntax.Int
	case syntax.Compare:
		d.comparison(n)
	case syntax.Ref:
		d.reference(n)
	}
	return !d.other
}

// attribute follows every method of that name, as the owner's class is not known here.
func (d *dependence) attribute(name string) {
	d.other = d.other || name == "format" || name == "keys" || name == "items"
	d.nans = d.nans || name == "count" || name == "index" || name == "remove"
	d.texts = d.texts || name == "value" || name == "decode"
	for _, symbol := range slices.Sorted(maps.Keys(d.l.unit.Classes)) {
		d.follow(d.l.unit.Classes[symbol].Methods[name])
	}
}

func (d *dependence) comparison(n *syntax.Node) {
	left := n.Kids[0]
	for _, comparand := range n.Kids[1:] {
		switch right := comparand.Kids[0]; comparand.Text {
		case "is", "is not":
			d.other = d.other || right.Kind != syntax.None
		case "in", "not in":
			d.nans = true
		default:
			d.nans = d.nans || !d.isScalar(left) && !d.isScalar(right)
		}
		left = comparand.Kids[0]
	}
}

// isScalar reports whether an operand in the function being visited is evidently no container.
func (d *dependence) isScalar(n *syntax.Node) bool {
	switch fn := d.pending[0]; n.Kind {
	case syntax.Int, syntax.Float, syntax.Str, syntax.Unary:
		return true
	case syntax.Binary:
		return n.Text != "*" && (d.isScalar(n.Kids[0]) || d.isScalar(n.Kids[1]))
	case syntax.Name:
		return !slices.Contains(assignedNames(fn.Body, false), n.Text) && slices.ContainsFunc(fn.Params.Kids, func(param *syntax.Node) bool {
			head := types.Head(param.Kids[0])
			return param.Text == n.Text && param.Kind == syntax.PlainParam && (head == "builtins.int" || head == "builtins.float")
		})
	}
	return calls(n, "builtins.len")
}

func (d *dependence) reference(n *syntax.Node) {
	name, builtin := strings.CutPrefix(n.Text, "builtins.")
	switch variable := d.l.unit.Variables[n.Text]; {
	case d.l.unit.Functions[n.Text] != nil:
		d.follow(n.Text)
	case variable == nil:
		d.other = d.other || !builtin || !slices.Contains(valueBlind, name)
		d.texts = d.texts || name == "chr"
	case !d.l.timeless(n):
		d.other = true
	default:
		d.texts = d.texts || d.l.holdsKind(d.l.global(n.Text), types.Str)
	}
}

// holdsKind reports whether a value may be, or lead to, one of that kind.
func (l *lowerer) holdsKind(v symbolic.Value, kind types.Kind) bool {
	return slices.ContainsFunc(l.typesUnder([]*types.Type{symbolic.TypeOf(v)}), func(t *types.Type) bool { return t.Kind == kind })
}
