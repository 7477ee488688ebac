package contract

import (
	"slices"

	"axbuild/toolchains/python/syntax"
)

// stubBlock reads asserts that hold for every pass of the loops around them.
func (f *function) stubBlock(block *syntax.Node, remarks []remark, loops []*syntax.Node) {
	for _, remark := range remarks {
		f.add(remark.misplaced())
	}
	for _, statement := range block.Kids {
		switch {
		case IsProse(statement):
			f.checkProse(statement.Kids[0])
		case isPlaceholder(statement):
		case statement.Kind == syntax.Assert:
			f.stubAssert(statement, loops)
		case statement.Kind == syntax.For && statement.Text == "" && len(statement.Kids[3].Kids) == 0:
			loop := f.respell(statement, syntax.CompFor, "", statement.Kids[:2]...)
			f.stubBlock(statement.Kids[2], f.remarks(statement.Kids[2]), append(slices.Clip(loops), loop))
		default:
			f.invalid(f.file.Range(statement), "a stub's body can hold only asserts, `for` loops of asserts, and `...`")
		}
	}
}

func isPlaceholder(statement *syntax.Node) bool {
	return statement.Kind == syntax.Pass || statement.Kind == syntax.ExprStmt && statement.Kids[0].Kind == syntax.Ellipsis
}

func (f *function) stubAssert(statement *syntax.Node, loops []*syntax.Node) {
	condition := statement.Kids[0]
	if len(loops) > 0 {
		condition = f.respell(condition, syntax.Forall, "", append([]*syntax.Node{condition}, loops...)...)
	}
	f.Contract.Checked = true
	if mentions(condition, func(name string) bool { return name == "result" }) {
		f.Contract.Ensures = appendClause(f.Contract.Ensures, f.expand(condition))
	} else {
		f.Contract.Requires = appendClause(f.Contract.Requires, f.expand(condition))
	}
}

// IsOverload reports whether a statement is an @overload variant in a stub.
func (r *Reader) IsOverload(n *syntax.Node) bool {
	return n.Kind != syntax.ClassDef && slices.ContainsFunc(n.Kids[3].Kids, r.marksOverload)
}

func (r *Reader) marksOverload(decorator *syntax.Node) bool {
	path := r.imported(decorator)
	return r.stub && (path == "overload" || path == "typing.overload" || path == "typing_extensions.overload")
}

// stubDecorator reads @overload, @admit and @ensures, and reports whether the
// decorator was one of them. A stub need not import them.
func (f *function) stubDecorator(decorator *syntax.Node) bool {
	if f.marksOverload(decorator) {
		f.Overload = true
		return true
	}
	if decorator.Kind != syntax.Call || !isPath(decorator.Kids[0]) {
		return false
	}
	at, name := f.file.Range(decorator), decorator.Kids[0].Text
	hasLambda := len(decorator.Kids) > 1 && decorator.Kids[1].Kind == syntax.Lambda
	switch {
	case name == "admit" && f.stub:
		if len(decorator.Kids) != 2 || !hasLambda {
			f.invalid(at, "@admit takes one lambda, as in `@admit(lambda result, n: result >= n)`")
		} else {
			f.Contract.Ensures = appendClause(f.Contract.Ensures, f.byName(decorator.Kids[1], f.exitNames(nil)))
		}
	case name == "ensures" && (f.stub || hasLambda && f.hasNoCode()):
		f.invalid(at, "@ensures needs a body to be proved against; to assume the claim, use @admit in a .pyi file")
	default:
		// The decorator has no model here, but the claim in it must get a verdict.
		f.Contract.Checked = f.Contract.Checked || hasLambda && (name == "admit" || name == "ensures" || name == "requires")
		return false
	}
	f.Contract.Checked = true
	return true
}

func (f *function) hasNoCode() bool {
	return !slices.ContainsFunc(f.def.Kids[2].Kids, func(n *syntax.Node) bool { return !IsProse(n) && !isPlaceholder(n) })
}
