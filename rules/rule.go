package rules

import (
	"cmp"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"axbuild/rules/label"
	"axbuild/rules/suggest"
	"axbuild/rules/value"
)

// A rule is a kind of target. Calling it declares one.
type rule struct {
	value.Opaque
	kind           string
	implementation starlark.Callable
	attributes     []attribute
}

// A Target is one call of a rule.
type Target struct {
	Label label.Label
	Tags  []string

	rule *rule
	// settings matches rule.attributes.
	settings []setting
	// declared holds the calls that declared it.
	declared []Frame
}

// Kind is the name of the target's rule.
func (t *Target) Kind() string { return t.rule.Name() }

// errorf reports a mistake in the declaration of the target.
func (t *Target) errorf(format string, args ...any) *Error {
	return &Error{Message: t.Label.String() + ": " + fmt.Sprintf(format, args...), Stack: t.declared}
}

// makeRule is the Starlark function `rule(implementation, attrs, doc)`.
func makeRule(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	r, attrs := &rule{}, new(starlark.Dict)
	var doc string
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "implementation", &r.implementation, "attrs?", &attrs, "doc?", &doc); err != nil {
		return nil, err
	}
	for key, item := range attrs.Entries() {
		name, _ := starlark.AsString(key)
		described, ok := item.(*attribute)
		switch {
		case name == "" || !ok:
			return nil, fmt.Errorf("rule: attrs: got %s: %s, want a name and a value made by attr", key, item)
		case name == "name" || name == "tags":
			return nil, fmt.Errorf("rule: attrs: every rule has %q already", name)
		}
		named := *described
		named.name = name
		r.attributes = append(r.attributes, named)
	}
	return r, nil
}

func (r *rule) Export(name string) { r.kind = cmp.Or(r.kind, name) }
func (r *rule) Name() string       { return cmp.Or(r.kind, "rule") }
func (r *rule) String() string     { return "<rule " + r.Name() + ">" }
func (*rule) Type() string         { return "Rule" }

// Freeze reaches what the implementation closes over, so that no target can leave state for the next.
func (r *rule) Freeze() {
	implementation := r.implementation
	r.implementation = nil // The closure may hold the rule itself.
	if implementation != nil {
		implementation.Freeze()
	}
	r.implementation = implementation
}

func (r *rule) CallInternal(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	pkg, err := currentPackage(thread, r.Name())
	if err != nil {
		return nil, err
	}
	if len(args) > 0 {
		return nil, fmt.Errorf("%s: give each attribute by name", r.Name())
	}
	target := &Target{Label: label.Label{Package: pkg.Name}, rule: r, declared: frames(thread.CallStack())}
	target.settings = make([]setting, len(r.attributes))
	given := make([]bool, len(r.attributes))
	for _, argument := range kwargs {
		name, _ := starlark.AsString(argument[0])
		if err := target.set(name, argument[1], given); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", r.Name(), name, err)
		}
	}
	for i, a := range r.attributes {
		if !given[i] && a.mandatory {
			return nil, fmt.Errorf("%s: the attribute %q is missing", r.Name(), a.name)
		} else if !given[i] {
			target.settings[i] = a.fallback
		}
	}
	if err := pkg.add(target); err != nil {
		return nil, fmt.Errorf("%s: %w", r.Name(), err)
	}
	return starlark.None, nil
}

func (t *Target) set(name string, v starlark.Value, given []bool) (err error) {
	i := t.rule.index(name)
	switch {
	case name == "name":
		var ok bool
		if t.Label.Name, ok = starlark.AsString(v); !ok {
			return fmt.Errorf("got %s, want string", v.Type())
		}
	case name == "tags":
		return (*value.Strings)(&t.Tags).Unpack(v)
	case i < 0 || name[0] == '_':
		return &Error{
			Message: fmt.Sprintf("%s has no attribute %q", t.Kind(), name),
			Hint:    suggest.Hint(name, append(t.rule.names(nil), "name", "tags")),
		}
	case v != starlark.None:
		given[i] = true
		t.settings[i], err = t.rule.attributes[i].read(v, t.Label.Package)
	}
	return err
}

func (r *rule) index(name string) int {
	return slices.IndexFunc(r.attributes, func(a attribute) bool { return a.name == name })
}

// names lists the attributes that pass a test, or all of them if that is nil.
func (r *rule) names(keep func(*attribute) bool) []string {
	var names []string
	for i, a := range r.attributes {
		if keep == nil || keep(&r.attributes[i]) {
			names = append(names, a.name)
		}
	}
	return names
}
