package types

import (
	"fmt"
	"slices"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

// A Universe holds the types of one unit.
type Universe struct {
	Unit *program.Unit

	read       map[*syntax.Node]*Type
	reading    map[string]bool
	unresolved int
	numbers    map[string]int
	fields     map[string][]Field
}

// NewUniverse returns the universe of a unit.
func NewUniverse(unit *program.Unit) *Universe {
	return &Universe{Unit: unit, read: map[*syntax.Node]*Type{}, reading: map[string]bool{}}
}

var simpleTypes = map[string]*Type{
	"builtins.int": IntType, "builtins.bool": BoolType, "builtins.float": FloatType,
	"builtins.str": StrType, "builtins.bytes": BytesType, "builtins.object": AnyType,
	"typing.Self": New(Opaque, Self), "typing.Any": AnyType, "typing.NoReturn": NeverType, "typing.Never": NeverType,
	"typing.LiteralString": StrType, "typing.Text": StrType,
}

var containerKinds = map[string]Kind{
	"builtins.list": List, "typing.List": List, "builtins.set": Set, "typing.Set": Set,
	"builtins.frozenset": FrozenSet, "typing.FrozenSet": FrozenSet, "builtins.dict": Dict, "typing.Dict": Dict,
	"builtins.tuple": VarTuple, "typing.Tuple": VarTuple,
}

// unionLike lists the forms that mean the union of their arguments; Optional adds None.
var unionLike = []string{"typing.Optional", "typing.Union", "typing.Final", "typing.ClassVar", "typing.Required", "typing.NotRequired"}

func noModel(annotation *syntax.Node) error {
	return fmt.Errorf("the type `%s`", syntax.Print(annotation))
}

// Read returns the type that an annotation means. A part with no model is
// foreign, unless it is more than a type. The error then names it.
func (u *Universe) Read(annotation *syntax.Node) (*Type, error) {
	if t, ok := u.read[annotation]; ok {
		return t, nil
	}
	t, err := u.interpret(annotation)
	if err != nil && !changesFields(annotation) {
		t, err = u.foreign(annotation, err), nil
	}
	if err == nil {
		u.read[annotation] = t
	}
	return t, err
}

func (u *Universe) interpret(n *syntax.Node) (*Type, error) {
	switch {
	case n.Kind == syntax.None:
		return NoneType, nil
	case n.Kind == syntax.Ref:
		return u.named(n)
	case n.Kind == syntax.Call:
		return u.made(n)
	case n.Kind == syntax.Binary && n.Text == "|":
		members, err := u.readAll(n.Kids)
		return Join(members...), err
	case n.Kind == syntax.Subscript && n.Kids[0].Kind == syntax.Ref:
		return u.applied(n)
	case n.Kind == syntax.Unresolved:
		return nil, fmt.Errorf("a type that cannot be resolved (%s)", n.Text)
	}
	return nil, noModel(n)
}

func (u *Universe) readAll(annotations []*syntax.Node) ([]*Type, error) {
	all := make([]*Type, len(annotations))
	for i, annotation := range annotations {
		var err error
		if all[i], err = u.Read(annotation); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (u *Universe) named(n *syntax.Node) (*Type, error) {
	symbol := n.Text
	if t, ok := simpleTypes[symbol]; ok {
		return t, nil
	}
	if kind, ok := containerKinds[symbol]; ok {
		if kind == Dict {
			return New(Dict, "", AnyType, AnyType), nil
		}
		return New(kind, "", AnyType), nil
	}
	if variable := u.Unit.Variables[symbol]; variable != nil && variable.Value != nil {
		return u.guarded(symbol, func() (*Type, error) { return u.Read(variable.Value) })
	}
	if u.Unit.Classes[symbol] == nil && !u.IsException(symbol) {
		return nil, noModel(n)
	}
	return u.Instance(symbol)
}

// guarded refuses a type that is defined by way of itself.
func (u *Universe) guarded(symbol string, read func() (*Type, error)) (*Type, error) {
	if u.reading[symbol] {
		return nil, fmt.Errorf("the recursive type `%s`", ShortName(symbol))
	}
	u.reading[symbol] = true
	defer delete(u.reading, symbol)
	return read()
}

// made reads a type that a call makes.
func (u *Universe) made(call *syntax.Node) (*Type, error) {
	switch maker := call.Kids[0]; {
	case maker.Kind != syntax.Ref:
	case maker.Text == "typing.TypeVar" && len(call.Kids) == 2 && call.Kids[1].Kind == syntax.Str:
		return New(Opaque, call.Kids[1].Text), nil
	case maker.Text == "typing.NewType" && len(call.Kids) == 3:
		return u.Read(call.Kids[2])
	}
	return nil, noModel(call)
}

func (u *Universe) applied(n *syntax.Node) (*Type, error) {
	symbol, operands := n.Kids[0].Text, n.Kids[1:]
	if operands[0].Kind == syntax.Tuple {
		operands = operands[0].Kids
	}
	kind, container := containerKinds[symbol]
	switch {
	case FacadeOf(symbol) != "":
		return u.facade(FacadeOf(symbol), n, operands)
	case symbol == "typing.Literal":
		return u.literals(operands)
	case symbol == "typing.TypeGuard", symbol == "typing.TypeIs":
		return BoolType, nil
	case symbol == "typing.Annotated":
		return u.Read(operands[0])
	case kind == VarTuple && len(operands) == 2 && operands[1].Kind == syntax.Ellipsis:
		operands = operands[:1]
	case kind == VarTuple:
		kind = Tuple
	case !container && !slices.Contains(unionLike, symbol):
		return nil, fmt.Errorf("the type `%s[...]`", ShortName(symbol))
	}
	args, err := u.readAll(operands)
	switch {
	case err != nil:
		return nil, err
	case symbol == "typing.Optional":
		return Join(append(args, NoneType)...), nil
	case !container:
		return Join(args...), nil
	case len(args) > 1 && breadth(args) > maxBreadth:
		return nil, fmt.Errorf("a type with more than the limit of %d parts", maxBreadth)
	case kind == Tuple, kind == Dict && len(args) == 2, kind != Dict && len(args) == 1:
		return New(kind, "", args...), nil
	}
	return nil, noModel(n)
}

// maxBreadth bounds a type, which aliases can double on each line.
const maxBreadth = 2000

func breadth(all []*Type) (parts int) {
	for _, t := range all {
		if t.Kind != Literal {
			parts += 1 + breadth(t.Args)
		}
	}
	return parts
}

func (u *Universe) literals(constants []*syntax.Node) (*Type, error) {
	var members []*Type
	for _, n := range constants {
		switch {
		case n.Kind == syntax.None:
			members = append(members, NoneType)
		case n.Kind == syntax.Int, n.Kind == syntax.Str, n.Kind == syntax.Bytes, n.Kind == syntax.True, n.Kind == syntax.False,
			n.Kind == syntax.Unary && n.Text == "-" && n.Kids[0].Kind == syntax.Int:
			members = append(members, literal(n))
		default:
			return nil, fmt.Errorf("the type `Literal[%s]`", syntax.Print(n))
		}
	}
	return Join(members...), nil
}

// Metadata lists what Annotated adds to an annotation. It fails if any is deeper inside.
func (u *Universe) Metadata(annotation *syntax.Node) (metadata []*syntax.Node, err error) {
	var visit func(n *syntax.Node, outermost bool)
	visit = func(n *syntax.Node, outermost bool) {
		switch variable := u.Unit.Variables[n.Text]; {
		case n.Kind == syntax.Ref && variable != nil && variable.Value != nil:
			visit(variable.Value, outermost)
		case n.Kind == syntax.Subscript && Head(n) == "typing.Annotated":
			if !outermost || n.Kids[1].Kind != syntax.Tuple {
				err = fmt.Errorf("`Annotated` inside the type `%s`", syntax.Print(annotation))
				return
			}
			visit(n.Kids[1].Kids[0], true)
			metadata = append(metadata, n.Kids[1].Kids[1:]...)
		case n.Kind != syntax.Call:
			for _, kid := range n.Kids {
				visit(kid, false)
			}
		}
	}
	t, err := u.Read(annotation)
	if err != nil {
		return nil, err
	}
	if cause := t.FirstForeign(); cause != nil {
		return nil, cause
	}
	visit(annotation, true)
	return metadata, err
}
