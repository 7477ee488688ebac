package report_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"axbuild/cmd/axbuild/cli"
)

// oddName holds what URIs, XML and GitHub's commands each give a meaning to.
const oddName = "a b,c#%<é>&.py"

// enterWorkspace makes a workspace with every verdict, one folder down in a repository.
func enterWorkspace(t *testing.T) {
	t.Helper()
	repository := t.TempDir()
	t.Setenv("AXBUILD_CACHE_DIR", t.TempDir())
	for name, text := range map[string]string{
		".git/HEAD":          "",
		"app/WORKSPACE.star": "",
		"app/clock.pyi":      "#@ ensures result >= 0\ndef now() -> int: ...\n",
		"app/old.py":         "print 'hello'\n",
		"app/" + oddName:     "#@ ensures result != 'é{0}</failure>]]>100%\\n::error::\x1b'\ndef text(s: str) -> str:\n    return s\n",
		"app/shop.py": `from clock import now

#@ ensures result >= 0
def proved() -> int:
    return now()

#@ ensures result >= 0
def conditional(n: int) -> int:
    return refuted(n)

#@ ensures result >= 0
def refuted(n: int) -> int:
    return n

#@ ensures result >= 0
def unsupported(n: int) -> int:
    return eval("n")

#@ ensures missing
def invalid() -> None:
    pass
`,
	} {
		path := filepath.Join(repository, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(filepath.Join(repository, "app"))
}

func axbuild(t *testing.T, status int, args ...string) []byte {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if got := cli.Main(args, &stdout, &stderr); got != status {
		t.Fatalf("axbuild %v: exit status %d, want %d\n%s%s", args, got, status, &stdout, &stderr)
	}
	if bytes.ContainsRune(stdout.Bytes(), 0x1b) {
		t.Errorf("axbuild %v wrote a control character", args)
	}
	return stdout.Bytes()
}

func mustHold(t *testing.T, output []byte, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !bytes.Contains(output, []byte(part)) {
			t.Errorf("no %s in\n%s", part, output)
		}
	}
}

func TestSARIFMeetsItsSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile("testdata/sarif-schema-2.1.0.json")
	if err != nil {
		t.Fatal(err)
	}
	validate := func(log []byte) error {
		var document any
		if err := json.Unmarshal(log, &document); err != nil {
			return err
		}
		return schema.Validate(document)
	}
	sarif := func(status int, args ...string) []byte {
		t.Helper()
		log := axbuild(t, status, append(args, "--format", "sarif")...)
		if err := validate(log); err != nil {
			t.Errorf("axbuild %v: %v", args, err)
		}
		return log
	}
	enterWorkspace(t)

	log := sarif(1, "//...")
	mustHold(t, log, `"ruleId":"refuted"`, `"ruleId":"conditional"`, `"ruleId":"unsupported"`, `"ruleId":"invalid"`, `"ruleId":"error"`,
		`"uri":"app/a%20b,c%23%25%3C%C3%A9%3E&.py"`, `é{{0}}`, `"executionSuccessful":true`, `"text":"on leaving here"`,
		`"region":{"endColumn":23,"endLine":11,"startColumn":12,"startLine":11}`)
	if validate(bytes.Replace(log, []byte(`"startLine":11`), []byte(`"startLine":0`), 1)) == nil {
		t.Error("the schema accepts line 0")
	}
	mustHold(t, sarif(0, "verify", "shop.py::proved"), `"results":[]`)
	mustHold(t, sarif(2, "//missing:verify"), `"executionSuccessful":false`, "no such package")

	axbuild(t, 0, "baseline", "shop.py")
	mustHold(t, sarif(1, "//..."), `"baselineState":"new"`, `"baselineState":"unchanged"`, `"kind":"external"`,
		"refuted (known failure): shop.py::refuted")
	if err := os.WriteFile("shop.py", nil, 0o666); err != nil {
		t.Fatal(err)
	}
	mustHold(t, sarif(0, "verify", "shop.py"), "fixed since the baseline: shop.py::refuted (was refuted, now removed)")
}

func TestJUnitHasACaseForEachFunction(t *testing.T) {
	enterWorkspace(t)
	var all struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Errors   int `xml:"errors,attr"`
		Cases    []struct {
			File    string `xml:"file,attr"`
			Name    string `xml:"name,attr"`
			Failure string `xml:"failure"`
			Output  string `xml:"system-out"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal(axbuild(t, 1, "verify", "--format=junit"), &all); err != nil {
		t.Fatal(err)
	}
	if all.Tests != 8 || len(all.Cases) != 8 || all.Failures != 5 || all.Errors != 1 {
		t.Errorf("wrong counts: %+v", all)
	}
	var seen []byte
	for _, c := range all.Cases {
		seen = append(seen, c.File+" "+c.Name+" "+c.Failure+c.Output+"\n"...)
	}
	mustHold(t, seen, "app/shop.py proved proved\naxioms:\nclock.pyi::now\n", "app/clock.pyi now assumed\n",
		"app/"+oddName+" text app/"+oddName+":1:12: ", "</failure>]]>", "\ncounterexample: refuted(-")
	mustHold(t, axbuild(t, 2, "verify", "missing.py", "--format=junit"), `tests="1" failures="0" errors="1"`)
}

func TestGitHubGetsOneLineForEachFailure(t *testing.T) {
	enterWorkspace(t)
	output := axbuild(t, 1, "--format", "github", "//...")
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	for _, line := range lines {
		if !strings.HasPrefix(line, "::error title=") {
			t.Errorf("not an annotation: %s", line)
		}
	}
	if len(lines) != 6 || !strings.Contains(lines[5], "title=conditional") {
		t.Errorf("want six annotations, with the root causes first:\n%s", output)
	}
	mustHold(t, output, ",file=app/a b%2Cc#%25<é>&.py,", "100%25",
		"::error title=refuted%3A shop.py%3A%3Arefuted,file=app/shop.py,line=11,endLine=11,col=12,endColumn=22::", "%0Acounterexample: refuted(-")

	// A broken precondition is shown at the call.
	if err := os.WriteFile("call.py", []byte("def f(n: int) -> None:\n    assert n > 0\n\n#@ verified\ndef g() -> None:\n    f(0)\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	mustHold(t, axbuild(t, 1, "--format", "github", "call.py"), ",file=app/call.py,line=6,")

	if err := os.WriteFile("BUILD.star", []byte("\nmistake()\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	mustHold(t, axbuild(t, 2, "--format", "github", "//..."), "::error title=axbuild did not finish,file=app/BUILD.star,line=2,")
}

func TestFormatIsChecked(t *testing.T) {
	enterWorkspace(t)
	axbuild(t, 2, "verify", "--format", "yaml")
	axbuild(t, 2, "query", "--format", "sarif", "//...")
	mustHold(t, axbuild(t, 2, "verify", "--format", "sarif", "--json"), `{"version":1,`, "cannot both")
	mustHold(t, axbuild(t, 0, "verify", "--format", "json", "shop.py::proved"), `"verdict":"proved"`)
}
