package rules

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"

	"axbuild/rules/label"
	"axbuild/rules/suggest"
	"axbuild/rules/value"
)

const builtinPrefix = "@axbuild//"

//go:embed *.star
var builtinFiles embed.FS

var (
	defaultInfo   = value.NewProvider("DefaultInfo", "files")
	toolchainInfo = value.NewProvider("ToolchainInfo")
)

// An interpreter runs the Starlark files of one workspace, each once.
type interpreter struct {
	read        func(path string) ([]byte, error)
	print       func(message string)
	predeclared starlark.StringDict
	modules     map[string]module
	// loading is the chain of files that are being loaded.
	loading []string
}

type module struct {
	globals starlark.StringDict
	err     error
}

func newInterpreter(read func(string) ([]byte, error), print func(string)) *interpreter {
	return &interpreter{read: read, print: print, modules: map[string]module{}, predeclared: starlark.StringDict{
		"DefaultInfo":   defaultInfo,
		"ToolchainInfo": toolchainInfo,
		"attr":          attrModule(),
		"depset":        starlark.NewBuiltin("depset", value.MakeDepset),
		"glob":          starlark.NewBuiltin("glob", glob),
		"package_name":  starlark.NewBuiltin("package_name", packageName),
		"provider":      starlark.NewBuiltin("provider", value.MakeProvider),
		"range":         starlark.NewBuiltin("range", boundedRange),
		"remote_cache":  starlark.NewBuiltin("remote_cache", suggestCache),
		"rule":          starlark.NewBuiltin("rule", makeRule),
		"struct":        starlark.NewBuiltin("struct", starlarkstruct.Make),
		"workspace":     starlark.NewBuiltin("workspace", configure),
	}}
}

// thread returns a thread that declares its targets in pkg, or may declare none if that is nil.
func (in *interpreter) thread(ctx context.Context, pkg *Package) *starlark.Thread {
	thread := &starlark.Thread{
		Load: func(thread *starlark.Thread, name string) (starlark.StringDict, error) {
			file, err := loadedFile(name, thread.CallFrame(0).Pos.Filename())
			if err != nil {
				return nil, err
			}
			return in.load(ctx, file)
		},
		Print: func(thread *starlark.Thread, message string) {
			in.print(thread.CallFrame(1).Pos.String() + ": " + message)
		},
	}
	if pkg != nil {
		thread.SetLocal(packageKey, pkg)
	}
	limit(ctx, thread)
	return thread
}

// loadedFile returns the file that a load statement in another file names.
func loadedFile(name, from string) (string, error) {
	if !strings.HasSuffix(name, ".star") {
		return "", errors.New("only .star files can be loaded")
	}
	if builtin, ok := strings.CutPrefix(name, builtinPrefix); ok {
		return builtinPrefix + strings.TrimPrefix(builtin, ":"), nil
	}
	if rest, ok := strings.CutPrefix(name, "//"); ok && !strings.Contains(rest, ":") {
		name = "//:" + rest
	}
	folder, _ := label.Split(from)
	file, err := label.Parse(name, folder)
	return file.Path(), err
}

// load runs a file of definitions, and returns what it exports.
func (in *interpreter) load(ctx context.Context, file string) (starlark.StringDict, error) {
	if loaded, ok := in.modules[file]; ok {
		return loaded.globals, loaded.err
	}
	if slices.Contains(in.loading, file) {
		return nil, cycleError("load", in.loading, file)
	}
	in.loading = append(in.loading, file)
	globals, err := in.run(ctx, file, nil)
	in.loading = in.loading[:len(in.loading)-1]
	for _, name := range slices.Sorted(maps.Keys(globals)) {
		if exported, ok := globals[name].(interface{ Export(name string) }); ok {
			exported.Export(name)
		}
	}
	in.modules[file] = module{globals, err}
	return globals, err
}

func (in *interpreter) run(ctx context.Context, file string, pkg *Package) (starlark.StringDict, error) {
	text, err := in.text(file)
	if err != nil {
		return nil, explain(err)
	}
	globals, err := starlark.ExecFileOptions(dialect(), in.thread(ctx, pkg), file, text, in.predeclared)
	if err != nil {
		return nil, explain(err)
	}
	return globals, nil
}

func dialect() *syntax.FileOptions { return &syntax.FileOptions{Set: true, TopLevelControl: true} }

func (in *interpreter) text(file string) ([]byte, error) {
	if name, ok := strings.CutPrefix(file, builtinPrefix); ok {
		text, err := builtinFiles.ReadFile(name)
		if err != nil {
			known, _ := fs.Glob(builtinFiles, "*")
			return nil, &Error{Message: "there is no " + file, Hint: suggest.Hint(name, known)}
		}
		return text, nil
	}
	text, err := in.read(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no file %s", file)
	}
	if err := cmp.Or(err, CheckLimits(file, text)); err != nil {
		return nil, err
	}
	return joinDigits(Text(text)), nil
}
