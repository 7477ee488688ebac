package types

import (
	"fmt"
	"strings"

	"axbuild/toolchains/python/syntax"
)

// A Facade is a class of containers that are kept in the heap as a list or a dict is, and
// that allow only some of its operations. The type is Opaque and foreign, so that whatever
// does not know of facades refuses it. Its one argument is the type of that list or dict.
type Facade string

// The facades.
const (
	Sequence    Facade = "Sequence"
	Mapping     Facade = "Mapping"
	Collection  Facade = "Collection"
	Iterable    Facade = "Iterable"
	Deque       Facade = "deque"
	DefaultDict Facade = "defaultdict"
	Counter     Facade = "Counter"
)

// FacadeOf gives the facade that a symbol names, or "".
func FacadeOf(symbol string) Facade {
	name, abstract := strings.CutPrefix(symbol, "collections.abc.")
	if !abstract {
		name, abstract = strings.CutPrefix(symbol, "typing.")
	}
	switch {
	case abstract && Facade(name).Abstract():
		return Facade(name)
	case symbol == "collections.deque", symbol == "typing.Deque":
		return Deque
	case symbol == "collections.defaultdict", symbol == "typing.DefaultDict":
		return DefaultDict
	case symbol == "collections.Counter", symbol == "typing.Counter":
		return Counter
	}
	return ""
}

// Abstract reports whether the facade stands for many classes, and can only be read.
func (f Facade) Abstract() bool {
	return f == Sequence || f == Mapping || f == Collection || f == Iterable
}

// Over is the type of the facade in front of a list or a dict.
func (f Facade) Over(inner *Type) *Type {
	name := inner.Args[0].String()
	if inner.Kind == Dict && f != Counter {
		name += ", " + inner.Args[1].String()
	}
	name = string(f) + "[" + name + "]"
	return &Type{
		Kind: Opaque, Name: name, Args: []*Type{inner}, Facade: f,
		Foreign: fmt.Errorf("this use of the type `%s`", name), key: "<" + string(f) + ">" + inner.key,
	}
}

// Inner is the list or dict behind a facade, and otherwise t itself.
func (t *Type) Inner() *Type {
	if t.Facade != "" {
		return t.Args[0]
	}
	return t
}

func (u *Universe) facade(f Facade, annotation *syntax.Node, operands []*syntax.Node) (*Type, error) {
	args, err := u.readAll(operands)
	if f == Counter {
		args = append(args, IntType)
	}
	switch keyed := f == Mapping || f == DefaultDict || f == Counter; {
	case err != nil:
		return nil, err
	case keyed && len(args) == 2:
		return f.Over(New(Dict, "", args...)), nil
	case !keyed && len(args) == 1:
		return f.Over(New(List, "", args...)), nil
	}
	return nil, noModel(annotation)
}
