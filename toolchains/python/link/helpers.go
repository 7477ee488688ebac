package link

import (
	"maps"
	"slices"

	"axbuild/toolchains/python/module"
	"axbuild/toolchains/python/syntax"
)

// A helper is a top-level function that stores by a computed name to what it is given.
// Its stores are charged to the arguments of each call, and not to every class that is passed around.

// storedParams lists the parameters to whose attributes a function evidently stores by a computed name.
func storedParams(f *module.Function) (stored []StoredParam) {
	if len(f.Decorators) > 0 {
		return nil
	}
	syntax.Walk(f.Body, func(n *syntax.Node) bool {
		if n.Kind != syntax.Call || len(n.Kids) < 3 || !words(" setattr delattr ").has(n.Kids[0].Text) || n.Kids[1].Kind != syntax.Name {
			return true
		}
		at := slices.IndexFunc(f.Params.Kids, func(p *syntax.Node) bool {
			return p.Text == n.Kids[1].Text && isKind(p, syntax.PositionalParam, syntax.PlainParam) && p.Kids[1] == nil
		})
		if param := (StoredParam{Name: n.Kids[1].Text, Position: at}); at >= 0 && literalName(n.Kids[2]) == anything && !slices.Contains(stored, param) {
			stored = append(stored, param)
		}
		return true
	})
	if len(stored) > 0 {
		rebound := syntax.Rebound(f.Body)
		stored = slices.DeleteFunc(stored, func(p StoredParam) bool { return rebound[p.Name] })
	}
	return stored
}

// A StoredParam is a parameter that a helper stores to.
type StoredParam struct {
	_        struct{} `cbor:",toarray"`
	Name     string
	Position int
}

func (r *resolver) storedBy(function string) []StoredParam {
	file, key := Split(function)
	if binding := r.scope(file).Names[key]; binding != nil {
		return binding.Stores
	}
	return nil
}

// isCharged reports whether a computed store to an object is one that the callers of the function in hand answer for.
func (s *survey) isCharged(object *syntax.Node) bool {
	return object.Kind == syntax.Name && !s.isShadowed(object.Text) &&
		slices.ContainsFunc(s.charged, func(p StoredParam) bool { return p.Name == object.Text })
}

// helperValue notes what is done with the node in hand, which names a function.
func (s *survey) helperValue(found meaning) {
	if !s.isCallee() {
		s.letOut(found, 0)
		return
	}
	for _, param := range s.storedBy(found.text) {
		if argument := argumentFor(s.ancestor(1), param); argument != nil {
			s.store(argument, anything, nil, notEvident)
		} else {
			s.letOut(found, 0)
		}
	}
}

// argumentFor gives what a node evidently passes to a parameter, if it is a call, or nil.
func argumentFor(call *syntax.Node, param StoredParam) *syntax.Node {
	if call.Kind != syntax.Call || slices.ContainsFunc(call.Kids, func(n *syntax.Node) bool { return isKind(n, syntax.Starred) }) {
		return nil
	}
	if argument := kid(call, 1+param.Position); argument != nil && !isKind(argument, syntax.Keyword, syntax.DoubleStarred) {
		return argument
	}
	return keyword(call.Kids[1:], param.Name)
}

// madeLocals gives the class of each local that a resolved body binds only to new instances of that class.
func (s *survey) madeLocals(params, body *syntax.Node) map[string]string {
	made, bindings := map[string]string{}, map[string]int{}
	syntax.WalkScope(body, func(n *syntax.Node) {
		if value, targets := boundValue(n), syntax.Targets(n); isKind(n, syntax.Assign, syntax.AnnAssign) && len(targets) == 1 && targets[0].Kind == syntax.Name {
			if class := s.madeClass(value); class != "" {
				made[targets[0].Text] = class
			}
		}
	})
	if len(made) == 0 || contains(body, syntax.Nonlocal) {
		return nil
	}
	syntax.Bindings(body, func(name string, _ *syntax.Node) { bindings[name]++ })
	for _, param := range params.Kids {
		bindings[param.Text]++
	}
	maps.DeleteFunc(made, func(name, _ string) bool { return bindings[name] != 1 })
	return made
}

// madeClass gives the class that an expression calls, or "".
func (s *survey) madeClass(n *syntax.Node) string {
	if isKind(n, syntax.Call) && s.notes.meanings[n.Kids[0]].kind == meansClass {
		return n.Kids[0].Text
	}
	return ""
}

func (s *survey) madeLocal(n *syntax.Node) string {
	if n.Kind != syntax.Name || s.made == nil || s.isShadowed(n.Text) {
		return ""
	}
	return s.made()[n.Text]
}
