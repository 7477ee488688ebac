package main

import (
	"fmt"
	"strings"
	"testing"
)

// A shape is a file that is large in one way. Its line `slack = 1` can be edited without harm.
type shape struct {
	name   string
	size   int
	source func(n int) string
}

func shapes() []shape {
	const (
		contract = "#@ ensures result >= x\n"
		leaf     = contract + "def f0(x: int) -> int:\n    slack = 1\n    return x + slack\n"
	)
	functions := func(contract, body string) func(int) string {
		return func(n int) string { return leaf + numbered(n, contract+"def f%[3]d(x: int) -> int:\n    return "+body) }
	}
	branches := func(parameter, branch, ending string) func(int) string {
		return func(n int) string {
			return contract + "def f(x: int, " + parameter + ") -> int:\n    slack = 1\n" + numbered(n, "    "+branch) + "    return " + ending + "\n"
		}
	}
	return []shape{
		{"functions", 5000, functions(contract, "x + %[2]d")},
		{"chain", 5000, functions(contract, "f%[2]d(x) + 1")},
		{"callers", 1000, functions(contract, "f0(x) + %[2]d")},
		{"ifs", 60, branches("y: int", "if y > %[2]d: x += 1", "x + slack")},
		{"ifs that store", 60, branches("xs: list[int]", "if len(xs) > %[2]d: xs[%[2]d] += 1", "x + slack")},
		{"ifs that return", 60, branches("y: int", "if y == %[2]d: return x + %[3]d", "x + slack")},
	}
}

// steps builds a shape from cold and again after an edit, and gives the CPU time of each command, the solver's included.
func (s shape) steps(tb testing.TB, n int) map[string]float64 {
	source, times := s.source(n), map[string]float64{}
	workspace := newScratch(tb, map[string]string{"m.py": source})
	step := func(name, command string) {
		output, state := workspace.run(command)
		if !state.Success() {
			tb.Fatalf("%s gives %v:\n%.2000s", command, state, output)
		}
		times[name] = cpuMilliseconds(state)
	}
	step("check", "check")
	step("cold", "verify")
	workspace.write("m.py", strings.Replace(source, "slack = 1", "slack = 2", 1))
	step("impacted", "impacted")
	step("edit", "verify")
	return times
}

func TestLargeShapesAreProved(t *testing.T) {
	for _, s := range shapes() {
		t.Run(s.name, func(t *testing.T) { s.steps(t, min(s.size, 150)) })
	}
}

// BenchmarkShapes shows anything quadratic as a time that grows more than fourfold between the two sizes.
func BenchmarkShapes(b *testing.B) {
	for _, s := range shapes() {
		for _, n := range []int{s.size / 4, s.size} {
			b.Run(fmt.Sprintf("%s/%d", s.name, n), func(b *testing.B) {
				for b.Loop() {
					for name, time := range s.steps(b, n) {
						b.ReportMetric(time, name+"-cpu-ms")
					}
				}
			})
		}
	}
}
