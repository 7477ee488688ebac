package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
)

// chain is a workspace in which top relies on middle, and middle on base.
func chain() map[string]string {
	return map[string]string{
		"base.py":   "#@ requires n >= 0\n#@ ensures result > n\ndef base(n: int) -> int:\n    return n + 1\n",
		"middle.py": "from base import base\n\n#@ ensures result > 1\ndef middle() -> int:\n    return base(1)\n",
		"top.py": "from middle import middle\n\n#@ ensures result > 0\ndef top() -> int:\n    return middle()\n\n" +
			"#@ ensures result == 1\ndef apart() -> int:\n    return 1\n\ndef plain(x):\n    return x\n",
	}
}

func TestLSPChecksKeystrokesAndProvesSaves(t *testing.T) {
	t.Parallel()
	e := newEditor(t, chain()).start()
	e.open("base.py")
	e.awaitLenses("base.py", "base: proved")

	e.edit("base.py", "result > n", "result > m")
	e.shows("base.py", "invalid m")
	e.edit("base.py", "result > m", "result > n")
	e.expectLenses("base.py", "base: proved")
	e.edit("base.py", "n + 1", "eval('n')")
	e.shows("base.py", "unsupported eval('n')")
	e.edit("base.py", "eval('n')", "n +")
	if p := e.published["base.py"]; len(p.Diagnostics) != 1 || p.Diagnostics[0].Code != "syntax" {
		t.Fatalf("half a sum gives %+v", p)
	}
	e.expectLenses("base.py", "")
	e.edit("base.py", "n +", "n + n")
	e.shows("base.py")
	e.expectLenses("base.py", "base: verify")

	e.save("base.py")
	if d := e.shows("base.py", "postcondition result > n").Diagnostics[0]; d.Severity != 1 || !strings.Contains(d.Message, "counterexample: base(0)") {
		t.Errorf("the diagnostic is %+v", d)
	}
	// A verdict moves with its function.
	e.edit("base.py", "#@ requires", "# A comment.\n\n#@ requires")
	e.shows("base.py", "postcondition result > n")
	e.expectLenses("base.py", "base: refuted by base(0)")
	e.close("base.py")
	e.shows("base.py")
	e.quit()
}

func TestLSPVerdictsGoWithWhatTheyRestOn(t *testing.T) {
	t.Parallel()
	const proved, stale = "top: proved; apart: proved", "top: verify; apart: proved"
	files := chain()
	e := newEditor(t, files).start()
	e.open("top.py", "base.py")
	e.verify()
	e.expectLenses("top.py", proved)

	// An unsaved body, two files away.
	e.edit("base.py", "n + 1", "n")
	e.expectLenses("top.py", stale)
	e.save("base.py")
	e.shows("top.py", "conditional top")
	e.expectLenses("top.py", "top: conditional on base.py::base; apart: proved")
	e.edit("base.py", "return n", "return n +")
	e.shows("top.py")
	e.close("base.py")
	e.shows("top.py", "conditional top")

	// A checkout, of which the client says nothing.
	e.write("base.py", files["base.py"])
	e.shows("top.py")
	for _, change := range []func(){
		func() { e.must(os.Remove(filepath.Join(e.root, "base.py"))) },
		func() { e.write("new/patch.py", "import base\nbase.base = abs\n") },
		func() {
			e.write("BUILD.star", "load('@axbuild//python.star', 'py_library', 'py_verify')\n"+
				"py_library(name = 'lib', srcs = ['base.py'])\npy_verify(name = 'verify', deps = [':lib'], budget = 1)\n")
		},
	} {
		e.verify()
		e.expectLenses("top.py", proved)
		change()
		e.expectLenses("top.py", stale)
		e.write("base.py", files["base.py"])
		e.must(os.RemoveAll(filepath.Join(e.root, "new")))
	}
	e.quit()
}

func TestLSPLeavesTheLastBuildAlone(t *testing.T) {
	t.Parallel()
	e := newEditor(t, chain())
	e.must(e.command("axbuild", "//...").Run())
	e.start().open("base.py")
	e.edit("base.py", "n + 1", "n + 2")
	e.verify()
	e.expectLenses("base.py", "base: proved")
	impacted := func() string {
		out, err := e.command("axbuild", "impacted", "--json").Output()
		e.must(err)
		return string(out)
	}
	if out := impacted(); strings.Contains(out, "base.py") {
		t.Errorf("an unsaved buffer has an impact: %s", out)
	}
	e.save("base.py")
	e.verify()
	e.quit()
	if out := impacted(); !strings.Contains(out, `"base.py::base"`) {
		t.Errorf("the editor's proof passes for a build: %s", out)
	}
	if f := ask(t, e.root, e.cache, "//...")["base.py::base"]; f.Origin != "local" {
		t.Errorf("the build does not share the editor's proof: %+v", f)
	}
}

func TestLSPPositions(t *testing.T) {
	t.Parallel()
	const line = "#@ ensures '😀é' != '' and wrong"
	const source = line + "\ndef f() -> int:\n    return 1\n"
	for name, c := range map[string]struct {
		text, encoding string
		want           position
	}{
		"utf-16": {source, "utf-16", position{0, 27}},
		"utf-8":  {source, "utf-8", position{0, 30}},
		"utf-32": {source, "utf-32", position{0, 26}},
		"bom":    {"\uFEFF" + source, "unheard-of", position{0, 28}},
		"crlf":   {strings.ReplaceAll("\n\n"+source, "\n", "\r\n"), "utf-16", position{2, 27}},
		"cr":     {strings.ReplaceAll("\n\n"+source, "\n", "\r"), "utf-16", position{2, 27}},
		"coding": {"# coding: latin-1\n" + strings.Replace(source, "😀", "ß", 1), "utf-16", position{1, 26}},
	} {
		t.Run(name, func(t *testing.T) {
			// The file is new, and so is its folder.
			const file = "a b/ü%41#.py"
			e := newEditor(t, nil)
			e.connect(e.command("axbuild", "lsp"))
			e.initialize([]string{c.encoding})
			e.buffers[file] = c.text
			e.open(file)
			e.until("a diagnostic", func() bool { return len(e.published[file].Diagnostics) > 0 })
			want := stretch{c.want, position{c.want.Line, c.want.Character + len("wrong")}}
			e.until("the unknown name", func() bool { return e.published[file].Diagnostics[0].Range == want })
			e.notify("textDocument/didChange", fields{
				"textDocument": fields{"uri": e.uri(file), "version": 2}, "contentChanges": []fields{{"range": want, "text": "True"}},
			})
			e.shows(file)
			e.quit()
		})
	}
}

func TestLSPNavigatesClauses(t *testing.T) {
	t.Parallel()
	e := newEditor(t, map[string]string{
		"real/lib.py":         "é = '😀'; LIMIT = 9\n\ndef small(n: int) -> bool:\n    return n <= LIMIT\n",
		"real/dice.pyi":       "#@ ensures 1 <= result <= 6\ndef roll() -> int: ...\n",
		"real/WORKSPACE.star": "",
		"real/use.py": `from dataclasses import dataclass
import dice, lib
from lib import small

class Box:
    #@ invariant self.size >= 0 and lib.LIMIT > 0
    def __init__(self) -> None:
        self.size = 0

@dataclass
class Tag:
    size: int

#@ requires '😀' != '' and small(box.size) and tag.size > 0
#@ requires forall x in xs :: x <= lib.LIMIT
#@ ensures result <= 6
def play(box: Box, tag: Tag, xs: list[int]) -> int:
    """
    axiomander:
        where:
            before: int = len(xs)
        ensures:
            before == len(xs)
    """
    best = 0
    for _ in xs:
        #@ invariant best <= 6
        best = dice.roll()
    return best
`})
	// The client knows the workspace by a link.
	e.must(os.Symlink("real", filepath.Join(e.root, "link")))
	e.root = filepath.Join(e.root, "link")
	e.start().open("use.py")
	for cursor, want := range map[string]string{
		"and s|mall(":      "lib.py:3 small",
		"x <= lib.LI|MIT":  "lib.py:1 LIMIT",
		"lib.|LIMIT > 0":   "lib.py:1 LIMIT",
		"small(b|ox":       "use.py:17 box: Box",
		"box.si|ze":        "use.py:8 self.size",
		"self.si|ze >= 0":  "use.py:8 self.size",
		"tag.si|ze":        "use.py:12 size",
		":: |x":            "use.py:15 x",
		"res|ult <= 6":     "use.py:17 int",
		"bef|ore ==":       "use.py:21 before",
		"invariant be|st":  "use.py:25 best",
		"dice.ro|ll":       "dice.pyi:2 roll",
		"before == l|en(":  "",
		"from datac|lasse": "",
	} {
		var found []location
		e.call("textDocument/definition", e.cursor("use.py", cursor), &found)
		if got := e.describe(found); got != want {
			t.Errorf("%s leads to %q, want %q", cursor, got, want)
		}
	}

	e.verify()
	e.expectLenses("use.py", "__init__: proved; play: proved, with 1 axiom")
	for cursor, want := range map[string]string{
		"def pl|ay":         `(?s)requires .*small\(box.size\).*ensures +result <= 6.*verdict +proved.*axioms +dice.pyi::roll`,
		"#@ ens|ures resul": `use.py::play`,
		"dice.ro|ll":        `(?s)1 <= result <= 6.*axiom`,
		"return be|st":      `^$`,
	} {
		var hover struct{ Contents struct{ Value string } }
		e.call("textDocument/hover", e.cursor("use.py", cursor), &hover)
		if !regexp.MustCompile(want).MatchString(hover.Contents.Value) {
			t.Errorf("the hover at %s is %q", cursor, hover.Contents.Value)
		}
	}
	e.quit()
}

func TestLSPInsertsClauses(t *testing.T) {
	t.Parallel()
	e := newEditor(t, map[string]string{"a.py": strings.ReplaceAll(`#@ requires n >= 0
#@ ensures result == n
def count(n: int) -> int:
	i = 0
	while i < n:
		i += 1
	return i

#@ requires n >= 0
#@ ensures result == 0
def down(n: int) -> int:
	return 0 if n == 0 else down(n - 1)

def share(total: int, people: int) -> int:
	return total // people
`, "\n", "\r\n")}).start()
	e.open("a.py")
	e.verify()
	e.accept("a.py", "wh|ile", "all the inferred")
	e.find("a.py", "\twhile i < n:\r\n\t\t#@ invariant ")
	e.find("a.py", "\t\t#@ invariant i <= n\r\n")
	e.find("a.py", "\t\t#@ decreases n - i\r\n\t\ti += 1")
	e.accept("a.py", "else d|own", "decreases")
	e.find("a.py", "#@ decreases n\r\ndef down")
	e.accept("a.py", "total /|/", "precondition")
	e.find("a.py", "\r\n#@ requires people != 0\r\ndef share")
	e.verify()
	e.expectLenses("a.py", "count: proved; down: proved; share: proved")
	e.quit()
}

func TestLSPAnswersDuringAProofAndCancelsIt(t *testing.T) {
	t.Parallel()
	z3, err := exec.LookPath("z3")
	files := chain()
	files[".bin/z3"] = "#!/bin/sh\ncase $* in *version*) ;; *) while [ -e \"$0.hold\" ]; do sleep 0.05; done ;; esac\nexec '" + z3 + "' \"$@\"\n"
	files[".bin/z3.hold"] = ""
	e := newEditor(t, files)
	e.must(err)
	server := e.command("axbuild", "lsp")
	server.Env = append(server.Env, "PATH="+filepath.Join(e.root, ".bin")+":"+os.Getenv("PATH"))
	e.connect(server)
	e.initialize(nil)
	e.open("base.py")

	var progress struct{ Token string }
	e.must(json.Unmarshal([]byte(strings.TrimPrefix(e.hears(`"kind":"begin"`), "$/progress")), &progress))
	e.edit("base.py", "result > n", "result > m")
	e.shows("base.py", "invalid m")
	e.edit("base.py", "result > m", "result > n")
	e.notify("window/workDoneProgress/cancel", fields{"token": progress.Token})
	e.hears(`"kind":"end"`)

	answer := make(chan error)
	go func() {
		_, err := e.conn.Call(context.WithoutCancel(t.Context()), "workspace/executeCommand", fields{"command": "axbuild.verify"}, nil)
		answer <- err
	}()
	e.hears(`"kind":"begin"`)
	e.notify("$/cancelRequest", fields{"id": 2})
	if err, ok := errors.AsType[*jsonrpc2.Error](<-answer); !ok || err.Code != -32800 {
		t.Fatalf("a cancelled request gives %v", err)
	}
	e.expectLenses("base.py", "base: verify")

	// Shutting down does not wait for a proof.
	e.save("base.py")
	e.hears(`"kind":"begin"`)
	e.quit()
}

func TestLSPRunsNothingOfTheWorkspaceUnasked(t *testing.T) {
	t.Parallel()
	for _, allowed := range []bool{false, true} {
		e := newEditor(t, map[string]string{
			"WORKSPACE.star": "load('@axbuild//toolchains.star', 'z3_toolchain')\nz3_toolchain(name = 'z3', path = './solver.sh')\n",
			"base.py":        chain()["base.py"],
			"defs.star": "def _make(ctx):\n    out = ctx.actions.declare_file('made.py')\n" +
				"    ctx.actions.run(executable = ctx.file.tool, arguments = [out.path], outputs = [out])\n" +
				"    return [DefaultInfo(files = depset([out]))]\nmake = rule(_make, attrs = {'tool': attr.label(allow_single_file = True)})\n",
			"BUILD.star": "load('@axbuild//python.star', 'py_library', 'py_verify')\nload(':defs.star', 'make')\nmake(name = 'made', tool = 'make.sh')\n" +
				"py_library(name = 'lib', srcs = ['base.py', ':made'])\npy_verify(name = 'verify', deps = [':lib'])\n",
		})
		e.write("solver.sh", "#!/bin/sh\n: >'"+e.root+"/solver.ran'\nexec z3 \"$@\"\n")
		e.write("make.sh", "#!/bin/sh\n: >'"+e.root+"/make.ran'\n: >\"$1\"\n")
		if allowed {
			e.start("--run-actions")
		} else {
			e.start()
		}
		e.open("base.py")
		e.verify()
		e.expectLenses("base.py", "base: proved")
		if !allowed {
			e.hears("stands in for `./solver.sh`")
			e.hears("//:made generates")
		}
		e.quit()
		if ran, _ := filepath.Glob(filepath.Join(e.root, "*.ran")); allowed && len(ran) != 2 || !allowed && len(ran) != 0 {
			t.Errorf("allowed is %v, and these ran: %q", allowed, ran)
		}
	}
}

func TestLSPOutlivesABrokenWorkspaceAndAMissingSolver(t *testing.T) {
	t.Parallel()
	files := chain()
	files["WORKSPACE.star"] = "x = 1\noops\n"
	e := newEditor(t, files)
	server := e.command("axbuild", "lsp")
	server.Env = append(server.Env, "PATH="+t.TempDir())
	e.connect(server)
	if _, err := e.conn.Call(t.Context(), "textDocument/hover", e.cursor("base.py", "|def"), nil); err == nil {
		t.Error("a request is served before initialize")
	}
	e.initialize(nil)
	e.notify("textDocument/didChange", fields{"textDocument": 7})
	e.hears("window/logMessage")

	e.open("base.py")
	e.shows("base.py", "workspace #@ requires n >= 0")
	if at := e.shows("WORKSPACE.star", "workspace").Diagnostics[0].Range.Start; at != (position{1, 0}) {
		t.Errorf("the mistake is at %v", at)
	}
	e.write("WORKSPACE.star", "")
	e.shows("WORKSPACE.star")
	e.shows("base.py")

	e.save("base.py")
	if message := e.hears("window/showMessage"); !strings.Contains(message, "z3") {
		t.Errorf("the message is %s", message)
	}
	e.edit("base.py", "result > n", "result > m")
	e.shows("base.py", "invalid m")

	e.notify("exit", nil)
	<-e.conn.Done()
	if _ = server.Wait(); server.ProcessState.ExitCode() != 1 {
		t.Errorf("exit without shutdown gives %v", server.ProcessState)
	}
}

func TestLSPLeavesTestsAndLibrariesUntilAsked(t *testing.T) {
	t.Parallel()
	const asserts = "def test_it() -> None:\n    assert 1 + 1 == 2\n"
	e := newEditor(t, map[string]string{
		"project/test_a.py": asserts, "project/.venv/site-packages/lib.py": asserts,
		"elsewhere/asserts.py": asserts, "elsewhere/base.py": chain()["base.py"],
	})
	e.root = filepath.Join(e.root, "project")
	e.start()
	e.notify("textDocument/didOpen", fields{"textDocument": fields{"uri": "untitled:1.py", "languageId": "python", "version": 1, "text": "("}})
	e.open("../elsewhere/base.py")
	e.awaitLenses("../elsewhere/base.py", "base: proved")
	for _, name := range []string{"test_a.py", ".venv/site-packages/lib.py", "../elsewhere/asserts.py"} {
		e.open(name)
		e.expectLenses(name, "")
		e.verify(name)
		e.expectLenses(name, "test_it: proved")
	}
	e.quit()
}

// TestNeovim uses the set-up that the manual gives.
func TestNeovim(t *testing.T) {
	t.Parallel()
	setUp := regexp.MustCompile("(?s)```lua\n(.*?)```").FindStringSubmatch(read(t, "../../docs/editors.md"))[1]
	e := newEditor(t, map[string]string{
		"init.lua": setUp, "drive.lua": read(t, "testdata/neovim.lua"), "WORKSPACE.star": "",
		"ünï code.py": "#@ ensures '😀' != '' and result > n\ndef f(n: int) -> int:\n    return n\n",
	})
	nvim := e.command("nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "ünï code.py", "-c", "luafile drive.lua")
	nvim.Env = append(nvim.Env, "XDG_STATE_HOME="+e.cache, "XDG_DATA_HOME="+e.cache, "XDG_CACHE_HOME="+e.cache)
	if out, err := nvim.CombinedOutput(); err != nil || !strings.Contains(string(out), "all seen") {
		t.Fatalf("%v\n%s", err, out)
	}
}
