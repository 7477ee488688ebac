package query

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func shop() Graph {
	return Graph{
		Vertices: []Vertex{
			{"//shop:verify", "py_verify", []string{"total", "refund"}},
			{"total", "function", []string{"vat", "round-up"}},
			{"refund", "function", []string{"round-up"}},
			{"vat", "function", []string{"round-up", "days"}},
			{"round-up", "function", []string{"round-up"}},
			{"days", "stub", nil},
		},
		Match: func(word string) ([]string, error) {
			if word == "//..." {
				return []string{"//shop:verify"}, nil
			}
			return nil, fmt.Errorf("no %s", word)
		},
		Judge: func([]string) (map[string]Evidence, error) {
			return map[string]Evidence{
				"total":  {"proved", []string{"days", "decreases *"}},
				"refund": {"refuted", nil},
				"days":   {"assumed", nil},
			}, nil
		},
	}
}

func output(t *testing.T, g Graph, text string, format Format) string {
	t.Helper()
	e, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	result, err := e.Evaluate(g)
	if err != nil {
		t.Fatal(err)
	}
	var b strings.Builder
	if err := result.Write(&b, format); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestExpressions(t *testing.T) {
	for text, want := range map[string]string{
		"deps(total)":                               "days,round-up,total,vat,",
		"deps(total, 1)":                            "round-up,total,vat,",
		"deps(total, 0)":                            "total,",
		"rdeps(days)":                               "//shop:verify,days,total,vat,",
		"rdeps(round-up, 1)":                        "refund,round-up,total,vat,",
		"rdeps(refund, round-up)":                   "refund,round-up,",
		"rdeps(refund, days)":                       "",
		"somepath(//..., days)":                     "//shop:verify,total,vat,days,",
		"somepath(refund, days)":                    "",
		"allpaths(total, round-up)":                 "round-up,total,vat,",
		"kind(stub, deps(//...))":                   "days,",
		"filter('^r', deps(//...))":                 "refund,round-up,",
		"verdict('proved|assumed', deps(//...))":    "days,total,",
		"verdict(re, deps(//...))":                  "",
		"axioms(total + refund)":                    "days,decreases *,",
		"axioms(//...)":                             "days,decreases *,",
		"kind(axiom, axioms(total))":                "decreases *,",
		"deps(total) - deps(refund) ^ (vat+'days')": "days,vat,",
		"total union vat except total":              "vat,",
	} {
		if got := strings.ReplaceAll(output(t, shop(), text, Text), "\n", ","); got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestFaultsHaveColumns(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "column 1 of the query: expected a name or a function, found the end",
		"é b":                     `column 3 of the query: expected an operator, found "b"`,
		"deps(a":                  `column 7 of the query: expected "," or ")", found the end`,
		"deps(1)":                 "write deps(SET)",
		"a + ":                    "column 5",
		"dep(a)":                  `no function "dep"; there are allpaths, axioms, deps`,
		"somepath(a)":             "write somepath(FROM, TO)",
		"kind('[', a)":            "column 6 of the query: error parsing regexp",
		"'a":                      "never ends",
		strings.Repeat("(", 1000): "nested more than 200 deep",
	} {
		_, err := Parse(text)
		if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %v, want %q", text, err, want)
		}
	}
}

func TestFormatsKeepNamesAsText(t *testing.T) {
	g := Graph{Vertices: []Vertex{{"a", "function", []string{`b"<\`, "outside"}}, {`b"<\`, "stub", nil}}}
	for format, want := range map[Format]string{
		JSON:    `{"nodes":[{"id":"a","kind":"function","deps":["b\"\u003c\\"]},{"id":"b\"\u003c\\","kind":"stub","deps":[]}],"version":1}` + "\n",
		DOT:     "digraph axbuild {\n  rankdir=LR;\n  node [shape=box];\n  n0 [label=\"a\"];\n  n1 [label=\"b\\\"<\\\\\"];\n  n0 -> n1;\n}\n",
		Mermaid: "flowchart LR\n  n0[\"a\"]\n  n1[\"b#34;#60;#92;\"]\n  n0 --> n1\n",
	} {
		if got := output(t, g, "kind('function|stub', deps(a))", format); got != want {
			t.Errorf("%s:\n%s\nwant\n%s", format, got, want)
		}
	}
}

func FuzzQuery(f *testing.F) {
	for _, seed := range []string{"deps(total, 1) - 'vat'", "rdeps(//..., days) ^ (vat + refund)", "somepath(total, days)", "kind('f.*', allpaths(total, round-up))"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e, err := Parse(text)
		if err != nil {
			if fault, ok := errors.AsType[*Error](err); !ok || fault.Column < 1 || fault.Column > len([]rune(text))+1 {
				t.Errorf("%q is refused at no place in it: %v", text, err)
			}
			return
		}
		plain, err := e.Evaluate(shop())
		bracketed, refusal := Parse("(" + text + ")")
		if err != nil || refusal != nil && strings.Count(text, "(") >= maxDepth-1 {
			return
		}
		if refusal != nil {
			t.Fatalf("%q cannot be put in brackets: %v", text, refusal)
		}
		if again, err := bracketed.Evaluate(shop()); err != nil || fmt.Sprint(again) != fmt.Sprint(plain) {
			t.Errorf("%q gives %v, and in brackets %v, %v", text, plain, again, err)
		}
	})
}
