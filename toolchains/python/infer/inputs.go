package infer

import (
	"slices"
	"strings"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
	"axbuild/toolchains/python/types"
)

// maxInputs bounds the parameters and fields that guesses are made about.
const maxInputs = 10

// A term is an expression with its type.
type term struct {
	*syntax.Node
	t *types.Type
}

func (t term) is(kinds ...types.Kind) bool { return slices.Contains(kinds, t.t.Kind) }
func (t term) isNumber() bool              { return t.is(types.Int, types.Float) }
func (t term) isSequence() bool            { return t.is(types.List, types.VarTuple, types.Str, types.Bytes) }
func (t term) isSized() bool               { return t.isSequence() || t.is(types.Set, types.FrozenSet, types.Dict) }

// item is a variable for the items of a container.
func (t term) item() term {
	if len(t.t.Args) > 0 && t.isSized() {
		return term{name("item"), t.t.Args[0]}
	}
	return term{name("item"), types.AnyType}
}

// every says something of each item.
func (t term) every(claim *syntax.Node) *syntax.Node {
	return syntax.New(syntax.Forall, "", claim, syntax.New(syntax.CompFor, "", t.item().Node, t.Node))
}

func withoutNone(t *types.Type) *types.Type {
	return types.Join(slices.DeleteFunc(slices.Clone(t.Members()), func(member *types.Type) bool { return member.Kind == types.None })...)
}

func isOptional(t *types.Type) bool {
	return t.Kind == types.Union && slices.ContainsFunc(t.Args, func(member *types.Type) bool { return member.Kind == types.None })
}

func orAny(t *types.Type, err error) *types.Type {
	if err != nil || t == nil {
		return types.AnyType
	}
	return t
}

func (r *Reading) annotated(annotation *syntax.Node) *types.Type {
	if annotation == nil {
		return types.AnyType
	}
	return orAny(r.universe.Read(annotation))
}

// findInputs lists the parameters, and the fields of those that the body names.
func (r *Reading) findInputs() {
	f := r.function
	for i, param := range f.Params.Kids {
		t := r.annotated(param.Kids[0])
		if i == 0 && f.Owner != "" && f.Role != program.StaticMethod && f.Role != program.ClassMethod {
			t = orAny(r.universe.Instance(f.Owner))
		} else if param.Kind == syntax.StarParam {
			t = types.New(types.VarTuple, "", t)
		}
		r.inputs = append(r.inputs, term{name(param.Text), t})
	}
	syntax.Walk(f.Body, func(n *syntax.Node) bool {
		isNew := func(input term) bool { return spelt(n)(input.Node) }
		if n.Kind == syntax.Attribute && len(r.inputs) < maxInputs && !strings.HasSuffix(f.ID, ".__init__") && !slices.ContainsFunc(r.inputs, isNew) {
			if t := r.typeOf(n); t != types.AnyType {
				r.inputs = append(r.inputs, term{n, t})
			}
		}
		return true
	})
}

// typeOf knows parameters, and their fields and items. Anything else is types.AnyType.
func (r *Reading) typeOf(n *syntax.Node) *types.Type {
	switch n.Kind {
	case syntax.Name:
		if i := slices.IndexFunc(r.inputs, func(input term) bool { return input.Kind == syntax.Name && input.Text == n.Text }); i >= 0 {
			return r.inputs[i].t
		}
	case syntax.Attribute:
		if owner := withoutNone(r.typeOf(n.Kids[0])); r.universe.Unit.Classes[owner.Name] != nil {
			if field, ok := r.universe.Field(owner.Name, n.Text); ok {
				return orAny(r.universe.FieldType(field))
			}
		}
	case syntax.Subscript:
		if container := r.typeOf(n.Kids[0]); n.Kids[1].Kind != syntax.Slice && (container.Kind == types.List || container.Kind == types.Dict) {
			return container.Args[len(container.Args)-1]
		}
	}
	return types.AnyType
}

func (r *Reading) mayBeNone(n *syntax.Node) bool {
	t := r.typeOf(n)
	return isOptional(t) || t == types.AnyType && slices.Contains([]syntax.Kind{syntax.Name, syntax.Call}, n.Kind)
}
