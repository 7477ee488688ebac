package repair

import (
	"encoding/json"
	"strings"
	"testing"

	"axbuild/toolchains/python/annotate"
)

const example = `def count(n: int) -> int:
    """Count up.

    axiomander:
        where:
            start: int = n
        reads:
            n
        ensures:
            result == start
    """
    assert n >= 0
    i = 0
    while i < n:
        #@ invariant (0 <= i
        #@     and i >= 0)
        i += len("""
        """) - 8
    assert i >= 0
    return i


#@ ensures spec_missing(result)
def other(n: int) -> int:
    return n


class Box:
    size: int
`

const exampleLemmas = "#@ ensures True\ndef lemma_old() -> None:\n    pass\n"

func reply(t *testing.T, s suggestion) string {
	t.Helper()
	text, err := json.Marshal(s)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func clause(line int, text string) suggestion {
	return suggestion{Clauses: []annotate.Insertion{{Before: line, Clause: text}}}
}

func TestOnlyHintsAreAdmitted(t *testing.T) {
	const lemma = "def lemma_new(n: int) -> None:\n    "
	original := subject{file{"m.py", []byte(example)}, file{"m.proofs.py", []byte(exampleLemmas)}, file{path: "m.proofs.v"}}
	for name, test := range map[string]struct {
		suggestion
		want string
	}{
		"invariant":            {clause(15, "invariant i <= n"), ""},
		"loop measure":         {clause(17, "#@ decreases n - i"), ""},
		"function measure":     {clause(1, "decreases n"), ""},
		"ghost assert":         {clause(14, "assert i == 0"), ""},
		"lemma":                {suggestion{Lemmas: "#@ requires n > 0\n#@ ensures n >= 0\n" + lemma + "k = n"}, ""},
		"Coq proof":            {suggestion{Coq: "Lemma a : True. Proof. exact I. Qed."}, ""},
		"Coq axiom":            {suggestion{Coq: "Axiom a : False."}, "not allowed"},
		"admitted Coq proof":   {suggestion{Coq: "Lemma a : False. Proof. Admitted."}, "not allowed"},
		"precondition":         {clause(1, "requires n == 0"), "contract"},
		"exception":            {clause(1, "raises Exception"), "contract"},
		"frame":                {clause(1, "modifies n"), "contract"},
		"waiver":               {clause(1, "decreases *"), "axiom"},
		"loop waiver":          {clause(15, "decreases *"), "axiom"},
		"inside a clause":      {clause(16, "or True"), "contract"},
		"inside a string":      {clause(18, "assert True"), "changes code"},
		"inside the docstring": {clause(3, "assert True"), "changes code"},
		"second line":          {clause(14, "assert True\n    return n"), "one line"},
		"carriage return":      {clause(14, "assert True\r    return n"), "control"},
		"other function":       {clause(23, "requires False"), "changes other"},
		"class invariant":      {clause(29, "invariant False"), "changes a class"},
		"nonsense":             {clause(14, "assume False"), "starts with one of"},
		"no such line":         {clause(99, "assert True"), "from 1 to 29"},
		"top-level statement":  {suggestion{Lemmas: "import m\nm.count = len"}, "changes code"},
		"class":                {suggestion{Lemmas: "class lemma_new: pass"}, "changes code"},
		"conditional def":      {suggestion{Lemmas: "if True:\n    def lemma_new() -> None: pass"}, "changes code"},
		"builtin's name":       {suggestion{Lemmas: "def len(x: str) -> int:\n    return 9"}, "starts with"},
		"lemma's name":         {suggestion{Lemmas: exampleLemmas}, "changes lemma_old"},
		"undefined name":       {suggestion{Lemmas: "def spec_missing(n: int) -> bool:\n    return True"}, "in use"},
		"same name twice":      {suggestion{Lemmas: lemma + "pass\n" + lemma + "pass"}, "in use"},
		"waiver in a lemma":    {suggestion{Lemmas: "#@ decreases *\n" + lemma + "lemma_new(n)"}, "axiom"},
		"decorated lemma":      {suggestion{Lemmas: "@admit\n" + lemma + "pass"}, "decorator"},
		"lemma that raises":    {suggestion{Lemmas: "#@ raises Exception\n" + lemma + "raise Exception"}, "raise"},
		"lemma that rebinds":   {suggestion{Lemmas: lemma + "k, Box.size = 1, 2"}, "local variable"},
		"lemma with a global":  {suggestion{Lemmas: lemma + "global count"}, "local variable"},
		"lemma that is broken": {suggestion{Lemmas: "def lemma_new(:"}, "m.proofs.py"},
	} {
		_, _, err := propose(original, "m.py::count", reply(t, test.suggestion))
		if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", name, err, test.want)
		}
	}
}

func TestFilesKeepTheirSpelling(t *testing.T) {
	suggested := suggestion{
		Clauses: []annotate.Insertion{{Before: 3, Clause: "assert é > 0"}, {After: 3, Clause: "assert True"}},
		Lemmas:  "def lemma_a() -> None:\n    pass",
	}
	for before, want := range map[string]string{
		"# coding: latin-1\r\ndef f(\xe9):\r\n\tpass": "# coding: latin-1\r\ndef f(\xe9):\r\n\t#@ assert \xe9 > 0\r\n\tpass\r\n\t#@ assert True\r\n",
		"\uFEFF#\r\ndef f(é):\n  pass\n":              "\uFEFF#\r\ndef f(é):\n  #@ assert é > 0\r\n  pass\n  #@ assert True\r\n",
	} {
		after, _, err := propose(subject{module: file{"m.py", []byte(before)}, proofs: file{path: "m.proofs.py"}}, "m.py::f", reply(t, suggested))
		if err != nil || string(after.module.data) != want || string(after.proofs.data) != "def lemma_a() -> None:\r\n    pass\r\n" {
			t.Errorf("%q became %q and %q, %v", before, after.module.data, after.proofs.data, err)
		}
	}
}
