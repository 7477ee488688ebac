package syntax

import (
	"maps"
	"slices"
)

// checkDeclarations checks the global and nonlocal statements of one scope and
// of those inside it. Functions lists the defs around the scope, and its own def.
func (f *File) checkDeclarations(body *Node, params *Node, functions []*Node) {
	var declarations []*Node
	WalkScope(body, func(n *Node) {
		switch n.Kind {
		case Global, Nonlocal:
			declarations = append(declarations, n)
		case Def, AsyncDef:
			f.checkDeclarations(n.Kids[2], n.Kids[0], append(slices.Clip(functions), n))
		case ClassDef:
			f.checkDeclarations(n.Kids[1], nil, functions)
		}
	})
	if len(declarations) == 0 {
		return
	}
	firstUse := f.firstUses(body)
	if params != nil {
		functions = functions[:len(functions)-1]
		for _, param := range params.Kids {
			firstUse[param.Text] = f.Range(param).Start
		}
	}
	outer := map[string]bool{"__class__": true}
	for _, function := range functions {
		maps.Copy(outer, Locals(function.Kids[0], function.Kids[2]))
	}
	for _, declaration := range declarations {
		for _, name := range declaration.Kids {
			if use, used := firstUse[name.Text]; used && use < f.Range(name).Start {
				f.refuse(name, "%s is used or bound before this declaration", name.Text)
			}
			if declaration.Kind == Nonlocal && !outer[name.Text] {
				f.refuse(name, "no enclosing function binds %s", name.Text)
			}
		}
	}
}

// firstUses gives the offset at which a scope first mentions each name, outside
// its declarations and the scopes inside it.
func (f *File) firstUses(body *Node) map[string]int32 {
	uses := map[string]int32{}
	Walk(body, func(n *Node) bool {
		if _, seen := uses[n.Text]; !seen && (n.Kind == Name || n.Kind >= Def && n.Kind <= ClassDef) {
			uses[n.Text] = f.Range(n).Start
		}
		_, outside := innerScope(n, nil)
		return outside == nil && bodyIndex(n) < 0 && n.Kind != Global && n.Kind != Nonlocal && n.Kind != Alias
	})
	return uses
}
