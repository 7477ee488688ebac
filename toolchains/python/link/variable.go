package link

import (
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// bottomless is the nesting of a value that may hold mutable objects at any depth.
const bottomless = 1 << 20

// A variable is a module variable as the resolver sees it.
type variable struct {
	program.Variable
	// nesting is how many levels deep its value may be mutable.
	nesting int
}

// known reports whether the variable has the same value, contents and all, at any time.
func (v *variable) known() bool { return v.Value != nil && (v.nesting == 0 || v.Private) }

func (r *resolver) variable(symbol string) *variable {
	if v := r.variables[symbol]; v != nil {
		return v
	}
	// Until it is finished it has no value, which ends any circular definition.
	v := &variable{Variable: program.Variable{ID: symbol}, nesting: bottomless}
	if r.hops >= maxHops {
		return v
	}
	r.hops++
	defer func() { r.hops-- }()
	r.variables[symbol] = v
	file, name := Split(symbol)
	found, binding := r.global(file, name), r.scope(file).Names[name]
	switch {
	case found.origin != "" && len(r.changed(file).Types[name]) > 0:
	case found.origin != "":
		v.Type = renumber(r.declaredType(found.origin), 0)
	case binding == nil || binding.Kind > bindsAlias:
	case found.kind == meansConstant:
		r.evaluate(v, file, name, binding)
	default:
		v.Type = r.declaredType(symbol)
	}
	return v
}

// declaredType gives the type of a variable whose value is not known: its
// annotation, or else that of all the values stored in it, if each is evident.
func (r *resolver) declaredType(symbol string) *syntax.Node {
	file, name := Split(symbol)
	binding, changed, c := r.scope(file).Names[name], r.changed(file), r.codeIn(file, 0)
	if binding == nil {
		return nil
	}
	if declared := withoutFinal(c.annotation(binding.Type)); declared != nil {
		return declared
	}
	types := slices.Clone(changed.Types[name])
	if binding.Value != nil {
		types = withType(types, encodeType(r.evidentType(c.rewrite(binding.Value), noParams)))
	}
	union, guessed := unionOf(types)
	if guessed || binding.Imported || changed.Exposed || changed.rebinds(anything) {
		return nil
	}
	return union
}

func withoutFinal(annotation *syntax.Node) *syntax.Node {
	if headOf(annotation) == "typing.Final" {
		return kid(annotation, 1)
	}
	return annotation
}

// evaluate fills in a variable that is bound just once.
func (r *resolver) evaluate(v *variable, file, name string, binding *Binding) {
	v.Type = withoutFinal(r.codeIn(file, 0).annotation(binding.Type))
	c := r.codeIn(file, 0)
	c.now = binding.At
	var value *syntax.Node
	switch {
	case binding.Kind == bindsAlias:
		value = c.generic(binding.Value.Kids[1]).annotation(binding.Value.Kids[2])
	case symbolOf(v.Type) == "typing.TypeAlias":
		v.Type, value = nil, c.annotation(binding.Value)
	default:
		value = c.rewrite(binding.Value)
	}
	if contains(value, syntax.Unresolved) || contains(value, syntax.Named) {
		v.Type = r.declaredType(v.ID)
		return
	}
	v.Value, v.nesting = value, c.nesting(value)
	if v.nesting > 0 && isTable(value) {
		depth, leaks := r.changed(file).Leaks[name]
		v.Private = !leaks || depth >= v.nesting
	}
}

// isTable reports whether an expression builds a container that nothing else holds yet.
func isTable(n *syntax.Node) bool {
	return isDisplay(n) || n.Kind == syntax.Tuple || n.Kind == syntax.Binary && slices.ContainsFunc(n.Kids, isTable)
}

// nesting bounds how many levels deep a resolved expression's value may be mutable.
func (c code) nesting(n *syntax.Node) int {
	deepest := func(nodes []*syntax.Node) (depth int) {
		for _, n := range nodes {
			if n != nil {
				depth = max(depth, c.nesting(n))
			}
		}
		return depth
	}
	switch {
	case n.Kind == syntax.Ref && c.notes.meanings[n].isVariable():
		return c.variable(n.Text).nesting
	case isDisplay(n):
		return 1 + deepest(n.Kids)
	case n.Kind == syntax.Tuple:
		if depth := deepest(n.Kids); depth > 0 {
			return depth + 1
		}
		return 0
	case n.Kind == syntax.Subscript:
		return c.nesting(n.Kids[0])
	case n.Kind == syntax.Call:
		switch builtin := builtinOf(n.Kids[0]); {
		case givesScalar(symbolOf(n.Kids[0])):
			return 0
		case words(" min max sum tuple frozenset ").has(builtin):
			return deepest(n.Kids[1:])
		}
		return bottomless
	case n.Kind == syntax.Generator:
		return bottomless
	case isKind(n, syntax.Lambda, syntax.Compare, syntax.FString):
		return 0
	}
	return deepest(n.Kids)
}
