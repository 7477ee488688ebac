package link_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"axbuild/actions/link"
	"axbuild/engine/graph"
	"axbuild/engine/source"
)

const (
	modules   = 1000
	perModule = 10
)

// generated gives modules of functions with contracts, half of which call one from anywhere below.
func generated() source.Memory {
	const function = `
#@ requires x >= 0
#@ ensures result >= x + %[1]d
def f%[1]d(x: int) -> int:
    slack = 7
    u = %[2]s(x + 3)
    if u < 40:
        u = 2 * x - x // 3
    return u + %[1]d + slack
`
	files, random := source.Memory{}, rand.New(rand.NewPCG(1, 1))
	for m := range modules {
		var imports, text strings.Builder
		for i := m * perModule; i < (m+1)*perModule; i++ {
			callee := "abs"
			if m > 0 && i%2 == 0 {
				other := random.IntN(m * perModule)
				callee = fmt.Sprint("f", other)
				fmt.Fprintf(&imports, "from p%d.m%d import %s\n", other/perModule/10, other/perModule, callee)
			}
			fmt.Fprintf(&text, function, i, callee)
		}
		files[fmt.Sprintf("p%d/__init__.py", m/10)] = ""
		files[fmt.Sprintf("p%d/m%d.py", m/10, m)] = imports.String() + text.String()
	}
	return files
}

// BenchmarkCold parses, indexes and links a large workspace on one worker.
func BenchmarkCold(b *testing.B) {
	files := generated()
	workspace := link.Workspace{Sources: slices.Sorted(maps.Keys(files)), ImportRoots: []string{""}}
	for b.Loop() {
		g := graph.New(nil, "benchmark")
		action := link.New(g, graph.Define(g, "workspace", func(*graph.Context, string) (link.Workspace, error) { return workspace, nil }, graph.Input))
		err := g.Run(b.Context(), files, graph.Options{Jobs: 1}, func(c *graph.Context) error {
			return c.Parallel(len(workspace.Sources), func(c *graph.Context, i int) error {
				_, err := action.Functions(c, workspace.Sources[i])
				return err
			})
		})
		if err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*modules*perModule), "µs/function")
}
