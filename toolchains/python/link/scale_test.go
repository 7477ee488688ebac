package link_test

import (
	"fmt"
	"strings"
	"testing"

	"axbuild/toolchains/python/link"
)

// repeat joins the texts that a format gives for i and i+1, for each i below count.
func repeat(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format+"\n", i, i+1)
	}
	return text.String()
}

// strains gives workspaces that each stress one dimension, and a fact about f0 in each.
func strains(n int) map[string]struct{ source, fact string } {
	last := fmt.Sprintf("def f%d(xs: list[int]): ", n)
	return map[string]struct{ source, fact string }{
		"opaque chain":      {repeat(n, "#@ ensures result is None\ndef f%d(xs: list[int]): f%d(xs)") + last + "xs.clear()", "frame xs"},
		"transparent chain": {repeat(n, "def f%d(xs: list[int]): f%d(xs)") + last + "xs.clear()", "frame xs"},
		"ring":              {repeat(n, "#@ ensures result is None\ndef f%d(xs: list[int]): f%d(xs)") + last + "xs.clear(); f0(xs)", "cycle f0"},
		"callers":           {repeat(n, "def f%d(xs: list[int]): g(xs, %d)") + "def g(xs: list[int], n: int): xs.clear()", "unit g+"},
		"callees":           {"def f0():\n" + repeat(n, "    g%d(%d)") + repeat(n, "def g%d(n=%d): pass"), "callees g0 …"},
		"constants":         {"C0 = 1\n" + repeat(n, "C%[2]d = C%[1]d + C%[1]d") + repeat(n, "def f%d(): return C%d"), "unit C0 C1"},
		"aliases":           {"def g0(): pass\n" + repeat(n, "g%[2]d = g%[1]d") + repeat(n, "def f%d(): return g%d"), "unit g0+"},
		"variables":         {repeat(n, "v%d: list[int] = [%d]") + repeat(n, "def f%[1]d():\n    v%[1]d.clear()\n    f%[2]d()"), "frame everything"},
		"subclasses":        {"class C:\n    def m(self): pass\n" + repeat(n, "class D%d(C):\n    def m(self): return %d") + "def f0(d: D0): d.m()", "callees C.m D0.m"},
		"ancestors":         {"class C0: pass\n" + repeat(n, "class C%[2]d(C%[1]d): pass") + "def f0(c: C0): pass", "frame none"},
		"methods":           {"class C:\n" + repeat(n, "    #@ ensures result is None\n    def m%[1]d(self): self.m%[2]d()") + "def f0(c: C): c.m0()", "unit C C.m0"},
		"locals":            {"def f0(x0: list[int]):\n  while x0:\n" + repeat(n, "    x%[2]d = x%[1]d") + "    x9.clear()", "frame x0"},
		"nested tuples":     {"def f0(x: list[int]):\n  while x:\n" + repeat(n, "    x = (x, x, x, {%d: x}, [x], %d)"), "frame none"},
	}
}

func TestLargeWorkspaces(t *testing.T) {
	for name, strain := range strains(400) {
		t.Run(name, func(t *testing.T) { checkWorkspace(t, filesOf(strain.source+"\n#> f0: "+strain.fact+"\n")) })
	}
}

func TestWhatIsLeftOutIsAProblem(t *testing.T) {
	chain := link.NewMemory(filesOf(strains(100)["transparent chain"].source)).Functions("m.py")[0].Unit()
	cut := chain.Functions[fmt.Sprintf("m.py::f%d", link.MaxCallDepth+1)]
	if len(chain.Functions) != link.MaxCallDepth+2 || cut.Body != nil || len(cut.Problems) != 1 {
		t.Errorf("a long chain gives %s", contents(chain))
	}
	wide := link.NewMemory(filesOf(strains(link.MaxDefinitions)["callees"].source)).Functions("m.py")[0].Unit()
	if problems := wide.Functions[wide.Target].Problems; len(wide.Functions) != link.MaxDefinitions || len(problems) != 1 {
		t.Errorf("%d functions, with the problems %v", len(wide.Functions), problems)
	}
}

// BenchmarkStrains shows anything quadratic as a time per definition that grows with their number.
func BenchmarkStrains(b *testing.B) {
	for _, n := range []int{1000, 5000} {
		for name, strain := range strains(n) {
			b.Run(fmt.Sprintf("%s/%d", name, n), func(b *testing.B) {
				for b.Loop() {
					link.NewMemory(filesOf(strain.source)).Functions("m.py")
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/definition")
			})
		}
	}
}
