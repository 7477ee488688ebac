package link

import "axbuild/toolchains/python/syntax"

// computedModules notes the stores, within one definition, to modules that it
// finds by a computed name. They may be any module of the workspace.
func (s *survey) computedModules(definition *syntax.Node) {
	if len(s.computed) == 0 {
		return
	}
	s.add(Use{Kind: useExpose, Owner: anything})
	holders := map[string]bool{}
	for known := -1; known < len(holders); {
		known = len(holders)
		syntax.Walk(definition, func(n *syntax.Node) bool {
			if source := boundValue(n); source != nil && s.isComputed(source, holders) {
				syntax.Bindings(syntax.New(syntax.Delete, "", syntax.Targets(n)...), func(name string, _ *syntax.Node) { holders[name] = true })
			}
			return true
		})
	}
	syntax.Walk(definition, func(n *syntax.Node) bool {
		eachWrite(n, func(object *syntax.Node, name string) {
			if s.isComputed(object, holders) {
				s.add(Use{Kind: useRebind, Owner: anything, Name: name})
			}
		})
		return true
	})
}

// boundValue gives what a node binds its targets to, or to the elements of; or nil.
func boundValue(n *syntax.Node) *syntax.Node {
	switch n.Kind {
	case syntax.Assign:
		return n.Kids[0]
	case syntax.AnnAssign:
		return n.Kids[2]
	case syntax.Named, syntax.For:
		return n.Kids[1]
	default:
		return nil
	}
}

// isComputed reports whether an expression may be such a module, or the dict of its names.
func (s *survey) isComputed(n *syntax.Node, holders map[string]bool) bool {
	switch {
	case s.computed[n], n.Kind == syntax.Name && holders[n.Text]:
		return true
	case n.Kind == syntax.Attribute && n.Text == "__dict__":
		return s.isComputed(n.Kids[0], holders)
	case n.Kind == syntax.Call && len(n.Kids) > 1 && words(" vars list tuple ").has(builtinOf(n.Kids[0])):
		return s.isComputed(n.Kids[1], holders)
	case isKind(n, syntax.IfExp, syntax.BoolOp):
		return s.isComputed(n.Kids[len(n.Kids)-2], holders) || s.isComputed(n.Kids[len(n.Kids)-1], holders)
	}
	return false
}

// eachWrite visits the objects whose attributes or items a node replaces, each with the name or anything.
func eachWrite(n *syntax.Node, visit func(object *syntax.Node, name string)) {
	for _, targets := range syntax.Targets(n) {
		syntax.Walk(targets, func(target *syntax.Node) bool {
			switch target.Kind {
			case syntax.Attribute:
				visit(target.Kids[0], target.Text)
			case syntax.Subscript:
				visit(target.Kids[0], literalName(target.Kids[1]))
			default:
			}
			return isKind(target, syntax.Tuple, syntax.List, syntax.Starred)
		})
	}
	switch callee := kid(n, 0); {
	case n.Kind != syntax.Call:
	case len(n.Kids) > 1 && words(" setattr delattr ").has(builtinOf(callee)):
		visit(n.Kids[1], literalName(kid(n, 2)))
	case callee.Kind == syntax.Attribute && words(" update pop clear __setitem__ __setattr__ ").has(callee.Text):
		visit(callee.Kids[0], anything)
	}
}

// moduleByName notes that an expression is the module with a given name, which may be nil.
func (s *survey) moduleByName(n, name *syntax.Node) {
	if isKind(name, syntax.Str) && name.Text != "" && name.Text[0] != '.' {
		s.letOut(meaning{kind: meansModule, module: s.importModule(s.file, name.Text)}, 0)
	} else {
		s.computed[n] = true
	}
}
