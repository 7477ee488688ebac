package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// A scratch is a workspace with a cache of its own.
type scratch struct {
	testing.TB
	root, cache string
	// limit is the flag of `ulimit` that caps its memory.
	limit string
}

func newScratch(tb testing.TB, files map[string]string) scratch {
	s := scratch{tb, tb.TempDir(), tb.TempDir(), "-d"}
	s.write("WORKSPACE.star", "")
	for name, text := range files {
		s.write(name, text)
	}
	return s
}

func (s scratch) write(name, text string) {
	if err := os.WriteFile(filepath.Join(s.root, name), []byte(text), 0o600); err != nil {
		s.Fatal(err)
	}
}

// run runs axbuild with a gigabyte of memory at most.
func (s scratch) run(args ...string) (string, *os.ProcessState) {
	command := exec.CommandContext(s.Context(), "sh", append([]string{"-c", `ulimit "$0" 1048576 && exec axbuild "$@"`, s.limit}, args...)...)
	command.Dir, command.Env = s.root, append(os.Environ(), "AXBUILD_CACHE_DIR="+s.cache)
	output, err := command.CombinedOutput()
	if command.ProcessState == nil {
		s.Fatal(err)
	}
	return string(output), command.ProcessState
}

func cpuMilliseconds(state *os.ProcessState) float64 {
	return (state.UserTime() + state.SystemTime()).Seconds() * 1000
}

// numbered joins the lines that a format gives for "", i and i+1, for each i below count.
func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format+"\n", "", i, i+1)
	}
	return text.String()
}

type excess struct{ name, source, says string }

func excesses() []excess {
	many := strings.Repeat
	function := func(parameter, body string) string {
		return "import re\n#@ ensures result == result\ndef f(" + parameter + ") -> int:\n    " + body + "\n"
	}
	return []excess{
		{"size", many("x = 1\n", 1_500_000), "limit of 8 MiB"},
		{"tokens", many("x=1\n", 400_000), "limit of 1000000 tokens"},
		{"fields", `x = f"` + many("{a:{b}}", 1_000_000) + `"`, "limit of 1000000 tokens"},
		{"comments", many("#@requires x\n", 500_000), "limit of 100000 lines of clauses"},
		{"docstring", "def f(x: int):\n '''axiomander:\n  requires:\n" + many("   x\n", 1_000_000) + "'''", "limit of 100000 lines"},
		{"tokens in clauses", many("#@requires ["+many("x,", 20_000)+"]\n", 30) + "def f(x: int): pass", "limit of 1000000 tokens"},
		{"brackets", "x = " + many("(", 1_000_000), "limit of 200"},
		{"blocks", numbered(200, "%[2]*[1]sif x:"), "limit of 100"},
		{"operators", "x = " + many("1+", 400_000) + "1", "limit of 3000 levels"},
		{"calls", "x = f" + many("(a,b)", 150_000), "limit of 3000 levels"},
		{"lambdas", "x = " + many("lambda a,b:", 150_000) + "1", "limit of 3000 levels"},
		{"elifs", "if x: pass\n" + many("elif x: pass\n", 200_000), "limit of 3000 levels"},
		{"digits", "x = " + many("9", 5_000_000), "limit of 4300 digits"},
		{"string", function("s: str", "return s == '"+many("a", 1_000_000)+"'"), "limit of 100000 bytes"},
		{"display", function("x: int", "return {"+numbered(20_000, "%[2]d: %[3]d,")+"}[x]"), "limit of 10000 items"},
		{"doubling", function("x: int", "y = (x, x)\n    "+many("y = y + y\n    ", 60)+"return len(y)"), "a function this large"},
		{"aliases", "T0 = int\n" + numbered(60, "T%[3]d = tuple[T%[2]d, T%[2]d]") + function("x: T60", "return 1"), "2 proved"},
		{"repetition", function("s: str", "return bool(re.fullmatch('((a{99}){99}){99}', s))"), "unsupported: big.py::f"},
		{"exponent", function("x: int", "return 10**10**10 + (1 << 10**12) + x**10**9 + len('ab' * 10**10)"), "2 proved"},
		{"unit", "def f(x: float):\n '''axiomander:\n  units:\n   x: [m^99999999999999999999]\n '''", "invalid: big.py::f"},
	}
}

func (e excess) build(tb testing.TB, limit string, copies int) *os.ProcessState {
	s := newScratch(tb, map[string]string{"big.py": e.source, "fine.py": "#@ ensures result > x\ndef g(x: int) -> int:\n    return x + 1\n"})
	for i := 1; i < copies; i++ {
		s.write(fmt.Sprintf("big%d.py", i), e.source)
	}
	s.limit = limit
	output, state := s.run("verify", "--verbose")
	if !strings.Contains(output, e.says) || !strings.Contains(strings.Join(strings.Fields(output), " "), "proved ran fine.py::g") {
		tb.Errorf("want %q, and a proof in the other file; got %v:\n%.2000s", e.says, state, output)
	}
	return state
}

func TestWhatIsPastALimitLeavesTheRestAlone(t *testing.T) {
	for _, e := range excesses() {
		t.Run(e.name, func(t *testing.T) { e.build(t, "-d", 1) })
	}
}

func (e excess) measure(b *testing.B, copies int) {
	for _, limit := range []string{"-d", "-v"} {
		b.Run(fmt.Sprintf("%s/%d/ulimit%s", e.name, copies, limit), func(b *testing.B) {
			for b.Loop() {
				state := e.build(b, limit, copies)
				b.ReportMetric(cpuMilliseconds(state), "cpu-ms")
				b.ReportMetric(float64(state.SysUsage().(*syscall.Rusage).Maxrss>>10), "MB")
			}
		})
	}
}

func BenchmarkRefusals(b *testing.B) {
	for _, e := range excesses() {
		if e.measure(b, 1); e.name == "tokens" {
			e.measure(b, 4) // the memory of each must not add up
		}
	}
}

func TestLongChainsInStarlarkAreRefused(t *testing.T) {
	for _, chain := range []string{strings.Repeat("1+", 100_000) + "1", "f" + strings.Repeat("()", 100_000), strings.Repeat("-", 100_000) + "1"} {
		s := newScratch(t, map[string]string{"BUILD.star": "x = " + chain})
		for _, command := range []string{"//...", "fmt"} {
			if output, state := s.run(command); state.ExitCode() != 2 || !strings.Contains(output, " nest") || !strings.Contains(output, "BUILD.star:1:") {
				t.Errorf("%s on %.10s gives %v:\n%.500s", command, chain, state, output)
			}
		}
	}
}

func TestALineBreakInAFileNameSplitsNoMessage(t *testing.T) {
	s := newScratch(t, map[string]string{
		"a\nb.py": "#@ ensures result > 0\ndef f() -> int:\n    return 0\n#@ ensures result > 0\ndef g() -> int:\n    return f()\n",
	})
	for _, args := range [][]string{{"impacted"}, {"verify", "-v"}, {"explain", "a\nb.py::g"}, {"frames"}, {"check", "-v"}, {"query", "deps(//...)"}, {"verify", "aa\nb.py"}} {
		output, _ := s.run(args...)
		if whole := strings.Count(output, `a\x0ab.py`) + strings.Count(output, `a\nb.py`); whole == 0 || whole != strings.Count(output, "b.py") {
			t.Errorf("%q gives:\n%s", args, output)
		}
	}
}
