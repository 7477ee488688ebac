package module

import (
	"slices"

	"axbuild/toolchains/python/contract"
	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// Promote gives the function with more of its leading asserts as preconditions:
// those that mention a variable of another module, which one file cannot tell
// from a function or a class. IsVariable is asked about names and chains of
// attributes that are not local.
func (f *Function) Promote(isVariable func(path *syntax.Node) bool) program.Function {
	promoted := f.Function
	if f.Body == nil {
		return promoted
	}
	body, requires := contract.TakePreconditions(f.Name, f.Body, func(test *syntax.Node) bool {
		found, locals := false, syntax.Locals(f.Params, f.Body)
		syntax.Substitute(test, func(n *syntax.Node, bound []string) *syntax.Node {
			root, _ := syntax.Path(n)
			found = found || root.Kind == syntax.Name && !locals[root.Text] && !slices.Contains(bound, root.Text) && isVariable(n)
			return nil
		})
		// An assert that binds a name stays in the body even as a precondition.
		return found && !slices.ContainsFunc(f.Contract.Requires, func(c program.Clause) bool {
			return c.Asserted && syntax.Print(c.Condition) == syntax.Print(test)
		})
	})
	promoted.Body, promoted.Contract.Requires = body, slices.Concat(f.Contract.Requires, requires)
	return promoted
}
