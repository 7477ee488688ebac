package rules

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"axbuild/rules/label"
	"axbuild/rules/value"
)

// An attrKind is named after the function of `attr` that makes it.
type attrKind string

const (
	attrBool       attrKind = "bool"
	attrInt        attrKind = "int"
	attrString     attrKind = "string"
	attrStringList attrKind = "string_list"
	attrStringDict attrKind = "string_dict"
	attrLabel      attrKind = "label"
	attrLabelList  attrKind = "label_list"
	attrOutput     attrKind = "output"
)

// An attribute says what a rule accepts under one name.
type attribute struct {
	value.Opaque
	name      string
	kind      attrKind
	mandatory bool
	fallback  setting
	// values lists the strings to choose from, if there is such a list.
	values    value.Strings
	providers []*value.Provider
	files     fileFilter
	// single asks for exactly one file, which is then in ctx.file.
	single bool
}

// A setting is the value of an attribute in one target.
type setting struct {
	// plain is the frozen value of an attribute that holds no label.
	plain  starlark.Value
	labels []label.Label
}

// A fileFilter is `True`, or the list of the endings that a file's name may have.
type fileFilter struct {
	allowed bool
	endings value.Strings
}

func (f *fileFilter) Unpack(v starlark.Value) error {
	if allowed, ok := v.(starlark.Bool); ok {
		f.allowed = bool(allowed)
		return nil
	}
	f.allowed = true
	return f.endings.Unpack(v)
}

func (a *attribute) String() string { return "attr." + string(a.kind) + "()" }

func (*attribute) Type() string { return "Attribute" }

func attrModule() *starlarkstruct.Module {
	empty := map[attrKind]starlark.Value{
		attrBool: starlark.False, attrInt: starlark.MakeInt(0), attrString: starlark.String(""),
		attrStringList: starlark.NewList(nil), attrStringDict: new(starlark.Dict),
		attrLabel: nil, attrLabelList: nil, attrOutput: nil,
	}
	members := starlark.StringDict{}
	for kind, plain := range empty {
		if plain != nil {
			plain.Freeze()
		}
		blank := attribute{kind: kind, fallback: setting{plain: plain}}
		members[string(kind)] = starlark.NewBuiltin("attr."+string(kind), blank.describe)
	}
	return &starlarkstruct.Module{Name: "attr", Members: members}
}

// describe is a function of `attr`: it fills in a copy of a blank attribute.
func (a attribute) describe(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var doc string
	var fallback, providers starlark.Value
	var single fileFilter
	parameters := []any{"doc?", &doc, "mandatory?", &a.mandatory}
	if a.kind != attrOutput {
		parameters = append(parameters, "default??", &fallback)
	}
	if a.kind == attrString {
		parameters = append(parameters, "values?", &a.values)
	}
	if a.namesTargets() {
		parameters = append(parameters, "providers?", &providers, "allow_files?", &a.files)
	}
	if a.kind == attrLabel {
		parameters = append(parameters, "allow_single_file?", &single)
	}
	err := starlark.UnpackArgs(b.Name(), args, kwargs, parameters...)
	if err != nil {
		return nil, err
	}
	if a.single = single.allowed; a.single {
		a.files = single
	}
	if a.providers, err = value.Elements[*value.Provider](providers, "providers"); err != nil {
		return nil, fmt.Errorf("%s: providers: %w", b.Name(), err)
	}
	if fallback != nil {
		folder, _ := label.Split(thread.CallFrame(1).Pos.Filename())
		if a.fallback, err = a.read(fallback, folder); err != nil {
			return nil, fmt.Errorf("%s: default: %w", b.Name(), err)
		}
	}
	return &a, nil
}

func (a *attribute) namesTargets() bool { return a.kind == attrLabel || a.kind == attrLabelList }

// read checks a value against the attribute, and copies it so that its author cannot change it later.
func (a *attribute) read(v starlark.Value, pkg string) (setting, error) {
	switch a.kind {
	case attrLabel, attrOutput:
		return readLabels(starlark.Tuple{v}, pkg)
	case attrLabelList:
		return readLabels(v, pkg)
	case attrStringList:
		var items value.Strings
		err := items.Unpack(v)
		return frozen(items.List()), err
	case attrStringDict:
		if err := new(value.StringDict).Unpack(v); err != nil {
			return setting{}, err
		}
		return frozen(v.(*starlark.Dict).Union(new(starlark.Dict))), nil
	case attrBool, attrInt, attrString:
		if v.Type() != string(a.kind) {
			return setting{}, fmt.Errorf("got %s, want %s", v.Type(), a.kind)
		}
	}
	if text, _ := starlark.AsString(v); a.values != nil && !slices.Contains(a.values, text) {
		return setting{}, fmt.Errorf("got %s, want one of %s", v, a.values.List())
	}
	return frozen(v), nil
}

func frozen(v starlark.Value) setting {
	v.Freeze()
	return setting{plain: v}
}

func readLabels(v starlark.Value, pkg string) (setting, error) {
	items, err := value.Elements[starlark.Value](v, "labels")
	labels := make([]label.Label, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		switch item := items[i].(type) {
		case value.Label:
			labels[i] = item.Label
		case starlark.String:
			labels[i], err = label.Parse(string(item), pkg)
		default:
			err = fmt.Errorf("got %s, want a label", item.Type())
		}
	}
	return setting{labels: labels}, err
}
