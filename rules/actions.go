package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"axbuild/actions/run"
	"axbuild/rules/label"
	"axbuild/rules/tree"
	"axbuild/rules/value"
)

// actions is `ctx.actions`.
type actions struct {
	value.Opaque
	c *ruleContext
}

// An unpack reads the arguments of a call, as starlark.UnpackArgs does.
type unpack func(parameters ...any) error

func (actions) String() string { return "ctx.actions" }
func (actions) Type() string   { return "ctx.actions" }
func (actions) AttrNames() []string {
	return []string{"declare_file", "prove", "run", "run_builtin", "write"}
}

func (a actions) Attr(name string) (starlark.Value, error) {
	var method func(unpack) (starlark.Value, error)
	switch name {
	case "declare_file":
		method = a.declareFile
	case "prove":
		method = a.prove
	case "run":
		method = a.run
	case "run_builtin":
		method = a.runBuiltin
	case "write":
		method = a.write
	default:
		return nil, nil
	}
	return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if a.c.finished {
			return nil, fmt.Errorf("%s: the rule of %s has returned already", name, a.c.analysis.Label)
		}
		return method(func(parameters ...any) error { return starlark.UnpackArgs(name, args, kwargs, parameters...) })
	}), nil
}

func (a actions) declareFile(unpack unpack) (starlark.Value, error) {
	var name string
	if err := unpack("filename", &name); err != nil {
		return nil, err
	}
	return a.c.declare(name)
}

func (a actions) prove(unpack unpack) (starlark.Value, error) {
	var p Proof
	var provers value.Strings
	var require string
	err := unpack("srcs", (*value.Files)(&p.Sources), "imports?", (*value.Files)(&p.Imports), "budget?", &p.Budget, "all?", &p.All,
		"provers?", &provers, "require?", &require)
	if err != nil {
		return nil, err
	}
	if p.Provers, err = chooseProvers(provers, require); err != nil {
		return nil, fmt.Errorf("prove: %w", err)
	}
	if p.Budget < 0 || p.Budget > maxBudget {
		return nil, fmt.Errorf("prove: the budget must be from 0 to %d, not %d", maxBudget, p.Budget)
	}
	for _, file := range p.Sources {
		if !tree.IsPython(file.Path) {
			return nil, fmt.Errorf("prove: %s is not a Python file", file.Path)
		}
	}
	a.c.analysis.Proofs = append(a.c.analysis.Proofs, p)
	return starlark.None, nil
}

// maxBudget is the largest resource limit that Z3 takes.
const maxBudget = 1<<32 - 1

func (a actions) write(unpack unpack) (starlark.Value, error) {
	var output value.File
	var content string
	var executable bool
	if err := unpack("output", &output, "content", &content, "is_executable?", &executable); err != nil {
		return nil, err
	}
	return starlark.None, a.c.produce(&run.Action{Literal: &run.Output{Data: []byte(content), Executable: executable}}, output)
}

func (a actions) run(unpack unpack) (starlark.Value, error) {
	var outputs, inputs, tools value.Files
	var executable starlark.Value
	action := &run.Action{}
	err := unpack("outputs", &outputs, "executable", &executable, "inputs?", &inputs, "tools?", &tools,
		"arguments?", (*value.Strings)(&action.Arguments), "env?", (*value.StringDict)(&action.Env), "mnemonic?", &action.Mnemonic)
	if err != nil {
		return nil, err
	}
	switch program := executable.(type) {
	case value.File:
		action.Program, tools = "./"+program.Path, append(tools, program)
	case starlark.String:
		if action.Program = string(program); strings.LastIndex(action.Program, "/") > 0 && program[0] != '/' {
			return nil, fmt.Errorf("run: executable: give %s as a File, so that it is an input", program)
		}
	default:
		return nil, fmt.Errorf("run: executable: got %s, want a File or the name of a program", executable.Type())
	}
	action.Tools = tools.Paths()
	action.Inputs = slices.Compact(slices.Sorted(slices.Values(append(inputs.Paths(), action.Tools...))))
	return starlark.None, a.c.produce(action, outputs...)
}

func generatedFile(name label.Label) value.File {
	short := name.Path()
	return value.File{Path: run.OutputFolder + "/" + short, Short: short}
}

func (c *ruleContext) declare(name string) (value.File, error) {
	if err := label.CheckName(name); err != nil {
		return value.File{}, fmt.Errorf("cannot declare the file %q: %w", name, err)
	}
	file := generatedFile(label.Label{Package: c.analysis.Label.Package, Name: name})
	if c.workspace.Tree.Exists(file.Short) {
		return value.File{}, fmt.Errorf("cannot declare the file %q: %s is a source file", name, file.Short)
	}
	if other := c.workspace.producers[file.Path]; other != nil {
		return value.File{}, fmt.Errorf("cannot declare the file %q: %s makes it", name, other.Owner)
	}
	if c.outputs == nil {
		c.outputs = map[value.File]*run.Action{}
	}
	if _, declared := c.outputs[file]; !declared {
		c.outputs[file] = nil
	}
	return file, nil
}

func (c *ruleContext) produce(action *run.Action, outputs ...value.File) error {
	if len(outputs) == 0 {
		return errors.New("an action needs an output")
	}
	action.Owner, action.Outputs = c.analysis.Label.String(), value.Files(outputs).Paths()
	for _, file := range outputs {
		if other, declared := c.outputs[file]; !declared {
			return fmt.Errorf("%s is not an output that this target declared", file.Path)
		} else if other != nil {
			return fmt.Errorf("two actions make %s", file.Path)
		}
		c.outputs[file] = action
	}
	return nil
}

// finish hands the target's actions to the workspace, once each output has one.
func (c *ruleContext) finish() error {
	c.finished = true
	if len(c.outputs) == 0 {
		return nil
	}
	files := slices.SortedFunc(maps.Keys(c.outputs), func(a, b value.File) int { return cmp.Compare(a.Path, b.Path) })
	for _, file := range files {
		if c.outputs[file] == nil {
			return fmt.Errorf("no action makes %s", file.Path)
		}
	}
	for _, file := range files {
		c.workspace.producers[file.Path] = c.outputs[file]
	}
	return nil
}
