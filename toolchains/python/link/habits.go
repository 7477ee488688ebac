package link

import (
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// noteRebinding notes a store to a field, if the field may hold something mutable.
func (t *tracer) noteRebinding(object value, name string, stored value) {
	if object.sketch == nil {
		return
	}
	if field, _ := t.fieldOf(object.sketch, name); field != nil && field.isFlat() {
		return
	}
	habits := &t.actor.Habits
	if !isConstructor(methodName(t.actor.ID)) {
		habits.Rebinds = append(habits.Rebinds, name)
	}
	if len(stored.alias.Is) > 0 {
		habits.Adopts = append(habits.Adopts, name)
	}
}

// habitsOf keeps what can matter to a caller, so that other edits of the body re-prove none.
func habitsOf(f *program.Function, flow *Flow, intFields []string) (habits program.Habits) {
	if flow != nil {
		habits.NewResult = flow.Habits.NewResult
		if !f.Contract.Frame.Empty() || isConstructor(methodName(f.ID)) {
			habits.Rebinds, habits.Adopts = flow.Habits.Rebinds, flow.Habits.Adopts
		}
	}
	isFloat := func(n *syntax.Node) bool { return builtinOf(n) == "float" }
	habits.IntResult = f.Returns != nil && findNode(f.Returns, isFloat) != nil && mayReturnInt(f.Body, intFields)
	return habits
}

// mayReturnInt reports whether a body plainly may return an int literal, itself or by way of a variable or a field.
func mayReturnInt(body *syntax.Node, intFields []string) bool {
	var starts []string
	var isInt func(n *syntax.Node) bool
	isInt = func(n *syntax.Node) bool {
		switch {
		case isKind(n, syntax.Attribute):
			return slices.Contains(intFields, n.Text)
		case isKind(n, syntax.Binary) && len(intFields) > 0:
			return n.Text != "/" && isInt(n.Kids[0]) && isInt(n.Kids[1])
		case isKind(n, syntax.IfExp):
			return slices.ContainsFunc(n.Kids[1:], isInt)
		case isKind(n, syntax.Call):
			return builtinOf(n.Kids[0]) == "sum" || words(" min max ").has(builtinOf(n.Kids[0])) && slices.ContainsFunc(n.Kids[1:], isInt)
		case isKind(n, syntax.Unary, syntax.BoolOp):
			return slices.ContainsFunc(n.Kids, isInt)
		}
		return isKind(n, syntax.Int) || isKind(n, syntax.Name) && slices.Contains(starts, n.Text)
	}
	found := false
	syntax.Walk(body, func(n *syntax.Node) bool {
		if isKind(n, syntax.Assign, syntax.AnnAssign) && isInt(boundValue(n)) {
			for _, target := range syntax.Targets(n) {
				starts = append(starts, target.Text)
			}
		}
		found = found || n.Kind == syntax.Return && isInt(n.Kids[0])
		return !found
	})
	return found
}
