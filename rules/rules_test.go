package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"axbuild/engine/source"
	"axbuild/rules/label"
	"axbuild/rules/tree"
)

const loadPython = `load("@axbuild//python.star", "py_library", "py_stubs", "py_verify")` + "\n"

// plan reads each argument that starts with "//" or "-" as a pattern, and any other as a path.
func plan(ctx context.Context, files source.Memory, args ...string) (*Plan, []string, error) {
	var selection Selection
	for _, arg := range args {
		if pattern, err := label.ParsePattern(arg, ""); err == nil && strings.Contains(arg, "//") {
			selection.Patterns = append(selection.Patterns, pattern)
		} else {
			name, folder := strings.CutSuffix(arg, "/")
			selection.Paths = append(selection.Paths, Path{Name: name, Folder: folder})
		}
	}
	var warnings []string
	workspace, err := Open(ctx, files, tree.Scope{}, func(message string) { warnings = append(warnings, message) })
	if err != nil {
		return nil, warnings, err
	}
	result, err := workspace.Plan(ctx, selection)
	return result, warnings, err
}

func describe(p *Plan) string {
	var lines []string
	for _, target := range p.Targets {
		line := strings.TrimSpace(fmt.Sprint(target.Label, " ", target.Files))
		if target.Budget > 0 {
			line += fmt.Sprint(" budget ", target.Budget)
		}
		if !target.Wanted {
			line = "(" + line + ")"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestSelections(t *testing.T) {
	files := source.Memory{
		"top.py": "", "a/a.py": "", "a/a.pyi": "", "a/test_a.py": "", "a/tests/helper.py": "", "a/b/odd:name.py": "",
		"big/x.py": "", "big/deep/y.py": "", "big/own/z.py": "", "big/own/BUILD.star": "",
		"big/BUILD.star": loadPython + `py_library(name = "lib", srcs = glob(["**/*.py"]))
py_verify(name = "slow", deps = [":lib"], budget = 7, tags = ["manual"])`,
	}
	const slow = "(//big:slow [big/deep/y.py big/x.py] budget 7)"
	for args, want := range map[string]string{
		"//a:verify":          "//a:verify [a/a.py a/a.pyi]; " + slow,
		"//a/...":             "//a:verify [a/a.py a/a.pyi]; //a/b:verify [a/b/odd:name.py]; " + slow,
		"//... -//a/...":      "//:verify [top.py]; //big/deep:verify [big/deep/y.py]; " + slow,
		"//big:all":           "",
		"//big:slow":          "//big:slow [big/deep/y.py big/x.py] budget 7",
		"a/":                  "[a/a.py a/a.pyi a/b/odd:name.py]; " + slow,
		"a/ -//a/b/...":       "[a/a.py a/a.pyi]; " + slow,
		"a/test_a.py":         "[a/test_a.py]; " + slow,
		"a/tests/":            "[a/tests/helper.py]; " + slow,
		"big/":                "[big/deep/y.py big/x.py] budget 7; [big/own/z.py]; " + slow,
		"-//a:all //a:verify": "//a:verify [a/a.py a/a.pyi]; " + slow,
	} {
		got, _, err := plan(t.Context(), files, strings.Fields(args)...)
		if err != nil {
			t.Fatalf("%s: %v", args, err)
		}
		if describe(got) != want {
			t.Errorf("%s:\n got %s\nwant %s", args, describe(got), want)
		}
		if slices.ContainsFunc(got.Sources, func(file string) bool { return strings.Contains(file, "test") }) {
			t.Errorf("%s: a test is among the verified sources %v", args, got.Sources)
		}
	}
}

func TestImportRoots(t *testing.T) {
	files := source.Memory{"src/a.py": "", "p/pyproject.toml": "", "p/src/b.py": "", "q/src/c.py": ""}
	for workspace, want := range map[string][]string{
		"": {".", "src", "p", "p/src"},
		`workspace(import_roots = ["q/src/", "."])`: {"q/src", "."},
	} {
		files["WORKSPACE.star"] = workspace
		if got, _, err := plan(t.Context(), files, "//..."); err != nil || !slices.Equal(got.ImportRoots, want) {
			t.Errorf("%q gives %+v, %v; want %q", workspace, got, err, want)
		}
	}
}

func TestBrokenPackageStopsOnlyItsOwnBuilds(t *testing.T) {
	files := source.Memory{"good/a.py": "", "bad/b.py": "", "bad/BUILD.star": "fail('no')"}
	for args, want := range map[string]string{
		"//good:verify": "warning", "good/a.py": "warning", "//... -//bad/...": "", "//...": "error", "bad/b.py": "error",
	} {
		got := ""
		if _, warnings, err := plan(t.Context(), files, strings.Fields(args)...); err != nil {
			got = "error"
		} else if len(warnings) > 0 {
			got = "warning"
		}
		if got != want {
			t.Errorf("%s gives %q, want %q", args, got, want)
		}
	}
}

func TestRuleAPI(t *testing.T) {
	files := source.Memory{"p/a.txt": "", "p/b.txt": "", "defs/tool.sh": "", "defs/defs.star": "\uFEFF" + strings.ReplaceAll(`
Chain = provider(fields = ["names"])
def _impl(ctx):
	names = depset([ctx.attr.name], transitive = [d[Chain].names for d in ctx.attr.deps if Chain in d])
	print(ctx.label, names.to_list(), [f.basename for f in ctx.files.deps], ctx.file._tool.path, ctx.attr.options, ctx.attr.n)
	ctx.actions.write(ctx.outputs.out, "")
	return [Chain(names = names)]
link = rule(_impl, attrs = {
	"deps": attr.label_list(allow_files = True), "n": attr.int(default = 3), "options": attr.string_dict(),
	"out": attr.output(), "_tool": attr.label(default = ":tool.sh", allow_single_file = True),
})
def pair(name, deps):
	link(name = name, deps = deps, out = package_name() + name + ".out")
`, "\n", "\r\n"), "p/BUILD.star": `load("//defs:defs.star", "link", "pair")
options = {"k": "v"}
link(name = "a", out = "é.out", options = options, n = 1, deps = glob(["*.txt"], exclude = ["b*"]))
options["k"] = "changed"
pair("b", [":a"])
pair("c", [":a", "//p:b", ":é.out"])
`}
	got, printed, err := plan(t.Context(), files, "//p:c")
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		`defs/defs.star:5:7: //p:a ["a"] ["a.txt"] defs/tool.sh {"k": "v"} 1`,
		`defs/defs.star:5:7: //p:b ["a", "b"] ["é.out"] defs/tool.sh {} 3`,
		`defs/defs.star:5:7: //p:c ["a", "b", "c"] ["é.out", "pb.out", "é.out"] defs/tool.sh {} 3`,
	}
	if !slices.Equal(printed, want) || !slices.Equal(got.Outputs, []string{"axbuild-out/p/pc.out"}) || len(got.Actions) != 1 {
		t.Errorf("printed\n%s\nand planned %v", strings.Join(printed, "\n"), got.Outputs)
	}
}

func TestGroupedDigits(t *testing.T) {
	files := source.Memory{"BUILD.star": "v1_0 = 5_000_000  # it's 1_0\r" + `print(v1_0, [1_0,2_0], "1_0\"1_0", '1_0', """"1_0" """)`}
	_, printed, err := plan(t.Context(), files, "//...")
	if want := `BUILD.star:2:6: 5000000 [10, 20] 1_0"1_0 1_0 "1_0" `; err != nil || printed[0] != want {
		t.Errorf("got %q, %v", printed, err)
	}
}

func TestMistakes(t *testing.T) {
	const custom = "def impl(ctx):\n    %s\nr = rule(impl)\nr(name = 'r')"
	for _, c := range []struct{ build, message, place string }{
		{"x = (", "got end of file", "BUILD.star:1"},
		{"\npy_verify(name = 'v')", `add load("@axbuild//python.star", "py_verify")`, "BUILD.star:2"},
		{"load('@axbuild//pyton.star', 'x')", "did you mean `python.star`", "BUILD.star:1"},
		{"load(':gone.star', 'x')", "there is no file gone.star", "BUILD.star:1"},
		{"load(':../x.star', 'x')", "cannot be a part of a path", "BUILD.star:1"},
		{"load(':one.star', 'one')", "load cycle: one.star → two.star → one.star", "two.star:1"},
		{loadPython + "py_library(name = 'l', src = [])", "did you mean `srcs`", "BUILD.star:2"},
		{loadPython + "py_library(name = 'l', srcs = 'a.py')", "srcs: got string, want a list", "BUILD.star:2"},
		{loadPython + "py_library(srcs = [])", `"name" is missing`, "BUILD.star:2"},
		{loadPython + "py_verify(name = 'v')", `"deps" is missing`, "BUILD.star:2"},
		{loadPython + "py_library(name = 'l')\npy_library(name = 'l')", "taken by the py_library at line 2", "BUILD.star:3"},
		{loadPython + "py_library(name = 'l', srcs = ['b.py'])", "did you mean `//:a.py`", "BUILD.star:2"},
		{loadPython + "py_library(name = 'l', srcs = ['one.star'])", "no file that ends in .py", "BUILD.star:2"},
		{loadPython + "py_verify(name = 'v', deps = ['a.py'])", "is a file, not a target", "BUILD.star:2"},
		{loadPython + "py_stubs(name = 's')\npy_verify(name = 'v', deps = [':s'])", "gives no PyInfo", "BUILD.star:3"},
		{loadPython + "py_library(name = 'l')\npy_verify(name = 'v', deps = [':l'], budget = -1)", "the budget must be", "python.star"},
		{loadPython + "py_library(name = 'a', deps = [':b'])\npy_library(name = 'b', deps = [':a'])", "cycle: //:a → //:b → //:a", "BUILD.star:2"},
		{"glob(['../*.py'])", "must be a relative path", "BUILD.star:1"},
		{"glob(['*.c'], allow_empty = False)", "no file matches", "BUILD.star:1"},
		{"workspace()", "only WORKSPACE.star", "BUILD.star:1"},
		{"[1 for a in range(99999) for b in range(99999) if False]", "more than 30000000 steps", "BUILD.star:1"},
		{"list(range(1 << 40))", "limit on steps", "BUILD.star:1"},
		{"def f():\n    f()\nf()", "called recursively", "BUILD.star:"},
		{fmt.Sprintf(custom, "return 3"), "the result of impl: got int", "BUILD.star:4"},
		{fmt.Sprintf(custom, "glob(['*'])"), "only a BUILD.star file", "BUILD.star:2"},
		{fmt.Sprintf(custom, "ctx.actions.declare_file('x')"), "no action makes axbuild-out/x", "BUILD.star:4"},
		{fmt.Sprintf(custom, "ctx.actions.declare_file('../x')"), "cannot be a part of a path", "BUILD.star:2"},
		{fmt.Sprintf(custom, "ctx.actions.declare_file('a.py')"), "a.py is a source file", "BUILD.star:2"},
		{fmt.Sprintf(custom, "[ctx.actions.write(ctx.actions.declare_file('x'), t) for t in ['', '']]"), "two actions make", "BUILD.star:2"},
		{fmt.Sprintf(custom, "ctx.actions.write(ctx.actions.declare_file('x'), '')") + "\nr(name = 's')", "//:r makes it", "BUILD.star:2"},
		{fmt.Sprintf(custom, "ctx.actions.run(outputs = [], executable = 'true')"), "needs an output", "BUILD.star:2"},
		{fmt.Sprintf(custom, "ctx.actions.run(outputs = [], executable = './x')"), "as a File", "BUILD.star:2"},
	} {
		files := source.Memory{"BUILD.star": c.build, "a.py": "", "one.star": "load(':two.star', 'two')", "two.star": "load(':one.star', 'one')"}
		_, _, err := plan(t.Context(), files, "//...")
		var mistake *Error
		if !errors.As(err, &mistake) || len(mistake.Stack) == 0 {
			t.Errorf("%s\ngives %v", c.build, err)
			continue
		}
		last := mistake.Stack[len(mistake.Stack)-1]
		if place := fmt.Sprint(last.File, ":", last.Line); !strings.Contains(mistake.Message+mistake.Hint, c.message) || !strings.Contains(place, c.place) {
			t.Errorf("%s\ngives %s: %s; %s\nwant %s: %s", c.build, place, mistake.Message, mistake.Hint, c.place, c.message)
		}
	}
}

func TestCancellingStopsStarlark(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, err := plan(ctx, source.Memory{"BUILD.star": "[1 for a in range(1000)]"}, "//...")
	if err == nil || !strings.Contains(err.Error(), context.Canceled.Error()) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkPlanOfImplicitPackages(b *testing.B) {
	files := source.Memory{}
	for i := range 1100 {
		files[fmt.Sprintf("p%d/m%d.py", i/11, i)] = ""
	}
	contents := map[string][]byte{}
	for name := range files {
		contents[name] = nil
	}
	listed := source.Overlay(source.Memory{}, contents)
	for b.Loop() {
		workspace, err := Open(b.Context(), listed, tree.Scope{}, nil)
		if err != nil {
			b.Fatal(err)
		}
		if _, err := workspace.Plan(b.Context(), Selection{Patterns: []label.Pattern{label.Everything}}); err != nil {
			b.Fatal(err)
		}
	}
}
