package rules

import (
	"context"
	"fmt"

	"go.starlark.net/starlark"

	"axbuild/actions/run"
	"axbuild/rules/value"
)

// A ruleContext is the `ctx` that a rule's implementation gets.
type ruleContext struct {
	value.Opaque
	workspace *Workspace
	analysis  *Analysis
	// inputs holds what each attribute of the rule names.
	inputs [][]*Analysis
	// outputs holds each declared file, with the action that makes it once there is one.
	outputs  map[value.File]*run.Action
	finished bool
}

// bind resolves the labels of one attribute.
func (c *ruleContext) bind(ctx context.Context, index int) error {
	target := c.analysis.Target
	a := &target.rule.attributes[index]
	for _, name := range target.settings[index].labels {
		if a.kind == attrOutput {
			file, err := c.declare(name.Name)
			if err != nil {
				return target.errorf("%s: %v", a.name, err)
			}
			c.analysis.Files = append(c.analysis.Files, file)
			continue
		}
		dep, err := c.workspace.resolve(ctx, name, target)
		if err != nil {
			return err
		}
		if err := a.admit(dep); err != nil {
			return target.errorf("%s: %v", a.name, err)
		}
		c.inputs[index] = append(c.inputs[index], dep)
	}
	c.analysis.Deps = append(c.analysis.Deps, c.inputs[index]...)
	return nil
}

func (c *ruleContext) String() string { return fmt.Sprintf("<ctx of %s>", c.analysis.Label) }
func (*ruleContext) Type() string     { return "ctx" }

func (*ruleContext) AttrNames() []string {
	return []string{"actions", "attr", "file", "files", "label", "outputs"}
}

func (c *ruleContext) Attr(name string) (starlark.Value, error) {
	switch name {
	case "actions":
		return actions{c: c}, nil
	case "attr":
		return &view{c: c, name: name, shows: func(*attribute) bool { return true }, get: c.attr}, nil
	case "file":
		return &view{c: c, name: name, shows: func(a *attribute) bool { return a.single }, get: c.file}, nil
	case "files":
		return &view{c: c, name: name, shows: (*attribute).namesTargets, get: c.files}, nil
	case "label":
		return value.Label{Label: c.analysis.Label}, nil
	case "outputs":
		return &view{c: c, name: name, shows: func(a *attribute) bool { return a.kind == attrOutput }, get: c.output}, nil
	}
	return nil, nil
}

func (c *ruleContext) attr(a *attribute, index int) starlark.Value {
	given := c.analysis.Target.settings[index]
	switch {
	case given.plain != nil:
		return given.plain
	case a.kind == attrLabelList:
		return value.List(c.inputs[index])
	case len(given.labels) == 0:
		return starlark.None
	case a.kind == attrOutput:
		return value.Label{Label: given.labels[0]}
	}
	return c.inputs[index][0]
}

func (c *ruleContext) files(a *attribute, index int) starlark.Value {
	files := make([]starlark.Value, 0, len(c.inputs[index]))
	for _, dep := range c.inputs[index] {
		for _, file := range dep.Files {
			if a.files.accepts(file) {
				files = append(files, file)
			}
		}
	}
	return starlark.NewList(files)
}

func (c *ruleContext) file(_ *attribute, index int) starlark.Value {
	if len(c.inputs[index]) == 0 {
		return starlark.None
	}
	return c.inputs[index][0].Files[0]
}

func (c *ruleContext) output(_ *attribute, index int) starlark.Value {
	if labels := c.analysis.Target.settings[index].labels; len(labels) > 0 {
		return generatedFile(labels[0])
	}
	return starlark.None
}

// A view shows some attributes of a target in one form: it is ctx.attr, ctx.files, ctx.file or ctx.outputs.
type view struct {
	value.Opaque
	c     *ruleContext
	name  string
	shows func(*attribute) bool
	get   func(a *attribute, index int) starlark.Value
}

func (v *view) String() string      { return v.Type() }
func (v *view) Type() string        { return "ctx." + v.name }
func (v *view) AttrNames() []string { return v.c.analysis.Target.rule.names(v.shows) }

func (v *view) Attr(name string) (starlark.Value, error) {
	target := v.c.analysis.Target
	if i := target.rule.index(name); i >= 0 && v.shows(&target.rule.attributes[i]) {
		return v.get(&target.rule.attributes[i], i), nil
	}
	switch {
	case v.name == "attr" && name == "name":
		return starlark.String(target.Label.Name), nil
	case v.name == "attr" && name == "tags":
		return value.Strings(target.Tags).List(), nil
	}
	return nil, nil
}
