package module

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"axbuild/toolchains/python/syntax"
)

const sample = `LIMIT = 16

#@ requires 0 <= x <= LIMIT
#@ ensures result >= x + 3
def f(x: int) -> int:
    """Count."""
    slack = 1
    i = 0
    total = 3
    while i < x:
        #@ invariant 0 <= i <= x
        #@ invariant total == 3 + 2 * i
        total += 2
        i += 1
    return total + slack

NAME = "é" + f(2)

def g(y):
    assert y != "a"
    return y
`

func edited(replacements ...string) string {
	return strings.NewReplacer(replacements...).Replace(sample)
}

func TestLayoutAndSpellingAreNoPartOfAModule(t *testing.T) {
	respelt := edited("16", "0x1_0", "#@ ", "# @  ", "    ", "\t", "Count.", "Other prose.", `"a"`, `'\x61' ''`,
		"total + slack", "(total +  # why\n slack)", "x + 3", "(x\n#@ + 0o3)  # why", "\n\n", "\n\n\n# note\n")
	if encoded(t, "m.py", respelt) != encoded(t, "m.py", sample) {
		t.Errorf("this differs from the sample:\n%s", respelt)
	}
}

func TestAnEditRenumbersNothingElse(t *testing.T) {
	before, _, _ := Parse("m.py", []byte(sample))
	after, _, _ := Parse("m.py", []byte(edited("slack = 1", "slack = 1 + 2; pass", "16", "4 * 4")))
	before.Functions[0].Body, after.Functions[0].Body = nil, nil
	if !reflect.DeepEqual(before.Functions, after.Functions) || !reflect.DeepEqual(before.Body.Kids[1:], after.Body.Kids[1:]) {
		t.Error("an edit changed more than its own definition's body")
	}
}

func TestSourceMap(t *testing.T) {
	m, places, _ := Parse("m.py", []byte(sample))
	for _, want := range []struct {
		key  string
		node int32
		span Span
	}{
		{"f", 0, Span{5, 5, 5, 6}},
		{"f", m.Functions[0].Contract.Ensures[0].Condition.ID, Span{4, 12, 4, 27}},
		{"f", m.Functions[0].Body.Kids[3].ID, Span{10, 5, 14, 15}},
		{"NAME", m.Body.Kids[2].Kids[0].Kids[1].ID, Span{17, 14, 17, 18}},
		{"g", 999, Span{19, 5, 19, 6}},
	} {
		if got, found := places.Lookup(want.key, want.node); !found || got != want.span {
			t.Errorf("%+v: got %v", want, got)
		}
	}
}

func TestPromote(t *testing.T) {
	m, _, _ := Parse("m.py", []byte("import cfg\ndef f():\n assert cfg.size > 0\n assert cfg.ok()\n return 1"))
	f := m.Functions[0].Promote(func(path *syntax.Node) bool { return syntax.Print(path) == "cfg.size" })
	if len(f.Contract.Requires) != 1 || syntax.Print(f.Body) != "assert cfg.ok()\nreturn 1" || len(m.Functions[0].Body.Kids) != 3 {
		t.Errorf("got %v and\n%s", f.Contract.Requires, syntax.Print(f.Body))
	}
}

func BenchmarkParse(b *testing.B) {
	function := sample[strings.Index(sample, "#@"):strings.Index(sample, "NAME")]
	for _, count := range []int{10, 5000} {
		var source []byte
		for i := range count {
			source = append(source, strings.Replace(function, "def f", fmt.Sprint("def f", i), 1)...)
		}
		b.Run(fmt.Sprint(count, " functions"), func(b *testing.B) {
			for b.Loop() {
				Parse("m.py", source)
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*count), "µs/function")
		})
	}
}
