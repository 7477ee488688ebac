package module

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"

	"axbuild/toolchains/python/program"
	"axbuild/toolchains/python/syntax"
)

var update = flag.Bool("update", false, "rewrite the expectations in testdata")

// A chunk is a tiny file, and after this line, what is to be read from it.
const expectation = "\n=>\n"

const chunkBreak = "\n---\n"

func TestChunks(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no chunks: %v", err)
	}
	for _, path := range paths {
		chunks := readChunks(t, path)
		for i, chunk := range chunks {
			source, want, _ := strings.Cut(chunk, expectation)
			name := strings.TrimSuffix(path, ".txt")
			got := describe(name, source)
			if chunks[i] = source + expectation + got; got != want && !*update {
				t.Errorf("%s:\n%s\nwant\n%s", path, chunks[i], want)
			}
			if saved := "\uFEFF" + strings.ReplaceAll(source, "\n", "\r\n"); encoded(t, name, saved) != encoded(t, name, source) {
				t.Errorf("%s: a BOM and CRLF change the meaning of\n%s", path, source)
			}
		}
		if *update {
			if err := os.WriteFile(path, []byte(strings.Join(chunks, chunkBreak)+"\n"), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func readChunks(t testing.TB, path string) []string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(string(data), "\n"), chunkBreak)
}

// encoded also checks that decoding gives the module back.
func encoded(t testing.TB, path, source string) string {
	t.Helper()
	m, _, _ := Parse(path, []byte(source))
	encoder, err := cbor.CoreDetEncOptions().EncMode()
	if err != nil {
		t.Fatal(err)
	}
	data, err := encoder.Marshal(m)
	if err != nil {
		t.Fatal(err)
	}
	var decoded Module
	if err := cbor.Unmarshal(data, &decoded); err != nil {
		t.Fatal(err)
	}
	if again, err := encoder.Marshal(&decoded); err != nil || !slices.Equal(again, data) {
		t.Fatalf("decoding changes the module of\n%s", source)
	}
	return string(data)
}

type description struct {
	lines  []string
	source []string
	places *SourceMap
}

func describe(path, source string) string {
	m, places, errs := Parse(path, []byte(source))
	d := description{source: strings.Split(source, "\n"), places: places}
	for _, err := range errs {
		d.lines = append(d.lines, "error "+err.Error())
	}
	for _, c := range m.Classes {
		d.lines = append(d.lines, c.ID+": "+strings.TrimSuffix(syntax.Print(c.Header), ":\n    pass"))
		d.nodes("invariant", c.Invariants...)
		d.problems(c.ID, c.Problems)
	}
	for _, f := range m.Functions {
		d.lines = append(d.lines, f.ID+map[bool]string{false: " (unchecked)"}[f.Contract.Checked])
		d.nodes("decorator", f.Decorators...)
		if len(f.Overloads) == 0 {
			d.contract(f.Contract)
		}
		for _, variant := range f.Overloads {
			d.nodes("variant", variant.Params)
			d.contract(variant.Contract)
		}
		d.problems(f.ID, slices.Concat(f.Problems, f.BodyProblems))
		if body := syntax.Print(f.Body); body != "" && body != "pass" {
			d.add("| " + strings.ReplaceAll(body, "\n", "\n  | "))
		}
	}
	return strings.Join(d.lines, "\n")
}

func (d *description) add(line string) { d.lines = append(d.lines, "  "+line) }

// marked spells in capitals the forms that print like plain names and calls.
func marked(n *syntax.Node) *syntax.Node {
	switch n = syntax.Rewrite(n, marked); n.Kind {
	case syntax.Result:
		return syntax.New(syntax.Name, "RESULT")
	case syntax.Old:
		return syntax.New(syntax.Call, "", syntax.New(syntax.Name, "OLD"+n.Text), n.Kids[0])
	case syntax.Where:
		return syntax.New(syntax.Call, "", syntax.New(syntax.Name, "WHERE"), n.Kids[0])
	}
	return n
}

func (d *description) nodes(label string, nodes ...*syntax.Node) {
	for _, n := range nodes {
		if n != nil {
			d.add(strings.TrimSpace(label + " " + syntax.Print(marked(n))))
		}
	}
}

func (d *description) contract(c program.Contract) {
	asserted := map[bool]string{true: " (asserted)"}
	for _, clause := range c.Requires {
		d.nodes("requires"+asserted[clause.Asserted], clause.Condition)
	}
	for _, clause := range c.Ensures {
		d.nodes("ensures"+asserted[clause.Asserted], clause.Condition)
	}
	for _, raises := range c.Raises {
		d.nodes("raises"+map[bool]string{true: " (documented)"}[raises.Documented], raises.Class)
		d.nodes("when", raises.When)
	}
	if c.Frame.Declared {
		d.nodes("modifies", syntax.New(syntax.List, "", c.Frame.Paths...))
	}
	d.nodes("reads", c.Reads)
	d.nodes("", c.Decreases)
	for _, unit := range c.Units {
		d.nodes(fmt.Sprint("units ", unit.Powers), unit.Path)
	}
}

func (d *description) problems(key string, problems []program.Problem) {
	for _, problem := range problems {
		span, _ := d.places.Lookup(key, problem.Node)
		text := []rune(d.source[span.Line-1])
		if span.EndLine == span.Line {
			text = text[:span.EndColumn-1]
		}
		verdict := map[bool]string{true: "invalid", false: "unsupported"}[problem.Invalid]
		d.add(fmt.Sprintf("%s «%s»: %s", verdict, string(text[span.Column-1:]), problem.Message))
	}
}

func FuzzContracts(f *testing.F) {
	for _, name := range []string{"comments.py", "docstrings.py", "dialects.py", "stubs.pyi"} {
		for _, chunk := range readChunks(f, "testdata/"+name+".txt") {
			source, _, _ := strings.Cut(chunk, expectation)
			f.Add(source, strings.HasSuffix(name, "i"))
		}
	}
	f.Fuzz(func(t *testing.T, source string, stub bool) {
		path := map[bool]string{true: "m.pyi", false: "m.py"}[stub]
		if first := encoded(t, path, source); encoded(t, path, source) != first {
			t.Error("parsing is not repeatable")
		}
	})
}

func FuzzDocstring(f *testing.F) {
	f.Add("axiomander:\n where:\n  a: int = x\n ensures:\n  (a >\n 0)\n units:\n  x: [m]")
	f.Add("Prose.\n\npost[x]: __old__.x\nRaises:\n  A, B: why\n:raises C: why")
	f.Fuzz(func(t *testing.T, text string) {
		m, _, errs := Parse("m.py", []byte("def f(x): "+syntax.Quote(strings.ToValidUTF8(text, "?"))))
		if len(errs) > 0 || strings.HasPrefix(text, "axiomander:\n") && !m.Functions[0].Contract.Checked {
			t.Errorf("the contract was lost: %v", errs)
		}
	})
}
