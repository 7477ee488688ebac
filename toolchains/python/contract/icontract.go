package contract

import "axbuild/toolchains/python/syntax"

// icontract reads one of that tool's decorators, and reports whether it was one.
func (f *function) icontract(call toolCall, snapshots map[string]*syntax.Node) bool {
	switch call.name {
	case "icontract.require":
		f.Contract.Requires = appendClause(f.Contract.Requires, f.byName(f.lambdaOf(call, "condition"), f.entryNames()))
	case "icontract.ensure":
		f.Contract.Ensures = appendClause(f.Contract.Ensures, f.byName(f.lambdaOf(call, "condition"), f.exitNames(snapshots)))
	case "icontract.snapshot":
	default:
		return false
	}
	return true
}

// snapshots gives the fields of OLD.
func (f *function) snapshots(decorators []*syntax.Node) map[string]*syntax.Node {
	snapshots := map[string]*syntax.Node{}
	for _, decorator := range decorators {
		call := f.toolCall(decorator)
		if call.name != "icontract.snapshot" {
			continue
		}
		lambda := f.lambdaOf(call, "capture")
		value := f.byName(lambda, f.entryNames())
		if value == nil {
			continue
		}
		if name := snapshotName(call, lambda); name == "" || snapshots[name] != nil {
			f.invalid(f.file.Range(decorator), "the snapshot needs a name of its own, given as a string")
		} else {
			snapshots[name] = f.saved(value)
		}
	}
	return snapshots
}

func snapshotName(call toolCall, lambda *syntax.Node) string {
	switch name, params := call.argument(1, "name"), lambda.Kids[0].Kids; {
	case name != nil && name.Kind == syntax.Str:
		return name.Text
	case name == nil && len(params) == 1:
		return params[0].Text
	}
	return ""
}

// saved gives what icontract keeps of a value: it copies nothing by itself.
func (f *function) saved(value *syntax.Node) *syntax.Node {
	switch {
	case value.Kind == syntax.Name && f.isParam(value.Text):
		return value
	case f.makesContainer(value):
		return syntax.New(syntax.Old, syntax.OldCopied, value)
	}
	return syntax.New(syntax.Old, syntax.OldShared, value)
}

func (f *function) makesContainer(value *syntax.Node) bool {
	switch value.Kind {
	case syntax.List, syntax.Set, syntax.Dict, syntax.ListComp, syntax.SetComp, syntax.DictComp:
		return true
	case syntax.Subscript:
		return value.Kids[1].Kind == syntax.Slice
	case syntax.Call:
		switch f.imported(value.Kids[0]) {
		case "list", "set", "dict", "sorted", "copy.copy", "copy.deepcopy":
			return true
		}
		return value.Kids[0].Kind == syntax.Attribute && value.Kids[0].Text == "copy"
	}
	return false
}
