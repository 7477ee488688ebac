package rules

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"axbuild/rules/suggest"
	"axbuild/rules/tree"
	"axbuild/rules/value"
)

// A Builtin is the action that runs one of axbuild's own tools over the functions of some files.
type Builtin struct {
	// Owner is the label of the target that declared it.
	Owner, Tool string
	Sources     []value.File
	// Imports lists further files that the sources may import.
	Imports []value.File
	// Options is a JSON object.
	Options string
	// Folder is where its outputs go, from the workspace root. It holds nothing else.
	Folder string
}

func builtinTools() []string { return []string{"difftest", "guard", "mutate"} }

// Decode fills in a tool's options, which are the fields of a struct.
func (b Builtin) Decode(options any) error {
	decoder := json.NewDecoder(strings.NewReader(b.Options))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(options); err != nil {
		return &Error{Message: fmt.Sprintf("%s: the options of %s: %s", b.Owner, b.Tool, strings.TrimPrefix(err.Error(), "json: "))}
	}
	return nil
}

func (a actions) runBuiltin(unpack unpack) (starlark.Value, error) {
	analysis, options := a.c.analysis, new(starlark.Dict)
	folder := generatedFile(analysis.Label)
	b := &Builtin{Owner: analysis.Label.String(), Folder: folder.Path}
	err := unpack("tool", &b.Tool, "srcs", (*value.Files)(&b.Sources), "imports?", (*value.Files)(&b.Imports), "options?", &options)
	if err != nil {
		return nil, err
	}
	stray := slices.IndexFunc(b.Sources, func(file value.File) bool { return !tree.IsPython(file.Path) })
	switch {
	case !slices.Contains(builtinTools(), b.Tool):
		return nil, &Error{Message: fmt.Sprintf("run_builtin: there is no tool %q", b.Tool), Hint: suggest.Hint(b.Tool, builtinTools())}
	case stray >= 0:
		return nil, fmt.Errorf("run_builtin: %s is not a Python file", b.Sources[stray].Path)
	case analysis.Builtin != nil:
		return nil, errors.New("run_builtin: a target can run only one tool")
	case a.c.workspace.Tree.Folder(folder.Short) != nil:
		return nil, fmt.Errorf("run_builtin: the outputs would mix with those of the folder %s; give the target another name", folder.Short)
	}
	if b.Options, err = encodeOptions(options); err != nil {
		return nil, fmt.Errorf("run_builtin: options: %w", err)
	}
	analysis.Builtin = b
	return starlark.None, nil
}

func encodeOptions(options *starlark.Dict) (string, error) {
	plain := map[string]any{}
	for key, item := range options.Entries() {
		name, ok := starlark.AsString(key)
		if !ok {
			return "", fmt.Errorf("got the key %s, want a string", key)
		}
		switch item := item.(type) {
		case starlark.Bool, starlark.String:
			plain[name] = item
		case starlark.Int:
			plain[name] = item.BigInt()
		default:
			var list value.Strings
			if list.Unpack(item) != nil {
				return "", fmt.Errorf("%s: got %s, want a bool, an int, a string or a list of strings", name, item.Type())
			}
			plain[name] = list
		}
	}
	data, err := json.Marshal(plain)
	return string(data), err
}

// addBuiltin asks for a tool's run, and for the generated files that it reads.
func (p *planner) addBuiltin(b *Builtin) {
	for _, output := range p.generate(b.Sources, b.Imports) {
		p.plan.Users[output] = append(p.plan.Users[output], b.Owner)
	}
	p.addSources(b.Sources, b.Imports)
	p.plan.Builtins = append(p.plan.Builtins, *b)
}
