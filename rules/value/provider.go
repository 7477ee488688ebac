package value

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
)

// A Provider is a kind of record that a target gives to those that depend on it.
// Calling it makes a record.
type Provider struct {
	Opaque
	name string
	// fields is nil if a record may have any.
	fields []string
}

// NewProvider returns a provider whose records may have the given fields, or any if none is given.
func NewProvider(name string, fields ...string) *Provider {
	return &Provider{name: name, fields: fields}
}

// MakeProvider is the Starlark function `provider(doc, fields)`.
func MakeProvider(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var doc string
	var fields starlark.Value
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "doc?", &doc, "fields?", &fields); err != nil {
		return nil, err
	}
	if documented, ok := fields.(*starlark.Dict); ok {
		fields = starlark.Tuple(documented.Keys())
	}
	var names Strings
	if err := names.Unpack(fields); err != nil {
		return nil, fmt.Errorf("provider: fields: %w", err)
	}
	return NewProvider("", names...), nil
}

// Export names the provider after the first variable that holds it.
func (p *Provider) Export(name string) { p.name = cmp.Or(p.name, name) }

// Name implements starlark.Callable.
func (p *Provider) Name() string { return cmp.Or(p.name, "provider") }

func (p *Provider) String() string { return p.Name() }

// Type implements starlark.Value.
func (*Provider) Type() string { return "Provider" }

// CallInternal implements starlark.Callable.
func (p *Provider) CallInternal(_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if len(args) > 0 {
		return nil, fmt.Errorf("%s: give each field by name", p)
	}
	for _, field := range kwargs {
		if name, _ := starlark.AsString(field[0]); p.fields != nil && !slices.Contains(p.fields, name) {
			return nil, fmt.Errorf("%s has no field %q; it has %s", p, name, strings.Join(p.fields, ", "))
		}
	}
	return starlarkstruct.FromKeywords(p, kwargs), nil
}

// ProviderOf returns the provider that made a record, or nil if the value is no record.
func ProviderOf(v starlark.Value) *Provider {
	record, ok := v.(*starlarkstruct.Struct)
	if !ok {
		return nil
	}
	provider, _ := record.Constructor().(*Provider)
	return provider
}
