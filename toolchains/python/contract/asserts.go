package contract

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// takeAsserts moves the leading asserts of a body into the precondition, and
// copies the trailing ones into the postcondition.
func (f *function) takeAsserts(body *syntax.Node) *syntax.Node {
	body, requires := TakePreconditions(f.def.Text, body, func(test *syntax.Node) bool {
		return mentions(test, func(name string) bool {
			return f.isParam(name) || f.variables[name] && !f.isLocal(name)
		})
	})
	f.Contract.Requires = append(f.Contract.Requires, requires...)
	if !isTest(f.def.Text) {
		f.copyPostconditions(body)
	}
	return body
}

func isTest(name string) bool { return strings.HasPrefix(name, "test_") }

// TakePreconditions moves the leading asserts whose tests it is told to out of
// the body of the named function.
func TakePreconditions(name string, body *syntax.Node, take func(test *syntax.Node) bool) (*syntax.Node, []program.Clause) {
	var clauses []program.Clause
	var kept []*syntax.Node
	rest := body.Kids
	for ; len(rest) > 0 && !isTest(name); rest = rest[1:] {
		statement := rest[0]
		if statement.Kind == syntax.Assert && take(statement.Kids[0]) {
			clauses = append(clauses, program.Clause{Condition: statement.Kids[0], Asserted: true})
			if !bindsNames(statement) {
				continue
			}
		} else if statement.Kind != syntax.Assert && !syntax.IsGhost(statement) {
			break
		}
		kept = append(kept, statement)
	}
	if len(clauses) == 0 {
		return body, nil
	}
	return &syntax.Node{Kind: syntax.Block, ID: body.ID, Kids: append(kept, rest...)}, clauses
}

func bindsNames(n *syntax.Node) bool {
	binds := false
	syntax.Bindings(n, func(string, *syntax.Node) { binds = true })
	return binds
}

func (f *function) copyPostconditions(body *syntax.Node) {
	statements := slices.DeleteFunc(slices.Clone(body.Kids), syntax.IsGhost)
	last := len(statements) - 1
	if last < 1 || statements[last-1].Kind != syntax.Assert || !isOnlyReturnOfName(statements[last], body) {
		return
	}
	first := last
	for first > 0 && statements[first-1].Kind == syntax.Assert && !bindsNames(statements[first-1]) {
		first--
	}
	returned, rebound := statements[last].Kids[0].Text, syntax.Rebound(body)
	hidden := func(name string) bool {
		return name != returned && (rebound[name] || f.isLocal(name) && !f.isParam(name))
	}
	for _, statement := range statements[first:last] {
		for _, test := range visibleParts(statement.Kids[0], hidden) {
			f.Contract.Ensures = append(f.Contract.Ensures, program.Clause{Condition: f.asResult(test, returned), Asserted: true})
		}
	}
}

func isOnlyReturnOfName(statement, body *syntax.Node) bool {
	returns := 0
	syntax.WalkScope(body, func(n *syntax.Node) {
		if n.Kind == syntax.Return {
			returns++
		}
	})
	return returns == 1 && statement.Kind == syntax.Return && statement.Kids[0] != nil && statement.Kids[0].Kind == syntax.Name
}

// visibleParts gives the test, or else its conjuncts that mention no hidden name.
func visibleParts(test *syntax.Node, hidden func(string) bool) []*syntax.Node {
	switch {
	case !mentions(test, hidden):
		return []*syntax.Node{test}
	case test.Kind == syntax.BoolOp && test.Text == "and":
		return append(visibleParts(test.Kids[0], hidden), visibleParts(test.Kids[1], hidden)...)
	}
	return nil
}

func (f *function) asResult(test *syntax.Node, name string) *syntax.Node {
	return syntax.Substitute(test, func(n *syntax.Node, bound []string) *syntax.Node {
		if isName(n, name) && !slices.Contains(bound, name) {
			return f.respell(n, syntax.Result, "")
		}
		return nil
	})
}
