package value

import (
	"fmt"

	"go.starlark.net/starlark"
)

// A Depset is an immutable set that shares the sets it was built from, so that
// gathering files along a chain of targets stays linear.
type Depset struct {
	Opaque
	direct     []starlark.Value
	transitive []*Depset
}

// FileSet returns the depset of some files.
func FileSet(files ...File) *Depset {
	set := &Depset{direct: make([]starlark.Value, len(files))}
	for i, file := range files {
		set.direct[i] = file
	}
	return set
}

// MakeDepset is the Starlark function `depset(direct, transitive = [])`.
func MakeDepset(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var direct, transitive starlark.Value
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "direct?", &direct, "transitive?", &transitive); err != nil {
		return nil, err
	}
	items, err := Elements[starlark.Value](direct, "values")
	if err != nil {
		return nil, fmt.Errorf("depset: direct: %w", err)
	}
	for _, item := range items {
		switch item.(type) {
		case File, Label, starlark.String:
		default:
			return nil, fmt.Errorf("depset: holds files, labels and strings, not %s", item.Type())
		}
	}
	sets, err := Elements[*Depset](transitive, "depsets")
	if err != nil {
		return nil, fmt.Errorf("depset: transitive: %w", err)
	}
	set := &Depset{direct: items}
	for _, child := range sets {
		if child.Truth() {
			set.transitive = append(set.transitive, child)
		}
	}
	if len(set.direct) == 0 && len(set.transitive) == 1 {
		return set.transitive[0], nil
	}
	return set, nil
}

// Flatten lists each element once, those of the transitive sets first.
func (d *Depset) Flatten() []starlark.Value {
	if len(d.transitive) == 0 && len(d.direct) < 2 {
		return d.direct
	}
	items := make([]starlark.Value, 0, len(d.direct))
	seen := make(map[starlark.Value]bool, len(d.direct))
	var visit func(set *Depset)
	visit = func(set *Depset) {
		for _, child := range set.transitive {
			if !seen[child] {
				seen[child] = true
				visit(child)
			}
		}
		for _, item := range set.direct {
			if !seen[item] {
				seen[item] = true
				items = append(items, item)
			}
		}
	}
	visit(d)
	return items
}

func (d *Depset) String() string { return "depset(" + List(d.Flatten()).String() + ")" }

// Type implements starlark.Value.
func (*Depset) Type() string { return "depset" }

// Truth reports whether the set has an element.
func (d *Depset) Truth() starlark.Bool { return len(d.direct)+len(d.transitive) > 0 }

// AttrNames implements starlark.HasAttrs.
func (*Depset) AttrNames() []string { return []string{"to_list"} }

// Attr implements starlark.HasAttrs.
func (d *Depset) Attr(name string) (starlark.Value, error) {
	if name != "to_list" {
		return nil, nil
	}
	return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		return List(d.Flatten()), starlark.UnpackArgs(name, args, kwargs)
	}), nil
}
