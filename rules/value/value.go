// Package value holds the Starlark values that rules pass to one another:
// labels, files, depsets and providers.
package value

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"
)

// Opaque supplies the dull methods of a value that is true, immutable and unhashable.
type Opaque struct{}

// Freeze has nothing to do.
func (Opaque) Freeze() {}

// Truth is always true.
func (Opaque) Truth() starlark.Bool { return true }

// Hash always fails.
func (Opaque) Hash() (uint32, error) { return 0, errors.New("unhashable value") }

// Elements returns the items of a list, tuple or depset, which must all be of type T.
// None and an absent argument have no items. The error calls T by the given name.
func Elements[T starlark.Value](v starlark.Value, name string) ([]T, error) {
	var items []starlark.Value
	switch v := v.(type) {
	case nil, starlark.NoneType:
	case *Depset:
		items = v.Flatten()
	case starlark.Tuple:
		items = v
	case *starlark.List:
		items = make([]starlark.Value, v.Len())
		for i := range items {
			items[i] = v.Index(i)
		}
	default:
		return nil, fmt.Errorf("got %s, want a list of %s", v.Type(), name)
	}
	typed := make([]T, len(items))
	for i, item := range items {
		var ok bool
		if typed[i], ok = item.(T); !ok {
			return nil, fmt.Errorf("got a list with %s in it, want a list of %s", item.Type(), name)
		}
	}
	return typed, nil
}

// List makes a Starlark list.
func List[T starlark.Value](items []T) *starlark.List {
	values := make([]starlark.Value, len(items))
	for i, item := range items {
		values[i] = item
	}
	return starlark.NewList(values)
}

// Strings is an argument that takes a list of strings.
type Strings []string

// Unpack implements starlark.Unpacker.
func (s *Strings) Unpack(v starlark.Value) error {
	items, err := Elements[starlark.String](v, "strings")
	for _, item := range items {
		*s = append(*s, string(item))
	}
	return err
}

// List returns the strings as a new Starlark list.
func (s Strings) List() *starlark.List {
	values := make([]starlark.Value, len(s))
	for i, text := range s {
		values[i] = starlark.String(text)
	}
	return starlark.NewList(values)
}

// StringDict is an argument that takes a dict from strings to strings.
type StringDict map[string]string

// Unpack implements starlark.Unpacker.
func (d *StringDict) Unpack(v starlark.Value) error {
	dict, ok := v.(*starlark.Dict)
	if !ok {
		return fmt.Errorf("got %s, want a dict of strings", v.Type())
	}
	*d = make(StringDict, dict.Len())
	for key, item := range dict.Entries() {
		name, isName := starlark.AsString(key)
		text, isText := starlark.AsString(item)
		if !isName || !isText {
			return fmt.Errorf("got an entry from %s to %s, want a dict of strings", key.Type(), item.Type())
		}
		(*d)[name] = text
	}
	return nil
}
