package mutation

import (
	"maps"
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// withBody copies a unit, and gives its target another body.
func withBody(unit *program.Unit, body *node) *program.Unit {
	changed, target := *unit, *unit.Functions[unit.Target]
	target.Body = body
	changed.Functions = maps.Clone(unit.Functions)
	changed.Functions[unit.Target] = &target
	return &changed
}

// withoutProof drops invariants, measures, lemmas and `#@ assert`. They argue for
// the real body, so a mutant that breaks one has not yet broken the contract.
func withoutProof(n *node) *node {
	if n.Kind == syntax.Block && slices.ContainsFunc(n.Kids, syntax.IsGhost) {
		n = &node{Kind: n.Kind, ID: n.ID, Kids: slices.DeleteFunc(slices.Clone(n.Kids), syntax.IsGhost)}
	}
	return syntax.Rewrite(n, withoutProof)
}

// mimicking is withBody, with the further promise to return what the real body
// would. It is nil if that cannot be said in a clause.
func mimicking(unit *program.Unit, body *node) *program.Unit {
	original := *unit.Functions[unit.Target]
	if !original.Contract.Frame.Empty() || original.Role == program.ClassMethod || slices.ContainsFunc(original.Params.Kids, isVariadic) {
		return nil
	}
	symbol := unit.Target + "_original"
	for unit.Functions[symbol] != nil {
		symbol += "_"
	}
	params, call := syntax.New(syntax.Params, ""), syntax.New(syntax.Call, "", syntax.New(syntax.Ref, symbol))
	for _, param := range original.Params.Kids {
		annotation := param.Kids[0]
		if annotation == nil {
			annotation = syntax.New(syntax.Ref, original.Owner)
		}
		params.Kids = append(params.Kids, syntax.New(syntax.PlainParam, param.Text, annotation, nil))
		call.Kids = append(call.Kids, syntax.New(syntax.Name, param.Text))
	}
	changed := withBody(unit, body)
	changed.Functions[symbol] = &program.Function{ID: symbol, Params: params, Returns: original.Returns, Body: withoutProof(original.Body)}
	contract := &changed.Functions[unit.Target].Contract
	contract.Ensures = append(slices.Clip(contract.Ensures), program.Clause{Condition: equal(syntax.New(syntax.Result, ""), call)})
	return changed
}

// doubting claims, before the statement that an edit is in, that the edit makes no difference there.
// An input that breaks the claim may tell the mutant apart, whatever the function changes.
func doubting(unit *program.Unit, e edit) *program.Unit {
	claim := syntax.New(syntax.False, "")
	if e.old.Kind < syntax.Block {
		claim = equal(e.old, e.new)
	}
	var insert func(n *node) *node
	insert = func(n *node) *node {
		if inner := syntax.Rewrite(n, insert); inner != n || n.Kind != syntax.Block {
			return inner
		}
		at := slices.IndexFunc(n.Kids, func(statement *node) bool { return e.apply(statement) != statement })
		if at < 0 {
			return n
		}
		return syntax.New(syntax.Block, "", slices.Insert(slices.Clone(n.Kids), at, syntax.New(syntax.GhostAssert, "", claim))...)
	}
	return withBody(unit, insert(unit.Functions[unit.Target].Body))
}

func equal(x, y *node) *node {
	return syntax.New(syntax.Compare, "", x, syntax.New(syntax.Comparand, "==", y))
}
